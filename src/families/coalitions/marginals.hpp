#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "model/coalition_game.hpp"

namespace whowins::coalitions {

/// What players add to the coalitions that they can join, summed by the size of those. For a voter these are
/// counts of swings. Both indices are weighted sums of them.
struct Marginals {
    [[nodiscard]] Split shapley() const;
    [[nodiscard]] std::vector<Rational> swings() const;
    /// How often, among all orders of arrival, a player finds one given coalition of this size.
    [[nodiscard]] Rational chance_of_finding(std::size_t size) const;

    std::size_t counted;                 ///< The players that sizes count: all but voters without weight.
    std::vector<std::size_t> kind_of{};  ///< For each player. Voters of one weight are of one kind.
    /// For each kind, and each size from 0. Sizes past the end add nothing.
    std::vector<std::vector<Rational>> by_size{};
};

/// Nothing if there are too many voters for their quota.
std::optional<Marginals> find_marginals(CoalitionGame& game, Watch& watch);
[[noreturn]] void fail_too_many_voters(const Voting& voting);

}  // namespace whowins::coalitions
