#include "engine/saved/header.hpp"

#include <cmath>

namespace whowins {

// Beside their records, where the reader and the writer look for them.
// NOLINTBEGIN(misc-use-anonymous-namespace)
static void parts(auto& bytes, KeyScheme::Field& field) {
    bytes(field.word, field.shift, field.low, field.high);
}
static void parts(auto& bytes, KeyScheme::Origin& origin) {
    bytes(origin.cell, origin.reverses, origin.table);
}
static void parts(auto& bytes, KeyScheme::Stretch& cells) { bytes(cells.first, cells.count); }
static void parts(auto& bytes, KeyScheme::Term& term) {
    bytes(term.kind, term.weight, term.mark, term.cells);
}

static void parts(engine::ByteWriter& bytes, const Number& number) {
    for (const mpz_class& cell : engine::cells_of(number)) bytes(cell);
}
static void parts(engine::ByteReader& bytes, Number& number) {
    std::array<mpz_class, engine::cells_of_number> cells;
    bytes(cells[0], cells[1], cells[2]);
    number = engine::number_from(cells).value_or(0);
}

namespace engine {

static void parts(auto& bytes, Forecast& forecast) {
    bytes(forecast.wins, forecast.undecided, forecast.moves);
}

static void parts(auto& bytes, Header& header) {
    Traits& traits = header.traits;
    KeyScheme& scheme = header.scheme;
    bytes(header.recipe, traits.method, traits.positions, traits.is_exact, traits.folded, traits.has_chance,
          traits.cyclic, traits.has_other_equilibria, traits.has_telling_ties, header.has_proved_symmetry);
    bytes(scheme.words, scheme.fields, scheme.mirror, scheme.sorted, scheme.images, scheme.rank);
    bytes(header.columns, header.forecast, header.layers);
}
// NOLINTEND(misc-use-anonymous-namespace)

std::string Header::write() const { return bytes_of(*this); }

Header Header::read(std::string_view bytes) {
    auto header = ByteReader(bytes).take<Header>();
    const auto [kind, values, draws, wins, width] = header.columns;
    header.traits.is_complete = true;
    header.traits.is_verdict = kind == Columns::Kind::verdicts;
    header.traits.mirrored = header.scheme.mirror.has_value();
    const auto has_bounds = [](const Layer& layer) {
        return std::isfinite(layer.errors.value) && layer.errors.value >= 0 && layer.errors.forecast >= 0;
    };
    const bool is_sound = header.scheme.is_sound() && kind <= Columns::Kind::numbers && values <= draws &&
                          draws <= wins && wins <= width && header.recipe.symmetry <= Symmetry::off &&
                          header.recipe.precision <= Precision::bounded &&
                          std::ranges::all_of(header.traits.method,
                                              [](char letter) { return letter >= ' ' && letter <= '~'; }) &&
                          std::ranges::all_of(header.layers, has_bounds) &&
                          std::ranges::is_sorted(header.layers, {}, &Layer::rank);
    if (!is_sound) throw Damaged{};
    return header;
}

}  // namespace engine
}  // namespace whowins
