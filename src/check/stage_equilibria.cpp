// The one-deviation principle: where play must end, strategies are subgame perfect exactly if no player gains
// by changing a single choice. Bounded claims are held to that within their promised error.
#include "check/stage_equilibria.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>

#include "check/failure.hpp"
#include "model/payoffs.hpp"
#include "numbers/interval.hpp"

namespace whowins::check {
namespace {

class StageChecker {
public:
    using Worth = std::vector<Number>;

    StageChecker(const StagedGame& game, const std::function<StageClaim(KeyView)>& claim, Watch& watch)
        : game_(game), players_(game.players().size()), claim_(claim), watch_(watch) {}

    Verification confirm(const Worth& value) {
        watch_.begin("verifying", "positions");
        const Worth start = worth_of(game_.first_steps());
        for (std::size_t player = 0; player < players_; ++player) {
            if (exceeds(start[player], value[player]) || exceeds(value[player], start[player]))
                fail("the start is not worth the value that was given");
        }
        for (; !waiting_.empty(); waiting_.pop_front()) {
            confirm_position(waiting_.front());
            watch_.advance(1);
        }
        Verification found{{fmt::format(
            "Replaying the rules at {}: the mixes are worth the value{}, and no choice gains against them.",
            counted(claims_.size(), "position"), is_bounded_ ? " to within 1e-9" : "")}};
        if (!must_end()) {
            found.unconfirmed.emplace_back(
                "Play can go on for ever, and then other values might pass the same test; those were not "
                "ruled out.");
        }
        return found;
    }

private:
    struct Known {
        StageClaim claim;
        /// For each joint choice that can neither end nor discount the game, where it leads.
        std::vector<std::vector<const Known*>> lasting{};
        mutable bool ends = false;
    };

    Known& known(const Key& position) {
        auto entry = claims_.find(position);
        if (entry == claims_.end()) {
            entry = claims_.emplace(position, Known{claim_(position)}).first;
            waiting_.push_back(position);
            met_.push_back(&entry->second);
            is_bounded_ = is_bounded_ || !entry->second.claim.value[0].is_exact();
        }
        return entry->second;
    }

    Worth worth_of(const std::vector<Step>& steps) {
        Worth worth(players_);
        for (const Step& step : steps) {
            const std::vector<Rational> paid = payment(step, players_);
            const Worth& later = step.ending ? Worth(players_) : known(step.next).claim.value;
            for (std::size_t player = 0; player < players_; ++player)
                worth[player] += step.probability * (paid[player] + step.discount * later[player]);
        }
        return worth;
    }

    static bool exceeds(const Number& left, const Number& right) {
        if (left.is_exact() && right.is_exact()) return left.constant() > right.constant();
        return left.to_double() - right.to_double() >
               promised_error * std::max(1.0, std::abs(right.to_double()));
    }

    std::vector<std::vector<Rational>> shares_at(const Stage& stage, const StageClaim& claim,
                                                 const Key& position) const {
        std::vector<std::vector<Rational>> shares;
        for (const int player : stage.choosers) {
            std::vector<Rational>& own = shares.emplace_back(stage.choices[shares.size()].size());
            Rational total;
            for (const auto& [choice, share] : claim.mixes[player]) {
                if (choice < own.size() && share.sign() > 0) total += own[choice] = share;
            }
            if (total != 1) fail(fmt::format("a mix at {} does not add to 1", game_.describe(position)));
        }
        return shares;
    }

    void confirm_position(const Key& position) {
        const std::unique_ptr<Stage> stage = game_.stage(position);
        Known& here = known(position);
        const std::vector<std::vector<Rational>> shares = shares_at(*stage, here.claim, position);
        Worth played(players_);
        std::vector<Worth> alone;  // What each choice pays its chooser against the others' mixes.
        for (const Strings& choices : stage->choices) alone.emplace_back(choices.size());
        for (std::size_t joint = 0; joint < stage->size(); ++joint) {
            const std::vector<Step> steps = stage->steps(joint);
            const Worth worth = worth_of(steps);
            note_if_lasting(steps, here);
            const auto chance_without = [&](std::size_t left_out) {
                Rational chance = 1;
                for (std::size_t chooser = 0; chooser < shares.size(); ++chooser) {
                    if (chooser != left_out) chance *= shares[chooser][stage->choice_in(joint, chooser)];
                }
                return chance;
            };
            for (std::size_t chooser = 0; chooser < shares.size(); ++chooser)
                alone[chooser][stage->choice_in(joint, chooser)] +=
                    chance_without(chooser) * worth[stage->choosers[chooser]];
            for (std::size_t player = 0; player < players_; ++player)
                played[player] += chance_without(shares.size()) * worth[player];
            watch_.advance();
        }
        const Worth& value = here.claim.value;
        for (std::size_t player = 0; player < players_; ++player) {
            if (exceeds(played[player], value[player]) || exceeds(value[player], played[player]))
                fail(fmt::format("the mixes at {} are not worth its value", game_.describe(position)));
        }
        for (std::size_t chooser = 0; chooser < shares.size(); ++chooser) {
            for (std::size_t choice = 0; choice < alone[chooser].size(); ++choice) {
                if (exceeds(alone[chooser][choice], value[stage->choosers[chooser]]))
                    fail(fmt::format("{} gains at {}", stage->choices[chooser][choice],
                                     game_.describe(position)));
            }
        }
    }

    void note_if_lasting(const std::vector<Step>& steps, Known& here) {
        if (std::ranges::any_of(steps, [](const Step& step) { return step.ending || step.discount != 1; }))
            return;
        std::vector<const Known*>& targets = here.lasting.emplace_back();
        for (const Step& step : steps) targets.push_back(&known(step.next));
    }

    // Play must end from a position if each of its choices may lead to one from which it must.
    [[nodiscard]] bool must_end() const {
        std::vector<const Known*> open(met_.rbegin(), met_.rend());
        const auto may_end = [](const std::vector<const Known*>& targets) {
            return std::ranges::any_of(targets, &Known::ends);
        };
        for (std::size_t before = SIZE_MAX; !open.empty() && open.size() < before;) {
            before = open.size();
            for (const Known* position : open)
                position->ends = std::ranges::all_of(position->lasting, may_end);
            std::erase_if(open, std::mem_fn(&Known::ends));
            watch_.advance();
        }
        return open.empty();
    }

    const StagedGame& game_;
    std::size_t players_;
    const std::function<StageClaim(KeyView)>& claim_;
    Watch& watch_;
    std::map<Key, Known> claims_;
    std::vector<const Known*> met_;
    std::deque<Key> waiting_;
    bool is_bounded_ = false;
};

}  // namespace

Verification confirm_stages(const StagedGame& game, const std::function<StageClaim(KeyView)>& claim,
                            const std::vector<Number>& value, Watch& watch) {
    return StageChecker(game, claim, watch).confirm(value);
}

}  // namespace whowins::check
