// A move wins when the numbers of the heaps that it leaves xor to a target. Past the start of a period, a
// heap has the numbers below it in common with a small one at the same place, so the moves are sought on that
// one.
#include "families/heaps/sequence.hpp"

namespace whowins::heaps {
namespace {

// With one range the heaps of a value come in runs, so the takes between two runs are jumped over.
std::vector<HeapMove> from_one_range(HeapRule::Range range, const Sequence& sequence, const mpz_class& heap,
                                     std::uint64_t target, std::size_t most) {
    const std::uint64_t length = sequence.period->length;
    const std::uint64_t size = sequence.stand_in(heap, range.most);
    std::vector<HeapMove> moves;
    if (target > (length - 1) / range.least) return moves;
    const std::uint64_t top_of_run = std::min(length, (target + 1) * range.least) - 1;
    for (std::uint64_t take = range.least; take <= std::min(range.most, size) && moves.size() < most;) {
        if (sequence.at(size - take) == target) {
            moves.push_back(make_move(heap, from_word(take++)));
        } else {
            take += (size - take + length - top_of_run) % length;
        }
    }
    return moves;
}

// Past the start of the period, a smaller part that serves does so again a period later.
void add_splits(const HeapRule& rule, const Sequence& sequence, const mpz_class& heap, std::uint64_t take,
                std::uint64_t target, std::size_t until, std::vector<HeapMove>& moves) {
    const mpz_class rest = heap - from_word(take);
    const std::uint64_t lap_end = sequence.period ? sequence.period->start + sequence.period->length : 0;
    const std::uint64_t size = sequence.stand_in(rest, 2 * lap_end + 2);
    const bool is_whole = rest == from_word(size);
    const std::uint64_t last = !is_whole                                         ? lap_end
                               : rule.kind == HeapRule::Kind::grundy && size > 0 ? (size - 1) / 2
                                                                                 : size / 2;
    std::vector<std::uint64_t> recurring;
    for (std::uint64_t part = 1; part <= last && moves.size() < until; ++part) {
        if ((sequence.at(part) ^ sequence.at(size - part)) != target) continue;
        moves.push_back(make_move(heap, from_word(take), part));
        if (!is_whole && part > sequence.period->start) recurring.push_back(part);
    }
    for (std::size_t next = 0; next < recurring.size() && moves.size() < until; ++next) {
        const std::uint64_t part = recurring[next] + sequence.period->length;
        if (is_below(rest, 2 * part)) break;
        moves.push_back(make_move(heap, from_word(take), part));
        recurring.push_back(part);
    }
}

}  // namespace

HeapMove make_move(const mpz_class& heap, const mpz_class& take, std::uint64_t smaller_part) {
    HeapMove move{0, take, {from_word(smaller_part), heap - take - from_word(smaller_part)}};
    std::erase(move.leave, 0);
    return move;
}

std::vector<HeapMove> moves_to(const HeapRule& rule, const Sequence& sequence, const mpz_class& heap,
                               std::uint64_t target, std::size_t most, std::size_t most_in_all) {
    if (rule.takes.size() == 1) return from_one_range(rule.takes[0], sequence, heap, target, most_in_all);
    std::vector<HeapMove> moves;
    if (!rule.splits()) {
        const std::uint64_t size = sequence.stand_in(heap, sequence.period ? rule.largest_take() + 1 : 0);
        rule.for_each_move(size, [&](std::uint64_t take, std::uint64_t /*smaller*/, std::uint64_t rest) {
            if (moves.size() < most_in_all && sequence.at(rest) == target)
                moves.push_back(make_move(heap, from_word(take)));
        });
        return moves;
    }
    for (std::uint64_t take = 0;
         take < rule.digits.size() && !is_below(heap, take) && moves.size() < most_in_all; ++take) {
        const std::size_t until = std::min(moves.size() + most, most_in_all);
        const bool may_leave_one = (rule.digits[take] & (heap == from_word(take) ? 1 : 2)) != 0;
        if (may_leave_one && sequence.at(sequence.stand_in(heap - from_word(take))) == target)
            moves.push_back(make_move(heap, from_word(take)));
        if ((rule.digits[take] & 4) != 0) add_splits(rule, sequence, heap, take, target, until, moves);
    }
    return moves;
}

}  // namespace whowins::heaps
