// What each family of games offers to be played. `Sitting` takes the turns.
#pragma once

#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>

#include "document/document.hpp"
#include "families/heaps/solver.hpp"
#include "model/tree.hpp"
#include "play/adviser.hpp"
#include "whowins/answer.hpp"
#include "whowins/game.hpp"

namespace whowins::rules {
class RulesGame;
}

namespace whowins::play {

/// Chance's moves, and mixed strategies. A seed gives the same draws on every system.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    /// The probabilities add to 1.
    std::size_t roll(std::span<const Rational> probabilities);

    bool were_rolled = false;

private:
    std::mt19937_64 engine_;
};

/// A move that was worse than the best.
struct Mistake {
    double cost;
    std::string account;  ///< "threw the win away: take(2) would have won".
};

struct Event {
    std::string move;     ///< Its full name; empty if no move was made.
    std::string account;  ///< What the person is told; empty if they do not see it.
    std::optional<Mistake> mistake{};
};

/// A solved game, and the position that play has reached.
class Match {
public:
    static constexpr int over = -2;
    /// Chance acts, or a player who has no legal move.
    static constexpr int nobody = -1;

    virtual ~Match() = default;

    /// Says who the person is, before anything is played.
    virtual void sit(int /*seat*/) {}
    /// Whether taking a move back, or knowing the seed, would show the person what they must not see.
    [[nodiscard]] virtual bool keeps_secrets() const { return false; }

    [[nodiscard]] virtual std::string opening() const = 0;
    [[nodiscard]] virtual const Strings& players() const = 0;
    /// Who must choose now, or `nobody`, or `over`.
    [[nodiscard]] virtual int mover() const = 0;
    /// The position as the mover knows it, and the legal moves. When the game is over, how it ended.
    [[nodiscard]] virtual Document position() const = 0;
    /// The same position, for programs.
    [[nodiscard]] virtual Facts::Record variables() const = 0;
    /// What each player gets from a game that is over.
    [[nodiscard]] virtual std::vector<Number> result() const = 0;

    /// All the legal moves, unless there are very many.
    [[nodiscard]] virtual Strings moves() const = 0;
    /// The `value`, `moves` and `move` of this position.
    [[nodiscard]] virtual Answer values() const = 0;
    [[nodiscard]] virtual Document values_in_words() const = 0;
    [[nodiscard]] virtual std::string hint() const = 0;

    /// Throws an `Error` unless the text names one legal move.
    virtual Event play(std::string_view typed, Dice& dice) = 0;
    /// Makes the best move, or chance's, while the player `seat` waits for a turn.
    virtual Event play_best(int seat, Dice& dice) = 0;
    /// Remembers the position.
    virtual void mark() = 0;
    /// Goes back to the last position that was marked, and forgets that mark.
    virtual void rewind() = 0;
};

/// The watch must outlive each of these, and the tree must have perfect recall.
std::unique_ptr<Match> match_of(std::string title, std::shared_ptr<const Game> game,
                                std::unique_ptr<Adviser> adviser, Watch& watch);
std::unique_ptr<Match> match_together(std::string title, std::shared_ptr<const rules::RulesGame> game,
                                      Precision precision, Watch& watch);
std::unique_ptr<Match> match_of(heaps::Question question, Watch& watch);
/// With a `gap`, which must suit the tree, the strategies are iterated.
std::unique_ptr<Match> match_of(std::string title, Tree tree, std::optional<double> gap, Watch& watch);
std::unique_ptr<Match> secret_match_of(std::string title, std::shared_ptr<const rules::RulesGame> rules,
                                       Precision precision, std::optional<double> gap, Watch& watch);

/// The one move that the text names. Throws an `Error` that lists the legal moves if there is none.
std::size_t choose_move(std::string_view typed, const Strings& moves);
/// "You may play take(1) or take(2)."
std::string moves_in_words(const Strings& moves);
/// "●●●●● ●●"; nothing for too many to count by eye.
std::string draw_marbles(const mpz_class& count);
/// For a move whose value is surely lower than the best one's.
Mistake mistake_of(const Number& value, const Number& best_value, const std::string& best_move);

}  // namespace whowins::play
