#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "whowins/rational.hpp"

namespace whowins {

enum class Scoring {
    prize,     ///< A prize worth 1 is won, lost or shared.
    earnings,  ///< Each player keeps what they earn.
    zero_sum,  ///< Two players; whatever one earns, the other loses.
};

/// How an outcome ends the game, if it does. Players count from 0.
struct Ending {
    enum class Kind : std::uint8_t { goes_on, win, lose, draw, end, share };
    static constexpr int most_sharers = 24;

    Kind kind = Kind::goes_on;
    int player = 0;  ///< For `share`, which only rules can give, a bit for each winner.

    static Ending win(int player) { return {Kind::win, player}; }
    static Ending lose(int player) { return {Kind::lose, player}; }  ///< The others share the prize.
    static Ending draw() { return {Kind::draw, 0}; }
    static Ending end() { return {Kind::end, 0}; }  ///< For games of earnings.

    explicit operator bool() const { return kind != Kind::goes_on; }
    friend bool operator==(const Ending&, const Ending&) = default;
};

namespace detail {
// With plain braces as the default, g++ 12 crashes on an `Outcome` written inside a `Move`.
inline std::vector<Rational> no_earnings() noexcept { return {}; }
}  // namespace detail

template <class Position>
struct Outcome {
    Rational probability = 1;
    Position next{};  ///< After an ending, the final position: it is counted, never played.
    Ending ending{};
    std::vector<Rational> earnings = detail::no_earnings();  ///< One amount per player, or empty for none.
};

/// A position, packed into words.
using Key = std::vector<std::uint64_t>;
using KeyView = std::span<const std::uint64_t>;

/// As the solvers see an outcome. Only rules can have a discount.
template <>
struct Outcome<Key> {
    Rational probability = 1;
    Key next{};
    Ending ending{};
    std::vector<Rational> earnings = detail::no_earnings();
    Rational discount = 1;  ///< What the value of `next` counts for. It is 1 at an ending.
};

template <class Position>
struct Move {
    std::string name;
    std::vector<Outcome<Position>> outcomes;  ///< Their probabilities add to 1.
};

struct Turn {
    std::vector<Move<Key>> moves;  ///< Never empty.
    bool stuck = false;            ///< No move is legal, and the one entry is what happens instead.
};

namespace detail {
/// Where play starts, when that is not where the rules say.
struct Start {
    Key position;
    std::vector<std::string> moves{};  ///< Those that led to it.
    std::vector<Rational> earned{};  ///< On the way, by each player; empty for nothing. No value includes it.
    Rational discount = 1;           ///< What later earnings count for by now. No value includes it either.
};
}  // namespace detail

/// A finite game in which everyone sees everything. Any thread may call any method at any time.
/// To write one, meet `GameRules`; deriving from this class is not a supported use.
class Game {
public:
    virtual ~Game() = default;

    [[nodiscard]] virtual const std::vector<std::string>& players() const = 0;
    [[nodiscard]] virtual Scoring scoring() const = 0;
    [[nodiscard]] virtual std::size_t key_words() const = 0;
    [[nodiscard]] virtual std::vector<Outcome<Key>> start() const = 0;
    [[nodiscard]] virtual int mover(KeyView position) const = 0;
    /// The moves in written order. Names may be left empty unless `named`.
    [[nodiscard]] virtual Turn turn(KeyView position, bool named) const = 0;
    [[nodiscard]] virtual std::string describe(KeyView position) const = 0;

    /// The names of the parts of a position, and their values at one that is not final.
    [[nodiscard]] virtual std::vector<std::string> variables() const { return {"position"}; }
    [[nodiscard]] virtual std::vector<std::string> show_variables(KeyView position) const {
        return {describe(position)};
    }
    /// Null if play starts where the rules say.
    [[nodiscard]] virtual const detail::Start* chosen_start() const { return nullptr; }
};

/// A game as a plain struct. Positions are compared by their bytes, so they must have no padding.
/// `stuck` is asked only where `moves` is empty.
template <class Rules>
concept GameRules = std::has_unique_object_representations_v<typename Rules::Position> &&
    std::default_initializable<typename Rules::Position> &&
    requires(const Rules& rules, const typename Rules::Position& position) {
    { rules.players() } -> std::convertible_to<std::vector<std::string>>;
    { rules.scoring() } -> std::same_as<Scoring>;
    { rules.start() } -> std::same_as<typename Rules::Position>;
    { rules.mover(position) } -> std::convertible_to<int>;
    { rules.moves(position) } -> std::same_as<std::vector<Move<typename Rules::Position>>>;
    { rules.stuck(position) } -> std::same_as<Ending>;
    { rules.describe(position) } -> std::convertible_to<std::string>;
};

namespace detail {

/// Drops outcomes of probability 0, and throws an `Error` if the turn breaks the contract above.
void tidy_turn(const Game& game, KeyView position, Turn& turn);

template <GameRules Rules>
class StructGame final : public Game {
    using Position = typename Rules::Position;

public:
    explicit StructGame(Rules rules) : rules_(std::move(rules)), players_(rules_.players()) {}

    const std::vector<std::string>& players() const override { return players_; }
    Scoring scoring() const override { return rules_.scoring(); }
    std::size_t key_words() const override { return (sizeof(Position) + 7) / 8; }
    std::vector<Outcome<Key>> start() const override { return {{.next = pack(rules_.start())}}; }
    int mover(KeyView position) const override { return rules_.mover(unpack(position)); }
    std::string describe(KeyView position) const override { return rules_.describe(unpack(position)); }

    Turn turn(KeyView key, bool /*named*/) const override {
        const Position position = unpack(key);
        Turn turn;
        for (auto& move : rules_.moves(position)) {
            turn.moves.push_back({std::move(move.name), {}});
            for (auto& outcome : move.outcomes) {
                turn.moves.back().outcomes.push_back({std::move(outcome.probability), pack(outcome.next),
                                                      outcome.ending, std::move(outcome.earnings)});
            }
        }
        turn.stuck = turn.moves.empty();
        if (turn.stuck) turn.moves.push_back({"pass", {{1, pack(position), rules_.stuck(position)}}});
        tidy_turn(*this, key, turn);
        return turn;
    }

private:
    Key pack(const Position& position) const {
        Key key(key_words());
        std::memcpy(key.data(), &position, sizeof position);
        return key;
    }
    static Position unpack(KeyView key) {
        Position position;
        std::memcpy(static_cast<void*>(&position), key.data(), sizeof position);
        return position;
    }

    Rules rules_;
    std::vector<std::string> players_;
};

}  // namespace detail
}  // namespace whowins
