#include <gmock/gmock.h>

#include <set>

#include "api/format.hpp"
#include "check/secret_replies.hpp"
#include "document/write/writers.hpp"
#include "formats/strategy_table.hpp"
#include "support/csv.hpp"
#include "support/refusal.hpp"
#include "support/refutation.hpp"
#include "whowins/session.hpp"

namespace whowins {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;

Strings set_names(const GameFile& file) {
    const Answer answer = solve(file, {.table = true}).answer();
    Strings names;
    for (const Facts& entry : answer.facts["table"].as<Facts::List>())
        names.push_back(entry["at"].as<std::string>());
    return names;
}

using testing::refusal_of;

using testing::csv_of;

TEST(Secrets, KuhnPokerHasItsTextbookValue) {
    const Answer answer = solve(load("kuhn")).answer();
    EXPECT_EQ(answer.value[0].text(), "-1/18");
    EXPECT_THAT(csv_of(solve(load("kuhn"))), HasSubstr("Second,\"card=Q, bet\",call,1/3\n"));
}

// Each of a die's 6 faces goes with each of the 2^12 rising runs of bids.
TEST(Secrets, SetsAreCountedWithoutBeingListed) {
    const Answer small = stats(load("liars-dice")).answer();
    EXPECT_EQ(small.facts["information_sets"].as<Facts::List>()[0].as<std::int64_t>(), 6 * 4096 / 2);
    const Answer vast = stats(load("liars-dice", {{"n", "8"}, {"sides", "2"}})).answer();
    EXPECT_EQ(vast.facts["information_sets"].as<Facts::List>()[1].as<std::int64_t>(),
              9 * (std::int64_t{1} << 31));
}

TEST(Secrets, ANameHoldsOnlyWhatCouldHaveBeenOtherwise) {
    EXPECT_THAT(set_names(load("submarine")),
                IsSupersetOf({"start", "?", "?, fire(1)", "?, fire(2), sees true"}));
    EXPECT_THAT(set_names(load("blind-goofspiel")), IsSupersetOf({"bid(1 | ?), lead=-4", "bid(? | 1)"}));
    const GameFile turns{
        "a.game",
        "zero sum\nsecret coin: 0..1 = 0 seen by none\nstate done: bool = false\n"
        "move start if not done:\n    coin = random(0..1); done = true\n    if coin == 1: again\n"
        "move stop if done: end\n"};
    EXPECT_THAT(set_names(turns), ElementsAre("start", "start, next=First", "start, next=Second"));
}

TEST(Secrets, LegalMovesMustNotGiveASecretAway) {
    const GameFile peek{"a.game",
                        "players You\nsecret car: 1..3 = 1 seen by none\nsetup: car = random(1..3)\n"
                        "move open(d in 1..3) if d != car: win\n"};
    EXPECT_THAT(refusal_of(peek),
                AllOf(HasSubstr("2: "), HasSubstr("cannot see"), HasSubstr("open(2)"), HasSubstr("'start'"),
                      HasSubstr("legal at car = 1"), HasSubstr("not at car = 2")));
}

TEST(Secrets, ACycleIsShown) {
    const GameFile search{"a.game",
                          "players You\nsecret box: 1..2 = 1 seen by none\nsetup: box = random(1..2)\n"
                          "move look(b in 1..2):\n    if b == box: win\n"};
    EXPECT_THAT(refusal_of(search), AllOf(HasSubstr("4: "), HasSubstr("look(2)")));
    EXPECT_FALSE(stats(search).answer().facts.has("information_sets"));
}

TEST(Secrets, AVastGameIsRefusedAfterAFewPositions) {
    std::uint64_t most_done = 0;
    const Limits limits{.memory = 1 << 30,
                        .progress = [&](const Progress& now) { most_done = std::max(most_done, now.done); }};
    const GameFile vast = load("liars-dice", {{"n", "2"}, {"sides", "9"}});
    EXPECT_THAT(refusal_of(vast, {.limits = limits}), AllOf(HasSubstr("3: "), HasSubstr("memory")));
    EXPECT_THAT(refusal_of(vast, {.precision = Precision::exact, .limits = limits}),
                HasSubstr("20,000,000 nodes"));
    EXPECT_THAT(refusal_of([&] { (void)convert(vast, Format::efg, limits); }), HasSubstr("1,000,000 nodes"));
    EXPECT_LT(most_done, 1000);
}

TEST(Secrets, AGapIsRefusedWhereItProvesNothing) {
    for (const char* name : {"auction", "pim", "entry", "rock-paper-scissors"})
        EXPECT_THAT(refusal_of(load(name), {.gap = 0.1}), AllOf(HasSubstr("2: "), HasSubstr("--gap")))
            << name;
    EXPECT_THAT(refusal_of(load("kuhn"), {.gap = -1}), HasSubstr("positive"));
    EXPECT_THAT(refusal_of(load("kuhn"), {.gap = 1e-18}),
                AllOf(HasSubstr("3: "), HasSubstr("100,000 iterations")));
}

TEST(Secrets, IterationGoesOnInDoublesBeyondFloats) {
    const GameFile file = load("liars-dice", {{"sides", "3"}});
    EXPECT_NEAR(solve(file, {.gap = 1e-8}).answer().value[0].to_double(),
                solve(file).answer().value[0].to_double(), 1e-8);
}

TEST(Secrets, ThreadsChangeNoDigit) {
    const auto table_with = [](unsigned threads) {
        return csv_of(solve(load("liars-dice"), {.limits = {.threads = threads}, .gap = 0.01}));
    };
    EXPECT_TRUE(table_with(1) == table_with(4));
}

TEST(Secrets, BeliefsFollowBayesRule) {
    // The second player bets a jack a third of the time, and a king always.
    const std::string text = solve(load("kuhn")).explanation();
    EXPECT_THAT(text.substr(text.find("First at card=Q, check, bet"), 150),
                AllOf(HasSubstr("card[Second]=K     3/4"), HasSubstr("card[Second]=J     1/4")));
}

TEST(Secrets, TheCheckerRefutesWrongClaims) {
    Watch watch;
    const GameFile file = load("kuhn");
    const auto rules = OpenFile(file, watch).read_rules(watch);
    const auto evenly = [](int /*player*/, auto /*history*/, const Strings& /*moves*/) {
        return std::vector(2, Rational(1, 2));
    };
    const check::SecretClaims claims{{6, 6}, evenly};
    const auto refute_value = [&](const check::SecretClaims& stated, const Rational& value) {
        return testing::refutation([&] {
            check::confirm_equilibrium(*rules, stated, {value, -value}, watch);
        });
    };
    const auto refute_bounds = [&](double low, double high) {
        return testing::refutation([&] { check::confirm_bounds(*rules, claims, {low, high}, watch); });
    };
    // Even play pays the first player 1/8, and best replies move that to -5/12 and 1/2.
    EXPECT_THAT(refute_value(claims, Rational(1, 8)), HasSubstr("gains by deviating"));
    EXPECT_THAT(refute_value(claims, Rational(1, 7)), HasSubstr("not what the strategies give"));
    EXPECT_THAT(refute_value({{6, 5}, evenly}, Rational(1, 8)), HasSubstr("has 6 information sets"));
    EXPECT_THAT(refute_bounds(-0.417, 0.501), IsEmpty());
    EXPECT_THAT(refute_bounds(-0.416, 0.501), Not(IsEmpty()));
    EXPECT_THAT(refute_bounds(-0.417, 0.499), Not(IsEmpty()));
}

TEST(StrategyTables, AreReadAsSpreadsheetsSaveThem) {
    const auto read = [](const std::string& text) {
        Watch watch;
        return write_json({{"all", formats::read_strategy_table(Source("s.csv", text), watch)}});
    };
    const std::string clean = read("player,at,move,probability\nA,\"x, y\",bet,0.5\nA,\"x, y\",fold,0.5\n");
    EXPECT_EQ(
        read("\xEF\xBB\xBFsep=;\r\nAt;Player;Move;Probability\r\n\r\nx, y;A;bet;0,5\r\nx, y; A ;fold;0,5;;"),
        clean);
    EXPECT_THAT(refusal_of([&] { read("player,at,move\n"); }), HasSubstr("column 'probability'"));
    EXPECT_THAT(refusal_of([&] { read("player,at,move,probability\nA,x, y,bet,1\n"); }),
                AllOf(HasSubstr("s.csv:2"), HasSubstr("quotes")));
}

std::string all_that_shows(const Session& session) {
    return write_json(session.state().as<Facts::Record>()) + session.values().json() + session.hint();
}

TEST(SecretPlay, ShowsTheSameWhateverTheOthersHold) {
    const GameFile file{
        "a.game",
        "players Ann, Bob\nsecret pile: [players] 0..3 = 0\nsecret word: 0..3 = 0 seen by Bob\n"
        "state turn: 0..2 = 0\nsetup: pile[Bob] = random(0..3)\n"
        "move wait if turn == 0: turn = 1\n"
        "secret move choose(w in 0..3) if turn == 1: word = w; turn = 2; reveal(Bob, w)\n"
        "move guess(w in 0..3) if turn == 2:\n    if w == word: win\n    lose\n"};
    std::set<std::string> shown;
    std::set<std::string> endings;
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Session session(file, {.seed = seed});
        const std::string at_first = all_that_shows(session);
        session.play("wait");
        shown.insert(at_first + all_that_shows(session));
        EXPECT_THAT(refusal_of([&] { session.undo(); }), HasSubstr("no undo"));
        session.play("guess 1");
        endings.insert(session.state()["text"].as<std::string>());
    }
    EXPECT_EQ(shown.size(), 1);
    EXPECT_GT(endings.size(), 3);
    EXPECT_THAT(endings, Contains(HasSubstr("choose(")));
}

TEST(SecretPlay, EitherSeatChoosesInAJointMove) {
    Session session(load("blind-goofspiel"), {.seat = "Second", .seed = 1});
    session.play("bid 4");
    EXPECT_EQ(session.state()["log"].as<Facts::List>()[0]["move"].as<std::string>(), "bid(? | 4)");
    EXPECT_THAT(refusal_of([&] { session.play("bid 4"); }), HasSubstr("not a legal move"));
    for (const char* bid : {"3", "2", "1"}) session.play(bid);
    EXPECT_TRUE(session.state()["over"].as<bool>());
}

}  // namespace
}  // namespace whowins
