#include "families/turns/analysis.hpp"

#include <algorithm>
#include <set>

#include "engine/following.hpp"
#include "model/payoffs.hpp"
#include "model/staged_game.hpp"
#include "numbers/interval.hpp"

namespace whowins::turns {

Analysis::Analysis(std::shared_ptr<const Game> game, Precision precision, Watch& watch,
                   const engine::Tuning& tuning, bool profiles)
    : game_(std::move(game)),
      precision_(precision),
      watch_(&watch),
      profile_(profiles ? std::make_unique<engine::Profile>() : nullptr),
      solution_(engine::solve(*game_, precision, watch, tuning, profile_.get())),
      start_(game_->start()) {}

Analysis::Analysis(std::shared_ptr<const Game> game, std::unique_ptr<engine::Solution> solution,
                   Precision precision, Watch& watch, std::unique_ptr<engine::Profile> profile)
    : game_(std::move(game)),
      precision_(precision),
      watch_(&watch),
      profile_(std::move(profile)),
      solution_(std::move(solution)),
      start_(game_->start()) {}

Payoffs Analysis::value(const Outcome<Key>& outcome) const {
    const std::vector<Rational> paid = payment(outcome, game_->players().size());
    Payoffs total = outcome.ending ? Payoffs(paid.size()) : solution_->at(outcome.next).value;
    for (std::size_t player = 0; player < total.size(); ++player) {
        if (outcome.discount != 1) total[player] = outcome.discount * total[player];
        total[player] += paid[player];
    }
    return total;
}

Payoffs Analysis::value(const std::vector<Outcome<Key>>& outcomes) const {
    Payoffs total(game_->players().size());
    for (const Outcome<Key>& outcome : outcomes) {
        const Payoffs part = value(outcome);
        if (part.empty()) return {};
        for (std::size_t player = 0; player < total.size(); ++player)
            total[player] += outcome.probability * part[player];
    }
    return total;
}

Payoffs Analysis::as_asked(Payoffs payoffs) const {
    if (precision_ != Precision::bounded || traits().is_verdict) return payoffs;
    for (Number& payoff : payoffs) {
        const bool certain = game_->scoring() == Scoring::prize && (payoff == 0 || payoff == 1);
        if (!certain) payoff = as_bounded(payoff);
    }
    return payoffs;
}

Choice Analysis::choice(KeyView position, Turn turn) const {
    Choice choice{game_->mover(position), std::move(turn)};
    std::optional<Rational> assured;
    for (const Move<Key>& move : choice.turn.moves) {
        Choice::Option& option = choice.options.emplace_back(Choice::Option{value(move.outcomes)});
        if (option.value.empty()) continue;
        assured = std::max<std::optional<Rational>>(assured, option.value[choice.mover].low());
        if (!traits().is_verdict) continue;
        const Outcome<Key>& outcome = move.outcomes[0];
        const Number& own = option.value[choice.mover];
        if (own == 1 || (own == 0 && option.value.size() == 2)) {
            option.distance = outcome.ending ? (choice.turn.stuck ? 0 : 1)
                                             : 1 + solution_->at(outcome.next).distance.value_or(0);
        }
    }
    std::optional<std::size_t> played;
    for (std::size_t index = 0; index < choice.options.size(); ++index) {
        Choice::Option& option = choice.options[index];
        option.best = !option.value.empty() && option.value[choice.mover].high() >= assured;
        if (!option.best) continue;
        const auto& known = choice.options[played.value_or(index)].distance;
        if (!played || (assured == 1 ? option.distance < known : option.distance > known)) played = index;
    }
    choice.played = solution_->chosen(position, choice.turn).value_or(played.value_or(0));
    choice.options[choice.played].best = !choice.options[choice.played].value.empty();
    for (Choice::Option& option : choice.options) option.value = as_asked(std::move(option.value));
    return choice;
}

std::size_t Analysis::played(KeyView position, const Turn& turn) const {
    // Where the engine names its move, the others need no values.
    const std::optional<std::size_t> named = solution_->chosen(position, turn);
    return named ? *named : choice(position, turn).played;
}

bool Analysis::discounts() const {
    const auto* staged = dynamic_cast<const StagedGame*>(game_.get());
    return staged != nullptr && staged->discounts();
}

engine::Forecast Analysis::forecast() const {
    const std::size_t winners = game_->scoring() == Scoring::prize ? game_->players().size() : 0;
    const auto follow = [&] {
        return engine::forecast_of_play(*game_, std::bind_front(&Analysis::played, this),
                                        traits().is_exact ? Precision::automatic : Precision::bounded,
                                        *watch_);
    };
    engine::Forecast total = discounts() || !solution_->tells_forecast() ? follow() : solution_->forecast();
    for (const Outcome<Key>& outcome : start_) {
        if (!outcome.ending) continue;
        const bool drawn = outcome.ending.kind == Ending::Kind::draw;
        engine::Forecast part{{}, drawn ? 1 : 0};
        for (const Rational& share : prize_shares(outcome.ending, winners))
            part.wins.emplace_back(share != 0 && !drawn ? 1 : 0);
        total.add(outcome.probability, part);
    }
    total.wins = as_asked(std::move(total.wins));
    return total;
}

Line Analysis::line(const Key& from, std::size_t most_moves) const {
    Line line;
    std::set<Key> seen;
    for (Key position = from;; position = line.steps.back().next) {
        if (!seen.insert(position).second) {
            line.end = Line::End::repeats;
            return line;
        }
        Choice made{game_->mover(position), game_->turn(position, true)};
        made.played = played(position, made.turn);
        const std::vector<Outcome<Key>>& outcomes = made.played_move().outcomes;
        line.ending = outcomes[0].ending;
        if (made.ends_at_once()) return line;
        if (line.steps.size() == most_moves) {
            line.end = Line::End::too_long;
            return line;
        }
        line.steps.push_back({made.mover, made.played_move().name, outcomes[0].next});
        if (outcomes.size() > 1) line.end = Line::End::chance;
        if (outcomes.size() > 1 || outcomes[0].ending) return line;
    }
}

}  // namespace whowins::turns
