#include "whowins/answer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "whowins/error.hpp"

namespace whowins {
namespace {

const Facts* find(const Facts& facts, std::string_view key) {
    if (const auto* record = std::get_if<Facts::Record>(&facts.content)) {
        for (const auto& [name, value] : *record) {
            if (name == key) return &value;
        }
    }
    return nullptr;
}

double bound_of(const Facts& facts) {
    double bound = 0;
    if (const auto* number = std::get_if<Number>(&facts.content)) return number->error_bound();
    if (const auto* list = std::get_if<Facts::List>(&facts.content)) {
        for (const Facts& item : *list) bound = std::max(bound, bound_of(item));
    }
    if (const auto* record = std::get_if<Facts::Record>(&facts.content)) {
        for (const auto& entry : *record) bound = std::max(bound, bound_of(entry.second));
    }
    return bound;
}

}  // namespace

Facts& Facts::add(std::string key, Facts value) {
    if (!std::holds_alternative<Record>(content)) content = Record();
    std::get<Record>(content).emplace_back(std::move(key), std::move(value));
    return *this;
}

bool Facts::has(std::string_view key) const { return find(*this, key) != nullptr; }

const Facts& Facts::operator[](std::string_view key) const {
    if (const Facts* found = find(*this, key)) return *found;
    throw Error(ErrorCode::bad_input, fmt::format("this answer has no key '{}'", key), "ask has() first");
}

double Answer::error_bound() const {
    double bound = value.empty() ? bound_of(facts) : 0;
    const auto include = [&](const std::vector<Number>& payoffs) {
        for (const Number& payoff : payoffs) bound = std::max(bound, payoff.error_bound());
    };
    include(value);
    for (std::size_t i = 0; moves && i < moves->size(); ++i) include((*moves)[i].value);
    return bound;
}

}  // namespace whowins
