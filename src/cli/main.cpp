#include <algorithm>
#include <cstdio>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "document/write/writers.hpp"

namespace whowins::cli {
namespace {

int report(const Error& error, const Strings& arguments) {
    clear_progress();
    std::fputs(error.text().c_str(), stderr);
    if (std::find(arguments.begin(), arguments.end(), "--json") != arguments.end())
        std::fputs(write_json(error).c_str(), stdout);
    return static_cast<int>(error.code);
}

int run(const Strings& arguments) {
    handle_signals();
    try {
        return dispatch(all_commands(), arguments);
    } catch (const Error& error) {
        return report(error, arguments);
    } catch (const std::bad_alloc&) {
        return report({ErrorCode::limit, "the system has no more memory to give"}, arguments);
    } catch (const std::exception& failure) {
        return report({ErrorCode::internal, failure.what(),
                       "this is a fault in whowins; please report it with the input"},
                      arguments);
    }
}

}  // namespace
}  // namespace whowins::cli

int main(int count, char** words) { return whowins::cli::run({words + 1, words + count}); }
