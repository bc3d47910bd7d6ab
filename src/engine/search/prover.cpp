// Alpha-beta with a window of no width, on a graph of open positions in place of a stack. A position awaits
// one move at a time, and is settled when one reaches its goal or all have failed. A move to a position that
// is already open just waits for it, so nothing is ever concluded from a repeat, and whatever the table holds
// is true whichever way play came there.
#include "engine/search/prover.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>

namespace whowins::engine::search {
namespace {

constexpr std::size_t sign_places = 4096;

std::uint64_t room_for_table(const Ground& ground) {
    return ground.tuning.table_bytes != 0 ? ground.tuning.table_bytes : ground.watch.spare_memory() / 4 * 3;
}

int effort_of(std::uint64_t work) { return std::min(static_cast<int>(std::bit_width(work)), 63); }

}  // namespace

Value checked_sum(std::int64_t sum) {
    if (sum >= horizon / 2 || sum <= -horizon / 2)
        throw refusal(fmt::format("its earnings may add up to {} or more", with_commas(horizon / 2)));
    return static_cast<Value>(sum);
}

Commons::Commons(const Ground& ground, bool is_narrow)
    : table(ground.words, ground.game.key_bits(), is_narrow, room_for_table(ground)), signs(sign_places) {}

Prover::Prover(const Ground& ground, Commons& commons, MoveSource& source)
    : ground_(ground),
      commons_(commons),
      table_(commons.table),
      source_(source),
      words_(ground.words),
      for_prize_(ground.for_prize),
      order_(ground.game.key_bits(), find_kernels(ground.words), commons.experience),
      hint_(ground.game.has_hint(Hint::prefer) ? ground.game.hint_reader(Hint::prefer) : nullptr),
      chains_(1024) {}

void Prover::ask(const Key& position, Value goal) {
    root_ = nullptr;
    settled_.clear();
    if (open_count_ > 0) drop_unreachable();
    answer_.reset();
    Key stored = position;
    if (ground_.symmetries != nullptr) ground_.symmetries->make_canonical(stored.data(), 1);
    const std::uint64_t hash = hash_words(stored);
    const Bounds known = table_.find(stored.data(), hash);
    if (known.low >= goal || known.high < goal) {
        answer_ = known.low >= goal ? known.low : known.high;
    } else {
        root_ = &open(position.data(), stored.data(), hash, goal);
        root_->depth = 0;
    }
}

std::optional<Value> Prover::work() {
    const std::uint64_t before = expansions;
    while (!answer_ && expansions - before < ground_.tuning.stint) {
        expand();
        tell_parents();
    }
    if (!answer_ && table_.is_shared) keep_up_with_others();
    // Positions on a cycle await one another, and so may stay open when nothing else needs them.
    if (!answer_ && has_met_again_ && expansions - last_sweep_ > 4 * nodes_.size()) drop_unreachable();
    table_.count_filled(std::exchange(filled_slots_, 0));
    source_.review();
    ground_.watch.advance(expansions - before);
    return answer_;
}

// No node is closed until the whole batch has been dealt with.
void Prover::expand() {
    const std::size_t lanes = source_.wants_batches() ? ground_.tuning.lanes : 1;
    if (lanes > 1) fill_lanes();
    if (!settled_.empty()) return;
    batch_.clear();
    requests_.clear();
    while (batch_.size() < lanes && !lists_[fresh_list].empty()) {
        Node* node = take_from(fresh_list);
        if (node->state != Node::State::fresh) continue;
        batch_.push_back(node);
        requests_.push_back({node->keys.data(), &node->moves});
    }
    if (batch_.empty()) return break_deadlock();
    try {
        source_.list(requests_, true);
    } catch (const Error& error) {
        throw with_route(error, *batch_[source_.failed_request]);
    }
    expansions += batch_.size();
    for (Node* node : batch_) list_children(*node);
    for (Node* node : batch_) {
        if (node->state == Node::State::settled) continue;
        if (!goes_on_blind(*node)) {
            if (node->is_unchecked && settle_if_known(*node)) continue;
            order_children(*node);
            look_up_children(*node);
        }
        try_next(*node);
    }
}

// Waiting for the table costs more than an expansion by patterns. So an only move is followed without it, and
// the position that next offers a choice is looked up once it has been expanded. A question of length cannot
// do so, since it is the lookup that finds its moves used up.
bool Prover::goes_on_blind(const Node& node) const {
    return node.child_count == 1 && asks_outcome(node) && !source_.wants_batches();
}

Passage Prover::passage_to(const Node& node, const Child& child) const {
    const bool flips = ((node.keys[0] ^ node.moves.keys[child.move * words_]) & mover_bit) != 0;
    return {for_prize_, flips, static_cast<Value>(node.moves.edges[child.move].gain)};
}

const std::uint64_t* Prover::stored_key(const Node& node, const Child& child) const {
    return (node.has_classes ? node.classes : node.moves.keys).data() + child.move * words_;
}

void Prover::list_children(Node& node) {
    const MoveList& moves = node.moves;
    node.state = Node::State::expanded;
    if (node.children.size() < moves.size) node.children.resize(moves.size);
    std::uint32_t count = 0;
    Value best = -horizon;
    for (std::uint32_t move = 0; move < moves.size; ++move) {
        const Edge& edge = moves.edges[move];
        if (edge.ends) {
            best = std::max(best, value_of_ending(edge, for_prize_));
        } else {
            if (!for_prize_) checked_sum(std::abs(edge.gain) + std::abs(node.goal));
            node.children[count++].move = move;
        }
    }
    node.value = best;
    if (best >= node.goal || count == 0) return settle(node, best);
    node.child_count = count;
    node.has_classes = node.depth < commons_.symmetric_depth;
    if (node.has_classes) {
        // The key of an ending may be anything, which a symmetry should not be shown.
        node.classes.assign(moves.size * words_, 0);
        for (const Child& child : std::span(node.children).first(count))
            std::copy_n(&moves.keys[child.move * words_], words_, &node.classes[child.move * words_]);
        ground_.symmetries->make_canonical(node.classes.data(), moves.size);
    }
    for (Child& child : std::span(node.children).first(count)) {
        child = {hash_words({stored_key(node, child), words_}), 0, nullptr, child.move, false};
        table_.prefetch(child.hash);
    }
}

void Prover::order_children(Node& node) {
    const std::size_t count = node.child_count;
    if (count == 1) return;
    if (names_.size() < count) names_.resize(count);
    for (std::size_t index = 0; index < count; ++index)
        names_[index] = node.moves.edges[node.children[index].move].name;
    const std::int32_t* scores = order_.score(node.keys.data(), names_.data(), count);
    for (std::size_t index = 0; index < count; ++index) node.children[index].promise = scores[index];
    if (!for_prize_) add_gains(node);
    if (hint_) add_hints(node);
}

// What a move earns at once, and another turn, say more than anything that is learned of its name.
void Prover::add_gains(Node& node) {
    constexpr std::int64_t weight_of_gain = 1 << 12;
    for (Child& child : std::span(node.children).first(node.child_count)) {
        const Passage passage = passage_to(node, child);
        child.promise += weight_of_gain * (std::clamp(passage.gain, -1000, 1000) + (passage.flips ? 0 : 1));
    }
}

// What was learned only breaks the hint's ties.
void Prover::add_hints(Node& node) {
    constexpr std::int64_t most_hint = std::int64_t{1} << 36;
    constexpr std::int64_t weight_of_hint = 1 << 25;
    const std::span<Child> children = std::span(node.children).first(node.child_count);
    hinted_keys_.clear();
    for (const Child& child : children) {
        const std::uint64_t* next = &node.moves.keys[child.move * words_];
        hinted_keys_.push_back((next[0] & ~mover_bit) | (node.keys[0] & mover_bit));
        hinted_keys_.insert(hinted_keys_.end(), next + 1, next + words_);
    }
    hints_.resize(children.size());
    try {
        hint_->read(hinted_keys_.data(), children.size(), hints_.data());
    } catch (const Error& error) {
        throw with_route(error, node);
    }
    for (std::size_t index = 0; index < children.size(); ++index)
        children[index].promise += weight_of_hint * std::clamp(hints_[index], -most_hint, most_hint);
}

// One move that is known to succeed spares trying any.
void Prover::look_up_children(Node& node) {
    for (std::uint32_t index = 0; index < node.child_count && node.state != Node::State::settled; ++index) {
        const Child& child = node.children[index];
        const Bounds known = table_.find(stored_key(node, child), child.hash);
        if (known.effort == 0 && asks_outcome(node)) continue;
        const Value goal = passage_to(node, child).goal_after(node.goal);
        if (known.low < goal && known.high >= goal) continue;
        std::swap(node.children[index], node.children[node.tried]);
        hear(node, node.tried++, known.low >= goal ? known.low : known.high, -known.effort);
    }
}

void Prover::try_next(Node& node) {
    while (node.state == Node::State::expanded && node.awaited == 0) try_one(node);
    if (for_prize_ && node.goal == 1 && node.has_untried()) enlist(node, seekers_list);
}

void Prover::try_one(Node& node) {
    assert(node.has_untried());
    const auto untried = std::span(node.children).subspan(node.tried, node.child_count - node.tried);
    std::swap(untried[0], *std::ranges::max_element(untried, {}, &Child::promise));
    if (table_.is_shared) choose_beside_others(node);
    const std::uint32_t index = node.tried++;
    Child& child = node.children[index];
    const std::uint64_t* stored = stored_key(node, child);
    const Value goal = passage_to(node, child).goal_after(node.goal);
    // The work on its elder siblings may have settled it.
    if (node.work > 1) {
        const Bounds known = table_.find(stored, child.hash);
        if (known.low >= goal || known.high < goal)
            return hear(node, index, known.low >= goal ? known.low : known.high, -known.effort);
    }
    child.awaited = find_open(stored, child.hash, goal, node);
    if (child.awaited == nullptr) {
        child.awaited = &open(&node.moves.keys[child.move * words_], stored, child.hash, goal);
        child.awaited->depth = node.depth + 1;
        child.awaited->is_unchecked = goes_on_blind(node);
        if (table_.is_shared && is_shared_out(node)) put_up_sign(*child.awaited);
    }
    child.awaited->parents.push_back({&node, index});
    ++node.awaited;
}

// The effort is negative if the answer came from the table.
void Prover::hear(Node& node, std::uint32_t index, Value next, int effort) {
    Child& child = node.children[index];
    const Value value = passage_to(node, child).value_from(next);
    if (!for_prize_) checked_sum(value);
    if (value >= node.goal) {
        bool was_late = false;
        for (const Child& elder : std::span(node.children).first(index)) {
            if (elder.was_costly) order_.discourage(node.keys.data(), node.moves.edges[elder.move].name);
            was_late = was_late || elder.was_costly;
        }
        if (was_late) order_.encourage(node.keys.data(), node.moves.edges[child.move].name);
        return settle(node, value);
    }
    child.was_costly = effort > 1;
    node.value = std::max(node.value, value);
    node.dearest_failure = std::max(node.dearest_failure, std::abs(effort));
    node.failures += std::abs(effort) > 1 ? 1 : 0;
    if (node.tried == node.child_count && node.awaited == 0) return settle(node, node.value);
    if (source_.wants_batches()) offer_lanes(node);
}

void Prover::settle(Node& node, Value value) {
    node.state = Node::State::settled;
    node.value = value;
    settled_.push_back(&node);
}

bool Prover::settle_if_known(Node& node) {
    const Bounds known = table_.find(&node.keys[words_], node.hash);
    if (known.low < node.goal && known.high >= node.goal) return false;
    node.work = std::max(node.work, std::uint64_t{1} << known.effort >> 1);
    settle(node, known.low >= node.goal ? known.low : known.high);
    return true;
}

void Prover::tell_parents() {
    while (!settled_.empty()) {
        Node& node = *settled_.back();
        settled_.pop_back();
        const Value value = node.value;
        const int effort = effort_of(node.work);
        // What one expansion settles is found again as fast as it would be looked up.
        if (node.child_count > 0) {
            const Bounds proved =
                value >= node.goal ? Bounds{value, horizon, effort} : Bounds{-horizon, value, effort};
            filled_slots_ += table_.store(&node.keys[words_], node.hash, proved) ? 1 : 0;
        }
        if (&node == root_) answer_ = value;
        if (node.awaited > 0) stop_waiting(node);
        // It stays open meanwhile, so a parent's next move may lead to it and add to the list.
        for (std::size_t told = 0; told < node.parents.size(); ++told) {
            const auto [parent, index] = node.parents[told];
            parent->children[index].awaited = nullptr;
            --parent->awaited;
            if (parent->state == Node::State::settled) continue;
            parent->work += told == 0 ? node.work : 1;
            hear(*parent, index, value, effort);
            try_next(*parent);
        }
        close(node);
    }
}

}  // namespace whowins::engine::search
