#include "base/watch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/meter.hpp"
#include "base/parallel.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

// Reading the meter costs a few microseconds, which at this interval is lost in the work.
constexpr std::chrono::milliseconds between_looks{4};

Limits with_defaults(Limits limits) {
    if (limits.memory == 0) limits.memory = default_memory();
    if (!limits.meter) limits.meter = meter_for_one_question();
    limits.threads = limits.threads == 0 ? core_count() : std::min(limits.threads, core_count());
    return limits;
}

}  // namespace

Watch::Watch(Limits limits)
    : limits_(with_defaults(std::move(limits))),
      threads_(limits_.threads),
      memory_of_others_(static_cast<std::int64_t>(limits_.meter())),
      call_start_(roughly_now()),
      stage_start_(roughly_now()) {}

Watch::Call::Call(Watch& watch) : watch_(watch) {
    const auto in_use = static_cast<std::int64_t>(watch.limits_.meter());
    const std::lock_guard lock(watch.looking_);
    if (watch.calls_++ > 0) return;
    watch.memory_of_others_ = in_use - static_cast<std::int64_t>(watch.memory_kept_);
    watch.call_start_ = roughly_now();
    watch.has_noted_ = false;
}

Watch::Call::~Call() {
    const std::lock_guard lock(watch_.looking_);
    // Only the first call, which solves, leaves us holding memory. What later ones make goes to the caller.
    if (--watch_.calls_ == 0 && watch_.memory_kept_ == 0)
        watch_.memory_kept_ = std::max<std::uint64_t>(watch_.memory_in_use(), 1);
}

double Watch::seconds() const {
    return std::chrono::duration<double>(roughly_now() - call_start_.load()).count();
}

void Watch::begin(std::string_view stage, std::string_view unit, std::uint64_t total) {
    const std::lock_guard lock(looking_);
    stage_ = stage;
    unit_ = unit;
    total_ = total;
    done_ = 0;
    stage_start_ = roughly_now();
}

void Watch::describe(std::string stage) {
    const std::lock_guard lock(looking_);
    described_stage_ = std::move(stage);
    stage_ = described_stage_;
}

void Watch::advance(std::uint64_t done) {
    done_.fetch_add(done, std::memory_order_relaxed);
    if (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed))
        throw Error(ErrorCode::limit, "stopped on request", {}, {}, Cause::stopped);
    const Clock::time_point now = roughly_now();
    if (now < next_look_.load(std::memory_order_relaxed)) return;
    const std::unique_lock lock(looking_, std::try_to_lock);
    if (!lock) return;
    const std::uint64_t memory = memory_in_use();
    if (memory > limits_.memory) out_of_memory();
    next_look_ = now + between_looks;
    if (!later_note_.empty() && seconds() > later_note_due_ && limits_.note && !has_noted_.exchange(true))
        limits_.note(later_note_);
    if (!limits_.progress) return;
    const double seconds = std::chrono::duration<double>(now - stage_start_).count();
    limits_.progress({stage_, unit_, done_, memory, seconds, total_});
}

void Watch::expect(std::uint64_t bytes) {
    constexpr std::uint64_t noticed_later = 1 << 20;
    if (bytes < noticed_later) return;
    if (bytes > limits_.memory || memory_in_use() + bytes > limits_.memory) out_of_memory();
}

void Watch::note(std::string_view text) {
    if (!limits_.note || has_noted_.exchange(true)) return;
    const std::lock_guard lock(looking_);
    limits_.note(text);
}

void Watch::note_later(double seconds, std::string text) {
    const std::lock_guard lock(looking_);
    later_note_ = std::move(text);
    later_note_due_ = this->seconds() + seconds;
}

std::uint64_t Watch::spare_memory() const {
    return limits_.memory - std::min(memory_in_use(), limits_.memory);
}

std::uint64_t Watch::memory_in_use() const {
    return std::max<std::int64_t>(static_cast<std::int64_t>(limits_.meter()) - memory_of_others_, 0);
}

void Watch::out_of_memory() const {
    const std::uint64_t done = done_;
    const std::string so_far = done > 1 ? fmt::format(", after {} {}", with_commas(done), unit_) : "";
    Error error(ErrorCode::limit,
                fmt::format("the memory limit of {} was reached while {}{}", bytes_in_words(limits_.memory),
                            stage_, so_far),
                "allow more with --memory, or make the problem smaller", {}, Cause::memory);
    error.option = "memory";
    throw error;
}

}  // namespace whowins
