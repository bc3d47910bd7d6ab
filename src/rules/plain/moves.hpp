// The moves of one position and their outcomes, by the plain evaluator. A fault in the rules is an `Error`.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "rules/plain/outcomes.hpp"

namespace whowins::rules {

/// The legal moves at one position, numbered as a `Stage` numbers them.
class MoveLister {
public:
    struct Choice {
        const MoveRule* rule;
        std::vector<Value> arguments;
        std::size_t first_place;
    };

    /// Finds the moves of these rules, which may be none.
    MoveLister(const Program& program, const Layout& layout, Watch& watch, KeyView position,
               std::span<const MoveRule> rules);

    /// For the mover, or for each player if they choose together.
    [[nodiscard]] const std::vector<std::vector<Choice>>& choices() const { return choices_; }
    [[nodiscard]] bool is_together() const { return together_ != nullptr; }
    [[nodiscard]] bool is_stuck() const { return choices_[0].empty(); }
    /// How many joint choices there are. Being stuck counts as one.
    [[nodiscard]] std::size_t size() const { return size_; }

    /// Where each argument is in its list.
    [[nodiscard]] std::span<const std::uint64_t> places_of(const Choice& choice) const {
        return std::span(places_).subspan(choice.first_place, choice.arguments.size());
    }
    [[nodiscard]] std::string name(const Choice& choice) const;
    [[nodiscard]] std::string name(std::size_t joint) const;
    [[nodiscard]] std::string name_seen_by(int player, std::size_t joint) const;
    /// As `BodyRunner::outcomes`.
    template <class Result>
    std::vector<Result> outcomes(std::size_t joint);
    /// Throws unless there is a move or a `stuck` rule.
    void require_way_on() const;

private:
    std::vector<Choice> legal_moves(int player, std::span<const MoveRule> rules, bool together);
    void require_few_moves(int player, std::span<const MoveRule> rules, bool together);
    void choose_together(const MoveRule& rule);
    [[nodiscard]] std::vector<const Choice*> parts_of(std::size_t joint) const;
    [[nodiscard]] std::vector<Value> lists_by_player(std::size_t joint) const;
    [[nodiscard]] std::string show_arguments(const Choice& choice) const;
    /// With `?` for all but one player's choice, if one is given.
    [[nodiscard]] std::string joint_name(std::size_t joint, std::optional<int> only) const;

    const Program& program_;
    Watch& watch_;
    BodyRunner runner_;
    std::vector<std::vector<Choice>> choices_;
    std::vector<std::uint64_t> places_;
    const MoveRule* together_ = nullptr;
    std::size_t size_ = 1;
};

template <class Result>
std::vector<Result> outcomes_of_setup(const Program& program, const Layout& layout, Watch& watch) {
    return BodyRunner(program, layout, watch, program.first_cells, 0).outcomes<Result>({program.setup, 0});
}

/// Every legal move in written order, or else what `stuck` does.
Turn turn_at(const Program& program, const Layout& layout, Watch& watch, KeyView position, bool named);
std::unique_ptr<Stage> stage_at(const Program& program, const Layout& layout, Watch& watch, KeyView position);

/// The legal moves of one rule, without names.
std::vector<Move<Key>> moves_of(const Program& program, const Layout& layout, Watch& watch,
                                const MoveRule& rule, KeyView position);

}  // namespace whowins::rules
