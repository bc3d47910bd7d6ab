#pragma once

#include <memory>
#include <variant>
#include <vector>

#include "base/big_array.hpp"
#include "families/secrets/iteration/pass.hpp"
#include "families/secrets/secret_game.hpp"

namespace whowins::secrets {

/// A regret and an average in floats, for each move of each information set.
constexpr std::uint64_t least_bytes_for_a_sequence = 2 * sizeof(float);

/// Zeros, which start on the boundary of a vector.
template <class Real>
class AlignedNumbers {
public:
    explicit AlignedNumbers(std::size_t size = 0)
        : room_(BigArray<Real>::zeroed(size + widest_vector, true)) {
        void* start = room_.data();
        std::size_t bytes = room_.size() * sizeof(Real);
        first_ =
            static_cast<Real*>(std::align(widest_vector * sizeof(Real), size * sizeof(Real), start, bytes));
    }

    [[nodiscard]] Real* data() const { return first_; }

private:
    BigArray<Real> room_;
    Real* first_;
};

/// Learns a game of rules by its shapes. It refers to the game and the watch.
class ShapeLearner final : public Learner {
public:
    ShapeLearner(const SecretGame& game, const Rational& unit, Watch& watch);

    void learn(int player, Discounts discounts) override;
    [[nodiscard]] double reply_best(int player) override;
    [[nodiscard]] double roundings() const override;
    void sharpen() override;

    /// The average strategy, as it is printed.
    [[nodiscard]] std::vector<Rational> mix(const InformationSet& set) const;
    /// Whether those strategies lead to the set by moves whose probabilities are all above `least`.
    [[nodiscard]] bool reaches(const InformationSet& set, double least) const;

private:
    template <class Real>
    struct Memory {
        ForBoth<AlignedNumbers<Real>> regrets;
        ForBoth<AlignedNumbers<Real>> averages;
    };

    template <class Real>
    struct Scratch {
        AlignedNumbers<Real> shared;
        std::vector<AlignedNumbers<Real>> flows;  ///< For each thread, as is the next.
        std::vector<AlignedNumbers<Real>> tasks;
    };

    /// One public node.
    struct Node {
        Index group = 0;
        Index lane = 0;
    };

    template <class Real>
    Scratch<Real> make_scratch() const;
    void start_evenly(const Memory<float>& memory) const;
    template <bool Learns, class Real, class Stored>
    double run(const Memory<Stored>& memory, const Scratch<Real>& scratch, int player,
               Discounts discounts) const;

    [[nodiscard]] const Shape& shape_of(Node node) const {
        return layout_.shapes[layout_.groups[node.group].shape];
    }
    [[nodiscard]] Node child_of(Node node, Index edge) const;
    [[nodiscard]] std::vector<double> averages_at(Node node, int player, Index hand) const;

    const SecretGame& game_;
    Watch& watch_;
    Layout layout_;
    std::vector<Index> every_task_;
    std::variant<Memory<float>, Memory<double>> memory_;
    Scratch<float> float_scratch_;
    Scratch<double> double_scratch_;
};

}  // namespace whowins::secrets
