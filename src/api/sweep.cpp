#include "api/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "document/write/writers.hpp"
#include "families/turns/solved_game.hpp"
#include "families/turns/sweep_table.hpp"
#include "model/sweep_values.hpp"
#include "rules/checker/several_values.hpp"

namespace whowins {
namespace {

constexpr std::size_t most_explained_rows = 20;

std::string in_brief(const Parameters& parameters) {
    Strings parts;
    for (const auto& [name, value] : parameters)
        parts.push_back(name + "=" + shorten(value.substr(0, value.find('\n'))));
    return join(parts);
}

template <class Work>
auto in_row(const Parameters& parameters, const Work& work) {
    try {
        return work();
    } catch (Error& error) {
        error.notes.push_back("in the sweep, at " + in_brief(parameters));
        throw;
    }
}

/// Compiles every row before any is solved, so that a mistake comes out at once. A range may use the
/// parameters declared before it, swept or not.
SweepPlan plan_rows(const OpenFile& open, Watch& watch) {
    SweepPlan plan{open.title, open.file.parameters};
    std::vector<Parameters> pending{open.file.parameters};
    while (!pending.empty()) {
        Parameters parameters = std::move(pending.back());
        pending.pop_back();
        try {
            rules::compile(open.source, parameters, watch);
            plan.rows.push_back(std::move(parameters));
        } catch (const rules::SeveralValues& found) {
            if (found.values.size() > most_sweep_rows - plan.rows.size() - pending.size())
                refuse_long_sweep();
            if (std::ranges::count(plan.swept, found.parameter) == 0) plan.swept.push_back(found.parameter);
            for (std::size_t index = found.values.size(); index-- > 0;) {
                for (auto& [name, value] : pending.emplace_back(parameters)) {
                    if (name == found.parameter) value = found.values[index];
                }
            }
        } catch (Error& error) {
            if (!plan.swept.empty()) error.notes.push_back("in the sweep, at " + in_brief(parameters));
            throw;
        }
    }
    return plan;
}

class Sweep final : public Findings {
public:
    Sweep(SweepPlan plan, AskRow ask, Watch& watch)
        : plan_(std::move(plan)), ask_(std::move(ask)), watch_(watch) {
        table_.swept = plan_.swept;
        for (const Parameters& row : plan_.rows) in_row(row, [&] { add_row(row); });
    }

    [[nodiscard]] Answer answer() const override {
        Answer answer{table_.answers[0].kind, table_.players()};
        Facts::List answers;
        for (std::size_t index = 0; index < plan_.rows.size(); ++index) {
            const Parameters& row = plan_.rows[index];
            answers.emplace_back(record_of(lacks_line_[index]
                                               ? in_row(row, [&] { return ask_row(row)->answer(); })
                                               : table_.answers[index]));
        }
        answer.facts.add("swept", table_.swept).add("sweep", std::move(answers));
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Document document;
        const std::string given = plan_.given.empty() ? "" : " (" + in_brief(plan_.given) + ")";
        const Strings& players = table_.players();
        document.say(table_.answers[0].kind == "blackjack"
                         ? fmt::format("{}, by {}.{}", plan_.title,
                                       replace_all(in_words(plan_.swept), "_", " "), plan_.remark)
                         : fmt::format("{}{}: {} for {}.{}", plan_.title, given,
                                       counted(plan_.rows.size(), "game"), in_words(players), plan_.remark));
        document.append(table_.summary());
        for (const auto& [key, name] :
             {std::pair("distribution", "distribution"), {"alpha_beta", "trace of alpha-beta"}}) {
            if (table_.answers[0].facts.has(key))
                document.say(fmt::format("Each row's {} is given by --explain and --json.", name));
        }
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        for (const Parameters& row :
             std::span(plan_.rows).first(std::min(plan_.rows.size(), most_explained_rows))) {
            document.heading(in_brief(row));
            document.append(in_row(row, [&] { return ask_row(row)->summary(); }));
        }
        if (plan_.rows.size() > most_explained_rows)
            document.say(fmt::format("Only the first {} rows are explained.", most_explained_rows));
        return document;
    }

    [[nodiscard]] Figure figure(bool /*as_graph*/) const override { return table_.plot(plan_.title); }

    [[nodiscard]] Verification verify() const override {
        Verification all;
        std::size_t confirmed = 0;
        for (const Parameters& row : plan_.rows) {
            const Verification one = in_row(row, [&] { return ask_row(row)->verify(); });
            if (one.unconfirmed.empty()) {
                ++confirmed;
            } else if (all.unconfirmed.empty()) {
                all.unconfirmed.push_back(
                    fmt::format("The first such row is {}: {}", in_brief(row), join(one.unconfirmed, " ")));
            }
        }
        if (confirmed > 0)
            all.confirmed.push_back(fmt::format(
                "Independent code confirmed {} of the sweep, each solved again.", counted(confirmed, "row")));
        if (confirmed < plan_.rows.size())
            all.unconfirmed.insert(all.unconfirmed.begin(),
                                   fmt::format("Something is left unchecked in {} of the sweep.",
                                               counted(plan_.rows.size() - confirmed, "row")));
        return all;
    }

    void list_rows(const std::function<void(const Strings&)>& take_row) const override {
        table_.list_rows(take_row);
    }

private:
    // The table does not show a row's line of best play, and following that can cost many times what solving
    // a small game does. So a quick row is solved again if its line is ever wanted. The clock changes no
    // output.
    void add_row(const Parameters& row) {
        constexpr double quick_seconds = 0.05;
        const double start = watch_.seconds();
        const std::unique_ptr<Findings> findings = ask_row(row);
        const auto* game = dynamic_cast<const turns::SolvedGame*>(findings.get());
        const bool defers =
            game != nullptr && watch_.seconds() - start < quick_seconds && game->may_have_long_line();
        table_.answers.push_back(defers ? game->answer_without_line() : findings->answer());
        lacks_line_.push_back(defers);
    }

    [[nodiscard]] std::unique_ptr<Findings> ask_row(const Parameters& row) const { return ask_(row, watch_); }

    SweepPlan plan_;
    AskRow ask_;
    Watch& watch_;
    turns::SweepTable table_;
    std::vector<bool> lacks_line_;
};

}  // namespace

std::unique_ptr<Findings> sweep(SweepPlan plan, AskRow ask, Watch& watch) {
    return std::make_unique<Sweep>(std::move(plan), std::move(ask), watch);
}

std::unique_ptr<Findings> sweep(const OpenFile& open, AskRules ask, Watch& watch) {
    const auto may_sweep = [](const auto& given) {
        return !given.second.starts_with('@') &&
               (given.second.find("..") != std::string::npos || given.second.find(',') != std::string::npos);
    };
    if (std::ranges::none_of(open.file.parameters, may_sweep)) return nullptr;
    SweepPlan plan = plan_rows(open, watch);
    if (plan.swept.empty()) return nullptr;
    std::string start;
    if (open.file.at) start += " at " + shorten(*open.file.at, 90);
    if (open.file.after) start += " after " + shorten(*open.file.after, 90);
    if (!start.empty()) plan.remark = " Play starts" + start + ".";
    const AskRow ask_row = [whole = open.file, ask = std::move(ask)](const Parameters& row, Watch& limited) {
        GameFile file = whole;
        file.parameters = row;
        return ask(OpenFile(file, limited), limited);
    };
    return sweep(std::move(plan), ask_row, watch);
}

}  // namespace whowins
