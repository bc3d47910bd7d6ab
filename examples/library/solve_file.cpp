// Loads a rules file or a built-in example, and prints each player's value.
// usage: solve_file [FILE]
#include <cstddef>
#include <iostream>

#include "whowins/solve.hpp"

int main(int count, char** words) {
    try {
        const whowins::GameFile file =
            count > 1 ? whowins::load(words[1]) : whowins::load("pim", {{"n", "25"}});
        const whowins::Answer answer = whowins::solve(file).answer();
        for (std::size_t player = 0; player < answer.value.size(); ++player)
            std::cout << answer.players[player] << ": " << answer.value[player].text() << '\n';
        if (answer.move) std::cout << "Play " << *answer.move << '\n';
    } catch (const whowins::Error& error) {
        std::cerr << error.text();
        return static_cast<int>(error.code);
    }
}
