#include "families/secrets/solution.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/errors.hpp"

namespace whowins::secrets {
namespace {

bool must_iterate(const Game& rules, Precision precision, std::optional<double> gap, const Size& size) {
    return gap ||
           (has_constant_sum(rules) && precision == Precision::automatic && size.plays > most_exact_plays);
}

void expect_sequences(double sequences, Watch& watch) {
    const double bytes = std::min(sequences * least_bytes_for_a_sequence, 0x1p62);
    try {
        watch.expect(static_cast<std::uint64_t>(bytes));
    } catch (Error& error) {
        error.notes.push_back(fmt::format("its strategies alone would take at least {}",
                                          bytes_in_words(static_cast<std::uint64_t>(bytes))));
        throw;
    }
}

SizeLimit limit_for(const Game& rules, Precision precision, std::optional<double> gap, Watch& watch) {
    require_sound_gap(gap, precision, has_constant_sum(rules));
    if (rules.players().size() == 1) return tree_limit(most_solved_nodes);
    if (!has_constant_sum(rules))
        return tree_limit(most_written_nodes,
                          "make the game smaller; two players with a prize, or with the line "
                          "'zero sum', have no such limit");
    if (precision != Precision::automatic)
        return tree_limit(most_solved_nodes,
                          "leave out --exact and --approx, and it is solved to a proved gap");
    return [&watch](const Size& size) {
        expect_sequences(size.least_sequences[0] + size.least_sequences[1], watch);
    };
}

}  // namespace

void require_sound_gap(std::optional<double> gap, Precision precision, bool has_constant_sum) {
    if (!gap) return;
    if (!std::isfinite(*gap) || *gap <= 0)
        throw misuse("gap", "--gap needs a positive number of ordinary size", "write it as in 0.001 or 1e-4");
    if (precision != Precision::automatic)
        throw misuse("gap",
                     fmt::format("--gap and --{} do not go together",
                                 precision == Precision::exact ? "exact" : "approx"),
                     "choose one");
    if (!has_constant_sum)
        throw misuse("gap", "--gap applies only to two players with a constant sum",
                     "leave it out: in other games, iteration proves nothing");
}

SecretSolution::SecretSolution(const std::shared_ptr<const StagedGame>& rules, Precision precision,
                               std::optional<double> gap, Watch& watch)
    : game(rules, limit_for(*rules, precision, gap, watch), watch),
      digits_(precision == Precision::bounded ? Digits::bounded : Digits::exact),
      watch_(watch) {
    if (!must_iterate(*rules, precision, gap, game.graph.size())) {
        unrolled = unroll(game, "", watch);
        cases = tree::find_cases(unrolled->tree, false, watch);
        return;
    }
    expect_sequences(
        static_cast<double>(game.views[0].sequences()) + static_cast<double>(game.views[1].sequences()),
        watch);
    const PayoffRange range = payoff_range(game.graph, watch);
    convergence = iterate(learner.emplace(game, range.unit, watch), range, gap, watch);
    digits_ = Digits::iterated;
}

std::vector<Number> SecretSolution::value() const {
    if (is_iterated()) return value_between(convergence, game.rules->scoring() == Scoring::prize ? 1 : 0);
    return as_asked(cases[0].equilibria[0].valuation.at(0), digits_);
}

std::vector<Rational> SecretSolution::mix(const InformationSet& set) const {
    return is_iterated() ? learner->mix(set) : cases[0].equilibria[0].behaviour[unrolled->in_tree(set)];
}

bool SecretSolution::reaches(const InformationSet& set, bool for_people) const {
    return is_iterated() ? learner->reaches(set, for_people ? least_shown_probability : 0)
                         : cases[0].equilibria[0].valuation.choice(unrolled->in_tree(set)).reached;
}

Choice SecretSolution::choice(const InformationSet& set) const {
    Choice choice{set.player, game.name(set), game.moves(set), mix(set), reaches(set)};
    if (is_iterated()) return choice;
    const tree::Valuation::Choice& valued = cases[0].equilibria[0].valuation.choice(unrolled->in_tree(set));
    for (const std::vector<Number>& value : valued.values) choice.values.push_back(as_asked(value, digits_));
    choice.best = valued.best;
    return choice;
}

// Follows every history that looks the same to the player. Their own moves weigh all of those alike.
std::vector<SecretSolution::Belief> SecretSolution::beliefs(const InformationSet& set) const {
    using Histories = std::map<std::pair<Index, std::vector<Viewpoint>>, Rational>;
    const Graph& graph = game.graph;
    Histories histories{{{Graph::root, std::vector<Viewpoint>(graph.players)}, 1}};
    for (const Views::Branch* branch : game.views[set.player].way_to(set.viewpoint.set)) {
        Histories longer;
        for (const auto& [history, chance] : histories) {
            const Graph::Position& position = graph.positions[history.first];
            std::map<int, std::vector<Rational>> mixes;
            for (const Graph::Chooser& chooser : position.choosers) {
                if (chooser.player != set.player)
                    mixes[chooser.player] = mix({chooser.player, history.second[chooser.player]});
            }
            for (std::size_t joint = 0; joint < position.joints; ++joint) {
                for (const Graph::Link& link : graph.links(position, joint)) {
                    if (link.next == none || graph.sight(link, set.player) != branch->sight) continue;
                    Rational weight = chance * graph.stakes[link.stakes].probability;
                    for (const auto& [player, played] : mixes)
                        weight *= played[graph.action_in(position, joint, player)];
                    if (weight != 0) longer[{link.next, game.after(history.second, link)}] += weight;
                }
            }
            watch_.advance();
        }
        histories = std::move(longer);
    }
    Rational total;
    for (const auto& history : histories) total += history.second;
    std::vector<Belief> beliefs;
    for (const auto& [history, chance] : histories) {
        if (beliefs.empty() || beliefs.back().position != history.first)
            beliefs.push_back({history.first, 0});
        beliefs.back().probability += chance / total;
    }
    return beliefs;
}

}  // namespace whowins::secrets
