#include "model/sweep_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "numbers/parse.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

std::vector<std::string_view> items_outside_brackets(std::string_view text) {
    std::vector<std::string_view> items;
    std::size_t first = 0;
    int depth = 0;
    for (std::size_t at = 0; at <= text.size(); ++at) {
        const char letter = at < text.size() ? text[at] : ',';
        depth += letter == '[' || letter == '(' ? 1 : letter == ']' || letter == ')' ? -1 : 0;
        if (letter != ',' || (depth > 0 && at < text.size())) continue;
        items.push_back(trim(text.substr(first, at - first)));
        first = at + 1;
    }
    return items;
}

void spell_out(std::string_view item, std::string_view name, Strings& values) {
    const auto refuse = [&](std::string_view why, const char* fix) {
        return Error(ErrorCode::bad_input, fmt::format("the range '{}' of {} {}", shorten(item), name, why),
                     fix);
    };
    const std::size_t dots = item.find("..");
    const std::size_t colon = item.find(':', dots);
    const auto low = parse_rational(trim(item.substr(0, dots)));
    const auto high = parse_rational(trim(item.substr(0, colon).substr(dots + 2)));
    const auto step = colon == std::string_view::npos ? 1 : parse_rational(trim(item.substr(colon + 1)));
    if (!low || !high || !step) throw refuse("needs plain numbers", "write it as in 1..8, or 0.4..0.5:0.01");
    if (*step <= 0) throw refuse("needs a positive step", "write it as in 0.4..0.5:0.01");
    if (*high < *low) throw refuse("is empty", "the low end comes first");
    if ((*high - *low) / *step + values.size() >= most_sweep_rows) refuse_long_sweep();
    const bool in_decimals = std::ranges::count(item, '.') > 2;
    for (Rational value = *low; value <= *high; value += *step)
        values.push_back(in_decimals ? spell_in_decimals(value) : value.text());
}

}  // namespace

std::string spell_in_decimals(const Rational& value) {
    constexpr int most_places = 18;
    for (int places = 1; !value.is_whole() && places <= most_places; ++places) {
        const Rational scaled = value * power_of_ten(places) * value.sign();
        if (!scaled.is_whole()) continue;
        std::string digits = fmt::format("{:0>{}}", scaled.text(), places + 1);
        return (value < 0 ? "-" : "") + digits.insert(digits.size() - places, ".");
    }
    return value.text();
}

void refuse_long_sweep() {
    throw Error(ErrorCode::limit,
                fmt::format("the sweep has more than the limit of {} rows", with_commas(most_sweep_rows)),
                "narrow the range");
}

Strings read_sweep_values(std::string_view text, std::string_view name, WholeRanges whole_ranges) {
    const std::vector<std::string_view> items = items_outside_brackets(text);
    Strings values;
    for (const std::string_view item : items) {
        if (items.size() > 1 && item.empty())
            throw Error(ErrorCode::bad_input, fmt::format("{} has a comma with no value beside it", name),
                        "write the values as in 10,20,50");
        if (!values.empty() && item.size() > 1 && item[0] == '0' && is_digit(item[1]))
            throw Error(
                ErrorCode::bad_input,
                fmt::format("the commas in '{}' would part several values of {}", shorten(text), name),
                fmt::format("for one number, write {}", shorten(replace_all(text, ",", ""))));
        const std::size_t dots = item.find("..");
        const bool is_range = dots != std::string_view::npos && !item.starts_with('[');
        if (is_range &&
            (whole_ranges == WholeRanges::spelled_out || item.find(':', dots) != std::string_view::npos)) {
            spell_out(item, name, values);
        } else {
            values.emplace_back(item);
        }
        if (values.size() > most_sweep_rows) refuse_long_sweep();
    }
    return values;
}

}  // namespace whowins
