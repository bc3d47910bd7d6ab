// Every command and every option.
#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "commands/call.hpp"
#include "whowins/casino_games.hpp"

namespace whowins::commands {
namespace {

using enum Option::Type;
using OptionList = std::vector<Option>;
using WordsType = Command::Words::Type;

constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();

// clang-format off

/// The options that mean the same in every command that has them.
const OptionList& shared_options() {
    static const OptionList options{
        {.name = "from", .type = choice, .help = "What the file is, if its name does not tell",
         .choices = {{"game", Format::game}, {"matrix", Format::matrix}, {"tree", Format::tree},
                     {"nfg", Format::nfg}, {"efg", Format::efg}, {"coop", Format::coop}}},
        {.name = "comma", .type = choice, .help = "What a comma inside a matrix's cell is",
         .choices = {{"pair", Comma::pair}, {"decimal", Comma::decimal}, {"thousands", Comma::thousands}},
         .applies = {Format::matrix}, .page = "matrices.md#files"},
        {.name = "names", .type = choice,
         .help = "Which strategies have names in a matrix's first column and row",
         .choices = {{"rows", TableNames::rows}, {"columns", TableNames::columns}, {"both", TableNames::both},
                     {"none", TableNames::none}},
         .applies = {Format::matrix}, .page = "matrices.md#files"},
        {.name = "sheet", .type = text, .value = "NAME", .help = "The sheet of a workbook to read",
         .usual = "the first that is not empty", .applies = {Format::matrix}, .page = "matrices.md#files"},
        {.name = "rescale",
         .help = "Divide a tree's probabilities by their sum, where that is within 1e-6 of 1",
         .applies = {Format::tree, Format::efg}, .page = "tree-files.md"},
        {.name = "at", .type = text, .value = "POSITION",
         .help = "Start a rules game elsewhere, as in 'stones=12, me=Min'",
         .applies = {Format::game}, .page = "exploring.md"},
        {.name = "after", .type = text, .value = "MOVES",
         .help = "Play these moves of a rules game first, as in 'take(2), take(1)'",
         .applies = {Format::game}, .page = "exploring.md"},
        {.name = "gap", .type = text, .value = "G",
         .help = "Iterate on a game with secrets until best replies gain at most G",
         .excludes = {"exact", "approx"}, .applies = {Format::game, Format::tree, Format::efg},
         .page = "secrets.md#iteration"},
        {.name = "method", .type = choice, .help = "List every position, or search for a proof",
         .choices = {{"auto", Method::automatic}, {"all", Method::all}, {"search", Method::search}},
         .usual = "auto", .applies = {Format::game}, .page = "search.md#which-games"},
        {.name = "prove", .type = choice, .help = "How much a search proves",
         .choices = {{"outcome", Proof::outcome}, {"length", Proof::length}, {"moves", Proof::moves}},
         .usual = "outcome", .applies = {Format::game}, .page = "search.md#which-games"},
        {.name = "symmetry", .type = choice,
         .help = "Use the declared symmetries that are proved, all of them, or none",
         .choices = {{"auto", Symmetry::automatic}, {"trust", Symmetry::trust}, {"off", Symmetry::off}},
         .usual = "auto", .applies = {Format::game}, .page = "search.md#symmetry"},
        {.name = "explain", .help = "Show the worked solution"},
        {.name = "diagram", .type = output, .value = "FILE",
         .help = "Draw a picture into FILE.svg or FILE.dot",
         .choices = {{".svg", Picture::svg}, {".dot", Picture::dot}, {".gv", Picture::dot}},
         .page = "commands.md#pictures"},
        {.name = "report", .type = output, .value = "FILE",
         .help = "Write the question, answer and worked solution to FILE.html, .md or .tex",
         .choices = {{".html", Report::html}, {".htm", Report::html}, {".md", Report::markdown},
                     {".tex", Report::latex}},
         .page = "commands.md#reports"},
        {.name = "question-only", .help = "Leave the answer out of the report", .needs = {"report"},
         .page = "teaching.md#question-sheets"},
        {.name = "verify", .help = "Confirm the answer by independent code", .page = "verifying.md"},
        {.name = "json", .help = "Answer in JSON", .page = "commands.md#json"},
        {.name = "exact", .help = "Exact fractions, whatever they cost"},
        {.name = "approx", .help = "Decimals with a proved bound", .excludes = {"exact"}},
        {.name = "threads", .type = count, .value = "N",
         .help = "Use N threads, but no more than there are cores",
         .least = 1, .most = 1024, .usual = "every core"},
        {.name = "memory", .type = size, .value = "SIZE", .help = "Stop at SIZE, as in 512M or 4G",
         .least = 1 << 20, .most = std::uint64_t{1} << 60, .usual = "75% of RAM"},
    };
    return options;
}

/// A command's own options, then the shared ones with these names.
OptionList with_shared(OptionList own, std::initializer_list<std::string_view> names) {
    for (const Option& option : shared_options()) {
        const std::string_view name = option.name == "question-only" ? "report" : option.name;
        if (std::ranges::count(names, name) > 0) own.push_back(option);
    }
    return own;
}

Option stake_option() {
    return {.name = "stake", .type = amount, .value = "AMOUNT",
            .help = "The amount on the bet: 10, or a symbol such as x"};
}

Command::Words game_words(std::string_view help) {
    return {WordsType::game, "GAME", "GAME [name=value ...]", help};
}

constexpr std::string_view any_game =
    "A file, - for standard input, or a built-in example; then any name=value";

Command solve_command() {
    return {"solve", "Who wins, with what payoff, and how", game_words(any_game),
        with_shared({
            {.name = "all", .help = "Every extreme equilibrium of a matrix, or every pure one of a tree",
             .excludes = {"pure"}, .applies = {Format::matrix, Format::nfg, Format::tree, Format::efg},
             .page = "matrices.md#what-is-found"},
            {.name = "pure", .help = "Only the pure equilibria of a matrix",
             .applies = {Format::matrix, Format::nfg}},
            {.name = "concept", .type = choice, .value = "NAME",
             .help = "For a matrix nash, correlated, coarse, pareto, stackelberg, ess, bargaining or threat; "
                     "for coalitions shapley, banzhaf, core or nucleolus; for rules combinatorial",
             .choices = {{"nash", Concept::nash}, {"correlated", Concept::correlated},
                         {"coarse", Concept::coarse}, {"pareto", Concept::pareto},
                         {"stackelberg", Concept::stackelberg}, {"ess", Concept::ess},
                         {"bargaining", Concept::bargaining}, {"threat", Concept::threat},
                         {"shapley", Concept::shapley}, {"banzhaf", Concept::banzhaf},
                         {"core", Concept::core}, {"nucleolus", Concept::nucleolus},
                         {"combinatorial", Concept::combinatorial}},
             .applies = {Format::matrix, Format::nfg, Format::coop, Format::game}},
            {.name = "as", .type = text, .value = "PLAYER",
             .help = "Who leads in --concept stackelberg, or whose moves --only-best draws",
             .applies = {Format::matrix, Format::nfg, Format::game, Format::tree, Format::efg}},
            {.name = "disagreement", .type = text, .value = "A,B",
             .help = "What the players get if --concept bargaining fails", .usual = "their security levels",
             .applies = {Format::matrix, Format::nfg}, .page = "concepts.md#conventions"},
            {.name = "table", .type = output, .value = "[FILE.csv]",
             .help = "List every position of a rules game, or write that list or a sweep to a file",
             .choices = {{".csv"}}, .may_be_empty = true, .applies = {Format::game},
             .page = "exploring.md#the-table-of-positions"},
            {.name = "distribution", .help = "The chance of each payoff and each length, with best play",
             .applies = {Format::game}, .page = "exploring.md#distributions"},
            {.name = "alpha-beta", .help = "Trace alpha-beta pruning, and count its cuts",
             .applies = {Format::game, Format::tree, Format::efg}, .page = "teaching.md#alpha-beta"},
            {.name = "right-to-left", .help = "With --alpha-beta, take the last branch first",
             .needs = {"alpha-beta"}, .applies = {Format::game, Format::tree, Format::efg}},
            {.name = "depth", .type = count, .value = "N",
             .help = "Draw N moves deep; with --estimate, look so far ahead", .least = 1, .most = 10'000,
             .applies = {Format::game, Format::tree, Format::efg}, .page = "teaching.md#pictures"},
            {.name = "estimate", .type = text, .value = "EXPR",
             .help = "Guess the first player's payoff at that depth, and solve no further", .needs = {"depth"},
             .applies = {Format::game}, .page = "teaching.md#looking-ahead"},
            {.name = "only-best", .help = "Draw only the moves that the winner plays, against every reply",
             .applies = {Format::game, Format::tree, Format::efg}, .page = "teaching.md#pictures"},
            {.name = "save", .type = output, .value = "FILE",
             .help = "Save every position's value in FILE.solution, which then stands for the rules",
             .choices = {{".solution"}}, .applies = {Format::game}, .page = "saving.md"},
            {.name = "scratch", .type = text, .value = "DIR",
             .help = "Keep layers in the folder DIR, to pass --memory and to resume after a stop",
             .applies = {Format::game}, .page = "saving.md#the-disk"},
            {.name = "profile", .help = "Say how a rules game was run, and what slowed it",
             .applies = {Format::game}, .page = "performance.md#profiling"}},
            {"from", "comma", "names", "sheet", "rescale", "at", "after", "explain", "diagram", "report",
             "gap", "method", "prove", "symmetry", "verify", "json", "exact", "approx", "threads", "memory"}),
        {"solve tic-tac-toe", "solve last-marble red=10 blue=12 removed=4 --explain", "solve pim n=1..20",
         "solve pim --after 'take(2), take(1)'", "solve pim n=4 --diagram pim.svg",
         "solve battle-of-the-sexes --explain", "solve chicken --concept correlated",
         "solve partners --concept core", "solve kuhn", "solve coupon x=10 y=5",
         "solve two-ply --alpha-beta --explain"},
        answer_solve};
}

Command nim_command() {
    return {"nim", "Take-away games of any size",
        {WordsType::text, "HEAP", "[HEAP ...]",
         "Sizes such as 12 or 10^100; with none, the answer is the rule's pattern"},
        with_shared({
            {.name = "take", .type = text, .value = "AMOUNTS", .help = "What a move may take: 1,5,8 or 1..3",
             .usual = "any amount", .page = "heaps.md#asking"},
            {.name = "octal", .type = text, .value = "CODE", .help = "An octal game, such as 0.77"},
            {.name = "rule", .type = text, .value = "NAME",
             .help = "kayles, dawsons-chess, dawsons-kayles, officers, treblecross, grundy or squares",
             .choices = {{"kayles"}, {"dawsons-chess"}, {"dawsons-kayles"}, {"officers"}, {"treblecross"},
                         {"grundy"}, {"squares"}}},
            {.name = "misere", .help = "Whoever moves last loses"},
            {.name = "search", .type = count, .value = "N",
             .help = "Compute N heaps while looking for a period",
             .most = std::uint64_t{1} << 63},
            {.name = "up-to", .type = count, .value = "N", .help = "List the heaps from 0 to N",
             .most = std::uint64_t{1} << 63},
            {.name = "table", .type = output, .value = "FILE", .help = "Write that list to FILE.csv instead",
             .choices = {{".csv"}}, .may_be_empty = true, .needs = {"up-to"}},
            {.name = "play", .help = "Play against the solution",
             .excludes = {"stats", "up-to", "table", "explain", "diagram", "report", "verify", "json"},
             .page = "playing.md#play-against-the-solution"},
            {.name = "as", .type = text, .value = "PLAYER", .help = "With --play, your side: First or Second",
             .choices = {{"First"}, {"Second"}}, .usual = "First", .needs = {"play"}},
            {.name = "seed", .type = count, .value = "N",
             .help = "With --play; it has no effect, since heaps leave nothing to chance",
             .most = any_count, .needs = {"play"}},
            {.name = "stats", .help = "Count positions, branching factor and depth",
             .excludes = {"search", "up-to", "table", "explain", "diagram"}}},
            {"explain", "diagram", "report", "verify", "json", "threads", "memory"}),
        {"nim 1000 --take 1,5,8 --misere", "nim 3 4 5 --explain",
         "nim --rule kayles --up-to 100 --diagram kayles.svg"},
        answer_nim};
}

OptionList house_rules() {
    using Doubling = BlackjackRules::Doubling;
    using Surrender = BlackjackRules::Surrender;
    const std::vector<Choice> yes_or_no{{"yes", true}, {"no", false}};
    return {
        {.name = "soft17", .type = choice, .help = "What the dealer does on soft 17",
         .choices = {{"stand", false}, {"hit", true}}, .usual = "stand", .page = "casino.md#rules"},
        {.name = "double", .type = text, .value = "any|none|TOTALS",
         .help = "What may be doubled; totals are hard ones, as in 9..11 or 8,10..11",
         .choices = {{"any", Doubling::any}, {"9..11", Doubling::nine_to_eleven},
                     {"10..11", Doubling::ten_to_eleven}, {"none", Doubling::none}},
         .usual = "any"},
        {.name = "double-after-hit", .type = choice, .help = "Doubling on more than two cards",
         .choices = yes_or_no, .usual = "no"},
        {.name = "das", .type = choice,
         .help = "Doubling after a split", .choices = yes_or_no, .usual = "yes"},
        {.name = "split-hands", .type = count, .help = "The most hands that a pair can become",
         .choices = {{"4", 4}, {"3", 3}, {"2", 2}, {"1", 1}}, .least = 1, .most = 4, .usual = "4"},
        {.name = "resplit-aces", .type = choice, .help = "Splitting aces again", .choices = yes_or_no,
         .usual = "no"},
        {.name = "hit-split-aces", .type = choice, .help = "Drawing to split aces", .choices = yes_or_no,
         .usual = "no"},
        {.name = "surrender", .type = choice, .help = "Giving up half the stake, after the peek or before it",
         .choices = {{"none", Surrender::none}, {"late", Surrender::late}, {"early", Surrender::early}},
         .usual = "none"},
        {.name = "blackjack-pays", .type = text, .value = "ODDS",
         .help = "The odds on a blackjack, as in 6:5",
         .choices = {{"3:2"}, {"6:5"}}, .usual = "3:2"},
        {.name = "peek", .type = choice,
         .help = "Whether the dealer looks for a blackjack before the player acts",
         .choices = yes_or_no, .usual = "yes"},
        {.name = "charlie", .type = count, .value = "N", .help = "N cards without busting win",
         .least = 3, .most = 12}};
}

Command blackjack_command() {
    OptionList options{
        {.name = "hand", .type = text, .value = "CARDS",
         .help = "The player's cards, as in 10,7 or A,k; without it, the answer is a whole round",
         .page = "casino.md"},
        {.name = "dealer", .type = text, .value = "CARD", .help = "The dealer's face-up card"},
        {.name = "insurance", .help = "Ask about insurance against the dealer's ace"},
        {.name = "decks", .type = text, .value = "N|infinite",
         .help = "Decks in the shoe before the deal, up to 10,000; 1..8 or 2,6,infinite sweeps",
         .choices = {{"infinite"}}, .usual = "6"},
        {.name = "seen", .type = text, .value = "CARDS", .help = "Other cards that have left those decks"},
        {.name = "shoe", .type = text, .value = "CARDS",
         .help = "Exactly the cards not yet seen, the dealer's face-down one too; 8x3 repeats",
         .excludes = {"decks"}},
        {.name = "others-draw", .type = count, .value = "N", .help = "Other players take N cards first",
         .most = 1'000'000},
        stake_option(),
        {.name = "removal", .help = "What removing one card of each rank does to the value"},
        {.name = "distribution", .help = "The variance, and the chance of each payoff",
         .page = "casino.md#variance"},
        {.name = "dealer-table", .help = "How the dealer ends from each card"},
        {.name = "true-count", .type = text, .value = "T",
         .help = "Draw every further card as at this true count; -2..2 sweeps", .page = "casino.md#counting"},
        {.name = "index", .help = "The true counts at which the best move changes",
         .page = "casino.md#counting"},
        {.name = "tags", .type = text, .value = "hi-lo|LIST",
         .help = "What a counter adds for A, 2, ..., 10 (default: hi-lo)", .choices = {{"hi-lo"}}}};
    for (Option& rule : house_rules()) {
        rule.excludes = {"insurance"};  // That bet is settled before any of them matters.
        options.push_back(std::move(rule));
    }
    return {"blackjack", "A hand, a strategy chart, the house edge", {},
        with_shared(std::move(options),
                    {"explain", "diagram", "report", "verify", "json", "exact", "approx", "threads",
                     "memory"}),
        {"blackjack --hand 10,7 --dealer 10 --shoe 6,6,6,8,8 --stake 10",
         "blackjack --decks 6 --soft17 hit --diagram chart.svg",
         "blackjack --insurance --decks 1 --hand 10,10 --stake x",
         "blackjack --hand 10,6 --dealer 10 --index", "blackjack --decks 1..8"},
        answer_blackjack};
}

Command roulette_command() {
    using Wheel = Roulette::Wheel;
    return {"roulette", "What a bet is worth",
        {WordsType::text, "BET", "BET[=AMOUNT] ...",
         "red, black, odd, even, low, high, dozen:2, column:1, straight:17, split:17,20, street:4, "
         "corner:1,2,4,5, six-line:1, trio:0,1,2, basket, top-line, first-four, row or snake; "
         "several share one spin"},
        with_shared({
            {.name = "wheel", .type = choice,
             .help = "The French one returns half of an even-money stake on zero",
             .choices = {{"american", Wheel::american}, {"european", Wheel::european},
                         {"french", Wheel::french}, {"triple-zero", Wheel::triple_zero}},
             .usual = "american", .page = "casino.md#roulette"},
            {.name = "en-prison", .type = choice,
             .help = "A zero holds even-money stakes for another spin, where a zero loses or keeps them",
             .choices = {{"lose", Roulette::Prison::lose}, {"stay", Roulette::Prison::stay}}},
            stake_option(),
            {.name = "bonus", .type = amount, .value = "AMOUNT", .help = "Paid on top when the bet wins"}},
            {"explain", "diagram", "report", "verify", "json", "exact"}),
        {"roulette black --stake x --bonus y", "roulette split:17,20 --wheel european --explain",
         "roulette red=10 column:3=5"},
        answer_roulette};
}

Command stats_command() {
    return {"stats", "Positions, branching factor and depth", game_words(any_game),
        with_shared({}, {"from", "rescale", "at", "after", "symmetry", "report",
                         "verify", "json", "threads", "memory"}),
        {"stats pim-colours", "stats connect-four columns=4 rows=4 --json"},
        answer_stats};
}

Command play_command() {
    return {"play", "Play against the solution",
        game_words("Rules or a tree, as a file or a built-in example; then any name=value"),
        with_shared({
            {.name = "as", .type = text, .value = "PLAYER", .help = "The player whose moves you make",
             .usual = "the first", .page = "playing.md#play-against-the-solution"},
            {.name = "seed", .type = count, .value = "N",
             .help = "Fix chance and mixed strategies, so that a game can be repeated", .most = any_count}},
            {"from", "rescale", "at", "after", "gap", "method", "prove", "symmetry",
             "exact", "approx", "threads", "memory"}),
        {"play tic-tac-toe", "play pim n=21 --as Min", "play kuhn-poker --seed 7"},
        answer_play};
}

Command check_command() {
    return {"check", "Grade a strategy",
        game_words("Rules, a matrix or a tree, as a file or a built-in example; then any name=value"),
        with_shared({
            {.name = "strategy", .type = input, .value = "MIX|FILE|RULE",
             .help = "For a matrix, 1/2,1/2 for the row player or '1/2,1/2; 1/3,2/3' for everyone; "
                     "for a tree, a JSON file shaped like the 'strategies' of solve --json; "
                     "for rules, an expression such as 'roll if points < 20 else hold'",
             .page = "playing.md#grade-a-strategy"},
            {.name = "rescale",
             .help = "Divide the strategy's and the tree's probabilities by their sum, where that is within "
                     "1e-6 of 1"}},
            {"from", "comma", "names", "sheet", "at", "after", "symmetry",
             "explain", "report", "verify", "json", "threads", "memory"}),
        {"check battle-of-the-sexes --strategy '3/5,2/5; 2/5,3/5'",
         "check pim --strategy 'take(marbles % 4) or take(1)'",
         "check kuhn-poker --strategy mine.json --explain"},
        answer_check};
}

Command convert_command() {
    return {"convert", "Write a game in another file format",
        {WordsType::game, "FILES", "IN OUT [name=value ...]",
         "The game to read, and the .csv, .nfg, .tree or .efg file to write"},
        with_shared({}, {"from", "comma", "names", "sheet", "rescale", "at", "after", "memory"}),
        {"convert battle-of-the-sexes battle.nfg", "convert kuhn-poker kuhn.efg", "convert entry entry.csv",
         "convert pim pim.tree n=5"},
        answer_convert};
}

Command examples_command() {
    return {"examples", "List the built-in games, or print one",
        {WordsType::example, "NAME", "[NAME]", "The example to print"},
        with_shared({}, {"json"}),
        {"examples", "examples pim > my.game"},
        answer_examples};
}

// clang-format on

}  // namespace

const std::vector<Command>& commands() {
    static const std::vector<Command> all{solve_command(),    nim_command(),     blackjack_command(),
                                          roulette_command(), stats_command(),   play_command(),
                                          check_command(),    convert_command(), examples_command()};
    return all;
}

Strings Option::choice_names() const {
    Strings names;
    for (const Choice& each : choices) {
        const bool is_first = &*std::ranges::find(choices, each.meaning, &Choice::meaning) == &each;
        if (is_first || type == Type::text) names.emplace_back(each.name);
    }
    return names;
}

std::string Option::value_name() const {
    return value.empty() ? join(choice_names(), "|") : std::string(value);
}

std::string Option::usage() const {
    return fmt::format("--{}{}{}", name, type == Type::flag ? "" : " ", value_name());
}

std::string Option::meaning() const {
    return usual.empty() ? std::string(help) : fmt::format("{} (default: {})", help, usual);
}

}  // namespace whowins::commands
