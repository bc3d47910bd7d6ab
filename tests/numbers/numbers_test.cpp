#include <gtest/gtest.h>

#include <random>

#include "numbers/interval.hpp"
#include "numbers/parse.hpp"
#include "numbers/words.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

// Crowds round the powers of two at which the inline form overflows.
mpz_class random_whole(std::mt19937_64& random) {
    constexpr unsigned widths[] = {0, 2, 8, 31, 32, 53, 62, 63, 64, 130};
    mpz_class whole = mpz_class(1) << widths[random() % std::size(widths)];
    if (random() % 2 == 0) whole = whole * (random() >> 32) >> 32;
    whole += static_cast<long>(random() % 3) - 1;
    return random() % 2 == 0 ? whole : mpz_class(-whole);
}

mpq_class random_fraction(std::mt19937_64& random) {
    const mpz_class denominator = random_whole(random);
    mpq_class fraction(random_whole(random), denominator == 0 ? mpz_class(1) : denominator);
    fraction.canonicalize();
    return fraction;
}

Rational ours(const mpq_class& fraction) { return {fraction.get_num(), fraction.get_den()}; }

void expect_same(const Rational& found, const mpq_class& expected) {
    EXPECT_EQ(found.text(), expected.get_str());
    // One value must have one form, however it was reached.
    EXPECT_TRUE(found == ours(expected)) << expected.get_str();
    EXPECT_EQ(found.hash(), ours(expected).hash()) << expected.get_str();
}

bool holds(Interval bounds, const mpq_class& exact) { return bounds.low <= exact && exact <= bounds.high; }

TEST(Rational, TakesEveryKindOfWholeNumber) {
    EXPECT_EQ(Rational(5LL).text(), "5");
    EXPECT_EQ(Rational(static_cast<signed char>(-5)).text(), "-5");
    EXPECT_EQ(Rational(std::numeric_limits<long long>::min()).text(), "-9223372036854775808");
    EXPECT_EQ(Rational(std::numeric_limits<unsigned long long>::max()).text(), "18446744073709551615");
}

TEST(Rational, RefusesADoubleThatIsNotFinite) {
    for (const double value : {std::nan(""), HUGE_VAL, -HUGE_VAL})
        EXPECT_THROW((void)Rational::from_double(value), Error);
}

TEST(Words, CrossToGmpAndBack) {
    using Signed = std::numeric_limits<std::int64_t>;
    for (const std::int64_t word : std::vector<std::int64_t>{Signed::min(), -1, 0, 1, Signed::max()}) {
        EXPECT_EQ(from_word(word).get_str(), std::to_string(word));
        EXPECT_EQ(to_word<std::int64_t>(mpz_class(std::to_string(word))), word);
    }
    EXPECT_EQ(from_word(~0ULL).get_str(), "18446744073709551615");
    EXPECT_EQ(to_word(mpz_class("18446744073709551615")), ~0ULL);
}

TEST(Rational, ArithmeticAgreesWithGmp) {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 20'000 && !HasFailure(); ++trial) {
        const mpq_class left = random_fraction(random);
        const mpq_class right = random_fraction(random);
        expect_same(ours(left) + ours(right), left + right);
        expect_same(ours(left) - ours(right), left - right);
        expect_same(ours(left) * ours(right), left * right);
        expect_same(-ours(left), -left);
        if (right != 0) expect_same(ours(left) / ours(right), left / right);
        EXPECT_EQ(ours(left) < ours(right), left < right);
        EXPECT_EQ(ours(left).sign(), sgn(left));
    }
}

TEST(Rational, TheExtremeMachineWordsAreExact) {
    EXPECT_EQ(Rational(INT64_MIN).text(), "-9223372036854775808");
    EXPECT_EQ(Rational(UINT64_MAX).text(), "18446744073709551615");
    EXPECT_EQ(Rational(INT64_MIN, -1).text(), "9223372036854775808");
    EXPECT_EQ(Rational(2, INT64_MIN).text(), "-1/4611686018427387904");
    expect_same(Rational::from_double(0.1), mpq_class(0.1));
}

TEST(Rational, DividingByZeroIsAnError) {
    EXPECT_THROW(Rational(1, 0), Error);
    EXPECT_THROW(Rational(1) / Rational(0), Error);
}

TEST(Interval, EveryOperationHoldsTheExactResult) {
    std::mt19937_64 random(2);
    for (int trial = 0; trial < 20'000 && !HasFailure(); ++trial) {
        const mpq_class left = random_fraction(random);
        const mpq_class right = random_fraction(random);
        SCOPED_TRACE(left.get_str() + " and " + right.get_str());
        const Interval first(ours(left));
        const Interval second(ours(right));
        EXPECT_TRUE(holds(first, left) && first.is_tight());
        EXPECT_TRUE(holds(first + -second, left - right));
        EXPECT_TRUE(holds(first * second, left * right));
        EXPECT_TRUE(holds(larger(first, second), std::max(left, right)));
    }
}

TEST(Number, ThePrintedDecimalIsWithinTheStatedBound) {
    std::mt19937_64 random(3);
    for (int trial = 0; trial < 5'000 && !HasFailure(); ++trial) {
        const Rational exact = ours(random_fraction(random));
        const Number bounded = as_bounded(exact);
        const Rational miss = parse_rational(bounded.text()).value() - exact;
        const Rational bound = Rational::from_double(bounded.error_bound());
        EXPECT_TRUE(-bound <= miss && miss <= bound) << exact.text() << " as " << bounded.text();
    }
}

TEST(ParseRational, ReadsEachSpellingExactly) {
    for (const auto& [text, value] : {std::pair{"-3", "-3"},
                                      {"4/14", "2/7"},
                                      {".5", "1/2"},
                                      {"0.1", "1/10"},
                                      {"010", "10"},
                                      {"1e-2", "1/100"},
                                      {"2.5e3", "2500"},
                                      {"10^18", "1000000000000000000"}})
        EXPECT_EQ(parse_rational(text).value().text(), value);
    for (const char* text : {"", "-", ".", "1/", "1e", "0x10", "1.2.3", "nan"})
        EXPECT_FALSE(parse_rational(text).has_value()) << text;
}

TEST(ParseRational, ReadsWhatGmpPrints) {
    std::mt19937_64 random(4);
    for (int trial = 0; trial < 2'000; ++trial) {
        const mpq_class fraction = random_fraction(random);
        expect_same(parse_rational(fraction.get_str()).value(), fraction);
    }
}

TEST(ParseRational, StopsAtAHundredThousandDigits) {
    EXPECT_TRUE(parse_rational(std::string(100'000, '7')).has_value());
    EXPECT_THROW(parse_rational(std::string(100'001, '7')), Error);
    EXPECT_THROW(parse_rational("1e999999999999999999999"), Error);
}

}  // namespace
}  // namespace whowins
