// All orders of the same cards are equally likely. So the chance that the dealer ends on some cards is the
// number of their legal orders, times the falling factorials of their counts, over that of the shoe's size.
#pragma once

#include <span>
#include <vector>

#include "base/watch.hpp"
#include "model/blackjack.hpp"
#include "numbers/interval.hpp"

namespace whowins::blackjack {

/// The chances that the dealer ends on 17 to 21 without a blackjack, or busts. A shoe that runs out does
/// neither.
template <class Amount>
using Odds = std::array<Amount, 6>;
constexpr std::size_t dealer_busts = 5;

class Dealer {
public:
    /// The most cards that a dealer can draw, the face-down one included.
    static constexpr std::size_t most_draws = 12;

    /// A node of the prefix tree of the dealer's final cards, in depth-first order.
    struct Draw {
        std::uint8_t depth;  ///< Cards drawn before this one.
        std::uint8_t rank;
        std::uint8_t copies;  ///< Those of them that have its rank.
        std::uint8_t ending;  ///< An index of `Odds`.
        bool is_leaf;
        std::uint32_t orders;  ///< The ways to end on exactly these cards; 0 if the dealer never does.
    };

    /// Exact odds count the busts too. Bounds on them follow from the other endings, in half the time.
    Dealer(Rank upcard, const BlackjackRules& rules, bool is_exact);

    /// The odds from each shoe. All are finite, or all infinite.
    template <class Amount>
    [[nodiscard]] std::vector<Odds<Amount>> odds(std::span<const Shoe> shoes, Watch& watch) const {
        std::vector<Odds<Amount>> found(shoes.size());
        if (shoes.empty()) return found;
        const std::size_t distinct = shoes[0].is_infinite ? 1 : shoes.size();
        find_odds(shoes.first(distinct), found.data(), watch);
        std::fill(found.begin() + distinct, found.end(), found[0]);
        return found;
    }

private:
    void find_odds(std::span<const Shoe> shoes, Odds<Rational>* found, Watch& watch) const;
    void find_odds(std::span<const Shoe> shoes, Odds<Interval>* found, Watch& watch) const;

    Rank upcard_;
    std::vector<Draw> draws_;
};

}  // namespace whowins::blackjack
