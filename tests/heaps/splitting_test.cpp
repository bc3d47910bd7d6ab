#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "families/heaps/splitting/split_values.hpp"

namespace whowins::heaps {
namespace {

using Values = std::vector<std::uint16_t>;

/// The digits of a code such as "0.137", or of "grundy".
std::vector<std::uint8_t> digits_of(std::string_view code) {
    if (code == "grundy") return {4};
    std::vector<std::uint8_t> digits;
    for (const char digit : code) {
        if (digit != '.') digits.push_back(static_cast<std::uint8_t>(digit - '0'));
    }
    while (digits.size() > 1 && digits.back() == 0) digits.pop_back();
    return digits;
}

struct Solved {
    Solved(std::string_view code, std::uint64_t last) : game(digits_of(code), code == "grundy", watch) {
        game.extend(last);
    }
    [[nodiscard]] Values values() const { return {game.values().begin(), game.values().end()}; }

    Watch watch;
    SplitValues game;
};

/// The least value that no move from `heap` reaches, by trying every move.
std::uint16_t plain_mex(std::string_view code, const Values& values, std::size_t heap) {
    const std::vector<std::uint8_t> digits = digits_of(code);
    const std::size_t least_difference = code == "grundy" ? 1 : 0;
    std::vector<std::uint16_t> reached(4096);
    for (std::size_t take = 0; take < digits.size() && take <= heap; ++take) {
        const std::size_t rest = heap - take;
        if ((digits[take] & (rest == 0 ? 1 : 2)) != 0) reached[rest == 0 ? 0 : values[rest]] = 1;
        if ((digits[take] & 4) == 0) continue;
        for (std::size_t part = 1; 2 * part + least_difference <= rest; ++part) {
            reached[values[part] ^ values[rest - part]] = 1;
        }
    }
    return static_cast<std::uint16_t>(std::find(reached.begin(), reached.end(), 0) - reached.begin());
}

Values plain_values(std::string_view code, std::size_t last) {
    Values values;
    while (values.size() <= last) values.push_back(plain_mex(code, values, values.size()));
    return values;
}

/// Guy and Smith's theorem, tried for every length.
std::optional<Period> plain_period(const Values& values, std::size_t most_taken) {
    for (std::size_t length = 1; length < values.size(); ++length) {
        std::size_t start = values.size() - length;
        while (start > 0 && values[start - 1] == values[start - 1 + length]) --start;
        const std::size_t needed = 2 * std::max<std::size_t>(start, 1) + 2 * length + most_taken;
        if (needed <= values.size()) return Period{start, length};
    }
    return std::nullopt;
}

void expect_agreement(std::string_view code, const Values& expected) {
    SCOPED_TRACE(code);
    const Solved solved(code, expected.size() - 1);
    const Values found = solved.values();
    ASSERT_LE(found.size(), expected.size());
    EXPECT_TRUE(std::equal(found.begin(), found.end(), expected.begin()));
    EXPECT_TRUE(found.size() == expected.size() || solved.game.period());
    EXPECT_EQ(solved.game.period(),
              code == "grundy" ? std::nullopt : plain_period(expected, digits_of(code).size() - 1));
}

TEST(Splitting, EveryThreeDigitCodeAgreesWithPlainMex) {
    for (int number = 0; number < 1024; ++number) {
        std::string code = number < 512 ? "0." : "4.";
        for (const int shift : {6, 3, 0}) code += static_cast<char>('0' + ((number >> shift) & 7));
        expect_agreement(code, plain_values(code, 400));
    }
}

TEST(Splitting, LongCodesAgreeWithPlainMex) {
    const std::string zeros(700, '0');
    for (const std::string& code : {"0.3" + zeros + "3", "0.6" + zeros + "1", "4." + zeros + "7",
                                    "0.56" + zeros + "2", "0." + std::string(40, '7')}) {
        expect_agreement(code, plain_values(code, 4000));
    }
}

class SplittingOnEveryTarget : public ::testing::Test {
protected:
    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_F(SplittingOnEveryTarget, ValuesAgreeWithPlainMex) {
    // Between them: no good mask, several splitting moves, and blocks that a rare heap cuts short.
    const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
    for (const char* code : {"grundy", "0.007", "0.16", "0.354", "0.56"}) {
        const Values expected = plain_values(code, 10'000);
        for (const std::int64_t target : targets) {
            SCOPED_TRACE(hwy::TargetName(target));
            hwy::SetSupportedTargetsForTest(target);
            expect_agreement(code, expected);
        }
    }
}

TEST_F(SplittingOnEveryTarget, FarValuesAndWorkAreTheSame) {
    // Grundy's game has over 64 ranks, and the colours of 0.127 alternate.
    for (const char* code : {"grundy", "0.127"}) {
        hwy::SetSupportedTargetsForTest(0);
        const Solved best(code, 30'000);
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            SCOPED_TRACE(hwy::TargetName(target));
            hwy::SetSupportedTargetsForTest(target);
            const Solved solved(code, 30'000);
            EXPECT_EQ(solved.values(), best.values()) << code;
            EXPECT_EQ(solved.game.work(), best.game.work()) << code;
        }
    }
}

TEST(Splitting, FarHeapsAgreeWithPlainMex) {
    // Far enough for the rows of bits to slide, and for rare heaps to lie beyond them.
    for (const char* code : {"grundy", "0.376"}) {
        const Values values = Solved(code, 300'000).values();
        ASSERT_EQ(values.size(), 300'001U);
        for (std::size_t heap = 10'000; heap < values.size(); heap += 397) {
            ASSERT_EQ(values[heap], plain_mex(code, values, heap)) << code << " at " << heap;
        }
    }
}

TEST(Splitting, PublishedPeriodsAreProvedByJustEnoughHeaps) {
    const std::vector<std::pair<std::string_view, Period>> published = {
        {"0.77", {71, 12}},    {"0.137", {52, 34}},        {"0.4", {54, 34}},
        {"4.0", {1, 2}},       {"0.356", {7315, 142}},     {"0.165", {5181, 1550}},
        {"0.127", {46578, 4}}, {"0.16", {105351, 149459}}, {"0.56", {326640, 144}}};
    for (const auto& [code, period] : published) {
        SCOPED_TRACE(code);
        const std::uint64_t needed = 2 * (period.start + period.length) + digits_of(code).size() - 2;
        Solved solved(code, needed - 1);
        EXPECT_EQ(solved.game.period(), std::nullopt);
        solved.game.extend(needed);
        EXPECT_EQ(solved.game.period(), period);
    }
}

TEST(Splitting, TheSearchStopsSoonAfterAProof) {
    const Solved kayles("0.77", ~std::uint64_t{0});
    EXPECT_EQ(kayles.game.period(), (Period{71, 12}));
    EXPECT_LT(kayles.game.values().size(), 300U);
}

TEST(Splitting, ThreeZerosProveNothingWhenAMoveTakesOne) {
    // 0.4 begins 0, 0, 0, 1.
    EXPECT_EQ(splitting::prove_period(Values{0, 0, 0}, 1).proved, std::nullopt);
}

TEST(Splitting, ASearchThatRanOutOfWorkGoesOn) {
    Solved solved("grundy", 0);
    EXPECT_EQ(solved.values(), Values{0});
    solved.game.extend(40'000, 1'000'000);
    EXPECT_LT(solved.game.values().size(), 40'000U);
    EXPECT_GT(solved.game.work(), 1'000'000U);
    for (std::uint64_t last = 30'000; last <= 40'000; last += 125) {
        solved.game.extend(last);
        EXPECT_EQ(solved.game.values().size(), last + 1);
    }
    EXPECT_EQ(solved.values(), Solved("grundy", 40'000).values());
}

}  // namespace
}  // namespace whowins::heaps
