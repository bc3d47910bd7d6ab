#include "check/replay.hpp"

#include <algorithm>
#include <cassert>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "model/staged_game.hpp"

namespace whowins::check {

Replay::Replay(const Game& game, Watch& watch) : game_(game), watch_(watch), words_(game.key_words()) {
    watch.begin("verifying", "positions");
    for (const Outcome<Key>& outcome : game.start()) start.push_back(number(outcome));
}

Replay::Index& Replay::slot_of(KeyView position) {
    for (std::size_t slot = hash_words(position) >> 32;; ++slot) {
        Index& held = slots_[slot & (slots_.size() - 1)];
        if (held == ended || std::ranges::equal(key(held), position)) return held;
    }
}

Replay::Index Replay::number(const Outcome<Key>& outcome) {
    if (outcome.ending) return ended;
    if (found_ > slots_.size() / 2) {
        slots_.assign(2 * slots_.size(), ended);
        for (Index position = 0; position < found_; ++position) slot_of(key(position)) = position;
    }
    Index& held = slot_of(outcome.next);
    if (held == ended) {
        held = found_++;
        keys_.insert(keys_.end(), outcome.next.begin(), outcome.next.end());
    }
    return held;
}

void Replay::for_each_turn(const std::function<void(std::size_t)>& work) const {
    constexpr std::size_t share = 32;
    parallel_for(watch_.threads(), (turns_.size() + share - 1) / share, [&](std::size_t task, unsigned) {
        for (std::size_t at = task * share; at < std::min(turns_.size(), (task + 1) * share); ++at) work(at);
        watch_.advance();
    });
}

bool Replay::advance() {
    if (is_complete()) return false;
    const DeclaredSymmetries* declared = declared_symmetries(game_);
    const Index first = replayed();
    const std::size_t outcomes_before = targets.size();
    turns_.resize(std::min<std::size_t>(stretch_, found_ - first));
    for_each_turn([&](std::size_t at) {
        if (declared != nullptr) declared->test_plainly_at(key(first + at));
        turns_[at] = game_.turn(key(first + at), false);
    });
    for (const Turn& turn : turns_) {
        for (const Move<Key>& move : turn.moves) {
            for (const Outcome<Key>& outcome : move.outcomes) targets.push_back(number(outcome));
            first_outcome.push_back(targets.size());
        }
        first_move.push_back(first_outcome.size() - 1);
    }
    // A stretch holds about so many outcomes, however many a position has.
    constexpr std::size_t held_outcomes = 16'384;
    stretch_ = std::clamp<std::size_t>(held_outcomes * turns_.size() / (targets.size() - outcomes_before), 1,
                                       2 * turns_.size());
    watch_.advance(turns_.size());
    return true;
}

std::optional<std::vector<Replay::Index>> Replay::forward_order() const {
    assert(is_complete());
    std::vector<Index> ways_in(found_);
    for (const Index target : targets) {
        if (target != ended) ++ways_in[target];
    }
    std::vector<Index> order;
    for (Index position = 0; position < found_; ++position) {
        if (ways_in[position] == 0) order.push_back(position);
    }
    for (std::size_t done = 0; done < order.size(); ++done) {
        const Index position = order[done];
        for (Index move = first_move[position]; move < first_move[position + 1]; ++move) {
            for (const Index target : targets_of(move)) {
                if (target != ended && --ways_in[target] == 0) order.push_back(target);
            }
        }
        if (done % 4096 == 0) watch_.advance();
    }
    return order.size() == found_ ? std::optional(std::move(order)) : std::nullopt;
}

}  // namespace whowins::check
