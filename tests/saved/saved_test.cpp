#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "base/source.hpp"
#include "commands/commands.hpp"
#include "engine/store/block.hpp"
#include "support/memory_files.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

class Saved : public ::testing::Test {
protected:
    commands::Reply ask(Strings words, Parameters options = {}, std::string command = "solve") {
        return commands::run({std::move(command), std::move(words), std::move(options), {}, &files});
    }

    void save(Strings words, Parameters options = {}) {
        options.emplace_back("save", "a.solution");
        const commands::Reply reply = ask(std::move(words), std::move(options));
        ASSERT_EQ(reply.status, 0) << (reply.error ? reply.error->text() : "");
    }

    /// The JSON, less the keys that say how it was found.
    std::string keys(Strings words, Parameters options = {}) {
        options.emplace_back("json", "");
        commands::Reply reply = ask(std::move(words), std::move(options));
        if (reply.error) return reply.error->text();
        auto record = reply.json.as<Facts::Record>();
        std::erase_if(record,
                      [](const auto& entry) { return entry.first == "method" || entry.first == "saved"; });
        Answer answer{"game"};
        answer.facts.add("keys", record);
        return answer.json();
    }

    std::string refusal(Strings words, Parameters options = {}) {
        const commands::Reply reply = ask(std::move(words), std::move(options));
        return reply.error ? fmt::format("{}: {}", reply.status, reply.error->text()) : "";
    }

    MemoryFiles files;
};

TEST_F(Saved, AnswersAsTheRulesDoFromAnyStart) {
    const std::vector<std::pair<Strings, Parameters>> questions{
        {{"tic-tac-toe"}, {{"after", "mark(1), mark(8)"}}},
        {{"connect-four", "columns=4", "rows=4"}, {{"after", "drop(3), drop(3), drop(2)"}}},
        {{"last-marble", "red=70", "blue=70"}, {{"at", "r=60, b=65, last_red=Second, me=Second"}}},
        {{"last-marble", "red=70", "blue=70"}, {{"at", "r=9, b=0, last_red=First"}}},
        {{"pig", "goal=6"}, {{"at", "score=[2, 3], points=2, me=Second"}}},
        {{"truel"}, {{"after", "miss"}}},
        {{"coin-row"}, {{"after", "take_left, take_right"}}},
        {{"mu-torere"}, {{"after", "slide(3, 8)"}}}};
    for (const auto& [words, start] : questions) {
        save(words);
        ASSERT_THAT(keys(words, start), HasSubstr("\"value\"")) << words[0];
        EXPECT_EQ(keys({"a.solution"}), keys(words)) << words[0];
        EXPECT_EQ(keys({"a.solution"}, start), keys(words, start)) << words[0];
        EXPECT_EQ(ask({"a.solution"}, {{"explain", ""}}).status, 0) << words[0];
    }
}

TEST_F(Saved, KeepsItsStartAndItsBounds) {
    save({"pim"}, {{"after", "take(1)"}});
    EXPECT_EQ(keys({"a.solution"}, {{"after", "take(2)"}}), keys({"pim"}, {{"after", "take(1), take(2)"}}));
    EXPECT_THAT(refusal({"a.solution"}, {{"at", "marbles=12"}}), HasSubstr("from the rules"));

    for (const char* goal : {"goal=8", "goal=30"}) {
        save({"pig", goal}, {{"approx", ""}});
        EXPECT_EQ(keys({"a.solution"}), keys({"pig", goal}, {{"approx", ""}}));
        EXPECT_THAT(refusal({"a.solution"}, {{"exact", ""}}),
                    HasSubstr("2: a.solution: error: --exact does not apply"));
    }
}

TEST_F(Saved, ServesTheOtherCommands) {
    save({"pim"});
    EXPECT_EQ(ask({"a.solution"}, {{"strategy", "take(1)"}}, "check").text,
              ask({"pim"}, {{"strategy", "take(1)"}}, "check").text);
    EXPECT_EQ(keys({"a.solution"}, {{"table", ""}}), keys({"pim"}, {{"table", ""}}));
    commands::Reply playing = ask({"a.solution"}, {}, "play");
    ASSERT_TRUE(playing.session);
    playing.session->play("take(1)");  // NOLINT(bugprone-unchecked-optional-access)
    EXPECT_THAT(playing.session->state()["text"].as<std::string>(),
                HasSubstr("8"));  // NOLINT(bugprone-unchecked-optional-access)
    // Its bytes tell what it is, whatever its name.
    files.texts["download"] = files.texts["a.solution"];
    EXPECT_EQ(keys({"download"}), keys({"pim"}));
}

TEST_F(Saved, WhatCannotBeSavedOrChangedIsRefused) {
    const std::pair<std::string, std::string> saving{"save", "a.solution"};
    for (const Strings& words : {Strings{"kuhn"}, {"goofspiel"}, {"pim", "n=1..3"}, {"entry"}, {"glove"}})
        EXPECT_THAT(refusal(words, {saving}), ::testing::ContainsRegex("^2: .*--save does not apply"))
            << words[0];
    EXPECT_THAT(refusal({"pim"}, {saving, {"method", "search"}}), HasSubstr("2: "));
    EXPECT_FALSE(files.has("a.solution"));
    save({"pim"});
    EXPECT_THAT(refusal({"a.solution", "n=3"}), HasSubstr("cannot be replaced"));
    EXPECT_THAT(refusal({"a.solution"}, {{"method", "search"}}), HasSubstr("a saved solution"));
    EXPECT_THAT(refusal({"a.solution"}, {{"save", "b.solution"}}), HasSubstr("solved already"));
}

TEST_F(Saved, DamageIsAnErrorAndNeverAWrongValue) {
    save({"last-marble", "red=4", "blue=4"});
    const std::string whole = files.texts["a.solution"];
    const std::string right = keys({"a.solution"});
    std::size_t noticed = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        files.texts["a.solution"] = whole.substr(0, at);
        ASSERT_EQ(ask({"a.solution"}).status, 2) << "cut at " << at;
        files.texts["a.solution"] = whole;
        files.texts["a.solution"][at] = static_cast<char>(whole[at] ^ 1 << at % 8);
        const int status = ask({"a.solution"}).status;
        noticed += status == 2 ? 1 : 0;
        // A few bits of a frame do not bear on what it holds.
        ASSERT_TRUE(status == 2 || keys({"a.solution"}) == right) << "altered at " << at;
    }
    EXPECT_GT(noticed, whole.size() * 9 / 10);
    files.texts["a.solution"] = whole;
    files.texts["a.solution"][8] = 2;
    EXPECT_THAT(refusal({"a.solution"}), HasSubstr("newer"));
}

// Each file holds its rules, and --verify replays those against every position in it.
TEST(StoredFiles, SolutionsOfEveryVersionOpenWhole) {
    int opened = 0;
    for (const auto& entry : std::filesystem::directory_iterator(WHOWINS_ROOT "/tests/saved/version-1")) {
        const Solution solution = solve(load(entry.path()));
        EXPECT_THAT(solution.verify().confirmed[0], HasSubstr("every position")) << entry.path();
        EXPECT_TRUE(solution.answer().facts["saved"].as<bool>());
        ++opened;
    }
    EXPECT_EQ(opened, 6);
}

TEST(StoredFiles, CoalitionsOfEveryVersionOpenWhole) {
    const std::vector<Number> shapley{Rational(2, 3), Rational(1, 6), Rational(1, 6)};
    EXPECT_EQ(solve(load(WHOWINS_ROOT "/tests/saved/version-1.coop")).answer().value, shapley);
}

TEST(Blocks, KeysAndRowsReadBackAsTheyWereWritten) {
    std::mt19937_64 random(5);
    const auto any_size = [&] { return random() >> random() % 64 & (random() % 3 == 0 ? 0 : ~0ULL); };
    Watch watch;
    for (std::size_t round = 0; round < 60; ++round) {
        const std::size_t words = 1 + round % 3;
        engine::Keys keys;
        engine::Rows rows{words};
        while (keys.size() < words * (1 + round)) {
            keys.push_back(any_size());
            rows.words.push_back(static_cast<std::int64_t>(any_size() * (random() % 2 == 0 ? 1 : ~0ULL)));
        }
        engine::sort_distinct_keys(keys, words, 1, watch);
        engine::Keys read;
        engine::unframe_keys(engine::frame_keys(keys.all(), words), words, read);
        EXPECT_TRUE(std::ranges::equal(read, keys));

        engine::Rows longer{words};
        for (std::size_t at = 0; at < rows.words.size(); ++at) longer.longs.push_back(rows.whole(at));
        EXPECT_EQ(engine::bytes_of(longer), engine::bytes_of(rows));
        EXPECT_EQ(engine::unframe_rows(engine::frame_rows({}, longer), {}).words, rows.words);
        longer.longs.back() = -(mpz_class(1) << (64 + round));
        EXPECT_EQ(engine::unframe_rows(engine::frame_rows({}, longer), {}).longs, longer.longs);
    }
}

}  // namespace
}  // namespace whowins::testing
