#pragma once

#include <functional>

#include "base/files.hpp"
#include "engine/saved/header.hpp"

namespace whowins::engine {

/// Streams a solution into a file. `Solution::write` describes it, and then adds its layers by rising rank.
class SolutionWriter {
public:
    struct Block {
        Keys keys;
        Rows rows;
    };

    SolutionWriter(Output& output, Recipe recipe, const Tuning& tuning, Watch& watch);

    void describe(const Traits& traits, const Ledger& ledger, const Columns& columns,
                  std::span<const std::int64_t> rank_weights, std::optional<Forecast> forecast = {});
    /// `block(first, count)` gives some of its positions, on any thread.
    void add_layer(std::int64_t rank, Errors errors, std::size_t positions,
                   const std::function<Block(std::size_t, std::size_t)>& block);
    /// The same in steps, for blocks that are frames already.
    void add_block(const Key& first, std::size_t count, std::string_view keys, std::string_view rows);
    void end_layer(std::int64_t rank, Errors errors);
    /// Commits the output.
    void finish();

private:
    Extent put(std::string_view bytes);

    Output& output_;
    std::size_t block_rows_;
    Watch& watch_;
    Header header_;
    std::vector<Header::Entry> index_;
    std::uint64_t written_ = 0;
    std::uint64_t layer_offset_ = 0;
};

}  // namespace whowins::engine
