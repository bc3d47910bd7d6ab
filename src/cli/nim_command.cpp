#include <fmt/format.h>

#include "api/play.hpp"
#include "cli/keyboard.hpp"
#include "cli/shared_flags.hpp"
#include "numbers/parse.hpp"
#include "whowins/heaps.hpp"

namespace whowins::cli {
namespace {

mpz_class read_heap(const std::string& word) {
    const std::optional<Rational> size = parse_rational(trim(word));
    if (!size || !size->is_whole() || size->sign() < 0) {
        fail_usage(
            fmt::format("a heap is a whole number from 0 up, not '{}'", shorten(word)),
            word.find("..") != std::string::npos ? "--up-to N lists the heaps from 0 to N"
            : word.ends_with(',')
                ? "heaps are separated by spaces alone, and amounts to take by commas alone: nim 10 12 "
                  "--take 1,2,3"
                : "write each heap as one number without commas, as in: nim 3 1000 10^18");
    }
    return size->numerator();
}

int run_nim(const Arguments& arguments) {
    HeapOptions options{.stream_table = !arguments.value("table").value_or("").empty(),
                        .limits = read_options(arguments).limits};
    HeapGame game{{},
                  arguments.value("take"),
                  arguments.value("octal"),
                  arguments.value("rule"),
                  arguments.has("misere")};
    for (const std::string& word : arguments.words) game.heaps.push_back(read_heap(word));
    for (const char* flag : {"search", "up-to", "table", "explain", "diagram"})
        arguments.exclude("stats", flag);
    if (arguments.has("table") && !arguments.has("up-to"))
        fail_usage("--table needs its last heap", "give --up-to N");
    constexpr std::uint64_t any_count = std::uint64_t{1} << 63;
    if (arguments.has("search")) options.search = read_count(arguments, "search", 0, any_count);
    if (arguments.has("up-to")) options.up_to = read_count(arguments, "up-to", 0, any_count);
    for (const char* flag : {"stats", "up-to", "table", "explain", "diagram", "report", "verify", "json"})
        arguments.exclude("play", flag);
    for (const std::string flag : {"as", "seed"}) {
        if (arguments.has(flag) && !arguments.has("play"))
            fail_usage("--" + flag + " applies only with --play", "add --play");
    }
    if (arguments.has("play")) {
        Watch watch(options.limits);
        play_at_keyboard(*open_match(game, options, watch), arguments);
        return 0;
    }
    present(arguments.has("stats") ? stats_of_heaps(game, options.limits) : solve_heaps(game, options),
            arguments);
    return 0;
}

}  // namespace

Command nim_command() {
    return {"nim",
            "Take-away games of any size",
            {"HEAP", "[HEAP ...]", "Sizes such as 12 or 10^100; with none, the answer is the rule's pattern"},
            with_shared({{"take", "AMOUNTS", "What a move may take: 1,5,8 or 1..3 (default: any amount)"},
                         {"octal", "CODE", "An octal game, such as 0.77"},
                         {"rule", "NAME",
                          "kayles, dawsons-chess, dawsons-kayles, officers, treblecross, grundy or squares"},
                         {"misere", "", "Whoever moves last loses"},
                         {"search", "N", "Compute N heaps while looking for a period"},
                         {"up-to", "N", "List the heaps from 0 to N"},
                         {"table", "FILE", "Write that list to FILE.csv instead"},
                         {"play", "", "Play against the solution"},
                         {"as", "PLAYER", "With --play, your side: First (the default) or Second"},
                         {"seed", "N", "With --play; as in 'play', though heaps leave nothing to chance"},
                         {"stats", "", "Count positions, branching factor and depth"}},
                        {"explain", "diagram", "report", "verify", "json", "threads", "memory"}),
            {"nim 1000 --take 1,5,8 --misere", "nim 3 4 5 --explain",
             "nim --rule kayles --up-to 100 --diagram kayles.svg"},
            run_nim};
}

}  // namespace whowins::cli
