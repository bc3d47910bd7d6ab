// Memory becomes resident through a page fault, and the system counts those for each thread. So while no
// other thread faults, every change is ours; and otherwise we are charged what the others cannot have taken.
#include "base/meter.hpp"

#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/system.hpp"

namespace whowins {
namespace {

constexpr std::int64_t huge_page = 2 << 20;  // The most that one fault brings in.

class Meter {
public:
    std::uint64_t read() {
        const std::lock_guard lock(reading_);
        const auto resident = static_cast<std::int64_t>(resident_bytes());
        // The whole is read before its parts, so a fault in between is never taken for another thread's.
        const std::int64_t faults = faults_of_process();
        const std::int64_t ours = count_our_faults();
        our_faults_ += ours;
        const std::int64_t theirs = std::max<std::int64_t>(faults - our_faults_ - their_faults_, 0);
        their_faults_ += theirs;
        if (resident_ == 0)
            charged_ = resident;
        else
            charged_ += our_share(resident - resident_, ours, theirs);
        resident_ = resident;
        return charged_ = std::clamp<std::int64_t>(charged_, 0, resident);
    }

private:
    // Pooled threads pass from one question to another. Each works for the meter that it last read.
    struct Thread {
        int number = this_thread_number();
        std::atomic<const Meter*> serves = nullptr;
    };
    struct Worker {
        std::shared_ptr<Thread> thread;
        std::int64_t faults;
    };

    static std::int64_t our_share(std::int64_t change, std::int64_t ours, std::int64_t theirs) {
        if (theirs == 0) return change;
        const auto page = static_cast<std::int64_t>(page_bytes());
        const std::int64_t taken = std::max(ours * page, change - theirs * huge_page);
        // Nothing tells who gave memory back, but those who take it most often do.
        const std::int64_t returned = std::max<std::int64_t>(taken + theirs * page - change, 0);
        return taken - returned / page * ours / (ours + theirs) * page;
    }

    // Since the last reading.
    std::int64_t count_our_faults() {
        thread_local const auto self = std::make_shared<Thread>();
        std::erase_if(workers_, [&](const Worker& worker) { return worker.thread->serves != this; });
        std::int64_t added = 0;
        for (Worker& worker : workers_) {
            const std::int64_t now = std::max(faults_of_thread(worker.thread->number), worker.faults);
            added += now - std::exchange(worker.faults, now);
        }
        self->serves = this;
        if (std::ranges::count(workers_, self, &Worker::thread) == 0)
            workers_.push_back({self, faults_of_thread(self->number)});
        return added;
    }

    std::mutex reading_;
    std::vector<Worker> workers_;
    std::int64_t our_faults_ = 0;
    std::int64_t their_faults_ = 0;
    std::int64_t resident_ = 0;
    std::int64_t charged_ = 0;
};

}  // namespace

std::function<std::uint64_t()> meter_for_one_question() {
    return std::bind_front(&Meter::read, std::make_shared<Meter>());
}

void return_free_memory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

}  // namespace whowins
