#include "rules/plain/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <type_traits>
#include <unordered_map>

#include "base/hash.hpp"

namespace whowins::rules {
namespace {

// Up to here, running each path of chance is quicker than merging them.
constexpr std::uint64_t few_paths = 1000;
// From here, it is worth finding out whether the limit on outcomes can be met.
constexpr std::uint64_t many_paths = 10'000;
// About two seconds, so that a move whose paths do not merge is still refused quickly.
constexpr double most_merging_work = 2e6;

template <class Result>
constexpr bool is_in_full = std::is_same_v<Result, Step>;

}  // namespace

/// Adds up the paths of chance that come to the same thing.
template <class Result>
class OutcomeList {
public:
    void add(Result outcome) {
        if (Result* same = find(outcome)) {
            same->probability += outcome.probability;
            return;
        }
        outcomes.push_back(std::move(outcome));
        if (outcomes.size() <= searched_in_order) return;
        while (index_.size() < outcomes.size()) index_.emplace(hash(outcomes[index_.size()]), index_.size());
    }

    std::vector<Result> outcomes;

private:
    static constexpr std::size_t searched_in_order = 12;

    static std::uint64_t hash(const Result& outcome) {
        std::uint64_t mixed =
            mix(mix(hash_words(outcome.next), outcome.ending.player), outcome.discount.hash());
        for (const Rational& amount : outcome.earnings) mixed = mix(mixed, amount.hash());
        if constexpr (is_in_full<Result>) {
            for (const Reveal& reveal : outcome.reveals)
                mixed = mix(mixed, std::hash<std::string>()(reveal.value));
        }
        return mixed;
    }

    Result* find(const Result& wanted) {
        const auto matches = [&](const Result& known) {
            if constexpr (is_in_full<Result>) {
                if (known.reveals != wanted.reveals) return false;
            }
            return known.next == wanted.next && known.ending == wanted.ending &&
                   known.earnings == wanted.earnings && known.discount == wanted.discount;
        };
        if (index_.empty()) {
            const auto found = std::find_if(outcomes.begin(), outcomes.end(), matches);
            return found == outcomes.end() ? nullptr : &*found;
        }
        for (auto [entry, end] = index_.equal_range(hash(wanted)); entry != end; ++entry) {
            if (matches(outcomes[entry->second])) return &outcomes[entry->second];
        }
        return nullptr;
    }

    std::unordered_multimap<std::uint64_t, std::size_t> index_;
};

template <class Result>
std::vector<Result> BodyRunner::outcomes(const Play& play) {
    OutcomeList<Result> list;
    Chance chance;
    try {
        if (add_paths(play, chance, few_paths, list)) return std::move(list.outcomes);
    } catch (const Error& error) {
        // One handful of dice can pass the limit on outcomes, and still merge into a few sums.
        if (error.code != ErrorCode::limit || error.cause != Cause::in_rules) throw;
        if (auto merged = merge_paths<Result>(play, most_merging_work)) return std::move(merged->outcomes);
        throw;
    }
    // Merging that takes more work than there are paths gains nothing.
    if (auto merged = merge_paths<Result>(play, std::min(most_merging_work, 2 * estimate_paths(play))))
        return std::move(merged->outcomes);
    if (!add_paths(play, chance, many_paths - few_paths, list)) {
        require_few_paths(play);
        add_paths(play, chance, std::numeric_limits<std::uint64_t>::max(), list);
    }
    return std::move(list.outcomes);
}

void BodyRunner::run_path(const Play& play, Chance& chance) {
    evaluator_.cells = cells_;
    evaluator_.me = mover_;
    evaluator_.next = play.next;
    if (play.rule != nullptr) evaluator_.bind(*play.rule, *play.arguments);
    evaluator_.run_body(play.body, chance);
}

// Runs so many more paths. True if none is left.
template <class Result>
bool BodyRunner::add_paths(const Play& play, Chance& chance, std::uint64_t paths, OutcomeList<Result>& list) {
    for (std::uint64_t path = 1; path <= paths; ++path) {
        run_path(play, chance);
        std::vector<Rational>& earnings = evaluator_.earnings;
        if (std::all_of(earnings.begin(), earnings.end(), [](const Rational& amount) { return amount == 0; }))
            earnings.clear();
        Outcome<Key> outcome{chance.probability(), next_position(), evaluator_.ending, std::move(earnings)};
        if (!outcome.ending) outcome.discount = evaluator_.discount;
        if constexpr (!is_in_full<Result>) {
            list.add(std::move(outcome));
        } else if (evaluator_.ending) {
            list.add({std::move(outcome)});
        } else {
            list.add({std::move(outcome), std::move(evaluator_.reveals)});
        }
        if (!chance.next_path()) return true;
        if (path % 1024 == 0) watch_.advance();
    }
    return false;
}

// Nothing if too few of the paths merge.
template <class Result>
std::optional<OutcomeList<Result>> BodyRunner::merge_paths(const Play& play, double most_work) {
    MergingBudget budget(static_cast<std::uint64_t>(most_work), watch_);
    std::optional<OutcomeList<Result>> list(std::in_place);
    evaluator_.merging = &budget;
    try {
        for (Chance chance; !add_paths(play, chance, 1, *list);) budget.spend(1, list->outcomes.size());
    } catch (const MergingBudget::Spent&) {
        list.reset();
    } catch (...) {
        evaluator_.merging = nullptr;
        throw;
    }
    evaluator_.merging = nullptr;
    return list;
}

double BodyRunner::estimate_paths(const Play& play) {
    constexpr int probes = 8;
    double total = 0;
    for (int probe = 1; probe <= probes; ++probe) {
        Chance chance(probe, false);
        try {
            run_path(play, chance);
        } catch (const Error& error) {
            // An earlier path may fail too, so this is not the error to report.
            if (error.cause != Cause::in_rules) throw;
        }
        total += chance.estimated_paths();
    }
    return total / probes;
}

// Counting to the limit on outcomes would take a minute; 64 probes in a row err with a chance of 2^-64.
void BodyRunner::require_few_paths(const Play& play) {
    constexpr int probes = 64;
    for (int probe = 1; probe <= probes; ++probe) {
        Chance chance(probe, probe == probes);
        run_path(play, chance);
        if (!chance.looks_too_wide()) return;
    }
}

Key BodyRunner::next_position() const {
    assert(0 <= evaluator_.next && evaluator_.next < program_.player_count());
    const std::vector<std::int64_t>& cells = evaluator_.cells;
    const std::size_t stray = layout_.first_stray(cells);
    if (stray == cells.size()) return layout_.pack(cells, evaluator_.next);
    if (evaluator_.ending) {
        // A final position may overshoot its ranges. It then gets a longer key: a packed one's room, then
        // each cell.
        Key key(layout_.words);
        key[0] = evaluator_.next;
        key.insert(key.end(), cells.begin(), cells.end());
        return key;
    }
    const std::size_t index = layout_.fields[stray].variable;
    const Variable& variable = program_.variables[index];
    program_.source->fail(
        evaluator_.last_assigned[index],
        fmt::format("{}'{}' becomes {}, outside its range {}..{}", variable.sizes.empty() ? "" : "a cell of ",
                    variable.name, cells[stray], variable.low, variable.high),
        "widen the range, guard the move, or end the game here");
}

template std::vector<Outcome<Key>> BodyRunner::outcomes(const Play& play);
template std::vector<Step> BodyRunner::outcomes(const Play& play);

}  // namespace whowins::rules
