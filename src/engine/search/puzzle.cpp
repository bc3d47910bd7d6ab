// A lone player's best move is the first as written that lies on a cheapest way.
#include "engine/search/puzzle.hpp"

#include <map>

#include "engine/search/cheapest_ways.hpp"

namespace whowins::engine::search {
namespace {

class Puzzle final : public Search {
public:
    Puzzle(const StagedGame& game, Watch& watch, const Tuning& tuning)
        : ground_(game, watch, tuning), source_(ground_, 0), symmetries_(ground_.symmetries) {}

    [[nodiscard]] Turn turn_at(const Key& position) const override { return ground_.turn_at(position); }

    Decision decide(const Key& position, const Turn& /*turn*/, bool /*as_listed*/) override {
        if (!decided_.contains(position))
            with_ways(position, [&](CheapestWays& ways) { note_line(ways, position); });
        return decided_.at(position);
    }

    Decision follow(const Key& position, const Turn& turn, Gain gain,
                    std::optional<std::uint64_t> /*length*/) override {
        return is_hopeless(gain) ? Decision{gain} : decide(position, turn, true);
    }

    Gain gain_of(const Key& position, const Turn& turn, std::size_t move) override {
        const Edge edge = edge_of(ground_, position, turn, move);
        if (edge.ends) return edge.gain;
        if (const auto known = decided_.find(position);
            known != decided_.end() && is_hopeless(known->second.gain))
            return known->second.gain;
        const Key& next = turn.moves[move].outcomes[0].next;
        Gain rest;
        if (decided_.contains(next)) {
            rest = decided_.at(next).gain;
        } else {
            with_ways(next, [&](CheapestWays& ways) { rest = decision_at(ways.least_cost()).gain; });
        }
        return rest ? Gain(edge.gain + *rest) : rest;
    }

    std::size_t move_toward(const Key& position, const Turn& turn, Aim /*aim*/) override {
        return decide(position, turn, true).move;
    }

    [[nodiscard]] std::uint64_t expansions() const override { return expansions_; }

private:
    using Cost = CheapestWays::Cost;

    [[nodiscard]] bool is_hopeless(Gain gain) const { return !gain || (ground_.for_prize && gain == 0); }

    template <class Use>
    void with_ways(const Key& start, const Use& use) {
        ground_.watch.begin("searching", "positions");
        try {
            CheapestWays ways(ground_, source_, symmetries_, start, expansions_);
            use(ways);
        } catch (const CheapestWays::LopsidedBound&) {
            symmetries_ = nullptr;
            CheapestWays ways(ground_, source_, nullptr, start, expansions_);
            use(ways);
        }
    }

    [[nodiscard]] Decision decision_at(std::optional<Cost> needed) const {
        if (!ground_.for_prize) return {needed ? Gain(-*needed) : Gain()};
        return needed ? Decision{1, 0, static_cast<std::uint64_t>(*needed)} : Decision{0};
    }

    /// Decides every position of the first cheapest line.
    void note_line(CheapestWays& ways, Key position) {
        if (!ways.least_cost()) {
            decided_[position] = decision_at(std::nullopt);
            return;
        }
        const Cost least = *ways.least_cost();
        for (Cost spent = 0;;) {
            const Turn turn = ground_.turn_at(position);
            Decision decision = decision_at(least - spent);
            Edge edge{};
            for (;; ++decision.move) {
                if (decision.move == turn.moves.size()) fail_unreached();
                edge = edge_of(ground_, position, turn, decision.move);
                const Cost after = spent + ways.cost_of(edge);
                if (edge.ends ? ways.finishes(edge) && after == least
                              : ways.pass_through(turn.moves[decision.move].outcomes[0].next, after))
                    break;
            }
            decided_[position] = decision;
            if (edge.ends) return;
            spent += ways.cost_of(edge);
            position = turn.moves[decision.move].outcomes[0].next;
            ground_.watch.advance();
        }
    }

    Ground ground_;
    MoveSource source_;
    const Symmetries* symmetries_;
    std::map<Key, Decision> decided_;
    std::uint64_t expansions_ = 0;
};

}  // namespace

std::unique_ptr<Search> make_puzzle(const StagedGame& game, Watch& watch, const Tuning& tuning) {
    return std::make_unique<Puzzle>(game, watch, tuning);
}

}  // namespace whowins::engine::search
