// Calls. A `def` states no types, so it is checked afresh for each list of argument types that it is given.
// It sees only what was declared above it, which rules out recursion; so each such copy can keep its locals
// in fixed slots, and its depth is known before it runs.
#include <fmt/format.h>

#include <array>
#include <cassert>

#include "rules/checker/checker.hpp"

namespace whowins::rules {
namespace {

struct Signature {
    std::string_view name;
    std::size_t least;
    std::size_t most;
    std::string_view example;
};

constexpr std::size_t many = most_items;

// In the order of `Builtin`. Only the checker calls those without a name.
constexpr std::array<Signature, 31> signatures{{
    {"any", 1, 1, "any(x > 0 for x in cells)"},
    {"all", 1, 1, "all(x > 0 for x in cells)"},
    {"sum", 1, 1, "sum([a, b])"},
    {"", 1, 1, ""},
    {"min", 1, many, "min(a, b)"},
    {"max", 1, many, "max(a, b)"},
    {"len", 1, 1, "len(cells)"},
    {"abs", 1, 1, "abs(x)"},
    {"gcd", 1, many, "gcd(a, b)"},
    {"lcm", 1, many, "lcm(a, b)"},
    {"", 1, 1, ""},
    {"isqrt", 1, 1, "isqrt(n)"},
    {"popcount", 1, 1, "popcount(bits)"},
    {"comb", 2, 2, "comb(52, 5)"},
    {"sorted", 1, 1, "sorted(cells)"},
    {"reversed", 1, 1, "reversed(cells)"},
    {"transposed", 1, 1, "transposed(board)"},
    {"rotated", 1, 1, "rotated(board)"},
    {"random", 1, 1, "random(1..6)"},
    {"weighted", 1, 1, "weighted([1, 2, 3])"},
    {"chance", 1, 1, "chance(1/2)"},
    {"dice", 2, 2, "dice(3, 6)"},
    {"win", 0, many, "win, or win(other)"},
    {"lose", 0, many, "lose, or lose(other)"},
    {"draw", 0, 0, "draw"},
    {"earn", 1, 2, "earn(3), or earn(other, 3)"},
    {"end", 0, 0, "end"},
    {"again", 0, 0, "again"},
    {"next", 1, 1, "next(other)"},
    {"discount", 1, 1, "discount(9/10)"},
    {"reveal", 1, 2, "reveal(card), or reveal(other, card)"},
}};
static_assert(signatures.size() == static_cast<std::size_t>(Builtin::reveal) + 1);

}  // namespace

std::optional<Builtin> find_builtin(std::string_view name) {
    for (std::size_t index = 0; index < signatures.size(); ++index) {
        if (signatures[index].name == name) return static_cast<Builtin>(index);
    }
    return std::nullopt;
}

Strings builtin_names() {
    Strings names;
    for (const Signature& signature : signatures) {
        if (!signature.name.empty()) names.emplace_back(signature.name);
    }
    return names;
}

Expression Checker::call(const Expression& written) {
    const std::string_view word = text(written.word);
    const Global* global = find_global(word);
    const bool is_def = global != nullptr && global->def != nullptr;
    const std::optional<Builtin> which = find_builtin(word);
    if (!is_def && !which) {
        if (word == "zip" || word == "enumerate")
            fail(written.span, fmt::format("'{}' works only in a 'for' that unpacks it", word),
                 word == "zip" ? "write it as in: for x, y in zip(a, b)"
                               : "write it as in: for i, x in enumerate(a)");
        if (global == nullptr && find_local(word) == nullptr) fail_unknown(written.word);
        fail(written.word, fmt::format("'{}' is not a function", word),
             "an index stands in [ ], and a product needs *");
    }
    Expression checked = with_operands(written);
    if (!is_def) {
        type_builtin(checked, *which);
        return checked;
    }
    if (checked.operands.size() != global->def->names.size()) {
        fail(written.span,
             fmt::format("'{}' takes {}, not {}", word, counted(global->def->names.size(), "argument"),
                         checked.operands.size()),
             "give one for each of its parameters");
    }
    std::vector<Type> types;
    for (const Expression& argument : checked.operands) types.push_back(argument.type);
    checked.kind = Kind::function;
    checked.index = instantiate(*global, types);
    const Function& function = program_.functions[checked.index];
    const Deeper deeper(*this, written.span, function.depth);
    checked.type = function.result;
    checked.effects |= function.effects;
    return checked;
}

int Checker::instantiate(const Global& global, const std::vector<Type>& types) {
    const Declaration& def = *global.def;
    assert(types.size() == def.names.size());
    if (const auto known = instances_.find({&def, types}); known != instances_.end()) return known->second;
    watch_.advance();
    Function function{def.name};
    Scope outer = std::exchange(scope_, {.visible = global.order, .function = &function});
    const Source* outer_source = std::exchange(source_, program_.source.get());
    const int outer_deepest = std::exchange(deepest_, depth_);
    until_settled([&] {
        const Deeper deeper(*this, def.name);
        function.result = {Base::nothing};
        function.first_slot = bind({def.names}, types).first_slot;
        function.body = block(def.body);
    });
    function.effects = scope_.effects;
    function.depth = deepest_ - depth_;
    deepest_ = outer_deepest;
    source_ = outer_source;
    scope_ = std::move(outer);
    program_.functions.push_back(std::move(function));
    return instances_[{&def, types}] = static_cast<int>(program_.functions.size()) - 1;
}

void Checker::type_builtin(Expression& call, Builtin which) {
    const Signature& signature = signatures[static_cast<std::size_t>(which)];
    if (call.operands.size() < signature.least || call.operands.size() > signature.most) {
        fail(call.span,
             fmt::format("'{}' does not take {}", signature.name, counted(call.operands.size(), "argument")),
             fmt::format("write it as in: {}", signature.example));
    }
    call.kind = Kind::builtin;
    call.index = static_cast<int>(which);
    if (which >= Builtin::win) return type_action(call, which);
    if (which >= Builtin::random) call.effects |= draws_chance;
    const Expression& first = call.operands[0];
    switch (which) {
        case Builtin::abs:
        case Builtin::chance:
            require(first, first.type.is_number(), "a number");
            call.type = which == Builtin::chance ? Type{Base::boolean} : first.type;
            break;
        case Builtin::not_negative:
        case Builtin::isqrt:
        case Builtin::popcount:
        case Builtin::comb:
        case Builtin::dice:
            for (const Expression& operand : call.operands) require_whole(operand);
            call.type = {Base::whole, 0, which == Builtin::dice ? 1 : 0};
            break;
        case Builtin::len:
        case Builtin::random:
        case Builtin::sorted:
        case Builtin::reversed:
            require_list(first);
            call.type = which == Builtin::len      ? Type{Base::whole}
                        : which == Builtin::random ? first.type.item()
                                                   : first.type;
            break;
        case Builtin::transposed:
        case Builtin::rotated:
            require(first, first.type.depth > 1 || first.type.base == Base::unknown, "a list of rows",
                    "reversed(a) mirrors a flat list");
            call.type = first.type;
            break;
        default: type_aggregate(call, which);
    }
}

void Checker::gather_operands(Expression& call) {
    Expression list{.kind = Kind::list, .span = call.span, .operands = std::exchange(call.operands, {})};
    for (const Expression& operand : list.operands) list.effects |= operand.effects;
    type_list(list);
    call.operands.push_back(std::move(list));
}

void Checker::type_aggregate(Expression& call, Builtin which) {
    if (call.operands.size() > 1) {
        for (const Expression& operand : call.operands)
            require(operand, operand.type.is_number(), "a number");
        gather_operands(call);
    }
    const Expression& list = call.operands[0];
    require_list(list);
    const Type item = list.type.item();
    const bool divides = which == Builtin::gcd || which == Builtin::lcm;
    require(list, divides ? item.is_whole() : item.is_number(),
            divides ? "whole numbers" : "a list of numbers");
    switch (which) {
        case Builtin::any:
        case Builtin::all: call.type = {Base::boolean}; break;
        case Builtin::min:
        case Builtin::max: call.type = item; break;
        case Builtin::sum: call.type = std::max(item, Type{Base::whole}); break;
        default: call.type = {Base::whole};
    }
}

void Checker::type_action(Expression& call, Builtin which) {
    call.type = {Base::nothing};
    const bool ends = which <= Builtin::draw || which == Builtin::end;
    call.effects |= reads_position | (ends ? ends_game : changes_position);
    if (which <= Builtin::end || which == Builtin::discount)
        use_scoring(which <= Builtin::draw ? Scoring::prize : Scoring::earnings, call.word);
    if (which == Builtin::draw && program_.player_count() < 2) {
        fail(call.span, "a draw needs two or more players", "write 'win' or 'lose'");
    }
    if (which <= Builtin::lose && call.operands.size() > 1) gather_operands(call);
    for (const Expression& operand : call.operands) {
        if (which <= Builtin::lose && operand.type.depth == 1) {
            require(operand, operand.type.base == Base::player || operand.type.base == Base::unknown,
                    "a list of players");
            if (program_.player_count() > Ending::most_sharers)
                source_->fail(call.span,
                              fmt::format("only in a game of up to {} players can several be named",
                                          Ending::most_sharers),
                              "name one, or pay each with 'earn'", ErrorCode::limit);
            continue;
        }
        const bool is_last = &operand == &call.operands.back();
        if (which == Builtin::reveal && is_last) continue;
        if (which == Builtin::discount) {
            require(operand, operand.type.is_number(), "a number from 0 to 1");
        } else if (which == Builtin::earn && is_last) {
            require(operand, operand.type.is_number(), "an amount", "the player comes first: earn(other, 3)");
        } else {
            require(operand, operand.type.is(Base::player) || operand.type.is_unknown(), "a player",
                    "name a player, 'me' or 'other'");
        }
    }
}

void Checker::use_scoring(Scoring scoring, Span word) {
    if (!scoring_word_) {
        scoring_word_ = word;
        program_.scoring = scoring;
    }
    const bool for_prize = program_.scoring == Scoring::prize;
    if (for_prize == (scoring == Scoring::prize)) return;
    const std::string_view used = text(word);
    fail(word,
         fmt::format("'{}' is for games of {}, but '{}' on line {} makes this a game of {}", used,
                     for_prize ? "earnings" : "a prize", text(*scoring_word_),
                     source_->place(*scoring_word_).line, for_prize ? "a prize" : "earnings"),
         used == "end"        ? "write 'draw' to end with the prize shared"
         : used == "discount" ? "pay the winner with 'earn', then 'end'"
         : used == "draw"     ? "write 'end' to stop with what was earned"
         : for_prize ? "keep the score in a 'state' variable and 'win' with it, or use only 'earn' and 'end'"
                     : "pay the winner with 'earn', then 'end'");
}

}  // namespace whowins::rules
