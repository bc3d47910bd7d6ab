#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace whowins {

/// What a move may do to one heap.
struct HeapRule {
    enum class Kind : std::uint8_t { nim, subtraction, squares, octal, grundy };
    struct Range {
        std::uint64_t least;
        std::uint64_t most;
    };

    /// Each throws an `Error` that names the flag.
    static HeapRule from_takes(std::string_view text);
    static HeapRule from_octal(std::string_view text);
    static HeapRule from_name(std::string_view text);

    /// Whether every move only takes an amount from a fixed set.
    [[nodiscard]] bool only_subtracts() const { return kind <= Kind::squares; }
    [[nodiscard]] bool splits() const {
        return std::any_of(digits.begin(), digits.end(), [](std::uint8_t digit) { return (digit & 4) != 0; });
    }
    [[nodiscard]] bool is_kayles() const { return digits == std::vector<std::uint8_t>{0, 7, 7}; }
    /// For a subtraction set or an octal code.
    [[nodiscard]] std::uint64_t largest_take() const {
        return kind == Kind::subtraction ? takes.back().most : digits.size() - 1;
    }
    /// "Take 1, 5 or 8".
    [[nodiscard]] std::string in_words() const;

    /// Calls `visit(take, smaller, larger)` for each move in order; a part of 0 is no heap.
    template <class Visit>
    void for_each_move(std::uint64_t heap, const Visit& visit) const {
        for (const Range range : kind == Kind::nim ? std::vector<Range>{{1, heap}} : takes) {
            for (std::uint64_t take = range.least; take <= std::min(range.most, heap); ++take)
                visit(take, 0, heap - take);
        }
        for (std::uint64_t root = 1; kind == Kind::squares && root * root <= heap; ++root)
            visit(root * root, 0, heap - root * root);
        for (std::uint64_t take = 0; take < digits.size() && take <= heap; ++take) {
            const std::uint64_t rest = heap - take;
            if ((digits[take] & (rest == 0 ? 1 : 2)) != 0) visit(take, 0, rest);
            for (std::uint64_t part = 1;
                 (digits[take] & 4) != 0 && 2 * part + (kind == Kind::grundy ? 1 : 0) <= rest; ++part) {
                visit(take, part, rest - part);
            }
        }
    }

    Kind kind = Kind::nim;
    std::vector<Range> takes{};  ///< Of a subtraction set: ascending, with gaps between them.
    /// For each amount taken, what may be left: 1 for nothing, 2 for one heap, 4 for two.
    std::vector<std::uint8_t> digits{};
    std::string title{};
};

}  // namespace whowins
