// The linear program of Koller, Megiddo and von Stengel. Its variables are a weight for each sequence of the
// first player's moves, and a worth for each of the second player's sets; its dual weighs the second player's
// sequences. Payoffs are raised until none is negative. Then no worth is negative, and neither player gains
// by weights that do not add up, so the program needs no equation and no free variable.
#include <algorithm>
#include <array>
#include <cassert>
#include <set>

#include "families/tree/solver.hpp"
#include "lp/program.hpp"

namespace whowins::tree {
namespace {

using Index = Tree::Index;

struct Range {
    Rational low;
    Rational high;

    bool operator==(const Range&) const = default;
};

// In floating point one vast prize or penalty would drown all the other payoffs. A merely large one nearly
// always has the same optimal basis, so the guess is made with that. The payoffs are in rising order.
Range usual_range(const std::vector<Rational>& payoffs) {
    // This leaves the other payoffs seven digits above the guess's tolerance.
    constexpr int most_spreads = 10'000;
    const Rational& median = payoffs[payoffs.size() / 2];
    std::vector<Rational> distances;
    distances.reserve(payoffs.size());
    for (const Rational& payoff : payoffs) distances.push_back(std::max(payoff - median, median - payoff));
    const auto spread = distances.begin() + std::ssize(distances) / 2;
    std::nth_element(distances.begin(), spread, distances.end());
    return {std::max(payoffs.front(), median - most_spreads * *spread),
            std::min(payoffs.back(), median + most_spreads * *spread)};
}

class SequenceForm {
public:
    SequenceForm(const Tree& tree, Watch& watch) : tree_(tree), watch_(watch), sets_(tree.sets.size()) {
        for (Index set = 0; set < sets_.size(); ++set) {
            const int player = tree.sets[set].player;
            if (player == Tree::chance) continue;
            sets_[set].first = sequences_.at(player);
            sequences_[player] += static_cast<Index>(tree.sets[set].actions.size());
        }
    }

    Behaviour solve() {
        const std::vector<Rational> payoffs = distinct_payoffs();
        const Range whole{payoffs.front(), payoffs.back()};
        const Range usual = usual_range(payoffs);
        write_program(usual);
        lp::Basis guess = lp::guess_sparse_basis(program_, watch_);
        if (usual != whole) write_program(whole);
        const lp::Optimum optimum = lp::optimise(program_, std::move(guess), watch_);
        assert(optimum.status == lp::Status::optimal);  // By the minimax theorem.
        Behaviour behaviour(sets_.size());
        read_strategy(0, optimum.primal, behaviour);
        read_strategy(1, optimum.dual, behaviour);
        return behaviour;
    }

private:
    /// A player's sequences are numbered by their last move, and 0 is the empty one.
    struct Sequences {
        Index before = 0;  ///< The one that leads to the set.
        Index first = 0;   ///< That of its first action; the others follow.
    };

    /// A node on the way from the root.
    struct Step {
        Index node = 0;
        std::array<Index, 2> sequences{};
        Rational chance = 1;
    };

    [[nodiscard]] const Rational& payoff(Index leaf) const { return tree_.payoffs(leaf)[0].constant(); }

    [[nodiscard]] std::vector<Rational> distinct_payoffs() const {
        std::set<Rational> payoffs;
        for (Index node = 0; node < tree_.nodes.size(); ++node) {
            if (tree_.is_leaf(node)) payoffs.insert(payoff(node));
            if (node % 256 == 255) watch_.advance();
        }
        return {payoffs.begin(), payoffs.end()};
    }

    // For the game whose payoffs are cut off at the ends of the range.
    void write_program(const Range& range) {
        watch_.begin("writing the sequence form", "nodes");
        program_ = {};
        program_.rows.resize(sequences_[1]);
        add_payoffs(range);
        scale_payoffs();
        add_sets();
    }

    [[nodiscard]] Step step_to(Index node, Step from) const {
        const Index set = tree_.nodes[from.node].set;
        const Index action = tree_.nodes[node].action;
        if (const int player = tree_.sets[set].player; player == Tree::chance) {
            from.chance *= tree_.sets[set].probabilities[action];
        } else {
            from.sequences[player] = sets_[set].first + action;
        }
        from.node = node;
        return from;
    }

    // The row of each of the second player's sequences caps the worth of the set where it ends.
    void add_payoffs(const Range& range) {
        std::vector<Step> way;
        for (Index node = 0; node < tree_.nodes.size(); ++node) {
            while (node > 0 && way.back().node != tree_.nodes[node].parent) way.pop_back();
            Step step = node == 0 ? Step{} : step_to(node, way.back());
            if (node % 256 == 255) watch_.advance(256);
            if (tree_.is_leaf(node)) {
                const Rational raised = std::clamp(payoff(node), range.low, range.high) - range.low;
                program_.rows[step.sequences[1]].emplace_back(step.sequences[0], -step.chance * raised);
                continue;
            }
            if (const int player = tree_.set_of(node).player; player != Tree::chance)
                sets_[tree_.nodes[node].set].before = step.sequences[player];
            way.push_back(std::move(step));
        }
    }

    // The largest becomes 1 in size, which brings any game within the range of a double.
    void scale_payoffs() {
        Rational lowest;
        for (SparseRow& row : program_.rows) {
            tidy(row);
            for (const auto& entry : row) {
                if (entry.second < lowest) lowest = entry.second;
            }
            watch_.advance();
        }
        for (SparseRow& row : program_.rows) {
            for (auto& entry : row) entry.second /= -lowest;
            watch_.advance();
        }
    }

    void add_sets() {
        const Index value = sequences_[0];
        Index variables = value + 1;
        program_.rows[0].emplace_back(value, 1);
        for (Index set = 0; set < sets_.size(); ++set) {
            const auto [before, first] = sets_[set];
            const auto actions = static_cast<Index>(tree_.sets[set].actions.size());
            if (tree_.sets[set].player == 0) {
                SparseRow& row = program_.rows.emplace_back(SparseRow{{before, -1}});
                for (Index action = 0; action < actions; ++action) row.emplace_back(first + action, 1);
            } else if (tree_.sets[set].player == 1) {
                const Index worth = variables++;
                program_.rows[before].emplace_back(worth, -1);
                for (Index action = 0; action < actions; ++action)
                    program_.rows[first + action].emplace_back(worth, 1);
            }
        }
        // The empty sequence weighs 1.
        program_.rows.push_back({{0, 1}});
        program_.bounds.resize(program_.rows.size());
        program_.bounds.back() = 1;
        program_.objective.resize(variables);
        program_.objective[value] = 1;
    }

    void read_strategy(int player, const std::vector<Rational>& weights, Behaviour& behaviour) const {
        std::vector<bool> played(sequences_[player]);
        played[0] = true;
        for (Index set = 0; set < sets_.size(); ++set) {
            if (tree_.sets[set].player != player) continue;
            const auto [before, first] = sets_[set];
            std::vector<Rational>& mix = behaviour[set];
            mix.resize(tree_.sets[set].actions.size());
            Rational total;
            for (Index action = 0; played[before] && action < mix.size(); ++action)
                total += weights[first + action];
            if (total == 0) mix[0] = 1;
            for (Index action = 0; total != 0 && action < mix.size(); ++action) {
                mix[action] = weights[first + action] / total;
                played[first + action] = mix[action] != 0;
            }
            watch_.advance();
        }
    }

    const Tree& tree_;
    Watch& watch_;
    std::vector<Sequences> sets_;
    std::array<Index, 2> sequences_{1, 1};
    lp::Program program_;
};

}  // namespace

Behaviour solve_sequence_form(const Tree& tree, Watch& watch) { return SequenceForm(tree, watch).solve(); }

}  // namespace whowins::tree
