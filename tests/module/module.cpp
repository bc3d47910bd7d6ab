// A shared module that holds the library, as a binding to another language would.
#include <whowins/solve.hpp>

extern "C" double value_of(const char* name, const char* text) {
    return whowins::solve({name, text}).answer().value.at(0).to_double();
}
