#include <fmt/format.h>

#include <algorithm>

#include "families/casino/solved_blackjack.hpp"
#include "numbers/show.hpp"

namespace whowins::blackjack {
namespace {

constexpr const char* run_out_reason = "the cards can run out";

}  // namespace

SolvedHand::SolvedHand(const Blackjack& game, Deal deal, Precision precision, Watch& watch)
    : shoe_in_words_(shoe_in_words(game, deal.shoe)),
      deal_(std::move(deal)),
      stake_(game.stake, precision == Precision::bounded),
      watch_(watch),
      analysis_(analyse_hand(deal_, {stake_, precision, game.distribution}, watch)) {}

std::vector<casino::Payoff> SolvedHand::outcomes(const MoveWorth& worth) const {
    std::vector<casino::Payoff> payoffs = worth.outcomes;
    for (casino::Payoff& payoff : payoffs) payoff.amount = stake_.times(payoff.amount);
    return payoffs;
}

Answer SolvedHand::answer() const {
    const MoveWorth& played = analysis_.played();
    Answer answer{"blackjack",
                  {"Player"},
                  {stake_.times(*played.value)},
                  std::vector<MoveValue>(),
                  name_of(played.move)};
    Facts by_move;
    for (const MoveWorth& worth : analysis_.moves) {
        answer.moves->push_back(worth.value
                                    ? MoveValue{name_of(worth.move), {stake_.times(*worth.value)}, worth.best}
                                    : MoveValue{name_of(worth.move), {}, false, run_out_reason});
        if (!worth.outcomes.empty()) by_move.add(name_of(worth.move), facts_of(outcomes(worth)));
    }
    if (played.move != Move::split) answer.facts.add("outcomes", facts_of(outcomes(played)));
    if (analysis_.distribution)
        add_distribution(*analysis_.distribution, stake_, played.move == Move::split, answer.facts);
    answer.facts.add("outcomes_by_move", std::move(by_move));
    if (analysis_.before_peek) answer.facts.add("play_on_before_peek", stake_.times(*analysis_.before_peek));
    if (deal_.hand.is_pair() && deal_.rules.split_hands > 1) answer.facts.add("convention", "CDZ-");
    return answer;
}

Document SolvedHand::summary() const {
    Document document;
    document.say(fmt::format("Blackjack: {} ({}) against the dealer's {}, with {}.{} {}", deal_.hand.name(),
                             deal_.hand.total_in_words(), name_of(deal_.upcard), shoe_in_words_,
                             deal_.others_draw > 0 ? fmt::format(" Other players take {} first.",
                                                                 counted(deal_.others_draw, "card"))
                                                   : "",
                             rules_in_words(deal_.rules)));
    const MoveWorth& played = analysis_.played();
    document.say(fmt::format("The best move is {}, worth {}.", name_of(played.move),
                             stake_.in_words(stake_.times(*played.value))));

    Table table{{"move", "value", "win", "push", "lose", ""}, {}, "lrrrrl"};
    for (const MoveWorth& worth : analysis_.moves) {
        const Tone tone = worth.best ? Tone::green : Tone::plain;
        std::vector<Cell>& row = table.rows.emplace_back(
            std::vector<Cell>{{name_of(worth.move), tone},
                              {worth.value ? stake_.brief(stake_.times(*worth.value)) : "none", tone}});
        for (const int sign : {1, 0, -1}) {
            Number chance;
            for (const casino::Payoff& outcome : worth.outcomes) {
                if (outcome.amount.constant().sign() == sign) chance += outcome.probability;
            }
            row.emplace_back(worth.outcomes.empty() ? "" : casino::Stake().brief(chance), tone);
        }
        row.emplace_back(!worth.value ? run_out_reason : worth.best ? "best" : "", tone);
    }
    document.add(std::move(table));
    if (analysis_.distribution) say_distribution(*analysis_.distribution, stake_, document);

    Strings notes;
    if (deal_.rules.peek && deal_.shoe.cards.counts[blackjack_card(deal_.upcard)] > 0)
        notes.emplace_back("The values are those after the peek, which found no blackjack.");
    if (analysis_.before_peek) {
        notes.push_back(fmt::format(
            "Early surrender comes before the peek, when playing on is worth {}; that decides it.",
            stake_.brief(stake_.times(*analysis_.before_peek))));
    }
    if (deal_.hand.is_pair() && deal_.rules.split_hands > 1) notes.push_back(convention_in_words());
    if (const double bound = answer().error_bound(); bound > 0)
        notes.push_back(fmt::format("The value is proved to within {}.", show_bound(bound)));
    if (!notes.empty()) document.say(join(notes, " "));
    return document;
}

}  // namespace whowins::blackjack
