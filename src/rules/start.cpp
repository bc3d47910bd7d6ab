#include "rules/start.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/errors.hpp"
#include "model/move_text.hpp"
#include "numbers/parse.hpp"
#include "numbers/words.hpp"
#include "rules/checker/checker.hpp"

namespace whowins::rules {
namespace {

[[noreturn]] void fail_flag(std::string_view flag, const std::string& message, std::string hint) {
    throw misuse(std::string(flag.substr(2)), fmt::format("{}: {}", flag, message), std::move(hint));
}

/// The parts between the separators that stand outside brackets, less the empty ones.
Strings items_of(std::string_view text, char separator = ',') {
    Strings items;
    std::size_t begin = 0;
    std::ptrdiff_t depth = 0;
    for (std::size_t end = 0; end <= text.size(); ++end) {
        if (end < text.size() && (text[end] != separator || depth > 0)) {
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

/// `name=value`, where the name is `me`, a variable, or some of its cells.
struct Setting {
    const Variable* variable = nullptr;  ///< Null for `me`.
    std::size_t level = 0;               ///< How many subscripts it has.
    std::size_t first_cell = 0;
    std::string name{};
    std::string written{};
};

std::size_t read_subscript(const Program& program, std::string_view flag, const Setting& setting,
                           std::string_view word) {
    const std::size_t size = setting.variable->sizes[setting.level];
    const auto place_in = [&](const Strings& names) {
        return static_cast<std::size_t>(std::ranges::find(names, word) - names.begin());
    };
    std::size_t index = size;
    if (const auto number = parse_rational(word);
        number && number->is_whole() && *number >= 0 && *number < size)
        index = to_word(number->numerator());
    if (place_in(program.players) < program.players.size()) index = place_in(program.players);
    for (const Enumeration& enumeration : program.enumerations) {
        if (place_in(enumeration.values) < enumeration.values.size()) index = place_in(enumeration.values);
    }
    if (index >= size)
        fail_flag(flag, fmt::format("'{}' has no cell '{}'", setting.variable->name, shorten(word)),
                  fmt::format("it has {} there, counted from 0", counted(size, "cell")));
    return index;
}

Setting read_setting(const Program& program, std::string_view flag, const std::string& item) {
    const std::size_t sign = item.find('=');
    if (sign == std::string::npos)
        fail_flag(
            flag, fmt::format("expected name=value, found '{}'", shorten(item)),
            flag == "--at"
                ? "commas separate the variables, and a list stands in brackets: 'heaps=[3, 4], me=Second'"
                : "say what chance brings, as in 'roll: points=6' or 'deal: mine=3; yours=5'");
    Setting setting{.name = replace_all(item.substr(0, sign), " ", ""),
                    .written = std::string(trim(item.substr(sign + 1)))};
    if (setting.name == "me") return setting;
    const std::string name = setting.name.substr(0, setting.name.find('['));
    const auto found = std::ranges::find(program.variables, name, &Variable::name);
    if (found == program.variables.end()) {
        Strings names;
        for (const Variable& variable : program.variables) names.push_back(variable.name);
        names.emplace_back("me");
        fail_flag(flag, fmt::format("this game has no variable '{}'", shorten(name)),
                  std::ranges::count(program.parameters, name, &Parameter::name) > 0
                      ? fmt::format("it is a parameter: write {} outside {}", shorten(item), flag)
                      : "choose from " + in_words(names));
    }
    setting.variable = &*found;
    setting.first_cell = found->first_cell;
    for (std::string_view rest = std::string_view(setting.name).substr(name.size()); !rest.empty();
         ++setting.level) {
        const std::size_t close = rest.find(']');
        if (rest[0] != '[' || close == std::string_view::npos || setting.level == found->sizes.size())
            fail_flag(flag, fmt::format("'{}' names no cells", shorten(setting.name)),
                      fmt::format("'{}' takes up to {}, each in its own brackets", name,
                                  counted(found->sizes.size(), "index", "indexes")));
        setting.first_cell +=
            read_subscript(program, flag, setting, rest.substr(1, close - 1)) * found->stride(setting.level);
        rest.remove_prefix(close + 1);
    }
    return setting;
}

// Variables are set in their order, since a first value may read those before it. A cell wins over its row.
Key read_position(Checker& checker, const Program& program, std::string_view at) {
    std::vector<Setting> settings;
    std::set<std::pair<const Variable*, std::pair<std::size_t, std::size_t>>> given;
    int mover = 0;
    for (const std::string& item : items_of(at)) {
        const Setting& setting = settings.emplace_back(read_setting(program, "--at", item));
        if (!given.insert({setting.variable, {setting.level, setting.first_cell}}).second)
            fail_flag("--at", fmt::format("'{}' is given twice", setting.name), "give it once");
        if (setting.variable == nullptr) mover = read_mover(checker, program, setting.written);
    }
    std::ranges::stable_sort(settings, {}, &Setting::level);
    const auto is_given = [&](const Variable& variable) {
        return given.contains({&variable, {0, variable.first_cell}});
    };
    std::vector<std::int64_t> cells = program.first_cells;
    try {
        for (const Variable& variable : program.variables) {
            if (variable.first.effects != 0 && !is_given(variable))
                std::ranges::copy(checker.first_cells(variable, cells, mover),
                                  std::span(cells).subspan(variable.first_cell).begin());
            for (const Setting& setting : settings) {
                if (setting.variable == &variable)
                    std::ranges::copy(checker.outside_cells(variable, setting.level, setting.written),
                                      std::span(cells).subspan(setting.first_cell).begin());
            }
        }
    } catch (const Error& error) {
        throw Error(error.code, "--at: " + error.message, error.hint);
    }
    Strings missing;
    for (const int index : SetupWrites(program).variables) {
        if (!is_given(program.variables[index])) missing.push_back(program.variables[index].name);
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

/// What a setting's name holds at a position, as it is printed but without blanks.
std::string shown_at(const RulesGame& game, const Setting& setting, KeyView position) {
    if (setting.variable == nullptr) return game.players()[game.mover(position)];
    Type type = setting.variable->type;
    type.depth -= static_cast<int>(setting.level);
    const std::vector<std::int64_t> cells = game.cells(position);
    return replace_all(
        game.program().show(
            Program::gather(*setting.variable, setting.level, cells.data() + setting.first_cell), type),
        " ", "");
}

/// The outcomes that go on, each by the variables that tell them apart.
Strings outcomes_in_words(const RulesGame& game, const std::vector<Outcome<Key>>& outcomes) {
    std::vector<const Key*> positions;
    for (const Outcome<Key>& outcome : outcomes) {
        if (!outcome.ending) positions.push_back(&outcome.next);
    }
    std::vector<Setting> settings;
    for (const Variable& variable : game.program().variables)
        settings.push_back({&variable, 0, variable.first_cell, variable.name});
    settings.push_back({.name = "me"});
    constexpr std::size_t most_named = 6;
    std::vector<Strings> parts(std::min(positions.size(), most_named));
    for (const Setting& setting : settings) {
        const auto differs = [&](const Key* other) {
            return shown_at(game, setting, *other) != shown_at(game, setting, *positions[0]);
        };
        const bool tells =
            std::ranges::any_of(positions, differs) || (positions.size() == 1 && &setting == settings.data());
        for (std::size_t at = 0; tells && at < parts.size(); ++at)
            parts[at].push_back(setting.name + "=" + shown_at(game, setting, *positions[at]));
    }
    Strings names;
    for (const Strings& own : parts) names.push_back(join(own, "; "));
    return names;
}

/// `said` tells the outcome by values that it leaves, as in "points=6; me=Second".
const Outcome<Key>& find_outcome(const RulesGame& game, const std::vector<Outcome<Key>>& outcomes,
                                 std::string_view move, std::string_view said, const std::string& cause) {
    std::vector<Setting> settings;
    for (const std::string& item : items_of(said, ';'))
        settings.push_back(read_setting(game.program(), "--after", item));
    std::vector<const Outcome<Key>*> fitting;
    for (const Outcome<Key>& outcome : outcomes) {
        const auto holds = [&](const Setting& setting) {
            return !outcome.ending &&
                   shown_at(game, setting, outcome.next) == replace_all(setting.written, " ", "");
        };
        if (std::ranges::all_of(settings, holds)) fitting.push_back(&outcome);
    }
    if (fitting.size() == 1) return *fitting[0];
    Strings names = outcomes_in_words(game, outcomes);
    if (names.empty()) return outcomes[0];
    for (std::string& name : names) name = fmt::format("'{}: {}'", move, shorten(name, 90));
    fail_flag(
        "--after",
        settings.empty()
            ? fmt::format("chance decides what {} leads to", cause)
            : fmt::format("{} fits {} of the outcomes of {}", shorten(trim(said)),
                          fitting.empty() ? "none" : "several", cause.substr(0, cause.find(','))),
        fmt::format("name the outcome, as in {}; or give the position with --at", in_words(names, "or")));
}

void follow(const Game& game, const Outcome<Key>& outcome, const std::string& cause, Start& start) {
    if (outcome.ending)
        fail_flag("--after", fmt::format("{} ends the game", cause),
                  "stop at a position with a move to make");
    start.position = outcome.next;
    if (!outcome.earnings.empty() || outcome.discount != 1) start.earned.resize(game.players().size());
    for (std::size_t player = 0; player < outcome.earnings.size(); ++player)
        start.earned[player] += start.discount * outcome.earnings[player];
    start.discount *= outcome.discount;
}

Start replay(const RulesGame& game, std::span<const std::string> moves, Watch& watch) {
    const auto move_in = [](const std::string& item) {
        return std::string(trim(item.substr(0, item.find(':'))));
    };
    const auto said_in = [](const std::string& item) {
        return item.substr(std::min(item.find(':'), item.size() - 1) + 1);
    };
    Start start;
    const std::vector<Outcome<Key>> starts = game.start();
    const bool names_setup = move_in(moves[0]) == "setup" && starts.size() > 1;
    follow(game, find_outcome(game, starts, "setup", names_setup ? said_in(moves[0]) : "", "'setup'"),
           "'setup'", start);
    for (const std::string& item : moves.subspan(names_setup ? 1 : 0)) {
        const std::string typed = move_in(item);
        const std::string label = fmt::format("move {}, '{}',", start.moves.size() + 1, shorten(typed));
        const Turn turn = game.turn(start.position, true);
        if (const auto& outcomes = turn.moves[0].outcomes;
            turn.stuck && outcomes.size() == 1 && outcomes[0].ending)
            fail_flag("--after", label + " comes when the game is over", "leave out the moves from there on");
        const Move<Key>& move = find_move(game, start.position, turn, typed, label);
        follow(game, find_outcome(game, move.outcomes, move.name, said_in(item), label), label, start);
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
                                                 Watch& watch, bool is_symmetry_proved) {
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
    refuse_flag(symmetry != Symmetry::automatic && game->information() != Information::perfect, "symmetry",
                "a game with 'secret' or 'together'");
    game->settle_symmetries(symmetry, is_symmetry_proved);
    return game;
}

}  // namespace whowins::rules
