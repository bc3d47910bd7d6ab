#include "api/play.hpp"
#include "cli/keyboard.hpp"
#include "cli/shared_flags.hpp"

namespace whowins::cli {

Command play_command() {
    return {"play",
            "Play against the solution",
            {"GAME", "GAME [name=value ...]",
             "Rules or a tree, as a file or a built-in example; then any name=value"},
            with_shared(play_flags(), {"from", "at", "after", "exact", "approx", "threads", "memory"}),
            {"play tic-tac-toe", "play pim n=21 --as Min", "play kuhn-poker --seed 7"},
            [](const Arguments& arguments) {
                const Options options = read_options(arguments);
                if (!arguments.words.empty() && arguments.words[0] == "-")
                    fail_usage(
                        "'play' reads your moves from standard input, so the game cannot come from there",
                        "save it in a file");
                Watch watch(options.limits);
                play_at_keyboard(*open_match(read_game(arguments), options.precision, watch), arguments);
                return 0;
            }};
}

}  // namespace whowins::cli
