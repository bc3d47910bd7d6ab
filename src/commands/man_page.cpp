#include <fmt/format.h>

#include "commands/describe.hpp"

namespace whowins::commands {
namespace {

std::string as_roff(std::string_view text) {
    return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_entry(std::string_view term, std::string_view value, std::string_view meaning) {
    return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}.\n", as_roff(term), as_roff(value), as_roff(meaning));
}

}  // namespace

std::string man_page() {
    std::string page = ".TH WHOWINS 1 \"\" \"whowins " WHOWINS_VERSION R"("
.SH NAME
whowins \- who wins a game, with what exact payoff, and how
.SH SYNOPSIS
.B whowins
.I COMMAND
.RI [ arguments ]
.SH DESCRIPTION
whowins solves games given as rules, matrices or trees, take-away games, blackjack and roulette.
An answer is exact, or comes with a proved bound.
Answers go to standard output; errors and progress go to standard error.
.SH COMMANDS
)";
    for (const Command& command : commands()) {
        page += fmt::format(".SS \"whowins {} {}\"\n{}.\n", command.name, as_roff(command.words.usage),
                            as_roff(command.about));
        if (!command.words.name.empty()) page += roff_entry("", command.words.name, command.words.help);
        for (const Option& option : command.options)
            page += roff_entry(fmt::format("--{}", option.name), option.value_name(), option.meaning());
        page += ".PP\n.EX\n";
        for (const std::string& example : command.examples) page += as_roff("whowins " + example) + "\n";
        page += ".EE\n";
    }
    page += ".SH \"EXIT STATUS\"\n";
    for (int status = 0;
         const char* meaning :
         {"Answered", "'check' found that the strategy is not optimal", "Bad input or usage",
          "A limit was reached", "A valid game of a kind that is not solved", "A fault in whowins"})
        page += roff_entry(std::to_string(status++), "", meaning);
    return page + ".SH ENVIRONMENT\n" + roff_entry("NO_COLOR", "", "Turns colour off") +
           ".SH \"SEE ALSO\"\nThe manual and the examples are in\n.IR share/doc/whowins ,\nunder the prefix "
           "that holds the program.\n";
}

}  // namespace whowins::commands
