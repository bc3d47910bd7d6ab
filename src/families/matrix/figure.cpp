// A player with two strategies has one probability to choose, so every payoff against that mix is a straight
// line.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "families/matrix/solved_matrix.hpp"

namespace whowins::matrix {
namespace {

// More would only blacken the plot, or make its legend longer than it is.
constexpr std::size_t most_lines = 200;
constexpr std::size_t most_named_lines = 12;
constexpr std::size_t most_marks = 50;

double chance_of_first(const Mix& mix) { return mix[0].first == 0 ? mix[0].second.to_double() : 0; }

std::string axis_label(const StrategicGame& game, std::size_t player) {
    return fmt::format("probability that {} plays {}", game.players[player], game.name(player, 0));
}

// The other player's probability against this one's best; the curve jumps where this one is indifferent.
Plot::Series best_response_curve(const StrategicGame& game, std::size_t player) {
    const Matrix own = game.own_matrix(player);
    const Rational lead_at_0 = own(0, 1) - own(1, 1);
    const Rational lead_at_1 = own(0, 0) - own(1, 0);
    Plot::Series curve{game.players[player] + "'s best response", player == 0 ? Tone::blue : Tone::red, true};
    const auto best = [](const Rational& lead, const Rational& other) {
        return (lead != 0 ? lead > 0 : other < 0) ? 1.0 : 0.0;
    };
    const double first = best(lead_at_0, lead_at_1);
    const double last = best(lead_at_1, lead_at_0);
    const double turn = first == last ? 0 : (lead_at_0 / (lead_at_0 - lead_at_1)).to_double();
    curve.points = {{0, first}, {turn, first}, {turn, last}, {1, last}};
    if (lead_at_0 == 0 && lead_at_1 == 0) {
        curve.name = game.players[player] + ": anything in the square";
        curve.points = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    }
    for (Point& point : curve.points) point = player == 0 ? Point{point.y, point.x} : point;
    return curve;
}

Plot best_response_curves(const StrategicGame& game, const Result& result) {
    Plot plot{
        axis_label(game, 0),
        axis_label(game, 1),
        {best_response_curve(game, 0), best_response_curve(game, 1), {"equilibrium", Tone::green, false}}};
    for (const Equilibrium& found : result.equilibria)
        plot.series[2].points.push_back(
            {chance_of_first(found.profile[0]), chance_of_first(found.profile[1])});
    plot.caption =
        "Each player's best response to the other's mix. The equilibria are where the two curves meet.";
    return plot;
}

Plot envelope(const StrategicGame& game, const Result& result, std::size_t mixer) {
    constexpr std::array tones{Tone::blue, Tone::red, Tone::green, Tone::yellow, Tone::grey};
    const std::size_t replier = 1 - mixer;
    const std::size_t shown = result.constant_sum ? 0 : replier;
    const Matrix own = game.own_matrix(replier);
    const auto height = [&](const Rational& payoff) {
        return (shown == replier ? payoff : *result.constant_sum - payoff).to_double();
    };
    const auto slope = [&](std::size_t reply) { return own(reply, 0) - own(reply, 1); };
    Plot plot{axis_label(game, mixer), "payoff to " + game.players[shown], {}};
    for (std::size_t reply = 0; reply < std::min<std::size_t>(own.rows, most_lines); ++reply) {
        plot.series.push_back({own.rows <= most_named_lines ? game.name(replier, reply) : "",
                               tones[reply % tones.size()],
                               true,
                               {{0, height(own(reply, 1))}, {1, height(own(reply, 0))}}});
    }
    // From the left, each corner is where a steeper line first overtakes the best one.
    std::size_t best = 0;
    for (std::size_t reply = 1; reply < own.rows; ++reply) best = own(reply, 1) > own(best, 1) ? reply : best;
    Plot::Series edge{"best reply", Tone::strong, true, {{0, height(own(best, 1))}}};
    for (Rational corner = 0; corner < 1;) {
        std::size_t next = best;
        corner = 1;
        for (std::size_t reply = 0; reply < own.rows; ++reply) {
            if (slope(reply) <= slope(best)) continue;
            if (const Rational meets = (own(best, 1) - own(reply, 1)) / (slope(reply) - slope(best));
                meets < corner) {
                corner = meets;
                next = reply;
            }
        }
        edge.points.push_back({corner.to_double(), height(own(best, 1) + corner * slope(best))});
        best = next;
    }
    plot.series.push_back(std::move(edge));
    for (const Equilibrium& found :
         std::span(result.equilibria).first(std::min<std::size_t>(result.equilibria.size(), most_marks)))
        plot.marks.push_back(chance_of_first(found.profile[mixer]));
    plot.caption = fmt::format(
        "A line for each strategy of {0}{1}. The thick envelope is {0}'s best reply, and a dashed line marks "
        "{2}'s mix in equilibrium.",
        game.players[replier], own.rows > most_lines ? fmt::format(", up to {}", most_lines) : "",
        game.players[mixer]);
    return plot;
}

}  // namespace

Figure SolvedMatrix::figure(bool /*as_graph*/) const {
    if (game_.players.size() != 2 || (game_.strategies[0].size() != 2 && game_.strategies[1].size() != 2)) {
        refuse_picture("two players, one of whom has exactly two strategies");
    }
    if (game_.cells() == 4) return best_response_curves(game_, result_);
    return envelope(game_, result_, game_.strategies[0].size() == 2 ? 0 : 1);
}

}  // namespace whowins::matrix
