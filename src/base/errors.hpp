// Errors that several layers raise alike.
#pragma once

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>

#include "whowins/error.hpp"

namespace whowins {

/// Bad input in the flag `option`, which is named without its dashes.
Error misuse(std::string option, std::string message, std::string hint = {});
/// Throws such an error if the flag is given, since it does not apply to `what`.
void refuse_flag(bool is_given, std::string_view flag, std::string_view what,
                 std::string_view fix = "leave it out");
Error no_more_memory();
/// From an `errno`. A full disk is a limit.
Error cannot_write(const std::string& path, int number);

/// Calls `read()`, which reads the value of a flag, and marks its errors as that flag's.
template <class Read>
auto reading_option(const char* option, const Read& read) {
    try {
        return read();
    } catch (Error& error) {
        if (error.option.empty()) error.option = option;
        throw;
    }
}

/// Calls `work()`, and reports a failed allocation as a limit. Every public call passes through it.
template <class Work>
auto within_memory(const Work& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw no_more_memory();
    } catch (const std::length_error&) {
        throw no_more_memory();
    }
}

}  // namespace whowins
