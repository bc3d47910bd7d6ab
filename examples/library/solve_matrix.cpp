#include <iostream>

#include "whowins/solve.hpp"

int main() try {
    using List = whowins::Facts::List;
    const whowins::Answer answer = whowins::solve({"game.csv", "3,-1\n-2,1\n"}).answer();
    const whowins::Facts& equilibrium = answer.facts["equilibria"].as<List>().at(0);
    std::cout << answer.value[0].text() << " by";
    for (const whowins::Facts& probability : equilibrium["strategies"].as<List>().at(0).as<List>())
        std::cout << ' ' << probability.as<whowins::Number>().text();
    std::cout << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
