// Pure equilibria and dominance depend only on how each player's payoffs compare against one opposing
// strategy. With payoffs linear in positive symbols, each comparison cuts the amounts in two along a plane.
// The pieces are the cases, and any one point of a case tells what holds throughout it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>

#include "check/equilibrium.hpp"
#include "check/failure.hpp"
#include "check/invasion.hpp"
#include "check/pure_cells.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "lp/equilibria.hpp"
#include "lp/regions.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

// More would tell a reader nothing.
constexpr std::size_t most_strategies_with_symbols = 8;
constexpr std::size_t most_cases = 200;

/// A mix of two strategies, in proportion to these.
using Odds = std::vector<Number>;

Rational amount_of(const Number& formula, const Number::Terms& amounts) {
    Rational sum = formula.constant();
    for (const auto& [symbol, coefficient] : formula.terms())
        sum += coefficient * std::ranges::find(amounts, symbol, &Number::Terms::value_type::first)->second;
    return sum;
}

std::string region_in_words(const lp::Region& region, bool for_programs,
                            lp::Borders borders = lp::Borders::out) {
    const std::string words =
        region.empty() ? "always" : lp::conditions_in_words(region, for_programs, borders);
    return for_programs ? words : replace_all(replace_all(words, ">=", "≥"), "<=", "≤");
}

// "v/c", "(c - v)/c" or "1/3".
std::string share_in_words(const Number& part, const Number& whole) {
    const Rational ratio = whole.terms().empty()  ? part.constant() / whole.constant()
                           : part.terms().empty() ? 0
                                                  : part.terms()[0].second / whole.terms()[0].second;
    if (ratio * whole == part) return show_brief(ratio);
    if (whole.terms().empty()) return show(1 / whole.constant() * part);
    const bool is_bare = whole.constant() == 0 && whole.terms().size() == 1 && whole.terms()[0].second == 1;
    return show_factor(part) + "/" + (is_bare ? show(whole) : "(" + show(whole) + ")");
}

class SymbolicCases final : public MatrixFindings {
public:
    SymbolicCases(Question question, WrittenGame written, bool only_pure)
        : MatrixFindings(std::move(question)), written_(std::move(written)) {
        for (const std::size_t cell : cells_in_order(game_)) find_condition(cell);
        cases_.push_back(*case_in({}));
        std::set<std::string> seen;
        for (const Comparison& comparison : comparisons()) {
            if (comparison.lead.terms().empty()) continue;
            const Number border = lp::factor_to_wholes({comparison.lead}) * comparison.lead;
            if (seen.insert(border.text()).second && seen.insert((-border).text()).second)
                split_cases(border);
        }
        for (Case& found : cases_) solve_case(found, only_pure);
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer({});
        Facts::List conditions;
        for (const auto& [cell, region] : conditions_)
            conditions.emplace_back()
                .add("cell", cell_facts(cell))
                .add("when", region_in_words(region, true, lp::Borders::in));
        Facts::List cases;
        for (const Case& found : cases_) {
            Facts::List equilibria;
            for (const std::size_t cell : found.equilibria)
                equilibria.emplace_back()
                    .add("strategies", profile_facts(game_.profile_of(cell)))
                    .add("value", formulas_in(cell));
            Facts::List dominated;
            for (const auto& strategies : found.dominated) {
                Facts::List numbers;
                for (const std::uint32_t strategy : strategies) numbers.emplace_back(strategy + 1);
                dominated.emplace_back(std::move(numbers));
            }
            Facts& facts = cases.emplace_back();
            facts.add("when", region_in_words(found.region, true))
                .add("equilibria", std::move(equilibria))
                .add("dominated", std::move(dominated));
            if (!found.mixed.empty()) facts.add("mixed", found.mixed);
            if (concept_ == Concept::ess) facts.add("ess", found.stable);
        }
        answer.facts.add("symbols", written_.symbols)
            .add("conditions", std::move(conditions))
            .add("cases", std::move(cases));
        if (is_read_as_symmetric()) answer.facts.add("read_as", "symmetric");
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        const bool is_zero_sum = written_.has_single_numbers && !is_read_as_symmetric();
        Document document;
        document.say(opening(fmt::format("{}, for any positive {}",
                                         concept_ == Concept::ess ? "symmetric game"
                                         : is_zero_sum ? "zero-sum game, with payoffs to " + game_.players[0]
                                                       : "game for " + whowins::in_words(game_.players),
                                         whowins::in_words(written_.symbols))));
        document.add(grid([&](std::size_t cell) {
            return show(formula(cell, 0)) + (is_zero_sum ? "" : ", " + show(formula(cell, 1)));
        }));
        std::get<Table>(document.blocks.back()).is_given = true;
        if (is_read_as_symmetric()) document.say(single_numbers_are_symmetric);
        Table table{{"pure equilibrium", "when"}};
        for (const auto& [cell, region] : conditions_)
            table.rows.push_back({cell_in_words(cell), region_in_words(region, false, lp::Borders::in)});
        document.add(conditions_.empty() ? Block(Paragraph{"No cell is ever a pure equilibrium."})
                                         : Block(std::move(table)));
        for (const Case& found : cases_) {
            document.heading(found.region.empty() ? "For all amounts"
                                                  : "If " + region_in_words(found.region, false));
            document.say(case_in_words(found));
        }
        const std::string example = written_.symbols[0] + "=2";
        if (cases_.size() > 1)
            document.say(
                fmt::format("On a border between cases, payoffs tie and there may be more equilibria. "
                            "Borders need amounts, as in {}.",
                            example));
        if (!is_two_by_two())
            document.say(fmt::format("Mixed equilibria of a table that is not 2 × 2 need amounts, as in {}.",
                                     example));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        document.heading("Comparisons");
        document.say(
            "A cell is an equilibrium when each player's strategy wins or ties all its comparisons there. "
            "The cases are the ways in which these can fall.");
        Table table{{"player", "against", "prefers", "to", "if", "that is"}};
        for (const auto& [player, cell, other, lead] : comparisons()) {
            const auto is_possible = [&](const Number& sign) { return case_in({sign}).has_value(); };
            const Profile profile = game_.profile_of(cell);
            table.rows.push_back(
                {shorten(game_.players[player]), in_words(1 - player, profile[1 - player]),
                 in_words(player, profile[player]), in_words(player, game_.profile_of(other)[player]),
                 show(formula(cell, player)) + " > " + show(formula(other, player)),
                 lead == Number()      ? "never: they tie"
                 : !is_possible(lead)  ? "never"
                 : !is_possible(-lead) ? "always"
                                       : region_in_words({lp::factor_to_wholes({lead}) * lead}, false)});
        }
        document.add(std::move(table));
        if (std::ranges::any_of(cases_, [](const Case& found) { return !found.mixed.empty(); }))
            explain_mixing(document);
        if (concept_ == Concept::ess) {
            document.heading("Stability");
            document.say(
                "A strategy is stable if it is the only best reply to itself, or if the other ties there and "
                "it does better against the "
                "other. A mix is stable if each strategy does better than the other against that other.");
        }
        return document;
    }

    [[nodiscard]] Figure figure(bool as_graph) const override {
        const Case& first = cases_[0];
        Options options;
        options.solution_concept = concept_;
        Figure drawn = solve_concept(name_, {game_at(first)}, options, watch_)->figure(as_graph);
        Strings amounts;
        for (const auto& [symbol, amount] : first.amounts)
            amounts.push_back(symbol + " = " + show_brief(amount));
        std::get<Plot>(drawn).caption +=
            fmt::format(" Drawn for {}{}.", whowins::in_words(amounts),
                        first.region.empty() ? "" : ", in the case " + region_in_words(first.region, false));
        return drawn;
    }

    [[nodiscard]] Verification verify() const override {
        for (const Case& found : cases_) verify_case(found);
        return {{"At one point of each case, a test of every cell finds the same pure equilibria as the case "
                 "and the conditions give.",
                 concept_ == Concept::ess ? "At those points, each stable mix is stable."
                                          : "At those points, any mix that is given is an equilibrium."},
                {"The other amounts in each case, and the dominated strategies."}};
    }

private:
    struct Case {
        lp::Region region;
        Number::Terms amounts;  ///< A point inside it.
        std::vector<std::size_t> equilibria{};
        lp::Support dominated{};
        std::vector<Odds> mixed{};
        std::vector<Odds> stable{};
    };

    /// How much more a player gets in one cell than in another that they could move to.
    struct Comparison {
        std::size_t player;
        std::size_t cell;
        std::size_t other;
        Number lead;
    };

    [[nodiscard]] bool is_two_by_two() const {
        return game_.strategies[0].size() == 2 && game_.strategies[1].size() == 2;
    }
    [[nodiscard]] bool is_read_as_symmetric() const {
        return written_.has_single_numbers && concept_ == Concept::ess;
    }
    [[nodiscard]] const Number& formula(std::size_t cell, std::size_t player) const {
        return written_.formulas[2 * cell + player];
    }
    [[nodiscard]] std::vector<Number> formulas_in(std::size_t cell) const {
        return {formula(cell, 0), formula(cell, 1)};
    }
    [[nodiscard]] std::size_t cell_of(std::size_t player, std::size_t own, std::size_t opposing) const {
        return own * game_.stride(player) + opposing * game_.stride(1 - player);
    }
    [[nodiscard]] StrategicGame game_at(const Case& found) const {
        WrittenGame fixed = written_;
        fixed.give(found.amounts);
        return std::move(fixed.game);
    }

    [[nodiscard]] std::vector<Comparison> comparisons() const {
        std::vector<Comparison> all;
        for (const std::size_t player : {0, 1}) {
            for (std::size_t opposing = 0; opposing < game_.strategies[1 - player].size(); ++opposing) {
                for (std::size_t first = 0; first < game_.strategies[player].size(); ++first) {
                    for (std::size_t second = first + 1; second < game_.strategies[player].size(); ++second) {
                        const std::size_t cell = cell_of(player, first, opposing);
                        const std::size_t other = cell_of(player, second, opposing);
                        all.push_back({player, cell, other, formula(cell, player) - formula(other, player)});
                    }
                }
            }
        }
        return all;
    }

    void find_condition(std::size_t cell) {
        const Profile profile = game_.profile_of(cell);
        lp::Region leads;
        for (const std::size_t player : {0, 1}) {
            for (std::size_t own = 0; own < game_.strategies[player].size(); ++own) {
                Number lead = formula(cell, player) -
                              formula(cell_of(player, own, profile[1 - player][0].first), player);
                if (lead != Number()) leads.push_back(std::move(lead));
            }
        }
        if (lp::widest_point({}, written_.symbols, watch_, leads).back() == 0) return;
        conditions_.emplace_back(cell, lp::simplify(leads, written_.symbols, watch_, lp::Borders::in));
    }

    [[nodiscard]] std::optional<Case> case_in(lp::Region region) const {
        const Strings& symbols = written_.symbols;
        const std::vector<Rational> point = lp::widest_point(region, symbols, watch_);
        if (point.back() == 0) return std::nullopt;
        Case found{std::move(region), {}};
        for (std::size_t at = 0; at < symbols.size(); ++at)
            found.amounts.emplace_back(symbols[at], point[at] / point[symbols.size()]);
        return found;
    }

    void split_cases(const Number& border) {
        for (Case& whole : std::exchange(cases_, {})) {
            const auto side = [&](int sign) {
                lp::Region region = whole.region;
                region.push_back(sign * border);
                return case_in(std::move(region));
            };
            // The side that lacks the known point is the one that may be empty.
            const int known = amount_of(border, whole.amounts) < 0 ? -1 : 1;
            std::optional<Case> far = side(-known);
            if (!far) {
                cases_.push_back(std::move(whole));
                continue;
            }
            std::array halves{side(known).value(), std::move(*far)};
            if (known < 0) std::swap(halves[0], halves[1]);
            for (Case& half : halves) {
                half.region = lp::simplify(half.region, written_.symbols, watch_);
                cases_.push_back(std::move(half));
            }
        }
        if (cases_.size() <= most_cases) return;
        throw Error(ErrorCode::limit,
                    fmt::format("the payoffs compare in too many ways; the limit is {} cases", most_cases),
                    fmt::format("give some of the symbols amounts, as in {}=5", written_.symbols[0]));
    }

    // In a 2 × 2 game: how much better it is to match the other's strategy than not to.
    [[nodiscard]] Number matching_lead(std::size_t player, std::size_t strategy) const {
        return formula(cell_of(player, strategy, strategy), player) -
               formula(cell_of(player, 1 - strategy, strategy), player);
    }

    void solve_case(Case& found, bool only_pure) const {
        const StrategicGame fixed = game_at(found);
        const std::vector<std::size_t> pure = fixed.pure_equilibria(watch_);
        for (const std::size_t cell : cells_in_order(game_)) {
            if (std::ranges::binary_search(pure, cell)) found.equilibria.push_back(cell);
        }
        for (const std::size_t player : {0, 1}) {
            const Matrix own = fixed.own_matrix(player);
            const auto row = [&](std::size_t strategy) {
                return std::span(own.cells).subspan(strategy * own.columns, own.columns);
            };
            std::vector<std::uint32_t>& beaten = found.dominated.emplace_back();
            for (std::uint32_t strategy = 0; strategy < own.rows; ++strategy) {
                std::size_t better = 0;
                while (better < own.rows && !std::ranges::equal(row(better), row(strategy), std::greater()))
                    ++better;
                if (better < own.rows) beaten.push_back(strategy);
            }
        }
        if (is_two_by_two() && !only_pure) solve_mixing(found);
    }

    void solve_mixing(Case& found) const {
        const auto sign = [&](std::size_t player, std::size_t strategy) {
            return amount_of(matching_lead(player, strategy), found.amounts).sign();
        };
        // Each player's mix leaves the other indifferent.
        for (const std::size_t other : {1, 0}) {
            if (sign(0, 0) * sign(0, 1) <= 0 || sign(1, 0) * sign(1, 1) <= 0) break;
            Odds odds{matching_lead(other, 1), matching_lead(other, 0)};
            const Rational factor = sign(other, 0) * lp::factor_to_wholes(odds);
            for (Number& weight : odds) weight *= factor;
            found.mixed.push_back(std::move(odds));
        }
        if (concept_ != Concept::ess) return;
        for (const std::size_t strategy : {0, 1}) {
            if (sign(0, strategy) > 0 || (sign(0, strategy) == 0 && sign(0, 1 - strategy) < 0))
                found.stable.push_back({1 - strategy, strategy});
        }
        if (sign(0, 0) < 0 && sign(0, 1) < 0) found.stable.push_back(found.mixed[0]);
    }

    [[nodiscard]] std::string odds_in_words(std::size_t player, const Odds& odds) const {
        if (odds[0] == Number() || odds[1] == Number())
            return game_.name(player, odds[0] == Number() ? 1 : 0);
        return fmt::format("{} with probability {}", game_.name(player, 0),
                           share_in_words(odds[0], odds[0] + odds[1]));
    }

    [[nodiscard]] std::string case_in_words(const Case& found) const {
        Strings cells;
        for (const std::size_t cell : found.equilibria) cells.push_back(cell_in_words(cell));
        Strings sentences{cells.empty() ? "There is no pure equilibrium."
                                        : fmt::format("The pure {} {}.",
                                                      cells.size() == 1 ? "equilibrium is" : "equilibria are",
                                                      whowins::in_words(cells, "and", game_.cells()))};
        if (!found.mixed.empty()) {
            sentences.push_back(fmt::format("In the mixed one, {} plays {}, and {} plays {}.",
                                            game_.players[0], odds_in_words(0, found.mixed[0]),
                                            game_.players[1], odds_in_words(1, found.mixed[1])));
        }
        for (const std::size_t player : {0, 1}) {
            Strings names;
            for (const std::uint32_t strategy : found.dominated[player])
                names.push_back(game_.name(player, strategy));
            if (!names.empty())
                sentences.push_back(fmt::format("For {}, {} {} strictly dominated.", game_.players[player],
                                                whowins::in_words(names), names.size() == 1 ? "is" : "are"));
        }
        if (concept_ == Concept::ess) {
            Strings stable;
            for (const Odds& odds : found.stable) stable.push_back(odds_in_words(0, odds));
            sentences.push_back(stable.empty() ? "Nothing is evolutionarily stable."
                                               : "Evolutionarily stable: " + whowins::in_words(stable) + ".");
        }
        return join(sentences, " ");
    }

    void explain_mixing(Document& document) const {
        document.heading("Indifference");
        for (const std::size_t player : {0, 1}) {
            const std::size_t other = 1 - player;
            const auto side = [&](std::size_t own) {
                return fmt::format("{} × p + {} × (1 - p)",
                                   show_factor(formula(cell_of(other, own, 0), other)),
                                   show_factor(formula(cell_of(other, own, 1), other)));
            };
            document.say(fmt::format(
                "If {} plays {} with probability p, {} mixes only where both strategies pay the same:",
                game_.players[player], game_.name(player, 0), game_.players[other]));
            document.show({side(0) + " = " + side(1)});
        }
    }

    void verify_case(const Case& found) const {
        const StrategicGame fixed = game_at(found);
        const auto mix_of = [&](const Odds& odds) {
            return lp::mix_of({amount_of(odds[0], found.amounts), amount_of(odds[1], found.amounts)});
        };
        std::vector<std::size_t> by_conditions;
        for (const auto& [cell, region] : conditions_) {
            if (std::ranges::all_of(region,
                                    [&](const Number& lead) { return amount_of(lead, found.amounts) >= 0; }))
                by_conditions.push_back(cell);
        }
        if (by_conditions != found.equilibria ||
            !std::ranges::is_permutation(check::stable_cells(fixed, watch_), found.equilibria))
            check::fail("a recount of the pure equilibria differs");
        if (!found.mixed.empty())
            check::confirm_equilibrium(fixed, {mix_of(found.mixed[0]), mix_of(found.mixed[1])});
        for (const Odds& odds : found.stable) check::confirm_stability(fixed.own_matrix(0), mix_of(odds));
    }

    WrittenGame written_;
    std::vector<std::pair<std::size_t, lp::Region>>
        conditions_;  ///< For each cell that is ever an equilibrium.
    std::vector<Case> cases_;
};

}  // namespace

std::unique_ptr<Findings> find_cases(Question question, WrittenGame written) {
    const Concept asked = question.options.solution_concept;
    const std::size_t longest =
        std::max(written.game.strategies[0].size(), written.game.strategies[1].size());
    const std::string fix = fmt::format("give each symbol an amount, as in {}=5", written.symbols[0]);
    if (asked != Concept::usual && asked != Concept::nash && (asked != Concept::ess || longest != 2)) {
        throw Error(ErrorCode::unsupported,
                    fmt::format("--concept {} needs {}an amount for {}", concept_name(asked),
                                asked == Concept::ess ? "a 2 × 2 table, or " : "", in_words(written.symbols)),
                    fix);
    }
    if (longest > most_strategies_with_symbols) {
        throw Error(
            ErrorCode::limit,
            fmt::format("with symbols, the limit is {0} × {0} strategies", most_strategies_with_symbols),
            fix);
    }
    const bool only_pure = question.options.equilibria == Equilibria::pure;
    return std::make_unique<SymbolicCases>(std::move(question), std::move(written), only_pure);
}

}  // namespace whowins::matrix
