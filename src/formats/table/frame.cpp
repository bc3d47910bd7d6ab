#include "formats/table/frame.hpp"

#include <algorithm>

#include "formats/cell.hpp"

namespace whowins::formats {
namespace {

Fields first_two(Fields cells) {
    cells.resize(std::min<std::size_t>(cells.size(), 2));
    return cells;
}

}  // namespace

bool is_no_list_of_names(const Fields& names) {
    const auto is_unit = [](const Field& cell) {
        return std::string_view("([<").find(cell.text[0]) != nowhere
                   ? !cell.text.starts_with("[,")
                   : plain_amount(cell.text).empty() || cell.text == "%";
    };
    return all_are(names, is_unit) || (names.size() > 1 && count_distinct(names) == 1);
}

bool Frame::is_indented(const Line& line) const {
    const Line& row = rows_.back();
    const std::size_t indent = std::min(line.text.find_first_not_of(' '), line.text.size());
    const std::string_view first = row.cells[0].text;
    return is_spaced_ && first.data() >= row.text.data() &&
           indent >= display_width(row.text.substr(0, first.data() + first.size() - row.text.data()));
}

bool Frame::is_top_ruled_off() const {
    const auto is_ruled = [&](std::size_t row) {
        const std::string_view between =
            page_.written_between(rows_[row - 1].cells.back().text, rows_[row].cells[0].text);
        for (const std::string_view rule : {"--", "-|", "==", "─", "═", "\\hline", "\\midrule"}) {
            if (between.find(rule) != nowhere) return true;
        }
        return false;
    };
    return block_.above.empty() && rows_.size() > 2 && is_ruled(1) && !is_ruled(2);
}

Odds Frame::odds_for_top() {
    if (!may_name_columns()) return Odds::no;
    const Fields& top = rows_[0].cells;
    const bool is_short = top.size() + 1 == width() && top.size() + 1 == rows_[1].cells.size();
    if (top.size() != width() && !(is_short && may_name_rows())) return Odds::no;
    const bool is_headed = header_ && !header_->is_padded && header_->cells.size() > 1 &&
                           !is_prose(*header_->line, rows_.back()) &&
                           (is_plain_corner(header_->cells[0]) || !is_no_list_of_names(header_->cells)) &&
                           (is_filled(header_->cells[0]) ||
                            (width() > 2 && !is_no_list_of_names(without_first(header_->cells))));
    const bool is_surely_headed = is_headed && (!is_spaced_ || is_marked_ || is_indented(*header_->line));
    if (is_surely_headed || (header_ && width() == 2 && is_filled(top[0]) && !is_filled(header_->cells[0])))
        return Odds::no;
    const bool is_open = is_short || is_plain_corner(top[0]);
    if (told_ != TableNames::automatic)
        return is_open || !(is_headed || width() == 1) || !header_ ? Odds::yes : Odds::no;
    if (is_short && (!all_are(top, is_filled) || (is_name(top[0]) && is_amount(top.back())))) return Odds::no;
    const Fields left = cells_down(rows_, 0, 1);
    const Fields names = is_short ? top : without_first(top);
    if (width() > 1 && (is_open || (is_name(top[0]) && all_are(left, is_amount))))
        return odds_for_both(names, left, is_open);
    const bool has_corner = is_name(top[0]) && width() > 1;
    if (has_corner && !all_are(names, is_filled)) return Odds::no;
    const Odds odds = odds_of_names(
        page_, {has_corner ? names : top, has_corner ? without_first(rows_[1].cells) : rows_[1].cells,
                has_corner ? top.data() : nullptr, first_two(left), is_top_ruled_off(), rows_.size() - 1});
    return is_headed && odds == Odds::unlikely ? Odds::no : is_headed ? std::min(odds, Odds::likely) : odds;
}

// The corner is empty, missing or a word: either both edges hold names, or the first payoff is lost.
Odds Frame::odds_for_both(const Fields& top, const Fields& left, bool is_open) {
    const Field& corner = rows_[0].cells[0];
    const auto is_plausible = [&](const Fields& edge) {
        return Run(page_, edge).is_orderly() || std::any_of(edge.begin(), edge.end(), [](const Field& cell) {
                   return cell.quoted || (is_name(cell) && !is_missing(cell));
               });
    };
    const bool is_one_list = std::equal(top.begin(), top.end(), left.begin(), left.end(),
                                        [](const Field& a, const Field& b) { return a.text == b.text; }) &&
                             top.size() > 1 && count_distinct(top) == top.size();
    const bool frame_pairs = is_evident_pair(rows_[1].cells.back()) && !is_evident_pair(top.back());
    const bool are_plausible = is_one_list || (is_plausible(top) && is_plausible(left));
    const bool are_distinct = count_distinct(top) == top.size() && count_distinct(left) == left.size();
    Odds odds = Odds::no;
    if (frame_pairs) {
        odds = Odds::yes;
    } else if (!is_open) {
        if (has_slash(corner)) odds = are_plausible ? Odds::yes : Odds::likely;
        if (!has_slash(corner) && !is_missing(corner) &&
            (are_plausible || (is_heading_word(corner.text) && are_distinct)))
            odds = Odds::likely;
    } else if (all_are(left, is_name)) {
        // Otherwise this may be a row that has lost its name.
        const bool is_signed =
            std::any_of(top.begin(), top.end(), [](const Field& cell) { return cell.text.starts_with('-'); });
        odds = are_plausible || (count_distinct(top) == top.size() && (!is_signed || Run(page_, top).rises))
                   ? Odds::yes
                   : Odds::likely;
    } else {
        const bool is_written = top.size() < rows_[0].cells.size() && is_filled(corner);
        const bool is_lone_row = left.size() == 1 && top.size() == rows_[0].cells.size();
        odds = (are_plausible && !is_lone_row) || is_written ? Odds::yes
               : are_distinct                                ? Odds::likely
                                                             : Odds::no;
    }
    is_marked_ = is_marked_ || odds != Odds::no;
    both_in_doubt_ = odds == Odds::likely && !all_are(left, is_name);
    return odds;
}

Odds Frame::odds_for_left() {
    if (told_ != TableNames::automatic) return may_name_rows() ? Odds::yes : Odds::no;
    const Fields left = cells_down(rows_, 0);
    // Among triples, a lone number can only be a name.
    if (block_.is_layer && page_.number(left[0])) return Odds::yes;
    const bool has_corner = header_ && header_->cells.size() == width();
    if (is_marked_ || (has_corner && is_plain_corner(header_->cells[0]))) return Odds::yes;
    if (std::none_of(left.begin(), left.end(), is_amount))
        return !header_ && all_are(left, is_missing) ? Odds::no : Odds::yes;
    const Edge edge{left,
                    cells_down(rows_, 1),
                    has_corner && is_name(header_->cells[0]) ? header_->cells.data() : nullptr,
                    has_corner ? first_two(without_first(header_->cells)) : Fields(),
                    false,
                    width() - 1};
    const Odds odds = top_ == Odds::unlikely ? Odds::no : odds_of_names(page_, edge);
    return header_ && !has_corner ? std::max(odds, odds_from_short_header(left)) : odds;
}

// Words that are one fewer than the cells of a row may also be a title.
Odds Frame::odds_from_short_header(const Fields& left) const {
    const Line& line = *header_->line;
    const Run run(page_, left);
    const bool has_words = std::any_of(left.begin(), left.end(), is_name);
    if (header_->cells[0].quoted && (header_->cells.size() > 1 || left[0].quoted)) return Odds::yes;
    if (is_indented(line)) {
        const bool ends_with_rows = display_width(line.text) == display_width(rows_.back().text);
        return run.counts || (ends_with_rows && count_distinct(left) == left.size()) ? Odds::yes
               : header_->cells.size() > 1                                           ? Odds::unlikely
                                                                                     : Odds::no;
    }
    if (header_->cells.size() == 1) return Odds::no;
    if (is_spaced_ || header_->is_padded || is_prose(line, rows_.back())) {
        const bool is_like_title =
            has_word(line.text) && line.text.find("  ") == nowhere && !run.is_from_zero;
        return !run.is_series || left.size() < 2 ? Odds::no : is_like_title ? Odds::unlikely : Odds::likely;
    }
    return run.is_orderly() || has_words ? Odds::yes : Odds::likely;
}

}  // namespace whowins::formats
