#include <fmt/format.h>

#include "api/entries.hpp"
#include "commands/describe.hpp"

namespace whowins::commands {
namespace {

bool takes_file(const Option& option) {
    return option.type == Option::Type::input || option.type == Option::Type::output;
}
std::string choices_of(const Option& option) {
    return takes_file(option) ? "" : join(option.choice_names(), " ");
}
bool takes_game(const Command& command) { return command.words.type == Command::Words::Type::game; }
bool takes_example(const Command& command) {
    return takes_game(command) || command.words.type == Command::Words::Type::example;
}

std::string for_zsh(std::string_view text) {
    std::string quoted = replace_all(text, "'", "'\\''");
    for (const char* special : {"[", "]", ":"})
        quoted = replace_all(quoted, special, std::string("\\") + special);
    return quoted;
}

}  // namespace

std::string bash_completion() {
    Strings names;
    std::string values;
    std::string words;
    for (const Command& command : commands()) {
        names.emplace_back(command.name);
        Strings flags{"--help"};
        for (const Option& option : command.options) {
            flags.push_back(fmt::format("--{}", option.name));
            if (option.type != Option::Type::flag)
                values += fmt::format("        {}:--{}) words='{}' ;;\n", command.name, option.name,
                                      choices_of(option));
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
                       join(example_names(), " "), values, words, join(names, " "));
}

std::string zsh_completion() {
    std::string names;
    std::string cases;
    for (const Command& command : commands()) {
        names += fmt::format("\n    '{}:{}'", command.name, for_zsh(command.about));
        cases += fmt::format("    {}) _arguments '--help[Describe this command]'", command.name);
        for (const Option& option : command.options) {
            const std::string action = takes_file(option)           ? "_files"
                                       : choices_of(option).empty() ? " "
                                                                    : "(" + for_zsh(choices_of(option)) + ")";
            cases += fmt::format(
                " \\\n        '--{}[{}]{}'", option.name, for_zsh(option.meaning()),
                option.type == Option::Type::flag ? "" : ":" + for_zsh(option.value_name()) + ":" + action);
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
                       join(example_names(), " "), names, cases);
}

}  // namespace whowins::commands
