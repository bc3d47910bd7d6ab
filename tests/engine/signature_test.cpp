// One checksum of everything that the engine must keep: the counts of `stats`, and at each reachable position
// the exact value of every move, its distance from the end, and the move played. It leaves out what a new
// method may change: the method's name, how many positions are stored, and the digits of bounded values.
// A commit that moves the signature says why.
#include <gtest/gtest.h>

#include <set>

#include "support/paths.hpp"

namespace whowins::testing {
namespace {

constexpr std::uint64_t signature = 0x946f2666f703a005;

std::vector<GameFile> signature_games() {
    return {
        // Forced results, without cycles and with them.
        load("pim", {{"n", "40"}}),
        load("wythoff"),
        load("hexapawn"),
        load("sos", {{"n", "5"}}),
        load("cat-and-mouse"),
        load("mu-torere"),
        load("rook-ending", {{"size", "3"}}),
        // Earnings without chance.
        load("coin-row"),
        load("kalah", {{"pits", "2"}, {"seeds", "3"}}),
        load("river-crossing"),
        load("sliding-puzzle"),
        // Chance without cycles.
        load("last-marble", {{"red", "9"}, {"blue", "8"}, {"removed", "3"}}),
        load("secretary"),
        load("shut-the-box", {{"tiles", "5"}}),
        load("twenty-forty-eight"),
        {"small-yahtzee.game", R"(players A
state open: [3] bool = true
state shown: [3] 0..3 = 0
state rolls: 0..2 = 2
move roll if sum(shown) < 3:
    for face in dice(3 - sum(shown), 3): shown[face - 1] += 1
    rolls -= 1
move keep(a in 0..shown[0], b in 0..shown[1], c in 0..shown[2]) if rolls > 0 and a + b + c < 3 == sum(shown):
    shown = [a, b, c]
move score(box in 0..2) if open[box] and sum(shown) == 3:
    earn((box + 1) * shown[box])
    open[box] = false
    shown = [0] * 3
    rolls = 2
    if not any(open): end
)"},
        // Chance with cycles.
        load("craps"),
        load("gamblers-ruin"),
        load("pig", {{"goal", "8"}}),
        load("ur", {{"pieces", "1"}}),
        // Three or more players, with ties.
        load("pirates"),
        load("three-species"),
        load("truel"),
        // Two players with earnings of their own, a start that chance picks, and moves that change nothing.
        {"berries.game", R"(players A, B
state bushes: [2] 0..6 = 6
setup: bushes[0] = random(4..6)
move pick(bush in 0..1, most in 1..2) if bushes[bush] >= most:
    if chance(most / 4):
        again
    else:
        bushes[bush] -= most
        earn(most + bush)
stuck: end
)"},
    };
}

/// FNV-1a, which is spelled out so that no change to the product's hashes can move the signature.
class Checksum {
public:
    void add(std::string_view text) {
        for (const char letter : text) sum = (sum ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        sum = (sum ^ '\n') * 0x100000001b3;
    }

    std::uint64_t sum = 0xcbf29ce484222325;
};

std::uint64_t checksum_on(const Path& path, const GameFile& file) {
    Checksum checksum;
    for (const std::string& fact : measure_on(path, file).facts) checksum.add(fact);

    Watch watch({.threads = path.threads});
    const turns::Analysis analysis(read_rules(file, watch), Precision::exact, watch, path.tuning);
    checksum.add(spell(analysis.value(analysis.start())));
    std::vector<Key> waiting;
    std::set<Key> seen;
    const auto reach = [&](const std::vector<Outcome<Key>>& outcomes) {
        for (const Outcome<Key>& outcome : outcomes) {
            if (!outcome.ending && seen.insert(outcome.next).second) waiting.push_back(outcome.next);
        }
    };
    reach(analysis.start());
    for (std::size_t next = 0; next < waiting.size(); ++next) {
        const turns::Choice choice = analysis.choice(waiting[next]);
        checksum.add(analysis.game().describe(waiting[next]));
        checksum.add(fmt::format("{} plays {}", choice.mover, choice.played_move().name));
        for (std::size_t move = 0; move < choice.options.size(); ++move) {
            const turns::Choice::Option& option = choice.options[move];
            checksum.add(spell(option.value));
            if (option.distance) checksum.add(std::to_string(*option.distance));
            reach(choice.turn.moves[move].outcomes);
        }
    }
    return checksum.sum;
}

TEST(Signature, IsTheSameOnEveryPathAndHasNotMoved) {
    Checksum whole;
    for (const GameFile& file : signature_games()) {
        const std::uint64_t plain = checksum_on(plain_path, file);
        whole.add(std::to_string(plain));
        for (const Path& path : tuned_paths)
            EXPECT_EQ(checksum_on(path, file), plain) << file.name << " on the path '" << path.name << "'";
    }
    EXPECT_EQ(whole.sum, signature);
}

}  // namespace
}  // namespace whowins::testing
