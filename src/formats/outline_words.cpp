#include "formats/outline_words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "formats/cell.hpp"
#include "formats/gambit_tokens.hpp"

namespace whowins::formats {
namespace {

constexpr std::string_view no_break_space = "\u00A0";

// A quote inside a word, as in 6" pipe, is only text.
bool opens_quote(std::string_view text, std::size_t at) {
    return text[at] == '"' && (at == 0 || std::string_view(" \t:,@\xA0").find(text[at - 1]) != nowhere);
}

std::size_t closing_quote(std::string_view text, std::size_t at) {
    for (++at; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"') return at;
    }
    return nowhere;
}

std::string_view without_comment(const Source& source, std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        // "door #1" is a name.
        if (line[at] == '#' && (at == 0 || at + 1 == line.size() || !is_digit(line[at + 1])))
            return line.substr(0, at);
        if (!opens_quote(line, at)) continue;
        const std::size_t end = closing_quote(line, at);
        if (end == nowhere)
            source.fail(source.span(line.substr(at, 1)), "this quote is never closed", "add the closing \"");
        at = end;
    }
    return line;
}

}  // namespace

std::string_view trim_blanks(std::string_view text) {
    for (text = trim(text); text.starts_with(no_break_space);)
        text = trim(text.substr(no_break_space.size()));
    while (text.ends_with(no_break_space)) text = trim(text.substr(0, text.size() - no_break_space.size()));
    return text;
}

std::optional<OutlineLine> take_line(const Source& source, std::string_view& rest) {
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        const std::string_view text = trim_blanks(without_comment(source, trim_blanks(line)));
        if (!text.empty())
            return OutlineLine{replace_all(line.substr(0, text.data() - line.data()), no_break_space, " "),
                               text};
    }
    return std::nullopt;
}

std::size_t find_unquoted(std::string_view text, std::string_view mark) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text.substr(at).starts_with(mark)) return at;
        if (opens_quote(text, at)) at = std::min(closing_quote(text, at), text.size());
    }
    return nowhere;
}

std::string unquote(std::string_view name) {
    if (!name.starts_with('"') || closing_quote(name, 0) != name.size() - 1) return std::string(name);
    std::string text;
    for (std::size_t at = 1; at + 1 < name.size(); ++at) {
        const bool is_escape = name[at] == '\\' && std::string_view("\"\\n").find(name[at + 1]) != nowhere;
        if (is_escape) ++at;
        text += is_escape && name[at] == 'n' ? '\n' : name[at];
    }
    return text;
}

bool continues_number(std::string_view label) {
    for (const std::string_view sign : {"*", "×", "·", "^", "+ ", "- ", "− ", "x ", "in ", "out of "}) {
        const std::string_view rest = label.starts_with(sign) ? trim_blanks(label.substr(sign.size())) : "";
        if (!rest.empty() && (is_digit(rest[0]) || rest[0] == '(' || rest[0] == '.' || rest[0] == '*'))
            return true;
    }
    return false;
}

std::string quote_if_needed(std::string_view name) {
    const bool is_plain = trim_blanks(name) == name && name.find_first_of("\"#:,@\n") == nowhere &&
                          name.find_first_of("/%") != 0 && lower_case(name) != "chance" &&
                          !continues_number(name) && printable(name) == name;
    return is_plain ? std::string(name) : replace_all(gambit_string(name), "\n", "\\n");
}

}  // namespace whowins::formats
