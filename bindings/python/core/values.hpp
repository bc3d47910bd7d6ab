// Values on their way between the library and Python. Long integers cross in hexadecimal, since Python
// refuses decimal text of more than 4,300 digits.
#pragma once

#include <string>
#include <string_view>

#include "interpreter.hpp"
#include "whowins/answer.hpp"

namespace whowins::python {

/// Lists become tuples. Records and numbers become the classes of `whowins._values`.
nb::object to_python(const Facts& facts);
nb::object to_python(const mpz_class& whole);
/// Bytes that are not UTF-8, as a file's name may have, are replaced.
nb::object python_text(std::string_view text);
/// The exception of `whowins._errors` that stands for it.
nb::object to_python(const Error& error);

mpz_class to_whole(nb::handle integer);
/// From a numerator and a denominator.
Rational to_rational(nb::handle pair);
std::string to_bytes(nb::handle bytes);

}  // namespace whowins::python
