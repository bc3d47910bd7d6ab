#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/folder.hpp"
#include "engine/task.hpp"

namespace whowins::engine {

/// A method's only source of moves, one for each thread: a batch, and then the plain evaluator for the lanes
/// that it left. Next keys arrive as they are stored.
class Successors {
public:
    /// With no program, the plain evaluator does everything.
    Successors(const Task& task, const BatchPlan& plan, const BatchProgram* program);

    /// For up to `batch_lanes` positions. An error in the rules is thrown from the lowest lane that has one.
    void expand(const std::uint64_t* keys, std::size_t count, OutcomeSink& sink);
    void report(Effort& effort) const;

    std::size_t failed_lane = 0;  ///< After such an error.

private:
    void expand_plainly(KeyView position, std::uint16_t lane, OutcomeSink& sink);
    void remark_if_slow();

    const Task& task_;
    const BatchPlan& plan_;
    std::unique_ptr<Expander> expander_;
    std::optional<Folder> folder_;
    std::uint64_t positions_ = 0;
    std::uint64_t plain_ = 0;
    double next_look_ = patient_seconds;
};

/// One plan's program, and `Successors` for each thread. What they did goes into the profile.
class Crew {
public:
    Crew(const Task& task, BatchPlan plan, bool in_batches = true);
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew();

    Successors& operator[](unsigned worker);

private:
    const Task& task_;
    BatchPlan plan_;
    std::unique_ptr<BatchProgram> program_;
    std::vector<std::unique_ptr<Successors>> workers_;
};

}  // namespace whowins::engine
