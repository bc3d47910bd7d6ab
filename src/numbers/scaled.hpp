#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "numbers/words.hpp"
#include "whowins/rational.hpp"

namespace whowins {

/// Fractions over one denominator, so that long sums of their multiples need no greatest common divisors.
struct Scaled {
    explicit Scaled(std::span<const Rational> values) {
        for (const Rational& value : values) {
            if (!value.is_whole() &&
                !mpz_divisible_p(denominator.get_mpz_t(), value.denominator().get_mpz_t()))
                denominator = lcm(denominator, value.denominator());
        }
        numerators.reserve(values.size());
        for (const Rational& value : values)
            numerators.emplace_back(
                value.sign() == 0 ? mpz_class() : value.numerator() * (denominator / value.denominator()));
    }

    std::vector<mpz_class> numerators;
    mpz_class denominator = 1;
};

/// A sum of fractions times whole numbers, kept unreduced.
class ProductSum {
public:
    void add(const Rational& factor, const mpz_class& whole) {
        if (factor.sign() == 0 || sgn(whole) == 0) return;
        if (factor.is_small() && factor.is_whole() && denominator_ == 1)
            return add_product(numerator_, whole, factor.small_parts().first);
        const mpz_class common = lcm(denominator_, factor.denominator());
        if (common != denominator_) numerator_ *= common / std::exchange(denominator_, common);
        numerator_ += whole * (factor.numerator() * (common / factor.denominator()));
    }

    [[nodiscard]] Rational total() const {
        return denominator_ == 1 ? Rational(numerator_) : Rational(numerator_, denominator_);
    }

private:
    mpz_class numerator_;
    mpz_class denominator_ = 1;
};

}  // namespace whowins
