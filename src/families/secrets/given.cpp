// A strategy that is given position by position is one only if it does the same throughout each set.
#include <fmt/format.h>

#include <optional>

#include "families/secrets/unroll.hpp"
#include "families/secrets/words.hpp"
#include "families/tree/solver.hpp"
#include "model/sequences.hpp"
#include "whowins/error.hpp"

namespace whowins::secrets {
namespace {

std::vector<Rational> ask_throughout(const SecretGame& game, const InformationSet& set, const MixAt& mix_at,
                                     const std::function<std::vector<Rational>()>& best) {
    const std::vector<Index>& positions = game.views[set.player].state(set.viewpoint).positions;
    const Strings& moves = game.moves(set);
    std::vector<Rational> first = mix_at(set.player, game.graph.keys[positions[0]], moves, best);
    for (const Index position : std::span(positions).subspan(1)) {
        const std::vector<Rational> mix = mix_at(set.player, game.graph.keys[position], moves, best);
        if (mix == first) continue;
        Error error(ErrorCode::bad_input,
                    fmt::format("the strategy depends on what {} cannot see, at the information set '{}'",
                                game.rules->players()[set.player], shorten(game.name(set), 200)),
                    "let it read only the state variables and that player's own secrets");
        const auto plays = [&](const std::vector<Rational>& played, Index at) {
            return fmt::format("plays {} at {}", mix_in_words(moves, played, Digits::exact),
                               shorten(game.rules->describe(game.graph.keys[at]), 200));
        };
        error.notes = {"it " + plays(first, positions[0]), "but " + plays(mix, position)};
        throw error;
    }
    return first;
}

}  // namespace

formats::GivenBehaviour behaviour_of(const SecretGame& game, const Unrolled& unrolled,
                                     std::vector<bool> is_given, const MixAt& mix_at, Watch& watch) {
    const Tree& tree = unrolled.tree;
    std::vector<Viewpoint> viewpoints(tree.sets.size());
    game.list_sets(
        [&](const InformationSet& set) {
            viewpoints[unrolled.in_tree(set)] = set.viewpoint;
            return true;
        },
        watch);

    Behaviour behaviour = first_actions(tree);
    std::optional<Behaviour> solution;
    for (int player = 0; player < static_cast<int>(tree.players.size()); ++player) {
        if (!is_given[player]) continue;
        const Sequences sequences(tree, player);
        std::vector<bool> is_avoided(sequences.count);
        for (const Index set : sequences.sets) {
            const auto best = [&] {
                if (!solution) solution = tree::find_equilibrium(tree, false, watch).behaviour;
                return (*solution)[set];
            };
            const bool is_off_path = is_avoided[sequences.before(tree.sets[set])];
            if (!is_off_path && behaviour[set].size() > 1)
                behaviour[set] = ask_throughout(game, {player, viewpoints[set]}, mix_at, best);
            for (Index action = 0; action < behaviour[set].size(); ++action)
                is_avoided[sequences.first[set] + action] = is_off_path || behaviour[set][action] == 0;
            watch.advance();
        }
    }
    return {std::move(behaviour), std::move(is_given)};
}

}  // namespace whowins::secrets
