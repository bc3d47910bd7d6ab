#pragma once

#include <algorithm>
#include <vector>

#include "whowins/number.hpp"

namespace whowins::check {

/// Whether two numbers are equal, or where either is bounded, may be.
inline bool agree(const Number& left, const Number& right) {
    return left.terms() == right.terms() && left.low() <= right.high() && right.low() <= left.high();
}

inline bool agree(const std::vector<Number>& left, const std::vector<Number>& right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](const Number& one, const Number& other) { return agree(one, other); });
}

}  // namespace whowins::check
