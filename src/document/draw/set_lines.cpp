#include "document/draw/set_lines.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace whowins {
namespace {

constexpr double lane_height = 9;
constexpr double side_height = 14;  ///< How far below a box's top a line meets its side.

}  // namespace

SetLines::SetLines(std::vector<Stand> stands) : stands_(std::move(stands)) {
    for (std::size_t node = 0; node < stands_.size(); ++node) {
        rows_.resize(std::max(rows_.size(), stands_[node].level + 1));
        rows_[stands_[node].level].push_back(node);
    }
    // A set is chained along each level, and from level to level where its nodes are nearest.
    std::map<int, std::vector<std::size_t>> above;
    for (const std::vector<std::size_t>& row : rows_) {
        std::map<int, std::vector<std::size_t>> members;
        for (const std::size_t node : row) {
            if (stands_[node].information_set >= 0) members[stands_[node].information_set].push_back(node);
        }
        for (auto& [set, nodes] : members) {
            for (std::size_t at = 1; at < nodes.size(); ++at) links_.push_back({nodes[at - 1], nodes[at]});
            std::vector<Link> ways;
            for (const std::size_t from : above[set]) {
                for (const std::size_t to : nodes) ways.push_back({from, to});
            }
            const auto length = [&](const Link& way) {
                return std::abs(stands_[way.from].x - stands_[way.to].x);
            };
            if (!ways.empty()) links_.push_back(std::ranges::min(ways, {}, length));
            above[set] = std::move(nodes);
        }
    }
    give_lanes();
}

// Short lines lie lowest, so that a line which spans another does not cross it.
void SetLines::give_lanes() {
    std::ranges::stable_sort(links_, {},
                             [&](const Link& link) { return stands_[link.to].x - stands_[link.from].x; });
    lanes_.resize(rows_.size());
    for (Link& link : links_) {
        const Stand& from = stands_[link.from];
        const Stand& to = stands_[link.to];
        if (from.level != to.level || *(std::ranges::find(rows_[from.level], link.from) + 1) == link.to)
            continue;
        std::size_t lane = 1;
        const auto is_in_the_way = [&](const Link& other) {
            return other.lane == lane && stands_[other.from].level == from.level &&
                   stands_[other.from].x < to.x && stands_[other.to].x > from.x;
        };
        while (std::ranges::any_of(links_, is_in_the_way)) ++lane;
        link.lane = lane;
        lanes_[from.level] = std::max(lanes_[from.level], lane);
    }
}

double SetLines::headroom(std::size_t level) const {
    return lane_height * static_cast<double>(lanes_[level]);
}

std::vector<Point> SetLines::along_level(const Link& link, double top) const {
    const Stand& from = stands_[link.from];
    const Stand& to = stands_[link.to];
    if (link.lane == 0)
        return {{from.x + from.width / 2, top + side_height}, {to.x - to.width / 2, top + side_height}};
    constexpr double corner = 5;
    const double left = from.x + from.width / 3;
    const double right = to.x - to.width / 3;
    const double lane = top - 2 - lane_height * static_cast<double>(link.lane);
    return {{left, top},
            {left, lane + corner},
            {left + corner, lane},
            {right - corner, lane},
            {right, lane + corner},
            {right, top}};
}

std::vector<Point> SetLines::between_levels(const Link& link, const std::vector<Level>& levels) const {
    const Stand& from = stands_[link.from];
    const Stand& to = stands_[link.to];
    const double side = to.x < from.x ? -1 : 1;
    const double shift = 3.0 * (from.information_set * 2 % 5 - 2);  // Sets that share a way stay apart.
    const double goal = to.x - side * to.room / 2;
    const double start = levels[from.level].top + side_height;
    std::vector<Point> points{{from.x + side * from.width / 2, start},
                              {from.x + side * from.room / 2 + shift, start}};
    for (std::size_t level = from.level + 1; level <= to.level; ++level) {
        double way = goal;
        for (const std::size_t node : rows_[level]) {
            const Stand& other = stands_[node];
            if (level < to.level && std::abs(goal - other.x) < other.room / 2)
                way = other.x - side * other.room / 2;
        }
        const double turn = levels[level].bend - 14 + 1.5 * shift;
        points.push_back({points.back().x, turn});
        points.push_back({way + shift, turn});
    }
    const double end = levels[to.level].top + side_height / 2;
    points.push_back({points.back().x, end});
    points.push_back({to.x - side * to.width / 2, end});
    return points;
}

void SetLines::draw(const std::vector<Level>& levels, Drawing& drawing) const {
    for (const Link& link : links_) {
        const Stand& from = stands_[link.from];
        drawing.lines.push_back({from.level == stands_[link.to].level
                                     ? along_level(link, levels[from.level].top)
                                     : between_levels(link, levels),
                                 from.tone, 1.3, true});
    }
}

}  // namespace whowins
