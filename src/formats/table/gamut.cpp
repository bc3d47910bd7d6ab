// GAMUT's default output has a cell on each line: "[1  2] : [ 0.0 3.5 ]" gives the players' strategies,
// counted from 1, and then their payoffs.
#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/table/table.hpp"
#include "model/players.hpp"

namespace whowins::formats {
namespace {

struct Listed {
    std::string_view line;
    Fields strategies;
    Fields payoffs;
};

std::optional<Listed> as_listed(const Page& page, std::string_view line) {
    line = trim(line);
    const std::size_t colon = line.find(':');
    if (colon == nowhere) return std::nullopt;
    Listed cell{line, {}, {}};
    for (auto [side, fields] : {std::pair(trim(line.substr(0, colon)), &cell.strategies),
                                std::pair(trim(line.substr(colon + 1)), &cell.payoffs)}) {
        if (!side.starts_with('[') || !side.ends_with(']')) return std::nullopt;
        *fields = page.cut(side.substr(1, side.size() - 2), ' ');
        if (!looks_numeric(fields->front().text) && fields == &cell.strategies) return std::nullopt;
    }
    return cell;
}

// A strategy's number is at most the number of cells.
std::size_t strategy_of(const Page& page, const Field& field, std::size_t cells) {
    const std::optional<Rational> number = is_natural(field.text) ? page.number(field) : std::nullopt;
    if (!number || *number < 1 || *number > cells)
        page.refuse(field.text, fmt::format("'{}' is not the number of a strategy", shorten(field.text)),
                    "count each player's strategies from 1, and list every cell");
    return static_cast<std::size_t>(number->small_parts().first) - 1;
}

// The comment "# Actions: 2 3" shows a file that was cut off after a whole column.
void require_stated_size(const Page& page, std::string_view comment, const StrategicGame& game) {
    if (!comment.starts_with("# Actions:")) return;
    Strings stated;
    Strings found;
    for (const Field& count : page.cut(comment.substr(comment.find(':') + 1), ' '))
        stated.emplace_back(count.text);
    for (const Strings& own : game.strategies) found.push_back(std::to_string(own.size()));
    if (stated != found && stated.size() == found.size())
        page.refuse(comment,
                    fmt::format("the cells make a {} game, and this line says otherwise", join(found, " × ")),
                    "list every cell");
}

}  // namespace

std::optional<StrategicGame> read_gamut(Page& page) {
    if (page.shape().find(']') == nowhere) return std::nullopt;
    std::vector<Listed> cells;
    std::vector<std::string_view> comments;
    std::vector<std::string_view> titles;
    constexpr std::size_t most_titles = 8;  // More would be the rows of some other table.
    for (const std::string_view line : page.lines()) {
        if (comment_mark(trim(line)) > 0 || line.starts_with("```")) {
            comments.push_back(trim(line));
            continue;
        }
        std::optional<Listed> cell = as_listed(page, line);
        if (!cell && cells.empty()) {
            titles.push_back(line);
            if (titles.size() > most_titles) return std::nullopt;
            continue;
        }
        const std::size_t players = (cells.empty() ? *cell : cells[0]).strategies.size();
        if (!cell || cell->strategies.size() != players || cell->payoffs.size() != players)
            page.refuse(
                trim(line),
                fmt::format("expected a strategy and a payoff for each of {}", counted(players, "player")),
                "write each cell as [1  2] : [ 0.0 3.5 ]");
        cells.push_back(std::move(*cell));
        if (cells.size() % 256 == 0) page.watch.advance(256);
    }
    if (cells.empty()) return std::nullopt;

    StrategicGame game;
    const std::size_t players = cells[0].strategies.size();
    if (players > most_players)
        page.source.fail(page.span(cells[0].line), too_many_players(), "", ErrorCode::limit);
    std::size_t count = 1;
    for (std::size_t player = 0; player < players; ++player) {
        std::size_t most = 0;
        for (const Listed& cell : cells)
            most = std::max(most, strategy_of(page, cell.strategies[player], cells.size()));
        if ((count *= most + 1) > cells.size())
            page.refuse(cells.back().line, "some cells are missing",
                        "list one for every choice of strategies");
        game.players.push_back(players != 2  ? fmt::format("Player {}", player + 1)
                               : player == 0 ? "Row"
                                             : "Column");
        game.strategies.emplace_back(most + 1);
    }
    game.payoffs.resize(count * players);
    std::vector<bool> is_given(count);
    for (const Listed& cell : cells) {
        std::size_t index = 0;
        for (std::size_t player = players; player-- > 0;)
            index = index * game.strategies[player].size() +
                    strategy_of(page, cell.strategies[player], cells.size());
        if (is_given[index]) page.refuse(cell.line, "this cell is listed twice", "keep one");
        is_given[index] = true;
        for (std::size_t player = 0; player < players; ++player) {
            const Field& payoff = cell.payoffs[player];
            std::optional<Rational> value = page.number(payoff);
            if (!value)
                page.refuse(payoff.text, fmt::format("'{}' is not a number", shorten(payoff.text)),
                            "a payoff reads 3, -0.5 or 2/3");
            game.payoffs[index * players + player] = std::move(*value);
        }
        page.watch.advance();
    }
    for (const Listed& cell : cells) page.enter(cell.line, Role::payoff);
    for (const std::string_view title : titles) page.enter(title, Role::aside);
    for (const std::string_view comment : comments) {
        page.enter(comment, Role::comment);
        require_stated_size(page, comment, game);
    }
    return game;
}

}  // namespace whowins::formats
