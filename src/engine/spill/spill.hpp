// Where layers go when they are not in use. Each member of a team has a file of blocks, and a journal with an
// entry for each layer that a pass has finished. A solve does the same passes every time, so it resumes by
// running again and taking finished layers from the journal.
#pragma once

#include <chrono>
#include <deque>
#include <optional>

#include "base/tape.hpp"
#include "base/team.hpp"
#include "engine/store/block.hpp"

namespace whowins::engine {

class Spill {
public:
    /// With no folder, the blocks stay in memory. Files in it with another `identity` are an `Error`.
    Spill(Team& team, std::optional<std::string> folder, const std::string& identity);

    /// Begins the entries of a pass. Those of another `description` are dropped, with all that follow.
    void begin_pass(const std::string& description);
    /// The pass's next entry from an earlier run.
    std::optional<std::string> recall();
    /// The blocks that the entry speaks of must have been added.
    void record(const std::string& entry);
    /// Puts on the disk the entries that were waiting for company.
    void flush();
    /// A file for what need not outlive the program.
    [[nodiscard]] std::unique_ptr<Tape> make_temporary() const;
    [[nodiscard]] bool holds_work() const { return holds_work_; }
    void remove_files() const;

    Extent add_frame(std::string_view frame) { return {blocks_->append(frame), frame.size()}; }
    [[nodiscard]] std::string frame_at(Extent extent) const {
        return blocks_->read(extent.offset, extent.size);
    }
    [[nodiscard]] bool owns(const StoredBlock& block) const { return block.owner == team.number(); }

    Team& team;
    std::string obstacle;  ///< Why the game cannot spill, if it is large and cannot.

private:
    struct Entry {
        bool begins_pass = false;
        std::uint64_t blocks_size = 0;  ///< When it was written.
        std::string content{};
        std::uint64_t end = 0;  ///< In the journal.
    };

    [[nodiscard]] std::string path(std::string_view extension) const;
    void read_journal(const std::string& identity);
    void write(bool begins_pass, const std::string& content);

    std::optional<std::string> folder_;
    std::unique_ptr<Tape> blocks_;
    std::unique_ptr<Tape> journal_;
    std::deque<Entry> earlier_;
    std::uint64_t recalled_to_ = 0;
    std::string waiting_;
    std::chrono::steady_clock::time_point next_flush_;
    bool holds_work_ = false;
};

}  // namespace whowins::engine
