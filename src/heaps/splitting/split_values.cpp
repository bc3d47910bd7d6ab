#include "heaps/splitting/split_values.hpp"

#include <algorithm>

#include "heaps/splitting/guy_smith.hpp"

namespace whowins::heaps {

class SplitValues::Search {
public:
    std::vector<std::uint8_t> digits;
    bool unequal;
    Watch& watch;
    std::vector<std::uint16_t> values{0};
    std::optional<Period> period{};
    std::uint64_t work = 0;
};

SplitValues::SplitValues(std::vector<std::uint8_t> digits, bool unequal, Watch& watch)
    : search_(new Search{std::move(digits), unequal, watch}) {}
SplitValues::~SplitValues() = default;

void SplitValues::extend(std::uint64_t last, std::uint64_t most_work) {
    auto& [digits, unequal, watch, values, period, work] = *search_;
    std::vector<std::size_t> seen(65537);
    for (std::size_t heap = values.size(); heap <= last && !period && work <= most_work; ++heap) {
        for (std::size_t take = 0; take < digits.size() && take <= heap; ++take) {
            const std::size_t rest = heap - take;
            if ((digits[take] & (rest == 0 ? 1 : 2)) != 0) seen[values[rest]] = heap;
            if ((digits[take] & 4) == 0) continue;
            for (std::size_t part = 1; 2 * part + (unequal ? 1 : 0) <= rest; ++part) {
                seen[values[part] ^ values[rest - part]] = heap;
            }
            work += rest / 2;
        }
        std::uint16_t mex = 0;
        while (seen[mex] == heap) ++mex;
        values.push_back(mex);
        watch.advance(1);
        if (!unequal && heap % 256 == 0) period = splitting::prove_period(values, digits.size() - 1).proved;
    }
    if (!unequal) period = splitting::prove_period(values, digits.size() - 1).proved;
}

std::span<const std::uint16_t> SplitValues::values() const { return search_->values; }
const std::optional<Period>& SplitValues::period() const { return search_->period; }
std::uint64_t SplitValues::work() const { return search_->work; }

}  // namespace whowins::heaps
