// Breadth first. Threads run the rules, and one of them numbers what they found, in order, so that neither
// the graph nor the first error depends on their count.
#include "families/together/stage_graph.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "families/turns/words.hpp"
#include "model/payoffs.hpp"

namespace whowins::together {

struct StageGraph::Worker {
    std::unique_ptr<StageExpander> expander;
    std::vector<Index> terms{};  // Our number for each of the expander's.
};

struct StageGraph::Expansion {
    unsigned worker = 0;
    std::vector<Index> sizes;
    std::vector<std::uint32_t> first;
    std::vector<std::uint64_t> next;
    std::vector<std::uint32_t> terms_of;
};

StageGraph::StageGraph(const StagedGame& game, Watch& watch)
    : game(game), players(game.players().size()), keys(game.key_words()) {
    // A round is long enough to be worth sharing out, and short enough to stay in the cache.
    constexpr std::size_t steps_in_a_round = 1 << 15;
    constexpr std::size_t most_in_a_round = 1024;
    watch.begin("exploring", "positions");
    for (const Step& step : game.first_steps()) {
        if (!step.ending && keys.add(step.next, watch) == parents_.size())
            parents_.push_back(engine::no_index);
    }
    std::vector<Worker> workers(watch.threads());
    for (Worker& worker : workers) worker.expander = game.stage_expander();
    std::vector<Expansion> round;
    for (Index first = 0; first < size();) {
        const std::size_t mean_steps = first == 0 ? steps_in_a_round : edges_.size() / first;
        const std::size_t wanted = std::clamp<std::size_t>(steps_in_a_round / mean_steps, 1, most_in_a_round);
        const std::size_t count = std::min<std::size_t>(wanted * workers.size(), size() - first);
        round.resize(std::max(round.size(), count));
        parallel_for(watch.threads(), count, [&](std::size_t task, unsigned worker) {
            round[task].worker = worker;
            expand(first + static_cast<Index>(task), workers[worker], round[task]);
            watch.advance(1);
        });
        for (const Expansion& expansion : std::span(round).first(count))
            add(first++, expansion, workers[expansion.worker], watch);
    }
}

void StageGraph::expand(Index position, Worker& worker, Expansion& expansion) const {
    StageExpander& expander = *worker.expander;
    try {
        expander.expand(keys.key(position));
    } catch (Error& error) {
        if (error.cause == Cause::stopped || error.cause == Cause::memory) throw;
        throw placed(std::move(error), position);
    }
    expansion.sizes.assign(players, 1);
    const int first_chooser = expander.together ? 0 : game.mover(keys.key(position));
    std::ranges::copy(expander.sizes, expansion.sizes.begin() + first_chooser);
    expansion.first = expander.first;
    expansion.next = expander.next;
    expansion.terms_of = expander.terms_of;
}

void StageGraph::add(Index position, const Expansion& expansion, Worker& worker, Watch& watch) {
    while (worker.terms.size() < worker.expander->terms.size()) {
        Terms& added = terms.emplace_back(worker.expander->terms[worker.terms.size()]);
        if (added.ending && game.scoring() == Scoring::prize)
            added.earnings = prize_shares(added.ending, players);
        worker.terms.push_back(static_cast<Index>(terms.size() - 1));
    }
    const std::size_t words = game.key_words();
    const std::size_t steps = expansion.terms_of.size();
    watch.expect(steps * sizeof(Edge));
    edges_.resize_unfilled(edges_.size() + steps);
    Edge* const added = edges_.end() - steps;
    for (std::size_t step = 0; step < steps; ++step) {
        const Index its_terms = worker.terms[expansion.terms_of[step]];
        const KeyView next(&expansion.next[step * words], words);
        const Index target = terms[its_terms].ending ? engine::no_index : keys.add(next, watch);
        if (target == parents_.size()) parents_.push_back(position);
        added[step] = {target, its_terms, 0};
    }
    for (const std::uint32_t end : std::span(expansion.first).subspan(1)) added[end - 1].is_last = 1;
    first_edge_.push_back(edges_.size());
    sizes_.append(expansion.sizes);
}

bool StageGraph::is_simultaneous(Index position) const {
    return std::ranges::count_if(sizes(position), [](Index size) { return size > 1; }) > 1;
}

Error StageGraph::placed(Error error, Index position) const {
    constexpr std::size_t most_named = 12;
    Strings moves;
    Index at = position;
    for (; parents_[at] != engine::no_index && moves.size() < most_named; at = parents_[at]) {
        std::size_t joint = 0;
        for (const Edge* edge = edges_from(parents_[at]).data(); edge->target != at; ++edge)
            joint += edge->is_last;
        moves.push_back(game.stage(keys.key(parents_[at]))->name(joint));
    }
    if (parents_[at] != engine::no_index) moves.emplace_back("...");
    std::ranges::reverse(moves);
    // A position whose choices are at fault cannot say who makes them.
    error.notes.insert(error.notes.begin(), "position: " + game.describe(keys.key(position)));
    error.notes.push_back(moves.empty() ? "reached at the start" : "reached by: " + join(moves));
    if (game.describe(keys.key(position)).empty()) error.notes.erase(error.notes.begin());
    return error;
}

std::string position_in_words(const StagedGame& game, KeyView position) {
    if (game.chooser(position) != everyone) return turns::position_in_words(game, position);
    const std::string state = shorten(game.describe(position), 90);
    return state + (state.empty() ? "" : "; ") + "all choose at once";
}

}  // namespace whowins::together
