#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "families/heaps/solved_heaps.hpp"
#include "numbers/show.hpp"

namespace whowins::heaps {
namespace {

/// About a line of them.
constexpr std::size_t most_listed = 12;

// The losing heaps from `first` to before `end`, as `spell` writes them; a long list ends in "...".
template <class Spell>
Strings losses(const Solver& solver, std::uint64_t first, std::uint64_t end, const Spell& spell) {
    Strings parts;
    for (std::uint64_t heap = first; heap < end && parts.size() <= most_listed; ++heap) {
        if (solver.loses(heap)) parts.push_back(parts.size() < most_listed ? spell(heap) : "...");
    }
    return parts;
}

std::string listed(const Strings& parts) {
    return parts.size() > most_listed ? join(parts) : in_words(parts);
}
std::string plainly(std::uint64_t heap) { return std::to_string(heap); }

std::string classes_in_words(const Question& question, const Solver& solver, Period period) {
    if (const auto& takes = question.rule.takes; takes.size() == 1 && takes[0].least > most_listed) {
        const std::uint64_t first = question.misere ? takes[0].least : 0;
        return fmt::format("heaps {0}n+{1} to {0}n+{2}", period.length, first, first + takes[0].least - 1);
    }
    if (period.length == 1) return solver.loses(period.start) ? "every heap" : "";
    // One range loses only within its first two steps, however long its period.
    const std::uint64_t span =
        question.rule.takes.size() == 1 ? 2 * question.rule.takes[0].least : period.length;
    const std::uint64_t lap = (period.start + period.length - 1) / period.length * period.length;
    const Strings classes = losses(solver, lap, lap + span, [&](std::uint64_t heap) {
        return fmt::format("{}n{}", period.length, heap == lap ? "" : fmt::format("+{}", heap - lap));
    });
    return classes.size() == 1 && solver.loses(lap) ? fmt::format("multiples of {}", period.length)
                                                    : "heaps " + listed(classes);
}

}  // namespace

Strings shown(const Heaps& numbers) {
    Strings texts;
    for (const mpz_class& number : numbers) texts.push_back(show_whole(number));
    return texts;
}

std::string question_in_words(const Question& question) {
    const Heaps& heaps = question.heaps;
    return fmt::format(
        "{}{}; whoever moves last {}",
        heaps.empty()
            ? ""
            : fmt::format("{} of {}. ", heaps.size() == 1 ? "One heap" : "Heaps", in_words(shown(heaps))),
        question.rule.in_words(), question.misere ? "loses (misere play)" : "wins (normal play)");
}

std::string move_name(const HeapRule& rule, const Heaps& heaps, const HeapMove& move) {
    const std::string heap = heaps.size() > 1 || rule.splits() ? fmt::format("{}, ", move.heap + 1) : "";
    return move.leave.size() == 2
               ? fmt::format("split({}{}, {})", heap, move.leave[0].get_str(), move.leave[1].get_str())
               : fmt::format("take({}{})", heap, move.take.get_str());
}

std::string move_in_words(const Question& question, const HeapMove& move) {
    const std::string heap = question.heaps.size() > 1 ? fmt::format("heap {} (of {})", move.heap + 1,
                                                                     show_whole(question.heaps[move.heap]))
                                                       : "";
    if (move.take == 0)
        return fmt::format("split {} into {}", heap.empty() ? "it" : heap, in_words(shown(move.leave)));
    return fmt::format("take {}{}, leaving {}", show_whole(move.take), heap.empty() ? "" : " from " + heap,
                       move.leave.empty() ? "nothing" : in_words(shown(move.leave)));
}

std::string pattern_in_words(const Question& question, const Solver& solver) {
    if (!solver.outcome_period) {
        const Strings found = losses(solver, 0, solver.last_known + 1, plainly);
        return fmt::format(
            "No period was proved in the heaps up to {}. Among them the player to move loses at {}",
            with_commas(solver.last_known), found.empty() ? "none" : listed(found));
    }
    const Period period = *solver.outcome_period;
    const Strings early = losses(solver, 0, period.start, plainly);
    const std::string classes = classes_in_words(question, solver, period);
    const std::string before = early.empty() ? "" : (early.size() == 1 ? "heap " : "heaps ") + listed(early);
    if (classes.empty() && early.empty()) return "The player to move wins at every heap (proved)";
    if (classes.empty())
        return fmt::format("The player to move loses exactly at {}, and at none from {} on (proved)", before,
                           period.start);
    return fmt::format(
        "The player to move loses exactly at {}{}{} (period {}, proved)",
        before.empty() ? "" : before + " and, ",
        period.start == 0 ? ""
        : before.empty()  ? ""
                          : fmt::format("from {} on, at ", period.start),
        classes + (before.empty() && period.start > 0 ? fmt::format(" from {} on", period.start) : ""),
        period.length);
}

std::string division_in_words(const mpz_class& heap, std::uint64_t length) {
    return fmt::format("{} = {} × {} + {}", show_whole(heap), length, show_whole(heap / from_word(length)),
                       remainder_of(heap, length));
}

std::string reason_in_words(const Question& question, const Solver& solver, const Verdict& verdict) {
    if (solver.method == Solver::Method::search)
        return "No closed rule is known here for misere play, so this was found by searching the moves.";
    if (solver.method == Solver::Method::kayles) {
        return fmt::format(
            "By the rule of Sibert and Conway, this position has {} outcome in misere play as in normal "
            "play, where its Grundy values xor to {}.",
            verdict.wins == (verdict.total != 0) ? "the same" : "not the same", show_whole(verdict.total));
    }
    const std::string values = fmt::format("The Grundy values are {}, and their xor is {}.",
                                           in_words(shown(verdict.values)), show_whole(verdict.total));
    if (!question.misere) return values + " The player to move loses exactly when it is 0.";
    const bool all_small = std::all_of(verdict.values.begin(), verdict.values.end(),
                                       [](const mpz_class& value) { return value < 2; });
    return values +
           (all_small
                ? " As no value is above 1, in misere play the player to move loses exactly when it is 1."
                : " While some value is above 1, even in misere play the player to move loses exactly when "
                  "it is 0.");
}

}  // namespace whowins::heaps
