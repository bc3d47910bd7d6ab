// Writes random, well-typed rules. Every move burns fuel, so no position repeats.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace whowins::testing {

/// A grammar of patterns, in which `$` and a letter stand for a random part; see `part`.
class RandomRules {
public:
    explicit RandomRules(std::uint64_t seed) : random_(seed) {}

    std::string write() {
        text_ =
            pick({"players A\n", "players A, B\n", "players A, B\n", "players A, B\n", "players A, B, C\n"});
        if (earnings_ && text_ == "players A, B\n" && one_in(2)) text_ += "zero sum\n";
        alone_ = text_ == "players A\n";
        text_ += fill(
            "enum Colour: red, green, blue\n"
            "const table = [$k, $k, -$k, $k]\n"
            "const ragged = [[$k], [$k, $k, $k], [$k, $k]]\n"
            "const pairs = [[0, $k], [2, $k], [1, $k]]\n"
            "state x: 0..5 = $k\n"
            "state y: -3..3 = -1\n"
            "state flag: bool = false\n"
            "state colour: Colour = green\n"
            "state row: [3] 0..2 = [0, 2, 1]\n"
            "state grid: [2][2] 0..1 = 0\n"
            "state score: [players] 0..3 = 0\n"
            "state owner: [2] player = none\n");
        text_ += pick({"state fuel: 0..3 = 3\n", "state fuel: 0..4 = 4\n", "state fuel: 0..5 = 5\n"});
        if (wide_) text_ += "state wide: [2] -2 ** 40..2 ** 40 = [3, -70000]\n";
        write_functions();
        if (one_in(6))
            text_ += fill(pick({"setup: x = random(0..2)\n", "setup: y = 2; flag = true\n",
                                "setup: fuel = random(1..3)\n"}));
        for (std::size_t move = 0, moves = 1 + below(3); move < moves; ++move) write_move(move);
        line(0, "stuck:");
        if (one_in(2))
            line(1, "if fuel > 0 and $b:\n        fuel -= 1\n    else:\n        $E");
        else
            line(1, "if $b: $e\n    $E");
        return text_;
    }

private:
    using Patterns = std::initializer_list<std::string_view>;

    // Not a standard distribution, whose results differ between libraries.
    std::size_t below(std::size_t bound) { return random_() % bound; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    std::string_view pick(Patterns patterns) { return patterns.begin()[below(patterns.size())]; }

    std::string fill(std::string_view pattern, int depth = 2) {
        std::string text;
        for (std::size_t at = 0; at < pattern.size(); ++at) {
            if (pattern[at] == '$')
                text += fill(part(pattern[++at], depth), depth - 1);
            else
                text += pattern[at];
        }
        return text;
    }

    std::string_view part(char kind, int depth) {
        const bool leaf = depth <= 0 || one_in(4);
        switch (kind) {
            case 'k': return pick({"0", "1", "1", "2", "2", "3", "4", "5"});
            case 'i': return leaf ? whole_leaf() : whole();
            case 'b':
                return leaf ? pick({"flag", "x > $k", "y < 0", "colour == red", "owner[0] == me"}) : truth();
            case 'l': return leaf ? pick({"row", "table", "ragged[x % 3]", "grid[x % 2]"}) : list();
            case 'r': return pick({"0..2", "1..$i % 4", "y..1", "$l", "[j for j in 0..3 if j != $i]"});
            case 'f':
                return pick({"($i / 3)", "($i / (1 + abs($i)))", "(0.25 * $i - 1/7)", "((x / 2) ** 2)"});
            case 'p': return named_ && one_in(3) ? "A" : pick({"me", "other", "(me if $b else other)"});
            case 'e': return earnings_ ? "end" : pick({"win", "lose", "win($p)", "lose($p)", "$E"});
            default: return earnings_ ? "earn($i); end" : alone_ ? "lose" : pick({"draw", "lose", "win"});
        }
    }

    std::string_view whole_leaf() {
        if (!locals_.empty() && one_in(2)) return locals_[below(locals_.size())];
        if (wide_ && one_in(6)) return pick({"(wide[0] % 1000)", "(wide[1] >> 33)"});
        return pick(
            {"$k", "$k", "x", "x", "y", "fuel", "row[1]", "score[me]", "score[other]", "table[colour]"});
    }

    std::string_view whole() {
        if (risky_ && one_in(12))
            return pick(
                {"(7 // $i)", "table[$i]", "($i << 61)", "($i ** y)", "(x % $i)", "min([j for j in 1..x])"});
        if (can_call_ && one_in(8)) return pick({"find($i)", "blend($i, $i)"});
        // Each width of SIMD lane has an edge to cross.
        if (one_in(8))
            return pick({"($i * 50 % 7)", "($i * 13000 // 9001)", "(($i << 30) % 11)", "(($i + 126) // 64)"});
        return pick({"($i + $i)",
                     "($i - $i)",
                     "($i * $i)",
                     "(-$i)",
                     "($i // 2)",
                     "($i // -3)",
                     "($i % 3)",
                     "($i % -4)",
                     "($i // (1 + abs($i)))",
                     "($i % (x + 1))",
                     "($i ** 2)",
                     "(2 ** ($i % 5))",
                     "($i << x)",
                     "($i >> ($i % 3))",
                     "($i & $i)",
                     "($i | $i)",
                     "(y ^ $i)",
                     "abs($i)",
                     "min($i, $i)",
                     "max($i, $i, $i)",
                     "gcd($i, $i)",
                     "($i if $b else $i)",
                     "(($b) + $i)",
                     "row[$i % 3]",
                     "grid[$i % 2][$i % 2]",
                     "score[$p]",
                     "sum($l)",
                     "len($l)",
                     "max($l)",
                     "min($l)",
                     "sorted($l)[0]",
                     "reversed($l)[0]",
                     "sum(score)",
                     "sum(j * $i for j in $r)",
                     "len([j for j in $r if j > $i])",
                     "sum(u * v for u, v in pairs if u != $i)",
                     "sum(j + h for j in 0..2 for h in j..$i % 3)"});
    }

    std::string_view truth() {
        return pick({"$i < $i", "$i == $i", "$i != $i", "$i >= $i", "$i <= $i < $i", "($b and $b)",
                     "($b or $b)", "(not $b)", "$i in $l", "$i not in $r", "$f < $f", "$f == $i", "$l == $l",
                     "any(j == $i for j in $r)", "all(j < $i for j in $r)", "owner[$i % 2] == $p",
                     "none in owner", "(x != 0 and 6 // x > $i)", "(0 <= y < 3 and row[y] > 0)"});
    }

    std::string_view list() {
        return pick({"[$i, $i]", "[$i, $i, $i]", "[j + $i for j in 0..2]", "[j * j for j in 0..$i % 3]",
                     "sorted($l)", "reversed($l)", "($l if $b else $l)", "ragged[$i % 3]"});
    }

    std::string_view action() {
        // Draws multiply outcomes, so a move has few and none in a loop.
        if (draws_left_ > 0 && loops_ == 0 && one_in(3)) {
            --draws_left_;
            return pick({"x = random(0..$i % 3)", "x = random($l) % 6", "flag = chance(1/3)",
                         "if chance(x / 5): y = $i % 4", "y = weighted([1, x, 2])",
                         "x = weighted([1/2, x / 3])", "x = sum(dice(2, 2))", "y = dice(2, 3)[0]",
                         "colour = random(Colour)", "owner[0] = random(players)", "flag = $b and chance(0.5)",
                         "for t in 1..x % 3:\n@    if chance(t / (x + 2)): row[t] = 0"});
        }
        if (risky_ && one_in(12)) return pick({"x += 1", "y = $i", "row[x] = 1", "score[owner[0]] = 1"});
        if (earnings_ && one_in(4)) return pick({"earn($i)", "earn($f)", "earn($p, $i)"});
        if (wide_ && one_in(4)) return "wide[$i % 2] = (wide[0] * 1000003 + $i) % 2 ** 40 - 2 ** 39";
        if (can_act_ && one_in(8)) return "act($i)";
        return pick({"x = $i % 6", "x = (x + $i) % 6", "y = max(-3, min(3, $i))", "flag = $b",
                     "row[$i % 3] = $i % 3", "row = sorted(row)", "row = [$i % 3, row[0], row[1]]",
                     "row[0], row[x % 3] = row[x % 3], row[0]", "grid[$i % 2][$i % 2] = $i & 1",
                     "grid[x % 2] = reversed(grid[0])", "score[$p] = $i % 4", "owner[$i % 2] = $p",
                     "colour = Colour[$i % 3]", "x += 9; x *= 2; x = x % 6", "if $b: again", "next($p)",
                     "if $b and fuel < 3: $e", "if owner[1] != none: next(owner[1])"});
    }

    /// In a pattern of several lines, `@` is the indentation.
    void line(int indent, std::string_view pattern) {
        const std::string margin(4 * static_cast<std::size_t>(indent), ' ');
        text_ += margin;
        for (const char letter : fill(pattern, 3)) text_ += letter == '@' ? margin : std::string(1, letter);
        text_ += '\n';
    }

    void write_block(int indent) {
        const std::size_t outer_locals = locals_.size();
        for (std::size_t count = 1 + below(indent == 1 ? 4 : 2); count > 0; --count) write_statement(indent);
        locals_.resize(outer_locals);
    }

    void write_statement(int indent) {
        const std::string name = "v" + std::to_string(++names_);
        const std::size_t kind = below(indent < 3 ? 10 : 30);
        if (kind == 0) {
            line(indent, "let " + name + " = $i");
            locals_.push_back(name);
        } else if (kind == 1) {
            line(indent, "if $b:");
            write_block(indent + 1);
            for (const char* branch : {"elif $b:", "else:"}) {
                if (one_in(2)) continue;
                line(indent, branch);
                write_block(indent + 1);
            }
        } else if (kind == 2) {
            line(indent, one_in(2)
                             ? "for " + name + " in $r:"
                             : "let " + name + " = $i % 4\n@while " + name + " > 0:\n@    " + name + " -= 1");
            locals_.push_back(name);
            ++loops_;
            if (one_in(2)) line(indent + 1, pick({"if $b: break", "if $b: continue"}));
            write_block(indent + 1);
            if (one_in(4)) line(indent + 1, "if $b: break");
            --loops_;
            locals_.pop_back();
        } else {
            line(indent, action());
        }
    }

    void write_functions() {
        locals_ = {"n"};
        line(0, "def find(n):\n    for t in $r:\n        if t == n or $b: return t\n    return $i");
        line(0, "def blend(n, m):\n    if $b: return m\n    n += $i\n    return n - m");
        can_call_ = true;
        line(0, "def act(n):\n    if $b: return");
        write_block(1);
        can_act_ = true;
        locals_.clear();
    }

    void write_move(std::size_t number) {
        std::string head = "move m" + std::to_string(number);
        const std::size_t arguments = below(3);
        if (arguments == 1) head += fill(pick({"(a in 0..2)", "(a in 0..$i % 3)", "(a in ragged[x % 3])"}));
        if (arguments == 2) head += pick({"(a in 0..1, b in a..1)", "(a in 0..x % 2, b in [a, 3])"});
        if (arguments >= 1) locals_.emplace_back("a");
        if (arguments == 2) locals_.emplace_back("b");
        line(0, head + (number == 0 || one_in(2) ? " if fuel > 0:" : " if fuel > 0 and $b:"));
        line(1, "fuel -= 1");
        draws_left_ = lucky_ ? 1 + static_cast<int>(number == 0) : 0;
        write_block(1);
        if (one_in(2)) line(1, "if fuel == 0 and $b: $e");
        locals_.clear();
    }

    std::mt19937_64 random_;
    const bool earnings_ = one_in(2);
    const bool lucky_ = one_in(2);
    const bool wide_ = one_in(4);
    const bool risky_ = one_in(4);  // May fail at run time.
    const bool named_ = one_in(4);  // May name a player, which rules out mirroring.
    bool alone_ = false;
    bool can_call_ = false;
    bool can_act_ = false;
    int draws_left_ = 0;
    int loops_ = 0;
    int names_ = 0;
    std::vector<std::string> locals_;
    std::string text_;
};

}  // namespace whowins::testing
