#include "families/together/stage_game.hpp"

#include <algorithm>

#include "families/matrix/solver.hpp"
#include "families/together/remainder.hpp"
#include "lp/equilibria.hpp"

namespace whowins::together {
namespace {

std::size_t joint_stride(Sizes sizes, std::size_t player) {
    std::size_t stride = 1;
    for (const std::size_t size : sizes.subspan(player + 1)) stride *= size;
    return stride;
}

std::vector<Rational> expected_payoffs(std::span<const Rational> cells, Sizes sizes, const Profile& mixes) {
    std::vector<Rational> value(sizes.size());
    for_each_joint(mixes, sizes, [&](std::size_t joint, const Rational& share) {
        for (std::size_t player = 0; player < value.size(); ++player)
            value[player] += share * cells[joint * value.size() + player];
    });
    return value;
}

}  // namespace

StageResult solve_constant_sum(std::vector<Rational> cells, Sizes sizes, Watch& watch) {
    Matrix payoffs(0, 0);
    payoffs.rows = sizes[0];
    payoffs.columns = sizes[1];
    payoffs.cells = std::move(cells);
    if (const matrix::Saddles saddles(payoffs); !saddles.rows.empty())
        return {{saddles.maximin}, {{{saddles.rows[0], 1}}, {{saddles.columns[0], 1}}}};
    lp::Minimax minimax = lp::solve_zero_sum(payoffs, watch);
    return {{std::move(minimax.value)}, std::move(minimax.optimal)};
}

// Cournot's game in whole numbers has lopsided weak equilibria beside the textbook's, which is strict.
std::optional<std::size_t> choose_pure_equilibrium(std::span<const Rational> cells, Sizes sizes) {
    enum Kind : std::uint8_t { no_equilibrium, weak, strict };
    const std::size_t players = sizes.size();
    std::vector<Kind> kinds(cells.size() / players, strict);
    for (std::size_t player = 0; player < players; ++player) {
        const std::size_t stride = joint_stride(sizes, player);
        const std::size_t span = stride * sizes[player];
        const auto paid = [&](std::size_t joint) -> const Rational& {
            return cells[joint * players + player];
        };
        for (std::size_t first = 0; first < kinds.size(); ++first) {
            if (first % span >= stride) continue;
            const Rational& most = paid(best_deviation(cells, sizes, first, player));
            std::size_t best = 0;
            for (std::size_t joint = first; joint < first + span; joint += stride)
                best += paid(joint) == most;
            for (std::size_t joint = first; joint < first + span; joint += stride)
                kinds[joint] = std::min(kinds[joint], paid(joint) < most ? no_equilibrium
                                                      : best > 1         ? weak
                                                                         : strict);
        }
    }
    const auto chosen = std::max_element(kinds.begin(), kinds.end());
    if (*chosen == no_equilibrium) return std::nullopt;
    return chosen - kinds.begin();
}

std::size_t best_deviation(std::span<const Rational> cells, Sizes sizes, std::size_t joint,
                           std::size_t player) {
    const std::size_t stride = joint_stride(sizes, player);
    std::size_t best = joint;
    std::size_t other = joint - joint / stride % sizes[player] * stride;
    for (std::size_t choice = 0; choice < sizes[player]; ++choice, other += stride) {
        if (cells[other * sizes.size() + player] > cells[best * sizes.size() + player]) best = other;
    }
    return best;
}

std::optional<StageResult> solve_general_sum(std::span<const Rational> cells, Sizes sizes, Watch& watch) {
    const std::optional<std::size_t> pure = choose_pure_equilibrium(cells, sizes);
    Profile mixes = pure_profile(sizes, pure.value_or(0));
    if (!pure) {
        std::vector<std::size_t> choosers;
        for (std::size_t player = 0; player < sizes.size(); ++player) {
            if (sizes[player] > 1) choosers.push_back(player);
        }
        if (choosers.size() > 2) return std::nullopt;
        std::vector<Rational> theirs;
        for (std::size_t cell = 0; cell < cells.size(); cell += sizes.size())
            theirs.insert(theirs.end(), {cells[cell + choosers[0]], cells[cell + choosers[1]]});
        const std::vector<std::uint32_t> their_sizes{sizes[choosers[0]], sizes[choosers[1]]};
        Profile found = lp::lemke_howson(as_strategic(theirs, their_sizes), watch);
        for (const std::size_t which : {0, 1}) mixes[choosers[which]] = std::move(found[which]);
    }
    return StageResult{expected_payoffs(cells, sizes, mixes), std::move(mixes)};
}

Profile pure_profile(Sizes sizes, std::size_t joint) {
    Profile mixes(sizes.size());
    for (std::size_t player = sizes.size(); player-- > 0; joint /= sizes[player])
        mixes[player] = {{static_cast<std::uint32_t>(joint % sizes[player]), 1}};
    return mixes;
}

StrategicGame as_strategic(std::span<const Rational> cells, Sizes sizes) {
    const std::size_t players = sizes.size();
    StrategicGame game{"", Strings(players), {}, std::vector<Rational>(cells.size())};
    for (const std::size_t size : sizes) game.strategies.emplace_back(size);
    for (std::size_t joint = 0; joint < cells.size() / players; ++joint) {
        // There the first player's strategy changes fastest, and here the last one's.
        std::size_t cell = 0;
        for (std::size_t player = players, rest = joint; player-- > 0; rest /= sizes[player])
            cell = cell * sizes[player] + rest % sizes[player];
        std::ranges::copy(cells.subspan(joint * players, players), &game.payoffs[cell * players]);
    }
    return game;
}

}  // namespace whowins::together
