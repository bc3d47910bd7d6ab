#include "engine/layers/rank.hpp"

#include <numeric>
#include <set>

namespace whowins::engine {
namespace {

using Vector = std::vector<std::int64_t>;

/// Tries every choice of a few small weights, and keeps the one whose longest advance is shortest.
class Search {
public:
    explicit Search(const std::set<Vector>& changes) : changes_(changes), weights_(changes.begin()->size()) {}

    void extend(std::size_t from, int weights_left) {
        if (weights_left == 0) return judge();
        for (std::size_t measure = from; measure < weights_.size() && tries_ < 20'000; ++measure) {
            for (const std::int64_t weight : {1, -1, 2, -2}) {
                weights_[measure] = weight;
                extend(measure + 1, weights_left - 1);
            }
            weights_[measure] = 0;
        }
    }

    std::optional<Vector> best;

private:
    void judge() {
        ++tries_;
        std::int64_t longest = 0;
        for (const Vector& change : changes_) {
            const std::int64_t advance = weighted_sum(weights_, change);
            if (advance <= 0 || (best && advance >= shortest_)) return;
            longest = std::max(longest, advance);
        }
        best = weights_;
        shortest_ = longest;
    }

    const std::set<Vector>& changes_;
    Vector weights_;
    std::int64_t shortest_ = 0;
    std::size_t tries_ = 0;
};

}  // namespace

std::int64_t weighted_sum(const Vector& weights, const Vector& measures) {
    return std::inner_product(weights.begin(), weights.end(), measures.begin(), std::int64_t{0});
}

std::optional<Vector> guess_rank(const BatchGame& game, const Graph& sample, const KeyIndex& keys) {
    std::set<Vector> changes;
    const std::size_t stride = 1 + sample.edges.size() / 8192;
    for (Index position = 0, seen = 0; position < sample.size(); ++position) {
        for (const Edge edge : sample.edges_from(position)) {
            // Early moves are often of a kind that never comes again, so none of them is skipped.
            if (edge.ends() || (++seen > 1024 && mix(0, seen) % stride != 0)) continue;
            Vector change = game.measures(keys.key(edge.target));
            const Vector before = game.measures(keys.key(position));
            for (std::size_t i = 0; i < change.size(); ++i) change[i] -= before[i];
            changes.insert(std::move(change));
        }
    }
    if (changes.empty()) return std::nullopt;
    Search search(changes);
    for (int weights = 1; weights <= 4 && !search.best; ++weights) search.extend(0, weights);
    return search.best;
}

}  // namespace whowins::engine
