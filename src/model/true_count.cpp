// At a true count T the tags of the cards to come average -T/52. Of all shares with that mean, the nearest to
// those of the shoe are s(1 - (t - m)(m + T/52)/v), where the tags t have mean m and variance v under the
// shares s.
#include "model/true_count.hpp"

#include "numbers/words.hpp"
#include "whowins/error.hpp"

namespace whowins::blackjack {

std::optional<Shoe> shoe_at_count(const Shoe& rest, const Tags& tags, const Rational& true_count) {
    // Each count must be exact as a double.
    constexpr std::uint64_t most_parts = std::uint64_t{1} << 50;
    const auto share_of = [&](Rank rank) {
        return Rational(rest.cards.counts[rank], std::max<Count>(rest.cards.size, 1));
    };
    Rational mean;
    Rational variance;
    for (const Rank rank : ranks) mean += share_of(rank) * tags[rank];
    for (const Rank rank : ranks) variance += share_of(rank) * (tags[rank] - mean) * (tags[rank] - mean);
    if (variance == 0)
        throw Error(ErrorCode::bad_input,
                    "no count is possible, since the cards that are left all have one tag",
                    "give a shoe with both high and low cards");
    std::array<Rational, ten + 1> shares;
    mpz_class parts = 1;
    for (const Rank rank : ranks) {
        shares[rank] = share_of(rank) * (1 - (tags[rank] - mean) * (mean + true_count / 52) / variance);
        if (shares[rank] < 0) return std::nullopt;
        parts = lcm(parts, shares[rank].denominator());
    }
    if (!is_below(parts, most_parts))
        throw Error(ErrorCode::limit,
                    "at this count the shares of the ranks need a denominator past the limit of 2^50",
                    "use fewer decks or --decks infinite, and fewer digits in the count and the tags");
    Shoe shoe{.cards = {.size = to_word<Count>(parts)}, .is_infinite = true};
    for (const Rank rank : ranks)
        shoe.cards.counts[rank] = to_word<Count>((shares[rank] * shoe.cards.size).numerator());
    return shoe;
}

}  // namespace whowins::blackjack
