#include "api/lookahead.hpp"

#include "base/errors.hpp"
#include "check/failure.hpp"
#include "families/lookahead/estimate.hpp"
#include "model/unroll.hpp"
#include "rules/estimate.hpp"

namespace whowins {
namespace {

void require_contest(bool holds, const char* flag, std::size_t players) {
    refuse_flag(!holds, flag,
                players == 2 ? "a game whose payoffs have no constant sum"
                             : "a game of " + counted(players, "player"),
                "it needs two players, of whom one gains what the other loses");
}

}  // namespace

void refuse_tree_flags(const Options& options, std::string_view what) {
    refuse_flag(options.alpha_beta != AlphaBeta::off, "alpha-beta", what);
    refuse_flag(options.estimate.has_value(), "estimate", what);
    refuse_flag(options.depth.has_value(), "depth", what);
    refuse_flag(options.only_best, "only-best", what);
    refuse_flag(options.distribution, "distribution", what);
}

void require_fitting_tree_flags(const Options& options, bool is_tree) {
    const bool guesses = options.estimate.has_value();
    if (guesses && !options.depth)
        throw misuse("estimate", "--estimate applies only with --depth", "say how many moves to look ahead");
    refuse_flag(is_tree && guesses, "estimate", "a tree",
                "leave it out: it is an expression in the variables of rules");
    refuse_flag(is_tree && options.distribution, "distribution", "a tree", "leave it out: it is for rules");
    refuse_flag(options.only_best && options.alpha_beta != AlphaBeta::off, "only-best",
                "a trace of alpha-beta");
    refuse_flag(guesses && options.only_best, "only-best", "an estimate");
    refuse_flag(guesses && options.distribution, "distribution", "an estimate");
    refuse_flag(guesses && options.table, "table", "an estimate");
    refuse_flag(guesses && options.profile, "profile", "an estimate");
    refuse_flag(guesses && options.precision == Precision::bounded, "approx", "an estimate");
}

std::optional<lookahead::Trace> trace_of(const Tree& tree, const Options& options, Watch& watch) {
    if (options.alpha_beta == AlphaBeta::off) return std::nullopt;
    refuse_flag(tree.hides_anything(), "alpha-beta", "a game with hidden information");
    require_contest(tree.has_constant_sum(), "alpha-beta", tree.players.size());
    require_amounts(tree, "--alpha-beta");
    return lookahead::trace_alpha_beta(
        {tree.players, [own = std::make_shared<const Tree>(tree)] { return walk_through(*own); }},
        options.alpha_beta, options.depth, watch);
}

std::optional<lookahead::Trace> trace_of(const std::shared_ptr<const Game>& game, const Options& options,
                                         Watch& watch) {
    if (options.alpha_beta == AlphaBeta::off) return std::nullopt;
    // Only the whole tree can tell whether separate earnings always add to the same.
    const std::size_t players = game->players().size();
    require_contest(
        players == 2 && (game->scoring() != Scoring::earnings || unroll(*game, "", watch).has_constant_sum()),
        "alpha-beta", players);
    return lookahead::trace_alpha_beta({game->players(), [game] { return walk_through(*game); }, game.get()},
                                       options.alpha_beta, options.depth, watch);
}

std::unique_ptr<Findings> with_trace(std::unique_ptr<Findings> findings,
                                     std::optional<lookahead::Trace> trace) {
    if (!trace) return findings;
    const Answer answer = findings->answer();
    const Number value =
        answer.value.empty() ? answer.facts["estimate"].as<Facts::List>()[0].as<Number>() : answer.value[0];
    if (trace->value < value.low() || trace->value > value.high())
        check::fail("alpha-beta finds the value " + trace->value.text());
    return supplemented(std::move(findings), {std::move(trace->supplement)});
}

std::unique_ptr<Findings> estimate_rules(const OpenFile& open, turns::Question question,
                                         const std::shared_ptr<const rules::RulesGame>& game,
                                         const Options& options, Watch& watch) {
    const std::size_t players = game->players().size();
    const bool traces = options.alpha_beta != AlphaBeta::off;
    require_contest(players == 1 || (players == 2 && game->scoring() != Scoring::earnings), "estimate",
                    players);
    require_contest(!traces || players == 2, "alpha-beta", players);
    const Horizon horizon{
        options.depth.value_or(1),
        rules::read_estimate(game, open.file.parameters, options.estimate.value_or(""), Horizon::win, watch)};
    const lookahead::Contest contest{game->players(),
                                     [game, horizon] { return walk_through(*game, horizon); }, game.get()};
    std::optional<lookahead::Trace> trace;
    if (traces) trace = lookahead::trace_alpha_beta(contest, options.alpha_beta, options.depth, watch);
    return with_trace(lookahead::estimate(std::move(question), contest, horizon, watch), std::move(trace));
}

}  // namespace whowins
