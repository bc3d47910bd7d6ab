#include <fmt/format.h>

#include "families/casino/dealer.hpp"
#include "families/casino/solved_blackjack.hpp"

namespace whowins::blackjack {
namespace {

using casino::ChanceTree;

/// About a page for each move.
constexpr std::size_t most_nodes_written = 40;

// Plays a move out card by card. It stops growing once it has more than so many nodes.
class Unfolding {
public:
    Unfolding(const Deal& deal, const HandAnalysis& analysis, const casino::Stake& stake, Move move,
              std::size_t most_nodes)
        : deal_(deal), analysis_(analysis), stake_(stake), move_(move), most_nodes_(most_nodes) {}

    std::optional<ChanceTree> unfold() {
        ChanceTree tree = others_draw(deal_.shoe, deal_.others_draw);
        return nodes_ <= most_nodes_ ? std::optional(std::move(tree)) : std::nullopt;
    }

private:
    template <class Chance, class Then>
    ChanceTree branch(std::string state, const char* who, const Chance& chance_of, const Then& then) {
        ChanceTree tree{.state = std::move(state)};
        for (const Rank rank : ranks) {
            const Rational chance = chance_of(rank);
            if (chance == 0 || ++nodes_ > most_nodes_) continue;
            ChanceTree next = then(rank);
            next.event = fmt::format("{} {}", who, name_of(rank));
            next.card = name_of(rank);
            next.probability = chance;
            tree.add(std::move(next));
        }
        return tree;
    }

    [[nodiscard]] ChanceTree ending(std::string state, int payoff) const {
        return {.state = std::move(state), .value = stake_.times(payoff)};
    }

    ChanceTree others_draw(const Shoe& shoe, int count) {
        if (count == 0) return play(shoe, deal_.hand, move_);
        return branch(
            "others draw", "another player takes",
            [&](Rank rank) { return chance_of_card(deal_, shoe, rank); },
            [&](Rank rank) { return others_draw(shoe.without(rank), count - 1); });
    }

    ChanceTree play(const Shoe& shoe, const Cards& hand, Move move) {
        if (move == Move::stand) return stand(shoe, hand, 1);
        return branch(
            fmt::format("you have {}", hand.total()), "you draw",
            [&](Rank rank) { return chance_of_card(deal_, shoe, rank); },
            [&](Rank rank) {
                const Cards next = hand.with(rank);
                if (next.is_bust()) return ending("you bust", move == Move::hit ? -1 : -2);
                return move == Move::hit
                           ? play(shoe.without(rank), next, analysis_.later_moves[index_of(next)])
                           : stand(shoe.without(rank), next, 2);
            });
    }

    ChanceTree stand(const Shoe& shoe, const Cards& hand, int stakes) {
        if (!is_charlie(hand, deal_.rules))
            return dealer_draw(shoe, hand.total(), stakes, Cards().with(deal_.upcard));
        const Rank beats = deal_.rules.peek ? 0 : blackjack_card(deal_.upcard);
        ChanceTree won = ending(fmt::format("{} cards win", hand.size), stakes);
        if (shoe.cards.counts[beats] == 0) return won;
        const Rational beaten(shoe.cards.counts[beats], shoe.cards.size);
        ChanceTree tree{.state = "a Charlie"};
        tree.add({"the dealer has no blackjack", "no blackjack", won.state, 1 - beaten, won.value});
        tree.add({"the dealer has a blackjack", "blackjack", "", beaten, -won.value});
        nodes_ += 2;
        return tree;
    }

    ChanceTree dealer_draw(const Shoe& shoe, int total, int stakes, const Cards& dealer) {
        if (dealer.is_blackjack()) return ending("dealer's blackjack", -stakes);
        if (dealer.is_bust()) return ending("dealer busts", stakes);
        const std::string state = fmt::format("{} against {}", total, dealer.total());
        if (!dealer_draws(dealer, deal_.rules))
            return ending(state, stakes * std::clamp(total - dealer.total(), -1, 1));
        const Rank ruled_out = dealer.size == 1 && deal_.rules.peek ? blackjack_card(deal_.upcard) : 0;
        const Count cards = shoe.cards.size - shoe.cards.counts[ruled_out];
        return branch(
            fmt::format("dealer has {}", dealer.total()),
            dealer.size == 1 ? "the dealer turns up" : "the dealer draws",
            [&](Rank rank) { return Rational(rank == ruled_out ? 0 : shoe.cards.counts[rank], cards); },
            [&](Rank rank) { return dealer_draw(shoe.without(rank), total, stakes, dealer.with(rank)); });
    }

    const Deal& deal_;
    const HandAnalysis& analysis_;
    const casino::Stake& stake_;
    Move move_;
    std::size_t most_nodes_;
    std::size_t nodes_ = 1;
};

void add_dealer_endings(const Deal& deal, const HandAnalysis& analysis, const casino::Stake& stake,
                        ChanceTree& tree) {
    for (int total = 17; total <= 23; ++total) {
        const Number& chance = analysis.dealer_endings[total - 17];
        if (chance.low() <= 0) continue;
        const std::string ending = total == 22 ? "bust" : total == 23 ? "blackjack" : std::to_string(total);
        const int sign = total == 22 ? 1 : std::clamp(deal.hand.total() - total, -1, 1);
        tree.branches.push_back({total == 22 ? "the dealer busts" : "the dealer has " + ending, ending,
                                 std::array{"lose", "push", "win"}[sign + 1], chance, stake.times(sign)});
    }
}

}  // namespace

ChanceTree SolvedHand::chance_tree(const MoveWorth& worth, std::size_t most_nodes) const {
    ChanceTree tree{.value = stake_.times(*worth.value)};
    if (worth.move == Move::split) return tree;
    if (worth.move == Move::surrender || deal_.hand.is_blackjack()) {
        const std::vector<casino::Payoff> payoffs = outcomes(worth);
        for (std::size_t at = 0; payoffs.size() == 2 && at < 2; ++at) {
            const char* ending = at == 0 ? "no blackjack" : "blackjack";
            tree.branches.push_back({fmt::format("the dealer has {}", ending), ending, "",
                                     payoffs[at].probability, payoffs[at].amount});
        }
        return tree;
    }
    if (auto whole = Unfolding(deal_, analysis_, stake_, worth.move, most_nodes).unfold())
        return std::move(*whole);
    tree.state = deal_.others_draw > 0 ? "others draw" : worth.move == Move::stand ? "dealer" : "draw";
    if (worth.next_cards.empty()) add_dealer_endings(deal_, analysis_, stake_, tree);
    for (const auto& [card, value] : worth.next_cards) {
        const Cards next = deal_.hand.with(card);
        std::string state = deal_.others_draw > 0 ? name_of(worth.move) : next.total_in_words();
        if (deal_.others_draw == 0 && !next.is_bust() && worth.move == Move::hit)
            state += ", " + name_of(analysis_.later_moves[index_of(next)]);
        tree.branches.push_back(
            {(deal_.others_draw > 0 ? "another player takes " : "you draw ") + name_of(card), name_of(card),
             state, chance_of_card(deal_, deal_.shoe, card), stake_.times(value)});
    }
    return tree;
}

Document SolvedHand::explanation() const {
    Document document;
    if (deal_.others_draw > 0) {
        document.say(
            "The cards that others take are not seen before the move is chosen. Each one changes the value, "
            "but "
            "on average they change nothing.");
    }
    for (const MoveWorth& worth : analysis_.moves) {
        if (!worth.value) continue;
        document.heading(fmt::format("If you {}", name_of(worth.move)));
        const ChanceTree tree = chance_tree(worth, most_nodes_written);
        if (worth.move == Move::split) {
            document.say(fmt::format(
                "Each card starts a hand with a stake of its own. Over every way that the hands can be "
                "dealt, split again and played, they come to {}.",
                stake_.in_words(tree.value)));
        } else if (tree.branches.empty()) {
            document.say(fmt::format("No card matters: the hand pays {}.", stake_.in_words(tree.value)));
        } else {
            explain(tree, stake_, document);
        }
    }
    return document;
}

// The best move is drawn out, and the others too where there is room.
Figure SolvedHand::figure(bool /*as_graph*/) const {
    constexpr std::size_t most_nodes = 26;  // What a page holds side by side.
    const MoveWorth& played = analysis_.played();
    Diagram diagram;
    diagram.caption = fmt::format(
        "{} against the dealer's {}: {}. Edges show each card's chance, and nodes the value from there on.",
        deal_.hand.name(), name_of(deal_.upcard), name_of(played.move));
    diagram.add(
        {Diagram::Shape::decision, deal_.hand.total_in_words(), stake_.brief(stake_.times(*played.value))});
    std::size_t room = most_nodes - chance_tree(played, most_nodes).size();
    for (const MoveWorth& worth : analysis_.moves) {
        if (!worth.value) continue;
        const ChanceTree tree = chance_tree(worth, most_nodes);
        diagram.edges.push_back({0, diagram.nodes.size(), name_of(worth.move), &worth == &played});
        if (&worth != &played && tree.size() > room) {
            diagram.add({Diagram::Shape::cut, "", stake_.brief(tree.value)});
            continue;
        }
        if (&worth != &played) room -= tree.size();
        draw_into(diagram, tree, stake_);
    }
    return diagram;
}

}  // namespace whowins::blackjack
