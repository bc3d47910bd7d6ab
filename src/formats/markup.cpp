#include <algorithm>

#include "base/text.hpp"
#include "formats/cell.hpp"
#include "formats/grid.hpp"

namespace whowins::formats {
namespace {

void blank(std::string& text, std::size_t from, std::size_t to) {
    std::fill(text.begin() + from, text.begin() + std::min(to, text.size()), ' ');
}

// Just after the group that opens at `at`; `at` itself if none does.
std::size_t after_group(const std::string& text, std::size_t at, char opener = '{', char closer = '}') {
    if (at >= text.size() || text[at] != opener) return at;
    for (int depth = 0; at < text.size(); ++at) {
        depth += (text[at] == opener ? 1 : 0) - (text[at] == closer ? 1 : 0);
        if (depth == 0) return at + 1;
    }
    return at;
}

// Rewrites the command at `at`, and gives where to go on. One that is not known stays, to be reported in its
// cell.
std::size_t rewrite_command(std::string& text, std::size_t at) {
    std::size_t end = at + 1;
    while (end < text.size() && is_letter(text[end])) ++end;
    const std::string name = text.substr(at + 1, std::max<std::size_t>(end - at - 1, 1));
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::find(names.begin(), names.end(), name) != names.end();
    };
    if (name == "\\") {
        blank(text, at, after_group(text, at + 2, '[', ']'));
        text[at] = '\n';
    } else if (among({"%", "$", "_", "#"})) {
        text[at] = ' ';
        return at + 2;
    } else if (among({",", ";", "!", " ", "(", ")", "[", "]"})) {
        blank(text, at, at + 2);
    } else if (among({"frac", "dfrac", "tfrac", "nicefrac"}) && end + 1 < text.size()) {
        const std::size_t middle = after_group(text, end);
        blank(text, at, end);
        if (middle == end) text.replace(end - 1, 2, {text[end], '/'});
        if (middle > end) text[middle - 1] = '/';
    } else if (among({"hline", "toprule", "midrule", "bottomrule", "left", "right", "text", "textbf",
                      "mathbf", "mathrm", "textit", "emph", "underline", "bf", "quad"})) {
        blank(text, at, end);
    } else if (among({"cline", "cmidrule", "phantom", "multicolumn", "multirow"})) {
        // A span over one column is an ordinary cell; a wider one is a player's name.
        const int groups = !name.starts_with("multi") ? 1 : text.compare(end, 3, "{1}") == 0 ? 2 : 3;
        end = after_group(text, end, '(', ')');
        for (int group = 0; group < groups; ++group)
            end = group == 1 && text[end] == '*' ? end + 1 : after_group(text, end);
        blank(text, at, end);
    }
    return at + 1;
}

// What stands between the last "=" or math sign and a matrix, as in 1/2 (...), would scale every payoff.
void refuse_factor(const Source& source, std::string_view before) {
    const std::size_t start = before.find_last_of("=$\n[") + 1;
    const std::size_t at = before.find_first_of("0123456789-", start);
    if (at == nowhere || before.find("\\caption", start) != nowhere ||
        before.find("\\label", start) != nowhere)
        return;
    source.fail(source.span(source.text().substr(at, 1)), "a factor stands before this matrix",
                "multiply it into the cells");
}

// MATLAB's comments, and its "..." that continues a line.
void blank_matlab_remarks(std::string& text) {
    for (std::size_t at = text.find(" %"); at != nowhere; at = text.find(" %", at))
        blank(text, at, text.find('\n', at));
    for (std::size_t at = text.find("...\n"); at != nowhere; at = text.find("...\n", at))
        blank(text, at, at + 4);
}

}  // namespace

bool unwrap_latex(const Source& source, std::string& text) {
    const std::size_t begin = text.rfind("\\begin{");
    if (begin == nowhere && (text.find("\\\\") == nowhere || text.find('&') == nowhere)) return false;
    if (begin != nowhere) {
        refuse_factor(source, std::string_view(text).substr(0, begin));
        const std::size_t after = text.find_first_not_of(
            ' ', after_group(text, std::min(text.find("\\end{"), text.size() - 4) + 4));
        if (after != nowhere && text[after] == '^')
            source.fail(source.span(source.text().substr(after, 1)),
                        "this matrix is transposed or raised to a power", "write the result out");
        std::size_t body = after_group(text, begin + 6);
        const bool has_columns =
            text.compare(begin + 7, 7, "tabular") == 0 || text.compare(begin + 7, 5, "array") == 0;
        body = after_group(text, body, '[', ']');
        blank(text, 0, has_columns ? after_group(text, body) : body);
        blank(text, std::min(text.find("\\end{"), text.size()), nowhere);
    }
    for (std::size_t at = 0; at < text.size();) {
        if (text[at] == '\\' && at + 1 < text.size()) {
            at = rewrite_command(text, at);
            continue;
        }
        if (text[at] == '%' && (at == 0 || !is_digit(text[at - 1]))) blank(text, at, text.find('\n', at));
        if (std::string_view("\n${}~").find(text[at]) != nowhere) text[at] = ' ';
        ++at;
    }
    return true;
}

bool unwrap_brackets(const Source& source, std::string& text) {
    const std::size_t open = text.find_first_of("[{");
    if (open == nowhere) return false;
    const std::string_view before = trim(std::string_view(text).substr(0, open));
    if (!before.empty() && !before.ends_with('=') && !before.ends_with('(')) return false;
    const char opener = text[open];
    const char closer = opener == '[' ? ']' : '}';
    const std::size_t end = after_group(text, open, opener, closer);
    if (text[end - 1] != closer)
        source.fail(source.span(source.text().substr(open, 1)), "this bracket is never closed",
                    std::string("add the matching ") + closer);
    const std::string_view after = trim(std::string_view(text).substr(end));
    const bool is_whole =
        after.find_first_not_of(");, \n") == nowhere || (before.ends_with('(') && after.ends_with(')'));
    // Otherwise each line may be a row in brackets of its own.
    for (const std::string_view line : is_whole ? std::vector<std::string_view>() : split(text, '\n')) {
        if (!trim(line).empty() &&
            (!trim(line).starts_with(opener) || std::count(line.begin(), line.end(), opener) != 1))
            return false;
    }
    const bool is_nested = is_whole && trim(std::string_view(text).substr(open + 1)).starts_with(opener);
    if (is_whole && !is_nested) blank_matlab_remarks(text);
    blank(text, 0, open);
    if (is_whole) blank(text, end, nowhere);
    const int row_depth = is_nested ? 2 : 1;
    int depth = 0;
    char last = 0;
    for (char& letter : text) {
        const char written = letter;
        if (written == ',' && last == ',')
            source.fail(source.span(source.text().substr(&letter - text.data(), 1)), "a cell is empty",
                        "write 0 where nothing is paid");
        if (written != ' ') last = written;
        depth += written == opener || written == '(' ? 1 : 0;
        if (depth > row_depth) {
            letter = written == opener ? '(' : written == closer ? ')' : written == '\n' ? ' ' : written;
        } else if (written == closer || (!is_nested && (written == ';' || written == '\n'))) {
            letter = '\n';
        } else if (written == opener || written == ',' || written == '\n') {
            letter = ' ';
        }
        depth -= written == closer || written == ')' ? 1 : 0;
    }
    return true;
}

}  // namespace whowins::formats
