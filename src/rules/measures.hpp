#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/key_scheme.hpp"
#include "rules/layout.hpp"

namespace whowins::rules {

/// Quantities from which the engine builds a rank. Each is a sum over some cells, so a move changes it by
/// what it does to the cells that it touches.
class Measures {
public:
    struct Measure {
        using Kind = KeyScheme::Term::Kind;

        Kind kind;
        std::vector<std::size_t> cells{};
        std::int64_t mark = 0;
        bool is_symmetric = false;  ///< A position's mirror image has the same.
    };

    Measures(const Program& program, const Layout& layout);

    /// See `BatchGame::measures`.
    [[nodiscard]] std::vector<std::int64_t> of(KeyView position, bool mirrored) const;
    [[nodiscard]] std::int64_t rank(KeyView position, std::span<const std::int64_t> weights) const;
    [[nodiscard]] std::string describe(std::size_t index) const;

    std::vector<Measure> all;
    std::size_t totals = 0;  ///< The first so many are of the mover or of whole variables.

private:
    [[nodiscard]] std::int64_t of(KeyView position, const Measure& measure) const;
    void add(const Variable& variable, const std::vector<std::size_t>& cells);

    const Program& program_;
    const Layout& layout_;
};

}  // namespace whowins::rules
