// The paths of chance through a body are walked as the plain evaluator walks them: like an odometer, with the
// last draw turning fastest. In the unrolled style the translator does the turning, and in the others each
// lane does it for itself.
#include <algorithm>
#include <cmath>

#include "rules/batch/translator.hpp"

namespace whowins::rules::batch {
namespace {

/// Of one `random`. Past these it is not unrolled, since its choices seldom merge, and lanes pay for those
/// that they do not have. Rolls of dice mostly come to a few outcomes, so only their paths are limited.
constexpr std::int64_t most_unrolled_choices = 256;
constexpr std::int64_t most_unrolled_varying_choices = 64;
constexpr double most_unrolled_paths = 1 << 14;
/// An odometer merges nothing. Many paths from one wide draw mostly differ; from several narrow ones they
/// mostly meet, and then the plain evaluator does better, since it merges as it goes.
constexpr double most_paths = 1 << 14;
constexpr double most_paths_beside_the_widest = 64;
constexpr std::int64_t most_looped_choices = 1 << 20;
constexpr std::size_t most_draws_on_a_path = 128;
constexpr std::size_t most_rolls = 20'000;

/// Each sorted roll, in the plain evaluator's order, followed by its number of ways. Empty if they are too
/// many.
std::vector<std::vector<std::int64_t>> list_rolls(std::int64_t count, std::int64_t sides) {
    constexpr std::int64_t most_dice = 20;  // Their factorial still fits.
    if (count > most_dice || std::pow(sides, count) > 0x1p62) return {};
    std::vector<std::vector<std::int64_t>> rolls;
    for (std::vector<std::int64_t> faces(count, 1); rolls.size() <= most_rolls;) {
        std::int64_t ways = 1;
        for (std::int64_t die = 0, alike = 0; die < count; ++die) {
            alike = die > 0 && faces[die] == faces[die - 1] ? alike + 1 : 1;
            ways = ways * (die + 1) / alike;
        }
        rolls.emplace_back(faces).push_back(ways);
        const auto highest = std::lower_bound(faces.begin(), faces.end(), sides);
        if (highest == faces.begin()) return rolls;
        std::fill(highest - 1, faces.end(), highest[-1] + 1);
    }
    return {};
}

}  // namespace

Node Translator::draw(Node choices) {
    const bool is_unrolled = style_ == Style::unrolled;
    const std::int64_t most = std::min(circuit_.high(choices), most_looped_choices);
    doubt_if(circuit_.less(circuit_.constant(most), choices));
    if (most <= 1) return zero;
    world_.paths *= static_cast<double>(most);
    widest_draw_ = std::max(widest_draw_, static_cast<double>(most));
    if (draws_ == most_draws_on_a_path) throw TooLarge{};
    if (is_unrolled) {
        if (world_.paths > most_unrolled_paths) throw TooLarge{};
        if (draws_ == trail_.size()) trail_.push_back({0, most});
        const std::int64_t choice = trail_[draws_++].choice;
        if (choice > 0) world_.late_choices = circuit_.add(world_.late_choices, one);
        return circuit_.constant(choice);
    }
    if (world_.paths > std::max(most_paths, most_paths_beside_the_widest * widest_draw_)) throw TooLarge{};
    ++draws_;
    const Node choice = circuit_.variable(odometer_, zero, 0, most - 1);
    wheels_.push_back(
        {choice, circuit_.both(world_.reach, circuit_.less(circuit_.add(choice, one), choices))});
    return choice;
}

bool Translator::next_path() {
    while (!trail_.empty() && ++trail_.back().choice == trail_.back().choices) trail_.pop_back();
    return !trail_.empty();
}

// The last draw with a choice left takes it, and all after it start again.
void Translator::turn_wheels(Node going) {
    Loop loop;
    Node carries = going;
    for (auto wheel = wheels_.rbegin(); wheel != wheels_.rend(); ++wheel) {
        const Node turned = circuit_.select(wheel->has_more, circuit_.add(wheel->choice, one), zero);
        loop.carries.emplace_back(wheel->choice, circuit_.select(carries, turned, wheel->choice));
        carries = circuit_.both(carries, circuit_.negation(wheel->has_more));
    }
    const Node goes_on = wheels_.empty() ? zero : circuit_.both(going, circuit_.negation(carries));
    loop.carries.emplace_back(going, goes_on);
    circuit_.end_loop(goes_on, std::move(loop));
}

void Translator::weigh(Node part, Node whole) {
    world_.reach = circuit_.both(world_.reach, circuit_.less(zero, part));
    world_.probability = calculate(
        Operator::multiply, world_.probability,
        {circuit_.assume(part, 1, circuit_.high(part)), circuit_.assume(whole, 1, circuit_.high(whole))});
    ++departures_;
}

Symbol Translator::random(const Symbol& of_list) {
    const Node count = length(of_list);
    if (circuit_.high(count) == 0) return give_up();
    fail_if(circuit_.equal(count, zero));
    const bool is_unrolled = style_ == Style::unrolled;
    if (is_unrolled && circuit_.high(count) > (circuit_.is_constant(count) ? most_unrolled_choices
                                                                           : most_unrolled_varying_choices))
        throw TooLarge{};
    // A constant choice can name an item where it lies, which saves packing them.
    const bool in_place = is_unrolled && of_list.items;
    const Node choice = draw(in_place ? circuit_.constant(std::ssize(*of_list.items)) : count);
    const Item drawn = in_place ? (*of_list.items)[circuit_.low(choice)]
                                : Item{pick(of_list, choice), circuit_.less(choice, count)};
    weigh(drawn.present, count);
    return drawn.value;
}

Symbol Translator::weighted(const Symbol& weights) {
    const std::shared_ptr<const Items> all = packed(weights);
    if (all->empty()) return give_up();
    Ratio total{zero, one};
    std::vector<Symbol> shares;
    for (const Item& entry : *all) {
        const Ratio weight = select(entry.present, number(entry.value), {zero, one});
        fail_if(circuit_.less(weight.numerator, zero));
        total = calculate(Operator::add, total, weight);
        shares.push_back({weight});
    }
    const Node choice = draw(circuit_.constant(std::ssize(*all)));
    const Ratio share = calculate(Operator::divide, number(pick(shares, choice)), total);
    weigh(share.numerator, share.denominator);
    return of(choice);
}

Symbol Translator::chance(Ratio probability) {
    const auto [part, whole] = probability;
    fail_if(circuit_.either(circuit_.less(part, zero), circuit_.less(whole, part)));
    if (part == zero || part == whole) return of(part == zero ? zero : one);
    const Node happens = circuit_.equal(draw(circuit_.constant(2)), zero);
    weigh(circuit_.select(happens, part, circuit_.subtract(whole, part)), whole);
    return of(happens);
}

// The rolls of every number of dice and of sides that a lane may have are laid end to end in one table.
Symbol Translator::dice(Node count, Node sides) {
    const std::int64_t fewest = std::max<std::int64_t>(0, circuit_.low(count));
    const std::int64_t smallest = std::max<std::int64_t>(1, circuit_.low(sides));
    if (circuit_.high(count) < fewest || circuit_.high(sides) < smallest) return give_up();
    if (circuit_.high(sides) - smallest >= most_unrolled_varying_choices) throw TooLarge{};
    const std::int64_t kinds = circuit_.high(sides) - smallest + 1;
    std::vector<const std::vector<std::int64_t>*> rolls;
    std::vector<std::int64_t> starts{0};
    std::vector<std::int64_t> throws;
    for (std::int64_t dice = fewest, kind = 0; dice <= circuit_.high(count);
         dice += ++kind / kinds, kind %= kinds) {
        const auto [entry, is_new] = rolls_.try_emplace({dice, smallest + kind});
        if (is_new) entry->second = list_rolls(dice, smallest + kind);
        if (entry->second.empty() || rolls.size() + entry->second.size() > most_rolls) break;
        std::int64_t& total = throws.emplace_back();
        for (const std::vector<std::int64_t>& roll : entry->second)
            total += rolls.emplace_back(&roll)->back();
        starts.push_back(std::ssize(rolls));
    }
    if (rolls.empty()) throw TooLarge{};
    circuit_.charge(rolls.size() / 16);
    const std::int64_t most_dice = std::ssize(*rolls.back()) - 1;
    fail_if(circuit_.either(circuit_.less(count, circuit_.constant(fewest)),
                            circuit_.less(sides, circuit_.constant(smallest))));
    doubt_if(circuit_.less(circuit_.constant(most_dice), count));
    count = circuit_.assume(count, fewest, most_dice);
    const Node kind = circuit_.add(
        circuit_.multiply(circuit_.subtract(count, circuit_.constant(fewest)), circuit_.constant(kinds)),
        circuit_.subtract(sides, circuit_.constant(smallest)));
    doubt_if(circuit_.less(circuit_.constant(std::ssize(throws) - 1), kind));

    if (style_ == Style::unrolled) {
        const std::int64_t choice = circuit_.low(draw(circuit_.constant(std::ssize(rolls))));
        const auto its_kind = std::upper_bound(starts.begin(), starts.end(), choice) - starts.begin() - 1;
        world_.reach = circuit_.both(world_.reach, circuit_.equal(kind, circuit_.constant(its_kind)));
        weigh(circuit_.constant(rolls[choice]->back()), circuit_.constant(throws[its_kind]));
        Items faces;
        for (const std::int64_t face : std::span(*rolls[choice]).first(rolls[choice]->size() - 1))
            faces.push_back({of(circuit_.constant(face))});
        return list(std::move(faces));
    }
    std::vector<std::int64_t> column(throws.size());
    for (std::size_t at = 0; at < throws.size(); ++at) column[at] = starts[at + 1] - starts[at];
    const Node choice = draw(circuit_.lookup(column, kind));
    const Node roll = circuit_.add(circuit_.lookup(starts, kind), choice);
    column.resize(rolls.size());
    std::vector<Symbol> faces;
    for (std::int64_t die = 0; die < most_dice; ++die) {
        for (std::size_t at = 0; at < rolls.size(); ++at)
            column[at] = die + 1 < std::ssize(*rolls[at]) ? (*rolls[at])[die] : 1;
        faces.push_back(of(circuit_.lookup(column, roll)));
    }
    for (std::size_t at = 0; at < rolls.size(); ++at) column[at] = rolls[at]->back();
    weigh(circuit_.lookup(column, roll), circuit_.lookup(throws, kind));
    return list(std::move(faces), count);
}

}  // namespace whowins::rules::batch
