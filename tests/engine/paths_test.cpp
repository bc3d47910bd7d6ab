// The plain evaluator defines what rules mean; every faster path must agree with it.
// WHOWINS_SEEDS=5000 in the environment makes a longer search.
#include "support/paths.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <map>

#include "support/random_rules.hpp"

namespace whowins::testing {
namespace {

std::uint64_t seeds() {
    const char* asked = std::getenv("WHOWINS_SEEDS");
    return asked == nullptr ? 100 : std::stoull(asked);
}

/// One game in three may have cycles.
GameFile random_game(std::uint64_t seed) {
    return {fmt::format("seed-{}.game", seed),
            RandomRules(seed, seed % 3 == 2 ? Cycles::likely : Cycles::never).write()};
}

std::string show(const GameFile& file, const Path& path) {
    return fmt::format("{} on the path '{}':\n{}", file.name, path.name, file.text);
}

/// Agreement means little unless the games really take the paths.
class Coverage {
public:
    void note(const Result& result) {
        const engine::Profile& profile = result.profile;
        const bool is_layered = profile.layers > 0;
        count("an error", result.failed);
        count("mirrored layers", is_layered && result.traits.mirrored);
        count("layers of verdicts", is_layered && result.traits.is_verdict);
        count("layers with chance", is_layered && result.traits.has_chance);
        count("layers for three", is_layered && result.forecast.size() >= 4 && result.values.size() % 3 == 0);
        count("telling ties in layers", is_layered && result.traits.has_telling_ties);
        count("moves within a layer", profile.why == "no move lowers the rank");
        count("moves that stay", profile.why == "every move raises the rank or stays where it is");
        count("iteration in layers", result.traits.method == "iteration, a layer at a time");
        count("a rank of single cells", profile.rank.find('[') != std::string::npos);
        count("remembered moves", profile.effort.remembered > 0);
    }

    void require(std::initializer_list<const char*> paths) {
        for (const char* path : paths) EXPECT_GT(counts_.at(path), 0) << "no game reached " << path;
    }

private:
    void count(const char* path, bool is_taken) { counts_[path] += is_taken ? 1 : 0; }

    std::map<std::string, int> counts_;
};

TEST(RandomRules, EveryPathGivesThePlainAnswer) {
    Coverage coverage;
    std::uint64_t solved = 0;
    std::uint64_t wholly_batched = 0;
    for (std::uint64_t seed = 0; seed < seeds(); ++seed) {
        const GameFile file = random_game(seed);
        Watch watch;
        ASSERT_NO_THROW(read_rules(file, watch)) << file.text;
        const Result expected = solve_on(plain_path, file);
        for (const Path& path : tuned_paths) {
            const Result found = solve_on(path, file);
            EXPECT_EQ(found.facts, expected.facts) << show(file, path);
            if (found.facts != expected.facts) break;
            EXPECT_EQ(spell(found.values), spell(expected.values)) << show(file, path);
            EXPECT_TRUE(may_be_equal(found.forecast, expected.forecast)) << show(file, path);
            EXPECT_EQ(found.traits.has_telling_ties, expected.traits.has_telling_ties) << show(file, path);
            coverage.note(found);
            if (found.failed || path.name != batch_path.name) continue;
            ++solved;
            wholly_batched += found.profile.effort.plain == 0 ? 1 : 0;
        }
    }
    EXPECT_GT(solved, seeds() * 2 / 3);
    EXPECT_GT(wholly_batched, solved * 9 / 10);
    coverage.require({"an error", "mirrored layers", "layers of verdicts", "layers with chance",
                      "layers for three", "telling ties in layers", "moves within a layer", "moves that stay",
                      "a rank of single cells", "remembered moves"});
}

TEST(Batches, LanesThatOutgrowAGuessAreRunAgainWithMoreRoom) {
    const GameFile file{"hailstones.game", R"(players A
state n: 1..40 = 1
move go:
    let x = n
    let path = [x]
    while x != 1:
        x = x // 2 if x % 2 == 0 else 3 * x + 1
        path += [x]
    earn(len(path) * 10000 + max(path))
    if n == 40: end
    n += 1
)"};
    std::int64_t total = 0;
    for (std::int64_t n = 1; n <= 40; ++n) {
        std::int64_t highest = n;
        for (std::int64_t x = n; total += 10000, x != 1;)
            highest = std::max(highest, x = x % 2 == 0 ? x / 2 : 3 * x + 1);
        total += highest;
    }
    for (const Path& path : {batch_path, layered_path}) {
        const Result found = solve_on(path, file);
        EXPECT_EQ(found.facts[0], fmt::format("value {}", total));
        EXPECT_GT(found.profile.effort.retried, 0U);
        EXPECT_EQ(found.profile.effort.plain, 0U);
    }
}

TEST(RandomRules, EveryPathGivesThePlainStatistics) {
    for (std::uint64_t seed = 0; seed < seeds() / 2; ++seed) {
        const GameFile file = random_game(seed);
        const Result expected = measure_on(plain_path, file);
        for (const Path& path : {batch_path, layered_path})
            EXPECT_EQ(measure_on(path, file).facts, expected.facts) << show(file, path);
    }
}

TEST(RandomRules, BoundsHoldTheExactValueAndIgnoreTheThreadCount) {
    Coverage coverage;
    for (std::uint64_t seed = 0; seed < seeds(); ++seed) {
        const GameFile file = random_game(seed);
        const Result exact = solve_on(plain_path, file);
        if (exact.failed || !exact.traits.has_chance) continue;
        for (Path path : {batch_path, seed % 2 == 0 ? layered_path : hashed_path}) {
            SCOPED_TRACE(show(file, path));
            const Result bounded = solve_on(path, file, Precision::bounded);
            EXPECT_TRUE(may_be_equal(bounded.numbers, exact.numbers)) << bounded.facts.back();
            EXPECT_TRUE(may_be_equal(bounded.values, exact.values));
            EXPECT_TRUE(may_be_equal(bounded.forecast, exact.forecast));
            coverage.note(bounded);
            path.threads = 3 - path.threads;
            const Result other = solve_on(path, file, Precision::bounded);
            EXPECT_EQ(other.facts, bounded.facts);
            EXPECT_EQ(spell(other.forecast), spell(bounded.forecast));
        }
    }
    coverage.require({"layers with chance", "layers for three", "moves that stay", "iteration in layers"});
}

TEST(RandomRules, EveryInstructionSetGivesThePlainAnswer) {
    const auto targets = hwy::SupportedAndGeneratedTargets();
    for (std::uint64_t seed = seeds(); seed < seeds() + seeds() / 4; ++seed) {
        const GameFile file = random_game(seed);
        const Result expected = solve_on(plain_path, file);
        for (const auto target : targets) {
            hwy::SetSupportedTargetsForTest(target);
            EXPECT_EQ(solve_on(batch_path, file).facts, expected.facts)
                << hwy::TargetName(target) << ", " << show(file, batch_path);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace whowins::testing
