#pragma once

#include <string>

#include "base/source.hpp"
#include "base/watch.hpp"
#include "model/tree.hpp"

namespace whowins::formats {

/// An indented outline: a .tree file. With `rescale`, chances that add to nearly 1 are divided by their sum.
Tree read_outline(const Source& source, bool rescale, Strings& warnings, Watch& watch);
std::string write_outline(const Tree& tree, Watch& watch);

/// A .tree file that starts with a bracket.
bool is_nested_list(const Source& source);
Tree read_nested_list(const Source& source, Watch& watch);

/// Gambit's extensive form, which has no symbols.
Tree read_efg(const Source& source, bool rescale, Strings& warnings, Watch& watch);
std::string write_efg(const Tree& tree, Watch& watch);

}  // namespace whowins::formats
