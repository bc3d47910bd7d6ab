#pragma once

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/strategic_game.hpp"
#include "whowins/solve.hpp"

namespace whowins {

/// A file, decoded, with what it is: as it was said, or else as its first words or its name tell.
struct OpenFile {
    OpenFile(const GameFile& file, Watch& watch);

    /// Throws if the question has something that only applies to other formats.
    void refuse(bool is_given, std::string_view what) const;
    /// For a matrix or a .nfg file.
    [[nodiscard]] StrategicGame read_strategic(Watch& watch) const;

    const GameFile& file;
    std::shared_ptr<const Source> source;
    Format format;
    std::string title;  ///< The file's name without its folder and ending.
};

}  // namespace whowins
