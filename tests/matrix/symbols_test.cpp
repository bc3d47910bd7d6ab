// A table with symbols says of any amounts what the table with those amounts says.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "formats/tree_amounts.hpp"
#include "support/games.hpp"

namespace whowins::testing {
namespace {

using ::testing::HasSubstr;

Rational amount_at(const Number& formula, const Fractions& amounts) {
    Rational sum = formula.constant();
    for (const auto& [symbol, coefficient] : formula.terms())
        sum += coefficient * amounts[symbol == "x" ? 0 : 1];
    return sum;
}

bool holds_at(const Facts& when, const Fractions& amounts) {
    const std::string text = replace_all(when.as<std::string>(), " and ", "&");
    const auto side = [&](std::string_view part) {
        return amount_at(formats::read_amount(Source("", std::string(part))), amounts);
    };
    return text == "always" || std::ranges::all_of(split(text, '&'), [&](std::string_view part) {
               const std::size_t sign = part.find_first_of("<>");
               const Rational lead =
                   (part[sign] == '>' ? 1 : -1) * (side(part.substr(0, sign)) - side(part.substr(sign + 2)));
               return lead > 0 || (lead == 0 && part[sign + 1] == '=');
           });
}

std::string random_table(std::size_t size, bool has_pairs, std::mt19937& random) {
    const Strings formulas{"x", "y", "x - y", "2 - x", "(x + y)/2", "2y - 1", "0", "1", "2", "0", "1"};
    const auto draw = [&] { return formulas[random() % formulas.size()]; };
    std::string text = "symbols x, y\n";
    for (std::size_t cell = 0; cell < size * size; ++cell) {
        const std::string own = cell == 0 ? "x" : draw();
        text +=
            (has_pairs ? fmt::format("({}, {})", own, draw()) : own) + ((cell + 1) % size == 0 ? "\n" : "\t");
    }
    return text;
}

std::set<std::vector<Fractions>> profiles_in(const Facts& equilibria) {
    std::set<std::vector<Fractions>> profiles;
    for (const Facts& entry : list_of(equilibria)) profiles.insert(table_of(entry["strategies"]));
    return profiles;
}

Fractions mix_at(const Facts& odds, const Fractions& amounts) {
    const Rational first = amount_at(list_of(odds)[0].as<Number>(), amounts);
    const Rational second = amount_at(list_of(odds)[1].as<Number>(), amounts);
    return {first / (first + second), second / (first + second)};
}

Answer solved_at(const std::string& text, const Fractions& amounts, const Options& options) {
    return solve({"game.tsv", text, {{"x", amounts[0].text()}, {"y", amounts[1].text()}}}, options).answer();
}

const Facts& case_at(const Answer& answer, const Fractions& amounts) {
    const auto holds = [&](const Facts& found) { return holds_at(found["when"], amounts); };
    EXPECT_EQ(std::ranges::count_if(list_of(answer.facts["cases"]), holds), 1);
    return *std::ranges::find_if(list_of(answer.facts["cases"]), holds);
}

// No border of these tables passes through such a point.
Fractions inner_amounts(std::mt19937& random) {
    return {Rational(1, 101) + Rational(random() % 16, 4), Rational(1, 997) + Rational(random() % 16, 4)};
}

TEST(Symbols, ConditionsHoldOnBordersAndCasesBetweenThem) {
    std::mt19937 random(1);
    for (unsigned round = 0; round < 16; ++round) {
        const std::size_t size = round % 4 == 0 ? 3 : 2;
        const std::string text = random_table(size, true, random);
        const Answer answer = solved({"game.tsv", text}, {});
        for (int sample = 0; sample < 12; ++sample) {
            const Fractions border{Rational(1 + random() % 4, 2), Rational(1 + random() % 4, 2)};
            std::set<std::vector<Fractions>> pure;
            for (const Facts& condition : list_of(answer.facts["conditions"])) {
                const auto own = [&](std::size_t player) {
                    return pure_mix(size, list_of(condition["cell"])[player].as<std::int64_t>() - 1);
                };
                if (holds_at(condition["when"], border)) pure.insert({own(0), own(1)});
            }
            EXPECT_EQ(
                pure,
                profiles_in(solved_at(text, border, {.equilibria = Equilibria::pure}).facts["equilibria"]))
                << text;

            const Fractions inner = inner_amounts(random);
            const Facts& found = case_at(answer, inner);
            std::set<std::vector<Fractions>> stated = profiles_in(found["equilibria"]);
            if (found.has("mixed"))
                stated.insert(
                    {mix_at(list_of(found["mixed"])[0], inner), mix_at(list_of(found["mixed"])[1], inner)});
            const Equilibria wanted = found.has("mixed") ? Equilibria::all : Equilibria::pure;
            EXPECT_EQ(stated, profiles_in(solved_at(text, inner, {.equilibria = wanted}).facts["equilibria"]))
                << text;
        }
    }
}

TEST(Symbols, StableMixesAreThoseAtAnyAmountsOfTheCase) {
    std::mt19937 random(2);
    for (unsigned round = 0; round < 30; ++round) {
        const std::string text = random_table(2, false, random);
        const Answer answer = solved({"game.tsv", text}, asking_for(Concept::ess));
        for (int sample = 0; sample < 6; ++sample) {
            const Fractions inner = inner_amounts(random);
            std::vector<Fractions> stated;
            for (const Facts& odds : list_of(case_at(answer, inner)["ess"]))
                stated.push_back(mix_at(odds, inner));
            EXPECT_EQ(stated, table_of(solved_at(text, inner, asking_for(Concept::ess)).facts["ess"]))
                << text;
        }
    }
}

TEST(Symbols, AConditionMayHoldAtOneAmountAlone) {
    const Answer answer = solved({"game.txt", "symbols x\n(x, 2) (0, x)\n(2, 0) (1, 1)"}, {});
    EXPECT_EQ(list_of(answer.facts["conditions"])[0]["when"].as<std::string>(), "x >= 2 and x <= 2");
}

TEST(Symbols, HaveTheirLimits) {
    std::string tall = "symbols x\n";
    std::string varied = "symbols a, b, c, d, e, f\n";
    for (int row = 0; row < 9; ++row) tall += "(x, 1)\t(1, x)\n";
    for (const char symbol : std::string("abcdef")) varied += fmt::format("({}, 1)\t(1, 0)\n", symbol);
    EXPECT_THAT(refusal_of({"game.tsv", tall}), HasSubstr("8 × 8"));
    EXPECT_THAT(refusal_of({"game.tsv", varied}), HasSubstr("200 cases"));
    EXPECT_EQ(refusal_of({"game.tsv", tall, {{"x", "2"}}}), "");
    EXPECT_THAT(refusal_of({"game.tsv", tall, {{"y", "2"}}}), HasSubstr("no symbol 'y'"));
}

}  // namespace
}  // namespace whowins::testing
