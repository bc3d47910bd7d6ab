// Three reasons to try a move while its elder sibling is still open: a cycle, idle lanes, and other threads.
// Where one move has failed the rest most often fail too, so work on them is seldom wasted.
#include <algorithm>
#include <bit>

#include "engine/search/prover.hpp"

namespace whowins::engine::search {
namespace {

/// A failure of less effort, some 32 expansions, is over before threads could share its siblings.
constexpr int least_effort_shared = 6;
/// After a single failure of more, some 130,000 expansions, guessing that the next move fails is too dear.
constexpr int most_effort_risked = 17;
/// Only the deepest signs are looked after, which bounds the cost of a look in a very deep game.
constexpr std::size_t most_signs_watched = 64;

}  // namespace

// Every open position awaits another. Whoever seeks a win tries one more move at each of theirs. If there is
// none, the other player can keep play among these positions forever, so the seeker wins at none of them.
void Prover::break_deadlock() {
    if (!for_prize_) throw with_route(refuse_cycle(), *root_);
    batch_.clear();
    while (!lists_[seekers_list].empty()) {
        Node* node = take_from(seekers_list);
        if (node->goal == 1 && node->has_untried()) batch_.push_back(node);
    }
    // The deepest go last, and so are expanded first.
    std::ranges::reverse(batch_);
    for (Node* node : batch_) {
        ++node->work;
        try_one(*node);
        try_next(*node);
    }
    if (!batch_.empty()) return;
    const int effort = static_cast<int>(std::bit_width(open_count_));
    for (const Node& node : nodes_) {
        if (node.state == Node::State::unused) continue;
        assert(node.awaited > 0 && (node.goal == 0 || node.goal == 1));
        const Bounds proved = node.goal == 1 ? Bounds{-horizon, 0, effort} : Bounds{0, horizon, effort};
        filled_slots_ += table_.store(&node.keys[words_], node.hash, proved) ? 1 : 0;
    }
    answer_ = 0;
}

void Prover::offer_lanes(Node& node) {
    if (node.failures == 0 || (node.failures == 1 && node.dearest_failure > most_effort_risked)) return;
    enlist(node, std::min<std::size_t>(first_failures_list + node.failures - 1, list_count - 1));
}

void Prover::fill_lanes() {
    for (std::size_t list = list_count; list-- > first_failures_list;) {
        while (!lists_[list].empty() && lists_[fresh_list].size() < ground_.tuning.lanes) {
            Node& node = *lists_[list].back();
            // It may be in the list from an earlier use.
            if (node.has_untried() && node.failures > list - first_failures_list) {
                try_one(node);
            } else {
                take_from(list);
            }
        }
    }
}

std::atomic<std::uint64_t>& Prover::sign_for(std::uint64_t hash) const {
    return commons_.signs[hash >> 8 & (commons_.signs.size() - 1)];
}

void Prover::put_up_sign(Node& node) {
    node.has_sign = true;
    sign_for(node.hash).store(node.hash, std::memory_order_relaxed);
    signed_.push_back(&node);
}

bool Prover::is_shared_out(const Node& node) {
    return node.dearest_failure >= least_effort_shared &&
           (node.failures > 1 || node.dearest_failure <= most_effort_risked);
}

// Each thread proves the whole question, and finds in the table what the others have proved. It follows them
// down the tree until it comes to a position whose moves are shared out, and there it takes one of its own.
void Prover::choose_beside_others(Node& node) {
    const auto is_taken = [&](std::uint64_t hash) {
        return sign_for(hash).load(std::memory_order_relaxed) == hash;
    };
    const bool wants_own = is_shared_out(node);
    if (!wants_own && node.depth > 0 && !is_taken(node.hash)) return;
    Child* chosen = nullptr;
    for (Child& child : std::span(node.children).subspan(node.tried, node.child_count - node.tried)) {
        if (is_taken(child.hash) != wants_own && (chosen == nullptr || child.promise > chosen->promise))
            chosen = &child;
    }
    if (chosen != nullptr) std::swap(*chosen, node.children[node.tried]);
}

void Prover::keep_up_with_others() {
    std::erase_if(signed_, [](const Node* node) { return !node->has_sign; });
    if (signed_.size() > most_signs_watched)
        signed_.erase(signed_.begin(), signed_.end() - most_signs_watched);
    const auto catch_up = [&](Node& node) {
        if (node.state == Node::State::expanded) settle_if_known(node);
    };
    for (Node* node : signed_) {
        if (sign_for(node->hash).load(std::memory_order_relaxed) != node->hash) catch_up(*node);
    }
    tell_parents();
    if (answer_ || lists_[fresh_list].empty()) return;
    // The path to the work in hand gets signs, so that others can follow it.
    batch_.clear();
    for (Node* node = first_parent(*lists_[fresh_list].back()); node != nullptr && !node->has_sign;
         node = first_parent(*node))
        batch_.push_back(node);
    std::for_each(batch_.rbegin(), batch_.rend(), [&](Node* node) {
        put_up_sign(*node);
        catch_up(*node);
    });
    tell_parents();
}

}  // namespace whowins::engine::search
