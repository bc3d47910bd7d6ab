#pragma once

namespace whowins::rules {

/// The language's `//`, which rounds down where C++ rounds toward zero. The divisor is not 0.
inline __int128 floor_quotient(__int128 dividend, __int128 divisor) {
    const __int128 quotient = dividend / divisor;
    return quotient - (quotient * divisor != dividend && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

}  // namespace whowins::rules
