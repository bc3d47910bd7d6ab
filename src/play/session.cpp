#include "play/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "whowins/error.hpp"

namespace whowins::play {
namespace {

constexpr std::size_t most_moves_unattended = 1000;

int find_seat(const Strings& players, const std::optional<std::string>& seat) {
    if (!seat) return 0;
    if (const auto named = std::find(players.begin(), players.end(), *seat); named != players.end())
        return static_cast<int>(named - players.begin());
    for (std::size_t player = 0; player < players.size(); ++player) {
        if (lower_case(players[player]) == lower_case(*seat) || std::to_string(player + 1) == *seat)
            return static_cast<int>(player);
    }
    throw Error(ErrorCode::bad_input, fmt::format("--as names no player: '{}'", shorten(*seat)),
                "choose " + in_words(players, "or"));
}

class Session {
public:
    Session(Match& match, int seat, std::uint64_t seed, const Console& console)
        : match_(match), seat_(seat), seed_(seed), dice_(seed), console_(console) {}

    void run() {
        const std::string& name = match_.players()[seat_];
        say(fmt::format("{}{} Type a move, or hint, values, undo or quit.", match_.opening(),
                        name == "You" ? "" : " You are " + name + "."));
        while (let_others_play()) {
            console_.show(match_.position());
            if (match_.mover() == Match::over) return look_back();
            if (!take_turn()) return;
        }
        say(fmt::format("The others have made {} without a turn for you, so play stops here.",
                        counted(most_moves_unattended, "move")));
    }

private:
    struct OwnMove {
        std::size_t events_before;
        Event event;
    };

    void say(std::string text) const { console_.show({{Paragraph{std::move(text)}}}); }

    bool let_others_play() {
        Strings accounts;
        std::size_t moves = 0;
        for (; match_.mover() != seat_ && match_.mover() != Match::over && moves < most_moves_unattended;
             ++moves, ++events_) {
            if (Event event = match_.play_best(dice_); !event.account.empty())
                accounts.push_back(std::move(event.account));
        }
        if (moves == most_moves_unattended) return false;
        if (!accounts.empty()) say(join(accounts, " "));
        return true;
    }

    // Gives false when the person leaves.
    bool take_turn() {
        const Strings moves = match_.moves();
        Strings words = moves;
        words.insert(words.end(), {"hint", "values", "undo", "quit"});
        for (;;) {
            const std::optional<std::string> line =
                console_.ask(shorten(match_.players()[seat_]) + "> ", words);
            if (!line) return false;
            // A move of the game wins over a command of the same name.
            const bool is_move = std::find(moves.begin(), moves.end(), trim(*line)) != moves.end();
            const std::string word = is_move ? "a move" : lower_case(trim(*line));
            if (word == "quit" || word == "exit") return false;
            if (word == "undo" && !own_moves_.empty()) return undo();
            if (word == "undo") {
                say("You have made no move to undo.");
            } else if (word == "hint") {
                say(match_.hint());
            } else if (word == "values") {
                console_.show(match_.values());
            } else if (word == "help" || word == "?") {
                say("Type a move. 'hint' gives the best one, 'values' what each is worth, 'undo' takes back "
                    "your last, and 'quit' ends.");
            } else if (!word.empty() && try_move(*line)) {
                return true;
            }
        }
    }

    bool try_move(const std::string& typed) {
        try {
            own_moves_.push_back({events_, match_.play(typed, dice_)});
        } catch (const Error& error) {
            if (error.code != ErrorCode::bad_input) throw;
            say(fmt::format("{}. {}.", error.message, error.hint));
            return false;
        }
        ++events_;
        say(own_moves_.back().event.account);
        return true;
    }

    bool undo() {
        for (; events_ > own_moves_.back().events_before; --events_) match_.take_back();
        say(fmt::format("{} is taken back.", own_moves_.back().event.move));
        own_moves_.pop_back();
        return true;
    }

    void look_back() const {
        constexpr std::size_t most_shown = 3;
        std::vector<std::size_t> slips;
        for (std::size_t at = 0; at < own_moves_.size(); ++at) {
            if (own_moves_[at].event.slip) slips.push_back(at);
        }
        std::stable_sort(slips.begin(), slips.end(), [&](std::size_t left, std::size_t right) {
            return own_moves_[left].event.slip->cost > own_moves_[right].event.slip->cost;
        });
        Strings sentences;
        for (const std::size_t at : std::span(slips).first(std::min(slips.size(), most_shown))) {
            const Event& event = own_moves_[at].event;
            sentences.push_back(
                fmt::format("Your move {}, {}, {}.", at + 1, event.move, event.slip->account));
        }
        if (slips.size() > most_shown)
            sentences.push_back(
                fmt::format("{} cost no more.", counted(slips.size() - most_shown, "other mistake")));
        if (slips.empty() && !own_moves_.empty())
            sentences.emplace_back("You made no mistake: no other move would have been worth more.");
        if (dice_.were_rolled)
            sentences.push_back(fmt::format("--seed {} gives the same luck again.", seed_));
        if (!sentences.empty()) say(join(sentences, " "));
    }

    Match& match_;
    int seat_;
    std::uint64_t seed_;
    Dice dice_;
    const Console& console_;
    std::size_t events_ = 0;
    std::vector<OwnMove> own_moves_;
};

}  // namespace

void run_session(Match& match, const std::optional<std::string>& seat, std::uint64_t seed,
                 const Console& console) {
    Session(match, find_seat(match.players(), seat), seed, console).run();
}

}  // namespace whowins::play
