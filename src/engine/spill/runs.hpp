#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "engine/spill/spill.hpp"
#include "engine/task.hpp"

namespace whowins::engine {

/// Keys that were found for later layers, as sorted runs in a temporary file.
class Runs {
public:
    Runs(const Task& task, Spill& spill) : task_(task), team_(spill.team), tape_(spill.make_temporary()) {}

    /// The keys are sorted. Any thread may call it.
    void add(std::int64_t rank, KeyView keys, unsigned threads);
    /// Merges a rank's runs from the whole team, with each member's `last` one, which is still in memory. In
    /// each round, `take` gets this member's stretch of the result, of about `room` bytes with its repeats.
    /// The stretches rise with the rounds, and within one with the members, of whom only the first `takers`
    /// get any.
    void merge(std::int64_t rank, Keys last, std::size_t takers, std::uint64_t room,
               const std::function<void(Keys)>& take);

private:
    struct Piece {
        Key first;
        Key last;
        Extent frame;
    };

    [[nodiscard]] std::vector<Key> choose_cuts(const std::vector<Piece>& pieces, std::size_t takers,
                                               std::uint64_t room) const;
    [[nodiscard]] Keys keys_between(const Strings& parcels, const Key& from, const Key* to) const;

    const Task& task_;
    Team& team_;
    std::unique_ptr<Tape> tape_;
    std::mutex adding_;
    std::map<std::int64_t, std::vector<Piece>> pieces_;
};

}  // namespace whowins::engine
