// Matrices as programs write them: "A = np.array([[3, -1], [-2, 1]])" or "[3 -1; -2 1]". The code is never
// run. The lists of numbers are read, and the code around them must be of a kind that leaves them as they
// are.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

constexpr char literal_mark = '\x01';  // No source has it.

bool is_word_character(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }
bool is_list(const Field& item) {
    return !item.quoted && (item.text.starts_with('[') || item.text.starts_with('{'));
}
bool is_tuple(const Field& item) { return !item.quoted && item.text.starts_with('('); }

/// A list of numbers in brackets, by its place in the text.
struct Literal {
    std::size_t begin;
    std::size_t end;
};

// The length of the prompt of Python, Jupyter, Sage, Julia or MATLAB that starts the line.
std::size_t prompt_length(std::string_view line, bool has_prompts) {
    const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
    line.remove_prefix(indent);
    for (const std::string_view prompt : {">>>", ">>", "sage:", "julia>", "....:", "...:"}) {
        if (line.starts_with(prompt)) return indent + prompt.size();
    }
    if (has_prompts && indent == 0 && line.starts_with("... ")) return 3;
    const std::size_t close = line.find(']');
    const bool is_numbered =
        (line.starts_with("In [") || line.starts_with("In[") || line.starts_with("Out[")) && close != nowhere;
    return is_numbered ? indent + std::min(line.find_first_not_of(":=", close + 1), line.size()) : 0;
}

// Where the comment in a line of code starts. "58%" and Julia's "1//2" have none.
std::size_t start_of_comment(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        const bool follows_digit = at > 0 && is_digit(line[at - 1]);
        if (comment_mark(line.substr(at)) > 0 && (line[at] == '#' || !follows_digit) &&
            (line[at] != '#' || !is_spreadsheet_error(line.substr(at, line.find_first_of(", ]", at) - at)) ||
             line.substr(at, 3) == "###"))
            return at;
        if (line.substr(at, 2) == "//") ++at;
    }
    return line.size();
}

class CodeReader {
public:
    explicit CodeReader(Page& page) : page_(page), code_(page.shape()) {}

    Blocks read() {
        remove_remarks();
        if (!find_literals() || !is_code()) return {};
        for (const auto& [part, role] : remarks_) page_.blank(part, role);
        for (const Literal& literal : literals_) {
            page_.enter(text(literal.begin, literal.end), Role::syntax);
            std::fill(code_.begin() + literal.begin, code_.begin() + literal.end, ' ');
            code_[literal.begin] = literal_mark;
        }
        labels_.resize(literals_.size());
        for_each_statement([&](std::string_view statement) { judge_statement(statement); });
        return are_bare_rows() ? read_bare_rows() : read_matrices();
    }

private:
    [[nodiscard]] std::string_view text(std::size_t begin, std::size_t end) const {
        return page_.text().substr(begin, end - begin);
    }
    [[nodiscard]] std::string_view text(std::string_view code) const {
        return page_.text().substr(code.data() - code_.data(), code.size());
    }
    [[nodiscard]] std::string_view code(std::size_t begin, std::size_t end) const {
        return std::string_view(code_).substr(begin, end - begin);
    }

    // The page itself is changed only once the text is known to be code.
    void remove_remarks() {
        const auto remove = [&](std::string_view part, Role role) {
            if (part.empty()) return;
            remarks_.emplace_back(text(part), role);
            std::fill_n(code_.begin() + (part.data() - code_.data()), part.size(), ' ');
        };
        const bool has_prompts = code_.find(">>>") != nowhere;
        for (const std::string_view line : split(code_, '\n')) {
            remove(line.substr(0, trim(line).starts_with("```") ? nowhere : prompt_length(line, has_prompts)),
                   Role::syntax);
            remove(line.substr(start_of_comment(line)), Role::comment);
            // MATLAB's "..." continues a line. Alone, it is NumPy's sign of rows left out.
            const std::string_view words = trim(line);
            if (words.size() > 3 && words.ends_with("...")) {
                const auto dots = static_cast<std::size_t>(words.data() - code_.data()) + words.size() - 3;
                remove(code(dots, line.data() - code_.data() + line.size() + 1), Role::syntax);
            }
        }
    }

    [[nodiscard]] bool starts_literal(std::size_t open) const {
        const bool is_index = open > 0 && (is_word_character(code_[open - 1]) || code_[open - 1] == ')');
        const std::size_t first = code_.find_first_not_of(" \t\n", open + 1);
        return !is_index && (first == nowhere || (!is_letter(code_[first]) &&
                                                  std::string_view("\"',").find(code_[first]) == nowhere));
    }

    [[nodiscard]] std::string_view before_on_line(std::size_t at) const {
        return trim(code(code(0, at).rfind('\n') + 1, at));
    }

    [[nodiscard]] bool stands_as_a_value(std::size_t open) const {
        const std::string_view before = before_on_line(open);
        return before.empty() || std::string_view("=(-+*:").find(before.back()) != nowhere;
    }

    bool find_literals() {
        for (std::size_t open = code_.find_first_of("[{"); open != nowhere;
             open = code_.find_first_of("[{", open + 1)) {
            if (!starts_literal(open)) continue;
            const std::size_t end = after_brackets(code_, open);
            const char closer = code_[open] == '[' ? ']' : '}';
            if (end == nowhere || code_[end - 1] != closer) {
                // An interval such as "[0, 5)" may be a name.
                if (!stands_as_a_value(open) || (end != nowhere && !is_nested({open, end}))) return false;
                page_.refuse(text(open, open + 1), "this bracket is never closed",
                             std::string("add the matching ") + closer);
            }
            const std::string_view inside = text(open, end);
            if (std::any_of(inside.begin(), inside.end(), is_digit) &&
                (is_nested({open, end}) || !has_word(inside) || is_wide({open, end})))
                literals_.push_back({open, end});
            open = end - 1;
            if (literals_.size() % 256 == 0) page_.watch.advance();
        }
        return !literals_.empty();
    }

    [[nodiscard]] bool is_nested(const Literal& literal) const {
        return code(literal.begin + 1, literal.end).find_first_of("[{(") != nowhere;
    }

    // Whether it has several rows. A cell of a table may be the pair "[3; 1]".
    [[nodiscard]] bool is_wide(const Literal& literal) const {
        const std::string_view inside = code(literal.begin + 1, literal.end - 1);
        const std::size_t end_of_row = inside.find(';');
        return inside.find('\n') != nowhere ||
               (end_of_row != nowhere && trim(inside.substr(0, end_of_row)).find_first_of(", ") != nowhere);
    }

    // Flat lists are code only if each has its line to itself; otherwise they are pairs or names in a table.
    [[nodiscard]] bool is_code() const {
        const auto is_matrix = [&](const Literal& literal) { return is_nested(literal) || is_wide(literal); };
        if (std::any_of(literals_.begin(), literals_.end(), is_matrix)) return true;
        const auto is_alone = [&](const Literal& literal) {
            const std::string_view after =
                text(literal.end, std::min(code_.find('\n', literal.end), code_.size()));
            const bool ends_line =
                std::none_of(after.begin(), after.end(), is_digit) ||
                code(literal.end, literal.end + after.size()).find_first_of("0123456789[\"") == nowhere;
            const std::string_view before = before_on_line(literal.begin);
            const bool is_argument = literals_.size() <= 2 &&
                                     before.find(')', before.rfind('(')) == nowhere &&
                                     before.rfind('(') + 1 > 1 && is_letter(before[before.rfind('(') - 1]);
            return is_argument || (ends_line && stands_as_a_value(literal.begin));
        };
        const std::string_view rest =
            code(std::min(code_.find('\n', literals_.back().end), code_.size()), code_.size());
        return std::all_of(literals_.begin(), literals_.end(), is_alone) && find_number(rest) == nowhere &&
               rest.find(",\"") == nowhere;
    }

    template <class Use>
    void for_each_statement(const Use& use) const {
        std::size_t begin = 0;
        std::size_t depth = 0;
        for (std::size_t at = 0; at <= code_.size(); ++at) {
            const char letter = at < code_.size() ? code_[at] : '\n';
            if (letter == '(' || letter == '[' || letter == '{') ++depth;
            if ((letter == ')' || letter == ']' || letter == '}') && depth > 0) --depth;
            if (at < code_.size() && (depth > 0 || (letter != '\n' && letter != ';'))) continue;
            if (const std::string_view statement = trim(code(begin, at)); !statement.empty()) use(statement);
            begin = at + 1;
        }
    }

    // "A = ...", "A <- ..." or "Player 1: ..." as the name and the rest; without a name, all is the rest.
    static std::pair<std::string_view, std::string_view> split_assignment(std::string_view statement) {
        const std::size_t at = statement.find_first_of("=:<([{\x01");
        if (at == nowhere || std::string_view("=:<").find(statement[at]) == nowhere) return {{}, statement};
        const bool is_long = statement.substr(at, 2) == "<-" || statement.substr(at, 2) == ":=";
        return {trim(statement.substr(0, at)), statement.substr(at + (is_long ? 2 : 1))};
    }

    void judge_statement(std::string_view statement) {
        const auto [name, value] = split_assignment(statement);
        const auto literals = static_cast<std::size_t>(std::count(value.begin(), value.end(), literal_mark));
        if (literals > 0) {
            if (!name.empty() && (name[0] == '-' || std::string_view("+-*/").find(name.back()) != nowhere))
                refuse_step(name);
            require_no_step(value, true);
            if (literals == 1) labels_[literals_seen_] = text(name.empty() ? value.substr(0, 0) : name);
            literals_seen_ += literals;
            has_wrappers_ = has_wrappers_ || statement.find_first_not_of(" ,\x01") != nowhere;
        } else if (uses_a_matrix(statement)) {
            judge_use(name, value);
        } else if (statement.find_first_not_of(" \n-+*/^'.T") == nowhere) {
            refuse_step(statement);
        } else {
            const bool is_title = literals_seen_ == 0 && statement.find('=') == nowhere;
            if (is_title && find_number(statement) != nowhere) title_ = text(statement);
            return page_.enter(text(statement), is_title ? Role::title : Role::aside);
        }
        page_.enter(text(statement), Role::syntax);
    }

    [[nodiscard]] bool is_label(std::string_view word) const {
        // A text with more than two matrices is refused anyway.
        return !word.empty() &&
               (word == labels_[0] || (labels_.size() > 1 && word == labels_[1]) || word == negative_);
    }

    [[nodiscard]] bool uses_a_matrix(std::string_view statement) const {
        if (statement.find_first_of("=([.'") == nowhere) return false;
        for (std::size_t at = 0, end = 0; at < statement.size(); at = std::max(end, at + 1)) {
            for (end = at; end < statement.size() && is_word_character(statement[end]);) ++end;
            if (is_label(statement.substr(at, end - at))) return true;
        }
        return false;
    }

    // A later statement may print a matrix or hand it to a solver. Only "B = -A" and "Game(A, -A)" may do
    // sums with it, since one matrix means just that.
    void judge_use(std::string_view name, std::string_view value) {
        std::string compact(value);
        std::erase_if(compact, [](char letter) { return std::string_view(" \n[]").find(letter) != nowhere; });
        const std::string first(labels_[0]);
        if (is_label(name)) refuse_step(name);
        if (labels_.size() == 1 && compact == "-" + first && !name.empty()) {
            negative_ = name;
            return;
        }
        std::size_t call = compact.find("Game(");
        if (call == nowhere) call = compact.find("from_arrays(");
        if (call == nowhere) {
            if (lower_case(name) == "b") refuse_step(trim(value));
            return require_no_step(value, false);
        }
        const std::string second = labels_.size() > 1  ? std::string(labels_[1])
                                   : negative_.empty() ? "-" + first
                                                       : std::string(negative_);
        const std::string given = compact.substr(compact.find('(', call));
        if (!given.starts_with(fmt::format("({},{})", first, second)) &&
            !(labels_.size() == 1 && given.starts_with(fmt::format("({})", first)))) {
            page_.refuse(text(trim(value)),
                         "this game is not made of the matrices above, as they stand and in their order",
                         "write out the row player's matrix, and then the column player's");
        }
    }

    // Around a literal, only calls that are known to wrap it may stand. Elsewhere any call may.
    void require_no_step(std::string_view value, bool is_around_literal) const {
        char last = '=';
        for (std::size_t at = 0; at < value.size();) {
            const char letter = value[at];
            std::size_t end = at + 1;
            const bool follows_value =
                last == literal_mark || last == ')' || last == ']' || is_word_character(last);
            if (is_word_character(letter)) {
                while (end < value.size() &&
                       (is_word_character(value[end]) || (is_digit(letter) && value[end] == '.')))
                    ++end;
                const std::string word = lower_case(value.substr(at, end - at));
                const bool is_call = end < value.size() && (value[end] == '(' || value[end] == '[');
                const bool wraps =
                    is_one_of(word, {"array", "asarray", "ndarray", "matrix", "mat", "tensor", "constant",
                                     "dataframe", "game", "normalformgame", "from_arrays", "astype", "print",
                                     "list", "float", "double", "sym", "matrixform"});
                if (is_digit(letter) || (last == '.' && word == "t") || word.starts_with("transpose") ||
                    (is_around_literal && is_call && !wraps))
                    refuse_step(value.substr(at, end - at));
            } else if (letter == '\'' && !follows_value) {
                end = std::min(value.find('\'', at + 1), value.size() - 1) + 1;
            } else if (std::string_view(" \t\n()[]{},.=:\"\x01").find(letter) == nowhere) {
                while (end < value.size() && is_continuation(value[end])) ++end;
                refuse_step(value.substr(at, end - at));
            }
            if (letter != ' ') last = letter;
            at = end;
        }
    }

    [[noreturn]] void refuse_step(std::string_view step) const {
        page_.refuse(text(step),
                     fmt::format("'{}' would change the matrix, and code is not run", shorten(text(step))),
                     "write out the result, or paste what your program prints");
    }

    // The rows of a list, whose items are separated by commas or spaces.
    [[nodiscard]] std::vector<Line> split_list(std::string_view list, bool lines_end_rows) const {
        const std::string_view inside = list.substr(1, list.size() - 2);
        const std::string_view seen = page_.shape(inside);
        std::vector<Line> rows;
        bool starts_row = true;
        char last = ',';
        for (std::size_t at = 0; at < seen.size();) {
            const auto is_between = [&](std::size_t some) {
                return std::string_view(" \t\n,;").find(seen[some]) != nowhere;
            };
            if (is_between(at)) {
                if (seen[at] == ',' && last == ',')
                    page_.refuse(inside.substr(at, 1), "a cell is empty", "write 0 where nothing is paid");
                starts_row = starts_row || seen[at] == ';' || (seen[at] == '\n' && lines_end_rows);
                if (seen[at] == ',' || seen[at] == ';') last = seen[at];
                ++at;
                continue;
            }
            const std::size_t begin = at;
            while (at < seen.size() && !is_between(at)) {
                const bool opens = seen[at] == '(' || seen[at] == '[' || seen[at] == '{';
                at = opens ? std::min(after_brackets(seen, at), seen.size()) : at + 1;
            }
            const std::string_view item = inside.substr(begin, at - begin);
            const bool quoted =
                item.size() > 1 && (item[0] == '"' || item[0] == '\'') && item.back() == item[0];
            if (std::exchange(starts_row, false)) rows.push_back({item, {}});
            rows.back().cells.push_back({quoted ? item.substr(1, item.size() - 2) : item, quoted});
            rows.back().text = {
                rows.back().text.data(),
                static_cast<std::size_t>(item.data() - rows.back().text.data()) + item.size()};
            last = 0;
        }
        if (rows.empty()) page_.refuse(list, "this list is empty", "give each row its payoffs");
        page_.watch.advance();
        return rows;
    }

    [[nodiscard]] std::vector<Line> rows_of_lists(const Fields& items) const {
        std::vector<Line> rows;
        for (const Field& item : items) {
            if (item.quoted || after_brackets(page_.shape(item.text), 0) != item.text.size() ||
                (!is_list(item) && !is_tuple(item))) {
                page_.refuse(item.text, fmt::format("'{}' is not a row in brackets", shorten(item.text)),
                             item.text == "..."
                                 ? "the matrix was printed with a part left out; print it whole"
                                 : "write each row out as a list, as in [3, -1]");
            }
            std::vector<Line> inner = split_list(item.text, false);
            if (inner.size() > 1 && items.size() > 1)
                page_.refuse(item.text, "this matrix is made of smaller ones", "write it out as one");
            std::move(inner.begin(), inner.end(), std::back_inserter(rows));
        }
        return rows;
    }

    [[nodiscard]] Block block_of(std::vector<Line> rows, std::string_view label) const {
        return {.rows = std::move(rows),
                .is_bare = true,
                .is_declared = true,
                .label = std::string(label),
                .title = std::string(title_)};
    }

    void read_literal(std::string_view list, std::string_view label, Blocks& blocks) const {
        std::vector<Line> rows = split_list(list, true);
        const Field& first = rows[0].cells[0];
        const bool is_table = rows.size() > 1 && rows[0].cells.size() > 1 &&
                              (is_tuple(first) || page_.shape(list).find(';') != nowhere);
        if (is_table || (!is_list(first) && !is_tuple(first)))
            return blocks.push_back(block_of(std::move(rows), label));
        Fields items;
        for (const Line& row : rows) items.insert(items.end(), row.cells.begin(), row.cells.end());
        rows = rows_of_lists(items);
        if (is_tuple(items[0]) && rows[0].cells.size() == 2 && rows.size() > 1)
            page_.doubt(items[0].text,
                        "each tuple is read as a row, but may be a pair of payoffs; write rows as "
                        "[[3, -1], [-2, 1]], and pairs as [[(3, 1), (0, 0)]]");
        // Three levels of lists are rows of pairs, or else two matrices.
        if (const Field& cell = rows[0].cells[0]; is_list(cell) && rows.size() == 2) {
            if (split_list(cell.text, false)[0].cells.size() != 2) {
                for (const Line& matrix : rows) blocks.push_back(block_of(rows_of_lists(matrix.cells), ""));
                return;
            }
            page_.doubt(cell.text,
                        "the innermost lists are read as pairs of payoffs, but may be the rows of two "
                        "matrices; write pairs as (3, 1), or the matrices as A = ... and B = ...");
        }
        blocks.push_back(block_of(std::move(rows), label));
    }

    [[nodiscard]] Blocks read_matrices() const {
        Blocks blocks;
        for (std::size_t at = 0; at < literals_.size(); ++at) {
            const std::string_view list = text(literals_[at].begin, literals_[at].end);
            if (blocks.size() == 2)
                page_.refuse(list.substr(0, 1), "a third matrix starts here",
                             "a file holds one matrix, or one for each of two players");
            if (at > 0 && page_.shape(list).find_first_of("[{(;\n", 1) == nowhere)
                page_.refuse(list.substr(0, 1),
                             "this list may be a row, a column or another player's payoffs",
                             "write the matrix as one list of rows: [[3, -1], [-2, 1]]");
            read_literal(list, labels_[at], blocks);
        }
        return blocks;
    }

    // As Sage prints a matrix: each row in brackets of its own.
    [[nodiscard]] bool are_bare_rows() const {
        return literals_.size() > 1 && !has_wrappers_ &&
               std::none_of(literals_.begin(), literals_.end(), [&](const Literal& literal) {
                   return page_.shape(text(literal.begin + 1, literal.end)).find_first_of("[{\n;") != nowhere;
               });
    }

    [[nodiscard]] Blocks read_bare_rows() const {
        std::vector<Line> lines;
        for (const Literal& literal : literals_) {
            const std::string_view list = text(literal.begin, literal.end);
            lines.push_back({list, std::move(split_list(list, false)[0].cells)});
        }
        Blocks blocks{block_of(std::move(lines), "")};
        blocks[0].is_declared = false;
        split_at_gap(page_, blocks);
        return blocks;
    }

    Page& page_;
    std::string code_;  // The page's shape without remarks; later, with a mark in place of each literal.
    std::vector<std::pair<std::string_view, Role>> remarks_;
    std::vector<Literal> literals_;
    std::vector<std::string_view> labels_;  // What each literal is assigned to.
    std::string_view negative_;             // The B of "B = -A".
    std::string_view title_;
    std::size_t literals_seen_ = 0;
    bool has_wrappers_ = false;
};

}  // namespace

Blocks read_code(Page& page) {
    return page.shape().find_first_of("[{") == nowhere ? Blocks() : CodeReader(page).read();
}

}  // namespace whowins::formats
