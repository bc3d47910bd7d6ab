#include "document/write/writers.hpp"

namespace whowins {

std::string write_csv_row(const Strings& cells) {
    std::string row;
    for (const std::string& cell : cells) {
        // A spreadsheet would run text that starts like a formula; a signed number is harmless.
        const bool is_number = cell.find_first_not_of("0123456789./e+-") == std::string::npos &&
                               cell.find_first_of("0123456789") <= 1;
        const bool is_formula = !cell.empty() && !is_number &&
                                std::string_view("=+-@\t\r").find(cell[0]) != std::string_view::npos;
        const std::string text = is_formula ? "'" + cell : cell;
        if (&cell != cells.data()) row += ',';
        row += text.find_first_of(",\";\n\t|&#%()[]") == std::string::npos
                   ? text
                   : '"' + replace_all(text, "\"", "\"\"") + '"';
    }
    return row + '\n';
}

}  // namespace whowins
