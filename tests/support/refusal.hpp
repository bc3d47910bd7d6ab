#pragma once

#include <functional>
#include <string>

#include "whowins/solve.hpp"

namespace whowins::testing {

/// The exit status and report of the error that is thrown, as in "2: error: ..."; empty if there is none.
inline std::string refusal_of(const std::function<void()>& ask) {
    try {
        ask();
    } catch (const Error& error) {
        return std::to_string(static_cast<int>(error.code)) + ": " + error.text();
    }
    return "";
}

inline std::string refusal_of(const GameFile& file, const Options& options = {}) {
    return refusal_of([&] { return solve(file, options); });
}

}  // namespace whowins::testing
