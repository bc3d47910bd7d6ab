#include "families/secrets/iteration/shapes.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace whowins::secrets {
namespace {

/// One way that things may stand at a public node. A sorted list of these is a shape's identity.
struct Possibility {
    ForBoth<Index> hands;
    Index position;
    Rational weight;  ///< Its chance, times the discounts so far.

    friend bool operator<(const Possibility& left, const Possibility& right) {
        return std::tie(left.hands, left.position, left.weight) <
               std::tie(right.hands, right.position, right.weight);
    }
};

using Possibilities = std::vector<Possibility>;

/// A hand after one more step.
struct NextHand {
    Slot slot;
    Index sight;

    friend auto operator<=>(const NextHand&, const NextHand&) = default;
};

struct Arrival {
    ForBoth<NextHand> hands;
    Index position;
    Rational weight;
};

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    /// The least member of its set.
    Index find(Index member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    void unite(Index left, Index right) {
        left = find(left);
        right = find(right);
        parents_[std::max(left, right)] = std::min(left, right);
    }

private:
    std::vector<Index> parents_;
};

// Adds up those that differ only in weight, scales the weights to add to 1, and gives their former sum.
Rational normalise(Possibilities& possibilities) {
    std::sort(possibilities.begin(), possibilities.end());
    Possibilities merged;
    Rational total;
    for (Possibility& one : possibilities) {
        total += one.weight;
        if (!merged.empty() && merged.back().hands == one.hands && merged.back().position == one.position) {
            merged.back().weight += one.weight;
        } else {
            merged.push_back(std::move(one));
        }
    }
    for (Possibility& one : merged) one.weight /= total == 0 ? 1 : total;
    possibilities = std::move(merged);
    return total;
}

class ShapeFinder {
public:
    ShapeFinder(const Graph& graph, const Rational& unit, Watch& watch)
        : graph_(graph), unit_(unit), watch_(watch) {}

    std::vector<Shape> find() {
        watch_.begin("finding shapes", "shapes");
        known_.add({{{0, 0}, Graph::root, 1}});
        std::vector<Shape> shapes;
        while (shapes.size() < known_.size()) {
            shapes.push_back(expand(known_[static_cast<Index>(shapes.size())]));
            watch_.advance(1);
        }
        return in_order(std::move(shapes));
    }

private:
    using Payments = std::map<ForBoth<Slot>, Rational>;

    Shape expand(const Possibilities& possibilities) {
        Shape shape;
        Payments payments;
        std::vector<Arrival> arrivals;
        for (const Possibility& one : possibilities) {
            add_hands(one, shape);
            take_steps(one, payments, arrivals);
            watch_.advance();
        }
        for (const int player : {0, 1}) {
            Shape::Side& side = shape.sides[player];
            side.actions = std::ranges::max(side.moves);
            side.is_ragged = std::ranges::min(side.moves) < side.actions;
            add_strips(payments, player, side);
        }
        add_edges(std::move(arrivals), shape);
        return shape;
    }

    void add_hands(const Possibility& one, Shape& shape) const {
        if (shape.pairs.empty() || shape.pairs.back() != one.hands) shape.pairs.push_back(one.hands);
        for (const int player : {0, 1}) {
            std::vector<Index>& counts = shape.sides[player].moves;
            if (counts.size() <= one.hands[player]) counts.resize(one.hands[player] + 1);
            const Index moves = Graph::moves_of(graph_.positions[one.position], player);
            counts[one.hands[player]] = moves == none ? 1 : static_cast<Index>(graph_.lists[moves].size());
        }
    }

    void take_steps(const Possibility& one, Payments& payments, std::vector<Arrival>& arrivals) const {
        const Graph::Position& position = graph_.positions[one.position];
        for (std::size_t joint = 0; joint < position.joints; ++joint) {
            const ForBoth<Slot> slots{Slot{graph_.action_in(position, joint, 0), one.hands[0]},
                                      Slot{graph_.action_in(position, joint, 1), one.hands[1]}};
            for (const Graph::Link& link : graph_.links(position, joint)) {
                const Stakes& stakes = graph_.stakes[link.stakes];
                const Rational weight = one.weight * stakes.probability;
                if (stakes.payment[0] != 0) payments[slots] += weight * stakes.payment[0];
                if (link.next == none) continue;
                arrivals.push_back(
                    {{NextHand{slots[0], graph_.sight(link, 0)}, NextHand{slots[1], graph_.sight(link, 1)}},
                     link.next,
                     weight * stakes.discount});
            }
        }
    }

    void add_strips(const Payments& payments, int player, Shape::Side& side) const {
        // Multiplying by a few zeros costs less than starting another strip.
        constexpr Index most_zeros = 2;
        std::vector<std::pair<ForBoth<Slot>, double>> cells;
        for (const auto& [slots, amount] : payments)
            cells.push_back({{slots[player], slots[1 - player]}, (amount / unit_).to_double()});
        std::sort(cells.begin(), cells.end());
        for (const auto& [slots, amount] : cells) {
            const Shape::Strip* last = side.strips.empty() ? nullptr : &side.strips.back();
            if (last == nullptr || last->own != slots[0] || last->other.action != slots[1].action ||
                slots[1].hand > last->other.hand + last->length + most_zeros)
                side.strips.push_back({slots[0], slots[1], 0, side.amounts.size()});
            Shape::Strip& strip = side.strips.back();
            strip.length = slots[1].hand - strip.other.hand + 1;
            side.amounts.resize(strip.first_amount + strip.length);
            side.amounts.back() = amount;
        }
        side.rough_amounts.assign(side.amounts.begin(), side.amounts.end());
    }

    // Two hands are at one public node if a chain of hands that can meet joins them.
    void add_edges(std::vector<Arrival> arrivals, Shape& shape) {
        ForBoth<std::vector<NextHand>> hands;
        for (const int player : {0, 1}) {
            std::vector<NextHand>& own = hands[player];
            for (const Arrival& arrival : arrivals) own.push_back(arrival.hands[player]);
            std::sort(own.begin(), own.end());
            own.erase(std::unique(own.begin(), own.end()), own.end());
            watch_.advance();
        }
        const auto member = [&](const Arrival& arrival, int player) {
            const auto found =
                std::lower_bound(hands[player].begin(), hands[player].end(), arrival.hands[player]);
            return static_cast<Index>(player * hands[0].size() + (found - hands[player].begin()));
        };
        DisjointSets nodes(hands[0].size() + hands[1].size());
        for (const Arrival& arrival : arrivals) nodes.unite(member(arrival, 0), member(arrival, 1));

        std::vector<Shape::Route> routes;
        for (const int player : {0, 1}) {
            for (const NextHand& hand : hands[player]) {
                const Index first = nodes.find(static_cast<Index>(routes.size()));
                const auto edge =
                    first < routes.size() ? routes[first].edge : static_cast<Index>(shape.edges.size());
                if (edge == shape.edges.size()) shape.edges.emplace_back();
                std::vector<Slot>& from = shape.edges[edge].from[player];
                routes.push_back({hand.slot.hand, hand.sight, edge, static_cast<Index>(from.size())});
                from.push_back(hand.slot);
                shape.sides[player].routes.push_back(routes.back());
            }
            std::sort(shape.sides[player].routes.begin(), shape.sides[player].routes.end());
        }

        std::vector<Possibilities> children(shape.edges.size());
        for (Arrival& arrival : arrivals) {
            const Shape::Route& first = routes[member(arrival, 0)];
            children[first.edge].push_back({{first.child_hand, routes[member(arrival, 1)].child_hand},
                                            arrival.position,
                                            std::move(arrival.weight)});
        }
        for (std::size_t edge = 0; edge < children.size(); ++edge) {
            shape.edges[edge].weight = normalise(children[edge]).to_double();
            shape.edges[edge].child = known_.add(std::move(children[edge]));
            watch_.advance();
        }
    }

    // An edge lowers the greatest height among a shape's positions.
    [[nodiscard]] std::vector<Shape> in_order(std::vector<Shape> shapes) const {
        std::vector<Index> heights(shapes.size());
        for (Index shape = 0; shape < shapes.size(); ++shape) {
            for (const Possibility& one : known_[shape])
                heights[shape] = std::max(heights[shape], graph_.positions[one.position].height);
        }
        std::vector<Index> order(shapes.size());
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(),
                         [&](Index left, Index right) { return heights[left] > heights[right]; });
        std::vector<Index> places(shapes.size());
        std::vector<Shape> sorted;
        for (const Index shape : order) {
            places[shape] = static_cast<Index>(sorted.size());
            sorted.push_back(std::move(shapes[shape]));
        }
        for (Shape& shape : sorted) {
            for (Shape::Edge& edge : shape.edges) edge.child = places[edge.child];
        }
        return sorted;
    }

    const Graph& graph_;
    const Rational& unit_;
    Watch& watch_;
    Numbering<Possibilities> known_;
};

}  // namespace

const Shape::Route& Shape::route(int player, Index hand, Index sight) const {
    const std::vector<Route>& routes = sides[player].routes;
    const auto found = std::lower_bound(routes.begin(), routes.end(), Route{hand, sight, 0, 0});
    assert(found != routes.end() && found->hand == hand && found->sight == sight);
    return *found;
}

PayoffRange payoff_range(const Graph& graph, Watch& watch) {
    std::vector<Index> by_height(graph.positions.size());
    for (Index position = 0; position < by_height.size(); ++position)
        by_height[graph.positions[position].height] = position;
    std::vector<std::optional<PayoffRange>> ranges(by_height.size());
    const PayoffRange at_the_end{};
    for (const Index index : by_height) {
        std::optional<PayoffRange>& range = ranges[index];
        const Graph::Position& position = graph.positions[index];
        for (std::size_t joint = 0; joint < position.joints; ++joint) {
            for (const Graph::Link& link : graph.links(position, joint)) {
                const Rational& paid = graph.stakes[link.stakes].payment[0];
                const Rational& discount = graph.stakes[link.stakes].discount;
                const PayoffRange& later = link.next == none ? at_the_end : *ranges[link.next];
                const PayoffRange own{paid + discount * later.lowest, paid + discount * later.highest,
                                      paid * paid.sign() + discount * later.unit};
                range = !range ? own
                               : PayoffRange{std::min(range->lowest, own.lowest),
                                             std::max(range->highest, own.highest),
                                             std::max(range->unit, own.unit)};
            }
        }
        watch.advance();
    }
    PayoffRange whole = *ranges[Graph::root];
    if (whole.unit == 0) whole.unit = 1;
    return whole;
}

std::vector<Shape> find_shapes(const Graph& graph, const Rational& unit, Watch& watch) {
    return ShapeFinder(graph, unit, watch).find();
}

}  // namespace whowins::secrets
