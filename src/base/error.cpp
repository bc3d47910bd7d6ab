#include "whowins/error.hpp"

#include <fmt/format.h>

namespace whowins {

std::string Error::text() const {
    std::string report = place.file.empty() ? "whowins" : place.file;
    if (place.line != 0) report += fmt::format(":{}:{}", place.line, place.column);
    report += fmt::format(": error: {}\n{}", message, place.excerpt);
    for (const std::string& note : notes) report += fmt::format("  {}\n", note);
    if (!hint.empty()) report += fmt::format("  hint: {}\n", hint);
    return report;
}

}  // namespace whowins
