// A position's estimate depends only on how many moves are left to look. So the positions after each number
// of moves are listed once, and valued from the last list back; cycles need no care.
#include "families/lookahead/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "check/negamax.hpp"
#include "engine/store/key_index.hpp"
#include "families/turns/words.hpp"
#include "numbers/show.hpp"

namespace whowins::lookahead {
namespace {

class Estimate final : public Findings {
public:
    Estimate(turns::Question question, Contest contest, const Horizon& horizon, Watch& watch)
        : question_(std::move(question)),
          contest_(std::move(contest)),
          game_(*contest_.game),
          depth_(horizon.depth),
          watch_(watch) {
        const std::vector<Outcome<Key>> start = game_.start();
        if (start.size() == 1 && !start[0].ending) root_ = start[0].next;
        std::vector<engine::KeyIndex> layers = list_positions(start);
        watch.begin("estimating", "positions", positions_);
        std::vector<Rational> later;
        for (std::size_t depth = layers.size() - 1; depth-- > 0;) {
            std::vector<Rational> values;
            for (engine::Index index = 0; index < layers[depth].size(); ++index) {
                const KeyView position = layers[depth].key(index);
                const Turn turn = game_.turn(position, depth == 0);
                watch.advance(1);
                if (depth == depth_ && !is_finished(turn)) {
                    values.push_back(horizon.guess(position));
                    continue;
                }
                std::vector<Rational> worths;
                for (const Move<Key>& move : turn.moves)
                    worths.push_back(average(move.outcomes, layers[depth + 1], later));
                const auto best = game_.mover(position) == 0 ? std::ranges::max_element(worths)
                                                             : std::ranges::min_element(worths);
                values.push_back(*best);
                if (depth > 0 || !root_ || turn.stuck) continue;
                played_ = best - worths.begin();
                for (std::size_t move = 0; move < worths.size(); ++move) {
                    names_.push_back(turn.moves[move].name);
                    moves_.push_back(Horizon::score(start[0], players()) + start[0].discount * worths[move]);
                }
            }
            later = std::move(values);
        }
        value_ = average(start, layers[0], later);
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer{"estimate", game_.players()};
        answer.facts.add("estimate", to_all(value_)).add("depth", depth_);
        Facts::List moves;
        for (std::size_t move = 0; move < moves_.size(); ++move)
            moves.emplace_back()
                .add("move", names_[move])
                .add("estimate", to_all(moves_[move]))
                .add("best", moves_[move] == value_);
        if (!moves_.empty()) answer.move = names_[played_];
        if (root_)
            answer.facts.add("to_move", game_.players()[game_.mover(*root_)]).add("moves", std::move(moves));
        if (question_.parameters.content.index() != 0) answer.facts.add("parameters", question_.parameters);
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        constexpr std::size_t most_rows = 40;
        Document document;
        document.say(turns::opening_in_words(question_.title, game_));
        document.say(fmt::format(
            "Looking {} ahead, the estimate is {} to {}.{}", counted(depth_, "move"), show(value_),
            game_.players()[0],
            moves_.empty()
                ? ""
                : fmt::format(" {} plays {}.", game_.players()[game_.mover(*root_)], names_[played_])));
        Table table{{"move", "estimate for " + game_.players()[0], ""}};
        for (std::size_t move = 0; move < moves_.size(); ++move) {
            if (move >= most_rows && move != played_) continue;
            const Tone tone = move == played_ ? Tone::green : Tone::plain;
            table.rows.push_back({{names_[move], tone},
                                  {show_brief(moves_[move]), tone},
                                  {move == played_          ? "played"
                                   : moves_[move] == value_ ? "as good"
                                                            : "",
                                   tone}});
        }
        if (table.rows.size() < moves_.size())
            table.caption = fmt::format("{} of the {} moves:", table.rows.size(), with_commas(moves_.size()));
        if (moves_.size() > 1) document.add(std::move(table));
        document.say(fmt::format(
            "This is an estimate, not the game's value: it is only as good as its guess.{}",
            game_.scoring() != Scoring::prize
                ? ""
                : fmt::format(" A finished game counts {0} for a win and -{0} for a loss.", Horizon::win)));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        document.heading("Looking ahead");
        document.say(
            fmt::format("Each position after {} gets its guess, unless the game is over. Working back, {} "
                        "takes the highest{}; chance "
                        "takes the average, and what is earned on the way is added. That is {} in all.",
                        counted(depth_, "move"), game_.players()[0],
                        players() == 1 ? "" : " and " + game_.players()[1] + " the lowest",
                        counted(positions_, "position")));
        if (root_) turns::explain_board(game_, *root_, document);
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        return draw_minimax(contest_, depth_, watch_);
    }
    [[nodiscard]] Verification verify() const override {
        return check::confirm_estimate(*contest_.walk(), value_, moves_, watch_);
    }

private:
    [[nodiscard]] std::size_t players() const { return game_.players().size(); }
    [[nodiscard]] std::vector<Number> to_all(const Rational& own) const {
        return players() == 1 ? std::vector<Number>{own} : std::vector<Number>{own, -own};
    }

    // The last list is empty.
    std::vector<engine::KeyIndex> list_positions(const std::vector<Outcome<Key>>& start) {
        watch_.begin("looking ahead", "positions");
        std::vector<engine::KeyIndex> layers;
        const auto reach = [&](const std::vector<Outcome<Key>>& outcomes) {
            for (const Outcome<Key>& outcome : outcomes) {
                if (!outcome.ending) layers.back().add(outcome.next, watch_);
            }
        };
        layers.emplace_back(game_.key_words());
        reach(start);
        for (std::size_t depth = 0; layers[depth].size() > 0; ++depth) {
            positions_ += layers[depth].size();
            layers.emplace_back(game_.key_words());
            for (engine::Index index = 0; depth < depth_ && index < layers[depth].size(); ++index) {
                for (const Move<Key>& move : game_.turn(layers[depth].key(index), false).moves)
                    reach(move.outcomes);
                watch_.advance(1);
            }
        }
        return layers;
    }

    [[nodiscard]] Rational average(const std::vector<Outcome<Key>>& outcomes, const engine::KeyIndex& layer,
                                   const std::vector<Rational>& values) const {
        Rational sum;
        for (const Outcome<Key>& outcome : outcomes) {
            const Rational rest = outcome.ending ? 0 : outcome.discount * values[layer.find(outcome.next)];
            sum += outcome.probability * (Horizon::score(outcome, players()) + rest);
        }
        return sum;
    }

    turns::Question question_;
    Contest contest_;
    const Game& game_;
    std::size_t depth_;
    Watch& watch_;
    std::optional<Key> root_;
    std::uint64_t positions_ = 0;
    Rational value_;
    Strings names_;
    std::vector<Rational> moves_;
    std::size_t played_ = 0;
};

}  // namespace

std::unique_ptr<Findings> estimate(turns::Question question, Contest contest, const Horizon& horizon,
                                   Watch& watch) {
    return std::make_unique<Estimate>(std::move(question), std::move(contest), horizon, watch);
}

}  // namespace whowins::lookahead
