// Small games for the tests of solution concepts, and their answers as plain numbers.
#pragma once

#include <random>
#include <vector>

#include "formats/strategic_files.hpp"
#include "support/refusal.hpp"
#include "whowins/solve.hpp"

namespace whowins::testing {

using Fractions = std::vector<Rational>;

/// Payoffs are drawn from 0 to `most`, so a small `most` gives many ties.
inline StrategicGame random_table(const std::vector<std::size_t>& sizes, unsigned most,
                                  std::mt19937& random) {
    StrategicGame game;
    std::size_t cells = 1;
    for (const std::size_t size : sizes) {
        game.players.push_back("P" + std::to_string(game.players.size() + 1));
        game.strategies.emplace_back(size);
        cells *= size;
    }
    while (game.payoffs.size() < cells * sizes.size()) game.payoffs.emplace_back(random() % (most + 1));
    return game;
}

inline Options asking_for(Concept asked) { return {.limits = {.threads = 1}, .solution_concept = asked}; }

/// The answer, once it has been verified and explained.
inline Answer solved(const GameFile& file, const Options& options) {
    const Solution solution = solve(file, options);
    std::ignore = solution.verify();
    std::ignore = solution.report(Report::html);
    return solution.answer();
}

inline Answer solved(const StrategicGame& game, const Options& options) {
    return solved(GameFile{"game.nfg", formats::write_nfg(game)}, options);
}

inline const Facts::List& list_of(const Facts& facts) { return facts.as<Facts::List>(); }

inline Fractions fractions_of(const Facts& facts) {
    Fractions numbers;
    for (const Facts& item : list_of(facts)) numbers.push_back(item.as<Number>().constant());
    return numbers;
}

inline std::vector<Fractions> table_of(const Facts& facts) {
    std::vector<Fractions> rows;
    for (const Facts& row : list_of(facts)) rows.push_back(fractions_of(row));
    return rows;
}

inline std::size_t cell_of(const StrategicGame& game, const Facts& facts) {
    std::size_t cell = 0;
    for (std::size_t player = 0; player < game.players.size(); ++player)
        cell += static_cast<std::size_t>(list_of(facts)[player].as<std::int64_t>() - 1) * game.stride(player);
    return cell;
}

/// Every mix whose probabilities are multiples of 1/steps.
inline std::vector<Fractions> grid_of_mixes(std::size_t size, int steps) {
    std::vector<Fractions> mixes{{1}};
    while (mixes[0].size() < size) {
        for (const Fractions& shorter : std::exchange(mixes, {})) {
            for (Rational share; share <= shorter.back(); share += Rational(1, steps)) {
                mixes.push_back(shorter);
                mixes.back().back() = share;
                mixes.back().push_back(shorter.back() - share);
            }
        }
    }
    return mixes;
}

/// What the mixes, one for each player, pay one of them.
inline Rational expected_payoff(const StrategicGame& game, const std::vector<Fractions>& mixes,
                                std::size_t player) {
    Rational sum;
    for (std::size_t cell = 0; cell < game.cells(); ++cell) {
        Rational term = game.payoff(cell, player);
        for (std::size_t rest = cell; const Fractions& mix : mixes)
            term *= mix[std::exchange(rest, rest / mix.size()) % mix.size()];
        sum += term;
    }
    return sum;
}

inline Fractions pure_mix(std::size_t size, std::size_t strategy) {
    Fractions mix(size);
    mix[strategy] = 1;
    return mix;
}

}  // namespace whowins::testing
