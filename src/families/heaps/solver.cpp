#include "families/heaps/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <map>

#include "base/text.hpp"
#include "numbers/show.hpp"
#include "whowins/error.hpp"

namespace whowins::heaps {
namespace {

using Kind = HeapRule::Kind;

constexpr std::uint64_t every_heap = ~std::uint64_t{0};

/// Heaps that are always computed: it takes no time to speak of, and most periods show by then.
constexpr std::uint64_t least_searched = 10'000;
/// Without --search, a larger heap must be reached through a period. This many values take up to 400 MB.
constexpr std::uint64_t most_searched = 100'000'000;
/// Grundy values of subtract-a-square cost far more than wins and losses, and take seconds from here on.
constexpr std::uint64_t largest_valued_square = 2'000'000;
/// Enough to prove the period of Kayles, which starts at 71.
constexpr Search kayles_search{1000, 1000};
/// The pattern of single heaps comes unasked, so it gets only a share of a misere search.
constexpr std::uint64_t steps_for_pattern = MisereSearch::most_steps / 16;

std::uint64_t clamped(const mpz_class& heap) {
    return is_below(heap, every_heap) ? to_word(heap) : every_heap;
}

Search search_for(const Question& question, std::uint64_t largest) {
    if (question.search) return {*question.search, *question.search};
    const std::uint64_t needed =
        std::max(least_searched,
                 largest <= most_searched ? largest : std::min(question.up_to.value_or(0), most_searched));
    const bool is_open = largest > most_searched || (question.heaps.empty() && !question.up_to);
    return {is_open ? most_searched : needed, needed};
}

SmallHeaps clamped(const Heaps& heaps) {
    SmallHeaps sizes;
    for (const mpz_class& heap : heaps) sizes.push_back(clamped(heap));
    return sizes;
}

}  // namespace

Solver::Solver(const Question& question, Watch& watch)
    : rule_(question.rule), misere_(question.misere), watch_(watch) {
    mpz_class largest = from_word(question.up_to.value_or(0));
    for (const mpz_class& heap : question.heaps) largest = std::max(largest, heap);
    choose_method(question, clamped(largest));
    if (sequence_ && !sequence_->covers(largest)) {
        const bool is_provable = rule_.kind == Kind::subtraction || rule_.kind == Kind::octal;
        throw Error(ErrorCode::limit,
                    fmt::format("a heap of {} is out of reach: no period was proved in the heaps up to {}",
                                show_whole(largest), with_commas(sequence_->computed - 1)),
                    is_provable ? "look further with --search N"
                                : "no period is known for this game; --search N computes heaps up to N");
    }
    find_periods(question, clamped(largest));
}

void Solver::choose_method(const Question& question, std::uint64_t largest) {
    if (rule_.kind == Kind::nim) return;
    const Search search = search_for(question, largest);
    const bool is_single = question.heaps.size() <= 1 && !rule_.splits() && rule_.takes.size() != 1;
    const bool skips_values = misere_ || (rule_.kind == Kind::squares && largest > largest_valued_square);
    if (misere_ && rule_.is_kayles()) {
        method = Method::kayles;
        sequence_ = grundy_values(rule_, kayles_search, watch_);
    } else if (misere_ && !rule_.only_subtracts() && !is_single) {
        method = Method::search;
        search_ = std::make_unique<MisereSearch>(rule_, watch_);
        watch_.begin("searching", "steps");
    } else {
        if (!is_single || !skips_values) sequence_ = grundy_values(rule_, search, watch_);
        // Wins and losses may repeat long before the Grundy values do.
        if (sequence_ && (!is_single || sequence_->covers(from_word(largest)))) return;
        method = Method::outcomes;
        sequence_ = outcomes(rule_, misere_, search, watch_);
    }
}

void Solver::find_periods(const Question& question, std::uint64_t largest) {
    const auto is_loss = [&](std::uint64_t heap) { return loses(heap); };
    if (method == Method::search) {
        if (question.up_to) search_->wins({*question.up_to});
        const std::uint64_t wanted =
            question.heaps.empty() && !question.up_to ? question.search.value_or(every_heap) : largest;
        const std::uint64_t budget = search_->steps() + steps_for_pattern;
        while (last_known < std::min(wanted, MisereSearch::most_counters) && search_->steps() < budget)
            search_->wins({++last_known});
        last_known = std::max(last_known, question.up_to.value_or(0));
        return;
    }
    last_known = !sequence_ || sequence_->period ? every_heap : sequence_->computed - 1;
    if (!sequence_) {
        outcome_period = least_period(is_loss, {2, 1});
    } else if (sequence_->period) {
        if (method == Method::grundy) grundy_period = sequence_->period;
        const bool is_least = method == Method::outcomes || rule_.takes.size() == 1;
        outcome_period = is_least ? *sequence_->period : least_period(is_loss, *sequence_->period);
    }
}

mpz_class Solver::grundy_value(const mpz_class& heap) const {
    assert(method != Method::search);
    return sequence_ ? from_word(sequence_->at(sequence_->stand_in(heap))) : heap;
}

bool Solver::loses(std::uint64_t heap) const {
    if (method == Method::kayles || method == Method::search) return !wins_by_trial({heap});
    return (sequence_ ? sequence_->at(heap) : heap) == (misere_ && method == Method::grundy ? 1 : 0);
}

bool Solver::wins_by_trial(const SmallHeaps& heaps) const {
    if (search_) return search_->wins(heaps);
    std::uint64_t total = 0;
    for (const std::uint64_t heap : heaps) total ^= sequence_->at(heap);
    return (total != 0) != misere_kayles_differs(heaps);
}

// The same position in few heaps. A search has few counters anyway. Misere Kayles tells many heaps of a size
// apart only by whether their number is odd, as long as a move leaves at least two.
SmallHeaps Solver::for_trials(const Heaps& heaps) const {
    std::map<std::uint64_t, std::size_t> counts;
    for (const mpz_class& heap : heaps) {
        if (heap != 0) ++counts[sequence_ ? sequence_->stand_in(heap) : to_word(heap)];
    }
    SmallHeaps few;
    for (const auto& [size, count] : counts)
        few.insert(few.end(), method == Method::kayles && count > 4 ? 4 - count % 2 : count, size);
    return few;
}

std::vector<HeapMove> Solver::moves_by_trial(SmallHeaps next, std::uint64_t size, bool one_per_take) const {
    const std::size_t index = std::find(next.begin(), next.end(), size) - next.begin();
    assert(index < next.size() || size == 0);
    next.push_back(0);
    std::vector<HeapMove> moves;
    rule_.for_each_move(size, [&](std::uint64_t take, std::uint64_t smaller, std::uint64_t larger) {
        if (one_per_take && !moves.empty() && moves.back().take == from_word(take)) return;
        next[index] = larger;
        next.back() = smaller;
        if (!wins_by_trial(next)) moves.push_back(make_move(from_word(size), from_word(take), smaller));
    });
    return moves;
}

Verdict Solver::judge(const Heaps& heaps, std::size_t most, bool one_per_take) const {
    Verdict verdict;
    Heaps numbers;
    for (std::size_t index = 0; method != Method::search && index < heaps.size(); ++index)
        verdict.total ^= numbers.emplace_back(grundy_value(heaps[index]));
    const auto large_values =
        std::count_if(numbers.begin(), numbers.end(), [](const mpz_class& value) { return value > 1; });
    const bool is_tame = misere_ && method == Method::grundy;
    verdict.wins = method == Method::search
                       ? search_->wins(clamped(heaps))
                       : (verdict.total != (is_tame && large_values == 0 ? 1 : 0)) !=
                             (method == Method::kayles && misere_kayles_differs(clamped(heaps)));
    const SmallHeaps few =
        method == Method::search || method == Method::kayles ? for_trials(heaps) : SmallHeaps();
    std::map<std::uint64_t, std::vector<HeapMove>> tried;
    for (std::size_t index = 0; verdict.wins && index < heaps.size() && verdict.moves.size() <= most;
         ++index) {
        std::vector<HeapMove> moves;
        if (method == Method::search ||
            (method == Method::kayles && clamped(heaps[index]) <= 2 * largest_odd_kayles_heap + 2)) {
            const auto [known, is_new] = tried.try_emplace(to_word(heaps[index]));
            if (is_new) known->second = moves_by_trial(few, known->first, one_per_take);
            moves = known->second;
        } else {
            const bool others_are_small = large_values == (numbers[index] > 1 ? 1 : 0);
            const mpz_class target = verdict.total ^ numbers[index] ^ (is_tame && others_are_small ? 1 : 0);
            if (sequence_)
                moves = moves_to(rule_, *sequence_, heaps[index], to_word(target),
                                 one_per_take ? 1 : most + 1, most + 1);
            if (!sequence_ && target < heaps[index])
                moves.push_back(make_move(heaps[index], heaps[index] - target));
        }
        for (HeapMove& move : moves) verdict.moves.emplace_back(std::move(move)).heap = index;
        watch_.advance();
    }
    verdict.more = verdict.moves.size() > most;
    if (verdict.more) verdict.moves.resize(most);
    if (method == Method::grundy) verdict.values = std::move(numbers);
    return verdict;
}

}  // namespace whowins::heaps
