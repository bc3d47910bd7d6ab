// A rearrangement g is a symmetry if the moves of g(position) lead to g of where the position's moves lead.
// The circuit gives both sides as formulas of the position's cells: one by putting g before it, the other by
// putting g after it. If the two lists of moves are the same but for their order, and the rules go wrong
// under the same conditions, that is a proof.
#include "rules/symmetry/proof.hpp"

#include <algorithm>

#include "rules/batch/translator.hpp"
#include "rules/floor_quotient.hpp"
#include "rules/symmetry/formulas.hpp"

namespace whowins::rules {
namespace {

using batch::Circuit;
using batch::Node;
using batch::Op;

/// About a second, for all the movers and declarations together.
constexpr std::uint64_t most_proving_work = 40'000'000;

/// What an operation gives. Where the rules would fail, any value will do.
std::int64_t result_of(Op op, std::span<const std::int64_t> of) {
    const auto shifted = [&](std::int64_t whole) {
        return static_cast<std::uint64_t>(whole) << (of[1] & 63);
    };
    switch (op) {
        case Op::multiply: return static_cast<std::int64_t>(static_cast<std::uint64_t>(of[0]) * of[1]);
        case Op::divide:
            return of[1] == 0 ? 0
                              : static_cast<std::int64_t>(floor_quotient(__int128{of[0]}, __int128{of[1]}));
        case Op::bit_and: return of[0] & of[1];
        case Op::bit_or: return of[0] | of[1];
        case Op::bit_xor: return of[0] ^ of[1];
        case Op::shift_left: return static_cast<std::int64_t>(shifted(of[0]));
        case Op::shift_right: return of[0] >> (of[1] & 63);
        case Op::least: return std::min(of[0], of[1]);
        case Op::greatest: return std::max(of[0], of[1]);
        case Op::less: return of[0] < of[1] ? 1 : 0;
        default: assert(op == Op::select); return of[2] != 0 ? of[0] : of[1];
    }
}

/// All that one player's rules do, in a form in which the order of moves and outcomes does not show.
struct Conduct {
    /// Its condition, how it ends or who moves next, its amounts, and the new cells.
    using Outcome = std::vector<Formula>;

    std::vector<std::vector<Outcome>> moves;
    std::vector<Formula> failures;

    friend bool operator==(const Conduct&, const Conduct&) = default;
};

class Prover {
public:
    Prover(const Layout& layout, Formulas& formulas, const Circuit& circuit)
        : layout_(layout),
          formulas_(formulas),
          circuit_(circuit),
          same_(Rearrangement::identity(layout)),
          plain_(number(same_)) {}

    bool proves(const Rearrangement& generator) {
        return conduct(number(generator), same_) == conduct(plain_, generator);
    }

private:
    /// A formula for each node, when the circuit runs on this image of the position.
    std::vector<Formula> number(const Rearrangement& before) {
        std::vector<Formula> known;
        for (const batch::Operation& operation : circuit_.operations) {
            if (operation.op != Op::key_word) {
                known.push_back(formula_of(operation, known));
                continue;
            }
            const std::size_t origin = before.origins[operation.detail].cell;
            known.push_back(
                moved(before, operation.detail, formulas_.place(origin, layout_.fields[origin].last())));
        }
        return known;
    }

    /// The value of a cell of an image, given the place of its origin's value.
    Formula moved(const Rearrangement& rearrangement, std::size_t cell, Formula place) {
        const CellMap& map = rearrangement.origins[cell].map;
        const Layout::Field& field = layout_.fields[cell];
        if (map.reverses) return formulas_.sum(formulas_.constant(field.high), place, -1);
        if (!map.table.empty()) place = look_up({map.table.begin(), map.table.end()}, place);
        return formulas_.sum(formulas_.constant(field.low), place);
    }

    // The circuit and a rearrangement may hold the same table, so each is named by what it holds.
    Formula look_up(const std::vector<std::int64_t>& table, Formula index) {
        const std::uint64_t name = table_names_.try_emplace(table, table_names_.size()).first->second;
        return formulas_.apply(
            name << 8 | static_cast<std::uint64_t>(Op::lookup), Formulas::Order::kept, {index},
            [&](auto of) { return table[std::clamp<std::int64_t>(of[0], 0, std::ssize(table) - 1)]; });
    }

    Formula formula_of(const batch::Operation& operation, const std::vector<Formula>& known) {
        using Order = Formulas::Order;
        const Node first = operation.operands[0];
        const Node second = operation.operands[1];
        std::vector<Formula> of;
        for (const Node operand : operation.operands) {
            if (operand != batch::no_node) of.push_back(known[operand]);
        }
        const auto within = [&](std::int64_t low, std::int64_t high) {
            return std::min(circuit_.low(first), circuit_.low(second)) >= low &&
                   std::max(circuit_.high(first), circuit_.high(second)) <= high;
        };
        const auto other = [&](Op op, Order order) {
            return formulas_.apply(static_cast<std::uint64_t>(op), order, of,
                                   [op](auto values) { return result_of(op, values); });
        };
        constexpr std::int64_t safe = std::int64_t{1} << 61;  // The difference of two such numbers fits.
        switch (operation.op) {
            case Op::constant: return formulas_.constant(operation.low);
            case Op::no_move:
                return formulas_.apply(static_cast<std::uint64_t>(Op::no_move), Order::kept, {}, {});
            case Op::convert: return of[0];
            case Op::add: return formulas_.sum(of[0], of[1]);
            case Op::subtract: return formulas_.sum(of[0], of[1], -1);
            case Op::shift_left_by: return formulas_.times(of[0], std::int64_t{1} << operation.detail);
            case Op::shift_right_by:
                of.push_back(formulas_.constant(operation.detail));
                return other(Op::shift_right, Order::kept);
            case Op::multiply:
                return circuit_.is_constant(second) ? formulas_.times(of[0], circuit_.low(second))
                                                    : other(Op::multiply, Order::free);
            case Op::bit_and:
                return within(0, 1) ? formulas_.both(of[0], of[1]) : other(Op::bit_and, Order::flat);
            case Op::bit_or:
                return within(0, 1) ? formulas_.either(of[0], of[1]) : other(Op::bit_or, Order::flat);
            case Op::bit_xor:
                return within(0, 1) && of[1] == Formulas::always ? formulas_.negation(of[0])
                                                                 : other(Op::bit_xor, Order::free);
            case Op::least:
            case Op::greatest: return other(operation.op, Order::flat);
            case Op::equal: return formulas_.negation(formulas_.sum(of[0], of[1], -1));
            case Op::less:
                return within(-safe, safe) ? formulas_.is_negative(formulas_.sum(of[0], of[1], -1))
                                           : other(Op::less, Order::kept);
            case Op::select: {
                const Formula denied = formulas_.negation(of[2]);
                if (within(0, 1))
                    return formulas_.either(formulas_.both(of[2], of[0]), formulas_.both(denied, of[1]));
                if (of[0] == of[1] || denied == Formulas::never) return of[0];
                if (denied == Formulas::always) return of[1];
                if (denied < of[2]) of = {of[1], of[0], denied};
                return other(Op::select, Order::kept);
            }
            case Op::lookup: return look_up(circuit_.tables[operation.detail], of[0]);
            case Op::divide:
            case Op::shift_left:
            case Op::shift_right: return other(operation.op, Order::kept);
            // Effects have no value, and `can_be_read` has ruled out whatever else a result could depend on.
            default: return Formulas::never;
        }
    }

    Conduct::Outcome outcome_of(const batch::Emission& emission, Formula lanes,
                                const std::vector<Formula>& known, const Rearrangement& after) {
        Conduct::Outcome outcome{lanes, emission.ends ? Formulas::always : Formulas::never};
        const auto add = [&](Formula formula) { outcome.push_back(formulas_.where(lanes, formula)); };
        add(known[emission.sort]);
        for (const batch::Emission::Amount& amount : emission.amounts) {
            add(known[amount.fraction.numerator]);
            add(known[amount.fraction.denominator]);
        }
        for (std::size_t cell = 0; cell < emission.next.size(); ++cell) {
            const std::size_t origin = after.origins[cell].cell;
            const Formula old = known[emission.next[origin]];
            const std::int64_t low = layout_.fields[origin].low;
            const bool is_copied = after.origins[cell].map.is_identity() && low == layout_.fields[cell].low;
            add(is_copied ? old : moved(after, cell, formulas_.sum(old, formulas_.constant(low), -1)));
        }
        return outcome;
    }

    // Each move is a region of the circuit, and each of its outcomes a region within that.
    Conduct conduct(const std::vector<Formula>& known, const Rearrangement& after) {
        Conduct found;
        std::vector<Formula> regions;
        for (const batch::Operation& operation : circuit_.operations) {
            if (operation.op == Op::begin_region && regions.empty()) found.moves.emplace_back();
            if (operation.op == Op::begin_region) regions.push_back(known[operation.operands[0]]);
            if (operation.op == Op::end_region) regions.pop_back();
            if (operation.op == Op::fail) found.failures.push_back(known[operation.operands[0]]);
            if (operation.op != Op::emit) continue;
            if (const Formula lanes = formulas_.both(regions.front(), regions.back());
                lanes != Formulas::never)
                found.moves.back().push_back(
                    outcome_of(circuit_.emissions[operation.detail], lanes, known, after));
        }
        std::erase(found.moves, std::vector<Conduct::Outcome>());
        std::erase(found.failures, Formulas::never);
        std::ranges::for_each(found.moves, std::ranges::sort);
        std::ranges::sort(found.moves);
        std::ranges::sort(found.failures);
        found.failures.erase(std::unique(found.failures.begin(), found.failures.end()), found.failures.end());
        return found;
    }

    const Layout& layout_;
    Formulas& formulas_;
    const Circuit& circuit_;
    std::map<std::vector<std::int64_t>, std::uint64_t> table_names_;
    Rearrangement same_;
    std::vector<Formula> plain_;
};

// A loop has no formula, and lanes that are given up though the rules may be right have no known moves.
bool can_be_read(const Circuit& circuit) {
    return !circuit.has_doubts &&
           std::ranges::none_of(circuit.operations, [](const batch::Operation& operation) {
               return operation.op == Op::begin_loop || operation.op == Op::recall;
           });
}

}  // namespace

void prove_symmetries(const batch::Rules& rules, std::span<Declared> declarations) {
    const int players = rules.program.player_count();
    const auto set_all = [&](bool is_proved) {
        for (Declared& declared : declarations) declared.is_proved = is_proved;
    };
    set_all(true);
    for (int mover = 0; mover < players && std::ranges::any_of(declarations, &Declared::is_proved); ++mover) {
        const Circuit circuit = batch::translate(
            rules, {}, {.kind = batch::Job::Kind::formulas, .mover = mover}, batch::rooms - 1);
        if (!can_be_read(circuit)) return set_all(false);
        try {
            Formulas formulas(most_proving_work / players, rules.watch);
            Prover prover(rules.layout, formulas, circuit);
            for (Declared& declared : declarations) {
                for (const Rearrangement& generator : declared.generators)
                    declared.is_proved = declared.is_proved && prover.proves(generator);
            }
        } catch (const Formulas::Spent&) {
            return set_all(false);
        }
    }
}

}  // namespace whowins::rules
