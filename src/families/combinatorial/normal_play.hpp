#pragma once

#include <memory>
#include <string>
#include <vector>

#include "rules/rules_game.hpp"

namespace whowins::combinatorial {

constexpr int left = 0;
constexpr int right = 1;

/// Rules seen as a combinatorial game: a position is the state alone, either player may move from it, and
/// whoever cannot move loses. Rules that do anything else are refused, with the move at fault.
class NormalPlay {
public:
    struct Option {
        std::string move;
        Key position;
        bool says_win;  ///< Then nobody may have a move at `position`.
    };

    NormalPlay(const rules::RulesGame& written, Watch& watch);

    /// The same rules, in which being stuck is never an error. Its keys are those of this class.
    [[nodiscard]] const rules::RulesGame& game() const { return *game_; }
    [[nodiscard]] const Key& start() const { return start_; }
    [[nodiscard]] int first_mover() const { return first_mover_; }
    [[nodiscard]] bool has_stuck_rule() const { return has_stuck_rule_; }

    /// By the plain evaluator, in written order.
    [[nodiscard]] std::vector<Option> options(KeyView position, int side, bool named) const;
    /// Refuses the move of `side` that leads to `next`, which `does` what normal play does not allow.
    [[noreturn]] void refuse_move(KeyView position, int side, KeyView next, const std::string& does) const;

    /// A position's key has Left to move.
    static void set_mover(std::span<std::uint64_t> key, int side) {
        key[0] = (key[0] & ~std::uint64_t{1}) | side;
    }

private:
    /// What is wrong with a move; empty if nothing is.
    [[nodiscard]] std::string fault_of(const Move<Key>& move, int side) const;
    [[noreturn]] void refuse_at(KeyView position, int side, const std::string& move,
                                const std::string& does) const;

    std::unique_ptr<rules::RulesGame> game_;
    Key start_;
    int first_mover_ = left;
    bool has_stuck_rule_;
};

/// Whether this ending gives the game to that one of two players.
inline bool is_won_by(int player, Ending ending) {
    return ending == Ending::win(player) || ending == Ending::lose(1 - player);
}

}  // namespace whowins::combinatorial
