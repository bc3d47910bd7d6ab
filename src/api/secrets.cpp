#include "api/secrets.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "families/secrets/words.hpp"
#include "grade/graded.hpp"

namespace whowins {
namespace {

using GiveBehaviour =
    std::function<formats::GivenBehaviour(const secrets::SecretGame&, const secrets::Unrolled&)>;

std::unique_ptr<Findings> grade_given(const OpenFile& open, StagedRules rules, const GiveBehaviour& give,
                                      Watch& watch) {
    require_fit_for_secrets(open);
    const bool is_cheap = rules->players().size() == 1 || secrets::has_constant_sum(*rules);
    const secrets::SecretGame game(
        std::move(rules),
        secrets::tree_limit(is_cheap ? secrets::most_solved_nodes : secrets::most_written_nodes), watch);
    const secrets::Unrolled unrolled = secrets::unroll(game, "", watch);
    const formats::GivenBehaviour given = reading_option("strategy", [&] { return give(game, unrolled); });
    return grade::grade_tree(secrets::opening_in_words(open.title, game), unrolled.tree, given, watch);
}

bool is_json_text(std::string_view text) {
    return trim(text).starts_with('[') || trim(text).starts_with('{');
}

}  // namespace

void refuse_gap(std::optional<double> gap, std::string_view what) {
    refuse_flag(
        gap.has_value(), "gap", what,
        "leave it out: it is for two players with a constant sum, in a tree or in rules with secrets");
}

void require_fit_for_secrets(const OpenFile& open, const Options& options) {
    const auto refuse = [](bool is_given, const char* flag, const char* why) {
        refuse_flag(is_given, flag, "a game with secrets", std::string("leave it out: ") + why);
    };
    refuse(open.file.at || open.file.after, open.file.at ? "at" : "after",
           "best play there depends on what the players believe, and so on the whole game");
    refuse(options.equilibria != Equilibria::usual, options.equilibria == Equilibria::all ? "all" : "pure",
           "for every equilibrium of a small game, convert it to .nfg and solve that");
    refuse(open.file.symmetry == Symmetry::trust, "symmetry",
           "positions that look alike may be believed differently");
    refuse(options.profile, "profile", "its rules run only once for each position");
    refuse(options.solution_concept != Concept::usual, "concept",
           "convert a small game to .nfg, and solve that");
}

Tree unroll_staged(const OpenFile& open, StagedRules rules, Watch& watch) {
    if (rules->information() == Information::secret) require_fit_for_secrets(open);
    const secrets::SecretGame game(
        std::move(rules),
        secrets::tree_limit(secrets::most_written_nodes,
                            "make the game smaller, or solve its rules as they are"),
        watch);
    return secrets::unroll(game, open.title, watch).tree;
}

bool is_strategy_file(const std::string& strategy) {
    const std::string name = lower_case(trim(strategy));
    return is_json_text(strategy) || name.ends_with(".json") || name.ends_with(".csv");
}

Source read_strategy_file(const std::string& strategy, Files& files) {
    if (is_json_text(strategy)) return {"--strategy", strategy};
    if (std::optional<std::string> text = files.read(strategy, most_file_bytes))
        return {strategy, std::move(*text)};
    throw misuse(
        "strategy", fmt::format("cannot read '{}': there is no such file", strategy),
        "give a JSON file shaped like the 'strategies' of solve --json, or a CSV file with the columns "
        "player, at, move and probability");
}

std::unique_ptr<Findings> grade_secrets(const OpenFile& open, StagedRules rules, const Source& strategies,
                                        Watch& watch) {
    const auto read = [&](const secrets::SecretGame& /*game*/, const secrets::Unrolled& unrolled) {
        formats::Rescaling rescaling{open.file.rescale, open.warnings};
        return formats::read_behaviour(strategies, unrolled.tree, rescaling, watch);
    };
    return grade_given(open, std::move(rules), read, watch);
}

std::unique_ptr<Findings> grade_secrets(const OpenFile& open, StagedRules rules, std::vector<bool> is_given,
                                        const secrets::MixAt& mix_at, Watch& watch) {
    const auto ask = [&](const secrets::SecretGame& game, const secrets::Unrolled& unrolled) {
        return secrets::behaviour_of(game, unrolled, is_given, mix_at, watch);
    };
    return grade_given(open, std::move(rules), ask, watch);
}

}  // namespace whowins
