#include "cli/casino_flags.hpp"

#include <fmt/format.h>

#include "formats/tree_amounts.hpp"

namespace whowins::cli {

std::optional<Number> read_amount(const Arguments& arguments, const std::string& flag) {
    const std::optional<std::string> written = arguments.value(flag);
    if (!written) return std::nullopt;
    if (written->find('%') != std::string::npos)
        fail_usage(fmt::format("--{} needs an amount, not the share '{}'", flag, shorten(*written)),
                   "work the share out, as in 5 for half of 10");
    try {
        const Source source("--" + flag, *written);
        return formats::read_amount(source);
    } catch (const Error&) {
        fail_usage(fmt::format("--{} needs an amount, not '{}'", flag, shorten(*written)),
                   "give a number such as 10, or a symbol such as x");
    }
}

}  // namespace whowins::cli
