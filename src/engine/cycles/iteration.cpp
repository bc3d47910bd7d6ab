// A sweep replaces each node's bounds by those of its best choice, rounded outward. It is monotone and
// keeps the true values, so bounds that held before still hold. A small change proves nothing.
//
// The first bounds are guessed, and proved by a sweep that moves none of them outward: when the values are
// the only fixed point, further sweeps would approach them from inside the guess. Failing that, where
// nothing is paid inside, every value lies between 0 and the extreme ways out.
#include <algorithm>
#include <cmath>

#include "engine/cost.hpp"
#include "engine/cycles/methods.hpp"

namespace whowins::engine {
namespace {

double size_of(Interval bounds) { return std::max(-bounds.low, bounds.high); }

class Iteration {
public:
    Iteration(const Arena& arena, const std::vector<Interval>& constants, Watch& watch)
        : values(arena.size()), arena_(arena), constants_(constants), watch_(watch) {
        // Small or chain-like equations are cheap to solve exactly; others are worth many more sweeps.
        const bool exact_is_cheap =
            arena.size() <= 1000 || arena.links.size() <= 2 * std::size_t{arena.size()};
        sweeps_left_ = exact_is_cheap ? 3000 : 300'000;
    }

    /// Plain iteration on single numbers, which proves nothing. True if it has come to rest.
    bool estimate(double tolerance, std::size_t most_sweeps) {
        std::vector<double> points(arena_.size());
        bool rests = false;
        for (std::size_t sweeps = 0; !rests && sweeps < most_sweeps && count_sweep(); ++sweeps) {
            rests = true;
            for (Index step = 0; step < arena_.size(); ++step) {
                const Index node = node_at(step);
                const double sign = arena_.minimises[node] ? -1 : 1;
                double best = -HUGE_VAL;
                for (Index choice = arena_.first_choice[node]; choice < arena_.first_choice[node + 1];
                     ++choice) {
                    double total = constants_[choice].middle();
                    // The first links lead to the nodes that were swept last, so their terms are ready last.
                    const std::span<const Arena::Link> links = arena_.links_of(choice);
                    for (auto link = links.rbegin(); link != links.rend(); ++link)
                        total += (link->flips ? -link->weight : link->weight) * points[link->target];
                    best = std::max(best, sign * total);
                }
                rests = rests &&
                        std::abs(sign * best - points[node]) <= tolerance * std::max(1.0, std::abs(best));
                points[node] = sign * best;
            }
        }
        for (Index node = 0; node < arena_.size(); ++node) values[node] = {points[node], points[node]};
        return rests;
    }

    bool guess_and_prove(std::size_t most_sweeps) {
        if (!estimate(4e-15, most_sweeps)) return false;
        double doubt = 0;
        for (const Interval constant : constants_) doubt = std::max(doubt, constant.high - constant.low);
        // A narrow guess leaves little to tighten; a wide one is sooner proved.
        for (const double margin : {1e-13, 1e-10}) {
            for (Interval& bounds : values) {
                const double room =
                    (margin > 1e-12 ? 10 : 0.55) * doubt + margin * std::max(1.0, size_of(bounds));
                bounds = {bounds.low - room, bounds.high + room};
            }
            for (std::size_t sweeps = 0; sweeps < (margin > 1e-12 ? most_sweeps : 4) && count_sweep();
                 ++sweeps) {
                bool grew = false;
                sweep([&](Interval old, Interval fresh) {
                    grew = grew || !(fresh.low >= old.low && fresh.high <= old.high);
                    return fresh;
                });
                if (!grew) return true;
            }
        }
        return false;
    }

    void start_from_exits() {
        Interval range;
        for (Index choice = 0; choice < constants_.size(); ++choice) {
            if (size_of(constants_[choice]) == 0) continue;
            double out = 1;
            for (const Arena::Link& link : arena_.links_of(choice)) out -= link.weight;
            // The first bounds may be loose, but a tiny chance of leaving is lost in rounding.
            const Interval scale = out > 0.01 ? Interval(0.999 / out, 1.001 / out)
                                              : Interval(1 / arena_.chance_of_leaving(choice));
            range = hull(range,
                         arena_.links_of(choice).empty() ? constants_[choice] : constants_[choice] * scale);
        }
        if (!range.is_finite()) throw NeedsExact{};
        const bool flips = std::any_of(arena_.links.begin(), arena_.links.end(),
                                       [](const Arena::Link& link) { return link.flips; });
        values.assign(values.size(), flips ? hull(range, -range) : range);
    }

    /// Sweeps until the bounds stop closing, and says whether they are then close.
    bool tighten(bool can_stall) {
        for (std::size_t sweeps = 1; count_sweep(); ++sweeps) {
            const double change = sweep([](Interval old, Interval fresh) {
                return Interval(std::max(old.low, fresh.low), std::min(old.high, fresh.high));
            });
            const bool still = change <= 2e-14;
            const bool deflated = can_stall && (still || sweeps % 16 == 0) &&
                                  (static_cast<int>(deflate(false)) + static_cast<int>(deflate(true))) > 0;
            if (still && !deflated)
                return std::all_of(values.begin(), values.end(), std::mem_fn(&Interval::is_tight));
        }
        return false;
    }

    [[nodiscard]] Interval of_choice(Index choice) const {
        return choice_value(arena_, choice, constants_[choice], values);
    }

    std::vector<Interval> values;

private:
    bool count_sweep() {
        if ((work_ += arena_.links.size() + 1) > 100'000) {
            work_ = 0;
            watch_.advance();
        }
        return sweeps_left_ > 0 && --sweeps_left_ > 0;
    }

    // A large arena is swept both ways in turn.
    [[nodiscard]] Index node_at(Index step) const {
        return arena_.size() > 1000 && sweeps_left_ % 2 == 0 ? arena_.size() - 1 - step : step;
    }

    // Gives the largest change, relative to the values.
    template <class Update>
    double sweep(const Update& update) {
        double change = 0;
        for (Index step = 0; step < arena_.size(); ++step) {
            const Index node = node_at(step);
            Interval best = of_choice(arena_.first_choice[node]);
            for (Index choice = arena_.first_choice[node] + 1; choice < arena_.first_choice[node + 1];
                 ++choice) {
                best = arena_.minimises[node] ? -larger(-best, -of_choice(choice))
                                              : larger(best, of_choice(choice));
            }
            const Interval old = std::exchange(values[node], update(values[node], best));
            const double moved =
                std::abs(values[node].low - old.low) + std::abs(values[node].high - old.high);
            if (moved > change) change = std::max(change, moved / std::max(1.0, size_of(old)));
        }
        return change;
    }

    // Where the opponent can keep play inside a set, a side gets at most its best way out of it, or 0 for
    // staying. That holds for any such set; those that the opponent's best-looking choices form close the
    // bounds.
    bool deflate(bool minimiser) {
        const auto seen = [&](Interval bounds) { return minimiser ? -bounds : bounds; };
        const auto is_own = [&](Index choice) {
            return static_cast<bool>(arena_.minimises[arena_.choices[choice].node]) == minimiser;
        };
        std::vector<double> least(arena_.size(), HUGE_VAL);
        std::vector<Interval> worth;
        for (Index choice = 0; choice < constants_.size(); ++choice) {
            double& of_node = least[arena_.choices[choice].node];
            of_node = std::min(of_node, worth.emplace_back(seen(of_choice(choice))).low);
        }
        Flags allowed;
        for (Index choice = 0; choice < constants_.size(); ++choice) {
            const double best = least[arena_.choices[choice].node];
            allowed.push_back(is_own(choice) ||
                              worth[choice].low <= best + 1e-13 * std::max(1.0, std::abs(best)));
        }
        const EndComponents sets(arena_, allowed, watch_);
        std::vector<double> best_exit(arena_.size(), 0);
        for (Index choice = 0; choice < constants_.size(); ++choice) {
            const Index set = sets.component[arena_.choices[choice].node];
            if (set != no_index && is_own(choice) && !sets.stays[choice])
                best_exit[set] = std::max(best_exit[set], worth[choice].high);
        }
        bool changed = false;
        for (Index node = 0; node < arena_.size(); ++node) {
            if (sets.component[node] == no_index) continue;
            const Interval old = seen(values[node]);
            const double high = std::min(old.high, best_exit[sets.component[node]]);
            changed = changed || old.high - high > 2e-14 * std::max(1.0, size_of(old));
            values[node] = seen({old.low, high});
        }
        return changed;
    }

    const Arena& arena_;
    const std::vector<Interval>& constants_;
    Watch& watch_;
    std::size_t sweeps_left_;
    std::size_t work_ = 0;
};

}  // namespace

Interval choice_value(const Arena& arena, Index choice, Interval constant,
                      const std::vector<Interval>& values) {
    const std::span<const Arena::Link> links = arena.links_of(choice);
    if (links.empty()) return constant;
    Interval total = constant;
    double size = size_of(constant);
    bool is_nothing = size == 0;  // `size` cannot say, since a product of tiny numbers rounds to 0.
    for (const Arena::Link& link : links) {
        const Interval next = link.flips ? -values[link.target] : values[link.target];
        total.low += link.weight * next.low;
        total.high += link.weight * next.high;
        size += (link.weight + 1e-290) * size_of(next);
        is_nothing = is_nothing && size_of(next) == 0;
    }
    // Each term is rounded once for each sum that it enters, once as a product, and up to four times in its
    // weight.
    const double slack = is_nothing ? 0 : static_cast<double>(links.size() + 7) * 0x1p-53 * size + 1e-280;
    return {total.low - slack, total.high + slack};
}

std::optional<std::vector<Interval>> iterate_bounds(const Arena& arena,
                                                    const std::vector<Interval>& constants, bool can_stall,
                                                    Watch& watch) {
    if (!std::all_of(constants.begin(), constants.end(),
                     [](Interval constant) { return size_of(constant) < 1e200; }))
        return std::nullopt;
    Iteration iteration(arena, constants, watch);
    Flags free;
    for (const Arena::Choice& choice : arena.choices) free.push_back(choice.pays ? 0 : 1);
    if (std::find(free.begin(), free.end(), 0) == free.end()) {
        const bool pays_nothing = std::all_of(constants.begin(), constants.end(),
                                              [](Interval constant) { return size_of(constant) == 0; });
        if (can_stall || pays_nothing || !iteration.guess_and_prove(300)) iteration.start_from_exits();
    } else {
        // Stalling at no cost would allow other fixed points; stalling at a cost does not.
        if (std::exchange(can_stall, false) && EndComponents(arena, free, watch).any()) return std::nullopt;
        if (!iteration.guess_and_prove(1'000'000)) return std::nullopt;
    }
    if (!iteration.tighten(can_stall)) return std::nullopt;
    return std::move(iteration.values);
}

std::optional<Strategy> guess_strategy(const Arena& arena, const std::vector<Interval>& constants,
                                       Watch& watch) {
    Iteration iteration(arena, constants, watch);
    if (!iteration.estimate(1e-12, 1000)) return std::nullopt;
    Strategy strategy;
    for (Index node = 0; node < arena.size(); ++node) {
        const auto worth = [&](Index choice) {
            return (arena.minimises[node] ? -1 : 1) * iteration.of_choice(choice).middle();
        };
        Index& best = strategy.emplace_back(arena.first_choice[node]);
        for (Index choice = best + 1; choice < arena.first_choice[node + 1]; ++choice) {
            if (worth(choice) > worth(best)) best = choice;
        }
    }
    return strategy;
}

}  // namespace whowins::engine
