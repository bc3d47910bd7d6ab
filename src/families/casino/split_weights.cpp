#include "families/casino/split_weights.hpp"

#include <cassert>

namespace whowins::blackjack {
namespace {

/// Calls `add(gone, factor)` for each term of pairs^`pairs` × (anything - pairs)^`others`.
template <class Add>
void expand_others(int pairs, int others, const Add& add) {
    for (int more = 0, factor = 1; more <= others; factor = -factor * (others - more) / (more + 1), ++more)
        add(pairs + more, factor);
}

}  // namespace

std::vector<Dealing> split_dealings(int most_hands) {
    assert(most_hands >= 2);
    std::vector<Dealing> finished;
    for (std::vector<Dealing> begun(1); !begun.empty();) {
        const auto [pairs, others, waiting] = begun.back();
        begun.pop_back();
        if (waiting > 0 && 2 + pairs < most_hands) {
            begun.insert(begun.end(), {{pairs + 1, others, waiting + 1}, {pairs, others + 1, waiting - 1}});
        } else {
            finished.push_back({pairs, others, waiting});
        }
    }
    return finished;
}

std::vector<SplitWeight> split_weights(int most_hands) {
    std::vector<SplitWeight> weights(2 * most_hands - 3);
    const auto add = [&](int pairs, int others, SplitWeight hand) {
        expand_others(pairs, others, [&](int gone, int factor) {
            weights[gone].paired += factor * hand.paired;
            weights[gone].unpaired += factor * hand.unpaired;
        });
    };
    for (const auto& [pairs, others, waiting] : split_dealings(most_hands)) {
        add(pairs, others - 1, {0, others});
        if (waiting > 0) add(pairs, others, {waiting, waiting});
    }
    return weights;
}

std::vector<std::array<int, 3>> split_weights_of_two(int most_hands) {
    std::vector<std::array<int, 3>> weights(2 * most_hands - 3);
    const auto add = [&](int pairs, int others, std::array<int, 3> hands) {
        expand_others(pairs, others, [&](int gone, int factor) {
            for (std::size_t paired = 0; paired < hands.size(); ++paired)
                weights[gone][paired] += factor * hands[paired];
        });
    };
    for (const auto& [pairs, others, waiting] : split_dealings(most_hands)) {
        const int both_wait = waiting * (waiting - 1);
        add(pairs, others - 2, {others * (others - 1), 0, 0});
        add(pairs, others - 1, {2 * others * waiting, others * waiting, 0});
        if (both_wait > 0) add(pairs, others, {both_wait, both_wait, both_wait});
    }
    return weights;
}

}  // namespace whowins::blackjack
