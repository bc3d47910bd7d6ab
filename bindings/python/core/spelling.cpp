#include "spelling.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace whowins::python {
namespace {

// A float has so few bits that with a larger limit, many would be taken for fractions by accident.
template <class Real>
constexpr std::uint64_t most_denominator = std::is_same_v<Real, double> ? 1'000'000 : 100;

/// A fraction that is within 1 / (2 q^2) of a number is a convergent of its continued fraction.
template <class Real>
std::optional<std::string> simple_fraction(Real number) {
    __extension__ using Wide = unsigned __int128;
    constexpr int bits = std::numeric_limits<Real>::digits;
    const Real size = std::abs(number);
    if (size * 2 * most_denominator<Real> < 1) return std::nullopt;
    int exponent = 0;
    auto above = static_cast<Wide>(std::ldexp(std::frexp(size, &exponent), bits));
    Wide below = Wide{1} << (bits - exponent);
    std::pair<Wide, Wide> earlier{0, 1};
    std::pair<Wide, Wide> latest{1, 0};
    while (below != 0) {
        const Wide term = above / below;
        above = std::exchange(below, above - term * below);
        earlier = std::exchange(latest,
                                {term * latest.first + earlier.first, term * latest.second + earlier.second});
        // Past these bits a numerator is itself rounded, and the test below would prove nothing.
        if (latest.second > most_denominator<Real> || latest.first >> bits != 0) break;
        const auto numerator = static_cast<std::uint64_t>(latest.first);
        const auto denominator = static_cast<std::uint64_t>(latest.second);
        if (static_cast<Real>(numerator) / static_cast<Real>(denominator) == size)
            return fmt::format("{}{}/{}", number < 0 ? "-" : "", numerator, denominator);
    }
    return std::nullopt;
}

/// Whether a person could have typed it: up to six places, and few enough digits to survive the rounding.
template <class Real>
bool is_short_decimal(std::string_view decimal) {
    constexpr std::size_t most_places = 6;
    if (decimal.find('e') != std::string_view::npos) return false;
    const std::size_t digits = decimal.size() - decimal.find_first_not_of("-0") - 1;
    return decimal.size() - decimal.find('.') - 1 <= most_places &&
           digits <= std::numeric_limits<Real>::digits10;
}

template <class Real>
std::string spell_real(Real number) {
    if (!std::isfinite(number)) throw nb::value_error("the number is not finite");
    if (number == 0) return "0";
    std::string decimal = fmt::format("{}", number);
    if (number == std::floor(number) || is_short_decimal<Real>(decimal)) return decimal;
    return simple_fraction(number).value_or(decimal);
}

std::optional<std::string> spell_plain(nb::handle cell) {
    if (PyLong_CheckExact(cell.ptr())) {
        int overflow = 0;
        const long long whole = PyLong_AsLongLongAndOverflow(cell.ptr(), &overflow);
        if (overflow == 0) return fmt::format_int(whole).str();
    } else if (PyFloat_CheckExact(cell.ptr())) {
        if (const double number = PyFloat_AsDouble(cell.ptr()); std::isfinite(number))
            return spell_real(number);
    }
    return std::nullopt;
}

}  // namespace

std::string spell_float(double number) { return spell_real(number); }
std::string spell_single(float number) { return spell_real(number); }

nb::bytes spell_payoffs(const nb::list& cells, bool is_zero_sum, nb::handle tables) {
    constexpr std::size_t between_signal_checks = 1 << 14;
    std::vector<nb::tuple> lists;  // Unlike a list, a tuple cannot shrink while a cell is spelled.
    for (const nb::handle list : cells) {
        if (lists.emplace_back(list).size() != lists[0].size())
            throw nb::value_error("the tables differ in size");
    }
    std::string text;
    for (std::size_t index = 0; index < lists.at(0).size(); ++index) {
        for (std::size_t player = 0; player < lists.size(); ++player) {
            std::optional<std::string> payoff = spell_plain(lists[player][index]);
            if (!payoff) payoff = nb::str(call(tables, "spell", player, index)).c_str();
            text.append(*payoff).push_back(' ');
            if (!is_zero_sum) continue;
            if (payoff->starts_with('-'))
                text.append(*payoff, 1);
            else
                text.append("-").append(*payoff);
        }
        text.push_back('\n');
        if (index % between_signal_checks == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
    }
    return nb::bytes(text.data(), text.size());
}

}  // namespace whowins::python
