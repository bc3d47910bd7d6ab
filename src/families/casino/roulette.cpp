// Every pocket is equally likely, and every bet pays as if the wheel had only 36. The zeros are the whole
// edge.
#include "families/casino/roulette.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "numbers/show.hpp"

namespace whowins::roulette {
namespace {

using Prison = Roulette::Prison;

bool covers(const Wager& wager, int pocket) { return std::ranges::binary_search(wager.bet.pockets, pocket); }

/// The ways to one net payoff.
struct Result {
    Number net;
    Rational chance{};
    std::vector<int> pockets{};  ///< Those that settle it at once.
    bool is_after_prison = false;
};

// Every symbol is positive, so a sum of the parts orders the payoffs of one bet.
Rational size_of(const Number& net) {
    Rational size = net.constant();
    for (const auto& [symbol, factor] : net.terms()) size += factor;
    return size;
}

std::vector<Result> results_of(const Roulette& game, std::span<const Wager> wagers, const Number& bonus) {
    const int lowest = lowest_pocket(game.wheel);
    std::vector<Result> results;
    const auto result_for = [&](const Number& net) -> Result& {
        const auto found = std::ranges::find(results, net, &Result::net);
        return found != results.end() ? *found : results.emplace_back(Result{net});
    };
    const auto sum_over = [&](const auto& pays) {
        Number sum;
        for (const Wager& wager : wagers) sum += pays(wager);
        return sum;
    };
    const Number even_money =
        sum_over([](const Wager& wager) { return wager.bet.pays() == 1 ? wager.stake : 0; });
    for (int pocket = lowest; pocket <= 36; ++pocket) {
        Number net = sum_over([&](const Wager& wager) {
            return covers(wager, pocket) ? Rational(wager.bet.pays()) * wager.stake + bonus : -wager.stake;
        });
        if (pocket == 0 && game.wheel == Wheel::french) net += Rational(1, 2) * even_money;
        if (pocket > 0 || game.en_prison == Prison::none || even_money == 0) {
            result_for(net).chance += Rational(1, 37 - lowest);
            result_for(net).pockets.push_back(pocket);
            continue;
        }
        // A stake that stays is settled by the first spin that is no zero.
        const int lowest_next = game.en_prison == Prison::stay ? 1 : lowest;
        for (int next = lowest_next; next <= 36; ++next) {
            Result& result =
                result_for(net + sum_over([&](const Wager& wager) {
                               return wager.bet.pays() == 1 && covers(wager, next) ? wager.stake : 0;
                           }));
            result.chance += Rational(1, (37 - lowest) * (37 - lowest_next));
            result.is_after_prison = true;
        }
    }
    std::ranges::sort(results, std::greater(), [](const Result& result) { return size_of(result.net); });
    return results;
}

void require_fit_wagers(const Roulette& game, const std::vector<Wager>& wagers) {
    casino::require_amount(game.bonus, "--bonus", true);
    if (game.en_prison != Prison::none && game.wheel == Wheel::french)
        throw misuse("en-prison",
                     "--en-prison does not apply to the French wheel, which returns half on zero",
                     "use --wheel european");
    if (wagers.size() == 1) return;
    if (game.bonus != 0) throw misuse("bonus", "--bonus applies only to a single bet", "leave it out");
    if (game.stake && !game.stake->terms().empty())
        throw misuse("stake", "several bets need stakes that are numbers",
                     "write them as in red=10 column:3=5");
}

// A bonus is an amount, so beside one the unit of stake is an amount too.
casino::Stake stake_of(const Roulette& game, const std::vector<Wager>& wagers) {
    const bool is_money = game.stake || game.bonus != 0 || wagers.size() > 1 || wagers[0].has_own_stake;
    return casino::Stake(is_money ? std::optional(wagers[0].stake) : std::nullopt);
}

}  // namespace

SolvedSpin::SolvedSpin(const Roulette& game)
    : game_(game),
      wagers_(read_wagers(game.bet, game.wheel, casino::Stake(game.stake).times(1))),
      stake_(stake_of(game, wagers_)) {
    require_fit_wagers(game, wagers_);
    spin_ = spin(wagers_, game.bonus);
    if (game.en_prison != Prison::none && !has_even_money())
        warnings.emplace_back("--en-prison has no effect, since no bet is at even money");
}

bool SolvedSpin::has_even_money() const {
    return std::ranges::any_of(wagers_, [](const Wager& wager) { return wager.bet.pays() == 1; });
}

casino::ChanceTree SolvedSpin::spin(std::span<const Wager> wagers, const Number& bonus) const {
    const std::vector<Result> results = results_of(game_, wagers, bonus);
    casino::ChanceTree tree{.state = "spin"};
    for (const Result& result : results) {
        const std::size_t count = result.pockets.size();
        casino::ChanceTree branch{fmt::format("on {} of {} pockets", count, pockets()),
                                  counted(count, "pocket"), "", result.chance, result.net};
        if (wagers.size() > 1) {
            branch.event = "on " + name_pockets(result.pockets);
        } else if (&result == &results.front()) {
            branch.state = "win";
        } else if (&result == &results.back()) {
            branch.event = fmt::format("on the other {}", count);
            branch.state = "lose";
        } else {
            branch.event = "on zero";
            branch.card = "zero";
            branch.state = result.is_after_prison ? "stake back" : "half back";
        }
        if (result.is_after_prison) {
            branch.event = count == 0 ? "after prison" : branch.event + ", or after prison";
            branch.card = count == 0 ? "prison" : branch.card + " or prison";
        }
        tree.add(std::move(branch));
    }
    return tree;
}

Rational SolvedSpin::edge_of(const Bet& bet) const {
    const Wager unit{bet};
    return -spin({&unit, 1}, 0).value.constant();
}

Rational SolvedSpin::house_edge() const {
    if (is_single()) return edge_of(wagers_[0].bet);
    Rational staked;
    for (const Wager& wager : wagers_) staked += wager.stake.constant();
    return -spin_.value.constant() / staked;
}

std::optional<Rational> SolvedSpin::variance() const {
    Rational variance;
    for (const casino::ChanceTree& branch : spin_.branches) {
        if (!branch.value.terms().empty()) return std::nullopt;
        const Rational apart = branch.value.constant() - spin_.value.constant();
        variance += branch.probability.constant() * apart * apart;
    }
    return variance;
}

Answer SolvedSpin::answer() const {
    std::vector<casino::Payoff> outcomes;
    for (const casino::ChanceTree& branch : spin_.branches)
        outcomes.push_back({branch.value, branch.probability});
    std::vector<int> covered;
    Facts::List bets;
    for (const auto& [bet, stake, has_own_stake] : wagers_) {
        covered.insert(covered.end(), bet.pockets.begin(), bet.pockets.end());
        bets.emplace_back()
            .add("bet", bet.name)
            .add("stake", stake)
            .add("value", std::vector{is_single() ? spin_.value : -edge_of(bet) * stake});
    }
    std::ranges::sort(covered);
    covered.erase(std::unique(covered.begin(), covered.end()), covered.end());
    Strings names;
    for (const int pocket : covered) names.push_back(name_pockets({pocket}));
    Answer answer{"roulette", {"Player"}, {spin_.value}};
    answer.facts.add("outcomes", facts_of(outcomes)).add("pockets", names);
    if (is_single())
        answer.facts.add("pays", wagers_[0].bet.pays()).add("chance_of_winning", outcomes[0].probability);
    answer.facts.add("house_edge", house_edge());
    if (const std::optional<Rational> spread = variance()) answer.facts.add("variance", *spread);
    answer.facts.add("bets", std::move(bets));
    return answer;
}

std::string SolvedSpin::opening() const {
    const std::string prison = game_.en_prison == Prison::none || !has_even_money()
                                   ? ""
                                   : fmt::format(
                                         " A zero holds an even-money stake for the next spin, which returns "
                                         "it if it wins; a further zero {} it.",
                                         game_.en_prison == Prison::lose ? "loses" : "keeps");
    const bool returns_half = game_.wheel == Wheel::french && has_even_money();
    if (!is_single())
        return fmt::format("Roulette: {} on one spin of the {} wheel.{}{}", counted(wagers_.size(), "bet"),
                           name_of(game_.wheel),
                           returns_half ? " Half of an even-money stake comes back on zero." : "", prison);
    const Wager& wager = wagers_[0];
    return fmt::format(
        "Roulette: {} on {}, on the {} wheel. It pays {} to 1{}{}.{}",
        game_.stake || game_.bonus != 0 || wager.has_own_stake ? stake_.brief(wager.stake) : "a bet",
        wager.bet.name, name_of(game_.wheel), wager.bet.pays(),
        game_.bonus == 0 ? "" : ", with a bonus of " + stake_.brief(game_.bonus),
        returns_half ? ", and half the stake comes back on zero" : "", prison);
}

Document SolvedSpin::summary() const {
    const Rational edge = house_edge();
    Document document;
    document.say(opening());
    document.say(fmt::format("{} worth {}.", is_single() ? "The bet is" : "Together they are",
                             stake_.in_words(spin_.value)));
    std::string reason =
        fmt::format("The house edge is {} ({}) of the stake", show_brief(edge), casino::as_percent(edge));
    if (is_single()) {
        const Number& chance = spin_.branches[0].probability;
        reason = fmt::format("It wins with a chance of {} ({}). {}", show_brief(chance),
                             casino::as_percent(chance), reason);
        if (game_.bonus != 0)
            reason += fmt::format(", before the bonus. A bonus of {} would make the bet fair",
                                  stake_.brief(stake_.times(edge / chance.constant())));
    } else {
        Table table{{"bet", "stake", "pays", "value"}, {}, "lr"};
        for (const auto& [bet, stake, has_own_stake] : wagers_)
            table.rows.push_back({bet.name, stake_.brief(stake), fmt::format("{} to 1", bet.pays()),
                                  stake_.brief(-edge_of(bet) * stake)});
        document.add(std::move(table));
    }
    const std::optional<Rational> spread = variance();
    document.say(reason + (spread ? ". " + casino::variance_in_words(*spread) : "."));
    return document;
}

Document SolvedSpin::explanation() const {
    Document document;
    document.heading("The spin");
    document.say(fmt::format(
        "The {} pockets are equally likely. {}", pockets(),
        is_single()
            ? fmt::format("The bet wins on {}.", replace_all(name_pockets(wagers_[0].bet.pockets), ",", ", "))
            : "Each amount is what all the bets come to."));
    explain(spin_, stake_, document);
    return document;
}

Figure SolvedSpin::figure(bool /*as_graph*/) const {
    Diagram diagram;
    diagram.caption = opening();
    draw_into(diagram, spin_, stake_);
    return diagram;
}

}  // namespace whowins::roulette
