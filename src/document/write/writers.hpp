// Writers for each format of output, and the measuring and escaping that they share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/findings.hpp"

namespace whowins {

std::string write_text(const Document& document, std::size_t width, bool colour);
std::string write_svg(const Figure& figure);
std::string write_dot(const Diagram& diagram);
std::string write_csv_row(const Strings& cells);
std::string write_json(const Facts::Record& record);
/// An answer or an error as the keys that its JSON has.
Facts::Record record_of(const Answer& answer);
Facts::Record record_of(const Error& error);

/// Text as it must be spelled in SVG or HTML to stay text.
std::string escape_markup(std::string_view text);
/// Breaks text at spaces into lines of at most `width` columns, where its words allow.
Strings wrap(std::string_view text, std::size_t width);

/// The widths of a table's columns, in characters.
std::vector<std::size_t> column_widths(const Table& table);
/// The widest columns are narrowed until all fit `page`, but none below its longest word.
std::vector<std::size_t> squeezed_widths(const Table& table, std::size_t page);
/// The columns in blocks that fit `page` with two spaces before each column. The first leads every block.
std::vector<std::vector<std::size_t>> column_blocks(const std::vector<std::size_t>& widths, std::size_t page);

/// Text as pdflatex can set it with its basic fonts. Long words may break anywhere. A character that the
/// fonts lack is shown by its number, as U+4E2D.
std::string escape_latex(std::string_view text);
/// A generous guess at the width of that, in ems.
double latex_width(std::string_view text);

}  // namespace whowins
