#include "api/saved.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "api/problem.hpp"
#include "engine/saved/writer.hpp"
#include "engine/spill/messages.hpp"
#include "engine/spill/spill.hpp"
#include "rules/start.hpp"

namespace whowins {
namespace {

using engine::Recipe;

/// All that a member of a team must know.
struct Job {
    Recipe recipe;
    std::optional<std::string> scratch;

    friend void parts(auto& bytes, Job& job) { bytes(job.recipe, job.scratch); }
};

/// A solution that was not to be saved is still answered from a file, which has no name.
class TapeOutput final : public Output {
public:
    explicit TapeOutput(std::shared_ptr<Tape> tape) : tape_(std::move(tape)) {}

    void write(std::string_view text) override { tape_->append(text); }
    void commit() override {}

private:
    std::shared_ptr<Tape> tape_;
};

Recipe recipe_of(const OpenFile& open, Precision precision) {
    const GameFile& file = open.file;
    return {std::filesystem::path(file.name).filename().string(),
            std::string(open.source->text()),
            file.parameters,
            file.at,
            file.after,
            file.symmetry,
            precision};
}

void save(const engine::Solution& solution, Output& output, const Recipe& recipe, Watch& watch) {
    engine::SolutionWriter writer(output, recipe, {}, watch);
    solution.write(&writer);
    writer.finish();
}

// Finished layers are kept for another run, unless it would need other rules.
void leave_unfinished(engine::Spill& spill, Error& error) {
    if (error.cause == Cause::memory && !spill.obstacle.empty())
        error.notes.push_back("this game has no layers that could spill to the disk, because " +
                              spill.obstacle);
    if (!spill.holds_work() || error.cause == Cause::in_rules) return spill.remove_files();
    if (error.code == ErrorCode::limit && error.cause == Cause::system)
        error.hint = "make room, and run the same command again: it goes on from the last finished layer";
    try {
        spill.flush();
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the first error is the one to tell.
    }
}

/// Calls `work(spill)` in every member, and clears the scratch folder once all have done.
void with_spill(Team& team, const Job& job, const std::function<void(engine::Spill&)>& work) {
    std::optional<engine::Spill> spill;
    try {
        engine::jointly(team, [&] { work(spill.emplace(team, job.scratch, engine::bytes_of(job.recipe))); });
        spill->remove_files();  // NOLINT(bugprone-unchecked-optional-access)
    } catch (const engine::Damaged&) {
        throw misuse("scratch",
                     fmt::format("the unfinished work in '{}' is damaged", job.scratch.value_or("")),
                     "delete the whowins-* files there, and start again");
    } catch (Error& error) {
        if (spill) leave_unfinished(*spill, error);
        throw;
    }
}

std::unique_ptr<engine::Solution> solve_spilled(const OpenFile& open, const rules::RulesGame& game,
                                                const Options& options, Surroundings surroundings,
                                                engine::Profile* profile, Watch& watch) {
    Team alone;
    Team& team = surroundings.team != nullptr ? *surroundings.team : alone;
    const Job job = engine::from_leader(team, Job{recipe_of(open, options.precision), options.scratch});
    std::shared_ptr<const Input> written;
    with_spill(team, job, [&](engine::Spill& spill) {
        const auto solution = engine::solve(game, options.precision, watch, {}, profile, {true, &spill});
        if (!spill.obstacle.empty())
            open.warnings.push_back("this game has no layers that could spill, because " + spill.obstacle +
                                    "; so one process solved it in memory");
        if (options.save)
            return save(*solution, *surroundings.files->create(*options.save), job.recipe, watch);
        const std::shared_ptr<Tape> tape = spill.make_temporary();
        TapeOutput output(tape);
        save(*solution, output, job.recipe, watch);
        written = tape;
    });
    const std::string name = options.save.value_or(options.scratch.value_or(""));
    if (options.save) written = surroundings.files->open(name);
    return engine::read_solution(std::make_shared<engine::SavedFile>(name, written ? written : input_of("")),
                                 game, true, watch);
}

}  // namespace

void refuse_keeping(const Options& options, std::string_view what, std::string_view fix) {
    refuse_flag(options.save || options.scratch, options.save ? "save" : "scratch", what, fix);
}

turns::Analysis analyse(const OpenFile& open, const std::shared_ptr<const rules::RulesGame>& game,
                        Precision precision, Watch& watch, bool profiles) {
    if (!open.saved) return {game, precision, watch, {}, profiles};
    const engine::Header& header = open.saved->header;
    open.refuse(profiles, "--profile", "solve the rules: nothing is run here");
    open.refuse(precision == Precision::exact && !header.traits.is_exact, "--exact",
                "this one has decimals with a bound; solve the rules with --exact");
    const bool keeps_start = game->chosen_start() == nullptr ||
                             (open.file.at == header.recipe.at && open.file.after == header.recipe.after);
    return {game, engine::read_solution(open.saved, *game, keeps_start, watch),
            precision == Precision::automatic ? header.recipe.precision : precision, watch};
}

turns::Analysis analyse(const OpenFile& open, const std::shared_ptr<const rules::RulesGame>& game,
                        const Options& options, Surroundings surroundings, Watch& watch) {
    if (!options.save && !options.scratch)
        return analyse(open, game, options.precision, watch, options.profile);
    if (open.saved) refuse_keeping(options, "a saved solution", "leave it out: the game is solved already");
    if (options.scratch && options.scratch->empty())
        throw misuse("scratch", "--scratch needs the name of a folder");
    // An output that is dropped shows that the file can be written, before a long run.
    if (options.save) surroundings.files->create(*options.save);
    auto profile = options.profile ? std::make_unique<engine::Profile>() : nullptr;
    std::unique_ptr<engine::Solution> solution;
    if (options.scratch || surroundings.team != nullptr) {
        solution = solve_spilled(open, *game, options, surroundings, profile.get(), watch);
    } else {
        solution = engine::solve(*game, options.precision, watch, {}, profile.get(), {.for_saving = true});
        save(*solution, *surroundings.files->create(options.save.value_or("")),
             recipe_of(open, options.precision), watch);
    }
    return {game, std::move(solution), options.precision, watch, std::move(profile)};
}

void assist(Team& team, const Limits& limits) {
    Watch watch(limits);
    as_call(watch, [&] {
        const Job job = engine::from_leader(team, Job());
        const Recipe& recipe = job.recipe;
        const auto game =
            rules::make_rules_game(std::make_shared<Source>(recipe.name, recipe.rules), recipe.parameters,
                                   recipe.at, recipe.after, recipe.symmetry, watch);
        with_spill(team, job, [&](engine::Spill& spill) {
            if (const auto solution =
                    engine::solve(*game, recipe.precision, watch, {}, nullptr, {true, &spill}))
                solution->write(nullptr);
        });
    });
}

}  // namespace whowins
