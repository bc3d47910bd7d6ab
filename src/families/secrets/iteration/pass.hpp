// One walk over the public nodes for one player. The other player's chances of coming to each hand flow down,
// and what each of this player's hands is worth flows up.
#pragma once

#include <variant>

#include "families/secrets/iteration/layout.hpp"

namespace whowins::secrets {

/// With `Learns`, it is `Learner::learn`; otherwise `Learner::reply_best`, whose `Real` is double.
template <class Real, class Stored, bool Learns>
struct Pass {
    const Layout* layout;
    int player;
    ForBoth<Stored*> regrets;
    ForBoth<Stored*> averages;
    Discounts discounts;
    Real* shared_scratch;
    Real* flow_scratch = nullptr;  ///< This and the next are one thread's.
    Real* task_scratch = nullptr;
};

using AnyPass = std::variant<Pass<float, float, true>, Pass<double, double, true>, Pass<double, float, false>,
                             Pass<double, double, false>>;

/// Going down into some groups, running whole tasks, or coming up out of some groups.
enum class Leg : std::uint8_t { down, tasks, up };

/// `items` are indices of groups, or of tasks. No arithmetic is fused or reordered, so every processor gives
/// the same result.
void run_leg(const AnyPass& pass, Leg leg, std::span<const Index> items);

}  // namespace whowins::secrets
