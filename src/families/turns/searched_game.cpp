#include "families/turns/searched_game.hpp"

#include <set>

#include "check/proofs.hpp"
#include "families/turns/symmetry.hpp"
#include "model/payoffs.hpp"

namespace whowins::turns {

using engine::search::Decision;

Payoffs payoffs_of(const Game& game, int mover, engine::search::Gain gain) {
    if (!gain) return {};
    if (game.players().size() == 1) return {*gain};
    const Rational first = mover == 0 ? *gain : -*gain;
    if (game.scoring() != Scoring::prize) return {first, -first};
    return {(1 + first) / 2, (1 - first) / 2};
}

SearchedGame::SearchedGame(Question question, std::shared_ptr<const StagedGame> game, Proof proof,
                           Watch& watch, const engine::search::Tuning& tuning)
    : question_(std::move(question)),
      game_(std::move(game)),
      proof_(game_->players().size() == 1 ? std::max(proof, Proof::length) : proof),
      watch_(watch),
      search_(engine::search::make_search(*game_, proof_, watch, tuning)),
      start_(game_->start()[0]) {
    const std::vector<Rational> paid = payment(start_, game_->players().size());
    value_.assign(paid.begin(), paid.end());
    if (start_.ending) {
        if (for_prize() && proof_ != Proof::outcome && std::ranges::count(paid, 1) > 0) length_ = 0;
        return;
    }
    const Key& root = start_.next;
    Choice& first = first_.emplace(Choice{game_->mover(root), search_->turn_at(root)});
    const Decision decision = search_->decide(root, first.turn, proof_ != Proof::outcome);
    if (!decision.gain) {
        throw Error(
            ErrorCode::bad_input,
            "the game cannot be finished: whatever is played, it goes round a cycle and pays costs forever",
            "check that the goal can be reached; to ask whether it can, use 'win' instead of costs");
    }
    const Payoffs ahead = payoffs_of(*game_, first.mover, decision.gain);
    for (std::size_t player = 0; player < value_.size(); ++player) value_[player] += ahead[player];
    first.played = decision.move;
    length_ = decision.length;
    if (proof_ != Proof::outcome) find_line(decision);
    for (std::size_t move = 0; proof_ == Proof::moves && move < first.turn.moves.size(); ++move) {
        watch.describe(engine::search::progress_in_words("", move, first.turn.moves.size()));
        const engine::search::Gain gain = search_->gain_of(root, first.turn, move);
        first.options.push_back({payoffs_of(*game_, first.mover, gain), std::nullopt, gain == decision.gain});
    }
    expansions_ = search_->expansions();
}

void SearchedGame::find_line(Decision decision) {
    watch_.describe("searching for the line of best play");
    std::set<Key> seen{start_.next};
    for (Choice choice = *first_;;) {
        const Outcome<Key> outcome = choice.played_move().outcomes[0];
        line_.ending = outcome.ending;
        if (choice.ends_at_once()) return;
        if (line_.steps.size() == longest_line) {
            line_.end = Line::End::too_long;
            return;
        }
        line_.steps.push_back({choice.mover, choice.played_move().name, outcome.next});
        if (outcome.ending) return;
        if (!seen.insert(outcome.next).second) {
            line_.end = Line::End::repeats;
            return;
        }
        const int mover = game_->mover(outcome.next);
        std::int64_t gain = *decision.gain;
        if (!outcome.earnings.empty()) gain -= outcome.earnings[choice.mover].small_parts().first;
        if (mover != choice.mover) gain = -gain;
        if (decision.length) --*decision.length;
        choice = {mover, search_->turn_at(outcome.next)};
        decision = search_->follow(outcome.next, choice.turn, gain, decision.length);
        choice.played = decision.move;
    }
}

Strings SearchedGame::assumptions() const {
    Strings names;
    if (game_->players().size() == 1 && game_->has_hint(Hint::at_least)) names.emplace_back("at_least");
    if (game_->symmetries() != nullptr && game_->symmetries()->is_trusted()) names.emplace_back("symmetry");
    return names;
}

Answer SearchedGame::answer() const {
    const Strings& players = game_->players();
    const int mover = first_ ? first_->mover : 0;
    Answer answer{"game", players, value_};
    Facts& facts = answer.facts;
    facts.add("to_move", players[mover]);
    if (has_moves()) answer.move = first_->played_move().name;
    if (proof_ == Proof::moves) answer.moves.emplace();
    for (std::size_t move = 0; has_moves() && move < first_->options.size(); ++move)
        answer.moves->push_back(move_value(*first_, move));
    if (for_prize()) facts.add("outcome", value_[mover] == 1 ? "win" : value_[mover] == 0 ? "loss" : "draw");
    if (length_) facts.add("moves_to_end", *length_);
    if (proof_ != Proof::outcome) {
        Strings moves;
        for (const Line::Step& step : line_.steps) moves.push_back(step.move);
        facts.add("line", moves);
    }
    if (for_prize()) {
        const Number undecided = value_[0] == Rational(1, 2) ? 1 : 0;
        facts.add("chance_to_win", engine::chances_of_winning(value_, undecided))
            .add("chance_of_draw", undecided);
    }
    add_earned(*game_, value_, facts);
    if (question_.parameters.content.index() != 0) facts.add("parameters", question_.parameters);
    facts.add("method", "search").add("search", Facts().add("positions", expansions_));
    add_symmetry(*game_, facts);
    if (!assumptions().empty()) facts.add("assumes", assumptions());
    return answer;
}

Figure SearchedGame::figure(bool /*as_graph*/) const {
    throw Error(ErrorCode::bad_input, "a search has no diagram",
                "try --method all, which lists every position", {}, Cause::no_picture);
}

Verification SearchedGame::verify() const {
    const check::Witness witness{
        [&](const Key& position, const Turn& turn, const Aim& aim) {
            return search_->move_toward(position, turn, aim);
        },
        [&](const Key& position) {
            return search_->decide(position, search_->turn_at(position), true).length.value_or(0);
        }};
    return check::confirm_proof(*game_, witness, answer(), watch_);
}

}  // namespace whowins::turns
