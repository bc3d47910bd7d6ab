#include "whowins/casino.hpp"

#include <fmt/format.h>

#include "api/problem.hpp"
#include "families/casino/roulette.hpp"
#include "families/casino/solved_blackjack.hpp"
#include "formats/cards.hpp"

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
    require(!game.removal || (!game.hand && !game.insurance), "removal",
            "--removal applies only to a whole round", "leave out --hand and --insurance");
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
    if (game.shoe || game.decks != Blackjack::infinite) return warnings;
    for (const auto& [flag, is_given] :
         {std::pair{"--seen", game.seen.has_value()}, {"--others-draw", game.others_draw > 0}}) {
        if (is_given)
            warnings.push_back(
                fmt::format("{} has no effect on an infinite shoe; give a number of --decks", flag));
    }
    return warnings;
}

std::unique_ptr<Findings> solve_deal(const Blackjack& game, Precision precision, Watch& watch) {
    require_sense(game);
    const Cards hand = read_hand(game);
    const Cards upcard = read_upcard(game);
    const blackjack::Shoe unseen = read_shoe(game, hand, upcard);
    if (game.insurance) return std::make_unique<blackjack::SolvedInsurance>(game, unseen, precision);
    if (!game.hand) return std::make_unique<blackjack::SolvedRound>(game, unseen, precision, watch);
    return std::make_unique<blackjack::SolvedHand>(
        game, blackjack::Deal{game.rules, unseen, hand, upcard.pips, static_cast<int>(game.others_draw)},
        precision, watch);
}

}  // namespace

Solution solve_blackjack(const Blackjack& game, const Options& options) {
    const Solution solution = watched(options.limits, [&](Watch& watch) {
        std::unique_ptr<Findings> findings = solve_deal(game, options.precision, watch);
        findings->warnings = idle_flags(game);
        return findings;
    });
    return solution.posed_as(problem_of(game));
}

Solution solve_roulette(const Roulette& game) {
    return watched({}, [&](Watch& /*watch*/) { return std::make_unique<roulette::SolvedBet>(game); })
        .posed_as({"A bet at roulette", "What is the bet worth on average?"});
}

}  // namespace whowins
