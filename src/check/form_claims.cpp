#include "check/form_claims.hpp"

#include <algorithm>
#include <string>

#include "check/failure.hpp"
#include "numbers/parse.hpp"

namespace whowins::check {
namespace {

/// "1/2", "vv" and "*3" from "1/2vv*3".
std::tuple<Rational, std::int64_t, std::uint32_t> read_sum(std::string_view text) {
    const std::string_view number = text.substr(0, text.find_first_of("^v*"));
    const std::string_view arrows = text.substr(number.size(), text.substr(number.size()).find('*'));
    const std::string_view star = text.substr(number.size() + arrows.size());
    // A sign is repeated, or followed by its count.
    const auto count = [](std::string_view signs) -> std::int64_t {
        return signs.size() > 1 && signs[1] != signs[0] ? std::stoll(std::string(signs.substr(1)))
                                                        : std::ssize(signs);
    };
    const std::optional<Rational> amount = number.empty() ? Rational() : parse_rational(number);
    if (!amount || text.empty()) fail("a form cannot be read");
    return {*amount, arrows.starts_with('v') ? -count(arrows) : count(arrows),
            static_cast<std::uint32_t>(count(star))};
}

}  // namespace

bool FormChecker::confirm_value(KeyView position, std::string_view form) {
    const Id start = add_position({position.begin(), position.end()});
    const Id claimed = read_form(form);
    return std::ranges::all_of(std::array{0, 1}, [&](int side) {
        const std::optional<bool> wins = wins_difference(start, claimed, side);
        if (wins.value_or(false)) fail("a position is not equal to its form");
        return wins.has_value();
    });
}

bool FormChecker::confirm_winners(KeyView position, std::array<bool, 2> starter_wins) {
    const Id start = add_position({position.begin(), position.end()});
    return std::ranges::all_of(std::array{0, 1}, [&](int side) {
        const std::optional<bool> wins = wins_difference(start, add_sum({}), side);
        if (wins && *wins != starter_wins.at(side)) fail("a search finds another winner");
        return wins.has_value();
    });
}

FormChecker::Id FormChecker::add_position(Key key) {
    set_mover_(key, 0);
    const auto [entry, is_new] =
        position_ids_.try_emplace(std::move(key), static_cast<Id>(positions_.size()));
    if (is_new) positions_.push_back({&entry->first});
    return entry->second;
}

FormChecker::Id FormChecker::add_sum(Sum sum) {
    const auto [entry, is_new] = sum_ids_.try_emplace(std::move(sum), static_cast<Id>(forms_.size()));
    if (is_new) forms_.push_back({&entry->first});
    return entry->second;
}

FormChecker::Id FormChecker::read_form(std::string_view text) {
    struct Braces {
        Options options{};
        int side = 0;
    };
    std::vector<Braces> open(1);
    while (!text.empty()) {
        const std::size_t length = std::min(text.find_first_of("{,|}"), text.size());
        std::optional<Id> finished;
        if (length > 0) {
            finished = add_sum(read_sum(text.substr(0, length)));
        } else if (text[0] == '{') {
            open.emplace_back();
        } else if (text[0] == '|') {
            open.back().side = 1;
        } else if (text[0] == '}' && open.size() > 1) {
            const auto [entry, is_new] =
                braces_ids_.try_emplace(open.back().options, static_cast<Id>(forms_.size()));
            if (is_new) forms_.push_back({nullptr, entry->first});
            finished = entry->second;
            open.pop_back();
        }
        if (finished) open.back().options.at(open.back().side).push_back(*finished);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    if (open.size() != 1 || open[0].options[0].size() != 1) fail("a form cannot be read");
    return open[0].options[0][0];
}

const FormChecker::Options& FormChecker::options_of_position(Id position) {
    if (const std::optional<Options>& known = positions_[position].options) return *known;
    Options options;
    for (const int side : {0, 1}) {
        Key key = *positions_[position].what;
        set_mover_(key, side);
        Turn turn = game_.turn(key, false);
        if (turn.stuck) continue;
        for (Move<Key>& move : turn.moves)
            options.at(side).push_back(add_position(std::move(move.outcomes[0].next)));
        steps_ += turn.moves.size();
    }
    watch_.advance();
    return positions_[position].options.emplace(std::move(options));
}

// An up is {0|*}, and a fraction is the simplest number between its two neighbours.
const FormChecker::Options& FormChecker::options_of_form(Id form) {
    if (const std::optional<Options>& known = forms_[form].options) return *known;
    const auto [number, ups, nimber] = *forms_[form].what;
    Options options;
    for (const int side : {0, 1}) {
        const int favour = side == 0 ? 1 : -1;
        std::vector<Id>& own = options.at(side);
        for (std::uint32_t lower = 0; lower < nimber; ++lower) own.push_back(add_sum({number, ups, lower}));
        if (ups * favour > 0) own.push_back(add_sum({number, ups - favour, nimber}));
        if (ups * favour < 0) own.push_back(add_sum({number, ups + favour, nimber ^ 1}));
        if (!number.is_whole() || number.sign() == favour)
            own.push_back(add_sum({number - favour / Rational(number.denominator()), ups, nimber}));
        steps_ += own.size();
    }
    return forms_[form].options.emplace(std::move(options));
}

// In minus the form, each player has the other's moves.
std::optional<bool> FormChecker::wins_difference(Id position, Id form, int side) {
    struct Play {
        [[nodiscard]] std::uint64_t pair() const { return std::uint64_t{position} << 32 | form; }

        Id position;
        Id form;
        int side;
        std::size_t tried = 0;
    };
    std::vector<Play> line{{position, form, side}};
    bool reply_wins = true;
    while (!line.empty()) {
        if (++steps_ > most_form_steps) return std::nullopt;
        if (steps_ % 4096 == 0) watch_.advance(4096);
        Play& play = line.back();
        const std::vector<Id>& in_game = options_of_position(play.position).at(play.side);
        const std::vector<Id>& in_form = options_of_form(play.form).at(1 - play.side);
        if (!reply_wins || play.tried == in_game.size() + in_form.size()) {
            reply_wins = !reply_wins;
            wins_.at(play.side).emplace(play.pair(), reply_wins);
            line.pop_back();
            continue;
        }
        const std::size_t move = play.tried++;
        const Play next = move < in_game.size()
                              ? Play{in_game[move], play.form, 1 - play.side}
                              : Play{play.position, in_form[move - in_game.size()], 1 - play.side};
        const auto known = wins_.at(next.side).find(next.pair());
        reply_wins = known == wins_.at(next.side).end() || known->second;
        if (known == wins_.at(next.side).end()) line.push_back(next);
    }
    return reply_wins;
}

}  // namespace whowins::check
