#include "numbers/show.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "numbers/parse.hpp"

namespace whowins {
namespace {

// Past these lengths a number stops being read and starts being skipped.
constexpr std::size_t longest_whole = 40;
constexpr std::size_t longest_fraction = 50;
constexpr std::size_t longest_brief_fraction = 14;
/// Powers of ten within this are safely inside the range of a double.
constexpr long largest_magnitude = 290;

// Over one denominator, gains before losses: (9y - x)/19.
std::string show_linear(const Number& number) {
    Number::Terms terms = number.terms();
    if (number.constant().sign() != 0) terms.emplace_back("", number.constant());
    std::stable_partition(terms.begin(), terms.end(),
                          [](const auto& term) { return term.second.sign() > 0; });
    mpz_class denominator = 1;
    for (const auto& term : terms) denominator = lcm(denominator, term.second.denominator());

    std::string text;
    for (const auto& [symbol, coefficient] : terms) {
        const mpz_class size = abs((coefficient * Rational(denominator)).numerator());
        const bool negative = coefficient.sign() < 0;
        text += text.empty() ? (negative ? "-" : "") : (negative ? " - " : " + ");
        text += (size == 1 && !symbol.empty() ? "" : show_whole(size)) + symbol;
    }
    if (denominator == 1) return text;
    return (terms.size() > 1 ? "(" + text + ")" : text) + "/" + show_whole(denominator);
}

std::string show_bounded(const Number& number, int most_digits) {
    const double size = std::abs(number.to_double());
    if (size <= number.error_bound()) return "≈0";
    const int sure_digits = static_cast<int>(std::log10(size / number.error_bound()));
    return show_decimal(number.constant(), std::clamp(sure_digits, 1, most_digits));
}

std::size_t digits_of(const mpz_class& whole) { return mpz_sizeinbase(whole.get_mpz_t(), 10); }

}  // namespace

std::string show_whole(const mpz_class& whole) {
    std::string digits = whole.get_str();
    if (digits.size() <= longest_whole) return digits;
    return fmt::format("{}...{} ({} digits)", digits.substr(0, 8), digits.substr(digits.size() - 8),
                       with_commas(digits.size() - (whole < 0 ? 1 : 0)));
}

std::string show_decimal(const Rational& number, int digits) {
    const auto magnitude =
        static_cast<long>(digits_of(number.numerator())) - static_cast<long>(digits_of(number.denominator()));
    if (std::abs(magnitude) < largest_magnitude) return fmt::format("{:.{}g}", number.to_double(), digits);
    const std::string scaled =
        fmt::format("{:.{}e}", (number * power_of_ten(-magnitude)).to_double(), digits - 1);
    const std::size_t mark = scaled.find('e');
    return fmt::format("{}e{:+}", scaled.substr(0, mark), std::stol(scaled.substr(mark + 1)) + magnitude);
}

std::string show(const Number& number) {
    if (!number.terms().empty()) return show_linear(number);
    if (!number.is_exact()) return show_bounded(number, 12);
    const Rational& exact = number.constant();
    if (exact.is_whole()) return show_whole(exact.numerator());
    const std::string fraction = show_whole(exact.numerator()) + "/" + show_whole(exact.denominator());
    const std::string decimal = show_decimal(exact, fraction.size() > 15 ? 12 : 6);
    if (fraction.size() > longest_fraction) {
        return fmt::format("about {} (exactly, a fraction of {} digits over {})", decimal,
                           with_commas(mpz_class(abs(exact.numerator())).get_str().size()),
                           with_commas(exact.denominator().get_str().size()));
    }
    const bool equal = exact.is_small() && parse_rational(decimal) == exact;
    return fmt::format("{} {} {}", fraction, equal ? "=" : "≈", decimal);
}

std::string show_brief(const Number& number) {
    if (!number.terms().empty()) return show_linear(number);
    if (!number.is_exact()) return show_bounded(number, 9);
    const Rational& exact = number.constant();
    if (exact.is_whole()) return show_whole(exact.numerator());
    if (exact.is_small() && exact.text().size() <= longest_brief_fraction) return exact.text();
    return "≈" + show_decimal(exact, 9);
}

std::string show_brief(const std::vector<Number>& payoffs) {
    Strings parts;
    for (const Number& payoff : payoffs) parts.push_back(show_brief(payoff));
    return parts.size() == 1 ? parts[0] : "(" + join(parts) + ")";
}

std::string show_factor(const Number& number) {
    const std::string text = show_brief(number);
    const bool loose = text[0] == '-' || (text[0] != '(' && text.find(' ') != std::string::npos);
    return loose ? "(" + text + ")" : text;
}

// The factor outweighs rounding to two digits, so what is printed is still a bound.
std::string show_bound(double bound) { return fmt::format("{:.1e}", std::max(bound, 1e-18) * 1.051); }

}  // namespace whowins
