#include <fmt/format.h>

#include <algorithm>

#include "families/matrix/solved_matrix.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {

SolvedMatrix::SolvedMatrix(Question question, Equilibria wanted)
    : MatrixFindings(std::move(question)), result_(solve(game_, wanted, watch_)) {}

Answer SolvedMatrix::answer() const {
    Answer answer = begin_answer(result_.value, result_.scope == Scope::one        ? "one"
                                                : result_.scope == Scope::all_pure ? "all_pure"
                                                                                   : "all_extreme");
    Facts& facts = answer.facts;
    if (const auto& saddles = result_.saddles) {
        Facts::List points;
        for (const std::uint32_t row : saddles->rows) {
            for (const std::uint32_t column : saddles->columns)
                points.emplace_back(Facts::List{row + 1, column + 1});
        }
        facts.add("saddle_points", std::move(points))
            .add("maximin", saddles->maximin)
            .add("minimax", saddles->minimax);
    }
    Facts::List equilibria;
    for (const Equilibrium& equilibrium : result_.equilibria) {
        equilibria.emplace_back()
            .add("strategies", profile_facts(equilibrium.profile))
            .add("value", as_asked(equilibrium.value));
        if (result_.scope == Scope::all_extreme)
            equilibria.back().add("connected_set", equilibrium.component + 1);
        watch_.advance();
    }
    facts.add("equilibria", std::move(equilibria));
    return answer;
}

void SolvedMatrix::summarise_value(Document& document) const {
    const Saddles& saddles = *result_.saddles;
    const Strings& players = game_.players;
    document.say(
        fmt::format("The value is {} to {}{}.", show(as_asked(result_.value[0])), players[0],
                    *result_.constant_sum == 0
                        ? ""
                        : fmt::format(", and {} to {}", show(as_asked(result_.value[1])), players[1])));
    if (saddles.rows.empty()) {
        return document.say(
            fmt::format("There is no saddle point: without mixing, {} is sure of {} (the maximin), and {} "
                        "can hold that player to {} (the minimax). So both must mix.",
                        players[0], show_brief(saddles.maximin), players[1], show_brief(saddles.minimax)));
    }
    constexpr std::size_t most_points = 12;
    const std::size_t count = saddles.rows.size() * saddles.columns.size();
    Strings points;
    for (std::size_t at = 0; at < std::min<std::size_t>(count, most_points); ++at) {
        points.push_back(fmt::format("({}, {})", game_.name(0, saddles.rows[at / saddles.columns.size()]),
                                     game_.name(1, saddles.columns[at % saddles.columns.size()])));
    }
    if (count > points.size()) points.push_back(with_commas(count - points.size()) + " more");
    document.say(
        fmt::format("There {} {}: {}. Maximin and minimax are both {}, so neither player needs to mix.",
                    count == 1 ? "is" : "are", counted(count, "saddle point"),
                    whowins::in_words(points, "and", most_points + 1), show_brief(saddles.maximin)));
}

void SolvedMatrix::list_equilibria(Document& document) const {
    constexpr std::size_t most = 100;
    const std::vector<Equilibrium>& all = result_.equilibria;
    const bool is_pure = result_.scope == Scope::all_pure;
    const std::size_t sets = is_pure ? all.size() : all.back().component + 1;
    const char* kind = is_pure ? "pure " : sets < all.size() ? "extreme " : "";
    document.say(fmt::format(
        "There {} {} {}{}{}", all.size() > 1 ? "are" : "is", all.empty() ? "no" : with_commas(all.size()),
        kind, all.size() > 1 ? "equilibria" : "equilibrium",
        is_pure              ? ". Mixed equilibria were not sought."
        : sets == all.size() ? "."
                             : fmt::format(", in {}. Between two in which one player's strategy is the same, "
                                           "every mixture is an equilibrium too.",
                                           counted(sets, "connected set"))));
    Table table{{}, {}, "rl"};
    for (std::size_t at = 0; at < std::min(all.size(), most); ++at) {
        if (at > 0) table.rows.emplace_back();
        if (sets < all.size() && (at == 0 || all[at].component != all[at - 1].component))
            table.rows.push_back({"", {fmt::format("Set {}", all[at].component + 1), Tone::strong}});
        for (std::size_t player = 0; player < game_.players.size(); ++player) {
            table.rows.push_back({player == 0 ? fmt::format("{}.", at + 1) : "",
                                  shorten(game_.players[player]),
                                  "gets " + show_brief(as_asked(all[at].value[player])),
                                  "by playing " + in_words(player, all[at].profile[player])});
        }
    }
    if (all.size() > most) table.caption = fmt::format("The first {}; the JSON lists them all:", most);
    if (!all.empty()) document.add(std::move(table));
}

Document SolvedMatrix::summary() const {
    Document document = begin_summary();
    if (result_.constant_sum) summarise_value(document);
    if (result_.scope != Scope::one) list_equilibria(document);
    for (std::size_t player = 0; result_.scope == Scope::one && result_.saddles->rows.empty() && player < 2;
         ++player) {
        document.say(fmt::format("{} plays {}.", game_.players[player],
                                 in_words(player, result_.equilibria[0].profile[player])));
    }
    if (!result_.equilibria.empty()) document.say("Checked by exact best responses.");
    if (result_.scope == Scope::all_pure && game_.players.size() > 2)
        document.advise("--concept nash finds the mixed equilibria too.");
    return document;
}

}  // namespace whowins::matrix
