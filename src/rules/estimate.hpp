#pragma once

#include <functional>
#include <memory>
#include <string>

#include "rules/rules_game.hpp"

namespace whowins::rules {

/// The expression of `--estimate`, as a function of positions for one thread. With a prize, a guess beyond
/// `most` either way is an error.
std::function<Rational(KeyView)> read_estimate(std::shared_ptr<const RulesGame> game,
                                               const Settings& settings, const std::string& written, int most,
                                               Watch& watch);

}  // namespace whowins::rules
