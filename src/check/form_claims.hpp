#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/hash.hpp"
#include "base/watch.hpp"
#include "whowins/game.hpp"

namespace whowins::check {

constexpr std::uint64_t most_form_steps = 10'000'000;

/// Tests combinatorial values by play alone: two games are equal if whoever starts their difference loses.
/// A wrong claim is an internal `Error`. A call returns false if the steps, which all calls share, ran out.
class FormChecker {
public:
    /// `set_mover` makes it a player's turn in a position.
    FormChecker(const Game& game, std::function<void(Key&, int)> set_mover, Watch& watch)
        : game_(game), set_mover_(std::move(set_mover)), watch_(watch) {}

    /// `form` is written as an answer writes it.
    bool confirm_value(KeyView position, std::string_view form);
    bool confirm_winners(KeyView position, std::array<bool, 2> starter_wins);

private:
    using Id = std::uint32_t;
    using Options = std::array<std::vector<Id>, 2>;
    /// A number, some ups and a nimber, played as the sum of three games.
    using Sum = std::tuple<Rational, std::int64_t, std::uint32_t>;

    /// A position of the rules or a part of a form, whose options are found when they are first needed.
    template <class What>
    struct Node {
        const What* what;
        std::optional<Options> options{};
    };

    Id add_position(Key key);
    Id add_sum(Sum sum);
    Id read_form(std::string_view text);
    const Options& options_of_position(Id position);
    const Options& options_of_form(Id form);
    /// Whether `side` wins the position minus the form, moving first.
    std::optional<bool> wins_difference(Id position, Id form, int side);

    const Game& game_;
    std::function<void(Key&, int)> set_mover_;
    Watch& watch_;
    std::uint64_t steps_ = 0;
    std::unordered_map<Key, Id, WordsHash> position_ids_;
    std::vector<Node<Key>> positions_;
    std::map<Sum, Id> sum_ids_;
    std::map<Options, Id> braces_ids_;
    std::vector<Node<Sum>> forms_;
    std::array<std::unordered_map<std::uint64_t, bool>, 2> wins_;
};

}  // namespace whowins::check
