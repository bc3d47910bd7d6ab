#include "commands/screen.hpp"

#include <array>

#include "api/blocks.hpp"
#include "api/entries.hpp"
#include "commands/call.hpp"
#include "commands/describe.hpp"
#include "document/write/writers.hpp"

namespace whowins::commands {
namespace {

const char* format_name(Format format) {
    constexpr std::array names{"automatic", "game", "matrix", "nfg", "tree", "efg", "coop"};
    return names.at(static_cast<std::size_t>(format));
}

Facts catalogue_entry(const Option& option) {
    constexpr std::array types{"flag", "count", "size", "amount", "choice", "text", "input", "output"};
    Strings applies;
    for (const Format format : option.applies) applies.emplace_back(format_name(format));
    return Facts()
        .add("name", std::string(option.name))
        .add("type", types.at(static_cast<std::size_t>(option.type)))
        .add("help", std::string(option.help))
        .add("choices", option.choice_names())
        .add("usual", std::string(option.usual))
        .add("needs", option.needs)
        .add("excludes", option.excludes)
        .add("applies", applies);
}

Facts catalogue_entry(const Command& command) {
    Facts::List options;
    for (const Option& option : command.options) options.push_back(catalogue_entry(option));
    return Facts()
        .add("name", std::string(command.name))
        .add("about", std::string(command.about))
        .add("options", std::move(options));
}

Facts catalogue_entry(const Example& example) {
    return Facts()
        .add("name", std::string(example.name))
        .add("file", std::string(example.file))
        .add("about", example.about)
        .add("text", std::string(example.text));
}

template <class Item>
Facts::List catalogue_entries(const std::vector<Item>& items) {
    Facts::List entries;
    for (const Item& item : items) entries.push_back(catalogue_entry(item));
    return entries;
}

}  // namespace

Facts catalogue() {
    return Facts()
        .add("version", std::string(version()))
        .add("commands", catalogue_entries(commands()))
        .add("examples", catalogue_entries(examples()));
}

Facts text_of_game(const Request& request, const Limits& limits) {
    Call call(request, limits);
    GameFile file = decoded(read_game(call), call.limits);
    Facts::List parameters;
    for (const auto& [name, value] : file.parameters) parameters.emplace_back(Strings{name, value});
    return Facts()
        .add("text", std::move(file.text))
        .add("format", format_name(file.format))
        .add("parameters", std::move(parameters));
}

Facts board_plan(const Request& request, const Limits& limits) {
    Call call(request, limits);
    return board_plan_of(read_game(call), call.limits);
}

Facts summary_blocks(const Solution& solution) { return Blocks::of_summary(solution); }
Facts working_blocks(const Solution& solution) { return Blocks::of_working(solution); }

Facts error_facts(const Error& error) {
    Facts facts = record_of(error).front().second;
    facts.add("option", error.option)
        .add("excerpt", error.place.excerpt)
        .add("out_of_memory", error.cause == Cause::memory);
    return facts;
}

std::string json_of(const Facts& record) { return write_json(record.as<Facts::Record>()); }

}  // namespace whowins::commands
