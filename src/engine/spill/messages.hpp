// What the members of a team tell one another. All make the same calls in the same order, so a member who
// fails can say so in place of whatever the others expect next.
#pragma once

#include <functional>

#include "base/team.hpp"
#include "engine/store/bytes.hpp"

namespace whowins::engine {

/// Does the work in every member. If it throws in any, all throw the same. Calls may nest.
void jointly(Team& team, const std::function<void()>& work);

/// `Team::trade`, for work that is done `jointly`.
Strings exchange(Team& team, Strings parcels);

/// Each member's, in their order.
template <class Record>
std::vector<Record> from_all(Team& team, const Record& own) {
    if (team.size() == 1) return {own};
    std::vector<Record> all;
    for (const std::string& parcel : exchange(team, Strings(team.size(), bytes_of(own))))
        all.push_back(ByteReader(parcel).take<Record>());
    return all;
}

template <class Record>
Record from_leader(Team& team, const Record& own) {
    const Strings parcels = exchange(team, Strings(team.size(), team.leads() ? bytes_of(own) : ""));
    return ByteReader(parcels[0]).take<Record>();
}

}  // namespace whowins::engine
