// Positions are explored breadth first, with a lane of the batch evaluator for each player. A lane that does
// anything unusual is run again by `NormalPlay`, which alone decides what is refused.
#include "families/combinatorial/position_graph.hpp"

#include <algorithm>
#include <array>

namespace whowins::combinatorial {

class PositionGraph::Explorer final : public OutcomeSink {
public:
    Explorer(PositionGraph& graph, const NormalPlay& play, Watch& watch)
        : graph_(graph),
          play_(play),
          watch_(watch),
          words_(play.game().key_words()),
          program_(play.game().compile({.final_keys = true})),
          expander_(program_ ? program_->expander() : nullptr) {}

    void run() {
        watch_.begin("exploring", "positions");
        add(play_.start());
        for (Index first = 0; first < graph_.size();) {
            const Index count = std::min<Index>(batch_lanes / 2, graph_.size() - first);
            expand(first, count);
            for (Index offset = 0; offset < count; ++offset) {
                for (const int side : {left, right})
                    take_options(first + offset, side, lanes_.at(2 * offset + side));
                graph_.is_impartial_ =
                    graph_.is_impartial_ && std::ranges::equal(graph_.options(first + offset, left),
                                                               graph_.options(first + offset, right));
            }
            first += count;
            watch_.advance(count);
        }
    }

private:
    struct Lane {
        std::vector<std::uint64_t> keys;  ///< End to end.
        std::vector<char> says_win;
        bool is_unusual = false;
    };

    void expand(Index first, Index count) {
        batch_.clear();
        for (std::size_t lane = 0; lane < std::size_t{2} * count; ++lane) {
            const KeyView key = graph_.key(first + static_cast<Index>(lane / 2));
            batch_.insert(batch_.end(), key.begin(), key.end());
            NormalPlay::set_mover(std::span(batch_).last(words_), static_cast<int>(lane % 2));
            restart(lane);
            lanes_.at(lane).is_unusual = !expander_;
        }
        if (!expander_) return;
        for (const std::uint16_t lane : expander_->expand(batch_.data(), std::size_t{2} * count, *this))
            lanes_.at(lane).is_unusual = true;
    }

    // A block's ending has the mover as player 0.
    void outcomes(const OutcomeBlock& block) override {
        const bool is_usual = block.is_certain && play_.game().scoring() == Scoring::prize &&
                              (block.stuck    ? !play_.has_stuck_rule() || is_won_by(1, block.ending)
                               : block.ending ? is_won_by(0, block.ending) && block.next.size() == words_
                                              : block.flips);
        for (const std::uint16_t index : block.lanes) {
            Lane& lane = lanes_[index];
            lane.is_unusual = lane.is_unusual || !is_usual;
            if (!is_usual || block.stuck) continue;
            for (const std::uint64_t* column : block.next) lane.keys.push_back(column[index]);
            lane.says_win.push_back(block.ending ? 1 : 0);
        }
    }
    void end_move(Lanes /*lanes*/) override {}
    void restart(std::size_t lane) override {
        lanes_[lane].keys.clear();
        lanes_[lane].says_win.clear();
    }

    void run_plainly(Index position, int side, Lane& lane) const {
        lane = {};
        try {
            for (const NormalPlay::Option& option : play_.options(graph_.key(position), side, false)) {
                lane.keys.insert(lane.keys.end(), option.position.begin(), option.position.end());
                lane.says_win.push_back(option.says_win ? 1 : 0);
            }
        } catch (const Error& error) {
            // The rules were not written for play to go on there.
            if (error.code == ErrorCode::bad_input && won_by_[position] != not_won) refuse_win(position);
            throw;
        }
    }

    void take_options(Index position, int side, Lane& lane) {
        if (lane.is_unusual) run_plainly(position, side, lane);
        if (!lane.says_win.empty() && won_by_[position] != not_won) refuse_win(position);
        found_.clear();
        for (std::size_t move = 0; move < lane.says_win.size(); ++move) {
            const std::span key = std::span(lane.keys).subspan(move * words_, words_);
            NormalPlay::set_mover(key, left);
            const Index next = found_.emplace_back(add(key));
            if (lane.says_win[move] == 0) continue;
            won_by_[next] = std::size_t{2} * position + side;
            if (next == position || (next < position && graph_.has_move(next))) refuse_win(next);
        }
        std::ranges::sort(found_);
        found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
        graph_.options_.append(found_);
        graph_.first_option_.push_back(graph_.options_.size());
    }

    Index add(KeyView key) {
        const Index position = graph_.keys_.add(key, watch_);
        if (position == won_by_.size()) won_by_.push_back(not_won);
        return position;
    }

    [[noreturn]] void refuse_win(Index won) const {
        play_.refuse_move(graph_.key(static_cast<Index>(won_by_[won] / 2)),
                          static_cast<int>(won_by_[won] % 2), graph_.key(won), "wins while moves are left");
    }

    static constexpr std::size_t not_won = ~std::size_t{0};

    PositionGraph& graph_;
    const NormalPlay& play_;
    Watch& watch_;
    std::size_t words_;
    std::unique_ptr<BatchProgram> program_;
    std::unique_ptr<Expander> expander_;
    std::vector<std::uint64_t> batch_;
    std::array<Lane, batch_lanes> lanes_;
    std::vector<Index> found_;
    BigArray<std::size_t> won_by_;  ///< For each position, a list of options that reaches it with `win`.
};

PositionGraph::PositionGraph(const NormalPlay& play, Watch& watch) : keys_(play.game().key_words()) {
    Explorer(*this, play, watch).run();
    sort_from_the_end(play, watch);
}

void PositionGraph::sort_from_the_end(const NormalPlay& play, Watch& watch) {
    enum class Mark : std::uint8_t { unseen, on_the_way, sorted };
    struct Visit {
        Index position;
        std::size_t next_option;
    };
    std::vector<Mark> marks(size(), Mark::unseen);
    std::vector<Visit> way{{0, 0}};
    marks[0] = Mark::on_the_way;
    order_.reserve(size());
    while (!way.empty()) {
        const Index position = way.back().position;
        const std::size_t option = way.back().next_option++;
        const std::size_t lefts = std::size_t{2} * position;
        if (option == first_option_[lefts + 2]) {
            marks[position] = Mark::sorted;
            order_.push_back(position);
            way.pop_back();
            if (order_.size() % 4096 == 0) watch.advance();
            continue;
        }
        const Index next = options_[option];
        if (marks[next] == Mark::on_the_way) {
            play.refuse_move(key(position), option < first_option_[lefts + 1] ? left : right, key(next),
                             next == position ? "changes nothing, like a pass, which makes a cycle"
                                              : "closes a cycle, if either player may move at any time");
        }
        if (marks[next] == Mark::sorted) continue;
        marks[next] = Mark::on_the_way;
        way.push_back({next, first_option_[std::size_t{2} * next]});
    }
}

}  // namespace whowins::combinatorial
