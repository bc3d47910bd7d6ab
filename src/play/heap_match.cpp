#include <fmt/format.h>

#include <algorithm>

#include "families/heaps/solved_heaps.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"
#include "play/matches.hpp"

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
            return move.take >= range.least && move.take <= range.most;
        };
        return parts < 2 && move.take > 0 &&
               (rule.kind == Kind::nim ||
                (rule.kind == Kind::squares && mpz_perfect_square_p(move.take.get_mpz_t()) != 0) ||
                std::any_of(rule.takes.begin(), rule.takes.end(), holds));
    }
    if (move.take < 0 || move.take >= rule.digits.size() ||
        (rule.digits[move.take.get_ui()] >> parts & 1) == 0)
        return false;
    return rule.kind != Kind::grundy || move.leave[0] != move.leave[1];
}

// The first legal moves from a heap of any size, at most `most`.
std::vector<HeapMove> first_moves(const HeapRule& rule, const mpz_class& heap, std::size_t most) {
    std::vector<HeapMove> moves;
    const auto add = [&](const mpz_class& take, std::uint64_t smaller) {
        if (moves.size() == most || take + 2 * smaller > heap) return false;
        if (HeapMove move = heaps::make_move(heap, take, smaller); allows(rule, move))
            moves.push_back(std::move(move));
        return true;
    };
    for (mpz_class root = 1; rule.kind == Kind::nim || rule.kind == Kind::squares; ++root) {
        if (!add(rule.kind == Kind::nim ? root : root * root, 0)) break;
    }
    for (const HeapRule::Range range : rule.takes) {
        for (mpz_class take = range.least; take <= range.most && add(take, 0);) ++take;
    }
    for (std::size_t take = 0; take < rule.digits.size(); ++take) {
        for (std::uint64_t smaller = 0; add(take, smaller) && (rule.digits[take] & 4) != 0;) ++smaller;
    }
    return moves;
}

Heaps numbers_in(std::string_view typed) {
    Heaps numbers;
    std::string plain(typed);
    std::replace_if(
        plain.begin(), plain.end(),
        [](char letter) { return letter == '(' || letter == ')' || letter == ','; }, ' ');
    for (const std::string_view word : split(plain, ' ')) {
        const std::string known = lower_case(word);
        if (word.empty() || known == "take" || known == "split" || known == "from" || known == "heap")
            continue;
        const std::optional<Rational> number = parse_rational(word);
        if (!number || !number->is_whole() || *number < 0) return {};
        numbers.push_back(number->numerator());
    }
    if (numbers.size() == 2 && lower_case(typed).find("from") != std::string::npos)
        std::swap(numbers[0], numbers[1]);
    return numbers;
}

class HeapMatch final : public Match {
public:
    HeapMatch(heaps::Question question, Watch& watch)
        : question_(std::move(question)), solver_(question_, watch), history_{question_.heaps} {}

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
                                     players_[question_.misere ? turn() : 1 - turn()]));
        } else {
            const Strings names = moves();
            document.say(names.size() <= 8 && now().size() == 1 && !question_.rule.splits()
                             ? moves_in_words(names)
                             : form_in_words() + ".");
        }
        return document;
    }

    [[nodiscard]] Strings moves() const override {
        Strings names;
        for (const HeapMove& move : legal(most_listed)) names.push_back(name_of(move));
        return names;
    }

    [[nodiscard]] Document values() const override {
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
            event.slip = {1, fmt::format("threw the game away: {} would have won", better)};
        return event;
    }

    Event play_best(Dice& /*dice*/) override {
        const std::vector<HeapMove> winning = solver_.judge(now(), 1).moves;
        return make(winning.empty() ? legal(1)[0] : winning[0]);
    }

    void take_back() override { history_.pop_back(); }

private:
    [[nodiscard]] const Heaps& now() const { return history_.back(); }
    [[nodiscard]] int turn() const { return history_.size() % 2 == 1 ? 0 : 1; }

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

    [[nodiscard]] std::optional<HeapMove> read_move(std::string_view typed) const {
        Heaps numbers = numbers_in(typed);
        const bool splits = numbers.size() == 3 || lower_case(trim(typed)).starts_with("split");
        const auto is_left = [](const mpz_class& heap) { return heap > 0; };
        if (numbers.size() == (splits ? 2U : 1U) && std::count_if(now().begin(), now().end(), is_left) == 1)
            numbers.insert(numbers.begin(),
                           std::find_if(now().begin(), now().end(), is_left) - now().begin() + 1);
        if (numbers.size() != (splits ? 3U : 2U) || numbers[0] < 1 || numbers[0] > now().size())
            return std::nullopt;
        const std::size_t heap = numbers[0].get_ui() - 1;
        Heaps leave = splits ? Heaps{std::min(numbers[1], numbers[2]), std::max(numbers[1], numbers[2])}
                             : Heaps{now()[heap] - numbers[1]};
        const mpz_class take = splits ? now()[heap] - leave[0] - leave[1] : numbers[1];
        if (leave[0] < 0) return std::nullopt;
        std::erase(leave, 0);
        return HeapMove{heap, take, std::move(leave)};
    }

    Event make(const HeapMove& move) {
        Event event{name_of(move), fmt::format("{} plays {}.", players_[turn()], name_of(move))};
        Heaps next = now();
        next[move.heap] = move.leave.empty() ? 0 : move.leave[0];
        if (move.leave.size() == 2)
            next.insert(next.begin() + static_cast<std::ptrdiff_t>(move.heap) + 1, move.leave[1]);
        history_.push_back(std::move(next));
        return event;
    }

    heaps::Question question_;
    heaps::Solver solver_;
    std::vector<Heaps> history_;
    Strings players_{"First", "Second"};
};

}  // namespace

std::unique_ptr<Match> match_of(heaps::Question question, Watch& watch) {
    return std::make_unique<HeapMatch>(std::move(question), watch);
}

}  // namespace whowins::play
