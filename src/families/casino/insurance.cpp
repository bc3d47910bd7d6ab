// The bet wins 2 on a ten and loses 1 otherwise, so it pays just when over a third of the unseen cards are
// tens.
#include <fmt/format.h>

#include "families/casino/solved_blackjack.hpp"
#include "numbers/show.hpp"

namespace whowins::blackjack {

SolvedInsurance::SolvedInsurance(const Blackjack& game, const Shoe& unseen, Precision precision)
    : shoe_in_words_(shoe_in_words(game, unseen)),
      unseen_(unseen),
      stake_(game.stake, precision == Precision::bounded) {
    if (unseen.cards.size == 0)
        throw Error(ErrorCode::bad_input, "no card is left to be the dealer's face-down one",
                    "name fewer cards in --seen");
    tens_ = Rational(unseen.cards.counts[ten], unseen.cards.size);
    if (tens_ > 0) bet_.add({"the face-down card is a ten", "ten", "blackjack", tens_, stake_.times(2)});
    if (tens_ < 1) bet_.add({"it is another card", "other", "no blackjack", 1 - tens_, stake_.times(-1)});
}

Answer SolvedInsurance::answer() const {
    const Number nothing = stake_.times(0);
    Answer answer{"blackjack",
                  {"Player"},
                  {is_taken() ? bet_.value : nothing},
                  {{{"insure", {bet_.value}, tens_ >= Rational(1, 3)}, {"decline", {nothing}, !is_taken()}}},
                  is_taken() ? "insure" : "decline"};
    std::vector<casino::Payoff> insured;
    for (const casino::ChanceTree& branch : bet_.branches)
        insured.push_back({branch.value, branch.probability});
    const Facts declined = casino::facts_of({{nothing, 1}});
    answer.facts.add("outcomes", is_taken() ? facts_of(insured) : declined)
        .add("outcomes_by_move", Facts().add("insure", facts_of(insured)).add("decline", declined))
        .add("tens", tens_)
        .add("break_even", Rational(1, 3));
    return answer;
}

Document SolvedInsurance::summary() const {
    Document document;
    document.say(fmt::format(
        "Insurance against the dealer's ace, with {}. It pays 2 to 1 if the face-down card is a ten.",
        shoe_in_words_));
    document.say(fmt::format("{}: insurance is worth {}.",
                             is_taken()                ? "Insure"
                             : tens_ == Rational(1, 3) ? "Either will do"
                                                       : "Decline",
                             stake_.in_words(bet_.value)));
    const std::string counts =
        fmt::format("{} of {}{} are, or ", with_commas(unseen_.cards.counts[ten]),
                    unseen_.is_infinite ? "every " : "", with_commas(unseen_.cards.size));
    const bool is_countable =
        unseen_.cards.size <= most_cards && (!unseen_.is_infinite || unseen_.cards.size <= 52);
    document.say(fmt::format("It breaks even when 1/3 of the unseen cards are tens. Here {}{}{}.",
                             is_countable ? counts : "", casino::as_percent(tens_),
                             is_countable ? "" : " are"));
    return document;
}

Document SolvedInsurance::explanation() const {
    Document document;
    document.heading("If you insure");
    explain(bet_, stake_, document);
    document.say(
        "With a share t of tens, the bet is worth 2t - (1 - t) = 3t - 1 times its stake, which is 0 at t = "
        "1/3. It is settled apart from the hand, so the hand matters only through the cards that it shows.");
    return document;
}

Figure SolvedInsurance::figure(bool /*as_graph*/) const {
    Diagram diagram;
    diagram.caption = fmt::format("Insurance with {}.", shoe_in_words_);
    diagram.add({Diagram::Shape::decision, "dealer shows A", stake_.brief(answer().value[0])});
    diagram.edges.push_back({0, 1, "insure", is_taken()});
    draw_into(diagram, bet_, stake_);
    diagram.edges.push_back(
        {0, diagram.add({Diagram::Shape::ending, "", stake_.brief(0)}), "decline", !is_taken()});
    return diagram;
}

}  // namespace whowins::blackjack
