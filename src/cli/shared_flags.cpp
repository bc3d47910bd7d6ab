#include "cli/shared_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/memory_guard.hpp"
#include "cli/terminal.hpp"
#include "document/handout.hpp"
#include "document/write/writers.hpp"
#include "numbers/parse.hpp"

namespace whowins::cli {
namespace {

std::uint64_t read_size(const std::string& written) {
    std::string text = lower_case(trim(written));
    for (const std::string_view suffix : {"ib", "b"}) {
        if (text.ends_with(suffix)) text.resize(text.size() - suffix.size());
    }
    const std::size_t unit = text.empty() ? std::string::npos : std::string_view("kmgt").find(text.back());
    if (unit != std::string::npos) text.pop_back();
    const Rational bytes = parse_rational(trim(text)).value_or(0) * (std::uint64_t{1} << (10 * (unit + 1)));
    if (bytes < 1 << 20 || bytes > std::uint64_t{1} << 60) {
        fail_usage(fmt::format("--memory needs a size of at least 1M, not '{}'", shorten(written)),
                   "write it as in 512M or 4G");
    }
    return static_cast<std::uint64_t>(bytes.to_double());
}

Report report_format(const std::string& path) {
    const std::string name = lower_case(path);
    if (name.ends_with(".html") || name.ends_with(".htm")) return Report::html;
    if (name.ends_with(".md")) return Report::markdown;
    if (name.ends_with(".tex")) return Report::latex;
    fail_usage(fmt::format("--report cannot tell the format of '{}'", path),
               "end the file's name in .html, .md or .tex");
}

Picture picture_format(const std::string& path) {
    const std::string name = lower_case(path);
    if (name.ends_with(".svg")) return Picture::svg;
    if (name.ends_with(".dot") || name.ends_with(".gv")) return Picture::dot;
    fail_usage(fmt::format("--diagram cannot tell the format of '{}'", path),
               "end the file's name in .svg or .dot");
}

}  // namespace

std::vector<Flag> with_shared(std::vector<Flag> own, std::initializer_list<std::string_view> names) {
    const std::vector<Flag> shared{
        {"from", "game|matrix|tree|nfg|efg", "What the file is, if its name does not tell"},
        {"comma", "pair|decimal|thousands", "What a comma inside a matrix's cell is"},
        {"at", "POSITION", "Start a rules game elsewhere, as in 'stones=12, me=Min'"},
        {"after", "MOVES", "Play these moves of a rules game first, as in 'take(2), take(1)'"},
        {"explain", "", "Show the worked solution"},
        {"diagram", "FILE", "Draw a picture into FILE.svg or FILE.dot"},
        {"report", "FILE", "Write the question, answer and worked solution to FILE.html, .md or .tex"},
        {"verify", "", "Confirm the answer by independent code"},
        {"json", "", "Answer in JSON"},
        {"exact", "", "Exact fractions, whatever they cost"},
        {"approx", "", "Decimals with a proved bound"},
        {"threads", "N", "Use N threads (default: every core)"},
        {"memory", "SIZE", "Stop at SIZE, as in 512M or 4G (default: 75% of RAM)"},
    };
    std::copy_if(shared.begin(), shared.end(), std::back_inserter(own), [&](const Flag& flag) {
        return std::find(names.begin(), names.end(), flag.name) != names.end();
    });
    return own;
}

std::uint64_t read_count(const Arguments& arguments, const std::string& flag, std::uint64_t least,
                         std::uint64_t most) {
    const std::string& written = arguments.flags.at(flag);
    const std::optional<Rational> count = parse_rational(trim(written));
    if (!count || !count->is_whole() || *count < least || *count > most) {
        fail_usage(fmt::format("--{} needs a whole number from {} to {}, not '{}'", flag, least,
                               with_commas(most), shorten(written)));
    }
    return count->numerator().get_ui();
}

std::size_t read_choice(const Arguments& arguments, const std::string& flag, const Strings& names) {
    const std::string given = arguments.value(flag).value_or(names[0]);
    const auto found = std::find(names.begin(), names.end(), lower_case(trim(given)));
    if (found == names.end())
        fail_usage(fmt::format("--{} does not know '{}'", flag, shorten(given)),
                   "choose " + in_words(names, "or"));
    return found - names.begin();
}

Options read_options(const Arguments& arguments) {
    arguments.exclude("exact", "approx");
    if (const auto path = arguments.value("diagram")) picture_format(*path);
    if (const auto path = arguments.value("report")) report_format(*path);
    if (const auto path = arguments.value("table");
        path && !path->empty() && !lower_case(*path).ends_with(".csv")) {
        fail_usage(fmt::format("--table cannot tell the format of '{}'", *path),
                   "end the file's name in .csv");
    }
    for (const char* flag : {"diagram", "report", "table"}) {
        const std::string path = arguments.value(flag).value_or("");
        // A draft that is dropped shows that the folder can be written to. A pipe must be opened only once.
        if (std::error_code unknown; !path.empty() && !std::filesystem::is_fifo(path, unknown))
            const OutputFile trial(path);
    }
    Options options;
    options.precision = arguments.has("exact")    ? Precision::exact
                        : arguments.has("approx") ? Precision::bounded
                                                  : Precision::automatic;
    if (arguments.has("threads"))
        options.limits.threads = static_cast<unsigned>(read_count(arguments, "threads", 1, 1024));
    if (const auto size = arguments.value("memory")) options.limits.memory = read_size(*size);
    arguments.exclude("all", "pure");
    options.equilibria = arguments.has("all")    ? Equilibria::all
                         : arguments.has("pure") ? Equilibria::pure
                                                 : Equilibria::usual;
    options.table = arguments.value("table") == "";
    options.profile = arguments.has("profile");
    options.limits.progress = show_progress;
    options.limits.note = show_note;
    guard_memory(options.limits.memory, arguments.has("json"));
    return options;
}

void require_other_file(const std::string& input, const std::string& output) {
    if (std::error_code unknown; std::filesystem::equivalent(input, output, unknown))
        fail_usage(fmt::format("writing '{}' would replace the game itself", output), "name another file");
}

GameFile read_game(const Arguments& arguments) {
    if (arguments.words.empty())
        fail_usage("name a game: a file, '-' for standard input, or a built-in example",
                   "'whowins examples' lists the built-in games");
    Parameters parameters;
    for (const std::string& word : std::span(arguments.words).subspan(1)) {
        const std::size_t sign = word.find('=');
        if (sign == std::string::npos || sign == 0) {
            fail_usage(fmt::format("expected name=value, found '{}'", shorten(word)),
                       arguments.value("table") == ""
                           ? "the name of a file for --table ends in .csv"
                           : "write it without spaces, or in quotes: n=25 'coins=[3, 1, 2]'");
        }
        const std::string parameter(trim(word.substr(0, sign)));
        if (std::any_of(parameters.begin(), parameters.end(),
                        [&](const auto& given) { return given.first == parameter; })) {
            fail_usage(fmt::format("'{}' is given twice", parameter), "give it once");
        }
        parameters.emplace_back(parameter, word.substr(sign + 1));
    }
    const std::string& name = arguments.words[0];
    if (std::error_code unknown; (name == "nim" || name == "blackjack" || name == "roulette") &&
                                 !std::filesystem::exists(name, unknown))
        fail_usage(fmt::format("'{}' is a command, not a file", name),
                   fmt::format("put it first; 'whowins {} --help' lists its flags", name));
    for (const char* flag : {"diagram", "report", "table"})
        require_other_file(name, arguments.value(flag).value_or(""));
    GameFile file = load(name, std::move(parameters));
    file.at = arguments.value("at");
    file.after = arguments.value("after");
    // The names are in the order of their enumerations, after `automatic`.
    if (arguments.has("from"))
        file.format =
            static_cast<Format>(1 + read_choice(arguments, "from", {"game", "matrix", "nfg", "tree", "efg"}));
    if (arguments.has("comma"))
        file.comma =
            static_cast<Comma>(1 + read_choice(arguments, "comma", {"pair", "decimal", "thousands"}));
    return file;
}

void present(const Solution& solution, const Arguments& arguments) {
    const std::optional<Verification> verification =
        arguments.has("verify") ? std::optional(solution.verify()) : std::nullopt;
    if (const auto path = arguments.value("diagram"))
        write_file(*path, solution.diagram(picture_format(*path)));
    if (const auto path = arguments.value("report"))
        write_file(*path, solution.report(report_format(*path), verification));
    if (const auto path = arguments.value("table"); path && !path->empty()) {
        OutputFile file(*path);
        solution.write_table([&](std::string_view row) { file.write(row); });
        file.commit();
    }
    if (!arguments.has("json")) {
        print(arguments.has("explain") ? solution.explanation(output_style())
                                       : solution.summary(output_style()));
        if (verification)
            print("\n" + write_text(describe(*verification), output_style().width, output_style().colour));
        return;
    }
    Answer answer = solution.answer();
    if (arguments.has("explain")) answer.facts.add("explanation", solution.explanation());
    if (verification) {
        answer.facts.add("verified", verification->unconfirmed.empty())
            .add("confirmed", verification->confirmed)
            .add("unconfirmed", verification->unconfirmed);
    }
    print(answer.json());
}

}  // namespace whowins::cli
