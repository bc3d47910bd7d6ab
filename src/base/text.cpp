#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace whowins {
namespace {

// Edits that turn one word into the other, where swapping neighbours is one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::vector<std::size_t>> cost(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
    for (std::size_t i = 0; i <= from.size(); ++i) {
        for (std::size_t j = 0; j <= to.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost.back().back();
}

bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

// The length of the character that starts the text, or a negative number if that is not UTF-8.
utf8proc_ssize_t read_character(std::string_view text, utf8proc_int32_t& character) {
    return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                            &character);
}

// Besides the controls proper, these break a line or reverse what follows, or are no characters to XML.
bool must_be_spelled(char32_t character) {
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
    const bool reorders =
        (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || reorders || character == 0xFFFE || character == 0xFFFF;
}

}  // namespace

char32_t next_character(std::string_view text, std::size_t& offset) {
    if (is_ascii(text[offset])) return static_cast<char32_t>(text[offset++]);
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length = read_character(text.substr(offset), character);
    offset += length > 0 ? static_cast<std::size_t>(length) : 1;
    return length > 0 ? static_cast<char32_t>(character) : U'\uFFFD';
}

void append_character(std::string& text, char32_t character) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
    text.append(bytes.begin(), bytes.begin() + length);
}

bool is_utf8(std::string_view bytes) {
    utf8proc_int32_t character = 0;
    while (!bytes.empty()) {
        const utf8proc_ssize_t length = is_ascii(bytes[0]) ? 1 : read_character(bytes, character);
        if (length < 0) return false;
        bytes.remove_prefix(static_cast<std::size_t>(length));
    }
    return true;
}

CharacterClass class_of(char32_t character) {
    const std::string_view category = utf8proc_category_string(static_cast<utf8proc_int32_t>(character));
    if (category[0] == 'L' || category[0] == 'M') return CharacterClass::letter;
    if (category[0] == 'N') return CharacterClass::number;
    if (category == "Sc") return CharacterClass::currency;
    if (category == "Pd") return CharacterClass::dash;
    if (category == "Zs") return CharacterClass::space;
    return category == "Cf" ? CharacterClass::invisible : CharacterClass::other;
}

std::string printable(std::string_view text) {
    std::string shown;
    shown.reserve(text.size());
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t character = next_character(text, offset);
        if ((character >= ' ' && character <= '~') || character == '\n' || character == '\t') {
            shown += character == '\t' ? ' ' : static_cast<char>(character);
        } else if (must_be_spelled(character)) {
            const auto code = static_cast<std::uint32_t>(character);
            shown += code < 0x80 ? fmt::format("\\x{:02X}", code) : fmt::format("\\u{:04X}", code);
        } else {
            append_character(shown, character);
        }
    }
    return shown;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto character = static_cast<utf8proc_int32_t>(next_character(text, offset));
        width += character < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character));
    }
    return width;
}

std::string shorten(std::string_view text, std::size_t most) {
    std::size_t offset = 0;
    std::size_t cut = 0;
    for (std::size_t count = 0; offset < text.size() && count < most; ++count) {
        if (count + 3 == most) cut = offset;
        next_character(text, offset);
    }
    return offset == text.size() ? std::string(text) : std::string(text.substr(0, cut)) + "...";
}

std::string_view trim(std::string_view text) {
    const auto blank = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    while (!text.empty() && blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (is_letter(letter)) letter = static_cast<char>(letter | 32);
    }
    return lower;
}

std::string replace_all(std::string_view text, std::string_view old_part, std::string_view new_part) {
    std::string result;
    for (std::size_t at = text.find(old_part); at != std::string_view::npos; at = text.find(old_part)) {
        result.append(text.substr(0, at)).append(new_part);
        text.remove_prefix(at + old_part.size());
    }
    return result.append(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(const Strings& parts, std::string_view separator) {
    std::string joined;
    for (std::size_t i = 0; i < parts.size(); ++i) joined.append(i == 0 ? "" : separator).append(parts[i]);
    return joined;
}

std::string in_words(const Strings& parts, std::string_view conjunction, std::size_t most) {
    if (parts.size() < 2) return join(parts);
    const std::size_t listed = std::min(parts.size(), most) - 1;
    const std::string last =
        parts.size() > most ? with_commas(parts.size() - listed) + " more" : parts.back();
    return fmt::format("{} {} {}", join({parts.begin(), parts.begin() + listed}), conjunction, last);
}

std::string with_commas(std::string digits) {
    if (digits.size() <= 3) return digits;
    std::string grouped;
    for (std::size_t i = 0; i < digits.size(); ++i) {
        if (i > 0 && is_digit(digits[i - 1]) && (digits.size() - i) % 3 == 0) grouped += ',';
        grouped += digits[i];
    }
    return grouped;
}

std::string with_commas(std::uint64_t count) { return with_commas(std::to_string(count)); }

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) return fmt::format("{} {}", with_commas(count), plural);
    return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string bytes_in_words(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (bytes >= 1ULL << 30) return fmt::format("{:.1f} GiB", size / (1 << 30));
    if (bytes >= 1ULL << 20) return fmt::format("{:.0f} MiB", size / (1 << 20));
    return bytes >= 1024 ? fmt::format("{} KiB", bytes >> 10) : counted(bytes, "byte");
}

std::string suggest(std::string_view word, const Strings& known) {
    const std::string* nearest = nullptr;
    std::size_t least = word.size() < 3 ? 1 : word.size() < 6 ? 2 : 3;
    for (const std::string& name : known) {
        if (name.size() > 64 || word.size() > 64) continue;
        const std::size_t distance = edit_distance(lower_case(word), lower_case(name));
        if (distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    return nearest != nullptr ? fmt::format("did you mean '{}'?", *nearest) : "";
}

}  // namespace whowins
