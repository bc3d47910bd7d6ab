#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace whowins {

struct Progress {
    std::string_view stage;  ///< "exploring", "solving", ...
    std::string_view unit;   ///< What `done` counts: "positions", "heaps", ...
    std::uint64_t done = 0;
    std::uint64_t memory = 0;  ///< Bytes taken since the call began.
    double seconds = 0;        ///< Since the stage began.
    std::uint64_t total = 0;   ///< What `done` will reach in this stage; 0 if that is unknown.
};

/// What a long call may use. Passing a limit throws an `Error` with the code `limit`.
struct Limits {
    std::uint64_t memory = 0;                         ///< Bytes; 0 is 75% of RAM or of the container's limit.
    unsigned threads = 0;                             ///< 0 is every core, and no more are ever used.
    const std::atomic<bool>* stop = nullptr;          ///< Set it from another thread to end the call.
    std::function<void(const Progress&)> progress{};  ///< Called often, by one thread at a time.
    /// The bytes in use; a call is charged for their growth. By default, what the process holds in RAM. Any
    /// thread may call it, and it must not throw.
    std::function<std::uint64_t()> meter{};
    /// Takes a remark on long work, such as why it is slow. Called at most once in a call.
    std::function<void(std::string_view)> note{};
};

enum class Precision {
    automatic,  ///< Exact unless that is too costly; the choice depends on the input alone.
    exact,
    bounded,  ///< Decimals with a proved error bound.
};

/// Which equilibria of a matrix or a tree to find.
enum class Equilibria {
    usual,  ///< One for a constant sum; every extreme one for two other players; else every pure one.
    all,    ///< Every extreme one, for any two players; in a tree, every pure one.
    pure,
};

/// What a comma inside a cell of a matrix means.
enum class Comma { automatic, pair, decimal, thousands };

/// Which of a table's strategies have names: the rows in its first column, the columns in its first row.
enum class TableNames { automatic, rows, columns, both, none };

/// How rules are solved.
enum class Method {
    automatic,  ///< A search, if the game qualifies and has far too many positions to list.
    all,        ///< Every position.
    search,     ///< Only the positions that a proof needs.
};

/// How much a search proves. Each includes those before it.
enum class Proof { outcome, length, moves };

/// What becomes of the `symmetry` declarations of rules.
enum class Symmetry {
    automatic,  ///< Those that are proved are used.
    trust,      ///< Those that pass their test are used, and the answer says that it assumes them.
    off,
};

/// What counts as a game's solution.
enum class Concept {
    usual,
    nash,  ///< From here to `threat`, for a matrix.
    correlated,
    coarse,
    pareto,
    stackelberg,
    ess,
    bargaining,
    threat,
    shapley,  ///< From here to `nucleolus`, for coalitions.
    banzhaf,
    core,
    nucleolus,
    combinatorial,  ///< For rules.
};

/// The order in which a trace of alpha-beta takes a node's branches, if there is to be one.
enum class AlphaBeta { off, left_to_right, right_to_left };

struct Options {
    Precision precision = Precision::automatic;
    Limits limits{};
    Equilibria equilibria = Equilibria::usual;
    /// For rules: the answer lists every position. `Solution::write_table` needs no such list.
    bool table = false;
    bool profile = false;  ///< For rules: the answer says how they were run, and what slowed them.
    /// For a constant sum with secrets: iterate until best replies gain at most this much in all.
    std::optional<double> gap{};
    Method method = Method::automatic;
    std::optional<Proof> proof{};  ///< It implies a search.
    Concept solution_concept = Concept::usual;
    /// Who leads in `stackelberg`, or whose moves `only_best` draws; by name or counted from 1.
    std::optional<std::string> player{};
    std::optional<std::string> disagreement{};  ///< For `bargaining`: two payoffs, such as "0,0".
    AlphaBeta alpha_beta = AlphaBeta::off;
    std::optional<std::uint32_t>
        depth{};  ///< How many moves the picture shows, and an `estimate` looks ahead.
    /// For rules, with a `depth`: an expression that guesses the first player's payoff.
    std::optional<std::string> estimate{};
    bool only_best = false;     ///< The picture has only the played moves of one player.
    bool distribution = false;  ///< For rules: the answer has the chance of each payoff and each length.
    /// For rules: a file to write the solution to, which `load` then takes in their place.
    std::optional<std::string> save{};
    /// For rules: a folder for the layers that do not fit in memory. A call that was cut short resumes from
    /// it.
    std::optional<std::string> scratch{};
};

}  // namespace whowins
