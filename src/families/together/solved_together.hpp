// A solved open game as an answer: one in which some moves are made together, and nothing stays hidden.
#pragma once

#include <memory>
#include <optional>

#include "families/matrix/solved_matrix.hpp"
#include "families/together/equilibrium.hpp"
#include "families/turns/solved_game.hpp"

namespace whowins::together {

class SolvedTogether final : public Findings {
public:
    SolvedTogether(turns::Question question, std::shared_ptr<const StagedGame> game, const Options& options,
                   Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    void list_rows(const std::function<void(const Strings&)>& take_row) const override;

private:
    [[nodiscard]] bool starts_together() const { return first_ && first_->stage->together; }
    [[nodiscard]] std::string method() const;
    /// The game at the first position, with later play in its cells.
    [[nodiscard]] matrix::SolvedMatrix first_matrix(Equilibria wanted) const;
    [[nodiscard]] turns::PositionTable tabulate() const;

    turns::Question question_;
    Precision precision_;
    Equilibrium equilibrium_;
    std::vector<Step> start_;
    Payoffs value_;
    std::optional<Play> first_;  ///< Unless chance picks the first position, or the game is over at once.
    std::optional<matrix::SolvedMatrix> listed_;
    std::optional<turns::PositionTable> positions_;
};

/// "4/9 send(0) + 1/9 send(2) + 4/9 send(4)", with at most so many parts.
std::string mix_in_words(const Equilibrium& equilibrium, const Play& play, std::size_t chooser,
                         std::size_t most = 12);
/// A row for each choice, with how often it is played and what it is worth.
Table choices_in_words(const Equilibrium& equilibrium, const Play& play, std::size_t chooser);
/// The key `strategies`: each chooser's mix, said to be `at` a place.
Facts::List strategies_of(const Equilibrium& equilibrium, const Play& play, const std::string& at);
/// The keys `moves` and `move` for one chooser; `move` is the likeliest.
void add_moves(const Equilibrium& equilibrium, const Play& play, std::size_t chooser, Answer& answer);

}  // namespace whowins::together
