#include "whowins/solve.hpp"

#include <fmt/format.h>

#include "api/concepts.hpp"
#include "api/entries.hpp"
#include "api/lookahead.hpp"
#include "api/matrices.hpp"
#include "api/method.hpp"
#include "api/problem.hpp"
#include "api/saved.hpp"
#include "api/secrets.hpp"
#include "api/sweep.hpp"
#include "families/secrets/findings.hpp"
#include "families/together/solved_together.hpp"
#include "families/tree/solved_tree.hpp"
#include "families/turns/searched_game.hpp"
#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "model/players.hpp"
#include "rules/rules_game.hpp"

namespace whowins {
namespace {

turns::Question question_of(const std::string& name, const rules::Program& program) {
    turns::Question question{program.parameters.empty() ? name
                                                        : name + " (" + program.show_parameters() + ")"};
    for (const rules::Parameter& parameter : program.parameters) {
        question.parameters.add(parameter.name, program.show(parameter.value, parameter.type));
    }
    return question;
}

std::unique_ptr<Findings> solve_tree(const OpenFile& open, const Options& options, Watch& watch) {
    open.refuse(options.equilibria == Equilibria::pure, "--pure",
                "leave it out, or convert the tree to .nfg and solve that");
    Tree tree = open.read_tree(watch);
    open.require_recall(tree);
    if (options.equilibria == Equilibria::all && tree.hides_anything()) {
        throw Error(ErrorCode::bad_input, "--all does not apply to a tree with hidden information",
                    "leave it out, or convert the tree to .nfg and solve that", {.file = open.file.name});
    }
    Strings amounts;
    for (const auto& [symbol, amount] : open.file.parameters)
        amounts.push_back(fmt::format("{}={}", symbol, amount));
    std::string title = amounts.empty() ? open.title : open.title + " (" + join(amounts) + ")";
    if (!options.gap) {
        std::optional<lookahead::Trace> trace = trace_of(tree, options, watch);
        return with_trace(
            std::make_unique<tree::SolvedTree>(std::move(title), std::move(tree), options, watch),
            std::move(trace));
    }
    refuse_tree_flags(options, "iteration");
    if (options.equilibria == Equilibria::all) refuse_gap(options.gap, "a list of all equilibria");
    require_amounts(tree, "iteration");
    return secrets::iterate_tree(std::move(title), std::move(tree), options, watch);
}

std::unique_ptr<Findings> solved_game(turns::Question question, turns::Analysis analysis,
                                      const Options& options) {
    question.view = TreeView::of(options, analysis.game().players());
    std::vector<Supplement> supplements;
    if (options.distribution)
        supplements.push_back(turns::distribution_of(analysis, !question.view.is_asked()));
    return supplemented(std::make_unique<turns::SolvedGame>(std::move(question), std::move(analysis)),
                        std::move(supplements));
}

std::unique_ptr<Findings> solve_rules(const OpenFile& open, const Options& options, Surroundings surroundings,
                                      Watch& watch) {
    const auto game = open.read_rules(watch);
    turns::Question question = question_of(open.title, game->program());
    MethodChoice method(options);
    method.suit_to(open);
    question.is_saved = open.saved != nullptr;
    method.require_fit(*game);
    question.lists_positions = options.table;
    if (options.solution_concept == Concept::combinatorial) {
        refuse_tree_flags(options, "--concept combinatorial");
        refuse_keeping(options, "--concept combinatorial");
        return solve_combinatorial(std::move(question), *game, watch);
    }
    if (game->information() == Information::secret) {
        refuse_tree_flags(options, "a game with hidden information");
        refuse_keeping(options, "a game with secrets", "leave it out; --json gives the whole strategy");
        require_fit_for_secrets(open, options);
        return secrets::solve(question.title, question.parameters, game, options, watch);
    }
    refuse_gap(options.gap, "rules without secrets");
    if (together::is_open_game(*game)) {
        refuse_tree_flags(options, "moves made together, which are hidden from the others");
        refuse_keeping(options, "moves made together",
                       "leave it out; --table FILE.csv gives the whole strategy");
        open.refuse(options.profile, "--profile", "leave it out: it is for players who take turns");
        return std::make_unique<together::SolvedTogether>(std::move(question), game, options, watch);
    }
    open.refuse(options.equilibria != Equilibria::usual,
                options.equilibria == Equilibria::all ? "--all" : "--pure",
                "leave it out: --table lists the best moves of every position");
    if (options.estimate) refuse_keeping(options, "an estimate");
    if (options.estimate) return estimate_rules(open, std::move(question), game, options, watch);
    std::optional<lookahead::Trace> trace = trace_of(game, options, watch);
    const auto list = [&] { return analyse(open, game, options, surroundings, watch); };
    return with_trace(
        method.searches(*game, watch)
            ? std::make_unique<turns::SearchedGame>(std::move(question), game, method.proof(), watch)
            : solved_game(std::move(question), method.list(*game, watch, list), options),
        std::move(trace));
}

std::unique_ptr<Findings> measure_rules(const OpenFile& open, Watch& watch) {
    const auto game = open.read_rules(watch);
    const turns::Question question = question_of(open.title, game->program());
    const bool has_secrets = game->information() == Information::secret;
    if (has_secrets) require_fit_for_secrets(open);
    auto counts =
        turns::measure(turns::opening_in_words(question.title, *game), game, watch, question.parameters);
    return has_secrets ? secrets::with_set_counts(std::move(counts), game, watch) : std::move(counts);
}

std::unique_ptr<Findings> solve_or_sweep(const OpenFile& open, const Options& options,
                                         Surroundings surroundings, Watch& watch) {
    const AskRules ask = [options](const OpenFile& row, Watch& limited) {
        if (options.table) {
            throw misuse("table", "a sweep has no table of positions",
                         "give each parameter one value, or write the sweep's rows with --table FILE.csv");
        }
        refuse_flag(options.profile, "profile", "a sweep",
                    "give each parameter one value: a profile is of one game");
        refuse_keeping(options, "a sweep", "give each parameter one value");
        return solve_rules(row, options, {}, limited);
    };
    std::unique_ptr<Findings> swept = sweep(open, ask, watch);
    return swept ? std::move(swept) : solve_rules(open, options, surroundings, watch);
}

}  // namespace

void require_players(const Game* game) {
    if (game == nullptr || game->players().empty())
        throw Error(ErrorCode::bad_input, "a game needs a player");
    const std::size_t players = game->players().size();
    if (players > most_players) throw Error(ErrorCode::limit, too_many_players());
    if (game->scoring() == Scoring::zero_sum && players != 2)
        throw Error(ErrorCode::bad_input, "a zero-sum game needs two players");
    for (const Outcome<Key>& outcome : game->start()) {
        if (static_cast<std::size_t>(game->mover(outcome.next)) >= players)
            throw Error(ErrorCode::bad_input, "the first mover is no player of the game");
    }
}

Solution solve(const GameFile& file, const Options& options, Files& files, Team* team) {
    return with_file(
        file, options.limits, [&](const OpenFile& open, Watch& watch) -> std::unique_ptr<Findings> {
            open.refuse_needless_rescaling();
            refuse_foreign_concept(open, options);
            if (open.is_strategic() || open.format == Format::coop)
                refuse_tree_flags(options, open.is_strategic()
                                               ? "a matrix; --from tree reads a nested list as a tree"
                                               : "coalitions");
            require_fitting_tree_flags(options, open.is_tree());
            if (open.format == Format::game) return solve_or_sweep(open, options, {&files, team}, watch);
            open.refuse(options.save || options.scratch, options.save ? "--save" : "--scratch",
                        "leave it out: it is for the positions of rules");
            MethodChoice(options).refuse_for(open);
            open.refuse_table(options.table);
            open.refuse(options.profile, "--profile",
                        "leave it out: it says how the lines of a rules file were run");
            if (!open.is_tree()) refuse_gap(options.gap, open.is_strategic() ? "a matrix" : "coalitions");
            if (open.format == Format::coop) return solve_coalitions(open, options, watch);
            if (open.is_tree()) return solve_tree(open, options, watch);
            return solve_matrix(open, options, watch);
        });
}

Solution solve(const GameFile& file, const Options& options) {
    Disk disk;
    return solve(file, options, disk, nullptr);
}

Parameters parameters_of(const GameFile& file, const Limits& limits) {
    Watch watch(limits);
    return as_call(watch, [&] {
        const OpenFile open(file, watch);
        Parameters listed;
        if (open.format == Format::game) {
            const rules::Program program = rules::compile(open.source, open.file.parameters, watch);
            for (const rules::Parameter& parameter : program.parameters)
                listed.emplace_back(parameter.name, program.show(parameter.value, parameter.type));
        } else if (open.is_tree()) {
            for (const std::string& symbol : open.read_tree(watch).symbols) listed.emplace_back(symbol, "");
        } else if (open.format == Format::matrix) {
            for (const std::string& symbol : open.read_written(watch).symbols)
                listed.emplace_back(symbol, "");
        }
        return listed;
    });
}

Solution stats(const GameFile& file, const Limits& limits) {
    return with_file(file, limits, [&](const OpenFile& open, Watch& watch) {
        open.refuse(open.is_strategic(), "'stats'",
                    "a matrix has no positions to count; 'solve' gives its size");
        open.refuse_needless_rescaling();
        if (open.is_tree()) {
            const auto tree = std::make_shared<const Tree>(open.read_tree(watch));
            return turns::show_statistics(tree::opening_in_words(open.title, *tree), tree,
                                          tree::measure(*tree));
        }
        std::unique_ptr<Findings> swept = sweep(open, measure_rules, watch);
        return swept ? std::move(swept) : measure_rules(open, watch);
    });
}

Solution solve(std::shared_ptr<const Game> game, const Options& options) {
    require_players(game.get());
    MethodChoice(options).refuse_for_code();
    refuse_any_concept(options);
    refuse_keeping(options, "a game written in code", "leave it out: only rules can be saved");
    refuse_gap(options.gap, "a game written in code");
    refuse_flag(options.estimate.has_value(), "estimate", "a game written in code");
    require_fitting_tree_flags(options, false);
    return watched(options.limits, [&](Watch& watch) {
        std::optional<lookahead::Trace> trace = trace_of(game, options, watch);
        return with_trace(
            solved_game({.title = "The game", .lists_positions = options.table},
                        turns::Analysis(game, options.precision, watch, {}, options.profile), options),
            std::move(trace));
    });
}

Solution stats(const std::shared_ptr<const Game>& game, const Limits& limits) {
    require_players(game.get());
    return watched(limits, [&](Watch& watch) {
        return turns::measure(turns::opening_in_words("The game", *game), game, watch);
    });
}

}  // namespace whowins
