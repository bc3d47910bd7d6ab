// Rows of plain doubles. A move's row is a sum of terms, each rounded at most nine times, with weights that
// add to 1. Each addition is rounded too, and the sum is then no larger than the weights so far allow; let
// those add up to n over all the additions. Neither averaging nor taking the best enlarges an earlier error.
// So a layer adds at most 1.01 (n + 9) 2^-53 (largest gain + largest number read) to the errors of the layers
// that it moves to.
//
// A move that comes back to its position with probability p is made until it leaves, and is worth the rest
// over 1 - p. That is added up from the other outcomes, so it is as precise as they are.
#include <cmath>
#include <deque>

#include "engine/layers/inner_moves.hpp"

namespace whowins::engine {
namespace {

Errors largest_in(const double* rows, std::size_t count, std::size_t values, std::size_t width) {
    Errors largest;
    for (const double* row = rows; row != rows + count * width; row += width) {
        for (std::size_t column = 0; column < values; ++column)
            largest.value = std::max(largest.value, std::abs(row[column]));
        for (std::size_t column = values; column < width; ++column)
            largest.forecast = std::max(largest.forecast, row[column]);
    }
    return largest;
}

/// `fixed` is the width of a row with one value, or 0 for any row.
template <std::size_t fixed>
class RealScorer final : public Backward<double>::Scorer {
public:
    RealScorer(Backward<double>& pass, const Tally& tally, unsigned worker)
        : Scorer(pass),
          tally_(tally),
          worker_(worker),
          moves_(batch_lanes * width()),
          gains_(width()),
          nothing_(width()),
          row_(width()) {}

    /// Fills the batch's rows; or, where the layer has moves within it, lists their `choices`.
    void score(Backward<double>::Part& part, std::size_t first, std::size_t count, double tolerance,
               Choices* choices) {
        const Ledger& ledger = tally_.ledger;
        best_ = &part.rows[first * width()];
        tolerance_ = tolerance;
        lists_ = choices != nullptr;
        has_loops_ = part.layer.has_loops && !lists_;
        weight_ = additions_ = 0;
        for (std::size_t lane = 0; lane < count; ++lane) {
            if (values() > 1)
                movers_[lane] = ledger.game.mover(
                    part.keys.slice((first + lane) * ledger.words, (first + lane + 1) * ledger.words));
            begin(lane);
        }
        pass_.expand(part, first, count, worker_, *this);
        if (lists_) return gather(count, *choices);
        sizes.made = larger(sizes.made, largest_in(best_, count, values(), width()));
        pass_.watch.advance(count);
    }

    void outcomes(const OutcomeBlock& block) override {
        const bool is_inner = !block.ending && block.advance == 0;
        const double* rows = nothing_.data();
        if (!block.ending && (!is_inner || lists_)) rows = look_up(block);
        if (!block.ending && !is_inner) {
            sizes.inherited = larger(sizes.inherited, looked_at_->layer.errors);
            sizes.read = larger(sizes.read, looked_at_->layer.largest);
        }
        if (is_inner || lists_ || has_loops_) note_where_it_leads(block, is_inner);
        if (block.ending || is_inner) {
            rows = nothing_.data();
            std::fill_n(places_.begin(), block.lanes.size(), 0);
        }
        for (std::size_t column = 0; column < width(); ++column) {
            const Tally::Gain gain = tally_.gain(column, block.ending, block.length());
            gains_[column] = static_cast<double>(gain.part) / static_cast<double>(gain.whole);
        }
        const bool is_whole = block.is_certain && !is_inner && !lists_ && !has_loops_;
        if (block.earnings.empty()) {
            is_whole ? add<true, false>(block, rows) : add<false, false>(block, rows);
        } else {
            is_whole ? add<true, true>(block, rows) : add<false, true>(block, rows);
        }
        if (!is_whole) {
            const bool is_known = block.probability.spread == 0 && !has_loops_;
            additions_ += weight_ = std::min(1.0, weight_ + (is_known ? block.probability.real(0) : 1));
        }
        if (block.is_certain && !is_whole) end_move(block.lanes);
    }

    void end_move(Lanes lanes) override {
        sizes.additions = std::max(sizes.additions, std::exchange(additions_, 0));
        weight_ = 0;
        if (has_loops_) repeat_until_leaving(lanes);
        double* __restrict moves = moves_.data();
        const auto close = [&](const auto& take) {
            for_each_lane(lanes, [&](std::size_t, std::size_t lane) {
                take(lane, &moves[lane * width()]);
                for (std::size_t column = 0; column < width(); ++column) moves[lane * width() + column] = 0;
            });
        };
        if (!lists_)
            return close([&, tolerance = tolerance_](std::size_t lane, const double* row) {
                offer(lane, row, tolerance);
            });
        close([&](std::size_t lane, const double* row) {
            Choices& list = lists_of_lanes_[lane];
            for (std::size_t column = 0; column < width(); ++column) list.constants.push_back(row[column]);
            list.first_link.push_back(static_cast<Index>(list.targets.size()));
            list.flags.push_back(std::exchange(flags_[lane], 0));
        });
    }

    void restart(std::size_t lane) override {
        std::fill_n(&moves_[lane * width()], width(), 0);
        leaving_[lane] = turning_[lane] = 0;
        flags_[lane] = 0;
        begin(lane);
    }

    Sizes sizes;

private:
    [[nodiscard]] std::size_t width() const { return fixed != 0 ? fixed : tally_.width; }
    [[nodiscard]] std::size_t values() const { return fixed != 0 ? 1 : tally_.values; }

    void begin(std::size_t lane) {
        std::fill_n(&best_[lane * width()], width(), -HUGE_VAL);
        if (!lists_) return;
        Choices& list = lists_of_lanes_[lane];
        list.first_link.clear();
        list.flags.clear();
        list.constants.clear();
        list.targets.clear();
        list.weights.clear();
    }

    template <bool is_whole, bool earns>
    void add(const OutcomeBlock& block, const double* __restrict rows) {
        std::array<double, std::max<std::size_t>(fixed, 1)> short_gains{};
        std::array<double, std::max<std::size_t>(fixed, 1)> short_row{};
        std::copy_n(gains_.begin(), fixed, short_gains.begin());
        const double* gains = fixed != 0 ? short_gains.data() : gains_.data();
        double* row = fixed != 0 ? short_row.data() : row_.data();
        double* __restrict moves = moves_.data();
        const double sign = block.flips ? -1 : 1;
        const double tolerance = tolerance_;
        const Amounts chance = block.probability;
        double largest = sizes.gain;
        for_each_lane(block.lanes, [&](std::size_t i, std::size_t lane) {
            const double* next = &rows[places_[i] * width()];
            for (std::size_t column = 0; column < width(); ++column)
                row[column] = next[column] * (column == 0 ? sign : 1) + gains[column];
            for (std::size_t column = 0; earns && column < values(); ++column) {
                const double earned = block.earnings[column].real(lane);
                largest = std::max(largest, std::abs(earned));
                row[column] += earned;
            }
            if (is_whole) return offer(lane, row, tolerance);
            const double weight = chance.real(lane);
            for (std::size_t column = 0; column < width(); ++column)
                moves[lane * width() + column] += weight * row[column];
        });
        sizes.gain = largest;
    }

    // The first move that the bounds cannot tell from the best is the one followed.
    void offer(std::size_t lane, const double* __restrict row, double tolerance) {
        double* __restrict best = &best_[lane * width()];
        const std::size_t own = values() == 1 ? 0 : movers_[lane];
        const double most = std::max(best[own], row[own]);
        const bool is_better = row[own] > best[own] + tolerance;
        if (values() > 1 && !is_better && row[own] >= best[own] - tolerance) {
            for (std::size_t column = 0; column < values(); ++column)
                sizes.tie = std::max(sizes.tie, 2 * std::abs(row[column] - best[column]));
        }
        const double* followed = is_better ? row : best;
        for (std::size_t column = fixed != 0 ? 1 : 0; column < width(); ++column)
            best[column] = followed[column];
        best[own] = most;
    }

    void note_where_it_leads(const OutcomeBlock& block, bool is_inner) {
        const Amounts chance = block.probability;
        if (!lists_) {
            if (is_inner && !block.flips) return;
            double* __restrict sums = is_inner ? turning_.data() : leaving_.data();
            return for_each_lane(block.lanes,
                                 [=](std::size_t, std::size_t lane) { sums[lane] += chance.real(lane); });
        }
        for_each_lane(block.lanes, [&](std::size_t i, std::size_t lane) {
            if (!is_inner) return void(flags_[lane] |= Choices::leaves);
            lists_of_lanes_[lane].targets.push_back(places_[i]);
            lists_of_lanes_[lane].weights.push_back(block.flips ? -chance.real(lane) : chance.real(lane));
            for (const Amounts& earned : block.earnings) {
                if (earned.real(lane) > 0 || (earned.real(lane) < 0 && tally_.ledger.players > 1))
                    flags_[lane] |= Choices::earns;
            }
        });
    }

    // Coming back with the other player to move counts against the value twice.
    void repeat_until_leaving(Lanes lanes) {
        double least = sizes.least_leaving;
        for (const std::uint16_t lane : lanes) {
            const double leaving = std::exchange(leaving_[lane], 0);
            least = std::min(least, leaving);
            moves_[lane * width()] /= leaving + 2 * std::exchange(turning_[lane], 0);
            for (std::size_t column = 1; column < width(); ++column)
                moves_[lane * width() + column] /= leaving;
        }
        if (least == 0) throw Unsuitable{stalling};
        sizes.least_leaving = least;
    }

    void gather(std::size_t count, Choices& all) {
        std::size_t choices = 0;
        std::size_t links = 0;
        for (std::size_t lane = 0; lane < count; ++lane) {
            choices += lists_of_lanes_[lane].flags.size();
            links += lists_of_lanes_[lane].targets.size();
        }
        all.first_choice.reserve(count + 1);
        all.first_link.reserve(choices + 1);
        all.flags.reserve(choices);
        all.constants.reserve(choices * width());
        all.targets.reserve(links);
        all.weights.reserve(links);
        const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Choices& list = lists_of_lanes_[lane];
            for (const Index end : list.first_link)
                all.first_link.push_back(static_cast<Index>(all.targets.size()) + end);
            append(all.flags, list.flags);
            append(all.constants, list.constants);
            append(all.targets, list.targets);
            append(all.weights, list.weights);
            all.first_choice.push_back(static_cast<Index>(all.flags.size()));
        }
        pass_.watch.advance();
    }

    const Tally& tally_;
    unsigned worker_;
    double* best_ = nullptr;
    double tolerance_ = 0;
    bool lists_ = false;
    bool has_loops_ = false;
    /// Of the blocks since a move last ended, which is at least what any lane has had.
    double weight_ = 0;
    double additions_ = 0;
    std::vector<double> moves_;
    std::vector<double> gains_;
    std::vector<double> nothing_;
    std::vector<double> row_;
    std::array<int, batch_lanes> movers_{};
    std::array<double, batch_lanes> leaving_{};
    std::array<double, batch_lanes> turning_{};
    std::array<std::uint8_t, batch_lanes> flags_{};
    std::array<Choices, batch_lanes> lists_of_lanes_;
};

template <std::size_t fixed>
Scored score_rows(Layers& layers, const Tally& tally) {
    using Part = Backward<double>::Part;
    Remarks remarks;
    Backward<double> pass(layers, tally, BatchPlan::Form::reals);
    std::deque<RealScorer<fixed>> scorers;
    while (scorers.size() < pass.watch.threads()) scorers.emplace_back(pass, tally, scorers.size());
    // Moves count as tied if the worst error so far, doubled for what this layer adds, cannot tell them
    // apart. Where that proves too little, the layer is done again.
    double worst = 0x1p-50;
    const auto score = [&](Part& part) {
        std::vector<Choices> batches(part.layer.has_inner_moves ? (part.size + batch_lanes - 1) / batch_lanes
                                                                : 0);
        pass.for_each_batch(part, [&](std::size_t first, std::size_t count, unsigned worker) {
            scorers[worker].score(part, first, count, 4 * worst,
                                  batches.empty() ? nullptr : &batches[first / batch_lanes]);
        });
        Gleaned gleaned{.remarks = remarks, .worst_error = worst};
        for (RealScorer<fixed>& scorer : scorers) gleaned.sizes.include(std::exchange(scorer.sizes, {}));
        if (batches.empty()) return gleaned;
        gleaned.within = gleaned.sizes.errors(part.layer.has_loops);
        gleaned.within.value += gleaned.sizes.tie;
        solve_inner_moves(layers, tally, batches, part.keys, part.rows.data(), gleaned.within,
                          gleaned.remarks);
        gleaned.sizes.made = largest_in(part.rows.data(), part.size, tally.values, tally.width);
        return gleaned;
    };
    const auto conclude = [&](Layer& layer, const Gleaned& gleaned) {
        remarks.include(gleaned.remarks);
        layer.errors = gleaned.sizes.errors(layer.has_loops);
        layer.largest = gleaned.sizes.made;
        const bool may_miss_ties = !layer.has_inner_moves && 2 * layer.errors.value > 4 * gleaned.worst_error;
        layer.errors.value += gleaned.sizes.tie;
        if (layer.has_inner_moves) layer.errors = gleaned.within;
        worst = std::max(gleaned.worst_error, layer.errors.value);
        return !may_miss_ties || !std::isfinite(worst);
    };
    pass.run(score, conclude);
    return {tally, remarks};
}

}  // namespace

Scored score_reals(Layers& layers) {
    const Phase phase(layers.task, "solving in decimals");
    const Tally tally(layers, Columns::Kind::reals);
    if (tally.values == 1 && tally.width == 2) return score_rows<2>(layers, tally);
    if (tally.values == 1 && tally.width == 3) return score_rows<3>(layers, tally);
    return score_rows<0>(layers, tally);
}

}  // namespace whowins::engine
