#include <fmt/format.h>

#include "cli/casino_flags.hpp"
#include "cli/shared_flags.hpp"
#include "numbers/parse.hpp"
#include "whowins/casino.hpp"

namespace whowins::cli {
namespace {

const std::vector<Flag>& rule_flags() {
    static const std::vector<Flag> flags{
        {"soft17", "stand|hit", "What the dealer does on soft 17 (each rule's default is first)"},
        {"double", "any|9..11|10..11|none", "The totals on which two cards may be doubled"},
        {"das", "yes|no", "Doubling after a split"},
        {"split-hands", "4|3|2|1", "The most hands that a pair can become"},
        {"resplit-aces", "no|yes", "Splitting aces again"},
        {"hit-split-aces", "no|yes", "Drawing to split aces"},
        {"surrender", "none|late|early", "Giving up half the stake, after the peek or before it"},
        {"blackjack-pays", "3:2|6:5|...", "The odds paid on a blackjack"},
        {"peek", "yes|no", "Whether the dealer looks for a blackjack before the player acts"}};
    return flags;
}

Rational read_odds(const std::string& written) {
    const std::string odds = replace_all(lower_case(written), "to", ":");
    const std::size_t colon = odds.find(':');
    const std::optional<Rational> won = parse_rational(trim(odds.substr(0, colon)));
    const std::optional<Rational> staked =
        colon == std::string::npos ? 1 : parse_rational(trim(odds.substr(colon + 1)));
    if (!won || !staked || *staked <= 0)
        fail_usage(fmt::format("--blackjack-pays needs odds, not '{}'", shorten(written)),
                   "write them as in 3:2 or 6:5");
    return *won / *staked;
}

BlackjackRules read_rules(const Arguments& arguments) {
    BlackjackRules rules;
    rules.dealer_hits_soft_17 = read_choice(arguments, "soft17", {"stand", "hit"}) == 1;
    rules.doubling = static_cast<BlackjackRules::Doubling>(
        read_choice(arguments, "double", {"any", "9..11", "10..11", "none"}));
    rules.double_after_split = read_choice(arguments, "das", {"yes", "no"}) == 0;
    if (arguments.has("split-hands"))
        rules.split_hands = static_cast<int>(read_count(arguments, "split-hands", 1, 4));
    rules.resplit_aces = read_choice(arguments, "resplit-aces", {"no", "yes"}) == 1;
    rules.hit_split_aces = read_choice(arguments, "hit-split-aces", {"no", "yes"}) == 1;
    rules.surrender = static_cast<BlackjackRules::Surrender>(
        read_choice(arguments, "surrender", {"none", "late", "early"}));
    if (const auto odds = arguments.value("blackjack-pays")) rules.blackjack_pays = read_odds(*odds);
    rules.peek = read_choice(arguments, "peek", {"yes", "no"}) == 0;
    return rules;
}

int run_blackjack(const Arguments& arguments) {
    const Options options = read_options(arguments);
    arguments.exclude("shoe", "decks");
    for (const Flag& flag : rule_flags()) arguments.exclude("insurance", flag.name);
    Blackjack game{.hand = arguments.value("hand"),
                   .dealer = arguments.value("dealer"),
                   .seen = arguments.value("seen"),
                   .shoe = arguments.value("shoe"),
                   .stake = read_amount(arguments, "stake"),
                   .insurance = arguments.has("insurance"),
                   .removal = arguments.has("removal"),
                   .rules = read_rules(arguments)};
    if (const auto decks = arguments.value("decks")) {
        const bool is_infinite = lower_case(*decks) == "infinite" || lower_case(*decks) == "inf";
        game.decks = is_infinite ? Blackjack::infinite : read_count(arguments, "decks", 1, 10'000);
    }
    if (arguments.has("others-draw")) game.others_draw = read_count(arguments, "others-draw", 0, 1'000'000);
    present(solve_blackjack(game, options), arguments);
    return 0;
}

}  // namespace

Command blackjack_command() {
    std::vector<Flag> flags{
        {"hand", "CARDS", "The player's cards, as in 10,7 or A,k; without it, the answer is a whole round"},
        {"dealer", "CARD", "The dealer's face-up card"},
        {"insurance", "", "Ask about insurance against the dealer's ace"},
        {"decks", "N|infinite", "Decks in the shoe before the deal (default: 6)"},
        {"seen", "CARDS", "Other cards that have left those decks"},
        {"shoe", "CARDS", "Exactly the cards not yet seen, the dealer's face-down one too; 8x3 repeats"},
        {"others-draw", "N", "Other players take N cards first"},
        {"stake", "AMOUNT", "The amount on the bet: 10, or a symbol such as x"},
        {"removal", "", "What removing one card of each rank does to a round's value"}};
    flags.insert(flags.end(), rule_flags().begin(), rule_flags().end());
    return {"blackjack",
            "A hand, a strategy chart, the house edge",
            {},
            with_shared(std::move(flags), {"explain", "diagram", "report", "verify", "json", "exact",
                                           "approx", "threads", "memory"}),
            {"blackjack --hand 10,7 --dealer 10 --shoe 6,6,6,8,8 --stake 10",
             "blackjack --decks 6 --soft17 hit --diagram chart.svg",
             "blackjack --insurance --decks 1 --hand 10,10 --stake x"},
            run_blackjack};
}

}  // namespace whowins::cli
