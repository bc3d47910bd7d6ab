// 2048 on a small board: the chance of making the goal tile. No use is made of symmetry.
// usage: twenty_forty_eight ROWS COLUMNS GOAL
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <vector>

using Board = std::array<unsigned char, 16>;  // exponents; 0 is an empty cell
int rows, columns, cells, top;
long place[17];                        // a board's index is its cells as digits in base `top`
std::vector<double> to_slide, to_add;  // -1 until known

double add_tile(Board board, long index);

double slide(const Board& board, long index) {
    if (to_slide[index] >= 0) return to_slide[index];
    const struct {
        int first, along, length, across, lines;
    } ways[] = {{0, 1, columns, columns, rows},
                {columns - 1, -1, columns, columns, rows},
                {0, columns, rows, 1, columns},
                {cells - columns, -columns, rows, 1, columns}};
    double best = 0;
    for (const auto& way : ways) {
        Board next{};
        long after = 0;
        bool won = false;
        for (int line = 0; line < way.lines; line++) {
            int from = way.first + line * way.across, to = from - way.along, last = 0;
            for (int i = 0; i < way.length; i++, from += way.along) {
                const int tile = board[from];
                if (!tile) continue;
                if (tile == last)
                    won |= ++next[to] == top, after += place[to], last = 0;
                else
                    to += way.along, next[to] = last = tile, after += tile * place[to];
            }
        }
        if (won)
            best = 1;
        else if (after != index)
            best = std::max(best, add_tile(next, after));
    }
    return to_slide[index] = best;
}

template <class Then>
double mean_with_new_tile(Board board, long index, Then then) {
    double sum = 0;
    int empty = 0;
    for (int i = 0; i < cells; i++)
        if (!board[i]) {
            board[i] = 1, sum += 0.9 * then(board, index + place[i]);
            board[i] = 2, sum += 0.1 * then(board, index + 2 * place[i]);
            board[i] = 0, empty++;
        }
    return sum / empty;
}

double add_tile(Board board, long index) {
    return to_add[index] >= 0 ? to_add[index] : to_add[index] = mean_with_new_tile(board, index, slide);
}

int main(int argc, char** argv) {
    if (argc == 4)
        rows = std::atoi(argv[1]), columns = std::atoi(argv[2]),
        top = std::countr_zero(unsigned(std::atoi(argv[3])));
    cells = rows * columns;
    if (cells < 2 || cells > 16 || top < 3)
        return std::fputs("usage: twenty_forty_eight ROWS COLUMNS GOAL\n", stderr), 2;
    place[0] = 1;
    for (int i = 0; i < cells; i++) place[i + 1] = place[i] * top;
    to_slide.assign(place[cells], -1), to_add = to_slide;
    std::printf("value %.12f\n", mean_with_new_tile({}, 0, [](const Board& board, long index) {
                    return mean_with_new_tile(board, index, slide);
                }));
}
