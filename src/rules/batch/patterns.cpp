// In a circuit without loops or chance, each outer region is one move. Its control bits are those that its
// guard and its changes read. Folding the circuit under them leaves the conditions on which it ends the game
// or fails, and those become cases. Whatever will not fold is an unknown sequel, which is always safe.
#include "rules/batch/patterns.hpp"

#include <algorithm>

#include "rules/batch/folder.hpp"
#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {
namespace {

/// Folding recurses through a circuit, so a deep one is left to the batches.
constexpr int deepest_circuit = 1000;

/// The nodes that make up one move.
struct MoveNodes {
    Node legal = Circuit::one;
    std::vector<Node> failures{};
    const Emission* onward = nullptr;
    const Emission* ending = nullptr;
    Node ends = Circuit::zero;
};

/// A circuit, and its moves in written order. A guard that may fail counts as a move that only fails.
struct MovesOfCircuit {
    explicit MovesOfCircuit(const Rules& rules) : circuit(translate(rules, {}, {}, 0)) {
        std::vector<int> depths;
        int open_regions = 0;
        bool is_stuck = false;
        for (const Operation& operation : circuit.operations) {
            const Node lanes = operation.operands[0];
            int depth = 0;
            for (const Node part : operation.operands)
                depth = std::max(depth, part == no_node ? 0 : depths[part] + 1);
            depths.push_back(depth);
            fits = fits && depth <= deepest_circuit;
            is_stuck = is_stuck || operation.op == Op::no_move;
            if (Folder::knows(operation.op)) continue;
            if (open_regions == 0 && !is_stuck) moves.push_back({lanes});
            MoveNodes& move = is_stuck ? stuck : moves.back();
            switch (operation.op) {
                case Op::begin_region: ++open_regions; break;
                case Op::end_region: --open_regions; break;
                case Op::fail: move.failures.push_back(lanes); break;
                case Op::emit: take(circuit.emissions[operation.detail], lanes, move); break;
                default: fits = false;
            }
        }
        moves.push_back(stuck);
    }

    void take(const Emission& emission, Node lanes, MoveNodes& move) {
        const Emission*& place = emission.ends ? move.ending : move.onward;
        fits = fits && place == nullptr && emission.is_certain;
        place = &emission;
        if (emission.ends) move.ends = lanes;
    }

    Circuit circuit;
    std::vector<MoveNodes> moves;  ///< The last is `stuck`.
    MoveNodes stuck;
    bool fits = true;
};

class CircuitPatterns final : public PatternReader {
public:
    explicit CircuitPatterns(std::shared_ptr<const MovesOfCircuit> rules)
        : rules_(std::move(rules)), circuit_(rules_->circuit), folder_(circuit_) {}

    [[nodiscard]] std::vector<Control> controls(int mover) override {
        folder_.start({static_cast<std::uint64_t>(mover)}, mover_bit);
        std::vector<Control> controls;
        for (std::size_t index = 0; index < rules_->moves.size(); ++index) {
            const MoveNodes& move = rules_->moves[index];
            if (is(move.legal, false)) continue;
            KeyBits bits{};
            for (const Node node : control_nodes(move)) {
                if (!folder_.fold(node).is_known) bits = either_bits(bits, folder_.fold(node).bits);
            }
            // Being stuck is rare enough to be left unknown.
            const bool is_stuck = index + 1 == rules_->moves.size();
            controls.push_back({index, is_stuck && count_bits(bits) > most_control_bits ? KeyBits() : bits});
        }
        return controls;
    }

    [[nodiscard]] Pattern read(const Control& control, const KeyBits& position) override {
        const MoveNodes& move = rules_->moves[control.move];
        folder_.start(position, either_bits(control.bits, mover_bit));
        if (is(move.legal, false)) return {};
        Pattern pattern{.is_legal = true};
        const auto is_known = [&](Node node) { return folder_.fold(node).is_known; };
        if (!std::ranges::all_of(control_nodes(move), is_known)) return pattern;
        Sequel onward;
        if (move.onward != nullptr) {
            onward = sequel_of(*move.onward).value_or(Sequel());
            for (std::size_t word = 0; word < move.onward->next.size(); ++word) {
                for (const Addend addend : addends_of(move.onward->next[word]))
                    pattern.change[word] += static_cast<std::uint64_t>(folder_.fold(addend.part).value)
                                            << addend.shift;
            }
        }
        folder_.assume(move.legal, true);
        for (const Node failure : move.failures) {
            if (!add_cases(failure, true, {}, pattern)) return pattern;
        }
        pattern.otherwise = add_endings(move, onward, pattern);
        return pattern;
    }

    [[nodiscard]] std::unique_ptr<PatternReader> copy() const override {
        return std::make_unique<CircuitPatterns>(rules_);
    }

private:
    static constexpr KeyBits mover_bit{1};

    struct Addend {
        Node part;
        std::int64_t shift;
    };

    bool is(Node truth, bool value) {
        const Folder::Folded& folded = folder_.fold(truth);
        return folded.is_known && (folded.value != 0) == value;
    }

    /// What a move adds to a word of the key; see `Translator::pack`.
    [[nodiscard]] std::vector<Addend> addends_of(Node word) const {
        std::vector<Addend> addends;
        for (; circuit_.operations[word].op != Op::key_word; word = circuit_.operations[word].operands[0]) {
            const Operation& sum = circuit_.operations[word];
            assert(sum.op == Op::add || sum.op == Op::deposit);
            addends.push_back({sum.operands[1], sum.op == Op::deposit ? sum.detail : 0});
        }
        return addends;
    }

    [[nodiscard]] std::vector<Node> control_nodes(const MoveNodes& move) const {
        std::vector<Node> nodes{move.legal};
        if (move.onward == nullptr) return nodes;
        for (const Emission::Amount& amount : move.onward->amounts)
            nodes.insert(nodes.end(), {amount.fraction.numerator, amount.fraction.denominator});
        for (const Node word : move.onward->next) {
            for (const Addend addend : addends_of(word)) nodes.push_back(addend.part);
        }
        return nodes;
    }

    /// Nothing if it depends on more than is known or assumed.
    std::optional<Sequel> sequel_of(const Emission& emission) {
        Sequel sequel{emission.ends ? Sequel::Kind::ends : Sequel::Kind::goes_on};
        if (emission.amounts.size() > 1) {
            const Folder::Folded top = folder_.fold(emission.amounts[1].fraction.numerator);
            const Folder::Folded bottom = folder_.fold(emission.amounts[1].fraction.denominator);
            if (!top.is_known || !bottom.is_known) return std::nullopt;
            if (bottom.value <= 0 || top.value % bottom.value != 0) return Sequel();
            sequel.gain = top.value / bottom.value;
        }
        if (!emission.ends) return sequel;
        const Folder::Folded sort = folder_.fold(emission.sort);
        if (!sort.is_known) return std::nullopt;
        const auto kind = static_cast<Ending::Kind>(sort.value % 8);
        if (kind == Ending::Kind::win || kind == Ending::Kind::lose)
            sequel.gain = (kind == Ending::Kind::win) == (sort.value / 8 == 0) ? 1 : -1;
        return sequel;
    }

    /// Adds cases for where a truth has this value, and from then on assumes that it has not. Gives false,
    /// and adds nothing, if they would be too many.
    bool add_cases(Node truth, bool value, Sequel sequel, Pattern& pattern) {
        if (is(truth, !value)) return true;
        const std::optional<Folder::Terms> terms = folder_.terms_of(truth, value);
        if (!terms) return false;
        for (const Term& term : *terms) pattern.cases.push_back({term, sequel});
        folder_.assume(truth, !value);
        return true;
    }

    /// Takes the ways to end in written order, so that none need say that the earlier ones did not happen.
    /// Gives the sequel where no case matches.
    Sequel add_endings(const MoveNodes& move, Sequel onward, Pattern& pattern) {
        for (std::vector<Node> ways{move.ends}; !ways.empty();) {
            const Node way = ways.back();
            ways.pop_back();
            if (is(way, false)) continue;
            const std::optional<Sequel> sequel =
                folder_.supposing(way, [&] { return sequel_of(*move.ending); });
            if (sequel && is(way, true)) return *sequel;
            if (sequel && add_cases(way, true, *sequel, pattern)) continue;
            const Node core = folder_.fold(way).is_known ? way : folder_.core_of(way);
            if (folder_.joins_truths(core, Op::bit_or)) {
                const auto [left, right, unused] = circuit_.operations[core].operands;
                ways.insert(ways.end(), {std::max(left, right), std::min(left, right)});
                continue;
            }
            // A full board takes many terms, but a board that is not full takes few.
            if (sequel && ways.empty() && add_cases(way, false, onward, pattern)) return *sequel;
            if (!add_cases(way, true, {}, pattern)) return {};
        }
        return onward;
    }

    std::shared_ptr<const MovesOfCircuit> rules_;
    const Circuit& circuit_;
    Folder folder_;
};

}  // namespace

std::unique_ptr<PatternReader> make_pattern_reader(const Rules& rules) {
    if (rules.layout.words > most_pattern_words) return nullptr;
    auto moves = std::make_shared<const MovesOfCircuit>(rules);
    if (!moves->fits) return nullptr;
    auto reader = std::make_unique<CircuitPatterns>(std::move(moves));
    for (const int mover : {0, 1}) {
        for (const PatternReader::Control& control : reader->controls(mover)) {
            if (count_bits(control.bits) > most_control_bits) return nullptr;
        }
    }
    return reader;
}

}  // namespace whowins::rules::batch
