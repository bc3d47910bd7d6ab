#include <algorithm>

#include "families/tree/solved_tree.hpp"
#include "numbers/interval.hpp"
#include "numbers/words.hpp"

namespace whowins::tree {
namespace {

// One equilibrium as programs read it.
class Keys {
public:
    Keys(const Tree& tree, const ValuedEquilibrium& equilibrium, bool in_decimals)
        : tree_(tree), equilibrium_(equilibrium), in_decimals_(in_decimals) {}

    [[nodiscard]] std::vector<Number> value() const { return as_asked(equilibrium_.valuation.at(0)); }

    [[nodiscard]] Facts strategies(Watch& watch) const {
        Facts::List list;
        for (Index set = 0; set < tree_.sets.size(); ++set) {
            if (tree_.sets[set].player != Tree::chance) list.push_back(strategy_at(set));
            watch.advance();
        }
        return list;
    }

    void add_first_moves(Answer& answer) const {
        if (tree_.is_leaf(0) || tree_.sets[0].player == Tree::chance) return;
        const Valuation::Choice& choice = equilibrium_.valuation.choice(0);
        answer.facts.add("to_move", tree_.players[tree_.sets[0].player]);
        answer.moves.emplace();
        for (std::size_t action = 0; action < choice.values.size(); ++action) {
            const std::string& move = tree_.sets[0].actions[action];
            answer.moves->push_back({move, as_asked(choice.values[action]), choice.best[action]});
            if (equilibrium_.behaviour[0][action] == 1) answer.move = move;
        }
    }

private:
    [[nodiscard]] Number as_asked(const Number& number) const {
        return in_decimals_ ? as_bounded(number) : number;
    }

    [[nodiscard]] std::vector<Number> as_asked(std::span<const Number> numbers) const {
        std::vector<Number> all;
        all.reserve(numbers.size());
        for (const Number& number : numbers) all.push_back(as_asked(number));
        return all;
    }

    [[nodiscard]] Facts strategy_at(Index set) const {
        const Valuation::Choice& choice = equilibrium_.valuation.choice(set);
        Facts::List actions(tree_.sets[set].actions.size());
        for (std::size_t action = 0; action < actions.size(); ++action) {
            actions[action]
                .add("move", tree_.sets[set].actions[action])
                .add("probability", as_asked(equilibrium_.behaviour[set][action]))
                .add("value", choice.values.empty() ? Facts() : Facts(as_asked(choice.values[action])))
                .add("best", static_cast<bool>(choice.best[action]));
        }
        Facts facts;
        facts.add("player", tree_.players[tree_.sets[set].player])
            .add("at", tree_.place(set))
            .add("reached", choice.reached)
            .add("actions", std::move(actions));
        if (choice.reached) {
            Facts::List beliefs;
            for (const Rational& belief : choice.beliefs) beliefs.emplace_back(as_asked(belief));
            facts.add("beliefs", std::move(beliefs));
        }
        return facts;
    }

    const Tree& tree_;
    const ValuedEquilibrium& equilibrium_;
    bool in_decimals_;
};

}  // namespace

SolvedTree::SolvedTree(std::string title, Tree tree, const Options& options, Watch& watch)
    : title_(std::move(title)),
      tree_(std::move(tree)),
      every_pure_(options.equilibria == Equilibria::all),
      in_decimals_(options.precision == Precision::bounded),
      view_(TreeView::of(options, tree_.players)),
      watch_(watch),
      cases_(find_cases(tree_, every_pure_, watch)) {}

Answer SolvedTree::answer() const {
    const auto add_strategies = [&](const Case& found, Facts& facts) {
        facts.add("strategies", Keys(tree_, found.equilibria[0], in_decimals_).strategies(watch_));
        if (!every_pure_) return;
        Facts::List equilibria;
        for (const ValuedEquilibrium& equilibrium : found.equilibria) {
            const Keys keys(tree_, equilibrium, in_decimals_);
            equilibria.emplace_back().add("value", keys.value()).add("strategies", keys.strategies(watch_));
        }
        facts.add("equilibria", std::move(equilibria));
    };
    Answer answer{"tree", tree_.players};
    if (!tree_.symbols.empty()) answer.facts.add("symbols", tree_.symbols);
    if (cases_.size() == 1) {
        const Keys keys(tree_, cases_[0].equilibria[0], in_decimals_);
        answer.value = keys.value();
        keys.add_first_moves(answer);
        add_strategies(cases_[0], answer.facts);
        return answer;
    }
    Facts::List cases;
    for (const Case& found : cases_) {
        Facts& facts = cases.emplace_back();
        facts.add("when", conditions_in_words(found.conditions, true))
            .add("value", Keys(tree_, found.equilibria[0], in_decimals_).value());
        add_strategies(found, facts);
    }
    answer.facts.add("cases", std::move(cases));
    return answer;
}

// `find_cases` gives nothing that `check/` has not confirmed.
Verification SolvedTree::verify() const {
    Verification found{
        {"In every subgame, each player's exact best reply gains nothing, and the strategies pay "
         "what is stated."}};
    if (!tree_.symbols.empty())
        found.unconfirmed.emplace_back(
            "Each case was confirmed at one choice of amounts inside it, not at all of them.");
    if (every_pure_)
        found.unconfirmed.emplace_back("No second method confirms that the list of equilibria is complete.");
    return found;
}

engine::Statistics measure(const Tree& tree) {
    engine::Statistics counts;
    counts.positions = counts.least_depth = tree.nodes.size();
    std::vector<std::uint64_t> depths(tree.nodes.size());
    for (Tree::Index node = 0; node < tree.nodes.size(); ++node) {
        if (node > 0) depths[node] = depths[tree.nodes[node].parent] + 1;
        if (tree.is_leaf(node)) {
            ++counts.final_positions;
            counts.least_depth = std::min(counts.least_depth, depths[node]);
            counts.most_depth = std::max(counts.most_depth, depths[node]);
        } else {
            counts.most_moves = std::max<std::uint64_t>(counts.most_moves, tree.set_of(node).actions.size());
        }
    }
    if (counts.positions > 1)
        counts.mean_moves = Rational(counts.positions - 1) / (counts.positions - counts.final_positions);
    counts.plays = from_word(counts.final_positions);
    return counts;
}

}  // namespace whowins::tree
