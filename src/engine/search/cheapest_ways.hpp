#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "engine/search/move_source.hpp"
#include "engine/store/key_index.hpp"

namespace whowins::engine::search {

/// A lone player's cheapest ways to finish from one position. For the prize, each move costs 1 and only a win
/// is a finish.
class CheapestWays {
public:
    using Cost = std::int64_t;

    /// The bound `at_least` differs between images of a position, so they cannot be stored as one.
    struct LopsidedBound {};

    CheapestWays(const Ground& ground, MoveSource& source, const Symmetries* symmetries, const Key& start,
                 std::uint64_t& expansions);

    /// Nothing if there is no finish.
    [[nodiscard]] std::optional<Cost> least_cost() const { return least_cost_; }
    /// Whether some cheapest way passes through this position, having spent so much.
    bool pass_through(Key position, Cost spent);

    [[nodiscard]] Cost cost_of(const Edge& edge) const {
        return ground_.for_prize ? edge.length : -edge.gain;
    }
    [[nodiscard]] bool finishes(const Edge& edge) const {
        return edge.ends && (!ground_.for_prize || edge.gain > 0);
    }

private:
    enum class State : std::uint8_t { waiting, expanded, on_a_way, on_no_way };
    struct Place {
        Cost spent;
        Cost bound;  ///< On what is still needed.
        std::uint64_t first_link;
        std::uint32_t links;
        Index parent;
        State state;
    };
    /// A move that was, when it was made, a cheapest way to its target.
    struct Link {
        Index target;
        std::uint32_t cost;
    };

    void expand_batch(std::optional<Index> first);
    void list_moves();
    void add_places();
    void link(Index from, const MoveList& moves, std::size_t& onward);
    void note_finish(Index from, Cost total);
    [[noreturn]] void fail_bound(Index from, std::size_t move, Cost after) const;
    [[nodiscard]] Error with_route(const Error& error, Index place) const;
    bool leads_to_finish(Index start);

    const Ground& ground_;
    MoveSource& source_;
    const Symmetries* symmetries_;
    std::unique_ptr<HintReader> hint_;
    std::uint64_t& expansions_;

    KeyIndex keys_;
    BigArray<Place> places_;
    BigArray<Link> links_;
    /// By what they have spent plus their bound. The latest of each are the deepest, and are taken first.
    std::map<Cost, std::vector<Index>> waiting_;
    std::optional<Cost> least_cost_;
    std::vector<Index> finishers_;  ///< Those with a move that finishes at that cost.

    // The batch in hand.
    std::vector<Index> batch_;
    std::vector<MoveList> lists_;
    std::vector<std::uint64_t> next_keys_;
    std::vector<Index> targets_;
};

}  // namespace whowins::engine::search
