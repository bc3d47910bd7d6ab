#include "rules/strategy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.hpp"
#include "rules/checker/checker.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

// Mixing takes a draw or two. Far more is a mistake, which would be paid for at every position.
constexpr std::size_t most_strategy_paths = 100'000;

bool names_best(const MoveChoice& choice) {
    return choice.kind == MoveChoice::Kind::best || std::ranges::any_of(choice.parts, names_best);
}

// Follows a strategy along one path of chance.
struct Follower {
    static constexpr std::size_t the_best = SIZE_MAX;

    std::optional<std::size_t> follow(const MoveChoice& choice) {
        switch (choice.kind) {
            case MoveChoice::Kind::best: return the_best;
            case MoveChoice::Kind::branch:
                return follow(
                    choice.parts[evaluator.lone_value(choice.values[0], &chance).number.numerator != 0 ? 0
                                                                                                       : 1]);
            case MoveChoice::Kind::first_legal:
                for (const MoveChoice& part : choice.parts) {
                    if (const std::optional<std::size_t> move = follow(part)) return move;
                }
                return std::nullopt;
            case MoveChoice::Kind::move: break;
        }
        Strings arguments;
        for (const Expression& argument : choice.values)
            arguments.push_back(program.show(evaluator.lone_value(argument, &chance), argument.type));
        tried.push_back(arguments.empty() ? choice.name
                                          : fmt::format("{}({})", choice.name, join(arguments)));
        const auto found = std::ranges::find(moves, tried.back());
        return found == moves.end() ? std::nullopt : std::optional<std::size_t>(found - moves.begin());
    }

    const Program& program;
    Evaluator& evaluator;
    Chance& chance;
    const Strings& moves;
    Strings tried{};
};

}  // namespace

Error blamed_on_flag(const std::string& flag, Error error, const Source& rules) {
    const auto end = static_cast<std::uint32_t>(rules.text().size());
    if (error.place.file == rules.name() && error.place.line <= rules.place({end, end}).line) return error;
    if (error.cause == Cause::stopped || error.cause == Cause::memory) return error;
    error.message = fmt::format("--{}: {}", flag, error.message);
    std::string excerpt = std::move(error.place.excerpt);
    std::fill(excerpt.begin(), std::ranges::find(excerpt, '|'), ' ');  // Its line's number.
    error.place = {.excerpt = std::move(excerpt)};
    error.option = flag;
    return error;
}

Strategies::Strategies(const RulesGame& game, const Settings& settings, const std::string& written,
                       Watch& watch)
    : game_(game), watch_(watch) {
    const std::vector<std::string_view> parts = split(trim(written), ';');
    const std::size_t players = game.players().size();
    const auto is_blank = [](std::string_view part) { return trim(part).empty(); };
    if (parts.size() > players && !std::all_of(parts.begin() + players, parts.end(), is_blank)) {
        throw misuse("strategy",
                     fmt::format("--strategy has {} parts, for {}", parts.size(), counted(players, "player")),
                     "a ';' goes between one player's strategy and the next one's");
    }
    choices_.resize(players);
    const std::shared_ptr<const Source>& rules = game.program().source;
    try {
        program_ = compile_then(rules, settings, watch, [&](Checker& checker, const Program& /*program*/) {
            for (std::size_t player = 0; player < std::min(players, parts.size()); ++player) {
                if (!is_blank(parts[player]))
                    choices_[player] = checker.strategy(std::string(trim(parts[player])));
            }
        });
    } catch (Error& error) {
        throw blamed_on_flag("strategy", std::move(error), *rules);
    }
}

std::vector<bool> Strategies::are_given() const {
    std::vector<bool> given;
    given.reserve(choices_.size());
    for (const std::optional<MoveChoice>& choice : choices_) given.push_back(choice.has_value());
    return given;
}

bool Strategies::use_best() const {
    return std::ranges::any_of(choices_, [](const auto& choice) { return choice && names_best(*choice); });
}

Strategies::Shares Strategies::mix(int player, KeyView position, const Strings& moves,
                                   const std::function<Shares()>& best) const {
    // Elsewhere the engine names the position, and how play comes there.
    const auto at_position = [&](Error error) {
        const std::string state = game_.describe(position);
        if (game_.information() == Information::secret && !state.empty())
            error.notes.insert(error.notes.begin(), "position: " + state);
        return error;
    };
    Evaluator evaluator(program_, watch_);
    evaluator.cells = game_.cells(position);
    evaluator.me = player;
    Shares shares(moves.size());
    Rational share_of_best;
    Chance chance;
    std::size_t paths = 0;
    do {
        Follower follower{program_, evaluator, chance, moves};
        std::optional<std::size_t> move;
        try {
            move = follower.follow(*choices_[player]);
        } catch (Error& error) {
            throw at_position(blamed_on_flag("strategy", std::move(error), *game_.program().source));
        }
        if (!move) {
            throw at_position(
                misuse("strategy",
                       fmt::format("--strategy has {} play {}, which is not legal", game_.players()[player],
                                   in_words(follower.tried, "or")),
                       fmt::format("here they can play {}; 'a or b' takes the first that is legal",
                                   in_words(moves, "or"))));
        }
        (*move == Follower::the_best ? share_of_best : shares[*move]) += chance.probability();
        if (++paths > most_strategy_paths) {
            throw at_position({ErrorCode::limit,
                               fmt::format("--strategy can turn out in more than {} ways",
                                           with_commas(most_strategy_paths)),
                               "use fewer draws of chance"});
        }
    } while (chance.next_path());
    const Shares solved = share_of_best != 0 ? best() : Shares();
    for (std::size_t move = 0; move < solved.size(); ++move) shares[move] += share_of_best * solved[move];
    return shares;
}

}  // namespace whowins::rules
