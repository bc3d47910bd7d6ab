// Project Euler 260: who wins, and in how many moves. Every move of every position is tried.
// Also prints the problem's own figure, the total of the stones in the lost positions up to this one.
// usage: three_piles A B C
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 4) return std::fputs("usage: three_piles A B C\n", stderr), 2;
    int start[] = {std::atoi(argv[1]), std::atoi(argv[2]), std::atoi(argv[3])};
    std::sort(start, start + 3);
    const long n = start[2] + 1;
    // For the player who moves to a position: far - d for a win d moves later, d - far for a loss.
    constexpr int far = 30000;
    std::vector<short> worth((start[0] + 1) * (start[1] + 1) * n);
    const auto at = [&](int x, int y, int z) -> short& {
        const int low = std::min({x, y, z}), high = std::max({x, y, z});
        return worth[(low * (start[1] + 1) + x + y + z - low - high) * n + high];
    };
    long lost_stones = 0;
    for (int a = 0; a <= start[0]; a++)
        for (int b = a; b <= start[1]; b++)
            for (int c = b; c <= start[2]; c++) {
                short best = -far;
                for (int k = 1; k <= a; k++)
                    best = std::max({best, at(a - k, b, c), at(a - k, b - k, c), at(a - k, b, c - k),
                                     at(a - k, b - k, c - k)});
                for (int k = 1; k <= b; k++) best = std::max({best, at(a, b - k, c), at(a, b - k, c - k)});
                for (int k = 1; k <= c; k++) best = std::max(best, at(a, b, c - k));
                at(a, b, c) = c == 0 ? far : best > 0 ? 1 - best : -1 - best;
                if (best < 0) lost_stones += a + b + c;
            }
    const int result = at(start[0], start[1], start[2]);
    std::printf("value %d\nmoves_to_end %d\nlost_stones %ld\n", result < 0, far - std::abs(result),
                lost_stones);
}
