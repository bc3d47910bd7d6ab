// A game keeps its value if a player's option is dropped for a better one, or is bypassed because the other
// player has a reply that is at least as good for them as the game itself. When neither applies, the form is
// unique. Comparisons are made with a stack of their own, since a form can be as deep as its game.
#include "families/combinatorial/forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins::combinatorial {
namespace {

std::uint64_t pair_of(FormId low, FormId high) { return std::uint64_t{low} << 32 | high; }

void sort_without_repeats(std::vector<FormId>& forms) {
    std::ranges::sort(forms);
    forms.erase(std::unique(forms.begin(), forms.end()), forms.end());
}

// One up beats every nimber but star, and two beat them all.
bool is_named_at_most(const Named& low, const Named& high) {
    if (low.number != high.number) return low.number < high.number;
    const std::int64_t ups = high.ups - low.ups;
    const std::uint32_t nimber = high.nimber ^ low.nimber;
    return ups > 1 || (ups == 1 && nimber != 1) || (ups == 0 && nimber == 0);
}

}  // namespace

std::size_t Forms::SidesHash::operator()(const Sides& sides) const {
    std::uint64_t hash = mix(0, sides[0].size());
    for (const std::vector<FormId>& side : sides) {
        for (const FormId form : side) hash = mix(hash, form + 1);
    }
    return hash >> 32;
}

FormId Forms::make(Sides options, std::vector<Simplification>* steps) {
    for (std::vector<FormId>& side : options) sort_without_repeats(side);
    drop_dominated(options, steps);
    if (const auto known = by_options_.find(options); known != by_options_.end() && steps == nullptr)
        return known->second;
    draft_options_ = options;
    draft_comparisons_ = {};
    if (!bypass_reversible(options, steps)) return intern(options);
    drop_dominated(options, steps);
    const FormId form = intern(options);
    by_options_.emplace(std::move(draft_options_), form);
    return form;
}

FormId Forms::bare_nimber(std::uint32_t nimber) {
    while (forms_.size() <= nimber) {
        const auto next = static_cast<std::uint32_t>(forms_.size());
        forms_.push_back({.named = Named{.nimber = next}, .starter_wins = {next > 0, next > 0}});
    }
    assert(by_options_.empty());
    return nimber;
}

void Forms::drop_dominated(Sides& options, std::vector<Simplification>* steps) {
    for (const int side : {0, 1}) {
        const auto gives_way = [&](FormId option, FormId better) {
            if (!prefers(side, better, option)) return false;
            if (steps != nullptr) steps->push_back({Simplification::Kind::dominated, side, option, better});
            return true;
        };
        std::vector<FormId> kept;
        for (const FormId option : options[side]) {
            if (std::ranges::any_of(kept, [&](FormId rival) { return gives_way(option, rival); })) continue;
            std::erase_if(kept, [&](FormId rival) { return gives_way(rival, option); });
            kept.push_back(option);
        }
        options[side] = std::move(kept);
    }
}

// Bypassing keeps the value, so the draft serves for every comparison. True if anything was bypassed.
bool Forms::bypass_reversible(Sides& options, std::vector<Simplification>* steps) {
    bool has_changed = false;
    for (const int side : {0, 1}) {
        std::vector<FormId> waiting = std::exchange(options[side], {});
        std::unordered_set<FormId> seen(waiting.begin(), waiting.end());
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            const FormId option = waiting[next];
            const std::vector<FormId>& replies = forms_[option].options[1 - side];
            const auto reply =
                std::ranges::find_if(replies, [&](FormId form) { return prefers(1 - side, form, draft); });
            if (reply == replies.end()) {
                options[side].push_back(option);
                continue;
            }
            has_changed = true;
            if (steps != nullptr) steps->push_back({Simplification::Kind::reversible, side, option, *reply});
            for (const FormId beyond : forms_[*reply].options[side]) {
                if (seen.insert(beyond).second) waiting.push_back(beyond);
            }
        }
        std::ranges::sort(options[side]);
    }
    return has_changed;
}

FormId Forms::intern(const Sides& options) {
    const auto [entry, is_new] = by_options_.try_emplace(options, static_cast<FormId>(forms_.size()));
    if (!is_new) return entry->second;
    if (forms_.size() == most_forms) {
        throw Error(
            ErrorCode::limit,
            fmt::format("this game has more than the limit of {} different values", with_commas(most_forms)),
            "try a smaller position, or leave out --concept to learn only who wins");
    }
    Form form{options, name_of(options)};
    for (const int side : {0, 1}) {
        std::optional<Rational> best;
        for (const FormId option : options[side]) {
            const Rational& stop = forms_[option].stops[1 - side];
            if (!best || (side == 0 ? stop > *best : stop < *best)) best = stop;
            form.starter_wins[side] = form.starter_wins[side] || !forms_[option].starter_wins[1 - side];
        }
        assert(form.named || best);
        form.stops[side] = form.named ? form.named->number : *best;
    }
    forms_.push_back(std::move(form));
    return entry->second;
}

// Each kind of named value has canonical options of one pattern.
std::optional<Named> Forms::name_of(const Sides& options) const {
    std::array<std::vector<const Named*>, 2> names;
    for (const int side : {0, 1}) {
        for (const FormId option : options[side]) {
            if (!forms_[option].named) return std::nullopt;
            names[side].push_back(&*forms_[option].named);
        }
    }
    if (names[0].empty()) return Named{names[1].empty() ? 0 : names[1][0]->number - 1};
    if (names[1].empty()) return Named{names[0][0]->number + 1};
    const Rational& number = names[0][0]->number;
    const auto is_single_number = [&](int side) {
        return names[side].size() == 1 && names[side][0]->is_number();
    };
    if (is_single_number(0) && is_single_number(1) && number < names[1][0]->number)
        return Named{(number + names[1][0]->number) / 2};
    // Whether a side has just x, x*, x*2 and so on.
    const auto has_first_nimbers = [&](int side) {
        return std::ranges::all_of(names[side], [&](const Named* name) {
            return name->number == number && name->ups == 0 && name->nimber < names[side].size();
        });
    };
    if (options[0] == options[1] && has_first_nimbers(0))
        return Named{number, 0, static_cast<std::uint32_t>(names[0].size())};
    for (const int side : {0, 1}) {
        const int up = side == 0 ? 1 : -1;
        const Named& reply = *names[1 - side][0];
        if (names[1 - side].size() != 1 || reply.number != number || !has_first_nimbers(side)) continue;
        if (names[side].size() == 2 && reply.is_number()) return Named{number, up, 1};
        if (names[side].size() == 1 && reply.ups * up >= 0)
            return Named{number, reply.ups + up, reply.nimber ^ 1};
    }
    return std::nullopt;
}

std::optional<bool> Forms::known_at_most(FormId low, FormId high) const {
    const bool has_draft = low == draft || high == draft;
    if (!has_draft) {
        if (low == high) return true;
        const Form& first = forms_[low];
        const Form& second = forms_[high];
        if (first.named && second.named) return is_named_at_most(*first.named, *second.named);
        if (first.stops[0] > second.stops[0] || first.stops[1] > second.stops[1]) return false;
        if (first.stops[0] < second.stops[1]) return true;
    }
    const auto& known = has_draft ? draft_comparisons_ : comparisons_;
    const auto found = known.find(pair_of(low, high));
    return found == known.end() ? std::nullopt : std::optional(found->second);
}

// Nobody need move in a number while the other game is none. The draft may be one.
const std::vector<FormId>& Forms::options_to_try(FormId form, int side, FormId rival) const {
    static const std::vector<FormId> none;
    if (form == draft) return draft_options_[side];
    return rival != draft && forms_[form].is_number() ? none : forms_[form].options[side];
}

// G <= H unless H <= some option of Left in G, or some option of Right in H <= G.
bool Forms::is_at_most(FormId low, FormId high) {
    struct Comparison {
        FormId low;
        FormId high;
        std::size_t tried = 0;
    };
    std::optional<bool> result = known_at_most(low, high);
    if (result) return *result;
    std::vector<Comparison> open{{low, high}};
    while (!open.empty()) {
        Comparison& top = open.back();
        const std::vector<FormId>& lefts = options_to_try(top.low, 0, top.high);
        const std::vector<FormId>& rights = options_to_try(top.high, 1, top.low);
        const bool is_refuted = result.value_or(false);
        if (is_refuted || top.tried == lefts.size() + rights.size()) {
            auto& known = top.low == draft || top.high == draft ? draft_comparisons_ : comparisons_;
            result = !is_refuted;
            known.emplace(pair_of(top.low, top.high), *result);
            if (known.size() % 4096 == 0) watch_.advance();
            open.pop_back();
            continue;
        }
        const std::size_t at = top.tried++;
        const Comparison next = at < lefts.size() ? Comparison{top.high, lefts[at]}
                                                  : Comparison{rights[at - lefts.size()], top.low};
        result = known_at_most(next.low, next.high);
        if (!result) open.push_back(next);
    }
    return result.value();
}

}  // namespace whowins::combinatorial
