#include "grade/graded.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "numbers/show.hpp"

namespace whowins::grade {

std::optional<std::size_t> find_graded(const Strings& players, const std::vector<bool>& is_given,
                                       bool has_constant_sum) {
    const std::size_t missing = std::find(is_given.begin(), is_given.end(), false) - is_given.begin();
    if (missing == players.size()) return std::nullopt;
    if (players.size() == 2 && has_constant_sum && is_given[1 - missing]) return 1 - missing;
    throw Error(ErrorCode::bad_input, fmt::format("there is no strategy for {}", players[missing]),
                has_constant_sum ? "give one for at least one player"
                                 : "give one for every player; only two players with a constant sum have a "
                                   "value to grade one against");
}

// A bounded answer is optimal unless it is proved worse.
bool Graded::is_optimal() const {
    return std::ranges::none_of(marks_.gain, [](const Number& gain) { return gain.low() > 0; });
}

Answer Graded::answer() const {
    Answer answer{"check", players_, marks_.value};
    answer.facts.add("optimal", is_optimal()).add("best_replies", marks_.reply_keys).add("gain", marks_.gain);
    if (marks_.player) answer.facts.add("graded", players_[*marks_.player]);
    if (!marks_.mistakes) return answer;
    Facts::List mistakes;
    for (const Blunder& blunder : *marks_.mistakes) {
        mistakes.emplace_back()
            .add("position", blunder.position)
            .add("to_move", blunder.mover)
            .add("move", blunder.move)
            .add("best", blunder.best)
            .add("cost", blunder.cost);
    }
    answer.facts.add("mistakes", std::move(mistakes));
    return answer;
}

void Graded::list_mistakes(Document& document) const {
    if (!marks_.mistakes || marks_.mistakes->empty()) return;
    Table table{{"at", "it plays", "best", "cost"},
                {},
                "lllr",
                false,
                "Its costliest mistakes, each with best play afterwards:"};
    for (const Blunder& blunder : *marks_.mistakes)
        table.rows.push_back({shorten(blunder.place, 90), blunder.move, in_words(blunder.best, "or", 3),
                              show_brief(blunder.cost)});
    document.add(std::move(table));
}

Document Graded::summary() const {
    Document document;
    document.say(opening_);
    if (marks_.player) {
        const std::size_t own = *marks_.player;
        const Number& gain = marks_.gain[own];
        document.say(fmt::format("{}'s strategy is {}optimal. It guarantees {}, {}.", players_[own],
                                 is_optimal() ? "" : "not ", show(marks_.value[own]),
                                 is_optimal() ? "which is the value of the game"
                                              : fmt::format("which falls short of the value, {}, by {}",
                                                            show(marks_.value[own] + gain), show(gain))));
        document.say(fmt::format("{}'s best reply is {}.", players_[1 - own], marks_.replies[1 - own]));
        list_mistakes(document);
        return document;
    }
    const char* verdict =
        players_.size() == 1 ? (is_optimal() ? "The strategy is optimal." : "The strategy is not optimal.")
        : is_optimal()       ? "The strategies are an equilibrium: nobody gains by changing alone."
                             : "The strategies are not an equilibrium.";
    document.say(verdict);
    Table table{{"player", "gets", "could gain"}, {}, "lr"};
    Strings advice;
    for (std::size_t player = 0; player < players_.size(); ++player) {
        table.rows.push_back(
            {players_[player], show_brief(marks_.value[player]), show_brief(marks_.gain[player])});
        if (marks_.gain[player].low() > 0)
            advice.push_back(fmt::format("{}'s best reply is {}.", players_[player], marks_.replies[player]));
    }
    document.add(std::move(table));
    if (!advice.empty()) document.say(join(advice, " "));
    list_mistakes(document);
    return document;
}

Figure Graded::figure(bool /*as_graph*/) const {
    throw Error(ErrorCode::bad_input, "a grade has no diagram", {}, {}, Cause::no_picture);
}

Verification Graded::verify() const {
    if (marks_.verify) return marks_.verify();
    Verification found{{"Two separate computations agree on what each best reply gets."}};
    if (marks_.player)
        found.confirmed.emplace_back(
            "The value of the game is that of strategies that no exact best reply beats.");
    return found;
}

}  // namespace whowins::grade
