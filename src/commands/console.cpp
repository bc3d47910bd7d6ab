#include "commands/console.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/source.hpp"
#include "document/write/writers.hpp"
#include "model/move_text.hpp"

namespace whowins::commands {
namespace {

const std::string& text_of(const Facts& record) { return record["text"].as<std::string>(); }
bool is_own(const Facts& entry) { return entry["own"].as<bool>(); }

std::string time_in_words(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
    return seconds < 90 * 60 ? fmt::format("{:.0f} min", seconds / 60)
                             : fmt::format("{:.1f} h", seconds / 3600);
}

std::string work_in_words(const Progress& progress) {
    const auto done = static_cast<double>(progress.done);
    // Work that has passed its total was only estimated.
    if (progress.done == 0 || progress.done > progress.total) {
        const auto rate = static_cast<std::uint64_t>(done / std::max(progress.seconds, 1e-3));
        return fmt::format("{} {}, {} a second", with_commas(progress.done), progress.unit,
                           with_commas(rate));
    }
    constexpr int bar_width = 20;
    const double share = done / static_cast<double>(progress.total);
    return fmt::format("[{:<{}}] {}%, about {} left",
                       std::string(static_cast<std::size_t>(share * bar_width), '#'), bar_width,
                       static_cast<int>(100 * share), time_in_words(progress.seconds * (1 - share) / share));
}

}  // namespace

std::string Dialogue::opening() const {
    const auto& seat = state_["seat"].as<std::string>();
    const std::string first =
        say(fmt::format("{}{} Type a move, or hint, values{} or quit.", state_["opening"].as<std::string>(),
                        seat == "You" ? "" : " You are " + seat + ".", state_.has("secret") ? "" : ", undo"));
    return first + news(0);
}

bool Dialogue::goes_on() const { return !has_quit_ && !state_["over"].as<bool>(); }

std::string Dialogue::prompt() const { return printable(shorten(state_["seat"].as<std::string>())) + "> "; }

Strings Dialogue::words() const {
    Strings words = moves();
    for (std::string& word : words) word = printable(word);
    words.insert(words.end(), {"hint", "values", "undo", "quit"});
    if (state_.has("secret")) words.erase(words.end() - 2);
    return words;
}

std::string Dialogue::hear(const std::string& line) {
    // A move of the game wins over a command of the same name, which a ':' in front then reaches.
    if (!match_moves(line, moves()).empty()) return play(line);
    const std::string word = lower_case(trim(line).substr(trim(line).starts_with(':') ? 1 : 0));
    has_quit_ = word == "quit" || word == "exit";
    if (has_quit_ || word.empty()) return "";
    if (word == "undo") return undo();
    if (word == "hint") return say(session_.hint());
    if (word == "values") return text_of(session_.values().facts) + "\n";
    if (word == "help" || word == "?")
        return say(fmt::format(
            "Type a move. 'hint' gives the best one, 'values' what each is worth, {}and 'quit' ends. Where a "
            "move has one of those names, put ':' before the command, as in :quit.",
            state_.has("secret") ? "" : "'undo' takes back your last, "));
    return play(line);
}

std::string Dialogue::play(const std::string& move) {
    const std::size_t first = log().size();
    try {
        session_.play(move);
    } catch (const Error& error) {
        if (error.code != ErrorCode::bad_input) throw;
        return say(fmt::format("{}. {}.", error.message, error.hint));
    }
    state_ = session_.state();
    return say(text_of(log()[first])) + news(first + 1);
}

std::string Dialogue::undo() {
    if (state_.has("secret")) return say("A game with secrets has no undo.");
    const auto last = std::find_if(log().rbegin(), log().rend(), is_own);
    if (last == log().rend()) return say("You have made no move to undo.");
    const std::string said = say((*last)["move"].as<std::string>() + " is taken back.");
    session_.undo();
    state_ = session_.state();
    return said + news(log().size());
}

std::string Dialogue::news(std::size_t first) const {
    Strings accounts;
    for (const Facts& entry : std::span(log()).subspan(first)) accounts.push_back(text_of(entry));
    return say(join(accounts, " ")) + text_of(state_) + "\n" + (goes_on() ? "" : look_back());
}

std::string Dialogue::look_back() const {
    constexpr std::size_t most_shown = 3;
    const auto& mistakes = state_["mistakes"].as<Facts::List>();
    Strings sentences;
    for (const Facts& mistake : std::span(mistakes).first(std::min(mistakes.size(), most_shown)))
        sentences.push_back(text_of(mistake));
    if (mistakes.size() > most_shown)
        sentences.push_back(counted(mistakes.size() - most_shown, "other mistake") + " cost no more.");
    if (mistakes.empty() && !state_.has("secret") && std::ranges::any_of(log(), is_own))
        sentences.emplace_back("You made no mistake: no other move would have been worth more.");
    if (state_["had_chance"].as<bool>())
        sentences.push_back(
            fmt::format("--seed {} gives the same luck again.", state_["seed"].as<std::string>()));
    return say(join(sentences, " "));
}

Strings Dialogue::moves() const {
    Strings names;
    for (const Facts& move : state_["moves"].as<Facts::List>()) names.push_back(move.as<std::string>());
    return names;
}

const Facts::List& Dialogue::log() const { return state_["log"].as<Facts::List>(); }

std::string Dialogue::say(std::string text) const {
    return text.empty() ? "" : write_text({{Paragraph{std::move(text)}}}, style_.width, style_.colour) + "\n";
}

std::string decode_line(std::string bytes) {
    return printable(trim(Source("<stdin>", std::move(bytes)).text()));
}

std::string list_words(const Strings& words, std::size_t width) {
    return join(wrap(join(words, "  "), width), "\n") + "\n";
}

std::string progress_line(const Progress& progress, std::size_t width) {
    return shorten(
        fmt::format("{}: {}, {}", progress.stage, work_in_words(progress), bytes_in_words(progress.memory)),
        width);
}

std::string remark_line(std::string_view kind, std::string_view text) {
    return fmt::format("{}: {}\n", kind, printable(text));
}

}  // namespace whowins::commands
