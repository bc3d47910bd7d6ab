// The graph of a prover's open positions. Nodes are used again, with the room that their lists have grown.
#include <algorithm>
#include <cassert>

#include "engine/search/prover.hpp"

namespace whowins::engine::search {
namespace {

std::size_t chain_of(std::uint64_t hash, std::size_t chains) { return hash >> 20 & (chains - 1); }

}  // namespace

Prover::Node* Prover::find_open(const std::uint64_t* stored, std::uint64_t hash, Value goal,
                                const Node& parent) {
    for (Node* node = chains_[chain_of(hash, chains_.size())]; node != nullptr; node = node->next) {
        if (node->hash != hash || !std::equal(stored, stored + words_, &node->keys[words_])) continue;
        // On a cycle that earns, the goal would change each time round and the search never end.
        const Node* above = for_prize_ ? nullptr : &parent;
        while (above != nullptr && above->depth > node->depth) above = first_parent(*above);
        if (above == node) throw with_route(refuse_cycle(), *node);
        if (node->goal != goal) continue;
        has_met_again_ = true;
        return node;
    }
    return nullptr;
}

Prover::Node* Prover::first_parent(const Node& node) {
    const auto found = std::ranges::find_if(
        node.parents, [&](const Parent& parent) { return parent.node->depth < node.depth; });
    return found == node.parents.end() ? nullptr : found->node;
}

Prover::Node& Prover::open(const std::uint64_t* key, const std::uint64_t* stored, std::uint64_t hash,
                           Value goal) {
    if (unused_ == nullptr) add_node();
    Node& node = *std::exchange(unused_, unused_->next);
    for (std::size_t word = 0; word < words_; ++word) {
        node.keys[word] = key[word];
        node.keys[words_ + word] = stored[word];
    }
    node.state = Node::State::fresh;
    node.goal = goal;
    node.child_count = node.tried = node.awaited = node.failures = 0;
    node.dearest_failure = 0;
    node.work = 1;
    node.hash = hash;
    node.next = std::exchange(chains_[chain_of(hash, chains_.size())], &node);
    ++open_count_;
    enlist(node, fresh_list);
    return node;
}

void Prover::add_node() {
    if (nodes_.size() * 4 > chains_.size()) {
        chains_.assign(2 * chains_.size(), nullptr);
        for (Node& node : nodes_)
            node.next = std::exchange(chains_[chain_of(node.hash, chains_.size())], &node);
    }
    Node fresh;
    fresh.keys.resize(2 * words_);
    unused_ = &nodes_.emplace_back(std::move(fresh));
}

void Prover::close(Node& node) {
    Node** link = &chains_[chain_of(node.hash, chains_.size())];
    while (*link != &node) link = &(*link)->next;
    *link = node.next;
    if (std::exchange(node.has_sign, false)) sign_for(node.hash).store(0, std::memory_order_relaxed);
    node.state = Node::State::unused;
    node.parents.clear();
    node.next = std::exchange(unused_, &node);
    --open_count_;
}

// Whatever nobody else awaits is closed too, but never the root, nor a node whose answer is still to be told.
void Prover::stop_waiting(Node& node) {
    for (dropped_.assign(1, &node); !dropped_.empty();) {
        Node& waiter = *dropped_.back();
        dropped_.pop_back();
        for (Child& child : std::span(waiter.children).first(waiter.tried)) {
            Node* awaited = std::exchange(child.awaited, nullptr);
            if (awaited == nullptr || std::erase_if(awaited->parents, [&](const Parent& parent) {
                                          return parent.node == &waiter;
                                      }) == 0)
                continue;
            if (awaited->parents.empty() && awaited != root_ && awaited->state != Node::State::settled)
                dropped_.push_back(awaited);
        }
        waiter.awaited = 0;
        if (&waiter != &node) close(waiter);
    }
}

void Prover::drop_unreachable() {
    for (Node& node : nodes_) node.is_reachable = false;
    dropped_.clear();
    const auto reach = [&](Node* node) {
        if (node != nullptr && !std::exchange(node->is_reachable, true)) dropped_.push_back(node);
    };
    for (reach(root_); !dropped_.empty();) {
        const Node& node = *dropped_.back();
        dropped_.pop_back();
        for (const Child& child : std::span(node.children).first(node.tried)) reach(child.awaited);
    }
    for (Node& node : nodes_) {
        if (node.is_reachable) {
            std::erase_if(node.parents, [](const Parent& parent) { return !parent.node->is_reachable; });
        } else if (node.state != Node::State::unused) {
            close(node);
        }
    }
    has_met_again_ = false;
    last_sweep_ = expansions;
}

Error Prover::with_route(const Error& error, const Node& node) const {
    std::vector<Key> path;
    for (const Node* step = &node; step != nullptr; step = first_parent(*step))
        path.emplace_back(step->keys.data(), step->keys.data() + words_);
    std::ranges::reverse(path);
    return ground_.with_route(error, path);
}

Error Prover::refuse_cycle() {
    return refusal("positions repeat, and a zero sum is searched only where they cannot");
}

}  // namespace whowins::engine::search
