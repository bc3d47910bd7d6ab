// The positions of a game with secrets, and what each player sees of each step between them. The rules run
// once for each position, however many plays pass through it.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <tuple>
#include <vector>

#include "base/watch.hpp"
#include "families/secrets/numbering.hpp"
#include "model/staged_game.hpp"

namespace whowins::secrets {

/// All that one player sees of one step.
struct Sight {
    Index move = 0;     ///< Of `Graph::words`.
    Index reveals = 0;  ///< Of `Graph::lists`, like the next.
    Index variables = 0;
    int next = everyone;    ///< Who moves.
    bool is_stuck = false;  ///< Whether it is this player, who finds that they have no move.

    friend auto operator<=>(const Sight&, const Sight&) = default;
};

/// What a step pays at once, and how much the rest of the game then counts.
struct Stakes {
    Rational probability;
    Rational discount;
    std::vector<Rational> payment;

    friend bool operator<(const Stakes& left, const Stakes& right) {
        return std::tie(left.probability, left.discount, left.payment) <
               std::tie(right.probability, right.discount, right.payment);
    }
};

/// Counts for the game from some position on. They are doubles so that they cannot overflow.
struct Size {
    double plays = 0;
    double nodes = 0;  ///< Of its tree.
    /// Each of the first two players has at least this many moves, over all their information sets.
    std::array<double, 2> least_sequences{};
};

/// Throws if a game that holds a part of this size is too large.
using SizeLimit = std::function<void(const Size&)>;

class Graph {
public:
    struct Chooser {
        int player;
        Index moves;  ///< Of `lists`.
    };

    struct Position {
        std::vector<Chooser> choosers{};  ///< None before the setup, or where the mover is stuck.
        std::size_t first_joint = 0;
        std::size_t joints = 0;
        Index height = none;  ///< Every step leads to a lower one.
        Size size{};
    };

    struct Link {
        Index next;  ///< `none` if the game ends.
        Index stakes;
    };

    /// Stands before the setup, whose outcomes are the steps of its one joint choice.
    static constexpr Index root = 0;

    /// Throws if a position can repeat. `limit` hears of each part as soon as it is counted, so that a vast
    /// game is refused after a few of its positions.
    Graph(const StagedGame& game, const SizeLimit& limit, Watch& watch);

    [[nodiscard]] std::span<const Link> links(const Position& position, std::size_t joint) const {
        const std::size_t first = first_link_[position.first_joint + joint];
        return std::span(links_).subspan(first, first_link_[position.first_joint + joint + 1] - first);
    }
    /// Of `sights`, for one of this graph's own links that does not end the game.
    [[nodiscard]] Index sight(const Link& link, int player) const {
        return seen_[static_cast<std::size_t>(&link - links_.data()) * players + player];
    }
    /// Of `lists`; `none` unless the player chooses there.
    [[nodiscard]] static Index moves_of(const Position& position, int player);
    /// The player's part in a joint choice; 0 if they have none.
    [[nodiscard]] Index action_in(const Position& position, std::size_t joint, int player) const;
    [[nodiscard]] const Size& size() const { return positions[root].size; }

    std::size_t players;
    std::vector<Position> positions;
    Numbering<Key> keys;  ///< Of the positions.
    Numbering<std::string> words;
    Numbering<Strings> lists;
    Numbering<Sight> sights;
    Numbering<Stakes> stakes;

private:
    class Explorer;

    std::vector<std::size_t> first_link_{0};
    std::vector<Link> links_;
    std::vector<Index> seen_;
};

}  // namespace whowins::secrets
