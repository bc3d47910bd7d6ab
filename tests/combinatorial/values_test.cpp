#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>

#include "check/form_claims.hpp"
#include "families/combinatorial/normal_play.hpp"
#include "families/combinatorial/notation.hpp"
#include "families/combinatorial/thermograph.hpp"
#include "rules/start.hpp"
#include "whowins/solve.hpp"

namespace whowins::combinatorial {
namespace {

/// Random games, never simplified, each with options among the earlier ones.
class PlainGames {
public:
    PlainGames(unsigned seed, std::size_t count) : options(1) {
        std::mt19937 random(seed);
        while (options.size() < count) {
            Sides sides;
            for (std::vector<FormId>& side : sides) {
                side.resize(random() % 4);
                for (FormId& option : side) option = random() % options.size();
            }
            if (random() % 6 == 0) sides[1] = sides[0];
            options.push_back(sides);
        }
    }

    bool is_at_most(FormId low, FormId high) {
        if (const auto known = known_.find({low, high}); known != known_.end()) return known->second;
        const bool holds =
            std::ranges::none_of(options[low][0], [&](FormId option) { return is_at_most(high, option); }) &&
            std::ranges::none_of(options[high][1], [&](FormId option) { return is_at_most(option, low); });
        return known_[{low, high}] = holds;
    }

    std::vector<FormId> values(Forms& forms) const {
        std::vector<FormId> found;
        for (Sides sides : options) {
            for (std::vector<FormId>& side : sides) {
                for (FormId& option : side) option = found[option];
            }
            found.push_back(forms.make(sides));
        }
        return found;
    }

    /// Rules that start at the last game.
    [[nodiscard]] std::string rules() const {
        std::array<Strings, 2> lists;
        for (const Sides& sides : options) {
            for (const int side : {0, 1}) {
                Strings numbers;
                for (const FormId option : sides[side]) numbers.push_back(std::to_string(option));
                lists[side].push_back("[" + join(numbers) + "]");
            }
        }
        const std::string last = std::to_string(options.size() - 1);
        return "const ways = [[" + join(lists[0]) + "], [" + join(lists[1]) + "]]\nstate at: 0.." + last +
               " = " + last + "\nmove go(to in 0.." + last +
               ") if to in ways[me][at]: at = to\nstuck: lose\n";
    }

    std::vector<Sides> options;

private:
    std::map<std::pair<FormId, FormId>, bool> known_;
};

Solution value_of(const GameFile& file) { return solve(file, {.solution_concept = Concept::combinatorial}); }

std::string form_of(const GameFile& file) { return value_of(file).answer().facts["form"].as<std::string>(); }

TEST(Combinatorial, GamesShareAFormJustWhenTheyAreEqual) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Watch watch;
        Forms forms(watch);
        PlainGames games(seed, 50);
        const std::vector<FormId> values = games.values(forms);
        for (FormId game = 0; game < values.size(); ++game) {
            EXPECT_EQ(forms[values[game]].starter_wins,
                      (std::array{!games.is_at_most(game, 0), !games.is_at_most(0, game)}));
            for (FormId other = 0; other < game; ++other)
                ASSERT_EQ(values[game] == values[other],
                          games.is_at_most(game, other) && games.is_at_most(other, game))
                    << seed;
        }
    }
}

TEST(Combinatorial, WrittenFormsEqualTheirGamesInPlay) {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const PlainGames games(seed, 14);
        EXPECT_THAT(value_of({"random.game", games.rules()}).verify().confirmed,
                    ::testing::Contains(::testing::HasSubstr("minus its form")));
    }
}

// Cools each form by its definition, at every tax of a grid that holds all the corners.
TEST(Combinatorial, ThermographsAgreeWithCoolingStepByStep) {
    constexpr int steps_in_one = 256;
    constexpr int steps = 5 * steps_in_one;
    int hot = 0;
    for (unsigned seed = 0; seed < 8; ++seed) {
        Watch watch;
        Forms forms(watch);
        std::ignore = PlainGames(seed, 60).values(forms);
        std::vector<std::vector<std::array<double, 2>>> stops(forms.size());
        for (FormId form = 0; form < forms.size(); ++form) {
            const Thermograph graph = thermograph_of(forms, form, watch);
            double tax = 0;
            std::array<double, 2> now{};
            if (forms[form].is_number()) now.fill(forms[form].named->number.to_double());
            for (int step = 0; !forms[form].is_number() && (step == 0 || now[0] > now[1]); ++step) {
                tax = static_cast<double>(step) / steps_in_one;
                now = {-1e9, 1e9};
                for (const FormId option : forms[form].options[0])
                    now[0] = std::max(now[0], stops[option].at(step)[1] - tax);
                for (const FormId option : forms[form].options[1])
                    now[1] = std::min(now[1], stops[option].at(step)[0] + tax);
                stops[form].push_back(now);
                ASSERT_EQ(graph.walls[0].at({step, steps_in_one}).to_double(), now[0]);
                ASSERT_EQ(graph.walls[1].at({step, steps_in_one}).to_double(), now[1]);
            }
            stops[form].resize(steps, now);
            EXPECT_EQ(graph.mean.to_double(), now[0]);
            EXPECT_EQ(std::max(graph.temperature.to_double(), 0.0), tax);
            hot += tax > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(hot, 30);
}

TEST(Combinatorial, TheExamplesHaveTheirTextbookValues) {
    EXPECT_EQ(form_of(load("domineering")), "{2|-1/2}");
    EXPECT_EQ(form_of(load("domineering", {{"rows", "3"}})), "{1|-1}");
    EXPECT_EQ(form_of(load("toads-and-frogs")), "^");
    EXPECT_EQ(form_of(load("hackenbush", {{"colour", "[1, -1, -1, 1]"}})), "3/8");
    // Each flower is an up and a star.
    EXPECT_EQ(form_of(load("hackenbush", {{"colour", "[0, 1, 0, 1]"}, {"below", "[-1, 0, -1, 2]"}})), "^^");
    EXPECT_EQ(form_of(load("hackenbush", {{"colour", "[1, 0, -1, 0, -1, 0, -1, 0, 0]"},
                                          {"below", "[-1, -1, 1, -1, 3, -1, 5, -1, 7]"}})),
              "1v3*3");
}

TEST(Combinatorial, NimHeapsAddWithoutCarrying) {
    const GameFile nim{"nim.game",
                       "state heaps: [3] 0..6 = [3, 5, 6]\nmove take(i in 0..2, k in 1..heaps[i]):\n"
                       "    heaps[i] -= k\n    if sum(heaps) == 0: win\n"};
    const Facts facts =
        solve(nim, {.table = true, .solution_concept = Concept::combinatorial}).answer().facts;
    ASSERT_EQ(facts["table"].as<Facts::List>().size(), 4U * 6 * 7 - 1);
    for (const Facts& row : facts["table"].as<Facts::List>()) {
        const auto& heaps = row["position"]["heaps"].as<std::string>();
        EXPECT_EQ(row["grundy"].as<std::string>(), std::to_string((heaps[1] ^ heaps[4] ^ heaps[7]) - '0'));
    }
}

TEST(Combinatorial, DeepFormsNeedNoDeepStack) {
    // Left may only end the game, and Right only count down: each step adds an up and a star.
    EXPECT_EQ(form_of({"ups.game",
                       "state n: 0..20001 = 20001\nmove finish if me == First and n > 0: n = 0\n"
                       "move step if me == Second and n > 0: n -= 1\nstuck: lose"}),
              "^20000*");
    Watch watch;
    Forms forms(watch);
    const FormId zero = forms.make({});
    const FormId one = forms.make({{{zero}, {}}});
    FormId deep = zero;
    for (int depth = 0; depth < 30; ++depth) deep = forms.make({{{one}, {deep}}});
    const std::string text = write_form(forms, deep).value();
    EXPECT_EQ(write_form(forms, deep, text.size()), text);
    EXPECT_EQ(write_form(forms, deep, text.size() - 1), std::nullopt);
}

TEST(Combinatorial, WhatIsNotNormalPlayIsRefusedWithItsMove) {
    const std::string heap = "state n: 0..4 = 4\nmove take if n > 0:\n    n -= 1\n";
    const std::vector<std::pair<std::string, std::string>> games{
        {heap + "stuck: win", "'stuck' does not lose"},
        {heap + "stuck: pass", "'stuck' passes"},
        {heap + "    if n == 0: lose", "'take' loses"},
        {heap + "    if n == 0: draw", "'take' ends the game in a draw"},
        {heap + "    if n == 1: win", "'take' wins while moves are left"},
        {heap + "    if n == 0:\n        n = -1\n        win", "'take' wins with a variable outside"},
        {heap + "    if n == 1: again\nstuck: lose", "'take' lets the same player move again"},
        {heap + "    earn(1)\nstuck: end", "'take' has earnings"},
        {heap + "    if n == 2: n = random(0..1)\nstuck: lose", "'take' uses chance"},
        {heap + "move wait: pass", "'wait' changes nothing"},
        {heap + "move back if n == 1 and me == Second: n = 2\nstuck: lose", "cycle"},
        {heap + "setup: n = random(1..4)\nstuck: lose", "'setup' uses chance"},
        {"secret move hide: win\nstuck: lose", "'hide' is secret"},
        {"players A, B, C\n" + heap + "stuck: lose", "3 players"},
    };
    for (const auto& [rules, reason] : games) {
        try {
            std::ignore = value_of({"odd.game", rules});
            ADD_FAILURE() << rules;
        } catch (const Error& error) {
            EXPECT_EQ(error.code, ErrorCode::unsupported) << error.text();
            EXPECT_THAT(error.message, ::testing::HasSubstr(reason));
        }
    }
}

TEST(Combinatorial, PlayMayStartElsewhere) {
    GameFile file = load("domineering");
    file.after = "upright(0, 0)";
    const Answer answer = value_of(file).answer();
    EXPECT_EQ(answer.facts["form"].as<std::string>(), "{1|-1}");
    EXPECT_EQ(answer.facts["to_move"].as<std::string>(), "Right");
    EXPECT_EQ(answer.move, "flat(0, 1)");
    EXPECT_EQ(answer.value, (std::vector<Number>{0, 1}));
}

TEST(Combinatorial, WrongFormsAreRefuted) {
    Watch watch;
    const GameFile file = load("toads-and-frogs");
    const NormalPlay play(*rules::make_rules_game(std::make_shared<Source>(file.name, file.text), {}, {}, {},
                                                  Symmetry::off, watch),
                          watch);
    check::FormChecker checker(
        play.game(), [](Key& key, int side) { NormalPlay::set_mover(key, side); }, watch);
    EXPECT_TRUE(checker.confirm_value(play.start(), "^"));
    EXPECT_TRUE(checker.confirm_value(play.start(), "{0,-1|*}"));
    for (const char* wrong : {"0", "^*", "^^", "v", "1/1024", "{0|*2}", "{0|"})
        EXPECT_THROW(checker.confirm_value(play.start(), wrong), Error) << wrong;
    EXPECT_THROW(checker.confirm_winners(play.start(), {true, true}), Error);
}

}  // namespace
}  // namespace whowins::combinatorial
