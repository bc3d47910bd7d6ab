#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/search/kernels.hpp"

namespace whowins::engine::search {

constexpr std::size_t move_names = std::size_t{std::numeric_limits<std::uint16_t>::max()} + 1;

/// For each name of a move, its player's mean result, from -1 to 1, in the random plays that held it.
using Experience = std::vector<std::pair<std::uint16_t, double>>;

/// Learns which moves to try first, with a perceptron for each name of a move over the bits of the key.
class MoveOrder {
public:
    MoveOrder(std::size_t key_bits, const Kernels& kernels, const Experience& experience);

    /// Higher is more promising. The scores last until the next call.
    const std::int32_t* score(const std::uint64_t* key, const std::uint16_t* names, std::size_t count);
    /// For a move that failed, when one that was tried after it has succeeded.
    void discourage(const std::uint64_t* key, std::uint16_t name) {
        kernels_.adjust(key, runs_, weights_of(row_of(name)), -1);
    }
    /// For that later move.
    void encourage(const std::uint64_t* key, std::uint16_t name);

private:
    std::size_t row_of(std::uint16_t name) { return rows_[name] != 0 ? rows_[name] - 1 : add_row(name); }
    std::size_t add_row(std::uint16_t name);
    std::int16_t* weights_of(std::size_t row) { return &weights_[row * runs_ * weights_in_run]; }

    Kernels kernels_;
    std::size_t runs_;
    std::vector<std::uint16_t> rows_;  ///< By name: its row plus 1, or 0 for none yet.
    std::size_t names_seen_ = 0;
    std::vector<std::int32_t> first_scores_;  ///< By row.
    std::vector<std::int16_t> weights_;
    std::uint64_t lessons_ = 0;
    std::vector<const std::int16_t*> weighed_;
    std::vector<std::int32_t> scores_;
};

}  // namespace whowins::engine::search
