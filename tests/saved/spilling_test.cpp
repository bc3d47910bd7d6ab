// However a game is solved and saved, the file has the same bytes, and they say what the plain evaluator
// does.
#include <gtest/gtest.h>
#include <unistd.h>

#include <barrier>
#include <filesystem>
#include <random>
#include <thread>

#include "engine/saved/reader.hpp"
#include "engine/saved/writer.hpp"
#include "engine/spill/messages.hpp"
#include "engine/spill/spill.hpp"
#include "support/memory_files.hpp"
#include "support/paths.hpp"
#include "support/random_rules.hpp"

namespace whowins::testing {
namespace {

/// Layers from the third position on, in blocks of one batch, with room for only a few.
constexpr engine::Tuning cramped{0, 3, 4, true, 0, 27, batch_lanes, 20'000};

/// Threads that stand for processes.
class ThreadTeam final : public Team {
public:
    struct Post {
        explicit Post(std::size_t members)
            : boxes(members), all_there(static_cast<std::ptrdiff_t>(members)) {}
        std::vector<Strings> boxes;
        std::barrier<> all_there;
    };

    ThreadTeam(Post& post, std::size_t number) : post_(post), number_(number) {}

    [[nodiscard]] std::size_t size() const override { return post_.boxes.size(); }
    [[nodiscard]] std::size_t number() const override { return number_; }
    Strings trade(Strings parcels) override {
        post_.boxes[number_] = std::move(parcels);
        post_.all_there.arrive_and_wait();
        Strings received;
        for (const Strings& box : post_.boxes) received.push_back(box[number_]);
        post_.all_there.arrive_and_wait();
        return received;
    }

private:
    Post& post_;
    std::size_t number_;
};

struct Saving {
    GameFile file;
    Precision precision = Precision::automatic;
    std::size_t members = 0;  ///< With none, the layers do not spill.
    std::optional<std::string> folder{};
    unsigned threads = 1;
};

/// The leader's file, or the error that it got.
std::string save_as(const Saving& saving, Team* team, const Limits& limits) {
    MemoryFiles files;
    Watch watch(limits);
    const auto work = [&] {
        const auto game = read_rules(saving.file, watch);
        std::optional<engine::Spill> spill;
        if (team != nullptr) spill.emplace(*team, saving.folder, saving.file.text);
        const auto output = files.create("saved");
        engine::SolutionWriter writer(*output, {}, cramped, watch);
        try {
            const auto solution = engine::solve(*game, saving.precision, watch, cramped, nullptr,
                                                {true, spill ? &*spill : nullptr});
            if (solution) solution->write(team == nullptr || team->leads() ? &writer : nullptr);
        } catch (const Error&) {
            if (spill) spill->flush();
            throw;
        }
        writer.finish();
    };
    try {
        team != nullptr ? engine::jointly(*team, work) : work();
    } catch (const Error& error) {
        EXPECT_NE(error.code, ErrorCode::internal) << error.text();
        return fmt::format("status {}", static_cast<int>(error.code));
    }
    return files.texts["saved"];
}

std::string saved_bytes(const Saving& saving, const Limits& last_limits = {}) {
    if (saving.members == 0) return save_as(saving, nullptr, {.threads = saving.threads});
    ThreadTeam::Post post(saving.members);
    Strings results(saving.members);
    std::vector<std::thread> members;
    members.reserve(saving.members);
    for (std::size_t number = 0; number < saving.members; ++number) {
        members.emplace_back([&, number] {
            ThreadTeam team(post, number);
            Limits limits = number + 1 == saving.members ? last_limits : Limits();
            limits.threads = saving.threads;
            results[number] = save_as(saving, &team, limits);
        });
    }
    for (std::thread& member : members) member.join();
    for (const std::string& result : results)
        EXPECT_EQ(result.starts_with("status"), results[0].starts_with("status"));
    return results[0];
}

void expect_plain_values(const Saving& saving, const std::string& bytes) {
    const Result expected = solve_on(plain_path, saving.file);
    ASSERT_EQ(expected.failed, bytes.starts_with("status"));
    if (expected.failed) return;
    Watch watch;
    const auto game = read_rules(saving.file, watch);
    const auto file = std::make_shared<engine::SavedFile>("saved", input_of(bytes));
    const turns::Analysis analysis(game, engine::read_solution(file, *game, true, watch), saving.precision,
                                   watch);
    EXPECT_TRUE(may_be_equal(first_values(analysis), expected.values));
    const engine::Forecast forecast = analysis.forecast();
    if (saving.precision == Precision::bounded) return;
    std::vector<Number> chances = forecast.wins;
    chances.push_back(forecast.undecided);
    if (chances.size() < expected.forecast.size()) chances.push_back(forecast.moves.value_or(-1));
    EXPECT_TRUE(may_be_equal(chances, expected.forecast));
    if (analysis.root() == nullptr) return;
    const std::string played = "plays " + analysis.choice(*analysis.root()).played_move().name;
    EXPECT_EQ(std::ranges::count(expected.facts, played), 1) << played;
}

TEST(RandomRules, AreSavedAlikeFromMemoryAndByAnyTeam) {
    const char* asked = std::getenv("WHOWINS_SEEDS");
    for (std::uint64_t seed = 0; seed < (asked == nullptr ? 30 : std::stoull(asked)); ++seed) {
        Saving saving{
            {"random.game", RandomRules(seed, seed % 3 == 2 ? Cycles::likely : Cycles::never).write()},
            seed % 2 == 0 ? Precision::exact : Precision::bounded};
        SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, saving.file.text));
        const std::string bytes = saved_bytes(saving);
        expect_plain_values(saving, bytes);
        saving.members = 1 + seed % 4 / 2 * 2;
        EXPECT_TRUE(saved_bytes(saving) == bytes);
    }
}

/// Each has many blocks to a layer.
std::vector<Saving> wide_games() {
    const GameFile far_apart{"far-apart.game", R"(state a: 0..1000000000000 = 0
state b: 0..1000000000000 = 0
state c: 0..1000000000000 = 0
state left: 0..7 = 7
move step(k in 0..5):
    a, b, c = (3 * a + k) % 1000003, (b + a * k) % 11, (c + k) % 5
    left -= 1
    if left == 0 and a % 3 == 0: win
    if left == 0: lose
)"};
    const auto dice = [](int sides) {
        return GameFile{"dice.game", fmt::format(R"(players A, B, C
state total: 0..2999 = 0
state left: 0..5 = 5
move roll(k in 1..2):
    total = (total * 7 + k * random(1..{})) % 3000
    left -= 1
    if total % 31 == 0: lose
    if left == 0 and total % 2 == 0: win
    if left == 0: draw
)",
                                                 sides)};
    };
    return {{load("connect-four", {{"columns", "4"}, {"rows", "4"}})},
            {far_apart},
            {dice(6)},
            {dice(6), Precision::bounded},
            {load("last-marble", {{"red", "60"}, {"blue", "60"}}), Precision::exact},
            {load("pig", {{"goal", "24"}}), Precision::bounded}};
}

TEST(Spilling, WideLayersGiveTheSameBytesInPartsAndInTeams) {
    for (Saving& saving : wide_games()) {
        const std::string bytes = saved_bytes(saving);
        ASSERT_TRUE(bytes.starts_with(engine::solution_mark)) << saving.file.name << bytes;
        for (const std::size_t members : {1, 2, 4}) {
            saving.members = members;
            saving.threads = members == 1 ? 2 : 1;
            EXPECT_TRUE(saved_bytes(saving) == bytes) << saving.file.name << " among " << members;
        }
    }
}

// The last member's meter stands for any failure that strikes one of them in the middle of its work.
TEST(Spilling, ARunThatFailsInOneMemberResumesToTheSameBytes) {
    std::mt19937 random(22);
    const auto folder =
        std::filesystem::path(::testing::TempDir()) / fmt::format("whowins-resumes-{}", getpid());
    int failures = 0;
    for (Saving& saving : wide_games()) {
        const std::string bytes = saved_bytes(saving);
        saving.members = 1 + random() % 3;
        saving.folder = folder.string();
        std::string result;
        for (int looks = 2; !result.starts_with(engine::solution_mark); looks += 1 + looks / 2) {
            std::atomic<int> left = looks;
            const auto meter = [&]() -> std::uint64_t { return --left < -2 ? std::uint64_t{1} << 60 : 0; };
            result = saved_bytes(saving, {.meter = meter});
            ASSERT_NE(result, "status 2") << saving.file.name;
            failures += result == "status 3" ? 1 : 0;
        }
        EXPECT_TRUE(result == bytes) << saving.file.name;
        std::filesystem::remove_all(folder);
    }
    EXPECT_GT(failures, 0);
}

}  // namespace
}  // namespace whowins::testing
