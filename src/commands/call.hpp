// A request on its way to a reply.
#pragma once

#include <map>

#include "base/errors.hpp"
#include "commands/commands.hpp"

namespace whowins::commands {

/// A request that has been checked against the table, with its values read by their types.
class Call {
public:
    /// Throws an `Error` unless the request fits its command.
    Call(const Request& request, Limits limits);

    [[nodiscard]] bool has(std::string_view option) const { return find(option) != nullptr; }
    /// As it was written.
    [[nodiscard]] std::optional<std::string> text(std::string_view option) const;
    [[nodiscard]] std::optional<Number> amount(std::string_view option) const;
    /// A count, a size, or the meaning of a choice or of a file's extension.
    [[nodiscard]] std::optional<std::uint64_t> number(std::string_view option) const;
    template <class Meaning>
    [[nodiscard]] std::optional<Meaning> choice(std::string_view option) const {
        const auto given = number(option);
        return given ? std::optional(static_cast<Meaning>(*given)) : std::nullopt;
    }
    /// Leaves `target` at its default if the option is not given.
    template <class Meaning>
    void read(std::string_view option, Meaning& target) const {
        target = choice<Meaning>(option).value_or(target);
    }
    /// The files that the options ask to be written.
    [[nodiscard]] Strings outputs() const;

    [[nodiscard]] Files& files() { return request.files != nullptr ? *request.files : disk_; }
    [[nodiscard]] Precision precision() const;
    [[nodiscard]] std::optional<double> gap() const;

    const Request& request;
    const Command& command;
    Limits limits;
    Reply reply;

private:
    struct Value {
        std::string text;
        std::uint64_t number = 0;
        Number amount{};
    };

    static Value read_value(const Option& option, const std::string& written);
    void check_together(const Option& option) const;
    [[nodiscard]] const Value* find(std::string_view option) const;

    std::map<std::string_view, Value> values_;
    Disk disk_;
};

/// The meaning of the extension that the path has. `who` leads the error if it has none of them.
std::uint64_t read_extension(const Option& option, const std::string& path, const std::string& who);
[[noreturn]] void fail_usage(std::string message, std::string hint = {});

/// Writes the files that were asked for, and words the reply.
void present(Call& call, Solution solution);
void reply_in_json(Reply& reply, Facts::Record record);
void write_file(Files& files, const std::string& name, std::string_view text);
/// GAME [name=value ...], and the options that say how to read it.
GameFile read_game(Call& call);
PlayOptions play_options(const Call& call);

void answer_solve(Call& call);
void answer_stats(Call& call);
void answer_play(Call& call);
void answer_check(Call& call);
void answer_convert(Call& call);
void answer_examples(Call& call);
void answer_nim(Call& call);
void answer_blackjack(Call& call);
void answer_roulette(Call& call);

}  // namespace whowins::commands
