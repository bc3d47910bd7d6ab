// A cell is efficient if no other is as good for all and better for one. Whatever beats a cell comes before
// it in descending order, and whatever beats that beats it too, so each is tried only against the efficient
// cells before it.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <span>

#include "check/failure.hpp"
#include "check/lotteries.hpp"
#include "check/pure_cells.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "families/matrix/concepts/plane.hpp"

namespace whowins::matrix {
namespace {

/// With more than two players, the work grows as the square of the different efficient payoffs.
constexpr std::size_t most_efficient_payoffs = 20'000;
constexpr std::size_t most_listed_cells = 100;

class EfficientCells final : public MatrixFindings {
public:
    explicit EfficientCells(Question question)
        : MatrixFindings(std::move(question)),
          beaten_by_(game_.cells()),
          equilibria_(game_.pure_equilibria(watch_)) {
        compare_cells();
        for (const std::size_t cell : cells_in_order(game_))
            (beaten_by_[cell] == cell ? efficient_ : beaten_).push_back(cell);
        if (game_.players.size() == 2) feasible_.emplace(game_);
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer({});
        Facts::List cells;
        for (const std::size_t cell : efficient_) {
            cells.emplace_back()
                .add("cell", cell_facts(cell))
                .add("value", as_asked(payoffs_in(game_, cell)))
                .add("equilibrium", is_equilibrium(cell));
            watch_.advance();
        }
        answer.facts.add("efficient", std::move(cells));
        if (feasible_) answer.facts.add("frontier", points_facts(feasible_->frontier));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = begin_summary();
        document.say(fmt::format("{} Pareto efficient: no other is as good for all and better for one.",
                                 counted(efficient_.size(), "cell is", "cells are")));
        Table table{{"cell", "payoffs", "equilibrium"}};
        for (const std::size_t cell : first_of(efficient_, table))
            table.rows.push_back({cell_in_words(cell), point_in_words(payoffs_in(game_, cell)),
                                  is_equilibrium(cell) ? "yes" : "no"});
        document.add(std::move(table));
        Strings wasteful;
        for (const std::size_t cell : beaten_) {
            if (is_equilibrium(cell)) wasteful.push_back(cell_in_words(cell));
        }
        if (!wasteful.empty()) {
            document.say(fmt::format("The {} {} {} not efficient.",
                                     wasteful.size() == 1 ? "equilibrium" : "equilibria",
                                     whowins::in_words(wasteful), wasteful.size() == 1 ? "is" : "are"));
        }
        if (feasible_) {
            document.say(fmt::format("If lotteries over cells count too, the efficient frontier {} {}.",
                                     feasible_->frontier.size() == 1 ? "is just" : "has the corners",
                                     points_in_words(feasible_->frontier)));
        }
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        document.heading("What beats the other cells");
        Table table{{"cell", "payoffs", "beaten by", "payoffs"}};
        for (const std::size_t cell : first_of(beaten_, table)) {
            table.rows.push_back({cell_in_words(cell), point_in_words(payoffs_in(game_, cell)),
                                  cell_in_words(beaten_by_[cell]),
                                  point_in_words(payoffs_in(game_, beaten_by_[cell]))});
        }
        document.add(beaten_.empty() ? Block(Paragraph{"There are none: every cell is efficient."})
                                     : Block(std::move(table)));
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        if (!feasible_) refuse_picture("two players, whose payoffs make a plane");
        constexpr std::size_t most_named = 12;
        Plot plot = feasible_->plot(game_);
        for (const std::size_t cell :
             std::span(efficient_).first(std::min(efficient_.size(), most_listed_cells)))
            plot.labels.push_back({to_point(payoffs_in(game_, cell)),
                                   efficient_.size() <= most_named ? cell_in_words(cell) : "", Tone::green});
        for (const std::size_t cell : equilibria_) {
            if (beaten_by_[cell] != cell && equilibria_.size() <= most_named)
                plot.labels.push_back({to_point(payoffs_in(game_, cell)),
                                       "equilibrium " + cell_in_words(cell), Tone::red, Plot::Dot::hollow});
        }
        plot.caption =
            "The large filled dots are efficient cells. One that lies under the frontier is beaten only by a "
            "lottery.";
        return plot;
    }

    [[nodiscard]] Verification verify() const override {
        Verification found{{"Each cell that is not listed is beaten by another.",
                            "A test of every cell finds the same pure equilibria."}};
        if (check::stable_cells(game_, watch_) != equilibria_)
            check::fail("a recount of the pure equilibria differs");
        if (check::confirm_efficiency(game_, beaten_by_, watch_)) {
            found.confirmed.emplace_back(
                "Each efficient cell was tried against every other, and none beats it.");
        } else {
            found.unconfirmed.emplace_back(
                "That no efficient cell is beaten, since there are too many pairs to try.");
        }
        if (feasible_) found.unconfirmed.emplace_back("The frontier of lotteries.");
        return found;
    }

private:
    [[nodiscard]] bool is_equilibrium(std::size_t cell) const {
        return std::ranges::binary_search(equilibria_, cell);
    }

    static std::span<const std::size_t> first_of(const std::vector<std::size_t>& cells, Table& table) {
        if (cells.size() > most_listed_cells)
            table.caption = fmt::format("The first {} of {}:", most_listed_cells, with_commas(cells.size()));
        return std::span(cells).first(std::min(cells.size(), most_listed_cells));
    }

    void compare_cells() {
        const std::size_t players = game_.players.size();
        const auto payoffs = [&](std::size_t cell) {
            return std::span(game_.payoffs).subspan(cell * players, players);
        };
        std::vector<std::size_t> order = cells_in_order(game_);
        std::ranges::stable_sort(order, [&](std::size_t left, std::size_t right) {
            return std::ranges::lexicographical_compare(payoffs(right), payoffs(left));
        });
        std::vector<std::size_t> unbeaten;  // One for each efficient payoff.
        watch_.begin("comparing", "cells", order.size());
        for (const std::size_t cell : order) {
            watch_.advance(1);
            beaten_by_[cell] = cell;
            if (!unbeaten.empty() && std::ranges::equal(payoffs(unbeaten.back()), payoffs(cell))) continue;
            // Of two players, the last of these pays the second most, so it beats whatever any of them does.
            const auto rivals = std::span(unbeaten).last(
                players == 2 ? std::min<std::size_t>(unbeaten.size(), 1) : unbeaten.size());
            const auto better = std::ranges::find_if(rivals, [&](std::size_t rival) {
                return std::ranges::equal(payoffs(rival), payoffs(cell), std::greater_equal());
            });
            if (better != rivals.end()) {
                beaten_by_[cell] = *better;
                continue;
            }
            unbeaten.push_back(cell);
            if (players > 2 && unbeaten.size() > most_efficient_payoffs) {
                throw Error(ErrorCode::limit,
                            "this game has more than the limit of " +
                                counted(most_efficient_payoffs, "efficient payoff"),
                            "give the players fewer strategies");
            }
        }
    }

    std::vector<std::size_t> beaten_by_;  ///< An efficient cell has itself.
    std::vector<std::size_t> equilibria_;
    std::vector<std::size_t> efficient_;
    std::vector<std::size_t> beaten_;
    std::optional<FeasibleSet> feasible_;
};

}  // namespace

std::unique_ptr<Findings> find_efficient(Question question) {
    return std::make_unique<EfficientCells>(std::move(question));
}

}  // namespace whowins::matrix
