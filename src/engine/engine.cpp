#include "engine/engine.hpp"

#include <fmt/format.h>

#include "engine/graph/explorer.hpp"
#include "engine/layers/layers.hpp"
#include "engine/spill/messages.hpp"
#include "engine/spill/spill.hpp"
#include "model/staged_game.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {

void Forecast::add(const Rational& probability, const Forecast& part) {
    wins.resize(std::max(wins.size(), part.wins.size()));
    for (std::size_t player = 0; player < part.wins.size(); ++player)
        wins[player] += probability * part.wins[player];
    undecided += probability * part.undecided;
    moves = moves && part.moves ? std::optional(*moves + probability * *part.moves) : std::nullopt;
}

// A player's value is their chance of winning plus their share of the chance that nobody does.
std::vector<Number> chances_of_winning(std::vector<Number> value, const Number& undecided) {
    const Rational share(value.size() == 1 ? 0 : 1, std::ssize(value));
    for (Number& chance : value) chance = share == 0 ? chance : chance - share * undecided;
    return value;
}

namespace {

/// What a sample already shows against layers, if anything.
std::string obstacle_to_layers(const Traits& sample, const Ledger& ledger, Precision precision) {
    if (sample.is_complete) return "the game is small";
    if (ledger.batch == nullptr) return "the game is not written as rules";
    const bool must_be_exact = !sample.has_chance || precision == Precision::exact;
    return sample.cyclic && !sample.is_verdict && must_be_exact ? exact_cycles : "";
}

std::unique_ptr<Solution> solve_task(const Task& task, Precision precision) {
    auto explorer = std::make_unique<Explorer>(task, false);
    const Traits sample = explorer->sample();
    std::string why = obstacle_to_layers(sample, task.ledger, precision);
    try {
        if (why.empty()) return solve_by_layers(task, sample, *explorer, precision);
    } catch (const Unsuitable& unsuitable) {
        why = unsuitable.why;
    }
    if (Spill* const spill = task.keeping.spill) {
        if (!sample.is_complete) spill->obstacle = why;
        if (!spill->team.leads()) return nullptr;
    }
    if (Profile* const profile = task.profile)
        *profile = {std::move(profile->phases), why, "a graph of every move", "", 0,
                    std::move(profile->effort)};
    if (task.ledger.batch != nullptr && !sample.is_complete)
        explorer->remark =
            fmt::format("every move of this game is being stored, which is slow, because {}", why);
    return solve_graph(task, std::move(explorer), precision);
}

// The order of moves is not symmetric. That shows where a tie decides what another player gets or which
// equilibrium is found, and where not every best move makes progress.
bool differs_from_real_game(const Traits& folded, const Game& game) {
    const bool may_hide_chance = !folded.has_chance && declared_symmetries(game)->moves_use_chance();
    return folded.has_telling_ties || folded.has_other_equilibria || folded.can_stall || may_hide_chance;
}

}  // namespace

void Solution::write(SolutionWriter* /*writer*/) const {
    throw Error(ErrorCode::internal, "this kind of solution cannot be saved");
}

std::unique_ptr<Solution> solve(const Game& game, Precision precision, Watch& watch, const Tuning& tuning,
                                Profile* profile, Keeping keeping) {
    std::unique_ptr<Solution> solution =
        solve_task({Ledger(game, tuning.mirror, true), watch, tuning, profile, keeping}, precision);
    bool differs = solution && solution->traits.folded && differs_from_real_game(solution->traits, game);
    if (keeping.spill != nullptr) differs = from_leader(keeping.spill->team, differs);
    if (!differs) return solution;
    solution.reset();
    return solve_task({Ledger(game, tuning.mirror), watch, tuning, profile, keeping}, precision);
}

}  // namespace whowins::engine
