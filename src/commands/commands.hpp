// The product as every front end sees it: a table of commands, and one call that runs any of them. The
// command line, its help and its manual are made from that table, so a new flag is one row and one use.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/team.hpp"
#include "base/text.hpp"
#include "whowins/session.hpp"
#include "whowins/solve.hpp"

namespace whowins::commands {

/// A word that an option takes, and the enumerator, truth or number that it stands for.
struct Choice {
    template <class Meaning = int>
    Choice(std::string_view name, Meaning meaning = {})
        : name(name), meaning(static_cast<std::uint64_t>(meaning)) {}

    std::string_view name;
    std::uint64_t meaning;
};

struct Option {
    enum class Type : std::uint8_t {
        flag,    ///< Has no value.
        count,   ///< A whole number from `least` to `most`, or one of `choices`.
        size,    ///< Bytes, as in 512M.
        amount,  ///< Money: a number, or a sum of symbols.
        choice,  ///< One of `choices`.
        text,    ///< Read by the library; `choices` only suggest.
        input,   ///< Text that may name a file to read.
        output,  ///< A file to write, whose extension is one of `choices`.
    };

    std::string_view name;  ///< Without the dashes.
    Type type = Type::flag;
    std::string_view value{};  ///< What help calls the value; without it, help lists the choices.
    std::string_view help;
    std::vector<Choice> choices{};
    std::uint64_t least = 0;
    std::uint64_t most = 0;
    std::string_view usual{};   ///< The default: a value if one stands for it, or else words.
    bool may_be_empty = false;  ///< If `value` is in brackets, it may also be left out.
    Strings needs{};
    Strings excludes{};
    std::vector<Format> applies{};  ///< The kinds of file that it is for; empty for any.
    std::string_view page{};        ///< Where the manual says more.

    /// The choices without their second spellings.
    [[nodiscard]] Strings choice_names() const;
    /// "--from game|matrix", "--threads N" or "--json".
    [[nodiscard]] std::string usage() const;
    [[nodiscard]] std::string value_name() const;
    /// The help, with the default.
    [[nodiscard]] std::string meaning() const;
};

class Call;

struct Command {
    /// The arguments that are not options.
    struct Words {
        enum class Type : std::uint8_t { none, text, example, game };

        Type type = Type::none;
        std::string_view name{};
        std::string_view usage{};
        std::string_view help{};
    };

    std::string_view name;
    std::string_view about;
    Words words;
    std::vector<Option> options;
    Strings examples;
    void (*answer)(Call& call);

    /// Throws an `Error` that suggests a name if there is no such option.
    [[nodiscard]] const Option& option(std::string_view name) const;
};

const std::vector<Command>& commands();
/// Throws an `Error` that suggests a name if there is no such command.
const Command& find_command(const std::string& name, const Files& files);

struct Request {
    std::string command;
    Strings words{};       ///< As on the command line: a game and its name=value, heaps, or a bet.
    Parameters options{};  ///< Names without dashes, and values as on the command line; a flag's is empty.
    TextStyle style{};
    Files* files = nullptr;  ///< Null for the disk.
    /// For `solve`, `stats` and `play`: a game written in code, in place of the words.
    std::shared_ptr<const Game> game{};
    /// The front end keeps the solution, so a flag for its picture needs no file.
    bool may_draw_later = false;
    /// For `solve` with --save. Every member runs the same request; all get any error, and the leader the
    /// answer.
    Team* team = nullptr;
};

struct Reply {
    int status = 0;      ///< The exit status.
    std::string text{};  ///< For standard output: words, or under --json the same as `json`.
    Facts json{};        ///< Under --json, the keys of the answer or the error.
    Strings warnings{};
    std::optional<Solution> solution{};
    std::optional<Session> session{};  ///< From `play` and `nim --play`.
    std::optional<Error> error{};
    std::exception_ptr foreign{};  ///< What was thrown, if not an `Error`: perhaps by the request's own game.
};

/// Never prints or throws. --threads and --memory override `limits`.
Reply run(const Request& request, const Limits& limits = {});
/// The reply for the exception that is being handled.
Reply current_failure(bool as_json);
/// What `run` prints for an error under --json.
std::string json_of(const Error& error);
/// The keys that it has under --json.
Facts facts_of(const Answer& answer);

/// The limits that `run` would keep, with the memory and its meter filled in. Throws an `Error`.
Limits limits_for(const Request& request, Limits limits);
/// The parameters of the request's game, without solving it: for rules each `param` with its value, and for a
/// tree each symbol that has no amount. Throws an `Error`.
Parameters parameters_of(const Request& request, const Limits& limits = {});

}  // namespace whowins::commands
