// A symmetry may save work, but must never change an answer; and a false one must never be proved.
#include <gmock/gmock.h>

#include <random>

#include "support/paths.hpp"

namespace whowins::testing {
namespace {

using Status = DeclaredSymmetries::Status;

/// Small games on a row of four cells, most of which look the same in a mirror.
class MirroredRules {
public:
    explicit MirroredRules(std::uint64_t seed) : random_(seed) {}

    /// With `is_bent`, one part of the rules may favour a side.
    std::string write(bool is_bent) {
        const bool earns = below(2) == 0;
        const bool is_sorted = below(4) == 0;
        std::string text = pick({"players A\n", "players A, B\n", "players A, B, C\n",
                                 earns ? "players A, B\nzero sum\n" : "players A, B\n"});
        text += "state row: [4] 0..2 = [" + pick({"2, 1, 0, 2", "1, 2, 2, 1", "2, 2, 1, 1"}) + "]\n";
        text += "state wind: -1..1 = " + pick({"0", "1"}) + "\n";
        text += is_sorted ? "symmetry: row = sorted(row)\n" : "symmetry: row = reversed(row); wind = -wind\n";
        text +=
            "def pair():\n    for j in 0..2:\n        if row[j] == row[j + 1] == 1: return true\n    return "
            "false\n";
        const std::string finish = earns ? "end" : pick({"win", "lose"});
        text += "move take(i in 0..3, k in 1..row[i])" + pick({"", " if k == 1 or sum(row) > 3"}) + ":\n";
        text += "    row[i] -= k\n";
        if (is_bent) {
            text +=
                pick({"    if i == 0 and sum(row) == 1: " + finish,
                      "    if row[3] == 0 and row[1] == 2: again",
                      "    if wind == 1 and max(row) == 1: " + finish, "    row[1] = min(row[1], row[2] + 1)",
                      "    if i == 2 and k == 2 and chance(1/2): again"}) +
                "\n";
        }
        if (!is_sorted) {
            text +=
                pick({"    wind = 1 if i < 2 else -1\n",
                      "    if wind != 0 and 0 <= i + wind <= 3: row[i + wind] = row[i + wind] // 2\n",
                      "    if pair(): again\n", "    if row[0] * row[3] > row[1] + row[2]: wind = -wind\n"});
        }
        text += pick({"", "", "    if chance(k / 3): again\n", "    if k == 1 and chance(1/4): row[i] += 1\n",
                      "    if chance(1/3): row[random(0..3)] = 0\n", "    if max(row) == min(row): again\n"});
        if (earns)
            text += pick({"    earn(k)\n", "    earn(row[i] - k)\n", "    earn(max(row)); discount(1/2)\n"});
        text += "    if sum(row) == " + pick({"0", "0", "2"}) + ": " + finish + "\n";
        if (below(4) == 0) text += "move wait if sum(row) == 3: wind = -wind\n";
        return text + "stuck: " + (earns ? "end" : "lose") + "\n";
    }

private:
    std::size_t below(std::size_t bound) { return random_() % bound; }
    std::string pick(const Strings& options) { return options[below(options.size())]; }

    std::mt19937_64 random_;
};

Status status_of(const GameFile& file) {
    Watch watch;
    return read_rules(file, watch)->declared_symmetries()->status();
}

TEST(Symmetry, ChangesNoAnswer) {
    int folded = 0;
    int layered = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        GameFile file{
            .name = "mirrored.game", .text = MirroredRules(seed).write(false), .symmetry = Symmetry::off};
        SCOPED_TRACE(file.text);
        const Result expected = solve_on(plain_path, file);
        const Result counts = measure_on(plain_path, file);
        file.symmetry = Symmetry::trust;
        EXPECT_EQ(measure_on(batch_path, file).facts, counts.facts);
        for (const Path& path : {tuned_paths[0], layered_path, hashed_path}) {
            const Result found = solve_on(path, file);
            ASSERT_EQ(found.failed, expected.failed) << path.name;
            if (found.failed) continue;
            EXPECT_EQ(found.facts, expected.facts) << path.name;
            EXPECT_EQ(spell(found.values), spell(expected.values)) << path.name;
            EXPECT_TRUE(may_be_equal(found.forecast, expected.forecast)) << path.name;
            EXPECT_EQ(found.traits.has_chance, expected.traits.has_chance) << path.name;
            folded += found.traits.folded && found.traits.positions < expected.traits.positions ? 1 : 0;
            layered += found.traits.folded && found.profile.layers > 0 ? 1 : 0;
        }
    }
    EXPECT_GT(folded, 60);
    EXPECT_GT(layered, 30);
}

TEST(Symmetry, WhatIsProvedHoldsAtEveryPosition) {
    int proved = 0;
    int refuted = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        // From a start that is over at once, no test stands in for the proof.
        const std::string text = MirroredRules(seed).write(seed % 2 == 0);
        const std::string finish = text.ends_with("end\n") ? "end" : "lose";
        Watch watch;
        const auto game = read_rules({"bent.game", fmt::format("{}setup: {}\n", text, finish)}, watch);
        const rules::Layout layout(game->program());
        bool holds = true;
        try {
            for (std::int64_t code = 0; code < 243; ++code) {
                game->declared_symmetries()->test_plainly_at(
                    layout.pack({code % 3, code / 3 % 3, code / 9 % 3, code / 27 % 3, code / 81 - 1}, 0));
            }
        } catch (const Error&) {
            holds = false;
        }
        const bool is_proved = game->declared_symmetries()->status() == Status::proved;
        EXPECT_TRUE(holds || !is_proved) << text;
        proved += is_proved ? 1 : 0;
        refuted += holds ? 0 : 1;
    }
    EXPECT_GT(proved, 10);
    EXPECT_GT(refuted, 15);
}

TEST(Symmetry, TheExamplesAreProved) {
    EXPECT_EQ(status_of(load("tic-tac-toe")), Status::proved);
    EXPECT_EQ(status_of(load("connect-four", {{"columns", "7"}, {"rows", "6"}})), Status::proved);
    // The number of essentially different positions is well known.
    const Solution counts = stats(load("tic-tac-toe"));
    EXPECT_EQ(counts.answer().facts["classes"].as<std::int64_t>(), 765);
    EXPECT_TRUE(counts.verify().unconfirmed.empty());
}

// By Burnside's lemma, a square of n × n cells in two colours has 6 classes for n = 2, and 102 for n = 3.
TEST(Symmetry, KeysOfAnyLengthFallIntoTheirClasses) {
    for (const auto& [size, classes] : {std::pair{2, 6}, std::pair{3, 102}}) {
        for (const char* highest : {"1", "5000", "2 ** 30"}) {
            const GameFile file{"paint.game", fmt::format(R"(players A
state board: [{0}][{0}] 0..{1} = 0
symmetry: board = rotated(board)
symmetry: board = transposed(board)
move paint(r in 0..{0} - 1, c in 0..{0} - 1) if board[r][c] == 0: board[r][c] = {1}
stuck: win
)",
                                                          size, highest)};
            EXPECT_EQ(stats(file).answer().facts["classes"].as<std::int64_t>(), classes) << file.text;
        }
    }
}

TEST(Symmetry, MayShuffleValues) {
    const GameFile file{"hands.game", R"(enum Hand: rock, paper, scissors
const beats = [paper, scissors, rock]
state shown: [3] Hand = [rock, rock, paper]
state left: 0..4 = 4
symmetry: shown = [beats[h] for h in shown]
move turn(i in 0..2):
    shown[i] = beats[shown[i]]
    left -= 1
    if left == 0: win
)"};
    EXPECT_EQ(status_of(file), Status::proved);
}

const char* const corridors = R"(state side: -1..1 = 0
state steps: 0..9000 = 0
symmetry: side = -side
move enter(to in [-1, 1]) if side == 0: side = to
move walk if side != 0:
    steps += 1
    if steps == 9000: win(First if side == 1 else Second)
)";

auto is_refuted() {
    return ::testing::Throws<Error>(
        ::testing::Field(&Error::message, ::testing::HasSubstr("not a symmetry")));
}

TEST(Symmetry, OneThatFailsFarAwayIsNotBelieved) {
    GameFile file{"corridors.game", corridors};
    const Answer answer = solve(file).answer();
    EXPECT_EQ(answer.facts["symmetry"]["status"].as<std::string>(), "unproved");
    EXPECT_EQ(answer.move, "enter(1)");
    EXPECT_FALSE(answer.facts.has("assumes"));
    EXPECT_THAT([&] { return stats(file); }, is_refuted());

    file.symmetry = Symmetry::trust;
    const Solution trusting = solve(file);
    EXPECT_TRUE(trusting.answer().facts.has("assumes"));
    EXPECT_THAT([&] { return trusting.verify(); }, is_refuted());
}

}  // namespace
}  // namespace whowins::testing
