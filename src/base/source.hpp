#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "whowins/error.hpp"

namespace whowins {

constexpr std::size_t most_rules_bytes = std::size_t{16} << 20;
constexpr std::size_t most_file_bytes = std::size_t{256} << 20;

/// A stretch of a `Source`, in bytes.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// A user's text, as UTF-8 with '\n' line ends however it was saved.
class Source {
public:
    /// `bytes` are UTF-8, UTF-16 with a byte order mark, or else Windows-1252. Binary data is an error.
    Source(std::string name, std::string bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    [[nodiscard]] std::string_view text(Span span) const {
        return text().substr(span.begin, span.end - span.begin);
    }
    /// The span of a view into `text()`.
    [[nodiscard]] Span span(std::string_view part) const;
    [[nodiscard]] Place place(Span span) const;

    [[noreturn]] void fail(Span span, std::string message, std::string hint = {},
                           ErrorCode code = ErrorCode::bad_input, Cause cause = Cause::in_rules) const;
    /// "file:line:column: doubt", as `Answer::warnings` holds it.
    [[nodiscard]] std::string warning(Span span, std::string_view doubt) const;

private:
    std::string name_;
    std::string text_;
};

/// The bytes of a file, or of standard input for "-". More than `most_bytes` is an error.
std::string read_file(const std::string& path, std::size_t most_bytes);
void require_size(const std::string& name, std::size_t bytes, std::size_t most_bytes);

}  // namespace whowins
