// Values that follow from their successors' are right if no position repeats. Otherwise a cycle can vouch for
// itself, so two more things must hold for each player. Best play cannot stay forever where it promises them
// more than endless play gives; nor can they, against the others' best play, stay where it promises them
// less.
#include "check/game_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/text.hpp"
#include "check/failure.hpp"
#include "model/payoffs.hpp"
#include "numbers/show.hpp"

namespace whowins::check {
namespace {

using Index = Replay::Index;

// Finds where play can be held forever, in a complete replay.
class Traps {
public:
    Traps(const Replay& replay, Watch& watch)
        : replay_(replay),
          watch_(watch),
          owners_(replay.first_outcome.size() - 1),
          first_source_(replay.replayed() + 1) {
        assert(replay.is_complete());
        for (const Index target : replay.targets) {
            if (target != Replay::ended) ++first_source_[target];
        }
        std::partial_sum(first_source_.begin(), first_source_.end(), first_source_.begin());
        sources_.resize(first_source_.back());
        for (Index position = 0; position < replay.replayed(); ++position) {
            for (Index move = replay.first_move[position]; move < replay.first_move[position + 1]; ++move) {
                owners_[move] = position;
                for (const Index target : replay.targets_of(move)) {
                    if (target != Replay::ended) sources_[--first_source_[target]] = move;
                }
            }
        }
    }

    // A position from which the allowed moves can go on forever, whatever chance does.
    std::optional<Index> find(const std::function<bool(Index position, Index move)>& allows) const {
        std::vector<bool> holds(owners_.size());
        std::vector<Index> holding(replay_.replayed());
        for (Index move = 0; move < owners_.size(); ++move) {
            holds[move] = allows(owners_[move], move) &&
                          std::ranges::count(replay_.targets_of(move), Replay::ended) == 0;
            holding[owners_[move]] += holds[move] ? 1 : 0;
            if (move % 4096 == 0) watch_.advance();
        }
        std::vector<Index> left;
        for (Index position = 0; position < holding.size(); ++position) {
            if (holding[position] == 0) left.push_back(position);
        }
        for (std::size_t done = 0; done < left.size(); ++done) {
            for (Index at = first_source_[left[done]]; at < first_source_[left[done] + 1]; ++at) {
                const Index move = sources_[at];
                if (holds[move] && --holding[owners_[move]] == 0) left.push_back(owners_[move]);
                holds[move] = false;
            }
        }
        const auto held = std::ranges::find_if(holding, [](Index moves) { return moves > 0; });
        return held == holding.end() ? std::nullopt : std::optional<Index>(held - holding.begin());
    }

private:
    const Replay& replay_;
    Watch& watch_;
    std::vector<Index> owners_;
    std::vector<Index> first_source_;
    std::vector<Index> sources_;  // The moves that may lead to each position.
};

class GameCheck {
public:
    GameCheck(const Game& game, const GameClaims& claims, Watch& watch)
        : game_(game),
          claims_(claims),
          watch_(watch),
          players_(game.players().size()),
          replay_(game, watch) {}

    Verification run(std::uint64_t most_work) {
        std::vector<ConfirmedPosition> stretch;
        for (std::uint64_t work = 0; work < most_work && replay_.advance();) {
            const std::span<const Turn> turns = replay_.turns();
            const Index first = replay_.replayed() - turns.size();
            stretch.resize(turns.size());
            replay_.for_each_turn([&](std::size_t at) {
                stretch[at] = confirm_position(game_, claims_, replay_.key(first + at), turns[at]);
            });
            for (std::size_t at = 0; at < turns.size(); ++at) {
                work += stretch[at].work;
                if (!claims_.has_distances) keep(first + at, turns[at], stretch[at]);
            }
        }
        return conclude();
    }

private:
    void keep(Index position, const Turn& turn, const ConfirmedPosition& confirmed) {
        played_.push_back(replay_.first_move[position] + confirmed.played);
        unfinishable_ += confirmed.value.empty() ? 1 : 0;
        for (const Number& payoff : confirmed.value) is_bounded_ = is_bounded_ || !payoff.is_exact();
        for (const Move<Key>& move : turn.moves) {
            const std::size_t first = payments_.size();
            payments_.resize(first + players_);
            bool earns = false;
            bool fades = false;
            for (const Outcome<Key>& outcome : move.outcomes) {
                weights_.emplace_back(outcome.probability * outcome.discount);
                fades = fades || outcome.discount != 1;
                if (!outcome.ending && outcome.earnings.empty()) continue;
                const std::vector<Rational> paid = payment(outcome, players_);
                for (std::size_t player = 0; player < players_; ++player) {
                    payments_[first + player] += Interval(outcome.probability) * Interval(paid[player]);
                    earns = earns || paid[player].sign() != 0;
                }
            }
            earns_.push_back(earns);
            fades_.push_back(fades);
        }
    }

    void confirm_progress() const {
        const Traps traps(replay_, watch_);
        const bool is_shared = game_.scoring() == Scoring::prize && players_ > 1;
        const Rational endless(is_shared ? 1 : 0, static_cast<std::int64_t>(players_));
        std::vector<int> promise(replay_.replayed());  // Above endless play, or below it.
        for (std::size_t player = 0; player < players_; ++player) {
            for (Index position = 0; position < promise.size(); ++position) {
                const std::vector<Number> value = claims_.at(replay_.key(position)).value;
                promise[position] = value.empty() || value[player].high() < endless ? -1
                                    : value[player].low() > endless                 ? 1
                                                                                    : 0;
                if (position % 1024 == 0) watch_.advance();
            }
            const std::string& name = game_.players()[player];
            if (const auto held = traps.find([&](Index position, Index move) {
                    return promise[position] > 0 && !fades_[move] && move == played_[position];
                })) {
                fail(fmt::format("from {}, best play goes on forever, which gives {} less than is claimed",
                                 game_.describe(replay_.key(*held)), name));
            }
            // Only costs can be paid forever, and that is no gain.
            if (const auto held = traps.find([&](Index position, Index move) {
                    return promise[position] < 0 && !earns_[move] && !fades_[move] &&
                           (move == played_[position] ||
                            static_cast<std::size_t>(game_.mover(replay_.key(position))) == player);
                })) {
                fail(fmt::format("from {}, {} can keep play going forever, which gives more than is claimed",
                                 game_.describe(replay_.key(*held)), name));
            }
        }
    }

    [[nodiscard]] Interval worth(Index move, std::size_t player, const std::vector<Interval>& values) const {
        Interval sum = payments_[move * players_ + player];
        for (Index at = replay_.first_outcome[move]; at < replay_.first_outcome[move + 1]; ++at) {
            const Index target = replay_.targets[at];
            if (target != Replay::ended) sum += weights_[at] * values[target * players_ + player];
        }
        return sum;
    }

    // Errors that each step's bounds hide could add up, so the values are made again from the endings alone.
    // Gives how far a claim can then be from the truth, over max(1, its size).
    [[nodiscard]] double recompute(const std::vector<Index>& order) const {
        const bool is_opposed = players_ == 2 && game_.scoring() != Scoring::earnings;
        std::vector<Interval> values(order.size() * players_);
        double error = 0;
        for (std::size_t left = order.size(); left-- > 0;) {
            const Index position = order[left];
            const KeyView key = replay_.key(position);
            const std::vector<Number> claimed = claims_.at(key).value;
            for (std::size_t player = 0; player < claimed.size(); ++player) {
                Interval value = worth(played_[position], player, values);
                const bool moves = static_cast<std::size_t>(game_.mover(key)) == player;
                for (Index move = replay_.first_move[position];
                     (moves || is_opposed) && move < replay_.first_move[position + 1]; ++move) {
                    const Interval other = worth(move, player, values);
                    value = moves ? larger(value, other) : -larger(-value, -other);
                }
                const Interval stated = bounds_of(claimed[player]);
                if (!may_equal(value, stated))
                    fail(fmt::format("at {}, the value lies outside its bound", game_.describe(key)));
                const double middle = stated.middle();
                error = std::max(error, std::max(value.high - middle, middle - value.low) /
                                            std::max(1.0, std::abs(middle)));
                values[position * players_ + player] = value;
            }
            if (left % 1024 == 0) watch_.advance();
        }
        return error;
    }

    [[nodiscard]] Verification conclude() const {
        Verification found;
        found.confirmed.push_back(fmt::format(
            "The rules were replayed at {} {}. Each has the value of the move played there, and no move pays "
            "the "
            "mover more{}.",
            replay_.is_complete() ? "every position that is not final, in all" : "those nearest the start,",
            counted(replay_.replayed(), "position"), is_bounded_ ? ", as far as the bounds can tell" : ""));
        if (!replay_.is_complete()) {
            found.unconfirmed.emplace_back(
                "The game is too large to replay in full. The values of later positions were taken on trust, "
                "and "
                "so was progress towards the end.");
        } else if (claims_.has_distances) {
            found.confirmed.emplace_back(
                "Wherever the result is forced, the move played is the fastest win or the slowest loss, and "
                "comes "
                "one move nearer the end.");
        } else if (const auto order = replay_.forward_order()) {
            found.confirmed.emplace_back("No position repeats, so play always ends.");
            if (is_bounded_) {
                found.confirmed.push_back(
                    fmt::format("Intervals computed afresh from the endings meet every bound, and put each "
                                "value within {} × "
                                "max(1, |value|) of the truth.",
                                show_bound(recompute(*order))));
            }
        } else {
            confirm_progress();
            found.confirmed.emplace_back(
                "Best play never goes on forever where it promises more than endless play gives, and nobody "
                "gains by making it endless.");
            if (is_bounded_) {
                found.unconfirmed.emplace_back(
                    "The error bound itself. Where positions repeat, bounds that agree at every step can "
                    "still "
                    "be off together; with --exact the values are confirmed in full.");
            }
        }
        if (unfinishable_ > 0) {
            found.unconfirmed.push_back(
                fmt::format("That the game cannot be finished from {}. It is confirmed only that every move "
                            "there may lead to such a position.",
                            counted(unfinishable_, "position")));
        }
        return found;
    }

    const Game& game_;
    const GameClaims& claims_;
    Watch& watch_;
    std::size_t players_;
    Replay replay_;
    bool is_bounded_ = false;
    std::uint64_t unfinishable_ = 0;
    std::vector<Index> played_;  // By position.
    std::vector<bool> earns_;    // By move.
    std::vector<bool> fades_;    // Whether it may discount, so that a cycle through it vouches for nothing.
    std::vector<Interval> payments_;  // What each move pays each player at once, on average.
    std::vector<Interval> weights_;   // By outcome: its probability times its discount.
};

}  // namespace

Verification confirm_game(const Game& game, const GameClaims& claims, const Answer& answer, Watch& watch,
                          std::uint64_t most_work) {
    Verification found = GameCheck(game, claims, watch).run(most_work);
    confirm_opening(game, claims, answer);
    Strings forecasts;
    for (const char* key : {"chance_to_win", "chance_of_draw", "expected_moves"}) {
        if (answer.facts.has(key)) forecasts.emplace_back(key);
    }
    // A forced result says how play turns out.
    if (!forecasts.empty() && !answer.facts.has("outcome"))
        found.unconfirmed.push_back("How best play turns out, beyond its value: " + in_words(forecasts) +
                                    ".");
    return found;
}

}  // namespace whowins::check
