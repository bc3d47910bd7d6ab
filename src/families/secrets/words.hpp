// Phrases and keys that the answers for rules with secrets and for iterated trees share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "document/document.hpp"
#include "families/secrets/iteration/iteration.hpp"
#include "families/secrets/secret_game.hpp"
#include "whowins/answer.hpp"

namespace whowins::secrets {

/// How numbers are written.
enum class Digits : std::uint8_t {
    exact,
    bounded,
    iterated,  ///< Probabilities have 12 places, of which people are shown 3.
};

/// What is played at one information set.
struct Choice {
    int player;
    std::string at;
    Strings moves;
    std::vector<Rational> mix;
    bool reached;
    std::vector<std::vector<Number>>
        values{};              ///< For each move, one payoff per player, where they are known.
    std::vector<bool> best{};  ///< Empty after iteration.
};

/// A summary should fit a screen or two.
constexpr std::size_t most_choices_shown = 30;
/// An average never quite forgets the bad moves that it began with. Below this, they would be shown as 0.000.
constexpr double least_shown_probability = 0.0005;

Number as_asked(const Number& number, Digits digits);
std::vector<Number> as_asked(std::span<const Number> numbers, Digits digits);
/// For a table or a sentence.
std::string probability_in_brief(const Rational& probability, Digits digits);
/// "bet", or "1/3 bet + 2/3 check".
std::string mix_in_words(const Strings& moves, const std::vector<Rational>& mix, Digits digits);

/// "kuhn: First and Second play for earnings, zero-sum. Each sees only their own card."
std::string opening_in_words(const std::string& title, const SecretGame& game);
/// "6 information sets for First and 6 for Second".
std::string sets_in_words(const Strings& players, const std::vector<std::uint64_t>& counts);

/// An entry of `strategies`.
Facts choice_facts(const Choice& choice, const Strings& players, Digits digits);
/// The choices, sorted by player.
Table choice_table(std::vector<Choice> choices, const Strings& players, Digits digits);
/// Each move of one choice, with its worth to `whom` if that is known.
Table move_table(const Choice& choice, const std::string& whom, Digits digits);

/// Both players' payoffs, which add to `sum`.
std::vector<Number> value_between(const Convergence& convergence, const Rational& sum);
/// The keys `bounds`, `gap` and `iterations`.
void add_convergence(const Convergence& convergence, Facts& facts);
/// The value and its bounds, in sentences.
std::string bounds_in_words(const Convergence& convergence, const Strings& players, bool is_for_prize);
std::string method_in_words(const Convergence& convergence);
Document explain_convergence(const Convergence& convergence, const Strings& players);
Plot plot_convergence(const Convergence& convergence);

}  // namespace whowins::secrets
