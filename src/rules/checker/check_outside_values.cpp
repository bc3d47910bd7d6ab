// Expressions from the command line: parameters, and the position to start from. Each is checked as a
// constant of the rules would be, but from a source of its own, so an error names the setting and no line.
#include <fmt/format.h>

#include <algorithm>

#include "model/sweep_values.hpp"
#include "numbers/parse.hpp"
#include "rules/checker/checker.hpp"
#include "rules/checker/several_values.hpp"
#include "rules/syntax/expression_parser.hpp"

namespace whowins::rules {
namespace {

bool all_whole(const Value& value) {
    if (value.items) return std::all_of(value.items->begin(), value.items->end(), all_whole);
    return value.is_range || value.number.denominator == 1;
}

Error outside_error(const std::string& label, const std::string& written, const Error& error) {
    return {error.code,
            fmt::format("{}={}: {}", label, shorten(written.substr(0, written.find('\n'))), error.message),
            error.hint};
}

Error mismatch(const Program& program, Type wanted, Type given) {
    return {ErrorCode::bad_input,
            fmt::format("this must be {}, not {}", program.show(wanted), program.show(given)),
            wanted.depth > given.depth ? "a list stands in brackets: [1, 2, 3]" : ""};
}

}  // namespace

Expression Checker::outside_constant(const std::string& label, const std::string& written,
                                     const std::string& text, Type wanted) {
    const Source* rules = source_;
    try {
        const Source outside(label, std::string(trim(text)));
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
            error.hint = "a range of fractions needs a step, as in 0.4..0.5:0.01";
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

// A file holds an expression, or else bare numbers, which take the shape of the default.
std::string Checker::from_file(const std::string& label, const std::string& written, Type wanted) const {
    const std::size_t name_end = written.find('\n');
    if (name_end == std::string::npos)
        throw outside_error(
            label, written,
            {ErrorCode::bad_input, "no file was read for this value", "give the value itself"});
    const Source file(written.substr(1, name_end - 1), written.substr(name_end + 1));
    if (trim(file.text()).empty())
        file.fail({}, "the file is empty", fmt::format("put the value of '{}' in it", label));
    Strings rows;
    for (const std::string_view line : split(file.text(), '\n')) {
        Strings numbers;
        const std::vector<std::string_view> cells =
            split(trim(line), line.find(';') == std::string_view::npos ? ',' : ';');
        for (const std::string_view& cell : cells) {
            if (trim(cell).empty() && &cell != &cells.back() &&
                file.text().find('[') == std::string_view::npos)
                file.fail(file.span(cell), "a number is missing here", "add it, or remove the comma");
            const std::string spaced = replace_all(cell, "\t", " ");
            for (const std::string_view word : split(spaced, ' ')) {
                if (word.empty()) continue;
                if (!parse_rational(word)) return std::string(file.text());
                numbers.emplace_back(word);
            }
        }
        if (!numbers.empty()) rows.push_back(wanted.depth == 2 ? "[" + join(numbers) + "]" : join(numbers));
    }
    const std::string items = join(rows);
    return wanted.depth == 0 && items.find(',') == std::string::npos ? items : "[" + items + "]";
}

Expression Checker::outside_value(const std::string& label, const std::string& written, Type wanted) {
    const auto needs_sweep = [&](const char* what) {
        return outside_error(label, written,
                             {ErrorCode::bad_input, fmt::format("this must be one {}", what),
                              "only 'solve' and 'stats' sweep, as in 1..8 or 10,20,50"});
    };
    const bool is_file = written.starts_with('@');
    if (!is_file && (wanted.depth == 0 || written.starts_with('['))) {
        Strings values = read_sweep_values(written, label, WholeRanges::kept);
        if (values.size() > 1 || values[0] != trim(written))
            throw SeveralValues(needs_sweep("value, not several"), label, std::move(values));
    }
    Expression given =
        outside_constant(label, written, is_file ? from_file(label, written, wanted) : written, wanted);
    if (!is_file && (wanted.is(Base::whole) || wanted.is(Base::fraction)) && given.value.is_range &&
        given.type.base == Base::whole) {
        const Value& range = given.value;
        if (range.size() == 0)
            throw Error(ErrorCode::bad_input,
                        fmt::format("the range of '{}' is empty: {}..{}", label, range.low(), range.high()),
                        "the low end comes first");
        // One more than a sweep may have is enough for it to refuse.
        Strings values;
        while (values.size() < std::min<std::uint64_t>(range.size(), most_sweep_rows + 1))
            values.push_back(std::to_string(range.at(values.size()).number.numerator));
        throw SeveralValues(needs_sweep("number, not a range"), label, std::move(values));
    }
    if (wanted.base == Base::whole && given.type == Type{Base::fraction, 0, wanted.depth}) {
        fraction_for_whole_ = outside_error(label, written, mismatch(program_, wanted, given.type));
        wanted = given.type;
    }
    return convert_outside(label, written, std::move(given), wanted);
}

std::vector<std::int64_t> Checker::outside_cells(const Variable& variable, std::size_t level,
                                                 const std::string& written) {
    Type wanted = variable.type;
    wanted.depth -= static_cast<int>(level);
    Expression given = outside_constant(variable.name, written, written, wanted);
    wanted.depth = std::min(wanted.depth, given.type.depth);
    const Value value = convert_outside(variable.name, written, std::move(given), wanted).value;
    std::vector<std::int64_t> cells;
    fill_cells(variable, value, level, variable.span, cells);
    return cells;
}

}  // namespace whowins::rules
