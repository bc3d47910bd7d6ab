#include "cli/shared_flags.hpp"

namespace whowins::cli {

Command check_command() {
    return {"check",
            "Grade a strategy",
            {"GAME", "GAME [name=value ...]",
             "A matrix or a tree, as a file or a built-in example; then any name=value"},
            with_shared({{"strategy", "MIX|FILE",
                          "For a matrix, 1/2,1/2 for the row player or '1/2,1/2; 1/3,2/3' for everyone; "
                          "for a tree, a JSON file shaped like the 'strategies' of solve --json"}},
                        {"from", "comma", "explain", "report", "verify", "json", "threads", "memory"}),
            {"check battle-of-the-sexes --strategy '3/5,2/5; 2/5,3/5'",
             "check kuhn-poker --strategy mine.json --explain"},
            [](const Arguments& arguments) {
                const Limits limits = read_options(arguments).limits;
                const GameFile game = read_game(arguments);
                if (!arguments.has("strategy"))
                    fail_usage(
                        "'check' needs the strategy to grade",
                        "give a matrix's as in --strategy 1/2,1/2, and a tree's as in --strategy mine.json");
                const Solution grade = check_strategy(game, *arguments.value("strategy"), limits);
                present(grade, arguments);
                return grade.answer().facts["optimal"].as<bool>() ? 0 : 1;
            }};
}

}  // namespace whowins::cli
