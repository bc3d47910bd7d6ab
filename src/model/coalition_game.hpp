// A game in which each set of players can earn some worth, and share it as they like.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "base/watch.hpp"
#include "whowins/rational.hpp"

namespace whowins {

/// A bit for each member, the first player's lowest.
using Coalition = std::uint32_t;
/// An amount for each player.
using Split = std::vector<Rational>;

/// The most players for whom every coalition's worth is kept: about a million of them.
constexpr std::size_t most_listed_players = 20;

inline Coalition alone(std::size_t player) { return Coalition{1} << player; }
inline bool is_member(std::size_t player, Coalition coalition) { return (coalition >> player & 1) != 0; }

struct WeightedCoalition {
    Coalition coalition;
    Rational weight;
};

/// A coalition is worth 1 if its weight reaches the quota, and else 0.
struct Voting {
    [[nodiscard]] Rational total_weight() const;

    Rational quota;
    std::vector<Rational> weights;
};

struct CoalitionGame {
    /// For no more than `most_listed_players`.
    [[nodiscard]] Coalition all() const { return alone(players.size()) - 1; }
    [[nodiscard]] Rational total() const { return voting ? 1 : worths.back(); }
    [[nodiscard]] Strings members(Coalition coalition) const;
    /// An amount with the sign that the file uses.
    [[nodiscard]] Rational stated(const Rational& amount) const { return has_costs ? -amount : amount; }
    /// Fills `worths` for voters, of whom there are no more than `most_listed_players`.
    void list_worths(Watch& watch);

    std::string title{};
    Strings players{};
    bool has_costs = false;          ///< Then `worths` holds their negatives.
    std::vector<Rational> worths{};  ///< By coalition. For voters, empty until it is needed.
    std::optional<Voting> voting{};
};

/// What each coalition gets from a split.
std::vector<Rational> shares_of_coalitions(const Split& split, Watch& watch);

}  // namespace whowins
