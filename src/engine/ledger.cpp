#include "engine/ledger.hpp"

#include "model/payoffs.hpp"
#include "model/staged_game.hpp"

namespace whowins::engine {

Ledger::Ledger(const Game& game, bool may_mirror, bool may_fold)
    : game(game),
      batch(dynamic_cast<const BatchGame*>(&game)),
      words(game.key_words()),
      players(game.players().size()),
      for_prize(game.scoring() == Scoring::prize),
      one_value(has_one_value(players, game.scoring())),
      width(one_value ? 1 : players),
      mirrored(may_mirror && one_value && batch != nullptr && batch->is_symmetric()) {
    const auto* staged = dynamic_cast<const StagedGame*>(&game);
    may_draw = staged == nullptr || staged->uses_chance();
    if (may_fold && staged != nullptr) classes = staged->symmetries();
}

Key Ledger::stored(KeyView position) const {
    Key key(position.begin(), position.end());
    if (mirrored && game.mover(key) == 1) batch->mirror(key);
    if (classes != nullptr) classes->make_canonical(key.data(), 1);
    return key;
}

Step Ledger::step(int mover, const Outcome<Key>& outcome) const {
    Step step{outcome.probability, outcome.earnings, outcome.ending};
    if (one_value) {
        step.flips = !outcome.ending && game.mover(outcome.next) != mover;
        step.ending = seen_by(mover, step.ending);
        if (!outcome.earnings.empty()) step.payoff = {outcome.earnings[mover]};
    }
    if (for_prize) step.payoff = prize(step.ending);
    return step;
}

std::vector<Rational> Ledger::prize(Ending ending) const {
    if (!for_prize || !ending) return {};
    return one_value ? std::vector<Rational>{prize_of_mover(ending)} : prize_shares(ending, players);
}

std::vector<Number> Ledger::payoffs(int mover, std::vector<Number> kept) const {
    if (kept.size() == players) return kept;
    std::vector<Number> both{kept[0], -kept[0]};
    if (mover == 1) std::swap(both[0], both[1]);
    if (!for_prize) return both;
    for (Number& payoff : both) payoff = Rational(1, 2) * (payoff + 1);
    return both;
}

}  // namespace whowins::engine
