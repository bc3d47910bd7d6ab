// The seam that every front end stands on, used as a web page would: with no disk and no terminal.
#include "commands/commands.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <regex>

#include "commands/console.hpp"
#include "support/memory_files.hpp"

namespace whowins::commands {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pair;

using testing::MemoryFiles;

// Take 1 or 2 of 7; whoever cannot move loses. Multiples of 3 lose.
struct OneOrTwo {
    struct Position {
        int left;
        int mover;
    };

    [[nodiscard]] static Strings players() { return {"A", "B"}; }
    [[nodiscard]] static Scoring scoring() { return Scoring::prize; }
    [[nodiscard]] static Position start() { return {7, 0}; }
    [[nodiscard]] static int mover(const Position& at) { return at.mover; }
    [[nodiscard]] static Ending stuck(const Position& at) { return Ending::lose(at.mover); }
    [[nodiscard]] static std::string describe(const Position& at) {
        return std::to_string(at.left) + " left";
    }

    [[nodiscard]] std::vector<Move<Position>> moves(const Position& at) const {
        if (is_broken) throw std::domain_error("broken");
        std::vector<Move<Position>> moves;
        for (int take = 1; take <= std::min(2, at.left); ++take) {
            const Outcome<Position> outcome{.next = {at.left - take, 1 - at.mover}};
            moves.push_back({"take " + std::to_string(take), {outcome}});
        }
        return moves;
    }

    bool is_broken = false;
};

Error error_in(const Reply& reply) { return reply.error.value_or(Error(ErrorCode::internal, "no error")); }

Session session_for(const Request& request) {
    Reply reply = run(request);
    if (!reply.session) throw error_in(reply);
    return std::move(*reply.session);
}

TEST(Commands, ReadAndWriteOnlyThroughTheirFiles) {
    MemoryFiles files;
    files.texts["pim"] = "3,-1\n-2,1\n";
    const Reply reply = run({"solve", {"pim"}, {{"json", ""}, {"report", "out.md"}}, {}, &files});
    EXPECT_EQ(reply.json["value"].as<Facts::List>()[0].as<Number>(), Rational(1, 7));
    EXPECT_THAT(reply.text, HasSubstr(R"("value": ["1/7","-1/7"])"));
    EXPECT_THAT(files.texts["out.md"], HasSubstr("1/7"));
    EXPECT_EQ(run({"solve", {WHOWINS_ROOT "/examples/pim.game"}, {}, {}, &files}).status, 2);

    files.texts["mine.json"] = run({"solve", {"kuhn-poker"}, {{"json", ""}}, {}, &files}).text;
    EXPECT_EQ(run({"check", {"kuhn-poker"}, {{"strategy", "mine.json"}}, {}, &files}).status, 0);
    EXPECT_EQ(run({"check", {"pim"}, {{"strategy", "1,0"}}, {}, &files}).status, 1);
}

TEST(Commands, ConvertFindsItsOutputAmongTheParameters) {
    for (const Strings& words : {Strings{"pim", "n=5.tree", "n=5"}, Strings{"pim", "n=5", "n=5.tree"}}) {
        MemoryFiles files;
        EXPECT_EQ(run({"convert", words, {}, {}, &files}).status, 0);
        EXPECT_THAT(files.texts, ElementsAre(Pair("n=5.tree", HasSubstr("take(3)"))));
    }
}

TEST(Commands, EachTypeOfValueIsCheckedAndItsOptionNamed) {
    for (const Command& command : commands()) {
        for (const Option& option : command.options) {
            if (option.type == Option::Type::text || option.type == Option::Type::input) continue;
            const Reply reply = run({std::string(command.name), {}, {{std::string(option.name), "?"}}});
            EXPECT_EQ(reply.status, 2);
            EXPECT_EQ(error_in(reply).option, option.name) << command.name;
        }
    }
}

TEST(Commands, NeedsAndExcludesNameOptionsOfTheSameCommand) {
    for (const Command& command : commands()) {
        for (const Option& option : command.options) {
            for (const Strings& others : {option.needs, option.excludes}) {
                for (const std::string& other : others) EXPECT_NO_THROW((void)command.option(other));
            }
        }
    }
    EXPECT_EQ(error_in(run({"nim", {"5"}, {{"seed", "1"}}})).option, "seed");
    EXPECT_THAT(error_in(run({"solve", {"pim"}, {{"exact", ""}, {"approx", ""}}})).message,
                HasSubstr("together"));
}

TEST(Commands, AnOptionIsRefusedForExactlyTheFormatsThatTheTableLeavesOut) {
    MemoryFiles files;
    for (const auto& [from, to] : {std::pair{"two-by-four", "a.nfg"}, {"two-ply", "a.efg"}})
        ASSERT_EQ(run({"convert", {from, to}, {}, {}, &files}).status, 0);
    const std::map<Format, std::string> games{{Format::game, "pim"},
                                              {Format::matrix, "two-by-four"},
                                              {Format::nfg, "a.nfg"},
                                              {Format::tree, "two-ply"},
                                              {Format::efg, "a.efg"}};
    for (const Option& option : find_command("solve", files).options) {
        // Each concept has formats of its own, and --as goes with a concept or a picture.
        if (option.applies.empty() || option.name == "concept" || option.name == "as") continue;
        if (!option.needs.empty()) continue;
        const std::string value =
            option.type == Option::Type::choice ? option.choice_names().back()
            : option.name == "scratch"          ? ::testing::TempDir() + "whowins-table-of-options"
            : option.name == "save"             ? "a.solution"
            : option.type == Option::Type::text || option.type == Option::Type::count ? "1"
                                                                                      : "";
        for (const auto& [format, game] : games) {
            const Error error =
                error_in(run({"solve", {game}, {{std::string(option.name), value}}, {}, &files, {}, true}));
            const bool is_refused =
                error.option == option.name && error.message.find("does not apply") != std::string::npos;
            // Rules take a gap only if they have secrets.
            if (option.name == "gap" && format == Format::game) continue;
            // A table is a workbook or text, and only its reader knows which.
            if (option.name == "sheet" && format == Format::matrix) continue;
            EXPECT_EQ(is_refused, std::ranges::count(option.applies, format) == 0)
                << option.name << " on " << game;
        }
    }
}

TEST(Commands, AStatedDefaultIsTheRealOne) {
    const auto json_for = [](const char* command, Strings words, Parameters options) {
        options.emplace_back("json", "");
        const Reply reply = run({command, std::move(words), std::move(options)});
        return reply.solution ? reply.text + reply.solution->summary() : "failed";
    };
    const Parameters hand{{"hand", "10,9"}, {"dealer", "7"}};
    ASSERT_NE(json_for("blackjack", {}, hand), "failed");
    for (const Option& option : find_command("blackjack", Disk()).options) {
        if (option.usual.empty() || option.name == "threads" || option.name == "memory") continue;
        Parameters options = hand;
        options.emplace_back(option.name, option.usual);
        EXPECT_EQ(json_for("blackjack", {}, options), json_for("blackjack", {}, hand)) << option.name;
    }
    EXPECT_EQ(json_for("roulette", {"red"}, {{"wheel", "american"}}), json_for("roulette", {"red"}, {}));
}

TEST(Commands, AFlagWithoutEffectIsWarnedOf) {
    const Parameters endless{{"decks", "infinite"}, {"hand", "10,9"}, {"dealer", "7"}, {"seen", "5"}};
    EXPECT_THAT(run({"blackjack", {}, endless}).warnings, ElementsAre(HasSubstr("--seen")));
    EXPECT_THAT(run({"nim", {"5"}, {{"search", "99"}}}).warnings, ElementsAre(HasSubstr("--search")));
    EXPECT_THAT(run({"nim", {"5"}, {{"play", ""}, {"seed", "1"}}}).warnings,
                ElementsAre(HasSubstr("--seed")));
    EXPECT_THAT(run({"nim", {"5"}, {{"search", "99"}, {"rule", "kayles"}}}).warnings, ElementsAre());
}

TEST(Commands, AGameInCodeIsSolvedMeasuredAndPlayed) {
    const auto game = make_game(OneOrTwo());
    EXPECT_EQ(
        run({.command = "solve", .options = {{"json", ""}}, .game = game}).json["move"].as<std::string>(),
        "take 1");
    EXPECT_THAT(run({.command = "stats", .game = game}).text, HasSubstr("positions"));
    Session session = session_for({.command = "play", .game = game});
    session.play("2");
    EXPECT_EQ(session.state()["variables"]["position"].as<std::string>(), "3 left");
    for (const char* option : {"all", "pure"})
        EXPECT_EQ(error_in(run({.command = "solve", .options = {{option, ""}}, .game = game})).option,
                  option);
    EXPECT_EQ(run({.command = "nim", .game = game}).status, 2);
}

TEST(Commands, WhatAGameInCodeThrowsIsKeptForItsHost) {
    const Reply reply = run({.command = "solve", .game = make_game(OneOrTwo{true})});
    ASSERT_TRUE(reply.foreign);
    EXPECT_THROW(std::rethrow_exception(reply.foreign), std::domain_error);
}

TEST(Commands, ParametersAreListedWithoutSolving) {
    EXPECT_THAT(parameters_of({"solve", {"pim", "n=10^15"}}), ElementsAre(Pair("n", "1000000000000000")));
    EXPECT_THAT(parameters_of({"solve", {"coin-row"}}), ElementsAre(Pair("coins", "[8, 15, 3, 7]")));
    EXPECT_THAT(parameters_of({"solve", {"coupon", "x=3"}}), ElementsAre(Pair("y", "")));
    EXPECT_THAT(parameters_of({"solve", {"two-by-four"}}), ElementsAre());
}

TEST(Commands, AFragmentStylesOnlyItself) {
    const std::string html = solve(load("entry")).report(Report::html_fragment);
    EXPECT_THAT(html, ::testing::AllOf(::testing::StartsWith("<div class=\"whowins\">"),
                                       ::testing::EndsWith("</div>\n"), HasSubstr("<svg")));
    const std::size_t begin = html.find("<style>") + 7;
    const std::string style = html.substr(begin, html.find("</style>") - begin);
    const std::regex before_brace("([^{}]*)\\{");
    std::size_t selectors = 0;
    for (std::sregex_iterator rule(style.begin(), style.end(), before_brace), end; rule != end; ++rule) {
        const std::string list = (*rule)[1];
        if (trim(list).starts_with("@media")) continue;
        for (const std::string_view selector : split(list, ',')) {
            EXPECT_TRUE(trim(selector).starts_with(".whowins")) << selector;
            ++selectors;
        }
    }
    EXPECT_GT(selectors, 20U);
}

TEST(Console, AMoveWinsOverACommandOfItsName) {
    Session session({"a.tree", "players A\nA\n  Help: A\n    Exit: 1\n    stay: 0\n  no: 0\n"});
    Dialogue dialogue(session, {});
    EXPECT_THAT(dialogue.hear(":help"), HasSubstr("Type a move"));
    EXPECT_THAT(dialogue.hear("help"), HasSubstr("A plays Help"));
    EXPECT_THAT(dialogue.hear("exit"), HasSubstr("A gets 1"));
    EXPECT_FALSE(dialogue.goes_on());
}

TEST(Console, ProgressHasABarWhereTheTotalIsKnown) {
    Progress progress{"solving", "positions", 250, 64 << 20, 10, 1000};
    EXPECT_EQ(progress_line(progress, 80), "solving: [#####               ] 25%, about 30 s left, 64 MiB");
    progress.total = 0;
    EXPECT_EQ(progress_line(progress, 80), "solving: 250 positions, 25 a second, 64 MiB");
}

}  // namespace
}  // namespace whowins::commands
