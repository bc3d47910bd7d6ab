// The arithmetic of the backward pass. A scorer holds one thread's batch, and offers:
//
//   Value, Found            what is kept for a position, and what a lookup table holds of it
//   reset(lane)             before the lane's first move
//   add(block, found)       an outcome; `found` has an entry for each of the block's lanes, or is null
//   end_move(lanes, stuck)  after the last outcome of a move
//   take(lane)              the value of the best move
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "engine/layers/layers.hpp"
#include "engine/verdict.hpp"

namespace whowins::engine {

/// What an ending is worth to the mover: 1, 0 or -1.
inline int prize_of(const Ledger& ledger, Ending ending) {
    if (ending.kind != Ending::Kind::win && ending.kind != Ending::Kind::lose) return 0;
    const bool good = (ending.kind == Ending::Kind::win) == (ending.player == 0);
    return good ? 1 : ledger.players == 2 ? -1 : 0;
}

inline double quotient(FractionColumn column, std::size_t lane) {
    return static_cast<double>(column.numerator[lane]) / static_cast<double>(column.denominator[lane]);
}

/// A prize and no chance.
class VerdictScorer {
public:
    using Value = Verdict;
    using Found = std::int64_t;

    explicit VerdictScorer(const Ledger& ledger) : ledger_(ledger) {}
    static Found found(const Value& value) { return value; }

    void reset(std::size_t lane) { best_[lane] = -decided; }
    void add(const OutcomeBlock& block, const Found* found) {
        const Verdict sign = found == nullptr ? prize_of(ledger_, block.ending) : block.flips ? -1 : 1;
        for (std::size_t i = 0; i < block.lanes.size(); ++i) {
            move_[block.lanes[i]] = sign * (found == nullptr ? decided : static_cast<Verdict>(found[i]));
            ends_[block.lanes[i]] = found == nullptr;
        }
    }
    void end_move(Lanes lanes, bool stuck) {
        for (const std::uint16_t lane : lanes) {
            best_[lane] =
                std::max(best_[lane], stuck && ends_[lane] ? move_[lane] : one_move_earlier(move_[lane]));
        }
    }
    [[nodiscard]] Value take(std::size_t lane) const { return best_[lane]; }

private:
    const Ledger& ledger_;
    std::array<Verdict, batch_lanes> move_{};
    std::array<Verdict, batch_lanes> best_{};
    std::array<bool, batch_lanes> ends_{};
};

/// Whole earnings and no chance.
class WholeScorer {
public:
    using Value = std::int64_t;
    using Found = Value;

    explicit WholeScorer(const Ledger& /*ledger*/) {}
    static Found found(const Value& value) { return value; }

    void reset(std::size_t lane) { best_[lane] = lowest; }
    void add(const OutcomeBlock& block, const Found* found) {
        for (std::size_t i = 0; i < block.lanes.size(); ++i) {
            const std::size_t lane = block.lanes[i];
            Value value = found == nullptr ? 0 : block.flips ? -found[i] : found[i];
            if (!block.earnings.empty() &&
                (__builtin_add_overflow(value, block.earnings[0].numerator[lane], &value) ||
                 value == lowest)) {
                throw Unsuitable{};
            }
            best_[lane] = std::max(best_[lane], value);
        }
    }
    static void end_move(Lanes /*lanes*/, bool /*stuck*/) {}
    [[nodiscard]] Value take(std::size_t lane) const { return best_[lane]; }

private:
    static constexpr Value lowest = std::numeric_limits<Value>::min();
    std::array<Value, batch_lanes> best_{};
};

/// Plain doubles, with what is needed to bound their error afterwards.
class FloatScorer {
public:
    using Value = double;
    using Found = Value;

    /// A move's value is a sum of at most `most_outcomes` terms, each rounded eight times, whose weights add
    /// to 1; neither averaging nor taking the best enlarges an earlier error. So each layer adds at most
    /// this.
    struct Error {
        std::size_t most_outcomes = 0;
        double largest_gain = 1;
        double largest_value = 0;

        [[nodiscard]] double per_layer() const {
            return static_cast<double>(most_outcomes + 9) * 0x1p-53 * 1.01 * (largest_gain + largest_value);
        }
    };

    explicit FloatScorer(const Ledger& ledger) : ledger_(ledger) {}
    static Found found(const Value& value) { return value; }

    void reset(std::size_t lane) {
        best_[lane] = -HUGE_VAL;
        move_[lane] = 0;
    }
    void add(const OutcomeBlock& block, const Found* found) {
        ++outcomes_;
        const double prize = prize_of(ledger_, block.ending);
        const double sign = block.flips ? -1 : 1;
        const FractionColumn chance = block.probability;
        const FractionColumn gains = block.earnings.empty() ? FractionColumn{} : block.earnings[0];
        for (std::size_t i = 0; i < block.lanes.size(); ++i) {
            const std::size_t lane = block.lanes[i];
            double value = found == nullptr ? prize : sign * found[i];
            if (gains.numerator != nullptr) {
                const double gain = quotient(gains, lane);
                error.largest_gain = std::max(error.largest_gain, std::abs(gain));
                value += gain;
            }
            move_[lane] += chance.numerator == nullptr ? value : quotient(chance, lane) * value;
        }
    }
    void end_move(Lanes lanes, bool /*stuck*/) {
        error.most_outcomes = std::max(error.most_outcomes, std::exchange(outcomes_, 0));
        for (const std::uint16_t lane : lanes)
            best_[lane] = std::max(best_[lane], std::exchange(move_[lane], 0));
    }
    Value take(std::size_t lane) {
        error.largest_value = std::max(error.largest_value, std::abs(best_[lane]));
        return best_[lane];
    }

    Error error;

private:
    const Ledger& ledger_;
    std::size_t outcomes_ = 0;
    std::array<double, batch_lanes> move_{};
    std::array<double, batch_lanes> best_{};
};

/// The length of play and its chance of a draw, along the first move that is best to within rounding.
class ForecastScorer {
public:
    struct Value {
        double value = 0;
        double moves = 0;
        double drawn = 0;
    };
    using Found = Value;

    explicit ForecastScorer(const Ledger& ledger) : ledger_(ledger) {}
    static Found found(const Value& value) { return value; }

    void reset(std::size_t lane);
    void add(const OutcomeBlock& block, const Found* found);
    void end_move(Lanes lanes, bool stuck);
    [[nodiscard]] Value take(std::size_t lane) const { return best_[lane]; }

    std::size_t most_outcomes = 0;

private:
    const Ledger& ledger_;
    std::size_t outcomes_ = 0;
    std::array<Value, batch_lanes> move_{};
    std::array<double, batch_lanes> ending_{};  ///< The chance that the move ends the game.
    std::array<Value, batch_lanes> best_{};
};

/// Exact values as numerators over one denominator that all layers in use share. No fraction is ever
/// reduced by a long greatest common divisor, which is most of the cost of exact arithmetic.
class ExactScorer {
public:
    /// `numerator` / (`divisor` × the shared denominator). The divisor is 1 once a layer is finished.
    struct Value {
        mpz_class numerator;
        std::uint64_t divisor = 1;
    };
    using Found = const mpz_class*;

    ExactScorer(const Ledger& ledger, const mpz_class& denominator)
        : ledger_(ledger), denominator_(denominator) {}
    static Found found(const Value& value) { return &value.numerator; }

    void reset(std::size_t lane);
    void add(const OutcomeBlock& block, const Found* found);
    void end_move(Lanes lanes, bool stuck);
    Value take(std::size_t lane);

private:
    static void add_multiple(Value& sum, const mpz_class& term, __int128 factor, __int128 divisor);

    const Ledger& ledger_;
    const mpz_class& denominator_;
    std::array<Value, batch_lanes> move_;
    std::array<Value, batch_lanes> best_;  ///< A divisor of 0 marks that there is none yet.
    mpz_class left_;
    mpz_class right_;
};

}  // namespace whowins::engine
