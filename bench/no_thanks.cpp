// No Thanks! for three, each playing for their own expected score. A player who is indifferent refuses.
// Values are whole numbers: each is multiplied by the number of ways to turn up the cards to come.
// usage: no_thanks UNSEEN CHIPS_EACH CARD...      (the cards ascending)
#include <array>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Scores = std::array<int, 3>;

int main(int argc, char** argv) {
    const int n = argc - 3;
    if (n < 1 || n > 9)
        return std::fputs("usage: no_thanks UNSEEN CHIPS_EACH CARD... (at most 9 cards)\n", stderr), 2;
    const int unseen = std::atoi(argv[1]), each = std::atoi(argv[2]), total = 3 * each, side = total + 1;
    std::vector<int> deck(n);
    for (int i = 0; i < n; i++) deck[i] = std::atoi(argv[3 + i]);
    // [two bits a card: 0 if it is left, or its owner + 1][Ann's chips][Bob's chips][mover], before a card is
    // turned up
    std::vector<std::vector<Scores>> before(1 << 2 * n);
    std::vector<Scores> offered(side * side * side *
                                3);  // [Ann's][Bob's][Cy's chips][mover], for one card on offer
    const int stride[] = {side * side * 3, side * 3, 3};
    const auto cell = [&](int ann, int bob, int mover) {
        return (ann * (2 * side + 1 - ann) / 2 + bob) * 3 + mover;
    };
    for (int owners = before.size() - 1; owners >= 0; owners--) {
        const auto owner = [&](int i) { return (owners >> 2 * i & 3) - 1; };
        int left = 0;
        Scores penalty{};
        for (int i = 0; i < n; i++)
            if (owner(i) < 0)
                left++;
            else if (i == 0 || deck[i - 1] != deck[i] - 1 || owner(i - 1) != owner(i))
                penalty[owner(i)] += deck[i];
        if (left < unseen) continue;
        auto& sums = before[owners];
        sums.resize(cell(total, 0, 3));
        if (left == unseen) {
            for (int a = 0; a <= total; a++)
                for (int b = 0; a + b <= total; b++)
                    for (int me = 0; me < 3; me++)
                        sums[cell(a, b, me)] = {a - penalty[0], b - penalty[1], total - a - b - penalty[2]};
            continue;
        }
        for (int i = 0; i < n; i++) {
            if (owner(i) >= 0) continue;
            const Scores* taken[3];
            for (int me = 0; me < 3; me++) taken[me] = before[owners | (me + 1) << 2 * i].data();
            for (int a = 0; a <= total; a++)
                for (int b = 0; a + b <= total; b++)
                    for (int c = 0; a + b + c <= total; c++)
                        for (int me = 0; me < 3; me++) {
                            const int pot = total - a - b - c, chips[] = {a, b, c},
                                      here = a * stride[0] + b * stride[1] + c * 3;
                            Scores best = taken[me][cell(a + (me == 0) * pot, b + (me == 1) * pot, me)];
                            if (chips[me])
                                if (const Scores& refused = offered[here - stride[me] + (me + 1) % 3];
                                    refused[me] >= best[me])
                                    best = refused;
                            offered[here + me] = best;
                            for (int p = 0; p < 3 && pot == 0; p++) sums[cell(a, b, me)][p] += best[p];
                        }
        }
    }
    int ways = 1;
    for (int left = n; left > unseen; left--) ways *= left;
    const Scores value = before[0][cell(each, each, 0)];
    std::printf("value %d/%d %d/%d %d/%d\n", value[0], ways, value[1], ways, value[2], ways);
}
