#include "families/casino/stake.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "numbers/interval.hpp"
#include "numbers/show.hpp"
#include "whowins/error.hpp"

namespace whowins::casino {
namespace {

/// Far enough inside the range of a double that no product with it overflows.
constexpr double largest_bounded_stake = 1e100;
/// A longer one is harder to read in a table than its decimal.
constexpr std::size_t longest_brief_fraction = 10;

}  // namespace

void require_amount(const Number& amount, std::string_view flag, bool may_be_zero) {
    const bool is_negative =
        amount.constant() < 0 || std::any_of(amount.terms().begin(), amount.terms().end(),
                                             [](const auto& term) { return term.second < 0; });
    if (!is_negative && amount.is_exact() && (may_be_zero || amount != Number())) return;
    throw Error(ErrorCode::bad_input,
                fmt::format("{} needs a positive amount, not {}", flag, shorten(show_brief(amount))),
                "give a number such as 10, or a symbol such as x");
}

Stake::Stake(std::optional<Number> amount, bool in_decimals)
    : amount_(std::move(amount)), in_decimals_(in_decimals) {
    if (amount_) require_amount(*amount_, "--stake", false);
    if (is_symbolic() && in_decimals)
        throw Error(ErrorCode::bad_input, "--approx does not apply to a stake that is a symbol",
                    "give the stake as a number");
}

Number Stake::times(const Number& per_unit) const {
    if (is_symbolic()) return per_unit.constant() * *amount_;
    const Number payoff = amount_ ? amount_->constant() * per_unit : per_unit;
    return in_decimals_ ? as_bounded(payoff) : payoff;
}

bool Stake::is_tight(const Number& per_unit, double bound_per_unit) const {
    const double size = amount_ ? amount_->to_double() : 1;
    return size < largest_bounded_stake &&
           2 * size * bound_per_unit <= promised_error * std::max(1.0, size * std::abs(per_unit.to_double()));
}

bool Stake::is_tight_variance(const Number& per_unit) const {
    if (is_symbolic() || per_unit.is_exact()) return true;
    const Number scaled = variance(per_unit);
    return 2 * scaled.error_bound() <= promised_error * std::max(1.0, scaled.to_double());
}

std::string Stake::as_money(const Number& payoff, std::string text) const {
    if (!amount_ || is_symbolic() || !payoff.terms().empty()) return text;
    text.insert(text.find_first_of("0123456789"), "$");
    for (const std::string_view sign : {" = ", " ≈ "}) {
        if (const std::size_t at = text.find(sign); at != std::string::npos)
            text.insert(text.find_first_of("0123456789", at), "$");
    }
    return text;
}

std::string Stake::in_words(const Number& payoff) const {
    return amount_ || !payoff.terms().empty() ? as_money(payoff, show(payoff))
                                              : show(payoff) + " per unit staked";
}

std::string Stake::brief(const Number& payoff) const {
    const bool is_short = payoff.is_exact() && (!payoff.terms().empty() ||
                                                payoff.constant().text().size() <= longest_brief_fraction);
    const bool is_zero = !is_short && std::abs(payoff.to_double()) <= payoff.error_bound();
    return as_money(payoff, is_short || is_zero ? show_brief(payoff) : show_decimal(payoff.constant()));
}

std::string as_percent(const Number& share) { return show_decimal(100 * share.constant(), 4) + "%"; }

std::string variance_in_words(const Number& variance) {
    const double deviation = std::sqrt(std::max(variance.to_double(), 0.0));
    if (!std::isfinite(deviation)) return fmt::format("The variance is {}.", show(variance));
    return fmt::format("The variance is {}, and the standard deviation about {:.6g}.", show(variance),
                       deviation);
}

Facts facts_of(const std::vector<Payoff>& outcomes) {
    Facts::List list;
    for (const auto& [amount, probability] : outcomes)
        list.emplace_back().add("payoff", amount).add("probability", probability);
    return list;
}

}  // namespace whowins::casino
