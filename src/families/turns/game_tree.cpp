#include <fmt/format.h>

#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

constexpr std::size_t most_drawn_nodes = 64;
constexpr std::size_t most_drawn_children = 24;

/// Grows the tree one move deeper at a time.
class TreeDrawer {
public:
    TreeDrawer(const Analysis& analysis, const TreeView& view)
        : analysis_(analysis),
          game_(analysis.game()),
          view_(view),
          followed_(view.followed(analysis.value(analysis.start()))),
          most_children_(view.is_asked() ? TreeView::most_asked_nodes + 1 : most_drawn_children) {}

    Diagram draw() {
        const std::size_t most_nodes = view_.most_nodes(most_drawn_nodes);
        add_outcomes(analysis_.start(), {Payoffs(game_.players().size())});
        std::size_t depth = 0;
        for (; !frontier_.empty() && depth != view_.depth; ++depth) {
            const std::size_t nodes_before = diagram_.nodes.size();
            const bool was_abridged = abridged_;
            const std::vector<Cut> level = std::exchange(frontier_, {});
            for (const Cut& cut : level) {
                if (diagram_.nodes.size() <= most_nodes) expand(cut);
            }
            if (diagram_.nodes.size() <= most_nodes || (nodes_before == 1 && !view_.is_asked())) continue;
            if (view_.depth) TreeView::refuse_size();
            diagram_.nodes.resize(nodes_before);
            diagram_.edges.resize(nodes_before - 1);
            for (const Cut& cut : level) diagram_.nodes[cut.node].shape = Diagram::Shape::cut;
            abridged_ = was_abridged;
            frontier_ = level;
            break;
        }
        diagram_.is_as_asked = view_.is_asked();
        if (!frontier_.empty())
            diagram_.caption = fmt::format("Cut at a depth of {}: play goes on from the dashed boxes. ",
                                           counted(depth, "move"));
        if (followed_)
            diagram_.caption +=
                fmt::format("Of the moves of {}, only those played are drawn. ", game_.players()[*followed_]);
        if (abridged_)
            diagram_.caption += fmt::format("At most {} branches of a node are drawn. ", most_children_);

        diagram_.caption +=
            analysis_.traits().is_verdict ? "Each node shows the result of best play."
            : game_.scoring() != Scoring::prize
                ? "Each node shows what the game is worth to " + whose_values(game_) +
                      ", counting what was earned on the way there."
                : "Each node shows what the rest of the game is worth to " + whose_values(game_) + ".";
        diagram_.caption += " Best moves are doubled.";
        return std::move(diagram_);
    }

private:
    /// What has been earned on the way to a node, and what later earnings count for.
    struct Earned {
        Payoffs amounts;
        Rational discount = 1;
    };
    /// A node whose moves are not drawn yet.
    struct Cut {
        std::size_t node;
        Key position;
        Earned earned;
    };

    static Payoffs added(Payoffs value, const Earned& earned) {
        for (std::size_t player = 0; player < value.size(); ++player) {
            if (earned.discount != 1) value[player] = earned.discount * value[player];
            value[player] += earned.amounts[player];
        }
        return value;
    }

    std::size_t add_position(Diagram::Node node, const Key& position) {
        show_position(game_, position, node);
        return diagram_.add(std::move(node));
    }

    std::size_t add_outcome(const Outcome<Key>& outcome, Earned earned) {
        const Payoffs value = added(analysis_.value(outcome), earned);
        const bool forced = analysis_.traits().is_verdict;
        if (!outcome.ending && analysis_.choice(outcome.next).ends_at_once()) {
            return add_position({Diagram::Shape::ending, "",
                                 forced ? verdict_in_words(game_, value) : value_in_brief(game_, value)},
                                outcome.next);
        }
        if (outcome.ending) {
            const std::string words = ending_in_words(game_, outcome.ending);
            return add_position(
                {Diagram::Shape::ending, forced ? "" : words, forced ? words : value_in_brief(game_, value)},
                outcome.next);
        }
        const int mover = game_.mover(outcome.next);
        const std::size_t node =
            add_position({Diagram::Shape::cut, game_.players()[mover] + " to move",
                          forced ? verdict_in_words(game_, value) : value_in_brief(game_, value), mover},
                         outcome.next);
        for (std::size_t player = 0; player < outcome.earnings.size(); ++player)
            earned.amounts[player] += earned.discount * outcome.earnings[player];
        earned.discount *= outcome.discount;
        frontier_.push_back({node, outcome.next, std::move(earned)});
        return node;
    }

    std::size_t add_outcomes(const std::vector<Outcome<Key>>& outcomes, const Earned& earned) {
        if (outcomes.size() == 1) return add_outcome(outcomes[0], earned);
        const std::size_t node =
            diagram_.add({Diagram::Shape::chance, "chance",
                          value_in_brief(game_, added(analysis_.value(outcomes), earned))});
        abridged_ = abridged_ || outcomes.size() > most_children_;
        for (const Outcome<Key>& outcome :
             std::span(outcomes).first(std::min(outcomes.size(), most_children_))) {
            const std::size_t child = add_outcome(outcome, earned);
            diagram_.edges.push_back(
                {node, child, show_brief(outcome.probability) + earnings_in_brief(game_, outcome)});
        }
        return node;
    }

    void expand(const Cut& cut) {
        const std::size_t node = cut.node;
        const Choice choice = analysis_.choice(cut.position);
        diagram_.nodes[node].shape = Diagram::Shape::decision;
        abridged_ = abridged_ || choice.options.size() > most_children_;
        const bool is_lost =
            analysis_.traits().is_verdict && choice.options[choice.played].value[choice.mover] == 0;
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            if (index != choice.played && index + (choice.played >= most_children_ ? 1 : 0) >= most_children_)
                continue;
            if (index != choice.played && choice.mover == followed_) continue;
            const Move<Key>& move = choice.turn.moves[index];
            const std::size_t child = add_outcomes(move.outcomes, cut.earned);
            diagram_.edges.push_back(
                {node, child,
                 move.name + (move.outcomes.size() == 1 ? earnings_in_brief(game_, move.outcomes[0]) : ""),
                 choice.options[index].best &&
                     (!is_lost || choice.options[index].distance == choice.options[choice.played].distance)});
        }
    }

    const Analysis& analysis_;
    const Game& game_;
    const TreeView& view_;
    std::optional<int> followed_;
    std::size_t most_children_;
    Diagram diagram_;
    std::vector<Cut> frontier_;
    bool abridged_ = false;
};

}  // namespace

Diagram draw_game_tree(const Analysis& analysis, const TreeView& view) {
    return TreeDrawer(analysis, view).draw();
}

}  // namespace whowins::turns
