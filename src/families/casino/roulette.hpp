#pragma once

#include <string>
#include <vector>

#include "document/findings.hpp"
#include "families/casino/chance_tree.hpp"
#include "whowins/casino_games.hpp"

namespace whowins::roulette {

using Wheel = Roulette::Wheel;

/// A pocket is its number, or this.
constexpr int double_zero = -1;

struct Bet {
    std::string name;          ///< "black", "split 17,20".
    std::vector<int> pockets;  ///< Those on which it wins, ascending.

    /// To 1.
    [[nodiscard]] int pays() const { return 36 / static_cast<int>(pockets.size()) - 1; }
};

/// Throws unless the wheel's layout has such a bet.
Bet read_bet(const std::string& text, Wheel wheel);

std::string name_of(Wheel wheel);
std::string name_pockets(const std::vector<int>& pockets);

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
