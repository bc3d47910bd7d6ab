#include "cli/keyboard.hpp"

#include <unistd.h>

#include <cstdio>

#include "cli/line_editor.hpp"
#include "cli/terminal.hpp"
#include "commands/console.hpp"

namespace whowins::cli {
namespace {

// What was typed is echoed, so that the output reads as a transcript.
std::optional<std::string> ask_from_pipe(const std::string& prompt) {
    constexpr std::size_t longest = 1 << 18;
    print(prompt);
    std::string line;
    int letter = 0;
    while ((letter = std::getchar()) != EOF && letter != '\n') {
        if (line.size() == longest)
            throw Error(ErrorCode::bad_input, "a line of the input is too long to be a move",
                        "give one move a line");
        line += letter < ' ' ? ' ' : static_cast<char>(letter);
    }
    const std::string typed = commands::decode_line(line);
    print((isatty(STDIN_FILENO) != 0 ? "" : typed) + "\n");
    return letter == EOF && line.empty() ? std::nullopt : std::optional(typed);
}

}  // namespace

void play_at_keyboard(Session& session) {
    const Asker editor = open_line_editor();
    commands::Dialogue dialogue(session, output_style());
    print(dialogue.opening());
    while (dialogue.goes_on()) {
        const std::optional<std::string> line =
            editor ? editor(dialogue.prompt(), dialogue.words()) : ask_from_pipe(dialogue.prompt());
        if (!line) return;
        print(dialogue.hear(*line));
    }
}

}  // namespace whowins::cli
