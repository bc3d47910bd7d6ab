// What the answers of every concept for a game in strategic form have in common.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "document/findings.hpp"
#include "families/matrix/solver.hpp"
#include "lp/dominance.hpp"
#include "model/concept_name.hpp"

namespace whowins::matrix {

using Payoffs = std::vector<Rational>;
/// Cells with their probabilities.
using Lottery = SparseRow;

struct Question {
    std::string name;
    StrategicGame game;
    Options options;
    Watch& watch;
};

Payoffs payoffs_in(const StrategicGame& game, std::size_t cell);
/// All cells in the order in which they are listed: by the first player's strategy, then the second's.
std::vector<std::size_t> cells_in_order(const StrategicGame& game);
/// "3 q1 - q2", or "0".
std::string sum_in_words(const std::vector<std::pair<Rational, std::string>>& terms);
[[noreturn]] void refuse_picture(const std::string& need);

class MatrixFindings : public Findings {
public:
    [[nodiscard]] bool shows_whole_game() const override;

protected:
    explicit MatrixFindings(Question question);

    [[nodiscard]] Number as_asked(const Rational& number) const;
    [[nodiscard]] std::vector<Number> as_asked(const Payoffs& numbers) const;

    /// With the keys that every concept has. A scope is given if it lists equilibria.
    [[nodiscard]] Answer begin_answer(const Payoffs& value, const char* scope = nullptr) const;
    [[nodiscard]] Facts cell_facts(std::size_t cell) const;
    [[nodiscard]] Facts mix_facts(std::size_t player, const Mix& mix) const;
    [[nodiscard]] Facts profile_facts(const Profile& profile) const;
    [[nodiscard]] Facts lottery_facts(const Lottery& lottery) const;
    [[nodiscard]] Facts points_facts(const std::vector<Payoffs>& points) const;

    /// The game's name and size, and its table as it was read. `kind` replaces the usual words after the
    /// size.
    [[nodiscard]] Document begin_summary(const std::string& kind = {}) const;
    [[nodiscard]] std::string opening(const std::string& kind) const;
    /// The rows and columns of a table, or of each end of a large one, with these words in its cells.
    [[nodiscard]] Table grid(const std::function<Cell(std::size_t)>& cell_at) const;
    /// "row 2", or "3/5 opera + 2/5 football".
    [[nodiscard]] std::string in_words(std::size_t player, const Mix& mix) const;
    /// "(up, left)".
    [[nodiscard]] std::string cell_in_words(std::size_t cell) const;
    /// "(3, 1/2)".
    [[nodiscard]] std::string point_in_words(const Payoffs& payoffs) const;
    [[nodiscard]] std::string points_in_words(const std::vector<Payoffs>& points) const;
    /// "3 to Row and 1/2 = 0.5 to Column".
    [[nodiscard]] std::string shares_in_words(const Payoffs& payoffs) const;
    [[nodiscard]] Table lottery_table(const Lottery& lottery) const;

    void explain_marks(const std::optional<Saddles>& saddles, Document& document) const;
    void explain_dominance(const std::vector<lp::Removal>& removals, Document& document) const;

    std::string name_;
    StrategicGame game_;
    Concept concept_;
    bool in_decimals_;
    Watch& watch_;
};

}  // namespace whowins::matrix
