#include "model/move_text.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

namespace whowins {
namespace {

/// The words between spaces, commas and brackets. A number that follows a letter is a word of its own.
Strings words_of(std::string_view text) {
    Strings words;
    char previous = ' ';
    const auto separates = [](char letter) {
        return std::string_view(" \t\r\n,()[]|").find(letter) != std::string_view::npos;
    };
    for (const char letter : lower_case(text)) {
        if (!separates(letter)) {
            if (separates(previous) || (is_letter(previous) && is_digit(letter))) words.emplace_back();
            words.back() += letter;
        }
        previous = letter;
    }
    return words;
}

}  // namespace

std::vector<std::size_t> match_moves(std::string_view typed, const Strings& names) {
    const Strings words = words_of(typed);
    const auto same_words = [&](std::string_view text) { return !words.empty() && words_of(text) == words; };
    const bool is_number = words.size() == 1 && is_digit(words[0].back());
    const std::array<std::function<bool(std::string_view)>, 5> readings = {
        [&](std::string_view name) { return name == trim(typed); },
        same_words,
        [&](std::string_view name) {
            return name.ends_with(')') && same_words(name.substr(name.find('(') + 1));
        },
        [&](std::string_view name) { return same_words(name.substr(0, name.find('('))); },
        [&](std::string_view name) { return is_number && std::ranges::count(words_of(name), words[0]) > 0; },
    };
    std::vector<std::size_t> matches;
    std::set<std::string_view> matched;
    for (const auto& reads_as : readings) {
        for (std::size_t index = 0; index < names.size(); ++index) {
            if (reads_as(names[index]) && matched.insert(names[index]).second) matches.push_back(index);
        }
        if (!matches.empty()) break;
    }
    return matches;
}

}  // namespace whowins
