#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "check/failure.hpp"
#include "check/tree_equilibrium.hpp"
#include "families/secrets/iteration/tree_learner.hpp"
#include "families/secrets/solved_secrets.hpp"
#include "families/tree/solved_tree.hpp"
#include "families/tree/words.hpp"

namespace whowins::secrets {
namespace {

class IteratedTree final : public Findings {
public:
    IteratedTree(std::string title, Tree tree, double gap, Watch& watch)
        : title_(std::move(title)), tree_(std::move(tree)), watch_(watch), is_reached_(tree_.sets.size()) {
        std::tie(behaviour_, convergence_) = learn_tree(tree_, gap, watch);
        for (Index node = 0; node < tree_.nodes.size();) {
            const bool is_reached = node == 0 || step_probability(tree_, behaviour_, node) != 0;
            if (is_reached && !tree_.is_leaf(node)) is_reached_[tree_.nodes[node].set] = true;
            node = is_reached ? node + 1 : tree_.nodes[node].end;
        }
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer{"tree", tree_.players, value_between(convergence_, sum())};
        add_convergence(convergence_, answer.facts);
        Facts::List strategies;
        for (const Index set : choosing_sets()) {
            strategies.push_back(choice_facts(choice_at(set), tree_.players, Digits::iterated));
            watch_.advance();
        }
        answer.facts.add("strategies", std::move(strategies));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        std::vector<Index> depths(tree_.nodes.size());
        for (Index node = 1; node < tree_.nodes.size(); ++node)
            depths[node] = depths[tree_.nodes[node].parent] + 1;
        std::vector<Index> sets = choosing_sets();
        const std::size_t count = sets.size();
        std::ranges::sort(sets, {}, [&](Index set) {
            return std::tuple(!is_reached_[set], depths[tree_.sets[set].nodes[0]], set);
        });
        sets.resize(std::min(count, most_choices_shown));
        std::ranges::sort(sets);
        std::vector<Choice> choices;
        choices.reserve(sets.size());
        for (const Index set : sets) choices.push_back(choice_at(set));
        Table table = choice_table(std::move(choices), tree_.players, Digits::iterated);
        if (sets.size() < count)
            table.caption = fmt::format(
                "{} of the {} choices, first those that play reaches; the JSON lists them all:", sets.size(),
                with_commas(count));
        Document document;
        document.say(tree::opening_in_words(title_, tree_));
        document.say(bounds_in_words(convergence_, tree_.players, false));
        if (count > 0) document.add(std::move(table));
        document.say(method_in_words(convergence_));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        return explain_convergence(convergence_, tree_.players);
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        if (static_cast<double>(tree_.nodes.size()) > most_nodes_of_an_iterated_picture)
            return plot_convergence(convergence_);
        return draw_iterated(tree_, behaviour_, watch_);
    }

    [[nodiscard]] Verification verify() const override {
        const check::TreeGrade grade = check::grade(tree_, behaviour_, watch_);
        const Interval bounds = convergence_.last().bounds;
        if (grade.value[0] - grade.gain[1] < Rational::from_double(bounds.low) ||
            grade.value[0] + grade.gain[0] > Rational::from_double(bounds.high))
            check::fail("an exact best reply gets more than the bounds allow");
        return {{"Exact best replies to the strategies, as they are printed, stay within the bounds."}};
    }

private:
    [[nodiscard]] Rational sum() const { return (tree_.outcomes[0] + tree_.outcomes[1]).constant(); }

    [[nodiscard]] std::vector<Index> choosing_sets() const {
        std::vector<Index> sets;
        for (Index set = 0; set < tree_.sets.size(); ++set) {
            if (tree_.sets[set].player != Tree::chance) sets.push_back(set);
        }
        return sets;
    }

    [[nodiscard]] Choice choice_at(Index set) const {
        return {tree_.sets[set].player, tree_.place(set), tree_.sets[set].actions, behaviour_[set],
                is_reached_[set]};
    }

    std::string title_;
    Tree tree_;
    Watch& watch_;
    Behaviour behaviour_;
    Convergence convergence_;
    std::vector<bool> is_reached_;  // For each set.
};

// In thousandths that add to 1.
void round_for_reading(std::vector<Rational>& mix) {
    constexpr std::int64_t parts = 1'000;
    Rational sum;
    std::int64_t before = 0;
    for (Rational& probability : mix) {
        sum += probability;
        const std::int64_t so_far = std::llround((sum * parts).to_double());
        probability = Rational(so_far - std::exchange(before, so_far), parts);
    }
}

}  // namespace

Diagram draw_iterated(const Tree& tree, Behaviour behaviour, Watch& watch) {
    std::ranges::for_each(behaviour, round_for_reading);
    const tree::ValuedEquilibrium rounded{{behaviour}, tree::Valuation(tree, behaviour, {}, watch)};
    Diagram diagram = tree::draw_tree(tree::Words(tree, rounded, true));
    diagram.caption += " These are the iterated strategies, rounded to three places, and what they then pay.";
    return diagram;
}

std::unique_ptr<Findings> iterate_tree(std::string title, Tree tree, const Options& options, Watch& watch) {
    require_sound_gap(options.gap, options.precision, tree.has_constant_sum());
    return std::make_unique<IteratedTree>(std::move(title), std::move(tree), *options.gap, watch);
}

}  // namespace whowins::secrets
