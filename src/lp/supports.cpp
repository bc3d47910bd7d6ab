// In an equilibrium, each strategy that a player uses pays the same, and no other pays more. Those
// conditions are solved for each choice of the strategies used. All of these have positive probability, so
// none of them can be even weakly dominated against the others'.
#include "lp/supports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "base/parallel.hpp"
#include "lp/equilibria.hpp"
#include "lp/indifference.hpp"
#include "lp/program.hpp"
#include "whowins/error.hpp"

namespace whowins::lp {
namespace {

constexpr std::size_t most_supports = 5'000;
/// Past this, a linear program for each strategy would hold up the refusal of a game that is too large.
constexpr std::size_t most_cells_for_mixed_dominance = 1'000;

// A continuum takes all the pieces that it is allowed. So each support first gets few, and those that need
// more then share a fixed number, which keeps the answer the same for any number of threads.
constexpr std::size_t first_pieces = 500;
constexpr std::size_t most_pieces_each = 100'000;
constexpr std::size_t most_pieces_in_all = 2'000'000;

std::size_t size_of_support(const Support& support) {
    return std::accumulate(support.begin(), support.end(), std::size_t{0},
                           [](std::size_t sum, const auto& own) { return sum + own.size(); });
}

std::vector<Support> list_supports(const Support& kept) {
    double count = 1;
    Strings sizes;
    for (const auto& own : kept) {
        count *= std::exp2(own.size()) - 1;
        sizes.push_back(std::to_string(own.size()));
    }
    if (count > most_supports) {
        throw Error(ErrorCode::limit,
                    fmt::format("without its strictly dominated strategies this is a {} game, which has more "
                                "than the limit of {}",
                                join(sizes, " × "), counted(most_supports, "support")),
                    "give the players fewer strategies, or ask only for the pure equilibria");
    }
    std::vector<Support> supports(1);
    for (const auto& own : kept) {
        for (const Support& earlier : std::exchange(supports, {})) {
            for (std::size_t chosen = 1; chosen < std::size_t{1} << own.size(); ++chosen) {
                auto& played = supports.emplace_back(earlier).emplace_back();
                for (std::size_t at = 0; at < own.size(); ++at) {
                    if ((chosen >> at & 1) != 0) played.push_back(own[at]);
                }
            }
        }
    }
    std::ranges::sort(supports);
    std::ranges::stable_sort(supports, {}, size_of_support);
    return supports;
}

/// The conditions of a support; nothing if one of its strategies is weakly dominated.
std::optional<Indifference> conditions_of(const StrategicGame& game, const Support& kept,
                                          const Support& support) {
    Indifference system;
    std::vector<std::pair<std::size_t, std::uint32_t>> tempting;
    for (std::size_t player = 0; player < support.size(); ++player) {
        const std::vector<std::size_t> against = cells_against(game, support, player);
        const std::size_t stride = game.stride(player);
        const auto is_as_good = [&](std::uint32_t first, std::uint32_t second) {
            return std::ranges::all_of(against, [&](std::size_t cell) {
                return game.payoff(cell + first * stride, player) >=
                       game.payoff(cell + second * stride, player);
            });
        };
        for (const std::uint32_t strategy : kept[player]) {
            bool may_tempt = true;
            for (const std::uint32_t played : support[player]) {
                const bool is_matched = is_as_good(played, strategy);
                if (!is_matched && is_as_good(strategy, played)) return std::nullopt;
                may_tempt = may_tempt && !is_matched;
            }
            if (strategy != support[player][0] &&
                (may_tempt || std::ranges::count(support[player], strategy) > 0))
                tempting.emplace_back(player, strategy);
        }
        if (support[player].size() == 1) continue;
        system.mixers.push_back(player);
        system.sizes.push_back(support[player].size());
    }
    const std::vector<std::size_t> cells = cells_against(game, support, support.size());
    for (const auto& [player, strategy] : tempting) {
        Temptation temptation{player, std::ranges::count(support[player], strategy) > 0, {}};
        const std::size_t stride = game.stride(player);
        Rational largest;
        for (const std::size_t cell : cells) {
            const std::size_t base = cell - cell / stride % game.strategies[player].size() * stride;
            const Rational& gain =
                temptation.gains.emplace_back(game.payoff(base + strategy * stride, player) -
                                              game.payoff(base + support[player][0] * stride, player));
            largest = std::max(largest, gain.sign() * gain);
        }
        for (Rational& gain : temptation.gains) gain = largest == 0 ? gain : gain / largest;
        system.temptations.push_back(std::move(temptation));
    }
    return system;
}

// Whether any lottery that gives each cell some chance meets the conditions. Halving cannot tell that none
// does where they hold on the border.
bool admits_a_lottery(const Indifference& system, Watch& watch) {
    // Each cell's weight is 1 more than its variable.
    Program program{{}, {}, std::vector<Rational>(system.temptations[0].gains.size())};
    for (const Temptation& temptation : system.temptations) {
        SparseRow row;
        Rational bound;
        for (Index cell = 0; cell < temptation.gains.size(); ++cell) {
            row.emplace_back(cell, temptation.gains[cell]);
            bound -= temptation.gains[cell];
        }
        program.add(std::move(row), temptation.must_vanish ? Sense::equal : Sense::at_most, bound);
    }
    return optimise(program, {}, watch).status == Status::optimal;
}

struct Attempt {
    std::optional<Indifference> system;
    Solved solved;
};

void try_harder(std::vector<Attempt>& attempts, Watch& watch) {
    std::vector<Attempt*> hard;
    for (Attempt& attempt : attempts) {
        if (attempt.solved.is_settled) continue;
        if (!admits_a_lottery(*attempt.system, watch)) attempt.solved = {};
        if (!attempt.solved.is_settled && attempt.system->mixers.size() > 2) hard.push_back(&attempt);
    }
    watch.begin("solving", "hard supports", hard.size());
    parallel_for(watch.threads(), hard.size(), [&](std::size_t task, unsigned /*worker*/) {
        const Indifference& system = *hard[task]->system;
        // The pieces that a lone root needs about double with each unknown.
        const auto unknowns = std::ranges::count_if(system.temptations, &Temptation::must_vanish);
        const std::size_t pieces =
            std::min({first_pieces << unknowns, most_pieces_each, most_pieces_in_all / hard.size()});
        hard[task]->solved = solve_by_halving(system, std::max(pieces, first_pieces), watch);
        watch.advance(1);
    });
}

Profile profile_on(const Support& support, const Solved::Point& point) {
    Profile profile;
    for (std::size_t mixer = 0; const auto& played : support) {
        Mix& mix = profile.emplace_back(played.size() == 1 ? Mix{{0, 1}} : mix_of(point.mixes[mixer++]));
        for (auto& entry : mix) entry.first = played[entry.first];
    }
    return profile;
}

}  // namespace

SupportSearch search_supports(const StrategicGame& game, Watch& watch) {
    SupportSearch search{remove_dominated(game, game.cells() <= most_cells_for_mixed_dominance, watch)};
    const std::vector<Support> supports = list_supports(search.reduction.kept);
    search.supports = supports.size();
    std::vector<Attempt> attempts(supports.size());
    watch.begin("solving", "supports", supports.size());
    parallel_for(watch.threads(), supports.size(), [&](std::size_t task, unsigned /*worker*/) {
        auto& [system, solved] = attempts[task];
        system = conditions_of(game, search.reduction.kept, supports[task]);
        if (system) {
            solved = system->mixers.size() <= 2 ? solve_by_corners(*system, watch)
                                                : solve_by_halving(*system, first_pieces, watch);
        }
        watch.advance(1);
    });
    try_harder(attempts, watch);

    // The corners of a family may have smaller supports, and belong to other families too.
    std::map<Profile, std::size_t> places;
    for (std::size_t at = 0; at < supports.size(); ++at) {
        const auto& [system, solved] = attempts[at];
        if (!system) continue;
        TriedSupport tried{supports[at], {}, solved.is_family, solved.is_settled};
        for (const Solved::Point& point : solved.points) {
            const auto [place, is_new] = places.emplace(profile_on(supports[at], point), places.size());
            if (is_new) search.equilibria.push_back({place->first, point.error});
            tried.found.push_back(place->second);
        }
        std::ranges::sort(tried.found);
        search.tried.push_back(std::move(tried));
    }
    return search;
}

}  // namespace whowins::lp
