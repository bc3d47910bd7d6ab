#include "base/source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "base/text.hpp"

namespace whowins {
namespace {

bool is_utf8(std::string_view bytes) {
    for (std::size_t offset = 0; offset < bytes.size();) {
        if (static_cast<unsigned char>(bytes[offset]) < 0x80) {
            ++offset;
            continue;
        }
        const std::size_t begin = offset;
        const char32_t character = next_character(bytes, offset);
        if (character > 0x10FFFF || (character >= 0xD800 && character < 0xE000)) return false;
        std::string shortest;
        append_character(shortest, character);
        if (shortest != bytes.substr(begin, offset - begin)) return false;
    }
    return true;
}

std::string from_utf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with("\xFE\xFF") ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
        return static_cast<unsigned char>(bytes[at + high]) * 256U +
               static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2) {
        char32_t character = unit(at);
        if (character >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            character = 0x10000 + ((character & 0x3FF) << 10 | (unit(at) & 0x3FF));
        }
        append_character(text, character >> 11 == 0x1B ? 0xFFFD : character);
    }
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    // Only the codes 0x80 to 0x9F differ from Unicode.
    constexpr std::u32string_view upper = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    static_assert(upper.size() == 32);
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        append_character(text, code >= 0x80 && code < 0xA0 ? upper[code - 0x80] : code);
    }
    return text;
}

std::string decode(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return from_utf16(bytes);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return is_utf8(bytes) ? std::move(bytes) : from_windows_1252(bytes);
}

}  // namespace

Source::Source(std::string name, std::string bytes)
    : name_(std::move(name)), text_(decode(std::move(bytes))) {
    if (text_.ends_with('\x1A')) text_.pop_back();  // DOS's end-of-file mark
    const auto is_control = [](char byte) {
        return (byte >= 0 && byte < '\t') || (byte > '\r' && byte < ' ');
    };
    if (std::any_of(text_.begin(), text_.end(), is_control)) {
        const bool workbook = text_.starts_with("PK");
        throw Error(ErrorCode::bad_input,
                    workbook ? "this is a zip archive or a workbook, not text" : "this is not a text file",
                    workbook ? "in the spreadsheet, choose Save As and CSV" : "save it as plain UTF-8 text",
                    {.file = name_});
    }
    if (text_.find('\r') != std::string::npos) {
        text_ = replace_all(text_, "\r\n", "\n");
        std::replace(text_.begin(), text_.end(), '\r', '\n');
    }
}

Span Source::span(std::string_view part) const {
    const auto begin = static_cast<std::uint32_t>(part.data() - text_.data());
    return {begin, begin + static_cast<std::uint32_t>(part.size())};
}

Place Source::place(Span span) const {
    const std::string_view all = text();
    const std::size_t begin = std::min<std::size_t>(span.begin, all.size());
    const std::size_t line_begin = all.substr(0, begin).rfind('\n') + 1;
    const std::size_t line_end = std::min(all.find('\n', begin), all.size());
    const std::size_t line = 1 + std::count(all.begin(), all.begin() + begin, '\n');
    const std::size_t column = 1 + std::count_if(all.begin() + line_begin, all.begin() + begin,
                                                 [](char byte) { return !is_continuation(byte); });

    // A very long line is shown only near the caret.
    std::size_t shown = begin - std::min<std::size_t>(begin - line_begin, 70);
    while (shown < begin && is_continuation(all[shown])) ++shown;
    const std::string before =
        (shown > line_begin ? "..." : "") + replace_all(all.substr(shown, begin - shown), "\t", "    ");
    const std::string after = replace_all(shorten(all.substr(begin, line_end - begin), 70), "\t", "    ");
    const std::size_t marked =
        display_width(all.substr(begin, std::clamp<std::size_t>(span.end, begin, line_end) - begin));
    const std::string caret = std::string(display_width(before), ' ') + '^' +
                              std::string(std::clamp<std::size_t>(marked, 1, 70) - 1, '~');
    return {name_, line, column, fmt::format("{:>5} | {}{}\n      | {}\n", line, before, after, caret)};
}

void Source::fail(Span span, std::string message, std::string hint, ErrorCode code, Cause cause) const {
    throw Error(code, std::move(message), std::move(hint), place(span), cause);
}

void require_size(const std::string& name, std::size_t bytes, std::size_t most_bytes) {
    if (bytes <= most_bytes) return;
    throw Error(ErrorCode::limit,
                fmt::format("the file is larger than the limit of {}", bytes_in_words(most_bytes)), "",
                {.file = name});
}

std::string read_file(const std::string& path, std::size_t most_bytes) {
    const auto refuse = [&] {
        return Error(ErrorCode::bad_input, fmt::format("cannot read '{}': {}", path, std::strerror(errno)));
    };
    const auto close = [](std::FILE* file) {
        if (file != stdin) std::fclose(file);
    };
    const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin
                                                                       : std::fopen(path.c_str(), "rb"));
    if (!file) throw refuse();
    std::string bytes;
    std::error_code no_size;
    if (const auto size = std::filesystem::file_size(path, no_size); !no_size) {
        require_size(path, size, most_bytes);
        bytes.reserve(size);
    }
    std::array<char, 1 << 16> block;
    while (std::feof(file.get()) == 0) {
        bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
        if (std::ferror(file.get()) != 0) throw refuse();
        require_size(path, bytes.size(), most_bytes);
    }
    return bytes;
}

}  // namespace whowins
