#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "families/together/order.hpp"
#include "families/together/remainder.hpp"
#include "families/together/stage_values.hpp"

namespace whowins::together {

/// Whether several players choose at once somewhere in the rules, and nothing stays hidden. A lone player's
/// `together` moves are ordinary ones.
inline bool is_open_game(const StagedGame& game) {
    return game.information() == Information::open && game.players().size() > 1;
}

/// The choices at a position, with how often each is made and what it is worth against the others' mixes.
struct Play {
    struct Option {
        Rational probability{};
        Payoffs value{};
        bool best = false;
    };

    /// Whether the mover is stuck and that ends the game, so that this is a final position.
    [[nodiscard]] bool ends_at_once() const;

    std::unique_ptr<Stage> stage;
    Payoffs value{};
    std::vector<std::vector<Option>> options{};  ///< For each chooser.
};

/// A solved open game, to be asked about any position that play can reach. It has two players or more.
class Equilibrium {
public:
    Equilibrium(std::shared_ptr<const StagedGame> game, Precision precision, Watch& watch);
    Equilibrium(const Equilibrium&) = delete;
    Equilibrium& operator=(const Equilibrium&) = delete;

    [[nodiscard]] const StagedGame& game() const { return *game_; }
    [[nodiscard]] const StageGraph& graph() const { return graph_; }
    [[nodiscard]] const Order& order() const { return order_; }
    [[nodiscard]] Watch& watch() const { return watch_; }
    [[nodiscard]] bool is_exact() const { return exact_.has_value(); }

    [[nodiscard]] Payoffs value(KeyView position) const { return value_at(graph_.keys.find(position)); }
    [[nodiscard]] Payoffs value(const Step& step) const;
    [[nodiscard]] Payoffs value(const std::vector<Step>& steps) const;
    /// What each joint choice is worth.
    [[nodiscard]] std::vector<Payoffs> cells(KeyView position) const;
    /// For each player; one who waits has only choice 0.
    [[nodiscard]] Profile mixes(KeyView position) const;
    [[nodiscard]] Play play(KeyView position) const;

    /// A number as it is to be shown: a decimal if bounds were asked for, or if it rests on them.
    [[nodiscard]] Number as_asked(const Number& number) const;
    [[nodiscard]] Payoffs as_asked(Payoffs payoffs) const;

private:
    template <class Value>
    void solve_backward(StageValues<Value>& values, Precision precision);
    [[nodiscard]] bool has_tight_bounds() const;
    [[nodiscard]] Payoffs value_at(Index position) const;
    template <class Value>
    [[nodiscard]] Payoffs payoffs_of(std::span<const Value> kept) const;

    std::shared_ptr<const StagedGame> game_;
    Precision precision_;
    Watch& watch_;
    StageGraph graph_;
    Order order_;
    std::optional<StageValues<Rational>> exact_;
    std::optional<StageValues<Interval>> bounded_;
};

}  // namespace whowins::together
