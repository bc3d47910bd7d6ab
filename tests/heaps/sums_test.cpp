// The closed rules for heaps, against the general engine and against plain search.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "document/write/writers.hpp"
#include "families/heaps/solver.hpp"
#include "families/turns/analysis.hpp"
#include "model/heap_game.hpp"
#include "whowins/heaps.hpp"

namespace whowins::heaps {
namespace {

HeapRule random_rule(std::mt19937& random) {
    const auto digit = [&](unsigned below) { return std::to_string(random() % below); };
    const auto take = [&] { return 1 + random() % 7; };
    const auto least = take();
    switch (random() % 8) {
        case 0: return {};
        case 1:
            return HeapRule::from_takes(std::to_string(least) + ".." + std::to_string(least + take() - 1));
        case 2:
            return HeapRule::from_takes(std::to_string(least) + "," + std::to_string(take()) + "," +
                                        std::to_string(take()));
        case 3: return HeapRule::from_name(random() % 2 == 0 ? "grundy" : "squares");
        case 4: return HeapRule::from_name("kayles");
        case 5: return HeapRule::from_octal("0." + digit(4) + digit(4) + digit(4));
        default:
            return HeapRule::from_octal((random() % 4 == 0 ? "4." : "0.") + digit(8) + digit(8) + digit(8));
    }
}

TEST(HeapSums, AgreeWithTheGeneralEngine) {
    std::mt19937 random(4);
    for (int round = 0; round < 500; ++round) {
        Question question{random_rule(random), Heaps(1 + random() % 3), random() % 2 == 0, 200};
        for (mpz_class& heap : question.heaps) heap = random() % (question.heaps.size() == 1 ? 19 : 8);
        SCOPED_TRACE(question.rule.in_words() + " round " + std::to_string(round));
        Watch watch({.threads = 1});
        const Verdict verdict = Solver(question, watch).judge(question.heaps, 1000);
        const turns::Analysis engine(make_heap_game(question.rule, question.heaps, question.misere),
                                     Precision::exact, watch);
        const turns::Choice first = engine.choice(*engine.root());
        const auto wins = [](const turns::Choice::Option& option) { return option.value[0] == 1; };
        ASSERT_EQ(verdict.wins, wins(first.options[first.played]));
        ASSERT_EQ(std::ssize(verdict.moves),
                  first.turn.stuck ? 0 : std::count_if(first.options.begin(), first.options.end(), wins));
    }
}

TEST(HeapSums, MisereKaylesAgreesWithSearchOnItsOddHeaps) {
    std::mt19937 random(5);
    Watch watch;
    const Solver rule({HeapRule::from_name("kayles"), {1, 1}, true}, watch);
    MisereSearch search(HeapRule::from_name("kayles"), watch);
    const SmallHeaps sizes{1, 1, 2, 4, 4, 5, 9, 9, 12, 17, 20, 25};
    for (int round = 0; round < 1500; ++round) {
        SmallHeaps heaps;
        for (std::uint64_t count = 1 + random() % 5, total = 0; count > 0; --count) {
            if (const std::uint64_t size = sizes[random() % sizes.size()]; (total += size) <= 44)
                heaps.push_back(size);
        }
        ASSERT_EQ(rule.judge({heaps.begin(), heaps.end()}, 0).wins, search.wins(heaps))
            << ::testing::PrintToString(heaps);
    }
}

// A heap far past the period's start is answered through a stand-in; here every move is tried instead.
TEST(HeapSums, LargeHeapsHaveTheWinningMovesOfPlainMex) {
    std::mt19937 random(6);
    for (int round = 0; round < 60; ++round) {
        const Question question{random_rule(random), {700 + random() % 100, random() % 30}};
        std::vector<std::uint64_t> values;
        while (values.size() < 800) {
            std::vector<bool> seen(1024);
            question.rule.for_each_move(values.size(), [&](auto /*take*/, auto smaller, auto larger) {
                seen[values[smaller] ^ values[larger]] = true;
            });
            values.push_back(std::find(seen.begin(), seen.end(), false) - seen.begin());
        }
        std::set<std::pair<mpz_class, Heaps>> expected;
        question.rule.for_each_move(question.heaps[0].get_ui(), [&](auto take, auto smaller, auto larger) {
            if ((values[smaller] ^ values[larger]) == values[question.heaps[1].get_ui()])
                expected.emplace(take, make_move(question.heaps[0], take, smaller).leave);
        });
        Watch watch;
        std::set<std::pair<mpz_class, Heaps>> found;
        for (const HeapMove& move : Solver(question, watch).judge(question.heaps, 5000).moves) {
            if (move.heap == 0) found.emplace(move.take, move.leave);
        }
        ASSERT_TRUE(found == expected) << question.rule.in_words();
    }
}

TEST(HeapSums, WinsAndLossesHaveAPeriodOfTheirOwn) {
    const Answer answer = solve_heaps({.take = "4,6,11,14"}).answer();
    EXPECT_EQ(answer.facts["period"]["length"].as<std::int64_t>(), 34);
    EXPECT_EQ(answer.facts["outcome_period"]["length"].as<std::int64_t>(), 17);
}

TEST(HeapSums, AHugeHeapListsAThousandMovesAndSaysThereAreMore) {
    const Answer answer =
        solve_heaps({.heaps = {mpz_class("1000000000000000000000000000000")}, .rule = "kayles"}).answer();
    EXPECT_EQ(answer.facts["winning_moves"].as<Facts::List>().size(), 1000);
    EXPECT_TRUE(answer.facts["more"].as<bool>());
}

TEST(HeapTable, StreamsARowForEachHeap) {
    std::string text;
    solve_heaps({.take = "1,2"}, {.up_to = 3, .stream_table = true}).write_table([&](std::string_view row) {
        text += row;
    });
    EXPECT_EQ(text, "heap,outcome,grundy,takes\n0,loss,0,\n1,win,1,1\n2,win,2,2\n3,loss,0,\n");
    EXPECT_EQ(write_csv_row({"=1+1", "-1/7", "a,\"b\""}), "'=1+1,-1/7,\"a,\"\"b\"\"\"\n");
}

TEST(HeapSums, MisereKaylesWithManyEqualHeapsHasTheWinningMovesOfSearch) {
    Watch watch;
    const HeapRule rule = HeapRule::from_name("kayles");
    const Solver solver({.rule = rule, .misere = true}, watch);
    MisereSearch search(rule, watch);
    for (std::uint64_t round = 0; round < 5 * 6 * 10; ++round) {
        SmallHeaps sizes(3 + round / 5 % 6, 1 + round % 5);
        sizes.push_back(round / 30);
        Heaps heaps;
        std::size_t winning = 0;
        for (std::size_t at = 0; at < sizes.size(); ++at) {
            heaps.push_back(from_word(sizes[at]));
            rule.for_each_move(sizes[at], [&](auto /*take*/, std::uint64_t smaller, std::uint64_t larger) {
                SmallHeaps next = sizes;
                next[at] = larger;
                next.push_back(smaller);
                winning += search.wins(next) ? 0 : 1;
            });
        }
        EXPECT_EQ(solver.judge(heaps, 1000).moves.size(), winning) << round;
    }
}

}  // namespace
}  // namespace whowins::heaps
