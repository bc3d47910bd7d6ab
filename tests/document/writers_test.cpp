#include "document/write/writers.hpp"

#include <gtest/gtest.h>

#include "document/handout.hpp"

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

// Escape, delete, the one-byte form of "escape [", and a code that XML forbids.
const std::string controls = "a\x1B\x7F\xC2\x9B\xEF\xBF\xBF";

TEST(Writers, EveryFormatSpellsOutControlCharacters) {
    Document document;
    document.heading(controls);
    document.say(controls);
    document.show({controls});
    document.add(Table{{controls}, {{controls}}, "l", false, controls});
    const Handout handout{controls, {{controls, document, labelled_everywhere(controls)}}};
    for (const std::string& text :
         {write_text(document, 80, false), write_svg(labelled_everywhere(controls)),
          write_dot(labelled_everywhere(controls)), write_html(handout), write_markdown(handout),
          write_latex(handout), write_csv_row({controls}), Answer{controls}.json()}) {
        for (const char* raw : {"\x1B", "\x7F", "\xC2\x9B", "\xEF\xBF\xBF"})
            EXPECT_EQ(text.find(raw), std::string::npos) << text;
        EXPECT_NE(text.find("009B"), std::string::npos) << text;
    }
}

TEST(Writers, ColumnsLineUpAfterWideAndSpelledCharacters) {
    Document document;
    document.add(Table{{}, {{"✅", "1"}, {"\x1B", "2"}, {"ที่", "3"}}});
    EXPECT_EQ(write_text(document, 80, false), "  ✅    1\n  \\x1B  2\n  ที่     3\n");
}

TEST(Writers, CsvGuardsWhatASpreadsheetWouldRun) {
    EXPECT_EQ(write_csv_row({"+1+1", "-1-1", "=2", "@x", "-", "-1e", "-1/2/3", "\t=1"}),
              "'+1+1,'-1-1,'=2,'@x,'-,'-1e,'-1/2/3,' =1\n");
    EXPECT_EQ(write_csv_row({"-1", "+0.5", "-1/7", "-1.5e-07", "1+1", ""}), "-1,+0.5,-1/7,-1.5e-07,1+1,\n");
}

TEST(Writers, WrapBreaksOnlyAtSpaces) {
    EXPECT_EQ(wrap("one two three unbreakable", 7), (Strings{"one two", "three", "unbreakable"}));
}

}  // namespace
}  // namespace whowins
