#include <fmt/format.h>

#include "check/heap_claims.hpp"
#include "families/heaps/solved_heaps.hpp"
#include "numbers/show.hpp"

namespace whowins::heaps {
namespace {

/// A row of the answer takes about this many bytes, so a longer table than the limit must be streamed.
constexpr std::uint64_t bytes_per_row = 1000;
constexpr std::uint64_t most_rows_at_once = 1'000'000;

Strings spelled(const Heaps& numbers) {
    Strings texts;
    for (const mpz_class& number : numbers) texts.push_back(number.get_str());
    return texts;
}

Facts facts_of(Period period) { return Facts().add("start", period.start).add("length", period.length); }

Question checked(Question question) {
    if (question.up_to > most_rows_at_once && !question.stream_table) {
        throw Error(ErrorCode::limit, "a table in the answer has a limit of 1,000,000 heaps",
                    "stream it with --table FILE.csv");
    }
    return question;
}

}  // namespace

SolvedHeaps::SolvedHeaps(Question question, Watch& watch)
    : question_(checked(std::move(question))), watch_(watch), solver_(question_, watch) {
    if (!question_.heaps.empty()) verdict_ = solver_.judge(question_.heaps, most_moves);
    if (question_.up_to && !question_.stream_table) watch.expect(*question_.up_to * bytes_per_row);
}

Strings SolvedHeaps::row(std::uint64_t heap) const {
    const Verdict verdict = solver_.judge({from_word(heap)}, most_moves, true);
    Strings takes;
    for (const HeapMove& move : verdict.moves) takes.push_back(move.take.get_str());
    if (verdict.more) takes.emplace_back("...");
    if (heap % 1024 == 1023) watch_.advance(1024);
    return {std::to_string(heap), verdict.wins ? "win" : "loss",
            shows_values() ? verdict.total.get_str() : "", join(takes, " ")};
}

void SolvedHeaps::list_rows(const std::function<void(const Strings&)>& take_row) const {
    if (!question_.up_to)
        throw Error(ErrorCode::bad_input, "the table needs its last heap", "give --up-to N");
    watch_.begin("writing the table", "heaps");
    take_row({"heap", "outcome", "grundy", "takes"});
    for (std::uint64_t heap = 0; heap <= *question_.up_to; ++heap) take_row(row(heap));
}

Answer SolvedHeaps::answer() const {
    Answer answer{"nim", {"First", "Second"}};
    Facts& facts = answer.facts;
    facts.add("rule", question_.rule.in_words()).add("convention", question_.misere ? "misere" : "normal");
    if (!question_.heaps.empty()) {
        answer.value = {verdict_.wins ? 1 : 0, verdict_.wins ? 0 : 1};
        if (!verdict_.moves.empty())
            answer.move = move_name(question_.rule, question_.heaps, verdict_.moves[0]);
        Facts::List moves;
        for (const HeapMove& move : verdict_.moves)
            moves.push_back(Facts()
                                .add("heap", move.heap + 1)
                                .add("take", move.take.get_str())
                                .add("leave", spelled(move.leave)));
        facts.add("heaps", spelled(question_.heaps))
            .add("to_move", answer.players[0])
            .add("outcome", verdict_.wins ? "win" : "loss")
            .add("winning_moves", std::move(moves));
        if (verdict_.more) facts.add("more", true);
        if (shows_values()) facts.add("grundy", verdict_.total.get_str());
    }
    if (period()) facts.add("period", facts_of(*period()));
    if (solver_.outcome_period) facts.add("outcome_period", facts_of(*solver_.outcome_period));
    if (!solver_.outcome_period) facts.add("searched", solver_.last_known);
    if (!question_.up_to || question_.stream_table) return answer;
    Facts::List table;
    for (std::uint64_t heap = 0; heap <= *question_.up_to; ++heap) {
        const Strings cells = row(heap);
        Facts& entry = table.emplace_back().add("heap", cells[0]).add("outcome", cells[1]);
        if (shows_values()) entry.add("grundy", cells[2]);
        Strings takes;
        for (const std::string_view take : split(cells[3], ' ')) {
            if (!take.empty() && take != "...") takes.emplace_back(take);
        }
        entry.add("takes", takes);
        if (cells[3].ends_with("...")) entry.add("more", true);
    }
    facts.add("table", std::move(table));
    return answer;
}

Document SolvedHeaps::summary() const {
    const Heaps& heaps = question_.heaps;
    const std::vector<HeapMove>& moves = verdict_.moves;
    Document document;
    document.say(question_in_words(question_) + ".");
    if (!heaps.empty()) {
        document.say(!verdict_.wins ? "The second player wins: the first has no winning move."
                     : moves.empty()
                         ? "The first player wins, having no move to make."
                         : fmt::format("The first player wins: {}.", move_in_words(question_, moves[0])));
    }
    if (moves.size() > 1) {
        constexpr std::size_t most_shown = 8;
        Table others{.caption = "Other winning moves:"};
        for (std::size_t index = 1; index < std::min(moves.size(), most_shown + 1); ++index)
            others.rows.push_back({move_in_words(question_, moves[index])});
        if (moves.size() > most_shown + 1)
            others.rows.push_back({fmt::format("and {}{} more", verdict_.more ? "over " : "",
                                               with_commas(moves.size() - most_shown - 1))});
        document.add(std::move(others));
    }
    std::string reason = heaps.size() > 1 ? reason_in_words(question_, solver_, verdict_)
                                          : pattern_in_words(question_, solver_);
    if (const auto& repeats = solver_.outcome_period;
        heaps.size() == 1 && repeats && repeats->length > 1 &&
        !is_below(heaps[0], std::max(repeats->start, repeats->length))) {
        reason += ", and " + division_in_words(heaps[0], repeats->length);
    }
    if (!reason.ends_with('.')) reason += '.';
    if (heaps.size() == 1 && shows_values() && !question_.rule.only_subtracts())
        reason += fmt::format(" This heap's Grundy value is {}.", show_whole(verdict_.total));
    if (const auto& repeats = solver_.grundy_period;
        shows_values() && repeats && (heaps.size() > 1 || repeats != solver_.outcome_period)) {
        reason += fmt::format(" Grundy values have period {} from heap {} on (proved).", repeats->length,
                              repeats->start);
    }
    document.say(std::move(reason));
    if (question_.up_to && !question_.stream_table) document.add(table_of_heaps(*question_.up_to));
    return document;
}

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
                                     return claim_of({from_word(heap)},
                                                     solver_.judge({from_word(heap)}, most_moves, true),
                                                     shows_values());
                                 }};
    if (solver_.method == Solver::Method::grundy)
        claims.value = [&](std::uint64_t heap) { return solver_.grundy_value(from_word(heap)); };
    return check::confirm_heaps(claims, watch_);
}

}  // namespace whowins::heaps
