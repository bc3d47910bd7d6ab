#include "cli/program.hpp"

#include <algorithm>
#include <cstdio>
#include <tuple>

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

// Every member of a team hears of every error, so the leader can speak for all.
int assist_quietly(const Strings& arguments, Team& team) {
    try {
        auto read = read_arguments(arguments, {});
        if (auto* request = std::get_if<commands::Request>(&read)) {
            request->team = &team;
            std::ignore = commands::run(*request, commands::limits_for(*request, {}));
        }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    }
    return 0;
}

}  // namespace

int run(const Strings& arguments, Team* team) {
    if (team != nullptr && !team->leads()) return assist_quietly(arguments, *team);
    handle_signals();
    const bool in_json = std::ranges::count(arguments, "--json") > 0;
    try {
        auto read = read_arguments(arguments, output_style());
        if (auto* request = std::get_if<commands::Request>(&read)) {
            request->team = team;
            return answer(*request, in_json);
        }
        print(std::get<std::string>(read));
        return 0;
    } catch (...) {
        return report_failure(commands::current_failure(in_json));
    }
}

}  // namespace whowins::cli
