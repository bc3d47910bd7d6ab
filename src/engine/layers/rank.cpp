// A rank is fitted in stages. Each takes a measure, or a small sum of them, that none of the moves still left
// lowers; those that raise it are then accounted for. The stages are joined last to first, each with the
// least weight under which its own moves raise the whole. So a pip count arises from single cells, and the
// moves that are left at the end, which can form cycles, stay within a layer.
#include "engine/layers/rank.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace whowins::engine {
namespace {

using Vector = std::vector<std::int64_t>;
using Changes = std::vector<const Vector*>;

/// With more, a rank might overflow.
constexpr std::int64_t most_weight = 1 << 16;

/// Looks for the sum of a few measures that the most changes raise, and none lowers.
class Stage {
public:
    Stage(const Changes& left, std::size_t totals) : left_(&left) {
        constexpr std::size_t most_terms = 3;
        extend(0, left[0]->size(), 1);
        for (std::size_t count = 2; count <= most_terms && raised.empty(); ++count) extend(0, totals, count);
        for (const Vector* change : left) {
            if (of(*change) == 0) unmoved.push_back(change);
        }
    }

    [[nodiscard]] std::int64_t of(const Vector& change) const { return sum(terms, change); }

    std::vector<std::pair<std::size_t, std::int64_t>> terms;  ///< Measures with their weights.
    Changes raised;
    Changes unmoved;

private:
    static std::int64_t sum(const decltype(terms)& some, const Vector& change) {
        std::int64_t total = 0;
        for (const auto& [measure, weight] : some) total += weight * change[measure];
        return total;
    }

    void extend(std::size_t from, std::size_t end, std::size_t count) {
        constexpr std::size_t most_tries = 50'000;
        if (trial_.size() == count) return judge();
        for (std::size_t measure = from; measure < end && tries_ < most_tries; ++measure) {
            for (const std::int64_t weight : {1, -1, 2, -2}) {
                trial_.emplace_back(measure, weight);
                if (count > 1 || std::abs(weight) == 1) extend(measure + 1, end, count);
                trial_.pop_back();
            }
        }
    }

    void judge() {
        ++tries_;
        Changes found;
        for (const Vector* change : *left_) {
            const std::int64_t advance = sum(trial_, *change);
            if (advance < 0) return;
            if (advance > 0) found.push_back(change);
        }
        if (found.size() <= raised.size()) return;
        raised = std::move(found);
        terms = trial_;
    }

    const Changes* left_;
    decltype(terms) trial_;
    std::size_t tries_ = 0;
};

// Empty if a weight would be too large.
Vector combine(std::span<const Stage> stages, std::size_t measures) {
    Vector weights(measures);
    for (auto stage = stages.rbegin(); stage != stages.rend(); ++stage) {
        std::int64_t times = 0;
        for (const Vector* change : stage->raised) {
            const std::int64_t short_by =
                1 - std::inner_product(weights.begin(), weights.end(), change->begin(), std::int64_t{0});
            times = std::max(times, (short_by + stage->of(*change) - 1) / stage->of(*change));
        }
        for (const auto& [measure, weight] : stage->terms) {
            if (times > most_weight || std::abs(weights[measure] += times * weight) > most_weight) return {};
        }
    }
    return weights;
}

/// Picks one next position for each lane, each as likely as the others.
class Picker final : public OutcomeSink {
public:
    Picker(std::size_t words, std::size_t lanes, std::uint64_t seed)
        : next(words * lanes), seen(lanes), words_(words), random_(seed) {}

    void outcomes(const OutcomeBlock& block) override {
        for (const std::uint16_t lane : block.ending ? Lanes() : block.lanes) {
            random_ = mix(random_, 1);
            if ((random_ >> 32) * ++seen[lane] >> 32 != 0) continue;
            for (std::size_t word = 0; word < words_; ++word)
                next[lane * words_ + word] = block.next[word][lane];
        }
    }
    void end_move(Lanes /*lanes*/) override {}
    void restart(std::size_t lane) override { seen[lane] = 0; }

    std::vector<std::uint64_t> next;
    std::vector<std::uint64_t> seen;

private:
    std::size_t words_;
    std::uint64_t random_;
};

}  // namespace

std::string Rank::describe(const BatchGame& game) const {
    std::string text;
    for (std::size_t measure = 0; measure < weights.size(); ++measure) {
        const std::int64_t weight = weights[measure];
        if (weight == 0) continue;
        text += text.empty() ? (weight < 0 ? "-" : "") : weight < 0 ? " - " : " + ";
        text += (std::abs(weight) == 1 ? "" : fmt::format("{} * ", std::abs(weight))) +
                game.describe_measure(measure);
    }
    return text.empty() ? "0" : text;
}

RankFitter::RankFitter(const Task& task, Explorer& sample) : task_(task) {
    constexpr Index first_moves = 512;  // Often of a kind that never comes again, so none is skipped.
    constexpr std::size_t later_moves = 2048;
    const Graph& graph = sample.graph;
    const std::size_t stride = 1 + graph.edges.size() / later_moves;
    for (Index position = 0, seen = 0; position < graph.size(); ++position) {
        for (const Edge edge : graph.edges_from(position)) {
            if (!edge.ends() && (++seen <= first_moves || (mix(0, seen) >> 32) * stride >> 32 == 0))
                add_move(sample.keys.key(position), sample.keys.key(edge.target));
        }
    }
    play_at_random(sample);
}

void RankFitter::play_at_random(Explorer& sample) {
    const std::size_t plays = std::min<std::size_t>(32, sample.graph.size());
    const std::size_t most_moves = std::min<std::size_t>(256, task_.tuning.sample_positions);
    const std::size_t words = task_.ledger.words;
    std::vector<std::uint64_t> keys;
    for (std::size_t play = 0; play < plays; ++play) {
        const KeyView key = sample.keys.key(static_cast<Index>(play * sample.keys.size() / plays));
        keys.insert(keys.end(), key.begin(), key.end());
    }
    for (std::size_t move = 0; move < most_moves && !keys.empty(); ++move) {
        Picker picker(words, keys.size() / words, move);
        sample.successors().expand(keys.data(), picker.seen.size(), picker);
        std::vector<std::uint64_t> later;
        for (std::size_t lane = 0; lane < picker.seen.size(); ++lane) {
            if (picker.seen[lane] == 0) continue;
            const KeyView next(&picker.next[lane * words], words);
            add_move({&keys[lane * words], words}, next);
            later.insert(later.end(), next.begin(), next.end());
        }
        keys = std::move(later);
    }
}

void RankFitter::add_move(KeyView from, KeyView to) {
    if (std::ranges::equal(from, to)) return;
    const Ledger& ledger = task_.ledger;
    Vector change = ledger.batch->measures(to, ledger.mirrored);
    std::ranges::transform(change, ledger.batch->measures(from, ledger.mirrored), change.begin(),
                           std::minus());
    changes_.insert(std::move(change));
}

Rank RankFitter::fit(std::size_t most_stages) const {
    Changes left;
    for (const Vector& change : changes_) left.push_back(&change);
    std::vector<Stage> stages;
    while (!left.empty() && stages.size() < most_stages) {
        Stage stage(left, task_.ledger.batch->total_measures());
        if (stage.raised.empty()) break;
        left = stage.unmoved;
        stages.push_back(std::move(stage));
    }
    for (bool is_strict = left.empty(); !stages.empty(); stages.pop_back(), is_strict = false) {
        Vector weights = combine(stages, changes_.begin()->size());
        if (!weights.empty()) return {std::move(weights), is_strict, stages.size()};
    }
    return {{}, false, 0};
}

}  // namespace whowins::engine
