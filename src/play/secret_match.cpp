// The match knows the true position. Until the game is over, all that it says comes from the person's own
// sights, or from variables that they see.
#include <fmt/format.h>

#include "families/secrets/solution.hpp"
#include "numbers/show.hpp"
#include "play/board.hpp"
#include "play/match.hpp"
#include "rules/rules_game.hpp"

namespace whowins::play {
namespace {

using secrets::Graph;

class SecretMatch final : public Match {
public:
    SecretMatch(std::string title, std::shared_ptr<const rules::RulesGame> rules, Precision precision,
                std::optional<double> gap, Watch& watch)
        : title_(std::move(title)), rules_(std::move(rules)), solution_(rules_, precision, gap, watch) {
        now_.viewpoints.resize(graph_.players);
        now_.paid.resize(graph_.players);
    }

    void sit(int seat) override { seat_ = seat; }
    [[nodiscard]] bool keeps_secrets() const override { return true; }
    [[nodiscard]] std::string opening() const override {
        return secrets::opening_in_words(title_, solution_.game);
    }
    [[nodiscard]] const Strings& players() const override { return rules_->players(); }

    [[nodiscard]] int mover() const override {
        return now_.is_over ? over : Graph::moves_of(here(), seat_) != secrets::none ? seat_ : nobody;
    }

    [[nodiscard]] Document position() const override {
        Document document;
        if (now_.is_over) document.say(ending_in_words());
        if (now_.position != Graph::root) document.append(draw_board(rules_->program(), cells(), viewer()));
        if (!now_.is_over)
            document.say((here().choosers.size() > 1 ? "Everyone chooses at once. " : "") +
                         moves_in_words(moves()));
        return document;
    }

    [[nodiscard]] Facts::Record variables() const override {
        return now_.position == Graph::root ? Facts::Record()
                                            : variables_of(rules_->program(), cells(), viewer());
    }

    [[nodiscard]] std::vector<Number> result() const override { return {now_.paid.begin(), now_.paid.end()}; }
    [[nodiscard]] Strings moves() const override { return solution_.game.moves(set_of(seat_)); }

    [[nodiscard]] Answer values() const override {
        const secrets::Choice choice = solution_.choice(set_of(seat_));
        const bool has_values = !choice.values.empty();
        Answer answer{"game", players(), std::vector<Number>(has_values ? players().size() : 0),
                      std::vector<MoveValue>()};
        std::vector<Number> probabilities;
        for (std::size_t move = 0; move < choice.moves.size(); ++move) {
            probabilities.push_back(secrets::as_asked(choice.mix[move], solution_.digits()));
            if (choice.mix[move] == 1) answer.move = choice.moves[move];
            answer.moves->push_back(
                has_values ? MoveValue{choice.moves[move], choice.values[move], choice.best[move]}
                           : MoveValue{choice.moves[move], {}, false, why_no_values()});
            for (std::size_t player = 0; player < answer.value.size(); ++player)
                answer.value[player] += choice.mix[move] * choice.values[move][player];
        }
        answer.facts.add("probabilities", probabilities);
        return answer;
    }

    [[nodiscard]] Document values_in_words() const override {
        const secrets::Choice choice = solution_.choice(set_of(seat_));
        Document document;
        document.add(secrets::move_table(choice, "you", solution_.digits()));
        if (choice.values.empty())
            document.say(fmt::format("The moves have no values, since {}.", why_no_values()));
        return document;
    }

    [[nodiscard]] std::string hint() const override {
        return fmt::format("Play {}.",
                           secrets::mix_in_words(moves(), solution_.mix(set_of(seat_)), solution_.digits()));
    }

    Event play(std::string_view typed, Dice& dice) override {
        return step(choose_move(typed, moves()), dice);
    }
    Event play_best(int /*seat*/, Dice& dice) override { return step(0, dice); }

    // There is no undo, but a move that fails must change nothing.
    void mark() override { marked_ = now_; }
    void rewind() override { now_ = marked_; }

private:
    struct Moment {
        secrets::Index position = Graph::root;  ///< Once the game is over, that of its last move.
        bool is_over = false;
        std::vector<secrets::Viewpoint> viewpoints;
        std::vector<Rational> paid;
        Rational discount = 1;
        Strings moves;  ///< In full.
        bool hid_a_move = false;
    };

    [[nodiscard]] const Graph::Position& here() const { return graph_.positions[now_.position]; }
    [[nodiscard]] secrets::InformationSet set_of(int player) const {
        return {player, now_.viewpoints[player]};
    }
    [[nodiscard]] std::vector<std::int64_t> cells() const {
        return rules_->cells(graph_.keys[now_.position]);
    }
    [[nodiscard]] std::optional<int> viewer() const {
        return now_.is_over ? std::nullopt : std::optional(seat_);
    }

    [[nodiscard]] std::string why_no_values() const {
        return solution_.is_iterated() ? "iteration proves only the value of the whole game"
                                       : "the others' best play never comes here";
    }

    [[nodiscard]] std::string ending_in_words() const {
        Strings payoffs;
        for (std::size_t player = 0; player < players().size(); ++player) {
            if (rules_->scoring() == Scoring::prize && now_.paid[player] == 1) {
                payoffs = {players()[player] + (players()[player] == "You" ? " win" : " wins")};
                break;
            }
            payoffs.push_back(fmt::format("{} {} {}", players()[player],
                                          players()[player] == "You" ? "get" : "gets",
                                          show_brief(now_.paid[player])));
        }
        return fmt::format("The game is over: {}.{}{}", in_words(payoffs),
                           now_.hid_a_move ? " The moves were " + in_words(now_.moves, "and", 50) + "." : "",
                           now_.position == Graph::root || rules_->variables().empty()
                               ? ""
                               : " This is how things stood before the last move:");
    }

    // The others' choices are drawn from their mixes, and then chance's outcome.
    Event step(std::size_t own_move, Dice& dice) {
        std::size_t joint = 0;
        for (const Graph::Chooser& chooser : here().choosers) {
            joint = joint * graph_.lists[chooser.moves].size() +
                    (chooser.player == seat_ ? own_move : dice.roll(solution_.mix(set_of(chooser.player))));
        }
        const std::span<const Graph::Link> links = graph_.links(here(), joint);
        std::vector<Rational> chances;
        for (const Graph::Link& link : links) chances.push_back(graph_.stakes[link.stakes].probability);
        const Graph::Link& link = links[dice.roll(chances)];

        Event event = now_.position == Graph::root ? Event() : tell_move(joint);
        const secrets::Stakes& stakes = graph_.stakes[link.stakes];
        for (std::size_t player = 0; player < graph_.players; ++player)
            now_.paid[player] += now_.discount * stakes.payment[player];
        now_.discount *= stakes.discount;
        now_.is_over = link.next == secrets::none;
        if (now_.is_over) return event;
        if (const std::string seen = tell_sight(link); !seen.empty())
            event.account += (event.account.empty() ? "" : " ") + seen;
        now_.viewpoints = solution_.game.after(now_.viewpoints, link);
        now_.position = link.next;
        return event;
    }

    Event tell_move(std::size_t joint) {
        const std::unique_ptr<Stage> stage = rules_->stage(graph_.keys[now_.position]);
        const std::string seen = stage->name_seen_by(seat_, joint);
        now_.moves.push_back(stage->name(joint));
        now_.hid_a_move = now_.hid_a_move || seen != now_.moves.back();
        const std::string& mover = players()[stage->choosers[0]];
        const std::string who = stage->together ? "All play" : mover == "You" ? "You play" : mover + " plays";
        return {seen, stage->stuck  ? mover + " has no move."
                      : seen == "?" ? who + " ? (a secret move)."
                                    : who + " " + seen + "."};
    }

    // Variables may change again before the person's turn, so what they would have seen is told now.
    [[nodiscard]] std::string tell_sight(const Graph::Link& link) const {
        const secrets::Sight& sight = graph_.sights[graph_.sight(link, seat_)];
        Strings news = graph_.lists[sight.reveals];
        if (Graph::moves_of(graph_.positions[link.next], seat_) == secrets::none) {
            const Strings before =
                now_.position == Graph::root ? Strings() : rules_->seen_by(seat_, graph_.keys[now_.position]);
            const std::string& label =
                solution_.game.views[seat_].branch(now_.viewpoints[seat_], graph_.sight(link, seat_))->label;
            for (const std::string& variable : graph_.lists[sight.variables]) {
                const bool was_in_doubt =
                    (", " + label + ", ").find(", " + variable + ", ") != std::string::npos;
                if (was_in_doubt && std::ranges::count(before, variable) == 0) news.push_back(variable);
            }
        }
        return news.empty() ? "" : "You see " + in_words(news, "and", news.size()) + ".";
    }

    std::string title_;
    std::shared_ptr<const rules::RulesGame> rules_;
    secrets::SecretSolution solution_;
    const Graph& graph_ = solution_.game.graph;
    int seat_ = 0;
    Moment now_;
    Moment marked_;
};

}  // namespace

std::unique_ptr<Match> secret_match_of(std::string title, std::shared_ptr<const rules::RulesGame> rules,
                                       Precision precision, std::optional<double> gap, Watch& watch) {
    return std::make_unique<SecretMatch>(std::move(title), std::move(rules), precision, gap, watch);
}

}  // namespace whowins::play
