#include "rules/batch/fusion.hpp"

#include <array>
#include <vector>

#include "rules/batch/schedule.hpp"

namespace whowins::rules::batch {

Circuit fuse(Circuit circuit) {
    std::vector<int> uses(circuit.operations.size());
    for (const Operation& operation : circuit.operations) {
        for (const Node operand : operation.operands) {
            if (operand != no_node) ++uses[operand];
        }
    }
    const auto is_on_bytes = [&](const Operation& operation, Op op) {
        return operation.op == op && operation.width == 1 && !has_constant(circuit, operation);
    };
    constexpr std::array<std::array<Op, 3>, 3> fusions{{{Op::bit_and, Op::bit_and, Op::and_and},
                                                        {Op::bit_and, Op::bit_or, Op::and_or},
                                                        {Op::bit_or, Op::bit_or, Op::or_or}}};
    for (Operation& outer : circuit.operations) {
        for (std::size_t side = 0; side < 2 && is_on_bytes(outer, Op::bit_and); ++side) {
            const Operation& inner = circuit.operations[outer.operands[side]];
            if (inner.op != Op::bit_xor || !has_constant(circuit, inner)) continue;
            outer.operands = {inner.operands[0], outer.operands[1 - side], no_node};
            outer.detail = circuit.low(inner.operands[1]);
            outer.op = Op::xor_and;
        }
        for (const auto& [first, second, both] : fusions) {
            for (std::size_t side = 0; side < 2 && is_on_bytes(outer, second); ++side) {
                const Operation& inner = circuit.operations[outer.operands[side]];
                if (uses[outer.operands[side]] > 1 || !is_on_bytes(inner, first)) continue;
                outer.operands = {inner.operands[0], inner.operands[1], outer.operands[1 - side]};
                outer.op = both;
            }
        }
    }
    return circuit;
}

}  // namespace whowins::rules::batch
