// Starts a game elsewhere than its rules do.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "rules/rules_game.hpp"

namespace whowins::rules {

/// Compiles rules whose play starts `at` a position ("stones=12, me=Min"), and then `after` some moves
/// ("take(2), take(1)"). With neither, it starts as the rules say.
std::shared_ptr<const RulesGame> make_rules_game(std::shared_ptr<const Source> source,
                                                 const Settings& settings,
                                                 const std::optional<std::string>& at,
                                                 const std::optional<std::string>& after, Symmetry symmetry,
                                                 Watch& watch, bool is_symmetry_proved = false);

}  // namespace whowins::rules
