#pragma once

#include "api/format.hpp"
#include "api/watched.hpp"

namespace whowins {

/// What a report says of a file: its opening comment as the wording, and the rest as the source.
Problem problem_of(const OpenFile& open);

/// Opens the file, and calls `find(open, watch)` for its `Findings`.
template <class Find>
Solution with_file(const GameFile& file, const Limits& limits, const Find& find) {
    Problem problem;
    const Solution solution = watched(limits, [&](Watch& watch) {
        const OpenFile open(file, watch);
        problem = problem_of(open);
        std::unique_ptr<Findings> findings = find(open, watch);
        findings->warnings.insert(findings->warnings.begin(), open.warnings.begin(), open.warnings.end());
        return findings;
    });
    return solution.posed_as(std::move(problem));
}

}  // namespace whowins
