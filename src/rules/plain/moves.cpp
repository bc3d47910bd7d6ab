#include "rules/plain/moves.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::rules {
namespace {

std::vector<std::int64_t> cells_at(const Layout& layout, KeyView position) {
    std::vector<std::int64_t> cells;
    layout.unpack(position, cells);
    return cells;
}

std::vector<Move<Key>> all_moves(MoveLister& lister, Watch& watch, bool named) {
    std::vector<Move<Key>> moves;
    moves.reserve(lister.size());
    for (std::size_t joint = 0; joint < lister.size(); ++joint) {
        moves.push_back(
            {named || lister.is_stuck() ? lister.name(joint) : "", lister.outcomes<Outcome<Key>>(joint)});
        if (moves.size() % 1024 == 0) watch.advance();
    }
    return moves;
}

class PlainStage final : public Stage {
public:
    PlainStage(const Program& program, const Layout& layout, Watch& watch, KeyView position)
        : lister_(program, layout, watch, position, program.moves) {
        lister_.require_way_on();
        together = lister_.is_together();
        stuck = lister_.is_stuck();
        for (const auto& legal : lister_.choices()) {
            choosers.push_back(together ? static_cast<int>(choosers.size()) : layout.mover(position));
            Strings& names = choices.emplace_back();
            for (const MoveLister::Choice& choice : legal) names.push_back(lister_.name(choice));
        }
        if (stuck) choices[0].push_back(lister_.name(0));
    }

    [[nodiscard]] std::string name(std::size_t joint) const override { return lister_.name(joint); }
    [[nodiscard]] std::string name_seen_by(int player, std::size_t joint) const override {
        return lister_.name_seen_by(player, joint);
    }
    [[nodiscard]] std::vector<Step> steps(std::size_t joint) override {
        return lister_.outcomes<Step>(joint);
    }

private:
    MoveLister lister_;
};

}  // namespace

MoveLister::MoveLister(const Program& program, const Layout& layout, Watch& watch, KeyView position,
                       std::span<const MoveRule> rules)
    : program_(program),
      watch_(watch),
      runner_(program, layout, watch, cells_at(layout, position), layout.mover(position)) {
    choices_.push_back(legal_moves(runner_.mover(), rules, false));
    size_ = std::max<std::size_t>(1, choices_[0].size());
    for (const MoveRule& rule : rules) {
        if (rule.is_together) choose_together(rule);
    }
}

// Of the rules that are made `together`, or of the others.
std::vector<MoveLister::Choice> MoveLister::legal_moves(int player, std::span<const MoveRule> rules,
                                                        bool together) {
    std::vector<Choice> choices;
    Evaluator& evaluator = runner_.evaluator_for(player);
    for (const MoveRule& rule : rules) {
        if (rule.is_together != together) continue;
        evaluator.for_each_move(rule, [&](const std::vector<Value>& arguments) {
            choices.push_back({&rule, arguments, places_.size()});
            places_.insert(places_.end(), evaluator.places.begin(), evaluator.places.end());
            // Counting is cheap, so a hopeless position is refused before its moves fill memory.
            if (choices.size() == 1 << 16) require_few_moves(player, rules, together);
            if (choices.size() % 4096 == 0) watch_.advance();
        });
    }
    return choices;
}

void MoveLister::require_few_moves(int player, std::span<const MoveRule> rules, bool together) {
    Evaluator counter = runner_.evaluator_for(player);
    std::uint64_t moves = 0;
    for (const MoveRule& rule : rules) {
        if (rule.is_together != together) continue;
        counter.for_each_move(rule, [&](const std::vector<Value>& /*arguments*/) {
            if (++moves <= most_items) return;
            program_.source->fail(
                rule.span,
                fmt::format("this position has more than the limit of {} moves", with_commas(most_items)),
                together ? "give the players fewer choices"
                         : "split the choice into several moves, with 'again'",
                ErrorCode::limit);
        });
    }
}

void MoveLister::choose_together(const MoveRule& rule) {
    std::vector<std::vector<Choice>> choices;
    std::uint64_t size = 1;
    for (int player = 0; player < program_.player_count(); ++player) {
        size *= std::max<std::size_t>(1, choices.emplace_back(legal_moves(player, {&rule, 1}, true)).size());
        if (size <= most_joint_choices) continue;
        program_.source->fail(rule.span,
                              fmt::format("this position has more than the limit of {} joint choices",
                                          with_commas(most_joint_choices)),
                              "give the players fewer choices", ErrorCode::limit);
    }
    const auto is_empty = [](const std::vector<Choice>& legal) { return legal.empty(); };
    if (std::ranges::all_of(choices, is_empty)) return;
    const auto where = [&] {
        return program_.variables.empty() ? "" : " at " + shorten(program_.show_cells(runner_.cells()), 300);
    };
    if (!is_stuck()) {
        const std::string rival =
            is_together()
                ? fmt::format("'{}'", together_->name)
                : fmt::format("{}'s move '{}'", program_.players[runner_.mover()], name(choices_[0][0]));
        program_.source->fail(
            rule.span,
            fmt::format("the 'together' move '{}' and {} are both legal{}", rule.name, rival, where()),
            is_together()
                ? "join the two in one move, or guard them so that only one is legal at a time"
                : "guard them so that only one is legal at a time, or make that move one of the choices");
    }
    if (const auto idle = std::ranges::find_if(choices, is_empty); idle != choices.end()) {
        program_.source->fail(
            rule.span,
            fmt::format("{} has no choice in the 'together' move '{}'{}",
                        program_.players[idle - choices.begin()], rule.name, where()),
            "leave each player a choice, such as 0 for doing nothing, or end the game first");
    }
    choices_ = std::move(choices);
    together_ = &rule;
    size_ = size;
}

void MoveLister::require_way_on() const {
    if (!is_stuck() || program_.stuck) return;
    program_.source->fail(
        program_.moves.empty() ? Span{} : program_.moves[0].span,
        program_.players[runner_.mover()] + " is stuck: no move is legal, and there is no 'stuck' rule",
        "say what happens then, as in 'stuck: lose', or end the game inside a move");
}

std::vector<const MoveLister::Choice*> MoveLister::parts_of(std::size_t joint) const {
    std::vector<const Choice*> parts(choices_.size());
    for (std::size_t player = parts.size(); player-- > 0; joint /= choices_[player].size())
        parts[player] = &choices_[player][joint % choices_[player].size()];
    return parts;
}

std::vector<Value> MoveLister::lists_by_player(std::size_t joint) const {
    std::vector<Value> lists(together_->choices.names.size());
    for (Value& list : lists) list = Value::empty_list();
    for (const Choice* part : parts_of(joint)) {
        auto list = lists.begin();
        for (std::size_t clause = 0; clause < part->arguments.size(); ++clause) {
            const Value& argument = part->arguments[clause];
            const std::size_t names = together_->arguments[clause].targets.names.size();
            for (std::size_t name = 0; name < names; ++name)
                (list++)->add(names == 1 ? Value(argument) : argument.at(name));
        }
    }
    return lists;
}

std::string MoveLister::show_arguments(const Choice& choice) const {
    Strings arguments;
    for (std::size_t i = 0; i < choice.arguments.size(); ++i) {
        const Expression& clause = choice.rule->arguments[i];
        const std::string shown = program_.show(choice.arguments[i], clause.operands[0].type.item());
        const bool unpacked = clause.targets.names.size() > 1 && shown[0] == '[';
        arguments.push_back(unpacked ? shown.substr(1, shown.size() - 2) : shown);
    }
    return join(arguments);
}

std::string MoveLister::name(const Choice& choice) const {
    return choice.arguments.empty() ? choice.rule->name
                                    : fmt::format("{}({})", choice.rule->name, show_arguments(choice));
}

std::string MoveLister::joint_name(std::size_t joint, std::optional<int> only) const {
    Strings shown;
    for (const Choice* part : parts_of(joint))
        shown.push_back(!only || *only == std::ssize(shown) ? show_arguments(*part) : "?");
    return fmt::format("{}({})", together_->name, join(shown, " | "));
}

std::string MoveLister::name(std::size_t joint) const {
    if (is_stuck()) return "pass";
    return is_together() ? joint_name(joint, std::nullopt) : name(choices_[0][joint]);
}

std::string MoveLister::name_seen_by(int player, std::size_t joint) const {
    if (is_stuck() || program_.player_count() == 1) return name(joint);
    if (is_together()) return together_->is_secret ? joint_name(joint, player) : name(joint);
    return choices_[0][joint].rule->is_secret && player != runner_.mover() ? "?" : name(joint);
}

template <class Result>
std::vector<Result> MoveLister::outcomes(std::size_t joint) {
    const int following = (runner_.mover() + 1) % program_.player_count();
    if (is_stuck()) return runner_.outcomes<Result>({*program_.stuck, following});
    try {
        if (is_together()) {
            const std::vector<Value> lists = lists_by_player(joint);
            return runner_.outcomes<Result>({together_->body, runner_.mover(), together_, &lists});
        }
        const Choice& choice = choices_[0][joint];
        return runner_.outcomes<Result>({choice.rule->body, following, choice.rule, &choice.arguments});
    } catch (Error& error) {
        if (error.cause == Cause::in_rules) error.notes.push_back("in the move: " + name(joint));
        throw;
    }
}

template std::vector<Outcome<Key>> MoveLister::outcomes(std::size_t joint);
template std::vector<Step> MoveLister::outcomes(std::size_t joint);

Turn turn_at(const Program& program, const Layout& layout, Watch& watch, KeyView position, bool named) {
    MoveLister lister(program, layout, watch, position, program.moves);
    lister.require_way_on();
    return {all_moves(lister, watch, named), lister.is_stuck()};
}

std::unique_ptr<Stage> stage_at(const Program& program, const Layout& layout, Watch& watch,
                                KeyView position) {
    return std::make_unique<PlainStage>(program, layout, watch, position);
}

std::vector<Move<Key>> moves_of(const Program& program, const Layout& layout, Watch& watch,
                                const MoveRule& rule, KeyView position) {
    MoveLister lister(program, layout, watch, position, {&rule, 1});
    return lister.is_stuck() ? std::vector<Move<Key>>() : all_moves(lister, watch, false);
}

}  // namespace whowins::rules
