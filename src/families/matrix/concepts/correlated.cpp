// A mediator draws a cell and advises each player of their part in it. That nobody gains by disobeying is
// linear in the cells' probabilities (Aumann; for coarse equilibria, Moulin and Vial), so each question about
// these equilibria is a linear program.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "check/lotteries.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "families/matrix/concepts/plane.hpp"
#include "lp/in_turn.hpp"
#include "lp/regions.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

constexpr std::size_t most_advised_cells = 1'000;
/// The ranges take two programs for each player, and the polygon two for each of its corners.
constexpr std::size_t most_surveyed_cells = 100;

class CorrelatedEquilibrium final : public MatrixFindings {
public:
    explicit CorrelatedEquilibrium(Question question) : MatrixFindings(std::move(question)) {
        if (game_.cells() > most_advised_cells) {
            throw Error(ErrorCode::limit,
                        fmt::format("this game has {}; the limit for --concept {} is {}",
                                    counted(game_.cells(), "cell"), concept_name(concept_),
                                    with_commas(most_advised_cells)),
                        "give the players fewer strategies");
        }
        require_obedience();
        choose_lottery();
        if (game_.cells() <= most_surveyed_cells) survey();
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer(value_);
        answer.facts.add("lottery", lottery_facts(lottery_));
        if (!ranges_.empty()) answer.facts.add("ranges", points_facts(ranges_));
        if (!polygon_.empty()) answer.facts.add("corners", points_facts(corners()));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = begin_summary();
        document.say(
            fmt::format("The {} equilibrium with the greatest total pays {}. A mediator draws a cell from "
                        "this lottery, and tells "
                        "each player only their own strategy. Nobody gains by {}.",
                        kind(), shares_in_words(value_),
                        is_coarse() ? "choosing a strategy beforehand instead" : "disobeying that advice"));
        document.add(lottery_table(lottery_));
        if (ranges_.empty()) return document;
        Strings parts;
        for (const Payoffs& range : ranges_) {
            const std::string least = show_brief(as_asked(range[0]));
            parts.push_back(game_.players[parts.size()] +
                            (range[0] == range[1] ? " always gets " + least
                                                  : fmt::format(" gets from {} to {}", least,
                                                                show_brief(as_asked(range[1])))));
        }
        document.say(fmt::format("Over all {} equilibria, {}.{}", kind(), whowins::in_words(parts),
                                 polygon_.size() > 1
                                     ? " Their payoffs have the corners " + points_in_words(corners()) + "."
                                     : ""));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        constexpr std::size_t most_lines = 200;
        constexpr std::size_t most_terms = 9;
        Document document;
        document.heading("Obedience");
        document.say(
            fmt::format("Let p({}) be the probability of the first cell, and so on. Each line says that a "
                        "player {} does no better by "
                        "another strategy. Its slack is the left side's value in this lottery. Lines that "
                        "hold in every lottery are left out.",
                        join(Strings(game_.players.size(), "1"), ","),
                        is_coarse() ? "who has not yet heard the advice" : "who hears some advice"));
        Table table{{"player", "advised", "instead", "inequality", "slack"}, {}, "llllr"};
        for (std::size_t row = 0; row < std::min(acts_.size(), most_lines); ++row) {
            const auto& [player, advised, taken] = acts_[row];
            std::vector<std::pair<Rational, std::string>> terms;
            Rational slack;
            for (const auto& [cell, gain] : program_.rows[row]) {
                slack -= gain * chances_[cell];
                if (terms.size() < most_terms) terms.emplace_back(-gain, unknown_at(cell));
            }
            table.rows.push_back(
                {shorten(game_.players[player]), advised ? game_.name(player, *advised) : "anything",
                 game_.name(player, taken),
                 sum_in_words(terms) + (program_.rows[row].size() > most_terms ? " + ... ≥ 0" : " ≥ 0"),
                 Cell(show_brief(slack), slack == 0 ? Tone::yellow : Tone::plain)});
        }
        if (acts_.size() > most_lines)
            table.caption = fmt::format("The first {} of {}:", most_lines, with_commas(acts_.size()));
        if (!acts_.empty()) document.add(std::move(table));
        document.say(fmt::format(
            "Within these, the greatest total is {}. Among lotteries with that total, this one has the "
            "greatest least payoff, and then the greatest for each player in turn.",
            show(total())));
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        if (game_.players.size() != 2) refuse_picture("two players, whose payoffs make a plane");
        Plot plot = FeasibleSet(game_).plot(game_);
        plot.regions.push_back({kind() + " equilibria", Tone::blue, to_points(polygon_)});
        plot.labels.push_back({to_point(value_), "greatest total " + point_in_words(value_), Tone::blue});
        std::set<Payoffs> nash;
        for (const Equilibrium& found :
             solve(game_, polygon_.empty() ? Equilibria::pure : Equilibria::all, watch_).equilibria)
            nash.insert(found.value);
        constexpr std::size_t most_named = 6;
        if (nash.size() > most_named)
            plot.series.push_back(
                {"Nash equilibria", Tone::red, false, to_points({nash.begin(), nash.end()})});
        for (const Payoffs& point : nash.size() > most_named ? std::set<Payoffs>() : nash)
            plot.labels.push_back({to_point(point), "Nash " + point_in_words(point), Tone::red,
                                   point == value_ ? Plot::Dot::filled : Plot::Dot::hollow});
        plot.caption =
            polygon_.empty()
                ? fmt::format(
                      "What lotteries can pay, with the best {} equilibrium and the pure Nash equilibria.",
                      kind())
                : fmt::format("What {} equilibria pay, within what any lottery can pay.", kind());
        return plot;
    }

    [[nodiscard]] Verification verify() const override {
        check::confirm_payoffs(game_, lottery_, value_);
        check::confirm_obedience(game_, lottery_, is_coarse());
        check::confirm_greatest_total(game_, total(), fines_, is_coarse());
        return {
            {"The lottery pays what is stated, and no player gains by disobeying.",
             "No such equilibrium has a greater total, as the dual of the program proves."},
            {ranges_.empty() ? "How ties in the total were broken."
                             : "How ties in the total were broken, and the extent of all the equilibria."}};
    }

private:
    [[nodiscard]] bool is_coarse() const { return concept_ == Concept::coarse; }
    [[nodiscard]] std::string kind() const { return is_coarse() ? "coarse correlated" : "correlated"; }
    [[nodiscard]] Rational total() const { return std::accumulate(value_.begin(), value_.end(), Rational()); }
    [[nodiscard]] Polygon corners() const {
        Polygon sorted = polygon_;
        std::ranges::sort(sorted);
        return sorted;
    }
    [[nodiscard]] std::string unknown_at(std::size_t cell) const {
        Strings numbers;
        for (const Mix& mix : game_.profile_of(cell)) numbers.push_back(std::to_string(mix[0].first + 1));
        return "p(" + join(numbers, ",") + ")";
    }

    void forbid(const check::Disobedience& act, const std::vector<std::size_t>& cells) {
        const std::size_t stride = game_.stride(act.player);
        SparseRow gains;
        for (const std::size_t cell : cells) {
            const std::size_t advice = cell / stride % game_.strategies[act.player].size();
            Rational gain = game_.payoff(cell - advice * stride + act.taken * stride, act.player) -
                            game_.payoff(cell, act.player);
            if (gain != 0) gains.emplace_back(cell, std::move(gain));
        }
        if (std::ranges::none_of(gains, [](const auto& entry) { return entry.second > 0; })) return;
        program_.add(std::move(gains), lp::Sense::at_most, 0);
        acts_.push_back(act);
    }

    void require_obedience() {
        for (std::size_t player = 0; player < game_.players.size(); ++player) {
            const auto count = static_cast<std::uint32_t>(game_.strategies[player].size());
            // The cells that the player cannot tell apart when choosing.
            std::vector<std::vector<std::size_t>> alike(is_coarse() ? 1 : count);
            for (const std::size_t cell : cells_in_order(game_))
                alike[cell / game_.stride(player) % alike.size()].push_back(cell);
            for (std::uint32_t advised = 0; advised < alike.size(); ++advised) {
                for (std::uint32_t taken = 0; taken < count; ++taken)
                    forbid({player, is_coarse() ? std::nullopt : std::optional(advised), taken},
                           alike[advised]);
                watch_.advance();
            }
        }
        SparseRow all;
        for (lp::Index cell = 0; cell < game_.cells(); ++cell) all.emplace_back(cell, 1);
        program_.add(std::move(all), lp::Sense::equal, 1);
    }

    [[nodiscard]] std::vector<Rational> objective(const Payoffs& weights) const {
        std::vector<Rational> worth(game_.cells());
        for (std::size_t cell = 0; cell < worth.size(); ++cell) {
            for (std::size_t player = 0; player < weights.size(); ++player)
                worth[cell] += weights[player] * game_.payoff(cell, player);
        }
        return worth;
    }

    [[nodiscard]] Payoffs only(std::size_t player, int sign) const {
        Payoffs weights(game_.players.size());
        weights[player] = sign;
        return weights;
    }

    [[nodiscard]] Payoffs paid_by(const std::vector<Rational>& chances) const {
        Payoffs paid(game_.players.size());
        for (std::size_t cell = 0; cell < game_.cells(); ++cell) {
            for (std::size_t player = 0; player < paid.size(); ++player)
                paid[player] += chances[cell] * game_.payoff(cell, player);
        }
        return paid;
    }

    void choose_lottery() {
        // One more variable is the least payoff, on a scale from 0 to 1 as the probabilities are.
        const auto least = static_cast<lp::Index>(game_.cells());
        const auto [low, high] = std::ranges::minmax(game_.payoffs);
        lp::Program program = program_;
        program.objective = objective(Payoffs(game_.players.size(), 1));
        program.objective.emplace_back();
        std::vector<std::vector<Rational>> further(1, std::vector<Rational>(least + 1));
        further[0][least] = 1;
        for (std::size_t player = 0; player < game_.players.size(); ++player) {
            SparseRow row{{least, high == low ? 1 : high - low}};
            for (lp::Index cell = 0; cell < least; ++cell)
                row.emplace_back(cell, low - game_.payoff(cell, player));
            program.add(std::move(row), lp::Sense::at_most, 0);
            // The total leaves no choice for the last player.
            if (player + 1 < game_.players.size())
                further.emplace_back(objective(only(player, 1))).emplace_back();
        }
        lp::Optimum best = lp::optimise_in_turn(std::move(program), further, watch_);
        chances_ = std::move(best.primal);
        value_ = paid_by(chances_);
        for (const std::size_t cell : cells_in_order(game_)) {
            if (chances_[cell] != 0) lottery_.emplace_back(cell, chances_[cell]);
        }
        for (std::size_t row = 0; row < acts_.size(); ++row) {
            if (best.dual[row] != 0) fines_.emplace_back(acts_[row], best.dual[row]);
        }
    }

    Payoffs farthest(const Payoffs& direction) {
        program_.objective = objective(direction);
        return paid_by(lp::optimise_scaled(program_, watch_).primal);
    }

    void survey() {
        Polygon points;
        for (std::size_t player = 0; player < game_.players.size(); ++player) {
            ranges_.emplace_back();
            for (const int sign : {-1, 1})
                ranges_.back().push_back(points.emplace_back(farthest(only(player, sign)))[player]);
        }
        if (game_.players.size() != 2) return;
        // Each edge of what is known either has a point beyond it, or is an edge of the whole.
        polygon_ = hull_of(std::move(points));
        for (std::size_t at = 0; polygon_.size() > 1 && at < polygon_.size();) {
            const Payoffs& from = polygon_[at];
            const Payoffs& to = polygon_[(at + 1) % polygon_.size()];
            // Long fractions in the objective would slow each step of the program.
            const Rational scale = lp::factor_to_wholes({to[1] - from[1], from[0] - to[0]});
            const Payoffs outward{scale * (to[1] - from[1]), scale * (from[0] - to[0])};
            Payoffs found = farthest(outward);
            if (outward[0] * (found[0] - from[0]) + outward[1] * (found[1] - from[1]) > 0) {
                polygon_.insert(polygon_.begin() + static_cast<std::ptrdiff_t>(at) + 1, std::move(found));
            } else {
                ++at;
            }
        }
        polygon_ = hull_of(std::move(polygon_));
    }

    lp::Program program_;  ///< A row for each act, and then the sum of the probabilities.
    std::vector<check::Disobedience> acts_;
    std::vector<Rational> chances_;
    Lottery lottery_;
    Payoffs value_;
    std::vector<std::pair<check::Disobedience, Rational>> fines_;
    std::vector<Payoffs> ranges_;
    Polygon polygon_;
};

}  // namespace

std::unique_ptr<Findings> find_correlated(Question question) {
    return std::make_unique<CorrelatedEquilibrium>(std::move(question));
}

}  // namespace whowins::matrix
