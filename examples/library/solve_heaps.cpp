#include <iostream>

#include "whowins/heaps.hpp"

int main() try {
    const whowins::Answer answer =
        whowins::solve_heaps({.heaps = {1000}, .take = "1,5,8", .misere = true}).answer();
    const whowins::Facts& move = answer.facts["winning_moves"].as<whowins::Facts::List>().at(0);
    std::cout << answer.facts["outcome"].as<std::string>() << ": take " << move["take"].as<std::string>()
              << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
