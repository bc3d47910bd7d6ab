#include "formats/cards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "formats/cell.hpp"
#include "numbers/parse.hpp"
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
            throw Error(
                ErrorCode::bad_input, fmt::format("{} has '{}', which is no card", flag, shorten(word)),
                is_natural(word)
                    ? "give the cards, not their total, as in 10,6; an ace is A"
                    : "cards are A, 2 to 10, T, J, Q and K, separated by commas; 8x3 is three eights");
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

blackjack::Tags read_tags(std::string_view text) {
    const char* fix = "give hi-lo, or ten numbers for A, 2, ..., 10, as in -1,1,1,1,1,1,0,0,0,-1";
    const std::string plain = replace_all(lower_case(trim(text)), ",", " ");
    if (plain == "hi-lo" || plain == "hilo") return blackjack::hi_lo();
    std::vector<std::string_view> words = split(plain, ' ');
    std::erase(words, "");
    blackjack::Tags tags;
    Rational in_a_suit;
    for (const Rank rank : blackjack::ranks) {
        const auto tag =
            words.size() == blackjack::ranks.size() ? parse_rational(words[rank - 1]) : std::nullopt;
        if (!tag) throw misuse("tags", fmt::format("--tags needs ten numbers, not '{}'", shorten(text)), fix);
        tags[rank] = *tag;
        in_a_suit += *tag * (rank == blackjack::ten ? 4 : 1);
    }
    if (in_a_suit != 0)
        throw misuse("tags",
                     fmt::format("--tags must balance, but over a deck they add to {}",
                                 shorten((4 * in_a_suit).text())),
                     "a true count needs tags that add to 0, with that of the tens counted four times");
    if (tags == blackjack::Tags()) throw misuse("tags", "--tags are all 0, and so count nothing", fix);
    return tags;
}

}  // namespace whowins::formats
