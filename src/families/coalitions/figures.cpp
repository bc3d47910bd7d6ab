#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>

#include "families/coalitions/corners.hpp"
#include "families/coalitions/nucleolus.hpp"
#include "families/coalitions/question.hpp"
#include "numbers/show.hpp"

namespace whowins::coalitions {
namespace {

// More names would run into one another.
constexpr std::size_t most_bars = 20;

Plot::Region bar(std::string name, Tone tone, double left, double right, double height) {
    return {std::move(name), tone, {{left, 0}, {right, 0}, {right, height}, {left, height}}};
}

/// Places the splits of three players, by their parts of what is left once each has their own worth.
class Triangle {
public:
    explicit Triangle(const CoalitionGame& game) : spare(game.total()) {
        for (std::size_t player = 0; player < 3; ++player)
            spare -= least.emplace_back(game.worths[alone(player)]);
    }

    [[nodiscard]] double part(std::size_t player, const Rational& share) const {
        return ((share - least[player]) / spare).to_double();
    }
    [[nodiscard]] Point at(const Split& split) const {
        return mixing(0, part(0, split[0]), part(1, split[1]));
    }
    /// With these parts for a player and the next, and the rest for the third.
    static Point mixing(std::size_t player, double own, double next) {
        constexpr std::array<Point, 3> tips{{{0.5, std::numbers::sqrt3 / 2}, {0, 0}, {1, 0}}};
        const std::array parts{own, next, 1 - own - next};
        Point point{0, 0};
        for (std::size_t step = 0; step < 3; ++step) {
            point.x += parts.at(step) * tips.at((player + step) % 3).x;
            point.y += parts.at(step) * tips.at((player + step) % 3).y;
        }
        return point;
    }

    Split least;
    Rational spare;
};

void draw_core(Plot& plot, const Triangle& triangle, const std::vector<Split>& corners) {
    std::vector<Point> points;
    Point middle{0, 0};
    for (const Split& corner : corners) {
        const Point& point = points.emplace_back(triangle.at(corner));
        middle.x += point.x / static_cast<double>(corners.size());
        middle.y += point.y / static_cast<double>(corners.size());
    }
    std::ranges::sort(points, {},
                      [&](Point point) { return std::atan2(point.y - middle.y, point.x - middle.x); });
    if (points.size() > 2) {
        plot.regions.push_back({"core", Tone::green, std::move(points)});
    } else if (points.size() == 2) {
        plot.series.push_back({"core", Tone::green, true, std::move(points)});
    }
}

}  // namespace

Plot draw_bars(const Question& question, const Split& split, const std::string& what) {
    const CoalitionGame& game = question.game;
    std::vector<std::size_t> shown(split.size());
    std::iota(shown.begin(), shown.end(), 0);
    if (shown.size() > most_bars) {
        std::ranges::stable_sort(
            shown, [&](std::size_t left, std::size_t right) { return split[left] > split[right]; });
        shown.resize(most_bars);
    }
    Plot plot{"", game.voting ? "share" : fmt::format("share of the {}", question.worth_word()), {}};
    const Rational all_weight = game.voting ? game.voting->total_weight() : 0;
    constexpr double half_width = 0.38;
    for (const std::size_t player : shown) {
        if (!std::isfinite(split[player].to_double()))
            throw Error(ErrorCode::bad_input, "these shares are too large to draw", "use a larger unit", {},
                        Cause::no_picture);
        const auto middle = static_cast<double>(plot.x_ticks.size());
        plot.x_ticks.push_back({middle, game.players[player]});
        plot.regions.push_back(bar(what, Tone::blue, middle - half_width,
                                   game.voting ? middle : middle + half_width,
                                   game.stated(split[player]).to_double()));
        if (!game.voting) continue;
        plot.regions.push_back(bar("share of the weight", Tone::grey, middle, middle + half_width,
                                   (game.voting->weights[player] / all_weight).to_double()));
    }
    plot.caption = fmt::format("{}: the {} of {}{}.", question.name, what,
                               shown.size() < split.size() ? fmt::format("the {} strongest voters", most_bars)
                               : game.voting               ? "each voter"
                                                           : "each player",
                               game.voting ? ", beside their share of the weight" : "");
    return plot;
}

Plot draw_triangle(const Question& question) {
    const auto refuse = [](const char* why) {
        throw Error(ErrorCode::bad_input, why, "--concept shapley draws bars for any game", {},
                    Cause::no_picture);
    };
    if (question.game.players.size() != 3) refuse("--diagram needs three players for the triangle of splits");
    CoalitionGame game = question.game;
    const Triangle triangle(game);
    if (triangle.spare <= 0) refuse("there is no triangle to draw: the players gain nothing by all joining");

    const auto amounts = [&](const Split& split) { return show_brief(question.stated(split)); };
    Plot plot{.x_label = "", .y_label = "", .series = {{"", Tone::plain, true}}, .frame = Plot::Frame::bare};
    Strings outside;
    for (std::size_t player = 0; player < 3; ++player) {
        Split best = triangle.least;
        best[player] += triangle.spare;
        plot.series[0].points.push_back(triangle.at(best));
        plot.labels.push_back(
            {triangle.at(best), game.players[player] + " " + amounts(best), Tone::plain, Plot::Dot::none});
        // The other two's demand is a limit on this player's share.
        const Coalition others = game.all() ^ alone(player);
        const double most = triangle.part(player, game.total() - game.worths[others]);
        if (most < 0 || most >= 1) {
            outside.push_back(question.demand_of(others) +
                              (most < 0 ? " holds nowhere in it." : " holds all over it."));
            continue;
        }
        constexpr double overhang = 0.06;
        constexpr std::array tones{Tone::blue, Tone::red, Tone::yellow};
        plot.series.push_back(
            {question.demand_of(others),
             tones.at(player),
             true,
             {Triangle::mixing(player, most, -overhang), Triangle::mixing(player, most, 1 - most + overhang)},
             true});
    }
    plot.series[0].points.push_back(plot.series[0].points[0]);
    const std::vector<Split> corners = core_corners(game, question.watch);
    draw_core(plot, triangle, corners);
    const Split shapley = find_marginals(game, question.watch).value().shapley();
    const Split nucleolus = find_nucleolus(game, question.watch).value().value;
    const std::string central = corners.size() == 1 ? "core, nucleolus" : "nucleolus";
    plot.labels.push_back(
        {triangle.at(nucleolus),
         fmt::format("{}{} {}", central, shapley == nucleolus ? ", Shapley" : "", amounts(nucleolus)),
         Tone::strong});
    if (shapley != nucleolus)
        plot.labels.push_back(
            {triangle.at(shapley), "Shapley " + amounts(shapley), Tone::plain, Plot::Dot::hollow});
    if (corners.empty()) outside.emplace_back("The core is empty.");
    outside.insert(
        outside.begin(),
        fmt::format(
            "The splits ({}) in which nobody does worse than alone. Each tip is best for the player named "
            "there. A pair objects to the splits between its dashed line and the third player's tip.",
            join(game.players)));
    plot.caption = join(outside, " ");
    return plot;
}

}  // namespace whowins::coalitions
