#include "play/adviser.hpp"

#include "families/turns/searched_game.hpp"

namespace whowins::play {
namespace {

class ListingAdviser final : public Adviser {
public:
    explicit ListingAdviser(turns::Analysis analysis) : analysis_(std::move(analysis)) {}

    [[nodiscard]] bool is_forced() const override { return analysis_.traits().is_verdict; }
    void choose(const Key& position, bool /*has_repeated*/, turns::Choice& choice) override {
        choice = analysis_.choice(position, choice.turn);
    }
    void weigh(const Key& /*position*/, std::size_t /*move*/, turns::Choice& /*choice*/) override {}

private:
    turns::Analysis analysis_;
};

class SearchingAdviser final : public Adviser {
public:
    SearchingAdviser(std::shared_ptr<const StagedGame> game, Proof proof, Watch& watch)
        : game_(std::move(game)), proof_(proof), search_(engine::search::make_search(*game_, proof, watch)) {}

    [[nodiscard]] bool is_forced() const override { return game_->scoring() == Scoring::prize; }

    void choose(const Key& position, bool has_repeated, turns::Choice& choice) override {
        const engine::search::Decision decision =
            search_->decide(position, choice.turn, has_repeated || proof_ != Proof::outcome);
        choice.played = decision.move;
        choice.options.resize(choice.turn.moves.size());
        choice.options[decision.move] = {turns::payoffs_of(*game_, choice.mover, decision.gain),
                                         decision.length, decision.gain.has_value()};
    }

    void weigh(const Key& position, std::size_t move, turns::Choice& choice) override {
        turns::Choice::Option& option = choice.options[move];
        if (!option.value.empty()) return;
        option.value = turns::payoffs_of(*game_, choice.mover, search_->gain_of(position, choice.turn, move));
        option.best = !option.value.empty() && option.value == choice.options[choice.played].value;
    }

private:
    std::shared_ptr<const StagedGame> game_;
    Proof proof_;
    std::unique_ptr<engine::search::Search> search_;
};

}  // namespace

std::unique_ptr<Adviser> advise_from(turns::Analysis analysis) {
    return std::make_unique<ListingAdviser>(std::move(analysis));
}

std::unique_ptr<Adviser> search_at_each_turn(std::shared_ptr<const StagedGame> game, Proof proof,
                                             Watch& watch) {
    return std::make_unique<SearchingAdviser>(std::move(game), proof, watch);
}

}  // namespace whowins::play
