#include <gtest/gtest.h>

#include <filesystem>

#include "base/source.hpp"
#include "targets.hpp"

namespace whowins {
namespace {

TEST(Fuzzing, EveryKeptInputIsAnsweredOrClearlyRefused) {
    int inputs = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(WHOWINS_ROOT "/fuzz/kept")) {
        if (!entry.is_regular_file()) continue;
        EXPECT_NO_THROW(
            fuzz::feed(entry.path().parent_path().filename(), read_file(entry.path(), most_file_bytes)))
            << entry.path();
        ++inputs;
    }
    EXPECT_GE(inputs, 8);
}

}  // namespace
}  // namespace whowins
