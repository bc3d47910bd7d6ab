// A subgame in which something is hidden. One player needs only a best reply to chance, and two with a
// constant sum a linear program of the tree's size. Anything else needs the strategic form, which can be
// exponentially larger. With perfect recall, a mix of that form can be played action by action (Kuhn).
#include <fmt/format.h>

#include <algorithm>

#include "families/tree/solver.hpp"
#include "families/tree/strategic_form.hpp"
#include "lp/equilibria.hpp"
#include "lp/supports.hpp"
#include "model/sequences.hpp"
#include "whowins/error.hpp"

namespace whowins::tree {
namespace {

using Method = HiddenSubgame::Method;

/// 256 × 256. Each of Lemke and Howson's pivots rewrites every cell in long integers, and there can be
/// thousands.
constexpr std::size_t most_mixed_cells = 65'536;

// For each of the player's sequences, the payoffs of the leaves that it ends in, weighed by the others' play.
std::vector<Rational> weigh_payoffs(const Tree& tree, int player, const Sequences& sequences,
                                    const Behaviour& behaviour, const std::vector<bool>& is_wanted,
                                    Watch& watch) {
    std::vector<Rational> weights(tree.nodes.size(), 1);
    std::vector<Rational> worth(sequences.count);
    for (Index node = 1; node < tree.nodes.size();) {
        const Index parent = tree.nodes[node].parent;
        weights[node] = tree.set_of(parent).player == player
                            ? weights[parent]
                            : weights[parent] * step_probability(tree, behaviour, node);
        if (tree.is_leaf(node) && is_wanted[sequences.at_node[node]])
            worth[sequences.at_node[node]] += weights[node] * tree.payoffs(node)[player].constant();
        node = weights[node].sign() == 0 ? tree.nodes[node].end : node + 1;
        watch.advance();
    }
    return worth;
}

// Makes the player's choice a best reply, at every set or only where their own strategy never goes. The
// latter changes nobody's payoffs or temptations, and gives sound advice to a player who has made a mistake.
void reply_best(const Tree& tree, int player, bool everywhere, Behaviour& behaviour, Watch& watch) {
    const Sequences sequences(tree, player);
    std::vector<bool> is_avoided(sequences.count, everywhere);
    std::vector<bool> is_open(sequences.count, everywhere);
    for (const Index set : sequences.sets) {
        const bool is_off_path = is_avoided[sequences.before(tree.sets[set])];
        for (Index action = 0; action < behaviour[set].size(); ++action) {
            is_open[sequences.first[set] + action] = is_off_path;
            is_avoided[sequences.first[set] + action] = is_off_path || behaviour[set][action].sign() == 0;
        }
    }
    std::vector<Rational> worth = weigh_payoffs(tree, player, sequences, behaviour, is_open, watch);
    for (auto set = sequences.sets.rbegin(); set != sequences.sets.rend(); ++set) {
        if (!is_open[sequences.first[*set]]) continue;
        const auto own = std::span(worth).subspan(sequences.first[*set], behaviour[*set].size());
        const auto best = std::max_element(own.begin(), own.end());
        play_only(behaviour[*set], static_cast<Index>(best - own.begin()));
        worth[sequences.before(tree.sets[*set])] += *best;
    }
}

bool is_pure(const Behaviour& behaviour) {
    return std::all_of(behaviour.begin(), behaviour.end(), [](const std::vector<Rational>& probabilities) {
        return std::all_of(probabilities.begin(), probabilities.end(), std::mem_fn(&Rational::is_whole));
    });
}

Profile exact_equilibrium(const StrategicGame& game, const std::string& subject, Watch& watch) {
    const std::string trouble =
        fmt::format("{} has no pure equilibrium, and {} choose in it", subject, in_words(game.players));
    try {
        for (lp::ProvedEquilibrium& found : lp::search_supports(game, watch).equilibria) {
            if (found.error == 0) return std::move(found.profile);
        }
    } catch (Error& error) {
        error.notes.push_back(trouble);
        throw;
    }
    throw Error(ErrorCode::unsupported, trouble + "; no mixed one in exact fractions was found",
                "they can be irrational; convert the tree to .nfg, and solve that with --concept nash");
}

void solve_strategic_form(const Tree& tree, const std::string& subject, bool must_be_pure,
                          Behaviour& behaviour, HiddenSubgame& subgame, Watch& watch) {
    const StrategicForm form(tree, subject, watch);
    for (const auto& own : form.strategies) subgame.strategies.push_back(own.size());
    const std::vector<std::size_t> pure = form.game.pure_equilibria(watch);
    subgame.pure_equilibria = pure.size();
    subgame.method = pure.empty() ? Method::mixed : Method::pure;
    if (!pure.empty()) return form.play(form.game.profile_of(pure[0]), behaviour);
    if (must_be_pure) {
        throw Error(
            ErrorCode::unsupported,
            fmt::format("the players must mix in {}, and how they mix may depend on the symbols", subject),
            "give each symbol an amount, as in x=5");
    }
    if (tree.players.size() > 2) {
        subgame.method = Method::supports;
        return form.play(exact_equilibrium(form.game, subject, watch), behaviour);
    }
    if (form.game.cells() > most_mixed_cells) {
        throw Error(ErrorCode::limit,
                    fmt::format("the players must mix in {}, whose reduced strategic form has {} cells; the "
                                "limit for mixing is {}",
                                subject, with_commas(form.game.cells()), with_commas(most_mixed_cells)),
                    "give the players fewer choices");
    }
    form.play(lp::lemke_howson(form.game, watch), behaviour);
}

}  // namespace

void solve_hidden(const Tree& tree, const std::string& subject, bool must_be_pure, Behaviour& behaviour,
                  HiddenSubgame& subgame, Watch& watch) {
    const auto players = static_cast<int>(tree.players.size());
    bool is_solved = players == 1;
    if (tree.has_constant_sum()) {
        behaviour = solve_sequence_form(tree, watch);
        subgame.method = Method::sequence_form;
        is_solved = !must_be_pure || is_pure(behaviour);
    }
    if (!is_solved) solve_strategic_form(tree, subject, must_be_pure, behaviour, subgame, watch);
    for (int player = 0; player < players; ++player) reply_best(tree, player, players == 1, behaviour, watch);
}

}  // namespace whowins::tree
