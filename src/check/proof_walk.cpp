// A strategy is a proof: take its one move where its player moves, and every move where the other does. If
// each ending on the way meets the aim, only endless play is left, and that spoils no aim but a win or a sum.
#include "check/proof_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "check/failure.hpp"
#include "model/payoffs.hpp"

namespace whowins::check {
namespace {

constexpr std::size_t positions_in_stretch = 1024;

/// The positions of a walk, each with what is left of the aim there, and the moves between them.
class AimGraph {
public:
    struct Stop {
        Key position;
        Aim aim;
    };

    /// For a move of the stop that is being left.
    void add_move(const Key& position, const Aim& aim) {
        Key name = position;
        name.insert(name.end(), {static_cast<std::uint64_t>(aim.gain), aim.moves.value_or(0)});
        const auto [known, is_new] = numbers_.try_emplace(std::move(name), numbers_.size() + 1);
        if (is_new) waiting.push_back({position, aim});
        targets_.push_back(known->second);
    }
    void leave_stop() { first_target_.push_back(targets_.size()); }

    // Without a cycle, taking away the stops that no move leads to takes them all.
    [[nodiscard]] bool has_cycle() const {
        std::vector<std::uint32_t> ways_in(numbers_.size() + 1);
        for (const std::uint32_t target : targets_) ++ways_in[target];
        std::vector<std::uint32_t> taken{0};
        for (std::size_t next = 0; next < taken.size(); ++next) {
            for (std::size_t at = first_target_[taken[next]]; at < first_target_[taken[next] + 1]; ++at) {
                if (--ways_in[targets_[at]] == 0) taken.push_back(targets_[at]);
            }
        }
        return taken.size() < ways_in.size();
    }

    std::deque<Stop> waiting;  ///< In the order of their numbers. The start is 0, and is never met again.

private:
    std::unordered_map<Key, std::uint32_t, WordsHash> numbers_;
    std::vector<std::uint32_t> targets_;
    std::vector<std::size_t> first_target_{0};
};

}  // namespace

ProofWalker::ProofWalker(const Game& game, const Witness& witness, Watch& watch, std::uint64_t most_work)
    : game_(game),
      witness_(witness),
      watch_(watch),
      for_prize_(game.scoring() == Scoring::prize),
      most_work_(most_work) {}

std::vector<Turn> ProofWalker::turns_at(const std::vector<Key>& positions) {
    constexpr std::size_t share = 32;
    std::vector<Turn> turns(positions.size());
    parallel_for(watch_.threads(), (turns.size() + share - 1) / share, [&](std::size_t task, unsigned) {
        for (std::size_t at = task * share; at < std::min(turns.size(), (task + 1) * share); ++at)
            turns[at] = game_.turn(positions[at], false);
        watch_.advance();
    });
    for (const Turn& turn : turns) work_ += turn.moves.size();
    positions_ += turns.size();
    watch_.advance(turns.size());
    return turns;
}

bool ProofWalker::confirm_aim(Aim aim, std::optional<std::size_t> first_move) {
    const Walk first_walk = walk(aim, first_move);
    if (first_walk != Walk::has_cycle || !for_prize_) return first_walk == Walk::sound;
    // Moves that each keep a win may still go round. Those that keep a win within some length cannot.
    const Key start = game_.start()[0].next;
    aim.moves = first_move ? 1 + witness_.length(game_.turn(start, false).moves[*first_move].outcomes[0].next)
                           : witness_.length(start);
    return walk(aim, first_move) == Walk::sound;
}

ProofWalker::Walk ProofWalker::walk(const Aim& aim, std::optional<std::size_t> first_move) {
    watch_.begin("verifying", "positions");
    AimGraph graph;
    graph.waiting.push_back({game_.start()[0].next, aim});
    while (!graph.waiting.empty()) {
        if (work_ > most_work_) return Walk::too_long;
        std::vector<Key> stretch;
        while (stretch.size() < std::min(graph.waiting.size(), positions_in_stretch))
            stretch.push_back(graph.waiting[stretch.size()].position);
        for (const Turn& turn : turns_at(stretch)) {
            const AimGraph::Stop stop = std::move(graph.waiting.front());
            graph.waiting.pop_front();
            std::optional<std::size_t> only = std::exchange(first_move, std::nullopt);
            if (!only && game_.mover(stop.position) == aim.player)
                only = witness_.move_toward(stop.position, turn, stop.aim);
            if (only >= turn.moves.size()) fail("its proof has a move that is not legal");
            for (std::size_t move = only.value_or(0); move < (only ? *only + 1 : turn.moves.size()); ++move) {
                if (const std::optional<Aim> left = aim_after(stop.aim, stop.position, turn, move))
                    graph.add_move(turn.moves[move].outcomes[0].next, *left);
            }
            graph.leave_stop();
        }
    }
    const bool must_end = !for_prize_ || aim.gain > 0;
    return must_end && graph.has_cycle() ? Walk::has_cycle : Walk::sound;
}

std::optional<Aim> ProofWalker::aim_after(Aim aim, const Key& position, const Turn& turn,
                                          std::size_t move) const {
    const Outcome<Key>& outcome = turn.moves[move].outcomes[0];
    const auto fail_aim = [&](std::string_view what) {
        fail(fmt::format("in the proof for {}, {} at {} {}", game_.players()[aim.player],
                         game_.turn(position, true).moves[move].name, game_.describe(position), what));
    };
    if (aim.moves && *aim.moves < length_of(turn, outcome)) {
        if (aim.gain > 0) fail_aim("comes too late");
        return std::nullopt;
    }
    if (aim.moves) *aim.moves -= length_of(turn, outcome);
    const Rational paid = payment(outcome, 2)[aim.player];
    if (outcome.ending && (for_prize_ ? 2 * paid - 1 : paid) < aim.gain) fail_aim("ends with too little");
    if (outcome.ending) return std::nullopt;
    if (for_prize_) return aim;
    if (!paid.is_whole() || !paid.is_small())
        throw Error(ErrorCode::unsupported, "the proof cannot be verified, as a move earns a fraction",
                    "try --method all, which lists every position");
    aim.gain -= paid.small_parts().first;
    return aim;
}

Rational ProofWalker::cost_of(const Turn& turn, const Outcome<Key>& outcome) const {
    return for_prize_ ? Rational(length_of(turn, outcome)) : -payment(outcome, 1)[0];
}

bool ProofWalker::finishes(const Outcome<Key>& outcome) const {
    return outcome.ending && (!for_prize_ || outcome.ending.kind == Ending::Kind::win);
}

Rational ProofWalker::cost_of_line(Key from) {
    std::unordered_set<Key, WordsHash> passed;
    for (Rational cost; passed.insert(from).second;) {
        const Turn turn = std::move(turns_at({from})[0]);
        const Outcome<Key>& outcome = turn.moves.at(witness_.move_toward(from, turn, {})).outcomes[0];
        cost += cost_of(turn, outcome);
        if (finishes(outcome)) return cost;
        if (outcome.ending) break;
        from = outcome.next;
    }
    fail("its line does not finish");
}

// Positions are taken in order of their cost, which is right as no move gains anything.
bool ProofWalker::confirm_no_cheaper(const Key& from, const std::optional<Rational>& cost) {
    watch_.begin("verifying", "positions");
    std::unordered_map<Key, Rational, WordsHash> least{{from, 0}};
    std::map<Rational, std::vector<const Key*>> waiting{{0, {&least.begin()->first}}};
    while (!waiting.empty() && (!cost || waiting.begin()->first < *cost)) {
        if (work_ > most_work_) return false;
        const Rational spent = waiting.begin()->first;
        std::vector<const Key*>& cheapest = waiting.begin()->second;
        std::vector<Key> stretch;
        for (; !cheapest.empty() && stretch.size() < positions_in_stretch; cheapest.pop_back()) {
            if (least.at(*cheapest.back()) == spent) stretch.push_back(*cheapest.back());
        }
        if (cheapest.empty()) waiting.erase(waiting.begin());
        for (const Turn& turn : turns_at(stretch)) {
            for (const Move<Key>& move : turn.moves) {
                const Outcome<Key>& outcome = move.outcomes[0];
                const Rational total = spent + cost_of(turn, outcome);
                if (finishes(outcome) && (!cost || total < *cost)) fail("there is a better finish");
                if (total < spent) return false;
                if (outcome.ending) continue;
                const auto [known, is_new] = least.try_emplace(outcome.next, total);
                if (!is_new && known->second <= total) continue;
                known->second = total;
                waiting[total].push_back(&known->first);
            }
        }
    }
    return true;
}

}  // namespace whowins::check
