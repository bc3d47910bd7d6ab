#include "engine/columns.hpp"

#include <bit>
#include <cmath>

#include "engine/verdict.hpp"
#include "numbers/interval.hpp"
#include "numbers/words.hpp"

namespace whowins::engine {

std::vector<mpz_class> cells_of(const std::optional<Number>& number) {
    if (!number) return {0, 0, 0};
    const Rational& middle = number->constant();
    const double radius = (number->high() - middle).to_double();
    return {middle.numerator(), middle.denominator(), from_word(std::bit_cast<std::uint64_t>(radius))};
}

std::optional<Number> number_from(std::span<const mpz_class> cells) {
    if (cells[1] == 0) return std::nullopt;
    if (cells[1] < 0 || cells[2] < 0 || !is_below(cells[2], std::bit_cast<std::uint64_t>(1e300)))
        throw Damaged{};
    Rational middle(cells[0], cells[1]);
    if (cells[2] == 0) return middle;
    // `between` rounds up, so it is given the least that comes to the radius.
    const auto radius = std::bit_cast<double>(to_word(cells[2]));
    double less = std::max(round_down(radius), 0.0);
    while (round_up(less) < radius) less = std::max(std::nextafter(less, radius), less + radius * 0x1p-54);
    return Number::between(-less, less) + middle;
}

std::vector<Number> RowSolution::numbers_in(const Row& row, std::size_t count) const {
    const Rows& cells = row.cells;
    std::vector<Number> numbers;
    for (std::size_t column = 0; column < count; ++column) {
        if (columns_.kind == Columns::Kind::reals) {
            const auto real = std::bit_cast<double>(cells.words[column]);
            const bool is_value = column < columns_.values;
            const double error = is_value ? row.errors.value : row.errors.forecast;
            const Interval bounds(round_down(real - error), round_up(real + error));
            numbers.push_back(!is_value && (real == 0 || !bounds.is_finite()) ? Number() : bounds.number());
        } else if (columns_.kind == Columns::Kind::fractions) {
            const bool is_short = cells.longs.empty() && is_below(cells.denominator, INT64_MAX);
            numbers.emplace_back(is_short
                                     ? Rational(cells.words[column], to_word<std::int64_t>(cells.denominator))
                                     : Rational(cells.whole(column), cells.denominator));
        } else {
            const std::size_t at = column * cells_of_number;
            std::optional<Number> number =
                number_from(std::array{cells.whole(at), cells.whole(at + 1), cells.whole(at + 2)});
            if (!number) return {};
            numbers.push_back(std::move(*number));
        }
    }
    return numbers;
}

Worth RowSolution::at(KeyView position) const {
    const Row row = row_of(position);
    const int mover = ledger_.game.mover(position);
    if (traits.is_verdict) return worth_of(ledger_, mover, folded(static_cast<Verdict>(row.cells.words[0])));
    std::vector<Number> kept = numbers_in(row, columns_.values);
    return kept.empty() ? Worth() : Worth{ledger_.payoffs(mover, std::move(kept))};
}

Forecast RowSolution::forecast() const {
    if (traits.is_verdict) return forecast_of_verdicts(*this, ledger_.game);
    const auto [kind, values, draws, wins, width] = columns_;
    Forecast total;
    for (const Outcome<Key>& start : ledger_.game.start()) {
        if (start.ending) continue;
        std::vector<Number> row = numbers_in(row_of(start.next), width);
        Forecast part{{row.begin() + static_cast<std::ptrdiff_t>(wins), row.end()},
                      wins > draws ? row[draws] : 0,
                      draws > values ? std::optional(row[values]) : std::nullopt};
        row.resize(values);
        if (ledger_.for_prize && part.wins.empty())
            part.wins = chances_of_winning(ledger_.payoffs(ledger_.game.mover(start.next), std::move(row)),
                                           part.undecided);
        total.add(start.probability, part);
    }
    return total;
}

}  // namespace whowins::engine
