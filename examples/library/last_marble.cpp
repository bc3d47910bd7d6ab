// A game written as a plain struct that meets `whowins::GameRules`.
#include "last_marble.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "whowins/solve.hpp"

namespace {

using whowins::Ending;

// Nobody sees the removed marbles, so they may as well be the ones left in the bag at the end.
struct MarbleRules {
    struct Position {
        int red;
        int blue;
        int mover;
        int last_red;  // Who drew it. Fewer are removed than are red, so someone will have by the end.
    };
    using Move = whowins::Move<Position>;
    using Outcomes = std::vector<whowins::Outcome<Position>>;

    int red;
    int blue;
    int removed;

    std::vector<std::string> players() const { return {"First", "Second"}; }
    whowins::Scoring scoring() const { return whowins::Scoring::prize; }
    Position start() const { return {red, blue, 0, 0}; }
    int mover(const Position& at) const { return at.mover; }
    Ending stuck(const Position& at) const { return Ending::lose(at.last_red); }

    std::vector<Move> moves(const Position& at) const {
        std::vector<Move> moves;
        for (int count = 1; count <= std::min(3, at.red + at.blue - removed); ++count)
            moves.push_back({"take " + std::to_string(count), draw(at, count)});
        return moves;
    }

    std::string describe(const Position& at) const {
        return std::to_string(at.red) + " red, " + std::to_string(at.blue) + " blue";
    }

    static Outcomes draw(const Position& at, int count) {
        Outcomes outcomes;
        for (int reds = std::max(0, count - at.blue); reds <= std::min(count, at.red); ++reds) {
            const whowins::Rational chance =
                choose(at.red, reds) * choose(at.blue, count - reds) / choose(at.red + at.blue, count);
            const int last_red = reds > 0 ? at.mover : at.last_red;
            outcomes.push_back({chance, {at.red - reds, at.blue - (count - reds), 1 - at.mover, last_red}});
        }
        return outcomes;
    }

    static whowins::Rational choose(int from, int count) {
        whowins::Rational ways = 1;
        for (int chosen = 0; chosen < count; ++chosen) ways *= whowins::Rational(from - chosen, chosen + 1);
        return ways;
    }
};

static_assert(whowins::GameRules<MarbleRules>);

}  // namespace

double LastMarble::winningChance(int red, int blue, int removed) const {
    if (removed < 0 || removed >= red || blue < 0)
        throw std::invalid_argument("expected 0 <= removed < red and blue >= 0");
    const auto game = whowins::make_game(MarbleRules{red, blue, removed});
    return whowins::solve(game, {.precision = whowins::Precision::bounded}).answer().value[0].to_double();
}
