// What rules can say beyond `Game`: who chooses at once, who sees what, and how much the future counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "model/batch_game.hpp"
#include "model/patterns.hpp"
#include "model/search_aids.hpp"

namespace whowins {

enum class Information : std::uint8_t {
    perfect,  ///< Players take turns, and see everything.
    open,     ///< Some moves are made together, but nothing stays hidden.
    secret,
};

/// In place of a player: what is seen by `everyone` is what no player misses.
constexpr int everyone = -1;
constexpr std::uint64_t most_joint_choices = 10'000'000;

struct Reveal {
    int to = everyone;
    std::string value;  ///< As the rules spell it.
    friend bool operator==(const Reveal&, const Reveal&) = default;
};

/// An outcome in full. It is worth its `earnings`, plus `discount` times the value of `next`.
struct Step : Outcome<Key> {
    std::vector<Reveal> reveals{};  ///< In order. None if the game ends.
};

/// The choices at one position. A joint choice is a number below `size()`, in which the last chooser's
/// choice changes fastest; with one chooser it is that of the move. For one thread at a time.
class Stage {
public:
    virtual ~Stage() = default;

    bool together = false;
    bool stuck = false;         ///< No move is legal; the one choice, "pass", is what happens instead.
    std::vector<int> choosers;  ///< The mover, or all players in order.
    /// The legal choices of each chooser, in written order, named as in `bid(3)`. Never empty.
    std::vector<Strings> choices;

    [[nodiscard]] std::size_t size() const {
        std::size_t product = 1;
        for (const Strings& names : choices) product *= names.size();
        return product;
    }
    /// Which of `choices[chooser]` a joint choice holds.
    [[nodiscard]] std::size_t choice_in(std::size_t joint, std::size_t chooser) const {
        for (std::size_t later = choices.size() - 1; later > chooser; --later) joint /= choices[later].size();
        return joint % choices[chooser].size();
    }

    /// In full: `bid(3 | 1)`.
    [[nodiscard]] virtual std::string name(std::size_t joint) const = 0;
    /// As a player or `everyone` sees it: `bet`, `?`, `pass`, `bid(? | 1)`.
    [[nodiscard]] virtual std::string name_seen_by(int player, std::size_t joint) const = 0;
    /// Runs the plain evaluator. Equal steps are added up.
    [[nodiscard]] virtual std::vector<Step> steps(std::size_t joint) = 0;
};

/// All of a step but where it leads and what it reveals.
struct Terms {
    Rational probability = 1;
    Rational discount = 1;
    Ending ending{};
    std::vector<Rational> earnings{};  ///< One amount per player, or empty for none.
    friend bool operator==(const Terms&, const Terms&) = default;
};

/// One thread's means to run all the joint choices of a position at speed, without names or reveals.
class StageExpander {
public:
    virtual ~StageExpander() = default;
    /// Fills the members below for any position that is not final. Throws what `Stage` would.
    virtual void expand(KeyView position) = 0;

    bool together = false;
    bool stuck = false;
    std::vector<std::size_t> sizes;  ///< How many choices each chooser has.
    /// The steps of joint choice j are those from `first[j]` up to `first[j + 1]`. Equal ones may be apart.
    std::vector<std::uint32_t> first;
    std::vector<std::uint64_t> next;      ///< A key for each step; meaningless if it ends the game.
    std::vector<std::uint32_t> terms_of;  ///< For each step, an index of `terms`.
    std::vector<Terms> terms;             ///< All different. They are only ever added to, from call to call.
};

/// Where players choose together, `Game::turn` lists the joint choices as moves, and `Game::mover` is whose
/// turn it stays. `Game::turn` and `Game::start` drop reveals.
class StagedGame : public BatchGame {
public:
    [[nodiscard]] virtual Information information() const = 0;
    /// Whether the rules use `discount`, and whether they use chance.
    [[nodiscard]] virtual bool discounts() const = 0;
    [[nodiscard]] virtual bool uses_chance() const = 0;

    [[nodiscard]] virtual std::vector<Step> first_steps() const = 0;
    /// The position must not be final, here and below. The game must outlive the result.
    [[nodiscard]] virtual std::unique_ptr<Stage> stage(KeyView position) const = 0;
    [[nodiscard]] virtual std::unique_ptr<StageExpander> stage_expander() const = 0;
    /// Who moves: a player, or `everyone` if they choose together.
    [[nodiscard]] virtual int chooser(KeyView position) const = 0;

    /// The variables that a player or `everyone` sees, in declared order: `card=J`, `cup=[1, 4]`.
    [[nodiscard]] virtual Strings seen_by(int player, KeyView position) const = 0;
    /// The rest, for beliefs: `card[Bob]=K`, `prize=2`.
    [[nodiscard]] virtual Strings unseen_by(int player, KeyView position) const = 0;
    /// Like `show_variables`, with `?` for what the player does not see: `[J, ?]`.
    [[nodiscard]] virtual Strings show_variables_to(int player, KeyView position) const = 0;

    [[nodiscard]] virtual bool has_hint(Hint hint) const = 0;
    [[nodiscard]] virtual std::unique_ptr<HintReader> hint_reader(Hint hint) const = 0;
    /// An error at the hint's declaration.
    [[noreturn]] virtual void fail_hint(Hint hint, std::string message, std::string fix) const = 0;
    /// For two players without chance. Null if the rules fit no patterns.
    [[nodiscard]] virtual std::unique_ptr<PatternReader> pattern_reader() const = 0;
    /// Null unless some declared symmetry is proved or trusted.
    [[nodiscard]] virtual const Symmetries* symmetries() const = 0;
    /// Null if the rules declare none.
    [[nodiscard]] virtual const DeclaredSymmetries* declared_symmetries() const = 0;
};

/// The same for any game.
inline const DeclaredSymmetries* declared_symmetries(const Game& game) {
    const auto* staged = dynamic_cast<const StagedGame*>(&game);
    return staged != nullptr ? staged->declared_symmetries() : nullptr;
}

}  // namespace whowins
