// Checked rules, with parameters folded in: what both evaluators run.
#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "base/watch.hpp"
#include "model/staged_game.hpp"
#include "rules/syntax/syntax.hpp"
#include "whowins/game.hpp"

namespace whowins::rules {

/// Parameters as the command line gives them: a name and an expression.
using Settings = std::vector<std::pair<std::string, std::string>>;

struct Variable {
    /// Who sees it: everyone, each player their own cell or row, or those of `seers`.
    enum class Sight : std::uint8_t { all, own, some };

    std::string name;
    Span span;
    Type type;
    std::int64_t low = 0;
    std::int64_t high = 0;
    std::vector<std::size_t> sizes{};
    std::vector<bool> by_player{};  ///< For each size, whether it was written `[players]`.
    std::size_t first_cell = 0;
    std::size_t cells = 1;
    Sight sight = Sight::all;
    std::vector<int> seers{};
    Expression first{};  ///< Its first value, if that reads earlier variables.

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
    bool is_secret = false;
    bool is_together = false;
    /// For the body of a `together` move: every name of the arguments again, as a list by player.
    Targets choices{};
};

/// A hint for a search.
struct HintRule {
    Span keyword;
    Expression value;
};

struct SymmetryRule {
    Span keyword;
    Block body;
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
    std::optional<HintRule> prefer;
    std::optional<HintRule> at_least;
    std::vector<SymmetryRule> symmetries;
    Information information = Information::perfect;
    bool discounts = false;  ///< This and the next tell of the moves, `setup` and `stuck`.
    bool uses_chance = false;
    int slots = 0;

    [[nodiscard]] const std::optional<HintRule>& hint(Hint which) const {
        return which == Hint::prefer ? prefer : at_least;
    }
    [[nodiscard]] bool has_joint_moves() const { return std::ranges::any_of(moves, &MoveRule::is_together); }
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
