#pragma once

#include <functional>
#include <vector>

#include "document/document.hpp"
#include "whowins/answer.hpp"

namespace whowins::turns {

/// The answers of a sweep, from `solve` or from `stats`, side by side. Each has the key `parameters`.
struct SweepTable {
    [[nodiscard]] Document summary() const;
    /// The header and the rows, with every digit.
    void list_rows(const std::function<void(const Strings&)>& take_row) const;
    /// Those of the row that has most.
    [[nodiscard]] const Strings& players() const;
    /// Values against the last swept parameter, or for two a heat map.
    [[nodiscard]] Plot plot(const std::string& title) const;

    Strings swept;
    std::vector<Answer> answers;
};

}  // namespace whowins::turns
