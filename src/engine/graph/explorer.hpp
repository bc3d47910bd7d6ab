#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "engine/engine.hpp"
#include "engine/graph/graph.hpp"

namespace whowins::engine {

/// Builds a game's graph breadth first. Threads expand positions, and one of them numbers what they found,
/// in order, so that the graph and the first error do not depend on their count.
class Explorer {
public:
    Explorer(const Ledger& ledger, bool count_finals, Watch& watch, const Tuning& tuning);
    ~Explorer();

    /// Goes on until at least `positions` are expanded. True when the graph is complete.
    bool run(std::size_t positions = ~std::size_t{0});

    Graph graph;
    KeyIndex keys;
    std::vector<Edge> start;  ///< Only the targets are set.

private:
    class Recorder;
    struct StepHash {
        std::size_t operator()(const Step& step) const;
    };
    /// A position's moves as words: for each outcome a header and perhaps a key, then a header that ends the
    /// move.
    using Record = std::vector<std::uint64_t>;

    void expand(Index first, std::size_t count, Record* records, Recorder& recorder);
    void record_plainly(Index position, Record& record);
    void prefetch(const Record& record) const;
    void add_position(const Record& record);
    void close_move();
    Index step_index(Step step);
    Index final_index(const Key& key);

    const Ledger& ledger_;
    bool count_finals_;
    Watch& watch_;
    Tuning tuning_;
    std::size_t words_;
    bool compiled_ = false;
    std::unique_ptr<BatchProgram> program_;
    std::vector<std::unique_ptr<Recorder>> recorders_;
    std::vector<Record> records_;
    std::mutex sharing_;
    std::unordered_map<Step, Index, StepHash> step_indexes_;
    KeyIndex finals_;
    std::map<Key, Index> overshot_finals_;
};

}  // namespace whowins::engine
