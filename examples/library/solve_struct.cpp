#include <iostream>

#include "whowins/solve.hpp"

using namespace whowins;

// Take 1, 2 or 3 marbles; whoever cannot move loses.
struct Marbles {
    struct Position {
        int left;
        int mover;
    };

    std::vector<std::string> players() const { return {"Max", "Min"}; }
    Scoring scoring() const { return Scoring::prize; }
    Position start() const { return {10, 0}; }
    int mover(const Position& at) const { return at.mover; }
    Ending stuck(const Position& at) const { return Ending::lose(at.mover); }
    std::string describe(const Position& at) const { return std::to_string(at.left) + " left"; }

    std::vector<Move<Position>> moves(const Position& at) const {
        std::vector<Move<Position>> moves;
        for (int k = 1; k <= 3 && k <= at.left; ++k) {
            const Outcome<Position> outcome{.next = {at.left - k, 1 - at.mover}};
            moves.push_back({"take " + std::to_string(k), {outcome}});
        }
        return moves;
    }
};

int main() try { std::cout << solve(make_game(Marbles{})).summary(); } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
