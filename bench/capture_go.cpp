// The game of capture-go.game, on bitboards. Values every reachable position, with its distance from the end,
// and prints the first player's result.
// usage: capture_go [ROWS COLUMNS]
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using Cells = std::uint32_t;

class Solver {
public:
    Solver(int rows, int columns) : columns_(columns), all_((Cells{1} << (rows * columns)) - 1) {
        for (int row = 0; row < rows; ++row) first_column_ |= Cells{1} << (row * columns);
        std::size_t boards = 1;
        for (int cell = 0; cell < rows * columns; ++cell, boards *= 3) powers_.push_back(boards);
        scores_.resize(boards);
    }

    // For the mover: `win` less the moves to a win, or the negative of that for a loss. `index` is the board
    // in base 3, and `digit` is the mover's stone.
    int score(Cells own, Cells enemy, std::size_t index, std::size_t digit) {
        if (scores_[index] != 0) return scores_[index];
        ++positions;
        int best = -win;
        const Cells empty = all_ & ~(own | enemy);
        for (Cells left = empty; left != 0; left &= left - 1) {
            const Cells stone = left & -left;
            int found = best;
            if (breathing(enemy, empty ^ stone) != enemy) {
                found = win - 1;
            } else if ((breathing(own | stone, empty ^ stone) & stone) != 0) {
                found = -score(enemy, own | stone, index + digit * powers_[__builtin_ctz(stone)], 3 - digit);
                found += found > 0 ? -1 : 1;
            }
            if (found > best) best = found;
        }
        scores_[index] = static_cast<std::int8_t>(best);
        return best;
    }

    static constexpr int win = 100;
    long positions = 0;

private:
    [[nodiscard]] Cells around(Cells cells) const {
        return (cells << columns_) | (cells >> columns_) | ((cells << 1) & ~first_column_) |
               ((cells & ~first_column_) >> 1);
    }

    [[nodiscard]] Cells breathing(Cells stones, Cells empty) const {
        Cells found = around(empty) & stones;
        for (Cells before = 0; found != before; found |= around(found) & stones) before = found;
        return found;
    }

    int columns_;
    Cells all_;
    Cells first_column_ = 0;
    std::vector<std::size_t> powers_;
    std::vector<std::int8_t> scores_;
};

}  // namespace

int main(int argc, char** argv) {
    const int rows = argc > 2 ? std::atoi(argv[1]) : 3;
    const int columns = argc > 2 ? std::atoi(argv[2]) : 5;
    if (rows < 1 || columns < 1 || rows > 18 || columns > 18 || rows * columns > 18) {
        std::fputs("usage: capture_go [ROWS COLUMNS], with at most 18 cells\n", stderr);
        return 2;
    }
    Solver solver(rows, columns);
    const int score = solver.score(0, 0, 0, 1);
    std::printf("value %d\nmoves %d\npositions %ld\n", score > 0 ? 1 : 0, Solver::win - std::abs(score),
                solver.positions);
}
