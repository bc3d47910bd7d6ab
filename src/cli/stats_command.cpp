#include "cli/shared_flags.hpp"

namespace whowins::cli {

Command stats_command() {
    return {"stats",
            "Positions, branching factor and depth",
            {"GAME", "GAME [name=value ...]",
             "A file, - for standard input, or a built-in example; then any name=value"},
            with_shared({}, {"from", "at", "after", "report", "verify", "json", "threads", "memory"}),
            {"stats pim-colours", "stats connect-four columns=5 rows=4 --json"},
            [](const Arguments& arguments) {
                const Limits limits = read_options(arguments).limits;
                present(stats(read_game(arguments), limits), arguments);
                return 0;
            }};
}

}  // namespace whowins::cli
