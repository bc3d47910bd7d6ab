#include "api/entries.hpp"
#include "api/problem.hpp"
#include "api/secrets.hpp"
#include "families/tree/solved_tree.hpp"
#include "grade/graded.hpp"

namespace whowins {

Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits,
                        Files& files) {
    return with_file(file, limits, [&](const OpenFile& open, Watch& watch) {
        if (open.format == Format::game && is_strategy_file(strategy)) {
            if (const auto rules = open.read_rules(watch); rules->information() == Information::secret)
                return grade_secrets(open, rules, read_strategy_file(strategy, files), watch);
        }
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
