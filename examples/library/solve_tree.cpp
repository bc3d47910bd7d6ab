#include <iostream>

#include "whowins/solve.hpp"

int main() try {
    const whowins::Solution solution = whowins::solve({"insurance.tree", R"(
players Player
symbols x
chance
  4/13 ten: 2x
  else other: -x
)"});
    std::cout << solution.answer().value[0].text() << '\n' << solution.diagram(whowins::Picture::dot);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
