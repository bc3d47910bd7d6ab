#pragma once

#include <cstddef>

#include "base/text.hpp"

namespace whowins {

/// The processes that solve one game together. By default there is only this one. Number 0 leads: it reads
/// the question and gives the answer.
class Team {
public:
    virtual ~Team() = default;

    [[nodiscard]] virtual std::size_t size() const { return 1; }
    [[nodiscard]] virtual std::size_t number() const { return 0; }
    /// Sends one parcel to each member, and gives the one from each. It waits until all have called it.
    virtual Strings trade(Strings parcels) { return parcels; }

    [[nodiscard]] bool leads() const { return number() == 0; }
};

}  // namespace whowins
