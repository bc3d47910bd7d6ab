#include <fmt/format.h>

#include "base/text.hpp"
#include "families/casino/solved_blackjack.hpp"

namespace whowins::blackjack {

std::string shoe_in_words(const Blackjack& game, const Shoe& unseen) {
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
        std::array{"double on any two cards", "double on 9 to 11", "double on 10 or 11",
                   "no doubling"}[static_cast<std::size_t>(rules.doubling)]};
    if (rules.split_hands > 1 && rules.doubling != BlackjackRules::Doubling::none)
        parts.back() += rules.double_after_split ? ", also after a split" : ", but not after a split";
    parts.push_back(rules.split_hands == 1
                        ? "no splitting"
                        : fmt::format("split to {} hands{}, and split aces {}", rules.split_hands,
                                      most_hands(ace, rules) < rules.split_hands ? " (aces once)" : "",
                                      rules.hit_split_aces ? "may draw" : "get one card"));
    parts.emplace_back(std::array{"no surrender", "late surrender",
                                  "early surrender"}[static_cast<std::size_t>(rules.surrender)]);
    return join(parts, "; ") + ".";
}

std::string convention_in_words() {
    return "Splits follow the convention CDZ-: each hand is played as its cards would best be played "
           "unsplit, and pairs "
           "are always split again, up to the limit.";
}

}  // namespace whowins::blackjack
