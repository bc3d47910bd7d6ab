#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "families/heaps/solved_heaps.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"
#include "numbers/words.hpp"
#include "play/match.hpp"

namespace whowins::play {
namespace {

using heaps::HeapMove;
using heaps::Heaps;
using Kind = HeapRule::Kind;

constexpr std::size_t most_listed = 100;

bool allows(const HeapRule& rule, const HeapMove& move) {
    const std::size_t parts = move.leave.size();
    if (rule.only_subtracts()) {
        const auto holds = [&](HeapRule::Range range) {
            return move.take >= from_word(range.least) && move.take <= from_word(range.most);
        };
        return parts < 2 && move.take > 0 &&
               (rule.kind == Kind::nim ||
                (rule.kind == Kind::squares && mpz_perfect_square_p(move.take.get_mpz_t()) != 0) ||
                std::any_of(rule.takes.begin(), rule.takes.end(), holds));
    }
    if (move.take < 0 || move.take >= from_word(rule.digits.size()) ||
        (rule.digits[to_word(move.take)] >> parts & 1) == 0)
        return false;
    return rule.kind != Kind::grundy || move.leave[0] != move.leave[1];
}

// The first legal moves from a heap of any size, at most `most`.
std::vector<HeapMove> first_moves(const HeapRule& rule, const mpz_class& heap, std::size_t most) {
    std::vector<HeapMove> moves;
    const auto add = [&](const mpz_class& take, std::uint64_t smaller) {
        if (moves.size() == most || take + from_word(2 * smaller) > heap) return false;
        if (HeapMove move = heaps::make_move(heap, take, smaller); allows(rule, move))
            moves.push_back(std::move(move));
        return true;
    };
    for (mpz_class root = 1; rule.kind == Kind::nim || rule.kind == Kind::squares; ++root) {
        if (!add(rule.kind == Kind::nim ? root : root * root, 0)) break;
    }
    for (const HeapRule::Range range : rule.takes) {
        for (mpz_class take = from_word(range.least); take <= from_word(range.most) && add(take, 0);) ++take;
    }
    for (std::size_t take = 0; take < rule.digits.size(); ++take) {
        for (std::uint64_t smaller = 0; add(from_word(take), smaller) && (rule.digits[take] & 4) != 0;)
            ++smaller;
    }
    return moves;
}

/// A move as it was typed, before it is held against the position.
struct TypedMove {
    std::optional<mpz_class> heap;  ///< The number after "from" or "heap".
    Heaps numbers;                  ///< The others, in order.
    bool says_take = false;
    bool says_split = false;
};

/// Nothing if any word is not accounted for.
std::optional<TypedMove> read_words(std::string_view typed) {
    std::string plain = lower_case(typed);
    std::ranges::replace_if(
        plain, [](char letter) { return std::string_view("(),\t").find(letter) != std::string_view::npos; },
        ' ');
    TypedMove move;
    bool awaits_heap = false;
    for (const std::string_view word : split(plain, ' ')) {
        if (word.empty()) continue;
        if (word == "from" || word == "heap") {
            if (move.heap) return std::nullopt;
            awaits_heap = true;
        } else if (const std::optional<Rational> number = parse_rational(word)) {
            if (!number->is_whole() || *number < 0) return std::nullopt;
            (std::exchange(awaits_heap, false) ? move.heap.emplace() : move.numbers.emplace_back()) =
                number->numerator();
        } else {
            const bool joins_parts = move.says_split && (word == "into" || word == "and");
            if (awaits_heap || (word != "take" && word != "split" && !joins_parts)) return std::nullopt;
            (word == "take" ? move.says_take : move.says_split) = true;
        }
    }
    if (awaits_heap || (move.says_take && move.says_split)) return std::nullopt;
    return move;
}

/// Whether a comma could mark thousands, as in "1,500".
bool may_group_digits(std::string_view typed) {
    for (std::size_t at = 1; at + 3 < typed.size(); ++at) {
        if (typed[at] == ',' && is_digit(typed[at - 1]) &&
            std::ranges::all_of(typed.substr(at + 1, 3), is_digit) &&
            (at + 4 == typed.size() || !is_digit(typed[at + 4])))
            return true;
    }
    return false;
}

class HeapMatch final : public Match {
public:
    HeapMatch(heaps::Question question, Watch& watch)
        : question_(std::move(question)), solver_(question_, watch), now_{question_.heaps} {}

    [[nodiscard]] std::string opening() const override { return heaps::question_in_words(question_) + "."; }
    [[nodiscard]] const Strings& players() const override { return players_; }
    [[nodiscard]] int mover() const override { return legal(1).empty() ? over : turn(); }

    [[nodiscard]] Document position() const override {
        Table table{{}, {}, "lrl"};
        for (std::size_t heap = 0; heap < now().size(); ++heap)
            table.rows.push_back({now().size() == 1 ? "heap" : fmt::format("heap {}", heap + 1),
                                  show_whole(now()[heap]), draw_marbles(now()[heap])});
        Document document{{std::move(table)}};
        if (mover() == over) {
            document.say(fmt::format("The game is over: {} has no move, so {} wins.", players_[turn()],
                                     players_[winner()]));
        } else {
            const Strings names = moves();
            document.say(names.size() <= 8 && now().size() == 1 && !question_.rule.splits()
                             ? moves_in_words(names)
                             : form_in_words() + ".");
        }
        return document;
    }

    [[nodiscard]] Facts::Record variables() const override {
        Strings sizes;
        for (const mpz_class& heap : now()) sizes.push_back(heap.get_str());
        return {{"heaps", sizes}};
    }

    [[nodiscard]] std::vector<Number> result() const override { return prize_for(winner()); }

    [[nodiscard]] Strings moves() const override {
        Strings names;
        for (const HeapMove& move : legal(most_listed)) names.push_back(name_of(move));
        return names;
    }

    // The listed moves, and after them the best one if it is not among them.
    [[nodiscard]] Answer values() const override {
        const heaps::Verdict verdict = solver_.judge(now(), most_listed);
        Strings winning;
        for (const HeapMove& move : verdict.moves) winning.push_back(name_of(move));
        const std::vector<Number> won = prize_for(turn());
        const std::vector<Number> lost = prize_for(1 - turn());
        std::vector<MoveValue> rated;
        for (const HeapMove& move : legal(most_listed)) {
            const bool wins = std::ranges::count(winning, name_of(move)) > 0 ||
                              (verdict.more && !solver_.judge(after(move), 0).wins);
            rated.push_back({name_of(move), wins ? won : lost, wins == verdict.wins});
        }
        const std::string best = winning.empty() ? rated[0].move : winning[0];
        if (std::ranges::count(rated, best, &MoveValue::move) == 0) rated.push_back({best, won, true});
        return {"nim", players_, verdict.wins ? won : lost, std::move(rated), best};
    }

    [[nodiscard]] Document values_in_words() const override {
        const heaps::Verdict verdict = solver_.judge(now(), most_listed);
        Strings names;
        for (const HeapMove& move : verdict.moves) names.push_back(name_of(move));
        Document document;
        document.say(names.empty() ? "Every move loses."
                                   : fmt::format("These win: {}{}", join(names),
                                                 verdict.more ? ", and more." : ". Every other move loses."));
        if (!verdict.values.empty())
            document.say("The heaps' Grundy values are " + in_words(heaps::shown(verdict.values)) + ".");
        return document;
    }

    [[nodiscard]] std::string hint() const override {
        const std::vector<HeapMove> winning = solver_.judge(now(), 1).moves;
        return winning.empty() ? "Every move loses against best play."
                               : fmt::format("Play {}: it wins.", name_of(winning[0]));
    }

    Event play(std::string_view typed, Dice& /*dice*/) override {
        const std::optional<HeapMove> move = read_move(typed);
        if (!move || !allows(question_.rule, *move)) {
            throw Error(ErrorCode::bad_input, fmt::format("'{}' is not a legal move", shorten(trim(typed))),
                        question_.rule.in_words() + ". " + form_in_words());
        }
        const std::vector<HeapMove> winning = solver_.judge(now(), 1).moves;
        const std::string better = winning.empty() ? "" : name_of(winning[0]);
        Event event = make(*move);
        if (!winning.empty() && solver_.judge(now(), 0).wins)
            event.mistake = {1, fmt::format("threw the game away: {} would have won", better)};
        return event;
    }

    Event play_best(int /*seat*/, Dice& /*dice*/) override {
        const std::vector<HeapMove> winning = solver_.judge(now(), 1).moves;
        return make(winning.empty() ? legal(1)[0] : winning[0]);
    }

    void mark() override { marks_.push_back(now_); }

    void rewind() override {
        now_ = std::move(marks_.back());
        marks_.pop_back();
    }

private:
    struct Position {
        Heaps heaps;
        int turn = 0;
    };

    [[nodiscard]] const Heaps& now() const { return now_.heaps; }
    [[nodiscard]] int turn() const { return now_.turn; }
    // Where no move is left.
    [[nodiscard]] int winner() const { return question_.misere ? turn() : 1 - turn(); }
    static std::vector<Number> prize_for(int player) { return {1 - player, player}; }

    [[nodiscard]] std::vector<HeapMove> legal(std::size_t most) const {
        std::vector<HeapMove> moves;
        for (std::size_t heap = 0; heap < now().size() && moves.size() < most; ++heap) {
            for (HeapMove& move : first_moves(question_.rule, now()[heap], most - moves.size()))
                moves.emplace_back(std::move(move)).heap = heap;
        }
        return moves;
    }

    [[nodiscard]] std::string name_of(const HeapMove& move) const {
        return heaps::move_name(question_.rule, now(), move);
    }

    [[nodiscard]] std::string form_in_words() const {
        const std::string example = fmt::format(", as in {}", name_of(legal(1)[0]));
        if (question_.rule.splits())
            return "Type take(HEAP, AMOUNT), or split(HEAP, PART, PART) with the two parts to leave" +
                   example;
        return (now().size() == 1 ? "Type take(AMOUNT)" : "Type take(HEAP, AMOUNT)") + example;
    }

    // The heap is named, or comes first, or is the only one left.
    [[nodiscard]] std::optional<HeapMove> read_move(std::string_view typed) const {
        std::optional<TypedMove> words = read_words(typed);
        if (!words) return std::nullopt;
        Heaps& numbers = words->numbers;
        if (words->heap) numbers.insert(numbers.begin(), *words->heap);
        const bool splits = words->says_split || (!words->says_take && numbers.size() == 3);
        const std::size_t wanted = splits ? 3 : 2;
        const auto is_left = [](const mpz_class& heap) { return heap > 0; };
        const bool is_one_left = std::ranges::count_if(now(), is_left) == 1;
        // With the comma as a mark of thousands, these would be a whole move too.
        if ((is_one_left || (splits && !words->says_split)) && may_group_digits(typed)) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("'{}' can be read in two ways", shorten(trim(typed))),
                        "Write a number without commas, and put a space between two numbers");
        }
        if (is_one_left && !words->heap && numbers.size() + 1 == wanted)
            numbers.insert(numbers.begin(),
                           from_word(std::ranges::find_if(now(), is_left) - now().begin() + 1));
        if (numbers.size() != wanted || numbers[0] < 1 || numbers[0] > from_word(now().size()))
            return std::nullopt;
        const std::size_t heap = to_word(numbers[0]) - 1;
        Heaps leave = splits ? Heaps{std::min(numbers[1], numbers[2]), std::max(numbers[1], numbers[2])}
                             : Heaps{now()[heap] - numbers[1]};
        const mpz_class take = splits ? now()[heap] - leave[0] - leave[1] : numbers[1];
        if (leave[0] < 0) return std::nullopt;
        std::erase(leave, 0);
        return HeapMove{heap, take, std::move(leave)};
    }

    [[nodiscard]] Heaps after(const HeapMove& move) const {
        Heaps next = now();
        next[move.heap] = move.leave.empty() ? 0 : move.leave[0];
        if (move.leave.size() == 2)
            next.insert(next.begin() + static_cast<std::ptrdiff_t>(move.heap) + 1, move.leave[1]);
        return next;
    }

    Event make(const HeapMove& move) {
        Event event{name_of(move), fmt::format("{} plays {}.", players_[turn()], name_of(move))};
        now_ = {after(move), 1 - turn()};
        return event;
    }

    heaps::Question question_;
    heaps::Solver solver_;
    Position now_;
    std::vector<Position> marks_;
    Strings players_{"First", "Second"};
};

}  // namespace

std::unique_ptr<Match> match_of(heaps::Question question, Watch& watch) {
    return std::make_unique<HeapMatch>(std::move(question), watch);
}

}  // namespace whowins::play
