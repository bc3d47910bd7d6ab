// Rows of payoffs stand together. Lines of words may come before them, after them, and between two matrices;
// anywhere else such a line is a row gone wrong.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

std::size_t count_amounts(const Line& line) {
    return std::count_if(line.cells.begin(), line.cells.end(), is_amount);
}

std::size_t count_filled(const Line& line) {
    return std::count_if(line.cells.begin(), line.cells.end(), is_filled);
}

bool is_real_word(const Field& cell) { return has_word(cell.text) && !is_missing(cell); }

bool starts_a_title(const Field& cell) {
    return is_one_of(lower_case(cell.text),
                     {"game", "table", "matrix", "example", "exercise", "problem", "question", "figure",
                      "player", "round", "stage", "version", "homework", "payoffs", "columns"});
}

// Split on spaces, a title such as "Game 2 of 3" has numbers among its cells too.
bool is_row_on_spaces(const Line& line, const Line& model) {
    const Fields& cells = line.cells;
    const bool is_as_wide = cells.size() == model.cells.size();
    const std::size_t words = cells.size() - count_amounts(line);
    if (cells.back().text == "*") return false;  // A factor, which the account refuses.
    if (is_amount(cells[0])) return is_as_wide || !is_real_word(cells.back());
    const bool has_names = !is_amount(model.cells[0]);
    if (has_names && amounts_at_end(line) >= amounts_at_end(model)) return true;
    if (starts_a_title(cells[0]) && cells[0].text != model.cells[0].text) return false;
    if (has_names) return is_as_wide || words == 1;
    if (amounts_at_end(line) > 1 && amounts_at_end(line) + 1 >= model.cells.size()) return true;
    if (is_real_word(cells[0]) && cells[0].text.ends_with(':')) return false;
    return is_as_wide && (words == 1 || std::none_of(cells.begin(), cells.end(), is_real_word));
}

bool is_row(const Line& line, const Line& model, char separator) {
    const Fields& cells = line.cells;
    if (std::any_of(cells.begin(), cells.end(), is_amount))
        return separator != ' ' || is_row_on_spaces(line, model);
    const auto first = std::find_if(cells.begin(), cells.end(), is_filled);
    const bool has_name = cells.size() > 2 && first == cells.begin() && !is_amount(model.cells[0]);
    return count_filled(line) == count_filled(model) &&
           std::all_of(first + (has_name ? 1 : 0), cells.end(),
                       [](const Field& cell) { return !is_filled(cell) || is_missing(cell); });
}

// In lines: 1 from a line to the next.
std::size_t gap_between(const Line& first, const Line& second) {
    return std::count(first.text.data() + first.text.size(), second.text.data(), '\n');
}

bool names_an_index(const Line& line) { return count_filled(line) == 1 && is_filled(line.cells[0]); }

void split_in_half(Blocks& blocks) {
    Block& block = blocks[0];
    const auto half = block.rows.begin() + std::ssize(block.rows) / 2;
    Block second{{},
                 {std::move_iterator(half), std::move_iterator(block.rows.end())},
                 block.separator,
                 block.is_bare,
                 block.is_declared};
    block.rows.erase(half, block.rows.end());
    blocks.push_back(std::move(second));
}

class BlockFinder {
public:
    BlockFinder(Page& page, const Line& model, char separator)
        : page_(page), model_(model), separator_(separator) {}

    Blocks find(std::vector<Line> lines) && {
        std::vector<Line> words;
        for (Line& line : lines) {
            if (count_filled(line) == 0) continue;
            if (!is_row(line, model_, separator_)) {
                words.push_back(std::move(line));
                continue;
            }
            if (blocks_.empty() || !words.empty()) start_block(std::exchange(words, {}));
            blocks_.back().rows.push_back(std::move(line));
            if (blocks_.back().rows.size() % 256 == 0) page_.watch.advance();
        }
        if (blocks_.empty()) refuse_words(words.back());
        take_footnotes(words);
        if (blocks_.size() == 2 && blocks_[0].rows.size() == 1 &&
            gap_between(blocks_[0].rows[0], blocks_[1].above[0]) == 1 && blocks_[0].above.empty())
            refuse_words(blocks_[1].above[0]);
        if (blocks_.size() == 1 && !take_size(blocks_[0])) split_at_gap(page_, blocks_);
        return std::move(blocks_);
    }

private:
    // What seemed to be rows belongs above the table if it has fewer numbers than the table's rows, as
    // "Year,2024" has, or if it is the header that pandas prints over the name of its index.
    void start_block(std::vector<Line> above) {
        if (blocks_.size() == 1) {
            Block& first = blocks_[0];
            const auto is_slight = [&](const Line& line) {
                return count_amounts(line) < count_amounts(model_);
            };
            const bool is_header = separator_ == ' ' && first.rows.size() == 1 && above.size() == 1 &&
                                   names_an_index(above[0]) && above[0].text.ends_with(' ');
            if (is_header || std::all_of(first.rows.begin(), first.rows.end(), is_slight)) {
                if (!is_header) {
                    for (const Line& line : first.rows) page_.enter(line.text, Role::aside);
                    first.rows.clear();
                }
                for (std::vector<Line>* lines : {&first.rows, &above}) {
                    first.above.insert(first.above.end(), lines->begin(), lines->end());
                    lines->clear();
                }
                return;
            }
        }
        if (blocks_.size() == 2) {
            if (blocks_[0].rows.size() != blocks_[1].rows.size()) refuse_words(blocks_[1].above[0]);
            page_.refuse(above[0].text, "a third table seems to start here",
                         "a file holds one table, or a matrix for each of two players");
        }
        blocks_.push_back({.above = std::move(above), .separator = separator_});
    }

    // A footnote is set off by a gap or written as a sentence. Other words are what is left of a row.
    void take_footnotes(const std::vector<Line>& notes) {
        bool is_set_off = false;
        for (const Line& note : notes) {
            const Fields& cells = note.cells;
            const std::string_view first = std::find_if(cells.begin(), cells.end(), is_filled)->text;
            is_set_off = is_set_off || gap_between(blocks_.back().rows.back(), note) > 1;
            const bool is_sentence = has_word(note.text) && (trim(note.text).ends_with('.') ||
                                                             first.find(':') != nowhere || first[0] == '*');
            const bool is_like_a_row =
                count_filled(note) == count_filled(model_) &&
                (separator_ == ' '
                     ? !is_sentence && std::none_of(cells.begin() + 1, cells.end(), is_real_word)
                     : !is_prose(note, model_));
            if (is_like_a_row || !has_word(note.text) || (!is_set_off && !is_sentence)) refuse_words(note);
            page_.enter(note.text, Role::aside);
        }
    }

    // lrsnash's input opens with the numbers of rows and columns, and so do many other programs' files.
    bool take_size(Block& block) {
        std::vector<Line>& rows = block.rows;
        if (rows.size() < 2 || rows[0].cells.size() != 2) return false;
        const std::size_t width = rows[1].cells.size();
        const std::size_t count = rows.size() - 1;
        const std::string_view height = rows[0].cells[0].text;
        const bool is_two = count % 2 == 0 && height == std::to_string(count / 2);
        if ((!is_two && height != std::to_string(count)) || rows[0].cells[1].text != std::to_string(width) ||
            !is_amount(rows[1].cells[0]))
            return false;
        const std::size_t gap = gap_between(rows[0], rows[1]);
        const bool is_set_off =
            gap > 1 && (count == 1 || gap > gap_between(rows[1], rows[2]) || (is_two && count == 2));
        const bool has_halves =
            is_two && count > 2 &&
            gap_between(rows[count / 2], rows[count / 2 + 1]) > gap_between(rows[1], rows[2]);
        if (width == 2 && !is_set_off && !has_halves) {
            if (separator_ == ' ' && count > 1)
                page_.doubt(rows[0].text,
                            "the first line is read as payoffs, but may give the size; if it does, leave an "
                            "empty line after it, and if not, separate the cells with commas");
            return false;
        }
        if (width == 2 && (!is_two || count == 2))
            page_.doubt(rows[0].text,
                        "the first line is read as the size, but may be payoffs; delete it, or "
                        "if it is a row, close the gap after it");
        page_.enter(rows[0].text, Role::syntax);
        rows.erase(rows.begin());
        block.is_declared = block.is_bare = true;
        if (is_two) split_in_half(blocks_);
        return true;
    }

    [[noreturn]] void refuse_words(const Line& line) const {
        page_.refuse(trim(line.text), fmt::format("'{}' is not a row of payoffs", shorten(trim(line.text))),
                     "give it its payoffs, or if it is a remark, start it with '# '");
    }

    Page& page_;
    Line model_;
    char separator_;
    Blocks blocks_;
};

}  // namespace

bool is_amount(const Field& cell) {
    const std::string_view text = cell.text;
    if (text.empty() || is_letter(text[0])) return is_spreadsheet_error(text);
    // R numbers rows as [1,] and columns as [,1].
    if (text[0] == '[' && (text.starts_with("[,") || text.ends_with(",]"))) return false;
    if (looks_numeric(text) || is_spreadsheet_error(text) || is_unreadable_number(text)) return true;
    // A pair with one payoff spoiled.
    const std::size_t comma = text.find(',');
    return text[0] == '(' && text.back() == ')' && comma != nowhere &&
           (looks_numeric(trim(text.substr(1, comma - 1))) || looks_numeric(text.substr(comma + 1)));
}

bool is_missing(const Field& cell) {
    constexpr std::size_t longest = 9;
    return cell.text.size() <= longest &&
           is_one_of(lower_case(plain_amount(cell.text)),
                     {"na", "n/a", "n.a.", "<na>", "nan", "none", "null", "missing", "inf", "+inf", "-inf",
                      "-", "--", "?", ".", "...", "…", "⋮"});
}

std::size_t amounts_at_end(const Line& line) {
    return std::find_if_not(line.cells.rbegin(), line.cells.rend(), is_amount) - line.cells.rbegin();
}

const Line* model_row(const std::vector<Line>& lines) {
    constexpr std::size_t most_candidates = 16;
    const Line* best = nullptr;
    std::pair<bool, std::size_t> best_merit;
    std::size_t candidates = 0;
    for (auto line = lines.rbegin(); line != lines.rend() && candidates < most_candidates; ++line) {
        const std::pair merit(comment_mark(trim(line->text)) == 0 &&
                                  (!is_filled(line->cells.back()) || is_amount(line->cells.back())),
                              count_amounts(*line));
        if (merit.second == 0) continue;
        if (merit.first) ++candidates;
        if (merit <= best_merit) continue;
        best = &*line;
        best_merit = merit;
    }
    return best;
}

bool is_prose(const Line& line, const Line& model) {
    const auto is_spaced = [](const Line& some) {
        return std::any_of(some.cells.begin() + 1, some.cells.end(), [](const Field& cell) {
            return is_filled(cell) && *(cell.text.data() - 1) == ' ' && *(cell.text.data() - 2) != ' ' &&
                   (*(cell.text.data() - 2) == ',' || *(cell.text.data() - 2) == ';');
        });
    };
    return is_spaced(line) && !is_spaced(model);
}

// One gap that is wider than all others, and halves the rows, separates two matrices.
void split_at_gap(Page& page, Blocks& blocks) {
    const std::vector<Line>& rows = blocks[0].rows;
    std::vector<std::size_t> gaps(rows.size());
    for (std::size_t row = 1; row < rows.size(); ++row) gaps[row] = gap_between(rows[row - 1], rows[row]);
    const auto widest = std::max_element(gaps.begin(), gaps.end());
    const auto at = static_cast<std::size_t>(widest - gaps.begin());
    const std::size_t parts = 1 + std::count(gaps.begin(), gaps.end(), *widest);
    if (rows.size() < 4 || parts == rows.size()) return;
    std::set<std::string_view> names;
    for (const Line& row : rows) {
        if (!is_amount(row.cells[0])) names.insert(row.cells[0].text);
    }
    const bool are_all_named = names.size() == rows.size() && !names.contains("");
    const bool halves = parts == 2 && 2 * at == rows.size();
    if (halves && !are_all_named) return split_in_half(blocks);
    const bool may_be_matrices = parts == 2 ? at > 1 && at + 1 < rows.size() && !are_all_named
                                            : !are_all_named && rows.size() >= 2 * parts;
    if (halves || may_be_matrices) {
        page.doubt(rows[at].text,
                   "the rows are read as one table, but the gap above this line may separate matrices; "
                   "close it, or give two matrices the same size and the same names");
    }
}

Blocks find_blocks(Page& page, std::vector<Line> lines, char separator) {
    const auto last = std::find_if(lines.rbegin(), lines.rend(), count_filled);
    if (last == lines.rend())
        page.source.fail({}, "the file is empty", "a matrix has a row of payoffs on each line");
    const Line* model = model_row(lines);
    if (model == nullptr)
        page.refuse(trim(last->text), "there are no payoffs in this file",
                    "if it is no matrix, say what it is with --from");
    if (Blocks layers = find_layers(page, lines, separator); !layers.empty()) return layers;
    return BlockFinder(page, *model, separator).find(std::move(lines));
}

}  // namespace whowins::formats
