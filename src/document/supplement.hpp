// What a flag asks for beside the answer itself.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "document/findings.hpp"

namespace whowins {

struct Supplement {
    Facts::Record keys{};
    Document words{};  ///< Follow the summary.
    std::function<Verification()> verify{};
    Document working{};                ///< Comes before the worked solution.
    std::function<Figure()> figure{};  ///< Replaces the picture.
};

std::unique_ptr<Findings> supplemented(std::unique_ptr<Findings> findings,
                                       std::vector<Supplement> supplements);

}  // namespace whowins
