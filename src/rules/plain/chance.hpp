#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "rules/value.hpp"

namespace whowins::rules {

constexpr std::size_t most_draws = 4096;
constexpr std::uint64_t most_outcomes = 100'000'000;

struct Branch;

/// Throws a `Fault` unless such dice can be rolled.
void require_dice(std::int64_t count, std::int64_t sides);

/// Walks every path of chance through a body by running it again and again. Each run repeats the
/// draws of the one before, up to the last draw that has a choice left, as an odometer does.
/// The draws throw a `Fault` for bad arguments, and never pick a choice of probability 0.
class Chance {
public:
    Chance() = default;
    /// A probe runs one path, picked at random by its seed. With `refuses`, it throws once it
    /// `looks_too_wide`.
    Chance(std::uint64_t seed, bool refuses) : seed_(seed), refuses_(refuses) {}

    /// The product of a probe's numbers of choices is on average at most the number of paths (Knuth). So
    /// within the limit on outcomes, at most half of all probes find twice that limit.
    [[nodiscard]] bool looks_too_wide() const { return width_ > 2.0 * most_outcomes; }
    /// The same product, with `dice` too, though a probe always takes their first roll.
    [[nodiscard]] double estimated_paths() const;

    Value random(const Value& items);
    std::int64_t weighted(const Value& weights);
    bool chance(Fraction probability);
    Value dice(std::int64_t count, std::int64_t sides);
    /// How many of `count` dice show their lowest side, from all of them down, which is the order of `dice`.
    std::int64_t lowest_faces(std::int64_t count, std::int64_t sides);
    /// One of the ways in which a whole stretch of the rules can turn out. They are found once for all runs.
    const Branch& among(const std::function<std::vector<Branch>()>& find);

    /// The draws so far in this run.
    [[nodiscard]] std::size_t draws() const { return depth_; }
    /// Of the path just run.
    [[nodiscard]] Rational probability() const { return trail_.empty() ? 1 : trail_.back().probability; }
    /// Prepares the next run; false after the last, which leaves this ready for another body.
    bool next_path();

private:
    struct Draw {
        std::uint64_t choice = 0;
        std::uint64_t choices = 0;
        bool is_new = true;      ///< This choice has not been run yet.
        Rational probability{};  ///< Of the path up to and including this draw.
        std::vector<std::int64_t> rolls{};
        std::shared_ptr<const std::vector<Branch>> branches{};
        std::uint64_t first = 0;  ///< Where its choices start.

        [[nodiscard]] std::uint64_t picked() const {
            return first == 0 ? choice : (first + choice) % choices;
        }
    };

    Draw& draw(std::uint64_t choices, bool in_any_order = true);
    void weigh(Draw& draw, const Rational& probability);

    std::vector<Draw> trail_;
    std::uint64_t seed_ = 0;
    bool refuses_ = false;
    double width_ = 1;
    std::size_t depth_ = 0;
    std::uint64_t paths_ = 1;  ///< Run or known to be waiting.
};

}  // namespace whowins::rules
