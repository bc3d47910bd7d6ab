#pragma once

#include <memory>

#include "base/files.hpp"
#include "engine/saved/header.hpp"

namespace whowins::engine {

/// A saved solution, of which only the header has been read. Damage is an `Error`, whenever it is met.
class SavedFile {
public:
    SavedFile(std::string name, std::shared_ptr<const Input> input);

    /// Throws `Damaged` if the file has no such place.
    [[nodiscard]] std::string frame_at(Extent extent) const;
    [[noreturn]] void fail_damaged() const;

    const std::string name;
    Header header;

private:
    std::shared_ptr<const Input> input_;
};

/// Answers from the file. The game is its recipe's, and unless it `keeps_start`, begins elsewhere; if play
/// never gets there from the saved start, that is an `Error`.
std::unique_ptr<Solution> read_solution(std::shared_ptr<const SavedFile> file, const BatchGame& game,
                                        bool keeps_start, Watch& watch);

}  // namespace whowins::engine
