#include "rules/plain/chance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "rules/plain/merging.hpp"

namespace whowins::rules {
namespace {

// The sorted lists of `count` rolls, or any number past the limit on outcomes.
std::uint64_t sorted_rolls(std::uint64_t count, std::uint64_t sides) {
    unsigned __int128 lists = 1;
    const std::uint64_t larger = std::max(count, sides - 1);
    for (std::uint64_t i = 1; i <= std::min(count, sides - 1) && lists <= most_outcomes; ++i) {
        lists = lists * (larger + i) / i;
    }
    return static_cast<std::uint64_t>(std::min<unsigned __int128>(lists, most_outcomes + 1));
}

Rational chance_of_rolls(const std::vector<std::int64_t>& rolls, std::int64_t sides) {
    mpz_class orders = 1;
    mpz_class ways;
    for (auto run = rolls.begin(); run != rolls.end();) {
        const auto after = std::upper_bound(run, rolls.end(), *run);
        mpz_bin_uiui(ways.get_mpz_t(), after - rolls.begin(), after - run);
        orders *= ways;
        run = after;
    }
    mpz_ui_pow_ui(ways.get_mpz_t(), sides, rolls.size());
    return {orders, ways};
}

}  // namespace

Chance::Draw& Chance::draw(std::uint64_t choices, bool in_any_order) {
    assert(choices > 0 && (depth_ == trail_.size() || trail_[depth_].choices == choices));
    if (depth_ == trail_.size()) {
        if (depth_ == most_draws) {
            throw Fault{fmt::format("one path of this move draws more than {} times, as a re-roll loop does",
                                    with_commas(most_draws)),
                        "roll once per move, and use 'again' to roll again"};
        }
        if (seed_ != 0 && in_any_order) width_ *= static_cast<double>(choices);
        if (choices > most_outcomes || (paths_ += choices - 1) > most_outcomes ||
            (refuses_ && looks_too_wide())) {
            throw Fault{
                fmt::format("this move has more than the limit of {} outcomes", with_commas(most_outcomes)),
                "draw less in one move; dice(n, sides) has far fewer outcomes than n draws",
                ErrorCode::limit};
        }
        // A long path first repeats itself, so that a re-roll loop reaches the limit at once.
        constexpr std::size_t period = 60;
        trail_.push_back(
            {.choices = choices, .first = depth_ >= period ? trail_[depth_ - period].picked() : 0});
        if (seed_ != 0) trail_.back().first = (mix(mix(0, seed_), depth_) >> 16) % choices;
    }
    return trail_[depth_++];
}

void Chance::weigh(Draw& draw, const Rational& probability) {
    draw.probability = depth_ > 1 ? trail_[depth_ - 2].probability * probability : probability;
    draw.is_new = false;
}

bool Chance::next_path() {
    depth_ = 0;
    while (!trail_.empty() && trail_.back().choice + 1 == trail_.back().choices) trail_.pop_back();
    if (trail_.empty()) {
        paths_ = 1;
        return false;
    }
    ++trail_.back().choice;
    trail_.back().is_new = true;
    return true;
}

Value Chance::random(const Value& items) {
    if (items.size() == 0) throw Fault{"there is nothing to draw from", "test first that it is not empty"};
    Draw& made = draw(items.size());
    if (made.is_new) weigh(made, Rational(1, static_cast<std::int64_t>(made.choices)));
    return items.at(made.picked());
}

std::int64_t Chance::weighted(const Value& weights) {
    require_list_size(weights.size());
    std::vector<std::int64_t> possible;
    Rational total;
    for (std::uint64_t index = 0; index < weights.size(); ++index) {
        const Rational weight = weights.at(index).number.rational();
        if (weight.sign() < 0) {
            throw Fault{fmt::format("the weight {} would be a negative probability", weight.text()),
                        "use max(0, weight)"};
        }
        if (weight.sign() > 0) possible.push_back(static_cast<std::int64_t>(index));
        total += weight;
    }
    if (possible.empty())
        throw Fault{"the weights add up to 0, so they give no probabilities", "test their sum first"};
    Draw& made = draw(possible.size());
    if (made.is_new) weigh(made, weights.at(possible[made.picked()]).number.rational() / total);
    return possible[made.picked()];
}

bool Chance::chance(Fraction probability) {
    const auto [part, whole] = probability;
    if (part < 0 || part > whole) {
        const bool percent = whole == 1 && part > 1 && part <= 100;
        throw Fault{fmt::format("the probability {} is outside 0..1", probability.rational().text()),
                    percent ? fmt::format("for {0}% write {0}/100", part)
                            : "keep it within 0..1, with min and max if need be"};
    }
    if (part == 0 || part == whole) return part != 0;
    Draw& made = draw(2);
    if (made.is_new) weigh(made, Rational(made.picked() == 0 ? part : whole - part, whole));
    return made.picked() == 0;
}

void require_dice(std::int64_t count, std::int64_t sides) {
    if (count < 0 || sides < 1) {
        throw Fault{fmt::format("cannot roll {} dice of {} sides", count, sides),
                    "roll 0 or more dice of 1 or more sides"};
    }
    require_list_size(count);
}

Value Chance::dice(std::int64_t count, std::int64_t sides) {
    require_dice(count, sides);
    Draw& made = draw(sorted_rolls(count, sides), false);
    if (made.is_new) {
        if (made.choice == 0) {
            made.rolls.assign(count, 1);
        } else {
            const auto last_below = std::lower_bound(made.rolls.begin(), made.rolls.end(), sides) - 1;
            std::fill(last_below, made.rolls.end(), *last_below + 1);
        }
        weigh(made, chance_of_rolls(made.rolls, sides));
    }
    Value rolls = Value::empty_list();
    for (const std::int64_t roll : made.rolls) rolls.items->emplace_back(Fraction{roll});
    return rolls;
}

std::int64_t Chance::lowest_faces(std::int64_t count, std::int64_t sides) {
    if (count == 0 || sides == 1) return count;
    Draw& made = draw(count + 1, false);
    if (made.is_new) {
        mpz_class which;
        mpz_class higher;
        mpz_class all;
        mpz_bin_uiui(which.get_mpz_t(), count, made.choice);
        mpz_ui_pow_ui(higher.get_mpz_t(), sides - 1, made.choice);
        mpz_ui_pow_ui(all.get_mpz_t(), sides, count);
        weigh(made, Rational(which * higher, all));
    }
    return count - static_cast<std::int64_t>(made.choice);
}

const Branch& Chance::among(const std::function<std::vector<Branch>()>& find) {
    auto branches = depth_ < trail_.size() ? trail_[depth_].branches
                                           : std::make_shared<const std::vector<Branch>>(find());
    assert(branches != nullptr && "each run repeats the draws of the one before");
    Draw& made = draw(branches->size(), false);
    made.branches = std::move(branches);
    const Branch& branch = (*made.branches)[made.choice];
    if (made.is_new) weigh(made, branch.probability);
    return branch;
}

double Chance::estimated_paths() const {
    double paths = 1;
    for (const Draw& made : trail_) paths *= static_cast<double>(made.choices);
    return paths;
}

}  // namespace whowins::rules
