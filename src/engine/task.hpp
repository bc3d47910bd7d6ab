#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "engine/engine.hpp"
#include "engine/ledger.hpp"

namespace whowins::engine {

/// A run that has lasted this long is told, once, if it is on a slow path.
constexpr double patient_seconds = 3;

/// What every part of one solve shares.
struct Task {
    Ledger ledger;
    Watch& watch;
    Tuning tuning;
    Profile* profile = nullptr;  ///< Null unless one was asked for.
    Keeping keeping{};
};

/// Times its own life for the profile.
class Phase {
public:
    Phase(const Task& task, std::string name) : profile_(task.profile), name_(std::move(name)) {}
    Phase(const Phase&) = delete;
    Phase& operator=(const Phase&) = delete;
    ~Phase() {
        if (profile_ != nullptr)
            profile_->phases.push_back(
                {std::move(name_), std::chrono::duration<double>(Clock::now() - start_).count()});
    }

private:
    using Clock = std::chrono::steady_clock;

    Profile* profile_;
    std::string name_;
    Clock::time_point start_ = Clock::now();
};

}  // namespace whowins::engine
