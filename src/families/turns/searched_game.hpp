// A game of turns that was searched, as an answer.
#pragma once

#include <memory>
#include <optional>

#include "engine/search/search.hpp"
#include "families/turns/solved_game.hpp"

namespace whowins::turns {

/// Each player's payoff, from what the mover gains; empty if the game cannot be finished.
Payoffs payoffs_of(const Game& game, int mover, engine::search::Gain gain);

class SearchedGame final : public Findings {
public:
    /// Throws an `Error` if the rules do not qualify.
    SearchedGame(Question question, std::shared_ptr<const StagedGame> game, Proof proof, Watch& watch,
                 const engine::search::Tuning& tuning = {});

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    void find_line(engine::search::Decision decision);
    [[nodiscard]] bool for_prize() const { return game_->scoring() == Scoring::prize; }
    [[nodiscard]] bool has_moves() const { return first_ && !first_->turn.stuck; }
    [[nodiscard]] Strings assumptions() const;
    [[nodiscard]] std::string result_in_words() const;
    [[nodiscard]] std::string move_in_words() const;
    [[nodiscard]] std::string worth_in_words(const Payoffs& value) const;
    [[nodiscard]] Table first_moves() const;
    void explain_replies(Document& document) const;

    Question question_;
    std::shared_ptr<const StagedGame> game_;
    Proof proof_;
    Watch& watch_;
    std::unique_ptr<engine::search::Search> search_;
    Outcome<Key> start_;
    Payoffs value_;
    std::optional<std::uint64_t> length_;
    std::optional<Choice> first_;  ///< It has options only if every move was proved.
    Line line_;
    std::uint64_t expansions_ = 0;
};

}  // namespace whowins::turns
