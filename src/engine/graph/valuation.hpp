#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <vector>

#include "engine/cost.hpp"
#include "engine/cycles/arena.hpp"
#include "engine/graph/graph.hpp"
#include "numbers/interval.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {

/// What a graph's payoffs mean.
struct Stakes {
    std::size_t width = 1;
    bool alone = false;      ///< One player, who may then pay costs on a cycle.
    bool for_prize = false;  ///< No value passes 1, and endless play among three or more is a draw.
    bool notes_stalls = false;
};

/// A cycle that the rules must not have, or that no method here solves.
struct BadCycle {
    Error error;
    Index position;
    std::vector<Index> edges;  ///< They lead from the position back to it.
};

/// The values of a graph's positions, `width` for each, as exact fractions or as intervals. Components are
/// solved after all that they can reach: a single position by its best move, a cycle as an `Arena`.
template <class Value>
class Valuation {
public:
    Valuation(const Graph& graph, const Components& components, Stakes stakes, bool exact_at_any_cost,
              Watch& watch);

    /// Throws the `BadCycle` that a hopeless position cannot escape.
    [[noreturn]] void fail_hopeless(Index position) const;

    std::vector<Value> values;
    std::vector<Index> played;  ///< The graph's move, for each position.
    Flags hopeless;             ///< Positions from which costs go on forever.
    std::atomic<bool> has_telling_ties = false;
    std::atomic<bool> has_other_equilibria = false;
    std::atomic<bool> can_stall = false;  ///< Play can stay in a cycle at no cost; only if the stakes ask.

private:
    void solve_component(Index component);
    void settle(Index position);
    void note_stalls(const Arena& arena);
    void note_ties(Index position);
    /// One of a move's values, leaving out the positions of a component.
    [[nodiscard]] Value of_move(Index move, std::size_t which, Index without = no_index) const;
    [[nodiscard]] bool is_hopeless(Index move) const;

    Arena cut_out(Index component);
    [[nodiscard]] std::vector<Value> constants(const Arena& arena, Index component, std::size_t which) const;
    void solve_one_value(Index component, Arena arena);
    Arena without_hopeless(Index component, const Arena& arena);
    void decide_certainties(Index component, const Arena& arena);
    void solve_shared(Index component, const Arena& arena);
    void forbid_earnings(Index component, const Arena& arena, const EndComponents& stalls) const;
    [[noreturn]] void fail_cycle(Error error, Index position, Index first_edge,
                                 const std::function<bool(Index)>& may_use) const;

    const Graph& graph_;
    const Components& components_;
    Stakes stakes_;
    ExactBudget budget_;
    Watch& watch_;
    std::vector<Value> probabilities_;  ///< For each step.
    std::vector<Value> payoffs_;
    std::vector<double> weights_;
    std::vector<Index> node_of_;  ///< A position's node in its component's arena.
};

}  // namespace whowins::engine
