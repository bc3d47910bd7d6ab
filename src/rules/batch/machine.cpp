#include "rules/batch/machine.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "rules/batch/kernels.hpp"
#include "rules/batch/schedule.hpp"
#include "rules/value.hpp"

namespace whowins::rules::batch {
namespace {

using Mask = std::array<std::uint8_t, batch_lanes>;
using LaneList = std::array<std::uint16_t, batch_lanes>;

constexpr auto set_bits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> lists{};
    for (unsigned bits = 0; bits < 256; ++bits) {
        for (std::uint16_t bit = 0, listed = 0; bit < 8; ++bit) {
            if ((bits >> bit & 1) != 0) lists[bits][listed++] = bit;
        }
    }
    return lists;
}();

template <class Lane>
void fill(void* column, std::int64_t value) {
    std::fill_n(static_cast<Lane*>(column), batch_lanes, static_cast<Lane>(value));
}

class Machine final : public Expander {
public:
    Machine(const Circuit& circuit, const Schedule& schedule, std::size_t key_words)
        : key_words_(key_words), memory_(schedule.bytes / sizeof(CacheLine)) {
        std::iota(all_lanes_.begin(), all_lanes_.end(), 0);
        std::vector<std::size_t> open;
        for (const Node node : schedule.order) load(circuit, schedule, node, open);
    }

    Lanes expand(const std::uint64_t* keys, std::size_t count, OutcomeSink& sink) override {
        count_ = count;
        moves_ = 0;
        std::fill_n(failed_.begin(), count, 0);
        std::fill(failed_.begin() + count, failed_.end(), 1);
        has_move_.fill(0);
        const bool is_short = count <= short_batch;
        for (std::size_t at = 0; at < code_.size(); ++at) {
            const Instruction& instruction = code_[at];
            if (instruction.kernel != nullptr) {
                instruction.kernel(instruction.arguments, is_short);
            } else {
                at = perform(at, keys, sink);
            }
        }
        std::fill(failed_.begin() + count, failed_.end(), 0);
        return list(failed_);
    }

private:
    struct alignas(64) CacheLine {
        std::array<std::byte, 64> bytes;
    };
    struct Instruction {
        Kernel kernel = nullptr;
        Arguments arguments;  ///< For a jump, `detail` is the instruction to go on after.
        Op op = Op::constant;
        std::int32_t turns = 0;
    };
    struct Columns {
        bool ends;
        const std::int64_t* sort;
        bool one_sort;
        FractionColumn probability{};
        std::vector<FractionColumn> earnings{};
        std::vector<const std::uint64_t*> next{};
    };

    void* column(const Schedule& schedule, Node node) {
        return node == no_node ? nullptr : memory_.data() + schedule.offset[node] / sizeof(CacheLine);
    }

    void load(const Circuit& circuit, const Schedule& schedule, Node node, std::vector<std::size_t>& open) {
        const Operation& operation = circuit.operations[node];
        const auto [first, second, third] = operation.operands;
        Arguments arguments{column(schedule, node), column(schedule, first),
                            column(schedule, second == no_node ? first : second), column(schedule, third),
                            operation.detail};
        Kernel kernel = nullptr;
        if (operation.op == Op::constant) {
            const int width = operation.width;
            (width == 1   ? fill<std::int8_t>
             : width == 2 ? fill<std::int16_t>
             : width == 4 ? fill<std::int32_t>
                          : fill<std::int64_t>)(arguments.result, operation.low);
            return;
        }
        if (operation.op >= Op::convert && operation.op < Op::fail) {
            kernel = find_kernel(operation.op, operation.width, circuit.operations[first].width);
        }
        if (operation.op == Op::lookup) {
            arguments.third = circuit.tables[operation.detail].data();
            arguments.detail = std::ssize(circuit.tables[operation.detail]) - 1;
        }
        if (operation.op == Op::emit) load_emission(circuit, schedule, circuit.emissions[operation.detail]);
        if (operation.op == Op::begin_region || operation.op == Op::begin_loop) open.push_back(code_.size());
        if (operation.op == Op::end_region || operation.op == Op::end_loop) {
            code_[open.back()].arguments.detail = std::ssize(code_);
            open.pop_back();
        }
        if (operation.op == Op::end_loop) {
            arguments.detail = static_cast<std::int64_t>(open.back());
            open.pop_back();
        }
        code_.push_back({kernel, arguments, operation.op});
    }

    void load_emission(const Circuit& circuit, const Schedule& schedule, const Emission& emission) {
        const auto wholes = [&](Node node) {
            return static_cast<const std::int64_t*>(column(schedule, node));
        };
        const auto fractions = [&](Ratio ratio) {
            return FractionColumn{wholes(ratio.numerator), wholes(ratio.denominator)};
        };
        Columns columns{emission.ends, wholes(emission.sort), circuit.is_constant(emission.sort),
                        fractions(emission.probability)};
        for (const Ratio amount : emission.earnings) columns.earnings.push_back(fractions(amount));
        for (const Node word : emission.next)
            columns.next.push_back(static_cast<const std::uint64_t*>(column(schedule, word)));
        emissions_.push_back(std::move(columns));
    }

    // Runs an instruction that is no kernel, and gives the one to go on after.
    std::size_t perform(std::size_t at, const std::uint64_t* keys, OutcomeSink& sink) {
        Instruction& instruction = code_[at];
        const Arguments& arguments = instruction.arguments;
        auto* truths = static_cast<std::uint8_t*>(arguments.result);
        const auto* lanes = static_cast<const std::uint8_t*>(arguments.first);
        switch (instruction.op) {
            case Op::key_word:
                if (key_words_ == 1) std::memcpy(arguments.result, keys, count_ * sizeof *keys);
                for (std::size_t lane = 0, count = count_, words = key_words_; words > 1 && lane < count;
                     ++lane) {
                    static_cast<std::uint64_t*>(arguments.result)[lane] =
                        keys[lane * words + arguments.detail];
                }
                break;
            case Op::live:
                std::fill_n(truths, batch_lanes, 0);
                std::fill_n(truths, count_, 1);
                break;
            case Op::no_move:
                std::transform(has_move_.begin(), has_move_.end(), truths, [](auto has) { return has ^ 1; });
                break;
            case Op::fail: include(failed_, lanes); break;
            case Op::emit: emit(emissions_[arguments.detail], list(working(lanes)), sink); break;
            case Op::end_move:
                include(has_move_, lanes);
                sink.end_move(list(working(lanes)), arguments.detail != 0);
                if (++moves_ > most_items) std::fill_n(failed_.begin(), count_, 1);
                break;
            case Op::begin_region: return count_set(working(lanes)) == 0 ? arguments.detail : at;
            case Op::begin_loop: fill<std::int32_t>(arguments.result, instruction.turns = 0); break;
            case Op::end_loop: {
                Instruction& head = code_[arguments.detail];
                fill<std::int32_t>(head.arguments.result, ++head.turns);
                return arguments.detail;
            }
            default: break;
        }
        return at;
    }

    // The lanes of a mask that have not failed; those without a position count as failed.
    [[nodiscard]] Mask working(const std::uint8_t* lanes) const {
        Mask mask;
        for (std::size_t lane = 0; lane < batch_lanes; ++lane) mask[lane] = lanes[lane] & (failed_[lane] ^ 1);
        return mask;
    }

    static void include(Mask& mask, const std::uint8_t* __restrict more) {
        for (std::size_t lane = 0; lane < batch_lanes; ++lane) mask[lane] |= more[lane] & 1;
    }

    static std::size_t count_set(const Mask& mask) {
        std::uint64_t sums = 0;
        for (std::size_t lane = 0; lane < batch_lanes; lane += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &mask[lane], 8);
            sums += eight;
        }
        constexpr std::uint64_t even_bytes = 0x00FF00FF00FF00FF;
        return ((sums & even_bytes) + (sums >> 8 & even_bytes)) * 0x0001000100010001 >> 48;
    }

    Lanes list(const Mask& mask) {
        const std::size_t set = count_set(mask);
        if (set == 0 || set == count_) return {all_lanes_.data(), set};
        // Eight lanes at a time: their bits pick a ready-made list.
        for (std::size_t first = 0, listed = 0; listed < set; first += 8) {
            std::uint64_t eight = 0;
            std::memcpy(&eight, &mask[first], 8);
            std::array<std::uint16_t, 8> lanes = set_bits[eight * 0x0102040810204080 >> 56];
            for (std::uint16_t& lane : lanes) lane = static_cast<std::uint16_t>(lane + first);
            std::memcpy(&listed_[listed], lanes.data(), sizeof lanes);
            listed += eight * 0x0101010101010101 >> 56;
        }
        return {listed_.data(), set};
    }

    // Sends one block for each ending, or each advance and next mover, found among the lanes.
    void emit(const Columns& columns, Lanes lanes, OutcomeSink& sink) {
        while (!lanes.empty()) {
            const std::int64_t sort = columns.sort[lanes[0]];
            std::int64_t differences = 0;
            for (std::size_t i = 0; i < lanes.size() && !columns.one_sort; ++i)
                differences |= columns.sort[lanes[i]] ^ sort;
            OutcomeBlock block{lanes, {}, false, 0, columns.probability, columns.earnings, columns.next};
            std::size_t others = 0;
            if (differences != 0) {
                std::size_t alike = 0;
                for (const std::uint16_t lane : lanes) {
                    alike_[alike] = listed_[others] = lane;
                    ++(columns.sort[lane] == sort ? alike : others);
                }
                block.lanes = {alike_.data(), alike};
            }
            if (columns.ends) {
                block.ending = {static_cast<Ending::Kind>(sort % 8), static_cast<int>(sort / 8)};
            } else {
                block.flips = (sort & 1) != 0;
                block.advance = sort >> 1;
            }
            sink.outcomes(block);
            lanes = {listed_.data(), others};
        }
    }

    std::size_t key_words_;
    std::vector<CacheLine> memory_;
    std::vector<Instruction> code_;
    std::vector<Columns> emissions_;
    std::size_t count_ = 0;
    std::uint64_t moves_ = 0;
    Mask failed_{};
    Mask has_move_{};
    LaneList all_lanes_{};
    LaneList listed_{};
    LaneList alike_{};
};

class Assembled final : public BatchProgram {
public:
    Assembled(Circuit circuit, std::size_t key_words)
        : circuit_(std::move(circuit)), schedule_(circuit_), key_words_(key_words) {}

    [[nodiscard]] std::unique_ptr<Expander> expander() const override {
        return std::make_unique<Machine>(circuit_, schedule_, key_words_);
    }

private:
    Circuit circuit_;
    Schedule schedule_;
    std::size_t key_words_;
};

}  // namespace

std::unique_ptr<BatchProgram> assemble(Circuit circuit, std::size_t key_words) {
    return std::make_unique<Assembled>(std::move(circuit), key_words);
}

}  // namespace whowins::rules::batch
