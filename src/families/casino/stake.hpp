#pragma once

#include <optional>
#include <string>

#include "whowins/answer.hpp"

namespace whowins::casino {

/// The amount on a bet: money, a symbol, or without either one unit.
class Stake {
public:
    /// Throws unless the amount is positive.
    explicit Stake(std::optional<Number> amount = {}, bool in_decimals = false);

    [[nodiscard]] bool is_symbolic() const { return amount_ && !amount_->terms().empty(); }
    /// With a symbol, `per_unit` must be exact.
    [[nodiscard]] Number times(const Number& per_unit) const;
    /// Whether a bounded value is as tight, at this stake, as every answer promises.
    [[nodiscard]] bool is_tight(const Number& per_unit, double bound_per_unit) const;

    /// For a stake that is no symbol.
    [[nodiscard]] Number variance(const Number& per_unit) const { return times(times(per_unit)); }
    [[nodiscard]] bool is_tight_variance(const Number& per_unit) const;

    /// For a sentence: "$2", "-x/13", or "1/5 = 0.2 of the stake".
    [[nodiscard]] std::string in_words(const Number& payoff) const;
    /// For a table or a picture.
    [[nodiscard]] std::string brief(const Number& payoff) const;

private:
    [[nodiscard]] std::string as_money(const Number& payoff, std::string text) const;

    std::optional<Number> amount_;
    bool in_decimals_;
};

/// Throws if the amount can be negative, or is 0 where it may not be.
void require_amount(const Number& amount, std::string_view flag, bool may_be_zero);

/// "5.263%".
std::string as_percent(const Number& share);

std::string variance_in_words(const Number& variance);

struct Payoff {
    Number amount;
    Number probability;
};

Facts facts_of(const std::vector<Payoff>& outcomes);

}  // namespace whowins::casino
