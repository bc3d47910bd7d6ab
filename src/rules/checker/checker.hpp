// Resolves names and infers types, turning declarations as written into a `Program`.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/watch.hpp"
#include "rules/program.hpp"

namespace whowins::rules {

constexpr std::size_t most_state_bits = 65'536;

struct MoveChoice;

class Checker {
public:
    Checker(Program& program, Watch& watch);

    void declare_all(const std::vector<Declaration>& declarations, const Settings& settings);
    /// The value of an expression from the command line, which may use the rules' constants.
    Expression outside_value(const std::string& label, const std::string& written, Type wanted);
    /// A variable's cells, past `level` subscripts, from such an expression. One value may stand for several
    /// cells.
    std::vector<std::int64_t> outside_cells(const Variable& variable, std::size_t level,
                                            const std::string& written);
    /// Its first cells, given those of the variables before it.
    std::vector<std::int64_t> first_cells(const Variable& variable, const std::vector<std::int64_t>& earlier,
                                          int mover);
    /// One player's strategy. The program's source grows by its text.
    MoveChoice strategy(const std::string& written);
    /// A number that is read from the position, as a guard is. Likewise.
    Expression estimate(const std::string& written);

private:
    using Kind = Expression::Kind;
    using Base = Type::Base;

    struct Global {
        std::size_t order;  ///< A `def` sees only what was declared before it.
        Expression meaning{};
        const Declaration* def = nullptr;
        Span name{};
    };
    struct Local {
        std::string_view name;
        std::uint32_t declared_at;
        int slot;
        Type type;
    };
    /// The body being checked.
    struct Scope {
        std::size_t visible = 0;
        std::vector<Local> locals{};
        /// Locals that a later assignment widened, as in `let x = 0; x += 1/2`. The body is then checked
        /// again.
        std::map<std::uint32_t, Type> widened{};
        bool changed = false;
        Function* function = nullptr;
        int loops = 0;
        std::uint8_t effects = 0;
    };
    class Deeper;

    // Declarations
    void declare(const Declaration& declaration, const Settings& settings);
    void declare_players(const std::vector<Declaration>& declarations);
    void count_players(const Expression& count, Span name);
    void declare_values(const std::vector<Span>& names, Type type);
    void declare_constant(const Declaration& declaration, const Settings& settings);
    void declare_requirement(const Declaration& declaration);
    void declare_state(const Declaration& declaration);
    void set_range(Variable& variable, const Expression& written);
    void fill_cells(const Variable& variable, const Value& value, std::size_t level, Span span,
                    std::vector<std::int64_t>& cells);
    Expression outside_constant(const std::string& label, const std::string& written, const std::string& text,
                                Type wanted);
    [[nodiscard]] std::string from_file(const std::string& label, const std::string& written,
                                        Type wanted) const;
    Expression convert_outside(const std::string& label, const std::string& written, Expression given,
                               Type wanted);
    void set_sight(Variable& variable, const Declaration& declaration);
    void declare_move(const Declaration& declaration);
    Targets bind_choices(const MoveRule& rule);
    void require_no_mover(const MoveRule& rule) const;
    void declare_hint(const Declaration& declaration);
    void note_what_play_uses();
    void define(Span name, Expression meaning, const Declaration* def = nullptr);
    Expression constant(const Expression& written);
    void require_unchanging(const Expression& checked, std::string_view what,
                            std::string fix = "do this in the move's body");
    template <class Check>
    void until_settled(const Check& check);
    Block body(const Block& written);

    // Statements
    Block block(const Block& written);
    Statement statement(const Statement& written);
    void check_let(const Statement& written, Statement& checked);
    void check_assignment(const Statement& written, Statement& checked);
    void check_return(const Statement& written, Statement& checked);
    Expression action(const Expression& written);
    std::vector<Type> unpack(const Expression& written, std::size_t places, Expression& checked);
    Expression place(const Expression& written);
    void require_assignable(const Expression& place, Type type, Span value);
    Targets bind(const Targets& written, const std::vector<Type>& types);
    Targets bind_items(const Targets& written, const Expression& list);

    // Expressions
    Expression expression(const Expression& written);
    Expression any_expression(const Expression& written);
    Expression typed(const Expression& written);
    Expression logic(const Expression& written);
    void type_list(Expression& list);
    Expression condition(const Expression& written);
    Expression name(const Expression& written);
    Expression subscript(Expression checked);
    Expression negation(Expression checked);
    void type_arithmetic(Expression& chain);
    void type_comparison(Expression& chain);
    void sort_for_search(Expression& list);
    Expression comprehension(const Expression& written);
    Expression for_clause(const Expression& written);
    Expression with_operands(const Expression& written);
    Type common_type(Type left, Type right, Span span, std::string_view what);
    void require(const Expression& checked, bool holds, std::string_view wanted, std::string hint = {}) const;
    void require_whole(const Expression& checked) const;
    void require_list(const Expression& checked) const;

    // Shorthands, which become comprehensions
    class Shorthand;
    Expression slice(const Expression& written);
    Expression method(const Expression& written);
    /// The list of a `for`, whose names it binds.
    Expression loop_over(const Expression& written, const Targets& names, Targets& bound);
    /// A single value as the list that fills a place of the state; anything else as it is.
    Expression filling(const Expression& place, Expression value);

    Expression appended(const std::string& label, const std::string& written);
    MoveChoice move_choice(const Expression& written);

    // Calls
    Expression call(const Expression& written);
    int instantiate(const Global& global, const std::vector<Type>& types);
    void type_builtin(Expression& call, Builtin which);
    /// Makes several arguments one list.
    void gather_operands(Expression& call);
    void type_aggregate(Expression& call, Builtin which);
    void type_action(Expression& call, Builtin which);
    void use_scoring(Scoring scoring, Span word);

    [[nodiscard]] const Global* find_global(std::string_view name) const;
    Local* find_local(std::string_view name);
    [[noreturn]] void fail_unknown(Span name, std::string hint = {}) const;
    [[nodiscard]] std::string_view text(Span span) const { return source_->text(span); }
    [[noreturn]] void fail(Span span, std::string message, std::string hint = {}) const {
        source_->fail(span, std::move(message), std::move(hint));
    }

    Program& program_;
    Watch& watch_;
    const Source* source_;
    std::unordered_map<std::string_view, Global> globals_;
    std::map<std::pair<const Declaration*, std::vector<Type>>, int> instances_;
    std::set<std::string_view> move_names_;
    /// Each long list is sorted once. The original is held too, so that its address is not used again.
    std::map<const std::vector<Value>*, std::pair<Value, Value>> sorted_lists_;
    Scope scope_;
    std::optional<Span> scoring_word_;
    /// A parameter may be given a fraction for a whole number. If the rules then need one, this is why.
    std::optional<Error> fraction_for_whole_;
    /// The constant that will tell how many players there are, until it is declared.
    const Declaration* player_count_ = nullptr;
    std::size_t state_bits_ = 0;
    int depth_ = 0;
    int deepest_ = 0;
};

/// As `compile`, but calls `then` while the checker still knows the rules' names.
Program compile_then(std::shared_ptr<const Source> source, const Settings& settings, Watch& watch,
                     const std::function<void(Checker&, const Program&)>& then);

std::optional<Builtin> find_builtin(std::string_view name);
Strings builtin_names();
/// The narrowest type that holds both, if there is one.
std::optional<Type> unify(Type left, Type right);

/// Counts how deep checking, and so evaluation, recurses. Calls add their function's depth.
class Checker::Deeper {
public:
    Deeper(Checker& checker, Span span, int levels = 1);
    ~Deeper() { checker_.depth_ -= levels_; }

private:
    Checker& checker_;
    int levels_;
};

template <class Check>
void Checker::until_settled(const Check& check) {
    do {
        scope_.changed = false;
        scope_.locals.clear();
        check();
    } while (scope_.changed);
}

}  // namespace whowins::rules
