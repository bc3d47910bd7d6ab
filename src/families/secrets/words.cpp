#include "families/secrets/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "families/tree/words.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::secrets {
namespace {

/// Each sighting starts with its variable's name, as in `card=J` or `card[Bob]=K`.
std::set<std::string> variables_in(const Strings& sightings) {
    std::set<std::string> names;
    for (const std::string& sighting : sightings)
        names.insert(sighting.substr(0, sighting.find_first_of("=[")));
    return names;
}

Strings who_sees_what(const SecretGame& game) {
    const StagedGame& rules = *game.rules;
    if (game.graph.positions.size() == 1) return {};
    const Key& position = game.graph.keys[1];
    std::map<std::string, Strings> viewers;
    std::set<std::string> partly_seen;
    for (int player = 0; player < static_cast<int>(game.graph.players); ++player) {
        const std::set<std::string> unseen = variables_in(rules.unseen_by(player, position));
        for (const std::string& name : variables_in(rules.seen_by(player, position))) {
            viewers[name].push_back(rules.players()[player]);
            if (unseen.contains(name)) partly_seen.insert(name);
        }
    }
    Numbering<std::string> openings;
    std::vector<Strings> names;
    for (const std::string& name : rules.variables()) {
        const Strings& who = viewers[name];
        if (who.size() == game.graph.players && !partly_seen.contains(name)) continue;
        const Index kind = openings.add(
            partly_seen.contains(name) ? "Each sees only their own"
            : who.empty()              ? "Nobody sees"
                          : fmt::format("Only {} {}", in_words(who), who.size() == 1 ? "sees" : "see"));
        names.resize(openings.size());
        names[kind].push_back(name);
    }
    Strings sentences;
    for (Index kind = 0; kind < openings.size(); ++kind)
        sentences.push_back(openings[kind] + " " + in_words(names[kind]) + ".");
    for (Index word = 0; word < game.graph.words.size(); ++word) {
        if (game.graph.words[word].find('?') == std::string::npos) continue;
        sentences.emplace_back("A ? stands for another's secret move.");
        break;
    }
    return sentences;
}

// As many places as the gap can tell apart, and one more.
int places_for(const Convergence::Check& check) {
    return std::clamp(2 - static_cast<int>(std::floor(std::log10(check.gap()))), 0, 17);
}

/// Rounded up to three digits.
std::string gap_in_brief(const Convergence::Check& check) {
    const double last_digit = std::pow(10.0, std::floor(std::log10(check.gap())) - 2);
    return fmt::format("{:.2e}", std::ceil(check.gap() / last_digit) * last_digit);
}

/// Rounded outward.
std::pair<std::string, std::string> bounds_in_brief(const Convergence::Check& check, int places) {
    const double scale = std::pow(10.0, places);
    return {fmt::format("{:.{}f}", std::floor(round_down(check.bounds.low * scale)) / scale + 0.0, places),
            fmt::format("{:.{}f}", std::ceil(round_up(check.bounds.high * scale)) / scale + 0.0, places)};
}

}  // namespace

Number as_asked(const Number& number, Digits digits) {
    if (digits == Digits::bounded) return as_bounded(number);
    if (digits == Digits::exact || number.constant().is_whole()) return number;
    return Number::between(number.to_double(), number.to_double());
}

std::vector<Number> as_asked(std::span<const Number> numbers, Digits digits) {
    std::vector<Number> all;
    all.reserve(numbers.size());
    for (const Number& number : numbers) all.push_back(as_asked(number, digits));
    return all;
}

std::string probability_in_brief(const Rational& probability, Digits digits) {
    return digits == Digits::iterated ? fmt::format("{:.3f}", probability.to_double())
                                      : show_brief(as_asked(probability, digits));
}

std::string mix_in_words(const Strings& moves, const std::vector<Rational>& mix, Digits digits) {
    const std::size_t most_parts = digits == Digits::iterated ? 5 : 8;
    const Rational least =
        digits == Digits::iterated
            ? std::min(Rational::from_double(least_shown_probability), std::ranges::max(mix) / 2)
            : 0;
    std::vector<std::size_t> played;
    for (std::size_t move = 0; move < mix.size(); ++move) {
        if (mix[move] > least) played.push_back(move);
    }
    if (played.size() == 1) return shorten(moves[played[0]]);
    const std::size_t unsaid = played.size() - std::min(played.size(), most_parts);
    std::stable_sort(played.begin(), played.end(),
                     [&](std::size_t left, std::size_t right) { return mix[left] > mix[right]; });
    played.resize(played.size() - unsaid);
    std::sort(played.begin(), played.end());
    Strings parts;
    for (const std::size_t move : played)
        parts.push_back(probability_in_brief(mix[move], digits) + " " + shorten(moves[move]));
    if (unsaid > 0) parts.push_back(with_commas(unsaid) + " more");
    return join(parts, " + ");
}

std::string opening_in_words(const std::string& title, const SecretGame& game) {
    Strings sentences = who_sees_what(game);
    sentences.insert(sentences.begin(), turns::opening_in_words(title, *game.rules));
    return join(sentences, " ");
}

std::string sets_in_words(const Strings& players, const std::vector<std::uint64_t>& counts) {
    Strings parts;
    for (std::size_t player = 0; player < players.size(); ++player)
        parts.push_back((player == 0 ? counted(counts[0], "information set") : with_commas(counts[player])) +
                        " for " + players[player]);
    return in_words(parts);
}

Facts choice_facts(const Choice& choice, const Strings& players, Digits digits) {
    Facts::List actions(choice.moves.size());
    for (std::size_t move = 0; move < actions.size(); ++move) {
        actions[move].add("move", choice.moves[move]).add("probability", as_asked(choice.mix[move], digits));
        if (digits == Digits::iterated) continue;
        actions[move]
            .add("value", choice.values.empty() ? Facts() : Facts(choice.values[move]))
            .add("best", static_cast<bool>(choice.best[move]));
    }
    Facts facts;
    facts.add("player", players[choice.player])
        .add("at", choice.at)
        .add("reached", choice.reached)
        .add("actions", std::move(actions));
    return facts;
}

Table choice_table(std::vector<Choice> choices, const Strings& players, Digits digits) {
    std::stable_sort(choices.begin(), choices.end(),
                     [](const Choice& left, const Choice& right) { return left.player < right.player; });
    Table table{{"player", "at", "plays"}};
    int last_player = everyone;
    for (const Choice& choice : choices) {
        const bool is_first = std::exchange(last_player, choice.player) != choice.player;
        table.rows.push_back(
            {is_first ? shorten(players[choice.player]) : "",
             tree::shorten_path(choice.at),
             {mix_in_words(choice.moves, choice.mix, digits), choice.reached ? Tone::green : Tone::plain},
             {choice.reached ? "" : "not reached", Tone::grey}});
    }
    return table;
}

Table move_table(const Choice& choice, const std::string& whom, Digits digits) {
    constexpr std::size_t most_moves = 40;
    const bool has_values = !choice.values.empty();
    Table table{has_values ? Strings{"move", "played", "worth to " + whom, ""} : Strings{"move", "played"},
                {},
                "lrrl"};
    for (std::size_t move = 0; move < choice.moves.size(); ++move) {
        if (choice.moves.size() > most_moves && choice.mix[move] == 0) continue;
        table.rows.push_back({shorten(choice.moves[move]), probability_in_brief(choice.mix[move], digits)});
        if (!has_values) continue;
        table.rows.back().emplace_back(show_brief(choice.values[move][choice.player]));
        table.rows.back().emplace_back(choice.best[move] ? "best" : "", Tone::green);
    }
    if (table.rows.size() < choice.moves.size())
        table.caption = fmt::format("Of {}, those that are played:", counted(choice.moves.size(), "move"));
    return table;
}

std::vector<Number> value_between(const Convergence& convergence, const Rational& sum) {
    const Number first = convergence.last().bounds.number();
    return {first, sum - first};
}

void add_convergence(const Convergence& convergence, Facts& facts) {
    const Convergence::Check& last = convergence.last();
    facts
        .add("bounds", std::vector{Number::between(last.bounds.low, last.bounds.low),
                                   Number::between(last.bounds.high, last.bounds.high)})
        .add("gap", last.gap())
        .add("iterations", last.iterations);
}

std::string bounds_in_words(const Convergence& convergence, const Strings& players, bool is_for_prize) {
    const Convergence::Check& last = convergence.last();
    const auto [low, high] = bounds_in_brief(last, places_for(last));
    return fmt::format(
        "{0} is between {1} and {2}: {3}'s strategy guarantees at least the first, and {4}'s concedes at "
        "most the "
        "second.",
        is_for_prize ? shorten(players[0]) + "'s share of the prize" : "The value to " + shorten(players[0]),
        low, high, shorten(players[0]), shorten(players[1]));
}

std::string method_in_words(const Convergence& convergence) {
    return fmt::format(
        "Within a proved gap of {}, by {} of discounted CFR: best replies to the two strategies gain no more "
        "than "
        "that in all. Probabilities are rounded here to three places.",
        gap_in_brief(convergence.last()), counted(convergence.last().iterations, "iteration"));
}

Document explain_convergence(const Convergence& convergence, const Strings& players) {
    Document document;
    document.heading("The gap at each check");
    document.say(
        fmt::format("In each iteration the players take turns to play every move in proportion to their "
                    "regret at not having "
                    "played it, and the answer is the average of those strategies. A check rounds it to 12 "
                    "places and finds "
                    "both best replies, which bound the value to {}. Iteration stops once the bounds are at "
                    "most {} apart.",
                    shorten(players[0]), convergence.wanted_gap));
    Table table{{"iterations", "at least", "at most", "gap"}, {}, "r"};
    for (const Convergence::Check& check : convergence.checks) {
        const auto [low, high] = bounds_in_brief(check, places_for(convergence.last()));
        table.rows.push_back({with_commas(check.iterations), low, high, gap_in_brief(check)});
    }
    document.add(std::move(table));
    return document;
}

Plot plot_convergence(const Convergence& convergence) {
    Plot plot{"iterations", "log10 of the gap", {{"gap", Tone::blue, convergence.checks.size() > 1}}};
    for (const Convergence::Check& check : convergence.checks)
        plot.series[0].points.push_back({static_cast<double>(check.iterations), std::log10(check.gap())});
    plot.caption = "The proved gap at each check. The game's tree is too large to draw.";
    return plot;
}

}  // namespace whowins::secrets
