#include <algorithm>
#include <cstdio>

#include "cli/arguments.hpp"
#include "cli/keyboard.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"

namespace whowins::cli {
namespace {

int report_failure(const commands::Reply& reply) {
    clear_progress();
    if (reply.error) std::fputs(reply.error->text().c_str(), stderr);
    std::fputs(reply.text.c_str(), stdout);
    return reply.status;
}

int answer(const commands::Request& request, bool in_json) {
    const Limits limits = commands::limits_for(
        request, {.progress = show_progress, .note = [](std::string_view text) { remark("note", text); }});
    guard_memory(limits, in_json);
    commands::Reply reply = commands::run(request, limits);
    if (reply.error) return report_failure(reply);
    for (const std::string& warning : reply.warnings) remark("warning", warning);
    print(reply.text);
    if (reply.session) play_at_keyboard(*reply.session);
    return reply.status;
}

int run(const Strings& arguments) {
    handle_signals();
    const bool in_json = std::ranges::count(arguments, "--json") > 0;
    try {
        const auto read = read_arguments(arguments, output_style());
        if (const auto* request = std::get_if<commands::Request>(&read)) return answer(*request, in_json);
        print(std::get<std::string>(read));
        return 0;
    } catch (...) {
        return report_failure(commands::current_failure(in_json));
    }
}

}  // namespace
}  // namespace whowins::cli

int main(int count, char** words) { return whowins::cli::run({words + 1, words + count}); }
