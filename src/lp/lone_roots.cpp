// Krawczyk's test. With Y near the inverse of the Jacobian, if x - Y f(x) maps a cube into itself and shrinks
// distances there, f has exactly one root in it (Banach). Intervals prove both. The same map in long
// fractions then closes in on the root, and the length of its last step bounds the error.
#include "lp/lone_roots.hpp"

#include <algorithm>
#include <cmath>

#include "numbers/parse.hpp"

namespace whowins::lp {
namespace {

/// The map must shrink distances to this share. A point is then within four of its steps of the root.
constexpr double contraction = 0.75;
/// Cubes have a radius of 2^-n, up to this n. A smaller one would be lost in rounding.
constexpr int most_halvings = 36;
constexpr int most_newton_steps = 12;
constexpr long denominator_digits = 30;
/// Two fractions with such denominators differ by more than 2^-200, so these places tell them apart.
constexpr unsigned binary_places = 256;

// By Gauss and Jordan. A singular matrix gives numbers that are not finite.
Equations::Reals inverse_of(Equations::Reals matrix, std::size_t size) {
    Equations::Reals inverse(size * size);
    for (std::size_t at = 0; at < size; ++at) inverse[at * size + at] = 1;
    for (std::size_t column = 0; column < size; ++column) {
        std::size_t best = column;
        for (std::size_t row = column; row < size; ++row) {
            if (std::abs(matrix[row * size + column]) > std::abs(matrix[best * size + column])) best = row;
        }
        const double pivot = matrix[best * size + column];
        if (pivot == 0) return Equations::Reals(size * size, NAN);
        for (Equations::Reals* side : {&matrix, &inverse}) {
            for (std::size_t at = 0; at < size; ++at) {
                std::swap((*side)[column * size + at], (*side)[best * size + at]);
                (*side)[column * size + at] /= pivot;
            }
        }
        for (std::size_t row = 0; row < size; ++row) {
            const double factor = row == column ? 0 : matrix[row * size + column];
            for (std::size_t at = 0; at < size; ++at) {
                matrix[row * size + at] -= factor * matrix[column * size + at];
                inverse[row * size + at] -= factor * inverse[column * size + at];
            }
        }
    }
    return inverse;
}

template <class Value>
Value from_real(double real) {
    if constexpr (std::is_same_v<Value, Interval>) {
        return {real, real};
    } else if constexpr (std::is_same_v<Value, Rational>) {
        return Rational::from_double(real);
    } else {
        return real;
    }
}

template <class Value>
std::vector<Value> times(const Equations::Reals& matrix, const std::vector<Value>& vector) {
    std::vector<Value> product(vector.size());
    for (std::size_t row = 0; row < vector.size(); ++row) {
        for (std::size_t at = 0; at < vector.size(); ++at)
            product[row] += from_real<Value>(matrix[row * vector.size() + at]) * vector[at];
    }
    return product;
}

double magnitude(Interval interval) {
    return interval.is_finite() ? std::max(-interval.low, interval.high) : HUGE_VAL;
}

// The last convergent of its continued fraction whose denominator is below the limit.
Rational guess_fraction(const Rational& number, const mpz_class& limit) {
    mpz_class top = number.numerator();
    mpz_class bottom = number.denominator();
    std::pair<mpz_class, mpz_class> before(0, 1);
    std::pair<mpz_class, mpz_class> last(1, 0);
    while (bottom != 0) {
        mpz_class whole;
        mpz_fdiv_qr(whole.get_mpz_t(), top.get_mpz_t(), top.get_mpz_t(), bottom.get_mpz_t());
        std::swap(top, bottom);
        before.first += whole * last.first;
        before.second += whole * last.second;
        if (before.second >= limit) break;
        std::swap(before, last);
    }
    return {last.first, last.second};
}

}  // namespace

bool Equations::Cube::holds(const Reals& point) const {
    // A little short of the radius, to allow for the rounding of the point.
    const double reach = radius * 0.98;
    return std::ranges::equal(point, centre,
                              [&](double own, double middle) { return std::abs(own - middle) < reach; });
}

Equations::Equations(const Indifference& system) : sizes_(system.sizes) {
    for (const Temptation& temptation : system.temptations) {
        if (!temptation.must_vanish) continue;
        std::vector<Rational>& terms = exact_.emplace_back(temptation.gains);
        // The first probability is 1 less the others.
        for (std::size_t stride = 1; const std::size_t size : sizes_) {
            for (std::size_t cell = 0; cell < terms.size(); ++cell) {
                if (const std::size_t along = cell / stride % size; along > 0)
                    terms[cell] -= terms[cell - along * stride];
            }
            stride *= size;
        }
        bounded_.emplace_back(terms.begin(), terms.end());
        rounded_.emplace_back();
        for (const Rational& term : terms) rounded_.back().push_back(term.to_double());
    }
}

template <class Value>
Equations::Tables<Value> Equations::factors(const std::vector<Value>& point) const {
    Tables<Value> all;
    for (std::size_t unknown = 0; const std::size_t size : sizes_) {
        all.push_back({from_real<Value>(1)});
        while (all.back().size() < size) all.back().push_back(point[unknown++]);
    }
    return all;
}

template <class Value>
std::vector<Value> Equations::values(const Tables<Value>& terms, const std::vector<Value>& point) const {
    const Tables<Value> weights = factors(point);
    std::vector<Value> all;
    for (const std::vector<Value>& equation : terms) all.push_back(fold(equation, weights));
    return all;
}

// Row by row.
template <class Value>
std::vector<Value> Equations::jacobian(const Tables<Value>& terms, const std::vector<Value>& point) const {
    const Tables<Value> weights = factors(point);
    std::vector<Value> slopes;
    std::vector<Value> slice;
    for (std::vector<Value> rest : terms) {
        for (std::size_t mixer = 0; mixer < sizes_.size(); ++mixer) {
            for (std::size_t along = 1; along < sizes_[mixer]; ++along) {
                slice.clear();
                for (std::size_t at = along; at < rest.size(); at += sizes_[mixer]) slice.push_back(rest[at]);
                for (std::size_t later = mixer + 1; later < sizes_.size(); ++later)
                    fold_axis<Value>(slice, weights[later]);
                slopes.push_back(slice[0]);
            }
            fold_axis<Value>(rest, weights[mixer]);
        }
    }
    return slopes;
}

bool Equations::contracts(const Cube& cube) const {
    const std::size_t size = unknowns();
    std::vector<Interval> centre;
    std::vector<Interval> whole;
    for (const double middle : cube.centre) {
        centre.emplace_back(middle, middle);
        whole.push_back(centre.back() + Interval(-cube.radius, cube.radius));
    }
    for (const Interval step : times(cube.inverse, values(bounded_, centre))) {
        if (magnitude(step) > cube.radius * (1 - contraction) / 2) return false;
    }
    const std::vector<Interval> slopes = jacobian(bounded_, whole);
    for (std::size_t row = 0; row < size; ++row) {
        double stretch = 0;
        for (std::size_t column = 0; column < size; ++column) {
            Interval entry = from_real<Interval>(row == column ? -1 : 0);
            for (std::size_t at = 0; at < size; ++at)
                entry += from_real<Interval>(cube.inverse[row * size + at]) * slopes[at * size + column];
            stretch = round_up(stretch + magnitude(entry));
        }
        if (stretch > contraction) return false;
    }
    return true;
}

std::optional<Equations::Cube> Equations::seek_root(Reals point, const std::vector<Cube>& known) const {
    constexpr double settled_step = 1e-11;
    for (int round = 0; round < most_newton_steps; ++round) {
        if (std::ranges::any_of(known, [&](const Cube& cube) { return cube.holds(point); })) break;
        Reals inverse = inverse_of(jacobian(rounded_, point), unknowns());
        const Reals step = times(inverse, values(rounded_, point));
        for (std::size_t at = 0; at < point.size(); ++at) point[at] -= step[at];
        // A root far outside the simplices would clear no part of them.
        if (!std::ranges::all_of(point, [](double chance) { return chance > -0.5 && chance < 1.5; })) break;
        if (std::ranges::any_of(step, [](double length) { return std::abs(length) > settled_step; }))
            continue;
        Cube cube{std::move(point), 0, std::move(inverse)};
        for (int halvings = 2; halvings <= most_halvings; ++halvings) {
            cube.radius = std::ldexp(1, -halvings);
            if (contracts(cube)) return cube;
        }
        break;
    }
    return std::nullopt;
}

Solved::Point Equations::refine(const Cube& cube) const {
    const mpz_class grid = mpz_class(1) << binary_places;
    const Rational fine(mpz_class(16), grid);
    std::vector<Rational> point;
    for (const double middle : cube.centre) point.push_back(Rational::from_double(middle));
    Rational longest;
    while (true) {
        const std::vector<Rational> step = times(cube.inverse, values(exact_, point));
        longest = 0;
        for (const Rational& length : step) longest = std::max(longest, length.sign() * length);
        if (longest <= fine) break;
        for (std::size_t at = 0; at < point.size(); ++at) {
            const Rational next = point[at] - step[at];
            point[at] = Rational(mpz_class(next.numerator() * grid / next.denominator()), grid);
        }
    }
    const mpz_class limit = power_of_ten(denominator_digits).numerator();
    std::vector<Rational> guess;
    Reals rounded_guess;
    for (const Rational& chance : point) {
        guess.push_back(guess_fraction(chance, limit));
        rounded_guess.push_back(guess.back().to_double());
    }
    const bool is_exact =
        cube.holds(rounded_guess) && values(exact_, guess) == std::vector<Rational>(unknowns());
    // Each unknown is off by at most four steps, and moves a first probability by as much.
    Solved::Point root{factors(is_exact ? guess : point), is_exact ? 0 : 8 * unknowns() * longest};
    for (Weights& mix : root.mixes) {
        for (std::size_t at = 1; at < mix.size(); ++at) mix[0] -= mix[at];
    }
    return root;
}

}  // namespace whowins::lp
