#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "base/errors.hpp"
#include "document/document.hpp"
#include "whowins/answer.hpp"
#include "whowins/error.hpp"

namespace whowins {

using Figure = std::variant<Diagram, Plot, Table>;

/// A solved question of any family, in each of the forms that can be asked for.
class Findings {
public:
    virtual ~Findings() = default;

    [[nodiscard]] virtual Answer answer() const = 0;
    /// What was read, the answer in a sentence, and the reason in brief.
    [[nodiscard]] virtual Document summary() const = 0;
    /// The worked solution, which follows the summary.
    [[nodiscard]] virtual Document explanation() const = 0;
    /// Throws an `Error` that says why, where there is nothing to draw. Only a graph may have cycles.
    [[nodiscard]] virtual Figure figure(bool as_graph) const = 0;
    /// Throws an internal `Error` if `check/` finds the answer wrong.
    [[nodiscard]] virtual Verification verify() const = 0;
    /// Streams a table that may be too long to hold, its header first.
    virtual void list_rows(const std::function<void(const Strings&)>& /*take_row*/) const {
        throw misuse("table", "this answer has no table", "leave out --table");
    }
    /// JSON keys that come only with the worked solution.
    [[nodiscard]] virtual Facts::Record keys_of_working() const { return {}; }
    /// Whether the summary's given tables, or the unsolved tree, say all that the game's text does.
    [[nodiscard]] virtual bool shows_whole_game() const { return false; }
    [[nodiscard]] virtual std::optional<Diagram> unsolved_tree() const { return std::nullopt; }

    Strings warnings;  ///< From reading the question.
};

}  // namespace whowins
