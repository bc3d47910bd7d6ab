#pragma once

#include <string>
#include <vector>

#include "document/findings.hpp"
#include "engine/engine.hpp"
#include "families/tree/cases.hpp"
#include "model/tree.hpp"
#include "model/tree_view.hpp"

namespace whowins::tree {

class SolvedTree final : public Findings {
public:
    /// The tree must have perfect recall.
    SolvedTree(std::string title, Tree tree, const Options& options, Watch& watch);

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override;
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;
    [[nodiscard]] bool shows_whole_game() const override;
    [[nodiscard]] std::optional<Diagram> unsolved_tree() const override;

private:
    std::string title_;
    Tree tree_;
    bool every_pure_;
    bool in_decimals_;
    TreeView view_;
    Watch& watch_;
    std::vector<Case> cases_;
};

/// "Entry: a tree of 9 nodes for Entrant and Incumbent, with hidden information."
std::string opening_in_words(const std::string& title, const Tree& tree);

/// Every node is a position, and chance's moves count like any other.
engine::Statistics measure(const Tree& tree);

}  // namespace whowins::tree
