#include "rules/layout.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <map>
#include <numeric>
#include <tuple>

#include "rules/footprint.hpp"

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

std::vector<std::size_t> variables_upward(const Program& program) {
    std::vector<std::size_t> touches(program.variables.size());
    for (const MoveRule& rule : program.moves) {
        const Footprint footprint(program, rule);
        for (std::size_t index = 0; index < touches.size(); ++index)
            touches[index] += footprint.variables[index];
    }
    std::vector<std::size_t> order(touches.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t left, std::size_t right) { return touches[left] < touches[right]; });
    return order;
}

}  // namespace

Layout::Layout(const Program& program, const std::vector<bool>& is_fixed)
    : fields(program.first_cells.size()),
      mover_bits(static_cast<int>(std::bit_width(program.players.size() - 1))) {
    int used = mover_bits;
    for (const std::size_t index : variables_upward(program)) {
        const Variable& variable = program.variables[index];
        const bool holds_player = variable.type.base == Type::Base::player;
        for (std::size_t cell = variable.first_cell; cell < variable.first_cell + variable.cells; ++cell) {
            const std::size_t mirror =
                variable.first_cell + mirror_within(variable, cell - variable.first_cell);
            const std::int64_t first = program.first_cells[cell];
            // It must also keep its value in a mirror image.
            const bool stays = !is_fixed.empty() && is_fixed[cell] && is_fixed[mirror] &&
                               first == program.first_cells[mirror] && (!holds_player || first == nobody);
            const std::int64_t low = stays ? first : variable.low;
            const std::int64_t high = stays ? first : variable.high;
            const auto width = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(high) - low));
            if (used + width > 63) {
                ++words;
                used = 0;
            }
            fields[cells_upward.emplace_back(cell)] = {words - 1, used,   width,        low,  high,
                                                       index,     mirror, holds_player, stays};
            used += width;
        }
    }
    bits = 64 * (words - 1) + used;
    if (program.players.size() == 2) find_crossings();
}

// A field that holds a player is 0 for none, and 1 or 2 for the two; so mirroring swaps its two bits.
void Layout::find_crossings() {
    std::map<std::tuple<std::size_t, std::size_t, int>, std::uint64_t> masks;
    for (const Field& field : fields) {
        const Field& partner = fields[field.mirror];
        const int up = partner.shift - field.shift;
        if (field.bits == 0) continue;
        if (field.holds_player) {
            assert(field.low == nobody && field.bits == 2);
            masks[{field.word, partner.word, up + 1}] |= std::uint64_t{1} << field.shift;
            masks[{field.word, partner.word, up - 1}] |= std::uint64_t{2} << field.shift;
        } else {
            masks[{field.word, partner.word, up}] |= field.mask();
        }
    }
    for (const auto& [way, mask] : masks)
        crossings.push_back({std::get<0>(way), std::get<1>(way), std::get<2>(way), mask});
}

Key Layout::mirrored(KeyView key) const {
    Key image(words);
    image[0] = 1 - mover(key);
    for (const Crossing& crossing : crossings)
        image[crossing.to_word] |= crossing.moved(key[crossing.from_word]);
    return image;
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
    for (std::size_t cell = 0; cell < fields.size(); ++cell) cells[cell] = fields[cell].read(key);
}

Key Layout::bits_of(const std::vector<bool>& variables) const {
    Key held(words);
    held[0] = mover_mask();
    for (const Field& field : fields) {
        if (variables[field.variable]) held[field.word] |= field.mask();
    }
    return held;
}

std::size_t Layout::first_stray(const std::vector<std::int64_t>& cells) const {
    std::size_t cell = 0;
    while (cell < fields.size() && fields[cell].low <= cells[cell] && cells[cell] <= fields[cell].high)
        ++cell;
    return cell;
}

}  // namespace whowins::rules
