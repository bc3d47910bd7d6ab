#include <fmt/format.h>

#include "cli/shared_flags.hpp"
#include "cli/terminal.hpp"

namespace whowins::cli {
namespace {

Format format_of(const std::string& path) {
    for (const auto& [extension, format] : {std::pair{".csv", Format::matrix},
                                            {".nfg", Format::nfg},
                                            {".tree", Format::tree},
                                            {".efg", Format::efg}}) {
        if (lower_case(path).ends_with(extension)) return format;
    }
    fail_usage(fmt::format("cannot tell the format of '{}'", path),
               "end the file's name in .csv, .nfg, .tree or .efg");
}

int run_convert(const Arguments& arguments) {
    Arguments input = arguments;
    if (input.words.size() < 2)
        fail_usage("name the game to read and the file to write", "as in: whowins convert game.csv game.nfg");
    // Parameters may stand before or after the file to write.
    const bool comes_second = input.words[1].find('=') == std::string::npos;
    const auto output = comes_second ? input.words.begin() + 1 : input.words.end() - 1;
    const std::string path = *output;
    input.words.erase(output);
    const Format format = format_of(path);
    require_other_file(input.words[0], path);
    const Limits limits = read_options(arguments).limits;
    write_file(path, convert(read_game(input), format, limits));
    return 0;
}

}  // namespace

Command convert_command() {
    return {"convert",
            "Write a game in another file format",
            {"FILES", "IN OUT [name=value ...]",
             "The game to read, and the .csv, .nfg, .tree or .efg file to write"},
            with_shared({}, {"from", "at", "after", "comma", "memory"}),
            {"convert battle-of-the-sexes battle.nfg", "convert kuhn-poker kuhn.efg",
             "convert entry entry.csv", "convert pim pim.tree n=5"},
            run_convert};
}

}  // namespace whowins::cli
