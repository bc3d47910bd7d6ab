// Chooses the concept, and refuses a question that does not suit it.
#include "families/matrix/concepts/concepts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "families/matrix/solved_matrix.hpp"

namespace whowins::matrix {
namespace {

void require_fitting_flags(const Options& options) {
    const Concept asked = options.solution_concept;
    if (options.player && asked != Concept::stackelberg)
        throw misuse("as", "--as says who leads, and so needs --concept stackelberg",
                     "add that, or leave it out");
    if (options.disagreement && asked != Concept::bargaining) {
        throw misuse("disagreement", "--disagreement needs --concept bargaining",
                     asked == Concept::threat ? "leave it out: here the threats decide it"
                                              : "add that, or leave it out");
    }
    if (asked == Concept::usual || options.equilibria == Equilibria::usual) return;
    const bool is_pure = options.equilibria == Equilibria::pure;
    refuse_flag(asked != (is_pure ? Concept::stackelberg : Concept::nash), is_pure ? "pure" : "all",
                "--concept " + concept_name(asked), "leave out one of them");
}

template <class Payoff>
void require_symmetry(const StrategicGame& game, std::vector<Payoff>& payoffs, bool has_single_numbers) {
    const std::size_t size = game.strategies[0].size();
    if (game.strategies[1].size() != size) {
        throw Error(ErrorCode::unsupported,
                    fmt::format("--concept ess needs a symmetric game, and this one has {} but {}",
                                counted(size, "row"), counted(game.strategies[1].size(), "column")),
                    "give both players the same strategies");
    }
    if (game.strategies[0] != game.strategies[1] &&
        std::ranges::is_permutation(game.strategies[0], game.strategies[1])) {
        throw Error(
            ErrorCode::unsupported,
            "--concept ess needs a symmetric game, and the columns are in another order than the rows",
            "list the strategies in the same order on both sides");
    }
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            const Payoff& own = payoffs[2 * (row + column * size)];
            Payoff& mirrored = payoffs[2 * (column + row * size) + 1];
            if (has_single_numbers) mirrored = own;
            if (mirrored == own) continue;
            throw Error(ErrorCode::unsupported,
                        fmt::format("--concept ess needs a symmetric game, but {} gets {} in ({}, {}) and {} "
                                    "gets {} in ({}, {})",
                                    game.players[0], shorten(own.text()), game.name(0, row),
                                    game.name(1, column), game.players[1], shorten(mirrored.text()),
                                    game.name(0, column), game.name(1, row)),
                        "write only the row's payoff in each cell, and the game is taken as symmetric");
        }
    }
}

}  // namespace

std::unique_ptr<Findings> solve_concept(std::string name, WrittenGame written, const Options& options,
                                        Watch& watch) {
    require_fitting_flags(options);
    const Concept asked = options.solution_concept;
    const std::size_t players = written.game.players.size();
    if (players != 2 && asked >= Concept::stackelberg) {
        throw Error(
            ErrorCode::unsupported,
            fmt::format("--concept {} needs two players, and this game has {}", concept_name(asked), players),
            "nash, correlated, coarse and pareto take any number");
    }
    if (!written.symbols.empty()) {
        if (asked == Concept::ess)
            require_symmetry(written.game, written.formulas, written.has_single_numbers);
        Question question{std::move(name), written.game, options, watch};
        return find_cases(std::move(question), std::move(written));
    }
    if (asked == Concept::ess)
        require_symmetry(written.game, written.game.payoffs, written.has_single_numbers);
    Question question{std::move(name), std::move(written.game), options, watch};
    switch (asked) {
        case Concept::correlated:
        case Concept::coarse: return find_correlated(std::move(question));
        case Concept::pareto: return find_efficient(std::move(question));
        case Concept::stackelberg: return find_commitment(std::move(question));
        case Concept::ess: return find_stable(std::move(question), written.has_single_numbers);
        case Concept::bargaining: return find_bargain(std::move(question));
        case Concept::threat: return find_threats(std::move(question));
        case Concept::nash:
            if (players != 2) return find_mixed_equilibria(std::move(question));
            question.options.equilibria = Equilibria::all;
            break;
        default: break;
    }
    const Equilibria wanted = question.options.equilibria;
    return std::make_unique<SolvedMatrix>(std::move(question), wanted);
}

}  // namespace whowins::matrix
