#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/source.hpp"
#include "base/text.hpp"
#include "whowins/solve.hpp"

namespace whowins {

const std::vector<Example>& examples() {
    static const std::vector<Example> all = [] {
        std::vector<Example> listed{
#include "examples.inc"
        };
        for (Example& example : listed) {
            for (const std::string_view line : split(example.text, '\n')) {
                if (!line.starts_with('#')) break;
                example.about.append(example.about.empty() ? "" : " ").append(trim(line.substr(1)));
            }
        }
        return listed;
    }();
    return all;
}

GameFile load(const std::string& name, Parameters parameters) {
    std::error_code unknown;
    const bool is_file =
        std::filesystem::exists(name, unknown) && !std::filesystem::is_directory(name, unknown);
    if (name != "-" && !is_file) {
        Strings names;
        for (const Example& example : examples()) {
            if (example.name == name)
                return {std::string(example.file), std::string(example.text), std::move(parameters)};
            names.emplace_back(example.name);
        }
        if (!std::filesystem::exists(name, unknown)) {
            const std::string near = suggest(std::filesystem::path(name).stem().string(), names);
            throw Error(ErrorCode::bad_input, fmt::format("there is no file or built-in example '{}'", name),
                        near.empty() ? "'whowins examples' lists the built-in games" : near);
        }
    }
    return {name == "-" ? "<stdin>" : name,
            read_file(name, name.ends_with(".game") ? most_rules_bytes : most_file_bytes),
            std::move(parameters)};
}

}  // namespace whowins
