// Nash's solution maximises the product of the players' gains over disagreement. Along an edge of the
// frontier that product is a parabola, so its peak is rational. Kalai and Smorodinsky's solution keeps the
// gains in proportion to the most that each could have.
#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "check/lotteries.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "families/matrix/concepts/plane.hpp"
#include "lp/equilibria.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

Payoffs read_disagreement(const std::string& written) {
    const std::string plain = replace_all(written, "−", "-");
    std::string_view text = trim(plain);
    if (text.starts_with('(') && text.ends_with(')')) text = text.substr(1, text.size() - 2);
    const std::vector<std::string_view> parts = split(text, ',');
    Payoffs point;
    for (const std::string_view part : parts) {
        if (std::optional<Rational> payoff = parse_rational(trim(part))) point.push_back(std::move(*payoff));
    }
    if (parts.size() == 2 && point.size() == 2) return point;
    throw misuse("disagreement", fmt::format("--disagreement needs two payoffs, not '{}'", shorten(written)),
                 "write them as in --disagreement 0,1/2");
}

class Bargain final : public MatrixFindings {
public:
    Bargain(Question question, std::optional<Payoffs> given)
        : MatrixFindings(std::move(question)), feasible_(game_) {
        if (given) disagreement_ = std::move(*given);
        for (std::size_t player = disagreement_.size(); player < 2; ++player)
            disagreement_.push_back(
                security_.emplace_back(lp::solve_zero_sum(game_.own_matrix(player), watch_)).value);
        keep_acceptable();
        value_ = acceptable_[0];
        for (std::size_t edge = 0; edge + 1 < acceptable_.size(); ++edge) {
            if (Payoffs peak = peak_of(edge); product(peak) > product(value_)) value_ = std::move(peak);
        }
        lottery_ = feasible_.lottery_for(game_, value_);
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer(value_);
        answer.facts.add("lottery", lottery_facts(lottery_))
            .add("disagreement", as_asked(disagreement_))
            .add("frontier", points_facts(feasible_.frontier))
            .add("kalai_smorodinsky", as_asked(proportional()));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = begin_summary();
        document.say(
            fmt::format("Without an agreement the players get {}{}. Nash's bargaining solution pays {}, by "
                        "agreeing on {}",
                        point_in_words(disagreement_), security_.empty() ? "" : ", their security levels",
                        shares_in_words(value_),
                        lottery_.size() == 1 ? cell_in_words(lottery_[0].first) + "." : "this lottery:"));
        if (lottery_.size() > 1) document.add(lottery_table(lottery_));
        document.say(fmt::format("Kalai and Smorodinsky's solution pays {}.",
                                 proportional() == value_ ? "the same" : point_in_words(proportional())));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        document.heading("The frontier");
        document.say(fmt::format(
            "Joint lotteries can pay any point in the hull of the cells. Its efficient corners are {}.",
            points_in_words(feasible_.frontier)));
        if (!security_.empty()) document.heading("Security levels");
        for (std::size_t player = 0; player < security_.size(); ++player) {
            document.say(fmt::format(
                "{} makes sure of {} by playing {}, and gets no more if {} plays {}.", game_.players[player],
                show(disagreement_[player]), in_words(player, security_[player].optimal[0]),
                game_.players[1 - player], in_words(1 - player, security_[player].optimal[1])));
        }
        document.heading("The product of the gains");
        if (acceptable_.size() == 1) {
            document.say(
                fmt::format("Only one efficient point leaves both as well off as disagreement does: {}.",
                            point_in_words(value_)));
            return document;
        }
        explain_product(document);
        document.heading("Kalai and Smorodinsky");
        document.say(fmt::format(
            "The most that each can get, while the other does no worse than by disagreeing, makes the ideal "
            "point {}. "
            "The line to it from {} meets the frontier at {}.",
            point_in_words(ideal()), point_in_words(disagreement_), point_in_words(proportional())));
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        Plot plot = feasible_.plot(game_);
        plot.labels.push_back(
            {to_point(disagreement_), "disagreement " + point_in_words(disagreement_), Tone::red});
        plot.labels.push_back({to_point(value_), "Nash " + point_in_words(value_), Tone::green});
        if (proportional() != value_) {
            plot.labels.push_back(
                {to_point(proportional()), "Kalai-Smorodinsky", Tone::blue, Plot::Dot::hollow});
            plot.series.push_back(
                {"toward the ideal point", Tone::blue, true, to_points({disagreement_, ideal()}), true});
        }
        if (product(value_) > 0) plot.series.push_back(level_curve());
        plot.caption =
            "Nash's solution is where the frontier touches the highest curve on which the product of the "
            "gains is the same.";
        return plot;
    }

    [[nodiscard]] Verification verify() const override {
        check::confirm_payoffs(game_, lottery_, value_);
        check::confirm_bargain(game_, disagreement_, value_, feasible_.rate_at(value_));
        Verification found{
            {"The lottery pays what is stated, and no cell passes the tangent to the product there."},
            {"Kalai and Smorodinsky's solution."}};
        for (std::size_t player = 0; player < security_.size(); ++player) {
            Payoffs weights(2);
            weights[player] = 1;
            check::confirm_guarantee(game_, player, security_[player].optimal[0], weights,
                                     disagreement_[player]);
            weights[player] = -1;
            check::confirm_guarantee(game_, 1 - player, security_[player].optimal[1], weights,
                                     -disagreement_[player]);
        }
        if (!security_.empty())
            found.confirmed.emplace_back(
                "Each player can make sure of their security level, and can be held to it.");
        return found;
    }

private:
    [[nodiscard]] Rational gain(const Payoffs& point, std::size_t player) const {
        return point[player] - disagreement_[player];
    }
    [[nodiscard]] Rational product(const Payoffs& point) const { return gain(point, 0) * gain(point, 1); }
    [[nodiscard]] Payoffs ideal() const { return {acceptable_.back()[0], acceptable_.front()[1]}; }

    void keep_acceptable() {
        acceptable_ = feasible_.frontier;
        // Each player's payoff rises along the list, which is turned round for the other.
        for (const std::size_t player : {0, 1}) {
            auto first = std::ranges::find_if(
                acceptable_, [&](const Payoffs& corner) { return gain(corner, player) >= 0; });
            if (first == acceptable_.end()) {
                throw misuse("disagreement",
                             fmt::format("no lottery reaches or beats the disagreement point {}",
                                         point_in_words(disagreement_)),
                             "choose one on or under the frontier, whose corners are " +
                                 points_in_words(feasible_.frontier));
            }
            if (first != acceptable_.begin() && gain(*first, player) > 0) {
                --first;
                *first = part_way(first[0], first[1],
                                  gain(first[0], player) / (first[0][player] - first[1][player]));
            }
            acceptable_.erase(acceptable_.begin(), first);
            std::ranges::reverse(acceptable_);
        }
    }

    [[nodiscard]] Payoffs peak_of(std::size_t edge) const {
        const Payoffs& left = acceptable_[edge];
        const Payoffs& right = acceptable_[edge + 1];
        // Halfway between the places where either gain is 0.
        const Rational share =
            (gain(left, 0) / (left[0] - right[0]) + gain(left, 1) / (left[1] - right[1])) / 2;
        return part_way(left, right, std::clamp(share, Rational(0), Rational(1)));
    }

    [[nodiscard]] Payoffs proportional() const {
        const auto lead = [&](const Payoffs& point) {
            return gain(point, 0) * gain(ideal(), 1) - gain(point, 1) * gain(ideal(), 0);
        };
        const auto right =
            std::ranges::find_if(acceptable_, [&](const Payoffs& corner) { return lead(corner) >= 0; });
        if (right == acceptable_.begin()) return *right;
        return part_way(right[-1], *right, lead(right[-1]) / (lead(right[-1]) - lead(*right)));
    }

    void explain_product(Document& document) const {
        constexpr std::size_t most_edges = 40;
        const auto gain_in_words = [&](std::size_t player, const char* letter) {
            const std::string sum = sum_in_words({{1, letter}, {-disagreement_[player], ""}});
            return disagreement_[player] == 0 ? sum : "(" + sum + ")";
        };
        document.say(
            fmt::format("With u for {}'s payoff and v for {}'s, maximise {} × {} on each edge where neither "
                        "gain is negative:",
                        game_.players[0], game_.players[1], gain_in_words(0, "u"), gain_in_words(1, "v")));
        Table table{{"from", "to", "line", "greatest at", "product"}, {}, "llllr"};
        for (std::size_t edge = 0; edge + 1 < acceptable_.size() && edge < most_edges; ++edge) {
            const Rational rate = feasible_.rate_at(acceptable_[edge + 1]);
            const Payoffs peak = peak_of(edge);
            table.rows.push_back(
                {point_in_words(acceptable_[edge]), point_in_words(acceptable_[edge + 1]),
                 "v = " + sum_in_words({{peak[1] + rate * peak[0], ""}, {-rate, "u"}}), point_in_words(peak),
                 Cell(show_brief(product(peak)), peak == value_ ? Tone::green : Tone::plain)});
        }
        if (acceptable_.size() > most_edges + 1)
            table.caption = fmt::format("The first {} edges:", most_edges);
        document.add(std::move(table));
    }

    // As far as it stays near the feasible set.
    [[nodiscard]] Plot::Series level_curve() const {
        constexpr int steps = 60;
        const Rational beyond(23, 20);
        const Rational least = product(value_) / (gain({0, feasible_.frontier.front()[1]}, 1) * beyond);
        const Rational most = gain(feasible_.frontier.back(), 0) * beyond;
        Plot::Series curve{"equal product", Tone::green, true};
        for (int step = 0; step <= steps; ++step) {
            const Rational across = least + (most - least) * Rational(step * step, steps * steps);
            curve.points.push_back(
                to_point({disagreement_[0] + across, disagreement_[1] + product(value_) / across}));
        }
        return curve;
    }

    FeasibleSet feasible_;
    std::vector<lp::Minimax> security_;  ///< Empty if the disagreement point was given.
    Payoffs disagreement_;
    Polygon acceptable_;  ///< The part of the frontier on which neither loses by agreeing.
    Payoffs value_;
    Lottery lottery_;
};

}  // namespace

std::unique_ptr<Findings> find_bargain(Question question) {
    std::optional<Payoffs> given;
    if (const std::optional<std::string>& written = question.options.disagreement)
        given = reading_option("disagreement", [&] { return read_disagreement(*written); });
    return std::make_unique<Bargain>(std::move(question), std::move(given));
}

}  // namespace whowins::matrix
