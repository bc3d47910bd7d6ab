// Chooses the method. With a constant sum, the minimax theorem gives one value: a saddle point has it, and
// otherwise a linear program. Other games of two have their extreme equilibria listed, and games of more
// their pure ones. Whatever found an equilibrium, exact best responses confirm it before it is returned.
#include "families/matrix/solver.hpp"

#include <algorithm>
#include <numeric>

#include "check/equilibrium.hpp"
#include "lp/equilibria.hpp"
#include "whowins/error.hpp"

namespace whowins::matrix {
namespace {

// Ties can make the list of equilibria far longer than the game. Past this, an answer would take gigabytes.
constexpr std::size_t most_listed_numbers = 20'000'000;

void require_listable(std::size_t numbers) {
    if (numbers <= most_listed_numbers) return;
    throw Error(
        ErrorCode::limit,
        "listing these equilibria takes more than the limit of " + counted(most_listed_numbers, "number"),
        "remove strategies that repeat others");
}

std::size_t strategy_count(const StrategicGame& game) {
    return std::accumulate(game.strategies.begin(), game.strategies.end(), std::size_t{0},
                           [](std::size_t sum, const Strings& own) { return sum + own.size(); });
}

std::vector<Equilibrium> pure_equilibria(const StrategicGame& game, Watch& watch) {
    const std::vector<std::size_t> cells = game.pure_equilibria(watch);
    require_listable(cells.size() * strategy_count(game));
    std::vector<Equilibrium> found(cells.size());
    for (std::size_t at = 0; at < cells.size(); ++at) found[at].profile = game.profile_of(cells[at]);
    std::sort(found.begin(), found.end(),
              [](const Equilibrium& left, const Equilibrium& right) { return left.profile < right.profile; });
    return found;
}

}  // namespace

Saddles::Saddles(const Matrix& payoffs)
    : column_maxima(payoffs.cells.begin(), payoffs.cells.begin() + payoffs.columns) {
    for (std::size_t row = 0; row < payoffs.rows; ++row) {
        Rational& least = row_minima.emplace_back(payoffs(row, 0));
        for (std::size_t column = 0; column < payoffs.columns; ++column) {
            if (payoffs(row, column) < least) least = payoffs(row, column);
            if (payoffs(row, column) > column_maxima[column]) column_maxima[column] = payoffs(row, column);
        }
    }
    maximin = *std::max_element(row_minima.begin(), row_minima.end());
    minimax = *std::min_element(column_maxima.begin(), column_maxima.end());
    // A cell lies between its row's minimum and its column's maximum, so where those meet it equals both.
    for (std::uint32_t row = 0; row < payoffs.rows; ++row) {
        if (row_minima[row] == minimax) rows.push_back(row);
    }
    for (std::uint32_t column = 0; column < payoffs.columns; ++column) {
        if (column_maxima[column] == maximin) columns.push_back(column);
    }
}

Result solve(const StrategicGame& game, Equilibria wanted, Watch& watch) {
    Result result{.constant_sum = game.constant_sum()};
    result.scope = wanted == Equilibria::pure || game.players.size() != 2 ? Scope::all_pure
                   : wanted == Equilibria::all || !result.constant_sum    ? Scope::all_extreme
                                                                          : Scope::one;
    if (result.constant_sum) {
        const Matrix payoffs = game.own_matrix(0);
        const Saddles& saddles = result.saddles.emplace(payoffs);
        require_listable(2 * saddles.rows.size() * saddles.columns.size());
        const Profile optimal = saddles.rows.empty()
                                    ? lp::solve_zero_sum(payoffs, watch).optimal
                                    : Profile{{{saddles.rows[0], 1}}, {{saddles.columns[0], 1}}};
        result.value = check::confirm_equilibrium(game, optimal);
        result.equilibria = {{optimal, result.value}};
    }
    if (result.scope == Scope::one) return result;
    result.equilibria.clear();
    if (result.scope == Scope::all_pure) {
        result.equilibria = pure_equilibria(game, watch);
    } else {
        for (lp::Extreme& found : lp::extreme_equilibria(game, watch))
            result.equilibria.push_back({std::move(found.profile), {}, found.component});
    }
    require_listable(result.equilibria.size() * strategy_count(game));
    watch.begin("checking", "equilibria");
    for (Equilibrium& equilibrium : result.equilibria) {
        equilibrium.value = check::confirm_equilibrium(game, equilibrium.profile);
        watch.advance(1);
    }
    return result;
}

}  // namespace whowins::matrix
