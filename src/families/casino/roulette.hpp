#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "document/findings.hpp"
#include "families/casino/chance_tree.hpp"
#include "whowins/casino_games.hpp"

namespace whowins::roulette {

using Wheel = Roulette::Wheel;

/// A pocket is its number, or one of these.
constexpr int double_zero = -1;
constexpr int triple_zero = -2;

inline int lowest_pocket(Wheel wheel) {
    return wheel == Wheel::triple_zero ? triple_zero : wheel == Wheel::american ? double_zero : 0;
}

struct Bet {
    std::string name;          ///< "black", "split 17,20".
    std::vector<int> pockets;  ///< Those on which it wins, ascending.

    /// To 1.
    [[nodiscard]] int pays() const { return 36 / static_cast<int>(pockets.size()) - 1; }
};

struct Wager {
    Bet bet;
    Number stake = 1;
    bool has_own_stake = false;  ///< As in "red=10".
};

/// Throws unless the wheel's layout has each bet.
std::vector<Wager> read_wagers(const std::string& text, Wheel wheel, const Number& usual_stake);

std::string name_of(Wheel wheel);
std::string name_pockets(const std::vector<int>& pockets);

class SolvedSpin final : public Findings {
public:
    explicit SolvedSpin(const Roulette& game);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] bool is_single() const { return wagers_.size() == 1; }
    [[nodiscard]] int pockets() const { return 37 - lowest_pocket(game_.wheel); }
    [[nodiscard]] bool has_even_money() const;
    /// Each net payoff, highest first.
    [[nodiscard]] casino::ChanceTree spin(std::span<const Wager> wagers, const Number& bonus) const;
    [[nodiscard]] Rational edge_of(const Bet& bet) const;
    [[nodiscard]] Rational house_edge() const;
    /// Nothing if a payoff has a symbol.
    [[nodiscard]] std::optional<Rational> variance() const;
    [[nodiscard]] std::string opening() const;

    Roulette game_;
    std::vector<Wager> wagers_;
    casino::Stake stake_;  ///< Tells how amounts are written.
    casino::ChanceTree spin_;
};

}  // namespace whowins::roulette
