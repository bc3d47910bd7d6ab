#include "check/position_value.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/failure.hpp"
#include "model/payoffs.hpp"
#include "numbers/show.hpp"

namespace whowins::check {
namespace {

// A sum that stays exact until a bounded term comes. Fractions would make bounded sums needlessly slow.
class Sum {
public:
    Sum() = default;
    explicit Sum(const Number& number) { add(1, number); }

    void add(const Rational& weight, const Number& term) {
        if (!term.is_exact()) {
            bounded_ = bounded_.value_or(Interval()) + Interval(weight) * bounds_of(term);
        } else if (term.constant().sign() != 0) {
            exact_ += weight == 1 ? term.constant() : weight * term.constant();
        }
    }

    [[nodiscard]] bool is_exact() const { return !bounded_; }
    [[nodiscard]] bool is_below(const Sum& other) const {
        return is_exact() && other.is_exact() ? exact_ < other.exact_ : surely_less(bounds(), other.bounds());
    }
    [[nodiscard]] Number number() const { return is_exact() ? Number(exact_) : bounds().number(); }

private:
    [[nodiscard]] Interval bounds() const { return Interval(exact_) + bounded_.value_or(Interval()); }

    Rational exact_;
    std::optional<Interval> bounded_;
};

struct MoveWorth {
    std::vector<Sum> value;                   // Empty if the game cannot be finished after the move.
    std::optional<std::uint64_t> distance{};  // From the last outcome.
};

MoveWorth worth_of(const Game& game, const GameClaims& claims, const std::vector<Outcome<Key>>& outcomes) {
    const std::size_t players = game.players().size();
    MoveWorth worth{std::vector<Sum>(players)};
    for (const Outcome<Key>& outcome : outcomes) {
        if (outcome.ending || !outcome.earnings.empty()) {
            const std::vector<Rational> paid = payment(outcome, players);
            for (std::size_t player = 0; player < players; ++player)
                worth.value[player].add(outcome.probability, paid[player]);
        }
        worth.distance = 0;
        if (outcome.ending) continue;
        const PositionClaim next = claims.at(outcome.next);
        if (next.value.size() != players) return {};
        const Rational weight = outcome.probability * outcome.discount;
        for (std::size_t player = 0; player < players; ++player)
            worth.value[player].add(weight, next.value[player]);
        worth.distance = next.distance;
    }
    return worth;
}

std::vector<Number> numbers_of(const std::vector<Sum>& sums) {
    std::vector<Number> numbers;
    numbers.reserve(sums.size());
    for (const Sum& sum : sums) numbers.push_back(sum.number());
    return numbers;
}

bool matches(const std::vector<Number>& stated, const std::vector<Sum>& sums) {
    return std::equal(stated.begin(), stated.end(), sums.begin(), sums.end(),
                      [](const Number& number, const Sum& sum) {
                          const Sum own(number);
                          return !own.is_below(sum) && !sum.is_below(own);
                      });
}

// What is wrong with a forced result's distance, or null.
const char* flaw_in_distance(const PositionClaim& claim, const Turn& turn,
                             const std::vector<MoveWorth>& moves, std::size_t played, int mover) {
    // Outcomes that end the game alike may still differ in the position that they leave.
    const auto has_chance = [players = claim.value.size()](const Move<Key>& move) {
        return move.outcomes.size() > 1 &&
               std::ranges::any_of(move.outcomes, [&](const Outcome<Key>& outcome) {
                   return !outcome.ending || payment(outcome, players) != payment(move.outcomes[0], players);
               });
    };
    if (std::ranges::any_of(turn.moves, has_chance))
        return "a move has chance, though the result is said to be forced";
    const Number& own = claim.value[mover];
    const bool wins = own == 1;
    if (!wins && (own != 0 || claim.value.size() == 1)) {
        const bool is_endless_value = own == (claim.value.size() == 1 ? Rational() : Rational(1, 2));
        return is_endless_value ? nullptr : "the value is no win, loss or draw";
    }
    const auto length = [&](std::size_t move) -> std::optional<std::uint64_t> {
        if (turn.stuck && turn.moves[move].outcomes[0].ending) return 0;
        return moves[move].distance ? std::optional(*moves[move].distance + 1) : std::nullopt;
    };
    if (!claim.distance || length(played) != claim.distance)
        return "the move played does not come one move nearer the end";
    for (std::size_t move = 0; move < moves.size(); ++move) {
        if (moves[move].value.empty() || moves[move].value[mover].number() != own) continue;
        if (wins ? length(move) < claim.distance : length(move) > claim.distance)
            return wins ? "another move wins sooner" : "another move holds out longer";
    }
    return nullptr;
}

}  // namespace

Interval bounds_of(const Number& number) {
    const double radius = number.error_bound();
    return Interval(number.constant()) + Interval(-radius, radius);
}

ConfirmedPosition confirm_position(const Game& game, const GameClaims& claims, KeyView position,
                                   const Turn& turn) {
    const auto fail_here = [&](const std::string& why) {
        fail(fmt::format("at {}, {}", game.describe(position), why));
    };
    PositionClaim claim = claims.at(position);
    const std::size_t played = claims.played(position, turn);
    if (played >= turn.moves.size()) fail_here("the move played is not legal");
    std::vector<MoveWorth> moves;
    moves.reserve(turn.moves.size());
    std::uint64_t work = 0;
    for (const Move<Key>& move : turn.moves) {
        moves.push_back(worth_of(game, claims, move.outcomes));
        work += move.outcomes.size();
    }
    if (!matches(claim.value, moves[played].value)) {
        fail_here(fmt::format("the value is given as {}, but the move played is worth {}",
                              show_brief(claim.value), show_brief(numbers_of(moves[played].value))));
    }
    const int mover = game.mover(position);
    for (std::size_t move = 0; move < moves.size(); ++move) {
        if (moves[move].value.empty()) continue;
        // A bounded value promises the move played only to within its bound.
        if (claim.value.empty() || Sum(claim.value[mover]).is_below(moves[move].value[mover]))
            fail_here(game.turn(position, true).moves[move].name + " is better than the move played");
    }
    if (claims.has_distances) {
        if (claim.value.empty()) fail_here("there is no value");
        if (const char* flaw = flaw_in_distance(claim, turn, moves, played, mover)) fail_here(flaw);
    }
    if (!claim.value.empty() && claim.value[0].is_exact() && !claim.value[0].constant().is_small())
        work *= 1 + mpz_size(claim.value[0].constant().denominator().get_mpz_t());
    return {std::move(claim.value), played, work};
}

void confirm_opening(const Game& game, const GameClaims& claims, const Answer& answer) {
    const std::vector<Outcome<Key>> start = game.start();
    if (!matches(answer.value, worth_of(game, claims, start).value))
        fail("the value stated is not that of the start");
    if (start.size() > 1 || start[0].ending) return;
    const Key& root = start[0].next;
    if (answer.facts.has("moves_to_end") &&
        claims.at(root).distance !=
            static_cast<std::uint64_t>(answer.facts["moves_to_end"].as<std::int64_t>()))
        fail("the number of moves to the end is not that of the start");
    const Turn turn = game.turn(root, true);
    if (turn.stuck) return;
    const std::size_t played = claims.played(root, turn);
    if (!answer.moves || answer.moves->size() != turn.moves.size() || answer.move != turn.moves[played].name)
        fail("the first moves are not those of the start");
    const int mover = game.mover(root);
    const std::vector<Sum> best = worth_of(game, claims, turn.moves[played].outcomes).value;
    for (std::size_t move = 0; move < turn.moves.size(); ++move) {
        const MoveValue& stated = (*answer.moves)[move];
        const std::vector<Sum> value = worth_of(game, claims, turn.moves[move].outcomes).value;
        if (!matches(stated.value, value)) fail(stated.move + " is not worth what is stated");
        if (value.empty() || best.empty()) continue;
        const bool is_worse = value[mover].is_below(best[mover]);
        const bool is_certain = value[mover].is_exact() && best[mover].is_exact();
        if (stated.best ? is_worse : !is_worse && is_certain)
            fail(stated.move + (stated.best ? " is marked best, and is not" : " is best, and is not marked"));
    }
}

}  // namespace whowins::check
