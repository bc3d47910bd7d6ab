// Chooses the arithmetic of the backward pass, and answers from what it stored.
#include <fmt/format.h>

#include <bit>

#include "engine/cost.hpp"
#include "engine/layers/backward.hpp"
#include "engine/saved/writer.hpp"
#include "numbers/interval.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {
namespace {

/// The layers, once they have rows. If they spill, a whole team must ask for a row together.
struct Finished {
    [[nodiscard]] Row row_of(const Ledger& ledger, KeyView position) const {
        const Key key = ledger.stored(position);
        const auto entry = by_rank.find(ledger.batch->rank(key, rank.weights));
        if (entry == by_rank.end()) fail_unreached();
        const Layer& layer = entry->second;
        return {spill != nullptr ? fetch_row(*spill, layer, key) : layer.values.rows(layer.keys.find(key), 1),
                layer.errors};
    }

    const std::map<std::int64_t, Layer>& by_rank;
    const Rank& rank;
    Spill* spill;
};

class LayeredSolution final : public RowSolution {
public:
    LayeredSolution(const Traits& traits, Layers& layers, const Columns& columns)
        : RowSolution(traits, layers.task.ledger, columns),
          rank_(std::move(layers.rank)),
          by_rank_(std::move(layers.by_rank)),
          spill_(layers.spill) {}

    void write(SolutionWriter* writer) const override {
        if (writer != nullptr) writer->describe(traits, ledger_, columns_, rank_.weights);
        if (spill_ != nullptr) return write_spilled(*spill_, by_rank_, writer);
        for (const auto& [rank, layer] : by_rank_) {
            writer->add_layer(rank, layer.errors, layer.size,
                              [&own = layer](std::size_t first, std::size_t count) {
                                  return SolutionWriter::Block{own.keys.unpack(first, count),
                                                               own.values.rows(first, count)};
                              });
        }
    }

private:
    [[nodiscard]] Row row_of(KeyView position) const override {
        return Finished{by_rank_, rank_, spill_}.row_of(ledger_, position);
    }

    Rank rank_;
    std::map<std::int64_t, Layer> by_rank_;
    Spill* spill_;
};

// Whether the bounds at the start are as tight as every answer promises. Where positions repeat, a win that
// looks certain may well be, and only the stored graph can tell.
bool serves(const Layers& layers, const Scored& reals) {
    const Ledger& ledger = layers.task.ledger;
    for (const Outcome<Key>& start : ledger.game.start()) {
        if (start.ending) continue;
        const Row row = Finished{layers.by_rank, layers.rank, layers.spill}.row_of(ledger, start.next);
        for (std::size_t column = 0; column < ledger.width; ++column) {
            const auto value = std::bit_cast<double>(row.cells.words[column]);
            const Interval bounds(round_down(value - row.errors.value), round_up(value + row.errors.value));
            if (!bounds.is_tight()) return false;
            const double least = ledger.players == 2 ? -1 : 0;
            if (ledger.for_prize && (reals.remarks.cyclic || layers.seen.loops) && ledger.one_value &&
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
        const Scored reals = score_reals(layers);
        if (reals.remarks.has_large_cycles && serves(layers, reals)) return reals;
        if (reals.remarks.cyclic) throw Unsuitable{exact_cycles};
    }
    try {
        if (!wants_reals) return score_fractions(layers, precision == Precision::exact);
    } catch (const TooCostly&) {
        wants_reals = true;
    }
    const Scored reals = score_reals(layers);
    return serves(layers, reals) ? reals : score_fractions(layers, true);
}

Scored find_and_score(Layers& layers, const Traits& known, Explorer& sample, Precision precision) {
    const bool may_spill = layers.task.keeping.spill != nullptr;
    try {
        layers.find(known, sample);
        return score(layers, precision);
    } catch (Error& error) {
        // A game that needs the disk has no room for its graph.
        if (error.cause == Cause::in_rules && !may_spill)
            throw Unsuitable{"the rules go wrong somewhere, and the way there is to be shown"};
        if (error.cause == Cause::memory && !may_spill && !layers.rank.weights.empty())
            error.hint = "let 'solve' keep layers on the disk, with --scratch DIR; or " + error.hint;
        throw;
    }
}

}  // namespace

Tally::Tally(const Layers& layers, Kind kind)
    : Columns{kind, layers.task.ledger.width}, ledger(layers.task.ledger) {
    const bool counts_moves = layers.seen.chance || ledger.game.start().size() > 1;
    draws = values + (counts_moves ? 1 : 0);
    wins = draws + (layers.seen.draws ? 1 : 0);
    width = wins + (layers.seen.losses && !ledger.one_value ? ledger.players : 0);
}

Rows StoredRows::rows(std::size_t first, std::size_t count) const {
    Rows rows{width, denominator};
    if (columns.empty()) {
        const auto wanted = std::span(long_numerators).subspan(first * width, count * width);
        rows.longs.assign(wanted.begin(), wanted.end());
        return rows;
    }
    rows.words.resize(count * width);
    for (std::size_t column = 0; column < width; ++column) {
        for (std::size_t at = 0; at < count; ++at)
            rows.words[at * width + column] = columns[column][first + at];
    }
    return rows;
}

std::unique_ptr<Solution> solve_by_layers(const Task& task, const Traits& known, Explorer& sample,
                                          Precision precision) {
    const Ledger& ledger = task.ledger;
    Layers layers(task, sample);
    const auto [columns, remarks] = find_and_score(layers, known, sample, precision);
    const bool is_verdict = columns.kind == Columns::Kind::verdicts;
    const Traits traits{.method = is_verdict && (layers.seen.inner_moves || layers.seen.loops)
                                      ? "retrograde analysis, a layer at a time"
                                  : remarks.cyclic ? "iteration, a layer at a time"
                                                   : "backward induction, a layer at a time",
                        .positions = layers.positions,
                        .is_complete = true,
                        .is_exact = columns.kind != Columns::Kind::reals,
                        .mirrored = ledger.mirrored,
                        .folded = ledger.classes != nullptr,
                        .has_chance = layers.seen.chance && ledger.may_draw,
                        .is_verdict = is_verdict,
                        .cyclic = !is_verdict && (remarks.cyclic || layers.seen.loops),
                        .has_other_equilibria = remarks.has_other_equilibria,
                        .has_telling_ties = remarks.has_telling_ties};
    if (Profile* profile = task.profile) {
        profile->why = layers.rank.weights.empty() ? "no rank was found, so the game is one layer"
                       : layers.seen.inner_moves   ? "no move lowers the rank"
                       : layers.seen.loops         ? "every move raises the rank or stays where it is"
                                                   : "every move raises the rank";
        profile->store = fmt::format("sorted keys of {} bits, {}", ledger.batch->key_bits(),
                                     layers.spill != nullptr ? "in compressed blocks"
                                     : layers.dense          ? "which index an array"
                                                             : "found by hash tables");
        profile->rank = layers.rank.describe(*ledger.batch);
        profile->layers = layers.by_rank.size();
    }
    return std::make_unique<LayeredSolution>(traits, layers, columns);
}

}  // namespace whowins::engine
