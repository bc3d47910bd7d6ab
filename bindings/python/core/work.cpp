#include "work.hpp"

#include <pthread.h>

#include <cstring>
#include <thread>
#include <utility>

#include "commands/console.hpp"

namespace whowins::python {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<int> running_threads = 0;
std::atomic<bool> process_is_ending = false;

// Finding the memory limit reads several files, which takes longer than a small game.
const Limits& usual_limits() {
    static const Limits limits = commands::limits_for({.command = "examples"}, {});
    return limits;
}

// The meter reads a file too, and is asked several times in the shortest call.
std::uint64_t recent_memory() {
    constexpr std::chrono::milliseconds fresh_for{1};
    static std::atomic<Clock::time_point> read_at;
    static std::atomic<std::uint64_t> bytes = 0;
    if (const Clock::time_point now = Clock::now(); now > read_at.load() + fresh_for) {
        bytes = usual_limits().meter();
        read_at = now;
    }
    return bytes;
}

}  // namespace

Work::Work() {
    Limits& limits = question.limits;
    limits.memory = usual_limits().memory;
    limits.meter = recent_memory;
    limits.stop = &stop_;
    limits.progress = [this](const Progress& progress) {
        if (process_is_ending) stop();
        {
            const std::lock_guard lock(lock_);
            progress_ = progress;
        }
        if (tick_) tick_();
    };
    limits.note = [this](std::string_view text) {
        const std::lock_guard lock(lock_);
        note_ = text;
    };
}

void Work::start(Step step, std::string argument) {
    const std::lock_guard lock(lock_);
    if (is_running_) throw Error(ErrorCode::internal, "a step began before the last had ended");
    stop_ = false;
    step_ = step;
    argument_ = std::move(argument);
    progress_.reset();

    // The readers' limits on nesting suit a main thread's stack, and a std::thread may get far less.
    constexpr std::size_t stack_bytes = 8 << 20;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    auto* const share = new std::shared_ptr<Work>(shared_from_this());
    pthread_t thread{};
    const int refusal = pthread_create(&thread, &attributes, run_thread, share);
    pthread_attr_destroy(&attributes);
    if (refusal != 0) {
        delete share;
        throw Error(ErrorCode::limit,
                    std::string("the system would not start a thread: ") + std::strerror(refusal), {}, {},
                    Cause::system);
    }
    ++running_threads;
    is_running_ = true;
}

void* Work::run_thread(void* work) {
    std::unique_ptr<std::shared_ptr<Work>> share(static_cast<std::shared_ptr<Work>*>(work));
    Work& self = **share;
    Facts given;
    std::exception_ptr thrown;
    try {
        given = self.step_(self.question, self.argument_);
    } catch (...) {
        thrown = std::current_exception();
    }
    {
        const std::lock_guard lock(self.lock_);
        self.given_ = std::move(given);
        self.thrown_ = std::move(thrown);
        self.is_running_ = false;
    }
    self.ended_.notify_all();
    share.reset();
    --running_threads;
    return nullptr;
}

bool Work::wait(std::chrono::duration<double> longest) {
    std::unique_lock lock(lock_);
    return ended_.wait_for(lock, longest, [&] { return !is_running_; });
}

Facts Work::take() {
    const std::lock_guard lock(lock_);
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    return std::exchange(given_, {});
}

Facts Work::run_here(Step step, const std::string& argument, std::function<void()> tick) {
    question.limits.threads = 1;
    tick_ = std::move(tick);
    return step(question, argument);
}

Facts Work::progress() {
    constexpr std::size_t width = 79;
    const std::lock_guard lock(lock_);
    if (!progress_) return {};
    return Facts()
        .add("stage", std::string(progress_->stage))
        .add("unit", std::string(progress_->unit))
        .add("done", progress_->done)
        .add("total", progress_->total > 0 ? Facts(progress_->total) : Facts())
        .add("memory", progress_->memory)
        .add("seconds", progress_->seconds)
        .add("note", note_)
        .add("text", commands::progress_line(*progress_, width));
}

void stop_all_work() {
    // A step that takes longer to notice is inside GMP or Clp, where it uses nothing of ours.
    const Clock::time_point last = Clock::now() + std::chrono::seconds(1);
    process_is_ending = true;
    while (running_threads > 0 && Clock::now() < last)
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

}  // namespace whowins::python
