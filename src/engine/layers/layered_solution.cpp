// Chooses the arithmetic of the backward pass, and answers from what it stored.
#include <fmt/format.h>

#include <bit>

#include "engine/cost.hpp"
#include "engine/layers/backward.hpp"
#include "engine/verdict.hpp"
#include "numbers/interval.hpp"
#include "numbers/words.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {
namespace {

Interval bounds_of(const Layer& layer, std::size_t column, std::size_t place) {
    const auto value = std::bit_cast<double>(layer.values.columns[column][place]);
    return {round_down(value - layer.values.error), round_up(value + layer.values.error)};
}

std::pair<const Layer&, std::size_t> locate(const std::map<std::int64_t, Layer>& by_rank, const Rank& rank,
                                            const Ledger& ledger, KeyView position) {
    const Key key = ledger.stored(position);
    const auto entry = by_rank.find(ledger.batch->rank(key, rank.weights));
    if (entry == by_rank.end()) fail_unreached();
    return {entry->second, entry->second.keys.find(key)};
}

class LayeredSolution final : public Solution {
public:
    LayeredSolution(const Traits& traits, Layers& layers, Scored scored)
        : Solution(traits),
          ledger_(layers.task.ledger),
          rank_(std::move(layers.rank)),
          by_rank_(std::move(layers.by_rank)),
          scored_(std::move(scored)) {}

    [[nodiscard]] Worth at(KeyView position) const override {
        const auto [layer, place] = locate(by_rank_, rank_, ledger_, position);
        const StoredValues& stored = layer.values;
        const int mover = ledger_.game.mover(position);
        if (traits.is_verdict)
            return worth_of(ledger_, mover, folded(static_cast<Verdict>(stored.columns[0][place])));
        std::vector<Number> kept;
        for (std::size_t column = 0; column < ledger_.width; ++column) {
            if (scored_.kind == Scored::Kind::reals) {
                kept.push_back(bounds_of(layer, column, place).number());
            } else if (stored.columns.empty()) {
                kept.emplace_back(
                    Rational(stored.long_numerators[place * ledger_.width + column], stored.denominator));
            } else {
                kept.emplace_back(
                    Rational(stored.columns[column][place], to_word<std::int64_t>(stored.denominator)));
            }
        }
        return {ledger_.payoffs(mover, std::move(kept))};
    }

    [[nodiscard]] Forecast forecast() const override {
        return traits.is_verdict ? forecast_of_verdicts(*this, ledger_.game) : scored_.forecast;
    }

private:
    Ledger ledger_;
    Rank rank_;
    std::map<std::int64_t, Layer> by_rank_;
    Scored scored_;
};

// Whether the bounds at the start are as tight as every answer promises. Where positions repeat, a win that
// looks certain may well be, and only the stored graph can tell.
bool serves(const Layers& layers, const Scored& reals) {
    const Ledger& ledger = layers.task.ledger;
    for (const Outcome<Key>& start : ledger.game.start()) {
        for (std::size_t column = 0; !start.ending && column < ledger.width; ++column) {
            const auto [layer, place] = locate(layers.by_rank, layers.rank, ledger, start.next);
            const Interval bounds = bounds_of(layer, column, place);
            if (!bounds.is_tight()) return false;
            const double least = ledger.players == 2 ? -1 : 0;
            if (ledger.for_prize && (reals.cyclic || layers.seen.loops) && ledger.one_value &&
                (bounds.high >= 1 || bounds.low <= least))
                throw Unsuitable{"only that can show whether its result is certain"};
        }
    }
    return true;
}

// Fractions unless they cost too much, as in `GraphValues`. How large the cycles are is learnt in doubles.
Scored score(Layers& layers, Precision precision) {
    const Ledger& ledger = layers.task.ledger;
    if (!layers.seen.chance && ledger.for_prize && ledger.one_value) return score_verdicts(layers);
    bool wants_reals = layers.seen.chance && precision == Precision::bounded;
    if (!wants_reals && layers.seen.chance && layers.seen.inner_moves && precision == Precision::automatic) {
        Scored reals = score_reals(layers);
        if (reals.has_large_cycles && serves(layers, reals)) return reals;
        if (reals.cyclic) throw Unsuitable{exact_cycles};
    }
    try {
        if (!wants_reals) return score_fractions(layers, precision == Precision::exact);
    } catch (const TooCostly&) {
        wants_reals = true;
    }
    Scored reals = score_reals(layers);
    return serves(layers, reals) ? std::move(reals) : score_fractions(layers, true);
}

}  // namespace

Tally::Tally(const Layers& layers) : ledger(layers.task.ledger), values(ledger.width) {
    const bool counts_moves = layers.seen.chance || ledger.game.start().size() > 1;
    draws = values + (counts_moves ? 1 : 0);
    wins = draws + (layers.seen.draws ? 1 : 0);
    width = wins + (layers.seen.losses && !ledger.one_value ? ledger.players : 0);
}

Forecast Tally::forecast(int mover, const std::vector<Number>& row) const {
    Forecast found{{row.begin() + static_cast<std::ptrdiff_t>(wins), row.end()},
                   wins > draws ? row[draws] : 0};
    found.moves = draws > values ? std::optional(row[values]) : std::nullopt;
    if (ledger.for_prize && found.wins.empty())
        found.wins = chances_of_winning(
            ledger.payoffs(mover, {row.begin(), row.begin() + static_cast<std::ptrdiff_t>(values)}),
            found.undecided);
    return found;
}

StartForecast::StartForecast(const Layers& layers, const Tally& tally) : tally_(tally) {
    for (Outcome<Key>& start : tally.ledger.game.start()) {
        if (start.ending) continue;
        const std::int64_t rank =
            tally.ledger.batch->rank(tally.ledger.stored(start.next), layers.rank.weights);
        starts_.emplace(rank, std::move(start));
    }
}

void StartForecast::include(const Layer& layer, std::int64_t rank,
                            const std::function<Number(std::size_t, std::size_t)>& number) {
    for (auto [entry, end] = starts_.equal_range(rank); entry != end; ++entry) {
        const Outcome<Key>& start = entry->second;
        const std::size_t place = layer.keys.find(tally_.ledger.stored(start.next));
        std::vector<Number> row;
        while (row.size() < tally_.width) row.push_back(number(place, row.size()));
        total.add(start.probability, tally_.forecast(tally_.ledger.game.mover(start.next), row));
    }
}

std::unique_ptr<Solution> solve_by_layers(const Task& task, const Traits& known, Explorer& sample,
                                          Precision precision) {
    const Ledger& ledger = task.ledger;
    std::optional<Layers> layers;
    try {
        layers.emplace(task, known, sample);
    } catch (const Error& error) {
        if (error.cause != Cause::in_rules) throw;
        throw Unsuitable{"the rules go wrong somewhere, and the way there is to be shown"};
    }
    Scored scored = score(*layers, precision);
    const bool is_verdict = scored.kind == Scored::Kind::verdicts;
    const Traits traits{.method = is_verdict && (layers->seen.inner_moves || layers->seen.loops)
                                      ? "retrograde analysis, a layer at a time"
                                  : scored.cyclic ? "iteration, a layer at a time"
                                                  : "backward induction, a layer at a time",
                        .positions = layers->positions,
                        .is_complete = true,
                        .is_exact = scored.kind != Scored::Kind::reals,
                        .mirrored = ledger.mirrored,
                        .folded = ledger.classes != nullptr,
                        .has_chance = layers->seen.chance && ledger.may_draw,
                        .is_verdict = is_verdict,
                        .cyclic = !is_verdict && (scored.cyclic || layers->seen.loops),
                        .has_other_equilibria = scored.has_other_equilibria,
                        .has_telling_ties = scored.has_telling_ties};
    if (Profile* profile = task.profile) {
        profile->why = layers->rank.weights.empty() ? "no rank was found, so the game is one layer"
                       : layers->seen.inner_moves   ? "no move lowers the rank"
                       : layers->seen.loops         ? "every move raises the rank or stays where it is"
                                                    : "every move raises the rank";
        profile->store = fmt::format("sorted keys of {} bits, {}", ledger.batch->key_bits(),
                                     layers->dense ? "which index an array" : "found by hash tables");
        profile->rank = layers->rank.describe(*ledger.batch);
        profile->layers = layers->by_rank.size();
    }
    return std::make_unique<LayeredSolution>(traits, *layers, std::move(scored));
}

}  // namespace whowins::engine
