#pragma once

#include <string>

#include "document/findings.hpp"
#include "families/casino/chance_tree.hpp"
#include "families/casino/hand.hpp"

namespace whowins::blackjack {

class SolvedHand final : public Findings {
public:
    SolvedHand(const Blackjack& game, Deal deal, Precision precision, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] std::vector<casino::Payoff> outcomes(const MoveWorth& worth) const;
    /// Every card in turn if that takes at most `most_nodes`; else only the next card, or the dealer's total.
    [[nodiscard]] casino::ChanceTree chance_tree(const MoveWorth& worth, std::size_t most_nodes) const;

    std::string shoe_in_words_;
    Deal deal_;
    casino::Stake stake_;
    Watch& watch_;
    HandAnalysis analysis_;
};

}  // namespace whowins::blackjack
