#pragma once

#include <string>

#include "document/findings.hpp"
#include "families/casino/chance_tree.hpp"
#include "model/blackjack.hpp"
#include "whowins/options.hpp"

namespace whowins::blackjack {

/// The side bet, at 2 to 1, that the card under the dealer's ace is a ten.
class SolvedInsurance final : public Findings {
public:
    SolvedInsurance(const Blackjack& game, const Shoe& unseen, Precision precision);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] bool is_taken() const { return tens_ > Rational(1, 3); }

    std::string shoe_in_words_;
    Shoe unseen_;
    casino::Stake stake_;
    Rational tens_;  ///< Their share of the unseen cards.
    casino::ChanceTree bet_;
};

}  // namespace whowins::blackjack
