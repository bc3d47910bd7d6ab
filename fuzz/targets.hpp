#pragma once

#include <string>

namespace whowins::fuzz {

/// Gives the bytes to one parser, and uses what it read. A clear refusal is fine; any other failure throws.
void feed(const std::string& target, const std::string& bytes);

}  // namespace whowins::fuzz
