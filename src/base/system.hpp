// What the library asks of the operating system.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace whowins {

/// What the process holds in RAM, or where the system does not say, the most that it has held. A signal
/// handler may call it.
std::uint64_t resident_bytes();

std::uint64_t page_bytes();

/// How often memory has been brought in. Both are 0 where the system does not count by thread.
std::int64_t faults_of_process();
std::int64_t faults_of_thread(int number);
int this_thread_number();

/// 75% of RAM, or of the container's limit.
std::uint64_t default_memory();
/// The least memory limit of this process's control groups and their parents. `root` stands for "/".
std::optional<std::uint64_t> container_limit(const std::string& root = "/");

/// Whether standard input is redirected from this file.
bool is_standard_input(const std::string& path);

/// Ticks only every few milliseconds, but is cheap enough to ask at every step of a loop.
std::chrono::steady_clock::time_point roughly_now();

}  // namespace whowins
