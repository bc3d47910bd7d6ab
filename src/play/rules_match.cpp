// Play in any `Game`. While the others keep the turn, they follow one fixed strategy, so their play is a
// Markov chain: once no exit from it can be reached, it goes on forever.
#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "families/turns/words.hpp"
#include "model/payoffs.hpp"
#include "numbers/show.hpp"
#include "play/board.hpp"
#include "play/match.hpp"
#include "rules/rules_game.hpp"

namespace whowins::play {
namespace {

using turns::Choice;
using turns::Payoffs;

// Chance may take an age to leave a cycle. After this many returns, some seconds' worth, the game is
// settled at its value instead.
constexpr std::uint64_t most_repeats = 200'000;

class RulesMatch final : public Match {
public:
    RulesMatch(std::string title, std::shared_ptr<const Game> game, std::unique_ptr<Adviser> adviser,
               Watch& watch)
        : title_(std::move(title)),
          game_(std::move(game)),
          rules_(dynamic_cast<const rules::RulesGame*>(game_.get())),
          adviser_(std::move(adviser)),
          watch_(watch) {
        now_.earned.resize(game_->players().size());
        if (const rules::Start* start = game_->chosen_start()) {
            std::ranges::copy(start->earned, now_.earned.begin());
            now_.discount = start->discount;
        }
    }

    [[nodiscard]] std::string opening() const override { return turns::opening_in_words(title_, *game_); }
    [[nodiscard]] const Strings& players() const override { return game_->players(); }

    [[nodiscard]] int mover() const override {
        if (now_.stage == Stage::setup) return nobody;
        return now_.stage != Stage::playing ? over : now_.choice.turn.stuck ? nobody : now_.choice.mover;
    }

    [[nodiscard]] Document position() const override {
        Document document;
        if (rules_ != nullptr) {
            document = draw_board(rules_->program(), rules_->cells(now_.outcome.next));
        } else {
            document.show({game_->describe(now_.outcome.next)});
        }
        const bool earns = game_->scoring() != Scoring::prize;
        const std::string earned = turns::earned_in_words(*game_, now_.earned);
        document.say(now_.stage == Stage::playing ? (earns ? earned + " " : "") + moves_in_words(moves())
                     : now_.stage != Stage::ended ? settlement_in_words()
                     : earns                      ? "The game is over. " + earned
                                                  : fmt::format("The game is over: {}.",
                                                                turns::ending_in_words(*game_, now_.outcome.ending)));
        return document;
    }

    [[nodiscard]] Facts::Record variables() const override {
        if (rules_ != nullptr) return variables_of(rules_->program(), rules_->cells(now_.outcome.next));
        return {{"position", game_->describe(now_.outcome.next)}};
    }

    [[nodiscard]] Payoffs result() const override {
        if (now_.stage == Stage::ended && game_->scoring() != Scoring::prize) return now_.earned;
        if (now_.stage == Stage::ended) {
            const std::vector<Rational> shares = payment(now_.outcome, players().size());
            return {shares.begin(), shares.end()};
        }
        Payoffs total = weighed(best_move()).value;
        for (std::size_t player = 0; player < total.size(); ++player)
            total[player] = now_.discount * total[player] + now_.earned[player];
        return total;
    }

    [[nodiscard]] Strings moves() const override {
        Strings names;
        for (const std::size_t move : distinct_moves()) names.push_back(name_of(move));
        return names;
    }

    [[nodiscard]] Answer values() const override {
        std::vector<MoveValue> rated;
        Strings worths;
        for (const std::size_t move : distinct_moves()) {
            rated.push_back({name_of(move), weighed(move).value, weighed(move).best});
            worths.push_back(worth_in_words(move));
        }
        Answer answer{"game", players(), weighed(best_move()).value, std::move(rated), name_of(best_move())};
        answer.facts.add("worths", worths);
        return answer;
    }

    [[nodiscard]] Document values_in_words() const override {
        Table table{{"move", is_forced() ? "result" : "worth to you", ""}};
        for (const std::size_t move : distinct_moves()) {
            const bool is_best = weighed(move).best;
            table.rows.push_back({name_of(move), worth_in_words(move), {is_best ? "best" : "", Tone::green}});
        }
        return {{std::move(table)}};
    }

    [[nodiscard]] std::string hint() const override {
        return fmt::format("Play {}: {}{}.", name_of(best_move()), is_forced() ? "" : "it is worth ",
                           worth_in_words(best_move()));
    }

    Event play(std::string_view typed, Dice& dice) override {
        const std::size_t move = distinct_moves()[choose_move(typed, moves())];
        std::optional<Mistake> mistake = judge(move);
        Event event = make(move, dice);
        event.mistake = std::move(mistake);
        passed_.clear();
        repeats_ = 0;
        return event;
    }

    Event play_best(int seat, Dice& dice) override {
        if (now_.stage == Stage::setup) {
            const Rational chance = enter(game_->start(), dice);
            if (chance == 1) return {};
            return {"", fmt::format("Chance sets up the game (with a chance of {}).", show_brief(chance))};
        }
        // Looking for an exit at every power of two keeps that work small beside the play itself.
        const bool is_repeat = !passed_.insert(now_.outcome.next).second;
        if (is_repeat && std::has_single_bit(++repeats_) && !can_leave(seat)) now_.stage = Stage::endless;
        if (repeats_ == most_repeats) now_.stage = Stage::cut_short;
        return now_.stage == Stage::playing ? make(best_move(), dice) : Event();
    }

    void mark() override { marks_.push_back(now_); }

    void rewind() override {
        now_ = std::move(marks_.back());
        marks_.pop_back();
        std::erase_if(first_met_, [&](const auto& met) { return met.second > now_.moves_made; });
    }

private:
    enum class Stage : std::uint8_t { setup, playing, ended, endless, cut_short };

    struct Position {
        Stage stage = Stage::setup;
        Outcome<Key> outcome{};  // That led here.
        Payoffs earned{};
        Rational discount = 1;  // What later earnings count for.
        std::size_t moves_made = 0;
        bool has_repeated = false;
        mutable Choice choice{};  // It has no options until they are needed.
    };

    [[nodiscard]] bool is_forced() const { return adviser_->is_forced(); }

    [[nodiscard]] std::size_t best_move() const {
        if (now_.choice.options.empty()) adviser_->choose(now_.outcome.next, now_.has_repeated, now_.choice);
        return now_.choice.played;
    }

    [[nodiscard]] const Choice::Option& weighed(std::size_t move) const {
        if (move != best_move()) adviser_->weigh(now_.outcome.next, move, now_.choice);
        return now_.choice.options[move];
    }

    [[nodiscard]] Choice unweighed_choice(const Key& position) const {
        return {game_->mover(position), game_->turn(position, true)};
    }

    [[nodiscard]] const std::string& name_of(std::size_t move) const {
        return now_.choice.turn.moves[move].name;
    }

    // A list in the rules may give the same move twice.
    [[nodiscard]] std::vector<std::size_t> distinct_moves() const {
        std::vector<std::size_t> first;
        std::set<std::string_view> names;
        for (std::size_t move = 0; move < now_.choice.turn.moves.size(); ++move) {
            if (names.insert(name_of(move)).second) first.push_back(move);
        }
        return first;
    }

    [[nodiscard]] std::string worth_in_words(std::size_t move) const {
        const Choice::Option& option = weighed(move);
        if (option.value.empty()) return "nothing: the game could not be finished";
        return is_forced() ? turns::verdict_in_words(*game_, option.value, option.distance)
                           : show_brief(option.value[now_.choice.mover]);
    }

    [[nodiscard]] std::string settlement_in_words() const {
        const std::string why =
            now_.stage == Stage::endless
                ? "play would go on forever without a turn for you"
                : fmt::format("play has come back to earlier positions {} times without a turn for you",
                              with_commas(most_repeats));
        if (result().empty()) return fmt::format("The game is over: {}, and the costs would never end.", why);
        if (is_forced())
            return fmt::format("The game is over: {}. Result: {}.", why,
                               turns::verdict_in_words(*game_, result()));
        return fmt::format("The game is over: {}. It is settled at its value, {} for {}.", why,
                           turns::value_in_brief(*game_, result()), turns::whose_values(*game_));
    }

    [[nodiscard]] std::optional<Mistake> judge(std::size_t move) const {
        const Choice& choice = now_.choice;
        const Payoffs& best = weighed(best_move()).value;
        const Payoffs& made = weighed(move).value;
        if (choice.options[move].best || best.empty()) return std::nullopt;
        if (made.empty()) return Mistake{HUGE_VAL, "left no way to finish the game"};
        Mistake mistake = mistake_of(made[choice.mover], best[choice.mover], name_of(choice.played));
        if (!is_forced()) return mistake;
        mistake.account =
            fmt::format("threw {} away: {} would have {}", made[choice.mover] == 0 ? "the game" : "the win",
                        name_of(choice.played), best[choice.mover] == 1 ? "won" : "drawn");
        return mistake;
    }

    // Whether best play from here can end the game, or give `seat` a choice.
    [[nodiscard]] bool can_leave(int seat) const {
        std::set<Key> reached{now_.outcome.next};
        std::vector<Key> pending{now_.outcome.next};
        while (!pending.empty()) {
            Choice choice = unweighed_choice(pending.back());
            adviser_->choose(pending.back(), true, choice);
            pending.pop_back();
            if (choice.mover == seat && !choice.turn.stuck) return true;
            for (const Outcome<Key>& outcome : choice.played_move().outcomes) {
                if (outcome.ending) return true;
                if (reached.insert(outcome.next).second) pending.push_back(outcome.next);
            }
            watch_.advance();
        }
        return false;
    }

    // Gives the chance of what happened.
    Rational enter(const std::vector<Outcome<Key>>& outcomes, Dice& dice) {
        std::vector<Rational> chances;
        chances.reserve(outcomes.size());
        for (const Outcome<Key>& outcome : outcomes) chances.push_back(outcome.probability);
        Position next{Stage::ended, outcomes[dice.roll(chances)], now_.earned};
        for (std::size_t player = 0; player < next.outcome.earnings.size(); ++player)
            next.earned[player] += now_.discount * next.outcome.earnings[player];
        next.discount = now_.discount * next.outcome.discount;
        if (!next.outcome.ending) {
            next.stage = Stage::playing;
            next.choice = unweighed_choice(next.outcome.next);
            next.moves_made = now_.moves_made + 1;
            next.has_repeated =
                now_.has_repeated || !first_met_.try_emplace(next.outcome.next, next.moves_made).second;
        }
        now_ = std::move(next);
        return now_.outcome.probability;
    }

    Event make(std::size_t index, Dice& dice) {
        const Move<Key> move = now_.choice.turn.moves[index];
        const bool is_stuck = now_.choice.turn.stuck;
        const std::string& player = players()[now_.choice.mover];
        std::string account = is_stuck ? player + " has no legal move" : player + " plays " + move.name;
        if (const Rational chance = enter(move.outcomes, dice); chance != 1)
            account += fmt::format(", and chance gives {} ({})",
                                   shorten(game_->describe(now_.outcome.next), 90), show_brief(chance));
        return {is_stuck ? "" : move.name, account + "."};
    }

    std::string title_;
    std::shared_ptr<const Game> game_;
    const rules::RulesGame* rules_;  // Null for a game that was written as a struct.
    std::unique_ptr<Adviser> adviser_;
    Watch& watch_;
    Position now_;
    std::vector<Position> marks_;
    std::map<Key, std::size_t> first_met_;  // After how many moves; kept until one repeats.
    std::set<Key> passed_;                  // Since the person's last move.
    std::uint64_t repeats_ = 0;
};

}  // namespace

std::unique_ptr<Match> match_of(std::string title, std::shared_ptr<const Game> game,
                                std::unique_ptr<Adviser> adviser, Watch& watch) {
    return std::make_unique<RulesMatch>(std::move(title), std::move(game), std::move(adviser), watch);
}

}  // namespace whowins::play
