// Slices, `count`, `index`, `zip`, `enumerate` and fills say nothing that a comprehension cannot. So they are
// turned into one here, and both evaluators get them for nothing.
#include <fmt/format.h>

#include <algorithm>

#include "rules/checker/checker.hpp"

namespace whowins::rules {

/// Builds a comprehension from checked parts. Each new part has the span of the whole.
class Checker::Shorthand {
public:
    Shorthand(Checker& checker, Span span)
        : checker_(checker), deeper_(checker, span, depth_added), span_(span) {}

    [[nodiscard]] Expression whole(std::int64_t number) const {
        return {.span = span_, .type = {Base::whole}, .value = Fraction{number}};
    }

    [[nodiscard]] Expression node(Kind kind, Type type, std::vector<Expression> operands,
                                  std::vector<Operator> operators = {}) const {
        Expression made{.kind = kind,
                        .span = span_,
                        .type = type,
                        .operands = std::move(operands),
                        .operators = std::move(operators)};
        for (const Expression& operand : made.operands) made.effects |= operand.effects;
        return made;
    }

    [[nodiscard]] Expression call(Builtin which, Expression argument) const {
        const Span own = argument.span;
        Expression made = node(Kind::builtin, {Base::whole}, {});
        made.index = static_cast<int>(which);
        made.effects = made.operands.emplace_back(std::move(argument)).effects;
        if (which == Builtin::not_negative) made.span = own;
        return made;
    }

    /// What stands for the value from here on, so that it is worked out once.
    Expression let(Expression value) {
        if (value.kind == Kind::constant || value.kind == Kind::local) return value;
        const Type type = value.type;
        Expression list = node(Kind::list, type.list(), {});
        list.effects = list.operands.emplace_back(std::move(value)).effects;
        return each_of(std::move(list));
    }

    /// Counts from 0 to just below the least of the sizes.
    Expression each_below(std::vector<Expression> sizes) {
        const Type wholes = Type{Base::whole}.list();
        Expression size =
            sizes.size() == 1 ? sizes[0] : call(Builtin::min, node(Kind::list, wholes, std::move(sizes)));
        return each_of(node(Kind::range, wholes,
                            {whole(0), node(Kind::arithmetic, {Base::whole}, {std::move(size), whole(1)},
                                            {Operator::subtract})}));
    }

    [[nodiscard]] Expression item(const Expression& list, const Expression& index) const {
        return node(Kind::subscript, list.type.item(), {list, index});
    }

    void only_if(Expression left, Operator relation, Expression right) {
        parts_.push_back(
            node(Kind::comparison, {Base::boolean}, {std::move(left), std::move(right)}, {relation}));
    }

    Expression finish(Kind kind, Expression item) {
        const Type type = item.type.list();
        parts_.push_back(std::move(item));
        return node(kind, type, std::move(parts_));
    }

private:
    /// The most levels that a shorthand puts around its operands.
    static constexpr int depth_added = 8;

    Expression each_of(Expression list) {
        const Type type = list.type.item();
        Expression& clause = parts_.emplace_back(node(Kind::for_clause, {}, {}));
        clause.effects = clause.operands.emplace_back(std::move(list)).effects;
        clause.targets = {{span_}, checker_.program_.slots++};
        return {.kind = Kind::local, .index = clause.targets.first_slot, .span = span_, .type = type};
    }

    Checker& checker_;
    Deeper deeper_;
    Span span_;
    std::vector<Expression> parts_;
};

Expression Checker::slice(const Expression& written) {
    Shorthand made(*this, written.span);
    std::vector<Expression> parts = with_operands(written).operands;
    require_list(parts[0]);
    const Expression list = made.let(std::move(parts[0]));
    const auto bound = [&](Expression given) {
        require_whole(given);
        const bool is_sound = given.kind == Kind::constant && given.value.number.numerator >= 0;
        return made.let(is_sound ? std::move(given) : made.call(Builtin::not_negative, std::move(given)));
    };
    const Expression first = bound(std::move(parts[1]));
    const Expression end = bound(std::move(parts[2]));
    const Expression index = made.each_below({made.call(Builtin::len, list), end});
    made.only_if(index, Operator::at_least, first);
    return made.finish(Kind::comprehension, made.item(list, index));
}

Expression Checker::method(const Expression& written) {
    Shorthand made(*this, written.span);
    std::vector<Expression> parts = with_operands(written).operands;
    require_list(parts[0]);
    common_type(parts[1].type, parts[0].type.item(), written.span, "an item and the items of the list");
    const Expression list = made.let(std::move(parts[0]));
    const Expression wanted = made.let(std::move(parts[1]));
    const Expression index = made.each_below({made.call(Builtin::len, list)});
    made.only_if(made.item(list, index), Operator::equal, wanted);
    return text(written.word) == "count"
               ? made.call(Builtin::sum, made.finish(Kind::generator, made.whole(1)))
               : made.call(Builtin::first_place, made.finish(Kind::generator, index));
}

Expression Checker::loop_over(const Expression& written, const Targets& names, Targets& bound) {
    const std::string_view word = written.kind == Kind::call ? text(written.word) : "";
    const Global* global = find_global(word);
    if ((word != "zip" && word != "enumerate") || (global != nullptr && global->def != nullptr) ||
        names.names.size() == 1) {
        Expression list = expression(written);
        bound = bind_items(names, list);
        return list;
    }
    const bool counts = word == "enumerate";
    if (counts ? written.operands.size() != 1 || names.names.size() != 2
               : written.operands.size() != names.names.size()) {
        fail(written.span,
             fmt::format("'{}' of {} does not give {}", word, counted(written.operands.size(), "list"),
                         counted(names.names.size(), "value")),
             counts ? "write it as in: for i, x in enumerate(a)" : "give one name for each list");
    }
    Shorthand made(*this, written.span);
    std::vector<Expression> lists = with_operands(written).operands;
    std::vector<Expression> sizes;
    for (Expression& list : lists) {
        require_list(list);
        list = made.let(std::move(list));
        sizes.push_back(made.call(Builtin::len, list));
    }
    const Expression index = made.each_below(std::move(sizes));
    std::vector<Expression> row(counts ? 1 : 0, index);
    for (const Expression& list : lists) row.push_back(made.item(list, index));
    std::vector<Type> types;
    for (const Expression& part : row) types.push_back(part.type);
    bound = bind(names, types);
    const bool are_alike = std::ranges::count(types, types[0]) == std::ssize(types);
    return made.finish(Kind::comprehension,
                       made.node(Kind::list, (are_alike ? types[0] : Type()).list(), std::move(row)));
}

Expression Checker::filling(const Expression& place, Expression value) {
    if (place.kind != Kind::state || value.type.depth > 0 || value.type.is_unknown() ||
        !unify(Type{place.type.base, place.type.enumeration}, value.type))
        return value;
    const Shorthand made(*this, value.span);
    const std::vector<std::size_t>& sizes = program_.variables[place.index].sizes;
    for (std::size_t level = sizes.size(); level > place.operands.size(); --level) {
        const Type type = value.type.list();
        value = made.node(
            Kind::arithmetic, type,
            {made.node(Kind::list, type, {value}), made.whole(static_cast<std::int64_t>(sizes[level - 1]))},
            {Operator::multiply});
    }
    return value;
}

}  // namespace whowins::rules
