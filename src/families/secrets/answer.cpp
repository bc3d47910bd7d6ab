#include <fmt/format.h>

#include <numeric>

#include "check/failure.hpp"
#include "check/secret_replies.hpp"
#include "families/secrets/solved_secrets.hpp"

namespace whowins::secrets {
namespace {

constexpr std::uint64_t most_strategies_listed = 1'000;
/// The checker takes about a second for a million plays.
constexpr double most_plays_checked = 200e6;

// The checker knows a set only by what was seen on the way to it.
std::optional<InformationSet> find_set(const SecretGame& game, int player,
                                       std::span<const check::Seen* const> history) {
    const Graph& graph = game.graph;
    Viewpoint viewpoint;
    for (const check::Seen* seen : history) {
        const Index sight =
            graph.sights.find({graph.words.find(seen->move), graph.lists.find(seen->reveals),
                               graph.lists.find(seen->variables), seen->next, seen->is_stuck});
        const Views::Branch* branch = game.views[player].branch(viewpoint, sight);
        if (branch == nullptr) return std::nullopt;
        viewpoint = Views::after(viewpoint, *branch);
    }
    if (game.views[player].state(viewpoint).moves == none) return std::nullopt;
    return InformationSet{player, viewpoint};
}

}  // namespace

SolvedSecrets::SolvedSecrets(std::string title, Facts parameters,
                             const std::shared_ptr<const StagedGame>& rules, const Options& options,
                             Watch& watch)
    : title_(std::move(title)),
      parameters_(std::move(parameters)),
      lists_all_(options.table),
      watch_(watch),
      solution_(rules, options.precision, options.gap, watch) {}

std::unique_ptr<Findings> solve(std::string title, Facts parameters,
                                const std::shared_ptr<const StagedGame>& rules, const Options& options,
                                Watch& watch) {
    return std::make_unique<SolvedSecrets>(std::move(title), std::move(parameters), rules, options, watch);
}

std::uint64_t SolvedSecrets::count_sets() const {
    const std::vector<std::uint64_t> counts = game_.set_counts();
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

Facts::List SolvedSecrets::strategies(std::uint64_t most) const {
    watch_.begin("listing", "information sets", std::min(most, count_sets()));
    Facts::List list;
    game_.list_sets(
        [&](const InformationSet& set) {
            list.push_back(choice_facts(solution_.choice(set), players(), solution_.digits()));
            watch_.advance(1);
            return list.size() < most;
        },
        watch_);
    return list;
}

Answer SolvedSecrets::answer() const {
    Answer answer{"game", players(), solution_.value()};
    if (solution_.is_iterated()) add_convergence(solution_.convergence, answer.facts);
    answer.facts.add("information_sets", game_.set_counts());
    if (may_have_others()) answer.facts.add("other_equilibria_possible", true);
    if (parameters_.content.index() != 0) answer.facts.add("parameters", parameters_);
    answer.facts.add("method", method()).add("strategies", strategies(most_strategies_listed));
    if (count_sets() > most_strategies_listed) answer.facts.add("more", true);
    if (lists_all_) answer.facts.add("table", strategies(count_sets()));
    return answer;
}

void SolvedSecrets::list_rows(const std::function<void(const Strings&)>& take_row) const {
    watch_.begin("listing", "information sets", count_sets());
    take_row({"player", "at", "move", "probability"});
    game_.list_sets(
        [&](const InformationSet& set) {
            Strings row{players()[set.player], game_.name(set), "", ""};
            const std::vector<Rational> mix = solution_.mix(set);
            for (std::size_t move = 0; move < mix.size(); ++move) {
                row[2] = game_.moves(set)[move];
                row[3] = as_asked(mix[move], solution_.digits()).text();
                take_row(row);
            }
            watch_.advance(1);
            return true;
        },
        watch_);
}

Verification SolvedSecrets::verify() const {
    if (game_.graph.size().plays > most_plays_checked)
        return {{},
                {fmt::format("The game has more than {}, too many to check one by one.",
                             counted(static_cast<std::uint64_t>(most_plays_checked), "play"))}};
    const check::SecretClaims claims{
        game_.set_counts(),
        [&](int player, std::span<const check::Seen* const> history, const Strings& moves) {
            const std::optional<InformationSet> set = find_set(game_, player, history);
            if (!set || game_.moves(*set) != moves)
                check::fail("an information set of the rules has no strategy");
            return solution_.mix(*set);
        }};
    if (solution_.is_iterated())
        return check::confirm_bounds(*game_.rules, claims, solution_.convergence.last().bounds, watch_);
    return check::confirm_equilibrium(*game_.rules, claims, solution_.value(), watch_);
}

}  // namespace whowins::secrets
