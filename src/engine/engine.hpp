// Solves any `Game`. The engine explores a sample, and then tries the methods that suit it, in order:
//
//   layers   positions are grouped by a rank that never falls, and moves are not stored (layers/layers.hpp)
//   graph    every move is stored, and the graph solved one component at a time (graph/graph_solution.cpp)
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/watch.hpp"
#include "model/batch_game.hpp"
#include "whowins/number.hpp"

namespace whowins::engine {

/// When the engine changes gear. Answers do not depend on these; tests move them to reach each path.
struct Tuning {
    std::size_t plain_positions = 64;     ///< Expanded one by one before batches are worth compiling.
    std::size_t sample_positions = 8192;  ///< Explored before a method is chosen.
    std::size_t wide_layer = 65536;       ///< From this many outcomes a layer is split among threads.
    bool mirror = true;
    /// Moves are unrolled, or else looped, or else made compact, or else remembered.
    int skipped_styles = 0;
    /// Keys this short may index an array, which then spans 512 MB of addresses.
    std::size_t dense_bits = 27;
    /// Of a block on disk. Longer ones compress better, and shorter ones answer sooner.
    std::size_t block_rows = 8192;
    /// A layer on disk is handled in parts that take a third of the memory, but no more than this.
    std::uint64_t most_part_bytes = 1 << 30;
};

struct Worth {
    std::vector<Number> value;                ///< One payoff per player; none if the game cannot be finished.
    std::optional<std::uint64_t> distance{};  ///< Moves to the end, where the result is forced.
};

/// How best play turns out.
struct Forecast {
    std::vector<Number> wins{};  ///< In a game for the prize, each player's chance of taking or sharing it.
    Number undecided{};          ///< The chance of a draw or of endless play.
    std::optional<Number> moves = Number();  ///< Their expected number, if that is finite.

    void add(const Rational& probability, const Forecast& part);
};

/// Where nobody ever shares the prize by another's loss, as with one or two players.
std::vector<Number> chances_of_winning(std::vector<Number> value, const Number& undecided);

/// What is known of a game, or of its sample.
struct Traits {
    std::string method{};
    std::uint64_t positions = 0;  ///< Stored: final ones never are, and of two mirror images only one is.
    bool is_complete = false;     ///< Every reachable position is covered.
    bool is_exact = true;         ///< Otherwise only some values are, such as certain wins.
    bool mirrored = false;
    bool folded = false;      ///< One position stands for each class of the rules' symmetries.
    bool can_stall = false;   ///< Whether best moves alone may fail to make progress; known only if folded.
    bool has_chance = false;  ///< After the start.
    bool is_verdict = false;  ///< One or two players, a prize, and no chance after the start.
    bool cyclic = false;      ///< Whether positions repeat; not looked into for a large game with a verdict.
    bool has_other_equilibria = false;  ///< Whether it may have.
    bool has_telling_ties = false;      ///< Whether two best moves anywhere pay another player differently.
};

class SolutionWriter;
class Spill;

/// What every reachable position is worth. It refers to its game.
class Solution {
public:
    virtual ~Solution() = default;

    /// The position must be reachable and not final.
    [[nodiscard]] virtual Worth at(KeyView position) const = 0;
    /// Which of the position's moves is played, where the values alone do not tell.
    [[nodiscard]] virtual std::optional<std::size_t> chosen(KeyView /*position*/,
                                                            const Turn& /*turn*/) const {
        return std::nullopt;
    }
    /// The sum over the starts that are not final, each times its probability. It takes a discount for an
    /// ending; see `forecast_of_play`.
    [[nodiscard]] virtual Forecast forecast() const = 0;
    /// Whether it may be asked that. A folded one would break ties as the stored positions do.
    [[nodiscard]] virtual bool tells_forecast() const { return !traits.folded || traits.is_verdict; }
    /// For rules that were solved `for_saving`. The writer is null in a member of a team who does not lead.
    virtual void write(SolutionWriter* writer) const;

    const Traits traits;

protected:
    explicit Solution(const Traits& traits) : traits(traits) {}
};

/// Thrown when layers turn out not to suit a game. The stored graph serves then.
struct Unsuitable {
    std::string why;
};

/// How a solve went, for those who want it faster.
struct Profile {
    struct Phase {
        std::string name;
        double seconds;
    };

    std::vector<Phase> phases;
    std::string why;  ///< Of the method.
    std::string store;
    std::string rank;  ///< Empty without layers.
    std::uint64_t layers = 0;
    Effort effort;
};

/// What is to become of a solution.
struct Keeping {
    bool for_saving = false;
    /// Where layers go that are not in use. Such a solution is only for writing; and if the game cannot
    /// spill, it is null in all but the leader of the team.
    Spill* spill = nullptr;
};

std::unique_ptr<Solution> solve(const Game& game, Precision precision, Watch& watch,
                                const Tuning& tuning = {}, Profile* profile = nullptr, Keeping keeping = {});

struct Statistics {
    std::uint64_t positions = 0;  ///< Final ones included.
    std::uint64_t final_positions = 0;
    std::optional<std::uint64_t> classes;  ///< Of the positions, if the rules declare symmetries.
    std::uint64_t most_moves = 0;
    Rational mean_moves;  ///< Over positions with a move.
    bool cyclic = false;
    std::uint64_t least_depth = 0;
    std::uint64_t most_depth = 0;
    std::optional<mpz_class> plays;  ///< Left out when cyclic, or past 1,000 digits.
};

Statistics measure(const Game& game, Watch& watch, const Tuning& tuning = {});

}  // namespace whowins::engine
