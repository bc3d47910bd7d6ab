#include "base/errors.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "base/text.hpp"

namespace whowins {

std::string Error::text() const {
    std::string report = place.file.empty() ? "whowins" : place.file;
    if (place.line != 0) report += fmt::format(":{}:{}", place.line, place.column);
    report += fmt::format(": error: {}\n{}", message, place.excerpt);
    for (const std::string& note : notes) report += fmt::format("  {}\n", note);
    if (!hint.empty()) report += fmt::format("  hint: {}\n", hint);
    return printable(report);
}

Error misuse(std::string option, std::string message, std::string hint) {
    Error error(ErrorCode::bad_input, std::move(message), std::move(hint));
    error.option = std::move(option);
    return error;
}

Error cannot_write(const std::string& path, int number) {
    const bool is_full = number == ENOSPC || number == EDQUOT || number == EFBIG;
    return {is_full ? ErrorCode::limit : ErrorCode::bad_input,
            fmt::format("cannot write '{}': {}", path, std::strerror(number)),
            {},
            {},
            Cause::system};
}

void refuse_flag(bool is_given, std::string_view flag, std::string_view what, std::string_view fix) {
    if (is_given)
        throw misuse(std::string(flag), fmt::format("--{} does not apply to {}", flag, what),
                     std::string(fix));
}

Error no_more_memory() {
    return {ErrorCode::limit,
            "the system has no more memory to give",
            "make the problem smaller",
            {},
            Cause::memory};
}

}  // namespace whowins
