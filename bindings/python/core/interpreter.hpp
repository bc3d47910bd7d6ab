// Entering the interpreter from C++.
#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <utility>

namespace whowins::python {

namespace nb = nanobind;

/// When Python shuts down, it unwinds each daemon thread that asks for the GIL, and a `catch (...)` on the
/// way up would abort the process. So such a thread sleeps here instead, as all do from Python 3.14. `enter`
/// must not throw.
template <class Enter>
void enter_python(const Enter& enter) {
    struct Trap {
        bool is_set = true;
        ~Trap() {
            while (is_set) pause();
        }
    } trap;
    enter();
    trap.is_set = false;
}

/// Calls `owner.name(arguments...)`.
template <class... Arguments>
nb::object call(nb::handle owner, const char* name, Arguments&&... arguments) {
    const nb::object function = owner.attr(name);
    const nb::tuple all = nb::make_tuple(std::forward<Arguments>(arguments)...);
    PyObject* result = nullptr;
    enter_python([&] { result = PyObject_CallObject(function.ptr(), all.ptr()); });
    if (result == nullptr) throw nb::python_error();
    return nb::steal(result);
}

/// Takes what a function of Python's C interface made, or throws what it raised.
inline nb::object made(PyObject* object) {
    if (object == nullptr) throw nb::python_error();
    return nb::steal(object);
}

}  // namespace whowins::python
