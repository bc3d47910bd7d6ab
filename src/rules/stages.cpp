#include "rules/stages.hpp"

#include <unordered_map>

#include "base/hash.hpp"
#include "rules/plain/moves.hpp"

namespace whowins::rules {
namespace {

struct TermsHash {
    std::size_t operator()(const Terms& terms) const {
        std::uint64_t hash = mix(mix(terms.probability.hash(), terms.discount.hash()), terms.ending.player);
        for (const Rational& amount : terms.earnings) hash = mix(hash, amount.hash());
        return hash;
    }
};

class RulesStageExpander final : public StageExpander {
public:
    explicit RulesStageExpander(batch::Memory& memory) : rules_(memory.rules) {}

    void expand(KeyView position) override {
        MoveLister lister(rules_.program, rules_.layout, rules_.watch, position, rules_.program.moves);
        lister.require_way_on();
        together = lister.is_together();
        stuck = lister.is_stuck();
        sizes.clear();
        for (const auto& legal : lister.choices()) sizes.push_back(stuck ? 1 : legal.size());
        first.assign(1, 0);
        next.clear();
        terms_of.clear();
        for (std::size_t joint = 0; joint < lister.size(); ++joint) {
            for (Step& step : lister.outcomes<Step>(joint)) {
                step.next.resize(rules_.layout.words);
                next.insert(next.end(), step.next.begin(), step.next.end());
                terms_of.push_back(number({step.probability, step.discount, step.ending, step.earnings}));
            }
            first.push_back(static_cast<std::uint32_t>(terms_of.size()));
        }
    }

private:
    std::uint32_t number(const Terms& wanted) {
        const auto [entry, is_new] = numbers_.try_emplace(wanted, terms.size());
        if (is_new) terms.push_back(wanted);
        return entry->second;
    }

    const batch::Rules& rules_;
    std::unordered_map<Terms, std::uint32_t, TermsHash> numbers_;
};

}  // namespace

std::unique_ptr<StageExpander> make_stage_expander(batch::Memory& memory) {
    return std::make_unique<RulesStageExpander>(memory);
}

}  // namespace whowins::rules
