// The backward pass, and the three kinds of arithmetic that it can run in. Each makes a row of numbers for
// every position, and leaves the values in `Layer::values`.
#pragma once

#include <array>
#include <cassert>
#include <functional>
#include <map>
#include <type_traits>
#include <vector>

#include "engine/layers/layers.hpp"
#include "engine/store/key_finder.hpp"

namespace whowins::engine {

/// The columns of a row: the values kept, and then what is needed to tell how play turns out. Every column is
/// an expected sum of gains, so all follow the same move; only the first changes sign with the mover.
struct Tally {
    struct Gain {
        std::int64_t part = 0;
        std::int64_t whole = 1;
    };

    explicit Tally(const Layers& layers);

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
    [[nodiscard]] Forecast forecast(int mover, const std::vector<Number>& row) const;

    const Ledger& ledger;
    std::size_t values;
    std::size_t draws;  ///< Where its column begins. It and the next two may have none.
    std::size_t wins;   ///< One for each player, where a loss lets the others share the prize.
    std::size_t width;  ///< The moves, if counted, lie between the values and the draws.
};

/// How far doubles can be from the truth, in the columns of the values and in the others.
struct Errors {
    double value = 0;
    double forecast = 0;

    friend Errors larger(Errors left, Errors right) {
        return {std::max(left.value, right.value), std::max(left.forecast, right.forecast)};
    }
};

/// What a pass tells besides the stored values.
struct Scored {
    enum class Kind : std::uint8_t { verdicts, reals, fractions };

    Kind kind;
    Forecast forecast{};
    bool cyclic = false;
    bool has_large_cycles = false;  ///< Too large to solve exactly unasked.
    bool has_other_equilibria = false;
    bool has_telling_ties = false;
};

Scored score_verdicts(Layers& layers);
/// In doubles, with a proved bound.
Scored score_reals(Layers& layers);
/// Throws `TooCostly` unless `at_any_cost`.
Scored score_fractions(Layers& layers, bool at_any_cost);

/// Walks the layers from the last, and keeps open those that lower ones still move to.
template <class Value>
class Backward {
public:
    /// An open layer.
    struct Part {
        Part(Layer& layer, Watch& watch) : layer(layer), keys(layer.keys.unpack(watch)) {}

        Layer& layer;
        Keys keys;
        std::optional<KeyFinder> finder;
        std::conditional_t<std::is_trivially_copyable_v<Value>, BigArray<Value>, std::vector<Value>> rows{};
        Errors errors;   ///< If the rows are doubles,
        Errors largest;  ///< and then also their greatest sizes.

        [[nodiscard]] std::size_t size() const { return layer.keys.size(); }
    };

    /// One thread's sink, which can look next positions up.
    class Scorer : public OutcomeSink {
    public:
        explicit Scorer(Backward& pass) : pass_(pass) {}

    protected:
        /// Gives the rows of the block's layer, and sets `places_` to the row of each of its lanes.
        const Value* look_up(const OutcomeBlock& block) {
            auto& [rank, part, doubt] = known_[static_cast<std::size_t>(block.advance) % known_.size()];
            if (part == nullptr || rank != pass_.rank_ + block.advance)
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
        std::array<std::tuple<std::int64_t, Part*, int>, 509> known_{};
    };

    Backward(Layers& layers, std::size_t width, BatchPlan::Form amounts)
        : layers(layers),
          watch(layers.task.watch),
          width_(width),
          crew_(layers.task, {.amounts = amounts,
                              .checks = layers.seen.unfinished_lanes,
                              .rank_weights = layers.rank.weights}) {}

    /// `solve` fills a layer's rows, and `store` is given them once nothing else will read them.
    void run(const std::function<void(Part&)>& solve, const std::function<void(Part&, std::int64_t)>& store) {
        watch.begin("solving", "positions", layers.positions);
        std::multimap<std::int64_t, std::int64_t, std::greater<>>
            expiry;  // Open ranks, by their lowest source.
        for (auto entry = layers.by_rank.rbegin(); entry != layers.by_rank.rend(); ++entry) {
            rank_ = entry->first;
            Layer& layer = entry->second;
            Part& part = open.try_emplace(rank_, layer, watch).first->second;
            watch.expect(part.size() * width_ * sizeof(Value));
            if constexpr (std::is_trivially_copyable_v<Value>) {
                part.rows.resize_unfilled(part.size() * width_);
            } else {
                part.rows.resize(part.size() * width_);
            }
            const bool looks_within = layer.has_inner_moves || layer.has_loops;
            if (looks_within) index(part);
            solve(part);
            expiry.emplace(layer.lowest_source, rank_);
            for (; !expiry.empty() && expiry.begin()->first >= rank_; expiry.erase(expiry.begin())) {
                store(open.at(expiry.begin()->second), expiry.begin()->second);
                open.erase(expiry.begin()->second);
            }
            if (layer.lowest_source == rank_) continue;
            if (!looks_within) index(part);
            if (layers.dense) part.keys = {};
        }
        assert(open.empty());
    }

    /// Calls `work(first, count, worker)` on batches that cover the layer.
    void for_each_batch(const Part& part,
                        const std::function<void(std::size_t, std::size_t, unsigned)>& work) {
        // Threads only read what they share here, so much smaller layers repay them than when keys are found.
        layers.for_each_batch(part.size(), layers.task.tuning.wide_layer / 8, work);
    }
    void expand(const Part& part, std::size_t first, std::size_t count, unsigned worker, Scorer& scorer) {
        crew_[worker].expand(&part.keys[first * layers.task.ledger.words], count, scorer);
    }

    Layers& layers;
    Watch& watch;
    std::map<std::int64_t, Part> open;

private:
    void index(Part& part) {
        if (layers.dense) return layers.dense->place(part.keys, watch);
        part.finder.emplace(part.keys, layers.task.ledger.words, watch);
    }

    std::size_t width_;
    Crew crew_;
    std::int64_t rank_ = 0;
};

/// Adds up the forecasts of the starts, as their layers are stored.
class StartForecast {
public:
    StartForecast(const Layers& layers, const Tally& tally);

    /// `number(place, column)` reads the layer's rows.
    void include(const Layer& layer, std::int64_t rank,
                 const std::function<Number(std::size_t, std::size_t)>& number);

    Forecast total;

private:
    const Tally& tally_;
    std::multimap<std::int64_t, Outcome<Key>> starts_;
};

}  // namespace whowins::engine
