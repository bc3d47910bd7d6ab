#include "families/casino/split_weights.hpp"

namespace whowins::blackjack {

std::vector<SplitWeight> split_weights(int most_hands) {
    std::vector<SplitWeight> weights(2 * most_hands - 3);
    // Adds a hand beside which `pairs` cards pair and `others` do not, expanding (anything - pairs)^others.
    const auto add = [&](int pairs, int others, SplitWeight hand) {
        for (int more = 0, factor = 1; more <= others;
             factor = -factor * (others - more) / (more + 1), ++more) {
            weights[pairs + more].paired += factor * hand.paired;
            weights[pairs + more].unpaired += factor * hand.unpaired;
        }
    };
    // The second cards so far: how many paired, and how many did not.
    std::vector<std::pair<int, int>> deals{{0, 0}};
    while (!deals.empty()) {
        const auto [pairs, others] = deals.back();
        deals.pop_back();
        const int waiting = 2 + pairs - others;
        if (waiting > 0 && 2 + pairs < most_hands) {
            deals.insert(deals.end(), {{pairs + 1, others}, {pairs, others + 1}});
            continue;
        }
        if (others > 0) add(pairs, others - 1, {0, others});
        if (waiting > 0) add(pairs, others, {waiting, waiting});
    }
    return weights;
}

}  // namespace whowins::blackjack
