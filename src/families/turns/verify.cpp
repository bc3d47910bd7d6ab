#include "check/game_values.hpp"
#include "families/turns/solved_game.hpp"

namespace whowins::turns {

check::GameClaims claims_of(const Analysis& analysis) {
    return {[&analysis](KeyView position) {
                engine::Worth worth = analysis.solution().at(position);
                return check::PositionClaim{std::move(worth.value), worth.distance};
            },
            [&analysis](KeyView position, const Turn& turn) { return analysis.played(position, turn); },
            analysis.traits().is_verdict};
}

Verification SolvedGame::verify() const {
    return check::confirm_game(analysis_.game(), claims_of(analysis_), answer(), analysis_.watch());
}

}  // namespace whowins::turns
