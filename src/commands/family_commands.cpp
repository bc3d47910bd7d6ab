// The commands whose options describe the game: nim, blackjack and roulette.
#include <fmt/format.h>

#include <algorithm>

#include "commands/call.hpp"
#include "model/sweep_values.hpp"
#include "numbers/parse.hpp"
#include "numbers/words.hpp"
#include "whowins/casino.hpp"
#include "whowins/heaps.hpp"

namespace whowins::commands {
namespace {

mpz_class read_heap(std::string_view word) {
    const std::optional<Rational> size = parse_rational(trim(word));
    if (size && size->is_whole() && size->sign() >= 0) return size->numerator();
    fail_usage(fmt::format("a heap is a whole number from 0 up, not '{}'", shorten(word)),
               word.find("..") != std::string::npos ? "--up-to N lists the heaps from 0 to N"
               : word.ends_with(',')
                   ? "heaps are separated by spaces alone, and amounts to take by commas alone: "
                     "nim 10 12 --take 1,2,3"
                   : "write each heap as one number without commas, as in: nim 3 1000 10^18");
}

// A word is one heap, or a list such as [3,4,5].
std::vector<mpz_class> read_heaps(const Strings& words) {
    std::vector<mpz_class> heaps;
    for (const std::string_view word : words) {
        if (!word.starts_with('[') || !word.ends_with(']')) {
            heaps.push_back(read_heap(word));
            continue;
        }
        for (const std::string_view item : split(word.substr(1, word.size() - 2), ',')) {
            if (!item.empty()) heaps.push_back(read_heap(item));
        }
    }
    return heaps;
}

Rational read_odds(const std::string& written) {
    const std::string odds = replace_all(lower_case(written), "to", ":");
    const std::size_t colon = odds.find(':');
    const std::optional<Rational> won = parse_rational(trim(odds.substr(0, colon)));
    const std::optional<Rational> staked =
        colon == std::string::npos ? 1 : parse_rational(trim(odds.substr(colon + 1)));
    if (!won || !staked || *staked <= 0)
        throw misuse("blackjack-pays", fmt::format("--blackjack-pays needs odds, not '{}'", shorten(written)),
                     "write them as in 3:2 or 6:5");
    return *won / *staked;
}

Strings values_of(const Call& call, const char* option) {
    return reading_option(option, [&] {
        return read_sweep_values(*call.text(option), fmt::format("--{}", option), WholeRanges::spelled_out);
    });
}

bool is_sweep(const std::string& written) {
    return written.find(',') != std::string::npos || written.find("..") != std::string::npos;
}

std::optional<int> whole_within(const std::string& written, int least, int most) {
    const std::optional<Rational> number = parse_rational(trim(written));
    if (!number || !number->is_whole() || *number < least || *number > most) return std::nullopt;
    return to_word<int>(number->numerator());
}

void read_doubling(const Call& call, BlackjackRules& rules) {
    const std::vector<Choice>& named = call.command.option("double").choices;
    const auto found = std::ranges::find(named, lower_case(trim(*call.text("double"))), &Choice::name);
    if (found != named.end()) {
        rules.doubling = static_cast<BlackjackRules::Doubling>(found->meaning);
        return;
    }
    for (const std::string& written : values_of(call, "double")) {
        const std::optional<int> total = whole_within(written, 4, 20);
        if (!total)
            throw misuse("double", fmt::format("--double does not know '{}'", shorten(written)),
                         "choose any or none, or hard totals from 4 to 20, as in 9..11 or 8,10..11");
        if (std::ranges::count(rules.double_on, *total) == 0) rules.double_on.push_back(*total);
    }
    std::ranges::sort(rules.double_on);
}

void read_decks(const Call& call, Blackjack& game) {
    constexpr int most_decks = 10'000;
    std::vector<std::uint32_t> all;
    for (const std::string& written : values_of(call, "decks")) {
        const std::string word = lower_case(written);
        const std::optional<int> decks =
            word == "infinite" || word == "inf" ? Blackjack::infinite : whole_within(word, 1, most_decks);
        if (!decks)
            throw misuse("decks", fmt::format("--decks needs a whole number from 1 to {}, not '{}'",
                                              with_commas(most_decks), shorten(written)));
        all.push_back(*decks);
    }
    game.decks = all[0];
    if (is_sweep(*call.text("decks"))) game.swept_decks = std::move(all);
}

void read_true_counts(const Call& call, Blackjack& game) {
    std::vector<Rational> all;
    for (const std::string& written : values_of(call, "true-count")) {
        const std::optional<Rational> count = parse_rational(written);
        if (!count)
            throw misuse("true-count", fmt::format("--true-count needs a number, not '{}'", shorten(written)),
                         "write it as in 3, -1.5 or -2..2");
        all.push_back(*count);
    }
    game.true_count = all[0];
    if (is_sweep(*call.text("true-count"))) game.swept_true_counts = std::move(all);
}

BlackjackRules read_house_rules(const Call& call) {
    BlackjackRules rules;
    call.read("soft17", rules.dealer_hits_soft_17);
    if (call.has("double")) read_doubling(call, rules);
    call.read("double-after-hit", rules.double_after_hit);
    call.read("charlie", rules.charlie);
    call.read("das", rules.double_after_split);
    call.read("split-hands", rules.split_hands);
    call.read("resplit-aces", rules.resplit_aces);
    call.read("hit-split-aces", rules.hit_split_aces);
    call.read("surrender", rules.surrender);
    call.read("peek", rules.peek);
    if (const auto odds = call.text("blackjack-pays")) rules.blackjack_pays = read_odds(*odds);
    return rules;
}

}  // namespace

void answer_nim(Call& call) {
    const HeapGame game{read_heaps(call.request.words), call.text("take"), call.text("octal"),
                        call.text("rule"), call.has("misere")};
    if (call.has("play")) {
        call.reply.session = Session(game, play_options(call));
    } else if (call.has("stats")) {
        present(call, stats_of_heaps(game, call.limits));
    } else {
        present(call, solve_heaps(game, {.search = call.number("search"),
                                         .up_to = call.number("up-to"),
                                         .stream_table = !call.text("table").value_or("").empty(),
                                         .limits = call.limits}));
    }
}

void answer_blackjack(Call& call) {
    Blackjack game{.hand = call.text("hand"),
                   .dealer = call.text("dealer"),
                   .seen = call.text("seen"),
                   .shoe = call.text("shoe"),
                   .stake = call.amount("stake"),
                   .insurance = call.has("insurance"),
                   .removal = call.has("removal"),
                   .rules = read_house_rules(call),
                   .distribution = call.has("distribution"),
                   .dealer_table = call.has("dealer-table"),
                   .index = call.has("index"),
                   .tags = call.text("tags")};
    if (call.has("decks")) read_decks(call, game);
    if (call.has("true-count")) read_true_counts(call, game);
    call.read("others-draw", game.others_draw);
    present(call, solve_blackjack(game, {call.precision(), call.limits}));
}

void answer_roulette(Call& call) {
    if (call.request.words.empty())
        fail_usage("name a bet", "as in: whowins roulette black, or: whowins roulette split:17,20");
    Roulette game{.bet = join(call.request.words, " "),
                  .stake = call.amount("stake"),
                  .bonus = call.amount("bonus").value_or(0)};
    call.read("wheel", game.wheel);
    call.read("en-prison", game.en_prison);
    present(call, solve_roulette(game));
}

}  // namespace whowins::commands
