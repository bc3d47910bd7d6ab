#include "formats/tree_files.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "model/labels.hpp"
#include "support/random_tree.hpp"

namespace whowins::formats {
namespace {

Tree read(const std::string& text) {
    Watch watch;
    const Source source("test", text);
    Strings warnings;
    return text.starts_with("EFG") ? read_efg(source, false, warnings, watch)
                                   : read_outline(source, false, warnings, watch);
}

Strings leaves(const Tree& tree) {
    Strings all;
    for (Tree::Index node = 0; node < tree.nodes.size(); ++node) {
        if (!tree.is_leaf(node)) continue;
        Strings payoffs;
        for (const Number& payoff : tree.payoffs(node)) payoffs.push_back(payoff.text());
        all.push_back(join(payoffs));
    }
    return all;
}

void expect_same(const Tree& actual, const Tree& expected) {
    EXPECT_EQ(actual.title, expected.title);
    EXPECT_EQ(actual.players, expected.players);
    EXPECT_EQ(actual.symbols, expected.symbols);
    EXPECT_EQ(leaves(actual), leaves(expected));
    ASSERT_EQ(actual.sets.size(), expected.sets.size());
    for (Tree::Index set = 0; set < actual.sets.size(); ++set) {
        EXPECT_EQ(actual.sets[set].player, expected.sets[set].player);
        EXPECT_EQ(actual.sets[set].name, expected.sets[set].name);
        EXPECT_EQ(actual.sets[set].actions, expected.sets[set].actions);
        EXPECT_EQ(actual.sets[set].probabilities, expected.sets[set].probabilities);
        EXPECT_EQ(actual.sets[set].nodes, expected.sets[set].nodes);
    }
}

template <class Call>
Error error_of(const Call& call) {
    try {
        call();
    } catch (const Error& error) {
        return error;
    }
    return {ErrorCode::internal, "no error"};
}

struct Mistake {
    std::string text;
    std::size_t line;
    std::size_t column;
    std::string words;
};

void expect_errors(const std::string& heading, const std::vector<Mistake>& mistakes) {
    for (const Mistake& mistake : mistakes) {
        const Error error = error_of([&] { read(heading + mistake.text); });
        SCOPED_TRACE(mistake.text + "\n" + error.text());
        EXPECT_EQ(error.code, ErrorCode::bad_input);
        EXPECT_EQ(error.place.line, mistake.line);
        EXPECT_EQ(error.place.column, mistake.column);
        EXPECT_NE((error.message + "; " + error.hint).find(mistake.words), std::string::npos);
    }
}

Tree awkward_tree(unsigned seed, bool has_spaces) {
    const Strings pieces{"a", "1",  "1/2", "x",  "chance", "Chance", "else", "title", "players", "symbols",
                         " ", "\t", "\n",  "\\", "\\n",    "\"",     "#",    ":",     ": ",      ",",
                         "@", "%",  "/",   "-",  "(",      "{",      "é",    "£",     "\u00A0"};
    std::mt19937 random(seed);
    const auto word = [&] {
        std::string text = pieces[random() % pieces.size()];
        while (random() % 2 == 0) text += pieces[random() % pieces.size()];
        if (!has_spaces)
            std::replace_if(
                text.begin(), text.end(), [](unsigned char byte) { return byte <= ' '; }, '_');
        return text;
    };
    const auto rename = [&](Strings& labels) {
        std::generate(labels.begin(), labels.end(), word);
        make_distinct(labels, "label");
    };
    Tree tree =
        testing::random_tree(seed, {.players = static_cast<int>(1 + seed % 3), .depth = 3, .hidden = true});
    tree.title = word();
    rename(tree.players);
    Strings names(tree.sets.size());
    rename(names);
    for (std::size_t at = 0; at < tree.sets.size(); ++at) {
        Tree::InformationSet& set = tree.sets[at];
        std::sort(set.nodes.begin(), set.nodes.end());  // As a file would have them.
        rename(set.actions);
        if (set.player != Tree::chance && (set.nodes.size() > 1 || random() % 2 == 0)) set.name = names[at];
    }
    for (Number& payoff : tree.outcomes) payoff *= Rational(100, 1 + static_cast<int>(random() % 3));
    return tree;
}

TEST(TreeFiles, WritingThenReadingChangesNothing) {
    Watch watch;
    for (unsigned seed = 0; seed < 1500 && !HasFailure(); ++seed) {
        // Spaces are tidied for Gambit.
        const Tree spaceless = awkward_tree(seed, false);
        expect_same(read(write_efg(spaceless, watch)), spaceless);
        Tree tree = awkward_tree(seed, true);
        ASSERT_EQ(find_forgetful_set(tree), Tree::none);
        if (seed % 2 == 0) {
            tree.symbols = {"x", "e"};
            tree.outcomes[0] = Number::symbol("x");
            tree.outcomes.back() += Rational(-2, 3) * Number::symbol("e");
        }
        const std::string outline = write_outline(tree, watch);
        SCOPED_TRACE(outline);
        expect_same(read(outline), tree);
    }
}

TEST(TreeFiles, PayoffsAreReadAsPeopleTypeThem) {
    for (const auto& [typed, meant] :
         std::vector<std::pair<std::string, std::string>>{{"3", "3, -3"},
                                                          {"(3, 1)", "3, 1"},
                                                          {"[3; 1]", "3, 1"},
                                                          {"$10,-$2.50", "10, -5/2"},
                                                          {"50%, −1e2", "1/2, -100"},
                                                          {"1,500, 2,000.5", "1500, 4001/2"},
                                                          {"(100,200)", "100, 200"},
                                                          {"0,100", "0, 100"},
                                                          {"1,000,000", "1000000, -1000000"},
                                                          {"2x, x + y", "2*x, x + y"},
                                                          {"-x/2", "-1/2*x, 1/2*x"},
                                                          {"(9y - x)/19, 0", "-1/19*x + 9/19*y, 0"},
                                                          {"(x)/(2), 2(1 - -y)", "1/2*x, 2*y + 2"},
                                                          {"10% x, 1/2/2 × $y", "1/10*x, 1/4*y"},
                                                          {"1 - 2 - 3, 2e-1x # why", "-4, 1/5*x"}}) {
        EXPECT_EQ(leaves(read("players A, B\nsymbols x, y\n" + typed)), Strings{meant}) << typed;
    }
    const std::string brackets = std::string(100'000, '(') + "7" + std::string(100'000, ')');
    EXPECT_EQ(leaves(read("players A\n" + brackets)), Strings{"7"});
}

TEST(TreeFiles, AnUntidyOutlineIsRead) {
    const Tree tree = read(
        "\xEF\xBB\xBF# A comment\r\nTitle: Doors\r\nPlayers: 1, \"B, jr\"\r\n\r\nChance\r\n"
        "\t25 % door #1: 1 @guess  # which?\r\n\t\tat 10:30: 1\r\n\t\tnever:2\r\n"
        "\t1 / 4: 3\r\n\telse: 1@guess\r\n\t\tnever: 5\r\n\t\t\"at 10:30\": 4\r\n");
    EXPECT_EQ(tree.title, "Doors");
    EXPECT_EQ(tree.players, (Strings{"1", "B, jr"}));
    ASSERT_EQ(tree.sets.size(), 2);
    EXPECT_EQ(tree.sets[0].actions, (Strings{"door #1", "1 / 4", "else"}));
    EXPECT_EQ(tree.sets[0].probabilities, (std::vector<Rational>{{1, 4}, {1, 4}, {1, 2}}));
    EXPECT_EQ(tree.sets[1].actions, (Strings{"at 10:30", "never"}));
    EXPECT_EQ(leaves(tree), (Strings{"1, -1", "2, -2", "3, -3", "4, -4", "5, -5"}));
}

TEST(TreeFiles, EachSlipInAnOutlineHasItsPlace) {
    expect_errors("", {{"", 1, 1, "players are not named"},
                       {"A\n  a: 1", 1, 1, "players are not named"},
                       {"players A, A\n1", 1, 12, "two players"},
                       {"players A,\n1", 1, 11, "name is missing"},
                       {"players A\nplayers B\n1", 2, 1, "twice"},
                       {"players A\nsymbols x y\n1", 2, 9, "cannot be a symbol"},
                       {"players A\n", 2, 1, "no tree"},
                       {"players A, B, C\n1, 2", 2, 1, "2 payoffs"}});
    expect_errors("players Ann, Bob\nsymbols x, y\n",
                  {{"chance\n  1/2 a: 1\n  1/3 b: 2", 3, 1, "add to 5/6"},
                   {"chance\n  2/3: 1\n  2/3: 2\n  else: 3", 3, 1, "add to 4/3"},
                   {"chance\n  else: 1\n  else: 2", 5, 3, "already has an else"},
                   {"chance\n  heads: 1", 4, 3, "not a probability"},
                   {"chance\n  -1 a: 1\n  2 b: 1", 4, 3, "not a probability"},
                   {"chance\n  1/6 * 1/6: 36\n  else: 0", 4, 7, "without arithmetic"},
                   {"chance\n  1 - 1/6 miss: 6\n  else: 0", 4, 5, "without arithmetic"},
                   {"chance\n  1 in 6: 6\n  else: 0", 4, 5, "without arithmetic"},
                   {"zero sum\nAnn\n  a: 1", 3, 1, "no 'zero sum'"},
                   {"chance @deal\n  1: 1", 3, 8, "no information sets"},
                   {"Ann\n  a: Bbo\n    b: 1", 4, 6, "did you mean 'Bob'"},
                   {"Ann\n  a: Bob\n  b: 1", 4, 6, "no branches"},
                   {"Ann\n  a: 1, 2, 3", 4, 6, "3 payoffs"},
                   {"Ann\n  a: 1\n  a: 2", 5, 3, "two branches"},
                   {"Ann\n  a 1", 4, 3, "no colon"},
                   {"Ann\n  : 1", 4, 3, "no label"},
                   {"Ann\n  a:", 4, 5, "nothing follows"},
                   {"Ann\n  \"a: 1", 4, 3, "never closed"},
                   {"Ann\n  a: 1\n    b: 2", 5, 5, "under payoffs"},
                   {"Ann\n    a: 1\n  b: 2", 5, 3, "indentation"},
                   {"Ann\n a: Bob\n     b: 1\n   c: 2", 6, 4, "indentation"},
                   {"Ann\n  a: 1\nBob\n  b: 2", 5, 1, "one root"},
                   {"Ann\n  a: 1\n\tb: 2", 5, 2, "tabs and spaces"},
                   {"Ann\n a: Bob @s\n  l: 1\n b: Bob @s\n  r: 1", 7, 3, "no action 'r'"},
                   {"Ann\n a: Bob @s\n  l: 1\n  r: 1\n b: Bob @s\n  r: 1", 7, 5, "lacks the action 'l'"},
                   {"2z", 3, 2, "symbols x, y, z"},
                   {"1, x*y", 3, 4, "not linear"},
                   {"1/x", 3, 1, "not linear"},
                   {"1/0", 3, 1, "divides by 0"},
                   {"(x + 1", 3, 1, "never closed"},
                   {"x +", 3, 1, "missing"},
                   {"3 1", 3, 3, "add a comma"},
                   {"1 200", 3, 3, "add a comma"},
                   {"3 -1", 3, 1, "one amount or several"},
                   {"1,500", 3, 1, "thousands"}});
    EXPECT_EQ(error_of([] { read("players A\n10^99999 * 10^99999"); }).code, ErrorCode::limit);
}

TEST(TreeFiles, EfgOutcomesAddUpAndLabelsBecomeDistinct) {
    const Tree tree = read(R"efg(EFG 2 R "" { "A" "A" } "comment"
        p "" 1 1 "s" { "x" "x" "x (2)" "" } 1 "toll" { -1, 1 }
        c "" 1 "" { "" 0.25 "" 3/4 } 1  t "" 2 "" { 5 0 }  t "" 0
        c "" 1 0  t "" 2  t "" 2 "" { 5 0 }
        p "" 1 2 "s" { "y" } 0  t "" 0
        t "" 1)efg");
    EXPECT_EQ(tree.players, (Strings{"A", "A (2)"}));
    ASSERT_EQ(tree.sets.size(), 4);
    EXPECT_EQ(tree.sets[0].actions, (Strings{"x", "x (3)", "x (2)", "action 4"}));
    EXPECT_EQ(tree.sets[2].probabilities, (std::vector<Rational>{{1, 4}, {3, 4}}));
    EXPECT_EQ(tree.sets[3].name, "s (2)");
    EXPECT_EQ(leaves(tree), (Strings{"3, 2", "-2, 2", "4, 1", "4, 1", "-1, 1", "-2, 2"}));
}

TEST(TreeFiles, EachSlipInAnEfgHasItsPlace) {
    const std::string choice = "p \"\" 1 1 \"\" { \"a\" \"b\" } 0\n";
    expect_errors("EFG 2 R \"\" { \"A\" \"B\" }\n",
                  {{R"(c "" 1 "" { "a" 0.5 "b" 0.4 } 0)", 2, 1, "add to 9/10"},
                   {R"(c "" 1 "" { "a" 2 "b" -1 } 0)", 2, 23, "negative"},
                   {R"(p "" 3 1 "" { "a" } 0)", 2, 6, "from 1 to 2"},
                   {R"(p "" 1 1 "" { } 0)", 2, 15, "an action"},
                   {R"(p "" 1 1 0)", 2, 10, "list the actions"},
                   {R"(t "" 1)", 2, 6, "used before"},
                   {R"(t "" 1 "" { 1 })", 2, 15, "2 payoffs"},
                   {R"(t "" 1 "" { 1 2 3 })", 2, 17, "2 payoffs"},
                   {R"(t "" 0 "" { 1 2 })", 2, 6, "must pay nothing"},
                   {R"(t "" 0 t "" 0)", 2, 8, "the end of the file"},
                   {choice + R"(t "" 0)", 3, 7, "action 2"},
                   {choice + R"(p "" 1 1 "" { "b" "a" } 0)", 3, 1, "other actions"},
                   {choice + R"(t "" 1 "" { 1 2 } t "" 1 "" { 1 3 })", 3, 24, "other payoffs"}});
}

TEST(TreeFiles, AnEfgMayHaveAnyDepth) {
    constexpr int depth = 100'000;
    std::string text = "EFG 2 R \"\" { \"A\" }\n";
    for (int step = 1; step <= depth; ++step)
        text += fmt::format("p \"\" 1 {} \"\" {{ \"on\" }} 1 \"\" {{ 2 }}\n", step);
    const Tree tree = read(text + "t \"\" 0");
    EXPECT_EQ(leaves(tree), Strings{"200000"});
    Watch watch;
    EXPECT_EQ(read(write_efg(tree, watch)).nodes.size(), depth + 1);
    EXPECT_EQ(error_of([&] { write_outline(tree, watch); }).code, ErrorCode::limit);
}

TEST(TreeFiles, AnOutlineNamesTheSetsThatNeedIt) {
    Watch watch;
    const Tree tree = read(R"(EFG 2 R "" { "A" } c "" 1 "" { "h" 1/3 "t" 1/3 "u" 1/3 } 0
        p "" 1 1 "" { "x" } 0 t "" 0  p "" 1 1 0 t "" 0  p "" 1 2 "h" { "x" } 0 t "" 0)");
    const Tree again = read(write_outline(tree, watch));
    ASSERT_EQ(again.sets.size(), 3);
    EXPECT_EQ(again.sets[1].nodes, tree.sets[1].nodes);
    EXPECT_EQ(again.sets[2].name, "h");
}

TEST(TreeFiles, SymbolsCannotGoToAnEfg) {
    Watch watch;
    const Tree tree = read("players A\nsymbols x\n2x");
    EXPECT_EQ(error_of([&] { write_efg(tree, watch); }).code, ErrorCode::unsupported);
    EXPECT_EQ(leaves(read(write_efg(with_amounts(tree, {{"x", 5}}), watch))), Strings{"10"});
}

}  // namespace
}  // namespace whowins::formats
