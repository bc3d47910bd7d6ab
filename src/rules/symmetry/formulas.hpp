// Functions of a position's cells, each kept once in a normal form. Two formulas with the same number are the
// same function. Equal functions may still have different numbers, which only costs a proof.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "base/watch.hpp"
#include "whowins/game.hpp"

namespace whowins::rules {

using Formula = std::uint32_t;

class Formulas {
public:
    /// Thrown once the work allowed is done.
    struct Spent {};
    using Function = std::function<std::int64_t(std::span<const std::int64_t>)>;

    Formulas(std::uint64_t most_work, Watch& watch);

    static constexpr Formula never = 0;
    static constexpr Formula always = 1;

    Formula constant(std::int64_t value);
    /// The place of a cell's value in its range, which goes up to `last`.
    Formula place(std::size_t cell, std::uint64_t last);
    /// Sums wrap round at 64 bits.
    Formula sum(Formula left, Formula right, std::int64_t times_right = 1);
    Formula times(Formula formula, std::int64_t factor) { return sum(never, formula, factor); }

    // Each of these gives 0 or 1, and takes any other number for true.
    Formula both(Formula left, Formula right);
    Formula either(Formula left, Formula right) { return negation(both(negation(left), negation(right))); }
    Formula negation(Formula formula);
    Formula is_negative(Formula formula);

    /// The order of its operands matters, or it does not, or neither that nor their grouping and repeats do.
    enum class Order : std::uint8_t { kept, free, flat };
    /// Any other function. The same `name` must always stand for the same one.
    Formula apply(std::uint64_t name, Order order, std::vector<Formula> operands, const Function& function);
    /// A formula that agrees with this one wherever the condition holds.
    Formula where(Formula condition, Formula formula);

private:
    enum class Kind : std::uint8_t {
        constant,  ///< `detail`.
        table,  ///< A function of the one cell `detail`: its `parts` are its values, and are not all equal.
        place,  ///< Of a cell too wide for tables.
        sum,    ///< `detail`, plus pairs of a formula and its factor.
        other,  ///< The function `detail` of its parts.
        all,    ///< Of two or more truths.
        negation,
        is_zero,
        is_negative,
    };
    struct Entry {
        Kind kind;
        std::uint64_t detail;
        std::vector<std::uint64_t> parts;
        bool is_truth;
    };
    /// Truths that must all hold. Those of one cell are joined.
    struct Conditions {
        std::map<std::uint64_t, Formula> by_cell;
        std::vector<Formula> others;  ///< In order.
        bool is_impossible = false;
    };

    Formula make(Kind kind, std::uint64_t detail, std::vector<std::uint64_t> parts);
    Formula table(std::uint64_t cell, std::vector<std::uint64_t> values);
    /// Nothing unless the operands depend on one narrow cell at most.
    std::optional<Formula> tabulate(std::span<const Formula> operands, const Function& function);
    Formula truth(Formula formula);
    void include(Conditions& conditions, Formula truth);
    Formula all(const Conditions& conditions);
    /// A denied conjunction, less what the conditions settle.
    Formula simplified(Formula denial, const Conditions& conditions);
    void spend(std::uint64_t work);

    std::vector<Entry> entries_;
    std::unordered_map<Key, Formula, WordsHash> numbers_;
    std::uint64_t work_left_;
    Watch& watch_;
};

}  // namespace whowins::rules
