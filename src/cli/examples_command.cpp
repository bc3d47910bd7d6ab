#include <fmt/format.h>

#include "cli/help.hpp"
#include "cli/shared_flags.hpp"
#include "cli/terminal.hpp"

namespace whowins::cli {
namespace {

Facts facts_of(const Example& example) {
    return Facts()
        .add("name", std::string(example.name))
        .add("file", std::string(example.file))
        .add("about", example.about);
}

void list_examples(bool as_json) {
    Facts::List listed;
    std::string text;
    for (const Example& example : examples()) {
        listed.push_back(facts_of(example));
        text += entry(example.name, example.about, 22);
    }
    print(as_json ? Answer{.kind = "examples", .facts = Facts().add("examples", listed)}.json()
                  : text + '\n' +
                        paragraph("'whowins examples NAME' prints one; 'whowins solve NAME' solves it."));
}

void print_example(const std::string& name, bool as_json) {
    Strings names;
    for (const Example& example : examples()) {
        names.emplace_back(example.name);
        if (example.name != name) continue;
        const std::string text(example.text);
        return print(as_json ? Answer{.kind = "examples", .facts = facts_of(example).add("text", text)}.json()
                             : text);
    }
    const std::string near = suggest(name, names);
    fail_usage(fmt::format("there is no built-in example '{}'", shorten(name)),
               near.empty() ? "'whowins examples' lists them" : near);
}

}  // namespace

Command examples_command() {
    return {"examples",
            "List the built-in games, or print one",
            {"NAME", "[NAME]", "The example to print"},
            with_shared({}, {"json"}),
            {"examples", "examples pim > my.game"},
            [](const Arguments& arguments) {
                if (arguments.words.size() > 1) fail_usage("name one example at most");
                arguments.words.empty() ? list_examples(arguments.has("json"))
                                        : print_example(arguments.words[0], arguments.has("json"));
                return 0;
            }};
}

}  // namespace whowins::cli
