// Checked rules, with parameters folded in: what both evaluators run.
#pragma once

#include <deque>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/watch.hpp"
#include "rules/syntax/syntax.hpp"
#include "whowins/game.hpp"

namespace whowins::rules {

/// Parameters as the command line gives them: a name and an expression.
using Settings = std::vector<std::pair<std::string, std::string>>;

struct Variable {
    std::string name;
    Span span;
    Type type;
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::vector<std::size_t> sizes{};
    std::vector<bool> by_player{};  ///< For each size, whether it was written `[players]`.
    std::size_t first_cell = 0;
    std::size_t cells = 1;

    /// The cells between neighbours along the size at `level`.
    [[nodiscard]] std::size_t stride(std::size_t level) const {
        return std::accumulate(sizes.begin() + level + 1, sizes.end(), std::size_t{1}, std::multiplies());
    }
};

/// A `def`, checked for one list of argument types. As nothing recurses, its locals have fixed slots.
struct Function {
    Span name;
    int first_slot = 0;
    Block body{};
    Type result{Type::Base::nothing};
    std::uint8_t effects = 0;
    int depth = 0;  ///< How deep evaluating it can nest.
};

struct MoveRule {
    std::string name;
    Span span;
    std::vector<Expression> arguments{};  ///< `for` clauses.
    std::optional<Expression> guard{};
    Block body{};
};

struct Enumeration {
    std::string name;
    Strings values;
};

struct Parameter {
    std::string name;
    Type type;
    Value value;
};

struct Program {
    std::shared_ptr<const Source> source;
    Strings players{"First", "Second"};
    Scoring scoring = Scoring::prize;
    std::vector<Parameter> parameters;
    std::vector<Enumeration> enumerations;
    std::vector<Variable> variables;
    std::vector<std::int64_t> first_cells;  ///< Every cell of every variable, before `setup`.
    std::deque<Function> functions;
    std::vector<MoveRule> moves;
    Block setup;
    std::optional<Block> stuck;
    int slots = 0;

    [[nodiscard]] int player_count() const { return static_cast<int>(players.size()); }
    /// A value as the rules would spell it.
    [[nodiscard]] std::string show(const Value& value, Type type) const;
    /// "a whole number", "a list of players".
    [[nodiscard]] std::string show(Type type) const;
    /// The cells from `first` on, as nested lists in the shape of the variable's sizes after `level`.
    [[nodiscard]] static Value gather(const Variable& variable, std::size_t level, const std::int64_t* first);
    /// "n=12, takes=[1, 5]".
    [[nodiscard]] std::string show_parameters() const;
    /// "stones = 12, board = [X, none]".
    [[nodiscard]] std::string show_cells(const std::vector<std::int64_t>& cells) const;
};

/// Parses and checks rules.
Program compile(std::shared_ptr<const Source> source, const Settings& settings, Watch& watch);

}  // namespace whowins::rules
