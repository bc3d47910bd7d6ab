#include "rules/looks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace whowins::rules {
namespace {

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [plain = lower_case(text)](std::string_view word) {
        return plain.find(word) != std::string::npos;
    });
}

std::string initial_of(std::string_view name) {
    std::size_t end = 0;
    next_character(name, end);
    return std::string(name.substr(0, end));
}

std::string short_name(const Strings& names, std::size_t index) {
    std::set<std::string> initials;
    for (const std::string& name : names) initials.insert(initial_of(name));
    return initials.size() == names.size() ? initial_of(names[index]) : names[index];
}

}  // namespace

bool is_heap(const Variable& variable) {
    return variable.type.base == Type::Base::whole &&
           mentions(variable.name, {"heap", "pile", "marble", "stone", "counter", "matches", "stick"});
}

bool is_upright(const Program& program, const Variable& variable) {
    const std::string_view declared = program.source->text().substr(variable.span.end);
    return variable.sizes.size() == 2 && mentions(declared.substr(0, declared.find(']')), {"col", "width"});
}

std::size_t folded_side(const Variable& variable) {
    const auto side = static_cast<std::size_t>(std::lround(std::sqrt(variable.cells)));
    const bool is_square = variable.sizes.size() == 1 && side >= 3 && side * side == variable.cells;
    return is_square && mentions(variable.name, {"board", "grid"}) ? side : 0;
}

std::vector<std::vector<std::size_t>> board_of(const Program& program, const Variable& variable) {
    const std::size_t side = folded_side(variable);
    const bool is_row = variable.sizes.size() == 1 && variable.type.base != Type::Base::whole;
    if ((variable.sizes.size() != 2 && side == 0 && !is_row) || variable.cells == 0 ||
        std::ranges::count(variable.by_player, true) > 0)
        return {};
    const bool stands = is_upright(program, variable);
    const std::size_t columns = side > 0 ? side : stands ? variable.sizes[0] : variable.sizes.back();
    const std::size_t rows = variable.cells / columns;
    std::vector<std::vector<std::size_t>> board(rows);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column)
            board[row].push_back(stands ? column * rows + rows - 1 - row : row * columns + column);
    }
    return board;
}

std::string mark_of(const Program& program, const Variable& variable, std::int64_t cell) {
    switch (variable.type.base) {
        case Type::Base::boolean: return cell != 0 ? "●" : "";
        case Type::Base::player: return cell == nobody ? "" : short_name(program.players, cell);
        case Type::Base::enumeration: {
            const Strings& values = program.enumerations[variable.type.enumeration].values;
            const std::string name = lower_case(values[cell]);
            return name == "empty" || name == "blank" ? "" : short_name(values, cell);
        }
        default: return std::to_string(cell);
    }
}

}  // namespace whowins::rules
