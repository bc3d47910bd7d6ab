// What a text console says: the dialogue of play, and the progress of long work. None of it reads or prints.
#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"
#include "whowins/session.hpp"

namespace whowins::commands {

/// Play as an exchange of lines: each is a move, or one of hint, values, undo, help and quit.
class Dialogue {
public:
    /// The session must outlive it.
    Dialogue(Session& session, TextStyle style) : session_(session), style_(style), state_(session.state()) {}

    /// What is said before the first prompt.
    [[nodiscard]] std::string opening() const;
    /// Until the game is over or the person quits.
    [[nodiscard]] bool goes_on() const;
    [[nodiscard]] std::string prompt() const;
    /// For completing a line.
    [[nodiscard]] Strings words() const;
    /// Acts on a line, and gives what is said in return.
    std::string hear(const std::string& line);

private:
    [[nodiscard]] Strings moves() const;
    [[nodiscard]] const Facts::List& log() const;
    [[nodiscard]] std::string say(std::string text) const;
    /// The log from this entry on, and the position that it leads to.
    [[nodiscard]] std::string news(std::size_t first) const;
    [[nodiscard]] std::string look_back() const;
    std::string play(const std::string& move);
    std::string undo();

    Session& session_;
    TextStyle style_;
    Facts state_;
    bool has_quit_ = false;
};

/// A line of input as UTF-8, however it was saved.
std::string decode_line(std::string bytes);
/// The words that could complete a line, in rows that fit the width.
std::string list_words(const Strings& words, std::size_t width);
/// "solving: [####      ] 40%, about 12 s left, 64 MiB", or without a total, the count and the rate.
std::string progress_line(const Progress& progress, std::size_t width);
/// "warning: ..." or "note: ...", with its newline.
std::string remark_line(std::string_view kind, std::string_view text);

}  // namespace whowins::commands
