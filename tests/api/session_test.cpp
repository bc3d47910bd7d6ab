// Play, through the public headers.
#include "whowins/session.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

namespace whowins {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> words_in(const Facts& list) {
    std::vector<std::string> words;
    for (const Facts& item : list.as<Facts::List>()) {
        const auto* number = std::get_if<Number>(&item.content);
        words.push_back(number != nullptr ? number->text() : item.as<std::string>());
    }
    return words;
}

std::string state_of(const Session& session) {
    return Answer{.kind = "state", .facts = session.state()}.json();
}
bool is_over(const Session& session) { return session.state()["over"].as<bool>(); }

std::string logged_move(const Session& session, std::size_t entry) {
    return session.state()["log"].as<Facts::List>().at(entry)["move"].as<std::string>();
}

TEST(Session, TheOpponentLeavesMultiplesOfFour) {
    Session session(load("pim", {{"n", "10"}}));
    EXPECT_THAT(words_in(session.state()["moves"]), ElementsAre("take(1)", "take(2)", "take(3)"));
    EXPECT_EQ(session.values().move, "take(2)");
    session.play("3");
    EXPECT_EQ(session.state()["variables"]["marbles"].as<std::string>(), "4");
    EXPECT_EQ(session.values().value[0], 0);
    session.play("take 1");
    EXPECT_THAT(words_in(session.state()["value"]), ElementsAre("0", "1"));
    EXPECT_FALSE(session.state().has("to_move"));
    EXPECT_EQ(session.state()["mistakes"].as<Facts::List>().size(), 1U);
    EXPECT_THROW(session.play("1"), Error);
    EXPECT_THROW((void)session.values(), Error);
}

TEST(Session, ArraysAreLists) {
    Session session(load("tic-tac-toe"));
    session.play("0");  // Only the centre answers a corner.
    EXPECT_THAT(words_in(session.state()["variables"]["board"]),
                ElementsAre("X", "none", "none", "none", "O", "none", "none", "none", "none"));
}

TEST(Session, UndoingEveryMoveOfRandomPlayRetracesIt) {
    std::mt19937 random(5);
    std::vector<Session> sessions;
    for (const char* name : {"pim", "tic-tac-toe", "coin-row", "ultimatum"})
        sessions.emplace_back(load(name));
    sessions.emplace_back(HeapGame{.heaps = {9, 4}, .rule = "kayles"}, PlayOptions{.seat = "Second"});
    for (Session& session : sessions) {
        std::vector<std::string> states;
        while (!is_over(session)) {
            states.push_back(state_of(session));
            const std::vector<std::string> moves = words_in(session.state()["moves"]);
            session.play(moves[random() % moves.size()]);
        }
        ASSERT_FALSE(states.empty());
        for (; !states.empty(); states.pop_back()) {
            session.undo();
            EXPECT_EQ(state_of(session), states.back());
        }
        EXPECT_THROW(session.undo(), Error);
    }
}

TEST(Session, AnErrorChangesNothingNotEvenTheLuck) {
    std::atomic<bool> stop = false;
    const GameFile pig = load("pig", {{"goal", "12"}});
    Session disturbed(pig, {.seed = 3, .limits = {.stop = &stop}});
    Session calm(pig, {.seed = 3});
    EXPECT_THROW(disturbed.play("fly"), Error);
    for (const char* move : {"roll", "hold"}) {
        stop = std::string_view(move) == "hold";  // The reply is then cut off after its first roll.
        if (stop) {
            EXPECT_THROW(disturbed.play(move), Error);
        }
        stop = false;
        disturbed.play(move);
        calm.play(move);
    }
    EXPECT_EQ(state_of(disturbed), state_of(calm));
}

TEST(Session, AHiddenCardIsNowhereInTheState) {
    std::set<std::string> views;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const Session session(load("kuhn-poker"), {.seed = seed});
        Facts state = session.state();
        std::erase_if(std::get<Facts::Record>(state.content),
                      [](const auto& fact) { return fact.first == "seed"; });
        views.insert(Answer{.kind = "state", .facts = state}.json() + session.values().json());
    }
    EXPECT_EQ(views.size(), 3U);  // One for each card of one's own.
}

TEST(Session, HeapValuesFollowTheXor) {
    const Answer values = Session(HeapGame{.heaps = {3, 4, 5}}).values();
    EXPECT_EQ(values.move, "take(1, 2)");
    ASSERT_EQ(values.moves.value_or(std::vector<MoveValue>()).size(), 12U);
    for (const MoveValue& move : values.moves.value_or(std::vector<MoveValue>()))
        EXPECT_EQ(move.value[0], move.move == "take(1, 2)" ? 1 : 0) << move.move;
    EXPECT_EQ(Session(HeapGame{.heaps = {5000}}).values().move, "take(5000)");
}

TEST(Session, AHeapMoveIsPlayedAsTypedOrRefused) {
    const HeapGame nim{.heaps = {3, 4, 5}};
    for (const char* typed : {"take(2, 1)", "2 1", "take 1 from heap 2", "from heap 2 take 1",
                              "heap 2 take 1", "Take 1 From 2", "take 1 heap 2", "take from heap 2 1"}) {
        Session session(nim);
        session.play(typed);
        EXPECT_EQ(logged_move(session, 0), "take(2, 1)") << typed;
    }
    for (const char* typed :
         {"1", "heap 2", "2 1 from", "from heap 2 from heap 1", "take 3 0 1", "2 heap take 1"})
        EXPECT_THROW(Session(nim).play(typed), Error) << typed;
    for (const char* typed : {"take 1,500", "heap 1", "from 2"})
        EXPECT_THROW(Session(HeapGame{.heaps = {5000}}).play(typed), Error) << typed;
    const HeapGame kayles{.heaps = {7}, .rule = "kayles"};
    EXPECT_THROW(Session(kayles).play("take 1 2 4"), Error);
    Session session(kayles);
    session.play("split heap 1 into 2 and 4");
    EXPECT_EQ(logged_move(session, 0), "split(1, 2, 4)");
}

TEST(Session, AMoveThatIsListedTwiceCountsOnce) {
    GameFile purse{"purse.game",
                   "state owed: 0..9 = 9\nmove pay(c in [2, 2, 5]) if c <= owed: owed -= c\nstuck: lose\n"};
    Session session(purse);
    EXPECT_THAT(words_in(session.state()["moves"]), ElementsAre("pay(2)", "pay(5)"));
    session.play("5");
    EXPECT_EQ(logged_move(session, 0), "pay(5)");
    purse.after = "pay 2";
    EXPECT_EQ(Session(purse, {.seat = "Second"}).state()["variables"]["owed"].as<std::string>(), "7");
}

TEST(Session, ANumberAloneServesWhereOneMoveHasIt) {
    const GameFile tree{"a.tree", "players A\nA\n  offer 1: 1\n  offer 2: 2\n  ask 2: 3\n  offer 11: 4\n"};
    Session session(tree);
    EXPECT_THROW(session.play("2"), Error);
    session.play("1");
    EXPECT_EQ(logged_move(session, 0), "offer 1");
}

TEST(Session, EarningsIncludeThoseOfTheMovesPlayedFirst) {
    GameFile row = load("coin-row");  // 8, 15, 3, 7: First has 8 and 7, and Second 15 and 3.
    row.after = "take_left, take_left";
    Session session(row);
    session.play("take_right");
    EXPECT_THAT(words_in(session.state()["value"]), ElementsAre("-3", "3"));
}

TEST(Session, TheTurnComesBackAfterAnyRunOfTheOthersMoves) {
    Session session({"run.game", R"(players Ann, Bob
state left: 0..2500 = 2500
move begin if me == Ann and left > 0: pass
move step if me == Bob:
    left -= 1
    if left > 0: again
move finish if me == Ann and left == 0: win
)"});
    session.play("begin");
    EXPECT_THAT(state_of(session), HasSubstr("2,450 moves are not shown"));
    session.play("finish");
    EXPECT_THAT(words_in(session.state()["value"]), ElementsAre("1", "0"));
}

TEST(Session, OthersWhoKeepTheTurnForeverMakeADraw) {
    for (const char* step : {"n = (n + 1) % 3", "n = random(0..2)"}) {
        const std::string rules = std::string("state n: 0..2 = 0\nmove go:\n    ") + step + "\n    again\n";
        const Session session({"loop.game", rules}, {.seat = "Second", .seed = 1});
        EXPECT_THAT(words_in(session.state()["value"]), ElementsAre("1/2", "1/2")) << step;
        EXPECT_THAT(session.state()["text"].as<std::string>(), HasSubstr("forever"));
    }
}

TEST(Session, ACycleThatChanceHardlyEverLeavesIsSettledAtItsValue) {
    const Session session({"rare.game", "move go:\n    if chance(1 / 10 ** 15): win\n    again\n"},
                          {.seat = "Second", .seed = 1});
    EXPECT_THAT(words_in(session.state()["value"]), ElementsAre("1", "0"));
}

}  // namespace
}  // namespace whowins
