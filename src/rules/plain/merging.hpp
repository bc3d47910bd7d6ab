// Paths of chance that reach the same point of the rules with the same values go on alike, so they can be run
// as one. Sixty dice have 6^60 paths, but after each die only a few hundred sums.
//
// A loop, a block or a long sum is run a round at a time for all its branches, and equal branches are added
// up after each round. What lies outside that stretch is the same for all of them, so only what it can
// change is saved. To the code around it, the stretch is then one draw among its last branches.
//
// Branches stay in the order of their first paths, and one that fails keeps its error in its place. So
// outcomes and errors come in the same order as when each path is run alone.
#pragma once

#include <cstdint>
#include <exception>
#include <vector>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/staged_game.hpp"
#include "rules/value.hpp"

namespace whowins::rules {

/// How a piece of the rules was left.
enum class Flow : std::uint8_t { onward, broke, continued, returned, ended };

/// With fewer draws than this in a row, merging after each saves nothing.
constexpr std::ptrdiff_t fewest_merged_draws = 3;

/// The paths that have come to the same thing.
struct Branch {
    Flow flow = Flow::onward;
    std::vector<Value> values{};  ///< The variables being saved, and then any value returned.
    std::vector<std::int64_t> cells{};
    int next = 0;
    Ending ending{};
    std::vector<Rational> earnings{};
    Rational discount = 1;
    std::vector<Reveal> reveals{};
    std::exception_ptr thrown{};

    // These do not tell branches apart.
    Rational probability = 1;
    std::uint64_t steps = 0;            ///< On the longest path.
    std::vector<Span> last_assigned{};  ///< On the first.
};

/// Stops merging that does not pay.
class MergingBudget {
public:
    struct Spent {};

    MergingBudget(std::uint64_t work, Watch& watch) : left_(work), watch_(watch) {}

    /// A unit of work is about one short run. Throws `Spent` if none is left, or too many branches are held.
    void spend(std::uint64_t work, std::size_t branches);

private:
    std::uint64_t left_;
    std::uint64_t calls_ = 0;
    Watch& watch_;
};

}  // namespace whowins::rules
