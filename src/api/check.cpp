#include "api/entries.hpp"
#include "api/problem.hpp"
#include "api/saved.hpp"
#include "api/secrets.hpp"
#include "families/tree/solved_tree.hpp"
#include "grade/grade_rules.hpp"

namespace whowins {
namespace {

std::unique_ptr<Findings> check_rules(const OpenFile& open, const std::string& strategy, Files& files,
                                      Watch& watch) {
    const auto game = open.read_rules(watch);
    const bool has_secrets = game->information() == Information::secret;
    if (is_strategy_file(strategy)) {
        if (has_secrets) return grade_secrets(open, game, read_strategy_file(strategy, files), watch);
        throw misuse("strategy", "only a tree, or rules with secrets, take a strategy from a file",
                     "write it as an expression, such as 'roll if points < 20 else hold'");
    }
    open.refuse_needless_rescaling();
    const auto solve = [&] { return analyse(open, game, Precision::automatic, watch); };
    if (!has_secrets)
        return grade::grade_rules(open.title, game, open.file.parameters, strategy, solve, watch);
    const rules::Strategies strategies(*game, open.file.parameters, strategy, watch);
    return grade_secrets(open, game, strategies.are_given(),
                         std::bind_front(&rules::Strategies::mix, &strategies), watch);
}

}  // namespace

Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits,
                        Files& files) {
    return with_file(file, limits, [&](const OpenFile& open, Watch& watch) {
        if (open.format == Format::game) return check_rules(open, strategy, files, watch);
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
            return formats::read_behaviour(read_strategy_file(strategy, files), tree, rescaling, watch);
        });
        return grade::grade_tree(tree::opening_in_words(open.title, tree), tree, given, watch);
    });
}

Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits) {
    Disk disk;
    return check_strategy(file, strategy, limits, disk);
}

}  // namespace whowins
