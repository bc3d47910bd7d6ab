#include "families/secrets/iteration/layout.hpp"

#include <algorithm>

#include "whowins/error.hpp"

namespace whowins::secrets {
namespace {

/// No task is more than this share of the whole, so that many threads stay busy,
constexpr double largest_task_share = 1.0 / 128;
/// unless it is so small that sharing it out would cost more.
constexpr double smallest_split_work = 50'000;

std::size_t port_size(const Shape& shape, Index width) {
    return std::max(row_size(shape.sides[0], width), row_size(shape.sides[1], width));
}

std::size_t block_size(const Shape::Side& side, Index width) { return side.actions * row_size(side, width); }

std::size_t worth_size(const Shape& shape, Index width) {
    return std::max(block_size(shape.sides[0], width), block_size(shape.sides[1], width));
}

double own_work(const Shape& shape) {
    std::size_t numbers = shape.sides[0].amounts.size();
    for (const Shape::Side& side : shape.sides) numbers += std::size_t{side.hands()} * side.actions;
    return static_cast<double>(numbers);
}

class Packer {
public:
    Packer(Layout& layout, Watch& watch)
        : layout_(layout),
          shapes_(layout.shapes),
          watch_(watch),
          waiting_(shapes_.size()),
          work_(shapes_.size()) {}

    void pack() {
        measure();
        watch_.begin("laying out", "groups");
        add_above({.shape = 0, .width = 1}, {});
        for (Index shape = 1; shape < shapes_.size(); ++shape) {
            const Waiting waiting = std::move(waiting_[shape]);
            for (const std::size_t& link : waiting.packs) add_pack(shape, {&link, 1}, waiting.level);
            std::span<const std::size_t> nodes = waiting.nodes;
            for (; nodes.size() >= pack_width; nodes = nodes.subspan(pack_width))
                add_pack(shape, nodes.first(pack_width), waiting.level);
            for (const std::size_t& link : nodes)
                add_above({.shape = shape, .width = 1}, {&link, 1}, waiting.level);
        }
    }

private:
    /// The links that still lack a child of some shape.
    struct Waiting {
        std::vector<std::size_t> nodes{};
        std::vector<std::size_t> packs{};
        std::size_t level = 0;
    };

    void measure() {
        std::vector<double> nodes(shapes_.size(), 1);
        for (std::size_t shape = shapes_.size(); shape-- > 0;) {
            work_[shape] = own_work(shapes_[shape]);
            for (const Shape::Edge& edge : shapes_[shape].edges) {
                work_[shape] += work_[edge.child];
                nodes[shape] += nodes[edge.child];
            }
        }
        if (nodes[0] >= none)
            throw Error(ErrorCode::limit, "the game has more than 4 billion public nodes", "make it smaller");
        watch_.expect(static_cast<std::uint64_t>(nodes[0] / pack_width) *
                      (sizeof(Layout::Group) + sizeof(Layout::Link)));
    }

    void add_pack(Index shape, std::span<const std::size_t> parents, std::size_t level) {
        const double work = work_[shape] * pack_width;
        if (work > std::max(work_[0] * largest_task_share, smallest_split_work))
            return add_above({.shape = shape, .width = pack_width}, parents, level);
        const Layout::Task task{static_cast<Index>(layout_.groups.size()),
                                take(layout_.shared_scratch, port_size(shapes_[shape], pack_width))};
        layout_.tasks.push_back(task);
        layout_.work_in_tasks += work;
        connect(parents, task.group, task.port, pack_width);
        add_task(shape);
    }

    void add_above(Layout::Group group, std::span<const std::size_t> parents, std::size_t level = 0) {
        const Shape& shape = shapes_[group.shape];
        group.port = take(layout_.shared_scratch, port_size(shape, group.width));
        group.worth = take(layout_.shared_scratch, worth_size(shape, group.width));
        const Index index = add(group);
        connect(parents, index, group.port, group.width);
        if (layout_.levels.size() <= level) layout_.levels.resize(level + 1);
        layout_.levels[level].groups.push_back(index);
        layout_.levels[level].work += own_work(shape) * group.width;
        for (std::size_t edge = 0; edge < shape.edges.size(); ++edge) {
            Waiting& child = waiting_[shape.edges[edge].child];
            (group.width == 1 ? child.nodes : child.packs).push_back(layout_.groups[index].first_link + edge);
            child.level = std::max(child.level, level + 1);
        }
    }

    // The scratch is a stack, on which each group puts its worth and then its children's ports.
    void add_task(Index root) {
        struct Open {
            Index group;
            std::size_t top;
            std::size_t edge = 0;
        };
        std::vector<Open> way;
        const auto open = [&](Index shape, std::size_t port, std::size_t top) {
            const std::size_t worth = take(top, worth_size(shapes_[shape], pack_width));
            const Index group = add({shape, pack_width, port, worth});
            std::size_t link = layout_.groups[group].first_link;
            for (const Shape::Edge& edge : shapes_[shape].edges)
                layout_.links[link++] = {take(top, port_size(shapes_[edge.child], pack_width)), 0, 0,
                                         pack_width};
            layout_.task_scratch = std::max(layout_.task_scratch, top);
            way.push_back({group, top});
        };
        open(root, 0, port_size(shapes_[root], pack_width));
        while (!way.empty()) {
            Layout::Group& group = layout_.groups[way.back().group];
            const std::size_t edge = way.back().edge++;
            if (edge == shapes_[group.shape].edges.size()) {
                group.end = static_cast<Index>(layout_.groups.size());
                way.pop_back();
                continue;
            }
            Layout::Link& link = layout_.links[group.first_link + edge];
            link.group = static_cast<Index>(layout_.groups.size());
            open(shapes_[group.shape].edges[edge].child, link.port, way.back().top);
        }
    }

    Index add(Layout::Group group) {
        const Shape& shape = shapes_[group.shape];
        for (const int player : {0, 1}) {
            if (shape.sides[player].chooses())
                group.cells[player] =
                    take(layout_.cells[player], block_size(shape.sides[player], group.width));
        }
        layout_.flow_scratch = std::max(layout_.flow_scratch, worth_size(shape, group.width));
        group.first_link = layout_.links.size();
        layout_.links.resize(layout_.links.size() + shape.edges.size());
        layout_.groups.push_back(group);
        watch_.advance(1);
        return static_cast<Index>(layout_.groups.size() - 1);
    }

    void connect(std::span<const std::size_t> parents, Index group, std::size_t port, Index width) {
        for (std::size_t lane = 0; lane < parents.size(); ++lane)
            layout_.links[parents[lane]] = {port + lane, group, static_cast<std::uint16_t>(lane),
                                            static_cast<std::uint16_t>(width)};
    }

    static std::size_t take(std::size_t& used, std::size_t size) { return std::exchange(used, used + size); }

    Layout& layout_;
    const std::vector<Shape>& shapes_;
    Watch& watch_;
    std::vector<Waiting> waiting_;
    std::vector<double> work_;  // For one node of each shape, with its descendants.
};

}  // namespace

Layout::Layout(std::vector<Shape> ordered_shapes, Watch& watch) : shapes(std::move(ordered_shapes)) {
    Packer(*this, watch).pack();
}

}  // namespace whowins::secrets
