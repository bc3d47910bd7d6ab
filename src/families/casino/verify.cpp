#include "check/casino_claims.hpp"
#include "families/casino/roulette.hpp"
#include "families/casino/solved_blackjack.hpp"

namespace whowins {
namespace {

void verify_distribution(const std::optional<blackjack::Distribution>& distribution, const Number& value,
                         Verification& found) {
    if (!distribution) return;
    if (!distribution->outcomes) return found.unconfirmed.push_back("The variance.");
    check::Chances chances;
    for (const auto& [amount, probability] : *distribution->outcomes)
        chances.emplace_back(amount.constant(), probability);
    check::confirm_moments(chances, value, distribution->variance);
    found.unconfirmed.emplace_back(
        "The distribution, beyond that it adds to 1 and has the stated mean and variance.");
}

}  // namespace

Verification blackjack::SolvedHand::verify() const {
    std::vector<check::BlackjackMoveClaim> claims;
    for (const MoveWorth& worth : analysis_.moves) {
        claims.push_back({worth.move, worth.value, worth.best});
        for (const casino::Payoff& payoff : worth.outcomes)
            claims.back().outcomes.emplace_back(payoff.amount.constant(), payoff.probability);
    }
    Verification found = check::confirm_hand(deal_, claims, analysis_.played().move, watch_);
    verify_distribution(analysis_.distribution, *analysis_.played().value, found);
    return found;
}

Verification blackjack::SolvedRound::verify() const {
    std::vector<check::ColumnClaim> claims;
    for (const Column& column : round_.columns) {
        claims.push_back({column.upcard, column.value});
        if (game_.dealer_table) claims.back().dealer_endings = dealer_endings_[claims.size() - 1];
        for (std::size_t row = 0; row < chart_rows; ++row) {
            if (const auto& advice = column.advice[row])
                claims.back().chart.push_back({name_of_row(row), advice->move, advice->otherwise});
        }
        for (const Exception& exception : column.exceptions)
            claims.back().exceptions.emplace_back(exception.hand, exception.move);
    }
    Verification found = check::confirm_round(game_.rules, shoe_, round_.value, claims, watch_);
    verify_distribution(round_.distribution, round_.value, found);
    if (!removal_.empty()) found.unconfirmed.emplace_back("The effects of removing a card.");
    return found;
}

Verification blackjack::SolvedInsurance::verify() const {
    return check::confirm_insurance(unseen_, stake_.times(1), answer());
}

Verification roulette::SolvedSpin::verify() const {
    std::vector<check::RouletteClaim> claims;
    for (const Wager& wager : wagers_) claims.push_back({wager.bet.pockets, wager.stake});
    return check::confirm_roulette(game_, claims, answer());
}

}  // namespace whowins
