// Work on whole words costs eight times that on bytes. So a key is cut into narrow pieces once, and the next
// key is this one plus what the move added to the cells that it changed.
#include <algorithm>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

void Translator::unpack_position() {
    struct Piece {
        std::size_t word = 0;
        int first = 0;
        int end = 0;
        Node bits = no_node;
    } piece;
    const auto read = [&](const Layout::Field& field) {
        Node held = circuit_.key_word(field.word);
        if (field.bits == 0) return circuit_.constant(field.low);
        if (field.bits < 63) {
            if (field.word != piece.word || field.shift + field.bits > piece.end) {
                const int width = field.bits < 8 ? 1 : field.bits < 16 ? 2 : field.bits < 32 ? 4 : 8;
                piece = {field.word, field.shift, field.shift + 8 * width,
                         circuit_.extract(held, field.shift, width)};
            }
            held = circuit_.shift_right(piece.bits, circuit_.constant(field.shift - piece.first));
            held = circuit_.both(held, circuit_.constant((std::int64_t{1} << field.bits) - 1));
            held = circuit_.assume(held, 0, field.high - field.low);
        }
        return circuit_.assume(circuit_.add(held, circuit_.constant(field.low)), field.low, field.high);
    };
    const int players = program_.player_count();
    become(makes_formulas() ? circuit_.constant(job_.mover)
           : plan_.mirrored ? zero
                            : read({.bits = layout_.mover_bits, .high = players - 1}));
    cells_before_.resize(layout_.fields.size());
    for (const std::size_t cell : layout_.cells_upward) {
        const Layout::Field& field = layout_.fields[cell];
        cells_before_[cell] =
            makes_formulas() ? circuit_.assume(circuit_.key_word(cell), field.low, field.high) : read(field);
    }
    world_ = {
        .reach = one, .cells = cells_before_, .locals = std::vector<Symbol>(program_.slots), .next = other_};
    if (program_.scoring != Scoring::prize) world_.earnings.assign(one_value_ ? 1 : players, {zero, one});
}

// Changes to neighbouring fields are added up in lanes of two bytes before they go into their word.
std::vector<Node> Translator::pack(bool mirrored) {
    constexpr int most_bits_together = 14;
    std::vector<Node> words;
    for (std::size_t word = 0; word < layout_.words; ++word)
        words.push_back(mirrored ? zero : circuit_.key_word(word));
    for (std::size_t index = 0; mirrored && index < layout_.crossings.size(); ++index) {
        const auto [from, to, up, mask] = layout_.crossings[index];
        const Node bits =
            circuit_.both(circuit_.key_word(from), circuit_.constant(static_cast<std::int64_t>(mask)));
        words[to] = circuit_.either(
            words[to], up >= 0 ? circuit_.multiply(bits, circuit_.constant(std::int64_t{1} << up))
                               : circuit_.shift_right(bits, circuit_.constant(-up)));
    }
    std::vector<std::uint64_t> constants(layout_.words);
    Layout::Field first;
    Node together = zero;
    const auto flush = [&] {
        words[first.word] = circuit_.deposit(words[first.word], std::exchange(together, zero), first.shift);
    };
    const auto change = [&](const Layout::Field& field, Node by) {
        if (circuit_.is_constant(by)) {
            constants[field.word] += static_cast<std::uint64_t>(circuit_.low(by)) << field.shift;
            return;
        }
        if (together == zero || field.word != first.word ||
            field.shift + field.bits - first.shift > most_bits_together) {
            flush();
            first = field;
        }
        together = circuit_.add(
            together,
            circuit_.multiply(by, circuit_.constant(std::int64_t{1} << (field.shift - first.shift))));
    };
    if (!plan_.mirrored) change({.bits = layout_.mover_bits}, circuit_.subtract(world_.next, me_));
    for (const std::size_t place : layout_.cells_upward) {
        const Layout::Field& field = layout_.fields[place];
        const std::size_t cell = mirrored ? field.mirror : place;
        if (world_.cells[cell] == cells_before_[cell]) continue;
        const auto stored = [&](Node held) {
            if (!mirrored || !field.holds_player) return held;
            return circuit_.select(circuit_.less(held, zero), held, circuit_.subtract(one, held));
        };
        const Node by = circuit_.subtract(stored(world_.cells[cell]), stored(cells_before_[cell]));
        change(field,
               field.bits < 63 ? circuit_.assume(by, field.low - field.high, field.high - field.low) : by);
    }
    flush();
    for (std::size_t word = 0; word < layout_.words; ++word)
        words[word] =
            circuit_.add(words[word], circuit_.constant(static_cast<std::int64_t>(constants[word])));
    return words;
}

Node Translator::advance() {
    using Measure = Measures::Measure;
    Node total = zero;
    for (std::size_t index = 0; index < plan_.rank_weights.size(); ++index) {
        if (plan_.rank_weights[index] == 0) continue;
        const Measure& measure = rules_.measures.all[index];
        const auto count = [&](Node cell) {
            return measure.kind == Measure::Kind::sum
                       ? cell
                       : circuit_.negation(circuit_.equal(cell, circuit_.constant(measure.mark)));
        };
        Node change = measure.kind == Measure::Kind::mover ? circuit_.subtract(world_.next, me_) : zero;
        for (const std::size_t cell : measure.cells) {
            if (world_.cells[cell] != cells_before_[cell])
                change = circuit_.add(
                    change, circuit_.subtract(count(world_.cells[cell]), count(cells_before_[cell])));
        }
        total = circuit_.add(total, circuit_.multiply(change, circuit_.constant(plan_.rank_weights[index])));
    }
    return total;
}

}  // namespace whowins::rules::batch
