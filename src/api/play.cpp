#include "api/play.hpp"

#include "api/format.hpp"
#include "play/matches.hpp"

namespace whowins {

std::unique_ptr<play::Match> open_match(const GameFile& file, Precision precision, Watch& watch) {
    const OpenFile open(file, watch);
    open.refuse(open.is_strategic(), "'play'", "'check' grades a strategy for it");
    if (!open.is_tree()) return play::match_of(open.title, open.read_rules(watch), precision, watch);
    open.refuse(precision == Precision::bounded, "--approx in 'play'", "leave it out");
    Tree tree = open.read_tree(watch);
    open.require_recall(tree);
    return play::match_of(open.title, std::move(tree), watch);
}

}  // namespace whowins
