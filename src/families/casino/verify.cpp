#include "check/casino_claims.hpp"
#include "families/casino/roulette.hpp"
#include "families/casino/solved_blackjack.hpp"

namespace whowins {

Verification blackjack::SolvedHand::verify() const {
    std::vector<check::BlackjackMoveClaim> claims;
    for (const MoveWorth& worth : analysis_.moves) {
        claims.push_back({worth.move, worth.value, worth.best});
        for (const casino::Payoff& payoff : worth.outcomes)
            claims.back().outcomes.emplace_back(payoff.amount.constant(), payoff.probability);
    }
    return check::confirm_hand(deal_, claims, analysis_.played().move, watch_);
}

Verification blackjack::SolvedRound::verify() const {
    std::vector<check::ColumnClaim> claims;
    for (const Column& column : round_.columns) {
        claims.push_back({column.upcard, column.value});
        for (std::size_t row = 0; row < chart_rows; ++row) {
            if (const auto& advice = column.advice[row])
                claims.back().chart.push_back({name_of_row(row), advice->move, advice->otherwise});
        }
        for (const Exception& exception : column.exceptions)
            claims.back().exceptions.emplace_back(exception.hand, exception.move);
    }
    Verification found = check::confirm_round(game_.rules, shoe_, round_.value, claims, watch_);
    if (!removal_.empty()) found.unconfirmed.emplace_back("The effects of removing a card.");
    return found;
}

Verification blackjack::SolvedInsurance::verify() const {
    return check::confirm_insurance(unseen_, stake_.times(1), answer());
}

Verification roulette::SolvedBet::verify() const {
    return check::confirm_roulette(game_, bet_.pockets, answer());
}

}  // namespace whowins
