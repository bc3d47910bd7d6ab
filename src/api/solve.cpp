#include "whowins/solve.hpp"

#include <filesystem>

#include "api/watched.hpp"
#include "rules/rules_game.hpp"
#include "turns/solved_game.hpp"
#include "turns/words.hpp"

namespace whowins {
namespace {

std::shared_ptr<const rules::RulesGame> read_rules(const GameFile& file, Watch& watch) {
    require_size(file.name, file.text.size(), most_rules_bytes);
    watch.begin("reading", "steps");
    return std::make_shared<rules::RulesGame>(
        rules::compile(std::make_shared<Source>(file.name, file.text), file.parameters, watch), watch);
}

turns::Question question_of(const rules::Program& program) {
    const std::string name = program.source->name() == "<stdin>"
                                 ? "The game"
                                 : std::filesystem::path(program.source->name()).stem().string();
    turns::Question question{program.parameters.empty() ? name
                                                        : name + " (" + program.show_parameters() + ")"};
    for (const rules::Parameter& parameter : program.parameters) {
        question.parameters.add(parameter.name, program.show(parameter.value, parameter.type));
    }
    return question;
}

void require_players(const Game& game) {
    const std::size_t players = game.players().size();
    if (players == 0 || players > 4096) throw Error(ErrorCode::bad_input, "a game needs 1 to 4,096 players");
    if (game.scoring() == Scoring::zero_sum && players != 2)
        throw Error(ErrorCode::bad_input, "a zero-sum game needs two players");
    for (const Outcome<Key>& outcome : game.start()) {
        if (static_cast<std::size_t>(game.mover(outcome.next)) >= players)
            throw Error(ErrorCode::bad_input, "the first mover is no player of the game");
    }
}

}  // namespace

Solution solve(const GameFile& file, const Options& options) {
    return watched(options.limits, [&](Watch& watch) {
        const auto game = read_rules(file, watch);
        return std::make_unique<turns::SolvedGame>(question_of(game->program()),
                                                   turns::Analysis(game, options.precision, watch));
    });
}

Solution stats(const GameFile& file, const Limits& limits) {
    return watched(limits, [&](Watch& watch) {
        const auto game = read_rules(file, watch);
        return turns::measure(turns::opening_in_words(question_of(game->program()).title, *game), *game,
                              watch);
    });
}

Solution solve(std::shared_ptr<const Game> game, const Options& options) {
    require_players(*game);
    return watched(options.limits, [&](Watch& watch) {
        return std::make_unique<turns::SolvedGame>(
            turns::Question{"The game"}, turns::Analysis(std::move(game), options.precision, watch));
    });
}

Solution stats(const std::shared_ptr<const Game>& game, const Limits& limits) {
    require_players(*game);
    return watched(limits, [&](Watch& watch) {
        return turns::measure(turns::opening_in_words("The game", *game), *game, watch);
    });
}

}  // namespace whowins
