#pragma once

#include "base/watch.hpp"
#include "play/match.hpp"

namespace whowins::play {

/// One person at one match: it lets the others play up to that person's turns, and keeps the log.
class Sitting {
public:
    /// Without a `seat`, the person is the first player.
    Sitting(std::unique_ptr<Match> match, const std::optional<std::string>& seat, std::uint64_t seed,
            Watch& watch);

    /// Throws an `Error` if the game is over.
    [[nodiscard]] const Match& in_play() const;
    [[nodiscard]] Document position() const { return match_->position(); }
    /// The keys of `Session::state`, but for `text` and `warnings`.
    [[nodiscard]] Facts state() const;

    void play(std::string_view typed);
    void undo();

private:
    void take_back();
    void let_others_play();
    [[nodiscard]] Facts::List log() const;
    /// The costliest first.
    [[nodiscard]] Facts::List mistakes() const;

    std::unique_ptr<Match> match_;
    int seat_;
    std::uint64_t seed_;
    Dice dice_;
    Watch& watch_;
    std::vector<Event> log_;
    std::vector<std::size_t> own_moves_;  ///< Their places in the log. The match has a mark before each.
};

}  // namespace whowins::play
