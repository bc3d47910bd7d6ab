// Random rules for two players, with every way of hiding and showing things.
#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <random>
#include <string>

namespace whowins::testing {

class RandomSecrets {
public:
    explicit RandomSecrets(std::uint64_t seed) : random_(seed) {}

    std::string write(int stages) {
        std::string text = "zero sum\nconst pay = [0";
        for (int at = 1; at < 24; ++at) text += fmt::format(", {}", below(13) - 6);
        text += "]\nsecret card: [players] 0..1 = 0\nsecret pot: 0..2 = 0 seen by " +
                one_of({"none", "First", "Second"});
        text += fmt::format("\nstate lamp: 0..1 = 0\nstate stage: 0..{} = 0\nstuck: stage += 1\n", stages);
        text += "setup:\n    card[First] = " + one_of({"0", "random(0..1)", "weighted([1, 2])"});
        text +=
            "\n    card[Second] = " + one_of({"1", "random(0..1)", "weighted([1 + 2 * card[First], 2])"}) +
            "\n";
        for (int stage = 0; stage < stages; ++stage) text += move(stage, stage + 1 == stages);
        return text;
    }

private:
    int below(unsigned count) { return static_cast<int>(random_() % count); }
    std::string one_of(std::initializer_list<const char*> options) {
        return options.begin()[below(options.size())];
    }

    std::string move(int stage, bool is_last) {
        const bool is_joint = below(4) == 0;
        const char* chosen = is_joint ? "(a[First] + 2 * a[Second])" : "a";
        std::string text = one_of({"", "", "secret "}) + (is_joint ? "together " : "");
        text += fmt::format("move act{0}(a in 0..{1}) if stage == {0}", stage,
                            one_of({"1", "1", "1", "1 + card[me]", "card[me]"}));
        text += !is_joint && !is_last && below(6) == 0 ? " and card[me] == 1:\n" : ":\n";
        text += fmt::format("    let x = {} + pot\n", chosen);
        for (int count = 1 + below(2); count > 0; --count) {
            text += "    " +
                    one_of({"pot = x % 3", "pot = x % 3", "lamp = (x + card[First]) % 2",
                            "reveal(First, x > card[Second])", "reveal(pot == 1)",
                            "if x == 1: reveal(1)\n    else: reveal(Second, 1)", "earn(First, pay[x + lamp])",
                            "card[Second] = weighted([1 + x, 1])", "discount(1 / (1 + x))",
                            "if x == 1: next(First)", "if x == 2 and chance(1/3): end", "pass"});
            text += "\n";
        }
        return text +
               (is_last
                    ? "    earn(First, pay[(x + 3 * card[First] + 6 * card[Second] + 12 * lamp) % 24]); end\n"
                    : "    stage += 1\n");
    }

    std::mt19937_64 random_;
};

}  // namespace whowins::testing
