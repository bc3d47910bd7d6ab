#include <fmt/format.h>

#include <algorithm>

#include "document/write/writers.hpp"
#include "formats/cell.hpp"
#include "formats/strategic_files.hpp"
#include "formats/table.hpp"

namespace whowins::formats {
namespace {

using Cell = Grid::Cell;

bool is_bracketed(std::string_view text) {
    return (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
}
bool is_plain_pair(std::string_view text) { return is_bracketed(text) || text.find(", ") != nowhere; }
bool is_money(std::string_view text) { return has_currency(text) && has_thousands(plain_amount(text), ','); }

class PayoffReader {
public:
    PayoffReader(const Source& source, const Grid& grid, Comma comma)
        : source_(source),
          grid_(grid),
          told_(comma != Comma::automatic),
          comma_(told_ ? comma : guess_comma()) {}

    /// The row player's payoff, and the column player's if the cell has one.
    [[nodiscard]] std::pair<Rational, std::optional<Rational>> read(const Cell& cell) const {
        std::string_view text = cell.text;
        if (text.empty())
            source_.fail(grid_.span(cell), "this cell is empty", "write 0 where nothing is paid");
        if (grid_.separator == ',' && !cell.quoted && text.size() == 3 && text[0] == '0' &&
            is_digit(text[1]) && is_digit(text[2])) {
            source_.fail(grid_.span(cell),
                         fmt::format("'{}' looks like the end of a number that a thousands mark split", text),
                         "remove the thousands marks, or the leading zeros");
        }
        if (!is_plain_pair(text) &&
            (comma_ != Comma::pair || text.find(',') == nowhere || (!told_ && is_money(text))))
            return {amount(cell, text), std::nullopt};
        if (is_bracketed(text)) text = trim(text.substr(1, text.size() - 2));
        for (const std::string_view mark : {";", ", ", ",", " "}) {
            const std::size_t at = text.find(mark);
            if (at != nowhere) return {amount(cell, text.substr(0, at)), amount(cell, text.substr(at + 1))};
        }
        source_.fail(grid_.span(cell), fmt::format("'{}' is one number in brackets", shorten(cell.text)),
                     "write a loss with a minus, and a pair as (3, 1)");
    }

private:
    [[nodiscard]] Rational amount(const Cell& cell, std::string_view text) const {
        std::string plain = plain_amount(text);
        if (comma_ == Comma::decimal && !(!told_ && is_money(text))) {
            if (has_thousands(plain, '.') && plain.find(',') == nowhere) {
                source_.fail(
                    grid_.span(cell),
                    fmt::format("beside decimal commas, the point in '{}' may mark thousands or decimals",
                                shorten(plain)),
                    "remove it, or make it a comma");
            }
            plain = replace_all(has_thousands(plain, '.') ? replace_all(plain, ".", "") : plain, ",", ".");
        } else if (plain.find(',') != nowhere && has_thousands(plain, ',')) {
            plain = replace_all(plain, ",", "");
        }
        if (std::optional<Rational> value = parse_amount(source_, grid_.span(cell), std::move(plain)))
            return std::move(*value);
        source_.fail(grid_.span(cell), fmt::format("'{}' is not a number", shorten(trim(text))),
                     text.starts_with('#') ? "a comment needs a line of its own"
                     : text == "="
                         ? "a file holds one matrix; give both players' payoffs in one cell, as (3, 1)"
                         : "a payoff reads 3, -0.5, 2/3, 58% or $10, and a pair (3, 1)");
    }

    [[nodiscard]] Comma guess_comma() const {
        const Cell* doubtful = nullptr;
        bool all_have_one = true;
        bool some_has_none = false;
        bool all_like_thousands = true;
        for (const Grid::Row& row : grid_.rows) {
            for (const Cell& cell : row) {
                const auto commas = std::count(cell.text.begin(), cell.text.end(), ',');
                all_have_one = all_have_one && commas == 1;
                some_has_none = some_has_none || commas == 0;
                if (commas == 0 || is_plain_pair(cell.text) || is_money(cell.text) ||
                    !looks_numeric(cell.text))
                    continue;
                all_like_thousands = all_like_thousands && has_thousands(plain_amount(cell.text), ',');
                if (doubtful == nullptr) doubtful = &cell;
            }
        }
        if (doubtful == nullptr || (grid_.separator == ',' && some_has_none && all_like_thousands))
            return Comma::thousands;
        if (!all_like_thousands && all_have_one && grid_.separator != ';') return Comma::pair;
        if (!all_like_thousands && some_has_none && grid_.separator == ';') return Comma::decimal;
        const std::string text = shorten(doubtful->text);
        source_.fail(
            grid_.span(*doubtful),
            fmt::format(
                "'{}' may be the pair ({}){} the decimal {}{}", text, replace_all(text, ",", ", "),
                all_like_thousands ? "," : " or", replace_all(text, ",", "."),
                all_like_thousands ? ", or " + replace_all(text, ",", "") + " with a thousands mark" : ""),
            "say which: --comma pair, --comma decimal or --comma thousands");
    }

    const Source& source_;
    const Grid& grid_;
    bool told_;
    Comma comma_;
};

// A table worked by hand often ends in a column of the rows' minima, or a row of the columns' maxima.
void refuse_margins(const Source& source, const Grid& grid, const StrategicGame& game) {
    for (const std::size_t player : {0, 1}) {
        const std::string& name = game.strategies[player].back();
        if (game.strategies[player].size() < 3 ||
            lower_case(name).find(player == 0 ? "max" : "min") == nowhere)
            continue;
        const Matrix own = game.own_matrix(player);
        bool is_margin = true;
        for (std::size_t column = 0; column < own.columns; ++column) {
            Rational best = own(0, column);
            for (std::size_t row = 1; row + 1 < own.rows; ++row) best = std::max(best, own(row, column));
            is_margin = is_margin && best == own(own.rows - 1, column);
        }
        if (!is_margin) continue;
        source.fail(grid.span(player == 0 ? grid.rows.back()[0] : grid.rows[0].back()),
                    fmt::format("'{}' holds the {}, so it may be no strategy", shorten(name),
                                player == 0 ? "maximum of each column" : "minimum of each row"),
                    "remove it, or if it is a strategy, give it another name");
    }
}

}  // namespace

StrategicGame read_matrix(const Source& source, Comma comma, Watch& watch) {
    Grid grid(source, watch);
    Names names = strip_to_payoffs(source, grid);
    const std::size_t rows = names.rows.size();
    const std::size_t columns = names.columns.size();
    watch.expect(2 * rows * columns * sizeof(Rational));
    StrategicGame game{std::move(names.title),
                       {"Row", "Column"},
                       {std::move(names.rows), std::move(names.columns)},
                       std::vector<Rational>(2 * rows * columns)};
    const PayoffReader reader(source, grid, comma);
    const bool has_pairs = reader.read(grid.rows[0][0]).second.has_value();
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            auto [first, second] = reader.read(grid.rows[row][column]);
            if (second.has_value() != has_pairs) {
                source.fail(grid.span(grid.rows[row][column]),
                            has_pairs ? "this cell has one payoff, but the first has a pair"
                                      : "this cell has a pair, but the first has one payoff",
                            "give a pair in every cell, or one number in every cell for a zero-sum game");
            }
            Rational* cell = &game.payoffs[2 * (column * rows + row)];
            cell[1] = second ? std::move(*second) : -first;
            cell[0] = std::move(first);
        }
        if (row % 64 == 0) watch.advance();
    }
    refuse_margins(source, grid, game);
    return game;
}

std::string write_matrix(const StrategicGame& game, Watch& watch) {
    if (game.players.size() != 2)
        throw Error(ErrorCode::bad_input,
                    fmt::format("a table holds two players, and this game has {}", game.players.size()),
                    "write it to a .nfg file");
    const auto label = [&](std::size_t player, std::size_t strategy) {
        const std::string name = replace_all(trim(game.strategies[player][strategy]), "\n", " ");
        return name.empty() ? game.name(player, strategy) : name;
    };
    const bool is_zero_sum = game.constant_sum() == Rational(0);
    const std::size_t rows = game.strategies[0].size();
    Strings cells{""};
    for (std::size_t column = 0; column < game.strategies[1].size(); ++column)
        cells.push_back(label(1, column));
    std::string text = write_csv_row(cells);
    for (std::size_t row = 0; row < rows; ++row) {
        cells[0] = label(0, row);
        for (std::size_t column = 0; column + 1 < cells.size(); ++column) {
            const std::string first = game.payoff(column * rows + row, 0).text();
            cells[column + 1] =
                is_zero_sum ? first
                            : fmt::format("({}, {})", first, game.payoff(column * rows + row, 1).text());
        }
        text += write_csv_row(cells);
        watch.advance();
    }
    // A table has no way to quote all that its reader makes sense of, such as LaTeX in a label.
    try {
        const StrategicGame read = read_matrix(Source("", text), Comma::automatic, watch);
        if (read.payoffs == game.payoffs && read.strategies[0].size() == rows) return text;
    } catch (const Error& error) {
        if (error.code == ErrorCode::limit) throw;
    }
    throw Error(ErrorCode::bad_input, "with these labels, a table would not read back as the same game",
                "write it to a .nfg file");
}

}  // namespace whowins::formats
