#include <fmt/format.h>

#include "cli/describe/describe.hpp"
#include "whowins/solve.hpp"

namespace whowins::cli {
namespace {

std::string example_names() {
    Strings names;
    for (const Example& example : examples()) names.emplace_back(example.name);
    return join(names, " ");
}

// Those of a value that is written "yes|no". A placeholder such as N is no choice.
std::string choices_of(const Flag& flag) {
    Strings choices;
    for (const std::string_view choice : split(flag.value, '|')) {
        if (flag.value.find('|') != std::string::npos && lower_case(choice) == choice && choice != "...")
            choices.emplace_back(choice);
    }
    return join(choices, " ");
}

bool takes_file(const Flag& flag) { return flag.value.find("FILE") != std::string::npos; }
bool takes_game(const Command& command) {
    return command.words.name == "GAME" || command.words.name == "FILES";
}
bool takes_example(const Command& command) { return takes_game(command) || command.name == "examples"; }

std::string for_zsh(std::string_view text) {
    std::string quoted = replace_all(text, "'", "'\\''");
    for (const char* special : {"[", "]", ":"})
        quoted = replace_all(quoted, special, std::string("\\") + special);
    return quoted;
}

}  // namespace

std::string write_bash_completion(const std::vector<Command>& commands) {
    Strings names;
    std::string values;
    std::string words;
    for (const Command& command : commands) {
        names.push_back(command.name);
        Strings flags{"--help"};
        for (const Flag& flag : command.flags) {
            flags.push_back("--" + flag.name);
            if (!flag.value.empty())
                values += fmt::format("        {}:--{}) words='{}' ;;\n", command.name, flag.name,
                                      choices_of(flag));
        }
        words += fmt::format("        {}:*) flags='{}' words={} ;;\n", command.name, join(flags, " "),
                             takes_example(command) ? "$examples" : "''");
    }
    return fmt::format(R"(# Completion of whowins for bash. Where no word fits, files are offered.
_whowins() {{
    local typed=${{COMP_WORDS[COMP_CWORD]}} flags='' words='' examples='{}'
    case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}} in
{}{}    esac
    ((COMP_CWORD > 1)) || flags='--help --version' words='{}'
    [[ $typed != -* ]] || words=$flags
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed"; [[ $words != "$examples" ]] || compgen -f -- "$typed")
}}
complete -o default -o filenames -F _whowins whowins
)",
                       example_names(), values, words, join(names, " "));
}

std::string write_zsh_completion(const std::vector<Command>& commands) {
    std::string names;
    std::string cases;
    for (const Command& command : commands) {
        names += fmt::format("\n    '{}:{}'", command.name, for_zsh(command.about));
        cases += fmt::format("    {}) _arguments '--help[Describe this command]'", command.name);
        for (const Flag& flag : command.flags) {
            const std::string action = takes_file(flag)           ? "_files"
                                       : choices_of(flag).empty() ? " "
                                                                  : "(" + for_zsh(choices_of(flag)) + ")";
            cases += fmt::format(" \\\n        '--{}[{}]{}'", flag.name, for_zsh(flag.help),
                                 flag.value.empty() ? "" : ":" + for_zsh(flag.value) + ":" + action);
        }
        const char* action = takes_game(command)      ? "{compadd -a examples; _files}"
                             : takes_example(command) ? "{compadd -a examples}"
                                                      : " ";
        cases += fmt::format(" \\\n        '*:argument:{}' ;;\n", action);
    }
    return fmt::format(R"(#compdef whowins
local -a examples=({}) subcommands=({})
if ((CURRENT == 2)); then
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       example_names(), names, cases);
}

}  // namespace whowins::cli
