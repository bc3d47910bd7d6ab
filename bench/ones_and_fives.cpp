// The game of ones-and-fives.game. Prints the first player's chance of reaching GOAL first.
// Banked scores never fall, so each pair of scores is one small cycle, solved in turn.
// usage: ones_and_fives [GOAL]
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

constexpr int dice = 5;

struct Roll {
    int points;
    int left;
    double chance;
};

// The rolls of so many dice that score.
std::vector<Roll> rolls_of(int count) {
    constexpr std::array<double, dice + 1> factorial{1, 1, 2, 6, 24, 120};
    std::vector<Roll> rolls;
    for (int ones = 0; ones <= count; ++ones) {
        for (int fives = ones == 0 ? 1 : 0; ones + fives <= count; ++fives) {
            const int rest = count - ones - fives;
            const double orders = factorial[count] / (factorial[ones] * factorial[fives] * factorial[rest]);
            rolls.push_back(
                {2 * ones + fives, rest == 0 ? dice : rest, orders * std::pow(4, rest) / std::pow(6, count)});
        }
    }
    return rolls;
}

}  // namespace

int main(int argc, char** argv) {
    const int goal = argc > 1 ? std::atoi(argv[1]) : 100;
    if (goal < 1 || goal > 1000) {
        std::fputs("usage: ones_and_fives [GOAL]\n", stderr);
        return 2;
    }
    std::array<std::vector<Roll>, dice + 1> rolls;
    std::array<double, dice + 1> busts{};
    for (int left = 1; left <= dice; ++left) {
        rolls[left] = rolls_of(left);
        busts[left] = std::pow(4.0 / 6, left);
    }
    // The mover's chance at the start of a turn, and within one by the pot and the dice left.
    std::vector<std::vector<double>> start(goal, std::vector<double>(goal, 0.5));
    std::vector<std::array<double, dice + 1>> within(goal + 2 * dice);
    const auto sweep = [&](int own, int other) {
        for (int pot = goal - own; pot < goal - own + 2 * dice; ++pot) within[pot].fill(1);
        for (int pot = goal - own - 1; pot >= 0; --pot) {
            for (int left = 1; left <= dice; ++left) {
                double chance = busts[left] * (1 - start[other][own]);
                for (const Roll& roll : rolls[left])
                    chance += roll.chance * within[pot + roll.points][roll.left];
                within[pot][left] = pot > 0 ? std::max(chance, 1 - start[other][own + pot]) : chance;
            }
        }
        const double change = std::fabs(within[0][dice] - start[own][other]);
        start[own][other] = within[0][dice];
        return change;
    };
    for (int own = goal - 1; own >= 0; --own) {
        for (int other = goal - 1; other >= own; --other) {
            for (double change = 1; change > 1e-14;) {
                change = sweep(own, other);
                if (own != other) change = std::max(change, sweep(other, own));
            }
        }
    }
    std::printf("value %.12f\n", start[0][0]);
}
