#include "rules/batch/schedule.hpp"

#include <array>

#include "model/batch_game.hpp"

namespace whowins::rules::batch {
namespace {

template <class Visit>
void for_each_operand(const Circuit& circuit, Node node, const Visit& visit) {
    const Operation& operation = circuit.operations[node];
    for (const Node operand : operation.operands) {
        if (operand != no_node) visit(operand);
    }
    if (operation.op == Op::emit) Emission::for_each_node(circuit.emissions[operation.detail], visit);
}

// The last node that needs each node's column; `no_node` for one that nothing needs.
std::vector<Node> last_uses(const Circuit& circuit) {
    const auto count = static_cast<Node>(circuit.operations.size());
    std::vector<Node> loop_begin(count);
    std::vector<Node> open;
    for (Node node = 0; node < count; ++node) {
        if (circuit.operations[node].op == Op::begin_loop) open.push_back(node);
        if (circuit.operations[node].op != Op::end_loop) continue;
        loop_begin[node] = open.back();
        open.pop_back();
    }
    std::vector<Node> last(count, no_node);
    for (Node node = count - 1; node >= 0; --node) {
        const Op op = circuit.operations[node].op;
        if (op == Op::end_loop) open.push_back(node);
        if (op == Op::begin_loop) open.pop_back();
        if (op >= Op::fail) last[node] = std::max(last[node], node);
        if (last[node] == no_node) continue;
        for_each_operand(circuit, node, [&](Node operand) {
            // A value from before a loop must last through every turn of it.
            const auto outermost =
                std::find_if(open.begin(), open.end(), [&](Node end) { return operand < loop_begin[end]; });
            last[operand] = std::max(last[operand], outermost == open.end() ? node : *outermost);
        });
    }
    return last;
}

}  // namespace

Schedule::Schedule(const Circuit& circuit) : offset(circuit.operations.size()) {
    const std::vector<Node> last = last_uses(circuit);
    std::array<std::vector<std::size_t>, 9> spare;  // By width; the latest freed is still in the cache.
    std::vector<std::vector<Node>> freed_after(last.size());
    for (Node node = 0; node < static_cast<Node>(last.size()); ++node) {
        if (last[node] == no_node) continue;
        const Operation& operation = circuit.operations[node];
        order.push_back(node);
        if (operation.op < Op::fail || operation.op == Op::begin_loop) {
            std::vector<std::size_t>& pool = spare[operation.width];
            if (operation.op == Op::constant || pool.empty()) {
                offset[node] = bytes;
                bytes += batch_lanes * operation.width;
            } else {
                offset[node] = pool.back();
                pool.pop_back();
            }
            if (operation.op != Op::constant) freed_after[last[node]].push_back(node);
        }
        for (const Node done : freed_after[node])
            spare[circuit.operations[done].width].push_back(offset[done]);
    }
}

}  // namespace whowins::rules::batch
