// With the moves fixed, play is a Markov chain. Its states are a position together with what has been paid so
// far, and their chances are pushed forward one move at a time.
#include <fmt/format.h>

#include <array>
#include <map>
#include <unordered_map>

#include "check/failure.hpp"
#include "engine/store/key_index.hpp"
#include "families/turns/solved_game.hpp"
#include "families/turns/words.hpp"
#include "model/payoffs.hpp"
#include "model/walk.hpp"
#include "numbers/interval.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

constexpr std::uint64_t most_moves_in_cycles = 10'000;
constexpr std::size_t most_ledgers = 2'000'000;
constexpr std::array percentiles{10, 25, 50, 75, 90, 99};

struct Spread {
    std::vector<std::pair<Payoffs, Number>> payoffs;
    std::vector<std::pair<std::uint64_t, Number>> lengths;
    Number unfinished;
    Payoffs variance;  ///< Empty unless play is sure to have finished.
    std::vector<std::pair<int, std::uint64_t>> shares;
};

Number number_of(const Rational& exact) { return exact; }
Number number_of(Interval bounds) { return bounds.number(); }

template <class Amount>
class Chain {
public:
    explicit Chain(const Analysis& analysis)
        : analysis_(analysis), game_(analysis.game()), watch_(analysis.watch()), keys_(game_.key_words()) {}

    Spread follow() {
        watch_.begin("following best play", "positions");
        const Amount certain(Rational(1));
        States next;
        spread_over(steps_of(analysis_.start()),
                    ledger_of({std::vector<Rational>(game_.players().size()), 1}), certain, 0, next);
        for (std::uint64_t moves = 0; !next.empty(); ++moves) {
            States going_on;
            Amount left{};
            for (const auto& [state, chance] : std::exchange(next, {})) {
                const Play& play = play_at(state.first);
                if (play.is_over) spread_over(play.steps, state.second, chance, moves, next);
                if (!play.is_over) left += going_on[state] = chance;
                watch_.advance(1);
            }
            // A large game is not always known to have cycles, but more moves than positions prove one.
            const bool circles = analysis_.traits().cyclic || moves > keys_.size();
            const bool is_negligible = surely_less(left, Amount(Rational(1, 1'000'000'000)));
            if (circles && !going_on.empty() && (is_negligible || moves >= most_moves_in_cycles))
                return tally(left);
            for (const auto& [state, chance] : going_on)
                spread_over(play_at(state.first).steps, state.second, chance, moves + 1, next);
        }
        return tally(std::nullopt);
    }

private:
    /// What has been paid, and what later payments count for.
    using Ledger = std::pair<std::vector<Rational>, Rational>;
    using States = std::map<std::pair<engine::Index, std::size_t>, Amount>;
    struct Step {
        Amount chance;
        std::optional<engine::Index> next;
        std::optional<Ledger> change;
    };
    struct Play {
        std::vector<Step> steps;
        bool is_over = false;
    };

    std::vector<Step> steps_of(const std::vector<Outcome<Key>>& outcomes) {
        std::vector<Step> steps;
        for (const Outcome<Key>& outcome : outcomes) {
            Step& step = steps.emplace_back(Step{Amount(outcome.probability), {}, {}});
            if (!outcome.ending) step.next = keys_.add(outcome.next, watch_);
            if (outcome.ending || !outcome.earnings.empty() || outcome.discount != 1)
                step.change = {payment(outcome, game_.players().size()), outcome.discount};
        }
        return steps;
    }

    const Play& play_at(engine::Index position) {
        const auto [known, is_new] = plays_.try_emplace(position);
        if (is_new) {
            const Key key(keys_.key(position).begin(), keys_.key(position).end());
            const Turn turn = game_.turn(key, false);
            known->second = {steps_of(turn.moves[analysis_.played(key, turn)].outcomes), is_finished(turn)};
        }
        return known->second;
    }

    std::size_t ledger_of(Ledger ledger) {
        const auto [known, is_new] = numbers_.try_emplace(std::move(ledger), ledgers_.size());
        if (is_new) ledgers_.push_back(&known->first);
        if (ledgers_.size() > most_ledgers) {
            throw Error(ErrorCode::limit,
                        fmt::format("--distribution meets more than the limit of {} different totals",
                                    with_commas(most_ledgers)),
                        "make the game smaller, or leave the flag out");
        }
        return known->second;
    }

    void spread_over(const std::vector<Step>& steps, std::size_t before, const Amount& chance,
                     std::uint64_t moves, States& next) {
        for (const Step& step : steps) {
            std::size_t after = before;
            if (step.change) {
                auto [paid, discount] = *ledgers_[before];
                for (std::size_t player = 0; player < paid.size(); ++player)
                    paid[player] += discount * step.change->first[player];
                after = ledger_of({std::move(paid), discount * step.change->second});
            }
            const Amount part = chance * step.chance;
            if (step.next) {
                next[{*step.next, after}] += part;
            } else {
                by_payoff_[ledgers_[after]->first] += part;
                by_length_[moves] += part;
            }
        }
    }

    [[nodiscard]] Spread tally(const std::optional<Amount>& unfinished) const {
        Spread spread;
        for (const auto& [paid, chance] : by_payoff_)
            spread.payoffs.emplace_back(Payoffs(paid.begin(), paid.end()), number_of(chance));
        Amount so_far{};
        for (const auto& [moves, chance] : by_length_) {
            spread.lengths.emplace_back(moves, number_of(chance));
            so_far += chance;
            while (spread.shares.size() < percentiles.size() &&
                   !surely_less(so_far, Amount(Rational(percentiles[spread.shares.size()], 100))))
                spread.shares.emplace_back(percentiles[spread.shares.size()], moves);
        }
        if (unfinished) spread.unfinished = number_of(*unfinished);
        for (std::size_t player = 0; !unfinished && player < game_.players().size(); ++player) {
            Amount mean{};
            Amount variance{};
            for (const auto& [paid, chance] : by_payoff_) mean += chance * Amount(paid[player]);
            for (const auto& [paid, chance] : by_payoff_)
                variance += chance * (Amount(paid[player]) + -mean) * (Amount(paid[player]) + -mean);
            spread.variance.push_back(number_of(variance));
        }
        return spread;
    }

    const Analysis& analysis_;
    const Game& game_;
    Watch& watch_;
    engine::KeyIndex keys_;
    std::unordered_map<engine::Index, Play> plays_;
    std::map<Ledger, std::size_t> numbers_;
    std::vector<const Ledger*> ledgers_;
    std::map<std::vector<Rational>, Amount, std::greater<>> by_payoff_;
    std::map<std::uint64_t, Amount> by_length_;
};

Facts spread_facts(const Spread& spread) {
    Facts::List payoffs;
    Facts::List lengths;
    Facts shares = Facts::Record();
    for (const auto& [value, chance] : spread.payoffs)
        payoffs.emplace_back().add("value", value).add("probability", chance);
    for (const auto& [moves, chance] : spread.lengths)
        lengths.emplace_back().add("moves", moves).add("probability", chance);
    for (const auto& [share, moves] : spread.shares) shares.add(std::to_string(share), moves);
    Facts facts;
    facts.add("payoffs", std::move(payoffs))
        .add("lengths", std::move(lengths))
        .add("percentiles", std::move(shares));
    facts.add("unfinished", spread.unfinished);
    if (!spread.variance.empty()) facts.add("variance", spread.variance);
    return facts;
}

Table chances_of(const std::string& heading, const Strings& names, std::vector<Payoffs> chances) {
    constexpr std::size_t most_rows = 30;
    Table table{{heading, "chance"}, {}, "rl"};
    if (names.size() > most_rows)
        table.caption =
            fmt::format("The first {} of {}; the JSON lists them all:", most_rows, with_commas(names.size()));
    chances.resize(std::min(chances.size(), most_rows));
    for (std::string& chance : column_in_brief(chances))
        table.rows.push_back({names[table.rows.size()], std::move(chance)});
    return table;
}

void say_spread(const Game& game, const Spread& spread, Supplement& supplement) {
    Strings names;
    std::vector<Payoffs> chances;
    for (const auto& [value, chance] : spread.payoffs) {
        names.push_back(value_in_brief(game, value));
        chances.push_back({chance});
    }
    if (!names.empty())
        supplement.words.add(chances_of("payoff to " + whose_values(game), std::exchange(names, {}),
                                        std::exchange(chances, {})));
    Strings sentences;
    if (!spread.variance.empty())
        sentences.push_back(fmt::format("The variance is {}.", value_in_brief(game, spread.variance)));
    Strings shares;
    for (const auto& [share, moves] : spread.shares)
        shares.push_back(shares.empty() ? fmt::format("{}% end within {}", share, counted(moves, "move"))
                                        : fmt::format("{}% within {}", share, with_commas(moves)));
    if (spread.lengths.size() == 1 && spread.unfinished == 0) {
        sentences.push_back(fmt::format("Every game has {}.", counted(spread.lengths[0].first, "move")));
    } else if (!shares.empty()) {
        sentences.push_back(fmt::format("Of all games, {}.", in_words(shares)));
    }
    if (spread.unfinished != 0)
        sentences.push_back(fmt::format("Play that is still going on is left out; its chance is {}.",
                                        show_decimal(spread.unfinished.constant(), 3)));
    supplement.words.say(join(sentences, " "));
    for (const auto& [moves, chance] : spread.lengths) {
        names.push_back(with_commas(moves));
        chances.push_back({chance});
    }
    if (names.empty()) return;
    supplement.working.heading("How long play lasts");
    supplement.working.add(chances_of("moves", names, chances));
}

// A prize has too few payoffs to be worth a picture, so its lengths are drawn.
Plot draw_spread(const Game& game, const Spread& spread) {
    const bool by_length = game.scoring() == Scoring::prize;
    std::map<double, double> bars;
    if (by_length) {
        for (const auto& [moves, chance] : spread.lengths)
            bars[static_cast<double>(moves)] += chance.to_double();
    } else {
        for (const auto& [value, chance] : spread.payoffs) bars[value[0].to_double()] += chance.to_double();
    }
    Plot plot{by_length ? "moves" : "payoff to " + game.players()[0], "chance", {}};
    plot.caption = fmt::format("The chance of each {}, with best play.", by_length ? "length" : "payoff");
    double gap = HUGE_VAL;
    for (auto bar = bars.begin(); bar != bars.end() && std::next(bar) != bars.end(); ++bar)
        gap = std::min(gap, std::next(bar)->first - bar->first);
    const double half = 0.4 * (bars.size() > 1 ? gap : 1);
    for (const auto& [at, chance] : bars)
        plot.regions.push_back(
            {"", Tone::blue, {{at - half, 0}, {at - half, chance}, {at + half, chance}, {at + half, 0}}});
    return plot;
}

Verification confirm_spread(const Spread& spread, const Payoffs& value) {
    const auto require = [](const Number& difference, const char* what) {
        if (difference.low() > 0 || difference.high() < 0) check::fail(what);
    };
    Number by_payoff = spread.unfinished;
    Number by_length = spread.unfinished;
    for (const auto& entry : spread.payoffs) by_payoff += entry.second;
    for (const auto& entry : spread.lengths) by_length += entry.second;
    require(by_payoff - 1, "the chances of the payoffs do not add to 1");
    require(by_length - 1, "the chances of the lengths do not add to 1");
    for (std::size_t player = 0; player < spread.variance.size(); ++player) {
        Number mean;
        for (const auto& [paid, chance] : spread.payoffs) mean += paid[player].constant() * chance;
        require(mean - value[player], "the mean payoff is not the game's value");
    }
    return {
        {spread.variance.empty() ? "The chances of the distribution add to 1."
                                 : "The chances of the distribution add to 1, and its mean is the value."},
        {"Each single chance of the distribution."}};
}

}  // namespace

Supplement distribution_of(const Analysis& analysis, bool draws) {
    const Payoffs value = analysis.as_asked(analysis.value(analysis.start()));
    const engine::Traits& traits = analysis.traits();
    const bool is_exact =
        !traits.has_chance || (!traits.cyclic && std::ranges::all_of(value, &Number::is_exact));
    const Spread spread = is_exact ? Chain<Rational>(analysis).follow() : Chain<Interval>(analysis).follow();
    Supplement supplement{{{"distribution", spread_facts(spread)}}};
    say_spread(analysis.game(), spread, supplement);
    supplement.verify = [spread, value] { return confirm_spread(spread, value); };
    if (draws && !spread.lengths.empty())
        supplement.figure = [plot = draw_spread(analysis.game(), spread)] { return Figure(plot); };
    return supplement;
}

}  // namespace whowins::turns
