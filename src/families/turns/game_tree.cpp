#include <fmt/format.h>

#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

constexpr std::size_t most_nodes = 64;
constexpr std::size_t most_children = 24;

/// Grows the tree one move deeper at a time.
class TreeDrawer {
public:
    explicit TreeDrawer(const Analysis& analysis) : analysis_(analysis), game_(analysis.game()) {}

    Diagram draw() {
        add_outcomes(analysis_.start(), {Payoffs(game_.players().size())});
        std::size_t depth = 0;
        for (; !frontier_.empty(); ++depth) {
            const Diagram before = diagram_;
            const bool was_abridged = abridged_;
            for (const Cut& cut : std::exchange(frontier_, {})) {
                if (diagram_.nodes.size() <= most_nodes || depth == 0) expand(cut);
            }
            if (diagram_.nodes.size() > most_nodes && (depth > 0 || before.nodes.size() > 1)) {
                diagram_ = before;
                diagram_.caption = fmt::format("Cut at a depth of {}: play goes on from the dashed boxes. ",
                                               counted(depth, "move"));
                abridged_ = was_abridged;
                break;
            }
        }
        if (abridged_)
            diagram_.caption += fmt::format("At most {} branches of a node are drawn. ", most_children);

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

    // A line for each variable, with empty cells of an array as dots.
    [[nodiscard]] std::string state_label(const Key& position) const {
        std::string label;
        int depth = 0;
        const std::string state = game_.describe(position);
        for (std::size_t at = 0; at < state.size(); ++at) {
            depth += (state[at] == '[' ? 1 : 0) - (state[at] == ']' ? 1 : 0);
            if (state.compare(at, 2, ", ") == 0) {
                label += depth == 0 ? '\n' : ' ';
                ++at;
            } else if (depth > 0 && !is_letter(state[at - 1]) &&
                       (state.compare(at, 5, "none,") == 0 || state.compare(at, 5, "none]") == 0)) {
                label += "·";
                at += 3;
            } else {
                label += state[at];
            }
        }
        return shorten(label, 120);
    }

    std::size_t add_outcome(const Outcome<Key>& outcome, Earned earned) {
        const Payoffs value = added(analysis_.value(outcome), earned);
        const bool forced = analysis_.traits().is_verdict;
        if (!outcome.ending && analysis_.choice(outcome.next).ends_at_once()) {
            return diagram_.add({Diagram::Shape::ending, state_label(outcome.next),
                                 forced ? verdict_in_words(game_, value) : value_in_brief(game_, value)});
        }
        if (outcome.ending) {
            const std::string words = ending_in_words(game_, outcome.ending);
            return diagram_.add({Diagram::Shape::ending,
                                 state_label(outcome.next) + (forced ? "" : "\n" + words),
                                 forced ? words : value_in_brief(game_, value)});
        }
        const int mover = game_.mover(outcome.next);
        const std::size_t node = diagram_.add(
            {Diagram::Shape::cut, game_.players()[mover] + " to move\n" + state_label(outcome.next),
             forced ? verdict_in_words(game_, value) : value_in_brief(game_, value), mover});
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
        abridged_ = abridged_ || outcomes.size() > most_children;
        for (const Outcome<Key>& outcome :
             std::span(outcomes).first(std::min(outcomes.size(), most_children))) {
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
        abridged_ = abridged_ || choice.options.size() > most_children;
        const bool is_lost =
            analysis_.traits().is_verdict && choice.options[choice.played].value[choice.mover] == 0;
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            if (index != choice.played && index + (choice.played >= most_children ? 1 : 0) >= most_children)
                continue;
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
    Diagram diagram_;
    std::vector<Cut> frontier_;
    bool abridged_ = false;
};

}  // namespace

Diagram draw_game_tree(const Analysis& analysis) { return TreeDrawer(analysis).draw(); }

}  // namespace whowins::turns
