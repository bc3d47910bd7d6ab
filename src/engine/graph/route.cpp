#include "engine/graph/route.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::engine {
namespace {

Index owner(const BigArray<Index>& firsts, Index part) {
    return static_cast<Index>(std::upper_bound(firsts.begin(), firsts.end(), part) - firsts.begin() - 1);
}

const Key* leading_to(const Ledger& ledger, const std::vector<Outcome<Key>>& outcomes, KeyView stored) {
    for (const Outcome<Key>& outcome : outcomes) {
        if (!outcome.ending && ledger.stored(outcome.next) == Key(stored.begin(), stored.end()))
            return &outcome.next;
    }
    return nullptr;
}

}  // namespace

Index count_roots(const Ledger& ledger, const KeyIndex& keys) {
    Index roots = 0;
    for (const Outcome<Key>& outcome : ledger.game.start()) {
        if (!outcome.ending) roots = std::max(roots, keys.find(ledger.stored(outcome.next)) + 1);
    }
    return roots;
}

Route::Route(const Ledger& ledger, const Graph& graph, const KeyIndex& keys, Index position)
    : ledger_(ledger), graph_(graph), keys_(keys) {
    const std::vector<Outcome<Key>> start = ledger.game.start();
    const Index roots = count_roots(ledger, keys);
    // Positions were numbered as they were found, so the first edge to each is the one that found it.
    std::vector<Index> found_by(roots);
    for (Index edge = 0; found_by.size() <= position; ++edge) {
        if (graph.edges[edge].target == found_by.size()) found_by.push_back(edge);
    }
    std::vector<Index> backward;
    for (; position >= roots; position = owner(graph.first_move, owner(graph.first_edge, backward.back()))) {
        backward.push_back(found_by[position]);
    }
    position_ = *leading_to(ledger, start, keys.key(position));
    std::for_each(backward.rbegin(), backward.rend(), [&](Index edge) { follow(edge); });
}

void Route::follow(Index edge) {
    const Index move = owner(graph_.first_edge, edge);
    const Turn turn = ledger_.game.turn(position_, true);
    const KeyView target = keys_.key(graph_.edges[edge].target);
    const auto leads_there = [&](const Move<Key>& made) {
        return leading_to(ledger_, made.outcomes, target) != nullptr;
    };
    // Under a symmetry the real position may have the move in another place.
    std::size_t place = move - graph_.first_move[owner(graph_.first_move, move)];
    if (place >= turn.moves.size() || !leads_there(turn.moves[place]))
        place = std::ranges::find_if(turn.moves, leads_there) - turn.moves.begin();
    if (place == turn.moves.size()) fail_unreached();
    const Move<Key>& made = turn.moves[place];
    position_ = *leading_to(ledger_, made.outcomes, target);
    if (runs_.empty() || runs_.back().first != made.name) runs_.emplace_back(made.name, 0);
    ++runs_.back().second;
}

std::string Route::moves() const {
    constexpr std::size_t shown_at_each_end = 20;
    Strings parts;
    std::uint64_t skipped = 0;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const auto& [name, times] = runs_[i];
        if (i >= shown_at_each_end && i + shown_at_each_end < runs_.size()) {
            skipped += times;
            continue;
        }
        if (skipped > 0)
            parts.push_back(fmt::format("... {} ...", counted(std::exchange(skipped, 0), "more move")));
        parts.push_back(times > 3 ? fmt::format("{} ({} times)", name, with_commas(times))
                                  : join(Strings(times, name)));
    }
    return join(parts);
}

Strings Route::take_notes() {
    const Game& game = ledger_.game;
    const std::string state = shorten(game.describe(position_), 600);
    Strings notes{fmt::format("position: {}{}{} to move", state, state.empty() ? "" : "; ",
                              game.players()[game.mover(position_)]),
                  runs_.empty() ? "reached at the start" : "reached by: " + moves()};
    runs_.clear();
    return notes;
}

void rethrow_with_route(const Ledger& ledger, const Graph& graph, const KeyIndex& keys, Index position,
                        Error error) {
    Route route(ledger, graph, keys, position);
    try {
        // The stored position may be the mirror image, whose error would name the wrong player.
        if (ledger.stored(route.position()) != route.position())
            static_cast<void>(ledger.game.turn(route.position(), false));
    } catch (const Error& real) {
        error = real;
    }
    const Strings notes = route.take_notes();
    error.notes.insert(error.notes.begin(), notes[0]);
    error.notes.push_back(notes[1]);
    throw std::move(error);
}

}  // namespace whowins::engine
