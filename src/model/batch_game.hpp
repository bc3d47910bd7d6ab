// What a game can offer beyond `Game` so that the engine runs fast: many positions at once, in columns.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "model/key_scheme.hpp"
#include "whowins/game.hpp"

namespace whowins {

constexpr std::size_t batch_lanes = 256;
/// Some positions of a batch, in rising order.
using Lanes = std::span<const std::uint16_t>;

/// The lanes of a batch of one.
inline constexpr std::array<std::uint16_t, 1> only_lane{0};

inline bool is_run(Lanes lanes) { return !lanes.empty() && lanes.back() + 1U == lanes[0] + lanes.size(); }

/// Calls `visit(i, lanes[i])`. An unbroken run of lanes gets a loop that needs no list.
template <class Visit>
inline void for_each_lane(Lanes lanes, const Visit& visit) {
    const std::size_t count = lanes.size();
    if (is_run(lanes)) {
        for (std::size_t i = 0, first = lanes[0]; i < count; ++i) visit(i, first + i);
    } else {
        for (std::size_t i = 0; i < count; ++i) visit(i, std::size_t{lanes[i]});
    }
}

/// Whether one number tells everyone's payoff. Such a number is always kept as the mover sees it.
inline bool has_one_value(std::size_t players, Scoring scoring) {
    return players == 1 || (players == 2 && scoring != Scoring::earnings);
}

/// An ending of a game of one value, with the mover as player 0.
inline Ending seen_by(int mover, Ending ending) {
    if (ending.kind == Ending::Kind::win || ending.kind == Ending::Kind::lose) ending.player ^= mover;
    return ending;
}

/// A probability or an earning for each lane; 1 by default. The `BatchPlan` says which forms are filled in.
struct Amounts {
    static constexpr std::int64_t whole_one = 1;
    static constexpr double real_one = 1;

    const std::int64_t* numerators = &whole_one;
    const std::int64_t* denominators = &whole_one;  ///< Positive. Fractions may not be in lowest terms.
    const double* reals = &real_one;                ///< Each within a relative 2^-51.
    std::size_t spread = 0;                         ///< 0 if one entry serves every lane, or else all ones.
    const Rational* large = nullptr;                ///< That one entry, where it does not fit 64 bits.

    [[nodiscard]] std::int64_t numerator(std::size_t lane) const { return numerators[lane & spread]; }
    [[nodiscard]] std::int64_t denominator(std::size_t lane) const { return denominators[lane & spread]; }
    [[nodiscard]] double real(std::size_t lane) const { return reals[lane & spread]; }
    [[nodiscard]] Rational exact(std::size_t lane) const {
        return large != nullptr ? *large : Rational(numerator(lane), denominator(lane));
    }
};

/// Holds one amount in every form.
class FixedAmount {
public:
    explicit FixedAmount(Rational exact) : real_(exact.to_double()), exact_(std::move(exact)) {
        if (exact_.is_small()) std::tie(numerator_, denominator_) = exact_.small_parts();
    }
    [[nodiscard]] Amounts for_all() const {
        return {&numerator_, &denominator_, &real_, 0, exact_.is_small() ? nullptr : &exact_};
    }

private:
    std::int64_t numerator_ = 0;
    std::int64_t denominator_ = 1;
    double real_;
    Rational exact_;
};

/// One outcome of the current move, for each of some lanes.
struct OutcomeBlock {
    Lanes lanes{};
    Ending ending{};           ///< In a game of one value, player 0 is the mover.
    bool flips = false;        ///< In a game of one value, whether the other player moves next.
    bool stuck = false;        ///< No move is legal, and this is what happens instead.
    bool is_certain = false;   ///< It is the move's only outcome, so no `end_move` follows.
    std::int64_t advance = 0;  ///< How much the rank grows.
    Amounts probability{};
    std::span<const Amounts> earnings{};           ///< Empty, or one for each value kept.
    std::span<const std::uint64_t* const> next{};  ///< A column for each word of the key, as it is stored.

    /// How many moves it counts for: a `stuck` that ends the game is none.
    [[nodiscard]] int length() const { return stuck && ending ? 0 : 1; }
};

/// Each lane hears of its moves in written order.
class OutcomeSink {
public:
    virtual ~OutcomeSink() = default;
    virtual void outcomes(const OutcomeBlock& block) = 0;
    /// Closes a move of these lanes whose outcomes were not certain.
    virtual void end_move(Lanes lanes) = 0;
    /// What was sent for this lane is true but incomplete; its moves now come again from the first.
    virtual void restart(std::size_t lane) = 0;
};

/// Where the time of making moves went. Lines are those of the rules, and 0 is none in particular.
struct Effort {
    /// Why the plain evaluator had to run: what a line does, and a sentence on what to try.
    struct Reason {
        std::string_view fault;
        std::string_view fix;
        friend auto operator<=>(const Reason&, const Reason&) = default;
    };
    struct Blame {
        std::size_t line;
        Reason why;
        friend auto operator<=>(const Blame&, const Blame&) = default;
    };

    std::uint64_t batched = 0;  ///< Positions.
    std::uint64_t retried = 0;  ///< Those that outgrew the first guess at the sizes of lists and numbers.
    std::uint64_t plain = 0;
    std::uint64_t remembered = 0;  ///< Times that a move was not run again, as its footprint was known.
    std::map<std::size_t, double> work_by_line{};  ///< In rough nanoseconds, counted and not timed.
    std::map<Blame, std::uint64_t> plain_by_blame{};
};

/// One thread's means to expand batches.
class Expander {
public:
    virtual ~Expander() = default;
    /// Sends the moves of up to `batch_lanes` positions to `sink`. Returns the lanes that it could not
    /// finish, for which `Game::turn` must be asked.
    virtual Lanes expand(const std::uint64_t* keys, std::size_t count, OutcomeSink& sink) = 0;
    /// Adds what it has done so far.
    virtual void report(Effort& effort) const = 0;
};

class BatchProgram {
public:
    virtual ~BatchProgram() = default;
    [[nodiscard]] virtual std::unique_ptr<Expander> expander() const = 0;
};

struct BatchPlan {
    enum class Form : std::uint8_t { none, fractions, reals };

    bool mirrored = false;  ///< Keep only positions with player 0 to move, and mirror the others.
    /// Give `next` for endings too, and leave out discounts. Otherwise those come as a chance of ending.
    bool final_keys = false;
    Form amounts = Form::fractions;
    /// May be dropped for positions that were all expanded before, with no lane unfinished.
    bool checks = true;
    int skipped_styles = 0;  ///< How many of the ways to translate a move are not tried; see `Tuning`.
    std::vector<std::int64_t> rank_weights{};  ///< A position's rank is this sum of its measures.
};

/// The top bit of the first word of its keys is never set.
class BatchGame : public Game {
public:
    /// Whether two players play by the same rules, so that `mirror` keeps the mover's value.
    [[nodiscard]] virtual bool is_symmetric() const = 0;
    /// Swaps the roles of the two players.
    virtual void mirror(Key& position) const = 0;
    /// Every key, read as a number whose last word is the highest, is below 2 to this power.
    [[nodiscard]] virtual std::size_t key_bits() const = 0;
    /// Quantities that play may only ever raise or lower, such as the discs on a board. If `mirrored`, only
    /// those that a position shares with its mirror image; the others are 0.
    [[nodiscard]] virtual std::vector<std::int64_t> measures(KeyView position, bool mirrored) const = 0;
    [[nodiscard]] virtual std::int64_t rank(KeyView position,
                                            std::span<const std::int64_t> weights) const = 0;
    /// The first so many measures are totals of whole variables; the rest weigh single cells.
    [[nodiscard]] virtual std::size_t total_measures() const = 0;
    [[nodiscard]] virtual std::string describe_measure(std::size_t measure) const = 0;
    /// Every cell of every variable.
    [[nodiscard]] virtual std::vector<std::int64_t> cells(KeyView position) const = 0;
    /// What a solve with these choices makes of cells.
    [[nodiscard]] virtual KeyScheme key_scheme(bool mirrored, bool folded,
                                               std::span<const std::int64_t> rank_weights) const = 0;
    /// A line of the rules, for a profile.
    [[nodiscard]] virtual std::string quote_line(std::size_t line) const = 0;
    [[nodiscard]] virtual std::unique_ptr<BatchProgram> compile(const BatchPlan& plan) const = 0;
};

}  // namespace whowins
