// Guy and Smith (1956): let no move take more than t, and let e >= 1. If G(n + p) = G(n) for
// e <= n < 2e + p + t, then it holds for every n >= e, because the larger part of any later split
// can gain or lose p. With e = 0 that part could vanish, which would give 0.4 a false period.
//
// With N values the best choice is e + p = (N - t) / 2, whatever p is. So p is proved just when the
// values from that heap on occur again p heaps earlier, without reaching heap 0.
#include <algorithm>
#include <cstring>

#include "families/heaps/splitting/split_values.hpp"

namespace whowins::heaps::splitting {
namespace {

/// The least heap from which the values repeat with this length up to the last of them.
std::uint64_t repeats_from(std::span<const std::uint16_t> values, std::uint64_t length) {
    constexpr std::uint64_t stride = 16;
    std::uint64_t start = values.size() - length;
    while (start >= stride && std::memcmp(&values[start - stride], &values[start - stride + length],
                                          stride * sizeof(values[0])) == 0) {
        start -= stride;
    }
    while (start > 0 && values[start - 1] == values[start - 1 + length]) --start;
    return start;
}

}  // namespace

PeriodSearch prove_period(std::span<const std::uint16_t> values, std::uint64_t most_taken) {
    PeriodSearch found;
    if (values.size() < most_taken + 4) return found;
    const std::uint64_t middle = (values.size() - most_taken) / 2;
    const std::uint64_t last = values.size() - 1;

    // The two heaps that ended the longest match so far. Trying them first saves walking through
    // a long stretch that nearly repeats once for each multiple of its length.
    std::uint64_t upper = last;
    std::uint64_t lower = last - 1;
    std::uint64_t longest = 0;
    for (std::uint64_t length = 1; length < middle; ++length) {
        const int differences = (values[upper] ^ values[upper - length]) |
                                (values[lower] ^ values[lower - length]) |
                                (values[last] ^ values[last - length]);
        if (differences != 0) continue;
        const std::uint64_t start = repeats_from(values, length);
        if (start + length <= middle) return {Period{start, length}, std::nullopt};

        const std::uint64_t matched = values.size() - length - start;
        if (matched > longest) {
            longest = matched;
            upper = start + length - 1;
            lower = std::max(start - 1, middle);
            if (matched >= length) found.values_wanted = 2 * (start + length) + most_taken;
        }
        // By Fine and Wilf, a true period no longer than the match would make this length one too.
        length = std::max(length, matched);
    }
    return found;
}

}  // namespace whowins::heaps::splitting
