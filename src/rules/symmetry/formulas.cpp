#include "rules/symmetry/formulas.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace whowins::rules {
namespace {

/// A function of one cell with no more values than this is known by its table, however it was written.
constexpr std::uint64_t most_tabulated_values = 256;

std::int64_t as_signed(std::uint64_t word) { return static_cast<std::int64_t>(word); }

}  // namespace

Formulas::Formulas(std::uint64_t most_work, Watch& watch) : work_left_(most_work), watch_(watch) {
    constant(0);
    constant(1);
}

void Formulas::spend(std::uint64_t work) {
    constexpr int bits_between_looks = 16;
    if (work > work_left_) throw Spent{};
    if ((work_left_ - work) >> bits_between_looks != work_left_ >> bits_between_looks) watch_.advance();
    work_left_ -= work;
}

Formula Formulas::make(Kind kind, std::uint64_t detail, std::vector<std::uint64_t> parts) {
    constexpr std::uint64_t work_of_a_lookup = 8;
    spend(work_of_a_lookup + parts.size());
    Key name = parts;
    name.insert(name.end(), {detail, static_cast<std::uint64_t>(kind)});
    const auto [entry, is_new] = numbers_.try_emplace(std::move(name), entries_.size());
    if (!is_new) return entry->second;
    const bool is_truth = kind >= Kind::all || (kind == Kind::constant && detail <= 1) ||
                          (kind == Kind::table && std::ranges::max(parts) <= 1);
    entries_.push_back({kind, detail, std::move(parts), is_truth});
    return entry->second;
}

Formula Formulas::constant(std::int64_t value) { return make(Kind::constant, value, {}); }

Formula Formulas::table(std::uint64_t cell, std::vector<std::uint64_t> values) {
    if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end())
        return constant(as_signed(values[0]));
    return make(Kind::table, cell, std::move(values));
}

Formula Formulas::place(std::size_t cell, std::uint64_t last) {
    if (last >= most_tabulated_values) return make(Kind::place, cell, {});
    std::vector<std::uint64_t> places(last + 1);
    std::iota(places.begin(), places.end(), 0);
    return table(cell, std::move(places));
}

std::optional<Formula> Formulas::tabulate(std::span<const Formula> operands, const Function& function) {
    const Entry* varying = nullptr;
    for (const Formula operand : operands) {
        const Entry& entry = entries_[operand];
        if (entry.kind > Kind::table) return std::nullopt;
        if (entry.kind == Kind::constant) continue;
        if (varying != nullptr && varying->detail != entry.detail) return std::nullopt;
        varying = &entry;
    }
    std::vector<std::uint64_t> values(varying != nullptr ? varying->parts.size() : 1);
    std::vector<std::int64_t> arguments(operands.size());
    for (std::size_t place = 0; place < values.size(); ++place) {
        for (std::size_t index = 0; index < operands.size(); ++index) {
            const Entry& entry = entries_[operands[index]];
            arguments[index] = as_signed(entry.kind == Kind::constant ? entry.detail : entry.parts[place]);
        }
        values[place] = function(arguments);
    }
    return table(varying != nullptr ? varying->detail : 0, std::move(values));
}

// In a sum each cell has at most one table, which starts at 0 and has a factor of 1.
Formula Formulas::sum(Formula left, Formula right, std::int64_t times_right) {
    std::uint64_t offset = 0;
    std::map<std::uint64_t, std::uint64_t> factors;
    std::map<std::uint64_t, std::vector<std::uint64_t>> tables;
    const auto add_term = [&](std::uint64_t term, std::uint64_t factor) {
        const Entry& entry = entries_[term];
        if (entry.kind == Kind::constant) return void(offset += factor * entry.detail);
        if (entry.kind != Kind::table) return void(factors[term] += factor);
        std::vector<std::uint64_t>& values = tables[entry.detail];
        values.resize(entry.parts.size());
        offset += factor * entry.parts[0];
        for (std::size_t place = 0; place < values.size(); ++place)
            values[place] += factor * (entry.parts[place] - entry.parts[0]);
    };
    const auto add = [&](Formula formula, std::uint64_t factor) {
        const Entry& entry = entries_[formula];
        if (entry.kind != Kind::sum) return add_term(formula, factor);
        offset += factor * entry.detail;
        for (std::size_t at = 0; at < entry.parts.size(); at += 2)
            add_term(entry.parts[at], factor * entry.parts[at + 1]);
    };
    add(left, 1);
    add(right, times_right);
    for (auto& [cell, values] : tables) factors[table(cell, std::move(values))] = 1;
    std::vector<std::uint64_t> parts;
    for (const auto& [term, factor] : factors) {
        if (term != never && factor != 0) parts.insert(parts.end(), {term, factor});
    }
    if (parts.empty()) return constant(as_signed(offset));
    if (parts.size() == 2 && parts[1] == 1) {
        const std::array only{static_cast<Formula>(parts[0])};
        if (offset == 0) return only[0];
        if (const auto shifted = tabulate(only, [&](auto of) { return as_signed(of[0] + offset); }))
            return *shifted;
    }
    return make(Kind::sum, offset, std::move(parts));
}

Formula Formulas::truth(Formula formula) {
    return entries_[formula].is_truth ? formula : negation(negation(formula));
}

Formula Formulas::negation(Formula formula) {
    if (const auto known = tabulate(std::array{formula}, [](auto of) { return of[0] == 0 ? 1 : 0; }))
        return *known;
    if (entries_[formula].kind == Kind::negation) return static_cast<Formula>(entries_[formula].parts[0]);
    if (entries_[formula].is_truth) return make(Kind::negation, 0, {formula});
    const Formula opposite = times(formula, -1);
    return make(Kind::is_zero, 0, {std::min(formula, opposite)});
}

// Of x and -1 - x just one is negative, so the test is always made of the one with the lower number.
Formula Formulas::is_negative(Formula formula) {
    if (const auto known = tabulate(std::array{formula}, [](auto of) { return of[0] < 0 ? 1 : 0; }))
        return *known;
    const Formula opposite = sum(constant(-1), formula, -1);
    const Formula test = make(Kind::is_negative, 0, {std::min(formula, opposite)});
    return formula < opposite ? test : negation(test);
}

void Formulas::include(Conditions& conditions, Formula truth) {
    const Kind kind = entries_[truth].kind;
    if (kind == Kind::constant) {
        conditions.is_impossible = conditions.is_impossible || truth == never;
    } else if (kind == Kind::all) {
        for (std::size_t at = 0; at < entries_[truth].parts.size(); ++at)
            include(conditions, static_cast<Formula>(entries_[truth].parts[at]));
    } else if (kind == Kind::table) {
        const auto [entry, is_new] = conditions.by_cell.try_emplace(entries_[truth].detail, truth);
        if (is_new) return;
        entry->second = *tabulate(std::array{entry->second, truth}, [](auto of) { return of[0] & of[1]; });
        conditions.is_impossible = conditions.is_impossible || entry->second == never;
    } else if (const auto at = std::ranges::lower_bound(conditions.others, truth);
               at == conditions.others.end() || *at != truth) {
        conditions.others.insert(at, truth);
    }
}

Formula Formulas::all(const Conditions& conditions) {
    if (conditions.is_impossible) return never;
    std::vector<std::uint64_t> parts(conditions.others.begin(), conditions.others.end());
    for (const auto& [cell, truth] : conditions.by_cell) parts.push_back(truth);
    if (parts.size() <= 1) return parts.empty() ? always : static_cast<Formula>(parts[0]);
    std::ranges::sort(parts);
    return make(Kind::all, 0, std::move(parts));
}

Formula Formulas::simplified(Formula denial, const Conditions& conditions) {
    if (entries_[denial].kind != Kind::negation) return denial;
    const Entry& denied = entries_[entries_[denial].parts[0]];
    if (denied.kind != Kind::all)
        return std::ranges::binary_search(conditions.others, entries_[denial].parts[0]) ? never : denial;
    spend(denied.parts.size());
    std::vector<Formula> open;
    for (const std::uint64_t part : denied.parts) {
        const Entry& entry = entries_[part];
        const auto known =
            entry.kind == Kind::table ? conditions.by_cell.find(entry.detail) : conditions.by_cell.end();
        const bool holds =
            known == conditions.by_cell.end()
                ? std::ranges::binary_search(conditions.others, part)
                : std::ranges::equal(entries_[known->second].parts, entry.parts, std::less_equal());
        if (!holds) open.push_back(static_cast<Formula>(part));
    }
    if (open.size() == denied.parts.size()) return denial;
    Conditions rest;
    for (const Formula part : open) include(rest, part);
    return negation(all(rest));
}

// A loop that stops at its first find gives "a, or else b": not (not a and not (not a and b)). Striking out
// what is known from each denial turns that into "a or b", in which their order no longer shows.
Formula Formulas::both(Formula left, Formula right) {
    Conditions conditions;
    include(conditions, truth(left));
    include(conditions, truth(right));
    for (std::size_t at = 0; at < conditions.others.size() && !conditions.is_impossible;) {
        const Formula simpler = simplified(conditions.others[at], conditions);
        if (simpler == conditions.others[at]) {
            ++at;
            continue;
        }
        conditions.others.erase(conditions.others.begin() +
                                static_cast<std::ptrdiff_t>(std::exchange(at, 0)));
        include(conditions, simpler);
    }
    return all(conditions);
}

Formula Formulas::apply(std::uint64_t name, Order order, std::vector<Formula> operands,
                        const Function& function) {
    if (const auto known = operands.empty() ? std::nullopt : tabulate(operands, function)) return *known;
    std::vector<std::uint64_t> parts;
    for (const Formula operand : operands) {
        const Entry& entry = entries_[operand];
        if (order == Order::flat && entry.kind == Kind::other && entry.detail == name) {
            parts.insert(parts.end(), entry.parts.begin(), entry.parts.end());
        } else {
            parts.push_back(operand);
        }
    }
    if (order != Order::kept) std::ranges::sort(parts);
    if (order == Order::flat) parts.erase(std::unique(parts.begin(), parts.end()), parts.end());
    return make(Kind::other, name, std::move(parts));
}

// The places that the condition rules out get the value of the first that it allows.
Formula Formulas::where(Formula condition, Formula formula) {
    if (entries_[formula].kind != Kind::table) return formula;
    Conditions conditions;
    include(conditions, truth(condition));
    const auto known = conditions.by_cell.find(entries_[formula].detail);
    if (known == conditions.by_cell.end()) return formula;
    const std::vector<std::uint64_t>& allowed = entries_[known->second].parts;
    const std::int64_t first =
        as_signed(entries_[formula].parts[std::ranges::find(allowed, 1) - allowed.begin()]);
    return *tabulate(std::array{known->second, formula}, [&](auto of) { return of[0] != 0 ? of[1] : first; });
}

}  // namespace whowins::rules
