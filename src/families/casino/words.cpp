#include <fmt/format.h>

#include "base/text.hpp"
#include "families/casino/solved_blackjack.hpp"
#include "numbers/show.hpp"

namespace whowins::blackjack {

namespace {

std::string doubling_in_words(const BlackjackRules& rules) {
    Strings totals;
    for (const int total : rules.double_on) totals.push_back(std::to_string(total));
    const std::string cards = rules.double_after_hit ? "number of cards" : "two cards";
    const std::string when = totals.empty()
                                 ? std::array<std::string, 4>{"any " + cards, "9 to 11", "10 or 11",
                                                              ""}[static_cast<std::size_t>(rules.doubling)]
                                 : "hard " + in_words(totals, "or", totals.size());
    if (when.empty()) return "no doubling";
    return "double on " + when +
           (rules.double_after_hit && !when.starts_with("any") ? " with any " + cards : "") +
           (rules.split_hands == 1     ? ""
            : rules.double_after_split ? ", also after a split"
                                       : ", but not after a split");
}

}  // namespace

std::string count_in_words(const Rational& true_count) {
    return (true_count > 0 ? "+" : "") +
           (true_count.is_whole() ? true_count.text() : show_decimal(true_count));
}

std::string shoe_in_words(const Blackjack& game, const Shoe& unseen) {
    if (game.true_count) {
        const std::string source = game.shoe                           ? "the cards given"
                                   : game.decks == Blackjack::infinite ? "an infinite shoe"
                                                                       : counted(game.decks, "deck");
        return fmt::format("{} at a true count of {}", source, count_in_words(*game.true_count));
    }
    if (unseen.is_infinite) return "an infinite shoe";
    if (game.shoe)
        return fmt::format("{} unseen ({})", counted(unseen.cards.size, "card"), unseen.cards.name());
    return counted(game.decks, "deck") + (game.seen ? " less the cards seen" : "");
}

std::string rules_in_words(const BlackjackRules& rules) {
    Strings parts{
        fmt::format("The dealer {} soft 17 and {}", rules.dealer_hits_soft_17 ? "hits" : "stands on",
                    rules.peek ? "peeks" : "does not peek"),
        fmt::format("blackjack pays {}:{}", rules.blackjack_pays.numerator().get_str(),
                    rules.blackjack_pays.denominator().get_str()),
        doubling_in_words(rules)};
    parts.push_back(rules.split_hands == 1
                        ? "no splitting"
                        : fmt::format("split to {} hands{}, and split aces {}", rules.split_hands,
                                      most_hands(ace, rules) < rules.split_hands ? " (aces once)" : "",
                                      rules.hit_split_aces ? "may draw" : "get one card"));
    parts.emplace_back(std::array{"no surrender", "late surrender",
                                  "early surrender"}[static_cast<std::size_t>(rules.surrender)]);
    if (rules.charlie > 0) parts.push_back(fmt::format("{} cards without busting win", rules.charlie));
    return join(parts, "; ") + ".";
}

std::string convention_in_words() {
    return "Splits follow the convention CDZ-: each hand is played as its cards would best be played "
           "unsplit, and pairs are always split again, up to the limit.";
}

void add_distribution(const Distribution& distribution, const casino::Stake& stake, bool with_outcomes,
                      Facts& facts) {
    if (!stake.is_symbolic()) facts.add("variance", stake.variance(distribution.variance));
    if (!with_outcomes || !distribution.outcomes) return;
    std::vector<casino::Payoff> outcomes = *distribution.outcomes;
    for (casino::Payoff& outcome : outcomes) outcome.amount = stake.times(outcome.amount);
    facts.add("outcomes", facts_of(outcomes));
}

void say_distribution(const Distribution& distribution, const casino::Stake& stake, Document& document) {
    if (!stake.is_symbolic()) document.say(casino::variance_in_words(stake.variance(distribution.variance)));
    if (!distribution.outcomes) {
        document.advise(
            "With resplits from a finite shoe, only the variance is found. --split-hands 2 would add the "
            "chance of each payoff.");
        return;
    }
    Table table{{"payoff", "chance"}, {}, "r"};
    for (const auto& [amount, probability] : *distribution.outcomes)
        table.rows.push_back({stake.brief(stake.times(amount)), casino::Stake().brief(probability)});
    document.add(std::move(table));
}

}  // namespace whowins::blackjack
