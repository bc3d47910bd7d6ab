#include "class_game.hpp"

#include "values.hpp"

namespace whowins::python {
namespace {

Outcome<Key> read_outcome(nb::handle fields) {
    Outcome<Key> outcome{
        .probability = to_rational(fields[0]),
        .next = {nb::cast<std::uint64_t>(fields[1])},
        .ending = {static_cast<Ending::Kind>(nb::cast<int>(fields[2])), nb::cast<int>(fields[3])}};
    const nb::object earnings = fields[4];
    for (const nb::handle amount : earnings) outcome.earnings.push_back(to_rational(amount));
    return outcome;
}

class ClassGame final : public Game {
public:
    explicit ClassGame(nb::handle numbered)
        : numbered_(numbered), scoring_(static_cast<Scoring>(nb::cast<int>(numbered.attr("scoring")))) {
        const nb::object names = numbered.attr("encoded_players");
        for (const nb::handle name : names) players_.push_back(to_bytes(name));
    }

    [[nodiscard]] const std::vector<std::string>& players() const override { return players_; }
    [[nodiscard]] Scoring scoring() const override { return scoring_; }
    [[nodiscard]] std::size_t key_words() const override { return 1; }

    [[nodiscard]] std::vector<Outcome<Key>> start() const override {
        return read_outcomes(numbered_.attr("start"));
    }

    [[nodiscard]] int mover(KeyView position) const override {
        return nb::cast<int>(numbered_.attr("movers")[position[0]]);
    }

    [[nodiscard]] Turn turn(KeyView position, bool /*named*/) const override {
        const nb::object given = call(numbered_, "turn", position[0]);
        const nb::object moves = given[1];
        Turn turn;
        for (const nb::handle move : moves) turn.moves.push_back({to_bytes(move[0]), read_outcomes(move[1])});
        // Unlike a struct, a class may pass when it is stuck. So this is set after the check.
        detail::tidy_turn(*this, position, turn);
        turn.stuck = nb::cast<bool>(given[0]);
        return turn;
    }

    [[nodiscard]] std::string describe(KeyView position) const override {
        return to_bytes(call(numbered_, "describe", position[0]));
    }

private:
    static std::vector<Outcome<Key>> read_outcomes(nb::handle listed) {
        std::vector<Outcome<Key>> outcomes;
        for (const nb::handle fields : listed) outcomes.push_back(read_outcome(fields));
        return outcomes;
    }

    nb::handle numbered_;
    Scoring scoring_;
    std::vector<std::string> players_;
};

}  // namespace

std::shared_ptr<const Game> class_game(nb::handle numbered) { return std::make_shared<ClassGame>(numbered); }

}  // namespace whowins::python
