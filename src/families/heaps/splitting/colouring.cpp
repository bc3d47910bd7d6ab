// Under a mask, rare heaps less common ones is the sum of (-1)^parity(value & mask) over all heaps.
// That is the Walsh-Hadamard transform of the census, so one transform scores every mask.
#include "families/heaps/splitting/colouring.hpp"

#include <limits>

namespace whowins::heaps::splitting {
namespace {

void transform(std::vector<std::int64_t>& counts) {
    for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
        for (std::size_t low = 0; low < counts.size(); ++low) {
            if ((low & bit) != 0) continue;
            const std::int64_t high = counts[low | bit];
            counts[low | bit] = counts[low] - high;
            counts[low] += high;
        }
    }
}

}  // namespace

Colouring best_colouring(const Census& census, std::optional<unsigned> take_parity) {
    Colouring best;
    std::int64_t least = std::numeric_limits<std::int64_t>::max();
    const unsigned parity = take_parity.value_or(0);
    for (unsigned alternates = 0; alternates <= (take_parity ? 1U : 0U); ++alternates) {
        std::vector<std::int64_t> excess;
        excess.reserve(census.size());
        for (const auto& heaps : census) {
            excess.push_back(heaps[parity] + (alternates != 0 ? -1 : 1) * heaps[1 - parity]);
        }
        transform(excess);
        for (unsigned mask = 1; mask < excess.size(); ++mask) {
            if (excess[mask] >= least) continue;
            least = excess[mask];
            best = {mask, alternates, parity};
        }
    }
    return best;
}

}  // namespace whowins::heaps::splitting
