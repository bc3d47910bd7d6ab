#include "engine/following.hpp"

#include "engine/graph/explorer.hpp"

namespace whowins::engine {
namespace {

/// The game with only the moves played, and with nothing earned, so that any cycle has a value.
class Followed final : public Game {
public:
    Followed(const Game& game, const Played& played) : game_(game), played_(played) {}

    [[nodiscard]] const std::vector<std::string>& players() const override { return game_.players(); }
    [[nodiscard]] Scoring scoring() const override { return game_.scoring(); }
    [[nodiscard]] std::size_t key_words() const override { return game_.key_words(); }
    [[nodiscard]] std::vector<Outcome<Key>> start() const override { return game_.start(); }
    [[nodiscard]] int mover(KeyView position) const override { return game_.mover(position); }
    [[nodiscard]] std::string describe(KeyView position) const override { return game_.describe(position); }

    [[nodiscard]] Turn turn(KeyView position, bool named) const override {
        Turn all = game_.turn(position, named);
        Turn only{.moves = {}, .stuck = all.stuck};
        only.moves.push_back(std::move(all.moves[all.moves.size() == 1 ? 0 : played_(position, all)]));
        for (Outcome<Key>& outcome : only.moves[0].outcomes) {
            outcome.earnings.clear();
            outcome.discount = 1;
        }
        return only;
    }

private:
    const Game& game_;
    const Played& played_;
};

}  // namespace

Forecast forecast_of_play(const Game& game, const Played& played, Precision precision, Watch& watch) {
    const Followed followed(game, played);
    const Task task{Ledger(followed, false), watch, {}};
    auto explorer = std::make_unique<Explorer>(task, false);
    // Even if best play meets no chance, a verdict would not count the moves to a draw.
    explorer->graph.has_chance = true;
    return solve_graph(task, std::move(explorer), precision)->forecast();
}

}  // namespace whowins::engine
