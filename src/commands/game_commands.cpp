// The commands whose words name a game: solve, stats, play, check, convert and examples.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "api/entries.hpp"
#include "api/format.hpp"
#include "api/method.hpp"
#include "commands/call.hpp"
#include "commands/describe.hpp"
#include "document/write/writers.hpp"

namespace whowins::commands {
namespace {

void require_other_file(const Files& files, const std::string& input, const std::string& output) {
    if (files.is_same(input, output))
        fail_usage(fmt::format("writing '{}' would replace the input itself", output), "name another file");
}

Parameters read_parameters(const Call& call, std::span<const std::string> words) {
    Parameters parameters;
    for (const std::string& word : words) {
        const std::size_t sign = word.find('=');
        if (sign == std::string::npos || sign == 0) {
            fail_usage(fmt::format("expected name=value, found '{}'", shorten(word)),
                       call.text("table") == ""
                           ? "the name of a file for --table ends in .csv"
                           : "write it without spaces, or in quotes: n=25 'coins=[3, 1, 2]'");
        }
        const std::string name(trim(word.substr(0, sign)));
        if (std::ranges::count(parameters, name, &Parameters::value_type::first) > 0)
            fail_usage(fmt::format("'{}' is given twice", name), "give it once");
        parameters.emplace_back(name, word.substr(sign + 1));
    }
    return parameters;
}

std::string read_parameter_file(Call& call, const std::string& name) {
    constexpr std::size_t most_bytes = 16 << 20;
    for (const std::string& output : call.outputs()) require_other_file(call.files(), name, output);
    std::optional<std::string> text = call.files().read(name, most_bytes);
    if (!text)
        fail_usage(fmt::format("there is no file '{}'", shorten(name, 200)),
                   "@FILE reads a parameter's value from a file");
    return std::move(*text);
}

/// GAME [name=value ...], and the options that say how to read it.
GameFile read_game(Call& call, const Strings& words) {
    if (call.request.game)
        fail_usage(fmt::format("'{}' needs a game's text, not a game written in code", call.command.name));
    if (words.empty())
        fail_usage("name a game: a file, '-' for standard input, or a built-in example",
                   "'whowins examples' lists the built-in games");
    Parameters parameters = read_parameters(call, std::span(words).subspan(1));
    const std::string& name = words[0];
    if ((name == "nim" || name == "blackjack" || name == "roulette") && !call.files().has(name))
        fail_usage(fmt::format("'{}' is a command, not a file", name),
                   fmt::format("put it first; 'whowins {} --help' lists its flags", name));
    for (const std::string& output : call.outputs()) require_other_file(call.files(), name, output);
    for (auto& [parameter, value] : parameters) {
        if (value.starts_with('@')) value += '\n' + read_parameter_file(call, value.substr(1));
    }
    GameFile file = load(name, std::move(parameters), call.files());
    call.read("from", file.format);
    call.read("comma", file.comma);
    call.read("names", file.names);
    call.read("symmetry", file.symmetry);
    file.sheet = call.text("sheet");
    file.rescale = call.has("rescale");
    file.at = call.text("at");
    file.after = call.text("after");
    return file;
}

/// Whether the game is written in code. It is then solved as rules are, but there is no text to read.
bool has_coded_game(const Call& call) {
    if (!call.request.game) return false;
    if (!call.request.words.empty())
        fail_usage(
            fmt::format("'{}' does not apply to a game written in code", shorten(call.request.words[0])));
    for (const Option& option : call.command.options) {
        const bool is_for_rules =
            option.applies.empty() || std::ranges::count(option.applies, Format::game) > 0;
        const bool reads_text = option.name == "from" || option.name == "at" || option.name == "after" ||
                                option.name == "symmetry" || option.name == "estimate";
        refuse_flag(call.has(option.name) && (reads_text || !is_for_rules), option.name,
                    "a game written in code");
    }
    return true;
}

const Option& converted_file() {
    static const Option option{
        .name = "",
        .help = "",
        .choices = {
            {".csv", Format::matrix}, {".nfg", Format::nfg}, {".tree", Format::tree}, {".efg", Format::efg}}};
    return option;
}

/// Takes OUT from among the parameters, which may stand on either side of it. Its name may hold '=' too.
std::string take_output(Strings& words) {
    const auto has_extension = [](const std::string& word) {
        return std::ranges::any_of(converted_file().choices, [&](const Choice& extension) {
            return lower_case(word).ends_with(extension.name);
        });
    };
    const auto is_no_parameter = [](const std::string& word) { return word.find('=') == std::string::npos; };
    auto output = std::find_if(words.begin() + 1, words.end(), has_extension);
    if (output == words.end()) output = std::find_if(words.begin() + 1, words.end() - 1, is_no_parameter);
    std::string path = std::move(*output);
    words.erase(output);
    return path;
}

Facts facts_of(const Example& example) {
    return Facts()
        .add("name", std::string(example.name))
        .add("file", std::string(example.file))
        .add("about", example.about);
}

}  // namespace

GameFile read_game(Call& call) { return read_game(call, call.request.words); }

Parameters parameters_of(const Request& request, const Limits& limits) {
    Call call(request, limits);
    return request.game ? Parameters() : whowins::parameters_of(read_game(call, request.words), call.limits);
}

void answer_solve(Call& call) {
    Options options{.precision = call.precision(),
                    .limits = call.limits,
                    .equilibria = call.has("all")    ? Equilibria::all
                                  : call.has("pure") ? Equilibria::pure
                                                     : Equilibria::usual,
                    .table = call.text("table") == "",
                    .profile = call.has("profile"),
                    .gap = call.gap(),
                    .method = call.choice<Method>("method").value_or(Method::automatic),
                    .proof = call.choice<Proof>("prove"),
                    .solution_concept = call.choice<Concept>("concept").value_or(Concept::usual),
                    .player = call.text("as"),
                    .disagreement = call.text("disagreement"),
                    .alpha_beta = call.has("right-to-left") ? AlphaBeta::right_to_left
                                  : call.has("alpha-beta")  ? AlphaBeta::left_to_right
                                                            : AlphaBeta::off,
                    .depth = call.choice<std::uint32_t>("depth"),
                    .estimate = call.text("estimate"),
                    .only_best = call.has("only-best"),
                    .distribution = call.has("distribution"),
                    .save = call.text("save"),
                    .scratch = call.text("scratch")};
    const bool draws = call.has("diagram") || call.has("report") || call.request.may_draw_later;
    if (!draws && options.only_best)
        throw misuse("only-best", "--only-best applies only to a picture",
                     "add --diagram FILE.svg, or --report FILE");
    if (!draws && options.depth && !options.estimate)
        throw misuse("depth", "--depth applies only to a picture or an estimate",
                     "add --diagram FILE.svg, --report FILE or --estimate EXPR");
    if (has_coded_game(call)) return present(call, solve(call.request.game, options));
    const GameFile file = read_game(call, call.request.words);
    // The library does not know what will be asked of its solution.
    for (const char* flag : {"table", "diagram"}) {
        if (!call.has(flag)) continue;
        MethodChoice(options).need_every_position(true, flag);
        options.method = Method::all;
    }
    // The library would learn of a table for a file only after solving.
    if (call.has("table") && !options.table) {
        Watch watch(call.limits);
        OpenFile(file, watch).refuse_table(true);
    }
    present(call, solve(file, options, call.files(), call.request.team));
}

void answer_stats(Call& call) {
    present(call, has_coded_game(call) ? stats(call.request.game, call.limits)
                                       : stats(read_game(call, call.request.words), call.limits));
}

void answer_play(Call& call) {
    const Strings& words = call.request.words;
    if (!words.empty() && words[0] == "-")
        fail_usage("'play' reads your moves from standard input, so the game cannot come from there",
                   "save it in a file");
    call.reply.session = has_coded_game(call) ? Session(call.request.game, play_options(call))
                                              : Session(read_game(call, words), play_options(call));
}

void answer_check(Call& call) {
    const GameFile file = read_game(call, call.request.words);
    const std::optional<std::string> strategy = call.text("strategy");
    if (!strategy)
        throw misuse("strategy", "'check' needs the strategy to grade",
                     "give a matrix's as in --strategy 1/2,1/2, a tree's as in --strategy mine.json, and one "
                     "for rules as in --strategy 'take(1)'");
    for (const std::string& output : call.outputs()) require_other_file(call.files(), *strategy, output);
    const Solution grade = check_strategy(file, *strategy, call.limits, call.files());
    present(call, grade);
    call.reply.status = grade.answer().facts["optimal"].as<bool>() ? 0 : 1;
}

void answer_convert(Call& call) {
    Strings words = call.request.words;
    if (words.size() < 2)
        fail_usage("name the game to read and the file to write", "as in: whowins convert game.csv game.nfg");
    const std::string path = take_output(words);
    const auto format = static_cast<Format>(read_extension(converted_file(), path, "'convert'"));
    require_other_file(call.files(), words[0], path);
    write_file(call.files(), path, convert(read_game(call, words), format, call.limits, call.reply.warnings));
}

void answer_examples(Call& call) {
    const Strings& words = call.request.words;
    if (words.size() > 1) fail_usage("name one example at most");
    Answer answer{"examples"};
    if (words.empty()) {
        Facts::List listed;
        for (const Example& example : examples()) listed.push_back(facts_of(example));
        answer.facts.add("examples", std::move(listed));
        call.reply.text = list_examples(call.request.style.width);
    } else if (const Example* example = find_example(words[0])) {
        call.reply.text = example->text;
        answer.facts = facts_of(*example).add("text", call.reply.text);
    } else {
        const std::string near = suggest(words[0], example_names());
        fail_usage(fmt::format("there is no built-in example '{}'", shorten(words[0])),
                   near.empty() ? "'whowins examples' lists them" : near);
    }
    if (call.has("json")) reply_in_json(call.reply, record_of(answer));
}

}  // namespace whowins::commands
