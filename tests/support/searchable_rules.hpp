// Writes random rules that qualify for a search: mazes, boards, and the puzzles and sums made of them.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <vector>

namespace whowins::testing {

class SearchableRules {
public:
    explicit SearchableRules(std::uint64_t seed) : random_(seed) {}

    std::string write() {
        switch (below(8)) {
            case 0: return board();
            case 1: return sliding_board();
            case 2: return maze_of_sums();
            case 3: return maze_alone();
            default: return maze_for_two();
        }
    }

private:
    int below(int count) { return static_cast<int>(random_() % count); }
    std::string one_of(std::initializer_list<const char*> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    /// `doors` lists where each room leads. Unless they may `loop`, that is only onward.
    std::string rooms(bool loops) {
        rooms_ = 3 + below(28);
        std::vector<std::string> lists;
        for (int room = 0; room < rooms_; ++room) {
            std::vector<int> doors(1 + below(4));
            for (int& door : doors)
                door = loops && below(3) > 0 ? below(rooms_) : std::min(rooms_ - 1, room + 1 + below(4));
            lists.push_back(fmt::format("[{}]", fmt::join(doors, ", ")));
        }
        return fmt::format("const doors = [{}]\nstate room: 0..{} = 0\n", fmt::join(lists, ", "), rooms_ - 1);
    }

    /// Doors are numbered, since two may lead to the same room.
    std::string walk(const std::string& guard) {
        return fmt::format(
            "move go(door in 0..3) if door < len(doors[room]) and {}:\n    room = doors[room][door]\n",
            guard);
    }

    std::string maze_for_two() {
        std::string text = rooms(below(4) > 0);
        if (below(4) == 0) text += fmt::format("prefer (room * {}) % 5\n", 1 + below(7));
        text +=
            walk(one_of({"doors[room][door] != room", "room % 7 != 5", "(me == First or room % 5 != 3)"}));
        for (int rules = below(4); rules > 0; --rules) {
            const int room = below(rooms_);
            text += fmt::format("    if room == {}: {}\n", room,
                                one_of({"win", "lose", "draw", "again", "again"}));
        }
        return text + "stuck: " + one_of({"lose", "lose", "win", "draw", "room = (room + 1) % 3"}) + "\n";
    }

    std::string maze_of_sums() {
        std::string text = "zero sum\n" + rooms(false);
        text += walk(fmt::format("room < {}", rooms_ - 1));
        const int factor = 1 + below(9);
        text +=
            fmt::format("    earn(((room * {} + door) % 7 - 3) * {})\n", factor, one_of({"1", "1", "1000"}));
        text += fmt::format("    if room % {} == 0: again\n", 2 + below(6));
        return text + "stuck:\n    earn(" + one_of({"0", "2", "-1"}) + ")\n    end\n";
    }

    std::string maze_alone() {
        std::string text = "players Solver\n" + rooms(true);
        const int goal = 1 + below(rooms_ - 1);
        if (below(2) == 0) text += fmt::format("at_least 1 if room % 7 != 5 and room != {} else 0\n", goal);
        text += walk("room % 7 != 5");
        if (below(2) == 0) {
            text += fmt::format("    if room == {}: win\n    if room == {}: lose\n", goal, below(rooms_));
            return text + "stuck: " + one_of({"lose", "lose", "win"}) + "\n";
        }
        text +=
            fmt::format("    earn(-1 - (room + door) % {})\n    if room == {}: end\n", 1 + below(4), goal);
        return text + "stuck:\n    earn(-" + one_of({"0", "5"}) + ")\n    end\n";
    }

    /// A counter that no move reads pushes the board into later words of the key.
    std::string cells(int count) {
        std::string text;
        for (int words = below(4); words > 0; --words)
            text += fmt::format("state wide{0}: 0..{1} = 7\nmove never{0} if false: wide{0} = 1\n", words,
                                std::int64_t{1} << (48 + below(12)));
        std::vector<std::string> lines(2 + below(4));
        for (std::string& line : lines) {
            const int first = below(count);
            const int step = 1 + below(2);
            line = fmt::format("[{}, {}, {}]", first, (first + step) % count, (first + 2 * step) % count);
        }
        return text +
               fmt::format("const n = {}\nconst lines = [{}]\nstate board: [n] player = none\n", count,
                           fmt::join(lines, ", ")) +
               "def three(p): return any(all(board[c] == p for c in line) for line in lines)\n";
    }

    std::string endings() {
        std::string text = "    if three(me): " + one_of({"win", "win", "win", "lose", "draw"}) + "\n";
        return text + one_of({"", "", "    if three(other): lose\n", "    if board[0] == board[1]: again\n",
                              "    if all(cell != none for cell in board): draw\n",
                              "    if sum(cell == me for cell in board) == 4: win\n"});
    }

    std::string board() {
        std::string text = cells(5 + below(2));
        text += "move mark(c in 0..n - 1) if board[c] == none:\n    board[c] = me\n" + endings();
        return text + "stuck: " + one_of({"draw", "lose", "win"}) + "\n";
    }

    std::string sliding_board() {
        std::string text = cells(5);
        text += "setup:\n    board[0] = First\n    board[3] = Second\n";
        text += "move grow(c in 0..n - 2) if board[c] == none and board[c + 1] == me:\n    board[c] = me\n" +
                endings();
        text += "move slide(c in 0..n - 1) if board[c] == me and board[(c + 1) % n] != me:\n";
        text += "    board[(c + 1) % n], board[c] = me, none\n" + endings();
        return text + "stuck: " + one_of({"lose", "lose", "board[0] = none"}) + "\n";
    }

    std::mt19937_64 random_;
    int rooms_ = 0;
};

}  // namespace whowins::testing
