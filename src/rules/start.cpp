#include "rules/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "model/move_text.hpp"
#include "rules/checker/checker.hpp"

namespace whowins::rules {
namespace {

[[noreturn]] void fail_flag(std::string_view flag, const std::string& message, std::string hint) {
    throw misuse(std::string(flag.substr(2)), fmt::format("{}: {}", flag, message), std::move(hint));
}

/// The parts between the commas that stand outside brackets, less the empty ones.
Strings items_of(std::string_view text) {
    Strings items;
    std::size_t begin = 0;
    std::ptrdiff_t depth = 0;
    for (std::size_t end = 0; end <= text.size(); ++end) {
        if (end < text.size() && (text[end] != ',' || depth > 0)) {
            depth += text[end] == '(' || text[end] == '[' ? 1 : text[end] == ')' || text[end] == ']' ? -1 : 0;
            continue;
        }
        const std::string_view item = trim(text.substr(begin, end - begin));
        if (!item.empty()) items.emplace_back(item);
        begin = end + 1;
    }
    return items;
}

/// The variables that `setup` may assign, itself or through the functions that it calls.
class SetupWrites {
public:
    explicit SetupWrites(const Program& program) : program_(program) { visit(program.setup); }

    std::set<int> variables;

private:
    template <class Part>
    void visit(const std::vector<Part>& parts) {
        for (const Part& part : parts) visit(part);
    }
    void visit(const Statement& statement) {
        for (const Expression& place : statement.places) {
            if (place.kind == Expression::Kind::state) variables.insert(place.index);
        }
        visit(statement.places);
        visit(statement.values);
        visit(statement.blocks);
    }
    void visit(const Expression& expression) {
        if (expression.kind == Expression::Kind::function && functions_.insert(expression.index).second)
            visit(program_.functions[expression.index].body);
        visit(expression.operands);
    }

    const Program& program_;
    std::set<int> functions_;
};

int read_mover(Checker& checker, const Program& program, const std::string& written) {
    const std::string hint = "the players are " + in_words(program.players);
    std::int64_t mover = nobody;
    try {
        mover = checker.outside_value("me", written, {Type::Base::player}).value.number.numerator;
    } catch (const Error& error) {
        fail_flag("--at", error.message, hint);
    }
    if (mover == nobody) fail_flag("--at", "me=none: somebody must be to move", hint);
    return static_cast<int>(mover);
}

Key read_position(Checker& checker, const Program& program, std::string_view at) {
    Strings names;
    for (const Variable& variable : program.variables) names.push_back(variable.name);
    names.emplace_back("me");
    std::vector<std::int64_t> cells = program.first_cells;
    int mover = 0;
    std::set<std::string> given;
    for (const std::string& item : items_of(at)) {
        const std::size_t sign = item.find('=');
        if (sign == std::string::npos)
            fail_flag(
                "--at", fmt::format("expected name=value, found '{}'", shorten(item)),
                "commas separate the variables, and a list stands in brackets: 'heaps=[3, 4], me=Second'");
        const std::string name(trim(std::string_view(item).substr(0, sign)));
        const std::string written(trim(std::string_view(item).substr(sign + 1)));
        const std::size_t index = std::find(names.begin(), names.end(), name) - names.begin();
        if (index == names.size()) {
            const bool is_parameter =
                std::any_of(program.parameters.begin(), program.parameters.end(),
                            [&](const Parameter& parameter) { return parameter.name == name; });
            fail_flag("--at", fmt::format("this game has no variable '{}'", shorten(name)),
                      is_parameter ? fmt::format("it is a parameter: write {} outside --at", shorten(item))
                      : name.ends_with(']') ? "give all of a variable's cells at once, as a list"
                                            : "choose from " + in_words(names));
        }
        if (!given.insert(name).second)
            fail_flag("--at", fmt::format("'{}' is given twice", name), "give it once");
        if (name == "me") {
            mover = read_mover(checker, program, written);
            continue;
        }
        try {
            const Variable& variable = program.variables[index];
            std::ranges::copy(checker.outside_cells(variable, written),
                              std::span(cells).subspan(variable.first_cell).begin());
        } catch (const Error& error) {
            throw Error(error.code, "--at: " + error.message, error.hint);
        }
    }
    Strings missing;
    for (const int index : SetupWrites(program).variables) {
        if (!given.contains(names[index])) missing.push_back(names[index]);
    }
    if (!missing.empty())
        fail_flag("--at", "'setup' is skipped, so a value is needed for " + in_words(missing),
                  fmt::format("add {}=...", missing[0]));
    return Layout(program).pack(cells, mover);
}

const Move<Key>& find_move(const Game& game, KeyView position, const Turn& turn, const std::string& typed,
                           const std::string& label) {
    Strings names;
    for (const Move<Key>& move : turn.moves) names.push_back(move.name);
    const std::vector<std::size_t> matches = match_moves(typed, names);
    if (matches.size() == 1) return turn.moves[matches[0]];
    Strings meant;
    for (const std::size_t index : matches) meant.push_back(names[index]);
    if (!meant.empty())
        fail_flag("--after", label + " could mean several moves", "write " + in_words(meant, "or"));
    if (std::count(typed.begin(), typed.end(), '(') > 1)
        fail_flag("--after", label + " is more than one move", "separate the moves with commas");
    const std::string state = shorten(game.describe(position), 90);
    fail_flag("--after", fmt::format("{} is not legal{}", label, state.empty() ? "" : " at " + state),
              fmt::format("{} can play {}", game.players()[game.mover(position)], in_words(names, "or")));
}

/// Moves `start` on to the only outcome of `cause`.
void follow(const Game& game, const std::vector<Outcome<Key>>& outcomes, const std::string& cause,
            Start& start) {
    const Outcome<Key>& outcome = outcomes[0];
    if (outcomes.size() > 1) {
        fail_flag("--after", fmt::format("chance decides what {} leads to", cause),
                  fmt::format("name the position with --at, as in --at '{}, me={}'",
                              replace_all(game.describe(outcome.next), " = ", "="),
                              game.players()[game.mover(outcome.next)]));
    }
    if (outcome.ending)
        fail_flag("--after", fmt::format("{} ends the game", cause),
                  "stop at a position with a move to make");
    start.position = outcome.next;
    if (!outcome.earnings.empty() || outcome.discount != 1) start.earned.resize(game.players().size());
    for (std::size_t player = 0; player < outcome.earnings.size(); ++player)
        start.earned[player] += start.discount * outcome.earnings[player];
    start.discount *= outcome.discount;
}

Start replay(const Game& game, const Strings& moves, Watch& watch) {
    Start start;
    follow(game, game.start(), "'setup'", start);
    for (const std::string& typed : moves) {
        const std::string label = fmt::format("move {}, '{}',", start.moves.size() + 1, shorten(typed));
        const Turn turn = game.turn(start.position, true);
        if (const auto& outcomes = turn.moves[0].outcomes;
            turn.stuck && outcomes.size() == 1 && outcomes[0].ending)
            fail_flag("--after", label + " comes when the game is over", "leave out the moves from there on");
        const Move<Key>& move = find_move(game, start.position, turn, typed, label);
        follow(game, move.outcomes, label, start);
        start.moves.push_back(move.name);
        watch.advance();
    }
    return start;
}

}  // namespace

std::shared_ptr<const RulesGame> make_rules_game(std::shared_ptr<const Source> source,
                                                 const Settings& settings,
                                                 const std::optional<std::string>& at,
                                                 const std::optional<std::string>& after, Symmetry symmetry,
                                                 Watch& watch) {
    std::optional<Key> position;
    Program program =
        compile_then(std::move(source), settings, watch, [&](Checker& checker, const Program& rules) {
            if (rules.information == Information::secret && (at || after)) {
                fail_flag(at ? "--at" : "--after", "a game with secrets cannot start elsewhere",
                          "leave it out: how to play on depends on all that each player has seen");
            }
            if (at) position = reading_option("at", [&] { return read_position(checker, rules, *at); });
        });
    const auto game = std::make_shared<RulesGame>(std::move(program), watch, at.has_value());
    if (position) game->start_from({std::move(*position)});
    if (const Strings moves = items_of(after.value_or("")); !moves.empty())
        game->start_from(replay(*game, moves, watch));
    if (symmetry != Symmetry::automatic && game->information() != Information::perfect)
        throw misuse("symmetry", "--symmetry does not apply to a game with 'secret' or 'together'",
                     "leave it out");
    game->settle_symmetries(symmetry);
    return game;
}

}  // namespace whowins::rules
