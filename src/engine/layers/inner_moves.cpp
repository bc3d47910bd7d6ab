// Each component of a layer is iterated until its values v come to rest, which proves nothing. The proof
// follows. Let one more step move v by at most r. Call a choice near if it is within d of the best, and let t
// be such that t >= 1 + (the mean of t after the choice) for every near choice. If d > 2r(max t + 1), a step
// takes v + rt strictly down and v - rt strictly up. So each side can hold play to its bound, and make it
// end: the values are within rt of v. Such a t exists unless near choices can stall, and then the stored
// graph takes over.
#include "engine/layers/inner_moves.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include "engine/components.hpp"
#include "engine/cost.hpp"

namespace whowins::engine {
namespace {

constexpr const char* slow_cycles = "play can stay in a cycle for very long";
constexpr const char* close_ties = "a tie in a cycle may matter to another player";
/// The d above, for values of size 1. Choices that lose more than this may stall freely.
constexpr double nearness = 1e-10;

/// What the components of one level found.
struct Findings {
    Errors errors;
    std::size_t cycle_positions = 0;
    bool cyclic = false;
    bool has_large_cycle = false;
    bool has_several_choosers = false;
};

/// A sweep as one list of terms, which gives each node the greatest of some sums. It has no branch that
/// depends on the shape of the graph, since those could not be predicted.
class Sweep {
public:
    /// The two points after those of the nodes are 1, for constants, and a place for sums that are not
    /// finished.
    void start(Index nodes) {
        if (nodes >= no_index / 4) throw Unsuitable{"a cycle has over a billion positions"};
        terms_.resize_unfilled(0);
        nodes_ = nodes;
    }
    void add(double weight, Index source) { terms_.push_back({weight, source, 4 * (nodes_ + 1)}); }
    void add_constant(double constant) { add(constant, nodes_); }
    void end_sum() { terms_.back().target |= 1; }
    void end_node(Index node) { terms_.back().target = 4 * node + 3; }

    void run(double* points) const {
        static constexpr std::array<double, 2> keeps{1, 0};
        static constexpr std::array<double, 2> counts{-HUGE_VAL, 0};
        static constexpr std::array<double, 2> clears{0, -HUGE_VAL};
        points[nodes_] = 1;
        double sum = 0;
        double best = -HUGE_VAL;
        for (const Term term : terms_) {
            sum += term.weight * points[term.source];
            points[term.target / 4] = best = std::max(best, sum + counts[term.target & 1]);
            sum *= keeps[term.target & 1];
            best += clears[term.target >> 1 & 1];
        }
    }

private:
    struct Term {
        double weight;
        Index source;
        Index target;  ///< [ the point to write | ends a node | ends a sum ]
    };

    BigArray<Term> terms_;
    Index nodes_ = 0;
};

/// One thread's means to solve components.
class Component {
public:
    Component(const Layers& layers, const Tally& tally, const std::vector<Choices>& batches,
              const Components& components, std::vector<Index>& node_of, const Keys& keys, double* rows)
        : ledger_(layers.task.ledger),
          watch_(layers.task.watch),
          batches_(batches),
          components_(components),
          node_of_(node_of),
          keys_(keys),
          rows_(rows),
          values_(tally.values),
          width_(tally.width) {}

    void solve(Index component, const Errors& before) {
        cut_out(component);
        if (links_.empty()) return settle_alone(before.value);
        require_an_end();
        if (values_ == 1)
            plan_sweep([](Index, Index) { return true; }, [&](Index choice) { return constants_[choice]; },
                       true);
        rest(0, values_, 4e-15, [&] { values_ == 1 ? sweep_.run(points_.data()) : sweep_for_each_player(); });
        const double steps = judge_choices(before.value);
        follow_played(steps);
    }

    Findings findings;

private:
    struct [[gnu::packed]] Link {
        double weight;
        Index target;
    };

    [[nodiscard]] std::span<const Link> links_of(Index choice) const {
        return {links_.data() + first_link_[choice], links_.data() + first_link_[choice + 1]};
    }
    [[nodiscard]] std::size_t own(Index node) const { return values_ == 1 ? 0 : movers_[node]; }

    // Links that leave the component lead to finished rows, and go into the constants.
    void cut_out(Index component) {
        members_ = components_.members(component);
        for (Index node = 0; node < members_.size(); ++node) node_of_[members_[node]] = node;
        first_choice_.assign(1, 0);
        first_link_.assign(1, 0);
        for (auto* column : {&constants_, &forecast_constants_}) column->clear();
        links_.clear();
        flags_.clear();
        movers_.clear();
        most_terms_ = 0;
        std::vector<double>& sum = scratch_;
        sum.resize(width_);
        largest_ = {};
        bool has_chance = false;
        for (const Index& position : members_) {
            fetch_ahead(&position - components_.order.data());
            const Choices& batch = batches_[position / batch_lanes];
            for (Index choice = batch.first_choice[position % batch_lanes];
                 choice < batch.first_choice[position % batch_lanes + 1]; ++choice) {
                for (std::size_t column = 0; column < width_; ++column)
                    sum[column] = batch.constants[choice * width_ + column];
                std::uint8_t flags = batch.flags[choice];
                for (Index link = batch.first_link[choice]; link < batch.first_link[choice + 1]; ++link) {
                    const Index target = batch.targets[link];
                    const double weight = batch.weights[link];
                    has_chance = has_chance || std::abs(weight) < 1;
                    if (components_.of_node[target] == component) {
                        links_.push_back({weight, node_of_[target]});
                        continue;
                    }
                    flags |= Choices::leaves;
                    for (std::size_t column = 0; column < width_; ++column) {
                        sum[column] +=
                            (column == 0 ? weight : std::abs(weight)) * rows_[target * width_ + column];
                        note_size(column, rows_[target * width_ + column]);
                    }
                }
                for (std::size_t column = 0; column < width_; ++column) {
                    note_size(column, sum[column]);
                    (column < values_ ? constants_ : forecast_constants_).push_back(sum[column]);
                }
                most_terms_ = std::max(most_terms_, batch.first_link[choice + 1] - batch.first_link[choice]);
                flags_.push_back(flags);
                first_link_.push_back(static_cast<Index>(links_.size()));
            }
            first_choice_.push_back(static_cast<Index>(flags_.size()));
            if (values_ > 1)
                movers_.push_back(ledger_.game.mover(
                    keys_.slice(position * ledger_.words, (position + 1) * ledger_.words)));
        }
        findings.cyclic = findings.cyclic || members_.size() > 1;
        if (members_.size() == 1 || !has_chance) return;
        findings.cycle_positions += members_.size();
        findings.has_large_cycle = findings.has_large_cycle || members_.size() > large_cycle;
    }

    // Members lie far apart, and each step to their links is a cache miss.
    void fetch_ahead(std::size_t at) const {
        constexpr std::size_t step = 4;
        if (at + 4 * step >= components_.order.size()) return;
        const auto ahead = [&](std::size_t steps) {
            const Index position = components_.order[at + steps * step];
            const Choices& batch = batches_[position / batch_lanes];
            return std::pair<const Choices&, const Index&>(batch, batch.first_choice[position % batch_lanes]);
        };
        __builtin_prefetch(&ahead(4).second);
        const auto [far, choice] = ahead(3);
        __builtin_prefetch(&far.first_link[choice]);
        __builtin_prefetch(&far.flags[choice]);
        __builtin_prefetch(&far.constants[choice * width_]);
        const auto [middle, later] = ahead(2);
        __builtin_prefetch(middle.targets.data() + middle.first_link[later]);
        __builtin_prefetch(middle.weights.data() + middle.first_link[later]);
    }

    // Iteration is given up when so many sweeps have not halved the change. Word of an ending may have to
    // cross a board; along a mere chain, the exact method of the stored graph is quick.
    [[nodiscard]] int most_idle_sweeps() const {
        return 500 +
               (links_.size() > 2 * members_.size() ? 10 * static_cast<int>(std::sqrt(members_.size())) : 0);
    }

    void note_size(std::size_t column, double number) {
        double& largest = column < values_ ? largest_.value : largest_.forecast;
        largest = std::max(largest, std::abs(number));
    }
    /// What rounding can do to one sum.
    [[nodiscard]] double slack(double largest) const { return (most_terms_ + 9) * 0x1p-52 * largest; }

    // Earning in a cycle that can last forever is an error, and several players there have no solution,
    // however poor its moves are. Only the stored graph says so.
    void require_an_end() {
        const auto earns = [](std::uint8_t flags) { return (flags & Choices::earns) != 0; };
        if (values_ == 1 && std::none_of(flags_.begin(), flags_.end(), earns)) return;
        std::vector<bool> ends(members_.size());
        const auto gets_out = [&](Index choice) {
            return (flags_[choice] & Choices::leaves) != 0 ||
                   std::ranges::any_of(links_of(choice), [&](Link link) { return ends[link.target]; });
        };
        std::size_t left = ends.size();
        for (int sweeps = 0; left > 0; ++sweeps) {
            const std::size_t before = left;
            for (Index node = 0; node < ends.size(); ++node) {
                Index choice = first_choice_[node];
                while (!ends[node] && choice < first_choice_[node + 1] && gets_out(choice)) ++choice;
                if (choice < first_choice_[node + 1]) continue;
                ends[node] = true;
                --left;
            }
            if (left == before || sweeps > most_idle_sweeps()) throw Unsuitable{stalling};
        }
        for (Index node = 0, chooser = no_index; values_ > 1 && node < members_.size(); ++node) {
            if (first_choice_[node + 1] - first_choice_[node] == 1) continue;
            findings.has_several_choosers =
                findings.has_several_choosers || (chooser != no_index && chooser != movers_[node]);
            chooser = movers_[node];
        }
    }

    [[nodiscard]] double worth(Index choice, std::size_t column) const {
        double sum = constants_[choice * values_ + column];
        for (const Link link : links_of(choice)) sum += link.weight * points_[link.target * values_ + column];
        return sum;
    }

    // A position on no cycle. Whichever of its tied choices is truly played, the others' columns must fit it
    // too.
    void settle_alone(double known_error) {
        const auto value = [&](Index choice, std::size_t column) {
            return constants_[choice * values_ + column];
        };
        const double rounding = slack(largest_.value);
        double best = -HUGE_VAL;
        for (Index choice = 0; choice < flags_.size(); ++choice) best = std::max(best, value(choice, own(0)));
        double* row = &rows_[members_[0] * width_];
        double tie = 0;
        for (Index choice = 0, played = no_index; choice < flags_.size(); ++choice) {
            if (value(choice, own(0)) < best - 2 * (known_error + rounding)) continue;
            played = std::min(played, choice);
            for (std::size_t column = 0; values_ > 1 && column < values_; ++column)
                tie = std::max(tie, std::abs(value(choice, column) - value(played, column)));
            for (std::size_t column = 0; choice == played && column < width_; ++column)
                row[column] = column < values_
                                  ? value(choice, column)
                                  : forecast_constants_[choice * (width_ - values_) + column - values_];
        }
        row[own(0)] = best;
        findings.errors = {std::max(findings.errors.value, rounding + tie),
                           std::max(findings.errors.forecast, slack(largest_.forecast))};
    }

    template <class Counts, class Constant>
    void plan_sweep(const Counts& counts, const Constant& constant, bool flips) {
        sweep_.start(static_cast<Index>(members_.size()));
        for (Index node = 0; node < members_.size(); ++node) {
            for (Index choice = first_choice_[node]; choice < first_choice_[node + 1]; ++choice) {
                if (!counts(node, choice)) continue;
                if (constant(choice) != 0 || links_of(choice).empty()) sweep_.add_constant(constant(choice));
                // The first links lead to the nodes that were swept last, so their terms are ready last.
                const std::span<const Link> links = links_of(choice);
                for (auto link = links.rbegin(); link != links.rend(); ++link)
                    sweep_.add(flips ? link->weight : std::abs(link->weight), link->target);
                sweep_.end_sum();
            }
            sweep_.end_node(node);
        }
    }

    void sweep_for_each_player() {
        for (Index node = 0; node < members_.size(); ++node) {
            Index best = first_choice_[node];
            double most = worth(best, own(node));
            for (Index choice = best + 1; choice < first_choice_[node + 1]; ++choice) {
                const double value = worth(choice, own(node));
                if (value <= most + 1e-14 * std::max(1.0, std::abs(most))) continue;
                most = value;
                best = choice;
            }
            for (std::size_t column = 0; column < values_; ++column)
                points_[node * values_ + column] = worth(best, column);
        }
    }

    // Sweeps until these columns hardly change, writes them to the rows, and gives the last change. Where the
    // changes only shrink from one sweep to the next, as when every cycle passes through one position, the
    // rest of their geometric series is added at once.
    template <class Run>
    double rest(std::size_t first_column, std::size_t columns, double tolerance, const Run& sweep) {
        const std::size_t count = members_.size() * columns;
        points_.assign(count + 2, 0);
        before_.assign(count, 0);
        steps_.assign(count, 0);
        double change = 0;
        double size = 0;
        double mark = HUGE_VAL;
        double old_square = 0;
        for (int idle = 0;; ++idle) {
            sweep();
            double along = 0;
            double square = 0;
            change = size = 0;
            for (std::size_t at = 0; at < count; ++at) {
                const double step = points_[at] - std::exchange(before_[at], points_[at]);
                along += step * std::exchange(steps_[at], step);
                square += step * step;
                change = std::max(change, std::abs(step));
                size = std::max(size, std::abs(points_[at]));
            }
            if (change <= tolerance * std::max(1.0, size)) break;
            if (change <= mark / 2) {
                mark = change;
                idle = 0;
            }
            if (idle > most_idle_sweeps() || !std::isfinite(square)) throw Unsuitable{slow_cycles};
            const double ratio = along / old_square;
            const double askew = 1 - along * ratio / square;
            old_square = square;
            if (std::abs(ratio) < 1 && askew < 0.02 * (1 - ratio) * (1 - ratio)) {
                for (std::size_t at = 0; at < count; ++at)
                    before_[at] = points_[at] += steps_[at] * ratio / (1 - ratio);
                old_square = 0;
            }
            if ((work_ += links_.size()) > 100'000) watch_.advance(work_ = 0);
        }
        note_size(first_column, size);
        for (Index node = 0; node < members_.size(); ++node)
            for (std::size_t column = 0; column < columns; ++column)
                rows_[members_[node] * width_ + first_column + column] = points_[node * columns + column];
        return change;
    }

    // Proves the values, and picks the first choice that the bounds cannot tell from the best. Gives max t.
    double judge_choices(double known_error) {
        const double near = 2 * known_error + nearness * std::max(1.0, largest_.value);
        double moved = 0;
        gaps_.resize(flags_.size());
        for (Index node = 0; node < members_.size(); ++node) {
            double best = -HUGE_VAL;
            for (Index choice = first_choice_[node]; choice < first_choice_[node + 1]; ++choice)
                best = std::max(best, gaps_[choice] = worth(choice, own(node)));
            for (Index choice = first_choice_[node]; choice < first_choice_[node + 1]; ++choice)
                gaps_[choice] = best - gaps_[choice];
            moved = std::max(moved, std::abs(best - points_[node * values_ + own(node)]));
        }
        const double steps = most_steps(near);
        // Whichever of the tied choices is truly played, the other players' columns must fit it too.
        for (double tried = -1; moved > tried;) {
            tried = values_ == 1 ? moved : 2 * moved;
            const double error = 1.01 * (tried + slack(largest_.value)) * steps;
            if (2 * (known_error + 2 * error) > near)
                throw Unsuitable{values_ == 1 ? slow_cycles : close_ties};
            findings.errors.value = std::max(findings.errors.value, error);
            played_.assign(members_.size(), no_index);
            for (Index node = 0; node < members_.size(); ++node) {
                for (Index choice = first_choice_[node]; choice < first_choice_[node + 1]; ++choice) {
                    if (gaps_[choice] > 2 * (known_error + error)) continue;
                    played_[node] = std::min(played_[node], choice);
                    for (std::size_t column = 0; values_ > 1 && column < values_; ++column)
                        moved = std::max(moved,
                                         std::abs(worth(choice, column) - points_[node * values_ + column]));
                }
            }
        }
        return steps;
    }

    // Sweeps raise t from 0. Once one raises it by at most c < 1, t / (1 - c) is large enough.
    double most_steps(double near) {
        plan_sweep([&](Index, Index choice) { return gaps_[choice] <= near; }, [](Index) { return 1.0; },
                   false);
        steps_.assign(members_.size() + 2, 0);
        before_.assign(members_.size(), 0);
        for (int sweeps = 0;; ++sweeps) {
            sweep_.run(steps_.data());
            double rise = 0;
            for (Index node = 0; node < members_.size(); ++node)
                rise = std::max(rise, steps_[node] - std::exchange(before_[node], steps_[node]));
            if (rise < 0.7) return *std::max_element(before_.begin(), before_.end()) / (1 - rise);
            if (sweeps > most_idle_sweeps()) throw Unsuitable{stalling};
            if ((work_ += links_.size()) > 100'000) watch_.advance(work_ = 0);
        }
    }

    // With the moves fixed, the other columns are a chain of chance.
    void follow_played(double steps) {
        const std::size_t columns = width_ - values_;
        for (std::size_t column = 0; column < columns; ++column) {
            plan_sweep([&](Index node, Index choice) { return choice == played_[node]; },
                       [&](Index choice) { return forecast_constants_[choice * columns + column]; }, false);
            const double change = rest(values_ + column, 1, 2e-14, [&] { sweep_.run(points_.data()); });
            findings.errors.forecast =
                std::max(findings.errors.forecast, 1.01 * (change + slack(largest_.forecast)) * steps);
        }
    }

    const Ledger& ledger_;
    Watch& watch_;
    const std::vector<Choices>& batches_;
    const Components& components_;
    std::vector<Index>& node_of_;
    const Keys& keys_;
    double* rows_;
    std::size_t values_;
    std::size_t width_;

    std::span<const Index> members_;
    std::vector<Index> first_choice_;
    std::vector<Index> first_link_;
    std::vector<Link> links_;
    std::vector<double> constants_;
    std::vector<double> forecast_constants_;
    std::vector<std::uint8_t> flags_;
    std::vector<Index> movers_;
    Index most_terms_ = 0;
    Errors largest_;  ///< Not errors, but the largest numbers in the same two kinds of column.

    Sweep sweep_;
    std::vector<double> points_;
    std::vector<double> before_;
    std::vector<double> steps_;
    std::vector<double> gaps_;
    std::vector<double> scratch_;
    std::vector<Index> played_;
    std::size_t work_ = 0;
};

}  // namespace

void solve_inner_moves(const Layers& layers, const Tally& tally, std::vector<Choices>& batches,
                       const Keys& keys, double* rows, Errors& errors, Remarks& remarks) {
    Watch& watch = layers.task.watch;
    const auto size = static_cast<Index>(keys.size() / layers.task.ledger.words);
    const auto targets = [&](Index position) {
        const Choices& batch = batches[position / batch_lanes];
        const Index first = batch.first_link[batch.first_choice[position % batch_lanes]];
        return std::span(batch.targets)
            .subspan(first, batch.first_link[batch.first_choice[position % batch_lanes + 1]] - first);
    };
    const Components components(size, targets, std::identity(), watch);
    const Levels levels(components, targets, std::identity());
    std::vector<Index> node_of(size);
    std::deque<Component> workers;
    while (workers.size() < watch.threads())
        workers.emplace_back(layers, tally, batches, components, node_of, keys, rows);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        const Errors before = errors;
        levels.for_each(level, watch,
                        [&](Index component, unsigned worker) { workers[worker].solve(component, before); });
        for (Component& worker : workers) {
            const Findings found = std::exchange(worker.findings, {});
            errors = {std::max(errors.value, before.value + found.errors.value),
                      std::max(errors.forecast, before.forecast + found.errors.forecast)};
            remarks.positions_in_cycles += found.cycle_positions;
            remarks.cyclic = remarks.cyclic || found.cyclic;
            remarks.has_large_cycles = remarks.has_large_cycles || found.has_large_cycle ||
                                       remarks.positions_in_cycles > large_cycles_in_all;
            remarks.has_other_equilibria = remarks.has_other_equilibria || found.has_several_choosers;
        }
    }
}

}  // namespace whowins::engine
