#include "document/write/writers.hpp"

#include <gtest/gtest.h>

namespace whowins {
namespace {

Diagram labelled_everywhere(const std::string& text) {
    Diagram diagram;
    diagram.add({.label = text, .value = text});
    diagram.add({.shape = Diagram::Shape::ending, .label = text, .value = text});
    diagram.edges.push_back({0, 1, text, true});
    diagram.caption = text;
    return diagram;
}

TEST(Writers, SvgKeepsMarkupAsText) {
    const std::string svg = write_svg(labelled_everywhere("<b>\"R&D\""));
    EXPECT_NE(svg.find("&lt;b&gt;&quot;R&amp;D&quot;"), std::string::npos) << svg;
    EXPECT_EQ(svg.find("<b>"), std::string::npos) << svg;
    EXPECT_EQ(svg.find("R&D"), std::string::npos) << svg;
}

TEST(Writers, DotKeepsQuotesAndBackslashesAsText) {
    const std::string dot = write_dot(labelled_everywhere(R"(<b>"hi"\N)"));
    EXPECT_NE(dot.find(R"(<b>\"hi\"\\N)"), std::string::npos) << dot;
    EXPECT_EQ(dot.find(R"("hi")"), std::string::npos) << dot;
}

TEST(Writers, WrapBreaksOnlyAtBlanks) {
    EXPECT_EQ(wrap("one two three unbreakable", 7), (Strings{"one two", "three", "unbreakable"}));
}

}  // namespace
}  // namespace whowins
