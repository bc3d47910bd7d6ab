#include "engine/engine.hpp"

#include <fmt/format.h>

#include <cassert>

#include "engine/graph/explorer.hpp"
#include "engine/layers/layers.hpp"
#include "engine/spill/messages.hpp"
#include "engine/spill/spill.hpp"
#include "model/staged_game.hpp"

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

std::vector<Method> methods_for(const Traits& sample, bool has_batches, Precision precision,
                                std::string_view& why) {
    if (sample.is_complete) {
        why = "the game is small";
    } else if (!has_batches) {
        why = "the game is not written as rules";
    } else if (sample.cyclic && !sample.is_verdict && (!sample.has_chance || precision == Precision::exact)) {
        why = exact_cycles;
    } else {
        return {Method::layers, Method::graph};
    }
    return {Method::graph};
}

namespace {

std::unique_ptr<Solution> solve_task(const Task& task, Precision precision) {
    Profile* const profile = task.profile;
    Spill* const spill = task.keeping.spill;
    auto explorer = std::make_unique<Explorer>(task, false);
    const Traits sample = explorer->sample();
    std::string_view why_not_faster;
    const std::vector<Method> methods =
        methods_for(sample, task.ledger.batch != nullptr, precision, why_not_faster);
    std::string why(why_not_faster);
    for (const Method method : methods) {
        try {
            if (method == Method::layers) return solve_by_layers(task, sample, *explorer, precision);
            if (spill != nullptr && !sample.is_complete) spill->obstacle = why;
            if (spill != nullptr && !spill->team.leads()) return nullptr;
            if (profile != nullptr)
                *profile = {std::move(profile->phases), why, "a graph of every move", "", 0,
                            std::move(profile->effort)};
            if (task.ledger.batch != nullptr && !sample.is_complete)
                explorer->remark =
                    fmt::format("every move of this game is being stored, which is slow, because {}", why);
            return solve_graph(task, std::move(explorer), precision);
        } catch (const Unsuitable& unsuitable) {
            assert(method != Method::graph);
            why = unsuitable.why;
        }
    }
    throw Error(ErrorCode::internal, "no method took the game");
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
