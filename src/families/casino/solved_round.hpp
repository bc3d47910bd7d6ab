#pragma once

#include <string>
#include <utility>
#include <vector>

#include "document/findings.hpp"
#include "families/casino/round.hpp"

namespace whowins::blackjack {

class SolvedRound final : public Findings {
public:
    SolvedRound(const Blackjack& game, const Shoe& shoe, Precision precision, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] Table chart() const;
    [[nodiscard]] std::string exceptions_in_words() const;

    Blackjack game_;
    Shoe shoe_;
    casino::Stake stake_;
    Watch& watch_;
    Round round_;
    std::vector<std::pair<Rank, Number>> removal_;  ///< What one card fewer adds to the value.
};

}  // namespace whowins::blackjack
