#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "whowins/error.hpp"
#include "whowins/number.hpp"

namespace whowins {

/// A tree of plain facts, shaped as the manual's JSON keys are.
class Facts {
public:
    using List = std::vector<Facts>;
    using Record = std::vector<std::pair<std::string, Facts>>;
    using Content =
        std::variant<std::monostate, bool, std::int64_t, double, std::string, Number, List, Record>;

    Facts() = default;
    Facts(bool truth) : content(truth) {}
    template <std::integral Whole>
    Facts(Whole count) : content(static_cast<std::int64_t>(count)) {}
    Facts(double measure) : content(measure) {}
    Facts(std::string text) : content(std::move(text)) {}
    Facts(const char* text) : content(std::string(text)) {}
    Facts(Number number) : content(std::move(number)) {}
    Facts(Rational number) : content(Number(std::move(number))) {}
    Facts(List list) : content(std::move(list)) {}
    Facts(Record record) : content(std::move(record)) {}
    template <class Item>
    Facts(const std::vector<Item>& items) : content(List(items.begin(), items.end())) {}

    /// Adds a key to a record; an empty tree becomes a record.
    Facts& add(std::string key, Facts value);
    [[nodiscard]] bool has(std::string_view key) const;
    /// Throws an `Error` if there is no such key.
    [[nodiscard]] const Facts& operator[](std::string_view key) const;
    /// Throws an `Error` if the fact is of another kind.
    template <class Kind>
    [[nodiscard]] const Kind& as() const {
        if (const Kind* held = std::get_if<Kind>(&content)) return *held;
        throw Error(ErrorCode::bad_input, "this fact is not of the kind that was asked for");
    }

    Content content;
};

struct MoveValue {
    std::string move;
    std::vector<Number> value;  ///< One payoff per player; empty if the move has no value.
    bool best = false;
    std::string reason{};  ///< Why it has no value.
};

/// What independent code made of an answer, in sentences. A wrong answer is an `Error` instead.
struct Verification {
    std::vector<std::string> confirmed{};
    std::vector<std::string> unconfirmed{};
};

struct Answer {
    std::string kind;
    std::vector<std::string> players{};
    std::vector<Number> value{};  ///< One payoff per player; empty if there is no one value.
    std::optional<std::vector<MoveValue>> moves{};  ///< The first moves, in written order.
    std::optional<std::string> move{};              ///< The one that is played.
    Facts facts{};                                  ///< The keys of this kind of answer.
    /// Where the input could also be read another way, each with its place and the fix. Show them.
    std::vector<std::string> warnings{};

    /// The most that a number in `value` or `moves` can be off, or without a `value`, one in `facts`; 0 when
    /// all are exact.
    [[nodiscard]] double error_bound() const;
    [[nodiscard]] std::string json() const;
};

}  // namespace whowins
