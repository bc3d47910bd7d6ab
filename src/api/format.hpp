#pragma once

#include "base/source.hpp"
#include "base/watch.hpp"
#include "engine/saved/reader.hpp"
#include "model/tree.hpp"
#include "model/written_game.hpp"
#include "rules/rules_game.hpp"
#include "whowins/solve.hpp"

namespace whowins {

/// The name under which a front end hands over a table that it has written out. Nobody has seen that text.
constexpr std::string_view front_ends_table = "<table>";

/// A file, decoded, with what it is: as it was said, or else as its first words or its name tell. A saved
/// solution stands for its rules.
struct OpenFile {
    OpenFile(const GameFile& given, Watch& watch);

    /// Throws if the question has something that only applies to other formats. `fix` says what to do
    /// instead.
    void refuse(bool is_given, std::string_view what, std::string fix) const;
    void refuse_table(bool is_given) const;
    /// For every question but a grade, whose strategy may need rescaling in any game.
    void refuse_needless_rescaling() const;
    [[nodiscard]] bool is_strategic() const { return format == Format::matrix || format == Format::nfg; }
    [[nodiscard]] bool is_tree() const { return format == Format::tree || format == Format::efg; }

    /// Symbols that the file's parameters name are replaced by their amounts.
    [[nodiscard]] WrittenGame read_written(Watch& watch) const;
    /// The same, and every symbol needs an amount.
    [[nodiscard]] StrategicGame read_strategic(Watch& watch) const;
    [[nodiscard]] std::shared_ptr<const rules::RulesGame> read_rules(Watch& watch) const;
    /// Symbols that the file's parameters name are replaced by their amounts.
    [[nodiscard]] Tree read_tree(Watch& watch) const;
    void require_recall(const Tree& tree) const;

    std::shared_ptr<const engine::SavedFile> saved;  ///< Null for any other file.
    std::shared_ptr<const GameFile> saved_rules;
    const GameFile& file;
    std::shared_ptr<const Source> source;
    Format format;
    std::string title;                 ///< The file's name without its folder and extension.
    std::optional<std::string> sheet;  ///< Of a workbook, the one that `source` holds.
    mutable Strings warnings;          ///< Each `read_` adds its own.
};

/// Throws if the tree has symbols, which `purpose` cannot hold.
void require_amounts(const Tree& tree, const std::string& purpose);

}  // namespace whowins
