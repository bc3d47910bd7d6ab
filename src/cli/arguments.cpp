#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>

#include "cli/command.hpp"
#include "cli/help.hpp"
#include "cli/terminal.hpp"
#include "whowins/solve.hpp"

namespace whowins::cli {
namespace {

void declare_flags(const Command& command, CLI::App& app, Arguments& arguments) {
    if (!command.words.name.empty()) app.add_option(command.words.name, arguments.words);
    for (const Flag& flag : command.flags) {
        if (flag.value.empty()) {
            app.add_flag_callback("--" + flag.name, [&] { arguments.flags[flag.name]; })
                ->disable_flag_override();
        } else {
            app.add_option_function<std::string>(
                "--" + flag.name, [&](const std::string& value) { arguments.flags[flag.name] = value; });
        }
    }
    app.allow_extras();
}

[[noreturn]] void fail_extra(const Command& command, const std::string& extra) {
    if (!extra.starts_with('-'))
        fail_usage(fmt::format("'{}' belongs to no flag of '{}'", shorten(extra), command.name),
                   "a list has commas and no spaces, as in 10,6");
    Strings known;
    for (const Flag& flag : command.flags) known.push_back("--" + flag.name);
    const std::string word = extra.substr(0, extra.find('='));
    const std::string near = suggest(word, known);
    fail_usage(fmt::format("'{}' is not a flag of '{}'", shorten(word), command.name),
               near.empty() ? fmt::format("'whowins {} --help' lists its flags", command.name) : near);
}

/// Throws in our own words for the mistakes that CLI11 reports in its own.
void explain_misuse(const Command& command, const Strings& words) {
    for (const Flag& flag : command.flags) {
        const std::string name = "--" + flag.name;
        const auto is_joined = [&](const std::string& word) { return word.starts_with(name + "="); };
        const auto joined = std::count_if(words.begin(), words.end(), is_joined);
        if (flag.value.empty()) {
            if (joined > 0) fail_usage(name + " takes no value", "give it alone, or leave it out");
            continue;
        }
        if (words.back() == name || words.back() == name + "=")
            fail_usage(name + " needs a value", fmt::format("write {} {}", name, flag.value));
        if (joined + std::count(words.begin(), words.end(), name) > 1)
            fail_usage(name + " is given twice", "give it once");
    }
}

/// An optional value is told from the next argument by its file extension. Where it is left out, this gives
/// "".
Strings with_empty_values(const Command& command, const Strings& words) {
    Strings filled;
    for (std::size_t index = 0; index < words.size(); ++index) {
        filled.push_back(words[index]);
        for (const Flag& flag : command.flags) {
            if (!flag.is_optional() || words[index] != "--" + flag.name) continue;
            const std::size_t dot = flag.value.find('.');
            const std::string extension = flag.value.substr(dot, flag.value.size() - dot - 1);
            if (index + 1 == words.size() || !lower_case(words[index + 1]).ends_with(extension))
                filled.emplace_back();
        }
    }
    return filled;
}

int run(const Command& command, const Strings& words) {
    Arguments arguments;
    CLI::App app(command.about, "whowins " + command.name);
    declare_flags(command, app, arguments);
    try {
        app.parse(Strings(words.rbegin(), words.rend() - 1));
    } catch (const CLI::CallForHelp&) {
        print(help_for(command));
        return 0;
    } catch (const CLI::ParseError& error) {
        explain_misuse(command, words);
        fail_usage(error.what(), fmt::format("see 'whowins {} --help'", command.name));
    }
    for (const std::string& extra : app.remaining()) {
        if (extra != "--") fail_extra(command, extra);
    }
    return command.run(arguments);
}

}  // namespace

void fail_usage(std::string message, std::string hint) {
    throw Error(ErrorCode::bad_input, std::move(message), std::move(hint));
}

void Arguments::exclude(const std::string& first, const std::string& second) const {
    if (has(first) && has(second))
        fail_usage(fmt::format("--{} and --{} do not go together", first, second), "choose one");
}

int dispatch(const std::vector<Command>& commands, const Strings& arguments) {
    if (arguments.empty())
        fail_usage("no command was given", "try 'whowins solve tic-tac-toe', or 'whowins --help'");
    const bool asks_help = arguments[0] == "help" && arguments.size() > 1;
    const std::string& name = arguments[asks_help ? 1 : 0];
    if (name == "--help" || name == "-h" || name == "help" || name == "--version") {
        print(name == "--version" ? "whowins " WHOWINS_VERSION "\n" : help_for(commands));
        return 0;
    }
    Strings names;
    for (const Command& command : commands) {
        if (command.name == name)
            return run(command, asks_help ? Strings{name, "--help"} : with_empty_values(command, arguments));
        names.push_back(command.name);
    }
    const auto is_named = [&](const Example& example) { return example.name == name; };
    std::error_code unknown;
    const bool is_game = std::filesystem::is_regular_file(name, unknown) ||
                         std::any_of(examples().begin(), examples().end(), is_named);
    const std::string near =
        is_game ? fmt::format("did you mean 'whowins solve {}'?", name) : suggest(name, names);
    fail_usage(fmt::format("'{}' is not a command", shorten(name)),
               near.empty() ? "the command comes first: " + in_words(names, "or") : near);
}

}  // namespace whowins::cli
