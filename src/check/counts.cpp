#include "check/counts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_set>

#include "base/hash.hpp"
#include "check/failure.hpp"
#include "model/staged_game.hpp"
#include "numbers/parse.hpp"
#include "numbers/words.hpp"

namespace whowins::check {
namespace {

using Index = Replay::Index;

// The ways of reaching a position, or the end, from the start. The solver counts from the other side.
struct Paths {
    void extend(const Paths& before, std::uint64_t length, const Rational& too_many) {
        shortest = std::min(shortest, before.shortest + length);
        longest = std::max(longest, before.longest + length);
        count += before.count;
        if (!count.is_small() && count > too_many) count = too_many;
    }

    std::uint64_t shortest = ~std::uint64_t{0};
    std::uint64_t longest = 0;
    Rational count{};
};

// For each outcome, whether an earlier one of its move comes to the same thing.
void mark_repeats(const Move<Key>& move, std::vector<bool>& repeats) {
    std::set<std::tuple<Key, Ending::Kind, int, std::vector<Rational>>> seen;
    for (const Outcome<Key>& outcome : move.outcomes) {
        const bool earns =
            std::ranges::any_of(outcome.earnings, [](const Rational& amount) { return amount != 0; });
        repeats.push_back(move.outcomes.size() > 1 &&
                          !seen.emplace(outcome.next, outcome.ending.kind, outcome.ending.player,
                                        earns ? outcome.earnings : std::vector<Rational>())
                               .second);
    }
}

void count_plays(const Replay& replay, const std::vector<Index>& order, const std::vector<bool>& stuck,
                 const std::vector<bool>& repeats, Counts& counts, Watch& watch) {
    const Rational too_many = power_of_ten(1000);
    std::vector<Paths> paths(order.size());
    Paths whole;
    const auto into = [&](Index target) -> Paths& { return target == Replay::ended ? whole : paths[target]; };
    for (const Index target : replay.start) into(target).extend({0, 0, 1}, 0, too_many);
    for (const Index position : order) {
        const Paths here = std::move(paths[position]);
        for (Index at = replay.first_outcome[replay.first_move[position]];
             at < replay.first_outcome[replay.first_move[position + 1]]; ++at) {
            const Index target = replay.targets[at];
            if (!repeats[at])
                into(target).extend(here, stuck[position] && target == Replay::ended ? 0 : 1, too_many);
        }
        if (position % 1024 == 0) watch.advance();
    }
    counts.least_depth = whole.shortest;
    counts.most_depth = whole.longest;
    if (whole.count < too_many) counts.plays = whole.count.numerator();
}

Verification compare(const Counts& stated, const Counts& found) {
    const auto require = [](bool holds, const char* figure) {
        if (!holds) fail(fmt::format("a recount differs in {}", figure));
    };
    require(stated.positions == found.positions, "the positions");
    require(stated.classes == found.classes, "the classes");
    require(stated.final_positions == found.final_positions, "the final positions");
    require(stated.most_moves == found.most_moves && stated.mean_moves == found.mean_moves,
            "the branching factor");
    require(stated.cyclic == found.cyclic, "whether positions repeat");
    if (!found.cyclic) {
        require(stated.least_depth == found.least_depth && stated.most_depth == found.most_depth,
                "the depth");
        require(stated.plays == found.plays, "the complete games");
    }
    return {{"A second walk through the whole game gives the same figures."}};
}

}  // namespace

Verification confirm_counts(const Game& game, const Counts& stated, Watch& watch, std::uint64_t most_work) {
    Verification too_large{{},
                           {fmt::format("Every figure: a recount stops at {} moves and outcomes of chance.",
                                        with_commas(most_work))}};
    if (stated.mean_moves * (stated.positions - stated.final_positions) > 2 * most_work) return too_large;
    Replay replay(game, watch);
    Counts found;
    std::unordered_set<Key, WordsHash> finals;
    const auto note_finals = [&](const std::vector<Outcome<Key>>& outcomes) {
        for (const Outcome<Key>& outcome : outcomes) {
            if (outcome.ending) finals.insert(outcome.next);
        }
    };
    note_finals(game.start());
    const DeclaredSymmetries* declared = declared_symmetries(game);
    const Symmetries* symmetries = declared != nullptr ? declared->all() : nullptr;
    const auto class_of = [&](Key key) {
        if (key.size() == game.key_words()) symmetries->make_canonical(key.data(), 1);
        return key;
    };
    std::unordered_set<Key, WordsHash> open_classes;
    std::vector<bool> stuck;
    std::vector<bool> repeats;
    std::uint64_t moves = 0;
    std::uint64_t stuck_finals = 0;
    while (replay.targets.size() < most_work && replay.advance()) {
        for (const Turn& turn : replay.turns()) {
            const KeyView position = replay.key(stuck.size());
            const bool is_over =
                turn.stuck && std::ranges::all_of(turn.moves[0].outcomes, [](const Outcome<Key>& outcome) {
                    return static_cast<bool>(outcome.ending);
                });
            if (symmetries != nullptr && !is_over)
                open_classes.insert(class_of({position.begin(), position.end()}));
            stuck.push_back(turn.stuck);
            for (const Move<Key>& move : turn.moves) mark_repeats(move, repeats);
            if (turn.stuck) {
                if (!is_over) continue;
                finals.emplace(position.begin(), position.end());
                ++stuck_finals;
                continue;
            }
            for (const Move<Key>& move : turn.moves) note_finals(move.outcomes);
            moves += turn.moves.size();
            found.most_moves = std::max<std::uint64_t>(found.most_moves, turn.moves.size());
        }
    }
    if (!replay.is_complete()) return too_large;
    found.positions = replay.replayed() - stuck_finals + finals.size();
    found.final_positions = finals.size();
    if (symmetries != nullptr) {
        std::unordered_set<Key, WordsHash> final_classes;
        for (const Key& key : finals) final_classes.insert(class_of(key));
        found.classes = open_classes.size() + final_classes.size();
    }
    if (moves > 0) found.mean_moves = Rational(moves) / std::count(stuck.begin(), stuck.end(), false);
    const auto order = replay.forward_order();
    found.cyclic = !order;
    if (order) count_plays(replay, *order, stuck, repeats, found, watch);
    return compare(stated, found);
}

Verification confirm_counts(const Tree& tree, const Counts& stated) {
    Counts found{.least_depth = tree.nodes.size()};
    std::uint64_t moves = 0;
    std::vector<std::pair<Tree::Index, std::uint64_t>> waiting{{0, 0}};
    while (!waiting.empty()) {
        const Tree::Index node = waiting.back().first;
        const std::uint64_t depth = waiting.back().second;
        waiting.pop_back();
        ++found.positions;
        std::uint64_t children = 0;
        tree.for_each_child(node, [&](Tree::Index /*action*/, Tree::Index child) {
            waiting.emplace_back(child, depth + 1);
            ++children;
        });
        moves += children;
        found.most_moves = std::max(found.most_moves, children);
        if (children > 0) continue;
        ++found.final_positions;
        found.least_depth = std::min(found.least_depth, depth);
        found.most_depth = std::max(found.most_depth, depth);
    }
    if (moves > 0) found.mean_moves = Rational(moves) / (found.positions - found.final_positions);
    found.plays = from_word(found.final_positions);
    return compare(stated, found);
}

}  // namespace whowins::check
