#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace whowins::cli {

std::string write_man_page(const std::vector<Command>& commands);
std::string write_bash_completion(const std::vector<Command>& commands);
std::string write_zsh_completion(const std::vector<Command>& commands);

}  // namespace whowins::cli
