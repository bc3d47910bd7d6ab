#include "check/invasion.hpp"

#include "check/failure.hpp"

namespace whowins::check {
namespace {

Rational meeting(const Matrix& payoffs, const Mix& own, const Mix& other) {
    Rational sum;
    Rational chances;
    for (const auto& [row, first] : own) {
        if (first <= 0) fail("a mix has a share that is not positive");
        chances += first;
        for (const auto& [column, second] : other) sum += first * second * payoffs(row, column);
    }
    if (chances != 1) fail("a mix does not add to 1");
    return sum;
}

std::vector<std::uint32_t> replies_that_tie(const Matrix& payoffs, const Mix& resident) {
    const Rational usual = meeting(payoffs, resident, resident);
    std::vector<std::uint32_t> tied;
    for (std::uint32_t strategy = 0; strategy < payoffs.rows; ++strategy) {
        const Rational payoff = meeting(payoffs, {{strategy, 1}}, resident);
        if (payoff > usual) fail("a mix is no best reply to itself");
        if (payoff == usual) tied.push_back(strategy);
    }
    return tied;
}

bool invades(const Matrix& payoffs, const Mix& resident, const Mix& invader) {
    return invader != resident &&
           meeting(payoffs, invader, resident) == meeting(payoffs, resident, resident) &&
           meeting(payoffs, invader, invader) >= meeting(payoffs, resident, invader);
}

}  // namespace

void confirm_invader(const Matrix& payoffs, const Mix& resident, const Mix& invader) {
    if (replies_that_tie(payoffs, resident).empty() || !invades(payoffs, resident, invader))
        fail("a mix that is said to invade does not");
}

bool confirm_stability(const Matrix& payoffs, const Mix& resident) {
    const std::vector<std::uint32_t> tied = replies_that_tie(payoffs, resident);
    for (const std::uint32_t strategy : tied) {
        if (invades(payoffs, resident, {{strategy, 1}}))
            fail("a strategy invades a mix that is called stable");
    }
    const auto both_ways = [&](std::size_t first, std::size_t second) {
        return payoffs(tied[first], tied[second]) + payoffs(tied[second], tied[first]);
    };
    const std::size_t last = tied.size() - 1;
    Matrix form(last, last);
    for (std::size_t row = 0; row < last; ++row) {
        for (std::size_t column = 0; column < last; ++column)
            form(row, column) = both_ways(row, column) - both_ways(row, last) - both_ways(last, column) +
                                both_ways(last, last);
    }
    // A symmetric matrix is negative definite exactly if elimination meets only negative pivots.
    for (std::size_t pivot = 0; pivot < last; ++pivot) {
        if (form(pivot, pivot) >= 0) {
            if (resident.size() == tied.size()) fail("some mix invades one that is called stable");
            return false;
        }
        for (std::size_t row = pivot + 1; row < last; ++row) {
            const Rational factor = form(row, pivot) / form(pivot, pivot);
            for (std::size_t column = pivot; column < last; ++column)
                form(row, column) -= factor * form(pivot, column);
        }
    }
    return true;
}

}  // namespace whowins::check
