#include "formats/strategy_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "document/read_json.hpp"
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

void require_distribution(const std::vector<Rational>& probabilities, const std::string& whose) {
    const Rational total = std::accumulate(probabilities.begin(), probabilities.end(), Rational());
    if (total == 1) return;
    throw Error(ErrorCode::bad_input,
                fmt::format("the probabilities of {} add to {}, not 1", whose, shorten(total.text())),
                total > Rational(99, 100) && total < Rational(101, 100)
                    ? "decimals are exact, so write 1/3 for 0.333"
                    : "give each its share of 1, as in 5/7,2/7");
}

Mix read_mix(std::string_view text, const StrategicGame& game, std::size_t player) {
    const std::string whose = game.players[player] + "'s strategy";
    Strings labels;
    for (std::size_t strategy = 0; strategy < game.strategies[player].size(); ++strategy) {
        const std::string& label = game.strategies[player][strategy];
        labels.push_back(label.empty() ? game.name(player, strategy) : label);
    }
    if (std::count(labels.begin(), labels.end(), text) == 1 && !parse_rational(text))
        return {{std::find(labels.begin(), labels.end(), text) - labels.begin(), 1}};
    if (is_letter(text[0]))
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} has no strategy '{}'", game.players[player], shorten(text)),
                    "give probabilities, or one of " + in_words(labels, "or"));
    std::string plain(text);
    std::replace_if(
        plain.begin(), plain.end(),
        [](char letter) { return std::string_view(",()[]\t").find(letter) != std::string_view::npos; }, ' ');
    std::vector<Rational> probabilities;
    for (const std::string_view word : split(plain, ' ')) {
        if (!word.empty()) probabilities.push_back(read_probability(word, whose));
    }
    if (probabilities.size() != labels.size()) {
        throw Error(ErrorCode::bad_input,
                    fmt::format("{} has {}, but needs {}", whose,
                                counted(probabilities.size(), "probability", "probabilities"),
                                with_commas(labels.size())),
                    "give one for each strategy, and separate the players with ';'; start with ';' to skip "
                    "the first");
    }
    require_distribution(probabilities, whose);
    Mix mix;
    for (Index strategy = 0; strategy < probabilities.size(); ++strategy) {
        if (probabilities[strategy] != 0) mix.emplace_back(strategy, probabilities[strategy]);
    }
    return mix;
}

template <class Kind>
const Kind& field(const Facts& record, const char* key, const std::string& whose) {
    if (const Kind* found = record.has(key) ? std::get_if<Kind>(&record[key].content) : nullptr)
        return *found;
    throw Error(
        ErrorCode::bad_input, fmt::format("{} has no fit \"{}\"", whose, key),
        R"(write each as {"player": "A", "at": "low", "actions": [{"move": "bet", "probability": "1/3"}, ...]})");
}

class BehaviourReader {
public:
    explicit BehaviourReader(const Tree& tree)
        : tree_(tree), given_{first_actions(tree), {}}, is_read_(tree.sets.size()) {
        for (Index set = 0; set < tree.sets.size(); ++set) {
            if (tree.sets[set].player != Tree::chance)
                sets_.emplace(std::pair(tree.players[tree.sets[set].player], tree.place(set)), set);
        }
    }

    void read(const Facts& entry, const std::string& name) {
        const Index set =
            find_set(field<std::string>(entry, "player", name), field<std::string>(entry, "at", name));
        const Strings& actions = tree_.sets[set].actions;
        const std::string whose = fmt::format("the strategy at '{}'", shorten(tree_.place(set)));
        std::vector<Rational> probabilities(actions.size());
        for (const Facts& action : field<Facts::List>(entry, "actions", whose)) {
            const auto& move = field<std::string>(action, "move", whose);
            const auto known = std::find(actions.begin(), actions.end(), move);
            if (known == actions.end())
                throw Error(ErrorCode::bad_input, fmt::format("{} has no move '{}'", whose, shorten(move)),
                            "it has " + in_words(actions));
            probabilities[known - actions.begin()] +=
                read_probability(field<std::string>(action, "probability", whose), whose);
        }
        require_distribution(probabilities, whose);
        given_.behaviour[set] = std::move(probabilities);
        is_read_[set] = true;
    }

    // A player's strategy may leave out only the sets that it avoids, and those with one action.
    GivenBehaviour finish(Watch& watch) && {
        for (int player = 0; player < static_cast<int>(tree_.players.size()); ++player) {
            const Sequences sequences(tree_, player);
            const auto is_missing = [&](Index set) {
                return !is_read_[set] && tree_.sets[set].actions.size() > 1;
            };
            const bool has_any = std::any_of(sequences.sets.begin(), sequences.sets.end(),
                                             [&](Index set) { return is_read_[set]; });
            given_.is_given.push_back(has_any ||
                                      std::none_of(sequences.sets.begin(), sequences.sets.end(), is_missing));
            std::vector<bool> is_avoided(sequences.count);
            for (const Index set : sequences.sets) {
                const bool is_off_path = is_avoided[sequences.before(tree_.sets[set])];
                if (has_any && !is_off_path && is_missing(set)) {
                    throw Error(ErrorCode::bad_input,
                                fmt::format("{}'s strategy says nothing at '{}'", tree_.players[player],
                                            tree_.place(set)),
                                "add an entry for it; 'solve --json' shows them all");
                }
                for (Index action = 0; action < tree_.sets[set].actions.size(); ++action)
                    is_avoided[sequences.first[set] + action] =
                        is_off_path || given_.behaviour[set][action] == 0;
            }
            watch.advance();
        }
        return std::move(given_);
    }

private:
    // Sets whose places read alike are taken in order.
    [[nodiscard]] Index find_set(const std::string& player, const std::string& place) const {
        if (std::find(tree_.players.begin(), tree_.players.end(), player) == tree_.players.end())
            throw Error(ErrorCode::bad_input, fmt::format("the tree has no player '{}'", shorten(player)),
                        "it has " + in_words(tree_.players));
        const auto [first, last] = sets_.equal_range({player, place});
        for (auto known = first; known != last; ++known) {
            if (!is_read_[known->second]) return known->second;
        }
        if (first != last)
            throw Error(ErrorCode::bad_input,
                        fmt::format("{}'s choice at '{}' is given twice", player, shorten(place)),
                        "keep one");
        Strings places;
        for (const auto& [key, set] : sets_) {
            if (key.first == player) places.push_back(key.second);
        }
        throw Error(ErrorCode::bad_input, fmt::format("{} has no choice at '{}'", player, shorten(place)),
                    places.empty() ? "leave that player out" : "they choose at " + in_words(places));
    }

    const Tree& tree_;
    GivenBehaviour given_;
    std::vector<bool> is_read_;
    std::multimap<std::pair<std::string, std::string>, Index> sets_;
};

}  // namespace

Profile read_mixes(std::string_view text, const StrategicGame& game) {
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
        profile[player] = read_mix(trim(parts[player]), game, player);
    }
    return profile;
}

GivenBehaviour read_behaviour(const Source& source, const Tree& tree, Watch& watch) {
    const Facts whole = read_json(source, watch);
    try {
        const auto* list = std::get_if<Facts::List>(&whole.content);
        const bool* is_exact =
            list == nullptr && whole.has("exact") ? std::get_if<bool>(&whole["exact"].content) : nullptr;
        if (is_exact != nullptr && !*is_exact)
            throw Error(ErrorCode::bad_input, "these probabilities are rounded, and a grade is exact",
                        "solve without --approx, or remove the key \"exact\" to grade them as they stand");
        BehaviourReader reader(tree);
        for (std::size_t count = 0;
             const Facts& entry :
             list != nullptr ? *list : field<Facts::List>(whole, "strategies", "the file")) {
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
