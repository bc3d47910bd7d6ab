// The extreme equilibria are the pairs of vertices, one of each player's best-response polytope, in which
// every strategy is either unplayed or a best response (Avis, Rosenberg, Savani and von Stengel). Two of them
// lie in one connected set of equilibria exactly when a chain of shared vertices joins them.
#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "lp/equilibria.hpp"
#include "lp/vertices.hpp"

namespace whowins::lp {
namespace {

using Kept = std::vector<std::uint32_t>;
using Bits = std::vector<std::uint64_t>;

// No equilibrium plays a strictly dominated strategy, and each one removed shrinks both polytopes.
bool drop_dominated(const Matrix& own, Kept& mine, const Kept& theirs, Watch& watch) {
    const auto dominates = [&](std::uint32_t better, std::uint32_t worse) {
        return std::all_of(theirs.begin(), theirs.end(),
                           [&](std::uint32_t other) { return own(better, other) > own(worse, other); });
    };
    Kept left;
    for (const std::uint32_t strategy : mine) {
        if (std::any_of(left.begin(), left.end(),
                        [&](std::uint32_t kept) { return dominates(kept, strategy); }))
            continue;
        std::erase_if(left, [&](std::uint32_t kept) { return dominates(strategy, kept); });
        left.push_back(strategy);
        watch.advance();
    }
    return std::exchange(mine, left).size() > left.size();
}

/// Finds the vertices that have all of some labels: by lookup among those with no label to spare, and through
/// a bit for each vertex and label among the rest.
class LabelIndex {
public:
    LabelIndex(const Vertices& vertices, std::size_t dimension, std::size_t labels)
        : vertices_(vertices), dimension_(dimension), having_(labels) {
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            if (count(labels_of(vertex)) > dimension) order_.push_back(vertex);
        }
        degenerate_ = order_.size();
        for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
            if (count(labels_of(vertex)) > dimension) continue;
            order_.push_back(vertex);
            hashes_.emplace_back(hash_words(labels_of(vertex)), vertex);
        }
        std::sort(hashes_.begin(), hashes_.end());
        for (std::size_t label = 0; label < labels; ++label) {
            having_[label].resize(order_.size() / 64 + 1);
            for (std::size_t at = 0; at < order_.size(); ++at)
                having_[label][at / 64] |= std::uint64_t{vertices.has(order_[at], label)} << at % 64;
        }
    }

    [[nodiscard]] std::vector<std::size_t> find(const Bits& wanted) const {
        std::vector<std::size_t> found;
        const bool is_full = count(wanted) == dimension_;
        const std::uint64_t hash = hash_words(wanted);
        for (auto entry = std::lower_bound(hashes_.begin(), hashes_.end(), std::pair(hash, std::size_t{0}));
             is_full && entry != hashes_.end() && entry->first == hash; ++entry) {
            if (std::equal(wanted.begin(), wanted.end(), labels_of(entry->second).begin()))
                found.push_back(entry->second);
        }
        const std::size_t end = is_full ? degenerate_ : order_.size();
        std::vector<const Bits*> needed;
        for (std::size_t label = 0; end > 0 && label < having_.size(); ++label) {
            if ((wanted[label / 64] >> label % 64 & 1) != 0) needed.push_back(&having_[label]);
        }
        for (std::size_t word = 0; 64 * word < end; ++word) {
            std::uint64_t left =
                end - 64 * word >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << end % 64) - 1;
            for (std::size_t i = 0; i < needed.size() && left != 0; ++i) left &= (*needed[i])[word];
            for (; left != 0; left &= left - 1) found.push_back(order_[64 * word + std::countr_zero(left)]);
        }
        return found;
    }

private:
    [[nodiscard]] std::span<const std::uint64_t> labels_of(std::size_t vertex) const {
        return std::span(vertices_.labels).subspan(vertex * vertices_.words, vertices_.words);
    }
    static std::size_t count(std::span<const std::uint64_t> bits) {
        return std::accumulate(bits.begin(), bits.end(), std::size_t{0},
                               [](std::size_t sum, std::uint64_t word) { return sum + std::popcount(word); });
    }

    const Vertices& vertices_;
    std::size_t dimension_;
    std::vector<std::size_t> order_;  ///< The degenerate vertices first.
    std::size_t degenerate_ = 0;
    std::vector<std::pair<std::uint64_t, std::size_t>> hashes_;
    std::vector<Bits> having_;
};

using Pair = std::array<std::size_t, 2>;

std::vector<Pair> match(const std::array<Vertices, 2>& vertices, std::size_t rows, std::size_t columns,
                        Watch& watch) {
    watch.begin("matching", "vertices");
    const LabelIndex index(vertices[1], columns, rows + columns);
    std::vector<Pair> pairs;
    Bits wanted(vertices[0].words);
    for (std::size_t first = 0; first < vertices[0].size(); ++first) {
        std::fill(wanted.begin(), wanted.end(), 0);
        for (std::size_t label = 0; label < rows + columns; ++label) {
            // Each polytope numbers its own player's strategies first.
            const std::size_t theirs = label < rows ? columns + label : label - rows;
            wanted[theirs / 64] |= std::uint64_t{!vertices[0].has(first, label)} << theirs % 64;
        }
        for (const std::size_t second : index.find(wanted)) pairs.push_back({first, second});
        if (first % 64 == 63) watch.advance(64);
    }
    return pairs;
}

void number_components(std::vector<Extreme>& equilibria) {
    std::sort(equilibria.begin(), equilibria.end(), [](const Extreme& left, const Extreme& right) {
        const auto size = [](const Extreme& found) {
            return found.profile[0].size() + found.profile[1].size();
        };
        return size(left) != size(right) ? size(left) < size(right) : left.profile < right.profile;
    });
    std::vector<std::size_t> leader(equilibria.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto root = [&](std::size_t at) {
        while (leader[at] != at) at = leader[at] = leader[leader[at]];
        return at;
    };
    for (const std::size_t player : {0, 1}) {
        std::map<Mix, std::size_t> first_with;
        for (std::size_t at = 0; at < equilibria.size(); ++at) {
            const std::size_t earlier =
                root(first_with.try_emplace(equilibria[at].profile[player], at).first->second);
            const std::size_t own = root(at);
            leader[std::max(earlier, own)] = std::min(earlier, own);
        }
    }
    for (std::size_t at = 0, count = 0; at < equilibria.size(); ++at)
        equilibria[at].component = root(at) == at ? count++ : equilibria[root(at)].component;
    std::stable_sort(equilibria.begin(), equilibria.end(), [](const Extreme& left, const Extreme& right) {
        return left.component < right.component;
    });
}

}  // namespace

std::vector<Extreme> extreme_equilibria(const StrategicGame& game, Watch& watch) {
    watch.begin("listing vertices", "bases");
    const std::array own{game.own_matrix(0), game.own_matrix(1)};
    std::array kept{Kept(own[0].rows), Kept(own[1].rows)};
    for (Kept& strategies : kept) std::iota(strategies.begin(), strategies.end(), 0);
    while (drop_dominated(own[0], kept[0], kept[1], watch) || drop_dominated(own[1], kept[1], kept[0], watch))
        watch.advance();

    // A player's mixes are bounded by what they pay the other.
    std::vector<Matrix> bounds;
    for (const std::size_t player : {0, 1}) {
        Matrix cells(kept[1 - player].size(), kept[player].size());
        for (std::size_t at = 0; at < cells.cells.size(); ++at)
            cells.cells[at] =
                own[1 - player](kept[1 - player][at / cells.columns], kept[player][at % cells.columns]);
        bounds.push_back(in_positive_wholes(std::move(cells), watch));
    }
    std::array<Vertices, 2> vertices{};
    parallel_for(watch.threads(), 2, [&](std::size_t player, unsigned /*worker*/) {
        vertices[player] = list_vertices(bounds[player], watch);
    });

    std::array<std::map<std::size_t, Mix>, 2> mixes;
    std::vector<Extreme> equilibria;
    for (const Pair pair : match(vertices, kept[0].size(), kept[1].size(), watch)) {
        Profile& profile = equilibria.emplace_back().profile;
        for (const std::size_t player : {0, 1}) {
            Mix& mix = mixes[player][pair[player]];
            if (mix.empty()) mix = mix_at(bounds[player], vertices[player], pair[player], watch);
            for (auto& entry : profile.emplace_back(mix)) entry.first = kept[player][entry.first];
        }
        watch.advance();
    }
    number_components(equilibria);
    return equilibria;
}

}  // namespace whowins::lp
