// An index is a true count, in hundredths, whose best move is not that of the hundredth below. Values change
// smoothly with the count, so whole counts are scanned, and each gap whose ends differ is halved.
#include <fmt/format.h>

#include <algorithm>

#include "base/parallel.hpp"
#include "check/casino_claims.hpp"
#include "families/casino/analysis.hpp"
#include "families/casino/supplement.hpp"

namespace whowins::blackjack {
namespace {

constexpr int hundredths_in_count = 100;
constexpr int furthest_count = 20;

struct Change {
    int hundredths;
    std::string from;
    std::string to;
};

/// The best move at so many hundredths; empty where the count is impossible.
using Adviser = std::function<std::string(int)>;

void find_changes(const Adviser& advise, int low, const std::string& at_low, int high,
                  const std::string& at_high, std::vector<Change>& changes) {
    if (at_low == at_high) return;
    if (high == low + 1) {
        if (!at_low.empty() && !at_high.empty()) changes.push_back({high, at_low, at_high});
        return;
    }
    const int middle = low + (high - low) / 2;
    const std::string at_middle = advise(middle);
    find_changes(advise, low, at_low, middle, at_middle, changes);
    find_changes(advise, middle, at_middle, high, at_high, changes);
}

std::optional<Deal> deal_at(Deal deal, const Tags& tags, int hundredths) {
    const std::optional<Shoe> shoe = shoe_at_count(deal.shoe, tags, {hundredths, hundredths_in_count});
    if (!shoe) return std::nullopt;
    deal.shoe = *shoe;
    return deal;
}

std::vector<Change> changes_of(const Deal& deal, bool is_insurance, const Tags& tags, Watch& watch) {
    const Adviser advise = [&](int hundredths) -> std::string {
        const std::optional<Deal> counted = deal_at(deal, tags, hundredths);
        if (!counted) return "";
        if (is_insurance)
            return 3 * counted->shoe.cards.counts[ten] > counted->shoe.cards.size ? "insure" : "decline";
        const std::optional<Move> move = best_move(*counted, watch);
        return move ? name_of(*move) : "";
    };
    std::vector<Change> changes;
    if (!is_insurance && must_stand(deal.hand, deal.rules)) return changes;
    std::string below = advise(-furthest_count * hundredths_in_count);
    for (int count = 1 - furthest_count; count <= furthest_count; ++count) {
        const int high = count * hundredths_in_count;
        std::string here = advise(high);
        find_changes(advise, high - hundredths_in_count, below, high, here, changes);
        below = std::move(here);
    }
    return changes;
}

std::vector<Deal> starting_deals(const Deal& round) {
    std::vector<Deal> deals;
    for (const Cards& hand : first_hands(round.shoe)) {
        const Shoe rest = round.shoe.without(hand);
        for (const Rank upcard : {2, 3, 4, 5, 6, 7, 8, 9, ten, ace}) {
            if (rest.cards.counts[upcard] > 0)
                deals.push_back({round.rules, rest.without(upcard), hand, upcard});
        }
    }
    // As in a chart: hard totals, soft ones, and then pairs.
    std::ranges::stable_sort(deals, {}, [](const Deal& deal) {
        return std::tuple(deal.hand.is_pair(), deal.hand.is_soft(), deal.hand.total());
    });
    return deals;
}

std::string in_hundredths(int hundredths) { return fmt::format("{:.2f}", hundredths / 100.0); }

}  // namespace

Supplement index_numbers(const Blackjack& game, const Deal& deal, const Tags& tags, Watch& watch) {
    const bool is_round = deal.upcard == 0;
    const std::vector<Deal> deals = is_round ? starting_deals(deal) : std::vector{deal};
    std::vector<std::vector<Change>> changes(deals.size());
    watch.begin("finding indices", "hands");
    parallel_for(watch.threads(), deals.size(), [&](std::size_t at, unsigned /*worker*/) {
        changes[at] = changes_of(deals[at], game.insurance, tags, watch);
    });
    Facts::List indices;
    Table table{{"from a true count of", "play", "instead of"}, {}, is_round ? "llrl" : "rl"};
    if (is_round) table.header.insert(table.header.begin(), {"hand", "dealer"});
    for (std::size_t at = 0; at < deals.size(); ++at) {
        const std::string hand = deals[at].hand.name();
        const std::string dealer = name_of(deals[at].upcard);
        for (const auto& [hundredths, from, to] : changes[at]) {
            Facts& index = indices.emplace_back();
            if (is_round) index.add("hand", hand).add("dealer", dealer);
            index.add("from", from).add("to", to).add("true_count", in_hundredths(hundredths));
            std::vector<Cell>& cells = table.rows.emplace_back(
                std::vector<Cell>{(hundredths > 0 ? "+" : "") + in_hundredths(hundredths), to, from});
            if (is_round) cells.insert(cells.begin(), {Cell(hand), Cell(dealer)});
        }
    }
    Supplement supplement{{{"indices", std::move(indices)}}};
    supplement.words.add(
        table.rows.empty()
            ? Block(Paragraph{"The best move is the same at every true count from -20 to +20."})
            : Block(std::move(table)));
    supplement.verify = [=, is_insurance = game.insurance, &watch] {
        watch.begin("verifying", "hands");
        for (std::size_t at = 0; at < deals.size(); ++at) {
            for (const Change& change : changes[at]) {
                check::confirm_best_move(*deal_at(deals[at], tags, change.hundredths - 1), is_insurance,
                                         change.from, watch);
                check::confirm_best_move(*deal_at(deals[at], tags, change.hundredths), is_insurance,
                                         change.to, watch);
            }
        }
        return Verification{{"The move on either side of each index is the best there."},
                            {"That no index is missing."}};
    };
    return supplement;
}

}  // namespace whowins::blackjack
