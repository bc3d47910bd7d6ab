#pragma once

#include <optional>
#include <string>

#include "formats/strategic_files.hpp"

namespace whowins {

/// What became of a table's text.
struct TableRead {
    explicit TableRead(const std::string& text, formats::TableHints hints = {}) {
        Watch watch({.memory = 1U << 30, .threads = 1});
        try {
            game = formats::read_matrix(Source("table", text), hints, warnings, watch).game;
        } catch (const Error& refusal) {
            error = refusal;
        }
    }

    /// "3 -1|-2 1" for a zero-sum game, "3,3 0,5|5,0 1,1" for another, or else the error.
    [[nodiscard]] std::string payoffs() const { return error ? error->text() : payoffs_of(game); }
    /// "Up,Down|Left,Right".
    [[nodiscard]] std::string names() const {
        return error ? error->text() : join(game.strategies[0], ",") + "|" + join(game.strategies[1], ",");
    }

    static std::string payoffs_of(const StrategicGame& game) {
        const bool is_zero_sum = game.constant_sum() == Rational(0);
        Strings rows;
        for (std::size_t row = 0; row < game.strategies[0].size(); ++row) {
            Strings cells;
            for (std::size_t cell = row; cell < game.cells(); cell += game.stride(1))
                cells.push_back(game.payoff(cell, 0).text() +
                                (is_zero_sum ? "" : "," + game.payoff(cell, 1).text()));
            rows.push_back(join(cells, " "));
        }
        return join(rows, "|");
    }

    StrategicGame game;
    Strings warnings;
    std::optional<Error> error;
};

}  // namespace whowins
