// The backward pass, and the three kinds of arithmetic that it can run in. Each makes a row of numbers for
// every position, and leaves them in the layers.
#pragma once

#include <array>
#include <cassert>
#include <functional>
#include <map>
#include <type_traits>
#include <vector>

#include "engine/cost.hpp"
#include "engine/layers/gleaned.hpp"
#include "engine/spill/passes.hpp"
#include "engine/store/key_finder.hpp"
#include "engine/verdict.hpp"
#include "numbers/words.hpp"

namespace whowins::engine {

/// Every column is an expected sum of gains, so all follow the same move; only the first changes sign with
/// the mover.
struct Tally : Columns {
    struct Gain {
        std::int64_t part = 0;
        std::int64_t whole = 1;
    };

    Tally(const Layers& layers, Kind kind);

    /// What an outcome adds to a column, apart from its earnings.
    [[nodiscard]] Gain gain(std::size_t column, Ending ending, int length) const {
        if (column >= values && column < draws) return {length};
        if (!ledger.for_prize || !ending) return {};
        const bool is_draw = ending.kind == Ending::Kind::draw;
        if (column >= draws && column < wins) return {is_draw ? 1 : 0};
        if (ledger.one_value) return {ledger.prize_of_mover(ending)};
        const auto players = static_cast<std::int64_t>(ledger.players);
        if (is_draw) return {column < values ? 1 : 0, players};
        const std::size_t player = column < values ? column : column - wins;
        if (ending.kind == Ending::Kind::share)
            return {ending.player >> player & 1,
                    column < values ? std::popcount(static_cast<unsigned>(ending.player)) : 1};
        const bool is_named = static_cast<std::size_t>(ending.player) == player;
        if (ending.kind == Ending::Kind::win) return {is_named ? 1 : 0};
        return {is_named ? 0 : 1, column < values ? players - 1 : 1};
    }

    const Ledger& ledger;
};

/// What a pass tells besides the stored rows.
struct Scored {
    Columns columns{};
    Remarks remarks{};
};

Scored score_verdicts(Layers& layers);
/// In doubles, with a proved bound.
Scored score_reals(Layers& layers);
/// Throws `TooCostly` unless `at_any_cost`.
Scored score_fractions(Layers& layers, bool at_any_cost);

/// Walks the layers from the last, and keeps open those that lower ones still move to. If layers spill, it is
/// given a part of one at a time, with just the positions that those move to.
template <class Value>
class Backward final : private Workbench {
    static constexpr bool is_long = std::is_same_v<Value, mpz_class>;
    static constexpr bool is_whole = is_long || std::is_same_v<Value, std::int64_t>;

public:
    /// An open layer, or some of it.
    struct Part {
        Part(Layer& layer, Keys keys, std::size_t size) : layer(layer), keys(std::move(keys)), size(size) {}

        Layer& layer;
        Keys keys;
        std::size_t size;
        std::optional<KeyFinder> finder;
        std::conditional_t<is_long, std::vector<Value>, BigArray<Value>> rows{};
    };

    /// Fills a part's rows.
    using Score = std::function<Gleaned(Part&)>;
    /// Hears what all of a layer showed. False if it is to be done again.
    using Conclude = std::function<bool(Layer&, const Gleaned&)>;

    /// One thread's sink, which can look next positions up.
    class Scorer : public OutcomeSink {
    public:
        explicit Scorer(Backward& pass) : pass_(pass) {}

    protected:
        /// Gives the rows of the block's layer, and sets `places_` to the row of each of its lanes.
        const Value* look_up(const OutcomeBlock& block) {
            auto& [rank, part, doubt, era] = known_[static_cast<std::size_t>(block.advance) % known_.size()];
            if (std::exchange(era, pass_.era_) != pass_.era_ || rank != pass_.rank_ + block.advance)
                part = &pass_.open.at(rank = pass_.rank_ + block.advance);
            if (const std::optional<DenseKeys>& dense = pass_.layers.dense) {
                dense->find(block.next[0], block.lanes, places_.data());
            } else {
                part->finder->find(block.next, block.lanes, places_.data(), doubt);
            }
            looked_at_ = part;
            return part->rows.data();
        }

        Backward& pass_;
        const Part* looked_at_ = nullptr;
        std::array<Index, batch_lanes> places_{};

    private:
        std::array<std::tuple<std::int64_t, Part*, int, std::uint64_t>, cached_advances> known_{};
    };

    Backward(Layers& layers, const Columns& columns, BatchPlan::Form amounts)
        : layers(layers),
          watch(layers.task.watch),
          columns_(columns),
          crew_(layers.task, {.amounts = amounts,
                              .checks = layers.seen.unfinished_lanes,
                              .rank_weights = layers.rank.weights}) {}

    void run(Score score, Conclude conclude = nullptr) {
        score_ = std::move(score);
        conclude_ = std::move(conclude);
        watch.begin("solving", "positions", layers.positions);
        layers.spill != nullptr ? score_spilled(layers, *this) : run_in_memory();
    }

    /// Calls `work(first, count, worker)` on batches that cover the layer.
    void for_each_batch(const Part& part,
                        const std::function<void(std::size_t, std::size_t, unsigned)>& work) {
        // Threads only read what they share here, so much smaller layers repay them than when keys are found.
        layers.for_each_batch(part.size, layers.task.tuning.wide_layer / 8, work);
    }
    void expand(const Part& part, std::size_t first, std::size_t count, unsigned worker, Scorer& scorer) {
        crew_[worker].expand(&part.keys[first * layers.task.ledger.words], count, scorer);
    }

    Layers& layers;
    Watch& watch;
    std::map<std::int64_t, Part> open;
    Value denominator = 1;  ///< Of all the open rows, if they are fractions.

private:
    void run_in_memory() {
        // Open ranks, by their lowest source.
        std::multimap<std::int64_t, std::int64_t, std::greater<>> expiry;
        for (auto entry = layers.by_rank.rbegin(); entry != layers.by_rank.rend(); ++entry) {
            rank_ = entry->first;
            Layer& layer = entry->second;
            open_part(rank_, layer.keys.unpack(watch));
            Part& part = open.at(rank_);
            const bool looks_within = layer.has_inner_moves || layer.has_loops;
            if (looks_within) index(part);
            while (!conclude(layer, score_(part))) continue;
            expiry.emplace(layer.lowest_source, rank_);
            for (; !expiry.empty() && expiry.begin()->first >= rank_; expiry.erase(expiry.begin())) {
                store(open.at(expiry.begin()->second));
                open.erase(expiry.begin()->second);
            }
            if (layer.lowest_source == rank_) continue;
            if (!looks_within) index(part);
            if (layers.dense) part.keys = {};
        }
        assert(open.empty());
    }

    void index(Part& part) {
        if (layers.dense) return layers.dense->place(part.keys, watch);
        part.finder.emplace(part.keys, layers.task.ledger.words, watch);
    }

    /// A cell as `Columns` has it.
    static auto at_rest(const Value& cell) {
        if constexpr (std::is_same_v<Value, Verdict>) {
            return folded(cell);
        } else {
            return std::bit_cast<std::int64_t>(cell);
        }
    }

    void store(Part& part) {
        const std::size_t width = columns_.width;
        const bool keeps_all = part.layer.has_start || layers.task.keeping.for_saving;
        StoredRows& stored = part.layer.values = {.width = keeps_all ? width : columns_.values,
                                                  .denominator = common_denominator()};
        if constexpr (is_long) {
            stored.long_numerators.reserve(part.size * stored.width);
            for (std::size_t at = 0; at < part.rows.size(); ++at) {
                if (at % width < stored.width) stored.long_numerators.push_back(std::move(part.rows[at]));
            }
        } else {
            for (std::size_t column = 0; column < stored.width; ++column) {
                stored.columns.emplace_back(
                    part.size,
                    [cells = &part.rows[column], width](std::size_t at) {
                        return at_rest(cells[at * width]);
                    },
                    watch);
            }
        }
    }

    [[nodiscard]] std::size_t bytes_of_row() const override {
        const std::size_t limbs = is_long ? mpz_size(common_denominator().get_mpz_t()) + 3 : 0;
        return columns_.width * (sizeof(Value) + 2 * limbs * sizeof(mp_limb_t));
    }

    void open_part(std::int64_t rank, Keys keys) override {
        const std::size_t size = keys.size() / layers.task.ledger.words;
        Part& part = open.try_emplace(rank, layers.by_rank.at(rank), std::move(keys), size).first->second;
        watch.expect(size * columns_.width * sizeof(Value));
        if constexpr (is_long) {
            part.rows.resize(size * columns_.width);
        } else {
            part.rows.resize_unfilled(size * columns_.width);
        }
    }

    void fill(std::int64_t rank, std::size_t first, const Rows& rows) override {
        Value* cell = &open.at(rank).rows[first * columns_.width];
        if constexpr (is_long) {
            const mpz_class factor = denominator / rows.denominator;
            for (std::size_t at = 0; at < rows.size() * rows.width; ++at) cell[at] = rows.whole(at) * factor;
        } else if constexpr (is_whole) {
            const std::int64_t factor = denominator / to_word<std::int64_t>(rows.denominator);
            for (const std::int64_t word : rows.words) {
                if (__builtin_mul_overflow(word, factor, cell) || *cell++ == INT64_MIN) throw Overflow{};
            }
        } else if constexpr (std::is_same_v<Value, Verdict>) {
            for (const std::int64_t word : rows.words) *cell++ = folded(static_cast<Verdict>(word));
        } else {
            for (const std::int64_t word : rows.words) *cell++ = std::bit_cast<double>(word);
        }
    }

    Gleaned score_part(std::int64_t rank) override {
        rank_ = rank;
        for (auto& [its_rank, part] : open) {
            if (its_rank != rank || part.layer.has_inner_moves || part.layer.has_loops) index(part);
        }
        return score_(open.at(rank));
    }

    [[nodiscard]] Rows rows_of_part(std::size_t first, std::size_t count) const override {
        Rows rows{columns_.width, common_denominator()};
        const std::span cells(&open.at(rank_).rows[first * rows.width], count * rows.width);
        if constexpr (is_long) {
            rows.longs.assign(cells.begin(), cells.end());
        } else {
            rows.words.resize(cells.size());
            std::ranges::transform(cells, rows.words.begin(), at_rest);
        }
        return rows;
    }

    void close_parts() override {
        open.clear();
        ++era_;
    }

    [[nodiscard]] mpz_class common_denominator() const override {
        if constexpr (is_long)
            return denominator;
        else if constexpr (is_whole)
            return from_word(denominator);
        else
            return 1;
    }

    void admit(const mpz_class& other) override {
        assert(open.empty());
        const mpz_class both = lcm(common_denominator(), other);
        if constexpr (is_long) {
            denominator = both;
        } else if constexpr (is_whole) {
            if (!is_below(both, INT64_MAX)) throw Overflow{};
            denominator = to_word<std::int64_t>(both);
        }
    }

    bool conclude(Layer& layer, const Gleaned& gleaned) override {
        return !conclude_ || conclude_(layer, gleaned);
    }

    Columns columns_;
    Crew crew_;
    Score score_;
    Conclude conclude_;
    std::int64_t rank_ = 0;
    /// Counts the times that the parts were closed, so that no scorer holds on to one.
    std::uint64_t era_ = 1;
};

}  // namespace whowins::engine
