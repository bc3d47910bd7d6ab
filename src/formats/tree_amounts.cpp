#include "formats/tree_amounts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formats/cell.hpp"
#include "formats/rescale.hpp"
#include "numbers/parse.hpp"

namespace whowins::formats {
namespace {

using Views = std::vector<std::string_view>;

std::string_view first_character(std::string_view text) {
    std::size_t length = 0;
    next_character(text, length);
    return text.substr(0, length);
}

// The keyboard's form of a sign, a space for what means nothing, or 0 for a part of a word.
char sign_of(std::string_view character) {
    if (character.size() == 1) {
        const char letter = character[0];
        if (is_letter(letter) || is_digit(letter) || letter == '_') return 0;
        return letter == '$' || letter == '\t' ? ' ' : letter;
    }
    if (character == "×" || character == "·") return '*';
    if (character == "\u00A0" || has_currency(character)) return ' ';
    return plain_amount(character) == "-" ? '-' : 0;
}

std::string_view first_word(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && sign_of(first_character(text.substr(end))) == 0) next_character(text, end);
    return text.substr(0, end);
}

/// Works out sums, products and brackets, with a stack in place of recursion.
class AmountReader {
public:
    AmountReader(const Source& source, std::string_view text, const Strings& symbols)
        : source_(source), text_(text), rest_(text), symbols_(symbols) {}

    Number read() {
        while (!rest_.empty()) {
            const std::string_view character = first_character(rest_);
            const char sign = sign_of(character);
            if (is_digit(rest_[0]) || sign == '.') {
                if (!wants_amount_) fail(character, "two amounts have nothing between them", "add a comma");
                multiply(read_number());
            } else if (sign == 0) {
                multiply(read_symbol());
            } else {
                rest_.remove_prefix(character.size());
                if (sign != ' ') read_sign(sign, character);
            }
        }
        if (sums_.size() > 1) fail(text_, "a bracket is never closed", "add the closing )");
        return close();
    }

private:
    /// What stands so far inside one pair of brackets.
    struct Sum {
        Number total;
        Number term = 1;
        bool divides = false;
    };

    void read_sign(char sign, std::string_view character) {
        if (sign == '(') {
            sums_.emplace_back();
            wants_amount_ = true;
        } else if (sign == ')' && sums_.size() > 1) {
            multiply(close());
        } else if (sign == '+' || sign == '-') {
            Sum& sum = sums_.back();
            if (!wants_amount_) sum.total += std::exchange(sum.term, 1);
            require_size(sum.total);
            if (sign == '-') sum.term *= -1;
            wants_amount_ = true;
        } else if (!wants_amount_ && (sign == '*' || sign == '/')) {
            sums_.back().divides = sign == '/';
            wants_amount_ = true;
        } else {
            fail(character, fmt::format("'{}' does not belong here in a payoff", character),
                 "payoffs are linear, such as 3, -0.25, 1/3 or 2x + y");
        }
    }

    Number close() {
        if (wants_amount_) fail(text_, "an amount is missing", "write a payoff as 3, -0.25, 1/3 or 2x + y");
        Number total = sums_.back().total + sums_.back().term;
        sums_.pop_back();
        return total;
    }

    void multiply(const Number& factor) {
        Sum& sum = sums_.back();
        const bool divides = std::exchange(sum.divides, false);
        if (!factor.terms().empty()) {
            if (divides || !sum.term.terms().empty()) {
                fail(text_, fmt::format("'{}' is not linear in the symbols", shorten(text_)),
                     "multiply or divide a symbol only by a number, or make the whole product one symbol");
            }
            sum.term = sum.term.constant() * factor;
        } else {
            if (divides && factor.constant().sign() == 0) fail(text_, "this divides by 0", "");
            sum.term *= divides ? 1 / factor.constant() : factor.constant();
        }
        require_size(sum.term);
        wants_amount_ = false;
    }

    Number read_number() {
        std::size_t end = std::min(rest_.find_first_not_of("0123456789.,^"), rest_.size());
        // In "2e-3" the letter starts an exponent, unless it is a symbol.
        if (end + 1 < rest_.size() && (rest_[end] | 32) == 'e' &&
            !is_declared(first_word(rest_.substr(end)))) {
            const std::size_t digits = end + (rest_[end + 1] == '-' || rest_[end + 1] == '+' ? 2 : 1);
            if (digits < rest_.size() && is_digit(rest_[digits]))
                end = std::min(rest_.find_first_not_of("0123456789", digits), rest_.size());
        }
        const std::string_view word = rest_.substr(0, end);
        rest_.remove_prefix(end);
        const std::optional<Rational> value = parse_number(
            source_, source_.span(word), has_thousands(word, ',') ? replace_all(word, ",", "") : word);
        if (!value)
            fail(word, fmt::format("'{}' is not a number", shorten(word)), "write it as 3, -0.25 or 1/3");
        if (!rest_.starts_with('%')) return *value;
        rest_.remove_prefix(1);
        return *value / 100;
    }

    Number read_symbol() {
        const std::string_view word = first_word(rest_);
        rest_.remove_prefix(word.size());
        if (is_declared(word)) return Number::symbol(std::string(word));
        const std::string near = word.size() > 2 ? suggest(word, symbols_) : "";
        fail(word, fmt::format("'{}' is not a declared symbol", shorten(word)),
             near.empty() ? fmt::format("if it is an amount, declare it at the top: symbols {}{}",
                                        symbols_.empty() ? "" : join(symbols_) + ", ", shorten(word))
                          : near);
    }

    [[nodiscard]] bool is_declared(std::string_view word) const {
        return std::find(symbols_.begin(), symbols_.end(), word) != symbols_.end();
    }

    void require_size(const Number& number) const {
        const auto is_long = [](const Rational& part) {
            return !part.is_small() &&
                   std::max(mpz_sizeinbase(part.numerator().get_mpz_t(), 10),
                            mpz_sizeinbase(part.denominator().get_mpz_t(), 10)) > most_digits + 1;
        };
        if (is_long(number.constant()) ||
            std::any_of(number.terms().begin(), number.terms().end(),
                        [&](const auto& term) { return is_long(term.second); })) {
            source_.fail(
                source_.span(text_),
                fmt::format("this payoff has more than the limit of {} digits", with_commas(most_digits)), "",
                ErrorCode::limit);
        }
    }

    [[noreturn]] void fail(std::string_view part, std::string message, std::string hint) const {
        source_.fail(source_.span(part), std::move(message), std::move(hint));
    }

    const Source& source_;
    std::string_view text_;
    std::string_view rest_;
    const Strings& symbols_;
    std::vector<Sum> sums_{1};
    bool wants_amount_ = true;
};

// Whether one pair of brackets holds all the text, unlike in "(x + y)/(2)".
bool is_in_one_bracket(std::string_view text) {
    if (text.starts_with('[')) return text.ends_with(']');
    if (!text.starts_with('(')) return false;
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '(') ++depth;
        if (text[at] == ')' && --depth == 0) return at + 1 == text.size();
    }
    return false;
}

// Splits at commas and semicolons, but not inside "12,500" if `keeps_thousands`.
Views split_amounts(std::string_view text, bool keeps_thousands) {
    Views parts;
    std::size_t begin = 0;
    std::size_t run_end = 0;  // Of the last run of digits and commas.
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (keeps_thousands && at >= run_end && is_digit(text[at])) {
            run_end = text.find_last_not_of(
                          ',', std::min(text.find_first_not_of("0123456789,", at), text.size()) - 1) +
                      1;
            const bool follows_point = at > 0 && text[at - 1] == '.';
            if (!follows_point && has_thousands(text.substr(at, run_end - at), ',')) at = run_end - 1;
        }
        if (text[at] != ',' && text[at] != ';') continue;
        parts.push_back(trim(text.substr(begin, at - begin)));
        begin = at + 1;
    }
    parts.push_back(trim(text.substr(begin)));
    return parts;
}

// Whether text such as "3 -1" could be two amounts as well as one.
bool has_loose_sign(std::string_view text) {
    const std::string plain = replace_all(plain_amount(text), "\t", " ");
    for (std::size_t at = 2; at + 1 < plain.size(); ++at) {
        if ((plain[at] != '-' && plain[at] != '+') || plain[at - 1] != ' ' || plain[at + 1] == ' ') continue;
        if (std::string_view("+-*/(").find(plain[plain.find_last_not_of(' ', at - 1)]) == nowhere)
            return true;
    }
    return false;
}

}  // namespace

bool is_symbol(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && first_word(text) == text;
}

std::vector<Number> read_payoffs(const Source& source, std::string_view text, const Strings& players,
                                 const Strings& symbols, bool* is_single) {
    const Span span = source.span(text);
    const bool bracketed = is_in_one_bracket(text);
    const std::string_view inside = bracketed ? text.substr(1, text.size() - 2) : text;
    Views parts = split_amounts(inside, true);
    if (parts.size() < players.size()) {
        if (Views finer = split_amounts(inside, false); finer.size() == players.size()) {
            if ((players.size() == 2 && !bracketed) || inside.find(", ") != nowhere) {
                source.fail(span,
                            fmt::format("a comma in '{}' could separate payoffs or thousands", shorten(text)),
                            "put a space after a comma between payoffs, and no comma inside a number");
            }
            parts = std::move(finer);
        }
    }
    if (parts.size() == 1 && players.size() > 1 && has_loose_sign(inside)) {
        source.fail(span, fmt::format("'{}' could be one amount or several", shorten(text)),
                    "put a comma between payoffs, or a space on both sides of the sign");
    }

    std::vector<Number> payoffs;
    for (const std::string_view part : parts) {
        const std::optional<Rational> plain = parse_amount(source, source.span(part), plain_amount(part));
        // "2e-3" and "1 200" have other readings.
        const bool is_plain = plain && (symbols.empty() || part.find_first_of("eE") == nowhere) &&
                              (parts.size() == players.size() || part.find(' ') == nowhere);
        payoffs.push_back(is_plain ? *plain : AmountReader(source, part, symbols).read());
    }
    if (payoffs.size() == 1 && players.size() == 2) {
        payoffs.push_back(-payoffs[0]);
        if (is_single != nullptr) *is_single = true;
    }
    if (payoffs.size() != players.size()) {
        source.fail(span,
                    fmt::format("this has {}, but the game has {}", counted(payoffs.size(), "payoff"),
                                counted(players.size(), "player")),
                    fmt::format("give one payoff {}for {}; write decimals with a point",
                                players.size() > 1 ? "each " : "", in_words(players)));
    }
    return payoffs;
}

Number read_amount(const Source& source) {
    Strings symbols;
    for (std::string_view rest = source.text(); !rest.empty();) {
        const std::string_view word = is_digit(rest[0]) ? "" : first_word(rest);
        const bool is_exponent =
            rest.size() < source.text().size() && is_digit(*(rest.data() - 1)) &&
            parse_rational("1" + std::string(rest.substr(0, word.size() == 1 ? 3 : word.size())));
        if (!word.empty() && !is_exponent) symbols.emplace_back(word);
        rest.remove_prefix(word.empty() ? first_character(rest).size() : word.size());
    }
    return read_payoffs(source, trim(source.text()), {"the player"}, symbols)[0];
}

void Certainty::require(Span node, std::vector<Rational>& probabilities, const Rational& total) {
    if (total == 1) return;
    if (rescales_ && is_nearly_one(total)) {
        rescale(probabilities, total);
        if (std::exchange(has_warned_, true)) return;
        warnings_.push_back(source_.warning(
            node, fmt::format("these probabilities add to {}; as --rescale asks, they and any like them are "
                              "divided by their sum",
                              shorten(total.text()))));
        return;
    }
    const Rational gap = total > 1 ? total - 1 : 1 - total;
    source_.fail(node, fmt::format("the probabilities add to {}, not 1", shorten(total.text())),
                 is_nearly_one(total) ? "decimals are exact: write a fraction, such as 1/3 for 0.333, or say "
                                        "--rescale to divide them by their sum"
                 : gap <= Rational(1, 100) ? "decimals are exact: write a fraction, such as 1/3 for 0.333"
                                           : fmt::format("{} {}", total > 1 ? "take away" : "add the missing",
                                                         shorten(gap.text())));
}

}  // namespace whowins::formats
