#pragma once

#include <memory>

#include "model/batch_game.hpp"
#include "rules/batch/circuit.hpp"

namespace whowins::rules::batch {

/// Makes a circuit ready to run: drops what no effect needs, and gives each value a register.
std::unique_ptr<BatchProgram> assemble(Circuit circuit, std::size_t key_words);

}  // namespace whowins::rules::batch
