// A search must answer as the solver that lists every position does, however it is tuned.
// WHOWINS_SEARCH_SEEDS=20000 in the environment makes a longer test.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>
#include <map>

#include "document/write/writers.hpp"
#include "engine/search/move_source.hpp"
#include "families/turns/searched_game.hpp"
#include "support/paths.hpp"
#include "support/random_rules.hpp"
#include "support/searchable_rules.hpp"

namespace whowins::testing {
namespace {

namespace search = engine::search;

struct SearchPath {
    const char* name;
    search::Tuning tuning;
    unsigned threads = 1;
};

constexpr std::uint64_t few_plays = 2;
constexpr std::array search_paths{
    SearchPath{"patterns", {.table_bytes = 1 << 16, .trial_plays = few_plays}},
    SearchPath{"patterns, one bucket", {.table_bytes = 1, .trial_plays = few_plays, .stint = 1}},
    SearchPath{"lanes", {.patterns = false, .table_bytes = 1 << 16, .trial_plays = few_plays}},
    SearchPath{"three lanes, a tiny table",
               {.patterns = false, .lanes = 3, .table_bytes = 256, .trial_plays = few_plays, .stint = 2}},
    SearchPath{"patterns, a tiny table, two threads",
               {.table_bytes = 512, .trial_plays = few_plays, .lone_expansions = 0, .stint = 1},
               2},
    SearchPath{"lanes, two threads",
               {.patterns = false,
                .lanes = 8,
                .table_bytes = 1 << 12,
                .trial_plays = few_plays,
                .lone_expansions = 0,
                .stint = 1},
               2},
};

constexpr std::array roomy_paths{
    SearchPath{"patterns", {.trial_plays = few_plays}},
    SearchPath{"lanes", {.patterns = false, .trial_plays = few_plays}},
    SearchPath{"two threads", {.trial_plays = few_plays, .lone_expansions = 0, .stint = 1}, 2},
};

std::uint64_t search_seeds() {
    const char* asked = std::getenv("WHOWINS_SEARCH_SEEDS");
    return asked == nullptr ? 2000 : std::stoull(asked);
}

/// The JSON of each key, but for those that tell the method.
std::map<std::string, std::string> keys_of(const Answer& answer) {
    std::map<std::string, std::string> keys;
    for (const auto& [key, facts] : record_of(answer)) {
        if (key != "method" && key != "search" && key != "assumes") keys[key] = write_json({{key, facts}});
    }
    return keys;
}

/// Searches along one path, and along another for the outcome alone. Gives the kind of result.
std::string compare_methods(const GameFile& file, std::uint64_t seed,
                            std::span<const SearchPath> paths = search_paths) {
    const SearchPath& path = paths[seed % paths.size()];
    const SearchPath& other_path =
        paths[(seed + 1 + seed / paths.size() % (paths.size() - 1)) % paths.size()];
    SCOPED_TRACE(fmt::format("seed {}, by '{}' and '{}':\n{}", seed, path.name, other_path.name, file.text));
    Watch watch({.threads = path.threads});
    Watch other_watch({.threads = other_path.threads});
    const auto game = read_rules(file, watch);
    if (search::obstacle_to_search(*game)) return "unfit";
    Answer listed;
    try {
        listed = turns::SolvedGame({}, turns::Analysis(game, Precision::exact, watch)).answer();
    } catch (const Error&) {
        return "faulty";
    }
    try {
        const turns::SearchedGame full({}, game, Proof::moves, watch, path.tuning);
        EXPECT_EQ(keys_of(full.answer()), keys_of(listed));
        const turns::SearchedGame brief({}, game, Proof::outcome, other_watch, other_path.tuning);
        const Answer answer = brief.answer();
        EXPECT_EQ(answer.value, listed.value);
        const auto is_best = [&](const MoveValue& move) { return move.move == answer.move && move.best; };
        EXPECT_TRUE(listed.moves->empty() || std::ranges::any_of(*listed.moves, is_best));
        if (seed % 4 == 0) {
            EXPECT_EQ(turns::SearchedGame({}, game, Proof::outcome, watch, path.tuning).answer().move,
                      answer.move);
            EXPECT_TRUE(full.verify().unconfirmed.empty());
            EXPECT_TRUE(brief.verify().unconfirmed.empty());
        }
    } catch (const Error& error) {
        EXPECT_EQ(error.code, ErrorCode::unsupported) << error.text();
        return "refused";
    }
    const std::string result =
        listed.facts.has("outcome") ? listed.facts["outcome"].as<std::string>() : "sum";
    return result + (game->players().size() == 1 ? " alone" : "");
}

TEST(SearchProperty, AgreesWithListingOnMazesAndBoards) {
    std::map<std::string, std::uint64_t> results;
    for (std::uint64_t seed = 0; seed < search_seeds() && !HasFailure(); ++seed)
        ++results[compare_methods({"random.game", SearchableRules(seed).write()}, seed)];
    for (const char* kind : {"win", "draw", "loss", "sum", "win alone", "loss alone", "sum alone"})
        EXPECT_GT(results[kind], search_seeds() / 200) << kind;
    EXPECT_EQ(results["refused"] + results["unfit"], 0);
}

// The last room is first reached by a way that costs too much, and only later by the first cheapest one.
TEST(SearchProperty, APlaceThatSeemedTooDearMayStillLieOnTheFirstCheapestWay) {
    const GameFile rooms{"rooms.game", R"(
players Solo
enum Room: hall, dear, cheap, further, known, last
const roads = [[hall, dear], [hall, cheap], [hall, known], [dear, last], [cheap, further], [further, last]]
state at: Room = hall
at_least [0, 3, 3, 2, 0, 1][at]
move go(to in Room) if [at, to] in roads: earn(-3 if at == dear else -1); at = to
move leave if at == known or at == last: earn(-3 if at == known else -1); end
)"};
    for (std::uint64_t seed = 0; seed < search_paths.size(); ++seed)
        EXPECT_EQ(compare_methods(rooms, seed), "sum alone");
}

std::vector<std::string> moves_in_brief(const search::MoveList& moves, std::size_t words) {
    std::vector<std::string> spelled;
    for (std::size_t move = 0; move < moves.size; ++move) {
        const search::Edge& edge = moves.edges[move];
        spelled.push_back(
            fmt::format("{} {} {}", edge.gain, edge.length,
                        fmt::join(KeyView(&moves.keys[move * words], edge.ends ? 0 : words), " ")));
    }
    return spelled;
}

/// Gives the number of positions whose moves came from patterns.
std::size_t compare_patterns(const GameFile& file) {
    SCOPED_TRACE(file.text);
    Watch watch({.threads = 1});
    const auto game = read_rules(file, watch);
    if (search::obstacle_to_search(*game) || game->players().size() != 2 || game->start()[0].ending) return 0;
    search::Ground ground(*game, watch, {.patterns = false});
    std::unique_ptr<PatternReader> reader = game->pattern_reader();
    if (!reader) return 0;
    search::PatternMoves patterns(std::move(reader), ground.words, ground.for_prize);
    search::MoveSource batches(ground, 0);
    std::vector<Key> queue{game->start()[0].next};
    std::set<Key> seen;
    std::size_t listed = 0;
    for (std::size_t next = 0; next < queue.size() && next < 300; ++next) {
        const Key position = queue[next];
        search::MoveList expected;
        search::MoveList found;
        const bool is_listed = patterns.list(position.data(), false, found);
        try {
            const search::MoveSource::Request request{position.data(), &expected};
            batches.list({&request, 1}, false);
        } catch (const Error& error) {
            EXPECT_TRUE(!is_listed || error.code == ErrorCode::unsupported) << error.text();
            continue;
        }
        listed += is_listed ? 1 : 0;
        EXPECT_TRUE(!is_listed ||
                    moves_in_brief(found, ground.words) == moves_in_brief(expected, ground.words))
            << game->describe(position);
        for (std::size_t move = 0; move < expected.size; ++move) {
            const std::uint64_t* first = &expected.keys[move * ground.words];
            const Key key(first, first + ground.words);
            if (!expected.edges[move].ends && seen.insert(key).second) queue.push_back(key);
        }
    }
    return listed;
}

// These rules use the whole language, and so every operation of a circuit.
TEST(SearchProperty, AgreesWithListingOnAnyRules) {
    std::size_t from_patterns = 0;
    for (std::uint64_t seed = 0; seed < search_seeds() / 25 && !HasFailure(); ++seed) {
        const GameFile file{"random.game",
                            RandomRules(seed, seed % 3 == 2 ? Cycles::likely : Cycles::never).write()};
        // Their lines of play meet so often that a tiny table would take years.
        compare_methods(file, seed, roomy_paths);
        from_patterns += compare_patterns(file);
    }
    EXPECT_GT(from_patterns, 0);
}

TEST(SearchProperty, PatternsGiveTheMovesOfTheRulesWithEveryInstructionSet) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        std::size_t from_patterns = 0;
        for (std::uint64_t seed = 0; seed < search_seeds() / 50 && !HasFailure(); ++seed)
            from_patterns += compare_patterns({"random.game", SearchableRules(seed).write()});
        EXPECT_GT(from_patterns, 100) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace whowins::testing
