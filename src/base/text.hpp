// Small helpers for UTF-8 text and for sentences.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace whowins {

using Strings = std::vector<std::string>;

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
inline bool is_letter(char letter) { return (letter | 32) >= 'a' && (letter | 32) <= 'z'; }
inline bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// Reads the character at `offset`, and moves past it. A byte that is not UTF-8 reads as U+FFFD.
char32_t next_character(std::string_view text, std::size_t& offset);
void append_character(std::string& text, char32_t character);
bool is_utf8(std::string_view bytes);

/// Unicode's classes, as coarse as the readers need. `invisible` takes no room, like a zero-width space.
enum class CharacterClass : std::uint8_t { letter, number, currency, dash, space, invisible, other };
CharacterClass class_of(char32_t character);

/// The text with each character that could steer a terminal, or that XML forbids, spelled as "\x1B" or
/// "\uFFFF". Line breaks stay, and a tab becomes a space.
std::string printable(std::string_view text);

/// The columns that the text takes on a terminal.
std::size_t display_width(std::string_view text);
/// At most `most` characters, ending in "..." if any were cut.
std::string shorten(std::string_view text, std::size_t most = 40);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view old_part, std::string_view new_part);
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const Strings& parts, std::string_view separator = ", ");

/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string in_words(const Strings& parts, std::string_view conjunction = "and", std::size_t most = 12);
/// "1,234,567".
std::string with_commas(std::string digits);
std::string with_commas(std::uint64_t count);
/// "1 move", "1,200 moves".
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});
/// "64 MiB".
std::string bytes_in_words(std::uint64_t bytes);

/// "did you mean 'x'?" for the known name that `word` could be a misspelling of; empty if there is none.
std::string suggest(std::string_view word, const Strings& known);

}  // namespace whowins
