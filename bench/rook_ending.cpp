// King and rook against king on a square board, by retrograde analysis, without symmetry.
// White is to move, with the king on a1 and the rook on b2 against the king on c3.
// Lengths count the moves of both sides. longest_mate is over every position, in White's moves.
// usage: rook_ending SIZE
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

struct Square {
    signed char x, y;
    bool operator==(const Square&) const = default;
    Square operator+(Square step) const {
        return {static_cast<signed char>(x + step.x), static_cast<signed char>(y + step.y)};
    }
};
struct Position {
    Square king, rook, black;
};
constexpr Square steps[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
int n;

bool inside(Square s) { return s.x >= 0 && s.x < n && s.y >= 0 && s.y < n; }
bool near(Square a, Square b) { return std::abs(a.x - b.x) <= 1 && std::abs(a.y - b.y) <= 1; }
long index(Position p) {
    return ((((p.king.x * n + p.king.y) * n + p.rook.x) * n + p.rook.y) * long(n) + p.black.x) * n +
           p.black.y;
}
bool check(Position p) {
    if (p.rook == p.black) return false;
    if (p.rook.x == p.black.x) return p.king.x != p.rook.x || (p.king.y < p.rook.y) == (p.king.y < p.black.y);
    if (p.rook.y == p.black.y) return p.king.y != p.rook.y || (p.king.x < p.rook.x) == (p.king.x < p.black.x);
    return false;
}

int main(int argc, char** argv) {
    n = argc == 2 ? std::atoi(argv[1]) : 0;
    if (n < 3 || n > 30) return std::fputs("usage: rook_ending SIZE (3 to 30)\n", stderr), 2;
    std::vector<Square> squares;
    for (int x = 0; x < n; x++)
        for (int y = 0; y < n; y++)
            squares.push_back({static_cast<signed char>(x), static_cast<signed char>(y)});
    // Black to move: the moves not yet known to lose. White to move: mate in so many, or 0.
    std::vector<unsigned char> ways_out(squares.size() * squares.size() * squares.size()),
        mate_in(ways_out.size());
    std::vector<Position> lost, next;
    for (Square king : squares)
        for (Square rook : squares)
            for (Square black : squares) {
                if (king == rook || rook == black || near(king, black)) continue;
                int moves = 0;
                for (Square step : steps)
                    moves += inside(black + step) && !near(king, black + step) &&
                             !check({king, rook, black + step});
                ways_out[index({king, rook, black})] = moves;
                if (!moves && check({king, rook, black})) lost.push_back({king, rook, black});
            }
    int longest = 0;
    for (int depth = 1; !lost.empty(); depth++, lost.swap(next), next.clear()) {
        const auto won = [&](Position p) {
            if (mate_in[index(p)] || check(p)) return;
            mate_in[index(p)] = longest = depth;
            for (Square step : steps)
                if (const Position q{p.king, p.rook, p.black + step};
                    inside(q.black) && q.black != q.rook && !near(q.king, q.black))
                    if (--ways_out[index(q)] == 0) next.push_back(q);
        };
        for (const auto [king, rook, black] : lost) {
            for (Square step : steps)
                if (const Square from = king + step; inside(from) && from != rook && !near(from, black))
                    won({from, rook, black});
            for (int i = 0; i < 4; i++)
                for (Square from = rook + steps[i]; inside(from) && from != king && from != black;
                     from = from + steps[i])
                    won({king, from, black});
        }
    }
    const int mate = mate_in[index({{0, 0}, {1, 1}, {2, 2}})];
    if (mate)
        std::printf("value 1\nmoves_to_end %d\n", 2 * mate - 1);
    else
        std::puts("value 0.5");
    std::printf("longest_mate %d\n", longest);
}
