#include <fmt/format.h>

#include "families/secrets/iteration/tree_learner.hpp"
#include "families/secrets/words.hpp"
#include "families/tree/solved_tree.hpp"
#include "families/tree/words.hpp"
#include "numbers/show.hpp"
#include "play/match.hpp"

namespace whowins::play {
namespace {

using Index = Tree::Index;

std::vector<tree::Case> solve_for_play(const Tree& tree, std::optional<double> gap, Watch& watch) {
    if (!gap) return tree::find_cases(tree, false, watch);
    const Behaviour behaviour = secrets::learn_tree(tree, *gap, watch).first;
    std::vector<tree::Case> cases(1);
    cases[0].equilibria.push_back({{behaviour}, tree::Valuation(tree, behaviour, {}, watch)});
    return cases;
}

class TreeMatch final : public Match {
public:
    TreeMatch(std::string title, Tree tree, std::optional<double> gap, Watch& watch)
        : title_(std::move(title)),
          tree_(std::move(tree)),
          hides_(tree_.hides_anything()),
          digits_(gap ? secrets::Digits::iterated : secrets::Digits::exact),
          cases_(solve_for_play(tree_, gap, watch)),
          words_(tree_, cases_[0].equilibria[0], false) {
        if (cases_.size() > 1)
            throw Error(ErrorCode::bad_input, "the best play depends on the symbols",
                        "give each an amount, as in " + tree_.symbols[0] + "=5");
    }

    [[nodiscard]] std::string opening() const override { return tree::opening_in_words(title_, tree_); }
    [[nodiscard]] const Strings& players() const override { return tree_.players; }

    [[nodiscard]] int mover() const override {
        return tree_.is_leaf(node_) ? over : set().player == Tree::chance ? nobody : set().player;
    }

    [[nodiscard]] Document position() const override {
        Document document;
        if (tree_.is_leaf(node_)) {
            Strings payoffs;
            for (std::size_t player = 0; player < players().size(); ++player)
                payoffs.push_back(
                    fmt::format("{} gets {}", players()[player], show_brief(tree_.payoffs(node_)[player])));
            document.say(fmt::format("The game is over: {}.{}", in_words(payoffs),
                                     hides_ ? " The play was: " + tree_.path(node_) + "." : ""));
            return document;
        }
        Strings ways = possible_paths();
        for (std::string& way : ways) way = fmt::format("({})", way);
        const std::string place = set().name.empty() ? "" : "You are at " + set().name + ". ";
        const std::string known =
            !hides_ || node_ == 0 ? "" : "The play so far is " + in_words(ways, "or", 6) + ". ";
        document.say(place + known + moves_in_words(moves()));
        return document;
    }

    [[nodiscard]] Facts::Record variables() const override { return {{"paths", possible_paths()}}; }

    [[nodiscard]] std::vector<Number> result() const override {
        const auto payoffs = tree_.payoffs(node_);
        return {payoffs.begin(), payoffs.end()};
    }

    [[nodiscard]] Strings moves() const override { return set().actions; }

    [[nodiscard]] Answer values() const override {
        const std::vector<Rational>& played = words_.behaviour[set_index()];
        const bool has_values = !choice().values.empty();
        std::vector<MoveValue> rated;
        Answer answer{"tree", players(), std::vector<Number>(has_values ? players().size() : 0)};
        for (std::size_t action = 0; action < played.size(); ++action) {
            MoveValue& move = rated.emplace_back(MoveValue{set().actions[action], {}});
            if (played[action] == 1) answer.move = move.move;
            if (!has_values) {
                move.reason = "best play never comes here";
                continue;
            }
            move.value.assign(choice().values[action].begin(), choice().values[action].end());
            move.best = choice().best[action];
            for (std::size_t player = 0; player < players().size(); ++player)
                answer.value[player] += played[action] * move.value[player];
        }
        answer.moves = std::move(rated);
        answer.facts.add("probabilities", played);
        return answer;
    }

    [[nodiscard]] Document values_in_words() const override {
        if (choice().values.empty())
            return {
                {Paragraph{"Best play never comes here, so it does not say how likely each node is, and the "
                           "moves have no values."}}};
        Table table{{"move", "worth to you", "played", ""}, {}, "lrrl"};
        for (std::size_t action = 0; action < set().actions.size(); ++action) {
            table.rows.push_back(
                {set().actions[action],
                 show_brief(choice().values[action][set().player]),
                 secrets::probability_in_brief(words_.behaviour[set_index()][action], digits_),
                 {choice().best[action] ? "best" : "", Tone::green}});
        }
        return {{std::move(table)}};
    }

    [[nodiscard]] std::string hint() const override {
        return fmt::format("Play {}.",
                           secrets::mix_in_words(moves(), words_.behaviour[set_index()], digits_));
    }

    Event play(std::string_view typed, Dice& /*dice*/) override {
        const std::size_t action = choose_move(typed, moves());
        std::optional<Mistake> mistake;
        // Against iterated strategies, moves that are equally good differ a little in worth.
        const bool is_advised = words_.behaviour[set_index()][action] > Rational(1, 100);
        if (const auto& [values, best] = std::tie(choice().values, choice().best);
            !values.empty() && !best[action] && !(digits_ == secrets::Digits::iterated && is_advised)) {
            const std::size_t better = std::find(best.begin(), best.end(), true) - best.begin();
            mistake =
                mistake_of(values[action][set().player], values[better][set().player], set().actions[better]);
        }
        Event event = make(action, true);
        event.mistake = std::move(mistake);
        return event;
    }

    Event play_best(int /*seat*/, Dice& dice) override {
        return make(
            dice.roll(set().player == Tree::chance ? set().probabilities : words_.behaviour[set_index()]),
            !hides_);
    }

    void mark() override { marks_.push_back(node_); }

    void rewind() override {
        node_ = marks_.back();
        marks_.pop_back();
    }

private:
    [[nodiscard]] Index set_index() const { return tree_.nodes[node_].set; }
    [[nodiscard]] const Tree::InformationSet& set() const { return tree_.set_of(node_); }
    [[nodiscard]] const tree::Valuation::Choice& choice() const {
        return words_.valuation.choice(set_index());
    }

    // Every node of the set is listed alike, so nothing tells which is the true one.
    [[nodiscard]] Strings possible_paths() const {
        if (tree_.is_leaf(node_)) return {tree_.path(node_)};
        Strings paths;
        for (const Index node : set().nodes) paths.push_back(tree_.path(node));
        return paths;
    }

    // Even that someone has moved may be hidden, so an unseen move gets no word at all.
    Event make(std::size_t action, bool is_seen) {
        const std::string& move = set().actions[action];
        const std::string account = set().player == Tree::chance
                                        ? fmt::format("Chance gives {}.", move)
                                        : fmt::format("{} plays {}.", players()[set().player], move);
        ++node_;
        for (std::size_t earlier = 0; earlier < action; ++earlier) node_ = tree_.nodes[node_].end;
        return {move, is_seen ? account : ""};
    }

    std::string title_;
    Tree tree_;
    bool hides_;
    secrets::Digits digits_;
    std::vector<tree::Case> cases_;
    tree::Words words_;
    Index node_ = 0;
    std::vector<Index> marks_;
};

}  // namespace

std::unique_ptr<Match> match_of(std::string title, Tree tree, std::optional<double> gap, Watch& watch) {
    return std::make_unique<TreeMatch>(std::move(title), std::move(tree), gap, watch);
}

}  // namespace whowins::play
