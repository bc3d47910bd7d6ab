// The solver counts the orders of cards and solves each hand once. These checks deal every card in turn
// instead.
#include "check/casino_claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "check/agreement.hpp"
#include "check/failure.hpp"
#include "check/plain_blackjack.hpp"

namespace whowins::check {
namespace {

using blackjack::Cards;
using blackjack::Rank;
using blackjack::Shoe;

/// Dealing a larger shoe card by card in fractions would take minutes.
constexpr int most_cards_exact = 30;

bool is_small(const Shoe& shoe) { return shoe.cards.size <= most_cards_exact; }

const char* precision_in_words(const Shoe& shoe) {
    return is_small(shoe) ? "in fractions" : "in floating point to within 1e-12 of the stake";
}

Number number_of(const Rational& amount) { return amount; }
Number number_of(double middle) {
    const double tolerance = 10 * most_rounding * std::max(1.0, std::abs(middle));
    return Number::between(middle - tolerance, middle + tolerance);
}

// Bounded values leave the solver free to take either of two moves that are this close.
template <class Amount>
bool is_worse(const Amount& value, const Amount& best, bool is_exact) {
    return number_of(value).high() + (is_exact ? Rational() : Rational(1, 1'000'000'000)) <
           number_of(best).low();
}

void require_value(const Number& stated, const Number& found, const std::string& what) {
    if (!agree(stated, found))
        fail(fmt::format("{} is worth {}, not {}", what, shorten(found.text()), shorten(stated.text())));
}

template <class Amount>
void confirm_moves(const blackjack::Deal& deal, const std::vector<BlackjackMoveClaim>& moves,
                   blackjack::Move played, Watch& watch) {
    PlainBlackjack<Amount> plain(deal.rules, deal.before_the_hand(), deal.upcard, watch);
    const Amount best = plain.value_before_peek(deal.hand, played);
    const bool is_exact = std::ranges::all_of(
        moves, [](const BlackjackMoveClaim& claim) { return !claim.value || claim.value->is_exact(); });
    for (const BlackjackMoveClaim& claim : moves) {
        if (!claim.value) continue;
        const std::string name = fmt::format("'{}'", name_of(claim.move));
        require_value(*claim.value, number_of(plain.value(deal.hand, claim.move)), name);
        const Amount own = plain.value_before_peek(deal.hand, claim.move);
        if (is_worse(best, own, is_exact)) fail(name + " is better than the move played");
        if (claim.best && is_worse(own, best, is_exact)) fail(name + " is marked best, and is not");
        Number total;
        Number mean;
        for (const auto& [payoff, chance] : claim.outcomes) {
            total += chance;
            mean += payoff * chance;
        }
        if (claim.move != blackjack::Move::split && (!agree(total, 1) || !agree(mean, *claim.value)))
            fail("the outcomes of " + name + " do not add up");
    }
}

// Gives the column's value.
template <class Amount>
Number confirm_column(const BlackjackRules& rules, const Shoe& shoe, const ColumnClaim& column,
                      Watch& watch) {
    PlainBlackjack<Amount> plain(rules, shoe, column.upcard, watch);
    std::map<std::string, std::map<blackjack::Move, Amount>> rows;
    Amount sum{};
    for (const Rank first : blackjack::ranks) {
        for (const Rank second : blackjack::ranks) {
            const Cards hand = Cards().with(first).with(second);
            if (second < first || !shoe.holds(hand)) continue;
            const Cards rest = shoe.without(first).cards;
            const Amount chance = Amount(first == second ? 1 : 2) * Amount(shoe.cards.counts[first]) *
                                  Amount(rest.counts[second]) / Amount(shoe.cards.size) / Amount(rest.size);
            Amount best = plain.value_before_peek(hand, blackjack::Move::stand);
            for (const blackjack::Move move : legal_moves(hand, rules)) {
                const Amount value = plain.value_before_peek(hand, move);
                best = std::max(best, value);
                rows[hand.is_pair() ? hand.name() : hand.total_in_words()][move] += chance * value;
            }
            sum += chance * best;
        }
    }
    const std::string against = " against the dealer's " + blackjack::name_of(column.upcard);
    require_value(column.value, number_of(sum), "a round" + against);
    if (!column.dealer_endings.empty()) {
        const auto endings = plain.endings(shoe);
        for (std::size_t ending = 0; ending < endings.size(); ++ending)
            require_value(column.dealer_endings[ending], number_of(endings[ending]),
                          "an ending of the dealer's " + blackjack::name_of(column.upcard));
    }
    const auto require_best = [&](const std::map<blackjack::Move, Amount>& values, blackjack::Move move,
                                  const std::string& name) {
        for (const auto& other : values) {
            if (!values.contains(move) || is_worse(values.at(move), other.second, column.value.is_exact()))
                fail(fmt::format("'{}' is not the best move with {}{}", name_of(move), name, against));
        }
    };
    for (const ColumnClaim::Row& row : column.chart) {
        std::map<blackjack::Move, Amount>& values = rows[row.name];
        if (values.empty()) fail("the shoe cannot deal " + row.name + against);
        require_best(values, row.move, row.name);
        values.erase(blackjack::Move::double_down);
        values.erase(blackjack::Move::surrender);
        require_best(values, row.otherwise, row.name);
    }
    for (const auto& [hand, move] : column.exceptions) {
        std::map<blackjack::Move, Amount> values;
        for (const blackjack::Move other : legal_moves(hand, rules))
            values[other] = plain.value_before_peek(hand, other);
        require_best(values, move, hand.name());
    }
    return number_of(sum);
}

}  // namespace

Verification confirm_hand(const blackjack::Deal& deal, const std::vector<BlackjackMoveClaim>& moves,
                          blackjack::Move played, Watch& watch) {
    watch.begin("verifying", "hands");
    if (!std::ranges::equal(moves, legal_moves(deal.hand, deal.rules), {}, &BlackjackMoveClaim::move))
        fail("the moves listed are not the legal ones");
    if (is_small(deal.shoe)) {
        confirm_moves<Rational>(deal, moves, played, watch);
    } else {
        confirm_moves<double>(deal, moves, played, watch);
    }
    Verification found{
        {fmt::format("Dealing every card in turn, {}, gives each move the same value, and none "
                     "is better than the one played.",
                     precision_in_words(deal.shoe))},
        {"The chance of each payoff, beyond that they add to 1 and average to the move's value."}};
    for (const BlackjackMoveClaim& claim : moves) {
        if (!claim.value)
            found.unconfirmed.push_back(
                fmt::format("That the cards can run out after '{}'.", name_of(claim.move)));
    }
    return found;
}

void confirm_best_move(const blackjack::Deal& deal, bool is_insurance, const std::string& move,
                       Watch& watch) {
    std::map<std::string, double> values;
    if (is_insurance) {
        const Rational tens(deal.shoe.cards.counts[blackjack::ten], deal.shoe.cards.size);
        values = {{"insure", (2 * tens - (1 - tens)).to_double()}, {"decline", 0}};
    } else {
        PlainBlackjack<double> plain(deal.rules, deal.before_the_hand(), deal.upcard, watch);
        for (const blackjack::Move legal : legal_moves(deal.hand, deal.rules))
            values[name_of(legal)] = plain.value_before_peek(deal.hand, legal);
    }
    for (const auto& [other, value] : values) {
        if (!values.contains(move) || is_worse(values.at(move), value, true))
            fail(fmt::format("beside an index of {}, '{}' is better than '{}'",
                             is_insurance ? "insurance" : deal.hand.name(), other, move));
    }
}

void confirm_moments(const Chances& chances, const Number& mean, const Number& variance) {
    Number total;
    Number first;
    Number about_mean;
    for (const auto& [payoff, chance] : chances) {
        total += chance;
        first += payoff * chance;
        about_mean += (payoff - mean.constant()) * (payoff - mean.constant()) * chance;
    }
    // A payoff whose chance is within its bound of 0 is not listed.
    const Number unlisted = total.is_exact() && mean.is_exact() ? Number() : Number::between(-1e-10, 1e-10);
    if (!agree(total + unlisted, 1) || !agree(first + unlisted, mean) ||
        !agree(about_mean + unlisted, variance))
        fail("the distribution does not add up");
}

Verification confirm_round(const BlackjackRules& rules, const Shoe& shoe, const Number& value,
                           const std::vector<ColumnClaim>& columns, Watch& watch) {
    watch.begin("verifying", "hands");
    std::vector<Number> values(columns.size());
    parallel_for(watch.threads(), columns.size(), [&](std::size_t at, unsigned /*worker*/) {
        const Shoe rest = shoe.without(columns[at].upcard);
        values[at] = is_small(shoe) ? confirm_column<Rational>(rules, rest, columns[at], watch)
                                    : confirm_column<double>(rules, rest, columns[at], watch);
    });
    Number sum;
    Rational covered;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const Rational chance(shoe.cards.counts[columns[at].upcard], shoe.cards.size);
        sum += chance * values[at];
        covered += chance;
    }
    if (covered != 1) fail("a card of the dealer is missing");
    require_value(value, sum, "a round");
    return {{fmt::format("Dealing every card in turn, {}, gives a round the same value, splits included{}.",
                         precision_in_words(shoe),
                         columns[0].dealer_endings.empty() ? "" : ", and the dealer the same table"),
             "Each entry of the chart, and each exception to it, is the best move."},
            {"That the list of exceptions is complete."}};
}

Verification confirm_insurance(const Shoe& unseen, const Number& stake, const Answer& answer) {
    blackjack::Count won = 0;
    for (const Rank hole : blackjack::ranks)
        won += unseen.cards.counts[hole] * (Cards().with(blackjack::ace).with(hole).is_blackjack() ? 2 : -1);
    const Number insured = Rational(won, unseen.cards.size) * stake;
    for (const MoveValue& move : answer.moves.value()) {
        const bool insures = move.move == "insure";
        require_value(move.value.at(0), insures ? insured : Number(), "'" + move.move + "'");
        if (move.best != (insures ? won >= 0 : won <= 0)) fail("the wrong move is marked best");
    }
    if (won != 0 && answer.move != (won > 0 ? "insure" : "decline")) fail("the other move is better");
    require_value(answer.value.at(0), won > 0 ? insured : Number(), "the better move");
    return {{"Settling the bet for each card that may lie face down gives the same value and move."}};
}

Verification confirm_roulette(const Roulette& game, const std::vector<RouletteClaim>& bets,
                              const Answer& answer) {
    using Prison = Roulette::Prison;
    const int lowest = game.wheel == Roulette::Wheel::triple_zero ? -2
                       : game.wheel == Roulette::Wheel::american  ? -1
                                                                  : 0;
    // A stake that stays in prison waits for the first spin that is no zero.
    const int lowest_next = game.en_prison == Prison::stay ? 1 : lowest;
    const Rational chance(1, (37 - lowest) * (37 - lowest_next));
    Number mean;
    Rational square;
    for (int pocket = lowest; pocket <= 36; ++pocket) {
        for (int next = lowest_next; next <= 36; ++next) {
            Number net;
            for (const auto& [pockets, stake] : bets) {
                // The stake comes back with the winnings, as if the wheel had 36 pockets.
                if (std::ranges::count(pockets, pocket) > 0)
                    net += Rational(36 / pockets.size()) * stake + game.bonus;
                const bool is_even_on_zero = pocket <= 0 && pockets.size() == 18;
                if (is_even_on_zero && game.wheel == Roulette::Wheel::french) net += Rational(1, 2) * stake;
                if (is_even_on_zero && game.en_prison != Prison::none &&
                    std::ranges::count(pockets, next) > 0)
                    net += stake;
                net += -stake;
            }
            mean += chance * net;
            square += chance * net.constant() * net.constant();
        }
    }
    require_value(answer.value.at(0), mean, "the spin");
    const bool has_variance = answer.facts.has("variance");
    if (has_variance)
        require_value(answer.facts["variance"].as<Number>(), square - mean.constant() * mean.constant(),
                      "the variance");
    return {
        {fmt::format("Settling the {} on each of the {} pockets gives the same value{}.",
                     bets.size() == 1 ? "bet" : "bets", 37 - lowest, has_variance ? " and variance" : "")}};
}

}  // namespace whowins::check
