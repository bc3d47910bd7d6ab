#pragma once

#include <functional>

#include "play/match.hpp"

namespace whowins::play {

struct Console {
    std::function<void(const Document&)> show;
    /// A line, or nothing at the end of input. The words are for completing it.
    std::function<std::optional<std::string>(const std::string& prompt, const Strings& words)> ask;
};

/// Plays until the game is over, the person quits, or the input ends. They play `seat`, or else the first
/// player.
void run_session(Match& match, const std::optional<std::string>& seat, std::uint64_t seed,
                 const Console& console);

}  // namespace whowins::play
