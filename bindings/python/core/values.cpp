#include "values.hpp"

#include <cmath>
#include <limits>

namespace whowins::python {
namespace {

constexpr int hexadecimal = 16;

/// The nearest double that is not on the inner side of the bound. `outward` is 1 for up and -1 for down.
double rounded_outward(const Rational& bound, int outward) {
    double rounded = bound.to_double();
    while (std::isfinite(rounded) && (bound - Rational::from_double(rounded)).sign() == outward)
        rounded = std::nextafter(rounded, outward * std::numeric_limits<double>::infinity());
    return rounded;
}

class Converter {
public:
    nb::object operator()(std::monostate /*nothing*/) const { return nb::none(); }
    nb::object operator()(bool truth) const { return nb::bool_(truth); }
    nb::object operator()(std::int64_t count) const { return nb::int_(count); }
    nb::object operator()(double measure) const { return nb::float_(measure); }
    nb::object operator()(const std::string& text) const { return python_text(text); }

    nb::object operator()(const Number& number) const {
        nb::object constant =
            number.is_exact() ? fraction(number.constant())
                              : call(classes_, "Bounded", number.to_double(),
                                     rounded_outward(number.low(), -1), rounded_outward(number.high(), 1));
        if (number.terms().empty()) return constant;
        const nb::dict terms;
        for (const auto& [symbol, coefficient] : number.terms())
            terms[python_text(symbol)] = fraction(coefficient);
        return call(classes_, "Linear", constant, terms);
    }

    nb::object operator()(const Facts::List& list) const {
        nb::list items;
        for (const Facts& item : list) items.append(std::visit(*this, item.content));
        return nb::tuple(items);
    }

    nb::object operator()(const Facts::Record& record) const {
        const nb::dict entries;
        for (const auto& [key, value] : record) entries[python_text(key)] = std::visit(*this, value.content);
        return call(classes_, "read_record", entries);
    }

private:
    [[nodiscard]] nb::object fraction(const Rational& exact) const {
        if (!exact.is_small())
            return call(classes_, "Fraction", to_python(exact.numerator()), to_python(exact.denominator()));
        const auto [numerator, denominator] = exact.small_parts();
        return denominator == 1 ? call(classes_, "Fraction", numerator)
                                : call(classes_, "Fraction", numerator, denominator);
    }

    nb::object classes_ = nb::module_::import_("whowins._values");
};

}  // namespace

nb::object to_python(const Facts& facts) { return std::visit(Converter(), facts.content); }

nb::object to_python(const mpz_class& whole) {
    return made(PyLong_FromString(whole.get_str(hexadecimal).c_str(), nullptr, hexadecimal));
}

nb::object python_text(std::string_view text) {
    return made(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

nb::object to_python(const Error& error) {
    const auto known = [](std::size_t count) { return count == 0 ? Facts() : Facts(count); };
    const auto given = [](const std::string& text) { return text.empty() ? Facts() : Facts(text); };
    Facts facts;
    facts.add("message", error.message)
        .add("hint", error.hint)
        .add("file", given(error.place.file))
        .add("line", known(error.place.line))
        .add("column", known(error.place.column))
        .add("notes", error.notes)
        .add("report", error.text());
    return call(nb::module_::import_("whowins._errors"), "from_core", static_cast<int>(error.code),
                to_python(facts));
}

mpz_class to_whole(nb::handle integer) {
    const nb::str digits(made(PyNumber_ToBase(integer.ptr(), hexadecimal)));
    return mpz_class(digits.c_str(), 0);  // GMP reads the base from the "0x".
}

Rational to_rational(nb::handle pair) {
    std::int64_t numerator = 0;
    std::int64_t denominator = 0;
    if (nb::try_cast(pair[0], numerator) && nb::try_cast(pair[1], denominator))
        return {numerator, denominator};
    return {to_whole(pair[0]), to_whole(pair[1])};
}

std::string to_bytes(nb::handle bytes) {
    const auto held = nb::cast<nb::bytes>(bytes);
    return {held.c_str(), held.size()};
}

}  // namespace whowins::python
