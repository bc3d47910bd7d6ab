#include "api/matrices.hpp"

#include <fmt/format.h>

#include "families/matrix/concepts/concepts.hpp"

namespace whowins {

std::unique_ptr<Findings> solve_matrix(const OpenFile& open, const Options& options, Watch& watch) {
    WrittenGame written = open.read_written(watch);
    Strings amounts;
    for (const auto& [symbol, amount] : open.file.parameters)
        amounts.push_back(fmt::format("{}={}", symbol, amount));
    std::string name = open.title;
    for (std::string* title : {&name, &written.game.title}) {
        if (!amounts.empty() && !title->empty()) *title += " (" + join(amounts) + ")";
    }
    return matrix::solve_concept(std::move(name), std::move(written), options, watch);
}

}  // namespace whowins
