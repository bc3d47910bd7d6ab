#include "numbers/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

constexpr auto nowhere = std::string_view::npos;

void require_digits(double digits) {
    if (digits <= most_digits) return;
    throw Error(ErrorCode::limit,
                fmt::format("a number has more than the limit of {} digits", with_commas(most_digits)));
}

bool all_digits(std::string_view text) { return std::all_of(text.begin(), text.end(), is_digit); }

bool take_sign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    return negative;
}

// A huge exponent saturates: the limit on digits refuses it next.
std::optional<long> parse_exponent(std::string_view text) {
    const bool negative = take_sign(text);
    if (text.empty() || !all_digits(text)) return std::nullopt;
    long exponent = 0;
    for (const char digit : text) exponent = std::min(exponent * 10 + (digit - '0'), 1'000'000'000L);
    return negative ? -exponent : exponent;
}

std::optional<Rational> parse_decimal(std::string_view text) {
    std::optional<long> exponent = 0;
    if (const std::size_t mark = text.find_first_of("eE"); mark != nowhere) {
        exponent = parse_exponent(text.substr(mark + 1));
        text = text.substr(0, mark);
    }
    std::string digits(text);
    long places = 0;
    if (const std::size_t point = digits.find('.'); point != nowhere) {
        digits.erase(point, 1);
        places = static_cast<long>(digits.size() - point);
    }
    if (!exponent || digits.empty() || !all_digits(digits)) return std::nullopt;
    const long shift = *exponent - places;
    require_digits(
        static_cast<double>(std::max(static_cast<long>(digits.size()) + std::max(shift, 0L), -shift)));
    return (digits.size() <= std::numeric_limits<long long>::digits10 ? Rational(std::stoll(digits))
                                                                      : Rational(mpz_class(digits, 10))) *
           power_of_ten(shift);
}

std::optional<Rational> parse_power(std::string_view base_text, std::string_view exponent_text) {
    const std::optional<Rational> base = parse_decimal(base_text);
    const std::optional<long> exponent = parse_exponent(exponent_text);
    if (!base || !base->is_whole() || !exponent || *exponent < 0) return std::nullopt;
    if (*base > 1) {
        long bits = 0;
        const double mantissa = mpz_get_d_2exp(&bits, base->numerator().get_mpz_t());
        const double logarithm = std::log10(mantissa) + static_cast<double>(bits) * std::log10(2.0);
        require_digits(logarithm * static_cast<double>(*exponent) + 1e-7);
    }
    mpz_class power;
    mpz_pow_ui(power.get_mpz_t(), base->numerator().get_mpz_t(), *exponent);
    return Rational(power);
}

std::optional<Rational> parse_unsigned(std::string_view text) {
    if (const std::size_t mark = text.find('^'); mark != nowhere) {
        return parse_power(text.substr(0, mark), text.substr(mark + 1));
    }
    if (const std::size_t mark = text.find("**"); mark != nowhere) {
        return parse_power(text.substr(0, mark), text.substr(mark + 2));
    }
    return parse_decimal(text);
}

}  // namespace

Rational power_of_ten(long exponent) {
    if (exponent == 0) return 1;
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, std::abs(exponent));
    return exponent > 0 ? Rational(power) : 1 / Rational(power);
}

std::optional<Rational> parse_rational(std::string_view text) {
    std::int64_t whole = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), whole);
    if (failure == std::errc() && end == text.data() + text.size()) return whole;

    const bool negative = take_sign(text);
    const std::size_t slash = text.find('/');
    std::optional<Rational> value = parse_unsigned(text.substr(0, slash));
    if (value && slash != nowhere) {
        const std::optional<Rational> denominator = parse_unsigned(text.substr(slash + 1));
        if (!denominator || denominator->sign() == 0) return std::nullopt;
        *value /= *denominator;
    }
    return value && negative ? -*value : value;
}

}  // namespace whowins
