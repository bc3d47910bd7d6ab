#include "document/write/notation.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace whowins {
namespace {

// A longer fraction must be able to break across lines, so it keeps its slash.
constexpr std::size_t most_digits_set = 22;
constexpr std::size_t longest_sum = 40;

char letter_at(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : ' '; }

bool is_in_word(char letter) {
    return is_digit(letter) || is_letter(letter) || letter == '_' ||
           static_cast<unsigned char>(letter) >= 0x80;
}

std::size_t digits_end(std::string_view text, std::size_t from) {
    std::size_t end = from;
    while (end - from < most_digits_set && is_digit(letter_at(text, end))) ++end;
    return end;
}

// A hyphen is a minus before a number, a lone letter or a bracket, and between two terms.
bool is_minus(std::string_view text, std::size_t at) {
    const char before = at == 0 ? ' ' : text[at - 1];
    const auto is_term = [&](std::size_t from) {
        const char first = letter_at(text, from);
        return is_digit(first) || first == '(' || first == '$' ||
               (is_letter(first) && !is_letter(letter_at(text, from + 1)));
    };
    if (text[at] != '-' || (before != ' ' && before != '(' && before != '[')) return false;
    return is_term(at + 1) || (at > 0 && letter_at(text, at + 1) == ' ' && is_term(at + 2));
}

// The formula that starts the text, which is then moved past it.
std::optional<Notation> take_formula(std::string_view& text) {
    const bool is_sum = text[0] == '(';
    const std::size_t digits = digits_end(text, 0);
    std::size_t end = digits + (is_letter(letter_at(text, digits)) ? 1 : 0);
    if (is_sum) {
        const auto is_term = [](char letter) {
            return is_digit(letter) || is_letter(letter) || letter == ' ' || letter == '+' || letter == '-';
        };
        for (end = 1; end < std::min(text.size(), longest_sum) && is_term(text[end]);) ++end;
        if (letter_at(text, end++) != ')') return std::nullopt;
    }
    const char sign = letter_at(text, end);
    const bool is_unknown =
        end == 1 && std::string_view("pqv").find(text[0]) != std::string_view::npos && is_digit(sign);
    if (end == 0 || !(is_unknown || sign == '/' || (sign == '^' && end == digits))) return std::nullopt;
    const std::size_t start = end + (is_unknown ? 0 : 1);
    const std::size_t stop = digits_end(text, start);
    const char after = letter_at(text, stop);
    if (stop == start || is_in_word(after) || after == '/' || after == '^' ||
        (after == '.' && is_digit(letter_at(text, stop + 1))))
        return std::nullopt;
    Notation formula{is_unknown    ? Notation::Kind::unknown
                     : sign == '/' ? Notation::Kind::fraction
                                   : Notation::Kind::power,
                     replace_all(is_sum ? text.substr(1, end - 2) : text.substr(0, end), "-", "−"),
                     std::string(text.substr(start, stop - start))};
    text.remove_prefix(stop);
    return formula;
}

}  // namespace

std::vector<Notation> read_notation(std::string_view text) {
    std::vector<Notation> parts;
    for (std::size_t at = 0; at < text.size();) {
        const char before = at == 0 ? ' ' : text[at - 1];
        const bool may_start =
            !is_in_word(before) && std::string_view("/.)^").find(before) == std::string_view::npos;
        std::string_view rest = text.substr(at);
        if (std::optional<Notation> formula = may_start ? take_formula(rest) : std::nullopt) {
            parts.push_back(std::move(*formula));
            at = text.size() - rest.size();
            continue;
        }
        if (parts.empty() || parts.back().kind != Notation::Kind::words)
            parts.push_back({Notation::Kind::words, ""});
        parts.back().first += is_minus(text, at) ? "−" : text.substr(at, 1);
        ++at;
    }
    return parts;
}

}  // namespace whowins
