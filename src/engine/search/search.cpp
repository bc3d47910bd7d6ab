#include "engine/search/search.hpp"

#include <fmt/format.h>

#include "engine/search/duel.hpp"
#include "engine/search/puzzle.hpp"
#include "engine/search/random_plays.hpp"
#include "engine/store/key_index.hpp"

namespace whowins::engine::search {
namespace {

/// Up to this many positions, listing them all takes no time to speak of.
constexpr std::size_t few_positions = 8192;
/// With shorter keys, 50,000 plays are all at different positions less than once in 10^8 tries; and listing
/// such a game is in reach.
constexpr std::size_t least_bits_of_vast_game = 27;

bool has_few_positions(const Ground& ground, MoveSource& source, const Key& start) {
    KeyIndex keys(ground.words);
    keys.add(start, ground.watch);
    std::vector<MoveList> lists(batch_lanes);
    std::vector<MoveSource::Request> requests;
    for (Index next = 0; next < keys.size() && keys.size() <= few_positions;) {
        for (requests.clear(); next < keys.size() && requests.size() < batch_lanes; ++next)
            requests.push_back({keys.key(next).data(), &lists[requests.size()]});
        source.list(requests, false);
        for (const MoveList& moves : std::span(lists).first(requests.size())) {
            for (std::size_t move = 0; move < moves.size; ++move) {
                if (!moves.edges[move].ends)
                    keys.add({&moves.keys[move * ground.words], ground.words}, ground.watch);
            }
        }
        ground.watch.advance();
    }
    return keys.size() <= few_positions;
}

}  // namespace

std::string progress_in_words(std::string_view purpose, std::size_t settled, std::size_t moves) {
    return fmt::format("searching{}, with {} of {} settled", purpose, settled, counted(moves, "first move"));
}

std::optional<std::string> obstacle_to_search(const StagedGame& game) {
    const std::size_t players = game.players().size();
    if (game.information() != Information::perfect) return "it has secrets, or moves made together";
    if (game.discounts()) return "it uses 'discount'";
    if (game.uses_chance()) return "it uses chance";
    if (players > 2) return fmt::format("it has {} players, and a search takes one or two", players);
    if (players == 2 && game.scoring() == Scoring::earnings)
        return "its two players each keep what they earn, without 'zero sum'";
    return std::nullopt;
}

void require_searchable(const StagedGame& game) {
    if (const std::optional<std::string> obstacle = obstacle_to_search(game)) throw refusal(*obstacle);
}

bool is_worth_searching(const StagedGame& game, Watch& watch) {
    const bool has_bound = game.has_hint(Hint::at_least);
    if (!has_bound && game.key_bits() < least_bits_of_vast_game) return false;
    const Outcome<Key> start = game.start()[0];
    if (start.ending) return false;
    watch.begin("sampling", "positions");
    Ground ground(game, watch, {.patterns = false});
    MoveSource source(ground, 0);
    try {
        return !has_few_positions(ground, source, start.next) &&
               (has_bound || is_vast(ground, source, start.next));
    } catch (const Error& error) {
        // Listing reports a fault in the rules by the shortest way to it, and solves what a search refuses.
        if (error.code == ErrorCode::limit) throw;
        return false;
    }
}

std::unique_ptr<Search> make_search(const StagedGame& game, Proof most, Watch& watch, const Tuning& tuning) {
    require_searchable(game);
    return game.players().size() == 1 ? make_puzzle(game, watch, tuning)
                                      : make_duel(game, most, watch, tuning);
}

}  // namespace whowins::engine::search
