// Reads an answer as claims. A value is two claims, one for each player, that they get at least their part.
#include "check/proofs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "check/failure.hpp"
#include "check/proof_walk.hpp"
#include "model/payoffs.hpp"

namespace whowins::check {
namespace {

class ProofCheck {
public:
    ProofCheck(const Game& game, const Witness& witness, const Answer& answer, Watch& watch,
               std::uint64_t most_work)
        : game_(game),
          answer_(answer),
          walker_(game, witness, watch, most_work),
          for_prize_(game.scoring() == Scoring::prize),
          is_alone_(game.players().size() == 1),
          start_(game.start()[0]),
          most_work_(most_work) {
        if (answer.facts.has("moves_to_end")) length_ = answer.facts["moves_to_end"].as<std::int64_t>();
    }

    Verification run() {
        if (start_.ending) {
            if (!is_value(payment(start_, game_.players().size()))) fail("the start has another value");
            return {{"Independent code confirmed that the game is over before the first move."}};
        }
        turn_ = game_.turn(start_.next, true);
        if (answer_.facts.has("line")) replay_line();
        if (is_alone_) {
            confirm_puzzle();
        } else {
            confirm_value(answer_.value, first_move(), length_, false);
        }
        if (answer_.moves) confirm_moves();
        Verification found;
        if (!confirmed_.empty())
            found.confirmed.push_back(
                fmt::format("Independent code replayed {} with the plain rules, and confirmed {}.",
                            counted(walker_.positions(), "position"), in_words(confirmed_)));
        if (!unconfirmed_.empty())
            found.unconfirmed.push_back(
                fmt::format("Within its limit of {} moves, the check could not confirm {}.",
                            with_commas(most_work_), in_words(unconfirmed_)));
        return found;
    }

private:
    [[nodiscard]] bool is_value(const std::vector<Rational>& payoffs) const {
        return std::vector<Number>(payoffs.begin(), payoffs.end()) == answer_.value;
    }

    void record(bool is_confirmed, std::string claim) {
        (is_confirmed ? confirmed_ : unconfirmed_).push_back(std::move(claim));
    }

    static std::size_t index_of(const Turn& turn, const std::string& name) {
        const auto found = std::ranges::find(turn.moves, name, &Move<Key>::name);
        if (found == turn.moves.end()) fail(name + " is not legal");
        return found - turn.moves.begin();
    }

    [[nodiscard]] std::size_t first_move() const { return answer_.move ? index_of(turn_, *answer_.move) : 0; }

    // A line that is cut short or goes round says nothing of the value.
    void replay_line() {
        const auto& line = answer_.facts["line"].as<Facts::List>();
        if (answer_.move && (line.empty() || line[0].as<std::string>() != *answer_.move))
            fail("its line does not start with its move");
        std::vector<Rational> paid(game_.players().size());
        Outcome<Key> outcome = start_;
        std::size_t made = 0;
        while (!outcome.ending) {
            const Turn turn = game_.turn(outcome.next, true);
            const bool is_over = length_of(turn, turn.moves[0].outcomes[0]) == 0;
            if (!is_over && made == line.size()) return;
            outcome = turn.moves[is_over ? 0 : index_of(turn, line[made++].as<std::string>())].outcomes[0];
            const std::vector<Rational> more = payment(outcome, paid.size());
            for (std::size_t player = 0; player < paid.size(); ++player) paid[player] += more[player];
        }
        if (made < line.size() || !is_value(paid) || length_.value_or(made) != made)
            fail("its line does not end as it says");
    }

    void confirm_moves() {
        if (answer_.moves->size() != (turn_.stuck ? 0 : turn_.moves.size()))
            fail("it does not list every move");
        const int mover = game_.mover(start_.next);
        bool are_confirmed = true;
        for (std::size_t move = 0; move < answer_.moves->size(); ++move) {
            const MoveValue& claim = (*answer_.moves)[move];
            if (claim.best != (!claim.value.empty() && claim.value[mover] == answer_.value[mover]))
                fail(claim.move + " is wrongly marked");
            are_confirmed &= is_alone_ ? confirm_puzzle_move(move, claim.value)
                                       : confirm_value(claim.value, move, std::nullopt, true);
        }
        if (!turn_.stuck) record(are_confirmed, "the value of each first move");
    }

    /// The mover's claim starts with the move. With `is_of_move`, so does the other's, and nothing is
    /// recorded.
    bool confirm_value(const std::vector<Number>& value, std::size_t move,
                       std::optional<std::uint64_t> length, bool is_of_move) {
        if (value[0] + value[1] != (for_prize_ ? 1 : 0)) fail("its payoffs do not add up");
        bool are_confirmed = true;
        for (const int player : {0, 1}) {
            const Rational own = value[player].constant();
            Aim aim{player, (for_prize_ ? 2 * own - 1 : own).small_parts().first, length};
            if (for_prize_ && aim.gain < 0) {
                if (length.value_or(0) == 0) continue;
                aim = {player, 0, *length - 1};
            }
            const bool starts_with_move = is_of_move || player == game_.mover(start_.next);
            const bool holds =
                walker_.confirm_aim(aim, starts_with_move ? std::optional(move) : std::nullopt);
            if (!is_of_move) record(holds, aim_in_words(aim));
            are_confirmed &= holds;
        }
        return are_confirmed;
    }

    [[nodiscard]] std::string aim_in_words(const Aim& aim) const {
        const std::string deed = !for_prize_    ? fmt::format("earn at least {}", aim.gain)
                                 : aim.gain > 0 ? "win"
                                                : "avoid losing";
        return fmt::format("that {} can always {}{}", game_.players()[aim.player], deed,
                           aim.moves ? " within " + counted(*aim.moves, "move") : "");
    }

    void confirm_puzzle() {
        if (for_prize_ && answer_.value[0] == 0)
            return record(walker_.confirm_no_cheaper(start_.next, std::nullopt), "that no play wins");
        const Rational cost = for_prize_ ? Rational(length_.value_or(0)) : -answer_.value[0].constant();
        if (walker_.cost_of_line(start_.next) != cost) fail("its line has another cost");
        record(true, for_prize_ ? "that the line wins" : "that the line finishes at that cost");
        record(walker_.confirm_no_cheaper(start_.next, cost),
               for_prize_ ? "that no win is shorter" : "that no finish is cheaper");
    }

    bool confirm_puzzle_move(std::size_t move, const std::vector<Number>& value) {
        const Outcome<Key>& outcome = turn_.moves[move].outcomes[0];
        const Rational paid = payment(outcome, 1)[0];
        if (outcome.ending) {
            if (value != std::vector<Number>{paid}) fail(turn_.moves[move].name + " has another value");
            return true;
        }
        if (value.empty() || (for_prize_ && value[0] == 0))
            return walker_.confirm_no_cheaper(outcome.next, std::nullopt);
        const Rational cost = walker_.cost_of_line(outcome.next);
        if (value[0] != (for_prize_ ? 1 : paid - cost)) fail(turn_.moves[move].name + " has another value");
        return for_prize_ || walker_.confirm_no_cheaper(outcome.next, cost);
    }

    const Game& game_;
    const Answer& answer_;
    ProofWalker walker_;
    bool for_prize_;
    bool is_alone_;
    Outcome<Key> start_;
    std::uint64_t most_work_;
    Turn turn_;
    std::optional<std::uint64_t> length_;
    Strings confirmed_;
    Strings unconfirmed_;
};

}  // namespace

Verification confirm_proof(const Game& game, const Witness& witness, const Answer& answer, Watch& watch,
                           std::uint64_t most_work) {
    return ProofCheck(game, witness, answer, watch, most_work).run();
}

}  // namespace whowins::check
