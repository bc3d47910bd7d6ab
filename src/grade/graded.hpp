// A strategy is optimal exactly when no reply to it gains, and a best reply can always be pure. So a grade is
// a pure best reply for each player, computed here and again in `check/`.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/watch.hpp"
#include "document/findings.hpp"
#include "formats/strategy_files.hpp"

namespace whowins::grade {

/// A position at which a strategy's move is not the best, with best play afterwards.
struct Blunder {
    Facts::Record position;
    std::string place;  ///< The same in words.
    std::string mover;
    std::string move;
    Strings best;
    Number cost;
};

/// How a strategy, or one for everyone, stands up to exact best replies.
struct Marks {
    /// The one player whose strategy is graded, in a game of two with a constant sum; nothing for a profile.
    std::optional<std::size_t> player{};
    /// What the profile pays, or what the strategy gets against a best reply.
    std::vector<Number> value{};
    std::vector<Number> gain{};
    Strings replies{};         ///< Each player's best reply in words; empty for `player`.
    Facts::List reply_keys{};  ///< The same for programs.
    Document working{};
    std::optional<std::vector<Blunder>> mistakes{};  ///< The costliest first, where they were looked for.
    /// Empty if two methods have agreed on the marks already.
    std::function<Verification()> verify{};
};

class Graded final : public Findings {
public:
    Graded(std::string opening, Strings players, Marks marks)
        : opening_(std::move(opening)), players_(std::move(players)), marks_(std::move(marks)) {}

    [[nodiscard]] Answer answer() const override;
    [[nodiscard]] Document summary() const override;
    [[nodiscard]] Document explanation() const override { return marks_.working; }
    [[nodiscard]] Figure figure(bool as_graph) const override;
    [[nodiscard]] Verification verify() const override;

private:
    [[nodiscard]] bool is_optimal() const;
    void list_mistakes(Document& document) const;

    std::string opening_;
    Strings players_;
    Marks marks_;
};

std::unique_ptr<Findings> grade_matrix(const std::string& title, const StrategicGame& game, Profile profile,
                                       Watch& watch);
/// The tree must have perfect recall and no symbols.
std::unique_ptr<Findings> grade_tree(std::string opening, const Tree& tree,
                                     const formats::GivenBehaviour& given, Watch& watch);

/// The graded player, if a strategy is given for only one of two. Throws unless it is given for all, or the
/// sum is constant.
std::optional<std::size_t> find_graded(const Strings& players, const std::vector<bool>& is_given,
                                       bool has_constant_sum);

}  // namespace whowins::grade
