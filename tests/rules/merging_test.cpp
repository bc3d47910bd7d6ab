// Merged paths of chance must give what the paths give one at a time: the same outcomes in the same order,
// and the same first error.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "rules/plain/evaluator.hpp"
#include "support/random_rules.hpp"

namespace whowins::testing {
namespace {

using Chances = std::vector<std::pair<std::string, Rational>>;

std::string spell_result(const rules::Program& program, const rules::Evaluator& evaluator) {
    std::string result =
        fmt::format("{}; next {}; ending {} {}; earned", program.show_cells(evaluator.cells), evaluator.next,
                    static_cast<int>(evaluator.ending.kind), evaluator.ending.player);
    for (const Rational& amount : evaluator.earnings) result += " " + amount.text();
    return result;
}

struct Walked {
    Strings results;  ///< Each with its probability, up to the first error.
    std::size_t runs = 0;
};

Walked walk_first_move(const rules::Program& program, bool merges) {
    Watch watch;
    rules::MergingBudget budget(1'000'000, watch);
    rules::Evaluator evaluator(program, watch);
    evaluator.merging = merges ? &budget : nullptr;
    const rules::MoveRule& rule = program.moves[0];
    Walked walked;
    Chances chances;
    try {
        std::vector<rules::Value> arguments;
        evaluator.cells = program.first_cells;
        evaluator.for_each_move(rule, [&](const std::vector<rules::Value>& legal) { arguments = legal; });
        if (arguments.size() < rule.arguments.size()) return walked;
        rules::Chance chance;
        do {
            evaluator.cells = program.first_cells;
            evaluator.next = 0;
            evaluator.bind(rule, arguments);
            evaluator.run_body(rule.body, chance);
            const std::string result = spell_result(program, evaluator);
            auto known = std::ranges::find(chances, result, &Chances::value_type::first);
            if (known == chances.end()) known = chances.emplace(known, result, 0);
            known->second += chance.probability();
            ++walked.runs;
        } while (chance.next_path());
    } catch (const Error& error) {
        return {{error.text()}};
    }
    for (const auto& [result, probability] : chances)
        walked.results.push_back(probability.text() + ": " + result);
    return walked;
}

/// Whether merging saved runs.
bool expect_the_same_merged(const std::string& text) {
    Watch watch;
    const rules::Program program = rules::compile(std::make_shared<Source>("merging.game", text), {}, watch);
    const Walked alone = walk_first_move(program, false);
    const Walked merged = walk_first_move(program, true);
    EXPECT_EQ(merged.results, alone.results) << text;
    return merged.runs < alone.runs;
}

TEST(Merging, KeepsTheOutcomesOfEachWayToDraw) {
    const std::string head = R"(state x: 0..99 = 0
def first_over(n, list):
    for face in dice(4, 4):
        if face == 4 and n > 1: end
        if face > n: return face + list[0]
        if face == 9: list[0] = 0
        again
    return 0
move go:
)";
    for (const char* body : {
             "x = sum(dice(5, 4))",
             "x = 10 * min(dice(3, 5)) + max(dice(4, 3))",
             "x = gcd([2 * random(1..4) for i in 1..3])",
             "x = sum(face * face % 5 for face in dice(5, 4) if face != 2)",
             "x = len([face for face in dice(5, 4) if face > 2])",
             "x = any(face == 3 for face in dice(4, 4)) + 2 * all([chance(1/3) for i in 1..3])",
             "x = random(0..2) - random(0..1) + random(1..3) + weighted([1, 0, 2])",
             "x += random(0..2); x += random([1, 1, 0]); earn(random(0..1)); x += random(0..1)",
             "x = first_over(1, [0]) + 5 * first_over(2, [0])",
             "let a = [1]; a[0] += first_over(1, a); x = a[0]",
             "let a = [1 for i in 1..5 if chance(1/3)]; x = len(a)",
             "for i in 1..5:\n  if chance(1/4): continue\n  x += random(0..1)\n  if x == 3: break",
             "let n = 0\n while n < 6 and x < 5:\n  n += 1\n  x += random([2, 0, 1])\n x = n",
             "for i in 1..3:\n  for face in dice(2, 3): earn(face % 2)\n  if chance(1/5): end",
         })
        EXPECT_TRUE(expect_the_same_merged(head + " " + body + "\n")) << body;
}

TEST(Merging, KeepsTheFirstError) {
    // A later path fails in an earlier turn of the loop, and an earlier one only after the loop.
    for (const char* last : {"x = [0][x - 1]", "x = [0][x // 2]", "pass"}) {
        expect_the_same_merged(fmt::format(
            "state x: 0..9 = 0\nmove go:\n for i in 1..4:\n  x += random(0..3)\n  earn([1, 2, 3][x])\n {}\n",
            last));
    }
}

TEST(Merging, KeepsTheOutcomesOfRandomRules) {
    int saved = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed)
        saved += expect_the_same_merged(RandomRules(seed).write()) ? 1 : 0;
    EXPECT_GT(saved, 0);
}

}  // namespace
}  // namespace whowins::testing
