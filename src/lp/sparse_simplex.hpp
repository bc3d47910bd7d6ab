#pragma once

#include "lp/program.hpp"

namespace whowins::lp {

/// A basis that is optimal as far as floating point can tell. No number of the program may be much above 1
/// in size, and no row may name a variable twice.
Basis guess_sparse_basis(const Program& program, Watch& watch);

}  // namespace whowins::lp
