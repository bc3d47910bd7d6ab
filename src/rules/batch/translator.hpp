// Turns checked rules into a `Circuit` by running them on symbols instead of numbers: calls are inlined,
// short loops unrolled, and both sides of a branch joined by `select`. Whatever might be an error fails its
// lanes, so the plain evaluator has the last word.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "rules/batch/circuit.hpp"
#include "rules/batch/job.hpp"
#include "rules/batch/recall.hpp"

namespace whowins::rules::batch {

/// How many sizes of circuit there are. A higher `room` lets lists and the numbers of loops grow further.
constexpr int rooms = 3;
Circuit translate(const Rules& rules, const BatchPlan& plan, const Job& job, int room);

struct Item;
using Items = std::vector<Item>;

/// A `Value` for each lane. One with no nodes and no items is unset: no lane that matters reads it.
struct Symbol {
    Ratio number{};  ///< For a range, its two ends.
    std::shared_ptr<const Items> items{};
    bool is_range = false;

    [[nodiscard]] bool is_unset() const { return number.numerator == no_node && !items; }
    [[nodiscard]] bool is_list() const { return is_range || items; }
    friend bool operator==(const Symbol&, const Symbol&) = default;
};

/// A lane's list is the items that are present in that lane. So filtering and joining move nothing; only
/// indexing needs them packed to the front.
struct Item {
    Symbol value;
    Node present = Circuit::one;
};

class Translator {
public:
    Translator(const Rules& rules, const BatchPlan& plan, const Job& job, int room);
    Circuit run();

private:
    using Kind = Expression::Kind;
    static constexpr Node zero = Circuit::zero;
    static constexpr Node one = Circuit::one;

    /// The ways to translate a rule, from the fastest to run to the smallest.
    enum class Style : std::uint8_t {
        unrolled,  ///< The body is translated once for each path of chance, and equal outcomes are merged.
        odometer,  ///< The body is a loop in which each lane steps through its own paths.
        compact,   ///< Likewise, and all but the shortest loops stay loops.
    };

    /// All that a body has changed so far, in the lanes that reach this point.
    struct World {
        Node reach = zero;
        std::vector<Node> cells{};
        std::vector<Symbol> locals{};
        Symbol result{};
        Node next = zero;
        Node ending = zero;
        std::vector<Ratio> earnings{};
        Ratio discount{one, one};
        Ratio probability{one, one};
        Node late_choices = zero;  ///< Unrolled draws so far that did not take their first choice.
        double paths = 1;          ///< Of chance, at most.
    };
    /// Where lanes wait that left the flow early.
    enum Exit : std::uint8_t { broke, continued, returned, ended };
    using Exits = std::array<World, 4>;

    /// One outcome of a body, in some lanes.
    struct Result {
        Node lanes;
        Ratio probability;
        bool ends;
        Node sort;
        std::vector<Ratio> earnings{};
        std::vector<Node> next{};
        Ratio discount{one, one};
    };

    /// What a comprehension's items are handed to. `take` must ignore the lanes that are not `going`, and
    /// may clear more of them. If all that it keeps is here, it `may_loop`.
    struct Gathering {
        std::function<void(const Item&)> take{};
        bool may_loop = false;
        Symbol going = of(one);
        Symbol total = of(zero);
        Symbol seen = of(zero);
    };

    // Moves (translate_moves.cpp)
    void all_moves();
    void move(std::size_t index);
    /// Undoes `work` and gives false if it comes to more than `allowance`.
    bool attempt(std::size_t allowance, const std::function<void()>& work);
    bool attempt(Style style, const std::function<void()>& work);
    void roll_back(Node first);
    void arguments(const MoveRule& rule, std::size_t given);
    void body(const Block& block, bool stuck);
    void run_path(const Block& block, std::vector<Result>& results);
    void collect(World world, bool ends, std::vector<Result>& results);
    void merge(std::vector<Result>& results, bool across_lanes);
    void emit(Result result, bool stuck, bool is_certain);
    /// Unless the job or the plan keeps them apart. True if there were any.
    bool turn_discounts_into_chance(std::vector<Result>& results);

    // Other jobs (translate_jobs.cpp)
    void given_choices(const MoveRule& rule);
    void hint(const Expression& expression);
    [[nodiscard]] bool makes_formulas() const { return job_.kind == Job::Kind::formulas; }
    void become(Node player);

    // Keys (translate_keys.cpp)
    void unpack_position();
    std::vector<Node> pack(bool mirrored);
    Node advance();

    // Statements (translate_statements.cpp)
    void run(const Block& block);
    void run(const Statement& statement);
    void branch(const Statement& statement);
    void assign(const Expression& place, Symbol value, const Statement& statement);
    void store(const Variable& variable, const std::vector<Node>& indexes, const Symbol& stored,
               std::size_t level, std::size_t cell, Node lanes);
    Symbol replaced(const Symbol& list, std::span<const Node> indexes, const Symbol& value);
    void bind(const Targets& targets, const Symbol& value);
    Symbol call(const Expression& call, bool for_value);
    void act(const Expression& call);
    void share_prize(bool wins, const Symbol& named);
    void leave(Exit exit);
    void rejoin(Exit exit, World outer);
    World joined(Node condition, World chosen, World otherwise);
    void fork(Node condition, const std::function<void()>& chosen, const std::function<void()>& otherwise);
    /// Runs `work` in those lanes only.
    void under(Node lanes, std::uint8_t effects, const std::function<void()>& work);
    void fail_if(Node condition, bool is_guess = false) {
        const Node lanes = circuit_.both(assumed_, circuit_.both(world_.reach, condition));
        circuit_.has_doubts = circuit_.has_doubts || (is_guess && lanes != zero);
        circuit_.fail(lanes, is_guess);
    }
    /// For what is too much for a circuit, but may be no error.
    void doubt_if(Node condition) {
        circuit_.has_doubts = circuit_.has_doubts || circuit_.both(world_.reach, condition) != zero;
        fail_if(condition);
    }
    Symbol give_up(bool is_guess = false);

    // Loops (translate_loops.cpp)
    class Carrier;
    void loop(const Statement& statement);
    /// Gives false if some lanes are still going after `most_turns` that depend on the position.
    bool unroll(const Statement& statement, const Symbol& list, std::size_t most_turns);
    bool stays_a_loop(const Symbol& list, bool has_long_body);
    /// A loop of the circuit for the lanes where `starts`. `turn` is given the turns so far, and says where
    /// another follows. Besides the world, it may change only `kept`.
    void repeat(Node starts, std::optional<std::int64_t> most_turns, const std::vector<Symbol*>& kept,
                const std::function<Node(Node)>& turn);
    void walk(const Symbol& list, Node present, Gathering& gathering,
              const std::function<void(const Item&)>& visit);
    void clauses(const Expression& comprehension, std::size_t clause, Node present, Gathering& gathering);

    // Expressions and numbers (translate_expressions.cpp)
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
    Node checked(Op op, Node left, Node right);
    Ratio calculate(Operator operation, Ratio left, Ratio right);
    void share_denominator(Ratio& left, Ratio& right);
    Ratio quotient(Node numerator, Node denominator);
    Node power(Node base, Node exponent);
    Node shift(Operator operation, Node number, Node places);
    Node relate(Operator relation, Ratio left, Ratio right);
    Ratio extreme(bool greatest, Ratio left, Ratio right);
    Ratio select(Node condition, Ratio chosen, Ratio otherwise);

    // Lists (translate_lists.cpp)
    /// The leading items of a list among which no lane has a gap, and how many of them each lane has.
    struct Front {
        std::size_t size;
        Node length;
    };
    static Symbol list(Items items) { return {.items = std::make_shared<const Items>(std::move(items))}; }
    /// A list of which each lane has the first `length`.
    Symbol list(std::vector<Symbol> values, Node length);
    /// Fails those of the `lanes`, by default all that reach here, in which a range outgrows the room.
    std::shared_ptr<const Items> items(const Symbol& list, Node lanes = no_node);
    Front front(const Items& items);
    std::shared_ptr<const Items> packed(const Symbol& list);
    bool is_constant(const Symbol& symbol);
    Node length(const Symbol& list);
    Symbol item(const Symbol& list, Node index);
    /// The same, for an index that is trusted to be in range.
    Symbol pick(const Symbol& list, Node index);
    Symbol pick(const std::vector<Symbol>& options, Node index);
    Symbol select(Node condition, const Symbol& chosen, const Symbol& otherwise);
    Symbol concatenated(const Symbol& left, const Symbol& right);
    Symbol repeated(const Symbol& list, Node times);
    Node same(const Symbol& left, const Symbol& right);
    Node contains(const Symbol& list, const Symbol& wanted);
    Node look_among_constants(const Items& items, const Symbol& wanted);

    // Built-in functions (translate_builtins.cpp)
    Symbol builtin(const Expression& call);
    Symbol fold(Builtin which, const Expression& list);
    void include(Builtin which, const Item& entry, Gathering& gathering);
    Node common_divisor(Node left, Node right);
    Node on_wholes(Operator operation, Node left, Node right);
    Node not_negative(Node number);
    Node common_multiple(const Symbol& of_list);
    Node square_root(Node number);
    Node count_of_bits(Node number);
    Node combinations(Node count, Node chosen);
    Symbol sorted(const Symbol& list);
    Symbol reversed(const Symbol& list);
    Symbol transposed(const Symbol& rows);
    Node comes_before(const Symbol& left, const Symbol& right);

    // Chance (translate_chance.cpp)
    struct Draw {
        std::int64_t choice;
        std::int64_t choices;
    };
    /// A draw of the odometer: its variable, and the lanes that reach it with a choice left.
    struct Wheel {
        Node choice;
        Node has_more;
    };
    /// Gives the choice of this path: a constant, unless the style has an odometer.
    Node draw(Node choices);
    bool next_path();
    void turn_wheels(Node going);
    void weigh(Node part, Node whole);
    Symbol random(const Symbol& list);
    Symbol weighted(const Symbol& weights);
    Symbol chance(Ratio probability);
    Symbol dice(Node count, Node sides);

    const Rules& rules_;
    const Program& program_;
    const Layout& layout_;
    const BatchPlan& plan_;
    Job job_;
    int room_;
    std::int64_t capacity_;  ///< Of a list whose length has no smaller bound.
    bool one_value_;
    Style style_ = Style::unrolled;
    Circuit circuit_;
    std::vector<Node> cells_before_;
    Node me_ = zero;
    Node other_ = zero;
    /// In formulas, a body takes its move to be legal, so that the guard does not cloud its conditions.
    Node assumed_ = one;
    World world_;
    Exits exits_;
    std::size_t departures_ = 0;  ///< Times that lanes left for good: by an ending, by chance or by failing.
    bool wants_value_ = false;    ///< Of the function being run.
    std::set<const Statement*> long_loops_;  ///< Those that would not unroll.

    std::size_t earlier_loops_ = 0;  ///< In the circuit, before this rule.

    /// A call that needed a loop. Other operations are shared as they are made, but a body that repeats a
    /// call of its guard would run the loop again.
    struct Call {
        int function;
        std::vector<Symbol> arguments;
        std::vector<Node> cells;
        Node lanes;
        Symbol result;
        Node after;  ///< The size of the circuit then.
    };
    std::vector<Call> calls_;

    std::vector<Draw> trail_;
    std::size_t draws_ = 0;
    Node odometer_ = no_node;
    std::vector<Wheel> wheels_;
    double widest_draw_ = 1;
    /// For a number of dice and of sides: each sorted roll, followed by the number of ways to throw it.
    std::map<std::pair<std::int64_t, std::int64_t>, std::vector<std::vector<std::int64_t>>> rolls_;

    /// Constant lists and packed ones, by the address of the items that they were made from.
    struct Made {
        Symbol list;
        Node after;  ///< The size of the circuit then.
        std::shared_ptr<const Items> source{};
    };
    std::unordered_map<const void*, Made> made_lists_;
};

}  // namespace whowins::rules::batch
