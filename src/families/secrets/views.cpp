#include "families/secrets/views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <charconv>
#include <numeric>
#include <set>

#include "whowins/error.hpp"

namespace whowins::secrets {
namespace {

std::uint64_t add_counts(std::uint64_t left, std::uint64_t right) {
    return std::min(left + right, Views::countless);
}

std::string name_of(const std::vector<const Views::Branch*>& way) {
    Strings labels;
    for (const Views::Branch* branch : way) {
        if (!branch->label.empty()) labels.push_back(branch->label);
    }
    if (labels.empty()) return "start";
    // A move may have that name too.
    return labels == Strings{"start"} ? "after start" : join(labels);
}

std::vector<std::int64_t> numbers_in(std::string_view text) {
    std::vector<std::int64_t> numbers;
    for (const char *at = text.data(), *end = at + text.size(); at < end;) {
        std::int64_t number = 0;
        const char* after = std::from_chars(at, end, number).ptr;
        if (after != at) numbers.push_back(number);
        at = std::max(after, at + 1);
    }
    return numbers;
}

/// Which places hold the same item in all of some lists.
class Agreement {
public:
    void include(const Strings& items) {
        if (first_ == nullptr) {
            first_ = &items;
            is_shared_.assign(items.size(), true);
        }
        for (std::size_t at = 0; at < is_shared_.size(); ++at)
            is_shared_[at] = is_shared_[at] && at < items.size() && items[at] == (*first_)[at];
    }

    void add_unshared(const Strings& items, const std::string& prefix, Strings& parts) const {
        for (std::size_t at = 0; at < items.size(); ++at) {
            if (at >= is_shared_.size() || !is_shared_[at]) parts.push_back(prefix + items[at]);
        }
    }

private:
    const Strings* first_ = nullptr;
    std::vector<bool> is_shared_;
};

}  // namespace

class Views::Builder {
public:
    Builder(std::vector<State>& states, const StagedGame& game, const Graph& graph, int player)
        : states_(states), game_(game), graph_(graph), player_(player) {}

    void build(Watch& watch) {
        watch.begin("finding information sets", "views");
        number({Graph::root}, {none, 0});
        for (Index state = 0; state < states_.size(); ++state) {
            require_same_moves(state);
            add_branches(state, watch);
            label_branches(states_[state]);
            sort_branches(states_[state]);
            watch.advance(1);
        }
        count();
    }

private:
    /// The first branch that was found to lead to a state.
    struct Origin {
        Index state;
        Index sight;
    };

    Index number(std::vector<Index> positions, Origin origin) {
        std::ranges::sort(positions);
        positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
        const Index state = groups_.add(std::move(positions));
        if (state == states_.size()) {
            states_.push_back({groups_[state], moves_at(groups_[state][0])});
            origins_.push_back(origin);
        }
        return state;
    }

    [[nodiscard]] Index moves_at(Index position) const {
        return Graph::moves_of(graph_.positions[position], player_);
    }

    void add_branches(Index state, Watch& watch) {
        Numbering<Index> sights;
        std::vector<std::vector<Index>> arrivals;
        for (const Index index : groups_[state]) {
            const Graph::Position& position = graph_.positions[index];
            for (std::size_t joint = 0; joint < position.joints; ++joint) {
                for (const Graph::Link& link : graph_.links(position, joint)) {
                    if (link.next == none) continue;
                    const Index branch = sights.add(graph_.sight(link, player_));
                    arrivals.resize(sights.size());
                    arrivals[branch].push_back(link.next);
                }
            }
            watch.advance();
        }
        for (Index branch = 0; branch < sights.size(); ++branch) {
            const Index next = number(std::move(arrivals[branch]), {state, sights[branch]});
            states_[state].branches.push_back({sights[branch], next});
        }
    }

    // By move as written, then by the numbers in the label, then as the variables were first met.
    void sort_branches(State& state) const {
        Numbering<Index> moves;
        std::map<std::tuple<Index, std::vector<std::int64_t>, Index, Index>, Branch> sorted;
        for (Branch& branch : state.branches) {
            const Sight& sight = graph_.sights[branch.sight];
            auto key =
                std::tuple(moves.add(sight.move), numbers_in(branch.label), sight.variables, branch.sight);
            sorted.emplace(std::move(key), std::move(branch));
        }
        state.branches.clear();
        for (auto& entry : sorted) state.branches.push_back(std::move(entry.second));
        state.by_sight.resize(state.branches.size());
        std::iota(state.by_sight.begin(), state.by_sight.end(), 0);
        std::ranges::sort(state.by_sight, {}, [&](Index branch) { return state.branches[branch].sight; });
    }

    // A label is the move, and whatever could have been otherwise after that move.
    void label_branches(State& state) const {
        struct Alternatives {
            Agreement reveals;
            Agreement variables;
            std::set<int> next;
        };
        std::map<Index, Alternatives> by_move;
        for (const Branch& branch : state.branches) {
            const Sight& sight = graph_.sights[branch.sight];
            Alternatives& alike = by_move[sight.move];
            alike.reveals.include(graph_.lists[sight.reveals]);
            alike.variables.include(graph_.lists[sight.variables]);
            alike.next.insert(sight.next);
        }
        for (Branch& branch : state.branches) {
            const Sight& sight = graph_.sights[branch.sight];
            const Alternatives& alike = by_move[sight.move];
            Strings parts;
            if (!graph_.words[sight.move].empty()) parts.push_back(graph_.words[sight.move]);
            alike.reveals.add_unshared(graph_.lists[sight.reveals], "sees ", parts);
            alike.variables.add_unshared(graph_.lists[sight.variables], "", parts);
            if (alike.next.size() > 1)
                parts.push_back("next=" +
                                (sight.next == everyone ? "together" : game_.players()[sight.next]));
            branch.label = join(parts);
        }
    }

    // A branch lowers the greatest height among a state's positions.
    void count() {
        std::vector<std::pair<Index, Index>> order;
        for (Index state = 0; state < states_.size(); ++state) {
            Index height = 0;
            for (const Index position : states_[state].positions)
                height = std::max(height, graph_.positions[position].height);
            order.emplace_back(height, state);
        }
        std::ranges::sort(order);
        for (const auto& entry : order) {
            State& state = states_[entry.second];
            if (state.moves != none) {
                state.sets = 1;
                state.sequences = graph_.lists[state.moves].size();
            }
            for (Branch& branch : state.branches) {
                branch.skipped = state.sets;
                state.sets = add_counts(state.sets, states_[branch.state].sets);
                state.sequences = add_counts(state.sequences, states_[branch.state].sequences);
            }
        }
    }

    void require_same_moves(Index state) const {
        const std::vector<Index>& positions = states_[state].positions;
        for (const Index other : positions) {
            if (moves_at(other) != states_[state].moves) fail_for_unseen(state, {positions[0], other});
        }
    }

    [[noreturn]] void fail_for_unseen(Index state, std::array<Index, 2> positions) const {
        std::vector<const Branch*> way;
        for (; state != 0; state = origins_[state].state)
            way.push_back(&*std::ranges::find(states_[origins_[state].state].branches, origins_[state].sight,
                                              &Branch::sight));
        std::reverse(way.begin(), way.end());

        const auto lacked_move = [&]() -> std::string {
            const Strings& others = graph_.lists[moves_at(positions[1])];
            const std::set<std::string_view> known(others.begin(), others.end());
            for (const std::string& move : graph_.lists[moves_at(positions[0])]) {
                if (!known.contains(move)) return move;
            }
            return "";
        };
        if (lacked_move().empty()) std::swap(positions[0], positions[1]);
        const std::string move = lacked_move();
        const std::string& player = game_.players()[player_];
        Error error(ErrorCode::bad_input,
                    fmt::format("{} depends on what {} cannot see, at the information set '{}'",
                                move.empty() ? "the order of the moves" : "whether " + move + " is legal",
                                player, shorten(name_of(way), 200)),
                    "let a move's ranges and guard read only what its player sees; allow the move everywhere "
                    "and decide in its body, or reveal the secret first",
                    {}, Cause::in_rules);
        const auto describe = [&](Index position) {
            return shorten(game_.describe(graph_.keys[position]), 200);
        };
        error.notes = {(move.empty() ? "there is one order at " : "it is legal at ") + describe(positions[0]),
                       (move.empty() ? "and another at " : "but not at ") + describe(positions[1])};
        throw error;
    }

    std::vector<State>& states_;
    const StagedGame& game_;
    const Graph& graph_;
    int player_;
    Numbering<std::vector<Index>> groups_;
    std::vector<Origin> origins_;
};

Views::Views(const StagedGame& game, const Graph& graph, int player, Watch& watch) {
    Builder(states_, game, graph, player).build(watch);
}

const Views::Branch* Views::branch(Viewpoint viewpoint, Index sight) const {
    const State& from = state(viewpoint);
    const auto found =
        std::ranges::lower_bound(from.by_sight, sight, {}, [&](Index at) { return from.branches[at].sight; });
    return found != from.by_sight.end() && from.branches[*found].sight == sight ? &from.branches[*found]
                                                                                : nullptr;
}

std::vector<const Views::Branch*> Views::way_to(SetNumber set) const {
    assert(set < sets());
    std::vector<const Branch*> way;
    for (Viewpoint at; at.set != set || state(at).moves == none; at = after(at, *way.back())) {
        const auto later = std::ranges::upper_bound(state(at).branches, set - at.set, {}, &Branch::skipped);
        way.push_back(&*std::prev(later));
    }
    return way;
}

std::string Views::name(SetNumber set) const { return name_of(way_to(set)); }

}  // namespace whowins::secrets
