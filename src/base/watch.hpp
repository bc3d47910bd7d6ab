#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "whowins/options.hpp"

namespace whowins {

/// Holds the work on one question to its `Limits`. Memory is what the meter has gained during our calls,
/// so that GMP's and every other library's allocations count, and the host's between calls do not. Any
/// thread may use it.
class Watch {
public:
    explicit Watch(Limits limits = {});

    /// Lives for one call into the library. Calls may nest or overlap, and then count as one.
    class Call {
    public:
        explicit Call(Watch& watch);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

    private:
        Watch& watch_;
    };

    /// Never more than there are cores, since no more would run.
    [[nodiscard]] unsigned threads() const { return threads_; }
    /// Since the call began.
    [[nodiscard]] double seconds() const;

    /// Starts counting afresh, towards `total` if that is known. Both words must outlive the watch.
    void begin(std::string_view stage, std::string_view unit, std::uint64_t total = 0);
    /// Says more of the stage, and goes on counting.
    void describe(std::string stage);
    /// Counts work, and throws if a limit is passed. Call it every millisecond or so.
    void advance(std::uint64_t done = 0);
    /// Throws unless `bytes` more would fit. Call it before filling a large block at once.
    void expect(std::uint64_t bytes);
    /// The bytes that are left below the limit.
    [[nodiscard]] std::uint64_t spare_memory() const;
    /// Passes a remark on to whoever is waiting, unless this call has made one already.
    void note(std::string_view text);
    /// The same, if work is still counted so many seconds from now. An empty text takes it back.
    void note_later(double seconds, std::string text);

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] std::uint64_t memory_in_use() const;
    [[noreturn]] void out_of_memory() const;

    Limits limits_;
    unsigned threads_;

    std::atomic<std::int64_t> memory_of_others_;
    std::uint64_t memory_kept_ = 0;  // When the last call ended.
    unsigned calls_ = 0;
    std::atomic<Clock::time_point> call_start_;
    std::atomic<bool> has_noted_ = false;
    std::string later_note_;
    double later_note_due_ = 0;

    std::string_view stage_ = "working";
    std::string described_stage_;
    std::string_view unit_ = "steps";
    std::uint64_t total_ = 0;
    std::atomic<std::uint64_t> done_ = 0;
    Clock::time_point stage_start_;
    std::atomic<Clock::time_point> next_look_{};
    std::mutex looking_;
};

}  // namespace whowins
