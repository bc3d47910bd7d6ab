// The Royal Game of Ur by Finkel's rules: the first player's chance of winning.
// Positions are iterated to rest in groups, by how many pieces each player has brought home.
// usage: ur PIECES
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Side {
    unsigned on;
    int waiting;
};  // bit s of `on` is square s
constexpr unsigned shared = 0x1FE0, rosettes = 1 << 4 | 1 << 8 | 1 << 14;
constexpr double odds[] = {1. / 16, 4. / 16, 6. / 16, 4. / 16, 1. / 16};

int main(int argc, char** argv) {
    const int pieces = argc == 2 ? std::atoi(argv[1]) : 0;
    if (pieces < 1 || pieces > 5) return std::fputs("usage: ur PIECES (1 to 5)\n", stderr), 2;
    std::vector<Side> sides;
    std::vector<int> number((pieces + 1) << 15);
    std::vector<std::vector<int>> with_home(pieces + 1);
    for (int waiting = 0; waiting <= pieces; waiting++)
        for (int on = 0x7FFE; on >= 0; on -= 2)  // the most advanced first
            if (const int home = pieces - waiting - std::popcount(unsigned(on)); home >= 0) {
                with_home[home].push_back(number[waiting << 15 | on] = sides.size());
                sides.push_back({unsigned(on), waiting});
            }
    const unsigned n = sides.size();
    // [2 * (mover * n + other)] is the mover's chance, and the next cell the other's.
    std::vector<double> value(2ul * n * n);
    for (unsigned a = 0; a < n; a++) value[2 * (a * n + with_home[pieces][0]) + 1] = 1;

    struct Position {
        unsigned cell;
        unsigned char choices[5];
    };
    for (int high = pieces - 1; high >= 0; high--)
        for (int low = high; low >= 0; low--) {
            std::vector<Position> group;
            std::vector<unsigned> after;
            const auto add = [&](unsigned a, unsigned b) {
                const Side me = sides[a], foe = sides[b];
                Position position{2 * (a * n + b), {}};
                for (int roll = 0; roll <= 4; roll++) {
                    for (unsigned rest = roll ? me.on | (me.waiting > 0) : 0; rest; rest &= rest - 1) {
                        const unsigned from = rest & -rest, to = from << roll, hit = to & foe.on & shared;
                        if (to > 1 << 15 || to & me.on || hit & rosettes) continue;
                        const unsigned x =
                            number[(me.waiting - (from == 1)) << 15 | ((me.on ^ from ^ to) & 0x7FFE)];
                        const unsigned y = hit ? number[(foe.waiting + 1) << 15 | (foe.on ^ hit)] : b;
                        after.push_back(to & rosettes ? 2 * (x * n + y) : 2 * (y * n + x) + 1);
                        position.choices[roll]++;
                    }
                    if (!position.choices[roll])
                        after.push_back(2 * (b * n + a) + 1), position.choices[roll] = 1;
                }
                group.push_back(position);
            };
            for (int a : with_home[high])
                for (int b : with_home[low])
                    if (!(sides[a].on & sides[b].on & shared)) {
                        add(a, b);
                        if (low != high) add(b, a);
                    }
            for (double change = 1; change > 1e-13;) {
                change = 0;
                const unsigned* next = after.data();
                for (const Position& position : group) {
                    double sum = 0;
                    for (int roll = 0; roll <= 4; roll++) {
                        double best = 0;
                        for (int k = position.choices[roll]; k; k--) best = std::max(best, value[*next++]);
                        sum += odds[roll] * best;
                    }
                    change = std::max(change, std::abs(sum - value[position.cell]));
                    value[position.cell] = sum, value[position.cell + 1] = 1 - sum;
                }
            }
        }
    const unsigned start = number[pieces << 15];
    std::printf("value %.12f\n", value[2 * (start * n + start)]);
}
