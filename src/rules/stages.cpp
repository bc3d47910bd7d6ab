// A position may have thousands of joint choices, so the lanes of a batch are its choices, and not positions.
// Which choices are legal is left to the plain evaluator, and remembered for the variables that decide it.
// Wherever a lane fails, the whole position is run plainly, so errors are those of a `Stage`.
#include "rules/stages.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "base/hash.hpp"
#include "rules/batch/machine.hpp"
#include "rules/footprint.hpp"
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

/// The legal choices of one rule.
struct Offer {
    std::size_t rule;
    std::vector<std::size_t> sizes{};  ///< By chooser.
    /// For each chooser, choice and argument, its place in its list.
    std::vector<std::vector<std::uint64_t>> places{};
};
/// Empty where the mover is stuck.
using Menu = std::vector<Offer>;

class RulesStageExpander final : public StageExpander, OutcomeSink {
public:
    RulesStageExpander(batch::Memory& memory, std::size_t plain_choices)
        : memory_(memory),
          program_(memory.rules.program),
          layout_(memory.rules.layout),
          plain_choices_(plain_choices),
          heading_bits_(layout_.bits_of(variables_in_headings(program_))),
          runners_(program_.moves.size()) {}

    void expand(KeyView position) override {
        if (plain_choices_ > 0 || !expand_in_batches(position)) expand_plainly(position);
    }

private:
    struct Runner {
        std::unique_ptr<BatchProgram> program;
        std::unique_ptr<Expander> expander;
    };

    void clear() {
        sizes.clear();
        first.assign(1, 0);
        next.clear();
        terms_of.clear();
    }

    void expand_plainly(KeyView position) {
        MoveLister lister(program_, layout_, memory_.rules.watch, position, program_.moves);
        lister.require_way_on();
        clear();
        together = lister.is_together();
        stuck = lister.is_stuck();
        for (const auto& legal : lister.choices()) sizes.push_back(stuck ? 1 : legal.size());
        // A position with many choices repays compiling by itself.
        if (plain_choices_ > 0 && lister.size() >= plain_choices_) {
            plain_choices_ = 0;
            return expand(position);
        }
        plain_choices_ -= std::min(plain_choices_, lister.size());
        for (std::size_t joint = 0; joint < lister.size(); ++joint) {
            for (Step& step : lister.outcomes<Step>(joint)) {
                step.next.resize(layout_.words);
                next.insert(next.end(), step.next.begin(), step.next.end());
                terms_of.push_back(number({step.probability, step.discount, step.ending, step.earnings}));
            }
            close_choice(terms_of.size());
            if (joint % 1024 == 1023) memory_.rules.watch.advance();
        }
    }

    void close_choice(std::size_t steps) {
        if (steps > UINT32_MAX)
            throw Error(ErrorCode::limit, "a position has more than the limit of 4.2 billion outcomes");
        first.push_back(static_cast<std::uint32_t>(steps));
    }

    const Menu& menu_at(KeyView position) {
        constexpr std::size_t most_places = 1 << 21;  // 16 MB, past which all are forgotten.
        constexpr std::size_t places_a_menu = 32;     // What an empty one takes.
        heading_.assign(position.begin(), position.end());
        for (std::size_t word = 0; word < layout_.words; ++word) heading_[word] &= heading_bits_[word];
        if (const auto found = menus_.find(heading_); found != menus_.end()) return found->second;
        if (kept_places_ > most_places) {
            menus_.clear();
            kept_places_ = 0;
        }
        const MoveLister lister(program_, layout_, memory_.rules.watch, position, program_.moves);
        Menu menu;
        for (const auto& legal : lister.choices()) {
            for (const MoveLister::Choice& choice : legal) {
                const std::size_t rule = choice.rule - program_.moves.data();
                const bool is_new_rule = menu.empty() || menu.back().rule != rule;
                Offer& offer = is_new_rule ? menu.emplace_back(Offer{rule}) : menu.back();
                if (is_new_rule || &choice == legal.data()) {
                    offer.sizes.push_back(0);
                    offer.places.emplace_back();
                }
                ++offer.sizes.back();
                std::ranges::copy(lister.places_of(choice), std::back_inserter(offer.places.back()));
                kept_places_ += choice.arguments.size();
            }
        }
        kept_places_ += places_a_menu;
        return menus_[heading_] = std::move(menu);
    }

    bool expand_in_batches(KeyView position) {
        const Menu& menu = menu_at(position);
        if (menu.empty()) return false;
        clear();
        together = program_.moves[menu[0].rule].is_together;
        stuck = false;
        for (const Offer& offer : menu) {
            if (!run(offer, position)) return false;
        }
        sizes = together ? menu[0].sizes : std::vector<std::size_t>{first.size() - 1};
        return true;
    }

    bool run(const Offer& offer, KeyView position) {
        const batch::Job job{batch::Job::Kind::choice, &program_.moves[offer.rule]};
        Runner& runner = runners_[offer.rule];
        if (!runner.program) {
            runner.program = batch::compile(memory_, {}, job);
            runner.expander = runner.program->expander();
        }
        const std::size_t stride = layout_.words + job.extra_words(program_);
        lanes_.resize(batch_lanes * stride);
        chosen_.assign(offer.sizes.size(), 0);
        std::size_t left =
            std::accumulate(offer.sizes.begin(), offer.sizes.end(), std::size_t{1}, std::multiplies());
        for (std::size_t count = 0; left > 0; left -= count) {
            count = std::min(left, batch_lanes);
            fill_lanes(offer, position, count, stride);
            found_.clear();
            found_next_.clear();
            std::fill_n(counts_.begin(), count, 0);
            if (!runner.expander->expand(lanes_.data(), count, *this).empty()) return false;
            sort_by_lane(count);
            if (++batches_ % 256 == 0) memory_.rules.watch.advance();
        }
        return true;
    }

    // Within a row of the matrix only the last chooser's choice changes, so each word is written a row at a
    // time.
    void fill_lanes(const Offer& offer, KeyView position, std::size_t count, std::size_t stride) {
        const std::size_t arguments = program_.moves[offer.rule].arguments.size();
        const std::size_t last = chosen_.size() - 1;
        const auto repeat = [&](std::uint64_t* to, std::uint64_t word, std::size_t times) {
            for (std::size_t lane = 0; lane < times; ++lane) to[lane * stride] = word;
        };
        for (std::size_t word = 0; word < position.size(); ++word)
            repeat(&lanes_[word], position[word], count);
        for (std::size_t lane = 0, row = 0; lane < count; lane += row) {
            row = std::min(count - lane, offer.sizes[last] - chosen_[last]);
            for (std::size_t argument = 0; argument < arguments; ++argument) {
                std::uint64_t* to = &lanes_[lane * stride + position.size() + argument];
                for (std::size_t chooser = 0; chooser < last; ++chooser, to += arguments)
                    repeat(to, offer.places[chooser][chosen_[chooser] * arguments + argument], row);
                const std::uint64_t* from = &offer.places[last][chosen_[last] * arguments + argument];
                for (std::size_t along = 0; along < row; ++along)
                    to[along * stride] = from[along * arguments];
            }
            chosen_[last] += row;
            for (std::size_t chooser = last; chooser > 0 && chosen_[chooser] == offer.sizes[chooser];
                 --chooser) {
                chosen_[chooser] = 0;
                ++chosen_[chooser - 1];
            }
        }
    }

    void outcomes(const OutcomeBlock& block) override {
        const std::size_t count = block.lanes.size();
        const std::size_t words = layout_.words;
        const std::size_t before = found_.size();
        found_.resize(before + count);
        found_next_.resize((before + count) * words);
        Found* found = &found_[before];
        const bool varies =
            block.probability.spread != 0 ||
            std::ranges::any_of(block.earnings, [](const Amounts& of) { return of.spread != 0; });
        const std::uint32_t shared = varies ? 0 : number(block, 0);
        for_each_lane(block.lanes, [&](std::size_t index, std::size_t lane) {
            found[index] = {varies ? number(block, lane) : shared, static_cast<std::uint32_t>(lane)};
            ++counts_[lane];
        });
        for (std::size_t word = 0; word < block.next.size(); ++word) {
            std::uint64_t* to = &found_next_[before * words + word];
            const std::uint64_t* from = block.next[word];
            for_each_lane(block.lanes,
                          [&](std::size_t index, std::size_t lane) { to[index * words] = from[lane]; });
        }
    }
    void end_move(Lanes /*lanes*/) override {}
    void restart(std::size_t lane) override {
        counts_[lane] = 0;
        for (Found& found : found_) found.lane = found.lane == lane ? dropped : found.lane;
    }

    void sort_by_lane(std::size_t count) {
        const std::size_t words = layout_.words;
        const std::size_t choices = first.size();
        std::size_t steps = first.back();
        first.resize(choices + count - 1);
        for (std::size_t lane = 0; lane < count; ++lane) {
            first[choices + lane - 1] = static_cast<std::uint32_t>(steps);
            steps += std::exchange(counts_[lane], static_cast<std::uint32_t>(steps));
        }
        close_choice(steps);
        terms_of.resize(steps);
        next.resize(steps * words);
        for (std::size_t index = 0; index < found_.size(); ++index) {
            if (found_[index].lane == dropped) continue;
            const std::size_t step = counts_[found_[index].lane]++;
            terms_of[step] = found_[index].terms;
            next[step * words] = found_next_[index * words];
            for (std::size_t word = 1; word < words; ++word)
                next[step * words + word] = found_next_[index * words + word];
        }
    }

    // Terms are known by their raw parts, which saves reducing fractions.
    std::uint32_t number(const OutcomeBlock& block, std::size_t lane) {
        parts_.assign(1, static_cast<std::uint64_t>(block.ending.player) << 8 |
                             static_cast<std::uint64_t>(block.ending.kind));
        bool is_large = false;
        const auto add = [&](const Amounts& amounts) {
            is_large = is_large || amounts.large != nullptr;
            parts_.push_back(amounts.numerator(lane));
            parts_.push_back(amounts.denominator(lane));
        };
        add(block.probability);
        std::ranges::for_each(block.earnings, add);
        if (const auto found = raw_numbers_.find(parts_); found != raw_numbers_.end() && !is_large)
            return found->second;
        Terms wanted{block.probability.exact(lane), block.earnings.back().exact(lane), block.ending};
        for (const Amounts& amounts : block.earnings.first(block.earnings.size() - 1))
            wanted.earnings.push_back(amounts.exact(lane));
        if (std::ranges::all_of(wanted.earnings, [](const Rational& amount) { return amount == 0; }))
            wanted.earnings.clear();
        return is_large ? number(wanted) : raw_numbers_[parts_] = number(wanted);
    }

    std::uint32_t number(const Terms& wanted) {
        const auto [entry, is_new] = numbers_.try_emplace(wanted, terms.size());
        if (is_new) terms.push_back(wanted);
        return entry->second;
    }

    /// A step of this batch, in the order that it came.
    struct Found {
        std::uint32_t terms;
        std::uint32_t lane;
    };
    static constexpr std::uint32_t dropped = batch_lanes;

    batch::Memory& memory_;
    const Program& program_;
    const Layout& layout_;
    std::size_t plain_choices_;  ///< Still to be run before batches are worth compiling.

    Key heading_bits_;
    Key heading_;
    std::unordered_map<Key, Menu, WordsHash> menus_;
    std::size_t kept_places_ = 0;

    std::vector<Runner> runners_;      ///< By rule.
    std::vector<std::size_t> chosen_;  ///< The joint choice of the next lane.
    std::vector<std::uint64_t> lanes_;
    std::vector<Found> found_;
    std::vector<std::uint64_t> found_next_;
    std::array<std::uint32_t, batch_lanes> counts_{};
    std::uint64_t batches_ = 0;

    Key parts_;
    std::unordered_map<Key, std::uint32_t, WordsHash> raw_numbers_;
    std::unordered_map<Terms, std::uint32_t, TermsHash> numbers_;
};

}  // namespace

std::unique_ptr<StageExpander> make_stage_expander(batch::Memory& memory, std::size_t plain_choices) {
    return std::make_unique<RulesStageExpander>(memory, plain_choices);
}

}  // namespace whowins::rules
