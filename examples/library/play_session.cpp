#include <iostream>

#include "whowins/session.hpp"

int main() try {
    whowins::Session game(whowins::load("pim", {{"n", "10"}}));
    game.play("take(1)");  // The opponent replies at once.
    std::cout << game.state()["mistakes"].as<whowins::Facts::List>().at(0)["text"].as<std::string>() << '\n';

    game.undo();
    while (!game.state()["over"].as<bool>()) game.play(game.values().move.value_or(""));
    std::cout << game.state()["text"].as<std::string>();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
