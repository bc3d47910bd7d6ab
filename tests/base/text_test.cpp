#include "base/text.hpp"

#include <gtest/gtest.h>

#include "base/source.hpp"

namespace whowins {
namespace {

using namespace std::string_literals;

std::string decoded(std::string bytes) { return std::string(Source("file", std::move(bytes)).text()); }

TEST(Decoding, ReadsUtf16InBothOrders) {
    // The die, U+1F3B2, takes two units.
    EXPECT_EQ(decoded("\xFF\xFE\xE9\0\xAC\x20\r\0\n\0\x3C\xD8\xB2\xDF"s), "é€\n🎲");
    EXPECT_EQ(decoded("\xFE\xFF\0\xE9\x20\xAC\0\r\0\n\xD8\x3C\xDF\xB2"s), "é€\n🎲");
}

TEST(Decoding, BrokenUtf16StillOpens) {
    EXPECT_EQ(decoded("\xFF\xFE\x3C\xD8x\0y\0z"s), "?xy");
    EXPECT_EQ(decoded("\xFF\xFEx\0\x3C\xD8"s), "x?");
}

TEST(Decoding, WhatIsNotUtf8IsWindows1252) {
    EXPECT_EQ(decoded("th\xE9 \x80 \x96 \x9F"), "thé € – Ÿ");
    EXPECT_EQ(decoded("x\x81y\x9D"), "x?y?");
    EXPECT_EQ(decoded("\xC0\xAF"), "À¯");  // In UTF-8 it would be an overlong "/".
    EXPECT_EQ(decoded("\xEF\xBB\xBFthé"), "thé");
}

TEST(Decoding, LongTextsArriveWhole) {
    EXPECT_EQ(decoded(std::string(10'000, '\x80')), replace_all(std::string(10'000, 'x'), "x", "€"));
}

TEST(Decoding, AControlCharacterIsRefusedAtItsPlace) {
    try {
        decoded("1,2\r\n3,\x1B[31m4");
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_EQ(std::pair(error.place.line, error.place.column),
                  (std::pair<std::size_t, std::size_t>(2, 3)));
        EXPECT_NE(error.text().find(R"(3,\x1B[31m4)"), std::string::npos) << error.text();
    }
}

TEST(Text, WidthsAreThoseOfATerminal) {
    EXPECT_EQ(display_width("✅"), 2);
    EXPECT_EQ(display_width("石頭"), 4);
    EXPECT_EQ(display_width("ที่นี่"), 2);
    EXPECT_EQ(display_width("e\u0301"), 1);
}

TEST(Text, ControlCharactersAreSpelledOut) {
    EXPECT_EQ(printable("a\x1B[31m\x7F\r"), R"(a\x1B[31m\x7F\x0D)");
    EXPECT_EQ(printable("\xC2\x9B\xEF\xBF\xBF"), R"(\u009B\uFFFF)");
    EXPECT_EQ(printable("thé\t🎲\n\xFF"), "thé 🎲\n\uFFFD");
}

}  // namespace
}  // namespace whowins
