#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace whowins {

/// Each code is also the command line's exit status.
enum class ErrorCode {
    bad_input = 2,    ///< The input or the request is wrong.
    limit = 3,        ///< A stated limit was reached, or `Limits::stop` was set.
    unsupported = 4,  ///< A valid game of a kind that no method here solves.
    internal = 5,     ///< Our own failure, such as an answer that did not verify.
};

/// Why an error arose, for code that must tell errors apart. More causes may be added.
enum class Cause {
    other,
    in_rules,      ///< A fault at a line of the game's text.
    unknown_name,  ///< Likewise: a name that nothing declares.
    wrong_type,    ///< Likewise: a value of the wrong type.
    no_picture,    ///< The answer has no picture of the kind that was asked for.
    stopped,       ///< `Limits::stop` was set.
    memory,        ///< `Limits::memory` was reached, or the system had no more.
    system,        ///< The system refused something else, such as a file or a thread.
};

/// Where in a file an error lies. Lines and columns count from 1; 0 means unknown.
struct Place {
    std::string file{};
    std::size_t line = 0;
    std::size_t column = 0;
    std::string excerpt{};  ///< The line, and beneath it a caret.
};

/// The one exception that the library throws.
class Error : public std::exception {
public:
    Error(ErrorCode code, std::string message, std::string hint = {}, Place place = {},
          Cause cause = Cause::other)
        : code(code),
          message(std::move(message)),
          hint(std::move(hint)),
          place(std::move(place)),
          cause(cause) {}

    [[nodiscard]] const char* what() const noexcept override { return message.c_str(); }

    /// The whole report: place, message, excerpt, notes and hint.
    [[nodiscard]] std::string text() const;

    ErrorCode code;
    std::string message;
    std::string hint;  ///< The fix.
    Place place;
    std::vector<std::string> notes;  ///< Context, such as the moves that reach a position.
    Cause cause;
    std::string option;  ///< The flag at fault, without its dashes; empty if no one flag is.
};

}  // namespace whowins
