// Declarations, in one pass from the top, since a name takes effect only after its own. Whatever does not
// depend on the position is run at once by the plain evaluator, so a `Program` has no parameters left, and
// every range and size in it is a number.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <iterator>

#include "model/players.hpp"
#include "rules/checker/checker.hpp"
#include "rules/plain/evaluator.hpp"
#include "rules/reading.hpp"
#include "rules/syntax/parser.hpp"

namespace whowins::rules {
namespace {

using Form = Declaration::Kind;

Expression constant_of(Type type, Value value) { return {.type = type, .value = std::move(value)}; }

}  // namespace

Program compile(std::shared_ptr<const Source> source, const Settings& settings, Watch& watch) {
    return compile_then(std::move(source), settings, watch,
                        [](Checker& /*checker*/, const Program& /*program*/) {});
}

Program compile_then(std::shared_ptr<const Source> source, const Settings& settings, Watch& watch,
                     const std::function<void(Checker&, const Program&)>& then) {
    require_size(source->name(), source->text().size(), most_rules_bytes);
    Program program;
    program.source = std::move(source);
    const std::vector<Declaration> declarations = parse(*program.source);
    Checker checker(program, watch);
    checker.declare_all(declarations, settings);
    then(checker, program);
    return program;
}

Checker::Checker(Program& program, Watch& watch)
    : program_(program), watch_(watch), source_(program.source.get()) {}

void Checker::declare_all(const std::vector<Declaration>& declarations, const Settings& settings) {
    Strings parameters;
    for (const Declaration& declaration : declarations) {
        if (declaration.kind == Form::param) parameters.emplace_back(text(declaration.name));
    }
    for (const auto& [name, value] : settings) {
        if (std::find(parameters.begin(), parameters.end(), name) != parameters.end()) continue;
        const bool is_state = std::any_of(
            declarations.begin(), declarations.end(), [&, &wanted = name](const Declaration& declaration) {
                return declaration.kind == Form::state && text(declaration.name) == wanted;
            });
        const std::string near =
            is_state ? fmt::format("it is a variable of the position: write --at {}={}", name, shorten(value))
                     : suggest(name, parameters);
        throw Error(ErrorCode::bad_input, fmt::format("this game has no parameter '{}'", name),
                    !near.empty()        ? near
                    : parameters.empty() ? "it has none; declare one with 'param'"
                                         : "its parameters: " + join(parameters),
                    {.file = source_->name()});
    }
    declare_players(declarations);
    std::map<std::string_view, Span> seen;
    for (const Declaration& declaration : declarations) {
        const bool once = declaration.kind == Form::setup || declaration.kind == Form::stuck ||
                          declaration.kind == Form::players || declaration.kind == Form::prefer ||
                          declaration.kind == Form::at_least;
        if (once && !seen.emplace(text(declaration.name), declaration.name).second) {
            fail(declaration.name, fmt::format("'{}' is declared twice", text(declaration.name)),
                 "join the two");
        }
        scope_ = {.visible = globals_.size()};
        if (declaration.is_secret) program_.information = Information::secret;
        if (declaration.is_together) program_.information = std::max(program_.information, Information::open);
        try {
            declare(declaration, settings);
        } catch (const Error& error) {
            if (!fraction_for_whole_ || error.cause != Cause::wrong_type) throw;
            fraction_for_whole_->hint =
                fmt::format("line {} of the rules needs a whole number", error.place.line);
            throw Error(*fraction_for_whole_);
        }
        watch_.advance();
    }
    if (program_.moves.empty() && program_.setup.empty() && !program_.stuck) {
        fail({}, declarations.empty() ? "the file is empty" : "this game has no moves",
             "declare a move, as in: move take(k in 1..3): ...");
    }
    if (program_.information != Information::perfect && !program_.symmetries.empty()) {
        fail(program_.symmetries[0].keyword,
             "'symmetry' does not apply to a game with 'secret' or 'together'", "remove it");
    }
    note_what_play_uses();
}

void Checker::note_what_play_uses() {
    Reading reading(program_, [&](const Expression& expression) {
        program_.discounts = program_.discounts || calls(expression, Builtin::discount);
        program_.uses_chance = program_.uses_chance || (expression.effects & draws_chance) != 0;
    });
    reading.read(program_.setup);
    reading.read(program_.moves);
    if (program_.stuck) reading.read(*program_.stuck);
}

void Checker::declare_players(const std::vector<Declaration>& declarations) {
    const auto found =
        std::find_if(declarations.begin(), declarations.end(),
                     [](const Declaration& declaration) { return declaration.kind == Form::players; });
    if (found == declarations.end()) {
        globals_.insert({"First", {0, constant_of({Base::player}, Fraction{0})}});
        globals_.insert({"Second", {1, constant_of({Base::player}, Fraction{1})}});
        return;
    }
    const auto counts = std::find_if(declarations.begin(), found, [&](const Declaration& declaration) {
        return (declaration.kind == Form::param || declaration.kind == Form::constant) &&
               text(declaration.name) == text(found->names[0]);
    });
    if (found->names.size() == 1 && counts != found) {
        player_count_ = &*counts;
        return;
    }
    if (found->names.size() > most_players) {
        source_->fail(found->name, too_many_players(), "", ErrorCode::limit);
    }
    program_.players.clear();
    for (const Span name : found->names) program_.players.emplace_back(text(name));
    declare_values(found->names, {Base::player});
}

void Checker::count_players(const Expression& count, Span name) {
    player_count_ = nullptr;
    const std::int64_t players = count.value.number.numerator;
    if (!count.type.is(Base::whole) || players < 1)
        fail(name,
             fmt::format("'{}' counts the players, so it cannot be {}", text(name),
                         shorten(program_.show(count.value, count.type))),
             "give a whole number from 1 up, or give the player another name");
    if (players > static_cast<std::int64_t>(most_players))
        source_->fail(name, too_many_players(), "", ErrorCode::limit);
    program_.players.clear();
    for (std::int64_t player = 1; player <= players; ++player)
        program_.players.push_back(fmt::format("P{}", player));
}

void Checker::declare_values(const std::vector<Span>& names, Type type) {
    std::int64_t index = 0;
    for (const Span name : names) define(name, constant_of(type, Fraction{index++}));
}

void Checker::define(Span name, Expression meaning, const Declaration* def) {
    const auto [entry, is_new] =
        globals_.insert({text(name), {globals_.size(), std::move(meaning), def, name}});
    if (is_new) return;
    // Players are known from the start, wherever they are declared.
    const Span known = entry->second.name;
    fail(known.begin > name.begin ? known : name, fmt::format("'{}' is declared twice", text(name)),
         "give this one another name");
}

void Checker::declare(const Declaration& declaration, const Settings& settings) {
    const bool is_fixed = declaration.kind >= Form::param && declaration.kind <= Form::require;
    if (player_count_ != nullptr && !is_fixed)
        fail(declaration.name, "the players are not counted yet",
             fmt::format("declare '{}' above this", text(player_count_->name)));
    switch (declaration.kind) {
        case Form::players: break;
        case Form::zero_sum:
            if (program_.player_count() != 2)
                fail(declaration.name, "'zero sum' needs exactly two players", "remove it");
            use_scoring(Scoring::earnings, declaration.name);
            program_.scoring = Scoring::zero_sum;
            break;
        case Form::param:
        case Form::constant: declare_constant(declaration, settings); break;
        case Form::enumeration: {
            const Type type{Base::enumeration, static_cast<int>(program_.enumerations.size())};
            Enumeration& added = program_.enumerations.emplace_back();
            added.name = text(declaration.name);
            for (const Span name : declaration.names) added.values.emplace_back(text(name));
            define(declaration.name, constant_of(type.list(), Value::range(0, std::ssize(added.values) - 1)));
            declare_values(declaration.names, type);
            break;
        }
        case Form::require: declare_requirement(declaration); break;
        case Form::state: declare_state(declaration); break;
        case Form::def:
            // Checked once without types, so that a mistake in a function that nobody calls is found too.
            instantiate({globals_.size(), {}, &declaration}, std::vector<Type>(declaration.names.size()));
            define(declaration.name, {}, &declaration);
            break;
        case Form::setup: program_.setup = body(declaration.body); break;
        case Form::stuck: program_.stuck = body(declaration.body); break;
        case Form::move: declare_move(declaration); break;
        case Form::prefer:
        case Form::at_least: declare_hint(declaration); break;
        case Form::symmetry: program_.symmetries.push_back({declaration.name, body(declaration.body)}); break;
    }
}

Block Checker::body(const Block& written) {
    Block checked;
    until_settled([&] { checked = block(written); });
    return checked;
}

Expression Checker::constant(const Expression& written) {
    const int slots = program_.slots;
    const std::size_t functions = program_.functions.size();
    const Expression checked = expression(written);
    if (checked.effects != 0) {
        fail(checked.span, "this must be known before play, so it cannot use the state, 'me' or chance",
             "compute it in 'setup' instead");
    }
    Expression folded = constant_of(checked.type, checked.kind == Kind::constant
                                                      ? checked.value
                                                      : Evaluator(program_, watch_).value(checked));
    folded.span = checked.span;
    if (program_.functions.size() == functions) program_.slots = slots;
    return folded;
}

void Checker::declare_constant(const Declaration& declaration, const Settings& settings) {
    const std::string name(text(declaration.name));
    const auto setting = std::find_if(settings.rbegin(), settings.rend(),
                                      [&](const auto& given) { return given.first == name; });
    Expression meaning;
    if (declaration.kind == Form::param && setting != settings.rend()) {
        meaning = outside_value(name, setting->second, expression(*declaration.value).type);
    } else {
        meaning = constant(*declaration.value);
    }
    if (declaration.kind == Form::param) program_.parameters.push_back({name, meaning.type, meaning.value});
    if (&declaration == player_count_) count_players(meaning, declaration.name);
    define(declaration.name, std::move(meaning));
}

void Checker::declare_requirement(const Declaration& declaration) {
    const Expression holds = constant(*declaration.value);
    require(holds, holds.type.is_number(), "true or false");
    if (holds.value.number.numerator != 0) return;
    std::string message = "this requirement does not hold";
    if (!declaration.names.empty()) {
        const std::string_view quoted = text(declaration.names[0]);
        message = replace_all(quoted.substr(1, quoted.size() - 2), "\\\"", "\"");
    }
    fail(holds.span, message,
         program_.parameters.empty() ? "" : "the parameters are " + program_.show_parameters());
}

void Checker::set_range(Variable& variable, const Expression& written) {
    const std::string_view word = written.kind == Kind::name ? text(written.word) : "";
    if (word == "bool" || word == "player") {
        variable.type.base = word == "bool" ? Base::boolean : Base::player;
        variable.low = word == "bool" ? 0 : nobody;
        variable.high = word == "bool" ? 1 : program_.player_count() - 1;
        return;
    }
    const std::string types = "a variable's type is a range such as 0..9, bool, player, or an enum";
    if (!word.empty() && find_global(word) == nullptr)
        fail(written.span, fmt::format("'{}' is not a type", word), types);
    const Expression range = constant(written);
    if (!range.value.is_range || range.type.base == Base::player)
        fail(written.span, "this is not a type", types);
    variable.type = range.type.item();
    variable.low = range.value.low();
    variable.high = range.value.high();
    if (variable.high < variable.low) {
        fail(written.span,
             fmt::format("the range of '{}' is empty: {}..{}", variable.name, variable.low, variable.high),
             "the low end comes first; check the parameters");
    }
}

void Checker::declare_state(const Declaration& declaration) {
    Variable variable{.name = std::string(text(declaration.name)), .span = declaration.name, .type = {}};
    set_range(variable, declaration.heading.back());
    for (std::size_t level = 0; level + 1 < declaration.heading.size(); ++level) {
        const Expression size = constant(declaration.heading[level]);
        const bool by_names = size.type.depth == 1 && size.type.base >= Base::player;
        if (!by_names) require_whole(size);
        const std::int64_t count =
            by_names ? static_cast<std::int64_t>(size.value.size()) : size.value.number.numerator;
        if (count < 0)
            fail(size.span, fmt::format("the size of '{}' is {}", variable.name, count),
                 "check the parameters");
        variable.sizes.push_back(count);
        variable.by_player.push_back(text(size.span) == "players");
        variable.cells = std::min<std::size_t>(
            variable.cells * std::min<std::size_t>(count, most_state_bits + 1), most_state_bits + 1);
        if (count > static_cast<std::int64_t>(most_state_bits) || variable.cells > most_state_bits) break;
        variable.type = variable.type.list();
    }
    const std::uint64_t spread = static_cast<std::uint64_t>(variable.high) - variable.low;
    state_bits_ += variable.cells * std::max<std::size_t>(1, std::bit_width(spread));
    if (state_bits_ > most_state_bits) {
        source_->fail(
            declaration.name,
            fmt::format("the state needs more than the limit of {} bits", with_commas(most_state_bits)),
            "use fewer cells or narrower ranges", ErrorCode::limit);
    }
    const int slots = program_.slots;
    const std::size_t functions = program_.functions.size();
    variable.first = expression(*declaration.value);
    const Expression& first = variable.first;
    require_unchanging(first, "a first value", "compute it in 'setup' instead");
    Type wanted = variable.type;
    wanted.depth = std::min(wanted.depth, first.type.depth);
    require(
        first, unify(wanted, first.type) == wanted, program_.show(wanted),
        first.type.base == Base::fraction ? "the state holds no fractions; // divides and rounds down" : "");
    if (declaration.is_secret) set_sight(variable, declaration);
    variable.first_cell = program_.first_cells.size();
    std::ranges::copy(first_cells(variable, program_.first_cells, 0),
                      std::back_inserter(program_.first_cells));
    if (first.effects == 0) {
        variable.first = {};
        if (program_.functions.size() == functions) program_.slots = slots;
    }
    assert(program_.first_cells.size() == variable.first_cell + variable.cells);
    define(declaration.name, {.kind = Kind::state,
                              .effects = reads_position,
                              .index = static_cast<int>(program_.variables.size()),
                              .type = variable.type});
    program_.variables.push_back(std::move(variable));
}

std::vector<std::int64_t> Checker::first_cells(const Variable& variable,
                                               const std::vector<std::int64_t>& earlier, int mover) {
    Evaluator evaluator(program_, watch_);
    if (variable.first.effects != 0) evaluator.cells = earlier;
    evaluator.me = mover;
    std::vector<std::int64_t> cells;
    fill_cells(variable, evaluator.lone_value(variable.first), 0, variable.first.span, cells);
    return cells;
}

void Checker::fill_cells(const Variable& variable, const Value& value, std::size_t level, Span span,
                         std::vector<std::int64_t>& cells) {
    if (level == variable.sizes.size()) {
        const std::int64_t first = value.number.numerator;
        if (first < variable.low || first > variable.high) {
            fail(span,
                 fmt::format("'{}' starts at {}, outside its range {}..{}", variable.name, first,
                             variable.low, variable.high),
                 "widen the range, or check the parameters");
        }
        cells.push_back(first);
        return;
    }
    const std::size_t size = variable.sizes[level];
    if (value.is_list() && value.size() != size) {
        fail(span,
             fmt::format("'{}' has {} here, but the list has {}", variable.name, counted(size, "cell"),
                         counted(value.size(), "item")),
             "give one item for each cell, or a single value for all");
    }
    for (std::size_t index = 0; index < size && variable.cells > 0; ++index) {
        fill_cells(variable, value.is_list() ? value.at(index) : value, level + 1, span, cells);
    }
}

void Checker::require_unchanging(const Expression& checked, std::string_view what, std::string fix) {
    if ((checked.effects & acts) == 0) return;
    const Expression* culprit = &checked;
    for (bool deeper = true; deeper;) {
        const auto inner =
            std::find_if(culprit->operands.begin(), culprit->operands.end(),
                         [](const Expression& operand) { return (operand.effects & acts) != 0; });
        deeper = inner != culprit->operands.end();
        if (deeper) culprit = &*inner;
    }
    const char* deed = (culprit->effects & draws_chance) != 0 ? "use chance"
                       : (culprit->effects & ends_game) != 0  ? "end the game"
                                                              : "change the position";
    fail(culprit->span, fmt::format("{} cannot {}", what, deed), std::move(fix));
}

void Checker::declare_move(const Declaration& declaration) {
    MoveRule rule{.name = std::string(text(declaration.name)),
                  .span = declaration.name,
                  .is_secret = declaration.is_secret,
                  .is_together = declaration.is_together};
    if (rule.is_together && declaration.heading.empty()) {
        fail(rule.span, "a 'together' move needs an argument, which each player chooses",
             fmt::format("write it as in: together move {}(k in 1..3):", rule.name));
    }
    if (!move_names_.insert(text(declaration.name)).second) {
        fail(rule.span, fmt::format("the move '{}' is declared twice", rule.name),
             "give this one another name");
    }
    until_settled([&] {
        rule.arguments.clear();
        for (const Expression& argument : declaration.heading) {
            const Type type = rule.arguments.emplace_back(for_clause(argument)).operands[0].type;
            if (type.base == Base::unknown && rule.arguments.back().operands[0].kind == Kind::comprehension &&
                type.depth == 2)
                fail(argument.span, "these arguments differ in type, so the move would have no name",
                     "take an index, as in: i in 0..len(a) - 1");
            require_unchanging(rule.arguments.back(), "the range of a move's argument, like its guard,");
        }
        if (declaration.value) {
            rule.guard = condition(*declaration.value);
            require_unchanging(*rule.guard, "a guard");
        }
        if (rule.is_together) rule.choices = bind_choices(rule);
        rule.body = block(declaration.body);
    });
    if (rule.is_together) require_no_mover(rule);
    program_.moves.push_back(std::move(rule));
}

void Checker::declare_hint(const Declaration& declaration) {
    const bool is_preference = declaration.kind == Form::prefer;
    const std::string what = fmt::format("'{}'", text(declaration.name));
    if (program_.player_count() != (is_preference ? 2 : 1)) {
        fail(declaration.name,
             fmt::format("{} is for a game of {}", what, is_preference ? "two players" : "one player"),
             program_.player_count() > 2 ? "remove it"
             : is_preference             ? "'at_least' guides the search of a puzzle"
                                         : "'prefer' guides the search of a game of two");
    }
    Expression value = expression(*declaration.value);
    require_unchanging(value, what + ", like a guard,", "compute it from the position alone");
    if (is_preference) {
        require(value, value.type.is_number(), "a number");
    } else {
        require_whole(value);
    }
    (is_preference ? program_.prefer : program_.at_least) = HintRule{declaration.name, std::move(value)};
}

}  // namespace whowins::rules
