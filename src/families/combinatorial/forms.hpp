// Canonical forms: the one simplest game of each value, as in Conway's On Numbers and Games.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/watch.hpp"
#include "whowins/rational.hpp"

namespace whowins::combinatorial {

/// Equal values have equal numbers. The options of a form have lower numbers than it has.
using FormId = std::uint32_t;
/// Left's options, then Right's.
using Sides = std::array<std::vector<FormId>, 2>;

constexpr std::size_t most_forms = 1'000'000;

/// A number, plus some ups or downs, plus a nimber: the values that have short names.
struct Named {
    [[nodiscard]] bool is_number() const { return ups == 0 && nimber == 0; }

    Rational number{};
    std::int64_t ups = 0;
    std::uint32_t nimber = 0;
};

struct Form {
    [[nodiscard]] bool is_number() const { return named && named->is_number(); }

    Sides options{};  ///< Ascending.
    std::optional<Named> named{};
    std::array<Rational, 2> stops{};  ///< The number that best play reaches, if Left or Right starts.
    std::array<bool, 2> starter_wins{};
};

/// One step towards a canonical form.
struct Simplification {
    enum class Kind : std::uint8_t { dominated, reversible };
    Kind kind;
    int side;
    FormId option;
    FormId reason;  ///< The better option, or the reply through which it reverses.
};

class Forms {
public:
    explicit Forms(Watch& watch) : watch_(watch) {}

    const Form& operator[](FormId form) const { return forms_[form]; }
    [[nodiscard]] std::size_t size() const { return forms_.size(); }

    /// The value of a game with these options. What was done to them is added to `steps`, if that is given.
    FormId make(Sides options, std::vector<Simplification>* steps = nullptr);
    /// A nimber for a game that needs nothing else. It lists no options, so `make` must not be given it.
    FormId bare_nimber(std::uint32_t nimber);

private:
    struct SidesHash {
        std::size_t operator()(const Sides& sides) const;
    };

    void drop_dominated(Sides& options, std::vector<Simplification>* steps);
    bool bypass_reversible(Sides& options, std::vector<Simplification>* steps);
    FormId intern(const Sides& options);
    [[nodiscard]] std::optional<Named> name_of(const Sides& options) const;

    /// Whether `side` likes the first at least as much as the second.
    bool prefers(int side, FormId first, FormId second) {
        return side == 0 ? is_at_most(second, first) : is_at_most(first, second);
    }
    bool is_at_most(FormId low, FormId high);
    [[nodiscard]] std::optional<bool> known_at_most(FormId low, FormId high) const;
    [[nodiscard]] const std::vector<FormId>& options_to_try(FormId form, int side, FormId rival) const;

    /// Stands for the game that is being simplified, whose options are `draft_options_`.
    static constexpr FormId draft = ~FormId{0};

    Watch& watch_;
    std::vector<Form> forms_;
    std::unordered_map<Sides, FormId, SidesHash> by_options_;  ///< Canonical, or with none dominated.
    std::unordered_map<std::uint64_t, bool> comparisons_;
    Sides draft_options_;
    std::unordered_map<std::uint64_t, bool> draft_comparisons_;
};

}  // namespace whowins::combinatorial
