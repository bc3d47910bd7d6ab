#include <nlohmann/json.hpp>

#include "base/errors.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

using Json = nlohmann::ordered_json;

struct ToJson {
    Json operator()(std::monostate /*nothing*/) const { return nullptr; }
    Json operator()(const Number& number) const { return number.text(); }
    Json operator()(const Facts::List& list) const {
        Json array = Json::array();
        for (const Facts& item : list) array.push_back(std::visit(*this, item.content));
        return array;
    }
    Json operator()(const Facts::Record& record) const {
        Json object = Json::object();
        for (const auto& [key, value] : record) object[key] = std::visit(*this, value.content);
        return object;
    }
    template <class Plain>
    Json operator()(const Plain& plain) const {
        return plain;
    }
};

}  // namespace

// One key a line: readable, yet a long list does not take a line for each number.
std::string write_json(const Facts::Record& record) {
    std::string text = "{\n  \"schema\": 1";
    for (const auto& [key, value] : record) {
        text += ",\n  \"" + key + "\": " +
                std::visit(ToJson(), value.content).dump(-1, ' ', false, Json::error_handler_t::replace);
    }
    // JSON lets DEL and the later control characters stand, but a terminal may obey them.
    return printable(replace_all(text, "\x7F", "\\u007F")) + "\n}\n";
}

Facts::Record record_of(const Answer& answer) {
    Facts facts;
    facts.add("kind", answer.kind);
    if (!answer.players.empty()) facts.add("players", answer.players);
    if (!answer.value.empty()) facts.add("value", answer.value);
    const double bound = answer.error_bound();
    if (!answer.facts.has("estimate")) facts.add("exact", bound == 0);
    if (bound > 0) facts.add("error_bound", bound);
    if (answer.move) facts.add("move", *answer.move);
    // An answer that says more of each move than a `MoveValue` holds lists them among its facts too.
    if (answer.moves && !answer.facts.has("moves")) {
        Facts::List moves;
        for (const MoveValue& move : *answer.moves) {
            Facts& entry = moves.emplace_back();
            entry.add("move", move.move)
                .add("value", move.value.empty() ? Facts() : Facts(move.value))
                .add("best", move.best);
            if (!move.reason.empty()) entry.add("reason", move.reason);
        }
        facts.add("moves", std::move(moves));
    }
    if (!answer.warnings.empty()) facts.add("warnings", answer.warnings);
    auto& record = std::get<Facts::Record>(facts.content);
    if (const auto* own = std::get_if<Facts::Record>(&answer.facts.content))
        record.insert(record.end(), own->begin(), own->end());
    return std::move(record);
}

std::string Answer::json() const {
    return within_memory([&] { return write_json(record_of(*this)); });
}

Facts::Record record_of(const Error& error) {
    const auto known = [](std::size_t count) { return count == 0 ? Facts() : Facts(count); };
    Facts facts;
    facts
        .add("code", error.code == ErrorCode::bad_input     ? "bad_input"
                     : error.code == ErrorCode::limit       ? "limit"
                     : error.code == ErrorCode::unsupported ? "unsupported"
                                                            : "internal")
        .add("status", static_cast<int>(error.code))
        .add("message", error.message)
        .add("file", error.place.file.empty() ? Facts() : Facts(error.place.file))
        .add("line", known(error.place.line))
        .add("column", known(error.place.column))
        .add("hint", error.hint)
        .add("notes", error.notes);
    return {{"error", std::move(facts)}};
}

}  // namespace whowins
