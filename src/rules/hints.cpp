#include "rules/hints.hpp"

#include <algorithm>
#include <limits>

#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

class RulesHintReader final : public HintReader {
public:
    RulesHintReader(batch::Memory& memory, Hint hint)
        : rules_(memory.rules), hint_(hint), evaluator_(rules_.program, rules_.watch) {}

    void read(const std::uint64_t* keys, std::size_t count, std::int64_t* scores) override {
        const std::size_t words = rules_.layout.words;
        for (std::size_t index = 0; index < count; ++index)
            scores[index] = score({keys + index * words, words});
    }

private:
    std::int64_t score(KeyView position) {
        rules_.layout.unpack(position, evaluator_.cells);
        evaluator_.me = rules_.layout.mover(position);
        const Fraction hint = evaluator_.lone_value(rules_.program.hint(hint_)->value).number;
        if (hint_ == Hint::at_least) return hint.numerator;
        const __int128 scaled = static_cast<__int128>(hint.numerator) * 1024;
        const __int128 floor = scaled / hint.denominator - (scaled % hint.denominator < 0 ? 1 : 0);
        using Limits = std::numeric_limits<std::int64_t>;
        return static_cast<std::int64_t>(std::clamp<__int128>(floor, Limits::min(), Limits::max()));
    }

    const batch::Rules& rules_;
    Hint hint_;
    Evaluator evaluator_;
};

}  // namespace

std::unique_ptr<HintReader> make_hint_reader(batch::Memory& memory, Hint hint) {
    return std::make_unique<RulesHintReader>(memory, hint);
}

}  // namespace whowins::rules
