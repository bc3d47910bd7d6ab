#include "model/walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/hash.hpp"
#include "model/labels.hpp"
#include "model/payoffs.hpp"

namespace whowins {
namespace {

class TreeWalk final : public Walk {
public:
    explicit TreeWalk(const Tree& tree) : tree_(tree) {}

    Fork start() override {
        way_.clear();
        return arrive(0);
    }
    Fork enter(std::size_t branch) override { return arrive(way_.back()[branch]); }
    void leave() override { way_.pop_back(); }
    [[nodiscard]] const Key* position() const override { return nullptr; }

private:
    Fork arrive(Tree::Index node) {
        Fork fork{.depth = way_.size()};
        way_.emplace_back();
        tree_.for_each_child(
            node, [&](Tree::Index /*action*/, Tree::Index child) { way_.back().push_back(child); });
        if (tree_.is_leaf(node)) {
            for (const Number& payoff : tree_.payoffs(node)) fork.payoffs.push_back(payoff.constant());
            return fork;
        }
        const Tree::InformationSet& set = tree_.set_of(node);
        return {set.player, fork.depth, set.actions, set.probabilities};
    }

    const Tree& tree_;
    std::vector<std::vector<Tree::Index>> way_;  // The children of each node on it.
};

class RulesWalk final : public Walk {
public:
    RulesWalk(const Game& game, std::optional<Horizon> horizon) : game_(game), horizon_(std::move(horizon)) {}

    Fork start() override {
        while (!way_.empty()) leave();
        return arrive({std::vector<Rational>(horizon_ ? 1 : game_.players().size())}, game_.start());
    }

    Fork enter(std::size_t branch) override {
        const Stop& here = way_.back();
        return arrive({here.paid, here.discount, here.depth + (here.position ? 1 : 0)},
                      here.branches[branch]);
    }

    void leave() override {
        for (const Key& key : way_.back().passed) on_way_.erase(key);
        way_.pop_back();
    }

    [[nodiscard]] const Key* position() const override {
        return way_.back().position ? &*way_.back().position : nullptr;
    }

private:
    using Outcomes = std::vector<Outcome<Key>>;

    struct Stop {
        std::vector<Rational> paid;
        Rational discount = 1;  ///< What later payments count for.
        std::size_t depth = 0;
        std::optional<Key> position{};
        std::vector<Key> passed{};
        std::vector<Outcomes> branches{};
    };

    Fork arrive(Stop stop, Outcomes outcomes) {
        Stop& here = way_.emplace_back(std::move(stop));
        while (outcomes.size() == 1) {
            const Outcome<Key> outcome = std::move(outcomes[0]);
            pay(outcome, here);
            here.position = outcome.next;
            if (outcome.ending) return {.depth = here.depth, .payoffs = here.paid};
            if (!horizon_) pass(outcome.next, here);
            Turn turn = game_.turn(outcome.next, true);
            // Having no move is no choice, unless play goes on after it.
            if (!is_finished(turn)) return choose(std::move(turn), outcome.next, here);
            outcomes = std::move(turn.moves[0].outcomes);
        }
        here.position.reset();
        Fork fork{Tree::chance, here.depth};
        for (Outcome<Key>& outcome : outcomes) {
            fork.labels.push_back(shorten(game_.describe(outcome.next), 120));
            fork.probabilities.push_back(outcome.probability);
            here.branches.push_back({std::move(outcome)});
        }
        make_distinct(fork.labels, "case");
        return fork;
    }

    Fork choose(Turn turn, const Key& position, Stop& here) const {
        if (horizon_ && here.depth == horizon_->depth)
            return {.depth = here.depth,
                    .payoffs = {here.paid[0] + here.discount * horizon_->guess(position)},
                    .is_guess = true};
        Fork fork{game_.mover(position), here.depth};
        for (Move<Key>& move : turn.moves) {
            fork.labels.push_back(std::move(move.name));
            here.branches.push_back(std::move(move.outcomes));
        }
        make_distinct(fork.labels, "move");
        return fork;
    }

    void pay(const Outcome<Key>& outcome, Stop& here) const {
        const std::size_t players = game_.players().size();
        const std::vector<Rational> amounts =
            horizon_ ? std::vector{Horizon::score(outcome, players)} : payment(outcome, players);
        for (std::size_t player = 0; player < amounts.size(); ++player)
            here.paid[player] += here.discount * amounts[player];
        here.discount *= outcome.discount;
    }

    void pass(const Key& position, Stop& here) {
        if (!on_way_.insert(position).second) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("play can return to the position {}, so the game has no finite tree",
                                    shorten(game_.describe(position), 120)),
                        "solve its rules as they are, or add a variable that limits the number of moves");
        }
        here.passed.push_back(position);
    }

    const Game& game_;
    std::optional<Horizon> horizon_;
    std::vector<Stop> way_;
    std::unordered_set<Key, WordsHash> on_way_;
};

}  // namespace

Rational Horizon::score(const Outcome<Key>& outcome, std::size_t players) {
    const Rational paid = payment(outcome, players)[0];
    const bool gives_prize = outcome.ending && outcome.ending.kind != Ending::Kind::end;
    return gives_prize ? (2 * paid - 1) * win : paid;
}

bool is_finished(const Turn& turn) {
    return turn.stuck && std::ranges::all_of(turn.moves[0].outcomes, [](const Outcome<Key>& outcome) {
               return static_cast<bool>(outcome.ending);
           });
}

std::unique_ptr<Walk> walk_through(const Tree& tree) { return std::make_unique<TreeWalk>(tree); }

std::unique_ptr<Walk> walk_through(const Game& game, std::optional<Horizon> horizon) {
    return std::make_unique<RulesWalk>(game, std::move(horizon));
}

}  // namespace whowins
