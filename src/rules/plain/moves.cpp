#include "rules/plain/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <span>
#include <unordered_map>

#include "base/hash.hpp"
#include "rules/plain/evaluator.hpp"

namespace whowins::rules {
namespace {

// Up to here, running each path of chance is quicker than merging them.
constexpr std::uint64_t few_paths = 1000;
// From here, it is worth finding out whether the limit on outcomes can be met.
constexpr std::uint64_t many_paths = 10'000;
// About two seconds, so that a move whose paths do not merge is still refused quickly.
constexpr double most_merging_work = 2e6;

/// Adds up the paths of chance that come to the same thing.
class OutcomeList {
public:
    void add(Outcome<Key> outcome) {
        if (Outcome<Key>* same = find(outcome)) {
            same->probability += outcome.probability;
            return;
        }
        outcomes.push_back(std::move(outcome));
        if (outcomes.size() <= searched_in_order) return;
        while (index_.size() < outcomes.size()) index_.emplace(hash(outcomes[index_.size()]), index_.size());
    }

    std::vector<Outcome<Key>> outcomes;

private:
    static constexpr std::size_t searched_in_order = 12;

    static std::uint64_t hash(const Outcome<Key>& outcome) {
        std::uint64_t mixed = mix(hash_words(outcome.next), outcome.ending.player);
        for (const Rational& amount : outcome.earnings) mixed = mix(mixed, amount.hash());
        return mixed;
    }

    Outcome<Key>* find(const Outcome<Key>& wanted) {
        const auto matches = [&](const Outcome<Key>& known) {
            return known.next == wanted.next && known.ending == wanted.ending &&
                   known.earnings == wanted.earnings;
        };
        if (index_.empty()) {
            const auto found = std::find_if(outcomes.begin(), outcomes.end(), matches);
            return found == outcomes.end() ? nullptr : &*found;
        }
        for (auto [entry, end] = index_.equal_range(hash(wanted)); entry != end; ++entry) {
            if (matches(outcomes[entry->second])) return &outcomes[entry->second];
        }
        return nullptr;
    }

    std::unordered_multimap<std::uint64_t, std::size_t> index_;
};

class MoveLister {
public:
    MoveLister(const Program& program, const Layout& layout, Watch& watch, std::vector<std::int64_t> cells,
               int mover)
        : program_(program),
          layout_(layout),
          watch_(watch),
          cells_(std::move(cells)),
          evaluator_(program, watch) {
        evaluator_.cells = cells_;
        evaluator_.me = mover;
    }

    std::vector<Move<Key>> moves(std::span<const MoveRule> rules, bool named);
    std::vector<Outcome<Key>> outcomes(const Block& body);

private:
    struct Choice {
        const MoveRule* rule;
        std::vector<Value> arguments;
    };

    std::vector<Choice> legal_moves(std::span<const MoveRule> rules);
    void require_few_moves(std::span<const MoveRule> rules) const;
    [[nodiscard]] std::string name(const Choice& choice) const;

    void run_path(const Block& body, Chance& chance);
    bool add_paths(const Block& body, Chance& chance, std::uint64_t paths, OutcomeList& list);
    std::optional<OutcomeList> merge_paths(const Block& body, double most_work);
    double estimate_paths(const Block& body);
    void require_few_paths(const Block& body);
    [[nodiscard]] Key next_position() const;

    const Program& program_;
    const Layout& layout_;
    Watch& watch_;
    const std::vector<std::int64_t> cells_;
    Evaluator evaluator_;
    const Choice* choice_ = nullptr;  // The move whose body is being run, if any.
};

std::vector<Move<Key>> MoveLister::moves(std::span<const MoveRule> rules, bool named) {
    const std::vector<Choice> choices = legal_moves(rules);
    std::vector<Move<Key>> moves;
    moves.reserve(choices.size());
    for (const Choice& choice : choices) {
        choice_ = &choice;
        try {
            moves.push_back({named ? name(choice) : "", outcomes(choice.rule->body)});
        } catch (Error& error) {
            if (error.cause == Cause::in_rules) error.notes.push_back("in the move: " + name(choice));
            throw;
        }
        if (moves.size() % 1024 == 0) watch_.advance();
    }
    choice_ = nullptr;
    return moves;
}

std::vector<MoveLister::Choice> MoveLister::legal_moves(std::span<const MoveRule> rules) {
    std::vector<Choice> choices;
    for (const MoveRule& rule : rules) {
        evaluator_.for_each_move(rule, [&](const std::vector<Value>& arguments) {
            choices.push_back({&rule, arguments});
            // Counting is cheap, so a hopeless position is refused before its moves fill memory.
            if (choices.size() == 1 << 16) require_few_moves(rules);
            if (choices.size() % 4096 == 0) watch_.advance();
        });
    }
    return choices;
}

void MoveLister::require_few_moves(std::span<const MoveRule> rules) const {
    Evaluator counter = evaluator_;
    std::uint64_t moves = 0;
    for (const MoveRule& rule : rules) {
        counter.for_each_move(rule, [&](const std::vector<Value>& /*arguments*/) {
            if (++moves <= most_items) return;
            program_.source->fail(
                rule.span,
                fmt::format("this position has more than the limit of {} moves", with_commas(most_items)),
                "split the choice into several moves, with 'again'", ErrorCode::limit);
        });
    }
}

std::string MoveLister::name(const Choice& choice) const {
    Strings arguments;
    for (std::size_t i = 0; i < choice.arguments.size(); ++i) {
        const Expression& clause = choice.rule->arguments[i];
        const std::string shown = program_.show(choice.arguments[i], clause.operands[0].type.item());
        const bool unpacked = clause.targets.names.size() > 1 && shown[0] == '[';
        arguments.push_back(unpacked ? shown.substr(1, shown.size() - 2) : shown);
    }
    return arguments.empty() ? choice.rule->name : fmt::format("{}({})", choice.rule->name, join(arguments));
}

std::vector<Outcome<Key>> MoveLister::outcomes(const Block& body) {
    OutcomeList list;
    Chance chance;
    try {
        if (add_paths(body, chance, few_paths, list)) return std::move(list.outcomes);
    } catch (const Error& error) {
        // One handful of dice can pass the limit on outcomes, and still merge into a few sums.
        if (error.code != ErrorCode::limit || error.cause != Cause::in_rules) throw;
        if (auto merged = merge_paths(body, most_merging_work)) return std::move(merged->outcomes);
        throw;
    }
    // Merging that takes more work than there are paths gains nothing.
    if (auto merged = merge_paths(body, std::min(most_merging_work, 2 * estimate_paths(body))))
        return std::move(merged->outcomes);
    if (!add_paths(body, chance, many_paths - few_paths, list)) {
        require_few_paths(body);
        add_paths(body, chance, std::numeric_limits<std::uint64_t>::max(), list);
    }
    return std::move(list.outcomes);
}

void MoveLister::run_path(const Block& body, Chance& chance) {
    evaluator_.cells = cells_;
    evaluator_.next = &body == &program_.setup ? 0 : (evaluator_.me + 1) % program_.player_count();
    if (choice_ != nullptr) evaluator_.bind(*choice_->rule, choice_->arguments);
    evaluator_.run_body(body, chance);
}

// Runs so many more paths. True if none is left.
bool MoveLister::add_paths(const Block& body, Chance& chance, std::uint64_t paths, OutcomeList& list) {
    for (std::uint64_t path = 1; path <= paths; ++path) {
        run_path(body, chance);
        std::vector<Rational>& earnings = evaluator_.earnings;
        if (std::all_of(earnings.begin(), earnings.end(), [](const Rational& amount) { return amount == 0; }))
            earnings.clear();
        list.add({chance.probability(), next_position(), evaluator_.ending, std::move(earnings)});
        if (!chance.next_path()) return true;
        if (path % 1024 == 0) watch_.advance();
    }
    return false;
}

// Nothing if too few of the paths merge.
std::optional<OutcomeList> MoveLister::merge_paths(const Block& body, double most_work) {
    MergingBudget budget(static_cast<std::uint64_t>(most_work), watch_);
    std::optional<OutcomeList> list(std::in_place);
    evaluator_.merging = &budget;
    try {
        for (Chance chance; !add_paths(body, chance, 1, *list);) budget.spend(1, list->outcomes.size());
    } catch (const MergingBudget::Spent&) {
        list.reset();
    } catch (...) {
        evaluator_.merging = nullptr;
        throw;
    }
    evaluator_.merging = nullptr;
    return list;
}

double MoveLister::estimate_paths(const Block& body) {
    constexpr int probes = 8;
    double total = 0;
    for (int probe = 1; probe <= probes; ++probe) {
        Chance chance(probe, false);
        try {
            run_path(body, chance);
        } catch (const Error& error) {
            // An earlier path may fail too, so this is not the error to report.
            if (error.cause != Cause::in_rules) throw;
        }
        total += chance.estimated_paths();
    }
    return total / probes;
}

// Counting to the limit on outcomes would take a minute; 64 probes in a row err with a chance of 2^-64.
void MoveLister::require_few_paths(const Block& body) {
    constexpr int probes = 64;
    for (int probe = 1; probe <= probes; ++probe) {
        Chance chance(probe, probe == probes);
        run_path(body, chance);
        if (!chance.looks_too_wide()) return;
    }
}

Key MoveLister::next_position() const {
    assert(0 <= evaluator_.next && evaluator_.next < program_.player_count());
    const std::vector<std::int64_t>& cells = evaluator_.cells;
    const std::size_t stray = layout_.first_stray(cells);
    if (stray == cells.size()) return layout_.pack(cells, evaluator_.next);
    if (evaluator_.ending) {
        // A final position may overshoot its ranges. It then gets a longer key: a packed one's room, then
        // each cell.
        Key key(layout_.words);
        key[0] = evaluator_.next;
        key.insert(key.end(), cells.begin(), cells.end());
        return key;
    }
    const std::size_t index = layout_.fields[stray].variable;
    const Variable& variable = program_.variables[index];
    program_.source->fail(
        evaluator_.last_assigned[index],
        fmt::format("{}'{}' becomes {}, outside its range {}..{}", variable.sizes.empty() ? "" : "a cell of ",
                    variable.name, cells[stray], variable.low, variable.high),
        "widen the range, guard the move, or end the game here");
}

MoveLister lister_at(const Program& program, const Layout& layout, Watch& watch, KeyView position) {
    std::vector<std::int64_t> cells;
    layout.unpack(position, cells);
    return {program, layout, watch, std::move(cells), layout.mover(position)};
}

}  // namespace

std::vector<Outcome<Key>> outcomes_of_setup(const Program& program, const Layout& layout, Watch& watch) {
    return MoveLister(program, layout, watch, program.first_cells, 0).outcomes(program.setup);
}

Turn turn_at(const Program& program, const Layout& layout, Watch& watch, KeyView position, bool named) {
    MoveLister lister = lister_at(program, layout, watch, position);
    Turn turn{lister.moves(program.moves, named)};
    if (!turn.moves.empty()) return turn;
    if (!program.stuck) {
        program.source->fail(program.moves.empty() ? Span{} : program.moves[0].span,
                             program.players[layout.mover(position)] +
                                 " is stuck: no move is legal, and there is no 'stuck' rule",
                             "say what happens then, as in 'stuck: lose', or end the game inside a move");
    }
    turn.stuck = true;
    turn.moves.push_back({"pass", lister.outcomes(*program.stuck)});
    return turn;
}

std::vector<Move<Key>> moves_of(const Program& program, const Layout& layout, Watch& watch,
                                const MoveRule& rule, KeyView position) {
    return lister_at(program, layout, watch, position).moves({&rule, 1}, false);
}

}  // namespace whowins::rules
