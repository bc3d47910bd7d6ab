#pragma once

#include <string>
#include <vector>

#include "document/document.hpp"
#include "families/casino/stake.hpp"

namespace whowins::casino {

/// A small tree of chance events, for showing.
struct ChanceTree {
    /// Adds an event, and its share of the value.
    void add(ChanceTree branch) {
        value += branch.probability.constant() * branch.value;
        branches.push_back(std::move(branch));
    }
    [[nodiscard]] std::size_t size() const;

    std::string event{};  ///< What leads here, in a few words.
    std::string card{};   ///< The same on an edge of a picture; may be empty.
    std::string state{};  ///< How things then stand.
    Number probability = 1;
    Number value{};
    std::vector<ChanceTree> branches{};
};

/// "3/5 × $0 + 2/5 × $5".
std::string sum_in_words(const ChanceTree& tree, const Stake& stake);
/// The events as an outline with each sum written out, or where one follows no other as a table.
void explain(const ChanceTree& tree, const Stake& stake, Document& document);
/// Adds the tree's nodes, and gives the first.
std::size_t draw_into(Diagram& diagram, const ChanceTree& tree, const Stake& stake);

}  // namespace whowins::casino
