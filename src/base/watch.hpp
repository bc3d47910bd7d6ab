#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "whowins/options.hpp"

namespace whowins {

/// Holds one long call to its `Limits`. Memory is what the process has gained since the call began,
/// so that GMP's and every other library's allocations count. Any thread may use it.
class Watch {
public:
    explicit Watch(Limits limits = {});

    [[nodiscard]] unsigned threads() const { return threads_; }

    /// Starts counting afresh. Both words must outlive the watch.
    void begin(std::string_view stage, std::string_view unit);
    /// Counts work, and throws if a limit is passed. Call it every millisecond or so.
    void advance(std::uint64_t done = 0);
    /// Throws unless `bytes` more would fit. Call it before filling a large block at once.
    void expect(std::uint64_t bytes);

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::uint64_t memory_in_use() const;
    [[noreturn]] void out_of_memory() const;

    Limits limits_;
    unsigned threads_;
    std::uint64_t memory_at_start_;
    std::string_view stage_ = "working";
    std::string_view unit_ = "steps";
    std::atomic<std::uint64_t> done_ = 0;
    Clock::time_point stage_start_;
    std::atomic<Clock::time_point> next_look_{};
    std::mutex looking_;
};

}  // namespace whowins
