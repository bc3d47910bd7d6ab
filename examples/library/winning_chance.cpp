// usage: winning_chance RED BLUE REMOVED
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>

#include "last_marble.hpp"

int main(int count, char** words) {
    try {
        if (count != 4) throw std::invalid_argument("usage: winning_chance RED BLUE REMOVED");
        const double chance =
            LastMarble().winningChance(std::stoi(words[1]), std::stoi(words[2]), std::stoi(words[3]));
        std::cout << std::setprecision(10) << chance << '\n';
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}
