// Exact rows, as numerators over one denominator that all open layers share. No fraction is ever reduced by a
// long greatest common divisor, which is most of the cost of exact arithmetic: a new row has only a short
// divisor of its own, and when its layer is finished those go into the shared denominator. Numerators are
// machine words until one overflows, and the pass then starts again with GMP's.
#include <atomic>
#include <deque>
#include <numeric>

#include "base/parallel.hpp"
#include "engine/components.hpp"
#include "engine/cost.hpp"
#include "engine/layers/backward.hpp"
#include "numbers/words.hpp"

namespace whowins::engine {
namespace {

constexpr const char* long_fractions = "its probabilities or earnings have very long fractions";

std::int64_t product(std::int64_t left, std::int64_t right) {
    if (__builtin_mul_overflow(left, right, &left) || left == INT64_MIN) throw Unsuitable{long_fractions};
    return left;
}

std::int64_t common_multiple(std::int64_t left, std::int64_t right) {
    return left == right || right == 1 ? left
           : left == 1                 ? right
                                       : product(left / std::gcd(left, right), right);
}

// The same few operations on both kinds of numerator.
void add_multiple(std::int64_t& sum, std::int64_t number, std::int64_t factor) {
    if (__builtin_mul_overflow(number, factor, &number) || __builtin_add_overflow(sum, number, &sum) ||
        sum == INT64_MIN)
        throw Overflow{};
}
void add_multiple(mpz_class& sum, const mpz_class& number, std::int64_t factor) {
    add_product(sum, number, factor);
}
void multiply(std::int64_t& number, std::int64_t factor) {
    add_multiple(number, std::exchange(number, 0), factor);
}
void multiply(mpz_class& number, std::int64_t factor) {
    mpz_mul(number.get_mpz_t(), number.get_mpz_t(), WordView(factor).get());
}
void multiply(mpz_class& number, const mpz_class& factor) { number *= factor; }
std::int64_t common_divisor(std::int64_t number, std::int64_t divisor) {
    return number % divisor == 0 ? divisor : std::gcd(number % divisor, divisor);
}
std::int64_t common_divisor(const mpz_class& number, std::int64_t divisor) {
    return std::gcd(static_cast<std::int64_t>(remainder_of(number, divisor)), divisor);
}
void divide(std::int64_t& number, std::int64_t divisor) { number /= divisor; }
void divide(mpz_class& number, std::int64_t divisor) {
    mpz_divexact(number.get_mpz_t(), number.get_mpz_t(), WordView(divisor).get());
}

template <class Whole>
class FractionPass;

/// One outcome of a position.
template <class Whole>
struct Summand {
    const Whole* row;  ///< Null if the game ends, or the position stays as it is.
    std::int64_t part;
    std::int64_t whole;
    Index gains;  ///< Where those of each column begin in the batch's list; none if it only counts as a move.
    Index target;  ///< If it lies in the same layer.
    bool flips;
    bool stays;
    bool closes_move;
};

template <class Whole>
struct Summands {
    std::array<std::vector<Summand<Whole>>, batch_lanes> of_lane;
    std::vector<Tally::Gain> gains;
};

/// Lists the outcomes of a batch, and then finds each position's best move by the mover's column alone.
template <class Whole>
class FractionScorer final : public Backward<Whole>::Scorer {
    using Part = typename Backward<Whole>::Part;
    using Move = std::span<const Summand<Whole>>;

public:
    FractionScorer(FractionPass<Whole>& shared, unsigned worker)
        : Backward<Whole>::Scorer(shared.pass), shared_(shared), tally_(shared.tally), worker_(worker) {}

    void list(const Part& part, std::size_t first, std::size_t count, Summands<Whole>& summands) {
        summands_ = &summands;
        first_ = first;
        for (std::size_t lane = 0; lane < count; ++lane) restart(lane);
        summands.gains.clear();
        this->pass_.expand(part, first, count, worker_, *this);
    }

    void outcomes(const OutcomeBlock& block) override {
        if (block.probability.large != nullptr) throw Unsuitable{long_fractions};
        const Whole* rows = block.ending ? nullptr : this->look_up(block);
        const bool is_inner = !block.ending && block.advance == 0;
        const bool gains = block.ending || !block.earnings.empty();
        const Amounts chance = block.is_certain ? Amounts() : block.probability;
        const Summand<Whole> common{nullptr, 1, 1, no_index, no_index, block.flips, false, block.is_certain};
        for_each_lane(block.lanes, [&, width = tally_.width](std::size_t i, std::size_t lane) {
            const Index place = this->places_[i];
            Summand<Whole>& summand = summands_->of_lane[lane].emplace_back(common);
            summand.part = chance.numerator(lane);
            summand.whole = chance.denominator(lane);
            if (is_inner) summand.stays = (summand.target = place) == first_ + lane;
            if (rows != nullptr && !summand.stays) __builtin_prefetch(summand.row = &rows[place * width]);
            if (gains) summand.gains = list_gains(block, lane);
        });
    }
    void end_move(Lanes lanes) override {
        for (const std::uint16_t lane : lanes) summands_->of_lane[lane].back().closes_move = true;
    }
    void restart(std::size_t lane) override { summands_->of_lane[lane].clear(); }

    void settle(Part& part, std::size_t place, const Summands<Whole>& summands) {
        const Ledger& ledger = tally_.ledger;
        const std::size_t own =
            tally_.values == 1
                ? 0
                : ledger.game.mover(part.keys.slice(place * ledger.words, (place + 1) * ledger.words));
        const Move all = summands.of_lane[place % batch_lanes];
        gains_ = summands.gains.data();
        Weighed* best = weighed_.data();
        bool has_telling_tie = false;
        for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
            while (!all[end++].closes_move) {
            }
            Weighed& trial = first == 0 ? *best : weighed_[best == weighed_.data() ? 1 : 0];
            weigh(trial, all.subspan(first, end - first));
            add_up(trial, own, trial.own);
            const int order = first == 0 ? 1 : compare(trial, trial.own, *best, best->own, own);
            has_telling_tie = order > 0 ? false : has_telling_tie || (order == 0 && tells(trial, *best));
            best = order > 0 ? &trial : best;
        }
        if (has_telling_tie) shared_.has_telling_ties = true;

        Whole* row = &part.rows[place * tally_.width];
        const std::int64_t divisor = common_multiple(best->divisors[0], best->divisors[1]);
        std::int64_t common = divisor;
        for (std::size_t column = 0; column < tally_.width; ++column) {
            column == own ? void(row[column] = best->own) : add_up(*best, column, row[column]);
            if (best->divisors[0] != best->divisors[1])
                multiply(row[column], divisor / best->divisor(column));
            if (common > 1) common = common_divisor(row[column], common);
        }
        for (std::size_t column = 0; common > 1 && column < tally_.width; ++column)
            divide(row[column], common);
        shared_.divisors[place] = common == divisor ? 1 : divisor / common;
    }

    Summands<Whole> own_summands;

private:
    /// A move whose outcomes have whole weights.
    struct Weighed {
        Move move;
        std::int64_t scale = 1;                  ///< The sum of the weights.
        std::array<std::int64_t, 2> divisors{};  ///< Of the first column and of the others.
        bool is_plain = true;  ///< The weights are the parts, and each leads to a higher layer.
        Whole own{};

        [[nodiscard]] std::int64_t divisor(std::size_t column) const { return divisors[column == 0 ? 0 : 1]; }
        [[nodiscard]] std::int64_t weight(const Summand<Whole>& summand) const {
            return scale == summand.whole ? summand.part : summand.part * (scale / summand.whole);
        }
    };

    Index list_gains(const OutcomeBlock& block, std::size_t lane) {
        std::vector<Tally::Gain>& gains = summands_->gains;
        for (const Amounts& earned : block.earnings) {
            if (earned.large != nullptr) throw Unsuitable{long_fractions};
            gains.push_back({earned.numerator(lane), earned.denominator(lane)});
        }
        for (std::size_t column = block.earnings.size(); column < tally_.width; ++column)
            gains.push_back(tally_.gain(column, block.ending, block.length()));
        return static_cast<Index>(gains.size() - tally_.width);
    }

    // The weights are also multiples of every denominator that their summands bring. A move that comes back
    // to its position is made until it leaves, so the weight of that comes off the divisor.
    void weigh(Weighed& weighed, Move move) const {
        weighed.move = move;
        weighed.scale = move[0].whole;
        weighed.is_plain = true;
        for (const Summand<Whole>& summand : move)
            weighed.is_plain &=
                summand.whole == weighed.scale && (summand.gains & summand.target) == no_index;
        for (const Summand<Whole>& summand : weighed.is_plain ? Move() : move) {
            std::int64_t brought =
                summand.target != no_index && !summand.stays ? shared_.divisors[summand.target] : 1;
            for (std::size_t column = 0; summand.gains != no_index && column < tally_.values; ++column)
                brought = common_multiple(brought, gains_[summand.gains + column].whole);
            weighed.scale = common_multiple(weighed.scale, product(summand.whole, brought));
        }
        weighed.divisors = {weighed.scale, weighed.scale};
        for (const Summand<Whole>& summand : weighed.is_plain ? Move() : move) {
            if (!summand.stays) continue;
            const std::int64_t weight = weighed.weight(summand);
            if (__builtin_add_overflow(weighed.divisors[0], summand.flips ? weight : -weight,
                                       weighed.divisors.data()))
                throw Unsuitable{long_fractions};
            if ((weighed.divisors[1] -= weight) == 0) throw Unsuitable{stalling};
        }
    }

    void add_up(const Weighed& weighed, std::size_t column, Whole& sum) const {
        const bool counts_moves = column >= tally_.values && column < tally_.draws;
        if (!weighed.is_plain) return add_up_any(weighed, column, counts_moves, sum);
        sum = 0;
        for (const Summand<Whole>& summand : weighed.move)
            add_multiple(sum, summand.row[column],
                         summand.flips && column == 0 ? -summand.part : summand.part);
        if (counts_moves) add_multiple(sum, shared_.pass.denominator, weighed.scale);
    }

    void add_up_any(const Weighed& weighed, std::size_t column, bool counts_moves, Whole& sum) const {
        sum = 0;
        std::int64_t gains = 0;
        for (const Summand<Whole>& summand : weighed.move) {
            const std::int64_t weight = weighed.weight(summand);
            if (summand.row != nullptr) {
                const std::int64_t share =
                    summand.target == no_index ? weight : weight / shared_.divisors[summand.target];
                add_multiple(sum, summand.row[column], summand.flips && column == 0 ? -share : share);
            }
            const auto [part, whole] = summand.gains == no_index ? Tally::Gain{counts_moves ? 1 : 0}
                                                                 : gains_[summand.gains + column];
            if (part != 0 &&
                (__builtin_add_overflow(gains, product(whole == 1 ? weight : weight / whole, part), &gains) ||
                 gains == INT64_MIN))
                throw Unsuitable{long_fractions};
        }
        if (gains != 0) add_multiple(sum, shared_.pass.denominator, gains);
    }

    // The sign of one move's number in a column less another's.
    int compare(const Weighed& trial, const Whole& left, const Weighed& best, const Whole& right,
                std::size_t column) {
        difference_ = 0;
        add_multiple(difference_, left, best.divisor(column));
        add_multiple(difference_, right, -trial.divisor(column));
        return (difference_ > 0 ? 1 : 0) - (difference_ < 0 ? 1 : 0);
    }

    bool tells(const Weighed& trial, const Weighed& best) {
        std::array<Whole, 2> numbers{};
        for (std::size_t column = 0; tally_.values > 1 && !shared_.has_telling_ties && column < tally_.values;
             ++column) {
            add_up(trial, column, numbers[0]);
            add_up(best, column, numbers[1]);
            if (compare(trial, numbers[0], best, numbers[1], column) != 0) return true;
        }
        return false;
    }

    FractionPass<Whole>& shared_;
    const Tally& tally_;
    unsigned worker_;
    Summands<Whole>* summands_ = nullptr;
    std::size_t first_ = 0;
    const Tally::Gain* gains_ = nullptr;
    std::array<Weighed, 2> weighed_;  ///< The best move so far, and the one being tried.
    Whole difference_{};
};

template <class Whole>
class FractionPass {
    using Part = typename Backward<Whole>::Part;
    static constexpr bool is_long = std::is_same_v<Whole, mpz_class>;

public:
    FractionPass(Layers& layers, bool at_any_cost)
        : tally(layers, Columns::Kind::fractions),
          pass(layers, tally, BatchPlan::Form::fractions),
          budget_(at_any_cost) {
        while (scorers_.size() < pass.watch.threads()) scorers_.emplace_back(*this, scorers_.size());
    }

    Scored run() {
        pass.run([&](Part& part) { return solve(part); },
                 [&](Layer& /*layer*/, const Gleaned& gleaned) {
                     has_telling_ties = has_telling_ties || gleaned.remarks.has_telling_ties;
                     if constexpr (is_long) judge_cost(gleaned);
                     return true;
                 });
        return {tally, {.has_telling_ties = has_telling_ties}};
    }

    const Tally tally;
    Backward<Whole> pass;
    BigArray<std::int64_t> divisors;  ///< Of the rows of the layer being solved.
    std::atomic<bool> has_telling_ties = false;

private:
    Gleaned solve(Part& part) {
        divisors.resize_unfilled(part.size);
        std::vector<Summands<Whole>> kept(
            part.layer.has_inner_moves ? (part.size + batch_lanes - 1) / batch_lanes : 0);
        pass.for_each_batch(part, [&](std::size_t first, std::size_t count, unsigned worker) {
            FractionScorer<Whole>& scorer = scorers_[worker];
            scorer.list(part, first, count, kept.empty() ? scorer.own_summands : kept[first / batch_lanes]);
            for (std::size_t lane = 0; kept.empty() && lane < count; ++lane)
                scorer.settle(part, first + lane, scorer.own_summands);
            pass.watch.advance(kept.empty() ? count : 0);
        });
        if (!kept.empty()) settle_in_order(part, kept);
        share_denominator(part);
        Gleaned gleaned{.remarks = {.has_telling_ties = has_telling_ties}};
        if constexpr (is_long) sample_cost(part, gleaned);
        return gleaned;
    }

    void settle_in_order(Part& part, const std::vector<Summands<Whole>>& kept) {
        const auto summands = [&](Index place) {
            return std::span(kept[place / batch_lanes].of_lane[place % batch_lanes]);
        };
        const auto target = std::mem_fn(&Summand<Whole>::target);
        const Components components(static_cast<Index>(part.size), summands, target, pass.watch);
        if (components.has_rounds) throw Unsuitable{exact_cycles};
        const Levels levels(components, summands, target);
        for (std::size_t level = 0; level < levels.size(); ++level) {
            levels.for_each(level, pass.watch, [&](Index component, unsigned worker) {
                const Index place = components.members(component)[0];
                scorers_[worker].settle(part, place, kept[place / batch_lanes]);
            });
        }
    }

    void share_denominator(Part& fresh) {
        Whole factor = 1;
        for (std::int64_t last = 1; const std::int64_t divisor : divisors) {
            if (divisor != 1 && divisor != last)
                multiply(factor, (last = divisor) / common_divisor(factor, divisor));
        }
        if (factor == 1) return;
        multiply(pass.denominator, factor);
        for (auto& entry : pass.open) {
            Part& part = entry.second;
            if constexpr (is_long)
                pass.watch.expect(part.rows.size() * mpz_size(factor.get_mpz_t()) * sizeof(mp_limb_t));
            pass.for_each_batch(part, [&](std::size_t first, std::size_t count, unsigned) {
                Whole share = factor;
                std::int64_t divisor = 1;
                for (std::size_t place = first; place < first + count; ++place) {
                    if (&part == &fresh && divisors[place] != divisor)
                        divide(share = factor, divisor = divisors[place]);
                    for (std::size_t column = 0; column < tally.width; ++column)
                        multiply(part.rows[place * tally.width + column], share);
                }
                pass.watch.advance();
            });
        }
    }

    [[nodiscard]] std::size_t shared_bits() const { return mpz_sizeinbase(pass.denominator.get_mpz_t(), 2); }

    void sample_cost(const Part& part, Gleaned& gleaned) const {
        for (std::size_t place = 0; shared_bits() > affordable_bits && place < part.size;
             place += batch_lanes) {
            const Rational sample(part.rows[place * tally.width], pass.denominator);
            gleaned.work += ExactBudget::cost(sample, std::min(batch_lanes, part.size - place));
            gleaned.longest_bits = std::max<std::uint64_t>(
                gleaned.longest_bits, mpz_sizeinbase(sample.denominator().get_mpz_t(), 2));
        }
    }

    // The shared denominator can be far longer than any value needs; then separate fractions do better.
    void judge_cost(const Gleaned& gleaned) {
        constexpr std::size_t most_waste = 16;
        budget_.spend(gleaned.work);
        longest_ = std::max(longest_, gleaned.longest_bits);
        if (shared_bits() > most_waste * longest_ + 4 * affordable_bits)
            throw Unsuitable{"its fractions have no short common denominator"};
    }

    ExactBudget budget_;
    std::deque<FractionScorer<Whole>> scorers_;
    std::uint64_t longest_ = 0;
};

}  // namespace

Scored score_fractions(Layers& layers, bool at_any_cost) {
    const Phase phase(layers.task, "solving in fractions");
    try {
        return FractionPass<std::int64_t>(layers, at_any_cost).run();
    } catch (const Overflow&) {
        return FractionPass<mpz_class>(layers, at_any_cost).run();
    }
}

}  // namespace whowins::engine
