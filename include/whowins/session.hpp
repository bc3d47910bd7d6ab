#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "whowins/heaps.hpp"
#include "whowins/solve.hpp"

namespace whowins {

struct PlayOptions {
    std::optional<std::string> seat{};    ///< Your player, by name or counted from 1; without it, the first.
    std::optional<std::uint64_t> seed{};  ///< Fixes chance and mixed strategies; without it, one is drawn.
    Precision precision = Precision::automatic;
    Limits limits{};
    TextStyle style{};                      ///< Of the keys `text`.
    std::optional<std::uint64_t> search{};  ///< For heaps, as in `HeapOptions`.
    std::optional<double> gap{};            ///< This and the next two are as in `Options`.
    Method method = Method::automatic;
    std::optional<Proof> proof{};
};

/// A game in play against its solution. It never waits for input: between calls, either it is your turn or
/// the game is over. A call that throws an `Error` changes nothing. Use it from one thread at a time.
class Session {
public:
    /// Each solves the game, and lets the others play up to your first turn. The file holds rules or a tree.
    explicit Session(const GameFile& file, const PlayOptions& options = {});
    explicit Session(std::shared_ptr<const Game> game, const PlayOptions& options = {});
    explicit Session(const HeapGame& game, const PlayOptions& options = {});
    Session(Session&& other) noexcept;
    Session& operator=(Session&& other) noexcept;
    ~Session();

    /// What you may know of the game: `over`, `moves`, `text`, `log` and the other keys that the manual
    /// lists.
    [[nodiscard]] Facts state() const;
    /// What each of your moves is worth. Its `move` is the best, unless best play is mixed.
    [[nodiscard]] Answer values() const;
    /// The best play, in a sentence.
    [[nodiscard]] std::string hint() const;

    /// Makes your move, given in full or in a short form that fits only one; then the others reply.
    void play(std::string_view move);
    /// Takes back your last move and the replies to it.
    void undo();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace whowins
