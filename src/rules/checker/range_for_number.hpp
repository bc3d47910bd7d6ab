#pragma once

#include <string>
#include <utility>

#include "rules/value.hpp"

namespace whowins::rules {

/// Thrown by `compile` when a parameter that is one number is given a range. A sweep catches it.
struct RangeForNumber : Error {
    RangeForNumber(Error error, std::string parameter, Value range)
        : Error(std::move(error)), parameter(std::move(parameter)), range(std::move(range)) {}

    std::string parameter;
    Value range;
};

}  // namespace whowins::rules
