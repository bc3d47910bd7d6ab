#include "families/casino/supplement.hpp"

#include <fmt/format.h>

#include "families/casino/stake.hpp"
#include "numbers/show.hpp"

namespace whowins::blackjack {

Supplement effects_of_removal(const Blackjack& game, const Answer& answer, const Shoe& unseen,
                              const std::function<Answer(const Shoe&)>& solve) {
    const casino::Stake stake(game.stake);
    Table table{{"card removed", "best play"}, {}, "lr", true, "What one card fewer adds to each value:"};
    for (const MoveValue& move : *answer.moves) table.header.push_back(move.move);
    Facts::List effects;
    for (const Rank rank : ranks) {
        if (unseen.cards.counts[rank] == 0) continue;
        Answer without;
        try {
            without = solve(unseen.without(rank));
        } catch (Error& error) {
            error.notes.push_back(fmt::format("with one {} removed, for --removal", name_of(rank)));
            throw;
        }
        const Number effect = without.value[0] - answer.value[0];
        std::vector<Cell>& cells =
            table.rows.emplace_back(std::vector<Cell>{name_of(rank), stake.brief(effect)});
        Facts by_move;
        for (std::size_t at = 0; at < answer.moves->size(); ++at) {
            const MoveValue& before = (*answer.moves)[at];
            const MoveValue& after = (*without.moves)[at];
            cells.emplace_back("none");
            if (before.value.empty() || after.value.empty()) continue;
            by_move.add(before.move, after.value[0] - before.value[0]);
            cells.back() = stake.brief(after.value[0] - before.value[0]);
        }
        effects.emplace_back()
            .add("card", name_of(rank))
            .add("effect", effect)
            .add("by_move", std::move(by_move));
    }
    return {{{"removal", std::move(effects)}}, {{std::move(table)}}, [] {
                return Verification{{}, {"The effects of removing a card."}};
            }};
}

Supplement model_of_count(const Tags& tags) {
    Strings spelled;
    for (const Rank rank : ranks) spelled.push_back(show_brief(tags[rank]));
    Supplement supplement;
    supplement.words.say(fmt::format(
        "The count uses {}. It is a model: the known cards are removed, the shares of the rest are shifted "
        "in proportion to "
        "their tags until they give that count, and every further card is drawn with replacement.",
        tags == hi_lo() ? "the Hi-Lo tags" : "the tags " + join(spelled) + " for A, 2, ..., 10"));
    return supplement;
}

}  // namespace whowins::blackjack
