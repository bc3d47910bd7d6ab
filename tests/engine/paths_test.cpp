// The plain evaluator defines what rules mean; every faster path must agree with it.
// WHOWINS_SEEDS=5000 in the environment makes a longer search.
#include "support/paths.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>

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

TEST(RandomRules, EveryPathGivesThePlainAnswer) {
    std::uint64_t failed = 0;
    std::uint64_t batched = 0;
    std::uint64_t layered = 0;
    std::uint64_t mirrored = 0;
    for (std::uint64_t seed = 0; seed < seeds(); ++seed) {
        const GameFile file = random_game(seed);
        Watch watch;
        try {
            batched += read_rules(file, watch)->compile({}) != nullptr;
        } catch (const Error& error) {
            ADD_FAILURE() << "the rules should be valid: " << error.text();
            continue;
        }
        const Result expected = solve_on(plain_path, file);
        Result found;
        for (const Path& path : tuned_paths) {
            found = solve_on(path, file);
            EXPECT_EQ(found.facts, expected.facts) << show(file, path);
            if (found.facts != expected.facts) break;
            EXPECT_TRUE(may_be_equal(found.forecast, expected.forecast)) << show(file, path);
        }
        failed += expected.failed;
        layered += found.layered;
        mirrored += found.mirrored;
    }
    // Agreement means little unless the games really take the paths.
    EXPECT_GT(batched, seeds() * 3 / 4);
    EXPECT_GT(layered, seeds() / 8);
    EXPECT_GT(mirrored, seeds() / 10);
    EXPECT_GT(failed, seeds() / 50);
    EXPECT_LT(failed, seeds() / 3);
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
    for (std::uint64_t seed = 0; seed < seeds() / 2; ++seed) {
        const GameFile file = random_game(seed);
        const Result exact = solve_on(plain_path, file);
        if (exact.failed) continue;
        for (Path path : {batch_path, layered_path}) {
            SCOPED_TRACE(show(file, path));
            const Result bounded = solve_on(path, file, Precision::bounded);
            EXPECT_TRUE(may_be_equal(bounded.numbers, exact.numbers)) << bounded.facts.back();
            path.threads = 3 - path.threads;
            const Result other = solve_on(path, file, Precision::bounded);
            EXPECT_EQ(other.facts, bounded.facts);
            EXPECT_EQ(spell(other.forecast), spell(bounded.forecast));
        }
    }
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
