// A mix x is evolutionarily stable if it is a best reply to itself, and (y - x)A(y - x) < 0 for every other
// best reply y (Maynard Smith). Such a mix is alone among the symmetric equilibria, so it is an extreme one.
// The form keeps its sign along a ray from x, and each ray leaves the best replies by a face that lacks x.
// Its greatest value on those faces is at a stationary point inside one of them, and if that face's equations
// are singular, a smaller face has the same value.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "check/invasion.hpp"
#include "families/matrix/concepts/concepts.hpp"
#include "families/matrix/concepts/replicator.hpp"
#include "lp/equilibria.hpp"
#include "lp/vertices.hpp"
#include "numbers/show.hpp"

namespace whowins::matrix {
namespace {

/// Each further strategy doubles the faces to try.
constexpr std::size_t most_rival_strategies = 12;

Rational payoff_between(const Matrix& payoffs, const Mix& own, const Mix& other) {
    Rational sum;
    for (const auto& [row, first] : own) {
        for (const auto& [column, second] : other) sum += first * second * payoffs(row, column);
    }
    return sum;
}

std::vector<Mix> symmetric_equilibria(const Matrix& payoffs, Watch& watch) {
    const Matrix positive = lp::in_positive_wholes(payoffs, watch);
    const lp::Vertices vertices = lp::list_vertices(positive, watch);
    std::vector<Mix> found;
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        bool plays_only_best = true;
        for (std::size_t strategy = 0; strategy < payoffs.rows; ++strategy)
            plays_only_best = plays_only_best && (vertices.has(vertex, strategy) ||
                                                  vertices.has(vertex, payoffs.rows + strategy));
        if (plays_only_best) found.push_back(lp::mix_at(positive, vertices, vertex, watch));
    }
    std::ranges::sort(found);
    std::ranges::stable_sort(found, {}, [](const Mix& mix) { return mix.size(); });
    return found;
}

// The mix inside a face at which the form is stationary, if there is just one and the form is not negative.
std::optional<Mix> invader_inside(const Matrix& form, const std::vector<std::uint32_t>& face, Watch& watch) {
    const auto size = static_cast<std::uint32_t>(face.size());
    std::vector<SparseRow> rows(size + 1);
    for (std::uint32_t row = 0; row < size; ++row) {
        for (std::uint32_t column = 0; column < size; ++column)
            rows[row].emplace_back(column, form(face[row], face[column]));
        rows[row].emplace_back(size, -1);
        rows[size].emplace_back(row, 1);
    }
    std::vector<Rational> right(size + 1);
    right[size] = 1;
    // The last unknown is the form's value.
    const std::optional<std::vector<Rational>> solved =
        solve_sparse(std::move(rows), std::move(right), watch);
    if (!solved || solved->back() < 0) return std::nullopt;
    Mix mix;
    for (std::uint32_t at = 0; at < size; ++at) {
        if ((*solved)[at] <= 0) return std::nullopt;
        mix.emplace_back(face[at], (*solved)[at]);
    }
    return mix;
}

class StableMixes final : public MatrixFindings {
public:
    StableMixes(Question question, bool had_single_numbers)
        : MatrixFindings(std::move(question)),
          had_single_numbers_(had_single_numbers),
          payoffs_(game_.own_matrix(0)) {
        if (payoffs_.rows > most_rival_strategies) {
            throw Error(ErrorCode::limit,
                        fmt::format("this game has {} strategies; the limit for --concept ess is {}",
                                    with_commas(payoffs_.rows), most_rival_strategies),
                        "give it fewer");
        }
        // Those with fewest strategies first, for the simplest invader.
        std::vector<unsigned> faces((1U << payoffs_.rows) - 1);
        std::iota(faces.begin(), faces.end(), 1);
        std::ranges::stable_sort(faces, {}, [](unsigned face) { return std::popcount(face); });
        for (Mix& mix : symmetric_equilibria(payoffs_, watch_)) {
            Resident& resident = residents_.emplace_back(Resident{std::move(mix)});
            resident.payoff = payoff_between(payoffs_, resident.mix, resident.mix);
            resident.invader = find_invader(resident, faces);
        }
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer = begin_answer({});
        Facts::List stable;
        Facts::List equilibria;
        for (const auto& [mix, payoff, invader] : residents_) {
            equilibria.emplace_back()
                .add("strategies", profile_facts({mix, mix}))
                .add("value", as_asked(Payoffs(2, payoff)))
                .add("stable", !invader);
            if (invader) equilibria.back().add("invader", mix_facts(0, *invader));
            if (!invader) stable.push_back(mix_facts(0, mix));
        }
        answer.facts.add("ess", std::move(stable)).add("equilibria", std::move(equilibria));
        if (had_single_numbers_) answer.facts.add("read_as", "symmetric");
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        constexpr std::size_t most_listed = 100;
        Document document = begin_summary("symmetric game");
        if (had_single_numbers_) document.say(single_numbers_are_symmetric);
        Strings stable;
        Table table{{"symmetric equilibrium", "pays", "stable"}, {}, "lrl"};
        for (const auto& [mix, payoff, invader] : residents_) {
            if (!invader) stable.push_back(in_words(0, mix));
            if (table.rows.size() == most_listed) continue;
            table.rows.push_back(
                {in_words(0, mix), show_brief(as_asked(payoff)),
                 invader ? Cell("no: " + in_words(0, *invader) + " invades") : Cell("yes", Tone::green)});
        }
        document.say(stable.empty() ? "There is no evolutionarily stable strategy."
                                    : fmt::format("There {} {}: {}.", stable.size() == 1 ? "is" : "are",
                                                  counted(stable.size(), "evolutionarily stable strategy",
                                                          "evolutionarily stable strategies"),
                                                  whowins::in_words(stable)));
        if (residents_.size() > most_listed)
            table.caption = fmt::format("The first {}; the JSON lists them all:", most_listed);
        document.add(std::move(table));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        constexpr std::size_t most_worked = 12;
        Document document;
        document.heading("The two conditions");
        document.say(
            "Write E(y, x) for what y gets against x. A stable x is a best reply to itself: E(x, x) ≥ E(y, "
            "x) for all y. "
            "And where another y ties, mixed or not, x does better against y than y does: E(x, y) > E(y, "
            "y).");
        for (std::size_t at = 0; at < std::min(residents_.size(), most_worked); ++at)
            explain_resident(residents_[at], document);
        if (residents_.size() > most_worked)
            document.say(
                counted(residents_.size() - most_worked, "more equilibrium is", "more equilibria are") +
                " not shown.");
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        if (payoffs_.rows != 2 && payoffs_.rows != 3)
            refuse_picture("two or three strategies, whose mixes make a line or a triangle");
        std::vector<RestPoint> points;
        for (const auto& [mix, payoff, invader] : residents_) {
            // The names of three strategies would cover the flow inside the triangle.
            const std::string name = mix.size() == 3
                                         ? point_in_words({mix[0].second, mix[1].second, mix[2].second})
                                         : in_words(0, mix);
            points.push_back({mix, name, !invader});
        }
        return replicator_flow(game_, points);
    }

    [[nodiscard]] Verification verify() const override {
        Verification found{{"Each equilibrium that is listed is a best reply to itself."},
                           {"That no symmetric equilibrium is missing."}};
        std::size_t invaded = 0;
        std::size_t proved = 0;
        for (const auto& [mix, payoff, invader] : residents_) {
            watch_.advance();
            if (invader) {
                check::confirm_invader(payoffs_, mix, *invader);
                ++invaded;
            } else if (check::confirm_stability(payoffs_, mix)) {
                ++proved;
            } else {
                found.unconfirmed.push_back(
                    fmt::format("That no mixture invades {}; no single strategy does.", in_words(0, mix)));
            }
        }
        if (invaded > 0)
            found.confirmed.emplace_back(
                "Each invader ties against the mix that it invades, and is not beaten among its own kind.");
        if (proved > 0)
            found.confirmed.push_back(counted(proved, "mix is", "mixes are") +
                                      " stable, by a strict best reply or a negative definite form.");
        return found;
    }

private:
    struct Resident {
        Mix mix;
        Rational payoff{};
        std::optional<Mix> invader{};
    };

    [[nodiscard]] std::optional<Mix> find_invader(const Resident& resident,
                                                  const std::vector<unsigned>& faces) const {
        unsigned played = 0;
        for (const auto& entry : resident.mix) played |= 1U << entry.first;
        unsigned tied = 0;
        std::vector<Rational> against;
        for (std::uint32_t strategy = 0; strategy < payoffs_.rows; ++strategy) {
            if (payoff_between(payoffs_, {{strategy, 1}}, resident.mix) == resident.payoff)
                tied |= 1U << strategy;
            against.push_back(payoff_between(payoffs_, resident.mix, {{strategy, 1}}));
        }
        // For a best reply y, y · form · y is twice E(y, y) - E(x, y).
        Matrix form(payoffs_.rows, payoffs_.rows);
        for (std::size_t row = 0; row < form.rows; ++row) {
            for (std::size_t column = 0; column < form.rows; ++column)
                form(row, column) =
                    payoffs_(row, column) + payoffs_(column, row) - against[row] - against[column];
        }
        for (const unsigned face : faces) {
            if ((face & ~tied) != 0 || (face & played) == played) continue;
            std::vector<std::uint32_t> strategies;
            for (std::uint32_t strategy = 0; strategy < payoffs_.rows; ++strategy) {
                if ((face >> strategy & 1) != 0) strategies.push_back(strategy);
            }
            watch_.advance();
            if (std::optional<Mix> invader = invader_inside(form, strategies, watch_)) return invader;
        }
        return std::nullopt;
    }

    void explain_resident(const Resident& resident, Document& document) const {
        const Mix& mix = resident.mix;
        document.heading("x = " + in_words(0, mix));
        Table table{{"y", "E(y, x)", "E(x, y)", "E(y, y)"}, {}, "lr"};
        std::size_t ties = 0;
        const auto add_row = [&](const Mix& other) {
            const Rational payoff = payoff_between(payoffs_, other, mix);
            table.rows.push_back({in_words(0, other), show_brief(payoff)});
            if (payoff != resident.payoff || other == mix) return;
            ++ties;
            table.rows.back().emplace_back(show_brief(payoff_between(payoffs_, mix, other)));
            table.rows.back().emplace_back(show_brief(payoff_between(payoffs_, other, other)));
        };
        for (std::uint32_t strategy = 0; strategy < payoffs_.rows; ++strategy) add_row({{strategy, 1}});
        if (resident.invader && resident.invader->size() > 1) add_row(*resident.invader);
        if (ties == 0) table.header.resize(2);
        document.add(std::move(table));
        const std::string first =
            fmt::format("Nothing gets more against x than E(x, x) = {}", show_brief(resident.payoff));
        document.say(
            resident.invader
                ? fmt::format("{}. But y = {} ties, and E(x, y) is no more than E(y, y). So x is not stable.",
                              first, in_words(0, *resident.invader))
            : ties == 0 ? first + ", and nothing else ties. So x is stable."
                        : first +
                              ". Against each y that ties, E(x, y) > E(y, y), and the same holds for every "
                              "mixture of them but x. So x is stable.");
    }

    bool had_single_numbers_;
    Matrix payoffs_;
    std::vector<Resident> residents_;
};

}  // namespace

std::unique_ptr<Findings> find_stable(Question question, bool had_single_numbers) {
    return std::make_unique<StableMixes>(std::move(question), had_single_numbers);
}

}  // namespace whowins::matrix
