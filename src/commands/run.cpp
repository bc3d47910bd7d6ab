// From a request to its reply: what all commands do alike.
#include <algorithm>

#include "api/blocks.hpp"
#include "api/saved.hpp"
#include "base/system.hpp"
#include "commands/call.hpp"
#include "document/handout.hpp"
#include "document/write/writers.hpp"
#include "engine/spill/messages.hpp"

namespace whowins::commands {
namespace {

void write_outputs(Call& call, const Solution& solution, const std::optional<Verification>& verification) {
    if (const auto format = call.number("diagram"))
        write_file(call.files(), call.text("diagram").value_or(""),
                   solution.diagram(static_cast<Picture>(*format)));
    if (const auto format = call.number("report"))
        write_file(call.files(), call.text("report").value_or(""),
                   call.has("question-only") ? solution.question_sheet(static_cast<Report>(*format))
                                             : solution.report(static_cast<Report>(*format), verification));
    if (const auto path = call.text("table"); path && !path->empty()) {
        const std::unique_ptr<Output> file = call.files().create(*path);
        solution.write_table([&](std::string_view row) { file->write(row); });
        file->commit();
    }
}

void answer_alone(Call& call) {
    // An output that is dropped shows that the file can be written, before a long run.
    for (const std::string& path : call.outputs()) call.files().create(path);
    call.command.answer(call);
}

void answer_as_team(Call& call, Team& team) {
    if (!call.has("save"))
        fail_usage("several processes can only solve rules and save the solution",
                   "as in: mpirun -n 4 whowins-mpi solve GAME --save FILE.solution; ask whowins the rest");
    engine::jointly(team, [&] { team.leads() ? answer_alone(call) : assist(team, call.limits); });
}

Error our_fault(const std::string& message) {
    return {ErrorCode::internal, message, "this is a fault in whowins; please report it with the input"};
}

}  // namespace

void write_file(Files& files, const std::string& name, std::string_view text) {
    const std::unique_ptr<Output> file = files.create(name);
    file->write(text);
    file->commit();
}

void reply_in_json(Reply& reply, Facts::Record record) {
    reply.text = write_json(record);
    reply.json = std::move(record);
}

void present(Call& call, Solution solution) {
    const std::optional<Verification> verification =
        call.has("verify") ? std::optional(solution.verify()) : std::nullopt;
    write_outputs(call, solution, verification);
    Reply& reply = call.reply;
    if (call.has("json")) {
        Answer answer = solution.answer();
        if ((call.has("depth") || call.has("only-best")) && (call.has("diagram") || call.has("report"))) {
            if (const std::size_t nodes = Blocks::nodes_drawn(solution); nodes > 0)
                answer.facts.add("diagram", Facts().add("nodes", nodes));
        }
        if (call.has("explain")) {
            for (auto& [key, facts] : Blocks::keys_of_working(solution))
                answer.facts.add(key, std::move(facts));
            answer.facts.add("explanation", solution.explanation());
        }
        if (verification) {
            answer.facts.add("verified", verification->unconfirmed.empty())
                .add("confirmed", verification->confirmed)
                .add("unconfirmed", verification->unconfirmed);
        }
        reply_in_json(reply, record_of(answer));
    } else {
        const TextStyle style = call.request.style;
        reply.text = call.has("explain") ? solution.explanation(style) : solution.summary(style);
        if (verification) reply.text += "\n" + write_text(describe(*verification), style.width, style.colour);
    }
    reply.warnings = solution.warnings();
    reply.solution = std::move(solution);
}

PlayOptions play_options(const Call& call) {
    return {.seat = call.text("as"),
            .seed = call.number("seed"),
            .precision = call.precision(),
            .limits = call.limits,
            .style = call.request.style,
            .search = call.number("search"),
            .gap = call.gap(),
            .method = call.choice<Method>("method").value_or(Method::automatic),
            .proof = call.choice<Proof>("prove")};
}

Reply run(const Request& request, const Limits& limits) {
    try {
        Call call(request, limits);
        request.team != nullptr ? answer_as_team(call, *request.team) : answer_alone(call);
        if (const auto& session = call.reply.session) {
            const Facts state = session->state();
            for (const Facts& warning : state["warnings"].as<Facts::List>())
                call.reply.warnings.push_back(warning.as<std::string>());
        }
        return std::move(call.reply);
    } catch (...) {
        return current_failure(std::ranges::count(request.options, "json", &Parameters::value_type::first) >
                               0);
    }
}

Reply current_failure(bool as_json) {
    Reply reply;
    const Error error = [&] {
        try {
            throw;
        } catch (const Error& own) {
            return own;
        } catch (const std::bad_alloc&) {
            return no_more_memory();
        } catch (const std::exception& failure) {
            reply.foreign = std::current_exception();
            return our_fault(failure.what());
        } catch (...) {
            reply.foreign = std::current_exception();
            return our_fault("an exception of an unknown type was thrown");
        }
    }();
    reply.status = static_cast<int>(error.code);
    if (as_json) reply_in_json(reply, record_of(error));
    reply.error = error;
    return reply;
}

std::string json_of(const Error& error) { return write_json(record_of(error)); }

Facts facts_of(const Answer& answer) { return record_of(answer); }

Limits limits_for(const Request& request, Limits limits) {
    limits = Call(request, std::move(limits)).limits;
    if (limits.memory == 0) limits.memory = default_memory();
    if (!limits.meter) limits.meter = resident_bytes;
    return limits;
}

}  // namespace whowins::commands
