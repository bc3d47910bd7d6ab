#include "base/parallel.hpp"

#ifndef __EMSCRIPTEN__
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_group.h>
#endif

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <thread>
#include <vector>

#include "whowins/error.hpp"

namespace whowins {
namespace {

#if defined(__EMSCRIPTEN__)
// A page has one thread.
struct Group {
    static void run(const std::function<void()>& work) { work(); }
    static void wait() {}
};
#elif defined(__SANITIZE_THREAD__)
// ThreadSanitizer cannot see the locks inside oneTBB's library, so under it plain threads stand in.
struct Group {
    void run(std::function<void()> work) { threads.emplace_back(std::move(work)); }
    void wait() { threads.clear(); }

    std::vector<std::jthread> threads;
};
#else
using Group = tbb::task_group;
#endif

}  // namespace

unsigned core_count() {
#ifdef __EMSCRIPTEN__
    return 1;
#else
    return static_cast<unsigned>(std::max(1, tbb::info::default_concurrency()));
#endif
}

void parallel_for(unsigned threads, std::size_t tasks,
                  const std::function<void(std::size_t, unsigned)>& work) {
    if (threads <= 1 || tasks <= 1) {
        for (std::size_t task = 0; task < tasks; ++task) work(task, 0);
        return;
    }
    // Tasks are handed out in order, so every task below a failed one has at least begun.
    std::atomic<std::size_t> next = 0;
    std::mutex failing;
    std::size_t first_failed = tasks;
    std::exception_ptr failure;
    const auto drain = [&](unsigned worker) {
        for (std::size_t task = next++; task < tasks; task = next++) {
            try {
                work(task, worker);
            } catch (...) {
                const std::lock_guard lock(failing);
                next = tasks;
                if (task < first_failed) {
                    first_failed = task;
                    failure = std::current_exception();
                }
            }
        }
    };
    Group group;
    try {
        for (unsigned worker = 1; worker < std::min<std::size_t>(threads, tasks); ++worker)
            group.run([&drain, worker] { drain(worker); });
    } catch (const std::runtime_error& refusal) {
        next = tasks;
        group.wait();
        throw Error(ErrorCode::limit, std::string("the system would not start a thread: ") + refusal.what(),
                    "try --threads 1", {}, Cause::system);
    }
    drain(0);
    group.wait();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace whowins
