#include "api/concepts.hpp"

#include "api/method.hpp"
#include "base/errors.hpp"
#include "families/coalitions/solve.hpp"
#include "families/combinatorial/solved_value.hpp"
#include "formats/coalition_file.hpp"
#include "model/concept_name.hpp"
#include "rules/worths.hpp"

namespace whowins {
namespace {

std::string flag_of(Concept chosen) { return "--concept " + concept_name(chosen); }

void refuse_equilibria(const OpenFile& open, const Options& options) {
    const char* fix = "leave it out: coalitions share a worth, and have no strategies";
    open.refuse(options.equilibria == Equilibria::all, "--all", fix);
    open.refuse(options.equilibria == Equilibria::pure, "--pure", fix);
    open.refuse(options.gap.has_value(), "--gap", fix);
    MethodChoice(options.method, options.proof, Precision::automatic).refuse_for(open);
    open.refuse(open.file.symmetry != Symmetry::automatic, "--symmetry", fix);
}

void refuse_other_methods(const OpenFile& open, const Options& options) {
    const auto refuse = [](bool is_given, const std::string& flag) {
        refuse_flag(is_given, flag, "--concept combinatorial",
                    "leave it out: every position is listed, and its value is exact");
    };
    refuse(options.precision == Precision::bounded, "approx");
    refuse(options.profile, "profile");
    refuse(options.gap.has_value(), "gap");
    refuse(options.method == Method::search, "method");
    refuse(options.proof.has_value(), "prove");
    refuse(open.file.symmetry == Symmetry::trust, "symmetry");
}

}  // namespace

void refuse_foreign_concept(const OpenFile& open, const Options& options) {
    const Concept chosen = options.solution_concept;
    if (chosen == Concept::combinatorial) {
        open.refuse(open.format != Format::game, flag_of(chosen),
                    "it is for a .game file of rules for two players");
        refuse_other_methods(open, options);
    } else if (chosen >= Concept::shapley) {
        open.refuse(
            open.format != Format::coop, flag_of(chosen),
            "it is for a .coop file, which gives the worth of each coalition, as the example 'glove' does");
    } else if (chosen != Concept::usual) {
        open.refuse(!open.is_strategic(), flag_of(chosen),
                    open.format == Format::coop
                        ? "choose shapley, banzhaf, core or nucleolus"
                        : "it is for a matrix: 'convert' the game to .nfg, and solve that");
    }
    open.refuse(options.player && !options.only_best && !open.is_strategic(), "--as",
                "leave it out: it is for --concept stackelberg and --only-best");
    open.refuse(options.disagreement && !open.is_strategic(), "--disagreement",
                "leave it out: it is for --concept bargaining");
}

void refuse_any_concept(const Options& options) {
    if (options.solution_concept == Concept::usual) return;
    throw misuse("concept", flag_of(options.solution_concept) + " does not apply to a game written in code",
                 "leave it out");
}

std::unique_ptr<Findings> solve_coalitions(const OpenFile& open, const Options& options, Watch& watch) {
    refuse_equilibria(open, options);
    return coalitions::solve(
        open.title, formats::read_coalitions(*open.source, rules::work_out_worths, open.warnings, watch),
        options, watch);
}

std::unique_ptr<Findings> solve_combinatorial(turns::Question question, const rules::RulesGame& game,
                                              Watch& watch) {
    return std::make_unique<combinatorial::SolvedValue>(
        combinatorial::Question{std::move(question.title), std::move(question.parameters),
                                question.lists_positions},
        game, watch);
}

}  // namespace whowins
