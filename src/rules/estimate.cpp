#include "rules/estimate.hpp"

#include <fmt/format.h>

#include "base/errors.hpp"
#include "rules/checker/checker.hpp"
#include "rules/plain/evaluator.hpp"
#include "rules/strategy.hpp"

namespace whowins::rules {

std::function<Rational(KeyView)> read_estimate(std::shared_ptr<const RulesGame> game,
                                               const Settings& settings, const std::string& written, int most,
                                               Watch& watch) {
    struct Guesser {
        Program program;
        Expression guess;
        std::optional<Evaluator> evaluator;
    };
    const auto own = std::make_shared<Guesser>();
    try {
        own->program = compile_then(game->program().source, settings, watch,
                                    [&](Checker& checker, const Program& /*program*/) {
                                        own->guess = checker.estimate(std::string(trim(written)));
                                    });
    } catch (Error& error) {
        throw blamed_on_flag("estimate", std::move(error), *game->program().source);
    }
    own->evaluator.emplace(own->program, watch);
    return [own, game = std::move(game), most](KeyView position) {
        try {
            own->evaluator->cells = game->cells(position);
            own->evaluator->me = game->mover(position);
            Rational guess = own->evaluator->lone_value(own->guess).number.rational();
            if (game->scoring() != Scoring::prize || (guess <= most && guess >= -most)) return guess;
            throw Error(
                ErrorCode::bad_input,
                fmt::format("the guess {} is beyond the {} that a win or a loss counts", guess.text(), most),
                "scale it down");
        } catch (Error& error) {
            error.notes.insert(error.notes.begin(), "position: " + game->describe(position));
            throw blamed_on_flag("estimate", std::move(error), *game->program().source);
        }
    };
}

}  // namespace whowins::rules
