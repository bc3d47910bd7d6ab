#include <fmt/format.h>

#include <algorithm>

#include "commands/describe.hpp"
#include "document/write/writers.hpp"

namespace whowins::commands {
namespace {

std::string example_lines(const Strings& examples) {
    return "\nExamples:\n  whowins " + join(examples, "\n  whowins ") + '\n';
}

std::string paragraph(std::string_view text, std::size_t width) {
    return join(wrap(text, width), "\n") + '\n';
}

/// A name with its meaning from `column` on: beside it if there is room, or else below.
std::string entry(std::string_view name, std::string_view meaning, std::size_t column, std::size_t width) {
    constexpr std::size_t least_room = 30;
    width = std::max<std::size_t>(width, 20);
    if (column > width || width - column < least_room) column = 6;
    const std::string indent = '\n' + std::string(column, ' ');
    const std::string head =
        name.size() + 2 <= column ? fmt::format("{:<{}}", name, column) : std::string(name) + indent;
    return head + join(wrap(meaning, width - column), indent) + '\n';
}

constexpr std::string_view common_flags = "Flags";

std::string section_of(const Option& option) {
    Strings kinds;
    for (const auto& [format, kind] :
         {std::pair{Format::game, "rules"}, {Format::tree, "trees"}, {Format::matrix, "matrices"}}) {
        if (std::ranges::count(option.applies, format) > 0) kinds.emplace_back(kind);
    }
    const bool is_common = kinds.empty() || (kinds.size() > 1 && kinds.back() == "matrices");
    return is_common ? std::string(common_flags) : "For " + in_words(kinds);
}

/// The flags for any game come first, and the larger sections before the smaller.
std::vector<std::pair<std::string, std::vector<const Option*>>> sections_of(const Command& command) {
    std::vector<std::pair<std::string, std::vector<const Option*>>> sections{{std::string(common_flags), {}}};
    for (const Option& option : command.options) {
        auto section =
            std::ranges::find(sections, section_of(option), &decltype(sections)::value_type::first);
        if (section == sections.end()) section = sections.insert(section, {section_of(option), {}});
        section->second.push_back(&option);
    }
    std::stable_partition(sections[0].second.begin(), sections[0].second.end(), [](const Option* option) {
        return option->applies.empty() && option->name != "from";
    });
    std::ranges::stable_sort(sections.begin() + 1, sections.end(), std::greater(),
                             [](const auto& section) { return section.second.size(); });
    return sections;
}

std::string markdown_row(const Option& option) {
    std::string flag = "`" + replace_all(option.usage(), "|", "\\|") + "`";
    if (!option.page.empty()) flag = fmt::format("[{}]({})", flag, option.page);
    // A larger bound is only that of a word, and the family's page gives the real limit.
    const bool has_range =
        option.type == Option::Type::count && !option.value.empty() && option.most >> 32 == 0;
    const std::string range =
        has_range ? fmt::format(" N is from {} to {}.", option.least, with_commas(option.most)) : "";
    return fmt::format("| {} | {}.{} |", flag, option.meaning(), range);
}

}  // namespace

std::string_view version() { return WHOWINS_VERSION; }

std::string general_help(std::size_t width) {
    std::string text = paragraph("whowins: who wins a game, with what exact payoff, and how.", width) +
                       "\nUsage: whowins COMMAND [arguments]\n\nCommands:\n";
    Strings examples;
    for (const Command& command : commands()) {
        text += entry(fmt::format("  {}", command.name), command.about, 13, width);
        examples.push_back(command.examples[0]);
    }
    return text + example_lines(examples) + '\n' +
           paragraph("'whowins COMMAND --help' describes a command; 'whowins --version' gives the version.",
                     width);
}

std::string help_for(const Command& command, std::size_t width) {
    constexpr std::size_t column = 24;
    const Command::Words& words = command.words;
    std::string text = paragraph(fmt::format("{}.", command.about), width) + '\n' +
                       paragraph(fmt::format("Usage: whowins {} {}{}[flags]", command.name, words.usage,
                                             words.usage.empty() ? "" : " "),
                                 width);
    if (!words.name.empty()) text += '\n' + entry(fmt::format("  {}", words.name), words.help, column, width);
    for (const auto& [title, options] : sections_of(command)) {
        text += fmt::format("\n{}:\n", title);
        for (const Option* option : options)
            text += entry("  " + option->usage(), option->meaning(), column, width);
        if (title == common_flags) text += entry("  -h, --help", "Show this help", column, width);
    }
    return text + example_lines(command.examples);
}

std::string list_examples(std::size_t width) {
    std::string text;
    for (const Example& example : examples()) text += entry(example.name, example.about, 22, width);
    return text + '\n' +
           paragraph("'whowins examples NAME' prints one; 'whowins solve NAME' solves it.", width);
}

std::string table_of_flags() {
    // An option that reads the same in several commands has one row. Those of many commands come first.
    std::vector<std::pair<std::string, Strings>> rows;
    for (const Command& command : commands()) {
        for (const Option& option : command.options) {
            const std::string row = markdown_row(option);
            auto known = std::ranges::find_if(rows, [&](const auto& other) { return other.first == row; });
            if (known == rows.end()) known = rows.insert(known, {row, {}});
            known->second.push_back(fmt::format("`{}`", command.name));
        }
    }
    std::stable_sort(rows.begin(), rows.end(), [](const auto& left, const auto& right) {
        return left.second.size() > right.second.size();
    });
    std::string table = "| flag | meaning | commands |\n|---|---|---|\n";
    for (const auto& [row, names] : rows) table += fmt::format("{} {} |\n", row, join(names));
    return table;
}

}  // namespace whowins::commands
