#include "engine/search/ground.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace whowins::engine::search {
namespace {

std::string abridged(Strings moves) {
    constexpr std::ptrdiff_t shown_at_each_end = 20;
    const std::ptrdiff_t skipped = std::ssize(moves) - 2 * shown_at_each_end;
    if (skipped > 1) {
        const auto gap = moves.erase(moves.begin() + shown_at_each_end, moves.end() - shown_at_each_end);
        moves.insert(gap, fmt::format("... {} ...", counted(skipped, "more move")));
    }
    return join(moves);
}

}  // namespace

Ground::Ground(const StagedGame& game, Watch& watch, const Tuning& tuning)
    : game(game),
      watch(watch),
      tuning(tuning),
      task{Ledger(game, false), watch, {}},
      words(game.key_words()),
      for_prize(game.scoring() == Scoring::prize),
      symmetries(game.symmetries()),
      crew(task, {}),
      patterns(tuning.patterns && game.players().size() == 2 ? game.pattern_reader() : nullptr) {}

Error Ground::with_route(Error error, const std::vector<Key>& path) const {
    if (error.code == ErrorCode::limit && error.cause != Cause::in_rules) return error;
    const auto class_of = [&](Key key) {
        if (symmetries != nullptr) symmetries->make_canonical(key.data(), 1);
        return key;
    };
    Key position = game.start()[0].next;
    Strings moves;
    const auto move_to = [&](const Key& next) {
        const Turn turn = game.turn(position, true);
        for (const bool allows_image : {false, true}) {
            for (const Move<Key>& move : turn.moves) {
                const Outcome<Key>& outcome = move.outcomes[0];
                if (outcome.ending ||
                    (allows_image ? class_of(outcome.next) != class_of(next) : outcome.next != next))
                    continue;
                moves.push_back(move.name);
                position = outcome.next;
                return true;
            }
        }
        return false;
    };
    const bool is_traced =
        std::all_of(path.begin() + (class_of(path[0]) == class_of(position) ? 1 : 0), path.end(), move_to);
    if (!is_traced) position = path.back();
    try {
        // An image's error would speak of other cells.
        if (position != path.back()) static_cast<void>(game.turn(position, false));
    } catch (const Error& real) {
        error = real;
    }
    const std::string state = shorten(game.describe(position), 600);
    error.notes.insert(error.notes.begin(),
                       fmt::format("position: {}{}{} to move", state, state.empty() ? "" : "; ",
                                   game.players()[game.mover(position)]));
    if (is_traced)
        error.notes.push_back(moves.empty() ? "reached at the start" : "reached by: " + abridged(moves));
    return error;
}

Turn Ground::turn_at(const Key& position) const {
    try {
        return game.turn(position, true);
    } catch (const Error& error) {
        throw with_route(error, {position});
    }
}

Error refusal(const std::string& reason) {
    return {ErrorCode::unsupported, "a search cannot solve this game: " + reason,
            "try --method all, which lists every position"};
}

}  // namespace whowins::engine::search
