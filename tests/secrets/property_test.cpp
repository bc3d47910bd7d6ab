// Random games with secrets, against their reduced strategic form written out by brute force.
#include <gmock/gmock.h>

#include <map>
#include <optional>

#include "api/format.hpp"
#include "secrets/random_secrets.hpp"
#include "whowins/solve.hpp"

namespace whowins {
namespace {

/// Lists every play, with the choices that each player must make for it. A set is the text of all they saw.
class BruteForce {
public:
    using Choices = std::vector<std::pair<std::string, std::size_t>>;
    using Strategy = std::map<std::string, std::size_t>;

    explicit BruteForce(const StagedGame& game) : game_(game) {
        for (const Step& step : game.first_steps()) follow({}, step, {});
    }

    [[nodiscard]] std::int64_t sets(int player) const { return std::ssize(sets_[player]); }

    /// As a table of the first player's payoffs; nothing if it is large.
    [[nodiscard]] std::optional<std::string> strategic_form() const {
        const std::vector<Strategy> rows = strategies(0);
        const std::vector<Strategy> columns = strategies(1);
        if (rows.empty() || columns.empty()) return std::nullopt;
        std::string table;
        for (const Strategy& row : rows) {
            Strings cells;
            for (const Strategy& column : columns) {
                Rational sum;
                for (const Play& play : plays_) {
                    if (agrees(row, play.choices[0]) && agrees(column, play.choices[1]))
                        sum += play.chance * play.paid;
                }
                cells.push_back(sum.text());
            }
            table += join(cells, "\t") + "\n";
        }
        return table;
    }

private:
    struct Play {
        std::array<std::string, 2> seen{};
        std::array<Choices, 2> choices{};
        Rational chance = 1;
        Rational discount = 1;
        Rational paid = 0;
    };

    struct Set {
        Choices before;
        std::size_t moves;
    };

    static bool agrees(const Strategy& strategy, const Choices& choices) {
        return std::ranges::all_of(choices, [&](const auto& choice) {
            const auto found = strategy.find(choice.first);
            return found != strategy.end() && found->second == choice.second;
        });
    }

    // A set's text comes after that of the sets before it.
    [[nodiscard]] std::vector<Strategy> strategies(int player) const {
        constexpr std::size_t most = 40;
        std::vector<Strategy> all(1);
        for (const auto& [name, set] : sets_[player]) {
            for (std::size_t at = all.size(); at-- > 0;) {
                if (!agrees(all[at], set.before)) continue;
                for (std::size_t move = 1; move < set.moves; ++move)
                    all.emplace_back(Strategy(all[at]))[name] = move;
                all[at][name] = 0;
            }
            if (all.size() > most) return {};
        }
        return all;
    }

    // NOLINTNEXTLINE(misc-no-recursion): these games are a few moves long.
    void follow(Play play, const Step& step, const std::array<std::string, 2>& moves) {
        play.chance *= step.probability;
        if (!step.earnings.empty()) play.paid += play.discount * step.earnings[0];
        play.discount *= step.discount;
        if (step.ending) return plays_.push_back(play);
        for (const int player : {0, 1}) {
            play.seen[player] += fmt::format(
                "/{} {} {}", moves[player], join(game_.seen_by(player, step.next)), game_.chooser(step.next));
            for (const Reveal& reveal : step.reveals)
                play.seen[player] += reveal.to == 1 - player ? "" : " " + reveal.value;
        }
        const std::unique_ptr<Stage> stage = game_.stage(step.next);
        for (std::size_t joint = 0; joint < stage->size(); ++joint) {
            Play longer = play;
            for (std::size_t at = 0; at < stage->choosers.size() && !stage->stuck; ++at) {
                const int player = stage->choosers[at];
                sets_[player][play.seen[player]] = {play.choices[player], stage->choices[at].size()};
                longer.choices[player].emplace_back(play.seen[player], stage->choice_in(joint, at));
            }
            for (const Step& next : stage->steps(joint))
                follow(longer, next, {stage->name_seen_by(0, joint), stage->name_seen_by(1, joint)});
        }
    }

    const StagedGame& game_;
    std::vector<Play> plays_;
    std::array<std::map<std::string, Set>, 2> sets_;
};

void expect_within_gap(const GameFile& file, const Rational& value, double gap) {
    const Solution iterated = solve(file, {.gap = gap});
    const Answer answer = iterated.answer();
    const auto& bounds = answer.facts["bounds"].as<Facts::List>();
    EXPECT_LE(bounds[0].as<Number>().constant(), value);
    EXPECT_GE(bounds[1].as<Number>().constant(), value);
    EXPECT_LE(answer.facts["gap"].as<double>(), gap);
    EXPECT_THAT(iterated.verify().unconfirmed, ::testing::IsEmpty());
}

TEST(RandomSecrets, HaveTheValueOfTheirReducedStrategicForm) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        const GameFile file{"random.game",
                            testing::RandomSecrets(seed).write(2 + static_cast<int>(seed % 2))};
        SCOPED_TRACE(file.text);
        Watch watch;
        const auto rules = OpenFile(file, watch).read_rules(watch);
        const BruteForce brute_force(*rules);
        const std::optional<std::string> table = brute_force.strategic_form();
        if (!table) continue;
        const Rational value = solve({"form.tsv", *table}).answer().value[0].constant();

        const Solution exact = solve(file);
        const Answer answer = exact.answer();
        EXPECT_EQ(answer.value[0].text(), value.text());
        for (const int player : {0, 1})
            EXPECT_EQ(answer.facts["information_sets"].as<Facts::List>()[player].as<std::int64_t>(),
                      brute_force.sets(player));
        EXPECT_THAT(exact.verify().unconfirmed, ::testing::IsEmpty());
        expect_within_gap(file, value, 1e-4);
        expect_within_gap({"random.efg", convert(file, Format::efg)}, value, 1e-4);
        ++compared;
    }
    EXPECT_GE(compared, 60);
}

// Idle public moves multiply the nodes of each shape, until they fill packs. They change no value.
TEST(RandomSecrets, KeepTheirValueWhenTheirNodesFillPacks) {
    for (std::uint64_t seed = 200; seed < 212; ++seed) {
        const std::string text = testing::RandomSecrets(seed).write(3);
        SCOPED_TRACE(text);
        const std::string idle = "state is_ready: bool = false\n" +
                                 replace_all(text, " if stage ==", " if is_ready and stage ==") +
                                 "move idle(k in 1..35) if not is_ready: is_ready = true; again\n";
        expect_within_gap({"idle.game", idle}, solve({"random.game", text}).answer().value[0].constant(),
                          1e-2);
    }
}

// The exact grader reads the printed strategies back by the names of their sets.
TEST(RandomSecrets, IteratedStrategiesGradeAsTheirBoundsSay) {
    for (std::uint64_t seed = 300; seed < 320; ++seed) {
        const GameFile file{"random.game", testing::RandomSecrets(seed).write(3)};
        SCOPED_TRACE(file.text);
        const Answer answer = solve(file, {.table = true, .gap = 0.05}).answer();
        const Answer grade = check_strategy(file, answer.json()).answer();
        const auto gain = [&](int player) {
            return grade.facts["gain"].as<Facts::List>()[player].as<Number>().to_double();
        };
        EXPECT_NEAR(gain(0) + gain(1), answer.facts["gap"].as<double>(), 1e-9);
    }
}

}  // namespace
}  // namespace whowins
