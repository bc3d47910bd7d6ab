// Gambit's extensive form lists the nodes depth first, so the actions that still lack a node form a stack.
#include <fmt/format.h>

#include <unordered_map>

#include "formats/gambit_tokens.hpp"
#include "formats/tree_amounts.hpp"
#include "formats/tree_files.hpp"
#include "model/labels.hpp"

namespace whowins::formats {
namespace {

using Index = Tree::Index;

constexpr std::size_t largest_number = Tree::none;

class EfgReader {
public:
    EfgReader(const Source& source, bool rescale, Strings& warnings, Watch& watch)
        : source_(source), watch_(watch), tokens_(source), certainty_(source, rescale, warnings) {}

    Tree read() {
        tree_.players = tokens_.heading("EFG", "2", tree_.title);
        if (tokens_.at_string()) tokens_.string();
        outcomes_[0] = add_payment();
        for (read_node({.node = Tree::none}); !way_.empty();) {
            const Step step = way_.back();
            if (++way_.back().action == tree_.set_of(step.node).actions.size()) way_.pop_back();
            read_node(step);
            if (tree_.nodes.size() % 256 == 0) watch_.advance();
        }
        if (!tokens_.at_end())
            tokens_.fail_expected("the end of the file", "every action already has its node");
        tidy_labels();
        return std::move(builder_).finish();
    }

private:
    /// An action that still needs its node, and the payment made on the way to it.
    struct Step {
        Index node = 0;
        Index action = 0;
        Index paid = 0;
    };

    void read_node(Step step) {
        const Span span = tokens_.span();
        const char kind = tokens_.peek().size() == 1 ? tokens_.peek()[0] : ' ';
        if (kind != 'p' && kind != 'c' && kind != 't') {
            tokens_.fail_expected(
                "a node: p, c or t",
                step.node == Tree::none
                    ? ""
                    : fmt::format("action {} of the information set of line {} has no node yet",
                                  step.action + 1, source_.place(tree_.set_of(step.node).span).line));
        }
        tokens_.expect(tokens_.peek());
        tokens_.string();
        const Index set = kind == 't' ? Tree::none : read_set(kind == 'c', span);
        const Index paid = sum(step.paid, read_outcome());
        const Index node = builder_.add(step.node, step.action, set, kind == 't' ? leaf(paid) : Tree::none);
        if (kind != 't') way_.push_back({node, 0, paid});
    }

    Index read_set(bool is_chance, Span span) {
        const std::size_t player = is_chance ? 0 : tokens_.count("a player's number", 1, players());
        const std::size_t number = tokens_.count("an information set's number", 0, largest_number);
        span.end = tokens_.span().begin;
        const auto [known, is_new] =
            sets_.try_emplace(std::uint64_t{player} << 32 | number, static_cast<Index>(tree_.sets.size()));
        std::string name = tokens_.at_string() ? tokens_.string() : "";
        if (is_new && tokens_.peek() != "{")
            tokens_.fail_expected("'{'", "list the actions where an information set first appears");
        const bool is_listed = tokens_.accept("{");
        if (is_listed) read_actions(is_chance);
        if (is_chance && is_listed) check_probabilities(span);
        if (is_new) {
            tree_.sets.push_back({static_cast<int>(player) - 1,
                                  is_chance ? "" : std::move(name),
                                  actions_,
                                  probabilities_,
                                  {},
                                  span});
            return known->second;
        }
        const Tree::InformationSet& first = tree_.sets[known->second];
        if (is_listed && (actions_ != first.actions || probabilities_ != first.probabilities)) {
            source_.fail(span,
                         fmt::format("information set {} has other {} here than on line {}", number,
                                     actions_ != first.actions ? "actions" : "probabilities",
                                     source_.place(first.span).line),
                         "list the same in the same order, or give this set a number of its own");
        }
        if (!is_chance) return known->second;
        tree_.sets.push_back(Tree::InformationSet(first));
        return static_cast<Index>(tree_.sets.size() - 1);
    }

    void read_actions(bool is_chance) {
        actions_.clear();
        probabilities_.clear();
        while (actions_.empty() || !tokens_.accept("}")) {
            if (!tokens_.at_string())
                tokens_.fail_expected("an action in quotes", "list one or more, as { \"left\" \"right\" }");
            actions_.push_back(tokens_.string());
            if (!is_chance) continue;
            const Span span = tokens_.span();
            probabilities_.push_back(tokens_.number());
            if (probabilities_.back().sign() < 0)
                source_.fail(span, "this probability is negative", "give one from 0 to 1");
        }
    }

    void check_probabilities(Span span) {
        Rational total;
        for (const Rational& probability : probabilities_) {
            total += probability;
            if (!total.is_small()) watch_.advance();
        }
        certainty_.require(span, probabilities_, total);
    }

    Index read_outcome() {
        const Span span = tokens_.span();
        const std::size_t number = tokens_.count("an outcome's number", 0, largest_number);
        if (number == 0 && tokens_.peek().size() == 1 && tokens_.peek() != "{") return 0;
        const auto [known, is_new] = outcomes_.try_emplace(number);
        if (is_new) known->second = add_payment();
        if (tokens_.at_string()) tokens_.string();
        if (!tokens_.accept("{")) {
            if (!is_new) return known->second;
            source_.fail(span, fmt::format("outcome {} is used before its payoffs are given", number),
                         "give them where it first appears, as 1 \"name\" { 3, -3 }");
        }
        const auto fail_count = [&](std::string_view wanted) {
            tokens_.fail_expected(
                wanted, fmt::format("an outcome has {}, one for each player", counted(players(), "payoff")));
        };
        for (std::size_t player = 0; player < players(); ++player) {
            if (tokens_.peek() == "}") fail_count("another payoff");
            Rational& payoff = payments_[known->second * players() + player];
            if (is_new) {
                payoff = tokens_.number();
            } else if (payoff != tokens_.number()) {
                source_.fail(span,
                             number == 0 ? "outcome 0 must pay nothing"
                                         : fmt::format("outcome {} had other payoffs before", number),
                             "give this outcome a number of its own");
            }
        }
        if (!tokens_.accept("}")) fail_count("'}'");
        return known->second;
    }

    Index add_payment() {
        payments_.resize(payments_.size() + players());
        leaves_.push_back(Tree::none);
        return static_cast<Index>(leaves_.size() - 1);
    }

    Index sum(Index first, Index second) {
        if (first == 0 || second == 0) return first + second;
        const Index both = add_payment();
        for (std::size_t player = 0; player < players(); ++player) {
            payments_[both * players() + player] =
                payments_[first * players() + player] + payments_[second * players() + player];
        }
        return both;
    }

    // Only what some leaf pays becomes an outcome of the tree.
    Index leaf(Index paid) {
        if (leaves_[paid] == Tree::none) {
            leaves_[paid] = static_cast<Index>(tree_.outcomes.size() / players());
            for (std::size_t player = 0; player < players(); ++player)
                tree_.outcomes.emplace_back(payments_[paid * players() + player]);
        }
        return leaves_[paid];
    }

    void tidy_labels() {
        std::vector<Strings> names(players());
        for (Tree::InformationSet& set : tree_.sets) {
            make_distinct(set.actions, set.player == Tree::chance ? "case" : "action");
            if (!set.name.empty()) names[set.player].push_back(set.name);
        }
        for (Strings& own : names) make_distinct(own, "set");
        std::vector<std::size_t> taken(players());
        for (Tree::InformationSet& set : tree_.sets) {
            if (!set.name.empty()) set.name = std::move(names[set.player][taken[set.player]++]);
        }
    }

    [[nodiscard]] std::size_t players() const { return tree_.players.size(); }

    const Source& source_;
    Watch& watch_;
    GambitTokens tokens_;
    Certainty certainty_;
    TreeBuilder builder_;
    Tree& tree_ = builder_.tree;
    std::vector<Step> way_;
    std::unordered_map<std::uint64_t, Index> sets_;    // By the player's number and the set's.
    std::unordered_map<std::size_t, Index> outcomes_;  // The payment of each of the file's outcomes.
    std::vector<Rational> payments_;  // An amount per player for each outcome and each sum of outcomes.
    std::vector<Index> leaves_;       // The tree's outcome for each payment.
    Strings actions_;                 // The last list that was read.
    std::vector<Rational> probabilities_;
};

std::string action_list(const Tree::InformationSet& set) {
    if (set.player != Tree::chance) return gambit_strings(set.actions);
    const Strings labels = gambit_labels(set.actions);
    std::string text = "{ ";
    for (std::size_t action = 0; action < set.actions.size(); ++action)
        text += fmt::format("{} {} ", gambit_string(labels[action]), set.probabilities[action].text());
    return text + '}';
}

}  // namespace

Tree read_efg(const Source& source, bool rescale, Strings& warnings, Watch& watch) {
    return EfgReader(source, rescale, warnings, watch).read();
}

std::string write_efg(const Tree& tree, Watch& watch) {
    if (!tree.symbols.empty()) {
        throw Error(
            ErrorCode::unsupported,
            fmt::format("an .efg file cannot hold symbols, and this tree has {}", in_words(tree.symbols)),
            fmt::format("give each an amount, as in {}=5, or write a .tree file", tree.symbols[0]));
    }
    std::vector<std::size_t> counts(tree.players.size() + 1);
    std::vector<std::size_t> numbers;
    numbers.reserve(tree.sets.size());
    for (const Tree::InformationSet& set : tree.sets) numbers.push_back(++counts[set.player + 1]);

    // Definitions are repeated at every use, since not every program lets them be left out.
    std::string text =
        fmt::format("EFG 2 R {} {}\n\"\"\n\n", gambit_string(tree.title), gambit_strings(tree.players));
    for (Index node = 0; node < tree.nodes.size(); ++node) {
        if (node % 256 == 0) watch.advance();
        if (tree.is_leaf(node)) {
            Strings payoffs;
            for (const Number& payoff : tree.payoffs(node)) payoffs.push_back(payoff.text());
            text += fmt::format("t \"\" {} \"\" {{ {} }}\n", tree.nodes[node].outcome + 1, join(payoffs));
            continue;
        }
        const Tree::InformationSet& set = tree.set_of(node);
        text += set.player == Tree::chance ? "c \"\"" : fmt::format("p \"\" {}", set.player + 1);
        text += fmt::format(" {} {} {} 0\n", numbers[tree.nodes[node].set],
                            gambit_string(gambit_labels({set.name})[0]), action_list(set));
    }
    return text;
}

}  // namespace whowins::formats
