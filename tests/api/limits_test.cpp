// What a call is charged for, and what its errors say of themselves.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/watch.hpp"
#include "whowins/casino.hpp"
#include "whowins/heaps.hpp"

namespace whowins {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

template <class Work>
Error error_from(const Work& work) {
    try {
        (void)work();
    } catch (const Error& error) {
        return error;
    }
    ADD_FAILURE() << "nothing was thrown";
    return {ErrorCode::internal, ""};
}

TEST(Limits, WhatTheHostTakesBetweenCallsIsNotCharged) {
    std::atomic<std::uint64_t> in_use = 0;
    Watch watch({.memory = 64 * mebibyte, .meter = [&] { return in_use.load(); }});
    {
        const Watch::Call solving(watch);
        in_use += 40 * mebibyte;
    }
    for (int later = 0; later < 5; ++later) {
        in_use += 200 * mebibyte;
        const Watch::Call asking(watch);
        EXPECT_NO_THROW(watch.expect(20 * mebibyte));
        EXPECT_THROW(watch.expect(30 * mebibyte), Error);  // The solution still holds its 40.
        in_use += 10 * mebibyte;                           // For a report, which the host keeps.
    }
}

TEST(Limits, ASolutionCanBeVerifiedAfterItsHostHasGrown) {
    const Solution solution = solve(load("pim"), {.limits = {.memory = 64 * mebibyte}});
    const std::string ballast(200 * mebibyte, 'x');
    EXPECT_THAT(solution.verify().unconfirmed, ::testing::IsEmpty());
    EXPECT_EQ(ballast.back(), 'x');
}

#ifdef __linux__
TEST(Limits, ACallIsChargedForItsOwnThreadsAlone) {
    Watch watch({.memory = 64 * mebibyte});
    const Watch::Call call(watch);
    std::string hosts;
    std::thread([&] { hosts.assign(200 * mebibyte, 'x'); }).join();
    EXPECT_NO_THROW(watch.expect(20 * mebibyte));

    std::string helpers;
    std::thread([&] {
        watch.expect(30 * mebibyte);
        helpers.assign(30 * mebibyte, 'y');
        watch.expect(mebibyte);
    }).join();
    EXPECT_THROW(watch.expect(40 * mebibyte), Error);
    const std::string own(40 * mebibyte, 'z');
    EXPECT_THROW(watch.expect(mebibyte), Error);
    EXPECT_EQ(std::string({hosts.back(), helpers.back(), own.back()}), "xyz");
}
#endif

TEST(Limits, TheHostsMeterDecides) {
    std::atomic<std::uint64_t> in_use = 0;
    const Limits limits{.memory = mebibyte, .meter = [&] { return in_use += 2 * mebibyte; }};
    const Error error = error_from([&] { return solve(load("tic-tac-toe"), {.limits = limits}); });
    EXPECT_EQ(error.cause, Cause::memory);
    EXPECT_THAT(error.message, ::testing::Not(::testing::ContainsRegex("after [01] ")));
}

TEST(Limits, ACallMakesOneNoteAndProgressHasItsTotal) {
    std::vector<std::string> notes;
    std::uint64_t total = 0;
    Watch watch({.progress = [&](const Progress& progress) { total = progress.total; },
                 .note = [&](std::string_view text) { notes.emplace_back(text); }});
    for (const char* text : {"first", "second"}) {
        const Watch::Call call(watch);
        watch.note(text);
        watch.note("unheard");
    }
    EXPECT_THAT(notes, ::testing::ElementsAre("first", "second"));
    watch.begin("counting", "sheep", 99);
    watch.advance(1);
    EXPECT_EQ(total, 99U);
}

TEST(Limits, ThereAreNoMoreThreadsThanCores) {
    EXPECT_EQ(Watch({.threads = 100'000}).threads(), core_count());
}

TEST(Limits, TheLeastLimitOfNestedControlGroupsHolds) {
    namespace fs = std::filesystem;
    const fs::path root =
        fs::temp_directory_path() / ("whowins-groups-" + std::to_string(std::random_device()()));
    const auto put = [&](const char* path, const char* text) {
        fs::create_directories((root / path).parent_path());
        std::ofstream(root / path) << text;
    };
    put("proc/self/cgroup", "0::/jobs/one/step\n");
    EXPECT_EQ(container_limit(root), std::nullopt);
    put("sys/fs/cgroup/memory.max", "9000\n");
    put("sys/fs/cgroup/jobs/memory.max", "5000\n");
    put("sys/fs/cgroup/jobs/one/memory.max", "max\n");
    put("sys/fs/cgroup/jobs/one/step/memory.max", "7000\n");
    put("sys/fs/cgroup/jobs/two/memory.max", "1000\n");
    EXPECT_EQ(container_limit(root), 5000U);
    put("proc/self/cgroup", "5:cpu:/other\n4:memory:/old/job\n");
    put("sys/fs/cgroup/memory/old/job/memory.limit_in_bytes", "3000\n");
    EXPECT_EQ(container_limit(root), 3000U);
    fs::remove_all(root);
}

TEST(Errors, SayTheirCause) {
    const auto cause_of = [](const char* rules) {
        return error_from([&] { return solve({"a.game", rules}); }).cause;
    };
    EXPECT_EQ(cause_of("move go: earn(gold)\n"), Cause::unknown_name);
    EXPECT_EQ(cause_of("move go(k in 1..1 / 2): win\n"), Cause::wrong_type);
    EXPECT_EQ(cause_of("state n: 0..1 = 0\nmove go: n += 1\n"), Cause::in_rules);
    EXPECT_EQ(error_from([] { return stats(load("pim")).diagram(Picture::svg); }).cause, Cause::no_picture);
    const std::atomic<bool> stop = true;
    EXPECT_EQ(error_from([&] { return solve(load("pim"), {.limits = {.stop = &stop}}); }).cause,
              Cause::stopped);
}

TEST(Errors, NameTheOptionAtFault) {
    GameFile pim = load("pim");
    pim.at = "marbles=99";
    EXPECT_EQ(error_from([&] { return solve(pim); }).option, "at");
    EXPECT_EQ(error_from([] { return solve(load("entry"), {.profile = true}); }).option, "profile");
    EXPECT_EQ(error_from([] { return solve_heaps({.take = "x"}); }).option, "take");
    EXPECT_EQ(error_from([] { return solve_blackjack({.hand = "10,7", .dealer = "Z"}); }).option, "dealer");
    EXPECT_EQ(error_from([] { return check_strategy(load("rock-paper-scissors"), "1,1,1"); }).option,
              "strategy");
}

TEST(Errors, NothingElseLeavesTheLibrary) {
    const Solution solution = solve(load("pim"));
    EXPECT_THROW((void)solution.answer().facts["outcome"].as<bool>(), Error);
    const auto exhaust = [](std::string_view /*row*/) { throw std::bad_alloc(); };
    EXPECT_EQ(error_from([&] { solution.write_table(exhaust); }).cause, Cause::memory);
    EXPECT_THROW((void)solve(std::shared_ptr<const Game>()), Error);
}

}  // namespace
}  // namespace whowins
