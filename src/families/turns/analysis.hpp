#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/engine.hpp"

namespace whowins::turns {

using Payoffs = std::vector<Number>;

/// A position's moves, with what each is worth.
struct Choice {
    struct Option {
        Payoffs value;  ///< Empty if the game cannot be finished after it.
        std::optional<std::uint64_t>
            distance{};  ///< Moves to the end, this one included, if the result is forced.
        bool best = false;
    };

    [[nodiscard]] const Move<Key>& played_move() const { return turn.moves[played]; }
    /// Whether the mover is stuck and that ends the game, so that this is a final position.
    [[nodiscard]] bool ends_at_once() const {
        return turn.stuck && turn.moves[0].outcomes.size() == 1 && turn.moves[0].outcomes[0].ending;
    }

    int mover;
    Turn turn;
    std::vector<Option> options{};
    std::size_t played = 0;
};

/// The moves of best play that an answer lists.
constexpr std::size_t longest_line = 1000;

/// Best play from a position, as far as it is certain.
struct Line {
    enum class End : std::uint8_t { game_over, repeats, too_long, chance };
    struct Step {
        int mover;
        std::string move;
        Key next;
    };

    std::vector<Step> steps;
    End end = End::game_over;
    Ending ending;
};

/// A solved game, to be asked about any position that play can reach.
class Analysis {
public:
    Analysis(std::shared_ptr<const Game> game, Precision precision, Watch& watch,
             const engine::Tuning& tuning = {}, bool profiles = false);
    /// For a game that is solved already.
    Analysis(std::shared_ptr<const Game> game, std::unique_ptr<engine::Solution> solution,
             Precision precision, Watch& watch, std::unique_ptr<engine::Profile> profile = nullptr);

    [[nodiscard]] const Game& game() const { return *game_; }
    [[nodiscard]] Watch& watch() const { return *watch_; }
    [[nodiscard]] const engine::Solution& solution() const { return *solution_; }
    [[nodiscard]] const engine::Traits& traits() const { return solution_->traits; }
    /// Null unless one was asked for.
    [[nodiscard]] const engine::Profile* profile() const { return profile_.get(); }
    [[nodiscard]] const std::vector<Outcome<Key>>& start() const { return start_; }
    /// The first position, unless chance picks it or the game is over at once.
    [[nodiscard]] const Key* root() const {
        return start_.size() == 1 && !start_[0].ending ? &start_[0].next : nullptr;
    }

    [[nodiscard]] Payoffs value(const Outcome<Key>& outcome) const;
    [[nodiscard]] Payoffs value(const std::vector<Outcome<Key>>& outcomes) const;
    /// Under `Precision::bounded`, exact values as decimals; certainties stay exact.
    [[nodiscard]] Payoffs as_asked(Payoffs payoffs) const;
    [[nodiscard]] Choice choice(KeyView position) const {
        return choice(position, game_->turn(position, true));
    }
    /// The same, where the position's turn is at hand.
    [[nodiscard]] Choice choice(KeyView position, Turn turn) const;
    [[nodiscard]] std::size_t played(KeyView position, const Turn& turn) const;
    [[nodiscard]] bool discounts() const;
    /// From the start.
    [[nodiscard]] engine::Forecast forecast() const;
    [[nodiscard]] Line line(const Key& from, std::size_t most_moves) const;

private:
    std::shared_ptr<const Game> game_;
    Precision precision_;
    Watch* watch_;
    std::unique_ptr<engine::Profile> profile_;
    std::unique_ptr<engine::Solution> solution_;
    std::vector<Outcome<Key>> start_;
};

}  // namespace whowins::turns
