// With at most two mixers, each one's temptations are linear in the other's mix, so each mix lies in a
// polytope. Its corners come from cutting the simplex by one row at a time (Motzkin's double description).
// The temptations of those who do not mix are bilinear, and so are extreme at pairs of corners.
#include <algorithm>
#include <bitset>
#include <cassert>
#include <numeric>

#include "lp/indifference.hpp"

namespace whowins::lp {
namespace {

/// The mixes at which no row that was given is positive.
class MixPolytope {
public:
    explicit MixPolytope(std::size_t size) : size_(size), faces_(size) {
        for (std::size_t strategy = 0; strategy < size; ++strategy) {
            Corner& corner = corners_.emplace_back(Corner{Weights(size), {}});
            corner.mix[strategy] = 1;
            for (std::size_t other = 0; other < size; ++other) corner.faces[other] = other != strategy;
        }
    }

    void cut(const Weights& row, bool must_vanish, Watch& watch) {
        std::vector<Rational> heights;
        for (const Corner& corner : corners_)
            heights.push_back(std::inner_product(row.begin(), row.end(), corner.mix.begin(), Rational()));
        std::vector<Corner> kept;
        for (std::size_t low = 0; low < corners_.size(); ++low) {
            if (heights[low] == 0 || (heights[low] < 0 && !must_vanish)) {
                kept.push_back(corners_[low]);
                kept.back().faces[faces_] = heights[low] == 0;
            }
            for (std::size_t high = 0; heights[low] < 0 && high < corners_.size(); ++high) {
                if (heights[high] > 0 && share_an_edge(low, high))
                    kept.push_back(between(low, high, heights[low] / (heights[low] - heights[high])));
            }
            watch.advance();
        }
        corners_ = std::move(kept);
        ++faces_;
        assert(faces_ < most_faces);
    }

    /// Whether some mix in it plays every strategy.
    [[nodiscard]] bool has_full_support() const {
        for (std::size_t strategy = 0; strategy < size_; ++strategy) {
            if (std::ranges::all_of(corners_, [&](const Corner& corner) { return corner.faces[strategy]; }))
                return false;
        }
        return true;
    }

    [[nodiscard]] std::size_t size() const { return corners_.size(); }
    [[nodiscard]] const Weights& operator[](std::size_t corner) const { return corners_[corner].mix; }

private:
    // The limit on supports leaves fewer than 20 strategies among the players who have a choice.
    static constexpr std::size_t most_faces = 64;

    struct Corner {
        Weights mix;
        std::bitset<most_faces> faces;  ///< The strategies that are unused, then the rows that are 0.
    };

    [[nodiscard]] bool share_an_edge(std::size_t first, std::size_t second) const {
        const auto shared = corners_[first].faces & corners_[second].faces;
        return std::ranges::count_if(
                   corners_, [&](const Corner& corner) { return (corner.faces & shared) == shared; }) == 2;
    }

    [[nodiscard]] Corner between(std::size_t from, std::size_t to, const Rational& share) const {
        Corner corner{corners_[from].mix, corners_[from].faces & corners_[to].faces};
        for (std::size_t at = 0; at < size_; ++at)
            corner.mix[at] += share * (corners_[to].mix[at] - corner.mix[at]);
        corner.faces[faces_] = true;
        return corner;
    }

    std::size_t size_;
    std::size_t faces_;
    std::vector<Corner> corners_;
};

// The temptation for each strategy of one side, while the other plays this mix.
Weights along_side(const Temptation& temptation, std::size_t side, const Weights& other) {
    Weights row(temptation.gains.size() / other.size());
    for (std::size_t own = 0; own < row.size(); ++own) {
        for (std::size_t at = 0; at < other.size(); ++at)
            row[own] +=
                other[at] * temptation.gains[side == 0 ? own + at * row.size() : at + own * other.size()];
    }
    return row;
}

}  // namespace

Solved solve_by_corners(const Indifference& system, Watch& watch) {
    assert(system.mixers.size() <= 2);
    std::vector<std::size_t> sizes = system.sizes;
    sizes.resize(2, 1);
    std::vector sides{MixPolytope(sizes[0]), MixPolytope(sizes[1])};
    const auto is_hopeless = [&] { return !sides[0].has_full_support() || !sides[1].has_full_support(); };
    std::vector<const Temptation*> bilinear;
    for (const Temptation& temptation : system.temptations) {
        const auto own = static_cast<std::size_t>(std::ranges::find(system.mixers, temptation.player) -
                                                  system.mixers.begin());
        if (own == system.mixers.size()) {
            bilinear.push_back(&temptation);
            continue;
        }
        sides[1 - own].cut(along_side(temptation, 1 - own, sides[own][0]), temptation.must_vanish, watch);
        if (is_hopeless()) return {};
    }
    for (const std::size_t fixed : {0, 1}) {
        if (sides[fixed].size() > 1) continue;
        for (const Temptation* temptation : std::exchange(bilinear, {}))
            sides[1 - fixed].cut(along_side(*temptation, 1 - fixed, sides[fixed][0]), false, watch);
        if (is_hopeless()) return {};
    }
    Solved solved;
    for (std::size_t first = 0; first < sides[0].size(); ++first) {
        for (std::size_t second = 0; second < sides[1].size(); ++second)
            solved.points.push_back({{sides[0][first], sides[1][second]}});
    }
    for (const Temptation* temptation : bilinear) {
        const auto tempted = std::ranges::count_if(solved.points, [&](const Solved::Point& point) {
            return fold(temptation->gains, point.mixes) > 0;
        });
        if (tempted == std::ssize(solved.points)) return {};
        solved.is_settled = solved.is_settled && tempted == 0;
    }
    if (!solved.is_settled) return {.is_settled = false};
    for (Solved::Point& point : solved.points) point.mixes.resize(system.mixers.size());
    solved.is_family = solved.points.size() > 1;
    return solved;
}

}  // namespace whowins::lp
