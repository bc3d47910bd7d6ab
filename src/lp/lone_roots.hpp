#pragma once

#include <optional>
#include <vector>

#include "lp/indifference.hpp"
#include "numbers/interval.hpp"

namespace whowins::lp {

/// The equations of an `Indifference`. Their unknowns are each mixer's probabilities but the first.
class Equations {
public:
    using Reals = std::vector<double>;

    /// A cube that is proved to hold exactly one root, which is within half its radius of the centre.
    struct Cube {
        [[nodiscard]] bool holds(const Reals& point) const;

        Reals centre;
        double radius;
        Reals inverse;  ///< Nearly that of the Jacobian at the centre, row by row.
    };

    explicit Equations(const Indifference& system);

    [[nodiscard]] std::size_t unknowns() const { return exact_.size(); }
    /// The cube of a root that Newton's method finds from here, unless it comes to one that is known.
    [[nodiscard]] std::optional<Cube> seek_root(Reals point, const std::vector<Cube>& known) const;
    /// The root in a cube: exactly, if it has fractions with denominators below 10^30.
    [[nodiscard]] Solved::Point refine(const Cube& cube) const;

private:
    template <class Value>
    using Tables = std::vector<std::vector<Value>>;

    template <class Value>
    [[nodiscard]] Tables<Value> factors(const std::vector<Value>& point) const;
    template <class Value>
    [[nodiscard]] std::vector<Value> values(const Tables<Value>& terms,
                                            const std::vector<Value>& point) const;
    template <class Value>
    [[nodiscard]] std::vector<Value> jacobian(const Tables<Value>& terms,
                                              const std::vector<Value>& point) const;
    [[nodiscard]] bool contracts(const Cube& cube) const;

    std::vector<std::size_t> sizes_;
    /// For each equation, the coefficient of each product of one factor of every mixer: 1, or an unknown.
    Tables<Rational> exact_;
    Tables<double> rounded_;
    Tables<Interval> bounded_;
};

}  // namespace whowins::lp
