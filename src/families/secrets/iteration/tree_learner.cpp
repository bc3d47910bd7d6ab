// A tree need not have public nodes, since a player may not even know how many moves were made. So this works
// on the sequence form: each player's sequences, and a sparse matrix of what pairs of them earn.
#include "families/secrets/iteration/tree_learner.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/parallel.hpp"
#include "model/sequences.hpp"

namespace whowins::secrets {
namespace {

/// Smaller chances and regrets become 0, so that no product is a slow subnormal number.
constexpr double negligible_in_a_tree = 1e-100;
/// Fewer take about as long as waking another thread.
constexpr std::size_t least_terms_in_a_batch = 50'000;

double flushed(double number) { return std::abs(number) < negligible_in_a_tree ? 0 : number; }

template <class Choice>
std::span<double> part_of(std::vector<double>& numbers, const Choice& choice) {
    return std::span(numbers).subspan(choice.first, choice.actions);
}

// Each move in proportion to its regret, or without any, all alike.
void match_regrets(std::span<const double> regrets, std::span<double> mix) {
    double total = 0;
    for (const double regret : regrets) total += std::max(regret, 0.0);
    for (std::size_t action = 0; action < mix.size(); ++action)
        mix[action] =
            total > 0 ? std::max(regrets[action], 0.0) / total : 1 / static_cast<double>(mix.size());
}

/// A leaf, with the first player's payoff weighed by chance.
struct Leaf {
    std::array<Tree::Index, 2> sequences;
    double amount;
};

std::vector<Leaf> weigh_leaves(const Tree& tree, const std::array<Sequences, 2>& sequences,
                               const Rational& unit, Watch& watch) {
    std::vector<Leaf> leaves;
    std::vector<double> chances(tree.nodes.size(), 1);
    for (Tree::Index node = 0; node < tree.nodes.size(); ++node) {
        if (const Tree::Index parent = tree.nodes[node].parent; node > 0) {
            const std::vector<Rational>& odds = tree.set_of(parent).probabilities;
            chances[node] = chances[parent] * (odds.empty() ? 1 : odds[tree.nodes[node].action].to_double());
        }
        if (tree.is_leaf(node))
            leaves.push_back({{sequences[0].at_node[node], sequences[1].at_node[node]},
                              chances[node] * (tree.payoffs(node)[0].constant() / unit).to_double()});
        watch.advance();
    }
    return leaves;
}

// At each node a term is rounded in a probability, and then once for each term of its sums. Those have at
// most one term for each of a sequence's leaves, and one for each set that follows it.
double count_roundings(const Tree& tree, const std::array<Sequences, 2>& sequences) {
    constexpr double in_factors = 8;
    std::vector<Tree::Index> depths(tree.nodes.size());
    for (Tree::Index node = 1; node < tree.nodes.size(); ++node)
        depths[node] = depths[tree.nodes[node].parent] + 1;
    double most = 0;
    for (const Sequences& own : sequences) {
        std::vector<double> terms(own.count);
        for (Tree::Index node = 0; node < tree.nodes.size(); ++node) {
            if (tree.is_leaf(node)) ++terms[own.at_node[node]];
        }
        for (const Tree::Index set : own.sets) ++terms[own.before(tree.sets[set])];
        for (const Tree::Index set : own.sets) {
            for (std::size_t action = 0; action < tree.sets[set].actions.size(); ++action)
                terms[own.first[set] + action] += terms[own.before(tree.sets[set])];
        }
        most = std::max(most, std::ranges::max(terms));
    }
    return most + in_factors * (std::ranges::max(depths) + 1.0);
}

class TreeLearner final : public Learner {
public:
    TreeLearner(const Tree& tree, const Rational& unit, Watch& watch);

    void learn(int player, Discounts discounts) override;
    [[nodiscard]] double reply_best(int player) override;
    [[nodiscard]] double roundings() const override { return roundings_; }

    /// The average strategies, as they are printed.
    [[nodiscard]] Behaviour behaviour() const;

private:
    struct Choice {
        Tree::Index set;
        Tree::Index before;  ///< The sequence that leads to it.
        Tree::Index first;
        Tree::Index actions;
    };

    /// What a sequence earns its player against one of the other's.
    struct Term {
        Tree::Index other;
        double amount;
    };

    /// All but `choices` and `terms` have an item for each sequence.
    struct Side {
        std::vector<Choice> choices;
        std::vector<std::size_t> first_term;
        std::vector<Term> terms;
        std::vector<double> regrets;
        std::vector<double> averages;
        std::vector<double> reach;
        std::vector<double> worth;
    };

    void collect_payments(int player);

    std::size_t sets_;
    Watch& watch_;
    std::array<Side, 2> sides_;
    double roundings_ = 0;
};

PayoffRange range_of_leaves(const Tree& tree) {
    PayoffRange range{tree.outcomes[0].constant(), tree.outcomes[0].constant(), 1};
    for (std::size_t at = 0; at < tree.outcomes.size(); at += 2) {
        range.lowest = std::min(range.lowest, tree.outcomes[at].constant());
        range.highest = std::max(range.highest, tree.outcomes[at].constant());
    }
    if (range.lowest != 0 || range.highest != 0) range.unit = std::max(-range.lowest, range.highest);
    return range;
}

TreeLearner::TreeLearner(const Tree& tree, const Rational& unit, Watch& watch)
    : sets_(tree.sets.size()), watch_(watch) {
    watch.begin("writing the sequence form", "nodes");
    const std::array<Sequences, 2> sequences{Sequences(tree, 0), Sequences(tree, 1)};
    roundings_ = count_roundings(tree, sequences);
    std::vector<Leaf> leaves = weigh_leaves(tree, sequences, unit, watch);
    for (const int player : {0, 1}) {
        Side& side = sides_[player];
        const Sequences& own = sequences[player];
        for (const Tree::Index set : own.sets)
            side.choices.push_back({set, own.before(tree.sets[set]), own.first[set],
                                    static_cast<Tree::Index>(tree.sets[set].actions.size())});
        side.regrets = side.averages = side.reach = side.worth = std::vector<double>(own.count);

        std::stable_sort(leaves.begin(), leaves.end(), [&](const Leaf& left, const Leaf& right) {
            return left.sequences[player] < right.sequences[player];
        });
        side.first_term.resize(own.count + 1);
        for (const Leaf& leaf : leaves) {
            ++side.first_term[leaf.sequences[player] + 1];
            side.terms.push_back({leaf.sequences[1 - player], player == 0 ? leaf.amount : -leaf.amount});
        }
        std::partial_sum(side.first_term.begin(), side.first_term.end(), side.first_term.begin());
    }
}

void TreeLearner::collect_payments(int player) {
    Side& own = sides_[player];
    const std::vector<double>& reach = sides_[1 - player].reach;
    const std::size_t batches = own.terms.size() / least_terms_in_a_batch + 1;
    const std::size_t each = own.worth.size() / batches + 1;
    parallel_for(watch_.threads(), batches, [&](std::size_t batch, unsigned /*thread*/) {
        for (std::size_t sequence = batch * each; sequence < std::min((batch + 1) * each, own.worth.size());
             ++sequence) {
            double sum = 0;
            for (std::size_t at = own.first_term[sequence]; at < own.first_term[sequence + 1]; ++at)
                sum += own.terms[at].amount * reach[own.terms[at].other];
            own.worth[sequence] = sum;
        }
    });
}

void TreeLearner::learn(int player, Discounts discounts) {
    Side& other = sides_[1 - player];
    other.reach[0] = 1;
    for (const Choice& choice : other.choices) {
        match_regrets(part_of(other.regrets, choice), part_of(other.reach, choice));
        for (Tree::Index sequence = choice.first; sequence < choice.first + choice.actions; ++sequence) {
            other.reach[sequence] = flushed(other.reach[sequence] * other.reach[choice.before]);
            other.averages[sequence] += discounts.weight * other.reach[sequence];
        }
    }
    collect_payments(player);
    Side& own = sides_[player];
    for (auto choice = own.choices.rbegin(); choice != own.choices.rend(); ++choice) {
        const std::span<double> regrets = part_of(own.regrets, *choice);
        const std::span<double> worth = part_of(own.worth, *choice);
        const std::span<double> mix = part_of(own.reach, *choice);
        match_regrets(regrets, mix);
        const double value = std::inner_product(mix.begin(), mix.end(), worth.begin(), 0.0);
        own.worth[choice->before] += value;
        for (std::size_t action = 0; action < regrets.size(); ++action) {
            const double regret = regrets[action] + (worth[action] - value);
            regrets[action] = flushed(regret * (regret > 0 ? discounts.keep_gain : 0.5));
        }
    }
}

double TreeLearner::reply_best(int player) {
    Side& other = sides_[1 - player];
    other.reach[0] = 1;
    for (const Choice& choice : other.choices) {
        Tree::Index sequence = choice.first;
        for (const double parts : round_to_parts(part_of(other.averages, choice)))
            other.reach[sequence++] = other.reach[choice.before] * (parts / parts_in_one);
    }
    collect_payments(player);
    Side& own = sides_[player];
    for (auto choice = own.choices.rbegin(); choice != own.choices.rend(); ++choice)
        own.worth[choice->before] += std::ranges::max(part_of(own.worth, *choice));
    return player == 0 ? own.worth[0] : -own.worth[0];
}

Behaviour TreeLearner::behaviour() const {
    Behaviour behaviour(sets_);
    for (const Side& side : sides_) {
        for (const Choice& choice : side.choices) {
            behaviour[choice.set] =
                printed_mix(std::span(side.averages).subspan(choice.first, choice.actions));
            watch_.advance();
        }
    }
    return behaviour;
}

}  // namespace

std::pair<Behaviour, Convergence> learn_tree(const Tree& tree, double gap, Watch& watch) {
    const PayoffRange range = range_of_leaves(tree);
    TreeLearner learner(tree, range.unit, watch);
    Convergence convergence = iterate(learner, range, gap, watch);
    return {learner.behaviour(), std::move(convergence)};
}

}  // namespace whowins::secrets
