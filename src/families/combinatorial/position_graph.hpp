#pragma once

#include <span>
#include <vector>

#include "engine/store/key_index.hpp"
#include "families/combinatorial/normal_play.hpp"

namespace whowins::combinatorial {

using engine::Index;

/// Every position that moves of either player reach, in any order. Position 0 is the start.
class PositionGraph {
public:
    PositionGraph(const NormalPlay& play, Watch& watch);

    [[nodiscard]] Index size() const { return keys_.size(); }
    [[nodiscard]] KeyView key(Index position) const { return keys_.key(position); }
    [[nodiscard]] Index find(KeyView key) const { return keys_.find(key); }
    /// Ascending, and each once.
    [[nodiscard]] std::span<const Index> options(Index position, int side) const {
        const std::size_t list = std::size_t{2} * position + side;
        return options_.slice(first_option_[list], first_option_[list + 1]);
    }
    [[nodiscard]] bool has_move(Index position) const {
        return !options(position, left).empty() || !options(position, right).empty();
    }
    [[nodiscard]] bool is_impartial() const { return is_impartial_; }
    /// Each position comes after all its options.
    [[nodiscard]] const std::vector<Index>& from_the_end() const { return order_; }

private:
    class Explorer;

    void sort_from_the_end(const NormalPlay& play, Watch& watch);

    engine::KeyIndex keys_;
    BigArray<Index> options_;
    BigArray<std::size_t> first_option_{1, 0};  ///< Left's and then Right's, for each position.
    bool is_impartial_ = true;
    std::vector<Index> order_;
};

}  // namespace whowins::combinatorial
