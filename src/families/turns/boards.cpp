// Positions as people see them, with arrays as boards.
#include <array>

#include "families/turns/words.hpp"
#include "rules/looks.hpp"
#include "rules/rules_game.hpp"

namespace whowins::turns {
namespace {

// A larger one would crowd out the rest of a picture or a page.
constexpr std::size_t most_cells_drawn = 144;

struct Look {
    [[nodiscard]] std::string in_full() const { return name.empty() ? text : name + " = " + text; }
    [[nodiscard]] bool is_drawn() const {
        return !board.empty() && board.size() * board[0].size() <= most_cells_drawn;
    }

    std::string name;
    std::string text;
    Board board{};
};

std::vector<Look> looks_of(const Game& game, KeyView position) {
    constexpr std::array tones{Tone::blue, Tone::red, Tone::green, Tone::yellow};
    const auto* written = dynamic_cast<const rules::RulesGame*>(&game);
    if (written == nullptr) return {{"", game.describe(position)}};
    const rules::Program& program = written->program();
    const std::vector<std::int64_t> cells = written->cells(position);
    std::vector<Look> looks;
    for (const rules::Variable& variable : program.variables) {
        const std::int64_t* own = cells.data() + variable.first_cell;
        const bool holds_players = variable.type.base == rules::Type::Base::player;
        Board board;
        for (const std::vector<std::size_t>& places : rules::board_of(program, variable)) {
            std::vector<Cell>& row = board.emplace_back();
            for (const std::size_t place : places) {
                const std::string mark = rules::mark_of(program, variable, own[place]);
                row.push_back(mark.empty() ? Cell("·", Tone::grey)
                                           : Cell(mark, holds_players ? tones[own[place] % tones.size()]
                                                                      : Tone::plain));
            }
        }
        std::string text = board.empty()
                               ? program.show(rules::Program::gather(variable, 0, own), variable.type)
                               : join(rows_of(board), "|");
        looks.push_back({variable.name, std::move(text), std::move(board)});
    }
    return looks;
}

}  // namespace

std::string state_in_brief(const Game& game, KeyView position) {
    Strings parts;
    for (const Look& look : looks_of(game, position)) parts.push_back(look.in_full());
    return join(parts);
}

Strings values_in_brief(const Game& game, KeyView position) {
    Strings values;
    for (Look& look : looks_of(game, position)) values.push_back(std::move(look.text));
    return values;
}

void show_position(const Game& game, KeyView position, Diagram::Node& node) {
    Strings lines;
    for (Look& look : looks_of(game, position)) {
        if (node.board.empty() && look.is_drawn()) {
            node.board = std::move(look.board);
        } else {
            lines.push_back(look.in_full());
        }
    }
    const std::string state = shorten(join(lines, "\n"), 120);
    node.label += (node.label.empty() || state.empty() ? "" : "\n") + state;
}

void explain_board(const Game& game, KeyView position, Document& document) {
    for (Look& look : looks_of(game, position)) {
        if (look.is_drawn() && look.board.size() > 1) document.add(Table{{}, std::move(look.board), "c"});
    }
}

}  // namespace whowins::turns
