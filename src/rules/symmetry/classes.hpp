#pragma once

#include <span>
#include <vector>

#include "model/search_aids.hpp"
#include "rules/symmetry/rearrangement.hpp"

namespace whowins::rules {

/// The classes that some declarations make. A class is known by its least key, once its arrays are sorted.
class Classes final : public Symmetries {
public:
    /// Throws if they combine into too many images.
    Classes(const Program& program, const Layout& layout, std::span<const Declared> declarations,
            Watch& watch);

    void make_canonical(std::uint64_t* keys, std::size_t count) const override;
    [[nodiscard]] bool is_trusted() const override { return is_trusted_; }
    /// Adds what `make_canonical` does.
    void describe(KeyScheme& scheme) const;
    /// Whether swapping two players turns classes into classes.
    [[nodiscard]] bool survive_mirroring() const;

private:
    /// Neighbouring fields, whose bits together pick a row of `table_`.
    struct Chunk {
        std::size_t word;
        int shift;
        std::uint64_t mask;
        std::size_t first_row;
    };

    void make_table();
    void sort_arrays(std::uint64_t* keys, std::size_t count) const;
    template <std::size_t fixed_words, std::size_t fixed_images>
    void look_up_least(std::uint64_t* keys, std::size_t count) const;
    void compute_least(std::uint64_t* key) const;

    const Layout& layout_;
    std::vector<const Variable*> sorted_;
    std::vector<Rearrangement> images_;  ///< All but the identity.
    bool is_trusted_ = false;
    std::vector<Chunk> chunks_;         ///< None if the table would be too large.
    std::vector<std::uint64_t> table_;  ///< A row holds what its bits become in each word of each image.
};

}  // namespace whowins::rules
