// Players who can pay each other share the greatest total, and split evenly what it adds to their threats. So
// only the difference of the threats' payoffs matters, and choosing them is the zero-sum game A - B. Without
// transfers, Nash's 1953 solution is the point of the frontier that the same reasoning gives when payoffs are
// exchanged at the frontier's own rate there.
#include <fmt/format.h>

#include <algorithm>

#include "check/equilibrium.hpp"
#include "check/failure.hpp"
#include "check/lotteries.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "families/matrix/concepts/plane.hpp"
#include "lp/equilibria.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

class ChosenThreats final : public MatrixFindings {
public:
    explicit ChosenThreats(Question question)
        : MatrixFindings(std::move(question)), feasible_(game_), threats_(threats_at(1)) {
        const auto total_in = [&](std::size_t cell) { return game_.payoff(cell, 0) + game_.payoff(cell, 1); };
        const std::vector<std::size_t> cells = cells_in_order(game_);
        cell_ = *std::ranges::max_element(cells, {}, total_in);
        total_ = total_in(cell_);
        value_ = {(total_ + threats_.value) / 2, (total_ - threats_.value) / 2};
        for (const auto& [row, first] : threats_.optimal[0]) {
            for (const auto& [column, second] : threats_.optimal[1]) {
                for (const std::size_t player : {0, 1})
                    disagreement_[player] +=
                        first * second * game_.payoff(row + column * game_.stride(1), player);
            }
            watch_.advance();
        }
        do_without_transfers();
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer(value_);
        answer.facts.add("cell", cell_facts(cell_))
            .add("side_payment", as_asked(side_payment()))
            .add("threats", profile_facts(threats_.optimal))
            .add("disagreement", as_asked(disagreement_))
            .add("without_transfers", as_asked(without_transfers_));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = begin_summary();
        const Strings& players = game_.players;
        const Rational payment = side_payment();
        const std::size_t payer = payment < 0 ? 1 : 0;
        document.say(fmt::format(
            "With side payments, the players agree on {}, and {}. That leaves {}.", cell_in_words(cell_),
            payment == 0 ? "neither pays the other"
                         : fmt::format("{} pays {} {}", players[payer], players[1 - payer],
                                       show(as_asked(payment.sign() * payment))),
            shares_in_words(value_)));
        document.say(
            fmt::format("{} threatens {}, and {} threatens {}. Carried out, the threats would pay {}.",
                        players[0], in_words(0, threats_.optimal[0]), players[1],
                        in_words(1, threats_.optimal[1]), point_in_words(disagreement_)));
        document.say(fmt::format("Without side payments, Nash's solution with chosen threats pays {}.",
                                 point_in_words(without_transfers_)));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        document.heading("The threat game");
        document.say(fmt::format(
            "The greatest total is s = {}, in {}. The players split evenly what it adds to their threats, so "
            "each chooses "
            "a threat for the difference that it makes. That is a zero-sum game, of {}'s payoff less {}'s:",
            show_brief(total_), cell_in_words(cell_), game_.players[0], game_.players[1]));
        document.add(grid(
            [&](std::size_t cell) { return show_brief(game_.payoff(cell, 0) - game_.payoff(cell, 1)); }));
        document.say(
            fmt::format("Its value is d = {}, and the threats are its optimal mixes. So {} gets (s + d)/2 = "
                        "{}, and {} gets (s - d)/2 = {}.",
                        show_brief(threats_.value), game_.players[0], show_brief(value_[0]), game_.players[1],
                        show_brief(value_[1])));
        document.heading("Without side payments");
        if (edges_.empty()) {
            document.say(fmt::format("The frontier is the one point {}, which is best for both.",
                                     point_in_words(without_transfers_)));
            return document;
        }
        document.say(
            fmt::format("The frontier has the corners {}. On an edge of slope -k, solve the game as above "
                        "with {}'s payoffs times k, "
                        "and divide that player's share by k again. Go on to the next edge while the point "
                        "lies beyond the right end.",
                        points_in_words(feasible_.frontier), game_.players[0]));
        Table table{{"from", "to", "k", "d", "point", "lies"}, {}, "llrrl"};
        for (std::size_t at = 0; at < edges_.size(); ++at) {
            const auto& [rate, threats, point] = edges_[at];
            const Payoffs& left = feasible_.frontier[at];
            const Payoffs& right = feasible_.frontier[at + 1];
            table.rows.push_back({point_in_words(left), point_in_words(right), show_brief(rate),
                                  show_brief(threats.value), point_in_words(point),
                                  point > right  ? "beyond it"
                                  : point < left ? "short of it"
                                                 : "on it"});
        }
        document.add(std::move(table));
        document.say(fmt::format("So the solution is {}.", point_in_words(without_transfers_)));
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        Plot plot = feasible_.plot(game_);
        const Rational left = std::min(total_ - feasible_.frontier.front()[1], value_[0]);
        const Rational right = std::max(feasible_.frontier.back()[0], value_[0]);
        const Rational more = std::max(right - left, value_[0] - disagreement_[0]) / 5;
        plot.series.push_back(
            {"with side payments", Tone::green, true,
             to_points({{left - more, total_ - left + more}, {right + more, total_ - right - more}})});
        plot.series.push_back({"equal gains", Tone::red, true, to_points({disagreement_, value_}), true});
        plot.labels.push_back(
            {to_point(disagreement_), "threats " + point_in_words(disagreement_), Tone::red});
        plot.labels.push_back({to_point(value_), "solution " + point_in_words(value_), Tone::green});
        if (without_transfers_ != value_)
            plot.labels.push_back(
                {to_point(without_transfers_), "without side payments", Tone::blue, Plot::Dot::hollow});
        plot.caption =
            "Side payments reach any point with the greatest total. The solution adds the same to each "
            "payoff of the threats.";
        return plot;
    }

    [[nodiscard]] Verification verify() const override {
        check::confirm_payoffs(game_, {{cell_, 1}}, {value_[0] + side_payment(), value_[1] - side_payment()});
        if (check::grade(game_, threats_.optimal).value != disagreement_)
            check::fail("the threats do not pay what is stated");
        for (const std::size_t player : {0, 1}) confirm_threat(player, threats_, 1, value_);
        // Each player's threat holds the other back along the edge that the other would like.
        const Polygon& frontier = feasible_.frontier;
        check::confirm_payoffs(game_, feasible_.lottery_for(game_, without_transfers_), without_transfers_);
        check::confirm_tangent(game_, without_transfers_, feasible_.rate_at(without_transfers_));
        for (std::size_t at = 0; at < edges_.size(); ++at) {
            if (frontier[at] < without_transfers_ && without_transfers_ <= frontier[at + 1])
                confirm_threat(0, edges_[at].threats, edges_[at].rate, without_transfers_);
            if (frontier[at] <= without_transfers_ && without_transfers_ < frontier[at + 1])
                confirm_threat(1, edges_[at].threats, edges_[at].rate, without_transfers_);
        }
        return {{"No cell has a greater total, and each threat makes sure of its player's share.",
                 "Without side payments, the solution is on the frontier, and a threat holds off each move "
                 "along it."}};
    }

private:
    struct Edge {
        Rational rate;
        lp::Minimax threats;
        Payoffs point;
    };

    [[nodiscard]] Rational side_payment() const { return game_.payoff(cell_, 0) - value_[0]; }

    [[nodiscard]] lp::Minimax threats_at(const Rational& rate) const {
        Matrix difference = game_.own_matrix(0);
        for (std::size_t row = 0; row < difference.rows; ++row) {
            for (std::size_t column = 0; column < difference.columns; ++column)
                difference(row, column) =
                    rate * difference(row, column) - game_.payoff(row + column * difference.rows, 1);
        }
        return lp::solve_zero_sum(difference, watch_);
    }

    void do_without_transfers() {
        const Polygon& frontier = feasible_.frontier;
        without_transfers_ = frontier.back();
        for (std::size_t at = 0; at + 1 < frontier.size(); ++at) {
            const Rational rate = feasible_.rate_after(at);
            const Rational total = rate * frontier[at][0] + frontier[at][1];
            lp::Minimax threats = threats_at(rate);
            const Payoffs point{(total + threats.value) / 2 / rate, (total - threats.value) / 2};
            edges_.push_back({rate, std::move(threats), point});
            if (point > frontier[at + 1]) continue;
            without_transfers_ = std::max(point, frontier[at]);
            // At the right end, the next edge's threat shows that the first player can get no farther.
            if (point < frontier[at + 1]) return;
        }
        without_transfers_ = frontier.back();
    }

    void confirm_threat(std::size_t player, const lp::Minimax& threats, const Rational& rate,
                        const Payoffs& point) const {
        const int sign = player == 0 ? 1 : -1;
        check::confirm_tangent(game_, point, rate);
        check::confirm_guarantee(game_, player, threats.optimal[player], {sign * rate, -sign},
                                 sign * (rate * point[0] - point[1]));
    }

    FeasibleSet feasible_;
    lp::Minimax threats_;
    std::size_t cell_ = 0;
    Rational total_;
    Payoffs value_;
    Payoffs disagreement_ = Payoffs(2);
    std::vector<Edge> edges_;  ///< From the left, as far as they were needed.
    Payoffs without_transfers_;
};

}  // namespace

std::unique_ptr<Findings> find_threats(Question question) {
    return std::make_unique<ChosenThreats>(std::move(question));
}

}  // namespace whowins::matrix
