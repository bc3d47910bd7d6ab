#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "families/secrets/iteration/shape_learner.hpp"
#include "families/secrets/unroll.hpp"
#include "families/secrets/words.hpp"
#include "families/tree/cases.hpp"

namespace whowins::secrets {

/// The sequence form of more plays can take minutes, so such games are iterated unless asked otherwise.
constexpr double most_exact_plays = 150'000;

/// Throws unless a gap, if one is asked for, fits the rest of the question.
void require_sound_gap(std::optional<double> gap, Precision precision, bool has_constant_sum);

/// An equilibrium of a game with secrets: exact, from its tree, or within a proved gap. The watch must
/// outlive it.
class SecretSolution {
public:
    struct Belief {
        Index position;
        Rational probability;
    };

    SecretSolution(const std::shared_ptr<const StagedGame>& rules, Precision precision,
                   std::optional<double> gap, Watch& watch);
    SecretSolution(const SecretSolution&) = delete;
    SecretSolution& operator=(const SecretSolution&) = delete;

    [[nodiscard]] bool is_iterated() const { return learner.has_value(); }
    [[nodiscard]] Digits digits() const { return digits_; }
    /// One payoff per player.
    [[nodiscard]] std::vector<Number> value() const;
    [[nodiscard]] std::vector<Rational> mix(const InformationSet& set) const;
    /// For people, iterated strategies reach a set only by moves that are likely enough to be shown.
    [[nodiscard]] bool reaches(const InformationSet& set, bool for_people = false) const;
    [[nodiscard]] Choice choice(const InformationSet& set) const;
    /// By Bayes' rule; none if the others' play never leads there.
    [[nodiscard]] std::vector<Belief> beliefs(const InformationSet& set) const;

    SecretGame game;
    std::optional<Unrolled> unrolled;  ///< This and the next are for an exact solution,
    std::vector<tree::Case> cases;
    std::optional<ShapeLearner> learner;  ///< and these two for an iterated one.
    Convergence convergence;

private:
    Digits digits_;
    Watch& watch_;
};

}  // namespace whowins::secrets
