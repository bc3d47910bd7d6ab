#include "engine/layers/layered_solution.hpp"

#include "engine/cost.hpp"
#include "engine/layers/backward.hpp"
#include "engine/layers/rank.hpp"
#include "engine/layers/scorers.hpp"
#include "numbers/interval.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {
namespace {

/// Where a position's value is kept.
struct Address {
    std::size_t layer;
    std::size_t shard;
    std::size_t index;
};

using Reader = std::function<Worth(Address, int mover)>;

template <class Values>
const auto& value_at(const Values& values, Address address) {
    return values[address.layer][address.shard][address.index];
}

class LayeredSolution final : public Solution {
public:
    [[nodiscard]] Worth at(KeyView position) const override {
        return read(address(position), layers->ledger.game.mover(position));
    }

    [[nodiscard]] std::optional<Forecast> forecast(KeyView position, bool at_any_cost) const override {
        if (is_verdict) return forecast_of(at(position));
        constexpr std::uint64_t cheap_positions = 1'000'000;
        if (!at_any_cost && positions > cheap_positions) return std::nullopt;
        std::call_once(forecasting_, [&] {
            Backward<ForecastScorer> pass(*layers);
            forecasts_ = pass.run();
            for (unsigned worker = 0; worker < layers->watch.threads(); ++worker)
                most_outcomes_ = std::max(most_outcomes_, pass.scorer(worker).most_outcomes);
        });
        // All terms are positive, so each layer adds a relative error.
        const double error = static_cast<double>((most_outcomes_ + 9) * forecasts_.size()) * 0x1p-52;
        const auto around = [&](double sum) {
            return sum == 0 ? Number()
                            : Number::between(round_down(sum * (1 - error)), round_up(sum * (1 + error)));
        };
        const ForecastScorer::Value& found = value_at(forecasts_, address(position));
        Forecast forecast{{}, around(found.drawn), around(found.moves)};
        if (layers->ledger.for_prize)
            forecast.wins = chances_of_winning(at(position).value, forecast.undecided);
        return forecast;
    }

    std::unique_ptr<Layers> layers;
    Reader read;

private:
    [[nodiscard]] Address address(KeyView position) const {
        const Key key = layers->ledger.stored(position);
        const auto entry = layers->by_rank.find(layers->rank(key));
        if (entry == layers->by_rank.end()) fail_unreached();
        const Layer& layer = entry->second;
        const std::size_t shard = shard_of(hash_words(key), layer.shards.size());
        return {layer.number, shard, layer.shards[shard].find(key)};
    }

    mutable std::once_flag forecasting_;
    mutable std::vector<Backward<ForecastScorer>::LayerValues> forecasts_;
    mutable std::size_t most_outcomes_ = 0;
};

Reader solve_verdicts(Layers& layers) {
    return [&layers, values = Backward<VerdictScorer>(layers).run()](Address address, int mover) {
        return worth_of(layers.ledger, mover, value_at(values, address));
    };
}

Reader solve_wholes(Layers& layers) {
    return [&layers, values = Backward<WholeScorer>(layers).run()](Address address, int mover) {
        return Worth{layers.ledger.payoffs(mover, {value_at(values, address)})};
    };
}

// Empty if the bound is not tight enough.
Reader solve_floats(Layers& layers) {
    Backward<FloatScorer> pass(layers);
    auto values = pass.run();
    FloatScorer::Error error;
    for (unsigned worker = 0; worker < layers.watch.threads(); ++worker) {
        const FloatScorer::Error& own = pass.scorer(worker).error;
        error = {std::max(error.most_outcomes, own.most_outcomes),
                 std::max(error.largest_gain, own.largest_gain),
                 std::max(error.largest_value, own.largest_value)};
    }
    const double bound = error.per_layer() * static_cast<double>(values.size());
    const auto around = [bound](double value) {
        return Interval(round_down(value - bound), round_up(value + bound));
    };
    if (!around(value_at(values, {0, 0, 0})).is_tight()) return {};
    return [&layers, around, values = std::move(values)](Address address, int mover) {
        return Worth{layers.ledger.payoffs(mover, {around(value_at(values, address)).number()})};
    };
}

class ExactPass {
public:
    ExactPass(Layers& layers, bool demanded)
        : layers_(layers),
          budget_(demanded),
          pass_(layers, denominator_),
          denominators_(layers.by_rank.size()) {}

    Reader run() {
        auto values = pass_.run([&](const Layer& layer) { share_denominator(layer); });
        return [&layers = layers_, values = std::move(values), denominators = std::move(denominators_)](
                   Address address, int mover) {
            return Worth{layers.ledger.payoffs(
                mover, {Rational(value_at(values, address).numerator, denominators[address.layer])})};
        };
    }

private:
    void share_denominator(const Layer& layer) {
        mpz_class factor = 1;
        for (const auto& shard : pass_.values[layer.number]) {
            for (const ExactScorer::Value& value : shard) {
                if (value.divisor > 1) mpz_lcm_ui(factor.get_mpz_t(), factor.get_mpz_t(), value.divisor);
            }
            layers_.watch.advance();
        }
        denominator_ *= factor;
        rescale(layer.number, factor);
        for (auto entry = pass_.in_use.begin(); factor != 1 && entry != pass_.in_use.end(); ++entry)
            rescale(entry->second.layer, factor);
        if (mpz_sizeinbase(denominator_.get_mpz_t(), 2) > affordable_bits) judge_cost(layer);
    }

    void rescale(std::size_t layer, const mpz_class& factor) {
        denominators_[layer] = denominator_;
        for (std::size_t shard = 0; factor != 1 && shard < pass_.values[layer].size(); ++shard) {
            layers_.watch.expect(pass_.values[layer][shard].size() * mpz_size(factor.get_mpz_t()) * 8);
            for (ExactScorer::Value& value : pass_.values[layer][shard]) {
                value.numerator *= factor;
                if (value.divisor > 1)
                    mpz_divexact_ui(value.numerator.get_mpz_t(), value.numerator.get_mpz_t(),
                                    std::exchange(value.divisor, 1));
            }
            layers_.watch.advance();
        }
    }

    // The shared denominator can be far longer than any value needs; then separate fractions do better.
    void judge_cost(const Layer& layer) {
        for (const auto& shard : pass_.values[layer.number]) {
            for (std::size_t index = 0; index < shard.size(); index += 256) {
                const Rational sample(shard[index].numerator, denominator_);
                budget_.charge(sample, std::min<std::size_t>(256, shard.size() - index));
                longest_ = std::max(longest_, mpz_sizeinbase(sample.denominator().get_mpz_t(), 2));
            }
        }
        if (mpz_sizeinbase(denominator_.get_mpz_t(), 2) > 16 * longest_ + 4 * affordable_bits)
            throw Unsuitable{};
    }

    Layers& layers_;
    ExactBudget budget_;
    mpz_class denominator_ = 1;
    Backward<ExactScorer> pass_;
    std::vector<mpz_class> denominators_;
    std::size_t longest_ = 0;
};

Reader solve_layers(Layers& layers, Precision precision) {
    if (!layers.has_chance && layers.ledger.for_prize) return solve_verdicts(layers);
    if (!layers.has_chance && !layers.has_fractions) return solve_wholes(layers);
    try {
        if (precision != Precision::bounded) return ExactPass(layers, precision == Precision::exact).run();
    } catch (const TooCostly&) {
        return solve_layers(layers, Precision::bounded);
    }
    Reader bounded = solve_floats(layers);
    return bounded ? std::move(bounded) : ExactPass(layers, true).run();
}

}  // namespace

std::unique_ptr<Solution> solve_by_layers(const Ledger& ledger, const Graph& sample, const KeyIndex& keys,
                                          Precision precision, Watch& watch, const Tuning& tuning) {
    if (ledger.batch == nullptr || !ledger.one_value) return nullptr;
    const std::optional<std::vector<std::int64_t>> weights = guess_rank(*ledger.batch, sample, keys);
    if (!weights) return nullptr;
    auto solution = std::make_unique<LayeredSolution>();
    solution->layers = std::make_unique<Layers>(ledger, *weights, sample.has_chance, watch, tuning);
    Layers& layers = *solution->layers;
    try {
        layers.discover();
        // Only the graph can tell whether such late draws all come to the same thing, and so leave a forced
        // result.
        if (ledger.for_prize && layers.has_chance && !sample.has_chance && layers.positions < 10'000'000)
            return nullptr;
        solution->read = solve_layers(layers, precision);
    } catch (const Unsuitable&) {
        return nullptr;
    } catch (const Error& error) {
        if (error.place.line == 0) throw;
        return nullptr;
    }
    solution->method = "backward induction, a layer at a time";
    solution->positions = layers.positions;
    solution->has_chance = layers.has_chance;
    solution->is_verdict = !layers.has_chance && ledger.for_prize;
    return solution;
}

}  // namespace whowins::engine
