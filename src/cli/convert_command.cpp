#include <fmt/core.h>

#include "cli/shared_flags.hpp"
#include "cli/terminal.hpp"

namespace whowins::cli {
namespace {

int run(const Arguments& arguments) {
    if (arguments.words.size() != 2)
        fail_usage("name the game to read and the file to write", "as in: whowins convert game.csv game.nfg");
    const std::string& path = arguments.words[1];
    const bool is_nfg = lower_case(path).ends_with(".nfg");
    if (!is_nfg && !lower_case(path).ends_with(".csv"))
        fail_usage(fmt::format("cannot tell the format of '{}'", path),
                   "end the file's name in .csv or .nfg");
    const Limits limits = read_options(arguments).limits;
    write_file(path, convert(read_game({{arguments.words[0]}, arguments.flags}),
                             is_nfg ? Format::nfg : Format::matrix, limits));
    return 0;
}

}  // namespace

Command convert_command() {
    return {"convert",
            "Write a game in another file format",
            {"FILES", "IN OUT", "The game to read, and the .csv or .nfg file to write"},
            with_shared({}, {"from", "comma", "memory"}),
            {"convert battle-of-the-sexes battle.nfg", "convert game.nfg game.csv"},
            run};
}

}  // namespace whowins::cli
