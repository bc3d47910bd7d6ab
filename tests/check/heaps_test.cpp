#include "whowins/heaps.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "check/heap_claims.hpp"
#include "support/refutation.hpp"

namespace whowins::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// Ten counters, taking 1 to 3: a heap's value is its remainder by 4.
check::HeapClaims honest_claims() {
    return {.rule = HeapRule::from_takes("1..3"),
            .asked = {{10}, true, 2, {{0, 2, {8}}}},
            .value_period = {{0, 4}},
            .outcome_period = {{0, 4}},
            .last_known = ~std::uint64_t{0},
            .loses = [](std::uint64_t heap) { return heap % 4 == 0; },
            .value = [](std::uint64_t heap) { return mpz_class(heap % 4); }};
}

std::string complaint(const std::function<void(check::HeapClaims&)>& corrupt) {
    check::HeapClaims claims = honest_claims();
    corrupt(claims);
    Watch watch;
    return refutation([&] { check::confirm_heaps(claims, watch); });
}

TEST(VerifyHeaps, CatchesAWrongPeriod) {
    EXPECT_EQ(complaint([](auto&) {}), "");
    EXPECT_THAT(complaint([](auto& claims) { claims.value_period->length = 5; }), HasSubstr("does not hold"));
    EXPECT_THAT(complaint([](auto& claims) { claims.outcome_period->length = 8; }),
                HasSubstr("not the least"));
    EXPECT_THAT(complaint([](auto& claims) { claims.value_period->start = 1; }), HasSubstr("not the least"));
}

// Kayles has period 12 from heap 71 on, and heap 70 is its last exception.
TEST(VerifyHeaps, CatchesAPeriodThatStartsTooSoon) {
    EXPECT_THAT(complaint([](auto& claims) {
                    claims.rule = HeapRule::from_name("kayles");
                    claims.value_period = check::Repeat{70, 12};
                }),
                HasSubstr("from heap 70 on, does not hold"));
}

TEST(VerifyHeaps, CatchesAWrongValueOrMove) {
    EXPECT_THAT(complaint([](auto& claims) { claims.asked.wins = false; }), HasSubstr("other player"));
    EXPECT_THAT(complaint([](auto& claims) { claims.asked.value = 3; }), HasSubstr("value is 2"));
    EXPECT_THAT(complaint([](auto& claims) {
                    claims.asked.moves[0] = {0, 1, {9}};
                }),
                HasSubstr("does not win"));
    EXPECT_THAT(complaint([](auto& claims) { claims.asked.moves[0] = {0, 6, {4}}; }), HasSubstr("not legal"));
    EXPECT_THAT(complaint([](auto& claims) { claims.asked.moves.clear(); }), HasSubstr("not listed"));
    EXPECT_THAT(complaint([](auto& claims) {
                    claims.value = [](std::uint64_t heap) { return mpz_class(heap == 777 ? 3 : heap % 4); };
                }),
                HasSubstr("heap of 777"));
}

TEST(VerifyHeaps, SaysWhatLiesBeyondItsWork) {
    Watch watch;
    const Verification found = check::confirm_heaps(honest_claims(), watch, 60);
    EXPECT_THAT(found.unconfirmed, Contains(HasSubstr("period 4 of the Grundy values")));
    EXPECT_THAT(found.unconfirmed, Contains(HasSubstr("Who wins")));
}

TEST(VerifyHeaps, HugeHeapsVerifyThroughThePeriod) {
    const mpz_class huge("1000000000000000000000");
    EXPECT_THAT(solve_heaps({.heaps = {huge, 3, 4}}).verify().unconfirmed, IsEmpty());
    EXPECT_THAT(solve_heaps({.heaps = {huge, 7}, .take = "1,5,8"}).verify().unconfirmed, IsEmpty());
    EXPECT_THAT(solve_heaps({.heaps = {huge, 7}, .take = "1,5,8", .misere = true}).verify().unconfirmed,
                IsEmpty());
    EXPECT_THAT(solve_heaps({.heaps = {huge}, .rule = "kayles"}).verify().confirmed,
                Contains(HasSubstr("is won")));
}

TEST(VerifyHeaps, AMissingMoveIsFoundAmongFiftyThousandHeaps) {
    // The heaps of 1 cancel, so the only winning move empties the last heap.
    check::HeapClaims claims{.rule = {},
                             .asked = {check::Heaps(50'000, 1), true},
                             .loses = [](std::uint64_t heap) { return heap == 0; }};
    claims.asked.heaps.emplace_back(2);
    Watch watch;
    EXPECT_THAT(refutation([&] { check::confirm_heaps(claims, watch); }), HasSubstr("not listed"));
    claims.asked.moves = {{50'000, 2, {}}};
    EXPECT_THAT(check::confirm_heaps(claims, watch).unconfirmed, Not(Contains(HasSubstr("no winning move"))));
}

TEST(VerifyHeaps, RandomQuestionsVerify) {
    std::mt19937_64 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the seed is fixed on purpose.
    for (int round = 0; round < 120; ++round) {
        HeapGame game{.misere = round % 2 == 1};
        for (std::uint64_t heaps = 1 + random() % 3; heaps > 0; --heaps)
            game.heaps.emplace_back(random() % 9);
        if (round % 5 < 2) game.take = fmt::format("{},{}", 1 + random() % 3, 4 + random() % 6);
        if (round % 5 > 2) game.octal = fmt::format("0.{}{}", random() % 8, 1 + random() % 7);
        SCOPED_TRACE(round);
        const Verification found = solve_heaps(game, {.search = 200, .up_to = 12}).verify();
        EXPECT_THAT(found.confirmed, Contains(HasSubstr("for the first player")));
        EXPECT_THAT(found.confirmed, Contains(HasSubstr("right up to heap 12")));
    }
}

}  // namespace
}  // namespace whowins::testing
