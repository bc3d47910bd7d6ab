// The lines, quotes and comments of a .tree file.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace whowins::formats {

struct OutlineLine {
    std::string indent;     ///< Spaces and tabs.
    std::string_view text;  ///< Without its comment and the spaces around it.
};

/// Takes lines from `rest`, a view into the source, up to the first that says anything.
std::optional<OutlineLine> take_line(const Source& source, std::string_view& rest);

/// `trim`, for no-break spaces too.
std::string_view trim_blanks(std::string_view text);

/// The first `mark` outside quotes, or `npos`.
std::size_t find_unquoted(std::string_view text, std::string_view mark);

/// What a name stands for, whether or not it is in quotes.
std::string unquote(std::string_view name);

/// A name as it must be written, which is in quotes only if it could be misread without.
std::string quote_if_needed(std::string_view name);
/// Whether a label such as "* 1/6" or "in 6" may be meant as the rest of the probability before it.
bool continues_number(std::string_view label);

}  // namespace whowins::formats
