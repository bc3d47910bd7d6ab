// A tree as textbooks on search print it: [[3, 12], [2, [4, 6]]]. Max and Min alternate, and numbers pay Max.
#include <fmt/format.h>

#include "formats/cell.hpp"
#include "formats/outline_words.hpp"
#include "formats/tree_files.hpp"

namespace whowins::formats {
namespace {

class ListReader {
public:
    ListReader(const Source& source, Watch& watch) : source_(source), watch_(watch) {
        tree_.players = {"Max", "Min"};
    }

    Tree read() {
        for (std::string_view rest = source_.text(); const auto line = take_line(source_, rest);) {
            for (std::string_view text = line->text; !text.empty();) {
                const std::size_t length =
                    std::clamp<std::size_t>(text.find_first_of("[], \t"), 1, text.size());
                take(trim_blanks(text.substr(0, length)));
                text = trim_blanks(text.substr(length));
                watch_.advance();
            }
        }
        if (!way_.empty())
            source_.fail(tree_.set_of(way_.back()).span, "this bracket is never closed",
                         "add a ] where its list ends");
        return std::move(builder_).finish();
    }

private:
    void take(std::string_view word) {
        const Span span = source_.span(word);
        if (way_.empty() && !tree_.nodes.empty())
            source_.fail(span, "this follows the end of the tree",
                         "put one pair of brackets round the whole tree");
        const std::string_view before = std::exchange(last_, word);
        if (word == ",") {
            if (before == "," || before == "[")
                source_.fail(span, "an item is missing before this comma", "add it, or remove the comma");
        } else if (word == "]") {
            if (before == "[")
                source_.fail(span, "this list is empty", "give it at least one number or list");
            way_.pop_back();
        } else if (word == "[") {
            tree_.sets.push_back({.player = static_cast<int>(way_.size() % 2), .span = span});
            way_.push_back(add(static_cast<Tree::Index>(tree_.sets.size() - 1), Tree::none));
        } else {
            const Rational payoff = read_number(word, span, before);
            add(Tree::none, static_cast<Tree::Index>(tree_.outcomes.size() / 2));
            tree_.outcomes.insert(tree_.outcomes.end(), {payoff, -payoff});
        }
    }

    [[nodiscard]] Rational read_number(std::string_view word, Span span, std::string_view before) const {
        if (before == "," && before.end() == word.begin() && word.size() > 1 && word[0] == '0' &&
            is_digit(word[1]))
            source_.fail(span, fmt::format("',{}' may be part of the number before it", shorten(word)),
                         "write numbers without thousands marks, as in 1000");
        const std::optional<Rational> payoff = parse_amount(source_, span, plain_amount(word));
        if (!payoff) {
            source_.fail(span, fmt::format("'{}' is not a number", shorten(word)),
                         "a nested list holds only numbers and lists; for names or chance, write an outline");
        }
        return *payoff;
    }

    Tree::Index add(Tree::Index set, Tree::Index outcome) {
        if (way_.empty()) return builder_.add(Tree::none, 0, set, outcome);
        Strings& actions = tree_.sets[tree_.nodes[way_.back()].set].actions;
        actions.push_back(std::to_string(actions.size() + 1));
        return builder_.add(way_.back(), static_cast<Tree::Index>(actions.size() - 1), set, outcome);
    }

    const Source& source_;
    Watch& watch_;
    TreeBuilder builder_;
    Tree& tree_ = builder_.tree;
    std::vector<Tree::Index> way_;
    std::string_view last_;
};

}  // namespace

bool is_nested_list(const Source& source) {
    std::string_view rest = source.text();
    const std::optional<OutlineLine> first = take_line(source, rest);
    return first && first->text.starts_with('[');
}

Tree read_nested_list(const Source& source, Watch& watch) { return ListReader(source, watch).read(); }

}  // namespace whowins::formats
