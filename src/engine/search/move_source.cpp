#include "engine/search/move_source.hpp"

#include <fmt/format.h>

#include <limits>

namespace whowins::engine::search {
namespace {

/// The costs of all the positions that memory can hold then add up to less than 2^63.
constexpr std::int64_t largest_amount = 1'000'000'000;
// These stand for an amount until it is refused, since a lane may yet be started again.
constexpr std::int64_t some_fraction = std::numeric_limits<std::int64_t>::min();
constexpr std::int64_t some_large_amount = std::numeric_limits<std::int64_t>::max();

std::int64_t whole_amount(const Rational& amount) {
    if (!amount.is_whole()) return some_fraction;
    return amount.is_small() ? amount.small_parts().first : some_large_amount;
}

std::int64_t whole_amount(const Amounts& amounts, std::size_t lane) {
    const bool is_plain = amounts.large == nullptr && amounts.denominator(lane) == 1;
    return is_plain ? amounts.numerator(lane) : whole_amount(amounts.exact(lane));
}

void require_fit_amount(const Ground& ground, const Edge& edge) {
    if (edge.gain == some_fraction) throw refusal("a move earns a fraction");
    if (edge.gain > largest_amount || edge.gain < -largest_amount)
        throw refusal(fmt::format("a move earns or costs more than {}", with_commas(largest_amount)));
    if (ground.for_prize || ground.task.ledger.players > 1) return;
    if (edge.gain > 0) throw refusal("a move gains something, and a lone player's moves must only cost");
    if (edge.gain == 0 && !edge.ends) throw refusal("a move is free and does not end the game");
}

}  // namespace

MoveSource::MoveSource(Ground& ground, unsigned worker) : ground_(ground), successors_(ground.crew[worker]) {
    if (ground.patterns) patterns_.emplace(ground.patterns->copy(), ground.words, ground.for_prize);
    review();
}

void MoveSource::review() {
    if (patterns_ && !patterns_->pay()) patterns_.reset();
}

void MoveSource::list_each(std::span<const Request> requests, bool is_hasty) {
    waiting_.clear();
    for (std::size_t index = 0; index < requests.size(); ++index) {
        const Request& request = requests[index];
        if (!patterns_ || !patterns_->list(request.key, is_hasty && ground_.for_prize, *request.moves))
            waiting_.push_back(index);
    }
    if (!waiting_.empty()) run_batch(requests);
    for (failed_request = 0; !ground_.for_prize && failed_request < requests.size(); ++failed_request) {
        const MoveList& moves = *requests[failed_request].moves;
        for (std::size_t move = 0; move < moves.size; ++move) require_fit_amount(ground_, moves.edges[move]);
    }
}

void MoveSource::list_one_in_batch(const Request& request) {
    waiting_.assign(1, 0);
    run_batch({&request, 1});
}

void MoveSource::run_batch(std::span<const Request> requests) {
    requests_ = requests;
    keys_.clear();
    for (const std::size_t index : waiting_) {
        keys_.insert(keys_.end(), requests[index].key, requests[index].key + ground_.words);
        requests[index].moves->size = 0;
    }
    try {
        successors_.failed_lane = 0;
        successors_.expand(keys_.data(), waiting_.size(), *this);
    } catch (const Error&) {
        failed_request = waiting_[successors_.failed_lane];
        throw;
    }
}

void MoveSource::outcomes(const OutcomeBlock& block) {
    const std::size_t words = ground_.words;
    const Edge common{ground_.task.ledger.prize_of_mover(block.ending), 0, static_cast<bool>(block.ending),
                      static_cast<std::uint8_t>(block.length())};
    for (const std::uint16_t lane : block.lanes) {
        MoveList& moves = *requests_[waiting_[lane]].moves;
        moves.make_room(moves.size + 1, words);
        std::uint64_t* next = &moves.keys[moves.size * words];
        Edge& edge = moves.edges[moves.size++] = common;
        if (!ground_.for_prize && !block.earnings.empty()) edge.gain = whole_amount(block.earnings[0], lane);
        if (edge.ends) continue;
        for (std::size_t word = 0; word < words; ++word) next[word] = block.next[word][lane];
        edge.name = name_of_move(&keys_[lane * words], next, words);
    }
}

Edge edge_of(const Ground& ground, KeyView position, const Turn& turn, std::size_t move) {
    const Outcome<Key>& outcome = turn.moves[move].outcomes[0];
    const engine::Step step = ground.task.ledger.step(ground.game.mover(position), outcome);
    const bool ends = static_cast<bool>(outcome.ending);
    const Edge edge{step.payoff.empty() ? 0 : whole_amount(step.payoff[0]), 0, ends,
                    static_cast<std::uint8_t>(turn.stuck && ends ? 0 : 1)};
    try {
        require_fit_amount(ground, edge);
    } catch (const Error& error) {
        throw ground.with_route(error, {Key(position.begin(), position.end())});
    }
    return edge;
}

}  // namespace whowins::engine::search
