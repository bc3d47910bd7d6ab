// An array indexed by cards or names is often used only at the few indexes that a constant list holds. So
// this follows where constants are copied to: each variable, local and function gets the set of values that
// it, or any item of it, may ever hold, whatever the order of statements. Anything that is computed may be
// any value.
#include "rules/fixed_cells.hpp"

#include <bitset>

namespace whowins::rules {
namespace {

/// The last bit stands for all higher values too. A negative one is no index, and is left out.
using Indexes = std::bitset<512>;
constexpr std::int64_t last_index = Indexes().size() - 1;

class Copying {
public:
    explicit Copying(const Program& program)
        : is_fixed(program.first_cells.size(), true),
          program_(program),
          variables_(program.variables.size()),
          locals_(program.slots),
          results_(program.functions.size() + 1) {
        for (std::size_t index = 0; index < variables_.size(); ++index) {
            const Variable& variable = program.variables[index];
            for (std::size_t cell = 0; cell < variable.cells; ++cell)
                variables_[index] |= of(Fraction{program.first_cells[variable.first_cell + cell]});
        }
    }

    /// One pass over all the rules. False once it adds nothing.
    bool spread() {
        grew_ = false;
        for (function_ = 0; function_ < program_.functions.size(); ++function_)
            run(program_.functions[function_].body);
        for (const MoveRule& rule : program_.moves) {
            for (const Expression& clause : rule.arguments) bind(rule.choices, of(clause));
            if (rule.guard) of(*rule.guard);
            run(rule.body);
        }
        run(program_.setup);
        if (program_.stuck) run(*program_.stuck);
        return grew_;
    }

    std::vector<bool> is_fixed;

private:
    using Kind = Expression::Kind;

    static Indexes any() { return Indexes().set(); }

    static Indexes of(const Value& value) {
        Indexes held;
        if (!value.is_list())
            return value.number.numerator < 0 ? held : held.set(std::min(value.number.numerator, last_index));
        if (value.size() > held.size()) return any();
        for (std::uint64_t index = 0; index < value.size(); ++index) held |= of(value.at(index));
        return held;
    }

    Indexes of(const Expression& expression) {
        Indexes all;
        std::vector<Indexes> parts;
        for (const Expression& operand : expression.operands) all |= parts.emplace_back(of(operand));
        switch (expression.kind) {
            case Kind::constant: return of(expression.value);
            case Kind::local: return locals_[expression.index];
            case Kind::state: return variables_[expression.index];
            case Kind::subscript: return parts[0];
            case Kind::choice: return parts[1] | parts[2];
            case Kind::list: return all;
            case Kind::comprehension:
            case Kind::generator: return parts.back();
            case Kind::for_clause: bind(expression.targets, all); return all;
            case Kind::arithmetic: return expression.type.depth > 0 ? all : any();
            case Kind::function:
                for (std::size_t at = 0; at < parts.size(); ++at)
                    include(locals_[program_.functions[expression.index].first_slot + at], parts[at]);
                return results_[expression.index];
            case Kind::builtin:
                for (const Builtin copies :
                     {Builtin::min, Builtin::max, Builtin::not_negative, Builtin::sorted, Builtin::reversed,
                      Builtin::transposed, Builtin::rotated, Builtin::random}) {
                    if (static_cast<Builtin>(expression.index) == copies) return all;
                }
                return any();
            default: return any();
        }
    }

    void run(const Block& block) {
        for (const Statement& statement : block) {
            Indexes given = statement.kind == Statement::Kind::update ? any() : Indexes();
            for (const Expression& value : statement.values) given |= of(value);
            bind(statement.targets, given);
            if (statement.kind == Statement::Kind::give_back) include(results_[function_], given);
            for (const Expression& place : statement.places) assign(place, given);
            for (const Block& inner : statement.blocks) run(inner);
        }
    }

    void assign(const Expression& place, const Indexes& given) {
        std::vector<Indexes> subscripts;
        for (const Expression& operand : place.operands) subscripts.push_back(of(operand));
        if (place.kind == Kind::subscript) return assign(place.operands[0], given);
        include((place.kind == Kind::state ? variables_ : locals_)[place.index], given);
        if (place.kind == Kind::state)
            free(program_.variables[place.index], subscripts, 0, program_.variables[place.index].first_cell);
    }

    void free(const Variable& variable, const std::vector<Indexes>& subscripts, std::size_t level,
              std::size_t cell) {
        if (level == subscripts.size())
            return void(std::fill_n(is_fixed.begin() + cell,
                                    level == 0 ? variable.cells : variable.stride(level - 1), false));
        for (std::size_t index = 0; index < variable.sizes[level]; ++index) {
            if (subscripts[level][std::min<std::size_t>(index, last_index)])
                free(variable, subscripts, level + 1, cell + index * variable.stride(level));
        }
    }

    void bind(const Targets& targets, const Indexes& given) {
        for (std::size_t name = 0; name < targets.names.size(); ++name)
            include(locals_[targets.first_slot + name], given);
    }

    void include(Indexes& known, const Indexes& more) {
        grew_ = grew_ || (more & ~known).any();
        known |= more;
    }

    const Program& program_;
    std::vector<Indexes> variables_;
    std::vector<Indexes> locals_;
    std::vector<Indexes> results_;  ///< The last is for a `return` outside any function.
    std::size_t function_ = 0;
    bool grew_ = false;
};

}  // namespace

std::vector<bool> find_fixed_cells(const Program& program) {
    constexpr int most_passes = 16;
    Copying copying(program);
    for (int pass = 0; pass < most_passes; ++pass) {
        if (!copying.spread()) return copying.is_fixed;
    }
    return {};
}

}  // namespace whowins::rules
