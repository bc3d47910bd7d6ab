// Gaussian elimination in fractions, with each pivot picked to cause little fill (Markowitz). The systems of
// trees and of long cycles mostly come apart this way; whatever core is left goes to `solve_dense`.
#include <algorithm>
#include <queue>

#include "numbers/linear_system.hpp"

namespace whowins {
namespace {

using Index = std::uint32_t;
using Pivot = std::pair<Index, Index>;  ///< A row and a column.

SparseRow::iterator find_entry(SparseRow& row, Index column) {
    const auto found =
        std::partition_point(row.begin(), row.end(), [&](const auto& entry) { return entry.first < column; });
    return found != row.end() && found->first == column ? found : row.end();
}

/// A pivot that may fill no more entries than this is cheap even in long fractions. A larger one is still
/// taken while it costs less than half a row of the dense system that it would otherwise join.
constexpr std::size_t cheap_fill = 64;

class Elimination {
public:
    Elimination(std::vector<SparseRow> rows, std::vector<Rational> right, Watch& watch)
        : rows_(std::move(rows)),
          right_(std::move(right)),
          watch_(watch),
          users_(rows_.size()),
          uses_(rows_.size()),
          is_pivot_(rows_.size()),
          is_eliminated_(rows_.size()) {
        for (Index row = 0; row < rows_.size(); ++row) {
            tidy(rows_[row]);
            for (const auto& entry : rows_[row]) note_use(row, entry.first);
            shortest_.emplace(rows_[row].size(), row);
        }
        for (Index column = 0; column < rows_.size(); ++column) rarest_.emplace(uses_[column], column);
    }

    std::optional<std::vector<Rational>> solve() {
        while (pivots_.size() < rows_.size()) {
            const std::optional<Pivot> pivot = choose_pivot();
            if (!pivot) return std::nullopt;
            const std::size_t fill = fill_of(*pivot);
            const std::size_t left = rows_.size() - pivots_.size();
            if (fill > cheap_fill && fill > left / 2) break;
            eliminate(pivot->first, pivot->second);
            if (fill > 0 || left % 256 == 0) watch_.advance();
        }
        std::vector<Rational> unknowns(rows_.size());
        if (!solve_core(unknowns)) return std::nullopt;
        for (auto pivot = pivots_.rbegin(); pivot != pivots_.rend(); ++pivot) {
            Rational rest = std::move(right_[pivot->first]);
            for (const auto& [column, coefficient] : rows_[pivot->first])
                rest -= coefficient * unknowns[column];
            unknowns[pivot->second] = rest / find_entry(rows_[pivot->first], pivot->second)->second;
            if (!rest.is_small()) watch_.advance();
        }
        return unknowns;
    }

private:
    void note_use(Index row, Index column) {
        users_[column].push_back(row);
        ++uses_[column];
    }

    [[nodiscard]] std::size_t fill_of(Pivot pivot) const {
        return (rows_[pivot.first].size() - 1) * (uses_[pivot.second] - 1);
    }

    // The best in the shortest row or the rarest column; nothing if either is empty. Both queues may hold
    // stale entries.
    std::optional<Pivot> choose_pivot() {
        while (is_pivot_[shortest_.top().second] ||
               rows_[shortest_.top().second].size() != shortest_.top().first)
            shortest_.pop();
        while (is_eliminated_[rarest_.top().second] || uses_[rarest_.top().second] != rarest_.top().first)
            rarest_.pop();
        const auto [length, shortest] = shortest_.top();
        const auto [uses, rarest] = rarest_.top();
        if (length == 0 || uses == 0) return std::nullopt;
        Pivot best{shortest, rows_[shortest][0].first};
        for (const auto& entry : rows_[shortest]) {
            if (uses_[entry.first] < uses_[best.second]) best.second = entry.first;
        }
        if (fill_of(best) == 0) return best;
        for (const Index row : users_[rarest]) {
            if (!is_pivot_[row] && find_entry(rows_[row], rarest) != rows_[row].end() &&
                fill_of({row, rarest}) < fill_of(best))
                best = {row, rarest};
        }
        return best;
    }

    void eliminate(Index pivot, Index column) {
        is_pivot_[pivot] = true;
        is_eliminated_[column] = true;
        pivots_.emplace_back(pivot, column);
        const Rational lead = find_entry(rows_[pivot], column)->second;
        for (const Index row : std::exchange(users_[column], {})) {
            const auto entry = find_entry(rows_[row], column);
            if (!is_pivot_[row] && entry != rows_[row].end()) add_multiple(row, pivot, -entry->second / lead);
        }
        for (const auto& entry : rows_[pivot]) rarest_.emplace(--uses_[entry.first], entry.first);
    }

    void add_multiple(Index row, Index pivot, const Rational& factor) {
        SparseRow sum;
        auto old = rows_[row].begin();
        for (const auto& [column, coefficient] : rows_[pivot]) {
            for (; old != rows_[row].end() && old->first < column; ++old) sum.push_back(std::move(*old));
            Rational value = factor * coefficient;
            if (old != rows_[row].end() && old->first == column) {
                value += old++->second;
            } else {
                note_use(row, column);
            }
            if (value.sign() == 0) {
                --uses_[column];
            } else {
                sum.emplace_back(column, std::move(value));
            }
        }
        std::move(old, rows_[row].end(), std::back_inserter(sum));
        rows_[row] = std::move(sum);
        right_[row] += factor * right_[pivot];
        shortest_.emplace(rows_[row].size(), row);
    }

    bool solve_core(std::vector<Rational>& unknowns) {
        std::vector<Index> place(rows_.size());
        std::vector<Index> columns;
        for (Index column = 0; column < rows_.size(); ++column) {
            if (is_eliminated_[column]) continue;
            place[column] = static_cast<Index>(columns.size());
            columns.push_back(column);
        }
        std::vector<SparseRow> core;
        std::vector<Rational> right;
        for (Index row = 0; row < rows_.size(); ++row) {
            if (is_pivot_[row]) continue;
            for (auto& entry : core.emplace_back(std::move(rows_[row]))) entry.first = place[entry.first];
            right.push_back(std::move(right_[row]));
        }
        std::optional<std::vector<Rational>> solved = solve_dense(std::move(core), std::move(right), watch_);
        for (std::size_t i = 0; solved && i < columns.size(); ++i)
            unknowns[columns[i]] = std::move((*solved)[i]);
        return solved.has_value();
    }

    using Length = std::pair<std::size_t, Index>;
    using Queue = std::priority_queue<Length, std::vector<Length>, std::greater<>>;

    std::vector<SparseRow> rows_;
    std::vector<Rational> right_;
    Watch& watch_;
    std::vector<std::vector<Index>> users_;  ///< The rows that have, or once had, each column.
    std::vector<Index> uses_;
    std::vector<bool> is_pivot_;
    std::vector<bool> is_eliminated_;
    std::vector<Pivot> pivots_;
    Queue shortest_;
    Queue rarest_;
};

}  // namespace

void tidy(SparseRow& row) {
    const auto by_column = [](const auto& left, const auto& right) { return left.first < right.first; };
    if (!std::is_sorted(row.begin(), row.end(), by_column)) std::sort(row.begin(), row.end(), by_column);
    for (std::size_t i = 1; i < row.size(); ++i) {
        if (row[i].first == row[i - 1].first) row[i].second += std::exchange(row[i - 1].second, 0);
    }
    std::erase_if(row, [](const auto& entry) { return entry.second.sign() == 0; });
}

std::optional<std::vector<Rational>> solve_sparse(std::vector<SparseRow> rows, std::vector<Rational> right,
                                                  Watch& watch) {
    return Elimination(std::move(rows), std::move(right), watch).solve();
}

}  // namespace whowins
