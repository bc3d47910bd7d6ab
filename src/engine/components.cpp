#include "engine/components.hpp"

#include <numeric>

#include "base/parallel.hpp"

namespace whowins::engine {

void Levels::arrange(const std::vector<Index>& level_of) {
    first_.assign(level_of.empty() ? 2 : *std::max_element(level_of.begin(), level_of.end()) + 3, 0);
    for (const Index level : level_of) ++first_[level + 2];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    order_.resize(level_of.size());
    for (Index component = 0; component < level_of.size(); ++component)
        order_[first_[level_of[component] + 1]++] = component;
}

void Levels::for_each(std::size_t level, Watch& watch,
                      const std::function<void(Index, unsigned)>& work) const {
    constexpr std::size_t nodes_in_a_task = 256;
    std::vector<Index> tasks;
    for (std::size_t at = first_[level], nodes = nodes_in_a_task; at < first_[level + 1]; ++at) {
        if (nodes >= nodes_in_a_task) {
            tasks.push_back(static_cast<Index>(at));
            nodes = 0;
        }
        nodes += components_.members(order_[at]).size();
    }
    tasks.push_back(first_[level + 1]);
    const auto run = [&](std::size_t task, unsigned worker) {
        std::size_t nodes = 0;
        for (Index at = tasks[task]; at < tasks[task + 1]; ++at) {
            work(order_[at], worker);
            nodes += components_.members(order_[at]).size();
        }
        watch.advance(nodes);
    };
    parallel_for(watch.threads(), tasks.size() - 1, std::cref(run));
}

}  // namespace whowins::engine
