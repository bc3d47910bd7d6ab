#include "api/problem.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins {
namespace {

Problem problem_of(const OpenFile& open, bool quotes) {
    constexpr std::size_t most_lines = 60;
    constexpr std::size_t most_letters = 200;
    Problem problem{open.title};
    std::string_view text = open.source->text();
    const auto next_line = [&] {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        return line;
    };
    Strings comment;
    while (text.starts_with("# ") && comment.size() < most_lines)
        comment.push_back(shorten(trim(next_line().substr(1)), 5 * most_letters));
    Strings given;
    for (const auto& [name, value] : open.file.parameters)
        given.push_back(fmt::format("{} = {}", name, value.substr(0, value.find('\n'))));
    // The quoted text still shows the defaults.
    if (quotes && !given.empty())
        comment.push_back(fmt::format("The text below is solved with {}.", in_words(given)));
    problem.wording = join(comment, " ");
    if (!quotes) return problem;
    const auto count = static_cast<std::size_t>(std::ranges::count(trim(text), '\n')) + 1;
    // A piece of a table or of Gambit's notation would tell a reader nothing.
    const bool is_data = open.is_strategic() || open.format == Format::efg;
    if (is_data && (count > most_lines / 2 || text.size() > 2000 || open.file.name == front_ends_table))
        return problem;
    text = trim(text).empty() ? "" : text.substr(text.find_first_not_of('\n'));
    while (!trim(text).empty() && problem.source.size() < most_lines) {
        const std::string_view line = next_line();
        problem.source.push_back(replace_all(is_data ? line : shorten(line, most_letters), "\t", "    "));
    }
    if (count > most_lines)
        problem.source.push_back(fmt::format("... and {}", counted(count - most_lines, "more line")));
    return problem;
}

}  // namespace

Solution watched(const Limits& limits, const std::function<std::unique_ptr<Findings>(Watch&)>& find) {
    struct Kept {
        explicit Kept(const Limits& limits) : watch(limits) {}
        Watch watch;
        std::unique_ptr<const Findings> findings;
    };
    const auto kept = within_memory([&] { return std::make_shared<Kept>(limits); });
    kept->findings = as_call(kept->watch, [&] { return find(kept->watch); });
    return {{kept, kept->findings.get()}, kept->watch};
}

Solution with_file(const GameFile& file, const Limits& limits,
                   const std::function<std::unique_ptr<Findings>(const OpenFile&, Watch&)>& find) {
    Problem problem;
    const Solution solution = watched(limits, [&](Watch& watch) {
        const OpenFile open(file, watch);
        std::unique_ptr<Findings> findings = find(open, watch);
        problem = problem_of(open, !findings->shows_whole_game());
        findings->warnings.insert(findings->warnings.begin(), open.warnings.begin(), open.warnings.end());
        return findings;
    });
    return solution.posed_as(std::move(problem));
}

}  // namespace whowins
