// What `--profile` says: which method, store and evaluator ran and why, and where the time went.
#include <fmt/format.h>

#include <algorithm>

#include "families/turns/solved_game.hpp"

namespace whowins::turns {
namespace {

struct CostlyLine {
    std::size_t line;
    double share;
};

std::vector<CostlyLine> costliest_lines(const Effort& effort) {
    constexpr std::size_t most_lines = 5;
    constexpr double least_share = 0.02;
    double total = 0;
    for (const auto& [line, work] : effort.work_by_line) total += work;
    std::vector<CostlyLine> lines;
    for (const auto& [line, work] : effort.work_by_line) {
        if (line != 0 && work > least_share * total) lines.push_back({line, work / total});
    }
    std::ranges::stable_sort(lines, std::greater(), &CostlyLine::share);
    lines.resize(std::min(lines.size(), most_lines));
    return lines;
}

// A line that needs the plain evaluator at under one position in a thousand costs nothing worth a word.
std::map<Effort::Blame, std::uint64_t> plain_lines(const Effort& effort) {
    std::map<Effort::Blame, std::uint64_t> lines = effort.plain_by_blame;
    std::erase_if(lines, [&](const auto& entry) { return entry.second * 1000 < effort.batched; });
    return lines;
}

std::string evaluator_in_words(const Effort& effort) {
    if (effort.batched == 0) return "The plain evaluator made every move.";
    std::string text = fmt::format("Positions were expanded {} in batches, and {} by the plain evaluator.",
                                   counted(effort.batched, "time"), counted(effort.plain, "time"));
    if (effort.retried > 0)
        text += fmt::format(" Longer lists or larger numbers made {} of them run again.",
                            with_commas(effort.retried));
    if (effort.remembered > 0)
        text += fmt::format(" Moves were taken from memory {}.", counted(effort.remembered, "time"));
    return text;
}

}  // namespace

Facts profile_facts(const Analysis& analysis) {
    const engine::Profile& profile = *analysis.profile();
    const Effort& effort = profile.effort;
    Facts facts;
    facts.add("method", std::string(analysis.traits().method))
        .add("why", profile.why)
        .add("store", profile.store);
    facts.add("positions", analysis.traits().positions);
    if (profile.layers > 0) facts.add("layers", profile.layers).add("rank", profile.rank);
    facts.add("evaluator", effort.batched > effort.plain ? "batch" : "plain");
    facts.add("expansions", Facts().add("batch", effort.batched).add("plain", effort.plain));
    Facts::List phases;
    for (const auto& [name, seconds] : profile.phases)
        phases.push_back(Facts().add("name", name).add("seconds", seconds));
    Facts::List lines;
    for (const auto& [line, share] : costliest_lines(effort))
        lines.push_back(Facts().add("line", line).add("share", share));
    Facts::List slow;
    for (const auto& [blame, times] : plain_lines(effort))
        slow.push_back(
            Facts().add("line", blame.line).add("why", std::string(blame.why.fault)).add("times", times));
    return facts.add("phases", phases).add("lines", lines).add("plain_lines", slow);
}

Document profile_in_words(const Analysis& analysis) {
    const engine::Profile& profile = *analysis.profile();
    Document document;
    document.heading("Profile");
    // The reason is that for taking layers, or for storing every move instead.
    const std::string because = ", because " + profile.why;
    document.say(fmt::format("The method is {}{}. The store is {}{}.", analysis.traits().method,
                             profile.layers > 0 ? because : "", profile.store,
                             profile.layers > 0 ? "" : because));
    if (profile.layers > 1)
        document.say(
            fmt::format("There are {}, ranked by {}.", counted(profile.layers, "layer"), profile.rank));
    document.say(evaluator_in_words(profile.effort));
    for (const auto& [blame, times] : plain_lines(profile.effort))
        document.say(fmt::format("Line {} {}; the plain evaluator ran {} for it.", blame.line,
                                 blame.why.fault, counted(times, "time")));
    Table phases{{"phase", "seconds"}, {}, "lr"};
    for (const auto& [name, seconds] : profile.phases)
        phases.rows.push_back({name, fmt::format("{:.3f}", seconds)});
    document.add(std::move(phases));
    Table lines{{"line", "share", "rules"}, {}, "rrl"};
    const auto* rules = dynamic_cast<const BatchGame*>(&analysis.game());
    for (const auto& [line, share] : costliest_lines(profile.effort))
        lines.rows.push_back({std::to_string(line), fmt::format("{:.0f}%", 100 * share),
                              shorten(rules->quote_line(line), 60)});
    if (lines.rows.empty()) return document;
    document.say("These lines take most of the work of making moves, as counted by their operations:");
    document.add(std::move(lines));
    return document;
}

}  // namespace whowins::turns
