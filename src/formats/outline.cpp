// An outline is read a line at a time, with a stack of the nodes whose branches are not finished. Less
// indentation finishes a node, and only then can its labels and probabilities be checked.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/cell.hpp"
#include "formats/outline_words.hpp"
#include "formats/tree_amounts.hpp"
#include "formats/tree_files.hpp"
#include "model/labels.hpp"
#include "model/players.hpp"

namespace whowins::formats {
namespace {

using Index = Tree::Index;

constexpr std::size_t most_symbols = 64;

/// A child line, as far as its colon.
struct Branch {
    std::string label;
    std::string_view text;
    Index node = 0;
    std::string_view probability{};
};

/// A node whose children are being read.
struct Parent {
    Index node = 0;
    std::string_view text;
    std::size_t indent = 0;  ///< How much its children are indented.
    std::vector<Branch> branches{};
};

// "1/2", "1 / 2", "50 %" or "else": the start of a label under chance.
std::string_view leading_probability(std::string_view text) {
    std::size_t end = 0;
    while (true) {
        end = std::min(text.find_first_of(" \t\xC2", end), text.size());
        const std::string_view rest = trim_blanks(text.substr(end));
        const bool goes_on =
            rest.starts_with('/') || rest.starts_with('%') || text.substr(0, end).ends_with('/');
        if (rest.empty() || !goes_on || rest.size() == text.size() - end) return text.substr(0, end);
        end = text.size() - rest.size();
    }
}

class OutlineReader {
public:
    OutlineReader(const Source& source, bool rescale, Strings& warnings, Watch& watch)
        : source_(source),
          warnings_(warnings),
          watch_(watch),
          rest_(source.text()),
          certainty_(source, rescale, warnings) {}

    Tree read() {
        for (next_line(); line_ && read_heading(line_->text);) next_line();
        if (!line_ || tree_.players.empty()) {
            fail(line_ ? line_->text : rest_,
                 tree_.players.empty() ? "the players are not named" : "the file has no tree",
                 tree_.players.empty() ? "start with a line such as: players A, B"
                                       : "go on with the first player's name, or with chance");
        }
        read_node(line_->text);
        while (line_) {
            while (!way_.empty() && line_->indent.size() < way_.back().indent) {
                // A line that is out of place is a likelier mistake than what closing its parent would find.
                if (way_.size() == 1 || line_->indent.size() > way_[way_.size() - 2].indent) fail_indent();
                close();
            }
            if (way_.empty()) fail_indent();
            read_branch(line_->text);
        }
        while (!way_.empty()) close();
        return std::move(builder_).finish();
    }

private:
    void next_line() {
        line_ = take_line(source_, rest_);
        watch_.advance();
    }

    bool read_heading(std::string_view text) {
        const std::size_t end = std::min(text.find_first_of(" \t:\xC2"), text.size());
        const std::string word = lower_case(text.substr(0, end));
        std::string_view rest = trim_blanks(text.substr(end));
        if (rest.starts_with(':')) rest = trim_blanks(rest.substr(1));
        if (players_.contains(unquote(trim_blanks(text.substr(0, find_unquoted(text, "@")))))) return false;
        if (word == "title") {
            tree_.title = unquote(rest);
        } else if ((word == "players" || word == "player") && tree_.players.empty()) {
            tree_.players = read_names(rest, "player", most_players);
            for (const std::string& player : tree_.players) players_.emplace(player, players_.size());
        } else if ((word == "symbols" || word == "symbol") && tree_.symbols.empty()) {
            tree_.symbols = read_names(rest, "symbol", most_symbols);
        } else if (word == "zero" && lower_case(rest) == "sum") {
            fail(text, "a tree has no 'zero sum' line",
                 "remove it: with two players, a single payoff is zero-sum");
        } else if (word == "players" || word == "symbols") {
            fail(text, fmt::format("the {} are named twice", word), "list them all on one line");
        } else {
            return false;
        }
        return true;
    }

    Strings read_names(std::string_view text, std::string_view noun, std::size_t most) const {
        Strings names;
        for (std::size_t comma = 0; comma != nowhere; text.remove_prefix(comma + 1)) {
            comma = find_unquoted(text, ",");
            const std::string_view part = trim_blanks(text.substr(0, comma));
            std::string name = unquote(part);
            if (name.empty()) fail(part, fmt::format("a {}'s name is missing", noun), "list names as: A, B");
            if (noun == "symbol" && !is_symbol(name))
                fail(part, fmt::format("'{}' cannot be a symbol", shorten(name)),
                     "list single words, as: x, y");
            if (std::find(names.begin(), names.end(), name) != names.end())
                fail(part, fmt::format("two {}s are called '{}'", noun, shorten(name)), "rename one");
            if (names.size() == most) {
                source_.fail(source_.span(part),
                             fmt::format("there are more than the limit of {}", counted(most, noun)), "",
                             ErrorCode::limit);
            }
            names.push_back(std::move(name));
        }
        return names;
    }

    // Whether a line without a colon is a branch without a label, rather than one whose colon was forgotten.
    [[nodiscard]] bool may_be_node(std::string_view text) const {
        const std::string_view name = trim_blanks(text.substr(0, find_unquoted(text, "@")));
        if (lower_case(name) == "chance" || players_.contains(unquote(name))) return true;
        const std::string_view word = name.substr(0, name.find_first_of(" \t,+-*/"));
        return word.empty() || !is_symbol(word) || std::ranges::count(tree_.symbols, word) > 0;
    }

    void read_branch(std::string_view text) {
        // A label may hold a colon, as in "meet at 10:30: 5".
        std::size_t colon = find_unquoted(text, ": ");
        if (colon == nowhere) colon = find_unquoted(text, ":");
        if (colon == nowhere && tree_.set_of(way_.back().node).player != Tree::chance && may_be_node(text)) {
            std::vector<Branch>& branches = way_.back().branches;
            branches.push_back(
                {std::to_string(branches.size() + 1), text, static_cast<Index>(tree_.nodes.size())});
            return read_node(text);
        }
        if (colon == nowhere)
            fail(text, "this line has no colon", "write it as label: node, such as fold: -1");
        Branch branch{"", trim_blanks(text.substr(0, colon)), static_cast<Index>(tree_.nodes.size())};
        if (tree_.set_of(way_.back().node).player == Tree::chance)
            branch.probability = leading_probability(branch.text);
        const std::string_view label = trim_blanks(branch.text.substr(branch.probability.size()));
        if (looks_numeric(branch.probability) && continues_number(label))
            fail(label, "a probability is one number, without arithmetic",
                 "work it out, as in 1/36; if this is the label, put it in quotes");
        branch.label = unquote(label);
        if (branch.label.empty() && branch.probability.empty())
            fail(text, "this line has no label", "put one before the colon");
        way_.back().branches.push_back(std::move(branch));
        read_node(trim_blanks(text.substr(colon + 1)));
    }

    // Only the next line can tell a player called "1" from a payoff.
    void read_node(std::string_view text) {
        const std::string indent = std::move(line_->indent);
        next_line();
        if (text.empty())
            fail(text, "nothing follows the colon", "add payoffs, a player's name or chance on this line");
        const bool has_children = line_ && line_->indent.size() > indent.size();
        if (line_ && !line_->indent.starts_with(indent) && !indent.starts_with(line_->indent))
            fail(line_->text, "the indentation mixes tabs and spaces", "indent every line with the same one");
        const Index parent = way_.empty() ? Tree::none : way_.back().node;
        const std::size_t mark = find_unquoted(text, "@");
        const std::string_view name = trim_blanks(text.substr(0, mark));
        const auto known = players_.find(unquote(name));
        const bool is_chance = name == "chance" || (known == players_.end() && lower_case(name) == "chance");
        const bool is_mover = is_chance || known != players_.end();
        const bool is_amount =
            looks_numeric(name) || std::count(tree_.symbols.begin(), tree_.symbols.end(), name) > 0;

        if (!has_children) {
            if (mark != nowhere || (is_mover && !is_amount)) {
                fail(text, fmt::format("'{}' has no branches", shorten(name)),
                     "indent them further than this line, each as label: node");
            }
            const auto outcome = static_cast<Index>(tree_.outcomes.size() / tree_.players.size());
            bool is_single = false;
            for (Number& payoff : read_payoffs(source_, text, tree_.players, tree_.symbols, &is_single))
                tree_.outcomes.push_back(std::move(payoff));
            if (is_single && !std::exchange(has_single_payoffs_, true)) doubt_minimiser(text);
            builder_.add(parent, 0, Tree::none, outcome);
            return;
        }
        if (!is_mover) fail_mover(name, is_amount);
        const Index set = find_set(is_chance ? Tree::chance : known->second, text, mark);
        way_.push_back({builder_.add(parent, 0, set), text, line_->indent.size()});
    }

    // Textbooks pay a single number to Max, whoever is named first.
    void doubt_minimiser(std::string_view payoff) {
        if (!is_one_of(lower_case(tree_.players[0]),
                       {"min", "minimizer", "minimiser", "minimizing", "minimising"}))
            return;
        warnings_.push_back(source_.warning(
            source_.span(payoff),
            fmt::format(
                "a single payoff goes to the first player, {0}, who wants it large; if it is meant for "
                "{1}, write 'players {1}, {0}', or else give both payoffs",
                tree_.players[0], shorten(tree_.players[1]))));
    }

    Index find_set(int player, std::string_view text, std::size_t mark) {
        const auto set = static_cast<Index>(tree_.sets.size());
        std::string name;
        if (mark != nowhere) {
            name = unquote(trim_blanks(text.substr(mark + 1)));
            if (player == Tree::chance)
                fail(text.substr(mark), "chance has no information sets", "put the name on a player's node");
            if (name.empty()) fail(text.substr(mark), "the information set has no name", "write it as @name");
            const auto [known, is_new] = sets_.try_emplace({player, name}, set);
            if (!is_new) return known->second;
        }
        tree_.sets.push_back({.player = player, .name = std::move(name), .span = source_.span(text)});
        return set;
    }

    void close() {
        const Parent parent = std::move(way_.back());
        way_.pop_back();
        Tree::InformationSet& set = tree_.sets[tree_.nodes[parent.node].set];
        std::set<std::string_view> labels;
        for (const Branch& branch : parent.branches) {
            if (!branch.label.empty() && !labels.insert(branch.label).second) {
                fail(branch.text,
                     fmt::format("two branches of one node are called '{}'", shorten(branch.label)),
                     "rename one, or check how far this line is indented");
            }
        }
        if (!set.actions.empty()) return match_actions(parent, set, labels);
        for (const Branch& branch : parent.branches) {
            tree_.nodes[branch.node].action = static_cast<Index>(set.actions.size());
            set.actions.emplace_back(branch.label.empty() ? branch.probability : branch.label);
        }
        if (set.player != Tree::chance) return;
        make_distinct(set.actions, "case");
        set.probabilities = read_probabilities(parent);
    }

    void match_actions(const Parent& parent, const Tree::InformationSet& set,
                       const std::set<std::string_view>& labels) {
        const auto refuse = [&](std::string_view text, std::string_view problem, std::string_view label) {
            fail(text,
                 fmt::format("the information set '{}' {} '{}'", shorten(set.name), problem, shorten(label)),
                 fmt::format("all its nodes need the same actions: {}", in_words(set.actions)));
        };
        std::map<std::string_view, Index> actions;
        for (const std::string& action : set.actions) actions.emplace(action, actions.size());
        for (const Branch& branch : parent.branches) {
            const auto action = actions.find(branch.label);
            if (action == actions.end()) refuse(branch.text, "elsewhere has no action", branch.label);
            tree_.nodes[branch.node].action = action->second;
        }
        for (const std::string& action : set.actions) {
            if (!labels.contains(action)) refuse(parent.text, "here lacks the action", action);
        }
    }

    [[nodiscard]] std::vector<Rational> read_probabilities(const Parent& parent) {
        std::vector<Rational> probabilities;
        Rational total;
        std::size_t other = nowhere;
        for (const Branch& branch : parent.branches) {
            const std::string_view text = branch.probability;
            std::optional<Rational> probability = 0;
            if (lower_case(text) != "else") {
                probability = parse_amount(source_, source_.span(text), plain_amount(text));
            } else if (std::exchange(other, probabilities.size()) != nowhere) {
                fail(text, "this chance node already has an else", "give this branch its probability");
            }
            if (!probability || probability->sign() < 0) {
                fail(text, fmt::format("'{}' is not a probability", shorten(text)),
                     "under chance, start each line with one such as 1/2, 0.25 or 10%, or with else");
            }
            total += *probability;
            probabilities.push_back(std::move(*probability));
            if (!total.is_small()) watch_.advance();
        }
        if (other == nowhere || total > 1)
            certainty_.require(source_.span(parent.text), probabilities, total);
        if (other != nowhere && total < 1) probabilities[other] = 1 - total;
        return probabilities;
    }

    [[noreturn]] void fail_mover(std::string_view name, bool is_amount) const {
        Strings known = tree_.players;
        known.emplace_back("chance");
        const std::string near = suggest(name, known);
        if (!way_.empty() && (is_amount || name.find_first_of(",+*/") != nowhere)) {
            fail(line_->text, "this line is indented under payoffs, which end the game",
                 "line it up with the other branches of its node");
        }
        for (std::string& player : known) player = '\'' + shorten(player) + '\'';
        fail(name, fmt::format("'{}' is not a player", shorten(name)),
             near.empty() ? "write " + in_words(known, "or") : near);
    }

    [[noreturn]] void fail_indent() const {
        fail(line_->text, "the indentation of this line fits no node above it",
             "a tree has one root: indent each branch under its node, and as far as its other branches");
    }

    [[noreturn]] void fail(std::string_view part, std::string message, std::string hint) const {
        source_.fail(source_.span(part), std::move(message), std::move(hint));
    }

    const Source& source_;
    Strings& warnings_;
    Watch& watch_;
    std::string_view rest_;
    Certainty certainty_;
    bool has_single_payoffs_ = false;
    std::optional<OutlineLine> line_;
    TreeBuilder builder_;
    Tree& tree_ = builder_.tree;
    std::map<std::string, int> players_;
    std::map<std::pair<int, std::string>, Index> sets_;
    std::vector<Parent> way_;
};

}  // namespace

Tree read_outline(const Source& source, bool rescale, Strings& warnings, Watch& watch) {
    return OutlineReader(source, rescale, warnings, watch).read();
}

}  // namespace whowins::formats
