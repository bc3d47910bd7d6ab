// LaTeX's matrices and tables. Commands that only change the look are blanked, and any other stays in its
// cell, where it is refused. Outside a matrix, only what would change its numbers matters.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

// Just after the group that opens at `at`; `at` itself if none does.
std::size_t after_group(std::string_view text, std::size_t at, char opener = '{', char closer = '}') {
    if (at >= text.size() || text[at] != opener) return at;
    for (int depth = 0; at < text.size(); ++at) {
        depth += (text[at] == opener ? 1 : 0) - (text[at] == closer ? 1 : 0);
        if (depth == 0) return at + 1;
    }
    return at;
}

// The name of the command whose backslash is at `at`: letters, or one other character.
std::string_view command_at(std::string_view text, std::size_t at) {
    std::size_t end = at + 1;
    while (end < text.size() && is_letter(text[end])) ++end;
    return text.substr(at + 1, std::max<std::size_t>(end - at - 1, 1));
}

bool is_only_look(std::string_view command) {
    return is_one_of(command, {",",
                               ";",
                               ":",
                               "!",
                               " ",
                               "(",
                               ")",
                               "[",
                               "]",
                               "hline",
                               "toprule",
                               "midrule",
                               "bottomrule",
                               "addlinespace",
                               "left",
                               "right",
                               "big",
                               "Big",
                               "bigg",
                               "Bigg",
                               "bigl",
                               "bigr",
                               "Bigl",
                               "Bigr",
                               "displaystyle",
                               "text",
                               "textbf",
                               "textit",
                               "textsc",
                               "textrm",
                               "mathbf",
                               "mathrm",
                               "mathit",
                               "boldsymbol",
                               "bm",
                               "emph",
                               "underline",
                               "boxed",
                               "fbox",
                               "mbox",
                               "bf",
                               "it",
                               "quad",
                               "qquad",
                               "centering",
                               "small"});
}

// How many groups after the command say nothing of the game.
int groups_to_skip(std::string_view command) {
    if (is_one_of(command, {"diagbox", "backslashbox", "slashbox", "renewcommand", "setlength"})) return 2;
    return is_one_of(command, {"cline", "cmidrule", "hhline", "phantom", "hphantom", "hspace", "vspace",
                               "noalign", "color", "textcolor", "cellcolor", "rowcolor", "label", "caption"})
               ? 1
               : 0;
}

void blank_range(Page& page, std::size_t from, std::size_t to) {
    for (to = std::min(to, page.text().size()); from < to; ++from) page.put(from, ' ');
}

// A span over one column is an ordinary cell. A wider one is a player's name, unless it holds a number.
void rewrite_span(Page& page, std::string_view text, std::size_t at, std::size_t end) {
    const bool is_one_cell = text.substr(end, 3) == "{1}";
    end = after_group(text, end);
    end = text.substr(end, 1) == "*" ? end + 1 : after_group(text, end);
    const std::size_t after = is_one_cell ? end : after_group(text, end);
    std::string content(text.substr(end, after - end));
    std::erase_if(content, [](char letter) { return letter == '{' || letter == '}' || letter == '$'; });
    blank_range(page, at, is_one_cell || looks_numeric(content) ? end : after);
}

// Rewrites the command at `at` of `text`, the page up to the end of a matrix, and gives where to go on.
std::size_t rewrite_command(Page& page, std::string_view text, std::size_t at) {
    const std::string_view name = command_at(text, at);
    std::size_t end = at + 1 + name.size();
    if (name == "\\" || name == "cr" || name == "tabularnewline") {
        constexpr std::size_t longest_length = 32;  // As in "[0.5ex]".
        const std::size_t after = after_group(text.substr(0, end + longest_length), end, '[', ']');
        const bool has_length = after > end && text[after - 1] == ']' && is_letter(text[after - 2]);
        blank_range(page, at, has_length ? after : end);
        page.put(at, '\n');
    } else if (is_one_of(name, {"%", "$", "_", "#"})) {
        page.put(at, ' ');
        return end;
    } else if (is_one_of(name, {"frac", "dfrac", "tfrac", "nicefrac", "sfrac"}) && end + 1 < text.size()) {
        // A numerator is a number, so the search for its end can stop at the next fraction.
        const std::size_t middle = after_group(text.substr(0, text.find("frac", end)), end);
        if (middle > end && text[middle - 1] != '}') return end;
        blank_range(page, at, end);
        if (middle == end) page.put(end - 1, text[end]);
        page.put(middle == end ? end : middle - 1, '/');
    } else if (name == "multicolumn" || name == "multirow") {
        rewrite_span(page, text, at, end);
    } else if (const int groups = groups_to_skip(name); groups > 0 || is_only_look(name)) {
        if (groups > 0) end = after_group(text, after_group(text, end, '(', ')'), '[', ']');
        for (int group = 0; group < groups; ++group) end = after_group(text, end);
        blank_range(page, at, end);
    }
    return at + 1;
}

// Leaves lines of cells that are separated by '&'.
std::vector<Line> rewrite_body(Page& page, std::size_t begin, std::size_t end) {
    const std::string_view text = page.text().substr(0, end);
    for (std::size_t at = begin; at < end;) {
        if (text[at] == '\\' && at + 1 < end) {
            at = rewrite_command(page, text, at);
            continue;
        }
        // "1{,}000" keeps TeX from setting a space after the comma, so none may be left there.
        if (text.substr(at, 3) == "{,}") {
            page.put(at, ',');
            for (; at + 3 < end && (is_digit(text[at + 3]) || text[at + 3] == '.'); ++at)
                page.put(at + 1, text[at + 3]);
            blank_range(page, at + 1, at + 3);
        } else if (std::string_view("\n${}~").find(text[at]) != nowhere) {
            page.put(at, ' ');
        }
        ++at;
    }
    std::vector<Line> lines;
    for (const std::string_view line : split(text.substr(begin), '\n')) {
        if (!trim(line).empty()) lines.push_back({line, page.cut(line, '&')});
        if (lines.size() % 64 == 0) page.watch.advance();
    }
    return lines;
}

/// An environment with no other inside it, by its places in the text.
struct Environment {
    std::string name;
    std::size_t begin;
    std::size_t body;
    std::size_t body_end;
    std::size_t end;

    [[nodiscard]] bool is(std::string_view kind) const { return lower_case(name).find(kind) != nowhere; }
};

std::vector<Environment> find_matrices(std::string_view text) {
    std::vector<Environment> found;
    for (std::size_t begin = text.find("\\begin{"); begin != nowhere;) {
        const std::size_t next = text.find("\\begin{", begin + 1);
        const std::string_view own = text.substr(0, next);
        const std::size_t body_end = own.find("\\end{", begin);
        std::size_t body = after_group(own, begin + 6);
        Environment inner{std::string(own.substr(begin + 7, body - begin - 7)), begin, body,
                          std::min(body_end, own.size()),
                          body_end == nowhere ? own.size() : after_group(own, body_end + 4)};
        begin = next;
        if (body_end == nowhere && next != nowhere) continue;
        // Skip the arguments: widths, alignments, and the sizes and players of the sgame package.
        const bool has_arguments =
            inner.is("tab") || inner.is("array") || inner.is("game") || inner.is("tblr");
        const int groups = inner.is("game") || inner.is("tabularx") || inner.is("tabular*") ? 2
                           : has_arguments                                                  ? 1
                                                                                            : 0;
        if (has_arguments || inner.is("*")) body = after_group(own, body, '[', ']');
        for (int group = 0; group < groups; ++group) body = after_group(own, body);
        while (inner.is("game") && own.substr(body, 1) == "[") body = after_group(own, body, '[', ']');
        inner.body = std::min(body, inner.body_end);
        const std::string_view inside = own.substr(inner.body, inner.body_end - inner.body);
        // One row or column without numbers names the strategies of a matrix beside it.
        const bool has_rows = inside.find("\\\\") != nowhere;
        const bool has_columns = inside.find('&') != nowhere;
        const bool has_numbers = find_number(inside) != nowhere;
        if (has_numbers ? has_columns || has_arguments || inner.is("matrix")
                        : has_rows && has_columns && inner.is("matrix"))
            found.push_back(std::move(inner));
    }
    return found;
}

// Text outside the matrices, with a comma for whatever ends a formula, and without what is only look.
std::string formulas_of(std::string_view outside) {
    std::string text(outside);
    for (std::size_t at = text.find('\\'); at != nowhere; at = text.find('\\', at + 1)) {
        const std::string name(command_at(text, at));
        const bool ends =
            is_one_of(name, {"begin", "end", "(", ")", "[", "]", "\\", "quad", "qquad", "text", "item"});
        const int groups = is_one_of(name, {"begin", "end", "text"}) ? 1 : groups_to_skip(name);
        if (!ends && groups == 0 && !is_only_look(name)) continue;
        std::size_t end = at + 1 + name.size();
        for (int group = 0; group < groups; ++group) end = after_group(text, end);
        if (name == "begin") end = after_group(text, after_group(text, end, '[', ']'));
        text.replace(at, end - at, end - at, ' ');
        if (ends) text[at] = ',';
    }
    std::replace_if(
        text.begin(), text.end(), [](char letter) { return letter == '$' || letter == '&'; }, ',');
    return text;
}

bool has_operator(std::string_view text) {
    for (const std::string_view sign : {"\\cdot", "\\times", "frac", "\\otimes"}) {
        if (text.find(sign) != nowhere) return true;
    }
    return false;
}

// A factor or a sign, as in "A = -\frac12 \begin{pmatrix}". Gives the name before the "=", if there is one.
std::string judge_before(const Page& page, std::string_view outside, bool follows_matrix) {
    const std::string text = formulas_of(outside);
    const std::size_t end = text.find_last_not_of(" \t\n([|") + 1;
    const std::size_t begin = std::string_view(text).substr(0, end).find_last_of("=,:\n") + 1;
    const std::string_view lead = trim(std::string_view(text).substr(begin, end - begin));
    const bool is_on_its_line = text.find('\n', end) == nowhere;
    if (lead.find_first_not_of(")] ") == nowhere) {
        if (follows_matrix && begin == 0 && is_on_its_line)
            page.refuse(outside.substr(outside.size()), "these two matrices are multiplied",
                        "write the result out, or name them: A = ..., B = ...");
        if (begin == 0 || text[begin - 1] != '=') return "";
        const std::string_view name = trim(std::string_view(text).substr(0, begin - 1));
        return std::string(trim(name.substr(name.find_last_of(", \n") + 1)));
    }
    const bool ends_in_sign = std::string_view("+-*/").find(lead.back()) != nowhere;
    const bool is_formula = has_operator(lead) || !has_word(lead);
    if (ends_in_sign || (is_formula && (is_on_its_line || lead.find_first_of("0123456789") != nowhere)) ||
        (is_on_its_line && (is_digit(lead.back()) || lead[0] == '\\') && !follows_matrix &&
         lead.find(' ') == nowhere))
        page.refuse(outside.substr(lead.data() - text.data(), lead.size()),
                    "a factor stands before this matrix", "multiply it into the cells");
    return "";
}

void judge_after(const Page& page, std::string_view outside) {
    const std::string text = formulas_of(outside);
    const std::size_t at = text.find_first_not_of(" \t\n)]|");
    if (at != nowhere) {
        const bool is_on_its_line = text.find('\n') > at;
        const std::string_view rest = std::string_view(text).substr(at);
        if (rest[0] == '^' || rest[0] == '\'')
            page.refuse(outside.substr(at, 1), "this matrix is transposed or raised to a power",
                        "write the result out");
        if (rest[0] == '+' || rest[0] == '/' || (rest[0] == '\\' && has_operator(rest.substr(0, 7))) ||
            (is_on_its_line && (is_digit(rest[0]) || rest[0] == '-' || rest[0] == '*')))
            page.refuse(outside.substr(at, 1), "this would change the matrix before it",
                        "write the result out");
    }
    // "B = A^T" defines a second matrix that is not there to read.
    for (const std::string_view transposed : {"^T", "^{T", "^t", "^\\top", "^{\\top", "^\\intercal"}) {
        const std::size_t power = text.find(transposed);
        if (power != nowhere && text.rfind('=', power) != nowhere && text.rfind('=', power) + 5 >= power)
            page.refuse(outside.substr(power, 1), "this matrix is given only as the transpose of another",
                        "write it out");
    }
}

bool has_row_ends(std::string_view text) {
    const std::size_t end = text.find("\\\\", text.find('&'));
    return end != nowhere &&
           (end + 2 == text.size() || std::string_view(" \n\\[-").find(text[end + 2]) != nowhere ||
            is_digit(text[end + 2]));
}

// Where the comment in a line starts. After a digit, a bare "%" is meant as a percentage.
std::size_t start_of_remark(std::string_view line) {
    if (trim(line).starts_with('#') || trim(line).starts_with("```")) return 0;
    std::size_t at = line.find('%');
    while (at != nowhere && at > 0 && (line[at - 1] == '\\' || is_digit(line[at - 1])))
        at = line.find('%', at + 1);
    return std::min(at, line.size());
}

}  // namespace

Blocks read_latex(Page& page) {
    if (page.shape().find('\\') == nowhere) return {};
    const std::vector<std::string_view> lines = page.lines();
    const auto is_latex = [&](std::string_view line) {
        const std::string_view seen = page.shape(line.substr(0, start_of_remark(line)));
        return seen.find("\\begin{") != nowhere || has_row_ends(seen);
    };
    if (std::none_of(lines.begin(), lines.end(), is_latex)) return {};
    for (const std::string_view line : lines) {
        const std::string_view remark = line.substr(start_of_remark(line));
        if (trim(remark).size() < trim(line).size() && remark.find("\\end{") != nowhere &&
            line.find('&') != nowhere)
            page.refuse(remark.substr(0, 1), "this comment hides the rest of the matrix",
                        "write a percent sign as \\%");
        page.blank(remark, Role::comment);
    }

    const std::string_view text = page.text();
    std::vector<Environment> matrices = find_matrices(text);
    if (matrices.empty() && text.find("\\begin{") != nowhere)
        page.refuse(text.substr(text.rfind("\\begin{"), 6), "there are no payoffs in this LaTeX",
                    "put them in a matrix, an array or a tabular");
    if (matrices.empty()) matrices.push_back({"", 0, 0, text.size(), text.size()});
    if (matrices.size() > 2)
        page.refuse(text.substr(matrices[2].begin, 6), "a third matrix starts here",
                    "a file holds one matrix, or one for each of two players");
    Blocks blocks;
    for (std::size_t at = 0; at < matrices.size(); ++at) {
        const Environment& matrix = matrices[at];
        const std::size_t from = at == 0 ? 0 : matrices[at - 1].end;
        const std::size_t to = at + 1 < matrices.size() ? matrices[at + 1].begin : text.size();
        const std::string_view before = text.substr(from, matrix.begin - from);
        const std::string_view after = text.substr(matrix.end, to - matrix.end);
        const bool is_formula = matrix.is("matrix") || matrix.is("array");
        const std::string label = is_formula ? judge_before(page, before, at > 0) : "";
        if (is_formula) judge_after(page, after);
        for (const std::string_view outside : {before, after}) {
            for (const std::string_view line : split(outside, '\n')) page.enter(line, Role::title);
        }
        page.enter(text.substr(matrix.begin, matrix.body - matrix.begin), Role::syntax);
        page.enter(text.substr(matrix.body, matrix.end - matrix.body), Role::syntax);
        for (Block& block : find_blocks(page, rewrite_body(page, matrix.body, matrix.body_end), '&')) {
            block.is_bare = block.is_bare || (matrix.is("matrix") && matrix.name != "matrix");
            block.is_declared = block.is_declared || matrices.size() > 1;
            block.label = label;
            blocks.push_back(std::move(block));
        }
    }
    return blocks;
}

}  // namespace whowins::formats
