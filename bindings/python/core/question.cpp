#include "question.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::python {
namespace {

Facts run(Question& question, const std::string& /*argument*/) {
    question.request.files = &question.files;
    question.request.may_draw_later = true;
    commands::Reply reply = commands::run(question.request, question.limits);
    if (reply.foreign) std::rethrow_exception(reply.foreign);
    if (reply.error) throw Error(*reply.error);
    Facts answered;
    answered.add("keys", std::move(reply.json))
        .add("text", std::move(reply.text))
        .add("warnings", reply.warnings)
        .add("is_session", reply.session.has_value());
    question.reply = std::move(reply);
    return answered;
}

const Solution& solution_of(const Question& question) {
    if (!question.reply.solution)
        throw Error(ErrorCode::bad_input, fmt::format("'{}' solves no game", question.request.command));
    return *question.reply.solution;
}

Session& session_of(Question& question) {
    if (!question.reply.session) throw Error(ErrorCode::internal, "no game is in play");
    return *question.reply.session;
}

Facts summary(Question& question, const std::string& /*argument*/) {
    if (question.reply.solution) return question.reply.solution->summary();
    // The list of examples has no solution to ask, and costs nothing to make again.
    return commands::run({.command = question.request.command, .words = question.request.words}).text;
}

Facts explain(Question& question, const std::string& /*argument*/) {
    return solution_of(question).explanation();
}

Facts picture(Question& question, const std::string& format) {
    return solution_of(question).diagram(format == "dot" ? Picture::dot : Picture::svg);
}

Facts fragment(Question& question, const std::string& /*argument*/) {
    if (!question.reply.solution) return {};
    return question.reply.solution->report(Report::html_fragment, question.verification);
}

Facts verify(Question& question, const std::string& /*argument*/) {
    const Verification& found = question.verification.emplace(solution_of(question).verify());
    return Facts()
        .add("verified", found.unconfirmed.empty())
        .add("confirmed", found.confirmed)
        .add("unconfirmed", found.unconfirmed);
}

/// The format that a flag of `solve` would take from the path, if it writes such files.
std::optional<std::uint64_t> format_for(std::string_view flag, const std::string& path) {
    for (const commands::Choice& extension : commands::find_command("solve", Disk()).option(flag).choices) {
        if (lower_case(path).ends_with(extension.name)) return extension.meaning;
    }
    return std::nullopt;
}

void write_by_extension(const Question& question, const std::string& path, Output& file) {
    if (const auto format = format_for("report", path))
        return file.write(solution_of(question).report(static_cast<Report>(*format), question.verification));
    if (const auto format = format_for("diagram", path))
        return file.write(solution_of(question).diagram(static_cast<Picture>(*format)));
    if (format_for("table", path))
        return solution_of(question).write_table([&](std::string_view row) { file.write(row); });
    if (lower_case(path).ends_with(".json")) return file.write(solution_of(question).answer().json());
    if (lower_case(path).ends_with(".txt")) return file.write(solution_of(question).explanation());
    throw Error(ErrorCode::bad_input, fmt::format("save() cannot tell the format of '{}'", path),
                "end the file's name in .html, .md, .tex, .txt, .json, .csv, .svg, .dot or .solution");
}

// The game is solved again, since only a solve that is to be saved keeps all that the file needs.
void save_solution(const Question& question, const std::string& path) {
    commands::Request request = question.request;
    const commands::Command& command = commands::find_command(request.command, question.files);
    std::erase_if(request.options, [&](const auto& given) {
        const commands::Option& option = command.option(given.first);
        return option.type == commands::Option::Type::output || option.name == "question-only";
    });
    request.options.emplace_back("save", path);
    const commands::Reply reply = commands::run(request, question.limits);
    if (reply.foreign) std::rethrow_exception(reply.foreign);
    if (reply.error) throw Error(*reply.error);
}

Facts save(Question& question, const std::string& path) {
    if (format_for("save", path)) {
        save_solution(question, path);
        return {};
    }
    for (const auto& input : question.files.texts) {
        if (question.files.is_same(input.first, path))
            throw Error(ErrorCode::bad_input,
                        fmt::format("writing '{}' would replace the input itself", path),
                        "name another file");
    }
    const std::unique_ptr<Output> file = question.files.create(path);
    write_by_extension(question, path, *file);
    file->commit();
    return {};
}

Facts state(Question& question, const std::string& /*argument*/) { return session_of(question).state(); }
Facts hint(Question& question, const std::string& /*argument*/) { return session_of(question).hint(); }

Facts values(Question& question, const std::string& /*argument*/) {
    return commands::facts_of(session_of(question).values());
}

Facts play(Question& question, const std::string& move) {
    session_of(question).play(move);
    return {};
}

Facts undo(Question& question, const std::string& /*argument*/) {
    session_of(question).undo();
    return {};
}

}  // namespace

bool HeldFiles::has(const std::string& name) const {
    return texts.contains(name) || (reads_disk && disk_.has(name));
}

std::optional<std::string> HeldFiles::read(const std::string& name, std::size_t most_bytes) {
    if (const auto held = texts.find(name); held != texts.end()) return held->second;
    std::optional<std::string> text = reads_disk ? disk_.read(name, most_bytes) : std::nullopt;
    if (text) texts.emplace(name, *text);
    return text;
}

Step find_step(std::string_view name) {
    static const std::map<std::string_view, Step> steps{
        {"run", run},           {"summary", summary}, {"explain", explain}, {"picture", picture},
        {"fragment", fragment}, {"verify", verify},   {"save", save},       {"state", state},
        {"hint", hint},         {"values", values},   {"play", play},       {"undo", undo}};
    const auto found = steps.find(name);
    if (found == steps.end()) throw Error(ErrorCode::internal, fmt::format("there is no step '{}'", name));
    return found->second;
}

}  // namespace whowins::python
