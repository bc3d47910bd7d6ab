// Circuits that do not list a position's moves; see `Job`.
#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {

void Translator::become(Node player) {
    const int last = program_.player_count() - 1;
    me_ = player;
    other_ = circuit_.assume(
        circuit_.select(circuit_.equal(me_, circuit_.constant(last)), zero, circuit_.add(me_, one)), 0, last);
}

// The lists of arguments are made again here, so an argument of any type travels as one small number.
void Translator::given_choices(const MoveRule& rule) {
    const Node mover = me_;
    std::size_t word = layout_.words;
    std::vector<Items> by_player(rule.choices.names.size());
    for (int player = 0; player < (rule.is_together ? program_.player_count() : 1); ++player) {
        if (rule.is_together) become(circuit_.constant(player));
        // What a function gave depends on who `me` was.
        calls_.clear();
        auto name = by_player.begin();
        for (const Expression& clause : rule.arguments) {
            const Symbol all = value(clause.operands[0]);
            const std::int64_t last = std::max<std::int64_t>(0, circuit_.high(length(all)) - 1);
            bind(clause.targets, pick(all, circuit_.assume(circuit_.key_word(word++), 0, last)));
            for (std::size_t slot = 0; rule.is_together && slot < clause.targets.names.size(); ++slot)
                (name++)->push_back({world_.locals[clause.targets.first_slot + slot]});
        }
    }
    for (std::size_t name = 0; name < by_player.size(); ++name)
        world_.locals[rule.choices.first_slot + name] = list(std::move(by_player[name]));
    become(mover);
    calls_.clear();
    if (rule.is_together) world_.next = mover;
    body(rule.body, false);
}

void Translator::hint(const Expression& expression) {
    const Ratio score = number(expression);
    emit({world_.reach, {one, one}, true, zero, {score}}, false, true);
}

}  // namespace whowins::rules::batch
