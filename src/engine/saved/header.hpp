// A saved solution's file, as docs/saving.md describes it. Its bytes are a promise: a change to any `parts`
// that they pass through needs a new version, and a way to read the old.
//
//     mark, version | a layer's blocks, its index | the next layer's ... | header | where the header is
#pragma once

#include "engine/columns.hpp"
#include "model/key_scheme.hpp"

namespace whowins::engine {

constexpr std::string_view solution_mark = "\x89WHOWINS";
constexpr std::uint64_t solution_version = 1;
/// The version and the header's offset have so many bytes, the lowest first.
constexpr std::size_t fixed_bytes = 8;

/// What was solved.
struct Recipe {
    std::string name;  ///< Of the rules' file, without its folder.
    std::string rules;
    std::vector<std::pair<std::string, std::string>> parameters;
    std::optional<std::string> at;
    std::optional<std::string> after;
    Symmetry symmetry = Symmetry::automatic;
    Precision precision = Precision::automatic;

    friend void parts(auto& bytes, Recipe& recipe) {
        bytes(recipe.name, recipe.rules, recipe.parameters, recipe.at, recipe.after, recipe.symmetry,
              recipe.precision);
    }
};

struct Header {
    struct Layer {
        std::int64_t rank = 0;
        Errors errors{};
        std::uint64_t offset = 0;  ///< Of its first block.
        Extent index{};

        friend void parts(auto& bytes, Layer& layer) {
            bytes(layer.rank, layer.errors, layer.offset, layer.index);
        }
    };
    /// An index is a list of these. The frames follow one another, so their sizes tell where they are.
    struct Entry {
        Key first{};
        std::size_t count = 0;
        std::uint64_t key_bytes = 0;
        std::uint64_t row_bytes = 0;

        friend void parts(auto& bytes, Entry& entry) {
            bytes(entry.first, entry.count, entry.key_bytes, entry.row_bytes);
        }
    };

    [[nodiscard]] std::string write() const;
    /// Throws `Damaged`.
    static Header read(std::string_view bytes);

    Recipe recipe{};
    Traits traits{};
    bool has_proved_symmetry = false;  ///< Proving it again would take longer than a whole query.
    KeyScheme scheme{};
    Columns columns{};
    std::optional<Forecast> forecast{};  ///< From the start, where the rows do not tell it.
    std::vector<Layer> layers{};         ///< By rising rank.
};

}  // namespace whowins::engine
