// The dashed lines that join the nodes of an information set, kept clear of labels and of other nodes.
#pragma once

#include <cstddef>
#include <vector>

#include "document/draw/drawing.hpp"

namespace whowins {

/// Where a node stands across the page, which is known before the heights of the levels are.
struct Stand {
    std::size_t level;
    double x;
    double width;  ///< Of its box.
    double room;   ///< Of the column that holds its box and its edge's label, with a margin on both sides.
    int information_set;
    Tone tone;
};

/// Where a level of the tree stands down the page.
struct Level {
    double bend;  ///< Edges turn straight down here; just above it there is no text.
    double top;   ///< Of its boxes.
};

/// Neighbours are joined straight. A line that must pass other nodes runs in a lane above them, and one
/// between levels goes down between the columns.
class SetLines {
public:
    /// The nodes of a level must come from left to right.
    explicit SetLines(std::vector<Stand> stands);

    /// The height to keep free just above a level's boxes.
    [[nodiscard]] double headroom(std::size_t level) const;
    void draw(const std::vector<Level>& levels, Drawing& drawing) const;

private:
    struct Link {
        std::size_t from;
        std::size_t to;
        std::size_t lane = 0;  ///< Counted upward from 1; 0 if it needs none.
    };

    void give_lanes();
    [[nodiscard]] std::vector<Point> along_level(const Link& link, double top) const;
    [[nodiscard]] std::vector<Point> between_levels(const Link& link, const std::vector<Level>& levels) const;

    std::vector<Stand> stands_;
    std::vector<std::vector<std::size_t>> rows_;  ///< The nodes of each level.
    std::vector<Link> links_;
    std::vector<std::size_t> lanes_;  ///< How many each level has.
};

}  // namespace whowins
