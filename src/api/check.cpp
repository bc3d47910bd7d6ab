#include <fmt/format.h>

#include "api/entries.hpp"
#include "api/problem.hpp"
#include "grade/graded.hpp"

namespace whowins {
namespace {

Source strategy_for_tree(const std::string& given, Files& files) {
    if (trim(given).starts_with('[') || trim(given).starts_with('{')) return {"--strategy", given};
    if (std::optional<std::string> text = files.read(given, most_file_bytes))
        return {given, std::move(*text)};
    throw misuse("strategy", fmt::format("cannot read '{}': there is no such file", given),
                 "a tree's strategy is a JSON file shaped like the 'strategies' of solve --json");
}

}  // namespace

Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits,
                        Files& files) {
    return with_file(file, limits, [&](const OpenFile& open, Watch& watch) {
        open.refuse(open.format == Format::game, "'check'",
                    "'play' grades your moves, and 'convert' makes a tree of a small game");
        formats::Rescaling rescaling{file.rescale, open.warnings};
        if (open.is_strategic()) {
            const StrategicGame game = open.read_strategic(watch);
            Profile profile =
                reading_option("strategy", [&] { return formats::read_mixes(strategy, game, rescaling); });
            return grade::grade_matrix(open.title, game, std::move(profile), watch);
        }
        const Tree tree = open.read_tree(watch);
        open.require_recall(tree);
        require_amounts(tree, "a grade");
        const formats::GivenBehaviour given = reading_option("strategy", [&] {
            return formats::read_behaviour(strategy_for_tree(strategy, files), tree, rescaling, watch);
        });
        return grade::grade_tree(open.title, tree, given, watch);
    });
}

Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits) {
    Disk disk;
    return check_strategy(file, strategy, limits, disk);
}

}  // namespace whowins
