// Open games, against formulas for 2 x 2 matrices and values from the literature.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "check/stage_equilibria.hpp"
#include "families/together/equilibrium.hpp"
#include "lp/equilibria.hpp"
#include "support/paths.hpp"
#include "support/refusal.hpp"
#include "whowins/session.hpp"

namespace whowins {
namespace {

using ::testing::HasSubstr;

// Each cell earns something and names the next state, where `states` is the end.
struct TableGame {
    static constexpr int states = 4;

    TableGame(std::mt19937& random, bool has_cycles) {
        for (int cell = 0; cell < 4 * states; ++cell) {
            const int least = has_cycles ? 0 : cell / 4 + 1;
            earned.push_back(static_cast<int>(random() % 7) - 3);
            next.push_back(least + static_cast<int>(random() % (states + 1 - least)));
        }
    }

    [[nodiscard]] GameFile file(const std::string& ending) const {
        return {"table.game",
                fmt::format("zero sum\nconst pay = [{}]\nconst to = [{}]\nstate s: 0..{} = 0\n"
                            "together move go(k in 0..1):\n"
                            "    let cell = 4 * s + 2 * k[First] + k[Second]\n"
                            "    earn(First, pay[cell]); s = to[cell]\n"
                            "    if s == {}: end\n    {}\n",
                            fmt::join(earned, ", "), fmt::join(next, ", "), states, states, ending)};
    }

    // Shapley's iteration, with the textbook's formula at each state.
    template <class Value>
    [[nodiscard]] Value value(const Value& discount, int sweeps) const {
        std::vector<Value> values(states + 1);
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (int state = states; state-- > 0;) {
                const auto cell = [&](int at) {
                    return earned[4 * state + at] + discount * values[next[4 * state + at]];
                };
                const std::array<Value, 4> cells{cell(0), cell(1), cell(2), cell(3)};
                const auto& [a, b, c, d] = cells;
                const Value maximin = std::max(std::min(a, b), std::min(c, d));
                const Value minimax = std::min(std::max(a, c), std::max(b, d));
                const bool has_saddle = (minimax - maximin) * 1'000'000'000'000 < 1;
                values[state] = has_saddle ? maximin : a - (a - b) * (a - c) / (a - b + d - c);
            }
        }
        return values[0];
    }

    std::vector<int> earned;
    std::vector<int> next;
};

TEST(OpenGames, WithoutCyclesTheyMatchTheFormula) {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        const TableGame game(random, false);
        const GameFile file = game.file("discount(2/3)");
        const Rational expected = game.value(Rational(2, 3), 1);
        const Solution exact = solve(file);
        EXPECT_EQ(exact.answer().value[0], expected) << file.text;
        EXPECT_THAT(exact.verify().unconfirmed, ::testing::IsEmpty());
        const Number bounded = solve(file, {.precision = Precision::bounded}).answer().value[0];
        EXPECT_TRUE(bounded.low() <= expected && expected <= bounded.high()) << file.text;
    }
}

TEST(OpenGames, StochasticOnesMatchShapleysIteration) {
    std::mt19937 random(2);
    for (int round = 0; round < 20; ++round) {
        const TableGame game(random, true);
        const bool is_slow = round % 5 == 0;
        const GameFile file = game.file(is_slow ? "discount(999/1000)" : "if chance(1/5): end");
        const long double expected = game.value(is_slow ? 0.999L : 0.8L, is_slow ? 35'000 : 200);
        const Solution solution = solve(file);
        EXPECT_NEAR(solution.answer().value[0].to_double(), expected,
                    1e-9 * std::max(1.0L, std::abs(expected)))
            << file.text;
        EXPECT_THAT(solution.verify().unconfirmed, ::testing::IsEmpty());
    }
}

TEST(OpenGames, SmallMatricesAreBoundedTightly) {
    std::mt19937 random(3);
    Watch watch;
    lp::SmallMinimax minimax;
    for (int round = 0; round < 200; ++round) {
        Matrix payoffs(1 + random() % 9, 1 + random() % 9);
        std::vector<Interval> cells;
        for (Rational& cell : payoffs.cells)
            cells.emplace_back(cell = Rational(random() % (round % 2 == 0 ? 3 : 99), 7));
        const Number bounds = minimax.solve(cells, payoffs.columns, watch).number();
        const Rational value = lp::solve_zero_sum(payoffs, watch).value;
        EXPECT_TRUE(bounds.low() <= value && value <= bounds.high());
        EXPECT_LT((bounds.high() - bounds.low()).to_double(), 1e-11);
    }
}

TEST(OpenGames, TextbookValues) {
    EXPECT_EQ(solve(load("blotto")).answer().value[0], Rational(14, 9));
    EXPECT_EQ(solve(load("cournot")).answer().value, (std::vector<Number>{16, 16}));
    EXPECT_EQ(solve(load("dilemma")).answer().value, (std::vector<Number>{10, 10}));
}

// The walker can circle for ever, or step to a game of matching pennies for the prize.
TEST(OpenGames, ACycleOfTurnsMayBeEndless) {
    const auto rules = [](const char* pennies) {
        return GameFile{"walk.game", fmt::format("state at: 0..2 = 0\nmove wait if at < 2: at = 1 - at\n"
                                                 "move leave if at == 0: at = 2\n"
                                                 "together move show(k in {}) if at == 2:\n"
                                                 "    win(First if k[First] == k[Second] else Second)\n",
                                                 pennies)};
    };
    for (const Precision precision : {Precision::exact, Precision::bounded}) {
        const Answer answer = solve(rules("1..3"), {.precision = precision}).answer();
        EXPECT_NEAR(answer.value[0].to_double(), 0.5, 1e-12);  // Leaving is worth only 1/3.
        EXPECT_EQ(answer.move, "wait");
        EXPECT_EQ(solve(rules("1..1"), {.precision = precision}).answer().move, "leave");
    }
}

TEST(OpenGames, TheCheckerRefusesAFalseClaim) {
    Watch watch;
    const together::Equilibrium solved(testing::read_rules(load("blotto"), watch), Precision::exact, watch);
    const std::vector<Number> value = solved.value(solved.game().first_steps());
    const auto confirm = [&](const std::function<void(check::StageClaim&)>& spoil) {
        const auto claim = [&](KeyView position) {
            check::StageClaim made{solved.value(position), solved.mixes(position)};
            spoil(made);
            return made;
        };
        return check::confirm_stages(solved.game(), claim, value, watch);
    };
    EXPECT_NO_THROW(confirm([](check::StageClaim& /*claim*/) {}));
    EXPECT_THROW(confirm([](check::StageClaim& claim) { claim.value[0] += Rational(1, 1000); }), Error);
    EXPECT_THROW(confirm([](check::StageClaim& claim) { claim.mixes[0] = {{0, 1}}; }), Error);
    EXPECT_THROW(confirm([](check::StageClaim& claim) { claim.mixes[1].pop_back(); }), Error);
}

TEST(OpenGames, TheOthersChoiceDoesNotDependOnThePersons) {
    const auto reply_to = [](const char* move, std::uint64_t seed) {
        Session session(load("blotto"), {.seat = "Enemy", .seed = seed});
        session.play(move);
        const std::string made = session.state()["log"].as<Facts::List>().back()["move"].as<std::string>();
        return made.substr(0, made.find('|'));
    };
    for (std::uint64_t seed = 0; seed < 5; ++seed)
        EXPECT_EQ(reply_to("send(0)", seed), reply_to("send(3)", seed));
}

std::string refusal_to_grade(const GameFile& file, const std::string& strategy) {
    return testing::refusal_of([&] { return check_strategy(file, strategy); });
}

// Against the grim trigger, cooperating pays 3 / (1 - p), and defecting 5 + p / (1 - p). They are equal at
// 1/2.
TEST(RuleGrades, TheGrimTriggerNeedsEnoughFuture) {
    const std::string grim = "play(defect) if betrayed else play(cooperate)";
    const auto gain = [&](const char* chance) {
        GameFile file = load("dilemma");
        file.parameters = {{"rounds", "0"}, {"p", chance}};
        const Solution grade = check_strategy(file, grim + ";" + grim);
        EXPECT_THAT(grade.verify().unconfirmed, ::testing::IsEmpty());
        return grade.answer().facts["gain"].as<Facts::List>()[0].as<Number>();
    };
    EXPECT_EQ(gain("1/2"), 0);
    EXPECT_EQ(gain("1/3"), Rational(11, 2) - Rational(9, 2));
}

TEST(RuleGrades, MistakesAreWhereTheRuleLeavesAMultipleOfFour) {
    GameFile pim = load("pim");
    pim.parameters = {{"n", "7"}};
    const Answer answer = check_strategy(pim, "take(1)").answer();
    EXPECT_EQ(answer.value[0], 0);
    Strings heaps;
    for (const Facts& mistake : answer.facts["mistakes"].as<Facts::List>())
        heaps.push_back(mistake["position"]["marbles"].as<std::string>());
    EXPECT_THAT(heaps, ::testing::UnorderedElementsAre("7", "3", "2"));
    EXPECT_TRUE(check_strategy(pim, "best").answer().facts["optimal"].as<bool>());
}

TEST(RuleGrades, FaultsNameTheStrategy) {
    EXPECT_THAT(refusal_to_grade(load("pim"), "tak(1)"), HasSubstr("--strategy: 'tak' is not a move"));
    EXPECT_THAT(refusal_to_grade(load("pim"), "take(1 // (marbles - 12))"), HasSubstr("--strategy: "));
    EXPECT_THAT(refusal_to_grade(load("pim"), "take(random(1..3))"), HasSubstr("cannot use chance"));
    EXPECT_THAT(refusal_to_grade(load("pim"), "take(1); take(1); take(1)"), HasSubstr("3 parts"));
    EXPECT_THAT(refusal_to_grade(load("pim"), "take(4)"), HasSubstr("marbles = 12"));
}

}  // namespace
}  // namespace whowins
