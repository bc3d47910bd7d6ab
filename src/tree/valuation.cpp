#include "tree/valuation.hpp"
