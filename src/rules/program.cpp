#include "rules/program.hpp"

#include <fmt/format.h>

#include <array>

namespace whowins::rules {
namespace {

Value gather_from(const Variable& variable, std::size_t level, const std::int64_t*& cell) {
    if (level == variable.sizes.size()) return Fraction{*cell++};
    Value list = Value::empty_list();
    list.items->reserve(variable.sizes[level]);
    for (std::size_t i = 0; i < variable.sizes[level]; ++i)
        list.items->push_back(gather_from(variable, level + 1, cell));
    return list;
}

}  // namespace

Value Program::gather(const Variable& variable, std::size_t level, const std::int64_t* first) {
    return gather_from(variable, level, first);
}

std::string Program::show(const Value& value, Type type) const {
    if (value.is_range && type.base < Type::Base::player)
        return fmt::format("{}..{}", value.low(), value.high());
    if (value.is_list()) {
        Strings items;
        for (std::uint64_t i = 0; i < value.size(); ++i) items.push_back(show(value.at(i), type.item()));
        return "[" + join(items) + "]";
    }
    const std::int64_t whole = value.number.numerator;
    switch (type.base) {
        case Type::Base::boolean: return whole != 0 ? "true" : "false";
        case Type::Base::player: return whole == nobody ? "none" : players[whole];
        case Type::Base::enumeration: return enumerations[type.enumeration].values[whole];
        default: return value.number.rational().text();
    }
}

std::string Program::show(Type type) const {
    constexpr std::array<std::string_view, 6> singles{"any value",      "no value",   "true or false",
                                                      "a whole number", "a fraction", "a player"};
    constexpr std::array<std::string_view, 6> plurals{"values",        "nothing",   "true or false",
                                                      "whole numbers", "fractions", "players"};
    const auto base = static_cast<std::size_t>(type.base);
    const bool named = type.base == Type::Base::enumeration;
    if (type.depth == 0)
        return named ? "a value of " + enumerations[type.enumeration].name : std::string(singles[base]);
    std::string words = "a list of ";
    for (int level = 1; level < type.depth; ++level) words += "lists of ";
    return words + (named ? "values of " + enumerations[type.enumeration].name : std::string(plurals[base]));
}

std::string Program::show_parameters() const {
    Strings parts;
    for (const Parameter& parameter : parameters) {
        parts.push_back(parameter.name + "=" + shorten(show(parameter.value, parameter.type), 60));
    }
    return join(parts);
}

std::string Program::show_cells(const std::vector<std::int64_t>& cells) const {
    Strings parts;
    for (const Variable& variable : variables) {
        parts.push_back(variable.name + " = " +
                        show(gather(variable, 0, cells.data() + variable.first_cell), variable.type));
    }
    return join(parts);
}

}  // namespace whowins::rules
