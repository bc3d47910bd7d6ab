#include "model/key_scheme.hpp"

#include <algorithm>

namespace whowins {
namespace {

using Places = std::vector<std::uint64_t>;

std::uint64_t last_place(const KeyScheme::Field& field) {
    return static_cast<std::uint64_t>(field.high) - static_cast<std::uint64_t>(field.low);
}

Places places_in_image(const KeyScheme& scheme, const KeyScheme::Image& image, const Places& places) {
    Places moved;
    moved.reserve(places.size());
    for (const auto& [cell, reverses, table] : image) {
        const std::uint64_t place = places[cell];
        moved.push_back(place < table.size() ? table[place]
                        : reverses           ? last_place(scheme.fields[cell]) - place
                                             : place);
    }
    return moved;
}

Key key_of_places(const KeyScheme& scheme, const Places& places, int mover) {
    Key key(scheme.words);
    key[0] = mover;
    for (std::size_t cell = 0; cell < places.size(); ++cell)
        key[scheme.fields[cell].word] |= places[cell] << scheme.fields[cell].shift;
    return key;
}

// A rank is the same throughout a class. The sums are unsigned only so that no file can make them overflow.
std::int64_t rank_of_places(const KeyScheme& scheme, const Places& places, int mover) {
    using Kind = KeyScheme::Term::Kind;
    std::uint64_t total = 0;
    for (const KeyScheme::Term& term : scheme.rank) {
        std::uint64_t measure = term.kind == Kind::mover ? mover : 0;
        for (const std::size_t cell : term.cells) {
            const std::uint64_t value = places[cell] + static_cast<std::uint64_t>(scheme.fields[cell].low);
            measure += term.kind == Kind::sum                           ? value
                       : value != static_cast<std::uint64_t>(term.mark) ? 1
                                                                        : 0;
        }
        total += measure * static_cast<std::uint64_t>(term.weight);
    }
    return static_cast<std::int64_t>(total);
}

}  // namespace

std::optional<KeyScheme::Address> KeyScheme::address_of(const std::vector<std::int64_t>& cells,
                                                        int mover) const {
    if (cells.size() != fields.size()) return std::nullopt;
    Places places(cells.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        if (cells[cell] < fields[cell].low || cells[cell] > fields[cell].high) return std::nullopt;
        places[cell] = static_cast<std::uint64_t>(cells[cell]) - static_cast<std::uint64_t>(fields[cell].low);
    }
    if (mirror && mover == 1) {
        places = places_in_image(*this, *mirror, places);
        mover = 0;
    }
    for (const auto& [first, count] : sorted) std::ranges::sort(std::span(places).subspan(first, count));
    Key least = key_of_places(*this, places, mover);
    for (const Image& image : images) {
        Key key = key_of_places(*this, places_in_image(*this, image, places), mover);
        if (precedes(key, least)) least = std::move(key);
    }
    return Address{rank_of_places(*this, places, mover), std::move(least)};
}

bool KeyScheme::is_sound() const {
    const auto is_cell = [&](std::size_t cell) { return cell < fields.size(); };
    const auto is_image = [&](const Image& image) {
        return image.size() == fields.size() && std::ranges::all_of(image, is_cell, &Origin::cell);
    };
    const auto fits = [&](const Field& field) {
        return field.word < words && field.shift >= 0 && field.shift < 64;
    };
    const auto is_stretch = [&](const Stretch& cells) {
        return cells.first <= fields.size() && cells.count <= fields.size() - cells.first;
    };
    return words > 0 && words <= 2 * fields.size() + 1 && std::ranges::all_of(fields, fits) &&
           (!mirror || is_image(*mirror)) && std::ranges::all_of(sorted, is_stretch) &&
           std::ranges::all_of(images, is_image) && std::ranges::all_of(rank, [&](const Term& term) {
               return std::ranges::all_of(term.cells, is_cell);
           });
}

}  // namespace whowins
