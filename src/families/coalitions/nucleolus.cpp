// The nucleolus, by rounds. Each makes the largest excess that is still open as small as it can. Coalitions
// with a positive dual have that excess in every optimum, so their shares are fixed; others may only happen
// to be tight. A coalition whose share follows from the fixed ones is then closed, so there are fewer rounds
// than players.
#include "families/coalitions/nucleolus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

#include "families/coalitions/demands.hpp"
#include "families/coalitions/question.hpp"
#include "numbers/show.hpp"

namespace whowins::coalitions {
namespace {

/// The directions in which a split can still move without changing a fixed share. Their entries are minors of
/// a 16 x 16 matrix of 0s and 1s at most, and so below a million.
class Freedom {
public:
    explicit Freedom(std::size_t players) : directions_(players, Direction(players)) {
        for (std::size_t player = 0; player < players; ++player) directions_[player][player] = 1;
    }

    [[nodiscard]] bool changes(Coalition coalition) const {
        return std::ranges::any_of(directions_,
                                   [&](const Direction& way) { return change(way, coalition) != 0; });
    }

    /// False if the coalition's share was fixed already.
    bool fix(Coalition coalition) {
        const auto found = std::ranges::find_if(
            directions_, [&](const Direction& way) { return change(way, coalition) != 0; });
        if (found == directions_.end()) return false;
        const Direction lost = std::move(*found);
        directions_.erase(found);
        const std::int64_t lost_change = change(lost, coalition);
        for (Direction& way : directions_) {
            const std::int64_t own_change = change(way, coalition);
            std::int64_t unit = 0;
            for (std::size_t player = 0; player < way.size(); ++player) {
                way[player] = way[player] * lost_change - lost[player] * own_change;
                unit = std::gcd(unit, way[player]);
            }
            assert(unit > 0);
            for (std::int64_t& entry : way) entry /= unit;
        }
        return true;
    }

private:
    using Direction = std::vector<std::int64_t>;

    static std::int64_t change(const Direction& way, Coalition coalition) {
        std::int64_t sum = 0;
        for (; coalition != 0; coalition &= coalition - 1) sum += way[std::countr_zero(coalition)];
        return sum;
    }

    std::vector<Direction> directions_;
};

Rational sum_of_own_worths(const CoalitionGame& game) {
    Rational sum;
    for (std::size_t player = 0; player < game.players.size(); ++player) sum += game.worths[alone(player)];
    return sum;
}

class SolvedNucleolus final : public Findings {
public:
    explicit SolvedNucleolus(Question question) : question_(std::move(question)) {
        std::optional<Nucleolus> found = find_nucleolus(game(), question_.watch);
        if (!found) {
            throw Error(
                ErrorCode::unsupported,
                fmt::format(
                    "there is no nucleolus, since no split {}: alone they add to {}, and the total is {}",
                    game().has_costs ? "charges each player at most their own cost"
                                     : "gives each player their own worth",
                    question_.brief(sum_of_own_worths(game())), question_.brief(game().total())),
                "--concept shapley is defined for every game");
        }
        found_ = *std::move(found);
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = question_.answer("nucleolus", found_.value);
        if (!found_.rounds.empty())
            answer.facts.add("largest_excess", question_.as_asked(found_.rounds[0].excess));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = question_.opening();
        document.say(fmt::format(
            "A coalition's excess is {}. The nucleolus makes the largest excess as small as it can be, then "
            "the next, "
            "and so on.",
            game().has_costs ? "what it pays, less its cost alone" : "its worth alone, less what it gets"));
        Table table = question_.table_of_players();
        question_.add_shares(table, found_.value);
        document.add(std::move(table));
        if (!found_.rounds.empty()) {
            const Rational& largest = found_.rounds[0].excess;
            document.say(fmt::format("The largest excess is {}, so {}.",
                                     show_brief(question_.as_asked(largest)),
                                     largest > 0 ? "the core is empty" : "this split is in the core"));
        }
        question_.describe_voters(document);
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        if (found_.rounds.empty()) return document;
        explain_rounds(document);
        if (game().players.size() <= most_tabled_players) list_excesses(document);
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override { return draw_triangle(question_); }

    [[nodiscard]] Verification verify() const override {
        question_.watch.begin("verifying", "coalitions");
        check::confirm_nucleolus(game(), found_.value, found_.rounds, question_.watch);
        return {
            {"The split passes Kohlberg's test: among all coalitions, those with the largest excess still "
             "open "
             "are balanced at each round, and together they leave no other split."}};
    }

private:
    [[nodiscard]] const CoalitionGame& game() const { return question_.game; }

    void explain_rounds(Document& document) const {
        document.heading("Round by round");
        document.say(
            "Each round lowers the largest excess that can still change. It stops at some coalitions whose "
            "shares, "
            "times the weights, add to an amount that is already fixed: none can then gain unless another "
            "loses. "
            "Their shares are fixed in turn, until one split is left.");
        Table table{.header = {"round", "excess", "coalition", "weight", "share"}, .alignment = "rrlr"};
        for (std::size_t round = 0; round < found_.rounds.size(); ++round) {
            const check::Balance& balance = found_.rounds[round];
            const std::size_t first = table.rows.size();
            for (const auto& [coalition, weight] : balance.coalitions) {
                table.rows.push_back({"", "", question_.name_of(coalition), show_brief(weight),
                                      question_.brief(game().worths[coalition] - balance.excess)});
            }
            for (const auto& [coalition, weight] : balance.held) {
                table.rows.push_back({"", "",
                                      fmt::format("{}, held at its own {}", question_.name_of(coalition),
                                                  question_.worth_word()),
                                      show_brief(weight), question_.brief(game().worths[coalition])});
            }
            table.rows[first][0] = std::to_string(round + 1);
            table.rows[first][1] = {show_brief(balance.excess), Tone::strong};
        }
        document.add(std::move(table));
    }

    void list_excesses(Document& document) const {
        document.heading("Every excess, from the largest");
        const std::vector<Rational> shares = shares_of_coalitions(found_.value, question_.watch);
        const auto excess = [&](Coalition coalition) { return game().worths[coalition] - shares[coalition]; };
        std::vector<Coalition> coalitions = proper_coalitions(game());
        std::ranges::sort(coalitions, [&](Coalition left, Coalition right) {
            return excess(left) != excess(right) ? excess(left) > excess(right) : comes_before(left, right);
        });
        Table table{.header = {"coalition", question_.worth_word(), "share", "excess"}, .alignment = "lr"};
        for (const Coalition coalition : coalitions) {
            table.rows.push_back({question_.name_of(coalition), question_.brief(game().worths[coalition]),
                                  question_.brief(shares[coalition]), show_brief(excess(coalition))});
        }
        document.add(std::move(table));
    }

    Question question_;
    Nucleolus found_;
};

}  // namespace

std::optional<Nucleolus> find_nucleolus(const CoalitionGame& game, Watch& watch) {
    if (sum_of_own_worths(game) > game.total()) return std::nullopt;
    const std::size_t players = game.players.size();
    std::vector<Rational> only_excess(players);
    only_excess.emplace_back(1);
    Freedom freedom(players);
    freedom.fix(game.all());
    std::vector<std::pair<Coalition, Rational>> fixed{{game.all(), game.total()}};
    Nucleolus nucleolus{{game.total()}, {}};
    for (std::vector<Coalition> open = proper_coalitions(game); !open.empty();) {
        Demands demands(game, open, true, watch);
        for (const auto& [coalition, share] : fixed) demands.require(coalition, lp::Sense::equal, share);
        for (std::size_t player = 0; player < players; ++player) {
            if (freedom.changes(alone(player)))
                demands.require(alone(player), lp::Sense::at_least, game.worths[alone(player)]);
        }
        Demands::Optimum optimum = demands.minimise(only_excess);
        check::Balance round{optimum.value, std::move(optimum.binding), std::move(optimum.terms)};
        std::erase_if(round.held,
                      [&](const WeightedCoalition& term) { return !freedom.changes(term.coalition); });
        std::ranges::sort(round.coalitions, comes_before, &WeightedCoalition::coalition);
        for (const auto& [coalition, weight] : round.coalitions) {
            if (freedom.fix(coalition)) fixed.emplace_back(coalition, game.worths[coalition] - round.excess);
        }
        for (const auto& [coalition, weight] : round.held) {
            if (freedom.fix(coalition)) fixed.emplace_back(coalition, game.worths[coalition]);
        }
        std::erase_if(open, [&](Coalition coalition) { return !freedom.changes(coalition); });
        nucleolus.value = std::move(optimum.split);
        nucleolus.rounds.push_back(std::move(round));
    }
    return nucleolus;
}

std::unique_ptr<Findings> solve_nucleolus(Question question) {
    return std::make_unique<SolvedNucleolus>(std::move(question));
}

}  // namespace whowins::coalitions
