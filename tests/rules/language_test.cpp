// Runs each file in tests/language/ down three paths, and tests the language's limits.
//
// A file states its own result. `# expect: FACT` is one of the facts that support/paths.hpp records, and
// `# expect: says TEXT` is a part of the error's message, notes or hint. A line that ends in `# here`
// is the one that the error must name. A line of `# ---` starts another game.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/paths.hpp"

namespace whowins::testing {
namespace {

namespace fs = std::filesystem;

struct Case {
    GameFile file;
    std::vector<std::string> expected{};
};

std::vector<Case> read_cases(const fs::path& path) {
    constexpr std::string_view mark = "# expect: ";
    std::vector<Case> cases{{{path.filename().string(), ""}}};
    std::ifstream input(path);
    std::size_t number = 1;
    for (std::string line; std::getline(input, line); ++number) {
        // Blank lines stand for the earlier games, so that errors name the file's own lines.
        if (line == "# ---") cases.push_back({{path.filename().string(), std::string(number - 1, '\n')}});
        if (line.starts_with(mark)) cases.back().expected.push_back(line.substr(mark.size()));
        if (line.ends_with("# here")) cases.back().expected.push_back(fmt::format("line {}", number));
        cases.back().file.text += line + "\n";
    }
    return cases;
}

// The error without the quoted line of rules, which would match too easily.
std::string words_of_error(const Result& result) {
    std::string words;
    std::istringstream text(result.failed ? result.facts.back() : "");
    for (std::string line; std::getline(text, line);) {
        if (!line.ends_with("# here")) words += line + "\n";
    }
    return words;
}

void check(const Case& game, const Path& path) {
    const Result solved = solve_on(path, game.file);
    std::vector<std::string> facts = solved.facts;
    if (!solved.failed) {
        const Result measured = measure_on(path, game.file);
        facts.insert(facts.end(), measured.facts.begin(), measured.facts.end());
    }
    const std::string& text = game.file.text;
    SCOPED_TRACE(fmt::format("{}, line {}, on the path '{}' gave:\n{}", game.file.name,
                             text.find_first_not_of('\n') + 1, path.name, fmt::join(facts, "\n")));
    EXPECT_FALSE(game.expected.empty());
    for (const std::string& fact : game.expected) {
        const bool found = fact.starts_with("says ")
                               ? words_of_error(solved).find(fact.substr(5)) != std::string::npos
                               : std::find(facts.begin(), facts.end(), fact) != facts.end();
        EXPECT_TRUE(found) << "expected: " << fact;
    }
}

TEST(Language, EachFileGivesWhatItStates) {
    std::size_t games = 0;
    for (const auto& entry : fs::recursive_directory_iterator(WHOWINS_ROOT "/tests/language")) {
        if (entry.path().extension() != ".game") continue;
        for (const Case& game : read_cases(entry.path())) {
            for (const Path& path : {plain_path, batch_path, layered_path}) check(game, path);
            ++games;
        }
    }
    EXPECT_GT(games, 0U);
}

void expect_solved(const std::string& rules) {
    const Result result = solve_on(plain_path, {"limit.game", rules});
    EXPECT_FALSE(result.failed) << result.facts.back().substr(0, 300);
}

void expect_stopped(const std::string& rules, const std::string& word,
                    const std::string& status = "status 3") {
    const Result result = solve_on(plain_path, {"limit.game", rules});
    EXPECT_EQ(result.facts.front(), status) << result.facts.back().substr(0, 300);
    EXPECT_NE(result.facts.back().find(word), std::string::npos) << result.facts.back().substr(0, 300);
}

TEST(LanguageLimits, AFileHoldsSixteenMebibytes) {
    std::string rules = "move go: win\n#";
    rules.resize(std::size_t{16} << 20, '.');
    EXPECT_NO_THROW((void)solve(GameFile{"limit.game", rules}));
    EXPECT_THROW((void)solve(GameFile{"limit.game", rules + "."}), Error);
}

TEST(LanguageLimits, BracketsNest256Deep) {
    const auto nested = [](std::size_t depth) {
        return "const one = " + std::string(depth, '(') + "1" + std::string(depth, ')') + "\nmove go: win\n";
    };
    expect_solved(nested(256));
    expect_stopped(nested(257), "256");
}

TEST(LanguageLimits, BlocksNest256Deep) {
    const auto nested = [](std::size_t depth) {
        std::string rules = "move go:\n";
        for (std::size_t level = 1; level < depth; ++level) rules += std::string(level, ' ') + "if true:\n";
        return rules + std::string(depth, ' ') + "win\n";
    };
    expect_solved(nested(256));
    expect_stopped(nested(257), "256");
}

TEST(LanguageLimits, StateHolds65536Bits) {
    expect_solved("players A\nstate cells: [65536] bool = false\nmove go: win\n");
    expect_stopped("players A\nstate cells: [65537] bool = false\nmove go: win\n", "bits");
}

TEST(LanguageLimits, AMoveDraws4096Times) {
    const auto drawing = [](int draws) {
        return fmt::format("move go:\n    for i in 1..{}:\n        if chance(1/2): win\n    lose\n", draws);
    };
    expect_solved(drawing(4096));
    expect_stopped(drawing(4097), "again", "status 2");
}

TEST(LanguageLimits, TooManyItemsMovesOrOutcomesAreNamed) {
    expect_stopped("const many = [i for i in 0..10 ** 7]\nmove go: win\n", "items");
    expect_stopped("move go(i in 0..10 ** 7): win\n", "moves");
    expect_stopped("move go:\n    if random(0..10 ** 8) == 0: win\n    lose\n", "outcomes");
    expect_stopped("move go: earn(sum(random(0..1) << i for i in 1..40)); end\n", "outcomes");
}

TEST(LanguageLimits, ARangeIsNeverBuilt) {
    expect_solved("require 5 in 0..10 ** 18\nmove go:\n    for i in 0..10 ** 18: win\n");
}

}  // namespace
}  // namespace whowins::testing
