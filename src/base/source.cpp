#include "base/source.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <type_traits>

#include "base/text.hpp"

namespace whowins {
namespace {

// A unit that the encoding leaves undefined, such as byte 0x81 of Windows-1252, becomes a question mark.
std::string to_utf8(std::string bytes, const char* encoding, std::size_t unit) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        throw Error(ErrorCode::bad_input, fmt::format("this system cannot read {} text", encoding),
                    "save the file as UTF-8");
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> closer(converter, iconv_close);
    std::string text;
    std::array<char, 1 << 12> block;
    char* from = bytes.data();
    for (std::size_t left = bytes.size(); left >= unit;) {
        char* to = block.data();
        std::size_t room = block.size();
        const bool is_stuck = iconv(converter, &from, &left, &to, &room) == SIZE_MAX && errno != E2BIG;
        text.append(block.data(), to);
        if (!is_stuck || left < unit) continue;
        text += '?';
        from += unit;
        left -= unit;
    }
    return text;
}

std::string decode(std::string bytes) {
    if (bytes.starts_with("\xFF\xFE")) return to_utf8(bytes.substr(2), "UTF-16LE", 2);
    if (bytes.starts_with("\xFE\xFF")) return to_utf8(bytes.substr(2), "UTF-16BE", 2);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return is_utf8(bytes) ? std::move(bytes) : to_utf8(std::move(bytes), "WINDOWS-1252", 1);
}

}  // namespace

Source::Source(std::string name, std::string bytes)
    : name_(std::move(name)), text_(decode(std::move(bytes))) {
    if (text_.ends_with('\x1A')) text_.pop_back();  // DOS's end-of-file mark
    if (text_.find('\r') != std::string::npos) {
        text_ = replace_all(text_, "\r\n", "\n");
        std::replace(text_.begin(), text_.end(), '\r', '\n');
    }
    const auto is_control = [](unsigned char byte) { return byte < '\t' || (byte > '\r' && byte < ' '); };
    const auto control = std::find_if(text_.begin(), text_.end(), is_control);
    if (control == text_.end()) return;
    const std::string_view found(&*control, 1);
    throw Error(
        ErrorCode::bad_input,
        fmt::format("this is not a text file: it holds the control character {}", printable(found)),
        found == "\x1B" ? "copy the text without a terminal's colours" : "save it as plain UTF-8 text",
        place(span(found)));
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
    const auto show = [](std::string_view part) { return printable(replace_all(part, "\t", "    ")); };
    const std::string before = (shown > line_begin ? "..." : "") + show(all.substr(shown, begin - shown));
    const std::string after = show(shorten(all.substr(begin, line_end - begin), 70));
    const std::size_t marked =
        display_width(all.substr(begin, std::clamp<std::size_t>(span.end, begin, line_end) - begin));
    const std::string caret = std::string(display_width(before), ' ') + '^' +
                              std::string(std::clamp<std::size_t>(marked, 1, 70) - 1, '~');
    return {name_, line, column, fmt::format("{:>5} | {}{}\n      | {}\n", line, before, after, caret)};
}

void Source::fail(Span span, std::string message, std::string hint, ErrorCode code, Cause cause) const {
    throw Error(code, std::move(message), std::move(hint), place(span), cause);
}

std::string Source::warning(Span span, std::string_view doubt) const {
    const Place at = place(span);
    return printable(fmt::format("{}:{}:{}: {}", at.file, at.line, at.column, doubt));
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
