#include "api/method.hpp"

#include "engine/search/search.hpp"

namespace whowins {

MethodChoice::MethodChoice(Method method, std::optional<Proof> proof, Precision precision)
    : method_(proof ? Method::search : method), proof_(proof) {
    if (proof && method == Method::all)
        throw misuse("prove", "--prove and --method all do not go together",
                     "leave --prove out: listing every position proves all that it could ask for");
    need_every_position(precision == Precision::bounded, "approx");
}

MethodChoice::MethodChoice(const Options& options)
    : MethodChoice(options.method, options.proof, options.precision) {
    need_every_position(options.table, "table");
    need_every_position(options.profile, "profile");
    need_every_position(options.solution_concept != Concept::usual, "concept");
    need_every_position(options.distribution, "distribution");
    need_every_position(options.depth.has_value(), options.estimate ? "estimate" : "depth");
    need_every_position(options.only_best, "only-best");
    need_every_position(options.save.has_value(), "save");
    need_every_position(options.scratch.has_value(), "scratch");
    may_suggest_search_ = !options.save && !options.scratch;
}

void MethodChoice::need_every_position(bool is_given, const std::string& flag) {
    if (!is_given) return;
    refuse_flag(method_ == Method::search, flag, "a search",
                proof_ ? "leave it out, or leave out --prove" : "leave it out, or use --method all");
    method_ = Method::all;
}

void MethodChoice::suit_to(const OpenFile& open) {
    if (!open.saved) return;
    refuse_for(open);
    method_ = Method::all;
    may_suggest_search_ = false;
}

void MethodChoice::refuse_for(const OpenFile& open) const {
    open.refuse(method_ == Method::search, proof_ ? "--prove" : "--method search",
                "leave it out: only rules can be searched");
}

void MethodChoice::refuse_for_code() const {
    if (method_ == Method::search)
        throw Error(ErrorCode::unsupported,
                    "a search cannot solve this game: it is written in code, not as rules",
                    "try --method all, which lists every position");
}

void MethodChoice::require_fit(const StagedGame& game) const {
    if (method_ == Method::search) engine::search::require_searchable(game);
}

bool MethodChoice::searches(const StagedGame& game, Watch& watch) const {
    if (method_ != Method::automatic) return method_ == Method::search;
    return !engine::search::obstacle_to_search(game) && engine::search::is_worth_searching(game, watch);
}

bool MethodChoice::suggest_search(const StagedGame& game, Watch& watch) const {
    constexpr double long_listing_seconds = 10;
    if (!may_suggest_search_ || engine::search::obstacle_to_search(game)) return false;
    watch.note_later(long_listing_seconds,
                     "every position is being listed. --method search may prove the result much sooner.");
    return true;
}

}  // namespace whowins
