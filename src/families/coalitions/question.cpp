#include "families/coalitions/question.hpp"

#include <fmt/format.h>

#include <bit>

#include "families/coalitions/solve.hpp"
#include "numbers/interval.hpp"
#include "numbers/show.hpp"

namespace whowins::coalitions {
namespace {

Strings names_where(const Strings& players, const std::vector<bool>& holds) {
    Strings names;
    for (std::size_t player = 0; player < holds.size(); ++player) {
        if (holds[player]) names.push_back(players[player]);
    }
    return names;
}

Strings dummies_of(const Question& question) {
    std::vector<bool> is_dummy;
    for (const Rational& swings : question.marginals->swings()) is_dummy.push_back(swings == 0);
    return names_where(question.game.players, is_dummy);
}

std::string percent(const Rational& share) { return show_decimal(100 * share, 4) + "%"; }

}  // namespace

std::unique_ptr<Findings> solve(std::string name, CoalitionGame game, const Options& options, Watch& watch) {
    Question question(std::move(name), std::move(game), options.precision == Precision::bounded, watch);
    if (options.solution_concept == Concept::nucleolus) question.prepare_programs("the nucleolus");
    if (question.game.voting) question.marginals = find_marginals(question.game, watch);
    switch (options.solution_concept) {
        case Concept::banzhaf: return solve_banzhaf(std::move(question));
        case Concept::core: return solve_core(std::move(question));
        case Concept::nucleolus: return solve_nucleolus(std::move(question));
        default: return solve_shapley(std::move(question));
    }
}

Question::Question(std::string name, CoalitionGame game, bool in_decimals, Watch& watch)
    : name(game.title.empty() ? std::move(name) : shorten(game.title, 200)),
      game(std::move(game)),
      in_decimals(in_decimals),
      watch(watch) {
    if (const std::optional<Voting>& voting = this->game.voting) {
        const Rational total = voting->total_weight();
        for (const Rational& weight : voting->weights) has_veto.push_back(total - weight < voting->quota);
    }
}

void Question::prepare_programs(std::string_view what) {
    if (game.players.size() > most_players_in_programs) {
        throw Error(ErrorCode::limit,
                    fmt::format("{} has a limit of {} players, and this game has {}", what,
                                most_players_in_programs, with_commas(game.players.size())),
                    "--concept shapley and --concept banzhaf take more");
    }
    game.list_worths(watch);
}

Answer Question::answer(const char* concept_name, const Split& value) const {
    Answer answer{"coalitions", game.players, stated(value)};
    answer.facts.add("concept", concept_name).add("total", stated(game.total()));
    if (game.has_costs) answer.facts.add("costs", true);
    if (game.voting) answer.facts.add("veto", names_where(game.players, has_veto));
    if (game.voting && marginals) answer.facts.add("dummies", dummies_of(*this));
    return answer;
}

Number Question::as_asked(const Rational& number) const { return in_decimals ? as_bounded(number) : number; }

Number Question::stated(const Rational& amount) const { return as_asked(game.stated(amount)); }

std::vector<Number> Question::stated(const std::vector<Rational>& amounts) const {
    std::vector<Number> numbers;
    numbers.reserve(amounts.size());
    for (const Rational& amount : amounts) numbers.push_back(stated(amount));
    return numbers;
}

std::string Question::brief(const Rational& amount) const { return show_brief(game.stated(amount)); }

Document Question::opening() const {
    Document document;
    const std::size_t players = game.players.size();
    if (game.voting) {
        document.say(fmt::format("{}: {}, of whom it takes a weight of {} out of {} to win.", name,
                                 counted(players, "voter"), show_brief(game.voting->quota),
                                 show_brief(game.voting->total_weight())));
    } else {
        document.say(fmt::format("{}: {}, with a {} of {} to share.", name, counted(players, "player"),
                                 worth_word(), brief(game.total())));
    }
    return document;
}

Table Question::table_of_players() const {
    Table table{.header = {game.voting ? "voter" : "player", game.voting ? "weight" : "alone"},
                .alignment = "lr"};
    for (std::size_t player = 0; player < game.players.size(); ++player) {
        table.rows.push_back({game.players[player], game.voting ? show_brief(game.voting->weights[player])
                                                                : brief(game.worths[alone(player)])});
    }
    return table;
}

void Question::add_shares(Table& table, const Split& split) const {
    const bool has_total = game.total() != 0;
    table.header.emplace_back(game.voting ? "power" : game.has_costs ? "pays" : "gets");
    if (has_total) table.header.emplace_back("of the total");
    for (std::size_t player = 0; player < split.size(); ++player) {
        table.rows[player].emplace_back(show_brief(stated(split[player])), Tone::strong);
        if (has_total) table.rows[player].emplace_back(percent(split[player] / game.total()));
    }
}

void Question::describe_voters(Document& document) const {
    if (!game.voting) return;
    Strings sentences;
    if (const Strings veto = names_where(game.players, has_veto); !veto.empty()) {
        sentences.push_back(fmt::format("{} {} a veto: nothing passes without them.", in_words(veto),
                                        veto.size() == 1 ? "has" : "each have"));
    }
    if (const Strings dummies = marginals ? dummies_of(*this) : Strings(); !dummies.empty()) {
        sentences.push_back(fmt::format("{} {}: their vote never changes a result.", in_words(dummies),
                                        dummies.size() == 1 ? "is a dummy" : "are dummies"));
    }
    if (!sentences.empty()) document.say(join(sentences, " "));
}

std::string Question::name_of(Coalition coalition) const { return "{" + join(game.members(coalition)) + "}"; }

std::string Question::demand_of(Coalition coalition) const {
    return fmt::format("{} {} {}", join(game.members(coalition), " + "),
                       coalition == game.all() ? "="
                       : game.has_costs        ? "≤"
                                               : "≥",
                       brief(game.worths[coalition]));
}

bool comes_before(Coalition left, Coalition right) {
    if (std::popcount(left) != std::popcount(right)) return std::popcount(left) < std::popcount(right);
    return left != right && is_member(std::countr_zero(left ^ right), left);
}

}  // namespace whowins::coalitions
