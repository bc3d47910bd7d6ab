// A strategy is checked like a guard, but its results are moves. Its text, like an estimate's, is put after
// that of the rules, so that a fault at run time has a place in the one source that the evaluator knows.
#include <fmt/format.h>

#include "rules/checker/checker.hpp"
#include "rules/strategy.hpp"
#include "rules/syntax/expression_parser.hpp"

namespace whowins::rules {
namespace {

void shift_spans(Expression& written, std::uint32_t by) {
    const auto shift = [by](Span& span) { span = {span.begin + by, span.end + by}; };
    shift(written.span);
    shift(written.word);
    std::ranges::for_each(written.targets.names, shift);
    for (Expression& operand : written.operands) shift_spans(operand, by);
}

}  // namespace

Expression Checker::appended(const std::string& label, const std::string& written) {
    const Source alone(label, written);
    Expression parsed = ExpressionParser(alone, false).lone_expression();
    const std::string before = std::string(source_->text()) + '\n';
    shift_spans(parsed, static_cast<std::uint32_t>(before.size()));
    // The names that we know are views of the rules' own text, which the caller keeps.
    program_.source = std::make_shared<const Source>(source_->name(), before + std::string(alone.text()));
    source_ = program_.source.get();
    scope_ = {.visible = globals_.size()};
    return parsed;
}

MoveChoice Checker::strategy(const std::string& written) {
    return move_choice(appended("--strategy", written));
}

Expression Checker::estimate(const std::string& written) {
    Expression checked = expression(appended("--estimate", written));
    require_unchanging(checked, "an estimate", "compute it from the position alone");
    require(checked, checked.type.is_number(), "a number");
    return checked;
}

MoveChoice Checker::move_choice(const Expression& written) {
    const Deeper deeper(*this, written.span);
    const auto unchanging = [&](Expression checked) {
        const bool may_mix = program_.information != Information::perfect;
        if (!may_mix || (checked.effects & acts) != draws_chance)
            require_unchanging(checked, "a strategy", "choose from the position alone");
        return checked;
    };
    if (written.kind == Kind::choice) {
        return {MoveChoice::Kind::branch,
                "",
                {unchanging(condition(written.operands[0]))},
                {move_choice(written.operands[1]), move_choice(written.operands[2])}};
    }
    MoveChoice choice{MoveChoice::Kind::first_legal};
    if (written.kind == Kind::logical_or) {
        for (const Expression& operand : written.operands) choice.parts.push_back(move_choice(operand));
        return choice;
    }
    const bool is_named = written.kind == Kind::name || written.kind == Kind::call;
    choice = {MoveChoice::Kind::move, std::string(text(is_named ? written.word : written.span))};
    if (is_named && move_names_.contains(choice.name)) {
        for (const Expression& argument : written.operands)
            choice.values.push_back(unchanging(expression(argument)));
        return choice;
    }
    if (written.kind == Kind::name && choice.name == "best") return {MoveChoice::Kind::best};
    const Strings names(move_names_.begin(), move_names_.end());
    const std::string near = suggest(choice.name, names);
    fail(written.span, fmt::format("'{}' is not a move", shorten(choice.name)),
         !near.empty()
             ? near
             : fmt::format(
                   "the moves are {}; write a strategy as in 'a if condition else b', 'a or b' or 'best'",
                   in_words(names)));
}

}  // namespace whowins::rules
