// Tables with three payoffs a cell, or with symbols, as people write them.
#include <gmock/gmock.h>

#include "formats/strategic_files.hpp"

namespace whowins {
namespace {

// Each player's names, and then the payoffs in the game's order; or any warning or error.
std::string reading_of(const std::string& text) {
    Watch watch;
    Strings parts;
    try {
        const WrittenGame written = formats::read_matrix(Source("table", text), {}, parts, watch);
        for (const Strings& names : written.game.strategies) parts.push_back(join(names, ","));
        Strings payoffs;
        for (std::size_t at = 0; at < written.game.payoffs.size(); ++at)
            payoffs.push_back(written.formulas.empty() ? written.game.payoffs[at].text()
                                                       : written.formulas[at].text());
        parts.push_back(join(payoffs, ","));
    } catch (const Error& error) {
        return error.text();
    }
    return join(parts, "|");
}

TEST(Triples, AreReadInAnyNotation) {
    const std::string payoffs = "1,2,3,0,-1,1/2,4,5,6,7,8,9";
    for (const char* text : {"A\tL\tR\nU\t(1, 2, 3)\t(0, -1, 0.5)\n\nB\tL\tR\nU\t(4, 5, 6)\t(7, 8, 9)\n",
                             "A,L,R\r\nU,\"1,2,3\",\"0,-1,1/2\"\r\n,,\r\nB,L,R\r\nU,\"4,5,6\",\"7,8,9\"\r\n",
                             "A L R\nU 1,2,3 0,-1,1/2\n# the other\nB L R\nU 4,5,6 7,8,9\n",
                             "A;L;R\nU;(1; 2; 3);(0; −1; 0,5)\n\nB;L;R\nU;(4; 5; 6);(7; 8; 9)\n",
                             "A:\n\tL\tR\nU\t1, 2, 3\t0, -1, 1/2\n\nB:\n\tL\tR\nU\t4,5, 6\t7, 8, 9\n",
                             ("| A | L | R |\n|---|---|---|\n| U | (1,2,3) | (0,-1,1/2) |\n\n"
                              "| B | L | R |\n|---|---|---|\n| U | (4,5,6) | (7,8,9) |\n")})
        EXPECT_EQ(reading_of(text), "U|L,R|A,B|" + payoffs) << text;
    EXPECT_EQ(reading_of("(1 2 3) (0 -1 1/2)\n\n[4, 5, 6] (7, 8, 9)"), "|,|table 1,table 2|" + payoffs);
    EXPECT_EQ(reading_of("1\t1\t2\n1\t(1,2,3)\t(0,-1,1/2)\n\n2\t1\t2\n1\t(4,5,6)\t(7,8,9)"),
              "1|1,2|1,2|" + payoffs);
}

TEST(Triples, MayHaveABlankLineBetweenNamedRows) {
    EXPECT_EQ(reading_of("U (1,1,1)\n\nD (2,2,2)\n\nU (3,3,3)\nD (4,4,4)"),
              "U,D||table 1,table 2|1,1,1,2,2,2,3,3,3,4,4,4");
}

TEST(Triples, ThatDoNotFitAreRefusedWithTheirPlace) {
    for (const auto& [text, words] : std::vector<std::pair<const char*, const char*>>{
             {"(1,2,3) (1,2,3)\n(1,2,3) (1,2,3)", "several blocks"},
             {"(1,2,3) (1,2,3)\n\n(1,2,3)", "table:3:1"},
             {"(1,2,3) (1,2,3)\n\n(1,2,3) (1,2)", "2 payoffs"},
             {"(1,2,3) (1,2,3)\n\n(1,2,3) (1,2,x)", "'x' is not a number"},
             {"(1,2,3,4) (1,2,3,4)\n\n(1,2,3,4) (1,2,3,4)", "at most three"},
             {"A\tL\tR\nU\t(1,2,3)\t(1,2,3)\n\nB\tR\tL\nU\t(1,2,3)\t(1,2,3)", "other names"},
             {"(1,2,3) (1,2,3)\n\n(1,2,3) (1,2,3)\n4 5", "looks like a row"},
             {"symbols x\n(x,2,3) (1,2,3)\n\n(1,2,3) (1,2,3)", "two players"}})
        EXPECT_THAT(reading_of(text), ::testing::HasSubstr(words)) << text;
}

TEST(Formulas, AreReadInAnyNotation) {
    for (const char* text :
         {"symbols R, T\n\tL\tR\nT\t((R - T)/2, 1)\t(2*T, 0)\nB\t(0, R)\t(1, 1)\n",
          "\"symbols R, T\",,\r\n,L,R\r\nT,\"(R-T)/2, 1\",\"2T, 0\"\r\nB,\"0, R\",\"1, 1\"\r\n",
          "symbols\tR\tT\nL\tR\nT\t(R-T)/2,1\t2×T,0\nB\t0,R\t1,1\n",
          "# A game\nSymbols: R T\n\n    L  R\nT  ((R − T)/2, 1)  (2 T, 0)\nB  (0, R)  (1, 1)\n",
          "symbols R, T\n| | L | R |\n|---|---|---|\n| T | (R - T)/2, 1 | 2T, 0 |\n| B | 0, R | 1, 1 |\n"})
        EXPECT_EQ(reading_of(text), "T,B|L,R|1/2*R - 1/2*T,1,0,R,2*T,0,1,1") << text;
    for (const char* text : {"symbols x\nx 1-x\n2 0", "symbols x\nx  1 - x\n2  0", "symbols x\nx,1 - x\n2,0"})
        EXPECT_EQ(reading_of(text), ",|,|x,-x,2,-2,-x + 1,x - 1,0,0") << text;
}

TEST(Formulas, LeaveATableWhoseCornerSaysSymbols) {
    EXPECT_EQ(reading_of("symbols,a,b\na,1,2\nb,3,4"), "a,b|a,b|1,-1,3,-3,2,-2,4,-4");
}

TEST(Formulas, ThatCannotBeReadAreRefused) {
    for (const auto& [text, words] : std::vector<std::pair<const char*, const char*>>{
             {"symbols x, y\n(x*y, 1) (0, 0)", "not linear"},
             {"symbols x\nx\tz\n1\t2", "'z' is not a declared symbol"},
             {"symbols x\nz\t1\nx\t2", "'z' is not a declared symbol"},
             {"symbols x\n(x, 1) (0, 0)\n(1, 1) x", "one payoff"},
             {"symbols x\n(x, 1) (0, 0)\n(1, 1)", "this row has"},
             {"symbols x=2\n(x, 1) (0, 0)", "command line"},
             {"symbols x, x\n(x, 1) (0, 0)", "two symbols"},
             {"symbols x\n", "no payoffs"},
             {"(x, 1) (0, 0)\n(1, 1) (2, 2)", "symbols x"}})
        EXPECT_THAT(reading_of(text), ::testing::HasSubstr(words)) << text;
}

}  // namespace
}  // namespace whowins
