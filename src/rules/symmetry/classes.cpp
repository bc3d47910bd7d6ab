// An image's key is the union of what each field becomes. So a table for each byte or so of a key gives its
// share of all the images at once.
#include "rules/symmetry/classes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whowins::rules {
namespace {

constexpr std::size_t most_images = 384;
/// So that the tables for a mirror of a large board stay in the first cache.
constexpr int chunk_bits = 8;
/// A field wider than a chunk has a table of its own, up to this width.
constexpr int most_tabled_bits = 16;
constexpr std::size_t most_table_words = 1 << 21;

// As `precedes`, but with no branch.
bool is_lower(const std::uint64_t* left, const std::uint64_t* right, std::size_t words) {
    bool lower = false;
    for (std::size_t word = 0; word < words; ++word)
        lower = left[word] < right[word] || (left[word] == right[word] && lower);
    return lower;
}

}  // namespace

Classes::Classes(const Program& program, const Layout& layout, std::span<const Declared> declarations,
                 Watch& watch)
    : layout_(layout), images_{Rearrangement::identity(layout)} {
    std::vector<const Rearrangement*> generators;
    for (const Declared& declared : declarations) {
        is_trusted_ = is_trusted_ || !declared.is_proved;
        if (declared.sorted != nullptr) {
            sorted_.push_back(declared.sorted);
            continue;
        }
        generators.push_back(declared.generators.data());
        for (std::size_t done = 0; done < images_.size(); ++done) {
            for (const Rearrangement* generator : generators) {
                Rearrangement image = images_[done].then(*generator);
                if (std::ranges::find(images_, image) == images_.end()) images_.push_back(std::move(image));
            }
            if (images_.size() > most_images) {
                program.source->fail(
                    declared.keyword,
                    fmt::format("the symmetries combine into more than the limit of {} images", most_images),
                    "declare fewer; for cells that may stand in any order, write: a = sorted(a)",
                    ErrorCode::limit);
            }
            watch.advance();
        }
    }
    images_.erase(images_.begin());
    if (!images_.empty()) make_table();
}

void Classes::describe(KeyScheme& scheme) const {
    for (const Variable* array : sorted_) scheme.sorted.push_back({array->first_cell, array->cells});
    for (const Rearrangement& image : images_) scheme.images.push_back(image.described());
}

// Sorting needs no look: swapping the players only reorders an array, or renames all its values alike.
bool Classes::survive_mirroring() const {
    const Rearrangement mirror = Rearrangement::mirror(layout_);
    return std::ranges::all_of(images_, [&](const Rearrangement& image) {
        return std::ranges::find(images_, mirror.then(image).then(mirror)) != images_.end();
    });
}

void Classes::make_table() {
    std::vector<std::size_t> chunk_of(layout_.fields.size());
    std::vector<Chunk> chunks{{0, 0, layout_.mover_mask(), 0}};
    for (const std::size_t cell : layout_.cells_upward) {
        const Layout::Field& field = layout_.fields[cell];
        if (field.bits > most_tabled_bits) return;
        const Chunk last = chunks.back();
        if (field.bits > 0 && (field.word != last.word || field.shift + field.bits - last.shift > chunk_bits))
            chunks.push_back({field.word, field.shift, 0, last.first_row + last.mask + 1});
        chunks.back().mask |= field.mask() >> chunks.back().shift;
        chunk_of[cell] = chunks.size() - 1;
    }
    const std::size_t row_words = images_.size() * layout_.words;
    const std::size_t rows = chunks.back().first_row + chunks.back().mask + 1;
    if (rows * row_words > most_table_words) return;
    chunks_ = std::move(chunks);
    table_.resize(rows * row_words);
    for (std::size_t image = 0; image < images_.size(); ++image) {
        std::uint64_t* column = &table_[image * layout_.words];
        for (std::uint64_t bits = 0; bits <= chunks_[0].mask; ++bits)
            column[bits * row_words] = bits & layout_.mover_mask();
        for (std::size_t cell = 0; cell < layout_.fields.size(); ++cell) {
            const Rearrangement::Origin& origin = images_[image].origins[cell];
            const Layout::Field& from = layout_.fields[origin.cell];
            const Layout::Field& to = layout_.fields[cell];
            const Chunk& chunk = chunks_[chunk_of[origin.cell]];
            for (std::uint64_t bits = 0; bits <= chunk.mask; ++bits) {
                const std::uint64_t place = (bits << chunk.shift & from.mask()) >> from.shift;
                if (place <= from.last())
                    column[(chunk.first_row + bits) * row_words + to.word] |= origin.map(place, from.last())
                                                                              << to.shift;
            }
        }
    }
}

void Classes::make_canonical(std::uint64_t* keys, std::size_t count) const {
    const std::size_t words = layout_.words;
    if (!sorted_.empty()) sort_arrays(keys, count);
    if (images_.empty()) return;
    if (chunks_.empty()) {
        for (std::size_t index = 0; index < count; ++index) compute_least(keys + index * words);
        return;
    }
    // A mirror, the symmetries of a rectangle and those of a square are worth loops of known length.
    const auto with_words = [&]<std::size_t images>() {
        words == 1   ? look_up_least<1, images>(keys, count)
        : words == 2 ? look_up_least<2, images>(keys, count)
                     : look_up_least<0, 0>(keys, count);
    };
    switch (images_.size()) {
        case 1: return with_words.operator()<1>();
        case 3: return with_words.operator()<3>();
        case 7: return with_words.operator()<7>();
        default: return look_up_least<0, 0>(keys, count);
    }
}

template <std::size_t fixed_words, std::size_t fixed_images>
void Classes::look_up_least(std::uint64_t* keys, std::size_t count) const {
    const std::size_t words = fixed_words != 0 ? fixed_words : layout_.words;
    const std::size_t row_words = fixed_words != 0 ? fixed_words * fixed_images : words * images_.size();
    std::conditional_t<fixed_words != 0, std::array<std::uint64_t, fixed_words * fixed_images>, Key> images{};
    if constexpr (fixed_words == 0) images.resize(row_words);
    const std::span<const Chunk> chunks = chunks_;
    const std::uint64_t* table = table_.data();
    for (std::uint64_t* key = keys; key != keys + count * words; key += words) {
        std::ranges::fill(images, 0);
        for (const Chunk& chunk : chunks) {
            const std::uint64_t bits = key[fixed_words == 1 ? 0 : chunk.word] >> chunk.shift & chunk.mask;
            const std::uint64_t* row = table + (chunk.first_row + bits) * row_words;
            for (std::size_t word = 0; word < row_words; ++word) images[word] |= row[word];
        }
        for (std::size_t first = 0; first < row_words; first += words) {
            const std::uint64_t take = is_lower(&images[first], key, words) ? ~std::uint64_t{0} : 0;
            for (std::size_t word = 0; word < words; ++word)
                key[word] ^= (key[word] ^ images[first + word]) & take;
        }
    }
}

void Classes::compute_least(std::uint64_t* key) const {
    const Key position(key, key + layout_.words);
    for (const Rearrangement& rearrangement : images_) {
        const Key image = rearrangement.image(layout_, position);
        if (is_lower(image.data(), key, image.size())) std::ranges::copy(image, key);
    }
}

// A move mostly changes one cell of a sorted array, which is the best case for an insertion sort.
void Classes::sort_arrays(std::uint64_t* keys, std::size_t count) const {
    const std::size_t words = layout_.words;
    thread_local std::vector<std::uint64_t> places;
    for (const Variable* array : sorted_) {
        const std::span<const Layout::Field> fields =
            std::span(layout_.fields).subspan(array->first_cell, array->cells);
        if (fields.empty() || fields[0].bits == 0) continue;
        const std::uint64_t mask = fields[0].mask() >> fields[0].shift;
        places.resize(fields.size());
        std::uint64_t* sorted = places.data();
        for (std::uint64_t* key = keys; key != keys + count * words; key += words) {
            std::size_t first_moved = fields.size();
            for (std::size_t cell = 0; cell < fields.size(); ++cell) {
                const std::uint64_t place = key[fields[cell].word] >> fields[cell].shift & mask;
                std::size_t at = cell;
                for (; at > 0 && sorted[at - 1] > place; --at) sorted[at] = sorted[at - 1];
                sorted[at] = place;
                if (at < cell) first_moved = std::min(first_moved, at);
            }
            for (std::size_t cell = first_moved; cell < fields.size(); ++cell) {
                std::uint64_t& word = key[fields[cell].word];
                word = (word & ~(mask << fields[cell].shift)) | sorted[cell] << fields[cell].shift;
            }
        }
    }
}

}  // namespace whowins::rules
