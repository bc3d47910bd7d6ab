#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "document/draw/drawing.hpp"
#include "document/write/writers.hpp"
#include "families/tree/solved_tree.hpp"
#include "support/random_tree.hpp"
#include "whowins/solve.hpp"

namespace whowins::tree {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

struct Area {
    Point centre;
    double width;
    double height;

    [[nodiscard]] bool meets(const Area& other) const {
        constexpr double rounding = 0.01;
        return 2 * std::abs(centre.x - other.centre.x) < width + other.width - rounding &&
               2 * std::abs(centre.y - other.centre.y) < height + other.height - rounding;
    }
};

std::vector<Area> labels_of(const Drawing& drawing) {
    std::vector<Area> areas;
    for (const Drawing::Text& text : drawing.texts) {
        const double width = text_width(text.text);
        areas.push_back(
            {{text.at.x + (text.align == 'l' ? width / 2 : 0), text.at.y}, width, Drawing::line_height});
    }
    return areas;
}

// Two players with a constant sum, since that is solved whatever is hidden.
Drawing draw_random_tree(std::uint64_t seed) {
    Tree tree = testing::random_tree(seed, {.hidden = true, .constant_sum = true});
    for (std::size_t set = 0; set < tree.sets.size(); ++set) {
        for (std::string& action : tree.sets[set].actions) {
            for (std::size_t word = 0; word < (seed + set) % 4; ++word) action += " and on";
        }
    }
    Watch watch;
    return draw(std::get<Diagram>(SolvedTree("random", std::move(tree), {}, watch).figure(false)));
}

// At each node the player may stop and get 1; going on to the end pays 2.
Tree chain(Index length, const std::string& name) {
    TreeBuilder builder;
    builder.tree.players = {name};
    builder.tree.outcomes = {1, 2};
    Index parent = Tree::none;
    for (Index set = 0; set < length; ++set) {
        builder.tree.sets.push_back({.player = 0, .actions = {name, "stop"}});
        parent = builder.add(parent, 0, set);
        builder.add(parent, 1, Tree::none, 0);
    }
    builder.add(parent, 0, Tree::none, 1);
    return std::move(builder).finish();
}

TEST(TreePicture, NoTwoLabelsOverlap) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const std::vector<Area> labels = labels_of(draw_random_tree(seed));
        for (std::size_t one = 0; one < labels.size(); ++one) {
            for (std::size_t other = 0; other < one; ++other)
                ASSERT_FALSE(labels[one].meets(labels[other])) << "seed " << seed;
        }
    }
}

TEST(TreePicture, DashedLinesCrossNoLabelAndNoNode) {
    std::size_t lines = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Drawing drawing = draw_random_tree(seed);
        std::vector<Area> areas = labels_of(drawing);
        for (const Drawing::Box& box : drawing.boxes) areas.push_back({box.centre, box.width, box.height});
        for (const Drawing::Line& line : drawing.lines) {
            if (!line.dashed) continue;
            ++lines;
            for (std::size_t at = 1; at < line.points.size(); ++at) {
                const auto [from, to] = std::pair(line.points[at - 1], line.points[at]);
                const Area stretch{{(from.x + to.x) / 2, (from.y + to.y) / 2},
                                   std::abs(from.x - to.x),
                                   std::abs(from.y - to.y)};
                for (const Area& area : areas) ASSERT_FALSE(stretch.meets(area)) << "seed " << seed;
            }
        }
    }
    EXPECT_GT(lines, 100U);
}

TEST(TreePicture, NamesStayText) {
    Watch watch;
    const Figure figure = SolvedTree("chain", chain(2, "<b>\"&"), {}, watch).figure(false);
    const std::string svg = write_svg(figure);
    EXPECT_NE(svg.find(">&lt;b&gt;&quot;&amp;</text>"), std::string::npos) << svg;
    EXPECT_EQ(svg.find("<b>"), std::string::npos) << svg;
    const std::string dot = write_dot(std::get<Diagram>(figure));
    EXPECT_NE(dot.find(R"(label="<b>\"&amp;")"), std::string::npos) << dot;
    EXPECT_EQ(dot.find("<b>\""), std::string::npos) << dot;
}

// Selten's horse. One plays D and Three L, so Two, who is not reached, may play c although d pays more.
std::string horse_in_words(const std::string& heading, const std::string& after_d,
                           const std::string& after_c) {
    const std::string text = heading +
                             "players One, Two, Three\n"
                             "One\n"
                             "  D: Three @h\n"
                             "    L: 3, 3, 2\n"
                             "    R: 0, 0, 0\n"
                             "  C: Two\n"
                             "    c: 1, " +
                             after_c +
                             ", 1\n"
                             "    d: Three @h\n"
                             "      L: 4, " +
                             after_d +
                             ", 0\n"
                             "      R: 0, 0, 1\n";
    return solve({"horse.tree", text}).summary({.width = 200});
}

TEST(TreeWords, AMoveThatPaysMoreIsNotAsGood) {
    const std::string more = horse_in_words("", "4", "1");
    EXPECT_THAT(more, HasSubstr("not reached; if it were, d would pay more"));
    EXPECT_THAT(more, Not(HasSubstr("as good")));
    EXPECT_THAT(horse_in_words("", "1", "1"), HasSubstr("not reached; as good: d"));
    EXPECT_THAT(horse_in_words("", "0", "1"), HasSubstr("not reached\n"));
}

TEST(TreeWords, ANoteOnAMoveHoldsForAllAmounts) {
    const std::string symbols = "symbols x, y\n";
    EXPECT_THAT(horse_in_words(symbols, "x + y", "x"), HasSubstr("d would pay more"));
    EXPECT_THAT(horse_in_words(symbols, "x + y", "y + x"), HasSubstr("as good: d"));
    EXPECT_THAT(horse_in_words(symbols, "x", "y"), HasSubstr("not reached\n"));
    EXPECT_THAT(horse_in_words(symbols, "y", "x"), HasSubstr("not reached\n"));
}

TEST(TreeWords, ADeepTreeIsCutAndSaysSo) {
    Watch watch;
    const SolvedTree solved("chain", chain(20'000, "go"), {}, watch);
    const std::string summary = write_text(solved.summary(), 1000, false);
    EXPECT_NE(summary.find("The value is 2 to go."), std::string::npos) << summary;
    EXPECT_NE(summary.find("30 of the 20,000 choices"), std::string::npos) << summary;
    // The root, and two nodes at each of 24 levels, are shown.
    const std::string left_out = "cut at a depth of 24 moves. That leaves out 39,952 of its 40,001 nodes.";
    EXPECT_NE(write_text(solved.explanation(), 1000, false).find(left_out), std::string::npos);
    EXPECT_NE(std::get<Diagram>(solved.figure(false)).caption.find(left_out), std::string::npos);
}

}  // namespace
}  // namespace whowins::tree
