// Turns checked rules into a `Circuit` by running them on symbols instead of numbers: calls are inlined,
// loops unrolled, and both sides of a branch joined by `select`. Chance is unrolled by running a body once
// for each path. Whatever might be an error, and whatever was not unrolled far enough, fails its lanes,
// so the plain evaluator has the last word.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "model/batch_game.hpp"
#include "rules/batch/circuit.hpp"
#include "rules/layout.hpp"

namespace whowins::rules::batch {

/// Nothing if the rules unroll to too much.
std::optional<Circuit> translate(const Program& program, const Layout& layout, const BatchPlan& plan);

struct Item;
using Items = std::vector<Item>;

/// A `Value` for each lane. One with no nodes and no items is unset: no lane that matters reads it.
struct Symbol {
    Ratio number{};  ///< For a range, its two ends.
    std::shared_ptr<const Items> items{};
    bool is_range = false;

    [[nodiscard]] bool is_unset() const { return number.numerator == no_node && !items; }
    [[nodiscard]] bool is_list() const { return is_range || items; }
};

/// A lane's list is the items that are present in that lane.
struct Item {
    Symbol value;
    Node present = Circuit::one;
};

class Translator {
public:
    struct Unrolling {
        std::int64_t loop_turns;
        std::int64_t arguments;
    };

    Translator(const Program& program, const Layout& layout, const BatchPlan& plan, Unrolling unrolling);
    Circuit run();

private:
    using Kind = Expression::Kind;
    static constexpr Node zero = Circuit::zero;
    static constexpr Node one = Circuit::one;

    /// All that a body has changed so far, in the lanes that reach this point.
    struct World {
        Node reach = zero;
        std::vector<Node> cells{};
        std::vector<Symbol> locals{};
        Symbol result{};
        Node next = zero;
        Node ending = zero;
        std::vector<Ratio> earnings{};
        Ratio probability{one, one};
        Node late_choices = zero;  ///< Draws so far that did not take their first choice.
    };
    /// Where lanes wait that left the flow early.
    enum Exit : std::uint8_t { broke, continued, returned, ended };
    using Exits = std::array<World, 4>;
    struct Region {
        Node lanes;
        Exits outer;
    };
    struct Draw {
        std::size_t choice;
        std::size_t choices;
    };

    // Moves and keys
    void unpack_position();
    void arguments(const MoveRule& rule, std::size_t given);
    void body(const Block& block, bool stuck);
    void collect(World world, bool ends, std::vector<std::pair<Node, Emission>>& outcomes);
    std::vector<Node> pack(const std::vector<Node>& cells, Node mover, bool mirrored);
    Node pack_fields(const std::vector<Node>& fields, std::size_t first, std::size_t end);
    Node advance(const std::vector<Node>& cells);

    // Statements
    void run(const Block& block);
    void run(const Statement& statement);
    void branch(const Statement& statement, std::size_t arm);
    void loop(const Statement& statement);
    void assign(const Expression& place, Symbol value, const Statement& statement);
    void store(const Variable& variable, const std::vector<Node>& indexes, const Symbol& stored,
               std::size_t level, std::size_t cell, Node lanes);
    Symbol replaced(const Symbol& list, std::span<const Node> indexes, const Symbol& value);
    void bind(const Targets& targets, const Symbol& value);
    Symbol call(const Expression& call, bool for_value);
    void act(const Expression& call);

    // Control
    void leave(Exit exit);
    void close(Region& region);
    void rejoin(Exit exit, World outer);
    World joined(Node condition, World chosen, World otherwise);
    void fork(Node condition, const std::function<void()>& chosen, const std::function<void()>& otherwise);
    /// Runs `work` in those lanes only.
    void under(Node lanes, std::uint8_t effects, const std::function<void()>& work);
    void fail_if(Node condition) { circuit_.fail(circuit_.both(world_.reach, condition)); }
    Symbol give_up();

    // Expressions
    Symbol value(const Expression& expression);
    Ratio number(const Expression& expression) { return number(value(expression)); }
    static Ratio number(const Symbol& symbol) { return symbol.is_unset() ? Ratio{zero, one} : symbol.number; }
    Node whole(const Expression& expression) { return number(expression).numerator; }
    Node truth(const Expression& expression) { return circuit_.truth(whole(expression)); }
    static Symbol of(Node whole) { return {{whole, one}}; }
    Symbol constant(const Value& value);
    Node logical(const Expression& chain);
    Node comparison(const Expression& chain);
    Symbol arithmetic(const Expression& chain);
    std::vector<Node> subscripts(const Expression& state);
    Symbol read(const Variable& variable, std::span<const Node> indexes, std::size_t level, std::size_t cell);

    // Numbers
    Node checked(Op op, Node left, Node right);
    Ratio calculate(Operator operation, Ratio left, Ratio right);
    Ratio quotient(Node numerator, Node denominator);
    Node power(Node base, Node exponent);
    Node shift(Operator operation, Node number, Node places);
    Node relate(Operator relation, Ratio left, Ratio right);
    Ratio extreme(bool greatest, Ratio left, Ratio right);
    Ratio select(Node condition, Ratio chosen, Ratio otherwise);

    // Lists
    static Symbol list(Items items) { return {.items = std::make_shared<const Items>(std::move(items))}; }
    /// Fails the lanes in which a range that varies is longer than `most`, or by default than a loop is
    /// unrolled.
    std::shared_ptr<const Items> items(const Symbol& list, std::int64_t most = 0);
    Node length(const Symbol& list);
    Symbol item(const Symbol& list, Node index);
    Symbol pick(Node index, const Items& options);
    Symbol pick_lists(Node index, const Items& options);
    Symbol select(Node condition, const Symbol& chosen, const Symbol& otherwise);
    Node same(const Symbol& left, const Symbol& right);
    Node contains(const Symbol& list, const Symbol& wanted);
    void clauses(const Expression& comprehension, std::size_t clause, Node present, const Node& going,
                 const std::function<void(const Item&)>& visit);

    // Built-in functions
    Symbol builtin(const Expression& call);
    Node quantify(const Expression& list, bool all);
    Symbol fold(Builtin which, const Symbol& list);
    Node common_divisor(Node left, Node right);
    Symbol sorted(const Symbol& list);
    Symbol random(const Symbol& list);
    Symbol weighted(const Symbol& weights);
    Symbol chance(Ratio probability);
    Symbol dice(Node count, Node sides);
    std::size_t draw(std::size_t choices);
    void weigh(Node part, Node whole);

    const Program& program_;
    const Layout& layout_;
    const BatchPlan& plan_;
    Unrolling unrolling_;
    bool one_value_;
    Circuit circuit_;
    std::vector<Node> cells_before_;
    Node me_ = zero;
    Node other_ = zero;
    World world_;
    Exits exits_;
    std::size_t departures_ = 0;  ///< Times that lanes left for good: by an ending, by chance or by failing.
    bool wants_value_ = false;    ///< Of the function being run.
    std::vector<Draw> trail_;
    std::size_t draws_ = 0;
    std::unordered_map<const void*, Symbol> constants_;
    std::map<std::pair<Node, Node>, std::vector<std::pair<Symbol, Ratio>>> rolls_;
};

}  // namespace whowins::rules::batch
