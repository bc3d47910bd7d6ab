#include "whowins/game.hpp"

#include <fmt/format.h>

#include "whowins/error.hpp"

namespace whowins::detail {
namespace {

// What is wrong with an outcome, or null.
const char* flaw(const Game& game, const Outcome<Key>& outcome) {
    const auto players = static_cast<int>(game.players().size());
    const Ending::Kind kind = outcome.ending.kind;
    const bool for_prize = game.scoring() == Scoring::prize;
    const auto is_player = [&](int player) { return player >= 0 && player < players; };
    if (outcome.probability.sign() < 0) return "has a negative probability";
    if (kind == Ending::Kind::share) return "shares the prize, which only rules can";
    if (!is_player(outcome.ending ? outcome.ending.player : game.mover(outcome.next)))
        return "names no player of the game";
    if (outcome.ending && for_prize == (kind == Ending::Kind::end))
        return "ends in a way that does not fit the scoring";
    if (kind == Ending::Kind::draw && players == 1) return "is a draw, which needs two players";
    if (outcome.earnings.empty()) return nullptr;
    if (for_prize) return "earns in a game for the prize";
    if (std::ssize(outcome.earnings) != players) return "does not give one amount per player";
    if (game.scoring() == Scoring::zero_sum && outcome.earnings[0] != -outcome.earnings[1])
        return "is not zero-sum";
    return nullptr;
}

}  // namespace

void tidy_turn(const Game& game, KeyView position, Turn& turn) {
    for (Move<Key>& move : turn.moves) {
        const auto fail = [&](const std::string& problem) {
            throw Error(ErrorCode::bad_input, fmt::format("the move '{}' {}", move.name, problem));
        };
        std::erase_if(move.outcomes,
                      [](const Outcome<Key>& outcome) { return outcome.probability.sign() == 0; });
        Rational total;
        for (const Outcome<Key>& outcome : move.outcomes) {
            if (const char* problem = flaw(game, outcome)) fail(problem);
            total += outcome.probability;
        }
        if (total != 1) fail("has probabilities that add to " + total.text());
    }
    if (turn.stuck && !turn.moves[0].outcomes[0].ending) {
        throw Error(ErrorCode::bad_input,
                    "no move is legal at " + game.describe(position) + ", yet the game goes on",
                    "return an ending from stuck(), or offer a move that passes");
    }
}

}  // namespace whowins::detail
