#pragma once

#include <functional>
#include <variant>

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
        throw Error(ErrorCode::bad_input, "this answer has no table");
    }

    Strings warnings;  ///< From reading the question.
};

}  // namespace whowins
