#pragma once

#include "document/findings.hpp"
#include "families/casino/chance_tree.hpp"
#include "families/casino/layout.hpp"

namespace whowins::roulette {

class SolvedBet final : public Findings {
public:
    explicit SolvedBet(const Roulette& game);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] int pockets() const { return game_.wheel == Wheel::american ? 38 : 37; }
    [[nodiscard]] bool returns_half() const { return game_.wheel == Wheel::french && bet_.pays() == 1; }
    [[nodiscard]] casino::ChanceTree spin(const Number& stake, const Number& bonus) const;
    [[nodiscard]] std::string opening() const;

    Roulette game_;
    Bet bet_;
    casino::Stake stake_;
    casino::ChanceTree spin_;
};

}  // namespace whowins::roulette
