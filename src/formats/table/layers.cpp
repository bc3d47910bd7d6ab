// Three payoffs a cell make a game for Row, Column and Table, with a block for each strategy of Table.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"

namespace whowins::formats {
namespace {

/// A cell's payoffs as they are written, cut at the marks that a pair may have.
struct Tuple {
    explicit Tuple(std::string_view text) {
        const bool has_brackets =
            (text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'));
        if (has_brackets) text = trim(text.substr(1, text.size() - 2));
        may_be_one_number = has_thousands(plain_amount(text), ',') || has_thousands(plain_amount(text), ' ');
        for (const std::string_view some : {";", ", ", ",", " "}) {
            if (text.find(some) == nowhere || (some == " " && !has_brackets)) continue;
            mark = some;
            break;
        }
        for (std::size_t at = 0; !mark.empty() && (at = text.find(mark)) != nowhere;) {
            parts.push_back(trim(text.substr(0, at)));
            text = trim(text.substr(at + mark.size()));
        }
        parts.push_back(text);
        // In "(1,2, 3)" only the spacing is uneven.
        if (mark == ", " && parts.size() == 2) split_again();
    }

    void split_again() {
        for (const std::string_view part : std::exchange(parts, {})) {
            const bool is_one = has_thousands(plain_amount(part), ',');
            for (const std::string_view piece : is_one ? std::vector{part} : split(part, ','))
                parts.push_back(piece);
            is_uneven = is_uneven || parts.back().size() < part.size();
        }
    }

    std::string_view mark;
    std::vector<std::string_view> parts;
    bool may_be_one_number;
    bool is_uneven = false;  ///< It may also be a pair with a decimal comma.
};

bool has_several_payoffs(const Field& cell) { return is_amount(cell) && Tuple(cell.text).parts.size() > 1; }

// A blank line does not end a block whose rows have names, unless those start again.
bool starts_anew(const Page& page, const Block& block, const Line& line) {
    if (!has_several_payoffs(line.cells[0]) && line.cells[0].text != block.rows[0].cells[0].text)
        return false;
    const std::vector<std::string_view> between =
        split(page.written_between(block.rows.back().text, line.text), '\n');
    return between.size() > 2 &&
           std::any_of(between.begin() + 1, between.end() - 1,
                       [](std::string_view line) { return line.find_first_not_of(" \t,;\"") == nowhere; });
}

Rational read_part(const Page& page, const Field& cell, const Tuple& tuple, std::string_view part) {
    std::string plain = plain_amount(part);
    if (tuple.mark == ";" && has_thousands(plain, ',')) {
        page.refuse(part, fmt::format("the comma in '{}' may mark thousands or decimals", shorten(part)),
                    "remove it, or write a decimal point");
    }
    plain = replace_all(plain, ",", has_thousands(plain, ',') ? "" : ".");
    std::optional<Rational> value = parse_amount(page.source, page.span(cell.text), std::move(plain));
    if (!value) {
        page.refuse(part, fmt::format("'{}' is not a number", shorten(part)),
                    "a payoff reads 3, -0.5, 2/3, 58% or $10; symbols are for two players");
    }
    return std::move(*value);
}

void match_layers(const Page& page, const Block& first, const Block& block) {
    const std::string_view start = trim(block.rows[0].text);
    if (block.row_names.size() != first.row_names.size() ||
        block.column_names.size() != first.column_names.size()) {
        page.refuse(start,
                    fmt::format("this starts a {} × {} block after a {} × {} one", block.row_names.size(),
                                block.column_names.size(), first.row_names.size(), first.column_names.size()),
                    "give every block the same rows and columns, with blank lines only between blocks");
    }
    for (const auto names : {&Block::row_names, &Block::column_names}) {
        if (block.*names == first.*names || block.*names == Strings((block.*names).size())) continue;
        page.refuse(start,
                    fmt::format("this block's {} have other names than the first's",
                                names == &Block::row_names ? "rows" : "columns"),
                    "give every block the same names in the same order");
    }
}

// The corners if they differ, as "Row \ Column" would not; or else the lines above the blocks.
Strings names_of_layers(const Blocks& blocks) {
    for (const auto name : {&Block::corner, &Block::label}) {
        Strings names;
        std::set<std::string> distinct;
        for (const Block& block : blocks) {
            names.push_back((block.*name).empty() ? fmt::format("table {}", names.size() + 1) : block.*name);
            if (!(block.*name).empty()) distinct.insert(block.*name);
        }
        const auto unnamed = static_cast<std::size_t>(std::ranges::count(blocks, "", name));
        const bool may_lack_some = name == &Block::corner && unnamed < blocks.size();
        if (distinct.size() + (may_lack_some ? unnamed : 0) == blocks.size()) return names;
    }
    Strings names;
    while (names.size() < blocks.size()) names.push_back(fmt::format("table {}", names.size() + 1));
    return names;
}

}  // namespace

bool is_triple(const Field& cell) {
    if (!is_amount(cell)) return false;
    const Tuple tuple(cell.text);
    return tuple.parts.size() == 3 && !tuple.may_be_one_number && !tuple.is_uneven &&
           std::ranges::all_of(tuple.parts, looks_numeric);
}

Blocks find_layers(Page& page, std::vector<Line>& lines, char separator) {
    constexpr std::size_t most_sampled = 32;
    std::size_t triples = 0;
    std::size_t others = 0;
    for (const Line& line : std::span(lines).last(std::min(lines.size(), most_sampled))) {
        for (const Field& cell : std::span(line.cells).first(std::min(line.cells.size(), most_sampled))) {
            if (has_several_payoffs(cell) && !Tuple(cell.text).may_be_one_number)
                ++(is_triple(cell) ? triples : others);
        }
    }
    if (triples <= others) return {};
    Blocks blocks;
    std::vector<Line> words;
    for (Line& line : lines) {
        if (std::ranges::none_of(line.cells, is_filled)) continue;
        if (std::ranges::none_of(line.cells, has_several_payoffs)) {
            words.push_back(std::move(line));
            continue;
        }
        if (blocks.empty() || !words.empty() || starts_anew(page, blocks.back(), line))
            blocks.push_back({.above = std::exchange(words, {}), .separator = separator, .is_layer = true});
        blocks.back().rows.push_back(std::move(line));
        page.watch.advance();
    }
    for (const Line& note : words) page.enter(note.text, Role::aside);
    return blocks;
}

StrategicGame read_layers(Page& page, const Blocks& blocks) {
    const Block& first = blocks[0];
    if (blocks.size() == 1) {
        page.refuse(first.rows[0].cells[0].text,
                    "three payoffs a cell need several blocks, one for each strategy of the third player",
                    "add the other blocks below this one, with a blank line before each");
    }
    for (const Block& block : blocks) match_layers(page, first, block);
    StrategicGame game{first.title,
                       {"Row", "Column", "Table"},
                       {first.row_names, first.column_names, names_of_layers(blocks)},
                       {}};
    if (game.title == game.strategies[2][0]) game.title.clear();
    for (const Block& block : blocks) {
        for (std::size_t column = 0; column < first.column_names.size(); ++column) {
            for (const Line& row : block.rows) {
                const Field& cell = row.cells[column];
                const Tuple tuple(cell.text);
                if (tuple.parts.size() != 3) {
                    page.refuse(cell.text,
                                fmt::format("this cell has {}, but others have three",
                                            counted(cell.text.empty() ? 0 : tuple.parts.size(), "payoff")),
                                "give each cell the payoffs of Row, Column and Table, as in (3, 1, 2)");
                }
                for (const std::string_view part : tuple.parts)
                    game.payoffs.push_back(read_part(page, cell, tuple, part));
            }
            page.watch.advance();
        }
    }
    return game;
}

}  // namespace whowins::formats
