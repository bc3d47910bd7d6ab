// The mixed equilibria of three or more players, which lp/supports.cpp finds.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "check/equilibrium.hpp"
#include "check/failure.hpp"
#include "check/pure_cells.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "lp/supports.hpp"
#include "numbers/interval.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

Number within(const Rational& number, const Rational& error) {
    return error == 0 ? number : hull(Interval(number - error), Interval(number + error)).number();
}

Facts support_facts(const lp::Support& support) {
    Facts::List players;
    for (const auto& played : support) {
        Facts::List strategies;
        for (const std::uint32_t strategy : played) strategies.emplace_back(strategy + 1);
        players.emplace_back(std::move(strategies));
    }
    return players;
}

std::string places_in_words(const std::vector<std::size_t>& places) {
    Strings numbers;
    for (const std::size_t place : places) numbers.push_back(std::to_string(place + 1));
    return in_words(numbers);
}

// "q2" is the chance that the second player takes their second strategy.
std::string unknown_for(std::size_t player, std::size_t strategy) {
    constexpr std::string_view letters = "pqrstuxyz";
    return player < letters.size() ? fmt::format("{}{}", letters[player], strategy + 1)
                                   : fmt::format("p{}_{}", player + 1, strategy + 1);
}

class MixedEquilibria final : public MatrixFindings {
public:
    MixedEquilibria(Question question, bool must_be_exact)
        : MatrixFindings(std::move(question)), search_(lp::search_supports(game_, watch_)) {
        for (const Rational& payoff : game_.payoffs) largest_ = std::max(largest_, payoff.sign() * payoff);
        for (const lp::TriedSupport& tried : search_.tried) {
            if (!tried.is_settled) undecided_.push_back(&tried);
            if (tried.is_family) families_.push_back(&tried);
        }
        for (const lp::ProvedEquilibrium& found : search_.equilibria) {
            values_.push_back(check::confirm_equilibrium(game_, found.profile, 4 * largest_ * found.error));
            bounded_ += found.error == 0 ? 0 : 1;
            watch_.advance();
        }
        if (must_be_exact && bounded_ > 0) {
            throw Error(ErrorCode::unsupported,
                        "an equilibrium of this game is irrational, or has a denominator of over 30 digits",
                        "leave out --exact, and it is given within a proved bound");
        }
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer({}, undecided_.empty() ? "all" : "some");
        Facts::List equilibria;
        for (std::size_t at = 0; at < values_.size(); ++at) {
            Facts::List strategies;
            std::vector<Number> value;
            for (std::size_t player = 0; player < game_.players.size(); ++player) {
                Facts::List chances(game_.strategies[player].size(), Number());
                for (const auto& [strategy, chance] : mix_of(at, player)) chances[strategy] = chance;
                strategies.emplace_back(std::move(chances));
                value.push_back(payoff_of(at, player));
            }
            equilibria.emplace_back()
                .add("strategies", std::move(strategies))
                .add("value", value)
                .add("exact", search_.equilibria[at].error == 0 && !in_decimals_);
        }
        Facts::List families;
        for (const lp::TriedSupport* family : families_) {
            Facts::List corners;
            for (const std::size_t place : family->found) corners.emplace_back(place + 1);
            families.emplace_back()
                .add("support", support_facts(family->support))
                .add("corners", std::move(corners));
        }
        Facts::List undecided;
        for (const lp::TriedSupport* tried : undecided_) undecided.push_back(support_facts(tried->support));
        answer.facts.add("equilibria", std::move(equilibria))
            .add("families", std::move(families))
            .add("undecided", std::move(undecided));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document = begin_summary();
        const std::string count = counted(values_.size(), "equilibrium", "equilibria");
        document.say(
            !undecided_.empty() ? fmt::format("The search found {}, and there may be more.", count)
            : families_.empty()
                ? fmt::format("There {} {}.", values_.size() == 1 ? "is" : "are", count)
                : fmt::format(
                      "There are infinitely many equilibria: these {}, and the families between them.",
                      values_.size()));
        list_equilibria(document);
        if (bounded_ > 0) {
            document.say(
                "An equilibrium in decimals is not one of short fractions. It is proved to exist, and each "
                "of its numbers is right within 1e-9.");
        }
        if (!families_.empty()) {
            document.say("In a family, each player may take any blend of their mixes at its corners:");
            document.add(list_supports(families_, "corners"));
        }
        if (!undecided_.empty()) {
            document.say(fmt::format("{} undecided, and may hold more equilibria, even a continuum:",
                                     counted(undecided_.size(), "support is", "supports are")));
            document.add(list_supports(undecided_, ""));
        }
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        constexpr std::size_t most_cells = 256;
        constexpr std::size_t most_worked = 40;
        Document document;
        if (game_.cells() <= most_cells) explain_marks(std::nullopt, document);
        explain_dominance(search_.reduction.removals, document);
        document.heading("Supports");
        document.say(fmt::format(
            "A support says which strategies each player uses. Of the {}, {} can be dropped, since some "
            "strategy "
            "in each is weakly dominated against the rest of it. In the others, all that a player uses must "
            "pay the "
            "same, and nothing else more. Below, p1 is the probability of {}'s first strategy, and the other "
            "players have q, r and so on.",
            counted(search_.supports, "support"), with_commas(search_.supports - search_.tried.size()),
            game_.players[0]));
        std::vector<const lp::TriedSupport*> mixed;
        for (const lp::TriedSupport& tried : search_.tried) {
            if (std::ranges::any_of(tried.support, [](const auto& played) { return played.size() > 1; }))
                mixed.push_back(&tried);
        }
        if (mixed.size() > most_worked) {
            const std::size_t barren = std::erase_if(
                mixed, [](const auto* tried) { return tried->found.empty() && tried->is_settled; });
            document.say(fmt::format("The conditions of {} cannot be met, and are not shown.",
                                     counted(barren, "support")));
        }
        for (const lp::TriedSupport* tried : std::span(mixed).first(std::min(mixed.size(), most_worked)))
            explain_support(*tried, document);
        if (mixed.size() > most_worked)
            document.say(counted(mixed.size() - most_worked, "more support is", "more supports are") +
                         " not shown.");
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        refuse_picture("two players, one of whom has exactly two strategies");
    }

    [[nodiscard]] Verification verify() const override {
        std::vector<Profile> pure;
        for (std::size_t at = 0; at < values_.size(); ++at) {
            const auto& [profile, error] = search_.equilibria[at];
            if (check::confirm_equilibrium(game_, profile, 4 * largest_ * error) != values_[at])
                check::fail("an equilibrium does not pay what is stated");
            if (std::ranges::all_of(profile, [](const Mix& mix) { return mix.size() == 1; }))
                pure.push_back(profile);
            watch_.advance();
        }
        std::vector<Profile> recount;
        for (const std::size_t cell : check::stable_cells(game_, watch_))
            recount.push_back(game_.profile_of(cell));
        std::ranges::sort(recount);
        if (pure != recount) check::fail("a recount of the pure equilibria differs");
        Verification found;
        if (values_.size() > bounded_)
            found.confirmed.emplace_back(
                "In each exact equilibrium, every player's exact best response gains nothing.");
        if (bounded_ > 0)
            found.confirmed.emplace_back(
                "In each bounded equilibrium, no best response gains more than its bound allows.");
        found.confirmed.push_back(fmt::format("A test of every cell finds {}, as listed.",
                                              counted(pure.size(), "pure equilibrium", "pure equilibria")));
        found.unconfirmed.emplace_back("That no mixed equilibrium is missing.");
        return found;
    }

private:
    [[nodiscard]] Number shown(const Rational& number, const Rational& error) const {
        return error == 0 ? as_asked(number) : within(number, error);
    }

    [[nodiscard]] Number payoff_of(std::size_t place, std::size_t player) const {
        return shown(values_[place][player], 2 * largest_ * search_.equilibria[place].error);
    }

    [[nodiscard]] std::vector<std::pair<std::uint32_t, Number>> mix_of(std::size_t place,
                                                                       std::size_t player) const {
        const auto& [profile, error] = search_.equilibria[place];
        std::vector<std::pair<std::uint32_t, Number>> mix;
        for (const auto& [strategy, chance] : profile[player])
            mix.emplace_back(strategy, shown(chance, chance == 1 ? 0 : error));
        return mix;
    }

    void list_equilibria(Document& document) const {
        constexpr std::size_t most = 100;
        Table table{{}, {}, "rl"};
        for (std::size_t at = 0; at < std::min(values_.size(), most); ++at) {
            if (at > 0) table.rows.emplace_back();
            for (std::size_t player = 0; player < game_.players.size(); ++player) {
                Strings parts;
                for (const auto& [strategy, chance] : mix_of(at, player))
                    parts.push_back((chance.constant() == 1 ? "" : show_brief(chance) + " ") +
                                    game_.name(player, strategy));
                table.rows.push_back(
                    {player == 0 ? fmt::format("{}.", at + 1) : "", shorten(game_.players[player]),
                     "gets " + show_brief(payoff_of(at, player)), "by playing " + join(parts, " + ")});
            }
        }
        if (values_.size() > most)
            table.caption = fmt::format("The first {}; the JSON lists them all:", most);
        if (!values_.empty()) document.add(std::move(table));
    }

    [[nodiscard]] Strings support_in_words(const lp::Support& support) const {
        Strings players;
        for (const auto& played : support) {
            Strings names;
            for (const std::uint32_t strategy : played) names.push_back(game_.name(players.size(), strategy));
            players.push_back(join(names, " or "));
        }
        return players;
    }

    [[nodiscard]] Table list_supports(const std::vector<const lp::TriedSupport*>& supports,
                                      const std::string& last) const {
        constexpr std::size_t most = 40;
        Table table{game_.players};
        if (!last.empty()) table.header.push_back(last);
        for (const lp::TriedSupport* tried : std::span(supports).first(std::min(supports.size(), most))) {
            const Strings names = support_in_words(tried->support);
            table.rows.emplace_back(names.begin(), names.end());
            if (!last.empty()) table.rows.back().emplace_back(places_in_words(tried->found));
        }
        if (supports.size() > most)
            table.caption = fmt::format("The first {}; the JSON lists them all:", most);
        return table;
    }

    [[nodiscard]] std::string payoff_in_words(const lp::Support& support, std::size_t player,
                                              std::uint32_t strategy) const {
        std::vector<std::pair<Rational, std::string>> terms;
        for (const std::size_t cell : lp::cells_against(game_, support, player)) {
            const Profile profile = game_.profile_of(cell);
            Strings unknowns;
            for (std::size_t other = 0; other < support.size(); ++other) {
                if (other != player && support[other].size() > 1)
                    unknowns.push_back(unknown_for(other, profile[other][0].first));
            }
            terms.emplace_back(game_.payoff(cell + strategy * game_.stride(player), player),
                               join(unknowns, " "));
        }
        return sum_in_words(terms);
    }

    void explain_support(const lp::TriedSupport& tried, Document& document) const {
        const lp::Support& support = tried.support;
        document.heading("Support " + join(support_in_words(support), "; "));
        Table conditions;
        for (std::size_t player = 0; player < support.size(); ++player) {
            const std::uint32_t first = support[player][0];
            for (const std::uint32_t strategy : search_.reduction.kept[player]) {
                if (strategy == first) continue;
                const char* sign = std::ranges::count(support[player], strategy) > 0 ? " = " : " ≥ ";
                conditions.rows.push_back(
                    {shorten(game_.players[player]),
                     game_.name(player, first) + sign + game_.name(player, strategy) + ":",
                     payoff_in_words(support, player, first) + sign +
                         payoff_in_words(support, player, strategy)});
            }
        }
        document.add(std::move(conditions));
        const std::string found =
            (tried.found.size() == 1 ? "equilibrium " : "equilibria ") + places_in_words(tried.found);
        document.say(
            tried.is_family ? "These hold throughout the family whose corners are " + found + "."
            : !tried.is_settled
                ? (tried.found.empty() ? "Whether these can hold is undecided."
                                       : "These hold in " + found + "; whether in others is undecided.")
            : tried.found.empty() ? "No positive probabilities meet these."
                                  : "With positive probabilities, these hold only in " + found + ".");
    }

    lp::SupportSearch search_;
    Rational largest_;  ///< The size of the largest payoff, by which an error in probabilities is multiplied.
    std::vector<Payoffs> values_;
    std::size_t bounded_ = 0;
    std::vector<const lp::TriedSupport*> families_;
    std::vector<const lp::TriedSupport*> undecided_;
};

}  // namespace

std::unique_ptr<Findings> find_mixed_equilibria(Question question) {
    const bool must_be_exact = question.options.precision == Precision::exact;
    return std::make_unique<MixedEquilibria>(std::move(question), must_be_exact);
}

}  // namespace whowins::matrix
