// Joint moves, secrets and hints: what a `StagedGame` tells a solver, and that batches tell it the same.
#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "support/paths.hpp"
#include "support/random_rules.hpp"

namespace whowins::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Staged {
    explicit Staged(const std::string& text) : game(read_rules({"staged.game", text}, watch)) {}
    [[nodiscard]] Key first() const { return game->first_steps()[0].next; }

    Watch watch;
    std::shared_ptr<const rules::RulesGame> game;
};

/// The probability of each way in which a choice can turn out.
using Spread = std::map<std::string, Rational>;

void include(Spread& spread, const Terms& terms, KeyView next) {
    std::string effect = fmt::format("{} {} {}", static_cast<int>(terms.ending.kind), terms.ending.player,
                                     terms.discount.text());
    for (const Rational& amount : terms.earnings) effect += " earns " + amount.text();
    for (const std::uint64_t word : terms.ending ? KeyView() : next) effect += fmt::format(" {:x}", word);
    spread[effect] += terms.probability;
}

/// Compares the two at the first positions, and gives how many choices those had.
std::size_t compare_batches_with_stages(const std::string& text) {
    constexpr std::size_t most_positions = 25;
    SCOPED_TRACE(text);
    const Staged rules(text);
    const auto expander = rules.game->stage_expander(0);
    const std::size_t words = rules.game->key_words();
    std::vector<Key> positions;
    const auto reach = [&](const Step& step) {
        if (!step.ending && positions.size() < most_positions &&
            std::ranges::count(positions, step.next) == 0)
            positions.push_back(step.next);
    };
    std::ranges::for_each(rules.game->first_steps(), reach);
    std::size_t choices = 0;
    for (std::size_t done = 0; done < positions.size(); ++done) {
        // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list grows.
        const Key position = positions[done];
        std::vector<Spread> expected;
        std::vector<std::size_t> sizes;
        std::unique_ptr<Stage> stage;
        try {
            stage = rules.game->stage(position);
            for (std::size_t joint = 0; joint < stage->size(); ++joint) {
                Spread& spread = expected.emplace_back();
                for (const Step& step : stage->steps(joint)) {
                    include(spread, {step.probability, step.discount, step.ending, step.earnings}, step.next);
                    reach(step);
                }
            }
        } catch (const Error& error) {
            EXPECT_THAT([&] { expander->expand(position); },
                        ::testing::Throws<Error>(::testing::Field(&Error::message, error.message)));
            continue;
        }
        expander->expand(position);
        for (const Strings& names : stage->choices) sizes.push_back(names.size());
        EXPECT_EQ(expander->sizes, sizes);
        EXPECT_EQ(expander->together, stage->together);
        EXPECT_EQ(expander->stuck, stage->stuck);
        std::vector<Spread> found(expander->first.size() - 1);
        for (std::size_t joint = 0; joint < found.size(); ++joint) {
            for (std::size_t step = expander->first[joint]; step < expander->first[joint + 1]; ++step)
                include(found[joint], expander->terms[expander->terms_of[step]],
                        {&expander->next[step * words], words});
        }
        EXPECT_EQ(found, expected) << rules.game->describe(position);
        choices += found.size();
    }
    return choices;
}

TEST(Stages, BatchesOfJointChoicesGiveThePlainSteps) {
    for (const char* text : {
             R"(state coins: [players] 0..20 = [20, 18]
state spot: -2..2 = 0
together move bid(b in min(1, coins[me])..coins[me]):
    for p in players: coins[p] -= b[p]
    spot += (b[First] > b[Second]) - (b[First] < b[Second])
    if abs(spot) > 2 or sum(coins) == 0: win(First if spot > 0 else Second)
)",
             R"(players A, B, C
enum Way: left, right
const pairs = [[1, 2], [0, 5], [3, 3]]
state pot: 0..30 = 0
state open: bool = true
def room(): return 1 if me == B else 2
together move go(x, y in pairs, way in Way, k in x..x + room()) if open and (k != pot or me == C):
    for p in players: earn(p, k[p] * y[p] / 3 if way[p] == left else -x[p])
    discount(1 / (1 + k[A]))
    earn(B, random(0..x[C]))
    pot = (pot + sum(k)) % 7
    open = chance(1/3)
    if pot == 5: next(C)
move take(n in 0..pot) if not open: earn(n); pot -= n; open = true
move stop if not open: end
)",
             R"(zero sum
state wide: [3] 0..2 ** 40 = 5
together move send(army in [[a, 3 - a] for a in 0..3 if a != wide[0] % 4], share in [1/2, 1/3]):
    let turns = 0
    let n = 1 + 7 * army[First][0] + 13 * army[Second][1]
    while n != 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        turns += 1
    earn(Second, turns * share[First] - share[Second])
    wide = [turns, wide[0] << 20, wide[1] % 9]
    if wide[2] == 3: earn(First, 1 // (turns % 5))
)"})
        EXPECT_GT(compare_batches_with_stages(text), 500U);
}

TEST(Stages, BatchesOfOrdinaryMovesGiveThePlainSteps) {
    std::size_t choices = 0;
    for (std::uint64_t seed = 0; seed < 25; ++seed)
        choices += compare_batches_with_stages(RandomRules(seed).write());
    EXPECT_GT(choices, 1000U);
}

TEST(Stages, NameChoicesAsEachPlayerSeesThem) {
    const Staged rules("secret together move split(a in 0..1, b in 0..a): draw\n");
    const auto stage = rules.game->stage(rules.first());
    EXPECT_EQ(rules.game->chooser(rules.first()), everyone);
    EXPECT_THAT(stage->choices[1], ElementsAre("split(0, 0)", "split(1, 0)", "split(1, 1)"));
    EXPECT_EQ(stage->name(5), "split(1, 0 | 1, 1)");
    EXPECT_EQ(stage->name_seen_by(1, 5), "split(? | 1, 1)");
    EXPECT_EQ(stage->name_seen_by(everyone, 5), "split(? | ?)");

    const Staged hiding("secret move hide(k in 1..2): draw\nmove wait: draw\n");
    const auto turn = hiding.game->stage(hiding.first());
    EXPECT_EQ(turn->name_seen_by(0, 1), "hide(2)");
    EXPECT_EQ(turn->name_seen_by(1, 1), "?");
    EXPECT_EQ(turn->name_seen_by(1, 2), "wait");
}

TEST(Stages, ShowEachPlayerOnlyTheirOwnSecrets) {
    const Staged rules(R"(players Ann, Bob, Cy
secret cup: [players][2] 0..9 = [[1, 2], [3, 4], [5, 6]]
state pot: 0..9 = 7
secret plan: bool = true seen by Ann, Cy
secret prize: 0..9 = 8 seen by none
move go: draw
)");
    const StagedGame& game = *rules.game;
    EXPECT_THAT(game.seen_by(2, rules.first()), ElementsAre("cup=[5, 6]", "pot=7", "plan=true"));
    EXPECT_THAT(game.seen_by(everyone, rules.first()), ElementsAre("pot=7"));
    EXPECT_THAT(game.unseen_by(1, rules.first()),
                ElementsAre("cup[Ann]=[1, 2]", "cup[Cy]=[5, 6]", "plan=true", "prize=8"));
    EXPECT_THAT(game.show_variables_to(1, rules.first()), ElementsAre("[?, [3, 4], ?]", "7", "?", "?"));
}

TEST(Stages, KeepApartStepsThatRevealDifferentThings) {
    // The second has too many paths to run one by one.
    for (const int coins : {2, 14}) {
        const Staged rules(fmt::format(R"(secret x: bool = false seen by none
move look:
    for coin in 1..{}:
        if chance(1/2) and coin == 2: reveal(other, coin)
    reveal(x)
)",
                                       coins));
        const std::vector<Step> steps = rules.game->stage(rules.first())->steps(0);
        ASSERT_EQ(steps.size(), 2U);
        EXPECT_THAT(steps[0].reveals, ElementsAre(Reveal{1, "2"}, Reveal{everyone, "false"}));
        EXPECT_THAT(steps[1].reveals, ElementsAre(Reveal{everyone, "false"}));
        EXPECT_EQ(steps[1].probability, Rational(1, 2));
        EXPECT_EQ(rules.game->turn(rules.first(), false).moves[0].outcomes.size(), 1U);
    }
}

TEST(Stages, RefuseTooManyJointChoicesByCounting) {
    const Staged rules("players A, B, C\ntogether move bid(b in 1..300): draw\n");
    EXPECT_THAT([&] { return rules.game->stage(rules.first()); },
                ::testing::Throws<Error>(::testing::Field(&Error::code, ErrorCode::limit)));
}

TEST(Hints, AreScoredForAnyNumberOfPositions) {
    const Staged rules(R"(state n: 0..600 = 0
prefer (n - 300) / 7 if me == First else 1 // (600 - n)
move up: n += 1
)");
    const rules::Layout layout(rules.game->program());
    std::vector<std::uint64_t> keys;
    std::vector<std::int64_t> expected;
    for (std::int64_t n = 0; n < 600; ++n) {
        keys.push_back(layout.pack({n}, n % 2 == 0 ? 0 : 1)[0]);
        expected.push_back(n % 2 == 0 ? ((n - 300) * 1024 + 7 * 100'000) / 7 - 100'000 : n == 599 ? 1024 : 0);
    }
    const auto reader = rules.game->hint_reader(Hint::prefer);
    std::vector<std::int64_t> scores(keys.size());
    reader->read(keys.data(), keys.size(), scores.data());
    EXPECT_EQ(scores, expected);
    keys[3] = layout.pack({600}, 1)[0];
    EXPECT_THAT([&] { reader->read(keys.data(), keys.size(), scores.data()); },
                ::testing::Throws<Error>(::testing::Field(&Error::message, HasSubstr("zero"))));
}

// Each move first discounts, or else may end the game, by an amount that depends on the position.
std::string with_each_move(const std::string& rules, const std::string& statement) {
    return std::regex_replace(rules, std::regex("\nmove ([^\n]*):\n"), "\nmove $1:\n    " + statement + "\n");
}

TEST(Discounts, AreWorthWhatAChanceOfEndingIs) {
    int solved = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        const std::string rules = RandomRules(seed, seed % 3 == 2 ? Cycles::likely : Cycles::never).write();
        if (rules.find("earn(") == std::string::npos) continue;
        const std::string share = seed % 2 == 0 ? "9/10" : "min(x, 3) / 3";
        const GameFile discounted{"discounted.game", with_each_move(rules, "discount(" + share + ")")};
        const Result expected = solve_on(plain_path, discounted);
        const Result ending =
            solve_on(plain_path, {"ending.game", with_each_move(rules, "if not chance(" + share + "): end")});
        if (expected.failed) continue;
        ++solved;
        EXPECT_EQ(spell(expected.numbers), spell(ending.numbers)) << discounted.text;
        for (const Path& path : tuned_paths) {
            const Result found = solve_on(path, discounted);
            EXPECT_EQ(found.facts, expected.facts) << path.name << "\n" << discounted.text;
            EXPECT_EQ(spell(found.values), spell(expected.values)) << path.name << "\n" << discounted.text;
        }
        EXPECT_TRUE(
            may_be_equal(solve_on(layered_path, discounted, Precision::bounded).numbers, expected.numbers));
        EXPECT_EQ(measure_on(batch_path, discounted).facts, measure_on(plain_path, discounted).facts);
    }
    EXPECT_GT(solved, 8);
}

TEST(Discounts, LeaveTheLengthOfPlayAlone) {
    const Solution solution = solve(GameFile{"wait.game", R"(players A
move wait:
    earn(1); discount(1/2)
    if chance(1/10): end
)"});
    // v = 1 + 9/10 × 1/2 × v
    EXPECT_EQ(solution.answer().value[0], Rational(20, 11));
    EXPECT_EQ(solution.answer().facts["expected_moves"].as<Number>(), 10);
    EXPECT_FALSE(solution.verify().confirmed.empty());
}

}  // namespace
}  // namespace whowins::testing
