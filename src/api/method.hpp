// Whether rules are searched, or every position is listed.
#pragma once

#include <optional>

#include "api/format.hpp"
#include "base/errors.hpp"
#include "model/staged_game.hpp"

namespace whowins {

/// What `Options` and `PlayOptions` say of the method.
class MethodChoice {
public:
    /// Throws an `Error` if they ask for both methods.
    MethodChoice(Method method, std::optional<Proof> proof, Precision precision);
    explicit MethodChoice(const Options& options);

    /// If the flag, named without its dashes, is given: refuses a search, and keeps one from being chosen.
    void need_every_position(bool is_given, const std::string& flag);
    /// A saved solution is never searched.
    void suit_to(const OpenFile& open);
    /// For a file that holds no rules, and for a game written in code.
    void refuse_for(const OpenFile& open) const;
    void refuse_for_code() const;

    /// Throws if a search is asked for, and the rules do not qualify.
    void require_fit(const StagedGame& game) const;
    [[nodiscard]] bool searches(const StagedGame& game, Watch& watch) const;
    [[nodiscard]] Proof proof() const { return proof_.value_or(Proof::outcome); }

    /// Calls `work()`, which lists every position. If that takes too long or too much, and a search would do,
    /// it says so.
    template <class Work>
    auto list(const StagedGame& game, Watch& watch, const Work& work) const {
        const bool suggests = suggest_search(game, watch);
        try {
            auto listed = within_memory(work);
            watch.note_later(0, {});
            return listed;
        } catch (Error& error) {
            watch.note_later(0, {});
            if (suggests && error.cause == Cause::memory)
                error.hint = "try --method search, which does not list every position; or " + error.hint;
            throw;
        }
    }

private:
    bool suggest_search(const StagedGame& game, Watch& watch) const;

    Method method_;
    std::optional<Proof> proof_;
    bool may_suggest_search_ = true;
};

}  // namespace whowins
