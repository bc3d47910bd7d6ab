// Commands are described as data, so that only arguments.cpp has to include the parsing library.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace whowins::cli {

struct Flag {
    std::string name;   ///< Without the dashes.
    std::string value;  ///< What its value is called in the help; empty for a switch. See `is_optional`.
    std::string help;

    /// A value such as "[FILE.csv]" may be left out, and is then empty.
    [[nodiscard]] bool is_optional() const { return value.starts_with('['); }
};

struct Arguments {
    [[nodiscard]] bool has(const std::string& flag) const { return flags.contains(flag); }
    [[nodiscard]] std::optional<std::string> value(const std::string& flag) const {
        return has(flag) ? std::optional(flags.at(flag)) : std::nullopt;
    }
    /// Throws if both flags are given.
    void exclude(const std::string& first, const std::string& second) const;

    Strings words;
    std::map<std::string, std::string> flags;
};

struct Command {
    std::string name;
    std::string about;
    Flag words;  ///< The arguments that are not flags, with their usage as `value`.
    std::vector<Flag> flags;
    Strings examples;
    int (*run)(const Arguments& arguments);
};

Command solve_command();
Command nim_command();
Command blackjack_command();
Command roulette_command();
Command stats_command();
Command play_command();
Command check_command();
Command convert_command();
Command examples_command();

inline std::vector<Command> all_commands() {
    return {solve_command(), nim_command(),   blackjack_command(), roulette_command(), stats_command(),
            play_command(),  check_command(), convert_command(),   examples_command()};
}

/// Runs the command that the arguments name, or prints help. Gives the exit status.
int dispatch(const std::vector<Command>& commands, const Strings& arguments);

[[noreturn]] void fail_usage(std::string message, std::string hint = {});

}  // namespace whowins::cli
