// In the replicator dynamics, each strategy's share grows in proportion to how far it beats the average.
#include "families/matrix/concepts/replicator.hpp"

#include <algorithm>
#include <cmath>

namespace whowins::matrix {
namespace {

using Shares = std::vector<double>;

class Flow {
public:
    explicit Flow(const Matrix& payoffs) : size_(payoffs.rows) {
        const auto [low, high] = std::ranges::minmax(payoffs.cells);
        for (const Rational& payoff : payoffs.cells)
            payoffs_.push_back(high == low ? 0 : ((payoff - low) / (high - low)).to_double());
    }

    /// The first strategy stands at the right of a line, or at the top of a triangle.
    [[nodiscard]] Point place(const Shares& shares) const {
        if (size_ == 2) return {shares[0], 0};
        return {shares[0] / 2 + shares[2], shares[0] * std::sqrt(0.75)};
    }

    /// The shares a short way on, by the midpoint method; the same if they are at rest.
    [[nodiscard]] Shares step(const Shares& from, double length) const {
        return moved(from, moved(from, from, length / 2), length);
    }

private:
    [[nodiscard]] Shares moved(Shares from, const Shares& at, double length) const {
        constexpr double at_rest = 1e-12;
        Shares growth(size_);
        double average = 0;
        for (std::size_t own = 0; own < size_; ++own) {
            for (std::size_t other = 0; other < size_; ++other)
                growth[own] += payoffs_[own * size_ + other] * at[other];
            average += growth[own] * at[own];
        }
        for (std::size_t own = 0; own < size_; ++own) growth[own] = at[own] * (growth[own] - average);
        const double speed = std::hypot(place(growth).x, place(growth).y);
        double total = 0;
        for (std::size_t own = 0; own < size_; ++own)
            total += from[own] =
                std::max(0.0, from[own] + (speed < at_rest ? 0 : growth[own] * length / speed));
        for (double& share : from) share /= total;
        return from;
    }

    std::size_t size_;
    std::vector<double> payoffs_;
};

void add_paths(const Flow& flow, Plot& plot) {
    constexpr int most_steps = 600;
    constexpr double length = 0.005;
    for (Shares shares : {Shares{0.7, 0.17, 0.13}, Shares{0.19, 0.57, 0.24}, Shares{0.29, 0.24, 0.47}}) {
        Plot::Series path{"", Tone::blue, true, {flow.place(shares)}};
        for (int step = 0; step < most_steps; ++step) {
            shares = flow.step(shares, length);
            const Point next = flow.place(shares);
            const Point before =
                path.points[path.points.size() - std::min<std::size_t>(path.points.size(), 2)];
            if (std::hypot(next.x - before.x, next.y - before.y) < length / 2) break;  // It has come to rest.
            path.points.push_back(next);
        }
        plot.series.push_back(std::move(path));
    }
}

}  // namespace

Plot replicator_flow(const StrategicGame& game, const std::vector<RestPoint>& equilibria) {
    const std::size_t size = game.strategies[0].size();
    const Flow flow(game.own_matrix(0));
    const auto place = [&](const Mix& mix) {
        Shares shares(size);
        for (const auto& [strategy, share] : mix) shares[strategy] = share.to_double();
        return flow.place(shares);
    };
    Plot plot{"", "", {{"", Tone::plain, true}}};
    plot.frame = Plot::Frame::bare;
    for (std::uint32_t strategy = 0; strategy <= size; ++strategy)
        plot.series[0].points.push_back(place({{strategy % size, 1}}));
    for (std::uint32_t strategy = 0; strategy < size; ++strategy) {
        if (std::ranges::count(equilibria, Mix{{strategy, 1}}, &RestPoint::mix) == 0)
            plot.labels.push_back(
                {place({{strategy, 1}}), game.name(0, strategy), Tone::plain, Plot::Dot::none});
    }
    for (const auto& [mix, name, is_stable] : equilibria)
        plot.labels.push_back({place(mix), name, is_stable ? Tone::green : Tone::red,
                               is_stable ? Plot::Dot::filled : Plot::Dot::hollow});
    constexpr int rungs = 12;
    constexpr double arrow_length = 0.035;
    for (int first = 0; first <= rungs; ++first) {
        for (int second = size == 2 ? rungs - first : 0; first + second <= rungs; ++second) {
            Shares shares{1.0 * first / rungs, 1.0 * second / rungs, 1.0 * (rungs - first - second) / rungs};
            shares.resize(size);
            // Only the direction at this point counts, since a rest point may lie within the arrow's length.
            const Point from = flow.place(shares);
            const Point near = flow.place(flow.step(shares, arrow_length / 100));
            if (std::hypot(near.x - from.x, near.y - from.y) < arrow_length / 200) continue;
            plot.arrows.push_back({{std::lerp(from.x, near.x, -50), std::lerp(from.y, near.y, -50)},
                                   {std::lerp(from.x, near.x, 50), std::lerp(from.y, near.y, 50)}});
        }
    }
    if (size == 3) add_paths(flow, plot);
    plot.caption =
        "The replicator flow: a strategy spreads while it beats the average. Filled dots are evolutionarily "
        "stable, and hollow ones are other equilibria.";
    return plot;
}

}  // namespace whowins::matrix
