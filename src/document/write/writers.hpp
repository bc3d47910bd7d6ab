#pragma once

#include <string>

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

}  // namespace whowins
