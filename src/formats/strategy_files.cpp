#include "formats/strategy_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <utility>

#include "document/read_json.hpp"
#include "formats/rescale.hpp"
#include "formats/strategy_table.hpp"
#include "model/sequences.hpp"
#include "numbers/parse.hpp"

namespace whowins::formats {
namespace {

using Index = Tree::Index;

Rational read_probability(std::string_view text, const std::string& whose) {
    const bool is_percent = text.ends_with('%');
    const std::optional<Rational> number =
        parse_rational(trim(text.substr(0, text.size() - (is_percent ? 1 : 0))));
    if (!number || *number < 0)
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} has '{}', which is no probability", whose, shorten(text)),
                    "write it as 1/3, 0.25 or 40%");
    return is_percent ? *number / 100 : *number;
}

void make_distribution(std::vector<Rational>& probabilities, const std::string& whose, Rescaling& rescaling) {
    const Rational total = std::accumulate(probabilities.begin(), probabilities.end(), Rational());
    if (total == 1) return;
    if (rescaling.is_allowed && is_nearly_one(total)) {
        rescale(probabilities, total);
        if (!std::exchange(rescaling.was_done, true))
            rescaling.warnings.push_back(
                fmt::format("the probabilities of {} add to {}, so --rescale divided them by that, and any "
                            "others likewise; "
                            "the grade is exact for the result, so rounding alone can show as a small gain",
                            whose, shorten(total.text())));
        return;
    }
    throw Error(
        ErrorCode::bad_input,
        fmt::format("the probabilities of {} add to {}, not 1", whose, shorten(total.text())),
        is_nearly_one(total)
            ? "decimals are exact, so write 1/3 for 0.333; or give --rescale to divide them by their sum"
        : total > Rational(99, 100) && total < Rational(101, 100)
            ? "decimals are exact, so write 1/3 for 0.333"
            : "give each its share of 1, as in 5/7,2/7");
}

/// The fields between commas, tabs or spaces. A comma may end a list in brackets, as in Python.
Strings fields_of(std::string_view text, const std::string& whose) {
    std::string plain = replace_all(replace_all(text, ",)", ")"), ",]", "]");
    std::ranges::replace_if(
        plain, [](char letter) { return std::string_view("()[]").find(letter) != std::string_view::npos; },
        ' ');
    const char separator = plain.find(',') == std::string::npos ? '\t' : ',';
    if (separator == ',') std::ranges::replace(plain, '\t', ' ');
    Strings fields;
    for (const std::string_view part : split(plain, separator)) {
        if (trim(part).empty())
            throw Error(ErrorCode::bad_input,
                        fmt::format("field {} of {} is empty", fields.size() + 1, whose),
                        "write 0 for a strategy that is never played");
        for (const std::string_view word : split(part, ' ')) {
            if (!word.empty()) fields.emplace_back(word);
        }
    }
    return fields;
}

Mix read_mix(std::string_view text, const StrategicGame& game, std::size_t player, Rescaling& rescaling) {
    const std::string whose = game.players[player] + "'s strategy";
    Strings labels;
    for (std::size_t strategy = 0; strategy < game.strategies[player].size(); ++strategy) {
        const std::string& label = game.strategies[player][strategy];
        labels.push_back(label.empty() ? game.name(player, strategy) : label);
    }
    // A label may be a number: one number is no mix of several strategies. Answers put such labels in quotes.
    const bool is_quoted = text.size() > 2 && text.front() == '"' && text.back() == '"';
    const std::string_view label =
        is_quoted && std::ranges::count(labels, text) == 0 ? text.substr(1, text.size() - 2) : text;
    const auto namesakes = static_cast<std::size_t>(std::ranges::count(labels, label));
    if (namesakes == 1) return {{std::ranges::find(labels, label) - labels.begin(), 1}};
    if (namesakes > 1)
        throw Error(
            ErrorCode::bad_input,
            fmt::format("{} has {} strategies named '{}'", game.players[player], namesakes, shorten(label)),
            "give a probability for each strategy, with 1 for the one that you mean");
    if (is_letter(text[0]) || is_quoted)
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} has no strategy '{}'", game.players[player], shorten(label)),
                    "give probabilities, or one of " + in_words(labels, "or"));
    std::vector<Rational> probabilities;
    for (const std::string& field : fields_of(text, whose))
        probabilities.push_back(read_probability(field, whose));
    if (probabilities.size() != labels.size()) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} has {}, but needs {}", whose,
                                counted(probabilities.size(), "probability", "probabilities"),
                                with_commas(labels.size())),
                    "give one for each strategy, and separate the players with ';'; start with ';' to skip "
                    "the first");
    }
    make_distribution(probabilities, whose, rescaling);
    Mix mix;
    for (Index strategy = 0; strategy < probabilities.size(); ++strategy) {
        if (probabilities[strategy] != 0) mix.emplace_back(strategy, probabilities[strategy]);
    }
    return mix;
}

template <class Kind>
const Kind& field(const Facts& record, const char* key, std::string_view whose) {
    if (const Kind* found = record.has(key) ? std::get_if<Kind>(&record[key].content) : nullptr)
        return *found;
    throw Error(
        ErrorCode::bad_input, fmt::format("{} has no valid \"{}\"", whose, key),
        R"(write each as {"player": "A", "at": "low", "actions": [{"move": "bet", "probability": "1/3"}, ...]})");
}

/// Two sets can have one place: a set's name may read like the labels that lead to another. So entries are
/// gathered by place, and then each set takes the first that has only its moves.
class BehaviourReader {
public:
    BehaviourReader(const Tree& tree, Rescaling& rescaling)
        : tree_(tree),
          rescaling_(rescaling),
          given_{first_actions(tree), {}},
          has_entry_(tree.players.size()) {
        for (Index set = 0; set < tree.sets.size(); ++set) {
            if (tree.sets[set].player != Tree::chance) place_of(set).sets.push_back(set);
        }
    }

    void read(const Facts& entry, const std::string& name) {
        const auto& player = field<std::string>(entry, "player", name);
        const auto& at = field<std::string>(entry, "at", name);
        Namesakes& place = find_place(player, at);
        if (place.entries.size() == place.sets.size())
            throw Error(ErrorCode::bad_input,
                        fmt::format("{}'s choice at '{}' is given twice", player, shorten(at)), "keep one");
        const std::string whose = fmt::format("the strategy at '{}'", shorten(at));
        Entry read{whose};
        for (const Facts& action : field<Facts::List>(entry, "actions", whose)) {
            read.moves.push_back(field<std::string>(action, "move", whose));
            read.probabilities.push_back(
                read_probability(field<std::string>(action, "probability", whose), whose));
        }
        if (std::ranges::none_of(place.sets, [&](Index set) { return spread(read, set).has_value(); }))
            refuse(read, place.sets[place.entries.size()]);
        make_distribution(read.probabilities, whose, rescaling_);
        place.entries.push_back(std::move(read));
        has_entry_[tree_.sets[place.sets[0]].player] = true;
    }

    GivenBehaviour finish(Watch& watch) && {
        for (int player = 0; player < static_cast<int>(tree_.players.size()); ++player) {
            const Sequences sequences(tree_, player);
            const auto chooses = [&](Index set) { return tree_.sets[set].actions.size() > 1; };
            given_.is_given.push_back(has_entry_[player] || std::ranges::none_of(sequences.sets, chooses));
            if (has_entry_[player]) assign(sequences);
            watch.advance();
        }
        return std::move(given_);
    }

private:
    struct Entry {
        std::string whose;
        Strings moves{};
        std::vector<Rational> probabilities{};
    };

    struct Namesakes {
        std::vector<Index> sets;
        std::list<Entry> entries;  // Those that no set has taken.
        std::size_t sets_passed = 0;
    };

    Namesakes& place_of(Index set) {
        return places_[{tree_.players[tree_.sets[set].player], tree_.place(set)}];
    }

    Namesakes& find_place(const std::string& player, const std::string& at) {
        if (const auto found = places_.find({player, at}); found != places_.end()) return found->second;
        if (std::ranges::count(tree_.players, player) == 0)
            throw Error(ErrorCode::bad_input, fmt::format("the game has no player '{}'", shorten(player)),
                        "it has " + in_words(tree_.players));
        Strings known;
        for (const auto& [key, place] : places_) {
            if (key.first == player) known.push_back(key.second);
        }
        throw Error(ErrorCode::bad_input, fmt::format("{} has no choice at '{}'", player, shorten(at)),
                    known.empty() ? "leave that player out" : "they choose at " + in_words(known));
    }

    /// A probability for each action of the set; nothing if the entry has a move that the set lacks.
    [[nodiscard]] std::optional<std::vector<Rational>> spread(const Entry& entry, Index set) const {
        std::unordered_map<std::string_view, std::size_t> numbers;
        const Strings& actions = tree_.sets[set].actions;
        for (std::size_t action = 0; action < actions.size(); ++action)
            numbers.emplace(actions[action], action);
        std::vector<Rational> probabilities(actions.size());
        for (std::size_t move = 0; move < entry.moves.size(); ++move) {
            const auto known = numbers.find(entry.moves[move]);
            if (known == numbers.end()) return std::nullopt;
            probabilities[known->second] += entry.probabilities[move];
        }
        return probabilities;
    }

    [[noreturn]] void refuse(const Entry& entry, Index set) const {
        const Strings& actions = tree_.sets[set].actions;
        const std::set<std::string_view> known(actions.begin(), actions.end());
        const auto stranger =
            std::ranges::find_if(entry.moves, [&](const std::string& move) { return !known.contains(move); });
        throw Error(ErrorCode::bad_input, fmt::format("{} has no move '{}'", entry.whose, shorten(*stranger)),
                    "it has " + in_words(actions));
    }

    bool take_entry(Namesakes& place, Index set) {
        for (auto entry = place.entries.begin(); entry != place.entries.end(); ++entry) {
            if (auto probabilities = spread(*entry, set)) {
                given_.behaviour[set] = std::move(*probabilities);
                place.entries.erase(entry);
                return true;
            }
        }
        return false;
    }

    // A strategy may leave out only the sets that it avoids, and those with one action. Such a set takes an
    // entry at once only if that leaves one for each of its namesakes.
    void assign(const Sequences& sequences) {
        std::vector<bool> is_avoided(sequences.count);
        std::vector<Index> left_out;
        for (const Index set : sequences.sets) {
            const Tree::InformationSet& own = tree_.sets[set];
            Namesakes& place = place_of(set);
            const bool is_off_path = is_avoided[sequences.before(own)];
            const bool is_needed = !is_off_path && own.actions.size() > 1;
            const bool has_enough = place.entries.size() >= place.sets.size() - place.sets_passed++;
            if (!(is_needed || has_enough) || !take_entry(place, set)) {
                if (is_needed)
                    throw Error(
                        ErrorCode::bad_input,
                        fmt::format("{}'s strategy says nothing at '{}', where the moves are {}",
                                    tree_.players[own.player], tree_.place(set), in_words(own.actions)),
                        "add an entry for it; 'solve --json' shows them all");
                left_out.push_back(set);
            }
            for (Index action = 0; action < own.actions.size(); ++action)
                is_avoided[sequences.first[set] + action] = is_off_path || given_.behaviour[set][action] == 0;
        }
        for (const Index set : left_out) take_entry(place_of(set), set);
        for (const Index set : left_out) {
            if (const Namesakes& place = place_of(set); !place.entries.empty())
                throw Error(ErrorCode::bad_input, place.entries.front().whose + " is given twice",
                            "keep one");
        }
    }

    const Tree& tree_;
    Rescaling& rescaling_;
    GivenBehaviour given_;
    std::vector<bool> has_entry_;  // For each player.
    std::map<std::pair<std::string, std::string>, Namesakes> places_;
};

}  // namespace

Profile read_mixes(std::string_view text, const StrategicGame& game, Rescaling& rescaling) {
    const std::vector<std::string_view> parts = split(text, ';');
    Profile profile(game.players.size());
    for (std::size_t player = 0; player < parts.size(); ++player) {
        if (trim(parts[player]).empty()) continue;
        if (player >= profile.size()) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("--strategy has more parts than the game's {}",
                                    counted(profile.size(), "player")),
                        "separate probabilities with ',' and players with ';'");
        }
        profile[player] = read_mix(trim(parts[player]), game, player, rescaling);
    }
    return profile;
}

GivenBehaviour read_behaviour(const Source& source, const Tree& tree, Rescaling& rescaling, Watch& watch) {
    const bool is_table = lower_case(source.name()).ends_with(".csv");
    const Facts whole = is_table ? read_strategy_table(source, watch) : read_json(source, watch);
    try {
        const auto* list = std::get_if<Facts::List>(&whole.content);
        const bool* is_exact =
            list == nullptr && whole.has("exact") ? std::get_if<bool>(&whole["exact"].content) : nullptr;
        // Iterated strategies are exactly as they are printed.
        if (is_exact != nullptr && !*is_exact && !whole.has("gap") && !rescaling.is_allowed)
            throw Error(ErrorCode::bad_input, "these probabilities are rounded, and a grade is exact",
                        "solve without --approx, or give --rescale to grade them as they stand");
        if (whole.has("more") && !whole.has("table"))
            throw Error(ErrorCode::bad_input, "this answer lists only the first of its strategies",
                        "write them all with solve --table --json");
        BehaviourReader reader(tree, rescaling);
        for (std::size_t count = 0;
             const Facts& entry :
             list != nullptr
                 ? *list
                 : field<Facts::List>(whole, whole.has("table") ? "table" : "strategies", "the file")) {
            reader.read(entry, fmt::format("entry {}", ++count));
            watch.advance();
        }
        return std::move(reader).finish(watch);
    } catch (Error& error) {
        error.place.file = source.name();
        throw;
    }
}

}  // namespace whowins::formats
