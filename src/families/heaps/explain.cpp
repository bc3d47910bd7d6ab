#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "families/heaps/solved_heaps.hpp"
#include "numbers/show.hpp"

namespace whowins::heaps {
namespace {

// What fits a line beside a heap and its value.
constexpr std::size_t most_bits_shown = 48;
constexpr std::size_t last_bits_shown = 32;

Table binary_sum(const Heaps& heaps, const Verdict& verdict) {
    std::size_t width = 1;
    for (const mpz_class& value : verdict.values)
        width = std::max(width, mpz_sizeinbase(value.get_mpz_t(), 2));
    const auto binary = [&](const mpz_class& value) {
        const std::string digits = fmt::format("{:0>{}}", value.get_str(2), width);
        return width <= most_bits_shown ? digits : "..." + digits.substr(width - last_bits_shown);
    };
    Table table{{"heap", "Grundy value", "in binary"}, {}, "r"};
    for (std::size_t index = 0; index < heaps.size(); ++index) {
        table.rows.push_back(
            {show_whole(heaps[index]), show_whole(verdict.values[index]), binary(verdict.values[index])});
    }
    table.rows.push_back({{"xor", Tone::strong},
                          {show_whole(verdict.total), Tone::strong},
                          {binary(verdict.total), Tone::strong}});
    return table;
}

}  // namespace

Table SolvedHeaps::table_of_heaps(std::uint64_t last) const {
    constexpr std::size_t most_moves = 4;
    const bool splits = question_.rule.splits();
    Table table{{"heap"}, {{"result"}}, "lr", true};
    if (shows_values()) table.rows.push_back({"Grundy"});
    const std::size_t first_move_row = table.rows.size();
    for (std::uint64_t heap = 0; heap <= last; ++heap) {
        const Verdict verdict = solver_.judge({from_word(heap)}, most_moves);
        table.header.push_back(std::to_string(heap));
        table.rows[0].emplace_back(verdict.wins ? "W" : "L", verdict.wins ? Tone::green : Tone::red);
        if (shows_values()) table.rows[1].emplace_back(verdict.total.get_str());
        for (std::size_t index = 0; index < verdict.moves.size() + (verdict.more ? 1 : 0); ++index) {
            if (first_move_row + index == table.rows.size())
                table.rows.push_back({index > 0 ? "" : splits ? "leave" : "take"});
            std::vector<Cell>& cells = table.rows[first_move_row + index];
            cells.resize(heap + 1);
            const HeapMove* move = index < verdict.moves.size() ? &verdict.moves[index] : nullptr;
            cells.emplace_back(move == nullptr       ? "..."
                               : !splits             ? move->take.get_str()
                               : move->leave.empty() ? "0"
                                                     : join(shown(move->leave), "+"));
        }
    }
    return table;
}

void SolvedHeaps::explain_mex(Document& document) const {
    constexpr std::uint64_t last_worked = 8;
    const auto value_of = [&](std::uint64_t heap) {
        return heap == 0 ? mpz_class(0) : solver_.grundy_value(from_word(heap));
    };
    Table table{{"heap", "can leave", "their values", "mex"}, {}, "rllr"};
    table.caption = "For the first heaps, the least missing value, or mex, is found thus:";
    for (std::uint64_t heap = 0; heap <= std::min(last_worked, solver_.last_known); ++heap) {
        Strings results;
        std::set<mpz_class> values;
        question_.rule.for_each_move(heap, [&](std::uint64_t /*take*/, std::uint64_t smaller,
                                               std::uint64_t larger) {
            results.push_back(smaller == 0 ? std::to_string(larger) : fmt::format("{}+{}", smaller, larger));
            values.insert(value_of(smaller) ^ value_of(larger));
        });
        table.rows.push_back({std::to_string(heap),
                              results.empty() ? "no move" : join(results),
                              "{" + join(shown(Heaps(values.begin(), values.end()))) + "}",
                              {value_of(heap).get_str(), Tone::strong}});
    }
    document.add(std::move(table));
}

void SolvedHeaps::explain_period(Document& document) const {
    const HeapRule& rule = question_.rule;
    const bool of_values = solver_.grundy_period.has_value() && !question_.misere;
    const std::optional<Period> repeats = of_values ? solver_.grundy_period : solver_.outcome_period;
    if (rule.kind == HeapRule::Kind::nim || !repeats) return;
    const auto [start, length] = *repeats;
    const std::uint64_t reach = std::max<std::uint64_t>(rule.largest_take(), 1);
    const char* what = of_values ? "Grundy value" : "result";
    document.heading("Why it repeats");
    if (solver_.method == Solver::Method::kayles) {
        document.say(
            "Sibert and Conway proved that misere Kayles differs from normal play only where no heap is "
            "above 25. In normal play "
            "every heap but 0 is a win: take from its middle, then mirror the opponent.");
    } else if (rule.splits()) {
        const std::uint64_t from = std::max<std::uint64_t>(start, 1);
        document.say(fmt::format(
            "Each heap from {} to {} has the Grundy value of the heap {} above it. No move takes more than "
            "{}, so any move from a still "
            "larger heap leaves one part that can be made {} smaller without changing its value. By "
            "induction the period "
            "goes on forever (Guy and Smith).",
            from, 2 * from + length + rule.largest_take() - 1, length, rule.largest_take(), length));
    } else {
        const std::uint64_t from = rule.only_subtracts() ? start : std::max<std::uint64_t>(start, 1);
        document.say(fmt::format(
            "No move takes more than {0}, so a heap's {1} depends only on the {0} below it. Heaps {2} to {3} "
            "have the same {1}s as heaps "
            "{4} to {5}. So the next heaps agree too, and the next, forever: the period is {6}, from heap "
            "{7} on.",
            reach, what, from + length, from + length + reach - 1, from, from + reach - 1, length, start));
    }
    Strings places;
    for (const mpz_class& heap : question_.heaps) {
        if (is_below(heap, start + length) || length == 1) continue;
        const std::uint64_t like = start + remainder_of(heap - from_word(start), length);
        places.push_back(fmt::format("{}, so it is like heap {}: {}", division_in_words(heap, length), like,
                                     of_values
                                         ? "Grundy value " + show_whole(solver_.grundy_value(from_word(like)))
                                     : solver_.loses(like) ? "L"
                                                           : "W"));
    }
    if (!places.empty()) document.show(std::move(places));
}

void SolvedHeaps::explain_sum(Document& document) const {
    if (verdict_.values.size() < 2) return;
    document.heading("The sum of the heaps");
    document.say(
        "Write the Grundy values in binary, and add each column without carrying. That is their xor.");
    document.add(binary_sum(question_.heaps, verdict_));
    if (verdict_.moves.empty())
        return document.say(
            verdict_.wins ? "No move is left."
                          : "Any move changes one value, and the opponent can always restore the balance.");
    const HeapMove& move = verdict_.moves[0];
    mpz_class after = 0;
    for (const mpz_class& part : move.leave) after ^= solver_.grundy_value(part);
    document.say(fmt::format("To win, {}. That changes its value from {} to {}, and the xor to {}.",
                             move_in_words(question_, move), show_whole(verdict_.values[move.heap]),
                             show_whole(after),
                             show_whole(verdict_.total ^ verdict_.values[move.heap] ^ after)));
}

Document SolvedHeaps::explanation() const {
    const HeapRule& rule = question_.rule;
    constexpr std::uint64_t most_columns = 100;
    const std::optional<Period> repeats = period();
    // Enough to show the window that proves the period, and two whole laps.
    const std::uint64_t wanted =
        rule.kind == HeapRule::Kind::nim ? 8
        : !repeats                       ? 30
                   : repeats->start + repeats->length + std::max(repeats->length, rule.largest_take());
    Document document;
    document.heading("One heap at a time");
    document.say(fmt::format(
        "Work upward from 0. A heap with no move is {} for the player to move. Any other is a win (W) if "
        "some move leaves "
        "a loss (L); those moves stand beneath it.{}",
        question_.misere ? "a win" : "a loss",
        shows_values()
            ? " A heap's Grundy value is the least number that is not the value of anything it can move to; "
              "two heaps have the xor of their values. It is 0 exactly at the losses."
            : ""));
    document.add(table_of_heaps(std::min({wanted, most_columns, solver_.last_known})));
    if (shows_values()) explain_mex(document);
    if (question_.heaps.size() > 1 || repeats) document.say(pattern_in_words(question_, solver_) + ".");
    explain_period(document);
    explain_sum(document);
    return document;
}

Figure SolvedHeaps::figure(bool /*as_graph*/) const {
    constexpr std::uint64_t most_points = 4000;
    const std::optional<Period> repeats = period();
    const std::uint64_t usual = repeats ? std::max<std::uint64_t>(repeats->start + 3 * repeats->length, 30)
                                : question_.rule.kind == HeapRule::Kind::nim ? 20
                                                                             : 500;
    const std::uint64_t last = std::min(question_.up_to.value_or(usual), solver_.last_known);
    const std::uint64_t stride = 1 + last / most_points;
    Plot plot{"heap",
              shows_values() ? "Grundy value" : "1 is a win, 0 a loss",
              {{"win", Tone::blue, false}, {"loss", Tone::red, false}}};
    for (std::uint64_t heap = 0; heap <= last; heap += stride) {
        const bool loses = solver_.loses(heap);
        plot.series[loses ? 1 : 0].points.push_back(
            {static_cast<double>(heap), shows_values() ? solver_.grundy_value(from_word(heap)).get_d()
                                        : loses        ? 0
                                                       : 1});
    }
    plot.caption = question_.rule.in_words() + (question_.misere ? "; misere play." : "; normal play.");
    if (stride > 1) plot.caption += fmt::format(" One heap in {} is drawn.", with_commas(stride));
    if (!repeats) return plot;
    plot.caption +=
        fmt::format(" Period {} from heap {} on, proved; a dashed line begins each of its first laps.",
                    repeats->length, repeats->start);
    for (std::uint64_t lap = 0; lap < 8 && repeats->start + lap * repeats->length <= last; ++lap) {
        plot.marks.push_back(static_cast<double>(repeats->start + lap * repeats->length) - 0.5);
    }
    return plot;
}

}  // namespace whowins::heaps
