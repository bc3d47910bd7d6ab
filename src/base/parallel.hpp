#pragma once

#include <cstddef>
#include <functional>

namespace whowins {

unsigned core_count();

/// Calls `work(task, worker)` for each task below `tasks`, on up to `threads` threads. No two calls
/// with the same `worker`, which is below `threads`, overlap. If tasks throw, the exception of the
/// lowest one comes out, so the first error is the same for any number of threads.
void parallel_for(unsigned threads, std::size_t tasks,
                  const std::function<void(std::size_t, unsigned)>& work);

}  // namespace whowins
