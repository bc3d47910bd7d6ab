// The values of single heaps are computed again by trying every move, and each period is proved again from
// those. Sums are judged by the theorem of Sprague and Grundy, or in misere play by search while that is
// affordable.
#include "check/heap_claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "check/failure.hpp"
#include "numbers/words.hpp"

namespace whowins::check {
namespace {

using Kind = HeapRule::Kind;

/// Even a short period is compared this far, since it costs nothing.
constexpr std::uint64_t least_computed = 1000;
/// A second or two. A trial is one heap that is read in judging a move.
constexpr std::uint64_t most_trials = 5'000'000;

bool is_legal(const HeapRule& rule, const mpz_class& heap, const HeapClaims::Move& move) {
    mpz_class rest = heap - move.take;
    for (const mpz_class& part : move.leave) {
        if (part <= 0) return false;
        rest -= part;
    }
    const std::size_t parts = move.leave.size();
    if (rest != 0 || move.take < 0 || parts > 2 || !std::ranges::is_sorted(move.leave)) return false;
    if (!rule.only_subtracts()) {
        return is_below(move.take, rule.digits.size()) &&
               (rule.digits[to_word(move.take)] >> parts & 1) != 0 &&
               (rule.kind != Kind::grundy || move.leave[0] != move.leave[1]);
    }
    if (parts > 1 || move.take == 0) return false;
    if (rule.kind == Kind::squares) return mpz_perfect_square_p(move.take.get_mpz_t()) != 0;
    return rule.kind == Kind::nim || std::ranges::any_of(rule.takes, [&](HeapRule::Range range) {
               return from_word(range.least) <= move.take && move.take <= from_word(range.most);
           });
}

// If f(n + length) = f(n) from the start to just before this heap, it holds forever. Without splits, a heap
// depends only on the few before it; with them, this is the bound of Guy and Smith.
std::uint64_t end_of_proof(const HeapRule& rule, Repeat period) {
    // Every Nim heap of 2 or more is won, and only outcomes repeat.
    if (rule.kind == Kind::nim) return period.start + 3;
    if (rule.kind != Kind::subtraction && rule.kind != Kind::octal)
        fail("no theorem proves a period for this rule");
    const std::uint64_t take = std::min<std::uint64_t>(rule.largest_take(), std::uint64_t{1} << 62);
    return rule.splits() ? 2 * std::max<std::uint64_t>(period.start, 1) + period.length + take
                         : period.start + take + 1;
}

std::uint64_t last_needed(const HeapClaims& claims) {
    if (!claims.outcome_period) return claims.last_known;
    std::uint64_t last = least_computed;
    for (const auto& period : {claims.value_period, claims.outcome_period}) {
        if (period) last = std::max(last, end_of_proof(claims.rule, *period) + period->length);
    }
    return last;
}

class HeapCheck {
public:
    HeapCheck(const HeapClaims& claims, std::uint64_t most_moves, Watch& watch)
        : claims_(claims),
          watch_(watch),
          plain_(claims.rule, claims.misere, last_needed(claims), most_moves, watch) {}

    Verification run() {
        if (claims_.value_period) confirm_period(plain_.values, *claims_.value_period, "Grundy values");
        if (claims_.outcome_period) confirm_period(plain_.wins, *claims_.outcome_period, "outcomes");
        if (!claims_.asked.heaps.empty()) confirm_question();
        confirm_single_heaps();
        if (claims_.last_row) confirm_table();
        return std::move(found_);
    }

private:
    void confirm_period(HeapColumn& column, Repeat period, const std::string& what) {
        const std::string name = fmt::format("period {} of the {}, from heap {} on",
                                             with_commas(period.length), what, with_commas(period.start));
        if (period.length == 0) fail("there is no " + name);
        std::uint64_t end = end_of_proof(claims_.rule, period);
        bool is_provable = end + period.length <= column.numbers.size();
        // Outcomes of heaps that split do not decide later ones. They repeat because the values do.
        if (&column == &plain_.wins && claims_.rule.splits()) {
            column.period = claims_.misere ? std::nullopt : plain_.values.period;
            is_provable = column.period.has_value();
            if (is_provable) end = std::max(period.start, column.period->start) + column.period->length;
        }
        const auto repeats = [&](std::uint64_t from, std::uint64_t to, std::uint64_t length) {
            for (std::uint64_t heap = from; heap < to; ++heap) {
                const auto later = column.at(from_word(heap + length));
                if (!later) break;
                if (later != column.at(from_word(heap))) return false;
                if (heap % 4096 == 0) watch_.advance();
            }
            return true;
        };
        if (!repeats(period.start, end, period.length)) fail("the " + name + ", does not hold");
        if (!is_provable) {
            found_.unconfirmed.push_back("The " + name +
                                         ": its proof is beyond the heaps that were recomputed.");
            return;
        }
        if (!column.period) column.period = period;
        bool is_least = period.start == 0 || !repeats(period.start - 1, period.start, period.length);
        for (std::uint64_t rest = period.length, prime = 2; rest > 1; ++prime) {
            if (rest % prime != 0) continue;
            while (rest % prime == 0) rest /= prime;
            is_least =
                is_least && !repeats(period.start, period.start + period.length, period.length / prime);
        }
        if (!is_least) fail("the " + name + ", is not the least");
        found_.confirmed.push_back("The " + name +
                                   ", is proved again from recomputed heaps, and is the least.");
    }

    void confirm_single_heaps() {
        const std::vector<std::uint32_t>& wins = plain_.wins.numbers;
        const std::vector<std::uint32_t>& values = plain_.values.numbers;
        std::uint64_t heap = 0;
        for (; heap < values.size() && heap <= claims_.last_known; ++heap) {
            const std::optional<bool> lost =
                wins.empty() ? plain_.loses(plain_.sum_of({from_word(heap)})) : wins[heap] == 0;
            if (!lost) break;
            if (*lost != claims_.loses(heap)) fail(fmt::format("a heap of {} has the other outcome", heap));
            if (claims_.value && claims_.value(heap) != values[heap])
                fail(fmt::format("a heap of {} has the Grundy value {}", heap, values[heap]));
            if (heap % 4096 == 0) watch_.advance();
        }
        const char* what = claims_.value ? "outcome and Grundy value" : "outcome";
        if (heap > 0) {
            found_.confirmed.push_back(fmt::format(
                "Trying every move gives the same {} for each heap up to {}.", what, with_commas(heap - 1)));
        }
        if (heap <= claims_.last_known && !plain_.wins.period)
            found_.unconfirmed.push_back(
                fmt::format("The {} of each heap from {} on.", what, with_commas(heap)));
    }

    std::optional<bool> loses_after(PlainHeaps::Sum& sum, const mpz_class& heap, const Heaps& leave) {
        trials_ += leave.size() + (plain_.is_searched(sum) ? sum.heaps.size() : 1);
        watch_.advance();
        return plain_.loses_after(sum, heap, leave);
    }

    // Whether the outcome, the value and each listed move were all within reach.
    bool confirm_position(const HeapClaims::Position& position) {
        PlainHeaps::Sum sum = plain_.sum_of(position.heaps);
        const std::optional<bool> lost = plain_.loses(sum);
        if (lost == position.wins) fail("the other player wins");
        if (position.value && sum.unknown == 0 && *position.value != sum.total)
            fail("the Grundy value is " + sum.total.get_str());
        bool is_known = lost && (!position.value || sum.unknown == 0);
        std::set<std::pair<std::size_t, Heaps>> seen;
        for (const HeapClaims::Move& move : position.moves) {
            const auto fail_move = [&](const char* why) {
                fail(fmt::format("taking {} from heap {} {}", shorten(move.take.get_str()), move.heap + 1,
                                 why));
            };
            if (move.heap >= position.heaps.size() ||
                !is_legal(claims_.rule, position.heaps[move.heap], move))
                fail_move("is not legal");
            if (!seen.emplace(move.heap, move.leave).second) fail_move("is listed twice");
            const std::optional<bool> wins = loses_after(sum, position.heaps[move.heap], move.leave);
            if (wins == false) fail_move("does not win");
            is_known = is_known && wins;
        }
        return is_known;
    }

    // A lost Nim position has the xor 0, or in misere play perhaps 1, so each heap has two sizes worth
    // trying.
    std::size_t count_nim_wins(const Heaps& heaps) {
        PlainHeaps::Sum sum = plain_.sum_of(heaps);
        std::size_t winning = 0;
        for (const mpz_class& heap : heaps) {
            for (const int target : {0, 1}) {
                const mpz_class left = sum.total ^ heap ^ target;
                winning += left < heap && loses_after(sum, heap, {left}) == true ? 1 : 0;
            }
        }
        return winning;
    }

    // Whether every legal move could be tried, to see that no winning one is missing.
    bool confirm_all_listed(const HeapClaims::Position& position, bool one_per_take) {
        const Heaps& heaps = position.heaps;
        if (position.more) return true;
        if (claims_.rule.kind == Kind::nim) {
            if (count_nim_wins(heaps) != position.moves.size()) fail("a winning move is not listed");
            return true;
        }
        const bool has_few_moves = !claims_.rule.splits() && claims_.rule.kind != Kind::squares &&
                                   claims_.rule.largest_take() <= most_trials;
        PlainHeaps::Sum sum = plain_.sum_of(heaps);
        std::size_t winning = 0;
        bool is_known = true;
        for (std::size_t index = 0; index < heaps.size() && is_known; ++index) {
            const bool is_huge = !is_below(heaps[index], most_trials + 1);
            if (is_huge && !has_few_moves) return false;
            // Such a heap has the moves of any other that is larger than every take.
            const std::uint64_t size = is_huge ? most_trials + 1 : to_word(heaps[index]);
            std::optional<std::uint64_t> last_winning;
            claims_.rule.for_each_move(size, [&](std::uint64_t take, std::uint64_t smaller, std::uint64_t) {
                is_known = is_known && trials_ < most_trials;
                if (!is_known || (one_per_take && last_winning == take)) return;
                const std::optional<bool> wins = loses_after(
                    sum, heaps[index], {from_word(smaller), heaps[index] - from_word(take + smaller)});
                is_known = wins.has_value();
                if (wins != true) return;
                ++winning;
                last_winning = take;
            });
        }
        if (is_known && winning != position.moves.size()) fail("a winning move is not listed");
        return is_known;
    }

    void confirm_question() {
        const HeapClaims::Position& asked = claims_.asked;
        const bool has_moves = !asked.moves.empty();
        if (!confirm_position(asked)) {
            found_.unconfirmed.push_back(
                fmt::format("Who wins{}: the position is beyond what was recomputed.",
                            has_moves ? ", and that the moves listed win, though they are legal" : ""));
            return;
        }
        const bool is_complete = !asked.wins || confirm_all_listed(asked, false);
        found_.confirmed.push_back(fmt::format(
            "The position is {} for the first player{}{}.", asked.wins ? "won" : "lost",
            has_moves ? ", and each move listed is legal and leaves a lost position" : "",
            plain_.used_theorem ? ", by the misere rule of Bouton and Ferguson on recomputed values" : ""));
        if (!is_complete)
            found_.unconfirmed.emplace_back("That no winning move is missing: there are too many to try.");
    }

    void confirm_table() {
        trials_ = 0;
        std::uint64_t heap = 0;
        for (; heap <= *claims_.last_row; ++heap) {
            const HeapClaims::Position row = claims_.row(heap);
            if (++trials_ > most_trials || !confirm_position(row) ||
                (row.wins && !confirm_all_listed(row, true)))
                break;
        }
        if (heap > 0)
            found_.confirmed.push_back(
                fmt::format("The table's winning moves are right up to heap {}.", with_commas(heap - 1)));
        if (heap <= *claims_.last_row)
            found_.unconfirmed.push_back(
                fmt::format("The table's winning moves from heap {} on.", with_commas(heap)));
    }

    const HeapClaims& claims_;
    Watch& watch_;
    PlainHeaps plain_;
    std::uint64_t trials_ = 0;
    Verification found_;
};

}  // namespace

Verification confirm_heaps(const HeapClaims& claims, Watch& watch, std::uint64_t most_moves) {
    watch.begin("verifying", "heaps");
    return HeapCheck(claims, most_moves, watch).run();
}

}  // namespace whowins::check
