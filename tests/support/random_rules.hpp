// Writes random, well-typed rules. Each game has a clock that most moves run down, which keeps it small.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/rules_game.hpp"

namespace whowins::testing {

enum class Cycles : std::uint8_t {
    never,   ///< No position can repeat.
    likely,  ///< Some moves leave the clock alone, or wind it back.
};

/// A grammar of patterns, in which `$` and a letter stand for a random part; see `part`.
class RandomRules {
public:
    explicit RandomRules(std::uint64_t seed, Cycles cycles = Cycles::never)
        : random_(seed), cyclic_(cycles == Cycles::likely) {}

    /// The clock is as long as leaves the game small enough for a test.
    std::string write() {
        const std::string head = write_all_but_the_clock();
        std::string chosen;
        for (const int ticks : {2, 3, 4, 6, 10, 20}) {
            std::string rules = head + clock(ticks) + text_;
            const double share = share_of_room(rules);
            if (share <= 1) chosen = std::move(rules);
            if (share > 0.5) break;
        }
        return chosen.empty() ? RandomRules(random_(), cyclic_ ? Cycles::likely : Cycles::never).write()
                              : chosen;
    }

private:
    using Patterns = std::initializer_list<std::string_view>;

    /// How much the game takes of the positions or outcomes allowed. One that fails in play counts as full.
    [[nodiscard]] double share_of_room(const std::string& rules) const {
        // Exact values in a cycle cost far more than its size.
        const double most_positions = cyclic_ ? 800 : 2500;
        const double most_outcomes = 4 * most_positions;
        Watch watch;
        const rules::RulesGame game(rules::compile(std::make_shared<Source>("random.game", rules), {}, watch),
                                    watch);
        std::set<Key> seen;
        std::vector<Key> waiting;
        double outcomes = 0;
        const auto reach = [&](const std::vector<Outcome<Key>>& reached) {
            for (const Outcome<Key>& outcome : reached) {
                if (!outcome.ending && seen.insert(outcome.next).second) waiting.push_back(outcome.next);
                ++outcomes;
            }
        };
        const auto share = [&] {
            return std::max(static_cast<double>(seen.size()) / most_positions, outcomes / most_outcomes);
        };
        try {
            reach(game.start());
            for (std::size_t next = 0; next < waiting.size() && share() <= 1; ++next) {
                for (const auto& move : game.turn(waiting[next], false).moves) reach(move.outcomes);
            }
        } catch (const Error&) {
            return 1;
        }
        return share();
    }

    std::string write_all_but_the_clock() {
        std::string head = std::string(pick({"players A\n", "players A, B\n", "players A, B\n",
                                             "players A, B\n", "players A, B, C\n", "players A, B, C\n"}));
        const bool two = head == "players A, B\n";
        alone_ = head == "players A\n";
        opposed_ = two && (!earnings_ || !one_in(3));
        if (earnings_ && opposed_) head += "zero sum\n";
        head += constants();
        head += variables();
        write_functions();
        if (one_in(6)) line(0, pick({"setup: x = random(0..2)", "setup: x = 4; flag = true"}));
        for (std::size_t move = 0, moves = 1 + below(3); move < moves; ++move) write_move(move);
        if (one_in(cyclic_ ? 5 : 3)) write_narrow_moves();
        if (one_in(6)) write_wide_move();
        if (cyclic_) write_cycling_move();
        write_stuck();
        return head;
    }

    /// What a move uses up. Each asks something else of the rank that orders the positions.
    enum class Clock : std::uint8_t {
        fuel,     ///< One unit a move.
        uneven,   ///< One or two.
        pips,     ///< Pieces advance along a track, so only a weight for each cell tells how far they are.
        refilled  ///< Fuel that is topped up once when it runs low, which breaks a rank guessed early.
    };

    // Not a standard distribution, whose results differ between libraries.
    std::size_t below(std::size_t bound) { return random_() % bound; }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    std::string_view pick(Patterns patterns) { return patterns.begin()[below(patterns.size())]; }
    std::string_view pick(const std::vector<std::string>& names) { return names[below(names.size())]; }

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

    /// In a pattern of several lines, `@` is the indentation. `#` is `name`, or else a new one.
    void line(int indent, std::string_view pattern, std::string name = {}) {
        const std::string margin(4 * static_cast<std::size_t>(indent), ' ');
        if (name.empty()) name = new_name();
        text_ += margin;
        for (const char letter : fill(pattern, 3))
            text_ += letter == '@' ? margin : letter == '#' ? name : std::string(1, letter);
        text_ += '\n';
    }

    std::string new_name() { return "v" + std::to_string(++names_); }

    // Declarations

    std::string constants() {
        return fill(
            "enum Colour: red, green, blue\n"
            "const table = [$k, $k, -$k, $k]\n"
            "const ragged = [[$k], [$k, $k, $k], [$k, $k]]\n"
            "const pairs = [[0, $k], [2, $k], [1, $k]]\n"
            "const long = [(7 * j * j + $k) % 1009 - 9 for j in 0..299]\n"
            "const spots = [[j % 7, j * $k % 5 - 2] for j in 0..39]\n");
    }

    /// A compact game has constants in place of most variables, so that it fills much of its ranges.
    std::string variables() {
        std::string text = fill("state x: 0..5 = $k\nstate flag: bool = false\n");
        const auto declare = [&](const std::string& name, const std::string& type, const std::string& first,
                                 double values) {
            if (compact_ ? states_ > 40 || !one_in(4) : cyclic_ && states_ * values > 2000) {
                text += "const " + name + " = " + first + "\n";
                return;
            }
            text += "state " + name + ": " + type + " = " + first + "\n";
            variables_.push_back(name);
            states_ *= values;
        };
        declare("y", "-3..3", "-1", 7);
        declare("colour", "Colour", "green", 3);
        declare("row", "[3] 0..2", "[0, 2, 1]", 27);
        declare("grid", "[2][2] 0..1", "[[0, 0], [1, 0]]", 16);
        declare("owner", "[2] player", "[none, none]", 9);
        declare("tiles", "[2] 0..2048", "[2, 0]", 40);
        if (wide_) declare("wide", "[2] -2 ** 40..2 ** 40", "[3, -70000]", 1e6);
        // A constant with a cell for each player would rule out mirroring.
        text += compact_ ? "state score: [players] 1..1 = 1\n" : "state score: [players] 0..3 = 0\n";
        if (!compact_) variables_.emplace_back("score");
        return text;
    }

    [[nodiscard]] std::string clock(int ticks) const {
        std::string text = "const full = " + std::to_string(ticks) + "\n";
        if (clock_ == Clock::pips) {
            return text +
                   "const last = (full + 1) // 2\n"
                   "state track: [last + 1] 0..2 = [(j == 0) + (j == full % 2) for j in 0..last]\n"
                   "def pips(): return sum((last - j) * track[j] for j in 0..last)\n"
                   "def burn():\n"
                   "    let held = [j for j in 0..last - 1 if track[j] > 0]\n"
                   "    let from = held[x % len(held)]\n"
                   "    track[from] -= 1\n"
                   "    track[from + 1] += 1\n";
        }
        text += "state fuel: 0..full = full\n";
        if (clock_ == Clock::uneven) text += "def burn(): fuel = max(0, fuel - 1 - flag)\n";
        if (clock_ == Clock::refilled) {
            text +=
                "state spare: bool = true\n"
                "def burn():\n"
                "    fuel -= 1\n"
                "    if fuel == 0 and spare and x % 2 == 0: fuel = 2; spare = false\n";
        }
        return text;
    }

    void write_functions() {
        line(0,
             "def hailstone(n):\n"
             "    let turns = 0\n"
             "    while n != 1:\n"
             "        n = n // 2 if n % 2 == 0 else 3 * n + 1\n"
             "        turns += 1\n"
             "    return turns");
        line(0,
             "def squeezed(line):\n"
             "    let kept = [j for j in line if j > 0]\n"
             "    let merged = []\n"
             "    let at = 0\n"
             "    while at < len(kept):\n"
             "        let twin = at + 1 < len(kept) and kept[at] == kept[at + 1]\n"
             "        merged += [kept[at] * (1 + twin)]\n"
             "        at += 1 + twin\n"
             "    return merged + [0] * (len(line) - len(merged))");
        line(0,
             "def group(cells, from):\n"
             "    let seen = [from]\n"
             "    let stack = [from]\n"
             "    while len(stack) > 0:\n"
             "        let at = stack[len(stack) - 1]\n"
             "        stack = [stack[j] for j in 0..len(stack) - 2]\n"
             "        for to in [at - 3, at + 3, at - 1, at + 1]:\n"
             "            if not 0 <= to < 6 or (abs(to - at) == 1 and to // 3 != at // 3): continue\n"
             "            if cells[to] % 2 == cells[from] % 2 and to not in seen:\n"
             "                seen += [to]\n"
             "                stack += [to]\n"
             "    return seen");
        wholes_ = {"n"};
        line(0, "def find(n):\n    for t in $r:\n        if t == n or $b: return t\n    return $i");
        line(0, "def blend(n, m):\n    if $b: return m\n    n += $i\n    return n - m");
        can_call_ = true;
        line(0, "def act(n):\n    if $b: return");
        write_block(1);
        can_act_ = true;
        wholes_.clear();
    }

    // Expressions

    std::string_view part(char kind, int depth) {
        const bool leaf = depth <= 0 || one_in(4);
        switch (kind) {
            case 'k': return pick({"0", "1", "1", "2", "2", "3", "4", "5"});
            case 'i': return leaf ? whole_leaf() : whole();
            case 'b':
                return leaf ? pick({"flag", "x > $k", "y < 0", "colour == red", "owner[0] == me"}) : truth();
            case 'l': return leaf ? pick({"row", "table", "ragged[x % 3]", "grid[x % 2]"}) : list();
            case 'v': return leaf ? varying_leaf() : varying_list();
            case 'n': return nested_list();
            case 'r':
                if (lists_ && one_in(4)) return "$v";
                return pick({"0..2", "1..$i % 4", "y..1", "$l", "[j for j in 0..3 if j != $i]"});
            case 'f':
                return pick({"($i / 3)", "($i / (1 + abs($i)))", "(0.25 * $i - 1/7)", "((x / 2) ** 2)"});
            case 'p': return named_ && one_in(3) ? "A" : pick({"me", "other", "(me if $b else other)"});
            case 'F': return clock_ == Clock::pips ? "pips()" : "fuel";
            case 'B': return clock_ == Clock::fuel ? "fuel -= 1" : "burn()";
            case 'e': return earnings_ ? "end" : pick({"win", "lose", "win($p)", "lose($p)", "$E"});
            default: return earnings_ ? "earn($i); end" : alone_ ? "lose" : pick({"draw", "lose", "win"});
        }
    }

    std::string_view whole_leaf() {
        if (!wholes_.empty() && one_in(2)) return pick(wholes_);
        if (!local_lists_.empty() && one_in(2)) return pick({"len($v)", "(sum($v) % 7)"});
        if (wide_ && one_in(6)) return pick({"(wide[0] % 1000)", "(wide[1] >> 33)"});
        return pick({"$k", "$k", "x", "x", "x", "y", "$F", "row[1]", "score[me]", "score[other]",
                     "table[colour]", "(tiles[0] % 7)"});
    }

    std::string_view whole() {
        if (risky_ && one_in(12)) {
            return pick({"(7 // $i)", "table[$i]", "($i << 61)", "($i ** y)", "(x % $i)",
                         "min([j for j in 1..x])", "$v[1]"});
        }
        if (can_call_ && one_in(8)) return pick({"find($i)", "blend($i, $i)"});
        if (lists_ && one_in(4)) {
            return pick({"len($v)", "sum($v)", "max($v + [0])", "($v + [$i, 1])[x % 2]", "len($n)",
                         "sum(len(j) * sum(j) for j in $n)", "len($n[0])", "(hailstone($i % 30 + 1) % 9)",
                         "long[$i % 300] % 9"});
        }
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
        if (lists_ && one_in(4)) {
            return pick({"$i in $v", "$v == $v", "$v != $l", "$v in $n", "$n == $n", "37 * $i % 1009 in long",
                         "$i not in long", "[x, $i % 3] in spots", "any($i in j for j in $n)",
                         "2 ** ($i % 5) in tiles"});
        }
        return pick({"$i < $i", "$i == $i", "$i != $i", "$i >= $i", "$i <= $i < $i", "($b and $b)",
                     "($b or $b)", "(not $b)", "$i in $l", "$i not in $r", "$f < $f", "$f == $i", "$l == $l",
                     "any(j == $i for j in $r)", "all(j < $i for j in $r)", "owner[$i % 2] == $p",
                     "none in owner", "(x != 0 and 6 // x > $i)", "(0 <= y < 3 and row[y] > 0)"});
    }

    /// Never empty.
    std::string_view list() {
        if (lists_ && one_in(4)) return pick({"($v + [$i])", "squeezed($l)"});
        return pick({"[$i, $i]", "[$i, $i, $i]", "[j + $i for j in 0..2]", "[j * j for j in 0..$i % 3]",
                     "sorted($l)", "reversed($l)", "($l if $b else $l)", "ragged[$i % 3]"});
    }

    std::string_view varying_leaf() {
        if (!local_lists_.empty() && !one_in(4)) return pick(local_lists_);
        return pick({"[j for j in row if j > 0]", "([1] * (x % 3))", "[j for j in 1..x]"});
    }

    /// Its length depends on the position, and may be 0.
    std::string_view varying_list() {
        return pick({"[j + x for j in $l if j != $i]", "[j for j in 0..4 if $b or j > $i]",
                     "([$i] * ($i % 3))", "($v * ($i % 3))", "($v + $v)", "($l + $v)", "sorted($v)",
                     "reversed($v)", "squeezed($v)", "($v if $b else [])", "[h for j in $n for h in j]",
                     "$n[0]", "group(row + grid[0] + [x], $i % 6)"});
    }

    /// A list of lists. It is never empty, though they may be.
    std::string_view nested_list() {
        return pick({"grid", "ragged", "[$v, $l]", "[[j] * j for j in 0..$i % 3]", "sorted([$v, $v])",
                     "reversed(ragged + [$v])", "[[j[h] for j in grid] for h in 0..1]",
                     "([[x]] + [[j, h] for j in 0..1 for h in 0..1 if grid[j][h] == 0])"});
    }

    // Statements

    std::string_view draw() {
        if (has("colour") && one_in(12)) return "colour = random(Colour)";
        if (has("owner") && one_in(12)) return "owner[0] = random(players)";
        if (has("row") && one_in(8)) {
            return pick({"for t in 1..x % 3:\n@    if chance(t / (x + 2)): row[t] = 0",
                         "for t in dice(x % 3, 3): row[t - 1] = (row[t - 1] + 1) % 3"});
        }
        if (has("tiles") && one_in(8)) {
            return "let # = [j for j in 0..1 if tiles[j] < 8]\n"
                   "@if len(#) > 0: tiles[random(#)] = 2 if chance(0.9) else 4";
        }
        if (earnings_ && one_in(8))
            return pick({"earn(random(0..2))", "for t in 1..2: earn($p, random([0, t]))"});
        return pick({"x = random(0..$i % 3)",
                     "x = random($l) % 6",
                     "flag = chance(1/3)",
                     "if chance(x / 5): x = $i % 4",
                     "x = weighted([1, x, 2])",
                     "x = weighted([1/2, x / 3])",
                     "x = weighted([j * j for j in 0..1 + $i % 3])",
                     "x = sum(dice(2, 2))",
                     "x = dice(2, 3)[0]",
                     "x = sum(dice($i % 3, 1 + x % 3)) % 6",
                     "flag = $b and chance(0.5)",
                     "x = random([j for j in 0..3 if j != $i])",
                     "let #, #b = random(pairs)\n@x = (# + #b) % 6",
                     "x = (x + sum(random(0..1) for j in 1..$i % 5)) % 6",
                     "x = max(random(0..j) for j in 1..2)",
                     "flag = any(chance(1/3) for j in 0..x)",
                     "let # = 0\n@for t in 1..3: # += random(0..1)\n@x = (x + #) % 6",
                     "let # = 0\n@while # < x and chance(2/3): # += 1\n@x = #",
                     "let # = [random(0..1) for j in 1..2]\n@x = 2 * #[0] + #[1]",
                     "for t in 1..4:\n@    if chance(1/1000003): break\n@    x = t"});
    }

    std::string_view change() {
        const std::string_view variable = one_in(2) || variables_.empty() ? "x" : pick(variables_);
        if (variable == "y") return "y = max(-3, min(3, $i))";
        if (variable == "colour") return "colour = Colour[$i % 3]";
        if (variable == "score") return "score[$p] = $i % 4";
        if (variable == "wide") return "wide[$i % 2] = (wide[0] * 1000003 + $i) % 2 ** 40 - 2 ** 39";
        if (variable == "owner")
            return pick({"owner[$i % 2] = $p", "owner[1] = me", "if owner[1] != none: next(owner[1])"});
        if (variable == "row") {
            return pick({"row[$i % 3] = $i % 3", "row = sorted(row)", "row = [$i % 3, row[0], row[1]]",
                         "row[0], row[x % 3] = row[x % 3], row[0]", "row = [j % 3 for j in squeezed(row)]"});
        }
        if (variable == "grid") {
            return pick({"grid[$i % 2][$i % 2] = $i & 1", "grid[x % 2] = reversed(grid[0])",
                         "grid = [[j[h] for j in grid] for h in 0..1]"});
        }
        if (variable == "tiles") {
            return pick({"tiles[x % 2] = max(2, min(2048, 4 * tiles[x % 2]))", "tiles[$i % 2] = 2 << $i % 11",
                         "if max(tiles) < 2048: tiles = reversed(squeezed(tiles))"});
        }
        return pick({"x = $i % 6", "x = (x + $i) % 6", "x = (x + $i) % 6", "flag = $b",
                     "x += 9; x *= 2; x = x % 6", "if $b: again", "next($p)", "if $b and $F < 2: $e"});
    }

    std::string_view action() {
        // Draws multiply outcomes, so a move has few, and the loops around them are the patterns' own.
        if (draws_left_ > 0 && loops_ == 0 && one_in(2)) {
            --draws_left_;
            return draw();
        }
        if (risky_ && one_in(12)) return pick({"x += 1", "x = $i", "score[owner[0]] = 1"});
        if (earnings_ && one_in(4)) return pick({"earn($i)", "earn($f)", "earn($p, $i)", "earn($p, $k)"});
        if (can_act_ && one_in(8)) return "act($i)";
        return change();
    }

    void write_block(int indent) {
        const std::size_t outer_wholes = wholes_.size();
        const std::size_t outer_lists = local_lists_.size();
        for (std::size_t count = 1 + below(indent == 1 ? 4 : 2); count > 0; --count) write_statement(indent);
        if (local_lists_.size() > outer_lists)
            line(indent, "x = (x + sum((j + 1) * #[j] for j in 0..len(#) - 1)) % 6", local_lists_.back());
        wholes_.resize(outer_wholes);
        local_lists_.resize(outer_lists);
    }

    void write_statement(int indent) {
        if (lists_ && one_in(4)) return write_list_statement(indent);
        const std::size_t kind = below(indent < 3 ? 10 : 30);
        if (kind == 0) {
            const std::string name = new_name();
            line(indent, "let # = $i", name);
            wholes_.push_back(name);
        } else if (kind == 1) {
            line(indent, "if $b:");
            write_block(indent + 1);
            for (const char* branch : {"elif $b:", "else:"}) {
                if (one_in(2)) continue;
                line(indent, branch);
                write_block(indent + 1);
            }
        } else if (kind == 2) {
            write_loop(indent);
        } else {
            line(indent, action());
        }
    }

    void write_loop(int indent) {
        const std::string name = new_name();
        if (loops_ == 0 && one_in(5)) {
            line(indent, "let # = 20 * ($i % 9)\n@while # > 5:\n@    # -= 1 + (# + x) % 3\n@x = max(#, 0)");
            return;
        }
        line(indent, one_in(2) ? "for # in $r:" : "let # = $i % 4\n@while # > 0:\n@    # -= 1", name);
        wholes_.push_back(name);
        ++loops_;
        if (one_in(2)) line(indent + 1, pick({"if $b: break", "if $b: continue"}));
        write_block(indent + 1);
        if (one_in(4)) line(indent + 1, "if $b: break");
        --loops_;
        wholes_.pop_back();
    }

    void write_list_statement(int indent) {
        if (!local_lists_.empty() && !one_in(4)) {
            const std::string name(pick(local_lists_));
            line(indent,
                 pick({"# += [$i % 9]", "if len(#) < 4: # += $v", "if len(#) > 0: #[$i % len(#)] = $i % 9",
                       "if len(#) > 1: #[0], #[1] = #[1], #[0] + 1", "if len(#) > 0: #[len(#) - 1] += 1",
                       "# = [j for j in # if j != $i]", "# = reversed(sorted(#))",
                       "while len(#) < x: # = [len(#)] + #", "for t in #: # += [t] * (len(#) < 5)"}),
                 name);
            return;
        }
        const std::string name = new_name();
        if (one_in(3)) {
            line(indent, "let #s = $n", name);
            for (int change = 0; change < 2; ++change) {
                line(indent,
                     pick({"#s += [$v]", "#s[$i % len(#s)] = $v", "#s[0] += [$i]", "#s = sorted(#s)",
                           "if len(#s[0]) > 0: #s[0][$i % len(#s[0])] = $i"}),
                     name);
            }
            line(indent, "let # = #s[$i % len(#s)] + #s[0]", name);
        } else {
            line(indent, pick({"let # = $v", "let # = $l", "let # = []\n@for t in $r: # += [t]"}), name);
        }
        local_lists_.push_back(name);
        write_list_statement(indent);
    }

    // Moves

    void write_move(std::size_t number) {
        std::string head = "move m" + std::to_string(number);
        const std::size_t arguments = below(3);
        if (arguments == 1) {
            head += pick({"(a in 0..2)", "(a in 0..$i % 3)", "(a in ragged[x % 3])",
                          "(a in x..min(x + 2, 5))", "(a in [j for j in 0..2 if row[j] != 1] + [3])"});
        }
        if (arguments == 2) {
            head += pick({"(a in 0..1, b in a..1)", "(a in 0..x % 2, b in [a, 3])", "(a, b in pairs)",
                          "(a in 0..row[0], b in 0..(row[1] + a) % 3)"});
        }
        head = fill(head);
        if (arguments >= 1) wholes_.emplace_back("a");
        if (arguments == 2) wholes_.emplace_back("b");
        line(0, head + (number == 0 || one_in(2) ? " if $F > 0:" : " if $F > 0 and $b:"));
        int indent = 1;
        if (cyclic_ && lucky_ && one_in(2)) {
            line(1, pick({"if chance(1/3):", "if chance(x / 7):"}));
            line(2, pick({"again", "pass", "flag = not flag", "x = (x + 1) % 3"}));
            if (earnings_ && one_in(2)) line(2, "earn($k - 2)");
            line(1, "else:");
            indent = 2;
        }
        line(indent, "$B");
        draws_left_ = lucky_ ? 1 + static_cast<int>(number == 0 && one_in(2)) : 0;
        write_block(indent);
        draws_left_ = 0;
        // Moves that all lead to one place would leave a game of a few positions.
        if (arguments > 0 || number > 0) {
            line(indent, arguments > 0 ? "let # = a + x" : "let # = x + 1", "turn");
            line(indent, has("row") && one_in(2)     ? "row[turn % 3] = (row[turn % 3] + 1) % 3"
                         : has("score") && one_in(2) ? "score[me] = (score[me] + turn) % 4"
                         : has("y") && one_in(2)     ? "y = (y + turn) % 7 - 3"
                                                     : "x = turn % 6");
        }
        if (one_in(2)) line(indent, "if $F == 0 and $b: $e");
        wholes_.clear();
    }

    /// Moves that read and write only a few variables. The rolls do not use the clock, but they run out.
    void write_narrow_moves() {
        if (!lucky_ || one_in(2)) {
            line(0,
                 pick({"move step if $F > 0: $B; x = (x + 1) % 6", "move flip if $F > 0: $B; flag = not flag",
                       "move put(a in 0..x // 3) if $F > 0: $B; x = a"}));
            return;
        }
        line(0,
             "state hand: [2] 0..2 = 0\n"
             "state rolls: 0..2 = 2\n"
             "move roll if rolls > 0 and sum(hand) < 2:\n"
             "    for face in dice(2 - sum(hand), 2): hand[face - 1] += 1\n"
             "    rolls -= 1\n"
             "    again\n"
             "move keep(a in 0..hand[0], b in 0..hand[1]) if rolls > 0 and sum(hand) == 2 and a + b < 2:\n"
             "    hand = [a, b]\n"
             "    again\n"
             "move cash if $F > 0 and sum(hand) == 2:\n"
             "    $B\n"
             "    x = (x + hand[0]) % 6\n"
             "    hand = [0] * 2");
        if (earnings_) line(1, "earn(x)");
    }

    void write_wide_move() {
        line(0,
             pick({"move far(a in 0..299) if $F > 0 and a % 149 == x:",
                   "move far(a in 0..(299 if $F >= full - 1 else -1)):",
                   "move far(a in 1..(9000 if $F == full and x < 3 else 0)) if a % 16 < 2:",
                   "move far(a in long) if $F == full:", "move far(a in 0..16, b in 0..16) if $F == full:"}));
        line(1, "$B\n@x = a * a // 7 % 6");
        if (earnings_) line(1, "earn(a % 17)");
        if (lucky_ && one_in(2)) line(1, "if a == 1: flag = random(0..299) % 7 < x");
    }

    /// Endless play has a meaning only in some games, so in the rest a free move must not earn, and only one
    /// player may have it, or else chance must run the clock down.
    void write_cycling_move() {
        if (lucky_ && !one_in(4)) {
            line(0, "move push if $F > 0:\n    if chance(1/4): $B");
            line(1, pick({"else: again", "elif chance(1/3): x = 0\n@else: x = min(x + 1, 5); again",
                          "else: x = random([x, (x + 2) % 6])", "else: flag = $b",
                          can_rewind() ? "elif fuel == 1 and chance(1/9): fuel = 2" : "else: pass"}));
            if (earnings_) line(1, "earn($k - x)");
            return;
        }
        if (!alone_ && !opposed_) {
            line(0, "move shift if $F > 0 and $b:\n    again");
            line(1, pick({"pass", "flag = not flag", "x = (x + 2) % 6"}));
            return;
        }
        line(0, pick({"move shift(a in 1..2) if $F > 0:", "move shift(a in 1..2) if $F > 0 and $b:"}));
        line(1, pick({"pass", "again", "flag = not flag", "x = (x + a) % 6", "x = $i % 6\n@if $b: $B",
                      "flag = $b\n@if x == a: again",
                      can_rewind() && !earnings_ ? "if fuel == 1 and x == a: fuel = 2" : "x = a"}));
        if (earnings_ && alone_ && one_in(2)) line(1, "earn(-a)");
    }

    void write_stuck() {
        line(0, "stuck:");
        if (one_in(2))
            line(1, "if $F > 0 and $b:\n        $B\n    else:\n        $E");
        else
            line(1, "if $b: $e\n    $E");
    }

    /// A clock that runs backwards lets play reach every value of the variables.
    [[nodiscard]] bool can_rewind() const { return compact_ && clock_ != Clock::pips; }
    [[nodiscard]] bool has(std::string_view variable) const {
        return std::find(variables_.begin(), variables_.end(), variable) != variables_.end();
    }

    std::mt19937_64 random_;
    const bool cyclic_;
    const bool earnings_ = one_in(2);
    const bool lucky_ = one_in(2);
    const bool wide_ = one_in(4) && !cyclic_;
    const bool risky_ = one_in(4);  // May fail at run time.
    const bool named_ = one_in(4);  // May name a player, which rules out mirroring.
    const bool lists_ = one_in(2);  // May use lists of varying length, and long ones.
    const bool compact_ = one_in(3);
    const Clock clock_ = one_in(2) ? Clock::fuel : static_cast<Clock>(1 + below(3));
    bool alone_ = false;
    bool opposed_ = false;  // Two players with a constant sum.
    bool can_call_ = false;
    bool can_act_ = false;
    int draws_left_ = 0;
    int loops_ = 0;
    int names_ = 0;
    double states_ = 12;                  // How many values the variables can take, without the clock.
    std::vector<std::string> variables_;  // Those that moves may change, besides `x` and `flag`.
    std::vector<std::string> wholes_;
    std::vector<std::string> local_lists_;
    std::string text_;
};

}  // namespace whowins::testing
