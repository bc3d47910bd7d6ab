#include "whowins/number.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "numbers/interval.hpp"

namespace whowins {

Number Number::between(double low, double high) {
    const double middle = Interval(low, high).middle();
    Number number(Rational::from_double(middle));
    number.radius_ = round_up(std::max(middle - low, high - middle));
    return number;
}

Number Number::symbol(std::string name) {
    Number number;
    number.terms_.emplace_back(std::move(name), 1);
    return number;
}

Rational Number::low() const { return is_exact() ? constant_ : constant_ - Rational::from_double(radius_); }
Rational Number::high() const { return is_exact() ? constant_ : constant_ + Rational::from_double(radius_); }

double Number::error_bound() const {
    // Printing 15 digits moves a number by at most 5e-15 of itself.
    return is_exact() ? 0 : round_up(radius_ + std::abs(to_double()) * 6e-15);
}

std::string Number::text() const {
    if (!is_exact()) return fmt::format("{:.15g}", to_double() + 0.0);
    std::string text;
    const auto append = [&](const Rational& coefficient, const std::string& symbol) {
        const bool negative = coefficient.sign() < 0;
        const Rational size = negative ? -coefficient : coefficient;
        text += text.empty() ? (negative ? "-" : "") : (negative ? " - " : " + ");
        text += symbol.empty() ? size.text() : size == 1 ? symbol : size.text() + "*" + symbol;
    };
    for (const auto& [symbol, coefficient] : terms_) append(coefficient, symbol);
    if (terms_.empty() || constant_.sign() != 0) append(constant_, "");
    return text;
}

Number& Number::operator+=(const Number& other) {
    if (this == &other) return *this *= 2;
    constant_ += other.constant_;
    if (!other.is_exact()) radius_ = round_up(radius_ + other.radius_);
    for (const auto& term : other.terms_) {
        const auto place = std::find_if(terms_.begin(), terms_.end(),
                                        [&](const auto& known) { return known.first >= term.first; });
        if (place == terms_.end() || place->first != term.first) {
            terms_.insert(place, term);
        } else if ((place->second += term.second).sign() == 0) {
            terms_.erase(place);
        }
    }
    return *this;
}

Number& Number::operator*=(const Rational& factor) {
    if (factor.sign() == 0) return *this = Number();
    constant_ *= factor;
    for (auto& term : terms_) term.second *= factor;
    if (!is_exact()) {
        const Interval size(factor);
        radius_ = round_up(radius_ * std::max(-size.low, size.high));
    }
    return *this;
}

}  // namespace whowins
