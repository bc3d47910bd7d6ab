// Other programs print probabilities rounded, so that they add to nearly 1. --rescale accepts those.
#pragma once

#include <vector>

#include "whowins/rational.hpp"

namespace whowins::formats {

/// Within 1e-6: six places is the least that such programs print, and a wider gap is a mistake.
inline bool is_nearly_one(const Rational& total) {
    return total >= Rational(999'999, 1'000'000) && total <= Rational(1'000'001, 1'000'000);
}

inline void rescale(std::vector<Rational>& probabilities, const Rational& total) {
    for (Rational& probability : probabilities) probability /= total;
}

}  // namespace whowins::formats
