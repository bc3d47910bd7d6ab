#include "formats/table/edges.hpp"

#include <set>

#include "formats/cell.hpp"

namespace whowins::formats {
namespace {

// Whether the corner is one more of the names beside it, as "Up" is beside "Down" and "r1" beside "r2".
bool is_like_neighbour(const Field& corner, const Field& neighbour) {
    const std::string own = lower_case(corner.text);
    const std::string other = lower_case(neighbour.text);
    const auto stem = [](const std::string& name) { return name.substr(0, name.size() - 1); };
    return (!own.empty() && !other.empty() && stem(own) == stem(other)) ||
           is_one_of(own, {"up", "top", "left", "high", "low", "cooperate", "heads", "rock", "hawk", "yes"});
}

Odds odds_from_corner(const Edge& edge, const Run& run) {
    const Field& corner = *edge.corner;
    if (has_slash(corner) && !has_slash(edge.neighbours[0])) {
        const std::string_view before = trim(corner.text.substr(0, corner.text.find('/')));
        const bool heads =
            corner.text.find(" / ") != nowhere || is_heading_word(before) || before.size() == 1;
        if (run.rises) return heads ? Odds::yes : run.is_orderly() ? Odds::likely : Odds::unlikely;
        return heads && count_distinct(edge.cells) == run.length ? Odds::likely : Odds::unlikely;
    }
    if (is_like_neighbour(corner, edge.neighbours[0])) return Odds::no;
    if (is_heading_word(corner.text))
        return count_distinct(edge.cells) == run.length && !edge.cells[0].text.starts_with('-')
                   ? Odds::likely
                   : Odds::unlikely;
    if (edge.is_ruled_off && run.is_series) return Odds::yes;
    if (edge.is_ruled_off && count_distinct(edge.cells) == run.length &&
        std::none_of(edge.cells.begin(), edge.cells.end(),
                     [](const Field& cell) { return cell.text.find_first_of("-(,") != nowhere; }))
        return run.rises ? Odds::likely : Odds::unlikely;
    // Counts under or beside a word that does not belong with its neighbours: "Troops, L, R".
    const bool are_counts = all_are(edge.cells, [](const Field& cell) { return is_natural(cell.text); }) &&
                            count_distinct(edge.cells) == run.length;
    const bool stands_apart =
        edge.neighbours.size() > 1 && is_like_neighbour(edge.neighbours[0], edge.neighbours[1]);
    const bool is_small_double = run.length == 2 && !run.counts && edge.cells[1].text.size() == 1;  // 2, 4
    const bool is_telling = (run.is_series && !is_small_double) ||
                            (are_counts && (stands_apart || (run.rises && run.length > 2)));
    // Nobody writes a table for a player who has no choice.
    return is_telling && run.length > 1 && edge.depth > 1 ? Odds::unlikely : Odds::no;
}

}  // namespace

Run::Run(const Page& page, const Fields& cells) : length(cells.size()) {
    std::vector<Rational> values;
    for (const Field& cell : cells) {
        std::optional<Rational> value = page.number(cell);
        if (!value || (!values.empty() && *value <= values.back())) return;
        values.push_back(std::move(*value));
    }
    if (values.empty()) return;
    rises = true;
    const Rational step = length > 1 ? values[1] - values[0] : Rational(1);
    bool is_even = true;
    for (std::size_t at = 1; at < length; ++at) is_even = is_even && values[at] - values[at - 1] == step;
    const bool are_whole = all_are(cells, [](const Field& cell) { return is_natural(cell.text); });
    counts = are_whole && is_even && step == 1 && values[0] <= 1;
    is_from_zero = counts && values[0] == 0;
    is_years = are_whole && values[0] >= 1900 && values.back() <= 2100;
    is_series = counts || is_years || (is_even && values[0] >= 0 && (length > 2 || step == values[0]));
}

std::size_t count_distinct(const Fields& cells) {
    std::set<std::string_view> texts;
    for (const Field& cell : cells) texts.insert(cell.text);
    return texts.size();
}

bool is_plain_corner(const Field& cell) {
    const std::size_t stroke = cell.text.find('\\');
    return cell.text.empty() || cell.text == "#" || cell.text.starts_with("Unnamed:") ||
           (stroke != nowhere && stroke > 0 && !is_amount(cell));
}

bool has_slash(const Field& cell) {
    return cell.text.find('/') != nowhere && is_name(cell) && !is_missing(cell);
}

bool is_heading_word(std::string_view text) {
    std::string word = lower_case(plain_amount(text));
    if (word.ends_with('s') || word.ends_with(':')) word.pop_back();
    return is_one_of(
        word, {"strategy", "strategie", "plan",     "action",      "option", "choice",   "move",     "player",
               "payoff",   "name",      "label",    "row",         "id",     "index",    "no.",      "number",
               "year",     "price",     "quantity", "bid",         "level",  "decision", "scenario", "state",
               "case",     "effort",    "finger",   "alternative", "me",     "demand",   "order",    "guess",
               "player 1", "player a",  "p1",       "date",        "rate",   "cost",     "size"});
}

bool is_evident_pair(const Field& cell) {
    return cell.text.find(", ") != nowhere ||
           (cell.text.starts_with('[') && cell.text.find(',') != nowhere) ||
           (cell.text.starts_with('(') && cell.text.find(',') != nowhere && !may_be_loss(cell.text));
}

Odds odds_of_names(const Page& page, const Edge& edge) {
    if (edge.corner != nullptr && is_plain_corner(*edge.corner)) return Odds::yes;
    const auto only_edge_has = [&](const auto& trait) {
        return all_are(edge.cells, trait) && std::none_of(edge.inner.begin(), edge.inner.end(), trait);
    };
    const Run run(page, edge.cells);
    const bool is_long = run.length > 1;
    // R quotes names and not payoffs; and beside pairs, single numbers can only be names.
    if (is_long && (only_edge_has([](const Field& cell) { return cell.quoted && is_natural(cell.text); }) ||
                    (only_edge_has([](const Field& cell) { return !is_evident_pair(cell); }) &&
                     count_distinct(edge.cells) == run.length && (run.rises || edge.corner != nullptr))))
        return Odds::yes;
    Odds odds = edge.corner != nullptr ? odds_from_corner(edge, run) : Odds::no;
    if (!is_long || !run.rises || odds >= Odds::likely) return odds;
    if (only_edge_has([](const Field& cell) { return cell.text.ends_with('.'); })) return Odds::likely;
    const Run inner(page, edge.inner);
    const auto has_four_digits = [](const Field& cell) {
        return cell.text.size() >= 4 && is_natural(cell.text);
    };
    if (run.is_years && std::none_of(edge.inner.begin(), edge.inner.end(), has_four_digits))
        return Odds::likely;
    // Payoffs that are all in even steps are somebody's example.
    if (inner.is_series || (run.counts && inner.rises && run.length > 3))
        return edge.corner != nullptr && (has_slash(*edge.corner) || is_heading_word(edge.corner->text))
                   ? odds
                   : Odds::no;
    const auto has_unit = [](const Field& cell) {
        return cell.text.ends_with('%') || has_currency(cell.text);
    };
    const bool is_set_apart =
        (edge.is_ruled_off && !edge.cells[0].text.starts_with('-')) ||
        (run.is_series && only_edge_has([&](const Field& cell) { return !has_unit(cell); })) ||
        (run.counts && only_edge_has([](const Field& cell) { return is_natural(cell.text); }) &&
         all_are(edge.inner, [](const Field& cell) { return cell.text.find('.') != nowhere; }));
    // In a small game, 1, 2, 3 are common payoffs.
    const bool is_index =
        run.counts && edge.depth > 1 &&
        (run.length > 3 || (run.length == 3 && run.is_from_zero && edge.depth == run.length));
    return is_set_apart || is_index ? Odds::unlikely : odds;
}

}  // namespace whowins::formats
