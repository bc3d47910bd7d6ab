// The answers about blackjack, and the phrases that they share.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "document/findings.hpp"
#include "families/casino/analysis.hpp"
#include "families/casino/chance_tree.hpp"
#include "model/blackjack.hpp"
#include "whowins/options.hpp"

namespace whowins::blackjack {

class SolvedHand final : public Findings {
public:
    SolvedHand(const Blackjack& game, Deal deal, Precision precision, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] std::vector<casino::Payoff> outcomes(const MoveWorth& worth) const;
    /// Every card in turn if that takes at most `most_nodes`; else only the next card, or the dealer's total.
    [[nodiscard]] casino::ChanceTree chance_tree(const MoveWorth& worth, std::size_t most_nodes) const;

    std::string shoe_in_words_;
    Deal deal_;
    casino::Stake stake_;
    Watch& watch_;
    HandAnalysis analysis_;
};

class SolvedRound final : public Findings {
public:
    SolvedRound(const Blackjack& game, const Shoe& shoe, Precision precision, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] Table chart() const;
    [[nodiscard]] std::string exceptions_in_words() const;
    [[nodiscard]] Table dealer_table() const;

    Blackjack game_;
    Shoe shoe_;
    casino::Stake stake_;
    Watch& watch_;
    Round round_;
    std::vector<std::pair<Rank, Number>> removal_;       ///< What one card fewer adds to the value.
    std::vector<std::vector<Rational>> dealer_endings_;  ///< For each column, if they were asked for.
};

/// The side bet, at 2 to 1, that the card under the dealer's ace is a ten.
class SolvedInsurance final : public Findings {
public:
    SolvedInsurance(const Blackjack& game, const Shoe& unseen, Precision precision);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] bool is_taken() const { return tens_ > Rational(1, 3); }

    std::string shoe_in_words_;
    Shoe unseen_;
    casino::Stake stake_;
    Rational tens_;  ///< Their share of the unseen cards.
    casino::ChanceTree bet_;
};

/// "+2" or "-0.5".
std::string count_in_words(const Rational& true_count);
/// "6 decks", "an infinite shoe", or "a shoe of 5 cards (8,8,6,6,6)".
std::string shoe_in_words(const Blackjack& game, const Shoe& unseen);
/// Every rule, in a sentence.
std::string rules_in_words(const BlackjackRules& rules);
std::string convention_in_words();

/// The keys `variance`, unless the stake is a symbol, and `outcomes` if they are known and wanted.
void add_distribution(const Distribution& distribution, const casino::Stake& stake, bool with_outcomes,
                      Facts& facts);
void say_distribution(const Distribution& distribution, const casino::Stake& stake, Document& document);

}  // namespace whowins::blackjack
