#include "check/heap_claims.hpp"
#include "families/heaps/solved_heaps.hpp"

namespace whowins::heaps {
namespace {

std::optional<check::Repeat> claim_of(const std::optional<Period>& period) {
    return period ? std::optional(check::Repeat{period->start, period->length}) : std::nullopt;
}

check::HeapClaims::Position claim_of(const Heaps& heaps, const Verdict& verdict, bool shows_value) {
    check::HeapClaims::Position claim{.heaps = heaps, .wins = verdict.wins, .more = verdict.more};
    if (shows_value) claim.value = verdict.total;
    for (const HeapMove& move : verdict.moves) claim.moves.push_back({move.heap, move.take, move.leave});
    return claim;
}

}  // namespace

Verification SolvedHeaps::verify() const {
    check::HeapClaims claims{.rule = question_.rule,
                             .misere = question_.misere,
                             .asked = claim_of(question_.heaps, verdict_, shows_values()),
                             .value_period = claim_of(solver_.grundy_period),
                             .outcome_period = claim_of(solver_.outcome_period),
                             .last_known = solver_.last_known,
                             .loses = [&](std::uint64_t heap) { return solver_.loses(heap); },
                             .last_row = question_.up_to,
                             .row =
                                 [&](std::uint64_t heap) {
                                     return claim_of({heap}, solver_.judge({heap}, most_moves, true),
                                                     shows_values());
                                 }};
    if (solver_.method == Solver::Method::grundy)
        claims.value = [&](std::uint64_t heap) { return solver_.grundy_value(heap); };
    return check::confirm_heaps(claims, watch_);
}

}  // namespace whowins::heaps
