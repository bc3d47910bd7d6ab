// What a position's row of whole numbers means, whether it is in memory or in a file.
#pragma once

#include <algorithm>

#include "engine/engine.hpp"
#include "engine/ledger.hpp"
#include "engine/store/block.hpp"

namespace whowins::engine {

/// How far doubles can be from the truth, in the columns of the values and in the others.
struct Errors {
    double value = 0;
    double forecast = 0;

    friend Errors larger(Errors left, Errors right) {
        return {std::max(left.value, right.value), std::max(left.forecast, right.forecast)};
    }
    friend void parts(auto& bytes, Errors& errors) { bytes(errors.value, errors.forecast); }
};

/// The values kept, and then what is needed to tell how play turns out.
struct Columns {
    enum class Kind : std::uint8_t {
        verdicts,   ///< One `Verdict`, `folded`.
        reals,      ///< The bits of doubles, within their layer's `Errors`.
        fractions,  ///< Numerators.
        /// Three `cells_of` each value, and then the move that is played: here, and in the mirror image.
        numbers,
    };

    Kind kind = Kind::verdicts;
    std::size_t values = 1;
    std::size_t draws = 1;  ///< Where its column begins. It and the next two may have none.
    std::size_t wins = 1;   ///< One for each player, where a loss lets the others share the prize.
    std::size_t width = 1;  ///< The moves, if counted, lie between the values and the draws.

    friend void parts(auto& bytes, Columns& columns) {
        bytes(columns.kind, columns.values, columns.draws, columns.wins, columns.width);
    }
};

/// A number's numerator, its denominator, and the bits of how far it may be off. Nothing has the denominator
/// 0.
constexpr std::size_t cells_of_number = 3;
std::vector<mpz_class> cells_of(const std::optional<Number>& number);
/// Throws `Damaged` if they are not such cells.
std::optional<Number> number_from(std::span<const mpz_class> cells);

/// One position's row.
struct Row {
    Rows cells;
    Errors errors;
};

/// A solution that is a row for each position.
class RowSolution : public Solution {
public:
    [[nodiscard]] Worth at(KeyView position) const final;
    [[nodiscard]] Forecast forecast() const override;

protected:
    RowSolution(const Traits& traits, const Ledger& ledger, const Columns& columns)
        : Solution(traits), ledger_(ledger), columns_(columns) {}

    /// That of a start has every column.
    [[nodiscard]] virtual Row row_of(KeyView position) const = 0;

    Ledger ledger_;
    Columns columns_;

private:
    /// Those of the first columns; none if the game cannot be finished.
    [[nodiscard]] std::vector<Number> numbers_in(const Row& row, std::size_t count) const;
};

}  // namespace whowins::engine
