// What scoring some of a layer shows, beside its rows. Those of a layer's parts add up to the layer's.
#pragma once

#include "engine/columns.hpp"

namespace whowins::engine {

/// What bounds the errors of one layer.
struct Sizes {
    Errors inherited{};  ///< From the layers that it moves to.
    Errors read{};       ///< The largest numbers there,
    Errors made{};       ///< and here.
    double gain = 1;
    double additions = 1;  ///< The n of score_reals.cpp.
    double least_leaving = 1;
    double tie = 0;  ///< How far moves that the mover may be indifferent to can differ for the others.

    void include(const Sizes& more) {
        *this = {larger(inherited, more.inherited),
                 larger(read, more.read),
                 larger(made, more.made),
                 std::max(gain, more.gain),
                 std::max(additions, more.additions),
                 std::min(least_leaving, more.least_leaving),
                 std::max(tie, more.tie)};
    }

    [[nodiscard]] Errors errors(bool has_loops) const {
        const double rounding = (additions + 9) * (has_loops ? 0x1p-52 : 0x1p-53) * 1.01;
        return {inherited.value + rounding * (gain / least_leaving + read.value),
                inherited.forecast + rounding * (1 / least_leaving + read.forecast)};
    }
};

/// Of all the layers so far.
struct Remarks {
    bool cyclic = false;
    bool has_large_cycles = false;  ///< Too large to solve exactly unasked.
    bool has_other_equilibria = false;
    bool has_telling_ties = false;
    std::uint64_t positions_in_cycles = 0;

    void include(const Remarks& more) {
        *this = {cyclic || more.cyclic, has_large_cycles || more.has_large_cycles,
                 has_other_equilibria || more.has_other_equilibria, has_telling_ties || more.has_telling_ties,
                 std::max(positions_in_cycles, more.positions_in_cycles)};
    }
};

struct Gleaned {
    Remarks remarks{};
    Sizes sizes{};
    Errors within{};                 ///< Of a layer with inner moves, which is never split.
    double worst_error = 0;          ///< From which ties were judged.
    std::uint64_t work = 0;          ///< For the `ExactBudget`.
    std::uint64_t longest_bits = 0;  ///< Of a denominator in lowest terms.

    void include(const Gleaned& more) {
        remarks.include(more.remarks);
        sizes.include(more.sizes);
        within = larger(within, more.within);
        worst_error = std::max(worst_error, more.worst_error);
        work += more.work;
        longest_bits = std::max(longest_bits, more.longest_bits);
    }

    friend void parts(auto& bytes, Gleaned& all) {
        auto& [cyclic, has_large_cycles, has_other_equilibria, has_telling_ties, positions_in_cycles] =
            all.remarks;
        auto& [inherited, read, made, gain, additions, least_leaving, tie] = all.sizes;
        bytes(cyclic, has_large_cycles, has_other_equilibria, has_telling_ties, positions_in_cycles,
              inherited, read, made, gain, additions, least_leaving, tie, all.within, all.worst_error,
              all.work, all.longest_bits);
    }
};

}  // namespace whowins::engine
