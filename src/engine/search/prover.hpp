#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "engine/search/bounds_table.hpp"
#include "engine/search/move_order.hpp"
#include "engine/search/move_source.hpp"

namespace whowins::engine::search {

/// How the value of a move follows from that of the position which it leads to.
struct Passage {
    bool for_prize;
    bool flips;  ///< The other player moves next.
    Value gain;

    [[nodiscard]] Value value_from(Value next) const {
        const Value seen = flips ? -next : next;
        return for_prize ? seen - (seen > 1 ? 1 : 0) + (seen < -1 ? 1 : 0) : seen + gain;
    }
    /// The move reaches `goal` just if the next position reaches this; or if it flips, does not.
    [[nodiscard]] Value goal_after(Value goal) const {
        const Value needed = for_prize ? goal + (goal > 1 ? 1 : 0) - (goal < 0 ? 1 : 0) : goal - gain;
        return flips ? 1 - needed : needed;
    }
};

/// Throws a refusal if a sum is too large for the table.
Value checked_sum(std::int64_t sum);
/// For a move that ends the game.
inline Value value_of_ending(const Edge& edge, bool for_prize) {
    return for_prize ? static_cast<Value>(edge.gain) * (horizon - edge.length) : checked_sum(edge.gain);
}

/// What the provers of all threads share.
struct Commons {
    Commons(const Ground& ground, bool is_narrow);

    BoundsTable table;
    Experience experience;
    std::uint32_t symmetric_depth = 0;  ///< Positions are stored by their classes down to here.
    /// Signs that some thread is working on a position. They steer threads, and no answer rests on them.
    std::vector<std::atomic<std::uint64_t>> signs;
};

/// One thread's means to find out whether a position is worth at least some goal to its mover.
class Prover {
public:
    Prover(const Ground& ground, Commons& commons, MoveSource& source);

    /// Drops any earlier question.
    void ask(const Key& position, Value goal);
    /// Works for a stint. The answer is a lower bound that reaches the goal, or an upper bound below it.
    std::optional<Value> work();

    std::uint64_t expansions = 0;

private:
    struct Node;
    /// A move that does not end the game.
    struct Child {
        std::uint64_t hash;
        std::int64_t promise;
        Node* awaited;  ///< Null unless it is open.
        std::uint32_t move;
        bool was_costly;  ///< It failed, and not at once.
    };
    struct Parent {
        Node* node;
        std::uint32_t child;
    };
    /// An open position, with its goal.
    struct Node {
        enum class State : std::uint8_t { unused, fresh, expanded, settled };

        [[nodiscard]] bool has_untried() const { return state == State::expanded && tried < child_count; }

        State state = State::unused;
        std::uint8_t lists = 0;  ///< Those that hold it, even from an earlier use.
        bool has_sign = false;
        bool is_reachable = false;
        bool has_classes = false;
        bool is_unchecked = false;  ///< The table may hold its answer.
        Value goal = 0;
        Value value = 0;  ///< The most that the failed moves may be worth; once settled, the answer.
        std::uint32_t depth = 0;
        std::uint32_t child_count = 0;
        std::uint32_t tried = 0;  ///< The children that come first, in the order they were tried.
        std::uint32_t awaited = 0;
        std::uint32_t failures = 0;
        int dearest_failure = 0;  ///< As `Bounds::effort`.
        std::uint64_t work = 0;
        std::uint64_t hash = 0;
        Node* next = nullptr;  ///< In its chain of open positions, or of unused nodes.
        Key keys;              ///< Its own, and then the one that it is stored under.
        MoveList moves;
        std::vector<std::uint64_t> classes;  ///< For each move, if `has_classes`.
        std::vector<Child> children;
        std::vector<Parent> parents;
    };

    // The course of a proof (prover.cpp)
    void expand();
    void list_children(Node& node);
    void order_children(Node& node);
    void add_gains(Node& node);
    void add_hints(Node& node);
    void look_up_children(Node& node);
    void try_next(Node& node);
    void try_one(Node& node);
    void hear(Node& node, std::uint32_t index, Value next, int effort);
    void settle(Node& node, Value value);
    bool settle_if_known(Node& node);
    void tell_parents();
    [[nodiscard]] bool asks_outcome(const Node& node) const {
        return for_prize_ && (node.goal == 0 || node.goal == 1);
    }
    [[nodiscard]] bool goes_on_blind(const Node& node) const;
    [[nodiscard]] Passage passage_to(const Node& node, const Child& child) const;
    [[nodiscard]] const std::uint64_t* stored_key(const Node& node, const Child& child) const;

    // The graph of open positions (open_positions.cpp)
    Node* find_open(const std::uint64_t* stored, std::uint64_t hash, Value goal, const Node& parent);
    Node& open(const std::uint64_t* key, const std::uint64_t* stored, std::uint64_t hash, Value goal);
    void add_node();
    void close(Node& node);
    void stop_waiting(Node& node);
    void drop_unreachable();
    void enlist(Node& node, std::size_t list) {
        if ((node.lists >> list & 1) == 0) lists_[list].push_back(&node);
        node.lists |= 1U << list;
    }
    Node* take_from(std::size_t list) {
        Node* node = lists_[list].back();
        lists_[list].pop_back();
        node->lists &= ~(1U << list);
        return node;
    }
    /// One that is nearer to the root, if there is any.
    [[nodiscard]] static Node* first_parent(const Node& node);
    [[nodiscard]] static Error refuse_cycle();
    [[nodiscard]] Error with_route(const Error& error, const Node& node) const;

    // Working on several moves of a position at once (widening.cpp)
    void break_deadlock();
    void offer_lanes(Node& node);
    void fill_lanes();
    [[nodiscard]] static bool is_shared_out(const Node& node);
    void choose_beside_others(Node& node);
    void keep_up_with_others();
    void put_up_sign(Node& node);
    [[nodiscard]] std::atomic<std::uint64_t>& sign_for(std::uint64_t hash) const;

    /// Stacks of nodes: those to expand, those that seek a win and have untried moves, and those with untried
    /// moves and one failure, two, or more.
    static constexpr std::size_t fresh_list = 0;
    static constexpr std::size_t seekers_list = 1;
    static constexpr std::size_t first_failures_list = 2;
    static constexpr std::size_t list_count = 5;

    const Ground& ground_;
    Commons& commons_;
    BoundsTable& table_;
    MoveSource& source_;
    const std::size_t words_;
    const bool for_prize_;
    MoveOrder order_;
    std::unique_ptr<HintReader> hint_;

    std::deque<Node> nodes_;
    Node* unused_ = nullptr;
    std::vector<Node*> chains_;  ///< Open positions, by hash.
    std::size_t open_count_ = 0;
    std::array<std::vector<Node*>, list_count> lists_;
    std::vector<Node*> settled_;
    std::vector<Node*> signed_;
    Node* root_ = nullptr;
    std::optional<Value> answer_;
    std::uint64_t filled_slots_ = 0;
    bool has_met_again_ = false;  ///< Some open position has gained a second parent since the last sweep.
    std::uint64_t last_sweep_ = 0;

    // Room for passing work.
    std::vector<Node*> batch_;
    std::vector<Node*> dropped_;
    std::vector<MoveSource::Request> requests_;
    std::vector<std::uint16_t> names_;
    std::vector<std::uint64_t> hinted_keys_;
    std::vector<std::int64_t> hints_;
};

}  // namespace whowins::engine::search
