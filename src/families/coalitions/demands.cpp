#include "families/coalitions/demands.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "numbers/scaled.hpp"

namespace whowins::coalitions {

Demands::Demands(const CoalitionGame& game, std::vector<Coalition> open, bool has_allowance, Watch& watch)
    : game_(game), open_(std::move(open)), has_allowance_(has_allowance), watch_(watch) {
    program_.free.resize(game.players.size() + (has_allowance ? 1 : 0));
    std::iota(program_.free.begin(), program_.free.end(), 0);
    // The players' own demands keep the program bounded from the start.
    for (const Coalition coalition : open_) {
        if (std::has_single_bit(coalition))
            add_row({coalition, true}, lp::Sense::at_least, game.worths[coalition]);
    }
}

void Demands::require(Coalition coalition, lp::Sense sense, const Rational& amount) {
    add_row({coalition, false}, sense, amount);
}

void Demands::add_row(Row row, lp::Sense sense, const Rational& amount) {
    SparseRow terms;
    for (lp::Index player = 0; player < game_.players.size(); ++player) {
        if (is_member(player, row.coalition)) terms.emplace_back(player, 1);
    }
    if (row.is_demand && has_allowance_) terms.emplace_back(game_.players.size(), 1);
    program_.add(std::move(terms), sense, amount);
    rows_.push_back(row);
}

Demands::Optimum Demands::minimise(const std::vector<Rational>& weights) {
    program_.objective.clear();
    for (const Rational& weight : weights) program_.objective.push_back(-weight);
    while (true) {
        lp::Optimum found = lp::optimise(program_, basis_, watch_);
        assert(found.status == lp::Status::optimal);
        basis_ = std::move(found.basis);
        const std::vector<Coalition> unmet = worst_treated(found.primal);
        for (const Coalition coalition : unmet)
            add_row({coalition, true}, lp::Sense::at_least, game_.worths[coalition]);
        if (!unmet.empty()) continue;
        found.primal.resize(game_.players.size());
        Optimum optimum{-found.value, std::move(found.primal), {}, {}};
        for (std::size_t row = 0; row < rows_.size(); ++row) {
            if (found.dual[row] == 0) continue;
            (rows_[row].is_demand ? optimum.binding : optimum.terms)
                .push_back({rows_[row].coalition, -found.dual[row]});
        }
        return optimum;
    }
}

// As many as there are players, since a basis holds no more.
std::vector<Coalition> Demands::worst_treated(const std::vector<Rational>& solution) const {
    const Scaled scaled(solution);
    const Rational scale(scaled.denominator);
    Split whole(scaled.numerators.begin(), scaled.numerators.end());
    const Rational allowance = has_allowance_ ? whole.back() : 0;
    whole.resize(game_.players.size());
    std::vector<Rational> surplus = shares_of_coalitions(whole, watch_);
    std::vector<Coalition> unmet;
    for (const Coalition coalition : open_) {
        surplus[coalition] += allowance - game_.worths[coalition] * scale;
        if (surplus[coalition].sign() < 0) unmet.push_back(coalition);
    }
    const auto last = unmet.begin() + static_cast<std::ptrdiff_t>(std::min(unmet.size(), whole.size()));
    std::partial_sort(unmet.begin(), last, unmet.end(), [&](Coalition left, Coalition right) {
        return surplus[left] != surplus[right] ? surplus[left] < surplus[right] : left < right;
    });
    unmet.erase(last, unmet.end());
    return unmet;
}

std::vector<Coalition> proper_coalitions(const CoalitionGame& game) {
    std::vector<Coalition> coalitions(game.all() - 1);
    std::iota(coalitions.begin(), coalitions.end(), 1);
    return coalitions;
}

}  // namespace whowins::coalitions
