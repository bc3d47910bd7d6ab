#include "families/combinatorial/normal_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace whowins::combinatorial {
namespace {

Error not_normal(const rules::Program& program, const std::string& fault, Place place = {}) {
    place.file = program.source->name();
    return {
        ErrorCode::unsupported, "a combinatorial value needs normal play, but " + fault,
        "in normal play two players take turns, without chance, secrets or earnings; no position comes back; "
        "and whoever cannot move loses. Leave out --concept to solve this game as it is",
        std::move(place)};
}

void require_two_open_players(const rules::Program& program) {
    if (program.players.size() != 2)
        throw not_normal(program, fmt::format("this game has {}", counted(program.players.size(), "player")));
    for (const rules::MoveRule& rule : program.moves) {
        if (!rule.is_secret && !rule.is_together) continue;
        throw not_normal(
            program,
            fmt::format("the move '{}' is {}", rule.name, rule.is_secret ? "secret" : "made together"),
            program.source->place(rule.span));
    }
    if (program.information != Information::perfect) throw not_normal(program, "this game has secrets");
    if (program.discounts) throw not_normal(program, "this game has a discount");
}

}  // namespace

NormalPlay::NormalPlay(const rules::RulesGame& written, Watch& watch)
    : has_stuck_rule_(written.program().stuck.has_value()) {
    rules::Program program = written.program();
    require_two_open_players(program);
    const std::vector<Outcome<Key>> starts = written.start();
    if (starts.size() > 1) throw not_normal(program, "'setup' uses chance");
    if (starts[0].ending) throw not_normal(program, "'setup' ends the game");
    first_mover_ = written.mover(starts[0].next);
    start_ = rules::Layout(program).pack(written.cells(starts[0].next), left);
    if (!has_stuck_rule_) program.stuck.emplace();
    // Moves out of turn may change cells that play by turns cannot.
    game_ = std::make_unique<rules::RulesGame>(std::move(program), watch, true);
}

std::vector<NormalPlay::Option> NormalPlay::options(KeyView position, int side, bool named) const {
    Key key(position.begin(), position.end());
    set_mover(key, side);
    assert(game_->mover(key) == side);
    Turn turn;
    try {
        turn = game_->turn(key, named);
    } catch (Error& error) {
        if (error.place.line == 0) throw;
        error.notes.push_back(fmt::format("position: {}; {} to move", shorten(game_->describe(key), 300),
                                          game_->players()[side]));
        error.notes.emplace_back("--concept combinatorial tries both players' moves at every position");
        throw;
    }
    std::vector<Option> options;
    if (turn.stuck) {
        const std::vector<Outcome<Key>>& outcomes = turn.moves[0].outcomes;
        const auto loses = [&](const Outcome<Key>& outcome) { return is_won_by(1 - side, outcome.ending); };
        if (!has_stuck_rule_ || std::ranges::all_of(outcomes, loses)) return options;
        refuse_at(position, side, "",
                  outcomes.size() > 1  ? "uses chance"
                  : outcomes[0].ending ? "does not lose"
                                       : "passes");
    }
    for (std::size_t index = 0; index < turn.moves.size(); ++index) {
        Move<Key>& move = turn.moves[index];
        if (const std::string fault = fault_of(move, side); !fault.empty())
            refuse_at(position, side, game_->turn(key, true).moves[index].name, fault);
        Outcome<Key>& outcome = move.outcomes[0];
        set_mover(outcome.next, left);
        options.push_back({std::move(move.name), std::move(outcome.next), static_cast<bool>(outcome.ending)});
    }
    return options;
}

std::string NormalPlay::fault_of(const Move<Key>& move, int side) const {
    if (move.outcomes.size() > 1) return "uses chance";
    const Outcome<Key>& outcome = move.outcomes[0];
    if (!outcome.earnings.empty()) return "has earnings";
    if (!outcome.ending) return game_->mover(outcome.next) == side ? "lets the same player move again" : "";
    if (is_won_by(1 - side, outcome.ending)) return "loses, as in misere play";
    if (!is_won_by(side, outcome.ending)) return "ends the game in a draw, or with no winner";
    return outcome.next.size() > game_->key_words() ? "wins with a variable outside its range" : "";
}

void NormalPlay::refuse_move(KeyView position, int side, KeyView next, const std::string& does) const {
    const std::vector<Option> all = options(position, side, true);
    const auto found = std::ranges::find_if(
        all, [&](const Option& option) { return std::ranges::equal(option.position, next); });
    assert(found != all.end());
    refuse_at(position, side, found->move, does);
}

// With no move, it is the `stuck` rule that is at fault.
void NormalPlay::refuse_at(KeyView position, int side, const std::string& move,
                           const std::string& does) const {
    const rules::Program& program = game_->program();
    const auto rule =
        std::ranges::find(program.moves, move.substr(0, move.find('(')), &rules::MoveRule::name);
    const Span span = rule != program.moves.end() ? rule->span
                      : program.stuck->empty()    ? Span{}
                                                  : program.stuck->front().span;
    Error error = not_normal(
        program, move.empty() ? "'stuck' " + does : fmt::format("the move '{}' {}", shorten(move), does),
        program.source->place(span));
    error.notes.push_back(fmt::format("position: {}; {} to move", shorten(game_->describe(position), 300),
                                      program.players[side]));
    throw error;
}

}  // namespace whowins::combinatorial
