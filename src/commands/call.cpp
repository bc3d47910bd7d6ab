// Holds a request against the table: its names, its values, and which options go together.
#include "commands/call.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

#include "api/entries.hpp"
#include "formats/tree_amounts.hpp"
#include "numbers/parse.hpp"
#include "numbers/words.hpp"

namespace whowins::commands {
namespace {

using Type = Option::Type;

[[noreturn]] void refuse(const Option& option, const std::string& complaint, std::string hint = {}) {
    throw misuse(std::string(option.name), fmt::format("--{} {}", option.name, complaint), std::move(hint));
}

std::optional<std::uint64_t> find_choice(const Option& option, const std::string& written) {
    const auto found = std::ranges::find(option.choices, lower_case(trim(written)), &Choice::name);
    return found == option.choices.end() ? std::nullopt : std::optional(found->meaning);
}

std::uint64_t read_choice(const Option& option, const std::string& written) {
    if (const auto meaning = find_choice(option, written)) return *meaning;
    refuse(option, fmt::format("does not know '{}'", shorten(written)),
           "choose " + in_words(option.choice_names(), "or"));
}

// Also as in 1e6 or 10^6.
std::uint64_t read_count(const Option& option, const std::string& written) {
    if (const auto meaning = find_choice(option, written)) return *meaning;
    const std::optional<Rational> count = parse_rational(trim(written));
    if (!count || !count->is_whole() || *count < option.least || *count > option.most) {
        refuse(option, fmt::format("needs a whole number from {} to {}, not '{}'", option.least,
                                   with_commas(option.most), shorten(written)));
    }
    return to_word(count->numerator());
}

std::uint64_t read_size(const Option& option, const std::string& written) {
    std::string text = lower_case(trim(written));
    for (const std::string_view suffix : {"ib", "b"}) {
        if (text.ends_with(suffix)) text.resize(text.size() - suffix.size());
    }
    const std::size_t unit = text.empty() ? std::string::npos : std::string_view("kmgt").find(text.back());
    if (unit != std::string::npos) text.pop_back();
    const Rational bytes = parse_rational(trim(text)).value_or(0) * (std::uint64_t{1} << (10 * (unit + 1)));
    if (bytes < option.least || bytes > option.most) {
        refuse(option,
               fmt::format("needs a size of at least {}M, not '{}'", option.least >> 20, shorten(written)),
               "write it as in 512M or 4G");
    }
    return static_cast<std::uint64_t>(bytes.to_double());
}

Number read_money(const Option& option, const std::string& written) {
    if (written.find('%') != std::string::npos)
        refuse(option, fmt::format("needs an amount, not the share '{}'", shorten(written)),
               "work the share out, as in 5 for half of 10");
    try {
        return formats::read_amount(Source(std::string(option.name), written));
    } catch (const Error&) {
        refuse(option, fmt::format("needs an amount, not '{}'", shorten(written)),
               "give a number such as 10, or a symbol such as x");
    }
}

}  // namespace

void fail_usage(std::string message, std::string hint) {
    throw Error(ErrorCode::bad_input, std::move(message), std::move(hint));
}

std::uint64_t read_extension(const Option& option, const std::string& path, const std::string& who) {
    for (const Choice& extension : option.choices) {
        if (lower_case(path).ends_with(extension.name)) return extension.meaning;
    }
    throw misuse(std::string(option.name), fmt::format("{} cannot tell the format of '{}'", who, path),
                 "end the file's name in " + in_words(option.choice_names(), "or"));
}

const Command& find_command(const std::string& name, const Files& files) {
    Strings names;
    for (const Command& command : commands()) {
        if (command.name == name) return command;
        names.emplace_back(command.name);
    }
    const bool is_game = files.has(name) || find_example(name) != nullptr;
    const std::string near =
        is_game ? fmt::format("did you mean 'whowins solve {}'?", name) : suggest(name, names);
    fail_usage(fmt::format("'{}' is not a command", shorten(name)),
               near.empty() ? "the command comes first: " + in_words(names, "or") : near);
}

const Option& Command::option(std::string_view name) const {
    if (const auto found = std::ranges::find(options, name, &Option::name); found != options.end())
        return *found;
    Strings known;
    for (const Option& option : options) known.push_back(fmt::format("--{}", option.name));
    const std::string flag = fmt::format("--{}", name);
    const std::string near = suggest(flag, known);
    throw misuse(std::string(name), fmt::format("'{}' is not a flag of '{}'", shorten(flag), this->name),
                 near.empty() ? fmt::format("'whowins {} --help' lists its flags", this->name) : near);
}

Call::Call(const Request& request, Limits limits)
    : request(request),
      command(request.files != nullptr ? find_command(request.command, *request.files)
                                       : find_command(request.command, Disk())),
      limits(std::move(limits)) {
    for (const auto& [name, written] : request.options) {
        const Option& option = command.option(name);
        const bool is_new = values_.emplace(option.name, read_value(option, written)).second;
        if (!is_new && option.type != Type::flag) refuse(option, "is given twice", "give it once");
    }
    for (const Option& option : command.options) {
        if (has(option.name)) check_together(option);
    }
    if (command.words.type == Command::Words::Type::none && !request.words.empty())
        fail_usage(fmt::format("'{}' belongs to no flag of '{}'", shorten(request.words[0]), command.name),
                   "a list has commas and no spaces, as in 10,6");
    if (request.game && command.words.type != Command::Words::Type::game)
        fail_usage(fmt::format("'{}' takes no game", command.name));
    read("threads", this->limits.threads);
    read("memory", this->limits.memory);
}

Call::Value Call::read_value(const Option& option, const std::string& written) {
    Value value{written};
    switch (option.type) {
        case Type::flag:
            if (!written.empty()) refuse(option, "takes no value", "give it alone, or leave it out");
            break;
        case Type::count: value.number = read_count(option, written); break;
        case Type::size: value.number = read_size(option, written); break;
        case Type::amount: value.amount = read_money(option, written); break;
        case Type::choice: value.number = read_choice(option, written); break;
        case Type::text:
        case Type::input: break;
        case Type::output:
            if (!written.empty() || !option.may_be_empty)
                value.number = read_extension(option, written, fmt::format("--{}", option.name));
            break;
    }
    return value;
}

void Call::check_together(const Option& option) const {
    for (const std::string& other : option.excludes) {
        if (has(other)) refuse(option, fmt::format("and --{} do not go together", other), "choose one");
    }
    for (const std::string& other : option.needs) {
        if (!has(other))
            refuse(option, "applies only with --" + other, "add " + command.option(other).usage());
    }
}

const Call::Value* Call::find(std::string_view option) const {
    // A name that no command has is a misspelling, which would leave a flag unread.
    assert(std::ranges::any_of(commands(), [&](const Command& any) {
        return std::ranges::count(any.options, option, &Option::name) > 0;
    }));
    const auto found = values_.find(option);
    return found == values_.end() ? nullptr : &found->second;
}

std::optional<std::string> Call::text(std::string_view option) const {
    return has(option) ? std::optional(find(option)->text) : std::nullopt;
}

std::optional<Number> Call::amount(std::string_view option) const {
    return has(option) ? std::optional(find(option)->amount) : std::nullopt;
}

std::optional<std::uint64_t> Call::number(std::string_view option) const {
    return has(option) ? std::optional(find(option)->number) : std::nullopt;
}

Strings Call::outputs() const {
    Strings paths;
    for (const auto& [name, value] : values_) {
        if (command.option(name).type == Type::output && !value.text.empty()) paths.push_back(value.text);
    }
    return paths;
}

std::optional<double> Call::gap() const {
    if (!has("gap")) return std::nullopt;
    const std::optional<Rational> gap = parse_rational(trim(find("gap")->text));
    if (!gap || gap->sign() <= 0)
        refuse(command.option("gap"),
               fmt::format("needs a positive number, not '{}'", shorten(find("gap")->text)),
               "write it as in 0.001 or 1e-4");
    return gap->to_double();
}

Precision Call::precision() const {
    return has("exact") ? Precision::exact : has("approx") ? Precision::bounded : Precision::automatic;
}

}  // namespace whowins::commands
