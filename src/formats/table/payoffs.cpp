// Commas, points and brackets mean different things in different countries and trades. One table keeps to one
// convention, so it is settled from all the cells before any is read.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"
#include "formats/tree_amounts.hpp"

namespace whowins::formats {
namespace {

bool is_bracketed(std::string_view text) {
    return (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
}
bool is_plain_pair(std::string_view text) { return is_bracketed(text) || text.find(", ") != nowhere; }
bool is_money(std::string_view text) { return has_currency(text) && has_thousands(plain_amount(text), ','); }

template <class Test>
bool any_cell(const Fields& cells, const Test& test) {
    return std::any_of(cells.begin(), cells.end(), [&](const Field& cell) { return test(cell.text); });
}

template <class Test>
bool every_cell(const Fields& cells, const Test& test) {
    return std::all_of(cells.begin(), cells.end(), [&](const Field& cell) { return test(cell.text); });
}

std::string_view after_comma(std::string_view text) { return text.substr(text.find(',') + 1); }

// In "58,3%" and "3,50 €" one unit serves both sides of the comma. "1,05" and "-0,5" are no pairs either.
bool is_no_pair(std::string_view text) {
    const std::string_view first = text.substr(0, text.find(','));
    const std::string_view second = after_comma(text);
    return has_currency(first) != has_currency(second) || first.ends_with('%') != second.ends_with('%') ||
           first == "-0" || (second.size() > 1 && second[0] == '0' && is_digit(second[1]));
}

// Pairs in which the second payoff is always a few digits, while the first is not, may be decimals.
bool resemble_decimals(const Fields& cells) {
    const std::size_t places = after_comma(cells[0].text).size();
    const auto has_digits = [](std::string_view text) {
        return is_natural(after_comma(text)) && text.find_first_of("./") == nowhere;
    };
    const auto has_same_places = [&](std::string_view text) { return after_comma(text).size() == places; };
    const auto has_quarters = [](std::string_view text) {
        return is_one_of(after_comma(text), {"5", "25", "75"});
    };
    if (cells.size() < 2 || !every_cell(cells, has_digits)) return false;
    const auto has_other_places = [&](std::string_view text) {
        return text.find(',') - (is_digit(text[0]) ? 0 : 1) != places;
    };
    const auto losses =
        std::count_if(cells.begin(), cells.end(), [](const Field& cell) { return !is_digit(cell.text[0]); });
    const auto ends_in_zero = [](std::string_view text) { return after_comma(text) == "0"; };
    return every_cell(cells, has_quarters) || losses > (any_cell(cells, ends_in_zero) ? 1 : 0) ||
           (every_cell(cells, has_same_places) && any_cell(cells, has_other_places));
}

// "3/1" is how some books write a pair, and nobody writes a fraction.
void doubt_fractions(Page& page, const Block& block) {
    const Field* odd = nullptr;
    for (const Line& row : block.rows) {
        for (const Field& cell : row.cells) {
            const std::size_t stroke = cell.text.find('/');
            if (stroke == nowhere || is_plain_pair(cell.text)) return;
            const std::string_view below = cell.text.substr(stroke + 1);
            if (odd == nullptr && (below == "1" || below == cell.text.substr(0, stroke))) odd = &cell;
        }
    }
    if (odd != nullptr && block.rows[0].cells[0].text.find("//") == nowhere)
        page.doubt(odd->text,
                   fmt::format("'{}' is read as a fraction, but may be a pair; write pairs as (3, 1), "
                               "or whole numbers without a stroke",
                               shorten(odd->text)));
}

// In "3;3,0;5" the semicolons may join pairs, and the commas separate them.
void doubt_swapped_marks(Page& page, const Block& block) {
    for (const Line& row : block.rows) {
        if (row.cells.size() < 3) return;
        for (std::size_t at = 0; at < row.cells.size(); ++at) {
            if ((row.cells[at].text.find(',') == nowhere) != (at == 0 || at + 1 == row.cells.size())) return;
        }
    }
    page.doubt(block.rows[0].cells[1].text,
               "the commas are read as decimal commas, but may separate pairs such as 3;1; say --comma "
               "decimal, or write pairs as (3, 1)");
}

[[noreturn]] void refuse_many_payoffs(const Page& page, const Field& cell, std::size_t count) {
    page.refuse(
        cell.text,
        fmt::format("'{}' has {}", shorten(cell.text),
                    count == 3 ? "three payoffs, but this is no table for three players"
                               : with_commas(count) + " payoffs, and a cell has at most three"),
        count == 3
            ? "three payoffs need several blocks, with three in every cell and a blank line between blocks"
            : "a table holds two or three players; write a game of more as a .nfg file");
}

}  // namespace

void refuse_spreadsheet_error(const Page& page, const Field& cell) {
    const bool is_hidden = cell.text.find_first_not_of('#') == nowhere;
    page.refuse(cell.text, fmt::format("'{}' is a spreadsheet's error", shorten(cell.text)),
                is_hidden ? "widen that column in the spreadsheet, and copy it again"
                          : "fix that cell's formula in the spreadsheet, and save it again");
}

PayoffReader::PayoffReader(Page& page, const Blocks& blocks, Comma told)
    : page_(page), separator_(blocks[0].separator), is_told_(told != Comma::automatic), comma_(told) {
    Fields bracketed;
    Fields with_commas;
    Fields with_groups;  // Points that may mark thousands.
    bool some_lack_commas = false;
    bool some_lack_points = false;
    bool points_are_decimal = false;
    for (const Block& block : blocks) {
        doubt_fractions(page, block);
        for (const Line& row : block.rows) {
            for (const Field& cell : row.cells) {
                const std::string_view text = cell.text;
                const bool has_comma = text.find(',') != nowhere;
                const bool has_point = text.find('.') != nowhere;
                some_lack_commas = some_lack_commas || (!has_comma && !text.empty());
                some_lack_points = some_lack_points || !has_point;
                if (text.find(')') != nowhere) bracketed.push_back(cell);
                if (has_comma && !is_plain_pair(text) && !is_money(text) && !may_be_loss(text) &&
                    looks_numeric(text))
                    with_commas.push_back(cell);
                if (!has_point || has_comma || points_are_decimal) continue;
                points_are_decimal = !has_thousands(plain_amount(text), '.');
                with_groups.push_back(cell);
            }
            page.watch.advance();
        }
    }
    if (!bracketed.empty()) settle_brackets(bracketed, blocks);
    if (!is_told_) settle_commas(with_commas, some_lack_commas);
    if (!is_told_ && comma_ == Comma::decimal && separator_ == ';') doubt_swapped_marks(page, blocks[0]);
    if (!with_groups.empty() && !points_are_decimal) settle_points(with_groups, some_lack_points);
}

// Accountants write a loss as (500) or (3,000).
void PayoffReader::settle_brackets(const Fields& cells, const Blocks& blocks) {
    if (comma_ == Comma::pair || !every_cell(cells, may_be_loss)) return;
    std::size_t count = 0;
    for (const Block& block : blocks) count += block.rows.size() * block.rows[0].cells.size();
    const auto is_no_pair_at_all = [](std::string_view text) {
        return std::count(text.begin(), text.end(), ',') != 1 || text.find(",0") != nowhere ||
               has_currency(text);
    };
    brackets_are_losses_ = is_told_ || cells.size() < count || any_cell(cells, is_no_pair_at_all);
    if (is_told_) return;
    page_.doubt(
        cells[0].text,
        fmt::format(fmt::runtime(brackets_are_losses_
                                     ? "'{}' is read as a loss, as in accounts, but may be meant as a pair; "
                                       "say --comma thousands to confirm, or write a pair as (3, 1)"
                                     : "'{}' is read as a pair, but may be a loss, as in accounts; say "
                                       "--comma pair to confirm, or else --comma thousands"),
                    shorten(cells[0].text)));
}

void PayoffReader::settle_commas(const Fields& cells, bool some_have_none) {
    const auto is_like_thousands = [](std::string_view text) {
        return has_thousands(plain_amount(text), ',');
    };
    const bool all_like_thousands = every_cell(cells, is_like_thousands);
    const auto is_long = [](std::string_view text) {
        return after_comma(text).find_first_of(",.") != nowhere;
    };
    comma_ = Comma::thousands;
    if (cells.empty() ||
        (all_like_thousands &&
         (brackets_are_losses_ || (some_have_none && (separator_ == ',' || any_cell(cells, is_long))))))
        return;
    for (const Field& cell : cells) {
        const auto commas = static_cast<std::size_t>(std::count(cell.text.begin(), cell.text.end(), ','));
        if (commas > 1 && !is_like_thousands(cell.text)) refuse_many_payoffs(page_, cell, commas + 1);
    }
    const std::string text = shorten(cells[0].text);
    const std::string pair = replace_all(text, ",", ", ");
    const std::string decimal = replace_all(text, ",", ".");
    if (!all_like_thousands && ((separator_ == ';' && some_have_none) || any_cell(cells, is_no_pair))) {
        comma_ = Comma::decimal;
        if (separator_ != ';' &&
            !every_cell(cells, [](std::string_view some) { return is_no_pair(some) && some[0] != '$'; }))
            page_.doubt(cells[0].text,
                        fmt::format("'{}' is read as the decimal {}, but may be the pair ({}); say "
                                    "--comma decimal to confirm, or else --comma pair",
                                    text, decimal, pair));
        return;
    }
    if (!all_like_thousands && !some_have_none && separator_ != ';') {
        comma_ = Comma::pair;
        if (resemble_decimals(cells))
            page_.doubt(cells[0].text,
                        fmt::format("'{}' is read as the pair ({}), but may be the decimal {}; say "
                                    "--comma pair to confirm, or else --comma decimal",
                                    text, pair, decimal));
        return;
    }
    page_.refuse(
        cells[0].text,
        fmt::format(
            "'{}' may be the pair ({}){} the decimal {}{}", text, pair, all_like_thousands ? "," : " or",
            decimal,
            all_like_thousands ? ", or " + replace_all(text, ",", "") + " with a thousands mark" : ""),
        "say which: --comma pair, --comma decimal or --comma thousands");
}

// Each of these cells has three digits after every point, as "1.200" has. A program that prints three decimal
// places prints them in every cell, and nobody prices goods in thousandths of a euro.
void PayoffReader::settle_points(const Fields& cells, bool some_have_none) {
    const bool is_certain =
        any_cell(cells, [](std::string_view text) { return text.find('.') != text.rfind('.'); });
    if (is_told_ || is_certain) {
        points_mark_thousands_ = is_told_ ? comma_ == Comma::decimal : true;
        return;
    }
    const bool is_priced = any_cell(cells, has_currency);
    const bool is_round = any_cell(cells, [](std::string_view text) { return text.ends_with('0'); });
    const bool is_doubtful = is_priced || (separator_ == ';' && (some_have_none || is_round)) ||
                             (some_have_none && is_round && separator_ != ',');
    if (comma_ == Comma::decimal || !is_doubtful) return;
    points_mark_thousands_ = any_cell(cells, [](std::string_view text) { return text.find("€") != nowhere; });
    const std::string whole = replace_all(plain_amount(cells[0].text), ".", "");
    page_.doubt(
        cells[0].text,
        points_mark_thousands_
            ? fmt::format("'{}' is read as {}, but the point may be a decimal point; say --comma decimal to "
                          "confirm, or else --comma thousands",
                          shorten(cells[0].text), whole)
            : fmt::format("'{}' is read as a decimal, but may be {}; say --comma thousands to confirm, or "
                          "else --comma decimal",
                          shorten(cells[0].text), whole));
}

std::pair<Rational, std::optional<Rational>> PayoffReader::read(const Field& cell) const {
    std::string_view text = cell.text;
    if (text.empty()) page_.refuse(text, "this cell is empty", "write 0 where nothing is paid");
    if (text.size() == 3 && text[0] == '0' && is_natural(text) && !cell.quoted && follows_digits(cell)) {
        page_.refuse(text,
                     fmt::format("'{}' looks like the end of a number that a thousands mark split", text),
                     "remove the thousands marks, or the leading zeros");
    }
    if (brackets_are_losses_ && may_be_loss(text)) {
        const std::string plain = plain_amount(text);
        return {-amount(cell, std::string_view(plain).substr(1, plain.size() - 2)), std::nullopt};
    }
    if (!is_plain_pair(text) &&
        (comma_ != Comma::pair || text.find(',') == nowhere || (!is_told_ && is_money(text))))
        return {amount(cell, text), std::nullopt};
    if (is_bracketed(text)) text = trim(text.substr(1, text.size() - 2));
    for (const std::string_view mark : {";", ", ", ",", " "}) {
        const std::size_t at = text.find(mark);
        if (at == nowhere) continue;
        const std::string_view second = trim(text.substr(at + 1));
        if (second.find(mark) != nowhere && looks_numeric(second) && !has_thousands(second, mark[0])) {
            std::vector<std::string_view> parts = split(text, mark[0]);
            std::erase(parts, "");
            if (parts.size() > 2) refuse_many_payoffs(page_, cell, parts.size());
        }
        return {amount(cell, text.substr(0, at)), amount(cell, second)};
    }
    page_.refuse(cell.text, fmt::format("'{}' is one number in brackets", shorten(cell.text)),
                 "write a loss with a minus, and a pair as (3, 1)");
}

// Between spaces, "007" may be a number padded like its neighbours.
bool PayoffReader::follows_digits(const Field& cell) const {
    const std::string_view before = page_.text().substr(0, page_.offset(cell.text));
    if (separator_ == ',' || before.ends_with(',')) return true;
    if (separator_ != ' ' || before.size() < 2 || !before.ends_with(' ')) return false;
    const std::string_view rest = before.substr(0, before.size() - 1);
    const std::string_view digits = rest.substr(rest.find_last_not_of("0123456789") + 1);
    return digits.size() == 1 || digits.size() == 2;
}

Rational PayoffReader::amount(const Field& cell, std::string_view text) const {
    std::string plain = plain_amount(text);
    if (points_mark_thousands_ && has_thousands(plain, '.')) plain = replace_all(plain, ".", "");
    if (comma_ == Comma::decimal && (is_told_ || !is_money(text))) {
        if (has_thousands(plain, '.') && plain.find(',') == nowhere) {
            page_.refuse(
                cell.text,
                fmt::format("beside decimal commas, the point in '{}' may mark thousands or decimals",
                            shorten(plain)),
                "remove it, or make it a comma");
        }
        plain = replace_all(has_thousands(plain, '.') ? replace_all(plain, ".", "") : plain, ",", ".");
    } else if (plain.find(',') != nowhere && has_thousands(plain, ',')) {
        plain = replace_all(plain, ",", "");
    }
    if (std::optional<Rational> value = parse_amount(page_.source, page_.span(cell.text), std::move(plain)))
        return std::move(*value);
    text = trim(text);
    if (is_spreadsheet_error(cell.text)) refuse_spreadsheet_error(page_, cell);
    const bool is_date =
        std::count(text.begin(), text.end(), '-') == 2 || std::count(text.begin(), text.end(), '/') == 2;
    const bool is_first = trim(page_.text().substr(0, page_.offset(cell.text))).empty();
    page_.refuse(
        cell.text, fmt::format("'{}' is not a number", shorten(text)),
        text.starts_with('#')          ? "a comment needs a line of its own"
        : text == "..." || text == "…" ? "the table was printed with a part left out; print it whole"
        : is_date && is_digit(text[0]) ? "a spreadsheet may have made a date of a fraction; type it as =1/2"
        : text.size() < 3 && is_symbol(text) && text != cell.text
            ? "if it is an amount, declare it in a line above the table: symbols " + std::string(text)
        : is_first && !is_amount(cell) ? "if the table has names, say where: --names rows, columns or both"
                                       : "a payoff reads 3, -0.5, 2/3, 58% or $10, and a pair (3, 1)");
}

}  // namespace whowins::formats
