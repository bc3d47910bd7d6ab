// Moves as patterns of bits. In most board games a few cells decide whether a move is legal and what it
// changes, and it ends the game where one of a few other sets of cells holds given values.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace whowins {

constexpr std::size_t most_pattern_words = 4;
constexpr int most_control_bits = 16;

/// A key, or some of its bits. Words past the key's own are 0.
using KeyBits = std::array<std::uint64_t, most_pattern_words>;

/// What a move does, besides changing the position.
struct Sequel {
    enum class Kind : std::uint8_t { goes_on, ends, unknown };

    Kind kind = Kind::unknown;
    std::int64_t gain = 0;  ///< What the mover earns; or for the prize, 1 for a win and -1 for a loss.
    friend auto operator<=>(const Sequel&, const Sequel&) = default;
};

/// Matches the keys that have `value` under `mask`.
struct Term {
    KeyBits mask{};
    KeyBits value{};
    friend auto operator<=>(const Term&, const Term&) = default;
};

/// One move, at all the positions that agree on its control bits.
struct Pattern {
    struct Case {
        Term term;
        Sequel sequel;
    };

    bool is_legal = false;
    KeyBits change{};           ///< Added to each word of the key, if the game goes on.
    std::vector<Case> cases{};  ///< The first that matches holds.
    Sequel otherwise{};
};

/// Makes patterns for two players' rules without chance. For one thread at a time.
class PatternReader {
public:
    struct Control {
        std::size_t move;
        KeyBits bits;  ///< At most `most_control_bits`, and never the mover's.
    };

    virtual ~PatternReader() = default;
    /// The moves that a player may ever have, in written order, and last what happens if none is legal.
    [[nodiscard]] virtual std::vector<Control> controls(int mover) = 0;
    [[nodiscard]] virtual Pattern read(const Control& control, const KeyBits& position) = 0;
    /// One for another thread.
    [[nodiscard]] virtual std::unique_ptr<PatternReader> copy() const = 0;
};

}  // namespace whowins
