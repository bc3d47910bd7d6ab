// Takes titles and names off a block, from the outside in: empty edges, an index or a player's name, the
// header above the rows, and last the numbers that may be names (frame.hpp). Each guess that has a rival is
// reported with the --names for both.
#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "formats/cell.hpp"
#include "formats/table/doubts.hpp"
#include "formats/table/frame.hpp"

namespace whowins::formats {
namespace {

std::string name_of(const Field& cell) {
    std::string name = cell.quoted ? replace_all(cell.text, "\"\"", "\"") : std::string(cell.text);
    if (name.size() > 4 && name.starts_with("**") && name.ends_with("**"))
        name = name.substr(2, name.size() - 4);
    const bool is_r_index = name.size() > 3 && looks_numeric(name) && !is_amount(cell);
    if (is_r_index) return "";
    // The mark that keeps a spreadsheet from running a name as a formula.
    const bool is_guarded =
        name.size() > 1 && name[0] == '\'' && std::string_view("=+-@").find(name[1]) != nowhere;
    return is_guarded ? name.substr(1) : name;
}

class NameTaker : Frame {
public:
    NameTaker(Page& page, Block& block, TableNames told) : Frame(page, block, told) {
        for (const Line& line : block.above) above_.push_back({&line, line.cells});
    }

    void take() {
        for (const Line& row : rows_) {
            page_.enter(row.text, Role::payoff);
            if (is_spreadsheet_error(row.cells[0].text) && !row.cells[0].quoted)
                refuse_spreadsheet_error(page_, row.cells[0]);
        }
        trim_empty_edges();
        fill_corner_of_margins();
        const Field& corner = heading() != nullptr && !is_spaced_ ? heading()->cells[0] : rows_[0].cells[0];
        if (told_ == TableNames::automatic && block_.is_bare && is_filled(corner) && !corner.quoted)
            told_ = TableNames::none;
        if (may_name_rows()) drop_outer_column();
        if (may_name_rows() && is_spaced_) join_words_of_names();
        if (may_name_columns()) find_header();
        top_ = rows_.size() > 1 ? odds_for_top() : Odds::no;
        top_text_ = rows_[0].text;
        if (top_ >= Odds::likely) {
            header_ = Header{nullptr, std::move(rows_[0].cells)};
            rows_.erase(rows_.begin());
        }
        require_rectangle();
        left_ = width() > 1 ? odds_for_left() : Odds::no;
        strip();
        take_titles();
        if (told_ == TableNames::automatic) voice_doubts();
    }

private:
    // The last line above the rows that has several cells.
    [[nodiscard]] Header* heading() {
        const auto found = std::find_if(above_.rbegin(), above_.rend(), [](const Header& line) {
            return std::count_if(line.cells.begin(), line.cells.end(), is_filled) > 1;
        });
        return found == above_.rend() ? nullptr : &*found;
    }

    void trim_empty_edges() {
        const auto end_of_filled = [](const Fields& cells) -> std::size_t {
            return cells.rend() - std::find_if(cells.rbegin(), cells.rend(), is_filled);
        };
        std::size_t first = nowhere;
        std::size_t end = 0;
        for (const Line& row : rows_) {
            first = std::min<std::size_t>(
                first, std::find_if(row.cells.begin(), row.cells.end(), is_filled) - row.cells.begin());
            end = std::max(end, end_of_filled(row.cells));
        }
        // A named column is no empty edge.
        if (const Header* names = heading(); names != nullptr && names->cells.size() == rows_[0].cells.size())
            end = std::max(end, end_of_filled(names->cells));
        const auto trim_cells = [&](Fields& cells) {
            cells.resize(std::min(cells.size(), std::max(end, end_of_filled(cells))));
            cells.erase(cells.begin(),
                        cells.begin() + static_cast<std::ptrdiff_t>(std::min(first, cells.size() - 1)));
        };
        for (Line& row : rows_) trim_cells(row.cells);
        for (Header& line : above_) trim_cells(line.cells);
    }

    // A last row of maxima has nothing under a last column of minima.
    void fill_corner_of_margins() {
        Fields& last = rows_.back().cells;
        if (rows_.size() > 2 && last.size() + 1 == rows_[1].cells.size() &&
            lower_case(last[0].text).find("max") != nowhere)
            last.push_back({last.back().text.substr(last.back().text.size())});
    }

    // To the left of the rows' names may stand the index of a data frame, or the row player's name.
    void drop_outer_column() {
        if (width() < 3 || rows_.size() < 2) return;
        const Header* names = heading();
        const auto is_blank_twice = [](const Fields& cells) {
            return cells.size() > 2 && !is_filled(cells[0]) && !is_filled(cells[1]);
        };
        const bool top_is_blank = is_blank_twice(rows_[0].cells);
        const Fields outer = cells_down(rows_, 0, top_is_blank ? 1 : 0);
        const bool are_names = all_are(cells_down(rows_, 1, top_is_blank ? 1 : 0), is_name);
        bool drops = outer.size() > 1 && std::count_if(outer.begin(), outer.end(), is_filled) == 1 &&
                     std::none_of(outer.begin(), outer.end(), is_amount) &&
                     (are_names || top_is_blank || (names != nullptr && is_blank_twice(names->cells)));
        if (!drops && names != nullptr) {
            const std::string_view second = names->cells[is_filled(names->cells[0]) ? 0 : 1].text;
            const bool is_unnamed = second.starts_with("Unnamed:") &&
                                    (names->cells.size() < width() || !is_filled(names->cells[0]));
            drops = (are_names || is_unnamed) && Run(page_, outer).rises &&
                    all_are(outer, [](const Field& cell) { return is_natural(cell.text); });
        }
        if (!drops) return;
        for (Header& line : above_) {
            if (!is_spaced_ && line.cells.size() == width()) line.cells.erase(line.cells.begin());
        }
        for (Line& row : rows_) {
            if (row.cells.size() > 1) row.cells.erase(row.cells.begin());
        }
        is_marked_ = true;
    }

    // Split on spaces, "Go left" is two cells, and "Option 1" a name and what seems a payoff.
    void join_words_of_names() {
        const auto join_first = [](Fields& cells, std::size_t count) {
            const std::string_view last = cells[count - 1].text;
            cells[0].text = {cells[0].text.data(),
                             static_cast<std::size_t>(last.data() - cells[0].text.data()) + last.size()};
            cells.erase(cells.begin() + 1, cells.begin() + static_cast<std::ptrdiff_t>(count));
        };
        std::set<std::size_t> lengths;
        for (Line& row : rows_) {
            const auto words = static_cast<std::size_t>(
                std::find_if(row.cells.begin(), row.cells.end(),
                             [](const Field& cell) {
                                 return !is_name(cell) || cell.quoted || is_missing(cell) ||
                                        plain_amount(cell.text).size() < cell.text.size();
                             }) -
                row.cells.begin());
            if (words > 1 && words < row.cells.size()) join_first(row.cells, words);
            lengths.insert(words);
        }
        const Header* names = heading();
        const auto heads = [&](std::size_t columns) {
            return names != nullptr &&
                   (names->cells.size() == columns || page_.cut(names->line->text, ' ', 2).size() == columns);
        };
        bool is_guess = lengths.size() == 1 && *lengths.begin() > 1 && !heads(width() - 1) &&
                        !has_word(rows_[0].cells[0].text.substr(rows_[0].cells[0].text.rfind(' ') + 1));
        const Fields firsts = cells_down(rows_, 0);
        if (rows_.size() > 1 && width() > 2 && all_are(firsts, is_name) && !firsts[0].quoted) {
            const Fields seconds = cells_down(rows_, 1);
            const bool are_alike = count_distinct(firsts) == 1 && count_distinct(seconds) == rows_.size();
            const bool is_headed = heads(width() - 2) && (width() > 3 || are_alike);
            if (are_alike || (is_headed && Run(page_, seconds).counts)) {
                for (Line& row : rows_) join_first(row.cells, std::min<std::size_t>(2, row.cells.size()));
                is_guess = !are_alike || !is_headed;
            }
        }
        if (is_guess && told_ == TableNames::automatic) {
            page_.doubt(
                rows_[0].cells[0].text,
                fmt::format("'{}' is read as a name, but may end in a payoff; put the names in quotes, "
                            "or say --names {}",
                            shorten(rows_[0].cells[0].text), names != nullptr ? "both" : "rows"));
        }
    }

    [[nodiscard]] bool fits(const Fields& cells) const {
        return all_are(without_first(cells), is_filled) &&
               (cells.size() == width() || cells.size() + 1 == width()) &&
               (is_filled(cells[0]) || (cells.size() == width() && width() > 1));
    }

    [[nodiscard]] std::optional<Header> as_header(Header line) const {
        if (is_spaced_) {
            if (const std::string_view text = trim(line.line->text);
                text.ends_with('=') || text.ends_with(':'))
                return std::nullopt;
            Fields wide = page_.cut(line.line->text, ' ', 2);
            // "Game 2" is a title, but pandas prints "col  1  2" over a table of counts.
            const bool is_title = wide.size() < line.cells.size() && !is_indented(*line.line) &&
                                  std::any_of(line.cells.begin(), line.cells.end(), is_amount);
            if (wide.size() > 1 && fits(wide) && (!fits(line.cells) || is_indented(*line.line) || is_title)) {
                line.cells = std::move(wide);
            } else if (is_title) {
                return std::nullopt;
            }
        } else if (line.cells.size() == width() && width() > 2 && !is_filled(line.cells.back())) {
            line.cells.pop_back();
            line.is_padded = true;
        }
        return fits(line.cells) ? std::optional(std::move(line)) : std::nullopt;
    }

    // The header is the last line above the rows, unless that gives units or names the index of a data frame.
    void find_header() {
        auto line = above_.rbegin();
        const auto is_lone = [](const Header& some) {
            return is_filled(some.cells[0]) &&
                   std::none_of(some.cells.begin() + 1, some.cells.end(), is_filled);
        };
        if (above_.size() > 1 && is_lone(*line) && !is_lone(line[1]) && as_header(line[1]) &&
            (!is_filled(line[1].cells[0]) || is_indented(*line[1].line) ||
             (is_spaced_ && line->line->text.ends_with(' ')))) {
            if (!line->line->text.ends_with(' ') && !is_amount(rows_.back().cells[0])) {
                page_.doubt(line->cells[0].text,
                            fmt::format("'{}' is skipped as a heading, but may be a row without its payoffs; "
                                        "delete the line, or fill it in",
                                        shorten(line->cells[0].text)));
            }
            used_.insert((line++)->line);
            is_marked_ = is_marked_ || is_spaced_;
        }
        std::vector<Header> found;
        std::vector<Header> units;
        for (; line != above_.rend(); ++line) {
            std::optional<Header> header = as_header(*line);
            const bool is_last = found.empty() && units.empty();
            if (!header ||
                (!is_last && (is_lone(*line) || header->is_padded || is_prose(*line->line, rows_.back()))))
                break;
            const Fields& cells = header->cells;
            const bool gives_units =
                is_no_list_of_names(cells.size() == width() && width() > 1 ? without_first(cells) : cells) ||
                is_one_of(lower_case(cells[0].text), {"unit", "units"});
            (gives_units ? units : found).push_back(std::move(*header));
        }
        if (found.empty() && units.empty()) return;
        header_ = found.empty() ? units.back() : found[0];
        used_.insert(header_->line);
        for (const Header& other : units) used_.insert(other.line);
        if (found.size() > 1) judge_two_headers(found[1], found[0]);
    }

    void judge_two_headers(const Header& upper, const Header& lower) {
        const bool upper_is_marked = is_plain_corner(upper.cells[0]) || is_indented(*upper.line);
        if (upper_is_marked && lower.cells.size() == width() && !is_plain_corner(lower.cells[0])) {
            page_.refuse(lower.cells.back().text,
                         fmt::format("'{}' is not a number", shorten(lower.cells.back().text)),
                         "give this row its payoffs; if it names the columns, delete the line above it");
        }
        const bool upper_is_title =
            is_spaced_ || (is_plain_corner(lower.cells[0]) && !is_heading_word(upper.cells[0].text));
        if (!upper_is_marked && upper_is_title) return;
        used_.insert(upper.line);
        page_.doubt(trim(lower.line->text),
                    "this line is read as the columns' names, but the one above may be them; delete the one "
                    "that is not");
    }

    void require_rectangle() {
        const std::size_t expected = rows_[0].cells.size();
        for (const Line& row : rows_) {
            if (row.cells.size() == expected) continue;
            page_.refuse(
                row.cells[std::min(expected, row.cells.size() - 1)].text,
                fmt::format("expected {} in this row, found {}", counted(expected, "cell"), row.cells.size()),
                is_spaced_ ? "give every row as many cells as the first; put a name with spaces in quotes"
                           : "give every row as many cells as the first; write 0 where nothing is paid");
        }
    }

    void strip() {
        const bool has_names = left_ >= Odds::likely;
        if (has_names) row_names_ = cells_down(rows_, 0);
        const std::size_t columns = width() - (has_names ? 1 : 0);
        if (header_ && header_->cells.size() < columns) {
            assert(top_ < Odds::likely);  // A line of numbers is never dropped here.
            used_.erase(header_->line);
            header_.reset();
        }
        if (header_)
            column_names_.assign(header_->cells.end() - static_cast<std::ptrdiff_t>(columns),
                                 header_->cells.end());
        if (header_ && header_->cells.size() > columns) block_.corner = name_of(header_->cells[0]);
        if (!header_ && !above_.empty()) judge_unfit_header(above_.back(), columns, has_names);
        for (Line& row : rows_) row.cells.erase(row.cells.begin(), row.cells.begin() + (has_names ? 1 : 0));
        const auto spell = [&](const Fields& cells, Strings& names, std::size_t count) {
            for (const Field& cell : cells) {
                if (is_spreadsheet_error(cell.text) && !cell.quoted) refuse_spreadsheet_error(page_, cell);
                names.push_back(name_of(cell));
            }
            names.resize(count);
        };
        spell(row_names_, block_.row_names, rows_.size());
        spell(column_names_, block_.column_names, columns);
    }

    void judge_unfit_header(const Header& line, std::size_t columns, bool has_names) {
        const auto names =
            static_cast<std::size_t>(std::count_if(line.cells.begin(), line.cells.end(), is_filled));
        if (names < 2 || is_prose(*line.line, rows_.back())) return;
        const std::string_view text = trim(line.line->text);
        if (!may_name_columns()) {
            if (is_spaced_ || !fits(line.cells) || told_ == TableNames::rows) return;
            page_.refuse(line.cells.back().text,
                         fmt::format("'{}' is not a number", shorten(line.cells.back().text)),
                         "if this line names the columns, say --names columns or --names both");
        }
        const bool is_marked = is_spaced_ ? has_names && is_indented(*line.line) : !is_filled(line.cells[0]);
        if (!is_marked || (is_spaced_ && (2 * names != columns || has_word(text)))) return;
        const std::string count = fmt::format("this line names {}, but the rows have {}",
                                              counted(names, "column"), counted(columns, "payoff"));
        if (2 * names == columns || all_are(without_first(line.cells), is_filled))
            page_.refuse(text, count, "name each column once, and write a pair in brackets: (3, 1)");
        page_.doubt(text, count + ", so it is read as a title; name each column once");
    }

    // The first title is the game's. So that no number is skipped in silence, later ones that hold any join
    // it.
    void take_titles() {
        Strings titles;
        for (const Line& line : block_.above) {
            const bool is_used = used_.contains(&line) && top_ < Odds::likely;
            page_.enter(line.text, is_used ? Role::name : Role::title);
            if (is_used) continue;
            Strings words;
            for (const Field& cell : line.cells) {
                if (is_filled(cell)) words.push_back(name_of(cell));
            }
            block_.label = join(words, is_spaced_ ? " " : ", ");
            while (block_.label.ends_with(':') || block_.label.ends_with('=') || block_.label.ends_with(' '))
                block_.label.pop_back();
            const bool has_number =
                find_number(block_.label) != nowhere && !lower_case(block_.label).starts_with("player");
            if (has_number || (titles.empty() && !is_spaced_)) titles.push_back(block_.label);
        }
        block_.title = join(titles, "; ");
    }

    void voice_doubts() {
        const bool rows = left_ >= Odds::likely;
        const bool columns = header_.has_value();
        const auto flag = [](bool names_rows, bool names_columns) {
            return names_rows ? (names_columns ? "both" : "rows") : names_columns ? "columns" : "none";
        };
        const auto voice = [&](std::string_view at, std::string_view edge, bool as_names, const char* other) {
            page_.doubt(
                at, fmt::format("the first {} is read as {}, but may be {}; say --names {} to confirm, or "
                                "else --names {}",
                                edge, as_names ? "names" : "payoffs", as_names ? "payoffs" : "names",
                                flag(rows, columns), other));
        };
        if (both_in_doubt_) {
            page_.doubt(top_text_,
                        "the first row and column are read as names, but may be payoffs with the first one "
                        "missing or mistyped; say --names both, or fix the first cell");
        } else if (top_ == Odds::likely || top_ == Odds::unlikely) {
            voice(top_text_, "row", columns, flag(rows, top_ == Odds::unlikely));
        }
        if (left_ == Odds::likely || left_ == Odds::unlikely)
            voice(rows ? row_names_[0].text : rows_[0].cells[0].text, "column", rows, flag(!rows, columns));
        if (!rows && !columns && top_ == Odds::no && left_ == Odds::no && rows_.size() > 2 && width() > 2 &&
            Run(page_, without_first(rows_[0].cells)).counts && Run(page_, cells_down(rows_, 0, 1)).counts &&
            rows_[0].cells[1].text == rows_[1].cells[0].text)
            voice(top_text_, "row, like the first column,", false, "both");
        if (!rows) doubt_list_of_cells(page_, rows_, columns);
        if (rows && !columns && !is_spaced_) doubt_payoffs_in_names(page_, row_names_);
        const bool is_unmarked = !is_marked_ && (row_names_.empty() || column_names_.empty());
        doubt_names(page_, row_names_, "row", is_unmarked);
        doubt_names(page_, column_names_, "column", is_unmarked);
    }

    std::vector<Header> above_;   // Trimmed as the rows are.
    std::set<const Line*> used_;  // The lines above that are no titles.
    Odds left_ = Odds::no;
    std::string_view top_text_;
    Fields row_names_;
    Fields column_names_;
};

}  // namespace

void take_names(Page& page, Block& block, TableNames told) { NameTaker(page, block, told).take(); }

}  // namespace whowins::formats
