// Under a fixed strategy, the cards that other split hands draw matter only through whether their second
// cards pair again. "Does not pair" is "anything" less "pairs", so a split is a sum of single hands, each
// played with some more cards of the pair's rank gone from the shoe.
#pragma once

#include <vector>

namespace whowins::blackjack {

/// How many times a single hand counts, by whether its own second card pairs.
struct SplitWeight {
    int paired = 0;
    int unpaired = 0;
};

/// For 0, 1, 2, ... further cards of the pair's rank gone.
std::vector<SplitWeight> split_weights(int most_hands);

}  // namespace whowins::blackjack
