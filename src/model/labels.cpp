#include "model/labels.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace whowins {

void make_distinct(Strings& labels, std::string_view noun) {
    for (std::size_t at = 0; at < labels.size(); ++at) {
        if (labels[at].empty()) labels[at] = fmt::format("{} {}", noun, at + 1);
    }
    if (labels.size() < 2 || (labels.size() == 2 && labels[0] != labels[1])) return;
    std::unordered_map<std::string, std::size_t> uses;
    for (const std::string& label : labels) uses[label] = 0;
    if (uses.size() == labels.size()) return;
    for (std::string& label : labels) {
        std::size_t& count = uses[label];
        if (++count == 1) continue;
        while (uses.contains(fmt::format("{} ({})", label, count))) ++count;
        label += fmt::format(" ({})", count);
    }
}

}  // namespace whowins
