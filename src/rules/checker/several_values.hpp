#pragma once

#include <string>
#include <utility>

#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins::rules {

/// Thrown by `compile` when a parameter is given a range or a list of values. A sweep catches it.
struct SeveralValues : Error {
    SeveralValues(Error error, std::string parameter, Strings values)
        : Error(std::move(error)), parameter(std::move(parameter)), values(std::move(values)) {}

    std::string parameter;
    Strings values;  ///< Each may be a range in its turn.
};

}  // namespace whowins::rules
