#include "api/problem.hpp"
#include "grade/graded.hpp"

namespace whowins {

Solution check_strategy(const GameFile& file, const std::string& strategy, const Limits& limits) {
    return with_file(file, limits, [&](const OpenFile& open, Watch& watch) {
        open.refuse(open.format == Format::game, "'check'",
                    "'play' grades your moves, and 'convert' makes a tree of a small game");
        if (open.is_strategic())
            return grade::grade_matrix(open.title, open.read_strategic(watch), strategy, watch);
        const Tree tree = open.read_tree(watch);
        open.require_recall(tree);
        require_amounts(tree, "a grade");
        const bool is_json = trim(strategy).starts_with('[') || trim(strategy).starts_with('{');
        const Source source(is_json ? "--strategy" : strategy,
                            is_json ? strategy : read_file(strategy, most_file_bytes));
        return grade::grade_tree(open.title, tree, source, watch);
    });
}

}  // namespace whowins
