// Tells flags, their values and plain words apart. What they mean is left to `commands/`.
#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>

#include "commands/describe.hpp"

namespace whowins::cli {
namespace {

using commands::Command;
using commands::Option;
using commands::Request;

[[noreturn]] void fail(std::string message, std::string hint) {
    throw Error(ErrorCode::bad_input, std::move(message), std::move(hint));
}

/// A value that may be left out is told from the next argument by its extension. Where it is, this gives "".
Strings with_empty_values(const Command& command, const Strings& words) {
    Strings filled;
    for (std::size_t index = 0; index < words.size(); ++index) {
        filled.push_back(words[index]);
        for (const Option& option : command.options) {
            if (!option.value.starts_with('[') || words[index] != fmt::format("--{}", option.name)) continue;
            const bool is_last = index + 1 == words.size();
            if (is_last || !lower_case(words[index + 1]).ends_with(option.choices[0].name))
                filled.emplace_back();
        }
    }
    return filled;
}

/// Throws in our own words for the mistakes that CLI11 reports in its own.
void explain_misuse(const Command& command, const Strings& words) {
    for (const Option& option : command.options) {
        const std::string name = fmt::format("--{}", option.name);
        const auto is_joined = [&](const std::string& word) { return word.starts_with(name + "="); };
        if (option.type == Option::Type::flag) {
            if (std::ranges::any_of(words, is_joined))
                fail(name + " takes no value", "give it alone, or leave it out");
        } else if (words.back() == name || words.back() == name + "=") {
            fail(name + " needs a value", "write " + option.usage());
        }
    }
}

/// The words are what CLI11 leaves over: as a positional argument, it would split one like "[a,b]".
Strings plain_words(const Command& command, const Strings& remaining) {
    const auto mark = std::ranges::find(remaining, "--");
    for (const std::string& word : std::span(remaining.begin(), mark)) {
        if (word.size() < 2 || word[0] != '-' || !(word[1] == '-' || is_letter(word[1]))) continue;
        const std::string flag = word.substr(0, word.find('='));
        const Option& meant = command.option(flag.substr(word[1] == '-' ? 2 : 1));
        fail(fmt::format("'{}' is not a flag of '{}'", flag, command.name),
             fmt::format("did you mean '--{}'?", meant.name));
    }
    Strings words(remaining.begin(), mark);
    if (mark != remaining.end()) words.insert(words.end(), mark + 1, remaining.end());
    return words;
}

std::variant<Request, std::string> read_command(const Command& command, const Strings& words,
                                                TextStyle style) {
    Request request{.command = std::string(command.name), .style = style};
    CLI::App app;
    app.allow_extras();
    for (const Option& option : command.options) {
        const std::string flag = fmt::format("--{}", option.name);
        const auto keep = [&](const std::string& value) { request.options.emplace_back(option.name, value); };
        if (option.type == Option::Type::flag) {
            app.add_flag_callback(flag, [keep] { keep(""); })->disable_flag_override();
        } else {
            app.add_option(flag)->take_all()->each(keep);
        }
    }
    try {
        app.parse(Strings(words.rbegin(), words.rend() - 1));
    } catch (const CLI::CallForHelp&) {
        return commands::help_for(command, style.width);
    } catch (const CLI::ParseError& error) {
        explain_misuse(command, words);
        fail(error.what(), fmt::format("see 'whowins {} --help'", command.name));
    }
    request.words = plain_words(command, app.remaining());
    return request;
}

std::string description(const Strings& arguments) {
    const std::string kind = arguments.size() == 2 ? arguments[1] : "";
    if (kind == "man") return commands::man_page();
    if (kind == "bash") return commands::bash_completion();
    if (kind == "zsh") return commands::zsh_completion();
    if (kind == "markdown") return commands::table_of_flags();
    fail("--describe needs one format", "choose man, bash, zsh or markdown");
}

}  // namespace

std::variant<Request, std::string> read_arguments(const Strings& arguments, TextStyle style) {
    if (arguments.empty())
        fail("no command was given", "try 'whowins solve tic-tac-toe', or 'whowins --help'");
    const bool asks_help = arguments[0] == "help" && arguments.size() > 1;
    const std::string& name = arguments[asks_help ? 1 : 0];
    if (name == "--help" || name == "-h" || name == "help") return commands::general_help(style.width);
    if (name == "--version") return fmt::format("whowins {}\n", commands::version());
    if (name == "--describe") return description(arguments);
    const Command& command = commands::find_command(name, Disk());
    if (asks_help) return commands::help_for(command, style.width);
    return read_command(command, with_empty_values(command, arguments), style);
}

}  // namespace whowins::cli
