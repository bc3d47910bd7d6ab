#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "rules/program.hpp"

namespace whowins::rules {

/// Visits each expression that a piece of the rules may run, entering each function once.
class Reading {
public:
    Reading(const Program& program, std::function<void(const Expression&)> visit)
        : program_(program), visit_(std::move(visit)), entered_(program.functions.size()) {}

    template <class Part>
    void read(const std::vector<Part>& parts) {
        for (const Part& part : parts) read(part);
    }
    void read(const MoveRule& rule) {
        read(rule.arguments);
        if (rule.guard) read(*rule.guard);
        read(rule.body);
    }
    void read(const Statement& statement) {
        read(statement.places);
        read(statement.values);
        read(statement.blocks);
    }
    void read(const Expression& expression) {
        visit_(expression);
        read(expression.operands);
        if (expression.kind != Expression::Kind::function || entered_[expression.index]) return;
        entered_[expression.index] = true;
        read(program_.functions[expression.index].body);
    }

private:
    const Program& program_;
    std::function<void(const Expression&)> visit_;
    std::vector<bool> entered_;
};

inline bool calls(const Expression& expression, Builtin builtin) {
    return expression.kind == Expression::Kind::builtin && static_cast<Builtin>(expression.index) == builtin;
}

}  // namespace whowins::rules
