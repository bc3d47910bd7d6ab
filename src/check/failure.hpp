#pragma once

#include <string>

#include "whowins/error.hpp"

namespace whowins::check {

[[noreturn]] inline void fail(const std::string& why) {
    throw Error(ErrorCode::internal, "an answer did not verify: " + why,
                "this is a fault in whowins; please report it with the input");
}

}  // namespace whowins::check
