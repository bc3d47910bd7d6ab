#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>

#include "base/text.hpp"
#include "families/casino/roulette.hpp"
#include "numbers/parse.hpp"
#include "whowins/error.hpp"

namespace whowins::roulette {
namespace {

using Pockets = std::vector<int>;

bool is_red(int number) { return (number % 2 == 1) == (number <= 10 || (number >= 19 && number <= 28)); }

Pockets numbers_where(const std::function<bool(int)>& holds) {
    Pockets pockets;
    for (int number = 1; number <= 36; ++number) {
        if (holds(number)) pockets.push_back(number);
    }
    return pockets;
}

// Each block of so many streets and columns, on the grid of twelve streets of three.
std::vector<Pockets> blocks(int streets, int columns, std::vector<Pockets> more = {}) {
    for (int street = 0; street + streets <= 12; ++street) {
        for (int column = 0; column + columns <= 3; ++column) {
            more.push_back(numbers_where([&](int number) {
                const auto [down, across] = std::div(number - 1, 3);
                return down >= street && down < street + streets && across >= column &&
                       across < column + columns;
            }));
        }
    }
    return more;
}

// Each kind of bet with all its places.
std::map<std::string, std::vector<Pockets>> layout_of(Wheel wheel) {
    using Places = std::vector<Pockets>;
    const bool is_american = wheel == Wheel::american;
    const Places trios = is_american ? Places{{0, 1, 2}, {double_zero, 0, 2}, {double_zero, 2, 3}}
                                     : Places{{0, 1, 2}, {0, 2, 3}};
    const Pockets top = is_american ? Pockets{double_zero, 0, 1, 2, 3} : Pockets{0, 1, 2, 3};
    const Places zero_splits =
        is_american ? Places{{double_zero, 0}, {0, 1}, {0, 2}, {double_zero, 2}, {double_zero, 3}}
                    : Places{{0, 1}, {0, 2}, {0, 3}};
    const Places fours = blocks(4, 3);
    std::map<std::string, Places> layout{
        {"red", {numbers_where(is_red)}},
        {"black", {numbers_where(std::not_fn(is_red))}},
        {"odd", {numbers_where([](int number) { return number % 2 == 1; })}},
        {"even", {numbers_where([](int number) { return number % 2 == 0; })}},
        {"low", {blocks(6, 3).front()}},
        {"high", {blocks(6, 3).back()}},
        {"snake", {{1, 5, 9, 12, 14, 16, 19, 23, 27, 30, 32, 34}}},
        {"dozen", {fours[0], fours[4], fours[8]}},
        {"column", blocks(12, 1)},
        {"straight", blocks(1, 1, is_american ? Places{{0}, {double_zero}} : Places{{0}})},
        {"split", blocks(2, 1, blocks(1, 2, zero_splits))},
        {"street", blocks(1, 3, trios)},
        {"trio", trios},
        {"corner", blocks(2, 2, is_american ? Places{} : Places{top})},
        {"six-line", blocks(2, 3)},
        {"basket", trios},
        {is_american ? "top-line" : "first-four", {top}}};
    layout["basket"].push_back(top);
    if (is_american) layout["row"] = {zero_splits[0]};
    if (wheel != Wheel::triple_zero) return layout;
    // Casinos lay out the three zeros in different ways, so only straight bets cover them here.
    for (auto& [kind, places] : layout)
        std::erase_if(places, [](const Pockets& place) { return place[0] <= 0; });
    std::erase_if(layout, [](const auto& entry) { return entry.second.empty(); });
    layout["straight"] = blocks(1, 1, {{0}, {double_zero}, {triple_zero}});
    return layout;
}

std::string usual_name(const std::string& kind) {
    const std::map<std::string, std::string> names{
        {"line", "six-line"},        {"sixline", "six-line"}, {"double-street", "six-line"},
        {"square", "corner"},        {"single", "straight"},  {"number", "straight"},
        {"straight-up", "straight"}, {"five", "top-line"},    {"first-five", "top-line"},
        {"topline", "top-line"},     {"1-18", "low"},         {"19-36", "high"}};
    return names.contains(kind) ? names.at(kind) : kind;
}

Pockets read_pockets(std::string_view text, Wheel wheel) {
    Pockets pockets;
    const std::string spaced = replace_all(replace_all(text, ",", " "), "-", " -");
    for (std::string_view word : split(spaced, ' ')) {
        if (word.empty()) continue;
        if (!pockets.empty() && word.size() > 1 && word[0] == '-') word.remove_prefix(1);
        const bool is_number = word.size() <= 2 && std::all_of(word.begin(), word.end(), is_digit);
        const int pocket = word == "000"  ? triple_zero
                           : word == "00" ? double_zero
                           : is_number    ? std::stoi(std::string(word))
                                          : 37;
        if (pocket > 36 || pocket < lowest_pocket(wheel)) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("the {} wheel has no pocket '{}'", name_of(wheel), shorten(word)),
                        is_letter(word[0])            ? "name its pockets by number"
                        : wheel == Wheel::triple_zero ? "its pockets are 0, 00, 000 and 1 to 36"
                        : pocket == triple_zero       ? "--wheel triple-zero has it"
                        : wheel == Wheel::american    ? "its pockets are 0, 00 and 1 to 36"
                                                      : "its pockets are 0 to 36; --wheel american has 00");
        }
        pockets.push_back(pocket);
    }
    std::sort(pockets.begin(), pockets.end());
    return pockets;
}

}  // namespace

std::string name_of(Wheel wheel) {
    return std::array{"American", "European", "French", "triple-zero"}[static_cast<std::size_t>(wheel)];
}

std::string name_pockets(const std::vector<int>& pockets) {
    Strings names;
    for (const int pocket : pockets)
        names.push_back(pocket < 0 ? std::string(1 - pocket, '0') : std::to_string(pocket));
    return join(names, ",");
}

namespace {

Bet read_bet(const std::string& text, Wheel wheel) {
    const std::string written = lower_case(trim(text));
    const std::size_t colon = written.find_first_of(": ");
    std::string kind = usual_name(replace_all(written.substr(0, colon), "_", "-"));
    std::string numbers = colon == std::string::npos ? "" : written.substr(colon + 1);
    if (!kind.empty() && numbers.empty() && std::all_of(kind.begin(), kind.end(), is_digit))
        numbers = std::exchange(kind, "straight");

    const auto layout = layout_of(wheel);
    if (!layout.contains(kind)) {
        Strings kinds;
        for (const auto& entry : layout) kinds.push_back(entry.first);
        const std::string near = suggest(kind, kinds);
        throw Error(ErrorCode::bad_input,
                    fmt::format("the {} layout has no bet '{}'", name_of(wheel), shorten(kind)),
                    near.empty() ? "it has " + in_words(kinds, "and", kinds.size()) : near);
    }
    const std::vector<Pockets>& places = layout.at(kind);
    const Pockets pockets = read_pockets(numbers, wheel);
    if (pockets.empty() && (places.size() == 1 || kind == "basket")) return {kind, places.back()};
    if (kind == "dozen" || kind == "column") {
        if (pockets.size() == 1 && pockets[0] >= 1 && pockets[0] <= 3)
            return {fmt::format("{} {}", kind, pockets[0]), places[pockets[0] - 1]};
        throw Error(ErrorCode::bad_input, fmt::format("there is no {} '{}'", kind, shorten(numbers)),
                    fmt::format("write {0}:1, {0}:2 or {0}:3", kind));
    }
    // A block on the grid may be named by its lowest number, or by that and its highest.
    for (const Pockets& place : places) {
        const bool is_short = place.size() > 2 && place[0] > 0 && places.size() > 1 &&
                              (pockets == Pockets{place[0]} || pockets == Pockets{place[0], place.back()});
        if (pockets == place || is_short) return {kind + " " + name_pockets(place), place};
    }
    throw Error(ErrorCode::bad_input,
                pockets.empty() ? fmt::format("a {} bet needs its numbers", kind)
                                : fmt::format("{} is no {} on the {} layout", shorten(name_pockets(pockets)),
                                              kind, name_of(wheel)),
                places.size() == 1 ? "write just " + kind
                                   : fmt::format("name {}, as in {}:{}",
                                                 kind == "straight" ? "one pocket" : "numbers that touch",
                                                 kind, name_pockets(places[places.size() / 2])));
}

// A bet's numbers may follow it after blanks, so a number starts a bet only where none could take it.
Strings part_bets(const std::string& text) {
    Strings bets;
    bool takes_numbers = false;
    const std::string spaced = replace_all(replace_all(text, " =", "="), "= ", "=");
    for (const std::string_view word : split(spaced, ' ')) {
        if (word.empty()) continue;
        if (takes_numbers && !is_letter(word[0])) {
            bets.back().append(" ").append(word);
        } else {
            constexpr std::array even_money{"red", "black", "odd", "even", "low", "high"};
            bets.emplace_back(word);
            takes_numbers = is_letter(word[0]) && std::ranges::count(even_money, lower_case(word)) == 0;
        }
        takes_numbers = takes_numbers && word.find('=') == std::string_view::npos;
    }
    return bets.empty() ? Strings{""} : bets;
}

}  // namespace

std::vector<Wager> read_wagers(const std::string& text, Wheel wheel, const Number& usual_stake) {
    constexpr std::size_t most_bets = 1000;
    const Strings bets = part_bets(text);
    if (bets.size() > most_bets)
        throw Error(ErrorCode::limit, fmt::format("a spin takes at most {} bets", with_commas(most_bets)),
                    "add up the stakes on each place");
    std::vector<Wager> wagers;
    for (const std::string& written : bets) {
        const std::size_t equals = written.find('=');
        Wager& wager = wagers.emplace_back(Wager{read_bet(written.substr(0, equals), wheel), usual_stake});
        if (equals == std::string::npos) continue;
        const std::optional<Rational> stake =
            parse_rational(replace_all(written.substr(equals + 1), "$", ""));
        if (!stake || *stake <= 0)
            throw Error(ErrorCode::bad_input,
                        fmt::format("the stake in '{}' must be a positive number", shorten(written)),
                        "write the bets as in red=10 column:3=5");
        wager = {wager.bet, *stake, true};
    }
    return wagers;
}

}  // namespace whowins::roulette
