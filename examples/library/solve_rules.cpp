#include <iostream>

#include "whowins/solve.hpp"

int main() try {
    const whowins::Solution solution = whowins::solve(whowins::load("pim", {{"n", "10"}}));
    const whowins::Answer answer = solution.answer();
    std::cout << answer.value[0].text() << " by " << answer.move.value_or("no move") << '\n'
              << solution.explanation();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
