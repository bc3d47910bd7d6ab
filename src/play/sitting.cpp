#include "play/sitting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/errors.hpp"
#include "model/find_player.hpp"

namespace whowins::play {
namespace {

// Of a long run of the others' moves, the log keeps this many from each end.
constexpr std::size_t most_logged = 25;

}  // namespace

Sitting::Sitting(std::unique_ptr<Match> match, const std::optional<std::string>& seat, std::uint64_t seed,
                 Watch& watch)
    : match_(std::move(match)),
      seat_(find_player(match_->players(), seat)),
      seed_(seed),
      dice_(seed),
      watch_(watch) {
    match_->sit(seat_);
    let_others_play();
}

const Match& Sitting::in_play() const {
    if (match_->mover() == Match::over)
        throw Error(ErrorCode::bad_input, "the game is over",
                    match_->keeps_secrets() ? "start again" : "undo a move, or start again");
    return *match_;
}

void Sitting::play(std::string_view typed) {
    std::ignore = in_play();
    const Dice dice_before = dice_;
    own_moves_.reserve(own_moves_.size() + 1);
    match_->mark();
    own_moves_.push_back(log_.size());
    try {
        log_.push_back(match_->play(typed, dice_));
        let_others_play();
    } catch (...) {
        take_back();
        dice_ = dice_before;
        throw;
    }
}

void Sitting::undo() {
    if (match_->keeps_secrets())
        throw Error(ErrorCode::bad_input, "a game with secrets has no undo",
                    "what you have seen cannot be taken back");
    if (own_moves_.empty()) throw Error(ErrorCode::bad_input, "you have made no move to undo");
    take_back();
}

void Sitting::take_back() {
    match_->rewind();
    log_.resize(own_moves_.back());
    own_moves_.pop_back();
}

void Sitting::let_others_play() {
    watch_.begin("playing", "moves");
    std::deque<Event> latest;
    std::size_t seen = 0;
    while (match_->mover() != seat_ && match_->mover() != Match::over) {
        Event event = match_->play_best(seat_, dice_);
        watch_.advance(1);
        if (event.account.empty()) continue;
        if (++seen <= most_logged) {
            log_.push_back(std::move(event));
        } else {
            latest.push_back(std::move(event));
            if (latest.size() > most_logged) latest.pop_front();
        }
    }
    if (seen > 2 * most_logged)
        log_.push_back(
            {"", fmt::format("({} not shown.)", counted(seen - 2 * most_logged, "move is", "moves are"))});
    log_.insert(log_.end(), latest.begin(), latest.end());
}

Facts Sitting::state() const {
    const bool is_over = match_->mover() == Match::over;
    const std::string& seat = match_->players()[seat_];
    // The seed would give away every draw, and whether there was one tells where the others mixed.
    const bool hides_luck = match_->keeps_secrets() && !is_over;
    Facts state;
    state.add("opening", match_->opening())
        .add("players", match_->players())
        .add("seat", seat)
        .add("seed", hides_luck ? "" : std::to_string(seed_))
        .add("had_chance", dice_.were_rolled && !hides_luck)
        .add("over", is_over)
        .add("variables", match_->variables())
        .add("moves", is_over ? Strings() : match_->moves())
        .add("log", log())
        .add("mistakes", mistakes());
    if (match_->keeps_secrets()) state.add("secret", true);
    if (!is_over) state.add("to_move", seat);
    if (is_over && !match_->result().empty()) state.add("value", match_->result());
    return state;
}

Facts::List Sitting::log() const {
    Facts::List entries;
    for (std::size_t at = 0; at < log_.size(); ++at) {
        entries.emplace_back()
            .add("move", log_[at].move)
            .add("own", std::ranges::binary_search(own_moves_, at))
            .add("text", log_[at].account);
    }
    return entries;
}

Facts::List Sitting::mistakes() const {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t turn = 0; turn < own_moves_.size(); ++turn) {
        if (const auto& mistake = log_[own_moves_[turn]].mistake) ranked.emplace_back(-mistake->cost, turn);
    }
    std::ranges::sort(ranked);
    Facts::List entries;
    for (const auto& [rank, turn] : ranked) {
        const Event& event = log_[own_moves_[turn]];
        entries.emplace_back()
            .add("turn", turn + 1)
            .add("move", event.move)
            .add("text", fmt::format("Your move {}, {}, {}.", turn + 1, event.move, event.mistake->account));
    }
    return entries;
}

}  // namespace whowins::play
