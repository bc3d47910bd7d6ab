// Max can already get alpha higher up, and Min beta. So once a node is worth beta or more to Max, or alpha or
// less to Min, play never comes there, and its other branches need not be seen (Knuth and Moore). An average
// needs its terms exactly, so each child of chance starts with a whole window.
#include "families/lookahead/alpha_beta.hpp"

#include <fmt/format.h>

#include <map>

#include "check/negamax.hpp"
#include "families/turns/words.hpp"
#include "model/tree_view.hpp"
#include "numbers/show.hpp"

namespace whowins::lookahead {
namespace {

constexpr std::uint64_t most_visits = 10'000'000;
constexpr std::size_t most_listed = 1000;
constexpr std::size_t most_usual_nodes = 100;

/// Empty for an infinite one.
using Bound = std::optional<Rational>;

struct Visit {
    Fork fork;
    Bound alpha{};  ///< On entry, as is beta.
    Bound beta{};
    Bound value{};
    std::size_t tried = 0;
    std::size_t best = 0;
    std::uint64_t number = 0;
};

struct Return {
    std::string at;
    int player;
    Bound alpha;
    Bound beta;
    Rational value;
    Strings skipped;
};

/// The top of the tree as it is visited. When that grows too large, its deepest level is given up.
class Sketch {
public:
    Sketch(const Contest& contest, std::optional<std::size_t> depth)
        : contest_(contest), is_asked_(depth.has_value()), deepest_(depth.value_or(most_usual_nodes)) {}

    [[nodiscard]] bool wants(const Fork& fork) const { return !is_too_large_ && fork.depth <= deepest_; }
    [[nodiscard]] bool is_too_large() const { return is_too_large_; }

    void add(std::uint64_t number, const Visit* parent, std::size_t branch, const Fork& fork,
             const Key* position, bool is_pruned) {
        if (!wants(fork)) return;
        Diagram::Node node{fork.player == Fork::leaf     ? Diagram::Shape::ending
                           : is_pruned                   ? Diagram::Shape::cut
                           : fork.player == Tree::chance ? Diagram::Shape::chance
                                                         : Diagram::Shape::decision};
        node.player = std::max(fork.player, 0);
        if (fork.player != Fork::leaf)
            node.label = fork.player == Tree::chance ? "chance" : shorten(contest_.players[fork.player]);
        if (position != nullptr) turns::show_position(*contest_.game, *position, node);
        if (is_pruned && fork.player == Fork::leaf) node.value = "(" + show_brief(fork.payoffs[0]) + ")";
        std::string label = parent == nullptr ? "" : parent->fork.labels[branch];
        if (parent != nullptr && parent->fork.player == Tree::chance) {
            const std::string chance = show_brief(parent->fork.probabilities[branch]);
            label = contest_.game != nullptr || label == chance ? chance : chance + "\n" + label;
        }
        drawn_[number] = {
            std::move(node), std::move(label),    parent == nullptr ? 0 : parent->number, branch, fork.depth,
            is_pruned,       !fork.labels.empty()};
        if (drawn_.size() <= (is_asked_ || deepest_ == 1 ? TreeView::most_asked_nodes : most_usual_nodes))
            return;
        is_too_large_ = is_asked_ || deepest_ == 1;
        while (!is_too_large_ && deepest_ > 1 && drawn_.size() > most_usual_nodes) {
            --deepest_;
            std::erase_if(drawn_, [&](const auto& entry) { return entry.second.depth > deepest_; });
        }
    }

    void settle(const Visit& visit, const std::string& sign, bool marks_best) {
        const auto found = drawn_.find(visit.number);
        if (found == drawn_.end()) return;
        found->second.node.value = sign + show_brief(*visit.value);
        if (marks_best) found->second.best = visit.best;
    }

    [[nodiscard]] Diagram diagram(const std::string& caption) const {
        if (is_too_large_) TreeView::refuse_size(Cause::no_picture);
        Diagram diagram;
        diagram.is_as_asked = is_asked_;
        std::map<std::uint64_t, std::size_t> places;
        std::map<std::pair<std::size_t, std::size_t>, Diagram::Edge> edges;
        for (const auto& [number, own] : drawn_) {
            const std::size_t place = places[number] = diagram.add(own.node);
            if (place == 0) continue;
            const std::size_t parent = places.at(own.parent);
            edges.insert(
                {{parent, own.branch},
                 {parent, place, own.label, drawn_.at(own.parent).best == own.branch, own.is_pruned}});
        }
        for (const auto& [order, edge] : edges) diagram.edges.push_back(edge);
        bool is_cut = false;
        for (const auto& [number, own] : drawn_) {
            const auto first = edges.lower_bound({places[number], 0});
            if (!own.goes_on || own.is_pruned ||
                (first != edges.end() && first->first.first == places[number]))
                continue;
            diagram.nodes[places[number]].shape = Diagram::Shape::cut;
            is_cut = true;
        }
        diagram.caption = is_cut ? fmt::format("Cut at a depth of {}: play goes on from the dashed boxes. {}",
                                               counted(deepest_, "move"), caption)
                                 : caption;
        return diagram;
    }

private:
    struct Drawn {
        Diagram::Node node;
        std::string label;
        std::uint64_t parent = 0;
        std::size_t branch = 0;
        std::size_t depth = 0;
        bool is_pruned = false;
        bool goes_on = false;
        std::optional<std::size_t> best{};
    };

    const Contest& contest_;
    bool is_asked_;
    std::size_t deepest_;
    bool is_too_large_ = false;
    std::map<std::uint64_t, Drawn> drawn_;  // By the order of visits, so parents come first.
};

class Minimax {
public:
    Minimax(const Contest& contest, AlphaBeta order, std::optional<std::size_t> depth, Watch& watch)
        : sketch(contest, depth), order_(order), walk_(contest.walk()), watch_(watch) {}

    Rational run() {
        watch_.begin("tracing", "nodes");
        for (arrive({walk_->start()}, 0);;) {
            Visit& here = way_.back();
            if (order_ == AlphaBeta::off && sketch.is_too_large()) return 0;
            if (here.tried < here.fork.labels.size() && !is_refuted(here)) {
                descend();
                continue;
            }
            const Rational value = conclude();
            way_.pop_back();
            walk_->leave();
            if (way_.empty()) return value;
            take_up(value);
        }
    }

    check::VisitCounts counts;
    Strings visited;
    Strings pruned;
    std::vector<Return> returns;
    Sketch sketch;

private:
    [[nodiscard]] std::size_t branch_of(const Visit& visit, std::size_t turn) const {
        return order_ == AlphaBeta::right_to_left ? visit.fork.labels.size() - 1 - turn : turn;
    }

    [[nodiscard]] bool is_refuted(const Visit& visit) const {
        if (order_ == AlphaBeta::off || visit.fork.player < 0 || !visit.value) return false;
        return visit.fork.player == 0 ? visit.beta && *visit.value >= *visit.beta
                                      : visit.alpha && *visit.value <= *visit.alpha;
    }

    /// The labels that lead to the current node.
    [[nodiscard]] std::string path() const {
        constexpr std::size_t most_steps = 200;
        Strings labels;
        const std::size_t steps = way_.size() - 1;
        if (steps > most_steps) labels.emplace_back("...");
        for (std::size_t step = steps - std::min(steps, most_steps); step < steps; ++step)
            labels.push_back(way_[step].fork.labels[branch_of(way_[step], way_[step].tried - 1)]);
        return labels.empty() ? "start" : join(labels);
    }

    void arrive(Visit visit, std::size_t branch) {
        if (++counts.nodes > most_visits) {
            throw Error(
                ErrorCode::limit,
                fmt::format("--alpha-beta would visit more than the limit of {}",
                            counted(most_visits, "node")),
                "make the game smaller, start later with --after, or stop early with --depth and --estimate");
        }
        watch_.advance(1);
        visit.number = ++numbered_;
        sketch.add(visit.number, way_.empty() ? nullptr : &way_.back(), branch, visit.fork, walk_->position(),
                   false);
        way_.push_back(std::move(visit));
    }

    void descend() {
        Visit& here = way_.back();
        const std::size_t branch = branch_of(here, here.tried++);
        Visit child{walk_->enter(branch)};
        if (here.fork.player != Tree::chance) {
            child.alpha = here.alpha;
            child.beta = here.beta;
        }
        if (here.value && here.fork.player == 0 && (!here.alpha || *here.value > *here.alpha))
            child.alpha = here.value;
        if (here.value && here.fork.player == 1 && (!here.beta || *here.value < *here.beta))
            child.beta = here.value;
        arrive(std::move(child), branch);
    }

    void take_up(const Rational& value) {
        Visit& here = way_.back();
        const std::size_t branch = branch_of(here, here.tried - 1);
        if (here.fork.player == Tree::chance) {
            here.value = here.value.value_or(0) + here.fork.probabilities[branch] * value;
        } else if (!here.value || (here.fork.player == 0 ? value > *here.value : value < *here.value)) {
            here.value = value;
            here.best = branch;
        }
    }

    Rational conclude() {
        Visit& here = way_.back();
        if (here.fork.player == Fork::leaf) {
            here.value = here.fork.payoffs[0];
            if (++counts.leaves <= most_listed) visited.push_back(path());
            sketch.settle(here, "", false);
            return *here.value;
        }
        Strings skipped;
        for (std::size_t turn = here.tried; turn < here.fork.labels.size(); ++turn) {
            const std::size_t branch = branch_of(here, turn);
            skipped.push_back(here.fork.labels[branch]);
            if (++counts.cuts <= most_listed) pruned.push_back(path() + ", " + skipped.back());
            if (!sketch.wants(here.fork)) continue;
            const Fork unseen = walk_->enter(branch);
            sketch.add(++numbered_, &here, branch, unseen, walk_->position(), true);
            walk_->leave();
        }
        // A value outside the window is only a bound, unless nothing below it was cut.
        const bool is_whole = here.fork.player == Tree::chance || last_cut_ < here.number;
        if (!skipped.empty()) last_cut_ = numbered_;
        const bool is_known = is_whole && skipped.empty();
        const std::string sign = is_known                                   ? ""
                                 : here.beta && *here.value >= *here.beta   ? "≥ "
                                 : here.alpha && *here.value <= *here.alpha ? "≤ "
                                                                            : "";
        sketch.settle(here, sign, here.fork.player >= 0 && sign.empty());
        if (returns.size() < most_listed)
            returns.push_back(
                {path(), here.fork.player, here.alpha, here.beta, *here.value, std::move(skipped)});
        return *here.value;
    }

    AlphaBeta order_;
    std::unique_ptr<Walk> walk_;
    Watch& watch_;
    std::vector<Visit> way_;
    std::uint64_t numbered_ = 0;
    std::uint64_t last_cut_ = 0;  // The latest node's number when a branch was last skipped.
};

Facts trace_facts(const Minimax& search) {
    Facts::List trace;
    for (const Return& step : search.returns) {
        trace.emplace_back()
            .add("at", step.at)
            .add("alpha", step.alpha ? Facts(*step.alpha) : Facts("-inf"))
            .add("beta", step.beta ? Facts(*step.beta) : Facts("inf"))
            .add("value", step.value);
    }
    const auto [nodes, leaves, cuts] = search.counts;
    Facts facts;
    facts.add("nodes", nodes).add("leaves", leaves).add("cuts", cuts);
    facts.add("visited", search.visited).add("pruned", search.pruned).add("trace", std::move(trace));
    return facts.add("more", std::max({nodes - leaves, leaves, cuts}) > most_listed);
}

Document trace_in_words(const Minimax& search, const Strings& players) {
    constexpr std::size_t most_rows = 60;
    Document document;
    document.heading("Alpha-beta");
    document.say(
        fmt::format("Values are those of {0}, who wants them high; {1} wants them low. On the way to a node, "
                    "{0} can already make sure "
                    "of α, and {1} of β. So {0} stops at a value of β or more, and {1} at α or less. Each "
                    "node is listed when it "
                    "is finished, with the α and β that it began with.",
                    shorten(players[0]), shorten(players[1])));
    Table table{{"at", "player", "α", "β", "returns", "cuts"}, {}, "llrrrl"};
    for (const Return& step : std::span(search.returns).first(std::min(search.returns.size(), most_rows))) {
        table.rows.push_back(
            {shorten(step.at, 120),
             step.player == Tree::chance ? "chance" : shorten(players[step.player]),
             step.alpha ? show_brief(*step.alpha) : "−∞",
             step.beta ? show_brief(*step.beta) : "∞",
             show_brief(step.value),
             {shorten(join(step.skipped), 60), step.skipped.empty() ? Tone::plain : Tone::red}});
    }
    const std::uint64_t inner = search.counts.nodes - search.counts.leaves;
    if (inner > most_rows)
        table.caption = fmt::format("The first {} of {}:", most_rows, counted(inner, "node"));
    if (inner > 0) document.add(std::move(table));
    return document;
}

}  // namespace

Trace trace_alpha_beta(const Contest& contest, AlphaBeta order, std::optional<std::size_t> depth,
                       Watch& watch) {
    Minimax search(contest, order, depth, watch);
    Trace trace{search.run(), {{{"alpha_beta", trace_facts(search)}}}};
    Supplement& supplement = trace.supplement;
    const check::VisitCounts counts = search.counts;
    const bool is_reversed = order == AlphaBeta::right_to_left;
    constexpr std::size_t most_named = 8;
    supplement.words.say(fmt::format(
        "Alpha-beta, from {}, visits {}, of which {} {}. It cuts {}.",
        is_reversed ? "right to left" : "left to right", counted(counts.nodes, "node"),
        with_commas(counts.leaves), counts.leaves == 1 ? "is a leaf" : "are leaves",
        counts.cuts == 0           ? "nothing"
        : counts.cuts > most_named ? counted(counts.cuts, "branch", "branches")
                                   : fmt::format("{}: ({})", counted(counts.cuts, "branch", "branches"),
                                                 shorten(join(search.pruned, "), ("), 400))));
    supplement.working = trace_in_words(search, contest.players);
    supplement.verify = [contest, is_reversed, counts, value = trace.value, &watch] {
        return check::confirm_alpha_beta(*contest.walk(), is_reversed, value, counts, watch);
    };
    supplement.figure = []() -> Figure { TreeView::refuse_size(Cause::no_picture); };
    if (search.sketch.is_too_large()) return trace;
    supplement.figure = [diagram = search.sketch.diagram(fmt::format(
                             "Alpha-beta from {}, with values to {}. Two red strokes mark a cut, below which "
                             "nothing is seen, "
                             "so a value with ≤ or ≥ is only a bound. Best moves are doubled.",
                             is_reversed ? "right to left" : "left to right", shorten(contest.players[0])))] {
        return Figure(diagram);
    };
    return trace;
}

Diagram draw_minimax(const Contest& contest, std::size_t depth, Watch& watch) {
    Minimax search(contest, AlphaBeta::off, depth, watch);
    search.run();
    return search.sketch.diagram(fmt::format(
        "Each node shows the estimate for {}, worked back from the last level. Best moves are doubled.",
        shorten(contest.players[0])));
}

}  // namespace whowins::lookahead
