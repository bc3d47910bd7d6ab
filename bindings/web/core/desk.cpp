#include "desk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>
#include <nlohmann/json.hpp>
#include <span>

#include "commands/screen.hpp"
#include "memory_files.hpp"

namespace whowins::web {
namespace {

using Json = nlohmann::json;

// WebAssembly addresses 4 GiB, and a heap that cannot shrink may grow to nearly twice what is in use.
constexpr std::uint64_t usual_memory = std::uint64_t{1536} << 20;
constexpr std::chrono::milliseconds between_reports{100};

commands::Request request_in(const Json& message, std::string_view file, MemoryFiles& files) {
    if (message.contains("file")) files.given.emplace(message.at("file").get<std::string>(), file);
    return {.command = message.at("command").get<std::string>(),
            .words = message.at("words").get<Strings>(),
            .options = message.at("options").get<Parameters>(),
            .files = &files,
            .may_draw_later = true};
}

Facts::List pairs_of(const auto& pairs) {
    Facts::List list;
    for (const auto& [name, value] : pairs) list.emplace_back(Strings{name, value});
    return list;
}

Facts text_reply(std::string text) { return Facts().add("text", std::move(text)); }

// JSON cannot hold bytes.
std::string in_hexadecimal(std::string_view bytes) {
    const std::span all(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return fmt::format("{:02x}", fmt::join(all, ""));
}

Report report_named(const std::string& extension) {
    return extension == "md" ? Report::markdown : extension == "tex" ? Report::latex : Report::html;
}

// The header, and then up to `count` rows from `first` on. A table may be far too long to finish.
Facts part_of_table(const Solution& solution, std::uint64_t first, std::uint64_t count) {
    struct Enough {};
    std::string text;
    std::uint64_t row = 0;
    try {
        solution.write_table([&](std::string_view line) {
            if (row > first && row - first > count) throw Enough();
            if (row == 0 || row > first) text += line;
            ++row;
        });
    } catch (const Enough&) {
        return text_reply(std::move(text)).add("more", true);
    }
    return text_reply(std::move(text)).add("more", false);
}

}  // namespace

std::string Desk::answer(std::string_view message) {
    last_report_ = std::chrono::steady_clock::now();
    try {
        const std::size_t end = message.find('\0');
        const std::string_view file = end == std::string_view::npos ? "" : message.substr(end + 1);
        return commands::json_of(act(Json::parse(message.substr(0, end)), file));
    } catch (...) {
        const commands::Reply reply = commands::current_failure(false);
        return commands::json_of(
            Facts().add("error", reply.error ? commands::error_facts(*reply.error) : ""));
    }
}

Facts Desk::act(const Json& message, std::string_view file) {
    const auto ask = message.at("ask").get<std::string>();
    MemoryFiles files;
    if (ask == "catalogue") return commands::catalogue();
    if (ask == "parameters")
        return Facts().add("parameters",
                           pairs_of(commands::parameters_of(request_in(message, file, files), limits())));
    if (ask == "text") return commands::text_of_game(request_in(message, file, files), limits());
    if (ask == "plan")
        return Facts().add("plan", commands::board_plan(request_in(message, file, files), limits()));
    if (ask == "run") {
        Facts reply = run(request_in(message, file, files));
        reply.add("written", pairs_of(files.written));
        return reply;
    }
    if (ask == "save") {
        std::ignore = run(request_in(message, file, files));
        return text_reply(in_hexadecimal(files.written.empty() ? "" : files.written.begin()->second));
    }
    if (ask == "working") return Facts().add("blocks", commands::working_blocks(solution()));
    if (ask == "picture")
        return text_reply(solution().diagram(message.at("format") == "dot" ? Picture::dot : Picture::svg));
    if (ask == "report") return text_reply(solution().report(report_named(message.at("format"))));
    if (ask == "sheet") return text_reply(solution().question_sheet(Report::html));
    if (ask == "table")
        return part_of_table(solution(), message.at("first"),
                             message.value("count", std::numeric_limits<std::uint64_t>::max()));
    if (ask == "turn") return turn(message);
    if (ask == "hint") return text_reply(session().hint());
    if (ask == "values") return text_reply(session().values().json());
    throw Error(ErrorCode::internal, "the page asked for '" + ask + "', which the solver does not know");
}

Facts Desk::run(const commands::Request& request) {
    // Their memory is wanted for the next question.
    solution_.reset();
    session_.reset();
    commands::Reply reply = commands::run(request, limits());
    if (reply.error) throw Error(*reply.error);
    solution_ = std::move(reply.solution);
    session_ = std::move(reply.session);
    Facts facts = text_reply(std::move(reply.text));
    facts.add("warnings", reply.warnings)
        .add("summary", solution_ ? commands::summary_blocks(*solution_) : Facts::List());
    return facts;
}

Facts Desk::turn(const Json& message) {
    if (message.contains("move")) session().play(message.at("move").get<std::string>());
    if (message.contains("undo")) session().undo();
    return Facts().add("state", session().state());
}

const Solution& Desk::solution() const {
    if (!solution_) throw Error(ErrorCode::internal, "nothing has been solved");
    return *solution_;
}

Session& Desk::session() {
    if (!session_) throw Error(ErrorCode::internal, "no game is in play");
    return *session_;
}

Limits Desk::limits() {
    return {.memory = usual_memory,
            .threads = 1,
            .progress = [this](const Progress& progress) { report(progress); },
            .note =
                [this](std::string_view note) {
                    tell_(commands::json_of(Facts().add("note", std::string(note))));
                }};
}

void Desk::report(const Progress& progress) {
    const auto now = std::chrono::steady_clock::now();
    if (now - last_report_ < between_reports) return;
    last_report_ = now;
    tell_(commands::json_of(Facts()
                                .add("stage", std::string(progress.stage))
                                .add("unit", std::string(progress.unit))
                                .add("done", progress.done)
                                .add("total", progress.total)
                                .add("memory", progress.memory)));
}

}  // namespace whowins::web
