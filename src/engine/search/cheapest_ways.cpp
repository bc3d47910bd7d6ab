// A*, a batch at a time. The bound is checked at every move made, so a position is taken from the waiting
// only when no cheaper way to it is left. Once the least cost is known, the cheapest ways are those that use
// only such cheapest moves, and they are followed depth first.
#include "engine/search/cheapest_ways.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace whowins::engine::search {
namespace {

constexpr CheapestWays::Cost unreached = std::numeric_limits<CheapestWays::Cost>::max();
/// A bound is held to this, which weakens it at most, so that no sum overflows.
constexpr CheapestWays::Cost largest_bound = std::int64_t{1} << 61;

}  // namespace

CheapestWays::CheapestWays(const Ground& ground, MoveSource& source, const Symmetries* symmetries,
                           const Key& start, std::uint64_t& expansions)
    : ground_(ground),
      source_(source),
      symmetries_(symmetries),
      hint_(ground.game.has_hint(Hint::at_least) ? ground.game.hint_reader(Hint::at_least) : nullptr),
      expansions_(expansions),
      keys_(ground.words),
      lists_(batch_lanes),
      next_keys_(start) {
    add_places();
    places_[0].spent = 0;
    waiting_[places_[0].bound].push_back(0);
    while (!waiting_.empty() && (!least_cost_ || waiting_.begin()->first < *least_cost_))
        expand_batch(std::nullopt);
}

void CheapestWays::expand_batch(std::optional<Index> first) {
    batch_.clear();
    const auto take = [&](Index place) {
        if (places_[place].state != State::waiting) return;
        places_[place].state = State::expanded;
        batch_.push_back(place);
    };
    if (first) take(*first);
    if (!waiting_.empty() && (!least_cost_ || waiting_.begin()->first <= *least_cost_)) {
        std::vector<Index>& best = waiting_.begin()->second;
        for (; !best.empty() && batch_.size() < ground_.tuning.lanes; best.pop_back()) take(best.back());
        if (best.empty()) waiting_.erase(waiting_.begin());
    }
    if (batch_.empty()) return;
    list_moves();
    add_places();
    // The first of the batch goes last, so that its moves are the next to be taken.
    std::size_t onward = 0;
    for (std::size_t lane = batch_.size(); lane-- > 0;) link(batch_[lane], lists_[lane], onward);
    expansions_ += batch_.size();
    ground_.watch.advance(batch_.size());
}

void CheapestWays::list_moves() {
    const std::size_t words = ground_.words;
    std::vector<MoveSource::Request> requests;
    requests.reserve(batch_.size());
    for (const Index place : batch_) requests.push_back({keys_.key(place).data(), &lists_[requests.size()]});
    try {
        source_.list(requests, false);
    } catch (const Error& error) {
        throw with_route(error, batch_[source_.failed_request]);
    }
    next_keys_.clear();
    for (std::size_t lane = batch_.size(); lane-- > 0;) {
        const MoveList& moves = lists_[lane];
        for (std::size_t move = moves.size; move-- > 0;) {
            const std::uint64_t* next = &moves.keys[move * words];
            if (!moves.edges[move].ends) next_keys_.insert(next_keys_.end(), next, next + words);
        }
    }
}

// Numbers `next_keys_` into `targets_`, and finds the bounds of those that are new.
void CheapestWays::add_places() {
    const std::size_t words = ground_.words;
    const std::size_t count = next_keys_.size() / words;
    if (symmetries_ != nullptr) symmetries_->make_canonical(next_keys_.data(), count);
    const auto key_at = [&](std::size_t index) { return KeyView(&next_keys_[index * words], words); };
    for (std::size_t index = 0; index < count; ++index) keys_.prefetch(key_at(index));
    const Index first_new = keys_.size();
    targets_.clear();
    for (std::size_t index = 0; index < count; ++index) {
        targets_.push_back(keys_.add(key_at(index), ground_.watch));
        if (targets_.back() < first_new) __builtin_prefetch(&places_[targets_.back()]);
    }
    std::vector<Cost> bounds(keys_.size() - first_new);
    if (hint_ && !bounds.empty()) hint_->read(keys_.key(first_new).data(), bounds.size(), bounds.data());
    for (const Cost bound : bounds)
        places_.push_back(
            {unreached, std::clamp<Cost>(bound, 0, largest_bound), 0, 0, no_index, State::waiting});
}

void CheapestWays::link(Index from, const MoveList& moves, std::size_t& onward) {
    Place& place = places_[from];
    place.first_link = links_.size();
    for (std::size_t move = moves.size; move-- > 0;) {
        const Edge& edge = moves.edges[move];
        const Cost cost = cost_of(edge);
        const Cost spent = place.spent + cost;
        if (edge.ends) {
            if (finishes(edge) && place.bound > cost) fail_bound(from, move, 0);
            if (finishes(edge)) note_finish(from, spent);
            continue;
        }
        const Index number = targets_[onward++];
        Place& target = places_[number];
        if (place.bound > cost + target.bound) fail_bound(from, move, target.bound);
        if (spent > target.spent) continue;
        links_.push_back({number, static_cast<std::uint32_t>(cost)});
        if (spent == target.spent) continue;
        assert(target.state == State::waiting);
        target.spent = spent;
        target.parent = from;
        waiting_[spent + target.bound].push_back(number);
    }
    place.links = static_cast<std::uint32_t>(links_.size() - place.first_link);
}

void CheapestWays::note_finish(Index from, Cost total) {
    if (least_cost_ && total > *least_cost_) return;
    if (least_cost_ != total) finishers_.clear();
    least_cost_ = total;
    finishers_.push_back(from);
}

bool CheapestWays::pass_through(Key position, Cost spent) {
    next_keys_ = std::move(position);
    add_places();
    return places_[targets_[0]].spent == spent && leads_to_finish(targets_[0]);
}

bool CheapestWays::leads_to_finish(Index start) {
    // Each place on the path, with how many of its links have been followed.
    std::vector<std::pair<Index, std::uint32_t>> path{{start, 0}};
    while (!path.empty()) {
        const Index here = path.back().first;
        // It is not marked, since a cheaper way to it may yet be found.
        if (places_[here].spent + places_[here].bound > *least_cost_) {
            path.pop_back();
            continue;
        }
        if (places_[here].state == State::waiting) expand_batch(here);
        for (; !finishers_.empty(); finishers_.pop_back()) {
            for (Index on = finishers_.back(); on != no_index && places_[on].state != State::on_a_way;
                 on = places_[on].parent)
                places_[on].state = State::on_a_way;
        }
        Place& place = places_[here];
        if (place.state == State::on_a_way) break;
        if (place.state == State::on_no_way || path.back().second == place.links) {
            place.state = State::on_no_way;
            path.pop_back();
            continue;
        }
        // The links were made from the last move to the first.
        const Link next = links_[place.first_link + place.links - ++path.back().second];
        if (places_[next.target].spent == place.spent + next.cost) path.emplace_back(next.target, 0);
    }
    for (const auto& [place, followed] : path) places_[place].state = State::on_a_way;
    return !path.empty();
}

void CheapestWays::fail_bound(Index from, std::size_t move, Cost after) const {
    if (symmetries_ != nullptr) throw LopsidedBound();
    const Turn turn = ground_.game.turn(keys_.key(from), true);
    const Edge edge = edge_of(ground_, keys_.key(from), turn, move);
    try {
        ground_.game.fail_hint(
            Hint::at_least,
            fmt::format("'at_least' is no lower bound that a search can use: it falls from {} to {} with {}, "
                        "which {}costs only {}",
                        places_[from].bound, after, turn.moves[move].name, edge.ends ? "finishes and " : "",
                        cost_of(edge)),
            "no move may lower it by more than the move costs, and a finish counts as 0");
    } catch (const Error& error) {
        throw with_route(error, from);
    }
    fail_unreached();
}

Error CheapestWays::with_route(const Error& error, Index place) const {
    std::vector<Key> path;
    for (; place != no_index; place = places_[place].parent)
        path.emplace_back(keys_.key(place).begin(), keys_.key(place).end());
    std::ranges::reverse(path);
    return ground_.with_route(error, path);
}

}  // namespace whowins::engine::search
