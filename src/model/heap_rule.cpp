#include "model/heap_rule.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "numbers/parse.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

struct Named {
    std::string_view name;
    std::string_view title;
    std::string_view code;
};

constexpr std::array<Named, 7> named_rules{{{"kayles", "Kayles", "0.77"},
                                            {"dawsons-chess", "Dawson's chess", "0.137"},
                                            {"dawsons-kayles", "Dawson's Kayles", "0.07"},
                                            {"officers", "Officers", "0.6"},
                                            {"treblecross", "Treblecross", "0.007"},
                                            {"grundy", "Grundy's game", ""},
                                            {"squares", "Subtract a square", ""}}};

std::uint64_t read_take(std::string_view text) {
    const std::optional<Rational> amount = parse_rational(text);
    if (!amount || !amount->is_whole() || *amount < 1) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("--take needs whole numbers from 1 up, not '{}'", shorten(text)),
                    "write it as in --take 1,5,8 or --take 1..3");
    }
    if (*amount > power_of_ten(18))
        throw Error(ErrorCode::limit, "--take has an amount past the limit of 10^18");
    return amount->small_parts().first;
}

std::vector<HeapRule::Range> merged(std::vector<HeapRule::Range> ranges) {
    std::sort(ranges.begin(), ranges.end(),
              [](const auto& left, const auto& right) { return left.least < right.least; });
    std::vector<HeapRule::Range> apart;
    for (const HeapRule::Range range : ranges) {
        if (apart.empty() || range.least > apart.back().most + 1) apart.push_back(range);
        apart.back().most = std::max(apart.back().most, range.most);
    }
    return apart;
}

std::string amounts_in_words(const std::vector<HeapRule::Range>& ranges) {
    Strings parts;
    for (const auto [least, most] : ranges) {
        if (most - least > 2) parts.push_back(fmt::format("{} to {}", least, most));
        for (std::uint64_t take = least; most - least <= 2 && take <= most; ++take)
            parts.push_back(std::to_string(take));
    }
    return in_words(parts, "or");
}

}  // namespace

HeapRule HeapRule::from_takes(std::string_view text) {
    text = trim(text);
    if ((text.starts_with('{') && text.ends_with('}')) || (text.starts_with('[') && text.ends_with(']')))
        text = text.substr(1, text.size() - 2);
    const std::string listed =
        replace_all(replace_all(replace_all(text, " ..", ".."), ".. ", ".."), ",", " ");
    std::vector<Range> ranges;
    for (const std::string_view item : split(listed, ' ')) {
        if (item.empty()) continue;
        if (item.size() > 1 && item[0] == '0' && is_digit(item[1])) {
            throw Error(ErrorCode::bad_input, fmt::format("--take has the amount '{}'", shorten(item)),
                        "commas separate the amounts, so write 1000 without one");
        }
        const std::size_t dots = item.find("..");
        const Range range{read_take(item.substr(0, dots)),
                          read_take(dots == std::string_view::npos ? item : item.substr(dots + 2))};
        if (range.least > range.most) {
            throw Error(ErrorCode::bad_input, fmt::format("--take has the empty range {}", item),
                        fmt::format("write {}..{}", range.most, range.least));
        }
        ranges.push_back(range);
    }
    if (ranges.empty()) read_take("");
    return {Kind::subtraction, merged(std::move(ranges))};
}

HeapRule HeapRule::from_octal(std::string_view text) {
    std::string code(trim(text));
    if (code.starts_with('.')) code.insert(0, "0");
    const bool has_point = code.size() > 1 && code[1] == '.';
    std::string digits = code;
    if (has_point) digits.erase(1, 1);
    if (digits.empty() || (digits[0] != '0' && digits[0] != '4') || (!has_point && code != "4") ||
        digits.find_first_not_of("01234567") != std::string::npos) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("--octal needs a code, and '{}' is not one", shorten(text)),
                    "a code is 0 or 4, a point, and digits from 0 to 7, as in 0.77");
    }
    digits.erase(std::max<std::size_t>(digits.find_last_not_of('0') + 1, 1));
    if (digits.size() > 1001)
        throw Error(ErrorCode::limit, "--octal has more than the limit of 1,000 digits");
    HeapRule rule{.kind = Kind::octal, .title = "The octal game " + shorten(code)};
    for (const char digit : digits) rule.digits.push_back(static_cast<std::uint8_t>(digit - '0'));
    if (digits.size() == 1 || digits.find_first_not_of("03") != std::string::npos) return rule;
    for (std::uint64_t take = 1; take < digits.size(); ++take) {
        if (digits[take] == '3') rule.takes.push_back({take, take});
    }
    return {Kind::subtraction, merged(rule.takes), {}, rule.title};
}

HeapRule HeapRule::from_name(std::string_view text) {
    Strings names;
    for (const auto& [name, title, code] : named_rules) {
        names.emplace_back(name);
        if (lower_case(text) != name) continue;
        HeapRule rule = name == "grundy"    ? HeapRule{Kind::grundy, {}, {4}}
                        : name == "squares" ? HeapRule{Kind::squares}
                                            : from_octal(code);
        rule.title = code.empty() ? std::string(title) : fmt::format("{} (octal {})", title, code);
        return rule;
    }
    const std::string near = suggest(text, names);
    throw Error(ErrorCode::bad_input, fmt::format("--rule does not know '{}'", shorten(text)),
                near.empty() ? "choose " + whowins::in_words(names, "or") : near);
}

std::string HeapRule::in_words() const {
    const std::string lead = title.empty() ? "Take " : title + ": take ";
    switch (kind) {
        case Kind::nim: return "Take any number from one heap";
        case Kind::subtraction: return lead + amounts_in_words(takes);
        case Kind::squares: return lead + "1, 4, 9, 16, ...";
        case Kind::grundy: return title + ": split a heap into two unequal heaps";
        case Kind::octal: break;
    }
    constexpr std::array<std::string_view, 8> leaving{"",
                                                      "nothing",
                                                      "one heap",
                                                      "at most one heap",
                                                      "two heaps",
                                                      "nothing or two heaps",
                                                      "one or two heaps",
                                                      "at most two heaps"};
    Strings parts;
    for (std::size_t digit = 1; digit < leaving.size(); ++digit) {
        std::vector<Range> amounts;
        for (std::uint64_t take = 0; take < digits.size(); ++take) {
            if (digits[take] == digit) amounts.push_back({take, take});
        }
        if (!amounts.empty())
            parts.push_back(fmt::format("{} leaving {}", amounts_in_words(merged(amounts)), leaving[digit]));
    }
    return parts.empty() ? title + ": no move is legal" : lead + join(parts, ", or ");
}

}  // namespace whowins
