// The game of open-whist.game. Values every reachable position, and prints the tricks that each player
// takes. Of equally good cards, the lowest is played.
// usage: open_whist [TRICKS]
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using Cards = std::uint64_t;
using Tricks = std::array<std::uint8_t, 3>;

class Solver {
public:
    explicit Solver(int tricks) : slots_(std::size_t{1} << bits) {
        for (int card = 0; card < 3 * tricks; ++card)
            hands_[(11 * card + 3) % (3 * tricks) / tricks] |= Cards{1} << card;
    }

    Tricks value(Cards held, int mover, int played, int top, int taker) {
        if (held == 0) return {};
        const std::uint64_t key =
            held << 12 | static_cast<std::uint64_t>(top << 6 | taker << 4 | played << 2 | mover);
        if (const Slot& known = slot_of(key); known.key == key) return known.value;
        const Cards suit = Cards{0x1111111111111111} << (top % 4);
        Cards legal = held & hands_[mover];
        if (played > 0 && (legal & suit) != 0) legal &= suit;
        Tricks best{};
        for (Cards left = legal; left != 0; left &= left - 1) {
            const int card = __builtin_ctzll(left);
            const bool leads = played == 0 || (card % 4 == top % 4 && card > top);
            const int winner = leads ? mover : taker;
            const Cards rest = held ^ Cards { 1 } << card;
            Tricks found = played < 2 ? value(rest, (mover + 1) % 3, played + 1, leads ? card : top, winner)
                                      : value(rest, winner, 0, 0, 0);
            if (played == 2) ++found[winner];
            if (left == legal || found[mover] > best[mover]) best = found;
        }
        ++positions;
        slot_of(key) = {key, best};
        return best;
    }

    long positions = 0;

private:
    // Room for the positions of 9 tricks.
    static constexpr int bits = 24;

    struct Slot {
        std::uint64_t key;
        Tricks value;
    };

    Slot& slot_of(std::uint64_t key) {
        std::size_t at = key * 0x9E3779B97F4A7C15 >> (64 - bits);
        while (slots_[at].key != 0 && slots_[at].key != key) at = (at + 1) % (std::size_t{1} << bits);
        return slots_[at];
    }

    std::array<Cards, 3> hands_{};
    std::vector<Slot> slots_;
};

}  // namespace

int main(int argc, char** argv) {
    const int tricks = argc > 1 ? std::atoi(argv[1]) : 9;
    if (tricks < 1 || tricks > 9) {
        std::fputs("usage: open_whist [TRICKS], with at most 9\n", stderr);
        return 2;
    }
    Solver solver(tricks);
    const Tricks taken = solver.value((Cards{1} << (3 * tricks)) - 1, 0, 0, 0, 0);
    std::printf("value %d %d %d\npositions %ld\n", taken[0], taken[1], taken[2], solver.positions);
}
