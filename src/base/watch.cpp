#include "base/watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

// Loops may ask at every step, so this takes the clock that ticks only every few milliseconds but costs
// least.
std::chrono::steady_clock::time_point roughly_now() {
#ifdef CLOCK_MONOTONIC_COARSE
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return std::chrono::steady_clock::time_point(std::chrono::seconds(now.tv_sec) +
                                                 std::chrono::nanoseconds(now.tv_nsec));
#else
    return std::chrono::steady_clock::now();
#endif
}

}  // namespace

Watch::Watch(Limits limits)
    : limits_(std::move(limits)),
      threads_(limits_.threads != 0 ? limits_.threads : core_count()),
      memory_at_start_(resident_bytes()),
      stage_start_(roughly_now()) {
    if (limits_.memory == 0) limits_.memory = default_memory();
}

void Watch::begin(std::string_view stage, std::string_view unit) {
    const std::lock_guard lock(looking_);
    stage_ = stage;
    unit_ = unit;
    done_ = 0;
    stage_start_ = roughly_now();
}

void Watch::advance(std::uint64_t done) {
    done_.fetch_add(done, std::memory_order_relaxed);
    if (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed)) {
        throw Error(ErrorCode::limit, "stopped on request");
    }
    const Clock::time_point now = roughly_now();
    if (now < next_look_.load(std::memory_order_relaxed)) return;
    const std::unique_lock lock(looking_, std::try_to_lock);
    if (!lock) return;
    const std::uint64_t memory = memory_in_use();
    if (memory > limits_.memory) out_of_memory();
    next_look_ = now + std::chrono::milliseconds(4);
    if (limits_.progress) {
        limits_.progress(
            {stage_, unit_, done_, memory, std::chrono::duration<double>(now - stage_start_).count()});
    }
}

void Watch::expect(std::uint64_t bytes) {
    constexpr std::uint64_t noticed_later = 1 << 20;
    if (bytes < noticed_later) return;
    if (bytes > limits_.memory || memory_in_use() + bytes > limits_.memory) out_of_memory();
}

std::uint64_t Watch::memory_in_use() const {
    return std::max(resident_bytes(), memory_at_start_) - memory_at_start_;
}

void Watch::out_of_memory() const {
    throw Error(ErrorCode::limit,
                fmt::format("the memory limit of {} was reached while {}, after {} {}",
                            bytes_in_words(limits_.memory), stage_, with_commas(done_.load()), unit_),
                "allow more with --memory, or make the problem smaller");
}

}  // namespace whowins
