// Under a fixed strategy, the cards that other split hands draw matter only through whether their second
// cards pair again. "Does not pair" is "anything" less "pairs", so whatever is asked of one split hand, or of
// two, is a sum of terms in which some more cards of the pair's rank are gone from the shoe.
#pragma once

#include <array>
#include <vector>

namespace whowins::blackjack {

/// One order in which second cards can come, until no more hands can be split off.
struct Dealing {
    int pairs = 0;    ///< Second cards that paired, and were split.
    int others = 0;   ///< Hands whose second card did not pair.
    int waiting = 2;  ///< Hands that keep whatever second card they get.
};
std::vector<Dealing> split_dealings(int most_hands);

/// How many times a single hand counts, by whether its own second card pairs.
struct SplitWeight {
    int paired = 0;
    int unpaired = 0;
};
/// For 0, 1, 2, ... further cards of the pair's rank gone.
std::vector<SplitWeight> split_weights(int most_hands);
/// Likewise for two hands in a given order, by how many of their second cards pair.
std::vector<std::array<int, 3>> split_weights_of_two(int most_hands);

}  // namespace whowins::blackjack
