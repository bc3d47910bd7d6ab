// Blackjack by dealing out every order of a small shoe. It shares no code with the solver.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "whowins/casino_games.hpp"

namespace whowins::testing {

using Pile = std::vector<int>;

inline int best_total(const Pile& cards) {
    const int sum = std::accumulate(cards.begin(), cards.end(), 0);
    return sum <= 11 && std::count(cards.begin(), cards.end(), 1) > 0 ? sum + 10 : sum;
}

class BruteForce {
public:
    BruteForce(BlackjackRules rules, Pile hand, int upcard, Pile unseen)
        : rules_(std::move(rules)), hand_(std::move(hand)), upcard_(upcard), unseen_(std::move(unseen)) {}

    /// Nothing if some order and some line of play runs out of cards.
    std::optional<Rational> value(const std::string& move) {
        ran_out_ = false;
        const Rational value = move == "split" ? split() : unsplit(hand_, unseen_, move);
        return ran_out_ ? std::nullopt : std::optional(value);
    }

    Rational mean_square_of_split() { return split(true); }

private:
    // The face-down card is first. Each distinct order is as likely as any other.
    template <class Play>
    Rational average(Pile cards, const Play& play) {
        std::sort(cards.begin(), cards.end());
        Rational sum;
        int orders = 0;
        do {
            if (rules_.peek && is_blackjack(cards[0])) continue;
            sum += play(cards);
            ++orders;
        } while (std::next_permutation(cards.begin(), cards.end()));
        return orders == 0 ? sum : sum / orders;
    }

    [[nodiscard]] bool is_blackjack(int hole) const { return best_total({upcard_, hole}) == 21; }

    int take(const Pile& order, std::size_t& next) {
        ran_out_ = ran_out_ || next >= order.size();
        return next < order.size() ? order[next++] : 10;
    }

    int settle(const Pile& order, std::size_t next, int total) {
        if (total > 21 || is_blackjack(order[0])) return -1;
        Pile dealer{upcard_, order[0]};
        while (best_total(dealer) < 17 || (rules_.dealer_hits_soft_17 && best_total(dealer) == 17 &&
                                           std::accumulate(dealer.begin(), dealer.end(), 0) == 7))
            dealer.push_back(take(order, next));
        return best_total(dealer) > 21 ? 1 : std::clamp(total - best_total(dealer), -1, 1);
    }

    Rational unsplit(Pile hand, Pile unseen, const std::string& move) {
        std::sort(hand.begin(), hand.end());
        std::sort(unseen.begin(), unseen.end());
        const auto key = std::tuple(hand, unseen, move);
        if (!known_.contains(key)) {
            const bool ran_out_before = std::exchange(ran_out_, false);
            const Rational value =
                average(unseen, [&](const Pile& order) { return play(hand, order, move); });
            known_[key] = {value, std::exchange(ran_out_, ran_out_before)};
        }
        ran_out_ = ran_out_ || known_[key].second;
        return known_[key].first;
    }

    Rational play(Pile hand, Pile order, const std::string& move) {
        if (hand.size() == 2 && best_total(hand) == 21)
            return is_blackjack(order[0]) ? 0 : rules_.blackjack_pays;
        if (move == "stand") return settle(order, 1, best_total(hand));
        if (move == "surrender") return is_blackjack(order[0]) ? Rational(-1) : Rational(-1, 2);
        std::size_t next = 1;
        hand.push_back(take(order, next));
        if (move == "double") return 2 * settle(order, next, best_total(hand));
        if (best_total(hand) > 21 || next == 1) return -1;
        order.erase(order.begin() + 1);
        const Rational stand = unsplit(hand, order, "stand");
        return best_total(hand) == 21 ? stand : std::max(stand, unsplit(hand, order, "hit"));
    }

    // As the same cards would best be played unsplit.
    std::string advice(const Pile& hand) {
        if (best_total(hand) >= 21 || (hand[0] == 1 && !rules_.hit_split_aces)) return "stand";
        Pile unseen = unseen_;
        unseen.push_back(hand[0]);
        for (const int card : Pile(hand.begin() + 1, hand.end())) {
            const auto place = std::find(unseen.begin(), unseen.end(), card);
            if (place == unseen.end()) return "stand";
            unseen.erase(place);
        }
        std::string best = "stand";
        if (unsplit(hand, unseen, "hit") > unsplit(hand, unseen, best)) best = "hit";
        if (hand.size() == 2 && rules_.double_after_split &&
            unsplit(hand, unseen, "double") > unsplit(hand, unseen, best))
            best = "double";
        return best;
    }

    Rational split(bool squares = false) {
        const int pair = hand_[0];
        const int most = pair == 1 && !rules_.resplit_aces ? 2 : rules_.split_hands;
        return average(unseen_, [&](const Pile& order) {
            std::vector<std::pair<int, int>> totals_and_stakes;
            std::size_t next = 1;
            for (int hands = 2; static_cast<int>(totals_and_stakes.size()) < hands;) {
                Pile hand{pair, take(order, next)};
                if (hand[1] == pair && hands < most) {
                    ++hands;
                    continue;
                }
                const bool doubles = advice(hand) == "double";
                if (doubles) hand.push_back(take(order, next));
                while (!doubles && advice(hand) == "hit") hand.push_back(take(order, next));
                totals_and_stakes.emplace_back(best_total(hand), doubles ? 2 : 1);
            }
            int payoff = 0;
            for (const auto& [total, stake] : totals_and_stakes) payoff += stake * settle(order, next, total);
            return Rational(squares ? payoff * payoff : payoff);
        });
    }

    BlackjackRules rules_;
    Pile hand_;
    int upcard_;
    Pile unseen_;
    bool ran_out_ = false;
    std::map<std::tuple<Pile, Pile, std::string>, std::pair<Rational, bool>> known_;
};

}  // namespace whowins::testing
