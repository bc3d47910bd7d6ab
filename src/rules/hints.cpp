#include "rules/hints.hpp"

#include <algorithm>
#include <limits>

#include "rules/batch/machine.hpp"
#include "rules/floor_quotient.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

class RulesHintReader final : public HintReader, OutcomeSink {
public:
    RulesHintReader(batch::Memory& memory, Hint hint)
        : layout_(memory.rules.layout),
          expression_(memory.rules.program.hint(hint)->value),
          scale_(hint == Hint::prefer ? 1024 : 1),
          evaluator_(memory.rules.program, memory.rules.watch),
          program_(batch::compile(memory, {}, {.kind = batch::Job::Kind::score, .hint = &expression_})),
          expander_(program_->expander()) {}

    void read(const std::uint64_t* keys, std::size_t count, std::int64_t* scores) override {
        const std::size_t words = layout_.words;
        for (std::size_t first = 0; first < count; first += batch_lanes) {
            scores_ = scores + first;
            const std::uint64_t* batch = keys + first * words;
            for (const std::uint16_t lane :
                 expander_->expand(batch, std::min(batch_lanes, count - first), *this)) {
                const KeyView position(batch + lane * words, words);
                layout_.unpack(position, evaluator_.cells);
                evaluator_.me = layout_.mover(position);
                const Fraction value = evaluator_.lone_value(expression_).number;
                scores_[lane] = score(value.numerator, value.denominator);
            }
        }
    }

private:
    void outcomes(const OutcomeBlock& block) override {
        const Amounts values = block.earnings[0];
        for_each_lane(block.lanes, [&](std::size_t /*index*/, std::size_t lane) {
            scores_[lane] = score(values.numerator(lane), values.denominator(lane));
        });
    }
    void end_move(Lanes /*lanes*/) override {}
    void restart(std::size_t /*lane*/) override {}

    [[nodiscard]] std::int64_t score(std::int64_t numerator, std::int64_t denominator) const {
        using Range = std::numeric_limits<std::int64_t>;
        const __int128 scaled = __int128{numerator} * scale_;
        const __int128 whole = denominator == 1 ? scaled : floor_quotient(scaled, __int128{denominator});
        return static_cast<std::int64_t>(std::clamp<__int128>(whole, Range::min(), Range::max()));
    }

    const Layout& layout_;
    const Expression& expression_;
    std::int64_t scale_;
    Evaluator evaluator_;
    std::unique_ptr<BatchProgram> program_;
    std::unique_ptr<Expander> expander_;
    std::int64_t* scores_ = nullptr;  ///< Of the batch that is running.
};

}  // namespace

std::unique_ptr<HintReader> make_hint_reader(batch::Memory& memory, Hint hint) {
    return std::make_unique<RulesHintReader>(memory, hint);
}

}  // namespace whowins::rules
