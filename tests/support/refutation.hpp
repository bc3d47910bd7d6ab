#pragma once

#include <functional>
#include <string>

#include "whowins/error.hpp"

namespace whowins::testing {

/// Why a verifier rejects an answer; empty if it does not.
inline std::string refutation(const std::function<void()>& verify) {
    try {
        verify();
    } catch (const Error& error) {
        if (error.code != ErrorCode::internal) throw;
        return error.text();
    }
    return "";
}

}  // namespace whowins::testing
