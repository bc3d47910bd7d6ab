// A table that was worked on often ends in rows or columns that sum up the others. One is dropped only if
// both its name and its numbers say so, and always with a warning; either sign alone is a warning too.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

enum class Summary { none, total, any, mean, least, most, chances };

// pandas calls its margins "All", whatever they hold.
Summary summary_named(const std::string& name) {
    std::string words = lower_case(name);
    std::replace_if(
        words.begin(), words.end(), [](char letter) { return !is_letter(letter); }, ' ');
    if (trim(words) == "all" || name == "Σ") return Summary::any;
    for (const std::string_view word : split(words, ' ')) {
        if (is_one_of(word,
                      {"total", "totals", "sum", "sums", "subtotal", "gesamt", "summe", "totale", "totaal"}))
            return Summary::total;
        if (is_one_of(word, {"mean", "means", "average", "avg", "expected"})) return Summary::mean;
        if (is_one_of(word, {"prob", "probability", "probabilities"})) return Summary::chances;
        if (word == "worst" || word == "maximin" || word == "minimax") return Summary::any;
        if (word.ends_with("min") || word.ends_with("mins") || word.starts_with("minim"))
            return Summary::least;
        if (word.ends_with("max") || word.ends_with("maxs") || word.starts_with("maxim"))
            return Summary::most;
    }
    return Summary::none;
}

bool is_only_a_total(const std::string& name) {
    return is_one_of(lower_case(name), {"total", "totals", "sum", "grand total", "subtotal", "row total",
                                        "column total", "total:"});
}

// Side 0 is the rows, and side 1 the columns. A "line" is a row or a column.
class Margins {
public:
    Margins(Page& page, Block& block, const PayoffReader& reader)
        : page_(page), block_(block), reader_(reader), names_{&block.row_names, &block.column_names} {}

    void drop() {
        for (const std::size_t side : {0, 1}) {
            kept_[side] = names_[side]->size();
            while (kept_[side] > least_summed && summary(side, kept_[side] - 1) != Summary::none)
                --kept_[side];
        }
        // A line that turns out to be a strategy changes what the others must sum up.
        for (bool changed = true; changed;) {
            changed = false;
            for (const std::size_t side : {0, 1}) {
                const bool is_strategy = kept_[side] < names_[side]->size() &&
                                         !sums_up(side, kept_[side], summary(side, kept_[side]));
                if (is_strategy) ++kept_[side];
                changed = changed || is_strategy;
            }
        }
        for (const std::size_t side : {0, 1}) voice(side);
        block_.rows.resize(kept_[0]);
        for (Line& row : block_.rows) row.cells.resize(kept_[1]);
        for (const std::size_t side : {0, 1}) names_[side]->resize(kept_[side]);
    }

private:
    static constexpr std::size_t least_summed = 2;

    [[nodiscard]] Summary summary(std::size_t side, std::size_t line) const {
        constexpr std::size_t most_margins = 6;  // Each costs a pass over the table.
        const Strings& names = *names_[side];
        if (line == 0 || line + most_margins < names.size()) return Summary::none;
        // Games are worked with the rows' minima and the columns' maxima. A lone row "min" or column "max" is
        // more likely the end of a scale.
        const Summary kind = summary_named(names[line]);
        const Summary usual = side == 0 ? Summary::most : Summary::least;
        const Summary unusual = side == 0 ? Summary::least : Summary::most;
        const bool has_partner = summary_named(names[line - 1]) == usual ||
                                 (line + 1 < names.size() && summary_named(names[line + 1]) == usual);
        return kind == unusual && !has_partner &&
                       lower_case(names[line]).find(side == 0 ? "col" : "row") == nowhere
                   ? Summary::none
                   : kind;
    }

    [[nodiscard]] const Field& cell(std::size_t side, std::size_t line, std::size_t along) const {
        return side == 0 ? block_.rows[line].cells[along] : block_.rows[along].cells[line];
    }

    // Whether the line holds that summary of the kept lines before it.
    [[nodiscard]] bool sums_up(std::size_t side, std::size_t line, Summary kind) const {
        if (kind == Summary::any) {
            const std::array kinds{Summary::total, Summary::mean, Summary::least, Summary::most};
            return std::any_of(kinds.begin(), kinds.end(),
                               [&](Summary some) { return sums_up(side, line, some); });
        }
        const std::size_t count = std::min(line, kept_[side]);
        Rational chances;
        for (std::size_t along = 0; along < kept_[1 - side]; ++along) {
            if (!is_filled(cell(side, line, along))) return false;
            const Rational written = reader_.read(cell(side, line, along)).first;
            chances += written;
            if (kind == Summary::chances) continue;
            Rational found;
            for (std::size_t other = 0; other < count; ++other) {
                const Rational value = reader_.read(cell(side, other, along)).first;
                found = other == 0               ? value
                        : kind == Summary::least ? std::min(found, value)
                        : kind == Summary::most  ? std::max(found, value)
                                                 : found + value;
            }
            page_.watch.advance();
            if (kind == Summary::mean) found /= count;
            // A mean may have been rounded, to one decimal place at the worst.
            const Rational slack =
                kind == Summary::mean && !written.is_whole() ? Rational(1, 20) : Rational();
            if (written < found - slack || written > found + slack) return false;
        }
        return kind != Summary::chances || chances == 1;
    }

    // In the game 1 0, 0 1, 1 1 the last row is the sum of the others, but nothing was added up.
    [[nodiscard]] bool adds_anything(std::size_t side, std::size_t line) const {
        for (std::size_t along = 0; along < kept_[1 - side]; ++along) {
            std::size_t terms = 0;
            for (std::size_t other = 0; other < line; ++other)
                terms += reader_.read(cell(side, other, along)).first != 0 ? 1 : 0;
            if (terms > 1) return true;
        }
        return false;
    }

    void voice(std::size_t side) {
        const Strings& names = *names_[side];
        const char* noun = side == 0 ? "row" : "column";
        const auto at = [&](std::size_t line) { return cell(side, line, 0).text; };
        for (std::size_t line = 0; line < names.size(); ++line) {
            if (line >= kept_[side]) {
                page_.doubt(at(line),
                            fmt::format("the {} '{}' is left out, as it sums up the others; delete it, "
                                        "or if it is a strategy, give it another name",
                                        noun, shorten(names[line])));
            } else if (line + 1 == names.size() && is_only_a_total(names[line])) {
                page_.refuse(
                    at(line),
                    fmt::format("the last {} is named '{}', so it may be no strategy", noun, names[line]),
                    "remove it, or if it is a strategy, give it another name");
            } else if (is_only_a_total(names[line]) ||
                       (line == 0 && summary_named(names[line]) == Summary::chances) ||
                       summary(side, line) == Summary::chances ||
                       (names[line] == "All" && line + 1 == names.size() &&
                        names_[1 - side]->back() == "All")) {
                page_.doubt(at(line),
                            fmt::format("the {} '{}' is read as a strategy, but may be none; delete it, "
                                        "or give it another name",
                                        noun, shorten(names[line])));
            }
        }
        const std::size_t last = names.size() - 1;
        // Two sums of small numbers agree by chance too often, and totals stand under a table more than
        // beside it.
        const std::size_t least_sums = side == 1 && !has_word(names[last]) ? 3 : 2;
        if (kept_[side] == names.size() && last >= least_summed && kept_[1 - side] >= least_sums &&
            !reader_.read(cell(side, 0, 0)).second && sums_up(side, last, Summary::total) &&
            adds_anything(side, last)) {
            page_.doubt(at(last),
                        fmt::format("the last {} is read as a strategy, but equals the total of the "
                                    "others; delete it, or if it is a strategy, move it",
                                    noun));
        }
    }

    Page& page_;
    Block& block_;
    const PayoffReader& reader_;
    std::array<Strings*, 2> names_;
    std::array<std::size_t, 2> kept_{};
};

}  // namespace

void drop_margins(Page& page, Block& block, const PayoffReader& reader) {
    Margins(page, block, reader).drop();
}

}  // namespace whowins::formats
