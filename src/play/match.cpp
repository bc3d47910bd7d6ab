#include "play/match.hpp"

#include <fmt/format.h>

#include "model/move_text.hpp"
#include "numbers/show.hpp"
#include "whowins/error.hpp"

namespace whowins::play {

std::size_t Dice::roll(std::span<const Rational> probabilities) {
    if (const auto sure = std::find(probabilities.begin(), probabilities.end(), 1);
        sure != probabilities.end())
        return sure - probabilities.begin();
    were_rolled = true;
    Rational rest(static_cast<std::int64_t>(engine_() >> 2), std::int64_t{1} << 62);
    std::size_t index = 0;
    while (rest >= probabilities[index]) rest -= probabilities[index++];
    return index;
}

std::size_t choose_move(std::string_view typed, const Strings& moves) {
    const std::vector<std::size_t> found = match_moves(typed, moves);
    if (found.size() == 1) return found[0];
    if (found.empty())
        throw Error(ErrorCode::bad_input, fmt::format("'{}' is not a legal move", shorten(trim(typed))),
                    "Choose " + in_words(moves, "or", 20));
    Strings meanings;
    for (const std::size_t index : found) meanings.push_back(moves[index]);
    throw Error(ErrorCode::bad_input, fmt::format("'{}' could be several moves", shorten(trim(typed))),
                "Choose " + in_words(meanings, "or", 20));
}

std::string moves_in_words(const Strings& moves) { return "You may play " + in_words(moves, "or", 40) + "."; }

std::string draw_marbles(const mpz_class& count) {
    std::string row;
    for (int marble = 0; count <= 50 && marble < count; ++marble)
        row += marble > 0 && marble % 5 == 0 ? " ●" : "●";
    return row;
}

Mistake mistake_of(const Number& value, const Number& best_value, const std::string& best_move) {
    const Number cost = best_value - value;
    return {cost.to_double(),
            fmt::format("gave away {}: it was worth {}, and {} was worth {}", show_brief(cost),
                        show_brief(value), best_move, show_brief(best_value))};
}

}  // namespace whowins::play
