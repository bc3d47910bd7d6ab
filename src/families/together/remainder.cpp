// The engine solves games of turns in which endless play is worth 0. So a prize is paid as earnings, measured
// from each player's share of a draw.
#include "families/together/remainder.hpp"

#include <cassert>
#include <mutex>

#include "check/game_values.hpp"
#include "families/turns/solved_game.hpp"
#include "model/payoffs.hpp"

namespace whowins::together {
namespace {

Rational worth_of_endless_play(const Game& game) {
    const auto players = static_cast<std::int64_t>(game.players().size());
    return game.scoring() == Scoring::prize && players > 1 ? Rational(1, players) : 0;
}

class RemainingGame final : public Game {
public:
    RemainingGame(const StagedGame& game, Fixing fixing, std::vector<Key> starts)
        : game_(game),
          fixing_(std::move(fixing)),
          starts_(std::move(starts)),
          endless_(worth_of_endless_play(game)) {}

    [[nodiscard]] const Strings& players() const override { return game_.players(); }
    [[nodiscard]] Scoring scoring() const override {
        return players().size() == 2 && game_.scoring() != Scoring::earnings ? Scoring::zero_sum
                                                                             : Scoring::earnings;
    }
    [[nodiscard]] std::size_t key_words() const override { return game_.key_words(); }
    [[nodiscard]] std::string describe(KeyView position) const override { return game_.describe(position); }

    [[nodiscard]] std::vector<Outcome<Key>> start() const override {
        std::vector<Outcome<Key>> outcomes;
        for (const Key& position : starts_) outcomes.push_back({1 / Rational(starts_.size()), position});
        for (const Step& step : starts_.empty() ? game_.first_steps() : std::vector<Step>())
            add(1, {step.probability, step.discount, step.ending, step.earnings}, step.next, outcomes);
        return outcomes;
    }

    [[nodiscard]] int mover(KeyView position) const override {
        if (const int chooser = game_.chooser(position); chooser != everyone) return chooser;
        const std::unique_ptr<Stage> stage = game_.stage(position);
        for (const int player : stage->choosers) {
            if (stage->choices[player].size() > 1 && !fixing_.mix(position, player)) return player;
        }
        return 0;
    }

    [[nodiscard]] Turn turn(KeyView position, bool named) const override {
        std::unique_ptr<StageExpander> stage = borrow_expander();
        stage->expand(position);
        const std::span<const std::size_t> sizes = stage->sizes;
        Profile mixes(sizes.size(), Mix{{0, 1}});
        std::optional<std::size_t> free;
        for (std::size_t chooser = 0; chooser < sizes.size(); ++chooser) {
            if (sizes[chooser] == 1) continue;
            std::optional<Mix> mix = fixing_.mix(position, stage->together ? chooser : game_.mover(position));
            assert(mix || !free);
            if (mix)
                mixes[chooser] = std::move(*mix);
            else
                free = chooser;
        }
        Turn turn{std::vector<Move<Key>>(free ? sizes[*free] : 1)};
        const std::unique_ptr<Stage> names = named ? game_.stage(position) : nullptr;
        for (Index choice = 0; choice < turn.moves.size(); ++choice) {
            Move<Key>& move = turn.moves[choice];
            if (free) mixes[*free] = {{choice, 1}};
            for_each_joint(mixes, sizes, [&](std::size_t joint, const Rational& share) {
                if (named && move.name.empty()) move.name = names->name(joint);
                for (std::size_t step = stage->first[joint]; step < stage->first[joint + 1]; ++step) {
                    const KeyView next(&stage->next[step * key_words()], key_words());
                    add(share, stage->terms[stage->terms_of[step]], next, move.outcomes);
                }
            });
        }
        const std::lock_guard lock(lending_);
        expanders_.push_back(std::move(stage));
        return turn;
    }

private:
    std::unique_ptr<StageExpander> borrow_expander() const {
        const std::lock_guard lock(lending_);
        if (expanders_.empty()) return game_.stage_expander();
        std::unique_ptr<StageExpander> lent = std::move(expanders_.back());
        expanders_.pop_back();
        return lent;
    }

    void add(const Rational& share, const Terms& terms, KeyView next,
             std::vector<Outcome<Key>>& outcomes) const {
        Outcome<Key> outcome{
            share * terms.probability, {next.begin(), next.end()}, Ending::end(), terms.earnings};
        const std::vector<Rational> last = terms.ending   ? prize_shares(terms.ending, players().size())
                                           : fixing_.exit ? fixing_.exit(next)
                                                          : std::vector<Rational>();
        if (!last.empty()) {
            outcome.earnings.resize(last.size());
            for (std::size_t player = 0; player < last.size(); ++player)
                outcome.earnings[player] += terms.discount * last[player] - endless_;
        } else {
            outcome.ending = {};
            outcome.discount = terms.discount;
        }
        outcomes.push_back(std::move(outcome));
    }

    const StagedGame& game_;
    Fixing fixing_;
    std::vector<Key> starts_;
    Rational endless_;
    mutable std::mutex lending_;
    mutable std::vector<std::unique_ptr<StageExpander>> expanders_;
};

}  // namespace

Remainder::Remainder(const StagedGame& game, Fixing fixing, const std::vector<Key>& starts,
                     Precision precision, Watch& watch)
    : endless_(worth_of_endless_play(game)),
      analysis_(std::make_shared<RemainingGame>(game, std::move(fixing), starts), precision, watch) {}

Payoffs Remainder::value(KeyView position) const { return restored(analysis_.solution().at(position).value); }

Index Remainder::choice(KeyView position) const {
    return static_cast<Index>(analysis_.choice(position, analysis_.game().turn(position, false)).played);
}

Verification Remainder::verify() const {
    Answer answer{"game", analysis_.game().players(), analysis_.value(analysis_.start())};
    if (const Key* root = analysis_.root()) {
        const turns::Choice first = analysis_.choice(*root);
        answer.move = first.played_move().name;
        answer.moves.emplace();
        for (std::size_t move = 0; move < first.options.size(); ++move)
            answer.moves->push_back(
                {first.turn.moves[move].name, first.options[move].value, first.options[move].best});
    }
    return check::confirm_game(analysis_.game(), turns::claims_of(analysis_), answer, analysis_.watch());
}

Payoffs Remainder::restored(Payoffs payoffs) const {
    for (Number& payoff : payoffs) payoff += endless_;
    return payoffs;
}

}  // namespace whowins::together
