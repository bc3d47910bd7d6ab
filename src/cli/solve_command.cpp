#include "api/format.hpp"
#include "cli/shared_flags.hpp"

namespace whowins::cli {

Command solve_command() {
    return {"solve",
            "Who wins, with what payoff, and how",
            {"GAME", "GAME [name=value ...]",
             "A file, - for standard input, or a built-in example; then any name=value"},
            with_shared({{"all", "", "Every extreme equilibrium of a matrix, or every pure one of a tree"},
                         {"pure", "", "Only the pure equilibria of a matrix"},
                         {"table", "[FILE.csv]",
                          "List every position of a rules game, or write that list or a sweep to a file"},
                         {"profile", "", "Say how a rules game was run, and what slowed it"}},
                        {"from", "at", "after", "comma", "explain", "diagram", "report", "verify", "json",
                         "exact", "approx", "threads", "memory"}),
            {"solve tic-tac-toe", "solve last-marble red=10 blue=12 removed=4 --explain", "solve pim n=1..20",
             "solve pim --after 'take(2), take(1)'", "solve pim n=4 --diagram pim.svg",
             "solve battle-of-the-sexes --explain", "solve kuhn-poker", "solve coupon x=10 y=5"},
            [](const Arguments& arguments) {
                const Options options = read_options(arguments);
                const GameFile file = read_game(arguments);
                // The library would learn of a table for a file only after solving.
                if (arguments.has("table") && !options.table) {
                    Watch watch(options.limits);
                    OpenFile(file, watch).refuse_table(true);
                }
                present(solve(file, options), arguments);
                return 0;
            }};
}

}  // namespace whowins::cli
