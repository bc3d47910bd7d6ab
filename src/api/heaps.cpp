#include "whowins/heaps.hpp"

#include "api/play.hpp"
#include "api/watched.hpp"
#include "families/heaps/solved_heaps.hpp"
#include "families/turns/solved_game.hpp"
#include "model/heap_game.hpp"
#include "play/matches.hpp"

namespace whowins {
namespace {

heaps::Question question_of(const HeapGame& game, const HeapOptions& options) {
    if ((game.take ? 1 : 0) + (game.octal ? 1 : 0) + (game.rule ? 1 : 0) > 1) {
        throw Error(ErrorCode::bad_input, "only one of --take, --octal and --rule can be given",
                    "choose one");
    }
    for (const mpz_class& heap : game.heaps) {
        if (heap < 0)
            throw Error(ErrorCode::bad_input, "a heap cannot hold " + shorten(heap.get_str()),
                        "give a whole number from 0 up");
    }
    constexpr std::uint64_t furthest = 4'000'000'000;
    if (options.search > furthest || options.up_to > furthest)
        throw Error(ErrorCode::limit, "--search and --up-to have a limit of 4,000,000,000 heaps");
    HeapRule rule = game.take    ? HeapRule::from_takes(*game.take)
                    : game.octal ? HeapRule::from_octal(*game.octal)
                    : game.rule  ? HeapRule::from_name(*game.rule)
                                 : HeapRule();
    return {std::move(rule), game.heaps, game.misere, options.search, options.up_to, options.stream_table};
}

}  // namespace

Solution solve_heaps(const HeapGame& game, const HeapOptions& options) {
    const Solution solution = watched(options.limits, [&](Watch& watch) {
        return std::make_unique<heaps::SolvedHeaps>(question_of(game, options), watch);
    });
    return solution.posed_as(
        {"A take-away game", "Two players move in turn. Who wins with best play, and how?"});
}

std::unique_ptr<play::Match> open_match(const HeapGame& game, const HeapOptions& options, Watch& watch) {
    if (game.heaps.empty())
        throw Error(ErrorCode::bad_input, "a game needs at least one heap",
                    "give its size, as in: nim 12 --take 1..3 --play");
    return play::match_of(question_of(game, options), watch);
}

Solution stats_of_heaps(const HeapGame& game, const Limits& limits) {
    const heaps::Question question = question_of(game, {});
    if (game.heaps.empty())
        throw Error(ErrorCode::bad_input, "statistics need at least one heap",
                    "give its size, as in: nim 12 --take 1..3 --stats");
    const Solution solution = watched(limits, [&](Watch& watch) {
        return turns::measure(heaps::question_in_words(question) + ".",
                              make_heap_game(question.rule, game.heaps, game.misere), watch);
    });
    return solution.posed_as({"A take-away game", "How large is its game tree?"});
}

}  // namespace whowins
