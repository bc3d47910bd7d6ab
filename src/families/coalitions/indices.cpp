// The Shapley value and the Banzhaf index. Each is a mean of a player's marginal worths: over all orders of
// arrival, or over all coalitions of others.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "check/coalition_claims.hpp"
#include "check/failure.hpp"
#include "families/coalitions/question.hpp"
#include "numbers/show.hpp"

namespace whowins::coalitions {
namespace {

// Four players arrive in 24 orders, and five in 120.
constexpr std::size_t most_players_in_full = 4;
constexpr std::size_t most_shown_kinds = 24;
constexpr std::size_t most_shown_sizes = 60;

Rational sum_of(const std::vector<Rational>& amounts) {
    return std::accumulate(amounts.begin(), amounts.end(), Rational());
}

class SolvedIndex : public Findings {
protected:
    explicit SolvedIndex(Question question) : question_(std::move(question)) {
        CoalitionGame& game = question_.game;
        if (!game.voting) question_.marginals = find_marginals(game, question_.watch);
        if (!question_.marginals) fail_too_many_voters(*game.voting);
        if (is_small()) game.list_worths(question_.watch);
    }

    [[nodiscard]] const CoalitionGame& game() const { return question_.game; }
    [[nodiscard]] const Marginals& marginals() const { return *question_.marginals; }
    [[nodiscard]] bool is_small() const { return game().players.size() <= most_players_in_full; }

    [[nodiscard]] Table with_column_for_each_player(Strings first_headings) const {
        Table table{.header = std::move(first_headings), .alignment = "lr"};
        table.header.insert(table.header.end(), game().players.begin(), game().players.end());
        return table;
    }

    [[nodiscard]] std::vector<Cell> last_row(const char* label, const std::vector<Rational>& amounts) const {
        std::vector<Cell> row{{label, Tone::strong}};
        for (const Rational& amount : amounts) row.emplace_back(question_.brief(amount), Tone::strong);
        return row;
    }

    [[nodiscard]] Cell marginal_cell(Coalition others, std::size_t player) const {
        const Rational added = game().worths[others | alone(player)] - game().worths[others];
        return {question_.brief(added), added == 0 ? Tone::grey : Tone::plain};
    }

    /// Every player, but of voters only the first of each weight.
    [[nodiscard]] std::vector<std::size_t> one_of_each_kind() const {
        std::vector<std::size_t> players;
        std::set<Rational> weights;
        for (std::size_t player = 0; player < game().players.size(); ++player) {
            if (!game().voting || weights.insert(game().voting->weights[player]).second)
                players.push_back(player);
        }
        return players;
    }

    /// A row for each size and a column for each kind of player, and then their `totals`.
    void explain_by_size(Document& document, bool with_chances, const std::vector<Rational>& totals) const {
        std::vector<std::size_t> shown = one_of_each_kind();
        const std::size_t kinds = shown.size();
        shown.resize(std::min(kinds, most_shown_kinds));
        Table table{.header = {"size"}, .alignment = "r", .wraps = true};
        if (with_chances) table.header.emplace_back("chance");
        for (const std::size_t player : shown) {
            table.header.push_back(game().voting ? "weight " + show_brief(game().voting->weights[player])
                                                 : game().players[player]);
        }
        std::size_t sizes = 0;
        for (std::size_t size = 0; size < marginals().counted; ++size) {
            const auto sum_for = [&](std::size_t player) {
                const std::vector<Rational>& sums = marginals().by_size[marginals().kind_of[player]];
                return size < sums.size() ? sums[size] : 0;
            };
            if (std::ranges::all_of(shown, [&](std::size_t player) { return sum_for(player) == 0; }))
                continue;
            if (++sizes > most_shown_sizes) continue;
            std::vector<Cell>& row = table.rows.emplace_back(1, std::to_string(size));
            if (with_chances) row.emplace_back(show_brief(marginals().chance_of_finding(size)));
            for (const std::size_t player : shown) row.emplace_back(question_.brief(sum_for(player)));
        }
        std::vector<Cell>& last =
            table.rows.emplace_back(1, Cell(with_chances ? "value" : "swings", Tone::strong));
        if (with_chances) last.emplace_back();
        for (const std::size_t player : shown)
            last.emplace_back(question_.brief(totals[player]), Tone::strong);
        document.add(std::move(table));
        if (sizes > most_shown_sizes)
            document.say(fmt::format("The last row also counts {}.",
                                     counted(sizes - most_shown_sizes, "larger size")));
        if (shown.size() < kinds)
            document.say(fmt::format("Only the first {} different weights are shown.", shown.size()));
        if (marginals().counted < totals.size()) {
            document.say(with_chances
                             ? "Voters without weight change nothing, and are left out of the sizes."
                             : "Voters without weight are left out of the sizes; each doubles the swings.");
        }
    }

    /// `confirm` tests the definition, on the game with its worths listed.
    template <class Confirm>
    [[nodiscard]] Verification verify_by(const Confirm& confirm) const {
        if (sum_of(value_) != game().total()) check::fail("the shares do not add to the total");
        Verification found{{"The shares add to the total."}};
        if (game().voting) check::confirm_veto(*game().voting, question_.has_veto);
        if (game().players.size() > most_listed_players) {
            found.unconfirmed.push_back(
                fmt::format("Each voter's share, since past {} voters there are too many coalitions to try.",
                            most_listed_players));
            return found;
        }
        question_.watch.begin("verifying", "coalitions");
        CoalitionGame listed = game();
        listed.list_worths(question_.watch);
        confirm(listed);
        found.confirmed.push_back(
            fmt::format("The definition, applied to all {}, gives each player the same.",
                        counted(listed.worths.size(), "coalition")));
        return found;
    }

    Question question_;
    Split value_;
};

class SolvedShapley final : public SolvedIndex {
public:
    explicit SolvedShapley(Question question) : SolvedIndex(std::move(question)) {
        value_ = marginals().shapley();
    }

    [[nodiscard]] Answer answer() const override { return question_.answer("shapley", value_); }

    [[nodiscard]] Document summary() const override {
        Document document = question_.opening();
        document.say(game().voting
                         ? "The Shapley-Shubik index is the share of all orders of voting in which a "
                           "voter is the pivot, whose vote reaches the quota."
                         : fmt::format("The Shapley value is what each player adds to the {}, on "
                                       "average over all orders in which the players could arrive.",
                                       question_.worth_word()));
        Table table = question_.table_of_players();
        question_.add_shares(table, value_);
        document.add(std::move(table));
        question_.describe_voters(document);
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        if (is_small()) {
            document.heading("Every order");
            document.say(game().voting
                             ? "In each order, a 1 marks the pivot."
                             : fmt::format("In each order, a player adds the {0} of all who have come, "
                                           "less the {0} of those who came before.",
                                           question_.worth_word()));
            document.add(table_of_orders());
            return document;
        }
        document.heading("By the size of the coalition joined");
        document.say(fmt::format(
            "Among n players, a newcomer finds a given coalition of size k with the chance k! (n - 1 - k)! / "
            "n!. "
            "Each row {}. The value is the sum of the rows, each times its chance.",
            game().voting ? "counts the coalitions of its size that lose without a voter and win with them"
                          : "sums what a player adds to all coalitions of its size"));
        explain_by_size(document, true, value_);
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        return draw_bars(question_, value_, game().voting ? "Shapley-Shubik index" : "Shapley value");
    }

    [[nodiscard]] Verification verify() const override {
        return verify_by(
            [&](const CoalitionGame& listed) { check::confirm_shapley(listed, value_, question_.watch); });
    }

private:
    [[nodiscard]] Table table_of_orders() const {
        Table table = with_column_for_each_player({"order"});
        std::vector<std::size_t> order(value_.size());
        std::iota(order.begin(), order.end(), 0);
        do {
            std::vector<Cell>& row = table.rows.emplace_back(1 + order.size());
            Strings names;
            Coalition before = 0;
            for (const std::size_t player : order) {
                names.push_back(game().players[player]);
                row[1 + player] = marginal_cell(before, player);
                before |= alone(player);
            }
            row[0] = join(names);
        } while (std::next_permutation(order.begin(), order.end()));
        std::vector<Rational> sums = value_;
        for (Rational& sum : sums) sum *= table.rows.size();
        table.rows.push_back(last_row("sum", sums));
        table.rows.push_back(last_row("mean", value_));
        return table;
    }
};

class SolvedBanzhaf final : public SolvedIndex {
public:
    explicit SolvedBanzhaf(Question question)
        : SolvedIndex(std::move(question)), swings_(marginals().swings()) {
        const Rational all_swings = sum_of(swings_);
        if (all_swings == 0) {
            throw Error(ErrorCode::unsupported,
                        "the players' swings add to 0, so the Banzhaf index cannot be scaled to the total",
                        "--concept shapley is defined for every game");
        }
        const Rational coalitions(mpz_class(mpz_class(1) << (swings_.size() - 1)));
        for (const Rational& swings : swings_) {
            value_.push_back(swings / all_swings * game().total());
            absolute_.push_back(swings / coalitions);
            question_.watch.advance();
        }
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = question_.answer("banzhaf", value_);
        Strings swings;
        for (const Rational& count : swings_) swings.push_back(game().stated(count).text());
        answer.facts.add("swings", swings).add("absolute", question_.stated(absolute_));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = question_.opening();
        document.say(game().voting
                         ? "The Banzhaf index is a voter's share of all swings. A swing is a coalition "
                           "of others that loses without the voter and wins with them."
                         : "The Banzhaf index divides the total in proportion to swings: the sum of "
                           "what a player adds to each coalition of others.");
        Table table = question_.table_of_players();
        table.header.insert(table.header.end(), {"swings", "absolute"});
        for (std::size_t player = 0; player < swings_.size(); ++player) {
            const Rational swings = game().stated(swings_[player]);
            table.rows[player].emplace_back(swings.is_whole() ? show_whole(swings.numerator())
                                                              : show_brief(swings));
            table.rows[player].emplace_back(show_brief(question_.stated(absolute_[player])));
        }
        question_.add_shares(table, value_);
        document.add(std::move(table));
        document.say(fmt::format("The absolute index is the swings over the 2^{} coalitions of others.",
                                 swings_.size() - 1));
        question_.describe_voters(document);
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        if (is_small()) {
            document.heading("Every coalition");
            document.say(game().voting
                             ? "A 1 marks a member without whom a winning coalition would lose."
                             : fmt::format("Each member adds the coalition's {0}, less its {0} without them.",
                                           question_.worth_word()));
            document.add(table_of_coalitions());
        } else {
            document.heading("By the size of the coalition joined");
            document.say(game().voting ? "Each row counts a voter's swings among the coalitions of its size."
                                       : "Each row sums what a player adds to all coalitions of its size.");
            explain_by_size(document, false, swings_);
        }
        document.say(
            fmt::format("All the players' swings add to {0}. Each share is the player's swings over {0}{1}.",
                        question_.brief(sum_of(swings_)),
                        game().voting ? "" : ", times " + question_.brief(game().total())));
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        return draw_bars(question_, value_, "Banzhaf index");
    }

    [[nodiscard]] Verification verify() const override {
        return verify_by(
            [&](const CoalitionGame& listed) { check::confirm_swings(listed, swings_, question_.watch); });
    }

private:
    [[nodiscard]] Table table_of_coalitions() const {
        Table table =
            with_column_for_each_player({"coalition", game().voting ? "wins" : question_.worth_word()});
        std::vector<Coalition> coalitions(game().all());
        std::iota(coalitions.begin(), coalitions.end(), 1);
        std::ranges::sort(coalitions, comes_before);
        for (const Coalition coalition : coalitions) {
            const Rational& worth = game().worths[coalition];
            std::vector<Cell> row{question_.name_of(coalition), !game().voting ? question_.brief(worth)
                                                                : worth == 1   ? "yes"
                                                                               : "no"};
            for (std::size_t player = 0; player < swings_.size(); ++player)
                row.push_back(is_member(player, coalition) ? marginal_cell(coalition ^ alone(player), player)
                                                           : Cell());
            table.rows.push_back(std::move(row));
        }
        std::vector<Cell>& last = table.rows.emplace_back(last_row("swings", swings_));
        last.emplace(last.begin() + 1);
        return table;
    }

    std::vector<Rational> swings_;
    std::vector<Rational> absolute_;
};

}  // namespace

std::unique_ptr<Findings> solve_shapley(Question question) {
    return std::make_unique<SolvedShapley>(std::move(question));
}

std::unique_ptr<Findings> solve_banzhaf(Question question) {
    return std::make_unique<SolvedBanzhaf>(std::move(question));
}

}  // namespace whowins::coalitions
