// Runs the steps of a question, one at a time. Nothing here touches Python, so a step that the caller has
// given up on can end in its own time.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>

#include "question.hpp"

namespace whowins::python {

class Work : public std::enable_shared_from_this<Work> {
public:
    Work();
    Work(const Work&) = delete;
    Work& operator=(const Work&) = delete;

    /// Begins a step on a thread of its own. The step before it must have ended.
    void start(Step step, std::string argument);
    /// Whether the step has ended.
    bool wait(std::chrono::duration<double> longest);
    void stop() { stop_ = true; }
    /// What the step gave or threw.
    Facts take();

    /// Runs a step on this thread alone. `tick` is called every few milliseconds, and may throw.
    Facts run_here(Step step, const std::string& argument, std::function<void()> tick);

    /// How far the step is, or nothing if it has not said.
    Facts progress();

    Question question;

private:
    static void* run_thread(void* work);

    std::atomic<bool> stop_ = false;
    std::function<void()> tick_;

    std::mutex lock_;  // For all that follows.
    std::condition_variable ended_;
    bool is_running_ = false;
    Step step_ = nullptr;
    std::string argument_;
    Facts given_;
    std::exception_ptr thrown_;
    std::optional<Progress> progress_;
    std::string note_;
};

/// For the end of the process, which would otherwise destroy the library's tables under a running step.
void stop_all_work();

}  // namespace whowins::python
