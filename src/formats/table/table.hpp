// A table is read in four steps, each of which enters what it takes in the page's account:
//   1. its notation cuts the text into lines of cells (delimited.cpp, code.cpp, latex.cpp);
//   2. those become one block of rows, or two for a matrix each (blocks.cpp);
//   3. titles and names are taken off each block (names.cpp);
//   4. the rest is read as amounts, less any totals at its edges (payoffs.cpp, margins.cpp).
// Three payoffs a cell have their own second and fourth steps (layers.cpp), and a table with symbols shares
// only the first (formulas.cpp).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/table/page.hpp"
#include "model/written_game.hpp"
#include "whowins/options.hpp"

namespace whowins::formats {

struct Block {
    std::vector<Line> above{};  ///< Titles, and perhaps the columns' names.
    std::vector<Line> rows{};
    char separator = ' ';
    bool is_bare = false;      ///< Its notation is for numbers alone, so a word in it is no name.
    bool is_declared = false;  ///< The notation or a size says where it starts; that is no guess.
    bool is_layer = false;     ///< One of those of a table with three payoffs a cell.
    std::string label{};       ///< What the text calls it: "A" or "Player 2".

    // After step 3, `rows` is a rectangle of payoffs, and these are set. A name may be empty.
    std::string title{};
    std::string corner{};
    Strings row_names{};
    Strings column_names{};
};
using Blocks = std::vector<Block>;

/// Cells separated by tabs, bars, commas, spaces and the like.
Blocks read_delimited(Page& page);
/// Its first step: the lines that are no comments, cut at the separator, which is set.
std::vector<Line> cut_lines(Page& page, char& separator);
/// Matrices in the brackets of Python, MATLAB, Julia and their kin. Empty if the text has none.
Blocks read_code(Page& page);
/// Empty if the text is not LaTeX.
Blocks read_latex(Page& page);
/// GAMUT's list of cells, for any number of players; nothing if the text is not one.
std::optional<StrategicGame> read_gamut(Page& page);

/// Nothing unless a line declares symbols.
std::optional<WrittenGame> read_formulas(Page& page, Comma comma, TableNames names);

/// Whether it plainly holds three payoffs.
bool is_triple(const Field& cell);
/// The blocks of a table with three payoffs a cell. For any other there are none, and the lines are kept.
Blocks find_layers(Page& page, std::vector<Line>& lines, char separator);
StrategicGame read_layers(Page& page, const Blocks& blocks);

/// Tells the rows of payoffs among these lines from what stands above, between and below them.
Blocks find_blocks(Page& page, std::vector<Line> lines, char separator);
/// Makes two blocks of the only one, if a gap halves it.
void split_at_gap(Page& page, Blocks& blocks);
void take_names(Page& page, Block& block, TableNames told);

/// Reads cells by one rule for commas, points and brackets, which it takes from all the cells together.
class PayoffReader {
public:
    PayoffReader(Page& page, const Blocks& blocks, Comma told);

    /// The row player's payoff, and the column player's if the cell has one.
    [[nodiscard]] std::pair<Rational, std::optional<Rational>> read(const Field& cell) const;

private:
    void settle_brackets(const Fields& cells, const Blocks& blocks);
    void settle_commas(const Fields& cells, bool some_have_none);
    void settle_points(const Fields& cells, bool some_have_none);
    [[nodiscard]] bool follows_digits(const Field& cell) const;
    [[nodiscard]] Rational amount(const Field& cell, std::string_view text) const;

    Page& page_;
    char separator_;
    bool is_told_;
    Comma comma_;
    bool brackets_are_losses_ = false;
    bool points_mark_thousands_ = false;
};

/// Takes off the last rows and columns if they only sum up the others: totals, means, minima and maxima.
void drop_margins(Page& page, Block& block, const PayoffReader& reader);

[[noreturn]] void refuse_spreadsheet_error(const Page& page, const Field& cell);

inline bool is_filled(const Field& cell) { return !cell.text.empty(); }
/// Whether it is meant as a payoff, even one that cannot be read, and so is no name.
bool is_amount(const Field& cell);
/// "NA", "-" and the like: a name in a list of names, and otherwise a payoff that is missing.
bool is_missing(const Field& cell);
std::size_t amounts_at_end(const Line& line);
/// The line that shows best what a row looks like: of the last few with numbers, the one with most.
const Line* model_row(const std::vector<Line>& lines);
/// Whether the line has the commas of a sentence, which the model row has not.
bool is_prose(const Line& line, const Line& model);

}  // namespace whowins::formats
