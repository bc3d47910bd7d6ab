#include "whowins/casino.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/problem.hpp"
#include "api/sweep.hpp"
#include "families/casino/roulette.hpp"
#include "families/casino/solved_blackjack.hpp"
#include "families/casino/supplement.hpp"
#include "formats/cards.hpp"
#include "model/sweep_values.hpp"

namespace whowins {
namespace {

using blackjack::Cards;

void require(bool holds, const char* option, std::string message, std::string hint) {
    if (!holds) throw misuse(option, std::move(message), std::move(hint));
}

Cards cards_of(const char* option, const std::string& written) {
    return reading_option(option, [&] { return formats::read_cards(written, fmt::format("--{}", option)); });
}

void require_sense(const Blackjack& game) {
    const bool is_hand = game.hand && !game.insurance;
    require(game.insurance || game.hand.has_value() == game.dealer.has_value(), game.hand ? "hand" : "dealer",
            game.hand ? "--hand needs --dealer, the dealer's face-up card"
                      : "--dealer needs --hand, the player's cards",
            "as in: --hand 10,7 --dealer 10");
    require(!game.shoe || !game.seen, "seen", "--seen does not apply with --shoe",
            "leave the seen cards out of --shoe");
    require(is_hand || game.others_draw == 0, "others-draw", "--others-draw applies only to playing a hand",
            "leave it out, or give --hand and --dealer alone");
    const bool is_round = !game.hand && !game.insurance;
    require(!game.dealer_table || is_round, "dealer-table", "--dealer-table applies only to a whole round",
            "leave out --hand and --insurance");
    refuse_flag(game.distribution && game.insurance, "distribution", "insurance",
                "leave it out: the two outcomes are always given");
    require(!game.tags || game.index || game.true_count, "tags",
            "--tags applies only with --true-count or --index", "add one of them");
    require(!game.true_count || !is_round || (game.decks == Blackjack::infinite && !game.shoe), "true-count",
            "a round at a true count needs --decks infinite", "add that, or ask about one hand");
    require(!game.removal || !game.true_count, "removal",
            "--removal does not apply at a true count, where cards are drawn with replacement",
            "leave one of them out");
    require(game.rules.charlie == 0 || (game.rules.charlie >= 3 && game.rules.charlie <= 12), "charlie",
            "--charlie is from 3 to 12", "leave it out for no such rule");
    require(std::ranges::all_of(game.rules.double_on, [](int total) { return total >= 4 && total <= 20; }),
            "double", "--double takes hard totals from 4 to 20", "write them as in 8,10..11");
    require(!game.removal || game.shoe || game.decks != Blackjack::infinite, "removal",
            "removing a card does not change an infinite shoe", "give a number of --decks");
    require(game.rules.split_hands >= 1 && game.rules.split_hands <= 4, "split-hands",
            "--split-hands is from 1 to 4", "1 allows no split");
    require(game.rules.blackjack_pays > 0 && game.rules.blackjack_pays <= 1000, "blackjack-pays",
            "--blackjack-pays needs odds above 0, and at most 1000:1", "write them as in 3:2 or 6:5");
    if (game.decks > blackjack::most_cards / 52 || game.others_draw > blackjack::most_cards) {
        throw Error(ErrorCode::limit,
                    fmt::format("a shoe has at most {} cards", with_commas(blackjack::most_cards)),
                    "use fewer, or --decks infinite");
    }
}

Cards read_hand(const Blackjack& game) {
    if (!game.hand) return {};
    const Cards hand = cards_of("hand", *game.hand);
    require(!hand.is_bust(), "hand", fmt::format("the hand {} is bust, with {}", hand.name(), hand.pips),
            "give a hand of 21 or less");
    require(hand.size >= 2, "hand", "a hand has at least two cards", "write them as in --hand 10,7");
    return hand;
}

// No card for a whole round.
Cards read_upcard(const Blackjack& game) {
    if (!game.dealer) return game.insurance ? Cards().with(blackjack::ace) : Cards();
    const Cards shown = cards_of("dealer", *game.dealer);
    require(shown.size == 1, "dealer", "--dealer is the one card that the dealer shows",
            "write it as in --dealer 10");
    require(!game.insurance || shown.pips == blackjack::ace, "dealer",
            "insurance is offered only against an ace", "give --dealer A, or leave it out");
    return shown;
}

blackjack::Shoe read_shoe(const Blackjack& game, const Cards& hand, const Cards& upcard) {
    if (game.shoe) return {cards_of("shoe", *game.shoe)};
    const blackjack::Shoe full = blackjack::Shoe::of_decks(game.decks);
    const blackjack::Shoe unseen =
        full.without(hand).without(upcard).without(game.seen ? cards_of("seen", *game.seen) : Cards());
    for (const blackjack::Rank rank : blackjack::ranks) {
        const int held = full.cards.counts[rank];
        const std::string cards = rank == blackjack::ace   ? "aces"
                                  : rank == blackjack::ten ? "tens and face cards"
                                                           : fmt::format("{}s", rank);
        require(unseen.cards.counts[rank] >= 0, "decks",
                fmt::format("{} {} are named, but {} only {}", held - unseen.cards.counts[rank], cards,
                            game.decks == 1 ? "one deck has" : counted(game.decks, "deck") + " have", held),
                "check --hand, --dealer and --seen, or give more --decks");
    }
    return unseen;
}

Problem problem_of(const Blackjack& game) {
    const std::string stake =
        fmt::format("The stake is {}. ", game.stake ? casino::Stake(game.stake).brief(*game.stake) : "1");
    if (game.insurance) return {"Blackjack insurance", stake + "Is insurance worth taking?"};
    if (game.hand)
        return {"A hand of blackjack", stake + "Which move is best, and what is it worth on average?"};
    return {"A round of blackjack",
            stake + "How is each hand best played, and what is a round worth on average?"};
}

Strings idle_flags(const Blackjack& game) {
    Strings warnings;
    if (game.true_count && game.others_draw > 0) return {"--others-draw has no effect at a true count"};
    if (game.shoe || game.decks != Blackjack::infinite) return warnings;
    for (const auto& [flag, is_given] :
         {std::pair{"--seen", game.seen.has_value()}, {"--others-draw", game.others_draw > 0}}) {
        if (is_given)
            warnings.push_back(
                fmt::format("{} has no effect on an infinite shoe; give a number of --decks", flag));
    }
    return warnings;
}

std::unique_ptr<Findings> solve_deal(const Blackjack& game, const blackjack::Deal& deal, Precision precision,
                                     Watch& watch) {
    if (game.insurance) return std::make_unique<blackjack::SolvedInsurance>(game, deal.shoe, precision);
    if (!game.hand) return std::make_unique<blackjack::SolvedRound>(game, deal.shoe, precision, watch);
    return std::make_unique<blackjack::SolvedHand>(game, deal, precision, watch);
}

blackjack::Deal deal_at_count(blackjack::Deal deal, const blackjack::Tags& tags, const Rational& true_count) {
    const std::optional<blackjack::Shoe> shoe = blackjack::shoe_at_count(deal.shoe, tags, true_count);
    require(shoe.has_value(), "true-count",
            fmt::format("a true count of {} is impossible here: some rank's share would be negative",
                        blackjack::count_in_words(true_count)),
            "give a count nearer to 0");
    deal.shoe = *shoe;
    deal.others_draw = 0;
    return deal;
}

/// `swept` holds the values of a sweep's row.
std::unique_ptr<Findings> solve_question(const Blackjack& game, const Parameters& swept, Precision precision,
                                         Watch& watch) {
    require_sense(game);
    const Cards hand = read_hand(game);
    const Cards upcard = read_upcard(game);
    const blackjack::Tags tags = game.tags ? formats::read_tags(*game.tags) : blackjack::hi_lo();
    const blackjack::Deal deal{game.rules, read_shoe(game, hand, upcard), hand, upcard.pips,
                               static_cast<int>(game.others_draw)};
    std::unique_ptr<Findings> findings = solve_deal(
        game, game.true_count ? deal_at_count(deal, tags, *game.true_count) : deal, precision, watch);
    std::vector<Supplement> supplements;
    if (game.removal && upcard.size > 0) {
        Blackjack plain = game;
        plain.distribution = false;
        supplements.push_back(
            effects_of_removal(game, findings->answer(), deal.shoe, [&](const blackjack::Shoe& fewer) {
                return solve_deal(plain, {deal.rules, fewer, hand, deal.upcard, deal.others_draw}, precision,
                                  watch)
                    ->answer();
            }));
    }
    if (game.index) supplements.push_back(index_numbers(game, deal, tags, watch));
    if (game.index || game.true_count) supplements.push_back(blackjack::model_of_count(tags));
    if (!swept.empty()) supplements.push_back({{{"parameters", Facts::Record(swept.begin(), swept.end())}}});
    return supplemented(std::move(findings), std::move(supplements));
}

std::unique_ptr<Findings> sweep_blackjack(const Blackjack& game, Precision precision, Watch& watch) {
    require(!game.shoe || game.swept_decks.empty(), "decks", "--decks and --shoe do not go together",
            "choose one");
    if (std::max<std::size_t>(game.swept_decks.size(), 1) *
            std::max<std::size_t>(game.swept_true_counts.size(), 1) >
        most_sweep_rows)
        refuse_long_sweep();
    std::map<Parameters, std::pair<std::uint32_t, std::optional<Rational>>> settings;
    SweepPlan plan{game.insurance ? "Blackjack insurance"
                   : game.hand    ? fmt::format("Blackjack, {} against {}", shorten(*game.hand),
                                                shorten(game.dealer.value_or("")))
                                  : "A round of blackjack"};
    const std::vector<std::uint32_t> all_decks =
        game.swept_decks.empty() ? std::vector{game.decks} : game.swept_decks;
    std::vector<std::optional<Rational>> counts(game.swept_true_counts.begin(), game.swept_true_counts.end());
    if (counts.empty()) counts.push_back(game.true_count);
    for (const std::uint32_t decks : all_decks) {
        for (const std::optional<Rational>& count : counts) {
            Parameters& row = plan.rows.emplace_back();
            if (!game.swept_decks.empty())
                row.emplace_back("decks", decks == Blackjack::infinite ? "infinite" : std::to_string(decks));
            if (!game.swept_true_counts.empty()) row.emplace_back("true_count", spell_in_decimals(*count));
            settings[row] = {decks, count};
        }
    }
    for (const auto& [name, value] : plan.rows[0]) plan.swept.push_back(name);
    if (!game.insurance) plan.remark = " " + blackjack::rules_in_words(game.rules);
    return sweep(
        std::move(plan),
        [game, settings, precision](const Parameters& row, Watch& limited) {
            Blackjack one = game;
            std::tie(one.decks, one.true_count) = settings.at(row);
            return solve_question(one, row, precision, limited);
        },
        watch);
}

}  // namespace

Solution solve_blackjack(const Blackjack& game, const Options& options) {
    const Solution solution = watched(options.limits, [&](Watch& watch) {
        std::unique_ptr<Findings> findings = game.swept_decks.empty() && game.swept_true_counts.empty()
                                                 ? solve_question(game, {}, options.precision, watch)
                                                 : sweep_blackjack(game, options.precision, watch);
        findings->warnings = idle_flags(game);
        return findings;
    });
    return solution.posed_as(problem_of(game));
}

Solution solve_roulette(const Roulette& game) {
    return watched({}, [&](Watch& /*watch*/) { return std::make_unique<roulette::SolvedSpin>(game); })
        .posed_as({"A bet at roulette", "What is the bet worth on average?"});
}

}  // namespace whowins
