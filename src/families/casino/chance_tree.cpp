#include "families/casino/chance_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::casino {
namespace {

std::string chance_in_brief(const ChanceTree& tree) { return Stake().brief(tree.probability); }

void outline(const ChanceTree& tree, const Stake& stake, const std::string& indent, Strings& lines) {
    for (const ChanceTree& branch : tree.branches) {
        lines.push_back(
            fmt::format("{}{} {}{}: {}{}", indent, chance_in_brief(branch), branch.event,
                        branch.state.empty() || !branch.branches.empty() ? "" : " (" + branch.state + ")",
                        branch.branches.size() > 1 ? sum_in_words(branch, stake) + " = " : "",
                        stake.brief(branch.value)));
        outline(branch, stake, indent + "    ", lines);
    }
}

}  // namespace

std::size_t ChanceTree::size() const {
    std::size_t nodes = 1;
    for (const ChanceTree& branch : branches) nodes += branch.size();
    return nodes;
}

std::string sum_in_words(const ChanceTree& tree, const Stake& stake) {
    Strings terms;
    for (const ChanceTree& branch : tree.branches) {
        const std::string value = stake.brief(branch.value);
        const bool is_loose = value[0] == '-' || (value[0] != '(' && value.find(' ') != std::string::npos);
        terms.push_back(chance_in_brief(branch) + " × " + (is_loose ? "(" + value + ")" : value));
    }
    return join(terms, " + ");
}

void explain(const ChanceTree& tree, const Stake& stake, Document& document) {
    if (tree.branches.size() <= 3 || tree.size() > tree.branches.size() + 1) {
        Strings lines;
        outline(tree, stake, "", lines);
        lines.push_back(fmt::format("in all: {} = {}", sum_in_words(tree, stake), stake.brief(tree.value)));
        document.show(std::move(lines));
        return;
    }
    Table table{{"event", "then", "chance", "value"}, {}, "llr"};
    for (const ChanceTree& branch : tree.branches)
        table.rows.push_back(
            {branch.event, branch.state, chance_in_brief(branch), stake.brief(branch.value)});
    table.rows.push_back(
        {{"sum of chance × value", Tone::strong}, "", "", {stake.brief(tree.value), Tone::strong}});
    document.add(std::move(table));
}

std::size_t draw_into(Diagram& diagram, const ChanceTree& tree, const Stake& stake) {
    const std::size_t node =
        diagram.add({tree.branches.empty() ? Diagram::Shape::ending : Diagram::Shape::chance, tree.state,
                     stake.brief(tree.value)});
    for (const ChanceTree& branch : tree.branches) {
        const std::string chance = chance_in_brief(branch);
        diagram.edges.push_back(
            {node, diagram.nodes.size(), branch.card.empty() ? chance : branch.card + " (" + chance + ")"});
        draw_into(diagram, branch, stake);
    }
    return node;
}

}  // namespace whowins::casino
