#include "rules/layout.hpp"

#include <algorithm>
#include <bit>

namespace whowins::rules {
namespace {

std::size_t mirror_within(const Variable& variable, std::size_t cell) {
    std::size_t mirrored = 0;
    for (std::size_t level = 0; level < variable.sizes.size(); ++level) {
        const std::size_t size = variable.sizes[level];
        const std::size_t stride = variable.stride(level);
        const std::size_t index = cell / stride % size;
        mirrored += stride * (variable.by_player[level] ? size - 1 - index : index);
    }
    return mirrored;
}

class Likeness {
public:
    explicit Likeness(const Program& program) : program_(program), seen_(program.functions.size()) {}

    template <class Part>
    bool holds(const std::vector<Part>& parts) {
        return std::all_of(parts.begin(), parts.end(), [&](const Part& part) { return holds(part); });
    }
    bool holds(const Statement& statement) {
        return holds(statement.places) && holds(statement.values) && holds(statement.blocks);
    }
    bool holds(const MoveRule& rule) {
        return holds(rule.arguments) && (!rule.guard || holds(*rule.guard)) && holds(rule.body);
    }
    bool holds(const Expression& expression) { return holds_here(expression) && holds(expression.operands); }

private:
    bool holds_here(const Expression& expression) {
        const bool of_players = expression.type.base == Type::Base::player;
        switch (expression.kind) {
            case Expression::Kind::constant: return !of_players || names_nobody(expression.value);
            case Expression::Kind::subscript: return !expression.operands[1].type.is(Type::Base::player);
            case Expression::Kind::builtin:
                return !of_players || static_cast<Builtin>(expression.index) != Builtin::sorted;
            case Expression::Kind::function:
                if (seen_[expression.index]) return true;
                seen_[expression.index] = true;
                return holds(program_.functions[expression.index].body);
            case Expression::Kind::state: {
                const std::vector<bool>& by_player = program_.variables[expression.index].by_player;
                for (std::size_t level = 0; level < by_player.size(); ++level) {
                    const bool given = level < expression.operands.size() &&
                                       expression.operands[level].type.is(Type::Base::player);
                    if (given != by_player[level]) return false;
                }
                return true;
            }
            default: return true;
        }
    }

    static bool names_nobody(const Value& value) {
        if (value.items) return std::all_of(value.items->begin(), value.items->end(), names_nobody);
        return !value.is_range && value.number.numerator == nobody;
    }

    const Program& program_;
    std::vector<bool> seen_;
};

}  // namespace

Layout::Layout(const Program& program)
    : mover_bits(static_cast<int>(std::bit_width(program.players.size() - 1))) {
    int used = mover_bits;
    for (std::size_t index = 0; index < program.variables.size(); ++index) {
        const Variable& variable = program.variables[index];
        const auto bits =
            static_cast<int>(std::bit_width(static_cast<std::uint64_t>(variable.high) - variable.low));
        const bool holds_player = variable.type.base == Type::Base::player;
        for (std::size_t cell = 0; cell < variable.cells; ++cell) {
            if (used + bits > 63) {
                ++words;
                used = 0;
            }
            fields.push_back({words - 1, used, bits, variable.low, variable.high, index,
                              variable.first_cell + mirror_within(variable, cell), holds_player});
            used += bits;
        }
        constexpr std::int64_t summable = std::int64_t{1} << 36;
        if (!holds_player && variable.low > -summable && variable.high < summable)
            measures.push_back({index, true, 0});
        if (variable.cells > 1 && bits > 1) {
            measures.push_back(
                {index, false, holds_player ? nobody : program.first_cells[variable.first_cell]});
        }
    }
}

Key Layout::pack(const std::vector<std::int64_t>& cells, int mover) const {
    Key key(words);
    key[0] = mover;
    for (std::size_t cell = 0; cell < fields.size(); ++cell) {
        const Field& field = fields[cell];
        key[field.word] |= (static_cast<std::uint64_t>(cells[cell]) - field.low) << field.shift;
    }
    return key;
}

void Layout::unpack(KeyView key, std::vector<std::int64_t>& cells) const {
    cells.resize(fields.size());
    for (std::size_t cell = 0; cell < fields.size(); ++cell) {
        const Field& field = fields[cell];
        const std::uint64_t mask = field.bits == 0 ? 0 : ~std::uint64_t{0} >> (64 - field.bits);
        cells[cell] = static_cast<std::int64_t>((key[field.word] >> field.shift & mask) + field.low);
    }
}

std::size_t Layout::first_stray(const std::vector<std::int64_t>& cells) const {
    std::size_t cell = 0;
    while (cell < fields.size() && fields[cell].low <= cells[cell] && cells[cell] <= fields[cell].high)
        ++cell;
    return cell;
}

bool treats_players_alike(const Program& program) {
    Likeness likeness(program);
    return program.players.size() == 2 && likeness.holds(program.moves) &&
           (!program.stuck || likeness.holds(*program.stuck));
}

}  // namespace whowins::rules
