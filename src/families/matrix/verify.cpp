#include <fmt/format.h>

#include <algorithm>

#include "check/equilibrium.hpp"
#include "check/failure.hpp"
#include "check/pure_cells.hpp"
#include "families/matrix/solved_matrix.hpp"

namespace whowins::matrix {
namespace {

std::vector<std::size_t> cells_of(const StrategicGame& game, const Saddles& saddles) {
    std::vector<std::size_t> cells;
    for (const std::uint32_t column : saddles.columns) {
        for (const std::uint32_t row : saddles.rows) cells.push_back(row + column * game.stride(1));
    }
    return cells;
}

std::vector<std::size_t> pure_cells_of(const StrategicGame& game,
                                       const std::vector<Equilibrium>& equilibria) {
    std::vector<std::size_t> cells;
    for (const Equilibrium& equilibrium : equilibria) {
        const Profile& profile = equilibrium.profile;
        if (std::ranges::any_of(profile, [](const Mix& mix) { return mix.size() != 1; })) continue;
        std::size_t& cell = cells.emplace_back();
        for (std::size_t player = 0; player < profile.size(); ++player) {
            for (const auto& [strategy, probability] : profile[player])
                cell += strategy * game.stride(player);
        }
    }
    std::ranges::sort(cells);
    return cells;
}

}  // namespace

Verification SolvedMatrix::verify() const {
    Verification found;
    watch_.begin("verifying", "equilibria");
    for (const Equilibrium& equilibrium : result_.equilibria) {
        if (check::confirm_equilibrium(game_, equilibrium.profile) != equilibrium.value ||
            (!result_.value.empty() && result_.value != equilibrium.value))
            check::fail("an equilibrium does not pay what is stated");
        watch_.advance(1);
    }
    if (!result_.equilibria.empty()) {
        found.confirmed.emplace_back(
            "In each equilibrium, every player's exact best response gains nothing, and the strategies pay "
            "what "
            "is stated.");
    } else if (!result_.value.empty()) {
        found.unconfirmed.emplace_back(
            "The value, since no equilibrium is listed; it needs the mixed ones too.");
    }
    const std::vector<std::size_t> stable = check::stable_cells(game_, watch_);
    if (const auto& saddles = result_.saddles) {
        if (cells_of(game_, *saddles) != stable ||
            check::pure_guarantees(game_) != std::pair(saddles->maximin, saddles->minimax))
            check::fail("a recount of the saddle points differs");
        found.confirmed.push_back(
            fmt::format("A test of every cell finds the same maximin and minimax, and {}.",
                        counted(stable.size(), "saddle point")));
    }
    if (result_.scope == Scope::one) return found;
    if (pure_cells_of(game_, result_.equilibria) != stable)
        check::fail("a recount of the pure equilibria differs");
    found.confirmed.push_back(fmt::format("A test of every cell finds {}, as listed.",
                                          counted(stable.size(), "pure equilibrium", "pure equilibria")));
    if (result_.scope == Scope::all_extreme) {
        found.unconfirmed.emplace_back(
            "That the mixed equilibria listed are all the extreme ones, and how they fall into connected "
            "sets.");
    }
    return found;
}

}  // namespace whowins::matrix
