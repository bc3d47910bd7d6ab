#include <iostream>

#include "whowins/casino.hpp"

int main() try {
    const whowins::Answer hand =
        whowins::solve_blackjack({.hand = "10,7", .dealer = "10", .shoe = "6,6,6,8,8", .stake = 10}).answer();
    std::cout << hand.move.value_or("no move") << ": " << hand.value[0].text() << '\n';

    const whowins::Roulette coupon{
        .bet = "black", .stake = whowins::Number::symbol("x"), .bonus = whowins::Number::symbol("y")};
    std::cout << whowins::solve_roulette(coupon).answer().value[0].text() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
