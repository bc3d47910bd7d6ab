#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "rules/layout.hpp"

namespace whowins::rules {

/// A one-to-one function between two ranges of one size. It takes and gives a value's place in its range.
struct CellMap {
    /// The simplest form of this table, so that equal functions are equal maps.
    static CellMap of(std::vector<std::uint32_t> table);

    [[nodiscard]] std::uint64_t operator()(std::uint64_t place, std::uint64_t last) const {
        return !table.empty() ? table[place] : reverses ? last - place : place;
    }
    [[nodiscard]] bool is_identity() const { return !reverses && table.empty(); }
    friend bool operator==(const CellMap&, const CellMap&) = default;

    bool reverses = false;
    std::vector<std::uint32_t> table{};  ///< Empty if the order is kept or reversed.
};

/// Turns a position into its image, in which each cell is a function of one old cell. The mover stays.
struct Rearrangement {
    struct Origin {
        std::size_t cell;
        CellMap map{};
        friend bool operator==(const Origin&, const Origin&) = default;
    };

    static Rearrangement identity(const Layout& layout);
    /// What swapping two players does to the cells.
    static Rearrangement mirror(const Layout& layout);

    /// This, and then `later`.
    [[nodiscard]] Rearrangement then(const Rearrangement& later) const;
    /// The value of a cell of the image, given the value of its origin.
    [[nodiscard]] std::int64_t value(const Layout& layout, std::size_t cell, std::int64_t old) const;
    [[nodiscard]] Key image(const Layout& layout, KeyView position) const;
    [[nodiscard]] KeyScheme::Image described() const;
    [[nodiscard]] bool moves(std::size_t cell) const {
        return origins[cell].cell != cell || !origins[cell].map.is_identity();
    }
    friend bool operator==(const Rearrangement&, const Rearrangement&) = default;

    std::vector<Origin> origins;  ///< For each cell of the image.
};

/// What one `symmetry` declares.
struct Declared {
    Span keyword;
    /// One; or for sorting, a swap and a rotation, which together give every order.
    std::vector<Rearrangement> generators;
    const Variable* sorted = nullptr;
    bool is_proved = false;
};

/// Throws unless each of the rules' symmetries is a rearrangement. The layout must have no fixed cells.
std::vector<Declared> read_symmetries(const Program& program, const Layout& layout, Watch& watch);

}  // namespace whowins::rules
