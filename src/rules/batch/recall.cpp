#include "rules/batch/recall.hpp"

#include <algorithm>

#include "model/payoffs.hpp"
#include "rules/footprint.hpp"
#include "rules/plain/moves.hpp"

namespace whowins::rules::batch {

Key footprint_bits(const Rules& rules, const MoveRule& rule) {
    return rules.layout.bits_of(Footprint(rules.program, rule).variables);
}

std::shared_ptr<const Memory::Moves> Memory::moves(const Key& name, KeyView position, bool& is_new) {
    {
        const std::lock_guard lock(sharing_);
        if (const auto found = known_.find(name); found != known_.end()) return found->second;
    }
    is_new = true;
    auto made = std::make_shared<const Moves>(run(rules.program.moves[name.back()], position));
    const std::lock_guard lock(sharing_);
    if (outcomes_ > most_outcomes) {
        known_.clear();
        outcomes_ = 0;
    }
    outcomes_ += 1 + made->outcomes.size();
    return known_[name] = std::move(made);
}

Memory::Moves Memory::run(const MoveRule& rule, KeyView position) const {
    const auto& [program, layout, measures, watch] = rules;
    std::vector<Move<Key>> legal;
    try {
        legal = moves_of(program, layout, watch, rule, position);
    } catch (const Error& error) {
        if (error.cause != Cause::in_rules) throw;
        return {.goes_wrong = true};
    }
    const int mover = layout.mover(position);
    const bool one_value = has_one_value(program.players.size(), program.scoring);
    Moves moves;
    for (Move<Key>& move : legal) {
        const std::size_t real_outcomes = move.outcomes.size();
        turn_discounts_into_chance(move.outcomes);
        moves.lacks_final_keys = moves.lacks_final_keys || move.outcomes.size() > real_outcomes;
        for (auto& outcome : move.outcomes) {
            OutcomeBlock block{.ending = outcome.ending, .is_certain = move.outcomes.size() == 1};
            if (one_value) {
                block.ending = seen_by(mover, outcome.ending);
                block.flips = !outcome.ending && layout.mover(outcome.next) != mover;
                if (!outcome.earnings.empty()) outcome.earnings = {outcome.earnings[mover]};
            }
            moves.lacks_final_keys = moves.lacks_final_keys || outcome.next.size() != layout.words;
            for (std::size_t word = 0; word < layout.words; ++word) outcome.next[word] ^= position[word];
            moves.outcomes.push_back(
                {block, !block.is_certain && &outcome == &move.outcomes.back(),
                 FixedAmount(std::move(outcome.probability)),
                 std::vector<FixedAmount>(outcome.earnings.begin(), outcome.earnings.end()),
                 std::move(outcome.next)});
        }
    }
    return moves;
}

Recall::Recall(Memory& memory, const BatchPlan& plan, std::size_t rule)
    : memory_(memory),
      plan_(plan),
      rule_(rule),
      words_(memory.rules.layout.words),
      footprint_(footprint_bits(memory.rules, memory.rules.program.moves[rule])),
      name_(words_ + 1, rule),
      columns_(3 * words_ * batch_lanes) {
    for (std::size_t word = 0; word < words_; ++word)
        next_.push_back(&columns_[(3 * word + 2) * batch_lanes]);
}

// Measures add up cell by cell, so the advance from one position with this footprint holds for all.
Recall::Known& Recall::find(KeyView position) {
    if (const auto found = known_.find(name_); found != known_.end()) return found->second;
    const Rules& rules = memory_.rules;
    bool is_new = false;
    Known known{memory_.moves(name_, position, is_new)};
    run_ += is_new ? 1 : 0;
    constexpr double plain_nanoseconds = 1000;
    work_ += is_new ? plain_nanoseconds * static_cast<double>(1 + known.moves->outcomes.size()) : 0;
    const std::int64_t rank = rules.measures.rank(position, plan_.rank_weights);
    Key next(words_);
    for (const Memory::Outcome& outcome : known.moves->outcomes) {
        for (std::size_t word = 0; word < words_; ++word) next[word] = position[word] ^ outcome.flipped[word];
        known.advances.push_back(outcome.block.ending ? 0
                                                      : rules.measures.rank(next, plan_.rank_weights) - rank);
        const Key flipped =
            plan_.mirrored && outcome.block.flips ? rules.layout.mirrored(outcome.flipped) : outcome.flipped;
        known.flipped.insert(known.flipped.end(), flipped.begin(), flipped.begin() + std::ssize(next));
    }
    kept_outcomes_ += 1 + known.advances.size();
    return known_[name_] = std::move(known);
}

void Recall::expand(const std::uint64_t* keys, Lanes lanes, OutcomeSink& sink, LaneBits& moved,
                    LaneBits& failed) {
    if (kept_outcomes_ > Memory::most_outcomes) {
        known_.clear();
        kept_outcomes_ = 0;
    }
    const std::uint64_t earlier = asked_;
    std::array<const Known*, batch_lanes> of_lane;
    std::array<std::uint16_t, batch_lanes> movers;
    std::size_t count = 0;
    Known* known = nullptr;
    bool is_grouped = true;
    for (const std::uint16_t lane : lanes) {
        const std::uint64_t* key = &keys[lane * words_];
        std::uint64_t differences = 0;
        for (std::size_t word = 0; word < words_; ++word)
            differences |=
                (key[word] & footprint_[word]) ^ std::exchange(name_[word], key[word] & footprint_[word]);
        if (known == nullptr || differences != 0) {
            known = &find({key, words_});
            is_grouped = is_grouped && known->first_asked <= earlier;
            if (known->first_asked <= earlier) known->first_asked = asked_ + 1;
        }
        ++asked_;
        if (known->moves->goes_wrong || (known->moves->lacks_final_keys && plan_.final_keys)) {
            failed[lane / 64] |= std::uint64_t{1} << lane % 64;
        } else if (!known->advances.empty()) {
            moved[lane / 64] |= std::uint64_t{1} << lane % 64;
            of_lane[movers[count++] = lane] = known;
        }
    }
    if (!is_grouped) {
        std::stable_sort(movers.begin(), movers.begin() + count,
                         [&](std::uint16_t left, std::uint16_t right) {
                             return of_lane[left]->first_asked < of_lane[right]->first_asked;
                         });
    }
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && of_lane[movers[end]] == of_lane[movers[first]]) ++end;
        send(*of_lane[movers[first]], keys, {&movers[first], end - first}, sink);
    }
}

void Recall::send(const Known& known, const std::uint64_t* keys, Lanes lanes, OutcomeSink& sink) {
    const auto column = [&](std::size_t word, std::size_t which) {
        return &columns_[(3 * word + which) * batch_lanes];
    };
    for (std::size_t word = 0; word < words_; ++word) {
        for (const std::uint16_t lane : lanes) {
            column(word, 0)[lane] = keys[lane * words_ + word];
            column(word, 1)[lane] = 0;
        }
    }
    for (std::size_t index = 0; plan_.mirrored && index < memory_.rules.layout.crossings.size(); ++index) {
        const Layout::Crossing& crossing = memory_.rules.layout.crossings[index];
        for (const std::uint16_t lane : lanes)
            column(crossing.to_word, 1)[lane] |= crossing.moved(column(crossing.from_word, 0)[lane]);
    }
    for (std::size_t index = 0; index < known.advances.size(); ++index) {
        const Memory::Outcome& outcome = known.moves->outcomes[index];
        OutcomeBlock block = outcome.block;
        block.lanes = lanes;
        block.advance = known.advances[index];
        block.probability = outcome.probability.for_all();
        earnings_.clear();
        for (const FixedAmount& amount : outcome.earnings) earnings_.push_back(amount.for_all());
        block.earnings = earnings_;
        if (!block.ending || plan_.final_keys) block.next = next_;
        for (std::size_t word = 0; word < block.next.size(); ++word) {
            const std::uint64_t* __restrict from = column(word, plan_.mirrored && block.flips ? 1 : 0);
            std::uint64_t* __restrict to = column(word, 2);
            const std::uint64_t flipped = known.flipped[index * words_ + word];
            for_each_lane(lanes, [=](std::size_t, std::size_t lane) { to[lane] = from[lane] ^ flipped; });
        }
        sink.outcomes(block);
        if (outcome.closes_move) sink.end_move(lanes);
    }
    work_ += static_cast<double>(known.advances.size()) * (20 + 0.5 * static_cast<double>(lanes.size()));
}

void Recall::report(Effort& effort) const {
    const Program& program = memory_.rules.program;
    const std::size_t line = program.source->place(program.moves[rule_].span).line;
    effort.work_by_line[line] += work_;
    effort.remembered += asked_ - run_;
    constexpr Effort::Reason wide_move{
        "has a move too wide for a batch, which runs again for each value of the variables that it uses",
        "Try to have it use fewer variables, or split it into several moves with 'again'."};
    if (run_ > 0) effort.plain_by_blame[{line, wide_move}] += run_;
}

}  // namespace whowins::rules::batch
