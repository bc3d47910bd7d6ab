#include "engine/store/sorted_keys.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

namespace whowins::engine {
namespace {

// Keys that drift up or down leave each thread's half with a very different share of the low ones.
TEST(SortedKeys, AnyNumberOfThreadsSortsAsTheStandardLibraryDoes) {
    constexpr std::int64_t count = 140'001;
    std::mt19937_64 random(1);
    Watch watch;
    for (const std::uint64_t spread : {1, 5, 100'000}) {
        for (const std::int64_t drift : {-1, 0, 1}) {
            std::vector<std::uint64_t> numbers;
            for (std::int64_t at = 0; at < count; ++at)
                numbers.push_back(count + drift * at + random() % spread);
            const std::size_t words = 1 + random() % 2;
            Keys unsorted;
            for (const std::uint64_t number : numbers) {
                if (words == 2) unsorted.push_back(number % 8);
                unsorted.push_back(words == 2 ? number / 8 : number);
            }
            std::sort(numbers.begin(), numbers.end());
            for (const unsigned threads : {1, 2, 3, 4}) {
                Keys keys;
                keys.append(unsorted.all());
                sort_keys(keys, words, threads, watch);
                std::vector<std::uint64_t> sorted;
                for (std::size_t at = 0; at < keys.size(); at += words)
                    sorted.push_back(words == 2 ? keys[at] + 8 * keys[at + 1] : keys[at]);
                EXPECT_TRUE(sorted == numbers) << spread << ", " << drift << ", " << threads;
            }
        }
    }
}

}  // namespace
}  // namespace whowins::engine
