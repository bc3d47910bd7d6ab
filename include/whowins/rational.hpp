#pragma once

#include <gmpxx.h>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

namespace whowins {

/// An exact fraction of any size, always in lowest terms. Parts that fit 63 bits are held
/// inline, so the small fractions of most games cost no allocation.
class Rational {
public:
    Rational() = default;

    template <std::integral Whole>
    Rational(Whole whole) {
        static_assert(sizeof(Whole) <= sizeof(std::int64_t));
        if (+whole <= 0 ? static_cast<std::int64_t>(whole) >= -largest
                        : static_cast<std::uint64_t>(whole) <= largest) {
            // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8_t is a number, and keeps its sign.
            parts_.numerator = static_cast<std::int64_t>(whole);
        } else {
            *this = +whole > 0 ? from_large(static_cast<std::uint64_t>(whole)) : -from_large(largest + 1ULL);
        }
    }

    /// Throws an `Error` if the denominator is 0.
    Rational(std::int64_t numerator, std::int64_t denominator);
    Rational(const mpz_class& numerator, const mpz_class& denominator);
    explicit Rational(const mpz_class& whole);

    /// The exact value of a double. Throws an `Error` for an infinity or a NaN.
    [[nodiscard]] static Rational from_double(double value);

    Rational(const Rational& other) : parts_(other.parts_), denominator_(other.denominator_) {
        if (!is_small()) parts_.large = new mpq_class(*other.parts_.large);
    }
    Rational(Rational&& other) noexcept { swap(other); }
    Rational& operator=(Rational other) noexcept {
        swap(other);
        return *this;
    }
    ~Rational() {
        if (!is_small()) delete parts_.large;
    }

    [[nodiscard]] mpz_class numerator() const;
    [[nodiscard]] mpz_class denominator() const;
    [[nodiscard]] int sign() const {
        return is_small() ? (parts_.numerator > 0) - (parts_.numerator < 0) : sgn(*parts_.large);
    }
    [[nodiscard]] bool is_whole() const {
        return is_small() ? denominator_ == 1 : parts_.large->get_den() == 1;
    }

    /// Whether both parts fit 63 bits, so that `small_parts` may be called.
    [[nodiscard]] bool is_small() const { return denominator_ != 0; }
    [[nodiscard]] std::pair<std::int64_t, std::int64_t> small_parts() const {
        return {parts_.numerator, denominator_};
    }

    /// Within a relative 2^-51 of the value, unless that is beyond the range of a double.
    [[nodiscard]] double to_double() const;
    [[nodiscard]] std::string text() const;  ///< "2" or "-1/7".
    [[nodiscard]] std::size_t hash() const;

    friend Rational operator+(const Rational& left, const Rational& right);
    friend Rational operator-(const Rational& left, const Rational& right);
    friend Rational operator*(const Rational& left, const Rational& right);
    friend Rational operator/(const Rational& left, const Rational& right);
    friend std::strong_ordering operator<=>(const Rational& left, const Rational& right);
    friend bool operator==(const Rational& left, const Rational& right) {
        if (left.denominator_ != right.denominator_) return false;
        return left.is_small() ? left.parts_.numerator == right.parts_.numerator
                               : *left.parts_.large == *right.parts_.large;
    }
    Rational operator-() const;
    Rational& operator+=(const Rational& other) { return *this = *this + other; }
    Rational& operator-=(const Rational& other) { return *this = *this - other; }
    Rational& operator*=(const Rational& other) { return *this = *this * other; }
    Rational& operator/=(const Rational& other) { return *this = *this / other; }

private:
    friend class RationalAccess;
    static constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

    static Rational from_large(std::uint64_t whole);

    void swap(Rational& other) noexcept {
        std::swap(parts_, other.parts_);
        std::swap(denominator_, other.denominator_);
    }

    union Parts {
        std::int64_t numerator;
        mpq_class* large;
    } parts_{0};
    std::int64_t denominator_ = 1;  // 0 says that `parts_.large` holds the value.
};

}  // namespace whowins
