// Where each public node keeps its numbers. Nodes of one shape lie side by side in packs, so that one vector
// operation serves many nodes, and the children of a pack are packs again. The few that fill no pack stand
// alone, and their vectors run across their hands.
#pragma once

#include <vector>

#include "families/secrets/iteration/shapes.hpp"

namespace whowins::secrets {

/// Two of the widest vectors of floats, so that reading a shape costs little beside the arithmetic.
constexpr Index pack_width = 32;
/// The most numbers that a kernel takes at once. Rows are padded to a multiple of this.
constexpr std::size_t widest_vector = 16;

/// The numbers of one action, for each hand and each node of a group.
inline std::size_t row_size(const Shape::Side& side, Index width) {
    return (std::size_t{side.hands()} * width + widest_vector - 1) / widest_vector * widest_vector;
}

struct Layout {
    /// A pack, or a node alone. Its `port` and `worth` are in the shared scratch, or else in that of its
    /// task.
    struct Group {
        Index shape;
        Index width;
        std::size_t port = 0;   ///< A row: the other player's reach on the way in, and values on the way out.
        std::size_t worth = 0;  ///< A row for each action.
        ForBoth<std::size_t> cells{};  ///< Of regrets and averages: a row for each action of one who chooses.
        std::size_t first_link = 0;    ///< There is one for each edge of the shape.
        Index end = 0;                 ///< In a task, the group just past its descendants.
    };

    /// To a child: one node, or for a pack the first of its nodes.
    struct Link {
        std::size_t port = 0;
        Index group = 0;
        std::uint16_t lane = 0;
        std::uint16_t width = 0;
    };

    /// A pack and all its descendants, which one thread takes in depth, so that its scratch stays in the
    /// cache.
    struct Task {
        Index group;
        std::size_t port;  ///< In the shared scratch.
    };

    /// Groups above the tasks, of which none leads to another.
    struct Level {
        std::vector<Index> groups{};
        double work = 0;
    };

    /// The order of all sums follows from the shapes alone, whatever the number of threads.
    Layout(std::vector<Shape> ordered_shapes, Watch& watch);

    std::vector<Shape> shapes;
    std::vector<Group> groups;  ///< The first is the root.
    std::vector<Link> links;
    std::vector<Level> levels;
    std::vector<Task> tasks;
    double work_in_tasks = 0;  ///< In numbers touched.

    ForBoth<std::size_t> cells{};
    std::size_t shared_scratch = 0;
    std::size_t flow_scratch = 0;  ///< For each thread, as is the next: a row for each action of any group.
    std::size_t task_scratch = 0;
};

}  // namespace whowins::secrets
