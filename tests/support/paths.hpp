// Forces a rules file down each of the engine's paths, and records all that a caller could see.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "check/agreement.hpp"
#include "families/turns/analysis.hpp"
#include "rules/start.hpp"
#include "whowins/solve.hpp"

namespace whowins::testing {

struct Path {
    const char* name;
    engine::Tuning tuning;
    unsigned threads = 1;
};

constexpr std::size_t never = std::size_t{1} << 40;
inline constexpr Path plain_path{"plain", {never, never, never, false}};
inline constexpr Path batch_path{"batch", {0, never, never, false}};
inline constexpr Path layered_path{"layers, mirrored, two threads", {0, 3, 4, true}, 2};
inline constexpr Path hashed_path{
    "layers from a larger sample, hashed, mirrored, two threads", {0, 40, 4, true, 0, 0}, 2};
inline constexpr std::array tuned_paths{
    Path{"plain, mirrored, two threads", {never, never, never, true}, 2},
    batch_path,
    Path{"batch with odometers, mirrored, two threads", {0, never, never, true, 1}, 2},
    Path{"layers, compact", {0, 3, 4, false, 2}},
    Path{"layers, remembered, mirrored", {0, 3, never, true, 3}},
    hashed_path,
    layered_path,
};

inline std::shared_ptr<const rules::RulesGame> read_rules(const GameFile& file, Watch& watch) {
    return rules::make_rules_game(std::make_shared<Source>(file.name, file.text), file.parameters, file.at,
                                  file.after, file.symmetry, watch);
}

inline std::string spell(const std::vector<Number>& payoffs) {
    std::string text;
    for (const Number& payoff : payoffs) text += (text.empty() ? "" : " ") + payoff.text();
    return text;
}

/// Each pair is equal, or else their bounds meet.
inline ::testing::AssertionResult may_be_equal(const std::vector<Number>& left,
                                               const std::vector<Number>& right) {
    if (check::agree(left, right)) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << spell(left) << " is not " << spell(right);
}

struct Result {
    std::vector<std::string> facts;  ///< "value 1 0", "move take(1) = 1 0", "status 2", ...
    std::vector<Number> numbers;     ///< The value, and then each first move's.
    /// The chances of winning, of an undecided game, and with chance the expected moves if they are finite.
    std::vector<Number> forecast;
    bool failed = false;
    /// What each of the first positions is worth, in the order that play finds them.
    std::vector<Number> values;
    engine::Traits traits;
    engine::Profile profile;

    void record(const Error& error) {
        // Otherwise two paths with the same fault would agree.
        EXPECT_NE(error.code, ErrorCode::internal) << error.text();
        failed = true;
        facts.push_back(fmt::format("status {}", static_cast<int>(error.code)));
        facts.push_back(fmt::format("line {}", error.place.line));
        facts.push_back("error " + error.text());
    }
};

inline std::vector<Number> first_values(const turns::Analysis& analysis) {
    constexpr std::size_t most_positions = 60;
    std::vector<Number> values;
    std::vector<Key> waiting;
    std::set<Key> seen;
    const auto reach = [&](const std::vector<Outcome<Key>>& outcomes) {
        for (const Outcome<Key>& outcome : outcomes) {
            if (!outcome.ending && seen.size() < most_positions && seen.insert(outcome.next).second)
                waiting.push_back(outcome.next);
        }
    };
    reach(analysis.start());
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const std::vector<Number> value = analysis.solution().at(waiting[next]).value;
        values.insert(values.end(), value.begin(), value.end());
        if (seen.size() == most_positions) continue;
        for (const auto& move : analysis.game().turn(waiting[next], false).moves) reach(move.outcomes);
    }
    return values;
}

inline Result solve_on(const Path& path, const GameFile& file, Precision precision = Precision::exact) {
    Result result;
    Watch watch({.threads = path.threads});
    try {
        const turns::Analysis analysis(read_rules(file, watch), precision, watch, path.tuning, true);
        result.traits = analysis.traits();
        result.profile = *analysis.profile();
        result.values = first_values(analysis);
        result.numbers = analysis.value(analysis.start());
        result.facts.push_back("value " + spell(result.numbers));
        const engine::Forecast forecast = analysis.forecast();
        result.forecast = forecast.wins;
        result.forecast.push_back(forecast.undecided);
        if (forecast.moves && (result.traits.has_chance || analysis.start().size() > 1))
            result.forecast.push_back(*forecast.moves);
        if (analysis.root() == nullptr) return result;

        const turns::Choice choice = analysis.choice(*analysis.root());
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            const std::vector<Number>& value = choice.options[index].value;
            result.facts.push_back(fmt::format("move {} = {}", choice.turn.moves[index].name, spell(value)));
            result.numbers.insert(result.numbers.end(), value.begin(), value.end());
        }
        result.facts.push_back("plays " + choice.played_move().name);
        if (const auto distance = choice.options[choice.played].distance)
            result.facts.push_back(fmt::format("distance {}", *distance));
        std::string line = "best line";
        for (const auto& step : analysis.line(*analysis.root(), 40).steps) line += " " + step.move;
        result.facts.push_back(line);
    } catch (const Error& error) {
        result.record(error);
    } catch (const std::exception& fault) {
        result.record({ErrorCode::internal, fault.what()});
    }
    return result;
}

inline Result measure_on(const Path& path, const GameFile& file) {
    Result result;
    Watch watch({.threads = path.threads});
    try {
        const engine::Statistics found = engine::measure(*read_rules(file, watch), watch, path.tuning);
        result.facts = {
            fmt::format("positions {}", found.positions),
            fmt::format("final positions {}", found.final_positions),
            fmt::format("most moves {}", found.most_moves),
            "mean moves " + found.mean_moves.text(),
            found.cyclic ? "cyclic" : fmt::format("depth {} {}", found.least_depth, found.most_depth),
            "games " + (found.plays ? found.plays->get_str() : "uncounted"),
        };
    } catch (const Error& error) {
        result.record(error);
    } catch (const std::exception& fault) {
        result.record({ErrorCode::internal, fault.what()});
    }
    return result;
}

}  // namespace whowins::testing
