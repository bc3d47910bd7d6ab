#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>

#include "check/counts.hpp"
#include "check/game_values.hpp"
#include "families/turns/solved_game.hpp"
#include "support/paths.hpp"
#include "support/random_rules.hpp"
#include "support/refutation.hpp"

namespace whowins::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// An honest solution, whose claims a test may then change.
struct Suspect {
    explicit Suspect(const GameFile& file, Precision precision = Precision::automatic)
        : game(read_rules(file, watch)),
          analysis(game, precision, watch),
          honest(turns::claims_of(analysis)),
          claims(honest),
          answer(turns::SolvedGame({"a game"}, turns::Analysis(game, precision, watch)).answer()) {}

    Verification verify(std::uint64_t most_work = check::most_outcomes) {
        return check::confirm_game(*game, claims, answer, watch, most_work);
    }
    std::string complaint() {
        return refutation([&] { verify(); });
    }
    [[nodiscard]] bool is_at(KeyView position, std::string_view words) const {
        return game->describe(position).find(words) != std::string::npos;
    }
    void play_always(std::size_t move) {
        claims.played = [move](KeyView, const Turn&) { return move; };
    }
    void value_always(const std::vector<Number>& value) {
        claims.at = [value](KeyView) { return check::PositionClaim{value}; };
    }

    Watch watch;
    std::shared_ptr<const Game> game;
    turns::Analysis analysis;
    check::GameClaims honest;
    check::GameClaims claims;
    Answer answer;
};

GameFile rules(const std::string& text) { return {"test.game", text}; }

const GameFile countdown = rules(R"(players A, B
state stones: 0..9 = 9
move take(n in 1..2) if n <= stones:
  stones -= n
stuck: lose
)");

const GameFile wait_or_win = rules(R"(players A
state x: 0..1 = 0
move wait:
  x = 0
move finish:
  win
)");

const GameFile wait_or_toss = rules(R"(players A
state x: 0..1 = 0
move wait:
  x = 0
move toss:
  if chance(1/3): win
  lose
)");

TEST(VerifyGame, EveryExampleVerifiesInFull) {
    // These would take long at their own sizes.
    const std::map<std::string_view, Parameters> smaller{
        {"connect-four", {{"rows", "3"}}},
        {"liars-dice", {{"sides", "3"}}},
        {"oshi-zumo", {{"purse", "[8, 7]"}}},
        {"pig", {{"goal", "12"}}},
    };
    // Half of all arrangements can be reached from any start, so only the first few are replayed.
    const std::string_view too_large = "eight-puzzle";
    for (const Example& example : examples()) {
        SCOPED_TRACE(example.name);
        const auto found = smaller.find(example.name);
        const GameFile file =
            load(std::string(example.name), found == smaller.end() ? Parameters{} : found->second);
        if (example.name == "fifteen-puzzle" || example.name == "peg-solitaire") {
            // No breadth-first search comes near the end of these.
            continue;
        }
        if (example.name == too_large) {
            EXPECT_THAT(Suspect(file).verify(3000).confirmed, Contains(HasSubstr("nearest the start")));
        } else if (example.text.find("secret") != std::string_view::npos) {
            EXPECT_THAT(solve(file).verify().confirmed, Contains(HasSubstr("every play")));
        } else if (example.text.find("together move") != std::string_view::npos) {
            EXPECT_THAT(solve(file).verify().unconfirmed, IsEmpty());
        } else if (example.file.ends_with(".game")) {
            EXPECT_THAT(solve(file).verify().confirmed,
                        Contains(HasSubstr("every position that is not final")));
        } else {
            EXPECT_FALSE(solve(file).verify().confirmed.empty());
        }
        if (example.file.ends_with(".tree")) {
            EXPECT_THAT(stats(file).verify().unconfirmed, IsEmpty());
        }
    }
}

TEST(VerifyGame, RandomGamesVerifyOnBothPathsAndAtBothPrecisions) {
    int verified = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const GameFile file =
            rules(RandomRules(seed, seed % 3 == 2 ? Cycles::likely : Cycles::never).write());
        SCOPED_TRACE(file.text);
        try {
            Watch watch;
            const auto game = read_rules(file, watch);
            EXPECT_THAT(stats(file).verify().unconfirmed, IsEmpty());
            for (const Precision precision : {Precision::exact, Precision::bounded}) {
                const Path& path = seed % 2 == 0 ? plain_path : layered_path;
                const turns::SolvedGame solved({"a game"},
                                               turns::Analysis(game, precision, watch, path.tuning));
                verified += solved.verify().confirmed.size() > 1 ? 1 : 0;
            }
        } catch (const Error& error) {
            EXPECT_NE(error.code, ErrorCode::internal) << error.text();
        }
    }
    EXPECT_GE(verified, 40);
}

TEST(VerifyGame, CatchesAWrongValueFarFromTheStart) {
    Suspect suspect(countdown);
    EXPECT_THAT(suspect.verify().unconfirmed, IsEmpty());
    suspect.claims.at = [&](KeyView position) {
        check::PositionClaim claim = suspect.honest.at(position);
        if (suspect.is_at(position, "2")) std::swap(claim.value[0], claim.value[1]);
        return claim;
    };
    EXPECT_THAT(suspect.complaint(), HasSubstr("did not verify: at stones"));
}

TEST(VerifyGame, CatchesALosingMoveAndAWrongDistance) {
    Suspect suspect(countdown);
    suspect.play_always(0);
    EXPECT_THAT(suspect.complaint(), HasSubstr("the move played"));
    suspect.claims = suspect.honest;
    suspect.claims.at = [&](KeyView position) {
        check::PositionClaim claim = suspect.honest.at(position);
        claim.distance = claim.distance.value_or(0) + 2;
        return claim;
    };
    EXPECT_THAT(suspect.complaint(), HasSubstr("nearer the end"));
}

TEST(VerifyGame, CatchesAnAnswerThatDiffersFromTheClaims) {
    Suspect suspect(countdown);
    std::swap(suspect.answer.value[0], suspect.answer.value[1]);
    EXPECT_THAT(suspect.complaint(), HasSubstr("not that of the start"));
}

TEST(VerifyGame, CatchesAMoveThatKeepsTheValueButNeverMakesProgress) {
    Suspect forced(wait_or_win);
    EXPECT_EQ(forced.complaint(), "");
    forced.play_always(0);
    EXPECT_THAT(forced.complaint(), HasSubstr("nearer the end"));
    Suspect chancy(wait_or_toss);
    EXPECT_EQ(chancy.complaint(), "");
    chancy.play_always(0);
    EXPECT_THAT(chancy.complaint(), HasSubstr("best play goes on forever"));
}

TEST(VerifyGame, CatchesAFixedPointThatIsTooHighOrTooLow) {
    Suspect high(wait_or_toss);
    high.play_always(0);
    high.value_always({Rational(9, 10)});
    EXPECT_THAT(high.complaint(), HasSubstr("best play goes on forever"));
    Suspect low(rules("players A\nstate x: 0..1 = 0\nmove wait:\n  x = 0\nmove pay:\n  earn(-1)\n  end\n"));
    low.play_always(1);
    low.value_always({-1});
    EXPECT_THAT(low.complaint(), HasSubstr("can keep play going forever"));
}

TEST(VerifyGame, CatchesSmallErrorsThatAddUpPastTheBound) {
    Suspect suspect(
        rules("players A\nstate x: 0..9 = 0\nmove step:\n  earn(1)\n  if x == 9: end\n  x += 1\n"));
    suspect.claims.at = [&](KeyView position) {
        const double value = suspect.honest.at(position).value[0].to_double() * (1 + 1e-10);
        return check::PositionClaim{{Number::between(value - 2e-10, value + 2e-10)}};
    };
    EXPECT_THAT(suspect.complaint(), HasSubstr("outside its bound"));
}

TEST(VerifyGame, AcceptsAMoveThatIsWorseByLessThanTheBound) {
    // The gamble is worth about 5e-16 more than quitting, which is written first.
    const GameFile file{"gamble.game", R"(move quit: lose
move gamble:
    let d = weighted([10, 1, 10 ** 15])
    if d == 1: draw
    if d == 2: lose
    again
)"};
    const Solution solution = solve(file, {Precision::bounded});
    EXPECT_EQ(solution.answer().move, "quit");
    EXPECT_NO_THROW((void)solution.verify());
    EXPECT_EQ(solve(file).answer().move, "gamble");
}

TEST(VerifyGame, AcceptsAForcedResultWhereEveryDrawEndsTheGameAlike) {
    for (const char* players : {"players Solo\n", "players A, B\n"}) {
        Suspect doomed(
            {"a.game", std::string(players) + "state n: 0..6 = 0\nmove roll: n = random(1..6); lose\n"});
        EXPECT_EQ(doomed.answer.facts["outcome"].as<std::string>(), "loss");
        EXPECT_THAT(doomed.verify().unconfirmed, IsEmpty());
    }
}

TEST(VerifyGame, SaysWhatIsLeft) {
    EXPECT_THAT(Suspect(countdown).verify(3).unconfirmed, Contains(HasSubstr("too large")));
    EXPECT_THAT(Suspect(load("craps"), Precision::bounded).verify().unconfirmed,
                Contains(HasSubstr("error bound")));
}

TEST(VerifyStats, CatchesAWrongCount) {
    Watch watch;
    const auto game = read_rules(load("tic-tac-toe"), watch);
    // The well-known figures: 16,167 moves leave the 4,520 positions that are not final.
    check::Counts counts{5478, 958, 9, Rational(16167, 4520), false, 5, 9, mpz_class(255168)};
    counts.classes = 765;
    EXPECT_THAT(check::confirm_counts(*game, counts, watch).unconfirmed, IsEmpty());
    EXPECT_THAT(check::confirm_counts(*game, counts, watch, 100).confirmed, IsEmpty());
    counts.plays = 255169;
    EXPECT_THAT(refutation([&] { check::confirm_counts(*game, counts, watch); }),
                HasSubstr("complete games"));
}

TEST(VerifyMatrix, SaysThatOnlyTheMixedListIsLeft) {
    EXPECT_THAT(solve(load("battle-of-the-sexes")).verify().unconfirmed, Contains(HasSubstr("extreme")));
    EXPECT_THAT(solve(load("battle-of-the-sexes"), {.equilibria = Equilibria::pure}).verify().unconfirmed,
                IsEmpty());
    EXPECT_THAT(solve(load("two-saddles")).verify().confirmed, Contains(HasSubstr("2 saddle points")));
}

}  // namespace
}  // namespace whowins::testing
