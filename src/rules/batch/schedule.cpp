// Global code motion (Click, 1995). Regions and loops nest as a tree of scopes. A value is computed in the
// innermost scope that holds all its uses, so that it is skipped with them; but never in a loop whose
// variables it does not need. Within that scope it is computed just before its first use.
#include "rules/batch/schedule.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "rules/batch/kernels.hpp"

namespace whowins::rules::batch {
namespace {

class Scheduler {
public:
    Scheduler(const Circuit& circuit, const BatchPlan& plan)
        : circuit_(circuit), count_(circuit.size()), notes_(count_), plan_(plan) {
        find_scopes();
        find_needed();
        place();
    }

    [[nodiscard]] std::vector<Node> order() const {
        std::vector<Node> nodes;
        for (Node node = 0; node < count_; ++node) {
            if (notes_[node].is_needed) nodes.push_back(node);
        }
        const auto when = [&](Node node) {
            return std::tuple(notes_[node].time, notes_[node].time == node, node);
        };
        std::sort(nodes.begin(), nodes.end(),
                  [&](Node left, Node right) { return when(left) < when(right); });
        return nodes;
    }

    // Gives each node's column to another once its last reader has run.
    void allocate(Schedule& schedule) const {
        const std::vector<Node>& nodes = schedule.order;
        std::vector<std::size_t> step(count_);
        for (std::size_t at = 0; at < nodes.size(); ++at) step[nodes[at]] = at;
        std::vector<std::size_t> last = step;
        for (const Node node : nodes) {
            for_each_operand(node, [&](Node operand) {
                // A value from before a loop must last through every turn of it.
                std::size_t until = step[node];
                for (Node scope = notes_[node].scope; scope != no_node && step[operand] < step[scope];
                     scope = notes_[scope].scope) {
                    if (is_loop(scope)) until = step[notes_[scope].end];
                }
                last[operand] = std::max(last[operand], until);
            });
        }
        std::array<std::vector<std::size_t>, 9> spare;  // By width; the latest freed is still in the cache.
        std::vector<std::vector<Node>> freed_after(nodes.size());
        for (const Node node : nodes) {
            const Operation& operation = circuit_.operations[node];
            if (operation.op < Op::fail) {
                std::vector<std::size_t>& pool = spare[operation.width];
                if (operation.op == Op::constant || pool.empty()) {
                    schedule.offset[node] =
                        std::exchange(schedule.bytes, schedule.bytes + batch_lanes * operation.width);
                } else {
                    schedule.offset[node] = pool.back();
                    pool.pop_back();
                }
                if (operation.op != Op::constant) freed_after[last[node]].push_back(node);
            }
            for (const Node done : freed_after[step[node]])
                spare[circuit_.operations[done].width].push_back(schedule.offset[done]);
        }
        for (Node node = 0; node < count_; ++node)
            schedule.offset[node] = schedule.offset[notes_[node].holder];
    }

private:
    /// A scope is named by the node that begins it; `no_node` is the whole circuit.
    struct Note {
        Node holder = no_node;    ///< The node whose column this one shares, or itself.
        Node scope = no_node;     ///< Where it is computed.
        Node earliest = no_node;  ///< The outermost scope in which its operands are known.
        Node time = no_node;      ///< The effect that it is computed before.
        Node end = no_node;       ///< Of a scope.
        Node next = no_node;      ///< Of a variable.
        int depth = 0;            ///< Of a scope.
        bool is_needed = false;
    };

    [[nodiscard]] int depth(Node scope) const { return scope == no_node ? 0 : notes_[scope].depth; }
    [[nodiscard]] bool is_loop(Node scope) const { return circuit_.operations[scope].op == Op::begin_loop; }

    template <class Visit>
    void for_each_operand(Node node, const Visit& visit) const {
        const Operation& operation = circuit_.operations[node];
        const auto use = [&](Node operand) {
            if (operand != no_node) visit(notes_[operand].holder);
        };
        use(operation.operands[0]);
        if (!has_constant(circuit_, operation)) use(operation.operands[1]);
        use(operation.operands[2]);
        if (operation.op == Op::emit) {
            const Emission& emission = circuit_.emissions[operation.detail];
            if (!circuit_.is_constant(emission.sort)) use(emission.sort);
            for (const auto& [fraction, real] : emission.amounts) {
                if (plan_.amounts == BatchPlan::Form::reals) use(real);
                if (plan_.amounts != BatchPlan::Form::fractions || real == no_node) continue;
                use(fraction.numerator);
                use(fraction.denominator);
            }
            for (const Node word : emission.next) use(word);
        }
        if (operation.op != Op::end_loop) return;
        for (const auto& [variable, next] : circuit_.loops[operation.detail].carries) {
            if (!notes_[variable].is_needed) continue;
            use(variable);
            use(next);
        }
    }

    void find_scopes() {
        Node open = no_node;
        for (Node node = 0; node < count_; ++node) {
            const Operation& operation = circuit_.operations[node];
            Note& note = notes_[node];
            const Node first = operation.operands[0];
            const bool only_renames =
                operation.op == Op::convert && operation.width == circuit_.operations[first].width;
            note.holder = only_renames ? notes_[first].holder : node;
            for (const Node operand : operation.operands) {
                if (operand != no_node && depth(notes_[operand].earliest) > depth(note.earliest))
                    note.earliest = notes_[operand].earliest;
            }
            if (operation.op == Op::variable) {
                note.earliest = note.time = static_cast<Node>(operation.detail);
                note.scope = notes_[note.time].scope;
            }
            if (!keeps_its_place(operation.op)) continue;
            note.earliest = note.scope = open;
            note.time = node;
            if (operation.op == Op::begin_region || operation.op == Op::begin_loop) {
                note.depth = depth(open) + 1;
                open = node;
            } else if (operation.op == Op::end_region || operation.op == Op::end_loop) {
                notes_[open].end = node;
                open = notes_[open].scope;
            }
        }
        for (const Loop& loop : circuit_.loops) {
            for (const auto& [variable, next] : loop.carries) notes_[variable].next = notes_[next].holder;
        }
    }

    void find_needed() {
        std::vector<Node> waiting;
        const auto need = [&](Node node) {
            if (!std::exchange(notes_[node].is_needed, true)) waiting.push_back(node);
        };
        for (Node node = 0; node < count_; ++node) {
            const Op op = circuit_.operations[node].op;
            if (op > Op::fail || (op == Op::fail && plan_.checks)) need(node);
        }
        while (!waiting.empty()) {
            const Node node = waiting.back();
            waiting.pop_back();
            for_each_operand(node, need);
            if (notes_[node].next != no_node) need(notes_[node].next);
        }
    }

    // Users come after their operands, so going backward settles each node before its operands.
    void place() {
        for (Node node = count_ - 1; node >= 0; --node) {
            Note& note = notes_[node];
            if (!note.is_needed) continue;
            if (!is_fixed(node)) {
                for (Node scope = note.scope; depth(scope) > depth(note.earliest);
                     scope = notes_[scope].scope) {
                    if (!is_loop(scope)) continue;
                    note.time = scope;
                    note.scope = notes_[scope].scope;
                }
            }
            for_each_operand(node, [&](Node operand) {
                if (!is_fixed(operand)) add_use(notes_[operand], note.scope, note.time);
            });
        }
    }

    [[nodiscard]] bool is_fixed(Node node) const {
        const Op op = circuit_.operations[node].op;
        return keeps_its_place(op) || op == Op::variable;
    }

    void add_use(Note& used, Node scope, Node time) const {
        while (used.time != no_node && scope != used.scope) {
            if (depth(scope) >= depth(used.scope)) {
                time = std::exchange(scope, notes_[scope].scope);
            } else {
                used.time = std::exchange(used.scope, notes_[used.scope].scope);
            }
        }
        used.time = used.time == no_node ? time : std::min(used.time, time);
        used.scope = scope;
    }

    const Circuit& circuit_;
    Node count_;
    std::vector<Note> notes_;
    const BatchPlan& plan_;
};

}  // namespace

bool has_constant(const Circuit& circuit, const Operation& operation) {
    return takes_constant(operation.op) && circuit.is_constant(operation.operands[1]);
}

Schedule::Schedule(const Circuit& circuit, const BatchPlan& plan)
    : offset(circuit.operations.size(), no_column) {
    const Scheduler scheduler(circuit, plan);
    order = scheduler.order();
    scheduler.allocate(*this);
}

}  // namespace whowins::rules::batch
