// Any text, spelled for pdflatex with nothing but its basic fonts.
#pragma once

#include <string>
#include <string_view>

namespace whowins {

/// Long words may break anywhere. A character that the fonts lack is shown by its number, as U+4E2D.
std::string escape_latex(std::string_view text);
/// A generous guess at the width of that, in ems.
double latex_width(std::string_view text);

}  // namespace whowins
