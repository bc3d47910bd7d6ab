#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/graph/graph.hpp"
#include "engine/successors.hpp"

namespace whowins::engine {

/// Builds a game's graph breadth first. Threads expand positions, and one of them numbers what they found,
/// in order, so that the graph and the first error do not depend on their count.
class Explorer {
public:
    Explorer(const Task& task, bool count_finals);
    ~Explorer();

    /// Explores the first positions. In what it gives, `cyclic` counts only cycles through several of them.
    Traits sample();
    /// Explores the rest.
    void run();
    /// Of what is explored so far, as far as that takes no search.
    [[nodiscard]] Traits traits() const;
    /// For the calling thread, in batches.
    Successors& successors();

    Graph graph;
    KeyIndex keys;
    std::vector<Edge> start;  ///< Only the targets are set.
    std::string remark;       ///< Made if exploring takes long.

    /// The ending that a move would have as its target, if it ended the game at this position.
    Index ending_at(KeyView position);
    /// The key of the final position with this target; empty if it overshoots its ranges.
    [[nodiscard]] KeyView final_key(Index target) const;

private:
    class Recorder;
    struct StepHash {
        std::size_t operator()(const Step& step) const;
    };
    /// A position's moves as words: for each outcome a header and perhaps a key, then a header that ends the
    /// move.
    using Record = std::vector<std::uint64_t>;

    void explore(std::size_t most_positions, std::size_t most_edges);
    void use_batches();
    void expand(Index first, std::size_t count, Record* records, unsigned worker);
    void prefetch(const Record& record) const;
    void add_position(const Record& record);
    void close_move();
    Index step_index(Step step);
    Index final_index(const Key& key);

    const Task& task_;
    const Ledger& ledger_;
    Watch& watch_;
    bool count_finals_;
    bool in_batches_ = false;
    std::optional<Crew> crew_;
    std::vector<std::unique_ptr<Recorder>> recorders_;
    std::vector<Record> records_;
    std::mutex sharing_;
    std::unordered_map<Step, Index, StepHash> step_indexes_;
    KeyIndex finals_;
    std::map<Key, Index> overshot_finals_;
};

/// Finishes the graph, and solves it.
std::unique_ptr<Solution> solve_graph(const Task& task, std::unique_ptr<Explorer> explorer,
                                      Precision precision);

}  // namespace whowins::engine
