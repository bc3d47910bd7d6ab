#include "model/heap_game.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/text.hpp"
#include "numbers/words.hpp"
#include "whowins/error.hpp"

namespace whowins {
namespace {

using Heaps = std::vector<std::uint64_t>;

/// Word 0 of a key is the mover. Then comes a word for each heap; or, where heaps split, a row of
/// bits with a 1 for each counter and a 0 after each heap.
class HeapsAsGame final : public Game {
public:
    HeapsAsGame(HeapRule rule, Heaps heaps, bool misere)
        : rule_(std::move(rule)),
          first_(std::move(heaps)),
          misere_(misere),
          splits_(rule_.splits()),
          words_(splits_ ? 2 + std::accumulate(first_.begin(), first_.end(), std::uint64_t{0}) / 32
                         : 1 + first_.size()) {}

    [[nodiscard]] const Strings& players() const override { return players_; }
    [[nodiscard]] Scoring scoring() const override { return Scoring::prize; }
    [[nodiscard]] std::size_t key_words() const override { return words_; }
    [[nodiscard]] std::vector<Outcome<Key>> start() const override { return {{.next = pack(first_, 0)}}; }
    [[nodiscard]] int mover(KeyView position) const override { return static_cast<int>(position[0]); }

    [[nodiscard]] Turn turn(KeyView position, bool named) const override {
        const Heaps heaps = unpack(position);
        const int me = mover(position);
        Turn turn;
        for (std::size_t index = 0; index < heaps.size(); ++index) {
            rule_.for_each_move(heaps[index], [&](std::uint64_t take, std::uint64_t smaller,
                                                  std::uint64_t larger) {
                if (turn.moves.size() == 1'000'000)
                    throw Error(ErrorCode::limit,
                                "a position has more than the limit of 1,000,000 moves to list");
                Heaps next = heaps;
                next[index] = larger;
                if (smaller > 0) next.push_back(smaller);
                const std::string heap = heaps.size() > 1 || splits_ ? fmt::format("{}, ", index + 1) : "";
                const std::string name = !named        ? ""
                                         : smaller > 0 ? fmt::format("split({}{}, {})", heap, smaller, larger)
                                                       : fmt::format("take({}{})", heap, take);
                turn.moves.push_back({name, {{.next = pack(std::move(next), 1 - me)}}});
            });
        }
        turn.stuck = turn.moves.empty();
        if (turn.stuck)
            turn.moves.push_back(
                {"pass", {{1, pack(heaps, me), misere_ ? Ending::win(me) : Ending::lose(me)}}});
        return turn;
    }

    [[nodiscard]] std::string describe(KeyView position) const override {
        Strings sizes;
        for (const std::uint64_t heap : unpack(position)) sizes.push_back(std::to_string(heap));
        return "heaps = [" + join(sizes) + "]";
    }

private:
    [[nodiscard]] Key pack(Heaps heaps, int mover) const {
        Key key(words_);
        key[0] = mover;
        if (!splits_) std::copy(heaps.begin(), heaps.end(), key.begin() + 1);
        std::sort(heaps.rbegin(), heaps.rend());
        for (std::size_t index = 0, bit = 64; splits_ && index < heaps.size(); ++index, ++bit) {
            for (std::uint64_t counter = 0; counter < heaps[index]; ++counter, ++bit)
                key[bit / 64] |= std::uint64_t{1} << bit % 64;
        }
        return key;
    }

    [[nodiscard]] Heaps unpack(KeyView key) const {
        if (!splits_) return {key.begin() + 1, key.end()};
        Heaps heaps{0};
        for (std::size_t bit = 64;; ++bit) {
            if ((key[bit / 64] >> bit % 64 & 1) != 0) {
                ++heaps.back();
            } else if (heaps.back() > 0) {
                heaps.push_back(0);
            } else {
                heaps.pop_back();
                return heaps;
            }
        }
    }

    HeapRule rule_;
    Heaps first_;
    bool misere_;
    bool splits_;
    std::size_t words_;
    Strings players_{"First", "Second"};
};

}  // namespace

std::shared_ptr<const Game> make_heap_game(HeapRule rule, const std::vector<mpz_class>& heaps, bool misere) {
    const std::uint64_t most = rule.splits() ? 4096 : 1'000'000'000;
    if (std::accumulate(heaps.begin(), heaps.end(), mpz_class(0)) > from_word(most)) {
        throw Error(
            ErrorCode::limit,
            fmt::format("listing every position has a limit of {} counters for this rule", with_commas(most)),
            "use smaller heaps");
    }
    Heaps sizes;
    for (const mpz_class& heap : heaps) sizes.push_back(to_word(heap));
    return std::make_shared<HeapsAsGame>(std::move(rule), std::move(sizes), misere);
}

}  // namespace whowins
