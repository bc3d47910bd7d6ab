#include "play/board.hpp"

#include <algorithm>
#include <utility>

#include "numbers/words.hpp"
#include "play/match.hpp"
#include "rules/looks.hpp"

namespace whowins::play {
namespace {

using rules::Type;
using rules::Variable;

std::string spelling_of(const Facts& value) {
    if (const auto* text = std::get_if<std::string>(&value.content)) return *text;
    Strings items;
    for (const Facts& item : value.as<Facts::List>()) items.push_back(spelling_of(item));
    return "[" + join(items) + "]";
}

// One variable.
class Display {
public:
    Display(const rules::Program& program, const Variable& variable, const std::vector<std::int64_t>& cells,
            std::optional<int> viewer)
        : program_(program),
          variable_(variable),
          cells_(cells.data() + variable.first_cell),
          viewer_(viewer) {}

    [[nodiscard]] std::optional<Table> grid() const {
        if (variable_.sizes.size() == 2) return rows_and_columns();
        if (variable_.sizes.size() != 1) return std::nullopt;
        if (const std::size_t side = folded_side(variable_); side > 0) return folded(side);
        Table table{{variable_.name}, {}, "r", true};
        if (!is_heap()) table.rows.emplace_back(1);
        for (std::size_t at = 0; at < variable_.cells; ++at) {
            if (is_heap()) {
                table.rows.push_back(
                    {index_name(0, at), cell(at), is_hidden(at) ? "" : draw_marbles(from_word(cells_[at]))});
            } else {
                table.header.push_back(index_name(0, at));
                table.rows[0].push_back(cell(at));
            }
        }
        if (is_heap()) table.alignment = "rrl";
        return table;
    }

    [[nodiscard]] std::vector<Cell> line() const {
        for (std::size_t at = 0; at < variable_.cells; ++at) {
            if (is_hidden(at)) return {variable_.name, spelling_of(facts())};
        }
        const std::string value = program_.show(rules::Program::gather(variable_, 0, cells_), variable_.type);
        return {variable_.name, value,
                is_heap() && variable_.sizes.empty() ? draw_marbles(from_word(cells_[0])) : ""};
    }

    [[nodiscard]] Facts facts(std::size_t level = 0, std::size_t at = 0) const {
        if (level == variable_.sizes.size()) return spelling(at);
        Facts::List items;
        for (std::size_t index = 0; index < variable_.sizes[level]; ++index)
            items.push_back(facts(level + 1, at + index * variable_.stride(level)));
        return items;
    }

private:
    [[nodiscard]] bool is_hidden(std::size_t at) const {
        if (!viewer_ || variable_.sight == Variable::Sight::all) return false;
        if (variable_.sight == Variable::Sight::own)
            return std::cmp_not_equal(at / variable_.stride(0), *viewer_);
        return std::ranges::count(variable_.seers, *viewer_) == 0;
    }

    [[nodiscard]] bool is_heap() const { return rules::is_heap(variable_); }

    [[nodiscard]] std::string index_name(std::size_t level, std::size_t index) const {
        return variable_.by_player[level] ? program_.players[index] : std::to_string(index);
    }

    [[nodiscard]] std::string spelling(std::size_t at) const {
        if (is_hidden(at)) return "?";
        Type type = variable_.type;
        type.depth = 0;
        return program_.show(rules::Fraction{cells_[at]}, type);
    }

    [[nodiscard]] Cell cell(std::size_t at) const {
        if (variable_.type.base == Type::Base::boolean && !is_hidden(at))
            return cells_[at] != 0 ? Cell("●") : Cell(".", Tone::grey);
        if (variable_.type.base != Type::Base::player || is_hidden(at)) return spelling(at);
        if (cells_[at] == rules::nobody) return {".", Tone::grey};
        return {program_.players[cells_[at]],
                std::array{Tone::blue, Tone::red, Tone::green, Tone::yellow}[cells_[at] % 4]};
    }

    // An empty square shows its number, which is what a move would name.
    [[nodiscard]] Table folded(std::size_t side) const {
        Table table{{}, std::vector<std::vector<Cell>>(side), "r"};
        for (std::size_t at = 0; at < variable_.cells; ++at) {
            Cell& shown = table.rows[at / side].emplace_back(cell(at));
            if (shown.text == ".") shown.text = std::to_string(at);
        }
        return table;
    }

    [[nodiscard]] Table rows_and_columns() const {
        const bool is_upright = rules::is_upright(program_, variable_);
        const std::size_t across = is_upright ? 0 : 1;
        const std::size_t rows = variable_.sizes[1 - across];
        Table table{{variable_.name}, {}, "r", true};
        for (std::size_t column = 0; column < variable_.sizes[across]; ++column)
            table.header.push_back(index_name(across, column));
        for (std::size_t line = 0; line < rows; ++line) {
            const std::size_t row = is_upright ? rows - 1 - line : line;
            std::vector<Cell>& cells = table.rows.emplace_back(1, index_name(1 - across, row));
            for (std::size_t column = 0; column < variable_.sizes[across]; ++column)
                cells.push_back(cell(column * variable_.stride(across) + row * variable_.stride(1 - across)));
        }
        return table;
    }

    const rules::Program& program_;
    const Variable& variable_;
    const std::int64_t* cells_;
    std::optional<int> viewer_;
};

}  // namespace

Document draw_board(const rules::Program& program, const std::vector<std::int64_t>& cells,
                    std::optional<int> viewer) {
    Document document;
    Table singles{{}, {}, "lrl"};
    for (const Variable& variable : program.variables) {
        const Display display(program, variable, cells, viewer);
        if (std::optional<Table> grid = display.grid()) {
            document.add(std::move(*grid));
        } else {
            singles.rows.push_back(display.line());
        }
    }
    if (!singles.rows.empty()) document.add(std::move(singles));
    return document;
}

Facts::Record variables_of(const rules::Program& program, const std::vector<std::int64_t>& cells,
                           std::optional<int> viewer) {
    Facts::Record variables;
    for (const Variable& variable : program.variables)
        variables.emplace_back(variable.name, Display(program, variable, cells, viewer).facts());
    return variables;
}

}  // namespace whowins::play
