// Rules do not say where a move is made. But one that reads `board[cell]` is made on that cell, and one that
// runs `heap -= k` takes k from that heap.
#include "play/board_plan.hpp"

#include <algorithm>

#include "rules/looks.hpp"

namespace whowins::play {
namespace {

using rules::Expression;
using rules::Statement;

class MovePlan {
public:
    MovePlan(const rules::Program& program, const rules::MoveRule& move) : program_(program), move_(move) {
        for (const Expression& clause : move.arguments) {
            for (std::size_t name = 0; name < clause.targets.names.size(); ++name)
                slots_.push_back(clause.targets.first_slot + static_cast<int>(name));
        }
        is_placed_.resize(slots_.size());
        if (move.guard) find_spots(*move.guard);
        for (const Expression& clause : move.arguments) find_spots(clause);
        for (const Statement& statement : move.body) read(statement);
    }

    [[nodiscard]] Facts facts() const {
        return Facts().add("name", move_.name).add("spots", spots_).add("takes", takes_);
    }

private:
    [[nodiscard]] std::optional<std::size_t> argument_in(const Expression& expression) const {
        const auto found = std::ranges::find(slots_, expression.index);
        if (expression.kind != Expression::Kind::local || found == slots_.end()) return std::nullopt;
        return found - slots_.begin();
    }

    // Each index is an argument's number, "me", or null for any.
    [[nodiscard]] Facts spot_of(const Expression& cell) const {
        Facts::List indexes;
        for (const Expression& index : cell.operands) {
            const std::optional<std::size_t> argument = argument_in(index);
            indexes.push_back(argument                             ? Facts(*argument)
                              : index.kind == Expression::Kind::me ? Facts("me")
                                                                   : Facts());
        }
        return Facts().add("variable", program_.variables[cell.index].name).add("indexes", indexes);
    }

    // A spot is kept only if it settles an argument that the earlier ones left open.
    void find_spots(const Expression& expression) {
        bool settles_more = false;
        for (const Expression& operand : expression.operands) {
            const std::optional<std::size_t> argument = argument_in(operand);
            if (expression.kind != Expression::Kind::state || !argument || is_placed_[*argument]) continue;
            is_placed_[*argument] = true;
            settles_more = true;
        }
        if (settles_more) spots_.push_back(spot_of(expression));
        for (const Expression& operand : expression.operands) find_spots(operand);
    }

    void read(const Statement& statement) {
        for (const Expression& place : statement.places) find_spots(place);
        if (statement.kind != Statement::Kind::update || statement.operation != rules::Operator::subtract ||
            statement.places[0].kind != Expression::Kind::state)
            return;
        if (const std::optional<std::size_t> amount = argument_in(statement.values[0])) {
            takes_.push_back(spot_of(statement.places[0]));
            takes_.back().add("amount", *amount);
        }
    }

    const rules::Program& program_;
    const rules::MoveRule& move_;
    std::vector<int> slots_;  // Of the arguments, in order.
    std::vector<bool> is_placed_;
    Facts::List spots_;
    Facts::List takes_;
};

}  // namespace

Facts plan_board(const rules::Program& program) {
    Facts::List variables;
    for (const rules::Variable& variable : program.variables) {
        Facts::List by_player;
        for (const bool is_by_player : variable.by_player) by_player.emplace_back(is_by_player);
        variables.emplace_back()
            .add("name", variable.name)
            .add("by_player", by_player)
            .add("holds_players", variable.type.base == rules::Type::Base::player)
            .add("is_heap", is_heap(variable))
            .add("is_upright", is_upright(program, variable))
            .add("side", folded_side(variable));
    }
    Facts::List moves;
    for (const rules::MoveRule& move : program.moves) moves.push_back(MovePlan(program, move).facts());
    return Facts().add("variables", std::move(variables)).add("moves", std::move(moves));
}

}  // namespace whowins::play
