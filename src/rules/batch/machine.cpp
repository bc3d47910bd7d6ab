// Runs a scheduled circuit. A circuit guesses how large lists and numbers grow in loops; the lanes that
// outgrow it are run again by a roomier one, and only those that fail there too are left over.
#include "rules/batch/machine.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <deque>
#include <numeric>
#include <optional>

#include "rules/batch/fusion.hpp"
#include "rules/batch/kernels.hpp"
#include "rules/batch/schedule.hpp"
#include "rules/batch/translator.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules::batch {
namespace {

constexpr Effort::Reason long_loop{"loops too long for a batch",
                                   "Try fewer turns, or split the move with 'again'."};
constexpr Effort::Reason long_list{"makes a list or a chain of draws too long for a batch",
                                   "Try a loop over a range instead of a list, and one roll for each move."};
constexpr Effort::Reason large_number{"needs numbers, fractions or rolls too large for a batch",
                                      "Try whole numbers instead of fractions, and fewer draws in one move."};

LaneBits without(LaneBits bits, const LaneBits& dropped) {
    for (std::size_t word = 0; word < bits.size(); ++word) bits[word] &= ~dropped[word];
    return bits;
}

void include(LaneBits& bits, const LaneBits& more) {
    for (std::size_t word = 0; word < bits.size(); ++word) bits[word] |= more[word];
}

bool any(const LaneBits& bits) {
    return std::accumulate(bits.begin(), bits.end(), std::uint64_t{0}, std::bit_or()) != 0;
}

/// Turns bits into a list, which lasts until the next call.
class LaneLister {
public:
    LaneLister() { std::iota(all_.begin(), all_.end(), 0); }

    Lanes operator()(const LaneBits& bits) {
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t rises = 0;  // Where a run of lanes begins; 2 stands for more.
        for (std::size_t word = 0, below = 0; word < bits.size(); below = bits[word++] >> 63) {
            const std::uint64_t starts = bits[word] & ~(bits[word] << 1 | below);
            if (starts != 0) first = 64 * word + std::countr_zero(starts);
            if (bits[word] != 0) end = 64 * word + 64 - std::countl_zero(bits[word]);
            rises += (starts != 0 ? 1 : 0) + ((starts & (starts - 1)) != 0 ? 1 : 0);
        }
        if (rises <= 1) return {&all_[first], end - first};
        // Eight lanes at a time: their bits pick a ready-made list.
        std::size_t listed = 0;
        for (std::size_t from = 0; from < end; from += 8) {
            const Eight& eight = eights[bits[from / 64] >> from % 64 & 255];
            std::array<std::uint16_t, 8> lanes = eight.lanes;
            for (std::uint16_t& lane : lanes) lane = static_cast<std::uint16_t>(lane + from);
            std::memcpy(&listed_[listed], lanes.data(), sizeof lanes);
            listed += eight.count;
        }
        return {listed_.data(), listed};
    }

private:
    struct Eight {
        std::array<std::uint16_t, 8> lanes;
        std::uint16_t count;
    };
    static constexpr auto eights = [] {
        std::array<Eight, 256> lists{};
        for (unsigned bits = 0; bits < 256; ++bits) {
            for (std::uint16_t bit = 0; bit < 8; ++bit) {
                if ((bits >> bit & 1) != 0) lists[bits].lanes[lists[bits].count++] = bit;
            }
        }
        return lists;
    }();

    std::array<std::uint16_t, batch_lanes> all_{};
    std::array<std::uint16_t, batch_lanes> listed_{};
};

template <class Visit>
auto with_lane_type(int width, const Visit& visit) {
    return width == 1   ? visit(std::int8_t{})
           : width == 2 ? visit(std::int16_t{})
           : width == 4 ? visit(std::int32_t{})
                        : visit(std::int64_t{});
}

struct Assembly {
    Assembly(const Rules& rules, const BatchPlan& plan, const Job& job, int room)
        : circuit(fuse(translate(rules, plan, job, room))),
          schedule(circuit, plan),
          words(rules.layout.words + job.extra_words(rules.program)) {}

    Circuit circuit;
    Schedule schedule;
    std::size_t words;  ///< Of a lane.
};

class Machine {
public:
    Machine(const Assembly& assembly, Memory& memory, const BatchPlan& plan)
        : circuit_(assembly.circuit),
          schedule_(assembly.schedule),
          words_(assembly.words),
          memory_(memory),
          plan_(plan),
          columns_(schedule_.bytes / sizeof(CacheLine)) {
        std::vector<std::size_t> open;
        for (const Node node : schedule_.order) load(node, open);
    }

    /// Gives the lanes that failed.
    LaneBits expand(const std::uint64_t* keys, std::size_t count, const LaneBits& live, OutcomeSink& sink) {
        keys_ = keys;
        count_ = count;
        working_ = live;
        moved_ = {};
        outgrown = {};
        turns_ = steps_ = 0;
        ++batches_;
        const bool is_short = count <= short_batch;
        for (std::size_t at = 0, end = code_.size(); at < end; ++at) {
            const Instruction& instruction = code_[at];
            if (instruction.kernel != nullptr) {
                instruction.kernel(instruction.arguments, is_short);
            } else {
                at = perform(at, sink);
            }
        }
        return without(live, working_);
    }

    void report(Effort& effort, bool is_roomiest) const {
        const Source& source = *memory_.rules.program.source;
        std::map<std::uint32_t, double> work;
        std::vector<std::uint64_t> runs{batches_};
        for (const Instruction& instruction : code_) {
            const Operation& operation = circuit_.operations[instruction.node];
            const std::uint32_t origin = circuit_.origins[instruction.node];
            const bool is_scalar = operation.op == Op::lookup || operation.op == Op::emit;
            work[origin] += static_cast<double>(runs.back()) * (is_scalar ? 100 : 2 + 3 * operation.width);
            if (operation.op == Op::begin_region || operation.op == Op::begin_loop)
                runs.push_back(instruction.times);
            if (operation.op == Op::end_region || operation.op == Op::end_loop) runs.pop_back();
            const bool is_guess = operation.op == Op::fail && operation.detail != 0;
            if ((operation.op != Op::fail && operation.op != Op::end_loop) || instruction.times == 0 ||
                (is_guess && !is_roomiest))
                continue;
            effort
                .plain_by_blame[{source.place({origin, origin}).line, operation.op == Op::end_loop ? long_loop
                                                                      : is_guess                   ? long_list
                                                                                 : large_number}] +=
                instruction.times;
        }
        for (const auto& [origin, amount] : work)
            effort.work_by_line[origin == 0 ? 0 : source.place({origin, origin}).line] += amount;
        for (const Recall& recall : recalls_) recall.report(effort);
    }

    LaneBits outgrown{};  ///< The failed lanes that more room might serve.

private:
    struct alignas(64) CacheLine {
        std::array<std::byte, 64> bytes;
    };
    struct Instruction {
        Kernel kernel = nullptr;
        Arguments arguments;  ///< For a jump, `detail` is the instruction to go on after.
        Node node;
        Op op;
        std::uint64_t times = 0;  ///< That a scope was entered, or that lanes failed here.
    };
    struct Sender {
        OutcomeBlock block;
        bool ends;
        std::int64_t sort;  ///< Where it is constant.
        const void* sorts;
        int sort_width;
        Kernel sort_equals;
        std::vector<Amounts> earnings{};
        std::vector<const std::uint64_t*> next{};
    };

    void* column(Node node) {
        if (node == no_node || schedule_.offset[node] == Schedule::no_column) return nullptr;
        return columns_.data() + schedule_.offset[node] / sizeof(CacheLine);
    }

    void load(Node node, std::vector<std::size_t>& open) {
        const Operation& operation = circuit_.operations[node];
        const auto [first, second, third] = operation.operands;
        const Node last = second == no_node ? first : second;
        Instruction instruction{nullptr,
                                {column(node), column(first), column(last), column(third), operation.detail},
                                node,
                                operation.op};
        Arguments& arguments = instruction.arguments;
        switch (operation.op) {
            case Op::constant:
                return with_lane_type(operation.width, [&]<class Lane>(Lane) {
                    std::fill_n(static_cast<Lane*>(arguments.result), batch_lanes,
                                static_cast<Lane>(operation.low));
                });
            case Op::lookup:
                arguments.third = circuit_.tables[operation.detail].data();
                arguments.detail = std::ssize(circuit_.tables[operation.detail]) - 1;
                break;
            case Op::emit:
                arguments.detail = std::ssize(senders_);
                load(circuit_.emissions[operation.detail]);
                break;
            case Op::recall:
                arguments.detail = std::ssize(recalls_);
                recalls_.emplace_back(memory_, plan_, operation.detail);
                break;
            case Op::begin_region:
            case Op::begin_loop: open.push_back(code_.size()); break;
            case Op::end_region:
            case Op::end_loop:
                code_[open.back()].arguments.detail = std::ssize(code_);
                arguments.detail = static_cast<std::int64_t>(open.back());
                open.pop_back();
                break;
            default: break;
        }
        if (operation.op >= Op::convert && !keeps_its_place(operation.op)) {
            const bool takes_detail = has_constant(circuit_, operation);
            if (takes_detail) arguments.detail = circuit_.low(second);
            instruction.kernel =
                find_kernel(operation.op, operation.width, circuit_.operations[last].width, takes_detail);
        }
        code_.push_back(instruction);
    }

    void load(const Emission& emission) {
        const auto amounts = [&](const Emission::Amount& amount) -> Amounts {
            const auto [top, bottom] = amount.fraction;
            if (amount.real == no_node)
                return constants_.emplace_back(Rational(circuit_.low(top), circuit_.low(bottom))).for_all();
            if (plan_.amounts == BatchPlan::Form::reals)
                return {.reals = static_cast<const double*>(column(amount.real)), .spread = ~std::size_t{0}};
            return {.numerators = static_cast<const std::int64_t*>(column(top)),
                    .denominators = static_cast<const std::int64_t*>(column(bottom)),
                    .spread = ~std::size_t{0}};
        };
        const int width = circuit_.operations[emission.sort].width;
        Sender& sender = senders_.emplace_back(
            Sender{{.stuck = emission.stuck, .is_certain = emission.is_certain},
                   emission.ends,
                   circuit_.low(emission.sort),
                   circuit_.is_constant(emission.sort) ? nullptr : column(emission.sort),
                   width,
                   find_kernel(Op::equal, 1, width, true)});
        const std::size_t wanted = plan_.amounts == BatchPlan::Form::none ? 0 : emission.amounts.size();
        if (wanted > 0) sender.block.probability = amounts(emission.amounts[0]);
        for (std::size_t index = 1; index < wanted; ++index)
            sender.earnings.push_back(amounts(emission.amounts[index]));
        for (const Node word : emission.next)
            sender.next.push_back(static_cast<const std::uint64_t*>(column(word)));
        sender.block.earnings = sender.earnings;
        sender.block.next = sender.next;
    }

    // Runs an instruction that is no kernel, and gives the one to go on after.
    std::size_t perform(std::size_t at, OutcomeSink& sink) {
        Instruction& instruction = code_[at];
        const Arguments& arguments = instruction.arguments;
        switch (instruction.op) {
            case Op::key_word: {
                const std::size_t words = words_;
                auto* word = static_cast<std::uint64_t*>(arguments.result);
                if (words == 1) std::memcpy(word, keys_, count_ * sizeof *keys_);
                for (std::size_t lane = 0, count = count_; words > 1 && lane < count; ++lane)
                    word[lane] = keys_[lane * words + arguments.detail];
                break;
            }
            case Op::no_move:
                std::memset(arguments.result, 0, batch_lanes);
                for (const std::uint16_t lane : list_(without(working_, moved_)))
                    static_cast<std::uint8_t*>(arguments.result)[lane] = 1;
                break;
            case Op::variable:
            case Op::copy: copy(instruction.node, arguments.first); break;
            case Op::fail: fail(instruction, working(arguments.first), arguments.detail != 0); break;
            case Op::emit: emit(senders_[arguments.detail], working(arguments.first), sink); break;
            case Op::end_move:
                if (const Lanes lanes = list_(working(arguments.first)); !lanes.empty()) sink.end_move(lanes);
                break;
            case Op::recall: {
                LaneBits failed{};
                recalls_[arguments.detail].expand(keys_, list_(working_), sink, moved_, failed);
                working_ = without(working_, failed);
                break;
            }
            case Op::begin_region:
            case Op::begin_loop:
                if (!any(working(arguments.first))) return arguments.detail;
                ++instruction.times;
                break;
            case Op::end_loop: return end_turn(at);
            default: break;
        }
        return at;
    }

    // Lanes are given up well before a limit of the plain evaluator, which then decides.
    std::size_t end_turn(std::size_t at) {
        Instruction& instruction = code_[at];
        const Loop& loop = circuit_.loops[circuit_.operations[instruction.node].detail];
        const LaneBits going = working(instruction.arguments.first);
        for (const auto& [variable, next] : loop.carries) {
            if (column(variable) != nullptr) copy(variable, column(next));
        }
        if (!any(going)) return at;
        steps_ = loop.steps == 0 ? 0 : steps_ + loop.steps;
        if (steps_ > most_steps / 2 || (loop.steps == 0 && ++turns_ > most_items / 2)) {
            fail(instruction, going, false);
            return at;
        }
        if (++code_[instruction.arguments.detail].times % 1024 == 0) memory_.rules.watch.advance();
        return instruction.arguments.detail;
    }

    void copy(Node to, const void* from) {
        std::memcpy(column(to), from, batch_lanes * circuit_.operations[to].width);
    }

    [[nodiscard]] LaneBits working(const void* truths) const {
        LaneBits bits = bits_of_(truths);
        for (std::size_t word = 0; word < bits.size(); ++word) bits[word] &= working_[word];
        return bits;
    }

    void fail(Instruction& instruction, const LaneBits& lanes, bool is_guess) {
        if (!any(lanes)) return;
        instruction.times += list_(lanes).size();
        working_ = without(working_, lanes);
        if (is_guess) include(outgrown, lanes);
    }

    // Sends one block for each ending, or each advance and next mover, found among the lanes.
    void emit(Sender& sender, LaneBits lanes, OutcomeSink& sink) {
        include(moved_, lanes);
        steps_ = 0;
        for (std::size_t word = 0; word < lanes.size();) {
            if (lanes[word] == 0) {
                ++word;
                continue;
            }
            std::int64_t sort = sender.sort;
            LaneBits others{};
            if (sender.sorts != nullptr) {
                const std::size_t first = 64 * word + std::countr_zero(lanes[word]);
                sort = with_lane_type(sender.sort_width, [&]<class Lane>(Lane) -> std::int64_t {
                    return static_cast<const Lane*>(sender.sorts)[first];
                });
                sender.sort_equals({.result = alike_.data(), .first = sender.sorts, .detail = sort},
                                   count_ <= short_batch);
                others = without(lanes, bits_of_(alike_.data()));
            }
            OutcomeBlock& block = sender.block;
            block.lanes = list_(without(lanes, others));
            if (sender.ends) {
                block.ending = {static_cast<Ending::Kind>(sort % 8), static_cast<int>(sort / 8)};
            } else {
                block.flips = (sort & 1) != 0;
                block.advance = sort >> 1;
            }
            sink.outcomes(block);
            lanes = others;
        }
    }

    const Circuit& circuit_;
    const Schedule& schedule_;
    std::size_t words_;
    Memory& memory_;
    const BatchPlan& plan_;
    std::vector<CacheLine> columns_;
    std::vector<Instruction> code_;
    std::deque<Sender> senders_;
    std::deque<FixedAmount> constants_;
    std::deque<Recall> recalls_;
    BitKernel bits_of_ = find_bit_kernel();
    LaneLister list_;
    alignas(64) std::array<std::int8_t, batch_lanes> alike_{};

    const std::uint64_t* keys_ = nullptr;
    std::size_t count_ = 0;
    LaneBits working_{};
    LaneBits moved_{};
    std::uint64_t turns_ = 0;  ///< Of the loops over arguments and draws.
    std::uint64_t steps_ = 0;
    std::uint64_t batches_ = 0;
};

class Compiled final : public BatchProgram {
public:
    Compiled(Memory& memory, BatchPlan plan, const Job& job)
        : memory(memory), plan(std::move(plan)), job_(job) {}

    [[nodiscard]] std::unique_ptr<Expander> expander() const override;

    /// Each is translated when a lane first needs it.
    const Assembly& assembly(int room) const {
        const std::lock_guard lock(translating_);
        if (!assemblies_[room]) assemblies_[room].emplace(memory.rules, plan, job_, room);
        return *assemblies_[room];
    }

    Memory& memory;
    const BatchPlan plan;

private:
    Job job_;
    mutable std::mutex translating_;
    mutable std::array<std::optional<Assembly>, rooms> assemblies_;
};

class Machines final : public Expander {
public:
    explicit Machines(const Compiled& program) : program_(program) {}

    Lanes expand(const std::uint64_t* keys, std::size_t count, OutcomeSink& sink) override {
        LaneBits live{};
        for (std::size_t first = 0; first < count; first += 64)
            live[first / 64] = ~std::uint64_t{0} >> (64 - std::min<std::size_t>(count - first, 64));
        LaneBits left{};
        for (int room = 0;; ++room) {
            if (!machines_[room])
                machines_[room] =
                    std::make_unique<Machine>(program_.assembly(room), program_.memory, program_.plan);
            const LaneBits failed = machines_[room]->expand(keys, count, live, sink);
            live = room + 1 < rooms ? machines_[room]->outgrown : LaneBits{};
            include(left, without(failed, live));
            if (!any(live)) return list_(left);
            const Lanes again = list_(live);
            retried_ += room == 0 ? again.size() : 0;
            for (const std::uint16_t lane : again) sink.restart(lane);
        }
    }

    void report(Effort& effort) const override {
        effort.retried += retried_;
        for (int room = 0; room < rooms && machines_[room]; ++room)
            machines_[room]->report(effort, room + 1 == rooms);
    }

private:
    const Compiled& program_;
    std::array<std::unique_ptr<Machine>, rooms> machines_;
    LaneLister list_;
    std::uint64_t retried_ = 0;
};

std::unique_ptr<Expander> Compiled::expander() const { return std::make_unique<Machines>(*this); }

}  // namespace

std::unique_ptr<BatchProgram> compile(Memory& memory, const BatchPlan& plan, const Job& job) {
    return std::make_unique<Compiled>(memory, plan, job);
}

}  // namespace whowins::rules::batch
