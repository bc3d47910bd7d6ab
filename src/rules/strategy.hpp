// Strategies that are written as expressions: `roll if points < 20 else hold`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/rules_game.hpp"

namespace whowins::rules {

/// An expression whose results are moves.
struct MoveChoice {
    enum class Kind : std::uint8_t {
        move,         ///< `name`, with `values` for its arguments.
        best,         ///< The solution's.
        first_legal,  ///< Of the `parts`.
        branch,       ///< One value, the condition, and two parts.
    };

    Kind kind;
    std::string name{};
    std::vector<Expression> values{};
    std::vector<MoveChoice> parts{};
};

/// What lies past the rules' last line is a flag's text, and has no place in their file.
Error blamed_on_flag(const std::string& flag, Error error, const Source& rules);

/// A strategy for some of the players, parted by `;`. Any thread may use it. The game must outlive it.
class Strategies {
public:
    /// A probability for each legal move.
    using Shares = std::vector<Rational>;

    Strategies(const RulesGame& game, const Settings& settings, const std::string& written, Watch& watch);

    [[nodiscard]] std::vector<bool> are_given() const;
    [[nodiscard]] bool use_best() const;
    /// Throws if the player's strategy comes to no legal move.
    [[nodiscard]] Shares mix(int player, KeyView position, const Strings& moves,
                             const std::function<Shares()>& best) const;

private:
    const RulesGame& game_;
    Watch& watch_;
    std::vector<std::optional<MoveChoice>> choices_;
    Program program_;  // The game's, with the strategies' text after its own, and their functions and slots.
};

}  // namespace whowins::rules
