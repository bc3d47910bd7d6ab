#include "engine/layers/finder.hpp"

namespace whowins::engine {

BatchPlan Finder::plan(const Layers& layers) {
    return {.amounts = layers.seen.chance ? BatchPlan::Form::none : BatchPlan::Form::fractions,
            .rank_weights = layers.rank.weights};
}

void Finder::expand(const std::uint64_t* keys, std::size_t count) {
    keys_ = keys;
    crew_[worker_].expand(keys, count, *this);
    if (!misfit_.moves.empty()) throw std::exchange(misfit_, {});
}

void Finder::add_start(const Key& key) {
    std::vector<const std::uint64_t*> columns;
    for (const std::uint64_t& word : key) columns.push_back(&word);
    add(0, columns, only_lane);
}

void Finder::outcomes(const OutcomeBlock& block) {
    if (!block.is_certain && !seen.chance) look_for_chance(block);
    seen.draws = seen.draws || block.ending.kind == Ending::Kind::draw;
    seen.losses =
        seen.losses || block.ending.kind == Ending::Kind::lose || block.ending.kind == Ending::Kind::share;
    if (block.ending) return;
    const Lanes lanes = block.advance == 0 ? without_loops(block) : block.lanes;
    if (lanes.empty()) return;
    if (block.advance < 0 || (block.advance == 0 && layers_.rank.is_strict)) return note_misfit(block, lanes);
    seen.inner_moves = seen.inner_moves || block.advance == 0;
    add(block.advance, block.next, lanes);
}

void Finder::end_move(Lanes lanes) {
    for (std::size_t i = 0; !seen.chance && i < lanes.size(); ++i) first_outcomes_[lanes[i]].reset();
}

void Finder::restart(std::size_t lane) {
    seen.unfinished_lanes = true;
    first_outcomes_[lane].reset();
}

// A move whose paths of chance all come to the same thing has no chance in it.
void Finder::look_for_chance(const OutcomeBlock& block) {
    for (const std::uint16_t lane : block.lanes) {
        Effect effect{block.ending, block.flips, {}, {}};
        auto& [ending, flips, next, earnings] = effect;
        for (const std::uint64_t* column : block.next) next.push_back(column[lane]);
        for (const Amounts& amounts : block.earnings) earnings.push_back(amounts.exact(lane));
        earnings.resize(layers_.task.ledger.width);
        if (!first_outcomes_[lane]) first_outcomes_[lane] = effect;
        seen.chance = seen.chance || effect != first_outcomes_[lane];
    }
}

Lanes Finder::without_loops(const OutcomeBlock& block) {
    const std::size_t words = block.next.size();
    // Few blocks have any loop, and the first words show that without a branch.
    std::size_t alike = 0;
    for_each_lane(block.lanes, [&, next = block.next[0], keys = keys_](std::size_t, std::size_t lane) {
        alike += next[lane] == keys[lane * words] ? 1 : 0;
    });
    if (alike == 0) return block.lanes;
    std::size_t count = 0;
    const auto moves_on = [&](std::size_t i) {
        const std::size_t lane = block.lanes[i];
        std::uint64_t differences = block.next[0][lane] ^ keys_[lane * words];
        for (std::size_t word = 1; word < words; ++word)
            differences |= block.next[word][lane] ^ keys_[lane * words + word];
        return differences != 0;
    };
    for_each_where(block.lanes.size(), moves_on, [&](std::size_t i) { others_[count++] = block.lanes[i]; });
    seen.loops = seen.loops || count < block.lanes.size();
    return {others_.data(), count};
}

void Finder::note_misfit(const OutcomeBlock& block, Lanes lanes) {
    constexpr std::size_t most_kept = 4096;
    for (std::size_t i = 0; i < lanes.size() && misfit_.moves.size() < most_kept; ++i) {
        const std::uint64_t* from = &keys_[lanes[i] * block.next.size()];
        Key& to = misfit_.moves.emplace_back(Key(from, from + block.next.size()), Key()).second;
        for (const std::uint64_t* column : block.next) to.push_back(column[lanes[i]]);
    }
}

}  // namespace whowins::engine
