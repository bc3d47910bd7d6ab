#include <algorithm>

#include "document/write/writers.hpp"

namespace whowins {

namespace {

// "-3", "+0.5", "-1e-9" or "-1/7".
bool is_signed_number(std::string_view text) {
    const auto take = [&](std::string_view some) {
        const bool found = !text.empty() && some.find(text[0]) != std::string_view::npos;
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto take_digits = [&] {
        const std::size_t before = text.size();
        while (!text.empty() && is_digit(text[0])) text.remove_prefix(1);
        return text.size() < before;
    };
    if (!take("+-") || !take_digits()) return false;
    if (take("./") && !take_digits()) return false;
    if (!take("eE")) return text.empty();
    take("+-");
    return take_digits() && text.empty();
}

// A spreadsheet would run a cell that starts like a formula, so it gets the mark that makes it text.
std::string as_text(const std::string& cell) {
    const bool is_plain =
        std::all_of(cell.begin(), cell.end(), [](char letter) { return letter >= ' ' && letter <= '~'; });
    std::string text = is_plain ? cell : printable(cell);
    const std::string_view words = trim(text);
    const bool is_formula = !words.empty() &&
                            std::string_view("=+-@").find(words[0]) != std::string_view::npos &&
                            !is_signed_number(words);
    return is_formula ? "'" + text : text;
}

}  // namespace

std::string write_csv_row(const Strings& cells) {
    std::string row;
    for (const std::string& cell : cells) {
        const std::string text = as_text(cell);
        if (&cell != cells.data()) row += ',';
        row += text.find_first_of(",\";\n\t|&#%()[]") == std::string::npos
                   ? text
                   : '"' + replace_all(text, "\"", "\"\"") + '"';
    }
    return row + '\n';
}

}  // namespace whowins
