#pragma once

#include <span>

#include "model/find_player.hpp"
#include "whowins/number.hpp"
#include "whowins/options.hpp"

namespace whowins {

/// How much of a tree is drawn, where the question says.
struct TreeView {
    static constexpr std::size_t most_asked_nodes = 5000;
    /// A whole strategy may be endless, so without a depth it is cut, though later than other pictures.
    static constexpr std::size_t most_strategy_nodes = 1000;

    static TreeView of(const Options& options, const Strings& players) {
        TreeView view{options.depth, options.only_best};
        if (options.player) view.player = find_player(players, options.player);
        return view;
    }

    [[nodiscard]] bool is_asked() const { return depth || only_best; }
    [[nodiscard]] std::size_t most_nodes(std::size_t usual) const {
        return depth ? most_asked_nodes : only_best ? most_strategy_nodes : usual;
    }

    /// The player of whom only the played moves are drawn: the one named, or else the one who gets most.
    [[nodiscard]] std::optional<int> followed(std::span<const Number> value) const {
        if (!only_best || player) return player;
        return static_cast<int>(std::ranges::max_element(value, {}, &Number::constant) - value.begin());
    }

    [[noreturn]] static void refuse_size(Cause cause = {}) {
        throw Error(ErrorCode::limit,
                    "the picture would have more than the limit of " + counted(most_asked_nodes, "node"),
                    "give a smaller --depth", {}, cause);
    }

    std::optional<std::size_t> depth{};
    bool only_best = false;
    std::optional<int> player{};
};

}  // namespace whowins
