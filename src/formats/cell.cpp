#include "formats/cell.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "numbers/parse.hpp"

namespace whowins::formats {
namespace {

constexpr std::array<std::string_view, 5> currencies{"$", "€", "£", "¥", "₹"};

bool is_bare(std::string_view text) {
    return std::all_of(text.begin(), text.end(),
                       [](char letter) { return is_digit(letter) || letter == '-' || letter == '.'; });
}

}  // namespace

std::optional<Rational> parse_number(const Source& source, Span span, std::string_view text) {
    try {
        return parse_rational(text);
    } catch (const Error& error) {
        source.fail(span, error.message, error.hint, error.code);
    }
}

bool has_currency(std::string_view text) {
    return std::any_of(currencies.begin(), currencies.end(),
                       [&](std::string_view sign) { return text.find(sign) != std::string_view::npos; });
}

std::string plain_amount(std::string_view text) {
    if (is_bare(text)) return std::string(text);
    for (text = trim(text);
         text.size() > 2 && text[0] == text.back() && (text[0] == '*' || text[0] == '`' || text[0] == '_');)
        text = text.substr(1, text.size() - 2);
    std::string plain(text);
    // A sign between digits is a mistake, and stays.
    for (const std::string_view sign : currencies) {
        if (const std::size_t at = plain.find(sign); at < plain.find_first_of("0123456789."))
            plain.erase(at, sign.size());
        if (plain.ends_with(sign)) plain.resize(plain.size() - sign.size());
    }
    for (const std::string_view minus : {"−", "–", "‐", "‑"}) plain = replace_all(plain, minus, "-");
    plain = trim(plain);
    while (plain.size() > 1 && (plain[0] == '-' || plain[0] == '+') && plain[1] == ' ')
        plain.erase(1, plain.find_first_not_of(' ', 1) - 1);
    return plain;
}

bool has_thousands(std::string_view amount, char mark) {
    if (amount.starts_with('-') || amount.starts_with('+')) amount.remove_prefix(1);
    if (amount.ends_with('%')) amount.remove_suffix(1);
    const std::vector<std::string_view> groups =
        split(amount.substr(0, amount.find(mark == '.' ? ',' : '.')), mark);
    const auto fits = [&](const std::string_view& group) {
        const bool leads = &group == groups.data();
        return (leads ? !group.empty() && group.size() <= 3 && group[0] != '0' : group.size() == 3) &&
               std::all_of(group.begin(), group.end(), is_digit);
    };
    return groups.size() > 1 && std::all_of(groups.begin(), groups.end(), fits);
}

std::optional<Rational> parse_amount(const Source& source, Span span, std::string amount) {
    const bool is_percent = amount.ends_with('%');
    if (is_percent) amount = trim(amount.substr(0, amount.size() - 1));
    if (amount.find(' ') != std::string::npos) {
        while (amount.find("  ") != std::string::npos) amount = replace_all(amount, "  ", " ");
        amount = has_thousands(amount, ' ') ? replace_all(amount, " ", "")
                                            : replace_all(replace_all(amount, " /", "/"), "/ ", "/");
    }
    const std::optional<Rational> value = parse_number(source, span, amount);
    return value && is_percent ? *value / 100 : value;
}

bool looks_numeric(std::string_view text) {
    if (std::none_of(text.begin(), text.end(), is_digit)) return false;
    if (is_bare(text)) return true;
    std::string plain = plain_amount(text);
    for (const std::string_view sign : currencies) plain = replace_all(plain, sign, "");
    return plain.find_first_not_of("0123456789+-.,;/%^eE()[] ") == std::string::npos && !plain.empty() &&
           !is_letter(plain[0]);
}

}  // namespace whowins::formats
