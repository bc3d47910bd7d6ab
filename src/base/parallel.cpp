#include "base/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace whowins {

unsigned core_count() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : std::max(1U, std::thread::hardware_concurrency());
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
    std::vector<std::jthread> others;
    try {
        for (unsigned worker = 1; worker < std::min<std::size_t>(threads, tasks); ++worker)
            others.emplace_back(drain, worker);
    } catch (const std::system_error&) {
        // The threads that the system did give do all the work.
    }
    drain(0);
    others.clear();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace whowins
