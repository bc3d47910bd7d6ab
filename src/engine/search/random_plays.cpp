#include "engine/search/random_plays.hpp"

#include <algorithm>
#include <numeric>

namespace whowins::engine::search {
namespace {

constexpr std::uint64_t most_trial_plays = 32'768;
constexpr std::uint64_t plays_for_vastness = 65'536;
constexpr std::uint64_t least_still_going = 50'000;

/// Plays up to a batch of games side by side. A play's choices depend only on its number.
class Plays {
public:
    Plays(const Ground& ground, MoveSource& source, bool avoids_endings)
        : ground_(ground), source_(source), avoids_endings_(avoids_endings), lists_(batch_lanes) {}

    /// Makes up to `steps` moves in each play, and calls `take(lane, step, position, edge, next)` for each.
    template <class Take>
    void run(const Key& from, std::uint64_t first_play, std::size_t count, std::size_t steps,
             const Take& take) {
        const std::size_t words = ground_.words;
        path_words_ = (steps + 1) * words;
        paths_.resize(count * path_words_);
        std::vector<std::size_t> going(count);
        std::iota(going.begin(), going.end(), 0);
        for (const std::size_t lane : going) std::ranges::copy(from, key_at(lane, 0));
        for (std::size_t step = 0; step < steps && !going.empty(); ++step) {
            list_moves(going, step);
            std::erase_if(going, [&](std::size_t lane) {
                const MoveList& moves = lists_[lane];
                const std::size_t move = pick(moves, mix(mix(1, first_play + lane), step));
                std::copy_n(&moves.keys[move * words], words, key_at(lane, step + 1));
                take(lane, step, key_at(lane, step), moves.edges[move], key_at(lane, step + 1));
                return moves.edges[move].ends;
            });
            source_.review();
            ground_.watch.advance();
        }
    }

private:
    std::uint64_t* key_at(std::size_t lane, std::size_t step) {
        return &paths_[lane * path_words_ + step * ground_.words];
    }

    void list_moves(const std::vector<std::size_t>& going, std::size_t step) {
        requests_.clear();
        for (const std::size_t lane : going) requests_.push_back({key_at(lane, step), &lists_[lane]});
        try {
            source_.list(requests_, false);
        } catch (const Error& error) {
            const std::size_t lane = going[source_.failed_request];
            std::vector<Key> path;
            for (std::size_t made = 0; made <= step; ++made)
                path.emplace_back(key_at(lane, made), key_at(lane, made) + ground_.words);
            throw ground_.with_route(error, path);
        }
    }

    [[nodiscard]] std::size_t pick(const MoveList& moves, std::uint64_t chance) const {
        const auto below = [&](std::size_t count) { return (chance >> 32) * count >> 32; };
        if (!avoids_endings_) return below(moves.size);
        const auto goes_on = [](const Edge& edge) { return !edge.ends; };
        const std::size_t onward =
            std::count_if(moves.edges.data(), moves.edges.data() + moves.size, goes_on);
        if (onward == 0) return 0;
        std::size_t move = 0;
        for (std::size_t skipped = below(onward); !goes_on(moves.edges[move]) || skipped-- > 0;) ++move;
        return move;
    }

    const Ground& ground_;
    MoveSource& source_;
    bool avoids_endings_;
    std::vector<MoveList> lists_;
    std::vector<MoveSource::Request> requests_;
    std::vector<std::uint64_t> paths_;
    std::size_t path_words_ = 0;
};

/// Adds up how plays turned out for the players who made each move.
class Tally {
public:
    struct Play {
        std::int64_t gain = 0;  ///< Player 0's.
        bool is_over = false;
        std::vector<std::pair<std::uint16_t, int>> moves{};  ///< Each name, and `sign_of` its player.
    };

    static int sign_of(const std::uint64_t* position) { return (position[0] & mover_bit) == 0 ? 1 : -1; }

    void add(const Play& play) {
        ++plays_;
        moves_ += play.moves.size();
        unfinished_ += play.is_over ? 0 : 1;
        const int result = (play.gain > 0 ? 1 : 0) - (play.gain < 0 ? 1 : 0);
        for (const auto& [name, sign] : play.moves) {
            if (by_name_[name].count++ == 0) names_.push_back(name);
            by_name_[name].total += sign * result;
        }
    }

    /// One position of each class is its own canonical image, so their share tells how large classes are.
    void sample_class(const Symmetries& symmetries, KeyView position) {
        Key image(position.begin(), position.end());
        symmetries.make_canonical(image.data(), 1);
        ++sampled_;
        canonical_ += std::ranges::equal(image, position) ? 1 : 0;
    }

    void report(Trials& trials) const {
        constexpr std::uint64_t most_images_of_board = 12;
        if (plays_ == 0) return;
        trials.has_large_classes = canonical_ * most_images_of_board < sampled_;
        for (const std::uint16_t name : names_)
            trials.experience.emplace_back(name,
                                           static_cast<double>(by_name_[name].total) / by_name_[name].count);
        trials.mean_length = static_cast<double>(moves_) / plays_;
        trials.unfinished = static_cast<double>(unfinished_) / plays_;
    }

private:
    struct Results {
        std::int32_t total = 0;
        std::int32_t count = 0;
    };

    std::vector<Results> by_name_ = std::vector<Results>(move_names);
    std::vector<std::uint16_t> names_;
    std::uint32_t plays_ = 0;
    std::uint32_t unfinished_ = 0;
    std::uint64_t moves_ = 0;
    std::uint64_t sampled_ = 0;
    std::uint64_t canonical_ = 0;
};

/// Where the plays stand after one number of moves.
struct Crowd {
    std::vector<std::uint64_t> hashes{};
    bool may_be_vast = true;
};

}  // namespace

Trials run_trials(const Ground& ground, MoveSource& source, const Key& position, const Turn& turn) {
    const std::size_t count = turn.moves.size();
    const std::uint64_t plays_each = std::min(ground.tuning.trial_plays, most_trial_plays / count);
    Plays plays(ground, source, false);
    Tally tally;
    std::vector<Tally::Play> batch;
    std::vector<std::pair<bool, std::int64_t>> merits;
    for (std::size_t move = 0; move < count; ++move) {
        const Edge first = edge_of(ground, position, turn, move);
        std::int64_t total = first.gain * static_cast<std::int64_t>(plays_each);
        for (std::uint64_t played = 0; !first.ends && played < plays_each; played += batch.size()) {
            batch.assign(std::min<std::uint64_t>(batch_lanes, plays_each - played), {});
            plays.run(turn.moves[move].outcomes[0].next, move * plays_each + played, batch.size(),
                      longest_random_play - 1,
                      [&](std::size_t lane, std::size_t /*step*/, const std::uint64_t* from, const Edge& edge,
                          const std::uint64_t* /*next*/) {
                          Tally::Play& play = batch[lane];
                          play.gain += Tally::sign_of(from) * edge.gain;
                          play.is_over = edge.ends;
                          if (ground.symmetries != nullptr && lane % 16 == 0)
                              tally.sample_class(*ground.symmetries, {from, ground.words});
                          if (!edge.ends) play.moves.emplace_back(edge.name, Tally::sign_of(from));
                      });
            for (const Tally::Play& play : batch) {
                total += Tally::sign_of(position.data()) * play.gain;
                tally.add(play);
            }
        }
        merits.emplace_back(ground.for_prize && first.gain > 0, total);
    }
    Trials trials{std::vector<std::size_t>(count), {}};
    std::iota(trials.order.begin(), trials.order.end(), 0);
    std::stable_sort(trials.order.begin(), trials.order.end(),
                     [&](std::size_t one, std::size_t other) { return merits[one] > merits[other]; });
    tally.report(trials);
    return trials;
}

// Two plays that meet among the first few also meet among all, so most games are done with after one batch.
bool is_vast(const Ground& ground, MoveSource& source, const Key& start) {
    // Half of the first plays ending is, beyond any doubt, more than the quarter of all that may.
    const auto most_ended = [](std::uint64_t played) {
        return std::min(played / 2, plays_for_vastness - least_still_going);
    };
    Plays plays(ground, source, true);
    std::vector<Crowd> crowds(longest_random_play);
    for (std::uint64_t played = 0, next_look = batch_lanes; played < plays_for_vastness; next_look *= 2) {
        for (; played < next_look; played += batch_lanes) {
            plays.run(start, played, batch_lanes, crowds.size(),
                      [&](std::size_t /*lane*/, std::size_t step, const std::uint64_t* /*from*/,
                          const Edge& edge, const std::uint64_t* next) {
                          if (!edge.ends && crowds[step].may_be_vast)
                              crowds[step].hashes.push_back(hash_words({next, ground.words}));
                      });
        }
        for (Crowd& crowd : crowds) {
            std::ranges::sort(crowd.hashes);
            if (played - crowd.hashes.size() > most_ended(played) ||
                std::ranges::adjacent_find(crowd.hashes) != crowd.hashes.end())
                crowd = {.may_be_vast = false};
        }
        while (!crowds.empty() && !crowds.back().may_be_vast) crowds.pop_back();
        if (crowds.empty()) return false;
    }
    return true;
}

}  // namespace whowins::engine::search
