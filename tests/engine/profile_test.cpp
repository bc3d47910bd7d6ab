// What a user is told about how their rules were run, and that no natural spelling leaves the tuned path.
#include <gtest/gtest.h>

#include <thread>

#include "support/paths.hpp"

namespace whowins::testing {
namespace {

Facts profile_of(const GameFile& file, Precision precision = Precision::automatic) {
    return solve(file, {.precision = precision, .profile = true}).answer().facts["profile"];
}

TEST(Profile, IsGivenOnlyWhenAskedFor) {
    EXPECT_FALSE(solve(load("pim")).answer().facts.has("profile"));
    const Facts profile = profile_of(load("pim"));
    EXPECT_EQ(profile["evaluator"].as<std::string>(), "plain");
    EXPECT_EQ(profile["why"].as<std::string>(), "the game is small");
}

TEST(Profile, NamesTheRankAndTheCostliestLine) {
    const Facts profile = profile_of({"steps.game", R"(players A
state x: 0..200 = 0
state y: 0..200 = 0
move step(way in 0..1) if (x if way == 0 else y) < 200:
    earn(sum((x * i + y) % 7 for i in 1..100))
    if way == 0: x += 1
    else: y += 1
stuck: end
)"});
    EXPECT_EQ(profile["rank"].as<std::string>(), "x + y");
    EXPECT_EQ(profile["layers"].as<std::int64_t>(), 401);
    EXPECT_EQ(profile["positions"].as<std::int64_t>(), 201 * 201);
    EXPECT_EQ(profile["lines"].as<Facts::List>().at(0)["line"].as<std::int64_t>(), 5);
}

TEST(Profile, EverydayGamesRunInBatchesAndLayers) {
    for (const GameFile& file :
         {load("yahtzee", {{"boxes", "3"}}), load("ur", {{"pieces", "2"}}),
          load("rook-ending", {{"size", "5"}}), load("twenty-forty-eight", {{"columns", "3"}}),
          load("pig", {{"goal", "30"}}), load("kalah", {{"pits", "3"}, {"seeds", "4"}}), load("eight-puzzle"),
          load(WHOWINS_ROOT "/bench/capture-go.game"), load(WHOWINS_ROOT "/bench/no-thanks.game"),
          load(WHOWINS_ROOT "/bench/plates.game", {{"n", "40"}})}) {
        SCOPED_TRACE(file.name);
        const Facts profile = profile_of(file, Precision::bounded);
        EXPECT_TRUE(profile.has("layers")) << profile["why"].as<std::string>();
        EXPECT_LE(profile["expansions"]["plain"].as<std::int64_t>(), 64);
    }
}

TEST(Profile, AGuardThatFailsForEveryArgumentSparesTheirLoop) {
    const Facts profile = profile_of({"name.game", R"(state named: 0..9000 = 0
move name(k in 1..9000) if named == 0 and k > 0:
    named = k
move count if named > 0:
    if sum(named % i for i in 1..50) > 500: win
    lose
)"});
    EXPECT_EQ(profile["lines"].as<Facts::List>().at(0)["line"].as<std::int64_t>(), 5);
}

TEST(Profile, ALongRunOnASlowPathNamesItsLineOnce) {
    // The batch evaluator does not reduce fractions, so this power overflows there.
    const GameFile file{"power.game", R"(players A
state x: 1..300 = 1
state y: 1..300 = 1
move step(way in 0..1) if (x if way == 0 else y) < 300:
    if way == 0: x += 1
    else: y += 1
    earn((x / x) ** 30)
stuck: end
)"};
    std::vector<std::string> notes;
    std::atomic<bool> stop = false;
    bool has_waited = false;
    const Limits limits{.threads = 1,
                        .stop = &stop,
                        .progress =
                            [&](const Progress&) {
                                if (!std::exchange(has_waited, true))
                                    std::this_thread::sleep_for(std::chrono::milliseconds(3100));
                            },
                        .note =
                            [&](std::string_view note) {
                                notes.emplace_back(note);
                                stop = true;
                            }};
    EXPECT_THROW((void)solve(file, {.limits = limits}), Error);
    ASSERT_EQ(notes.size(), 1U);
    EXPECT_NE(notes[0].find("line 7 needs numbers"), std::string::npos) << notes[0];
}

TEST(Progress, TheBackwardPassKnowsItsTotal) {
    std::uint64_t total = 0;
    const Limits limits{.progress = [&](const Progress& progress) {
        if (progress.stage == "solving") total = progress.total;
        std::this_thread::sleep_for(std::chrono::milliseconds(total == 0 ? 5 : 0));
    }};
    const Answer answer =
        solve(load("last-marble", {{"red", "99"}, {"blue", "99"}}), {.limits = limits, .profile = true})
            .answer();
    EXPECT_EQ(static_cast<std::int64_t>(total), answer.facts["profile"]["positions"].as<std::int64_t>());
}

TEST(Forecast, IsGivenForManyStartsAndManyPositions) {
    // Each step is taken with probability 1/2, so it costs two moves on average.
    const Answer answer = solve({"coins.game", R"(players A
state x: 0..1100 = 0
state y: 0..1000 = 1000
setup: x = random(1001..1100)
move step(way in 0..1) if (x if way == 0 else y) > 0:
    if chance(1/2): return
    if way == 0: x -= 1
    else: y -= 1
stuck: win
)"})
                              .answer();
    EXPECT_TRUE(answer.facts["expected_moves"].as<Number>() == Rational(2 * 1000 + 1001 + 1100));
    EXPECT_TRUE(answer.facts["chance_to_win"].as<Facts::List>().at(0).as<Number>() == 1);
}

TEST(FixedCells, TakeNoRoomUnlessPlayStartsElsewhere) {
    GameFile file{"cards.game", R"(players A
const deck = [3, 40, 70]
state taken: [100] bool = false
move take(card in deck) if not taken[card]:
    taken[card] = true
    earn(card + 1000 * taken[card + 1])
stuck: end
)"};
    Watch watch;
    EXPECT_EQ(read_rules(file, watch)->key_bits(), 3U);
    EXPECT_TRUE(solve(file).answer().value[0] == 113);
    file.at = "taken=[card == 41 for card in 0..99]";
    EXPECT_TRUE(solve(file).answer().value[0] == 1113);
}

}  // namespace
}  // namespace whowins::testing
