#include "formats/cards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins::formats {
namespace {

using blackjack::Rank;

// 0 if it is no card.
Rank rank_of(std::string_view name) {
    if (name == "a" || name == "ace") return blackjack::ace;
    for (const std::string_view word : {"10", "t", "j", "q", "k", "ten", "jack", "queen", "king"}) {
        if (name == word) return blackjack::ten;
    }
    return name.size() == 1 && name[0] >= '2' && name[0] <= '9' ? name[0] - '0' : 0;
}

}  // namespace

blackjack::Cards read_cards(std::string_view text, std::string_view flag) {
    std::string plain = replace_all(lower_case(text), "×", "x");
    std::replace_if(
        plain.begin(), plain.end(),
        [](char letter) { return letter == ',' || letter == '\t' || letter == '\n'; }, ' ');
    blackjack::Cards cards;
    for (const std::string_view word : split(plain, ' ')) {
        if (word.empty()) continue;
        const std::size_t times = word.find('x');
        const Rank rank = rank_of(word.substr(0, times));
        const std::string_view digits = times == std::string_view::npos ? "1" : word.substr(times + 1);
        if (rank == 0 || digits.empty() || !std::all_of(digits.begin(), digits.end(), is_digit)) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("{} has '{}', which is no card", flag, shorten(word)),
                        "cards are A, 2 to 10, T, J, Q and K, separated by commas; 8x3 is three eights");
        }
        int count = blackjack::most_cards + 1;  // It stays so if the digits overflow.
        std::from_chars(digits.data(), digits.data() + digits.size(), count);
        if (count > blackjack::most_cards - cards.size) {
            throw Error(ErrorCode::limit,
                        fmt::format("{} has more than {} cards", flag, with_commas(blackjack::most_cards)),
                        "use fewer, or --decks infinite");
        }
        cards.add(rank, count);
    }
    if (cards.size == 0)
        throw Error(ErrorCode::bad_input, fmt::format("{} names no card", flag), "write cards as in 10,7");
    return cards;
}

}  // namespace whowins::formats
