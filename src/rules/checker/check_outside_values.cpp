// Expressions from the command line: parameters, and the position to start from. Each is checked as a
// constant of the rules would be, but from a source of its own, so an error names the setting and no line.
#include <fmt/format.h>

#include <algorithm>

#include "rules/checker/checker.hpp"
#include "rules/checker/range_for_number.hpp"
#include "rules/syntax/expression_parser.hpp"

namespace whowins::rules {
namespace {

bool all_whole(const Value& value) {
    if (value.items) return std::all_of(value.items->begin(), value.items->end(), all_whole);
    return value.is_range || value.number.denominator == 1;
}

Error outside_error(const std::string& label, const std::string& written, const Error& error) {
    return {error.code, fmt::format("{}={}: {}", label, shorten(written), error.message), error.hint};
}

Error mismatch(const Program& program, Type wanted, Type given) {
    return {ErrorCode::bad_input,
            fmt::format("this must be {}, not {}", program.show(wanted), program.show(given)),
            wanted.depth > given.depth ? "a list stands in brackets: [1, 2, 3]" : ""};
}

}  // namespace

Expression Checker::outside_constant(const std::string& label, const std::string& written, Type wanted) {
    const Source* rules = source_;
    try {
        const Source outside(label, std::string(trim(written)));
        const Expression parsed = ExpressionParser(outside, true).lone_expression();
        source_ = &outside;
        scope_ = {.visible = globals_.size()};
        Expression given = constant(parsed);
        source_ = rules;
        if (given.type.base == Base::fraction && all_whole(given.value)) given.type.base = Base::whole;
        return given;
    } catch (Error& error) {
        source_ = rules;
        if (error.cause == Cause::unknown_name && wanted.base < Base::player)
            error.hint = "give " + program_.show(wanted);
        if (written.ends_with('%')) error.hint = "write a share as 1/2 or 0.5";
        if (written.find("..") != std::string::npos && error.cause == Cause::wrong_type)
            error.hint = "a sweep takes whole numbers; use the parameter as a numerator, as in p/10";
        throw outside_error(label, written, error);
    }
}

Expression Checker::convert_outside(const std::string& label, const std::string& written, Expression given,
                                    Type wanted) {
    const std::optional<Type> common = unify(wanted, given.type);
    if (common == wanted || (common && wanted.base == Base::unknown))
        return {.type = *common, .value = std::move(given.value)};
    throw outside_error(label, written, mismatch(program_, wanted, given.type));
}

Expression Checker::outside_value(const std::string& label, const std::string& written, Type wanted) {
    Expression given = outside_constant(label, written, wanted);
    if ((wanted.is(Base::whole) || wanted.is(Base::fraction)) && given.value.is_range &&
        given.type.base == Base::whole) {
        throw RangeForNumber(outside_error(label, written,
                                           {ErrorCode::bad_input, "this must be one number, not a range",
                                            "only 'solve' and 'stats' sweep a range, written as in 1..8"}),
                             label, given.value);
    }
    if (wanted.base == Base::whole && given.type == Type{Base::fraction, 0, wanted.depth}) {
        fraction_for_whole_ = outside_error(label, written, mismatch(program_, wanted, given.type));
        wanted = given.type;
    }
    return convert_outside(label, written, std::move(given), wanted);
}

std::vector<std::int64_t> Checker::outside_cells(const Variable& variable, const std::string& written) {
    Expression given = outside_constant(variable.name, written, variable.type);
    Type wanted = variable.type;
    wanted.depth = std::min(wanted.depth, given.type.depth);
    const Value value = convert_outside(variable.name, written, std::move(given), wanted).value;
    std::vector<std::int64_t> cells;
    fill_cells(variable, value, 0, variable.span, cells);
    return cells;
}

}  // namespace whowins::rules
