#pragma once

#include <memory>
#include <new>

#include "base/watch.hpp"
#include "document/findings.hpp"
#include "whowins/solve.hpp"

namespace whowins {

/// Calls `work()`, and reports a failed allocation as a limit.
template <class Work>
auto within_memory(const Work& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw Error(ErrorCode::limit, "the system has no more memory to give", "make the problem smaller", {},
                    Cause::memory);
    }
}

/// Calls `find(watch)` for its `Findings`, and keeps the watch for as long as they may use it.
template <class Find>
Solution watched(const Limits& limits, const Find& find) {
    struct Kept {
        explicit Kept(const Limits& limits) : watch(limits) {}
        Watch watch;
        std::unique_ptr<const Findings> findings;
    };
    return within_memory([&] {
        const auto kept = std::make_shared<Kept>(limits);
        kept->findings = find(kept->watch);
        return Solution({kept, kept->findings.get()});
    });
}

}  // namespace whowins
