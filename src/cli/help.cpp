#include "cli/help.hpp"

#include <fmt/format.h>

#include "cli/terminal.hpp"
#include "document/write/writers.hpp"

namespace whowins::cli {
namespace {

// Commands are never wrapped, so that they can be pasted.
std::string example_lines(const Strings& examples) {
    return "\nExamples:\n  whowins " + join(examples, "\n  whowins ") + '\n';
}

}  // namespace

std::string paragraph(std::string_view text) { return join(wrap(text, output_style().width), "\n") + '\n'; }

std::string entry(std::string_view name, std::string_view meaning, std::size_t column) {
    constexpr std::size_t least_room = 30;
    const std::size_t width = std::max<std::size_t>(output_style().width, 20);
    if (column + least_room > width) column = 6;
    const std::string indent = '\n' + std::string(column, ' ');
    const std::string head =
        name.size() + 2 <= column ? fmt::format("{:<{}}", name, column) : std::string(name) + indent;
    return head + join(wrap(meaning, width - column), indent) + '\n';
}

std::string help_for(const Command& command) {
    constexpr std::size_t column = 24;
    std::string text = paragraph(command.about + ".") + '\n' +
                       paragraph(fmt::format("Usage: whowins {} {}{}[flags]", command.name,
                                             command.words.value, command.words.value.empty() ? "" : " "));
    if (!command.words.name.empty())
        text += '\n' + entry("  " + command.words.name, command.words.help, column);
    text += "\nFlags:\n";
    for (const Flag& flag : command.flags)
        text += entry("  --" + flag.name + (flag.value.empty() ? "" : " " + flag.value), flag.help, column);
    return text + entry("  -h, --help", "Show this help", column) + example_lines(command.examples);
}

std::string help_for(const std::vector<Command>& commands) {
    std::string text = paragraph("whowins: who wins a game, with what exact payoff, and how.") +
                       "\nUsage: whowins COMMAND [arguments]\n\nCommands:\n";
    Strings examples;
    for (const Command& command : commands) {
        text += entry("  " + command.name, command.about, 13);
        examples.push_back(command.examples[0]);
    }
    return text + example_lines(examples) + '\n' +
           paragraph("'whowins COMMAND --help' describes a command; 'whowins --version' gives the version.");
}

}  // namespace whowins::cli
