// Every pocket is equally likely, and every bet pays as if the wheel had only 36. The zeros are the whole
// edge.
#include "families/casino/roulette.hpp"

#include <fmt/format.h>

#include "numbers/show.hpp"

namespace whowins::roulette {

// A bonus is an amount, so beside one the unit of stake is an amount too.
SolvedBet::SolvedBet(const Roulette& game)
    : game_(game),
      bet_(read_bet(game.bet, game.wheel)),
      stake_(game.stake || game.bonus == Number() ? game.stake : Number(1)),
      spin_(spin(stake_.times(1), game.bonus)) {
    casino::require_amount(game.bonus, "--bonus", true);
}

casino::ChanceTree SolvedBet::spin(const Number& stake, const Number& bonus) const {
    casino::ChanceTree tree{.state = "spin"};
    const auto add = [&](int count, const std::string& event, const char* state, Number payoff) {
        tree.add({event, count == 1 && event == "on zero" ? "zero" : counted(count, "pocket"), state,
                  Rational(count, pockets()), std::move(payoff)});
    };
    const auto winning = static_cast<int>(bet_.pockets.size());
    const int losing = pockets() - winning - (returns_half() ? 1 : 0);
    add(winning, fmt::format("on {} of {} pockets", winning, pockets()), "win",
        Rational(bet_.pays()) * stake + bonus);
    if (returns_half()) add(1, "on zero", "half back", Rational(-1, 2) * stake);
    add(losing, fmt::format("on the other {}", losing), "lose", -stake);
    return tree;
}

Answer SolvedBet::answer() const {
    std::vector<casino::Payoff> outcomes;
    for (const casino::ChanceTree& branch : spin_.branches)
        outcomes.push_back({branch.value, branch.probability});
    Strings pockets;
    for (const int pocket : bet_.pockets) pockets.push_back(name_pockets({pocket}));
    Answer answer{"roulette", {"Player"}, {spin_.value}};
    answer.facts.add("outcomes", facts_of(outcomes))
        .add("pockets", pockets)
        .add("pays", bet_.pays())
        .add("chance_of_winning", outcomes[0].probability)
        .add("house_edge", -spin(1, 0).value);
    return answer;
}

std::string SolvedBet::opening() const {
    return fmt::format("Roulette: {} on {}, on the {} wheel. It pays {} to 1{}{}.",
                       game_.stake || game_.bonus != Number() ? stake_.brief(stake_.times(1)) : "a bet",
                       bet_.name, name_of(game_.wheel), bet_.pays(),
                       game_.bonus == Number() ? "" : ", with a bonus of " + stake_.brief(game_.bonus),
                       returns_half() ? ", and half the stake comes back on zero" : "");
}

Document SolvedBet::summary() const {
    const Number edge = -spin(1, 0).value;
    const Number& chance = spin_.branches[0].probability;
    Document document;
    document.say(opening());
    document.say(fmt::format("The bet is worth {}.", stake_.in_words(spin_.value)));
    std::string reason = fmt::format(
        "It wins with a chance of {} ({}). The house edge is {} ({}) of the stake", show_brief(chance),
        casino::as_percent(chance), show_brief(edge), casino::as_percent(edge));
    if (game_.bonus != Number()) {
        reason += fmt::format(", before the bonus. A bonus of {} would make the bet fair",
                              stake_.brief(stake_.times(edge.constant() / chance.constant())));
    }
    document.say(reason + ".");
    return document;
}

Document SolvedBet::explanation() const {
    Document document;
    document.heading("The spin");
    document.say(fmt::format("The {} pockets are equally likely. The bet wins on {}.", pockets(),
                             replace_all(name_pockets(bet_.pockets), ",", ", ")));
    explain(spin_, stake_, document);
    return document;
}

Figure SolvedBet::figure(bool /*as_graph*/) const {
    Diagram diagram;
    diagram.caption = opening();
    draw_into(diagram, spin_, stake_);
    return diagram;
}

}  // namespace whowins::roulette
