#include "rules/symmetry/rearrangement.hpp"

#include <algorithm>
#include <numeric>

namespace whowins::rules {

CellMap CellMap::of(std::vector<std::uint32_t> table) {
    if (std::ranges::is_sorted(table)) return {};
    if (std::ranges::is_sorted(table, std::greater())) return {true};
    return {false, std::move(table)};
}

Rearrangement Rearrangement::identity(const Layout& layout) {
    Rearrangement same;
    for (std::size_t cell = 0; cell < layout.fields.size(); ++cell) same.origins.push_back({cell});
    return same;
}

Rearrangement Rearrangement::mirror(const Layout& layout) {
    Rearrangement swapped;
    for (const Layout::Field& field : layout.fields)
        swapped.origins.push_back({field.mirror, field.holds_player ? CellMap::of({0, 2, 1}) : CellMap()});
    return swapped;
}

KeyScheme::Image Rearrangement::described() const {
    KeyScheme::Image image;
    for (const Origin& origin : origins)
        image.push_back({origin.cell, origin.map.reverses, origin.map.table});
    return image;
}

Rearrangement Rearrangement::then(const Rearrangement& later) const {
    Rearrangement both;
    for (const Origin& second : later.origins) {
        const Origin& first = origins[second.cell];
        std::vector<std::uint32_t> table(std::max(first.map.table.size(), second.map.table.size()));
        const std::uint64_t last = table.size() - 1;
        for (std::size_t place = 0; place < table.size(); ++place)
            table[place] = static_cast<std::uint32_t>(second.map(first.map(place, last), last));
        both.origins.push_back({first.cell, table.empty() ? CellMap{first.map.reverses != second.map.reverses}
                                                          : CellMap::of(std::move(table))});
    }
    return both;
}

std::int64_t Rearrangement::value(const Layout& layout, std::size_t cell, std::int64_t old) const {
    const Layout::Field& from = layout.fields[origins[cell].cell];
    return static_cast<std::int64_t>(
        origins[cell].map(static_cast<std::uint64_t>(old) - from.low, from.last()) + layout.fields[cell].low);
}

Key Rearrangement::image(const Layout& layout, KeyView position) const {
    Key image(layout.words);
    image[0] = layout.mover(position);
    for (std::size_t cell = 0; cell < origins.size(); ++cell) {
        const Layout::Field& from = layout.fields[origins[cell].cell];
        const Layout::Field& to = layout.fields[cell];
        image[to.word] |= origins[cell].map(from.place(position), from.last()) << to.shift;
    }
    return image;
}

}  // namespace whowins::rules
