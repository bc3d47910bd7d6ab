// Puts the steps of table/table.hpp together, and writes a table that they read back as the same game.
#include <fmt/format.h>

#include <algorithm>

#include "document/write/writers.hpp"
#include "formats/cell.hpp"
#include "formats/strategic_files.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

bool has_names(const Strings& names) {
    return std::any_of(names.begin(), names.end(), [](const std::string& name) { return !name.empty(); });
}

// 0 or 1 for a label such as "A" or "Column player", which says whose payoffs a matrix holds.
std::optional<int> owner_of(const std::string& label) {
    const std::string name = lower_case(label);
    if (name == "a" || name.ends_with("_a") || name.ends_with(" a") || name.starts_with("row") ||
        name.ends_with('1'))
        return 0;
    if (name == "b" || name.ends_with("_b") || name.ends_with(" b") || name.starts_with("col") ||
        name.ends_with('2'))
        return 1;
    return std::nullopt;
}

// Two matrices are one game if they have the same size, and no names that differ.
void match_matrices(Page& page, const Block& first, const Block& second) {
    const std::string_view start = trim((second.above.empty() ? second.rows : second.above)[0].text);
    if (first.row_names.size() != second.row_names.size() ||
        first.column_names.size() != second.column_names.size()) {
        page.refuse(
            start,
            fmt::format("this starts a {} × {} matrix after a {} × {} one", second.row_names.size(),
                        second.column_names.size(), first.row_names.size(), first.column_names.size()),
            second.above.empty() ? "give both players' matrices the same rows and columns"
                                 : "if it is one table, give this line its payoffs or start it with '# '");
    }
    for (const auto names : {&Block::row_names, &Block::column_names}) {
        if (has_names(second.*names) && first.*names != second.*names) {
            page.refuse(start,
                        fmt::format("this starts a second table, whose {} have other names than the first's",
                                    names == &Block::row_names ? "rows" : "columns"),
                        "give both players' matrices the same names in the same order; if it is one table, "
                        "join its parts");
        }
    }
    // In code, one matrix with a name and one without may be the same one, typed and then printed.
    const bool are_labelled = !first.label.empty() && !second.label.empty();
    const bool is_evident = first.is_declared && second.above.empty() && first.above.empty()
                                ? (first.label == second.label ? first.label.empty() : are_labelled)
                                : second.is_declared || are_labelled || has_names(second.row_names);
    if (owner_of(first.label) == 1 && owner_of(second.label) == 0) {
        page.doubt(start,
                   fmt::format("'{}' comes first, so it is read as the row player's payoffs, but may be the "
                               "column player's; swap the matrices, or rename them",
                               shorten(first.label)));
    } else if (!is_evident) {
        page.doubt(start,
                   "a second matrix is read from here on, as the column player's payoffs, but there may be "
                   "only one; put 'A =' and 'B =' before the two, or join them");
    }
}

// "3, -1" on each line, or "3, -1; -2, 1" on one, is more often a matrix than a list of pairs.
void doubt_line_of_pairs(Page& page, const Block& block) {
    const std::size_t rows = block.row_names.size();
    const std::size_t columns = block.column_names.size();
    const std::string_view first = block.rows[0].cells[0].text;
    const bool is_one_column = columns == 1 && rows > 1 && !has_names(block.column_names);
    const bool is_one_row = rows == 1 && columns > 1 && !has_names(block.column_names) &&
                            !block.is_declared &&
                            (first[0] == '[' || (block.separator == ';' && first[0] != '('));
    if (is_one_column || is_one_row)
        page.doubt(first, fmt::format(
                              "'{}' is read as a pair of payoffs, but may be a row of two; write the rows as "
                              "[[3, -1], [-2, 1]], or name the columns",
                              shorten(first)));
}

// A lone matrix gives both players their payoffs; one of two gives them to `player` alone.
void fill_payoffs(Page& page, const Block& block, const PayoffReader& reader, std::optional<int> player,
                  StrategicGame& game) {
    const std::size_t rows = block.rows.size();
    const bool has_pairs = !player && reader.read(block.rows[0].cells[0]).second.has_value();
    if (has_pairs) doubt_line_of_pairs(page, block);
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; const Field& cell : block.rows[row].cells) {
            auto [first, second] = reader.read(cell);
            if (second.has_value() != has_pairs) {
                page.refuse(
                    cell.text,
                    player      ? "this cell has a pair, but there is a matrix for each player"
                    : has_pairs ? "this cell has one payoff, but the first has a pair"
                                : "this cell has a pair, but the first has one payoff",
                    player ? "keep one table of pairs, or give each cell one number"
                           : "give a pair in every cell, or one number in every cell for a zero-sum game");
            }
            Rational* payoffs = &game.payoffs[2 * (column++ * rows + row)];
            if (!player) payoffs[1] = second ? std::move(*second) : -first;
            payoffs[player.value_or(0)] = std::move(first);
        }
        if (row % 64 == 0) page.watch.advance();
    }
}

Blocks read_blocks(Page& page) {
    for (const auto read : {read_latex, read_code}) {
        if (Blocks blocks = read(page); !blocks.empty()) return blocks;
    }
    return read_delimited(page);
}

}  // namespace

WrittenGame read_matrix(const Source& source, TableHints hints, Strings& warnings, Watch& watch) {
    Page page(source, watch);
    if (std::optional<WrittenGame> written = read_formulas(page, hints.comma, hints.names))
        return std::move(*written);
    const auto judge = [&](std::size_t columns) {
        for (std::string& warning : std::move(page.account).judge(columns))
            warnings.push_back(std::move(warning));
    };
    if (std::optional<StrategicGame> game = read_gamut(page)) {
        if (hints.names != TableNames::automatic && hints.names != TableNames::none)
            source.fail({}, "--names does not apply to a list of cells", "leave it out");
        judge(game->players.size());
        return {std::move(*game)};
    }
    Blocks blocks = read_blocks(page);
    if (blocks.size() > 2 && !blocks[0].is_layer)
        page.refuse(blocks[2].rows[0].text, "a third matrix starts here",
                    "a file holds one matrix, or one for each of two players");
    for (Block& block : blocks) take_names(page, block, hints.names);
    if (blocks[0].is_layer) {
        if (hints.comma != Comma::automatic && hints.comma != Comma::pair)
            source.fail({}, "--comma does not apply to three payoffs a cell",
                        "write decimals with a point, or as in (1,5; 2; 3)");
        StrategicGame game = read_layers(page, blocks);
        judge(game.strategies[1].size());
        return {std::move(game)};
    }
    const PayoffReader reader(page, blocks, hints.comma);
    for (Block& block : blocks) drop_margins(page, block, reader);
    const bool are_two = blocks.size() == 2;
    if (are_two) match_matrices(page, blocks[0], blocks[1]);

    const Block& first = blocks[0];
    const std::size_t cells = first.row_names.size() * first.column_names.size();
    watch.expect(2 * cells * sizeof(Rational));
    // Above one of two matrices, a lone title is only its label.
    StrategicGame game{are_two && first.title == first.label ? "" : first.title,
                       {"Row", "Column"},
                       {first.row_names, first.column_names},
                       std::vector<Rational>(2 * cells)};
    fill_payoffs(page, first, reader, are_two ? std::optional(0) : std::nullopt, game);
    if (are_two) fill_payoffs(page, blocks[1], reader, 1, game);
    judge(first.column_names.size());
    return {std::move(game), !are_two && !reader.read(first.rows[0].cells[0]).second};
}

std::string write_matrix(const StrategicGame& game, Watch& watch) {
    if (game.players.size() != 2)
        throw Error(
            ErrorCode::bad_input,
            fmt::format("a table is written for two players, and this game has {}", game.players.size()),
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
        Strings unheard;
        const StrategicGame read = read_matrix(Source("", text), {}, unheard, watch).game;
        if (read.payoffs == game.payoffs && read.strategies[0].size() == rows) return text;
    } catch (const Error& error) {
        if (error.code == ErrorCode::limit) throw;
    }
    throw Error(ErrorCode::bad_input, "with these labels, a table would not read back as the same game",
                "write it to a .nfg file");
}

}  // namespace whowins::formats
