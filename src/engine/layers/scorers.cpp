#include "engine/layers/scorers.hpp"

#include <numeric>

namespace whowins::engine {
namespace {

std::uint64_t word_of(__int128 size) {
    if (size > std::numeric_limits<std::int64_t>::max()) throw Unsuitable{};
    return static_cast<std::uint64_t>(size);
}

}  // namespace

void ForecastScorer::reset(std::size_t lane) {
    best_[lane].value = -HUGE_VAL;
    move_[lane] = {};
    ending_[lane] = 0;
}

void ForecastScorer::add(const OutcomeBlock& block, const Found* found) {
    ++outcomes_;
    const Value ended{static_cast<double>(prize_of(ledger_, block.ending)), 0,
                      block.ending.kind == Ending::Kind::draw ? 1.0 : 0.0};
    for (std::size_t i = 0; i < block.lanes.size(); ++i) {
        const std::size_t lane = block.lanes[i];
        const Value& next = found == nullptr ? ended : found[i];
        const double chance = block.probability.numerator == nullptr ? 1 : quotient(block.probability, lane);
        move_[lane].value += chance * ((block.flips ? -next.value : next.value) +
                                       (block.earnings.empty() ? 0 : quotient(block.earnings[0], lane)));
        move_[lane].drawn += chance * next.drawn;
        (found == nullptr ? ending_[lane] : move_[lane].moves) += chance * (next.moves + 1);
    }
}

void ForecastScorer::end_move(Lanes lanes, bool stuck) {
    most_outcomes = std::max(most_outcomes, std::exchange(outcomes_, 0));
    for (const std::uint16_t lane : lanes) {
        Value move = std::exchange(move_[lane], {});
        move.moves += std::exchange(ending_[lane], 0) * (stuck ? 0 : 1);
        if (move.value - 1e-13 * (1 + std::abs(move.value)) > best_[lane].value) best_[lane] = move;
    }
}

void ExactScorer::reset(std::size_t lane) {
    move_[lane].numerator = 0;
    move_[lane].divisor = 1;
    best_[lane].divisor = 0;
}

void ExactScorer::add_multiple(Value& sum, const mpz_class& term, __int128 factor, __int128 divisor) {
    std::uint64_t size = word_of(factor < 0 ? -factor : factor);
    if (sgn(sum.numerator) == 0) sum.divisor = word_of(divisor);
    if (sum.divisor != divisor) {
        const std::uint64_t common = std::gcd(sum.divisor, word_of(divisor));
        size = word_of(__int128{size} * (sum.divisor / common));
        sum.numerator *= word_of(divisor) / common;
        sum.divisor = word_of(divisor * (sum.divisor / common));
    }
    (factor < 0 ? mpz_submul_ui : mpz_addmul_ui)(sum.numerator.get_mpz_t(), term.get_mpz_t(), size);
}

void ExactScorer::add(const OutcomeBlock& block, const Found* found) {
    const int prize = prize_of(ledger_, block.ending);
    const bool certain = block.probability.numerator == nullptr;
    for (std::size_t i = 0; i < block.lanes.size(); ++i) {
        const std::size_t lane = block.lanes[i];
        const __int128 part = certain ? 1 : block.probability.numerator[lane];
        const __int128 whole = certain ? 1 : block.probability.denominator[lane];
        if (found != nullptr) add_multiple(move_[lane], *found[i], block.flips ? -part : part, whole);
        if (prize != 0) add_multiple(move_[lane], denominator_, prize * part, whole);
        for (const FractionColumn gain : block.earnings) {
            add_multiple(move_[lane], denominator_, part * gain.numerator[lane],
                         whole * gain.denominator[lane]);
        }
    }
}

void ExactScorer::end_move(Lanes lanes, bool /*stuck*/) {
    for (const std::uint16_t lane : lanes) {
        Value& move = move_[lane];
        Value& best = best_[lane];
        if (best.divisor != 0) {
            left_ = move.numerator * best.divisor;
            right_ = best.numerator * move.divisor;
        }
        if (best.divisor == 0 || left_ > right_) std::swap(move, best);
        move.numerator = 0;
        move.divisor = 1;
    }
}

ExactScorer::Value ExactScorer::take(std::size_t lane) {
    const Value& best = best_[lane];
    const std::uint64_t common = mpz_gcd_ui(nullptr, best.numerator.get_mpz_t(), best.divisor);
    Value value{{}, best.divisor / common};
    mpz_divexact_ui(value.numerator.get_mpz_t(), best.numerator.get_mpz_t(), common);
    return value;
}

}  // namespace whowins::engine
