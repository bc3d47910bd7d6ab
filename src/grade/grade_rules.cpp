// With the given strategies counted as chance, rules leave a game in which at most one player chooses. Its
// value is what their best reply gets.
#include "grade/grade_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/store/key_index.hpp"
#include "families/together/equilibrium.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::grade {
namespace {

using together::Remainder;
using turns::Payoffs;

constexpr std::size_t most_mistakes = 10;
constexpr std::size_t most_listed_replies = 1000;
constexpr std::size_t most_shown_replies = 30;

// What the grade's `verify` needs later lives here too.
class RulesGrader {
public:
    RulesGrader(std::shared_ptr<const rules::RulesGame> game, const rules::Settings& settings,
                const std::string& written, Watch& watch)
        : game_(std::move(game)), strategies_(*game_, settings, written, watch), watch_(watch) {}

    Marks mark(const std::function<turns::Analysis()>& analyse) {
        const Strings& players = game_->players();
        Marks marks{.player = find_graded(players, strategies_.are_given(), turns::shows_one_payoff(*game_)),
                    .replies = Strings(players.size()),
                    .reply_keys = Facts::List(players.size(), Facts::List())};
        marks.gain.resize(players.size());
        const bool is_alone = marks.player || players.size() == 1;
        if (is_alone || strategies_.use_best()) solve(analyse);
        if (!marks.player) marks.value = leave_free(std::nullopt).value();
        for (std::size_t player = 0; player < players.size(); ++player) {
            if (player == marks.player) continue;
            const Remainder& reply = leave_free(player);
            describe_reply(reply, player, marks);
            if (marks.player)
                marks.value = reply.value();
            else
                marks.gain[player] = reply.value()[player] - marks.value[player];
        }
        if (const auto own = marks.player) marks.gain[*own] = value_of_game()[*own] - marks.value[*own];
        if (is_alone && turns_) find_mistakes(static_cast<int>(marks.player.value_or(0)), marks);
        return marks;
    }

    [[nodiscard]] Verification verify() const {
        Verification all;
        for (const std::unique_ptr<Remainder>& remainder : remainders_) {
            for (std::string& doubt : remainder->verify().unconfirmed)
                all.unconfirmed.push_back(std::move(doubt));
        }
        if (all.unconfirmed.empty())
            all.confirmed.emplace_back(
                "Independent code confirmed the values of each game that the strategies leave.");
        return all;
    }

private:
    void solve(const std::function<turns::Analysis()>& analyse) {
        if (together::is_open_game(*game_))
            open_.emplace(game_, Precision::automatic, watch_);
        else
            turns_ = analyse();
    }

    [[nodiscard]] Payoffs value_of_game() const {
        return open_ ? open_->value(game_->first_steps()) : turns_->value(turns_->start());
    }

    [[nodiscard]] Mix mix_at(KeyView position, const Stage& stage, std::size_t player) const {
        const Strings& moves = stage.choices[stage.together ? player : 0];
        if (moves.size() == 1) return {{0, 1}};
        const auto best = [&] {
            rules::Strategies::Shares shares(moves.size());
            if (turns_) shares[turns_->choice(position).played] = 1;
            for (const auto& [move, share] : open_ ? Mix(open_->mixes(position)[player]) : Mix())
                shares[move] = share;
            return shares;
        };
        Mix mix;
        const auto shares = strategies_.mix(static_cast<int>(player), position, moves, best);
        for (std::uint32_t move = 0; move < shares.size(); ++move) {
            if (shares[move] != 0) mix.emplace_back(move, shares[move]);
        }
        return mix;
    }

    const Remainder& leave_free(std::optional<std::size_t> free) {
        const auto mix = [this, free](KeyView position, std::size_t player) -> std::optional<Mix> {
            if (player == free) return std::nullopt;
            return mix_at(position, *game_->stage(position), player);
        };
        return *remainders_.emplace_back(std::make_unique<Remainder>(
            *game_, together::Fixing{mix}, std::vector<Key>(), Precision::automatic, watch_));
    }

    /// Breadth first from the start, for as long as `visit(position, stage)` gives each chooser's mix.
    template <class Visit>
    void walk(const Visit& visit) const {
        engine::KeyIndex keys(game_->key_words());
        const auto reach = [&](const std::vector<Step>& steps) {
            for (const Step& step : steps) {
                if (!step.ending && step.discount != 0) keys.add(step.next, watch_);
            }
        };
        reach(game_->first_steps());
        for (engine::Index next = 0; next < keys.size(); ++next) {
            const Key position(keys.key(next).begin(), keys.key(next).end());
            const std::unique_ptr<Stage> stage = game_->stage(position);
            const Profile mixes = visit(position, *stage);
            if (mixes.empty()) return;
            std::vector<std::size_t> sizes;
            for (const Strings& choices : stage->choices) sizes.push_back(choices.size());
            together::for_each_joint(
                mixes, std::span<const std::size_t>(sizes),
                [&](std::size_t joint, const Rational& /*share*/) { reach(stage->steps(joint)); });
            watch_.advance(1);
        }
    }

    [[nodiscard]] std::string place_of(KeyView position) const {
        const std::string state = game_->describe(position);
        return state.empty() ? "start" : state;
    }

    void describe_reply(const Remainder& reply, std::size_t player, Marks& marks) const {
        Facts::List keys;
        Table table{{"at", "move", "worth"}, {}, "llr"};
        watch_.begin("following the best reply", "positions");
        walk([&](const Key& position, const Stage& stage) {
            Profile mixes;
            for (const std::size_t chooser : stage.choosers) {
                const Strings& moves = stage.choices[mixes.size()];
                const bool replies = chooser == player && moves.size() > 1;
                mixes.push_back(replies ? Mix{{reply.choice(position), 1}}
                                        : mix_at(position, stage, chooser));
                if (!replies) continue;
                const std::string& move = moves[mixes.back()[0].first];
                keys.emplace_back().add("at", place_of(position)).add("move", move);
                if (keys.size() <= most_shown_replies)
                    table.rows.push_back(
                        {shorten(place_of(position), 90), move, show_brief(reply.value(position)[player])});
            }
            return keys.size() < most_listed_replies ? mixes : Profile();
        });
        marks.replies[player] = keys.empty()
                                    ? "anything, since play never comes to them"
                                    : fmt::format("{} at {}{}", table.rows[0][1].text, table.rows[0][0].text,
                                                  keys.size() > 1 ? ", and so on" : "");
        if (keys.size() > most_shown_replies)
            table.caption = fmt::format("Its first {} choices.", most_shown_replies);
        marks.reply_keys[player] = std::move(keys);
        if (table.rows.empty()) return;
        marks.working.heading(game_->players()[player] + "'s best reply");
        marks.working.add(std::move(table));
    }

    // Among the positions that any opponent can lead the strategy to.
    void find_mistakes(int own, Marks& marks) const {
        std::vector<Blunder>& worst = marks.mistakes.emplace();
        watch_.begin("looking for mistakes", "positions");
        walk([&](const Key& position, const Stage& stage) {
            Mix mix;
            if (stage.choosers[0] != own) {
                for (std::uint32_t move = 0; move < stage.size(); ++move) mix.emplace_back(move, 1);
                return Profile{mix};
            }
            mix = mix_at(position, stage, own);
            const turns::Choice choice = turns_->choice(position);
            const turns::Choice::Option& made = choice.options[mix[0].first];
            if (made.best || made.value.empty()) return Profile{mix};
            const Number cost = choice.options[choice.played].value[own] - made.value[own];
            const auto place = std::ranges::find_if(
                worst, [&](const Blunder& other) { return other.cost.high() < cost.low(); });
            if (place - worst.begin() < std::ptrdiff_t{most_mistakes})
                worst.insert(place, blunder_at(position, choice, mix[0].first, cost));
            if (worst.size() > most_mistakes) worst.pop_back();
            return Profile{mix};
        });
    }

    [[nodiscard]] Blunder blunder_at(KeyView position, const turns::Choice& choice, std::size_t move,
                                     const Number& cost) const {
        Blunder blunder{
            {}, place_of(position), game_->players()[choice.mover], choice.turn.moves[move].name, {}, cost};
        const Strings names = game_->variables();
        const Strings shown = game_->show_variables(position);
        for (std::size_t index = 0; index < names.size(); ++index)
            blunder.position.emplace_back(names[index], shown[index]);
        for (std::size_t index = 0; index < choice.options.size(); ++index) {
            if (choice.options[index].best) blunder.best.push_back(choice.turn.moves[index].name);
        }
        return blunder;
    }

    std::shared_ptr<const rules::RulesGame> game_;
    rules::Strategies strategies_;
    Watch& watch_;
    std::optional<turns::Analysis> turns_;
    std::optional<together::Equilibrium> open_;
    std::vector<std::unique_ptr<Remainder>> remainders_;
};

}  // namespace

std::unique_ptr<Findings> grade_rules(const std::string& title,
                                      const std::shared_ptr<const rules::RulesGame>& game,
                                      const rules::Settings& settings, const std::string& strategies,
                                      const std::function<turns::Analysis()>& analyse, Watch& watch) {
    const auto grader = std::make_shared<RulesGrader>(game, settings, strategies, watch);
    Marks marks = grader->mark(analyse);
    marks.verify = [grader] { return grader->verify(); };
    return std::make_unique<Graded>(turns::opening_in_words(title, *game), game->players(), std::move(marks));
}

}  // namespace whowins::grade
