#pragma once

#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>

#include "document/document.hpp"
#include "whowins/number.hpp"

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
struct Slip {
    double cost;
    std::string account;  ///< "threw away the win: take(2) wins".
};

struct Event {
    std::string move;     ///< Its full name.
    std::string account;  ///< What the person at the keyboard is told.
    std::optional<Slip> slip{};
};

/// A solved game that is being played, with the positions that it has passed through.
class Match {
public:
    static constexpr int over = -2;
    /// Chance acts, or a player who has no legal move.
    static constexpr int nobody = -1;

    virtual ~Match() = default;

    [[nodiscard]] virtual std::string opening() const = 0;
    [[nodiscard]] virtual const Strings& players() const = 0;
    /// Who must choose now, or `nobody`, or `over`.
    [[nodiscard]] virtual int mover() const = 0;
    /// The position as the mover knows it, and the legal moves. When the game is over, how it ended.
    [[nodiscard]] virtual Document position() const = 0;
    /// All the legal moves, unless there are very many.
    [[nodiscard]] virtual Strings moves() const = 0;
    [[nodiscard]] virtual Document values() const = 0;
    [[nodiscard]] virtual std::string hint() const = 0;

    /// Throws an `Error`, and changes nothing, unless the text names one legal move.
    virtual Event play(std::string_view typed, Dice& dice) = 0;
    /// Makes the best move, or chance's.
    virtual Event play_best(Dice& dice) = 0;
    /// Goes back by one of either.
    virtual void take_back() = 0;
};

/// The one move that the text names. Throws an `Error` that lists the legal moves if there is none.
std::size_t choose_move(std::string_view typed, const Strings& moves);
/// "Moves: take(1), take(2)."
std::string moves_in_words(const Strings& moves);
/// "●●●●● ●●"; nothing for too many to count by eye.
std::string draw_marbles(const mpz_class& count);
/// For a move whose value is surely lower than the best one's.
Slip slip_of(const Number& value, const Number& best_value, const std::string& best_move);

}  // namespace whowins::play
