#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <vector>

#include "families/heaps/sequence.hpp"

namespace whowins::heaps {

using Heaps = std::vector<mpz_class>;

struct HeapMove {
    std::size_t heap = 0;  ///< Counted from 0.
    mpz_class take;
    Heaps leave;  ///< Ascending, without empty heaps.
};

HeapMove make_move(const mpz_class& heap, const mpz_class& take, std::uint64_t smaller_part = 0);

/// In order, the moves from a heap whose parts have numbers that xor to `target`: at most `most` for each
/// amount taken, and stopping once there are `most_in_all`. A huge heap costs no more than a small one.
std::vector<HeapMove> moves_to(const HeapRule& rule, const Sequence& sequence, const mpz_class& heap,
                               std::uint64_t target, std::size_t most, std::size_t most_in_all);

}  // namespace whowins::heaps
