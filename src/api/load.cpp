#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "api/entries.hpp"
#include "base/errors.hpp"
#include "base/source.hpp"

namespace whowins {

const std::vector<Example>& examples() {
    static const std::vector<Example> all = [] {
        std::vector<Example> listed{
#include "examples.inc"
        };
        for (Example& example : listed) {
            // Gambit's files have their comment in the last pair of quotes.
            if (example.file.ends_with(".nfg")) example.about = split(example.text, '"').rbegin()[1];
            for (const std::string_view line : split(example.text, '\n')) {
                if (!line.starts_with('#')) break;
                example.about.append(example.about.empty() ? "" : " ").append(trim(line.substr(1)));
            }
        }
        return listed;
    }();
    return all;
}

const Example* find_example(std::string_view name) {
    const auto found = std::ranges::find(examples(), name, &Example::name);
    return found == examples().end() ? nullptr : &*found;
}

Strings example_names() {
    Strings names;
    for (const Example& example : examples()) names.emplace_back(example.name);
    return names;
}

GameFile load(const std::string& name, Parameters parameters, Files& files) {
    if (const Example* example = find_example(name); example != nullptr && !files.has(name))
        return {std::string(example->file), std::string(example->text), std::move(parameters)};
    if (auto saved = lower_case(name).ends_with(".solution") ? files.open(name) : nullptr)
        return {.name = name, .text = "", .parameters = std::move(parameters), .saved = std::move(saved)};
    if (auto text = files.read(name, name.ends_with(".game") ? most_rules_bytes : most_file_bytes))
        return {name == "-" ? "<stdin>" : name, std::move(*text), std::move(parameters)};
    const std::string near = suggest(std::filesystem::path(name).stem().string(), example_names());
    throw Error(ErrorCode::bad_input, fmt::format("there is no file or built-in example '{}'", name),
                near.empty() ? "'whowins examples' lists the built-in games" : near);
}

GameFile load(const std::string& name, Parameters parameters) {
    Disk disk;
    return within_memory([&] { return load(name, std::move(parameters), disk); });
}

}  // namespace whowins
