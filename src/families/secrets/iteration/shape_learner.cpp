#include "families/secrets/iteration/shape_learner.hpp"

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"

namespace whowins::secrets {
namespace {

/// Less takes about as long as waking another thread, or as asking the watch.
constexpr double least_work_in_a_batch = 100'000;
/// So small that the first real regrets drown it, and too large to be flushed to 0.
constexpr float first_regret = 1e-12F;

}  // namespace

ShapeLearner::ShapeLearner(const SecretGame& game, const Rational& unit, Watch& watch)
    : game_(game),
      watch_(watch),
      layout_(find_shapes(game.graph, unit, watch), watch),
      every_task_(layout_.tasks.size()) {
    std::iota(every_task_.begin(), every_task_.end(), 0);
    const std::uint64_t scratch = layout_.shared_scratch + std::uint64_t{watch.threads()} *
                                                               (layout_.flow_scratch + layout_.task_scratch);
    watch.expect((std::uint64_t{layout_.cells[0]} + layout_.cells[1]) * least_bytes_for_a_sequence +
                 scratch * (sizeof(float) + sizeof(double)));
    float_scratch_ = make_scratch<float>();
    double_scratch_ = make_scratch<double>();
    auto& memory = std::get<Memory<float>>(memory_);
    for (const int player : {0, 1}) {
        memory.regrets[player] = AlignedNumbers<float>(layout_.cells[player]);
        memory.averages[player] = AlignedNumbers<float>(layout_.cells[player]);
    }
    start_evenly(memory);
}

template <class Real>
ShapeLearner::Scratch<Real> ShapeLearner::make_scratch() const {
    Scratch<Real> scratch{AlignedNumbers<Real>(layout_.shared_scratch), {}, {}};
    for (unsigned thread = 0; thread < watch_.threads(); ++thread) {
        scratch.flows.emplace_back(layout_.flow_scratch);
        scratch.tasks.emplace_back(layout_.task_scratch);
    }
    return scratch;
}

void ShapeLearner::start_evenly(const Memory<float>& memory) const {
    for (const Layout::Group& group : layout_.groups) {
        for (const int player : {0, 1}) {
            const Shape::Side& side = layout_.shapes[group.shape].sides[player];
            for (std::size_t hand = 0; side.chooses() && hand < side.hands(); ++hand) {
                float* regrets = memory.regrets[player].data() + group.cells[player] + hand * group.width;
                for (Index action = 0; action < side.moves[hand]; ++action)
                    std::fill_n(regrets + action * row_size(side, group.width), group.width, first_regret);
            }
        }
        watch_.advance();
    }
}

template <bool Learns, class Real, class Stored>
double ShapeLearner::run(const Memory<Stored>& memory, const Scratch<Real>& scratch, int player,
                         Discounts discounts) const {
    const auto run_batch = [&](Leg leg, std::span<const Index> items, unsigned thread) {
        run_leg(Pass<Real, Stored, Learns>{&layout_,
                                           player,
                                           {memory.regrets[0].data(), memory.regrets[1].data()},
                                           {memory.averages[0].data(), memory.averages[1].data()},
                                           discounts,
                                           scratch.shared.data(),
                                           scratch.flows[thread].data(),
                                           scratch.tasks[thread].data()},
                leg, items);
    };
    const auto share_out = [&](Leg leg, std::span<const Index> items, double work) {
        const auto batches = static_cast<std::size_t>(
            std::min(work / least_work_in_a_batch, static_cast<double>(items.size())));
        if (batches < 2) return run_batch(leg, items, 0);
        parallel_for(watch_.threads(), batches, [&](std::size_t batch, unsigned thread) {
            const auto border = [&](std::uint64_t at) {
                return static_cast<std::size_t>(at * items.size() / batches);
            };
            run_batch(leg, items.subspan(border(batch), border(batch + 1) - border(batch)), thread);
            watch_.advance();
        });
    };
    Real& at_root = scratch.shared.data()[layout_.groups[0].port];
    at_root = 1;
    for (const Layout::Level& level : layout_.levels) share_out(Leg::down, level.groups, level.work);
    share_out(Leg::tasks, every_task_, layout_.work_in_tasks);
    for (auto level = layout_.levels.rbegin(); level != layout_.levels.rend(); ++level)
        share_out(Leg::up, level->groups, level->work);
    return player == 0 ? at_root : -at_root;
}

void ShapeLearner::learn(int player, Discounts discounts) {
    if (const auto* floats = std::get_if<Memory<float>>(&memory_)) {
        run<true>(*floats, float_scratch_, player, discounts);
    } else {
        run<true>(std::get<Memory<double>>(memory_), double_scratch_, player, discounts);
    }
}

double ShapeLearner::reply_best(int player) {
    return std::visit([&](const auto& memory) { return run<false>(memory, double_scratch_, player, {}); },
                      memory_);
}

// At each node a term is rounded in a mix, an amount and a weight, and then once for each term of its sums.
double ShapeLearner::roundings() const {
    constexpr double in_factors = 16;
    std::vector<double> most(layout_.shapes.size());
    for (std::size_t index = most.size(); index-- > 0;) {
        const Shape& shape = layout_.shapes[index];
        std::size_t terms = 0;
        for (const Shape::Side& side : shape.sides)
            terms = std::max(terms, std::size_t{2} * side.hands() * side.actions);
        for (const Shape::Edge& edge : shape.edges) {
            terms += std::max(edge.from[0].size(), edge.from[1].size());
            most[index] = std::max(most[index], most[edge.child]);
        }
        most[index] += in_factors + static_cast<double>(terms);
    }
    return most[0];
}

void ShapeLearner::sharpen() {
    auto* floats = std::get_if<Memory<float>>(&memory_);
    if (floats == nullptr) return;
    const auto widen = [&](AlignedNumbers<float> narrow, std::size_t size) {
        watch_.expect(size * sizeof(double));
        AlignedNumbers<double> wide(size);
        std::copy_n(narrow.data(), size, wide.data());
        return wide;
    };
    Memory<double> doubles;
    for (const int player : {0, 1}) {
        doubles.regrets[player] = widen(std::move(floats->regrets[player]), layout_.cells[player]);
        doubles.averages[player] = widen(std::move(floats->averages[player]), layout_.cells[player]);
    }
    memory_ = std::move(doubles);
}

ShapeLearner::Node ShapeLearner::child_of(Node node, Index edge) const {
    const Layout::Link& link = layout_.links[layout_.groups[node.group].first_link + edge];
    return {link.group, link.lane + node.lane};
}

std::vector<double> ShapeLearner::averages_at(Node node, int player, Index hand) const {
    const Shape::Side& side = shape_of(node).sides[player];
    if (!side.chooses()) return {1};
    const Layout::Group& group = layout_.groups[node.group];
    std::vector<double> averages;
    for (Index action = 0; action < side.moves[hand]; ++action) {
        const std::size_t cell = group.cells[player] + action * row_size(side, group.width) +
                                 std::size_t{hand} * group.width + node.lane;
        averages.push_back(std::visit(
            [&](const auto& memory) -> double { return memory.averages[player].data()[cell]; }, memory_));
    }
    return averages;
}

std::vector<Rational> ShapeLearner::mix(const InformationSet& set) const {
    Node node;
    Index hand = 0;
    for (const Views::Branch* branch : game_.views[set.player].way_to(set.viewpoint.set)) {
        const Shape::Route& route = shape_of(node).route(set.player, hand, branch->sight);
        node = child_of(node, route.edge);
        hand = route.child_hand;
    }
    return printed_mix(averages_at(node, set.player, hand));
}

bool ShapeLearner::reaches(const InformationSet& set, double least) const {
    const int other = 1 - set.player;
    Node node;
    Index hand = 0;
    const auto is_played = [&](int player, Slot slot) {
        return round_to_parts(averages_at(node, player, slot.hand))[slot.action] > least * parts_in_one;
    };
    std::vector<bool> other_comes{true};
    for (const Views::Branch* branch : game_.views[set.player].way_to(set.viewpoint.set)) {
        const Shape::Route& route = shape_of(node).route(set.player, hand, branch->sight);
        const Shape::Edge& edge = shape_of(node).edges[route.edge];
        if (!is_played(set.player, edge.from[set.player][route.child_hand])) return false;
        std::vector<bool> comes_next;
        for (const Slot slot : edge.from[other])
            comes_next.push_back(other_comes[slot.hand] && is_played(other, slot));
        other_comes = std::move(comes_next);
        node = child_of(node, route.edge);
        hand = route.child_hand;
    }
    return std::ranges::any_of(shape_of(node).pairs, [&](const ForBoth<Index>& pair) {
        return pair[set.player] == hand && other_comes[pair[other]];
    });
}

}  // namespace whowins::secrets
