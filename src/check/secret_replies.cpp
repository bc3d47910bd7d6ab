// Each payment is credited to the player's last move before it, weighed by chance and the others' moves.
// Then, from the last information set back, each set credits its best move to the move before it.
#include "check/secret_replies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <tuple>
#include <unordered_map>

#include "check/failure.hpp"
#include "model/payoffs.hpp"

namespace whowins::check {
namespace {

/// What the plain evaluator says of each position, asked once.
template <class Value>
class Script {
public:
    struct Scene;

    struct Turning {
        std::vector<std::size_t> choices;  ///< Of each chooser.
        Value onward;                      ///< Its probability, times its discount.
        std::vector<Value> expected;  ///< Its probability, times what it pays each player; empty for nothing.
        Scene* next = nullptr;
        std::vector<std::uint32_t> seen{};  ///< By each player, if play goes on.
    };

    struct Scene {
        Key key;
        std::vector<int> choosers{};  ///< None if the mover is stuck.
        std::vector<Strings> moves{};
        std::vector<Turning> turnings{};
    };

    explicit Script(const StagedGame& game) : game_(game) {
        for (const Step& step : game.first_steps()) add_turning(setup, step, nullptr, 0);
    }

    const std::vector<Turning>& turnings_of(Scene& scene) {
        if (!scene.turnings.empty()) return scene.turnings;
        const std::unique_ptr<Stage> stage = game_.stage(scene.key);
        for (std::size_t joint = 0; joint < stage->size(); ++joint) {
            for (const Step& step : stage->steps(joint)) add_turning(scene, step, stage.get(), joint);
        }
        return scene.turnings;
    }

    Scene setup;
    std::deque<Seen> sightings;

private:
    Scene& scene_at(const Key& key) {
        const auto [known, is_new] = scenes_.try_emplace(key, Scene{key});
        if (const std::unique_ptr<Stage> stage = is_new ? game_.stage(key) : nullptr;
            stage && !stage->stuck) {
            known->second.choosers = stage->choosers;
            known->second.moves = stage->choices;
        }
        return known->second;
    }

    void add_turning(Scene& scene, const Step& step, const Stage* stage, std::size_t joint) {
        const std::size_t players = game_.players().size();
        Turning turning{{}, Value(step.probability * step.discount), {}};
        for (std::size_t chooser = 0; chooser < scene.choosers.size(); ++chooser)
            turning.choices.push_back(stage->choice_in(joint, chooser));
        if (const std::vector<Rational> paid = payment(step, players);
            paid != std::vector<Rational>(players)) {
            for (const Rational& amount : paid) turning.expected.emplace_back(step.probability * amount);
        }
        if (!step.ending) turning.next = &scene_at(step.next);
        for (int player = 0; turning.next != nullptr && player < static_cast<int>(players); ++player) {
            const int next = game_.chooser(step.next);
            Seen seen{stage == nullptr ? "" : stage->name_seen_by(player, joint),
                      {},
                      game_.seen_by(player, step.next),
                      next,
                      next == player && turning.next->choosers.empty()};
            for (const Reveal& reveal : step.reveals) {
                if (reveal.to == player || reveal.to == everyone) seen.reveals.push_back(reveal.value);
            }
            const auto [known, is_new] =
                numbers_.try_emplace({seen.move, seen.reveals, seen.variables, seen.next, seen.is_stuck},
                                     static_cast<std::uint32_t>(sightings.size()));
            if (is_new) sightings.push_back(std::move(seen));
            turning.seen.push_back(known->second);
        }
        scene.turnings.push_back(std::move(turning));
    }

    const StagedGame& game_;
    std::map<Key, Scene> scenes_;
    std::map<std::tuple<std::string, Strings, Strings, int, bool>, std::uint32_t> numbers_;
};

/// One player's histories, and what each of their moves is credited with.
template <class Value>
struct Diary {
    struct History {
        std::uint32_t earlier = 0;
        std::uint32_t seen = 0;
        std::size_t first_move = 0;  ///< 0 until it is met as an information set.
    };

    struct Set {
        std::size_t move_before;
        std::size_t first_move;
        const Strings* moves;
    };

    struct Credit {
        Value probability{};
        Value played{};
        Value best{};
    };

    std::uint32_t extend(std::uint32_t history, std::uint32_t seen) {
        const auto [known, is_new] = longer.try_emplace(std::uint64_t{history} << 32 | seen,
                                                        static_cast<std::uint32_t>(histories.size()));
        if (is_new) histories.push_back({history, seen});
        return known->second;
    }

    /// What the whole game pays as played, and at best.
    Credit close() {
        for (Credit& credit : credits) credit.best = credit.played;
        for (auto set = sets.rbegin(); set != sets.rend(); ++set) {
            Value best = credits[set->first_move].best;
            for (const Credit& move : std::span(credits).subspan(set->first_move, set->moves->size())) {
                credits[set->move_before].played += move.probability * move.played;
                best = Value(larger(best, move.best));
            }
            credits[set->move_before].best += best;
        }
        return credits[0];
    }

    std::vector<History> histories{History()};
    std::unordered_map<std::uint64_t, std::uint32_t> longer;
    std::vector<Set> sets;
    std::vector<Credit> credits{Credit()};  ///< The first is for no move yet.
};

template <class Value>
class PlayWalker {
public:
    PlayWalker(const StagedGame& game, const SecretClaims& claims, Watch& watch)
        : diaries(game.players().size()), game_(game), claims_(claims), script_(game) {
        watch.begin("checking", "steps");
        std::vector<Scene*> scenes{&script_.setup};
        std::vector<Seat> pending(diaries.size());
        std::vector<Seat> seats;
        while (!scenes.empty()) {
            Scene& scene = *scenes.back();
            scenes.pop_back();
            seats.assign(pending.end() - std::ssize(diaries), pending.end());
            pending.resize(pending.size() - diaries.size());
            for (std::size_t at = 0; at < scene.choosers.size(); ++at)
                meet_set(scene.choosers[at], seats[scene.choosers[at]], scene.moves[at]);
            for (const Turning& turning : script_.turnings_of(scene)) {
                for (int player = 0; player < std::ssize(diaries); ++player)
                    take(scene, turning, seats, player, pending);
                if (turning.next != nullptr) scenes.push_back(turning.next);
            }
            watch.advance(scene.turnings.size());
        }
        for (std::size_t player = 0; player < diaries.size(); ++player) {
            if (diaries[player].sets.size() != claims.sets[player])
                fail(fmt::format("{} has {}", game.players()[player],
                                 counted(diaries[player].sets.size(), "information set")));
        }
    }

    std::vector<Diary<Value>> diaries;

private:
    using Scene = typename Script<Value>::Scene;
    using Turning = typename Script<Value>::Turning;

    /// One player's part in a play so far.
    struct Seat {
        std::uint32_t history = 0;
        std::size_t last_move = 0;
        Value weight{Rational(1)};
    };

    void meet_set(int player, const Seat& seat, const Strings& moves) {
        Diary<Value>& diary = diaries[player];
        std::size_t& first_move = diary.histories[seat.history].first_move;
        if (first_move != 0) {
            const auto& set =
                *std::ranges::lower_bound(diary.sets, first_move, {}, &Diary<Value>::Set::first_move);
            if (set.move_before != seat.last_move || *set.moves != moves)
                fail(game_.players()[player] + "'s moves differ within an information set");
            return;
        }
        first_move = diary.credits.size();
        diary.sets.push_back({seat.last_move, first_move, &moves});
        std::vector<const Seen*> history;
        for (std::uint32_t at = seat.history; at != 0; at = diary.histories[at].earlier)
            history.push_back(&script_.sightings[diary.histories[at].seen]);
        std::reverse(history.begin(), history.end());
        const std::vector<Rational> mix = claims_.mix(player, history, moves);
        if (mix.size() != moves.size() || std::ranges::min(mix) < 0 ||
            std::accumulate(mix.begin(), mix.end(), Rational()) != 1)
            fail(fmt::format("{}'s probabilities for {} are no distribution", game_.players()[player],
                             in_words(moves)));
        for (const Rational& probability : mix) diary.credits.push_back({Value(probability)});
    }

    void take(const Scene& scene, const Turning& turning, const std::vector<Seat>& seats, int player,
              std::vector<Seat>& pending) {
        Seat seat = seats[player];
        for (std::size_t at = 0; at < scene.choosers.size(); ++at) {
            const int chooser = scene.choosers[at];
            const std::size_t move =
                diaries[chooser].histories[seats[chooser].history].first_move + turning.choices[at];
            if (chooser == player) {
                seat.last_move = move;
            } else {
                seat.weight = seat.weight * diaries[chooser].credits[move].probability;
            }
        }
        if (!turning.expected.empty())
            diaries[player].credits[seat.last_move].played += seat.weight * turning.expected[player];
        if (turning.next == nullptr) return;
        pending.push_back({diaries[player].extend(seat.history, turning.seen[player]), seat.last_move,
                           seat.weight * turning.onward});
    }

    const StagedGame& game_;
    const SecretClaims& claims_;
    Script<Value> script_;
};

constexpr const char* sets_were_rebuilt =
    "Walking through every play of the rules finds the same information sets.";

}  // namespace

Verification confirm_equilibrium(const StagedGame& game, const SecretClaims& claims,
                                 const std::vector<Number>& value, Watch& watch) {
    PlayWalker<Rational> walker(game, claims, watch);
    for (std::size_t player = 0; player < value.size(); ++player) {
        const auto whole = walker.diaries[player].close();
        if (whole.played < value[player].low() || whole.played > value[player].high())
            fail(game.players()[player] + "'s payoff is not what the strategies give");
        if (whole.best != whole.played) fail(game.players()[player] + " gains by deviating");
    }
    return {{sets_were_rebuilt,
             "Each player's exact best reply gains nothing, and the strategies pay what is stated."}};
}

Verification confirm_bounds(const StagedGame& game, const SecretClaims& claims, Interval bounds,
                            Watch& watch) {
    PlayWalker<Interval> walker(game, claims, watch);
    const Interval most = walker.diaries[0].close().best;
    const Interval least =
        Interval(game.scoring() == Scoring::prize ? 1 : 0) + -walker.diaries[1].close().best;
    if (most.low > bounds.high || least.high < bounds.low)
        fail("a best reply gets more than the bounds allow");
    if (most.high > bounds.high || least.low < bounds.low)
        return {{sets_were_rebuilt},
                {"The best replies agree with the bounds, but rounding leaves open on which side of them "
                 "they lie."}};
    return {{sets_were_rebuilt,
             "Both best replies to the strategies, as they are printed, stay within the bounds."}};
}

void confirm_set_counts(const StagedGame& game, const std::vector<std::uint64_t>& sets, Watch& watch) {
    const auto first_move = [](int /*player*/, std::span<const Seen* const> /*history*/,
                               const Strings& moves) {
        std::vector<Rational> mix(moves.size());
        mix[0] = 1;
        return mix;
    };
    const PlayWalker<Interval> walker(game, {sets, first_move}, watch);
}

}  // namespace whowins::check
