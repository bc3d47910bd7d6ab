#include "whowins/heaps.hpp"

#include "api/problem.hpp"
#include "families/heaps/solved_heaps.hpp"
#include "families/turns/solved_game.hpp"
#include "model/heap_game.hpp"

namespace whowins {
namespace {

HeapRule rule_of(const HeapGame& game) {
    if ((game.take ? 1 : 0) + (game.octal ? 1 : 0) + (game.rule ? 1 : 0) > 1)
        throw misuse(game.rule ? "rule" : "octal", "only one of --take, --octal and --rule can be given",
                     "choose one");
    if (game.take) return reading_option("take", [&] { return HeapRule::from_takes(*game.take); });
    if (game.octal) return reading_option("octal", [&] { return HeapRule::from_octal(*game.octal); });
    if (game.rule) return reading_option("rule", [&] { return HeapRule::from_name(*game.rule); });
    return {};
}

}  // namespace

heaps::Question question_of(const HeapGame& game, const HeapOptions& options, Strings& warnings) {
    HeapRule rule = rule_of(game);
    for (const mpz_class& heap : game.heaps) {
        if (heap < 0)
            throw Error(ErrorCode::bad_input, "a heap cannot hold " + shorten(heap.get_str()),
                        "give a whole number from 0 up");
    }
    constexpr std::uint64_t furthest = 4'000'000'000;  // So that a heap's number fits 32 bits.
    if (options.search > furthest || options.up_to > furthest)
        throw Error(ErrorCode::limit, "--search and --up-to have a limit of 4,000,000,000 heaps");
    if (options.search && rule.kind == HeapRule::Kind::nim)
        warnings.emplace_back("--search has no effect, since plain Nim is solved by a formula");
    return {std::move(rule), game.heaps, game.misere, options.search, options.up_to, options.stream_table};
}

Solution solve_heaps(const HeapGame& game, const HeapOptions& options) {
    const Solution solution = watched(options.limits, [&](Watch& watch) {
        Strings warnings;
        auto solved = std::make_unique<heaps::SolvedHeaps>(question_of(game, options, warnings), watch);
        solved->warnings = std::move(warnings);
        return solved;
    });
    return solution.posed_as(
        {"A take-away game", "Two players move in turn. Who wins with best play, and how?"});
}

Solution stats_of_heaps(const HeapGame& game, const Limits& limits) {
    Strings none;
    const heaps::Question question = question_of(game, {}, none);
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
