#include "cli/casino_flags.hpp"
#include "cli/shared_flags.hpp"
#include "whowins/casino.hpp"

namespace whowins::cli {
namespace {

int run_roulette(const Arguments& arguments) {
    read_options(arguments);
    if (arguments.words.empty())
        fail_usage("name a bet", "as in: whowins roulette black, or: whowins roulette split:17,20");
    const auto wheel =
        static_cast<Roulette::Wheel>(read_choice(arguments, "wheel", {"american", "european", "french"}));
    present(solve_roulette({join(arguments.words, " "), wheel, read_amount(arguments, "stake"),
                            read_amount(arguments, "bonus").value_or(0)}),
            arguments);
    return 0;
}

}  // namespace

Command roulette_command() {
    return {"roulette",
            "What a bet is worth",
            {"BET", "BET",
             "red, black, odd, even, low, high, dozen:2, column:1, straight:17, split:17,20, street:4, "
             "corner:1,2,4,5, six-line:1, trio:0,1,2, basket, top-line, first-four, row or snake"},
            with_shared({{"wheel", "american|european|french",
                          "The French one returns half of an even-money stake on zero (default: american)"},
                         {"stake", "AMOUNT", "The amount on the bet: 10, or a symbol such as x"},
                         {"bonus", "AMOUNT", "Paid on top when the bet wins"}},
                        {"explain", "diagram", "report", "verify", "json", "exact"}),
            {"roulette black --stake x --bonus y", "roulette split:17,20 --wheel european --explain"},
            run_roulette};
}

}  // namespace whowins::cli
