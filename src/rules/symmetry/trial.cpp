// An image's outcomes must be the images of the outcomes, move by move in any order. In batches each move is
// boiled down to one number, and only where those differ does the plain evaluator look, and have the last
// word.
#include "rules/symmetry/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <unordered_set>

#include "rules/batch/machine.hpp"
#include "rules/plain/moves.hpp"

namespace whowins::rules {
namespace {

/// The probability of each ending or next position, with its earnings and discount.
using Upshot = std::map<std::tuple<Ending::Kind, int, Key, std::vector<Rational>, Rational>, Rational>;

Upshot upshot_of(const Layout& layout, const Move<Key>& move, const Rearrangement* then) {
    Upshot upshot;
    for (const Outcome<Key>& outcome : move.outcomes) {
        const Key next = outcome.ending    ? Key()
                         : then != nullptr ? then->image(layout, outcome.next)
                                           : outcome.next;
        upshot[{outcome.ending.kind, outcome.ending.player, next, outcome.earnings, outcome.discount}] +=
            outcome.probability;
    }
    return upshot;
}

/// Nothing where the rules go wrong.
std::optional<Turn> turn_if_any(const batch::Rules& rules, KeyView position) {
    try {
        return turn_at(rules.program, rules.layout, rules.watch, position, true);
    } catch (const Error& error) {
        if (error.cause != Cause::in_rules) throw;
        return std::nullopt;
    }
}

/// Empty if each move has a partner.
std::string mismatch(const Layout& layout, const Turn& own, const Turn& of_image,
                     const Rearrangement& generator) {
    if (own.stuck != of_image.stuck)
        return own.stuck
                   ? fmt::format("{} is legal in the image, but no move in the position",
                                 of_image.moves[0].name)
                   : fmt::format("{} is legal in the position, but no move in the image", own.moves[0].name);
    std::multimap<Upshot, const Move<Key>*> partners;
    for (const Move<Key>& move : of_image.moves) partners.emplace(upshot_of(layout, move, nullptr), &move);
    for (const Move<Key>& move : own.moves) {
        const auto partner = partners.find(upshot_of(layout, move, &generator));
        if (partner == partners.end()) return move.name + " in the position has no partner in the image";
        partners.erase(partner);
    }
    return partners.empty() ? ""
                            : partners.begin()->second->name + " in the image has no partner in the position";
}

[[noreturn]] void refute(const batch::Rules& rules, Span keyword, KeyView position, KeyView image,
                         const std::string& why) {
    const Program& program = rules.program;
    const auto show = [&](KeyView key) {
        std::vector<std::int64_t> cells;
        rules.layout.unpack(key, cells);
        return fmt::format("{}; {} to move", shorten(program.show_cells(cells), 600),
                           program.players[rules.layout.mover(key)]);
    };
    try {
        program.source->fail(keyword, "this is not a symmetry: " + why,
                             "an image must play just like its position; mend or remove the declaration, or "
                             "use --symmetry off");
    } catch (Error& error) {
        error.notes = {"position: " + show(position), "image: " + show(image)};
        throw;
    }
}

/// The outcomes of a batch of positions.
class Harvest final : public OutcomeSink {
public:
    explicit Harvest(const Layout& layout) : layout_(layout) {}

    void gather(Expander& expander, const std::uint64_t* keys, std::size_t count) {
        lanes_.assign(count, {});
        for (const std::uint16_t lane : expander.expand(keys, count, *this))
            lanes_[lane].is_unfinished = true;
    }

    [[nodiscard]] bool is_unfinished(std::size_t lane) const { return lanes_[lane].is_unfinished; }
    [[nodiscard]] const std::vector<std::uint64_t>& next_keys(std::size_t lane) const {
        return lanes_[lane].next;
    }

    /// A number for each move, in order of size. Adding up over outcomes makes their order and merging no
    /// matter.
    [[nodiscard]] std::vector<double> prints(std::size_t lane, const Rearrangement* then) const {
        std::vector<double> prints(lanes_[lane].moves);
        const std::uint64_t* next = lanes_[lane].next.data();
        for (const Leaf& leaf : lanes_[lane].leaves) {
            std::uint64_t hash = leaf.sort;
            if (!leaf.ends) {
                const KeyView key(std::exchange(next, next + layout_.words), layout_.words);
                hash = mix(hash, then != nullptr ? hash_words(then->image(layout_, key)) : hash_words(key));
            }
            prints[leaf.move] +=
                leaf.probability * std::sin(static_cast<double>(mix(1, hash) >> 44) + leaf.earned);
        }
        std::ranges::sort(prints);
        return prints;
    }

private:
    struct Leaf {
        std::size_t move;
        bool ends;
        std::uint64_t sort;
        double probability;
        double earned;
    };
    struct Lane {
        std::vector<Leaf> leaves;
        std::vector<std::uint64_t> next;
        std::size_t moves = 0;
        bool is_unfinished = false;
    };

    void outcomes(const OutcomeBlock& block) override {
        const std::uint64_t sort = static_cast<std::uint64_t>(block.ending.player) << 8 |
                                   static_cast<std::uint64_t>(block.ending.kind) << 1 | (block.stuck ? 1 : 0);
        for (const std::uint16_t lane : block.lanes) {
            double earned = 0;
            for (std::size_t player = 0; player < block.earnings.size(); ++player)
                earned += block.earnings[player].real(lane) / std::sqrt(static_cast<double>(player + 2));
            lanes_[lane].leaves.push_back({lanes_[lane].moves, static_cast<bool>(block.ending), sort,
                                           block.probability.real(lane), earned});
            for (const std::uint64_t* word : block.next) lanes_[lane].next.push_back(word[lane]);
        }
        if (block.is_certain) end_move(block.lanes);
    }
    void end_move(Lanes lanes) override {
        for (const std::uint16_t lane : lanes) ++lanes_[lane].moves;
    }
    void restart(std::size_t lane) override { lanes_[lane] = {}; }

    const Layout& layout_;
    std::vector<Lane> lanes_;
};

class Trial {
public:
    Trial(batch::Memory& memory, std::span<const Declared> declarations)
        : rules_(memory.rules),
          declarations_(declarations),
          program_(batch::compile(memory, {.amounts = BatchPlan::Form::reals})),
          expander_(program_->expander()),
          own_(rules_.layout),
          images_(rules_.layout) {}

    void run(const std::uint64_t* keys, std::size_t count) {
        const std::size_t words = rules_.layout.words;
        keys_.assign(keys, keys + count * words);
        own_.gather(*expander_, keys, count);
        std::vector<bool> is_suspect(count);
        for (const Declared& declared : declarations_) {
            for (const Rearrangement& generator : declared.generators) {
                std::vector<std::uint64_t> images;
                for (std::size_t lane = 0; lane < count; ++lane)
                    std::ranges::copy(generator.image(rules_.layout, key(lane)), std::back_inserter(images));
                images_.gather(*expander_, images.data(), count);
                for (std::size_t lane = 0; lane < count; ++lane)
                    is_suspect[lane] = is_suspect[lane] || !agree(lane, generator);
            }
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
            if (is_suspect[lane]) try_plainly(rules_, declarations_, key(lane));
        }
        rules_.watch.advance(count);
    }

    /// Where a position of the last run leads.
    [[nodiscard]] std::vector<std::uint64_t> next_keys(std::size_t lane) const {
        if (!own_.is_unfinished(lane)) return own_.next_keys(lane);
        std::vector<std::uint64_t> keys;
        for (const Move<Key>& move : turn_if_any(rules_, key(lane)).value_or(Turn()).moves) {
            for (const Outcome<Key>& outcome : move.outcomes) {
                if (!outcome.ending) keys.insert(keys.end(), outcome.next.begin(), outcome.next.end());
            }
        }
        return keys;
    }

private:
    [[nodiscard]] KeyView key(std::size_t lane) const {
        return KeyView(keys_).subspan(lane * rules_.layout.words, rules_.layout.words);
    }

    [[nodiscard]] bool agree(std::size_t lane, const Rearrangement& generator) const {
        constexpr double rounding = 1e-13;  // Of a few hundred terms below 1. More only costs a plain look.
        return !own_.is_unfinished(lane) && !images_.is_unfinished(lane) &&
               std::ranges::equal(
                   own_.prints(lane, &generator), images_.prints(lane, nullptr),
                   [](double left, double right) { return std::abs(left - right) <= rounding; });
    }

    const batch::Rules& rules_;
    std::span<const Declared> declarations_;
    std::unique_ptr<BatchProgram> program_;
    std::unique_ptr<Expander> expander_;
    std::vector<std::uint64_t> keys_;
    Harvest own_;
    Harvest images_;
};

}  // namespace

void try_plainly(const batch::Rules& rules, std::span<const Declared> declarations, KeyView position) {
    const std::optional<Turn> own = turn_if_any(rules, position);
    if (!own) return;
    for (const Declared& declared : declarations) {
        for (const Rearrangement& generator : declared.generators) {
            const Key image = generator.image(rules.layout, position);
            const std::optional<Turn> other = turn_if_any(rules, image);
            const std::string why = other ? mismatch(rules.layout, *own, *other, generator)
                                          : "the rules go wrong in the image, but not in the position";
            if (!why.empty()) refute(rules, declared.keyword, position, image, why);
        }
    }
}

void try_at(batch::Memory& memory, std::span<const Declared> declarations,
            std::span<const std::uint64_t> keys) {
    const std::size_t words = memory.rules.layout.words;
    memory.rules.watch.begin("testing the symmetry", "positions", keys.size() / words);
    Trial trial(memory, declarations);
    for (std::size_t first = 0; first < keys.size(); first += batch_lanes * words)
        trial.run(&keys[first], std::min(batch_lanes, (keys.size() - first) / words));
}

void try_from(batch::Memory& memory, std::span<const Declared> declarations,
              const std::vector<Outcome<Key>>& start) {
    constexpr std::size_t first_positions = 8192;
    constexpr std::size_t plays = 32;
    constexpr std::size_t moves_a_play = 256;
    const std::size_t words = memory.rules.layout.words;
    memory.rules.watch.begin("testing the symmetry", "positions");
    Trial trial(memory, declarations);
    std::vector<std::uint64_t> keys;
    std::unordered_set<Key, WordsHash> seen;
    const auto reach = [&](KeyView all) {
        for (; !all.empty() && seen.size() < first_positions; all = all.subspan(words)) {
            const Key key(all.data(), all.data() + words);
            if (seen.insert(key).second) keys.insert(keys.end(), key.begin(), key.end());
        }
    };
    for (const Outcome<Key>& outcome : start) {
        if (!outcome.ending) reach(outcome.next);
    }
    for (std::size_t done = 0, count = 0; done < seen.size(); done += count) {
        count = std::min(batch_lanes, seen.size() - done);
        trial.run(&keys[done * words], count);
        for (std::size_t lane = 0; lane < count; ++lane) reach(trial.next_keys(lane));
    }
    if (seen.size() < first_positions) return;

    std::uint64_t random = 0;
    std::vector<std::uint64_t> playing;
    const auto pick_from = [&](const std::vector<std::uint64_t>& all) {
        if (all.empty()) return;
        random = mix(random, 1);
        const std::uint64_t* picked = &all[(random >> 32) % (all.size() / words) * words];
        playing.insert(playing.end(), picked, picked + words);
    };
    for (std::size_t play = 0; play < plays; ++play) pick_from(keys);
    for (std::size_t move = 0; move < moves_a_play && !playing.empty(); ++move) {
        const std::size_t count = playing.size() / words;
        trial.run(playing.data(), count);
        playing.clear();
        for (std::size_t lane = 0; lane < count; ++lane) pick_from(trial.next_keys(lane));
    }
}

}  // namespace whowins::rules
