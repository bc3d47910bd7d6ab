#include "formats/cell.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "numbers/parse.hpp"

namespace whowins::formats {
namespace {

// With the keyboard's minus and space for all their kin.
std::string with_plain_signs(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t character = next_character(text, at);
        const CharacterClass kind = character < 0x80 ? CharacterClass::other : class_of(character);
        if (kind == CharacterClass::invisible) continue;
        const bool is_minus = character == U'−' || (kind == CharacterClass::dash && character != U'—');
        append_character(plain, is_minus ? U'-' : kind == CharacterClass::space ? U' ' : character);
    }
    return plain;
}

bool is_currency(char32_t character) {
    return character == '$' || (character >= 0x80 && class_of(character) == CharacterClass::currency);
}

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
    for (std::size_t at = 0; at < text.size();) {
        if (is_currency(next_character(text, at))) return true;
    }
    return false;
}

std::string plain_amount(std::string_view text) {
    if (is_bare(text)) return std::string(text);
    for (text = trim(text);
         text.size() > 2 && text[0] == text.back() && (text[0] == '*' || text[0] == '`' || text[0] == '_');)
        text = text.substr(1, text.size() - 2);
    const std::string signed_text = with_plain_signs(text);
    const std::size_t first_digit = signed_text.find_first_of("0123456789.");
    std::string plain;
    // A currency sign between digits is a mistake, and stays.
    for (std::size_t at = 0; at < signed_text.size();) {
        const char32_t character = next_character(signed_text, at);
        if (!is_currency(character) || (at > first_digit && at < signed_text.size()))
            append_character(plain, character);
    }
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
    // Switzerland's thousands, and Julia's fractions.
    if (amount.find('\'') != nowhere && has_thousands(amount, '\'')) amount = replace_all(amount, "'", "");
    if (const std::size_t at = amount.find("//"); at != nowhere) amount.erase(at, 1);
    const std::optional<Rational> value = parse_number(source, span, amount);
    return value && is_percent ? *value / 100 : value;
}

bool looks_numeric(std::string_view text) {
    if (std::none_of(text.begin(), text.end(), is_digit)) return false;
    if (is_bare(text)) return true;
    const std::string plain = plain_amount(text);
    for (std::size_t at = 0; at < plain.size();) {
        const char32_t character = next_character(plain, at);
        if (std::u32string_view(U"0123456789+-.,;/%^eE()[]' ").find(character) == nowhere &&
            !is_currency(character))
            return false;
    }
    return !plain.empty() && !is_letter(plain[0]) && plain[0] != '\'';
}

bool is_natural(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

bool is_unreadable_number(std::string_view text) {
    const std::string plain = plain_amount(text);
    bool has_number = false;
    for (std::size_t at = 0; at < plain.size();) {
        const char32_t character = next_character(plain, at);
        // Roman numerals and digits in circles, from U+2160 on, are for naming things.
        const bool is_number = character == U'∞' || (class_of(character) == CharacterClass::number &&
                                                     (character < 0x2160 || character > 0x3300));
        if (!is_number && std::u32string_view(U"+-.,/⁄()*^’_√ ").find(character) == nowhere) return false;
        has_number = has_number || is_number;
    }
    return has_number;
}

bool is_spreadsheet_error(std::string_view text) {
    if (text.starts_with("Err:")) return is_natural(text.substr(4));
    if (text.size() < 3 || text[0] != '#') return false;
    const bool is_shouted = std::none_of(text.begin(), text.end(), [](char letter) {
        return letter == ' ' || (letter >= 'a' && letter <= 'z');
    });
    return is_shouted && (text.ends_with('!') || text.ends_with('?') ||
                          is_one_of(text, {"#N/A", "#N/D", "#NV"}) || text.find_first_not_of('#') == nowhere);
}

bool may_be_loss(std::string_view text) {
    if (text.find(')') == nowhere) return false;
    const std::string plain = plain_amount(text);
    if (!plain.starts_with('(') || !plain.ends_with(')')) return false;
    const std::string inside = plain_amount(std::string_view(plain).substr(1, plain.size() - 2));
    return !inside.empty() && inside.find_first_not_of("0123456789.,%") == nowhere &&
           (inside.find(',') == nowhere || has_thousands(inside, ','));
}

std::size_t find_number(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_in_word =
            at > 0 && (is_letter(text[at - 1]) || is_digit(text[at - 1]) || text[at - 1] == '_');
        if (is_digit(text[at]) && !is_in_word) return at;
    }
    return nowhere;
}

bool has_word(std::string_view text) {
    std::size_t letters = 0;
    bool is_command = false;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t character = next_character(text, at);
        const bool is_alphabetic = character < 0x80 ? is_letter(static_cast<char>(character))
                                                    : class_of(character) == CharacterClass::letter;
        letters = is_alphabetic ? letters + 1 : 0;
        is_command = character == '\\' || (is_command && is_alphabetic);
        if (letters >= 3 && !is_command) return true;
    }
    return false;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> some) {
    return std::find(some.begin(), some.end(), text) != some.end();
}

}  // namespace whowins::formats
