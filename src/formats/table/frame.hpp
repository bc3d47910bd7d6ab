#pragma once

#include <optional>

#include "formats/table/edges.hpp"

namespace whowins::formats {

/// A line of words that has a name for each column, or that and a corner.
struct Header {
    const Line* line;
    Fields cells;
    bool is_padded = false;  ///< It is one short only because its last cell is empty.
};

/// "(EUR)", "<dbl>", "kg kg", or the column player's name over every column.
bool is_no_list_of_names(const Fields& names);

/// A block's rows under their header. It weighs what the layout says of the first row and column, and leaves
/// what their numbers say to edges.hpp.
class Frame {
protected:
    Frame(Page& page, Block& block, TableNames told)
        : page_(page), block_(block), rows_(block.rows), told_(told), is_spaced_(block.separator == ' ') {}

    [[nodiscard]] bool may_name_rows() const {
        return told_ != TableNames::columns && told_ != TableNames::none;
    }
    [[nodiscard]] bool may_name_columns() const {
        return told_ != TableNames::rows && told_ != TableNames::none;
    }
    [[nodiscard]] std::size_t width() const { return rows_.back().cells.size(); }
    /// Whether it starts to the right of the first column, as a printed frame's header does.
    [[nodiscard]] bool is_indented(const Line& line) const;

    /// Whether the first line with numbers names the columns.
    Odds odds_for_top();
    /// Whether the first column names the rows, once `top_` is known.
    Odds odds_for_left();

    Page& page_;
    Block& block_;
    std::vector<Line>& rows_;
    TableNames told_;
    bool is_spaced_;
    std::optional<Header> header_;
    bool is_marked_ = false;  ///< The layout has shown that the first column holds names.
    bool both_in_doubt_ = false;
    Odds top_ = Odds::no;

private:
    [[nodiscard]] bool is_top_ruled_off() const;
    Odds odds_for_both(const Fields& top, const Fields& left, bool is_open);
    [[nodiscard]] Odds odds_from_short_header(const Fields& left) const;
};

}  // namespace whowins::formats
