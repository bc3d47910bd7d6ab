#include "families/secrets/unroll.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "model/labels.hpp"

namespace whowins::secrets {
namespace {

// Nodes are added in depth-first order, so the builder leaves the sets' indices as they are.
class TreeWriter {
public:
    TreeWriter(const SecretGame& game, Watch& watch) : game_(game), graph_(game.graph), watch_(watch) {
        for (const Views& views : game.views) tree_sets_.emplace_back(views.sets(), none);
    }

    Unrolled write(std::string title) && {
        const auto nodes = static_cast<std::uint64_t>(graph_.size().nodes);
        watch_.begin("unrolling", "nodes", nodes);
        watch_.expect(nodes * sizeof(Tree::Node));
        tree_.nodes.reserve(nodes);
        tree_.title = std::move(title);
        tree_.players = game_.rules->players();
        std::vector<Rational> nothing(graph_.players);
        nothing.emplace_back(1);
        pending_.push_back(
            {.account = accounts_.add(nothing), .viewpoints = std::vector<Viewpoint>(graph_.players)});
        while (!pending_.empty()) {
            Twig twig = std::move(pending_.back());
            pending_.pop_back();
            grow(std::move(twig));
            watch_.advance();
        }
        assert(tree_.nodes.size() == nodes);
        return {std::move(builder_).finish(), std::move(tree_sets_)};
    }

private:
    /// An action that still needs its node.
    struct Twig {
        Index parent = none;
        Index action = 0;
        Index position = Graph::root;
        std::size_t chosen = 0;             ///< How many of the position's choosers have chosen,
        std::size_t joint = 0;              ///< what they chose,
        const Graph::Link* link = nullptr;  ///< and then what chance did.
        Index account = 0;
        std::vector<Viewpoint> viewpoints{};
    };

    void grow(Twig twig) {
        const Graph::Position& position = graph_.positions[twig.position];
        if (twig.chosen < position.choosers.size())
            return add_choice(twig, position.choosers[twig.chosen].player);
        const std::span<const Graph::Link> links = graph_.links(position, twig.joint);
        if (twig.link == nullptr && links.size() > 1) return add_chance(twig, links);
        const Graph::Link& link = twig.link == nullptr ? links[0] : *twig.link;
        const Index account = settle(twig.account, link.stakes);
        if (link.next == none) return add_leaf(twig, account);
        pending_.push_back({.parent = twig.parent,
                            .action = twig.action,
                            .position = link.next,
                            .account = account,
                            .viewpoints = game_.after(std::move(twig.viewpoints), link)});
    }

    void add_choice(const Twig& twig, int player) {
        const InformationSet own{player, twig.viewpoints[player]};
        Index& set = tree_sets_[player][own.viewpoint.set];
        if (set == none) {
            set = static_cast<Index>(tree_.sets.size());
            tree_.sets.push_back({player, game_.name(own), game_.moves(own)});
            make_distinct(tree_.sets.back().actions, "move");
        }
        for (Twig& child : branch_out(twig, set)) {
            child.joint = twig.joint * tree_.sets[set].actions.size() + child.action;
            ++child.chosen;
        }
    }

    void add_chance(const Twig& twig, std::span<const Graph::Link> links) {
        const auto [known, is_new] = draws_.try_emplace(links.data());
        if (is_new) known->second = describe_draw(links);
        tree_.sets.push_back(known->second);
        for (Twig& child : branch_out(twig, static_cast<Index>(tree_.sets.size() - 1)))
            child.link = &links[child.action];
    }

    // Adds a node, and gives the twigs of its actions.
    std::span<Twig> branch_out(Twig twig, Index set) {
        watch_.advance(1);
        twig.parent = builder_.add(twig.parent, twig.action, set);
        const std::size_t actions = tree_.sets[set].actions.size();
        for (twig.action = static_cast<Index>(actions); twig.action-- > 0;) pending_.push_back(twig);
        return std::span(pending_).last(actions);
    }

    void add_leaf(const Twig& twig, Index account) {
        watch_.advance(1);
        const auto [known, is_new] = outcomes_.try_emplace(account, static_cast<Index>(outcomes_.size()));
        if (is_new)
            tree_.outcomes.insert(tree_.outcomes.end(), accounts_[account].begin(),
                                  accounts_[account].end() - 1);
        builder_.add(twig.parent, twig.action, none, known->second);
    }

    Index settle(Index before, Index stakes) {
        const auto [known, is_new] = settled_.try_emplace({before, stakes});
        if (!is_new) return known->second;
        std::vector<Rational> account = accounts_[before];
        for (std::size_t player = 0; player < graph_.players; ++player)
            account[player] += account.back() * graph_.stakes[stakes].payment[player];
        account.back() *= graph_.stakes[stakes].discount;
        return known->second = accounts_.add(std::move(account));
    }

    // Each outcome is named by the variables in which they differ.
    [[nodiscard]] Tree::InformationSet describe_draw(std::span<const Graph::Link> links) const {
        const Strings names = game_.rules->variables();
        std::vector<Strings> values;
        std::vector<bool> differs(names.size());
        std::size_t first = links.size();
        for (const Graph::Link& link : links) {
            values.push_back(link.next == none ? Strings()
                                               : game_.rules->show_variables(graph_.keys[link.next]));
            if (link.next != none) first = std::min(first, values.size() - 1);
            for (std::size_t at = 0; at < values.back().size(); ++at)
                differs[at] = differs[at] || values.back()[at] != values[first][at];
            watch_.advance();
        }
        Tree::InformationSet draw;
        for (std::size_t outcome = 0; outcome < links.size(); ++outcome) {
            const Stakes& stakes = graph_.stakes[links[outcome].stakes];
            Strings parts;
            for (std::size_t at = 0; at < values[outcome].size(); ++at) {
                if (differs[at]) parts.push_back(names[at] + "=" + values[outcome][at]);
            }
            if (parts.empty()) parts.emplace_back(links[outcome].next == none ? "the end" : "play goes on");
            draw.actions.push_back(shorten(join(parts), 120));
            draw.probabilities.push_back(stakes.probability);
        }
        make_distinct(draw.actions, "case");
        return draw;
    }

    const SecretGame& game_;
    const Graph& graph_;
    Watch& watch_;
    TreeBuilder builder_;
    Tree& tree_ = builder_.tree;
    std::vector<std::vector<Index>> tree_sets_;
    std::vector<Twig> pending_;
    Numbering<std::vector<Rational>>
        accounts_;  // What each player has been paid, and last the discount so far.
    std::map<std::pair<Index, Index>, Index> settled_;
    std::map<Index, Index> outcomes_;
    std::map<const Graph::Link*, Tree::InformationSet> draws_;
};

}  // namespace

Unrolled unroll(const SecretGame& game, std::string title, Watch& watch) {
    return TreeWriter(game, watch).write(std::move(title));
}

}  // namespace whowins::secrets
