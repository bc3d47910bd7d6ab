#include "rules/syntax/expression_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text.hpp"
#include "numbers/parse.hpp"

namespace whowins::rules {
namespace {

constexpr std::array<std::string_view, 25> reserved_words{
    "and",    "break", "continue", "def",    "elif",     "else",    "false",   "for",  "if",
    "in",     "let",   "me",       "none",   "not",      "or",      "other",   "pass", "players",
    "return", "true",  "while",    "secret", "together", "symbols", "symmetry"};

struct Symbol {
    std::string_view text;
    Operator operation;
    int tightness = 0;
};

constexpr std::array<Symbol, 11> arithmetic_symbols{{{"|", Operator::bit_or, 0},
                                                     {"^", Operator::bit_xor, 1},
                                                     {"&", Operator::bit_and, 2},
                                                     {"<<", Operator::shift_left, 3},
                                                     {">>", Operator::shift_right, 3},
                                                     {"+", Operator::add, 4},
                                                     {"-", Operator::subtract, 4},
                                                     {"*", Operator::multiply, 5},
                                                     {"/", Operator::divide, 5},
                                                     {"//", Operator::floor_divide, 5},
                                                     {"%", Operator::modulo, 5}}};

constexpr std::array<Symbol, 7> relation_symbols{{{"==", Operator::equal},
                                                  {"!=", Operator::unequal},
                                                  {"<", Operator::less},
                                                  {"<=", Operator::at_most},
                                                  {">", Operator::greater},
                                                  {">=", Operator::at_least},
                                                  {"in", Operator::in}}};

// A braced list would copy whole subtrees.
template <class... Parts>
std::vector<Expression> operands(Parts&&... parts) {
    std::vector<Expression> all;
    (all.push_back(std::forward<Parts>(parts)), ...);
    return all;
}

}  // namespace

bool is_reserved(std::string_view word) {
    return std::find(reserved_words.begin(), reserved_words.end(), word) != reserved_words.end();
}

ExpressionParser::Deeper::Deeper(ExpressionParser& parser) : depth_(parser.depth_) {
    if (++depth_ > most_nesting) fail_too_deep(parser.source_, parser.token().span);
}

bool ExpressionParser::accept(std::string_view word) {
    if (text() != word) return false;
    ++at_;
    return true;
}

bool ExpressionParser::accept(Token::Kind kind) {
    if (token().kind != kind) return false;
    ++at_;
    return true;
}

void ExpressionParser::expect(std::string_view word, std::string hint) {
    if (!accept(word)) fail_expected(fmt::format("'{}'", word), std::move(hint));
}

void ExpressionParser::fail_expected(std::string_view wanted, std::string hint) const {
    if (text() == "=" && wanted != "a value" && wanted != "a name" && wanted != "'in'") {
        hint = "write '==' to compare; a single '=' assigns";
    }
    if (text() == "is") hint = "write '==' to compare";
    std::string found = fmt::format("'{}'", shorten(text()));
    if (text().empty())
        found = token().kind == Token::Kind::indent ? "an indented line" : "the end of the line";
    source_.fail(token().span, fmt::format("expected {}, found {}", wanted, found), std::move(hint));
}

Span ExpressionParser::new_name(std::string_view what) {
    if (token().kind != Token::Kind::name) fail_expected("a name", fmt::format("name {} here", what));
    if (is_reserved(text())) {
        source_.fail(token().span, fmt::format("'{}' is a reserved word", text()),
                     fmt::format("choose another name for {}", what));
    }
    return take();
}

Targets ExpressionParser::targets() {
    const bool bracketed = accept("(");
    Targets found;
    do {
        found.names.push_back(new_name("the variable"));
    } while (accept(","));
    if (bracketed) expect(")");
    return found;
}

Expression ExpressionParser::node(Kind kind, Span first, std::vector<Expression> operands) const {
    return {.kind = kind, .span = since(first), .operands = std::move(operands)};
}

Expression ExpressionParser::lone_expression() {
    Expression value = expression();
    if (!accept(Token::Kind::newline) || !accept(Token::Kind::end)) {
        fail_expected("the end of the value", "a list stands in brackets: [1, 2, 3]");
    }
    return value;
}

std::vector<Expression> ExpressionParser::expressions() {
    std::vector<Expression> all;
    do {
        all.push_back(expression());
    } while (accept(","));
    return all;
}

Expression ExpressionParser::expression() {
    const Span first = token().span;
    Expression chosen = logical(true);
    if (!accept("if")) return chosen;
    const Deeper deeper(*this);
    Expression condition = logical(true);
    expect("else", "a choice between values reads: a if condition else b");
    Expression otherwise = expression();
    return node(Kind::choice, first, operands(std::move(condition), std::move(chosen), std::move(otherwise)));
}

Expression ExpressionParser::logical(bool is_or) {
    const Span first = token().span;
    std::vector<Expression> parts;
    do {
        parts.push_back(is_or ? logical(false) : negation());
    } while (accept(is_or ? "or" : "and"));
    if (parts.size() == 1) return std::move(parts[0]);
    return node(is_or ? Kind::logical_or : Kind::logical_and, first, std::move(parts));
}

Expression ExpressionParser::negation() {
    const Span first = token().span;
    if (!accept("not")) return comparison();
    const Deeper deeper(*this);
    return node(Kind::logical_not, first, operands(negation()));
}

std::optional<Operator> ExpressionParser::relation() {
    if (text() == "not" && text(1) == "in") {
        at_ += 2;
        return Operator::not_in;
    }
    for (const Symbol& symbol : relation_symbols) {
        if (accept(symbol.text)) return symbol.operation;
    }
    return std::nullopt;
}

Expression ExpressionParser::comparison() {
    const Span first = token().span;
    Expression chain{.kind = Kind::comparison, .operands = operands(range())};
    while (const std::optional<Operator> found = relation()) {
        chain.operators.push_back(*found);
        chain.operands.push_back(range());
    }
    chain.span = since(first);
    return std::move(chain.operators.empty() ? chain.operands[0] : chain);
}

Expression ExpressionParser::range() {
    const Span first = token().span;
    Expression low = arithmetic(0);
    if (!accept("..")) return low;
    return node(Kind::range, first, operands(std::move(low), arithmetic(0)));
}

// Precedence climbing. Operators that bind no tighter than those before them join the same chain,
// which is then read from left to right.
Expression ExpressionParser::arithmetic(int loosest) {
    const Span first = token().span;
    Expression chain{.kind = Kind::arithmetic, .operands = operands(unary())};
    while (true) {
        const auto symbol = std::ranges::find(arithmetic_symbols, text(), &Symbol::text);
        if (symbol == arithmetic_symbols.end() || symbol->tightness < loosest) break;
        if (symbol->operation == Operator::bit_xor && tokens_[at_ - 1].kind == Token::Kind::number &&
            token(1).kind == Token::Kind::number && chain.operators.empty()) {
            source_.fail(token().span, "'^' is exclusive or, not a power", "write ** for a power");
        }
        take();
        chain.operators.push_back(symbol->operation);
        chain.operands.push_back(arithmetic(symbol->tightness + 1));
    }
    chain.span = since(first);
    return std::move(chain.operators.empty() ? chain.operands[0] : chain);
}

Expression ExpressionParser::unary() {
    const Span first = token().span;
    if (text() == "-" || text() == "+") {
        const bool negative = source_.text(take()) == "-";
        const Deeper deeper(*this);
        return negative ? node(Kind::negate, first, operands(unary())) : unary();
    }
    Expression base = subscripts(atom());
    if (!accept("**") && !(command_line_ && accept("^"))) return base;
    const Deeper deeper(*this);
    Expression power = node(Kind::arithmetic, first, operands(std::move(base), unary()));
    power.operators = {Operator::power};
    return power;
}

Expression ExpressionParser::subscripts(Expression list) {
    for (int count = 1; text() == "[" || text() == "."; ++count) {
        if (count > most_nesting) fail_too_deep(source_, token().span);
        list = source_.text(take()) == "." ? method(std::move(list)) : index_or_slice(std::move(list));
    }
    return list;
}

// A slice that is open at an end gets the widest bound there.
Expression ExpressionParser::index_or_slice(Expression list) {
    const Span first = list.span;
    const auto bound = [&](std::string_view after, std::int64_t widest) -> Expression {
        if (text() != after) return expression();
        return {.span = token().span, .type = {Type::Base::whole}, .value = Fraction{widest}};
    };
    Expression index = bound(":", 0);
    if (!accept(":")) {
        expect("]", "write a[i][j] for two indexes");
        return node(Kind::subscript, first, operands(std::move(list), std::move(index)));
    }
    const char* steps = "a slice has no step; write reversed(a), or [a[i] for i in ...]";
    if (text() == ":") fail_expected("a value or ']'", steps);
    Expression end = bound("]", std::numeric_limits<std::int64_t>::max());
    expect("]", text() == ":" ? steps : "");
    return node(Kind::slice, first, operands(std::move(list), std::move(index), std::move(end)));
}

Expression ExpressionParser::method(Expression list) {
    const Span first = list.span;
    if (text() != "count" && text() != "index")
        source_.fail(token().span, fmt::format("values have no method '{}'", shorten(text())),
                     "a list has count and index; write a += [x] to add to it");
    const Span word = take();
    expect("(", fmt::format("write it as in: cells.{}(0)", source_.text(word)));
    Expression item = expression();
    expect(")");
    Expression call = node(Kind::method, first, operands(std::move(list), std::move(item)));
    call.word = word;
    return call;
}

Expression ExpressionParser::atom() {
    const Span first = token().span;
    if (token().kind == Token::Kind::number) return number();
    if (accept("(")) {
        Expression inner = expression();
        if (accept(","))
            return items_until(")",
                               {.kind = Kind::list, .span = first, .operands = operands(std::move(inner))});
        expect(")");
        if (inner.kind != Kind::name) inner.span = since(first);
        return inner;
    }
    if (accept("[")) {
        Expression list = items_until("]", {.kind = Kind::list, .span = first});
        if (list.operands.size() != 1 || list.operands[0].kind != Kind::generator) return list;
        list.operands[0].kind = Kind::comprehension;
        list.operands[0].span = list.span;
        return std::move(list.operands[0]);
    }
    const std::string_view word = text();
    const bool is_value = word == "true" || word == "false" || word == "none" || word == "me" ||
                          word == "other" || word == "players";
    if (token().kind != Token::Kind::name || (is_reserved(word) && !is_value)) {
        fail_expected("a value", token().kind == Token::Kind::string
                                     ? "there is no text in rules; declare an enum"
                                 : word == "/" || word == "//" ? "a comment starts with #"
                                 : word == "+"                 ? "write x += 1"
                                                               : "");
    }
    take();
    if (!accept("(")) return {.kind = Kind::name, .span = first, .word = first};
    return items_until(")", {.kind = Kind::call, .span = first, .word = first});
}

Expression ExpressionParser::items_until(std::string_view closer, Expression holder) {
    while (!accept(closer)) {
        Expression item = expression();
        if (text() == "for" && holder.operands.empty()) {
            item = comprehension(std::move(item));
            if (text() != closer) fail_expected(fmt::format("'{}'", closer));
        }
        holder.operands.push_back(std::move(item));
        if (text() != closer && !accept(",")) fail_expected(fmt::format("',' or '{}'", closer));
    }
    holder.span = since(holder.span);
    return holder;
}

Expression ExpressionParser::for_clause() {
    const Span first = token().span;
    Targets names = targets();
    expect("in", "say which values it takes, as in: k in 1..3");
    Expression clause = node(Kind::for_clause, first, operands(range()));
    clause.targets = std::move(names);
    return clause;
}

Expression ExpressionParser::comprehension(Expression item) {
    const Span first = item.span;
    std::vector<Expression> parts;
    while (text() == "for" || text() == "if") {
        if (parts.size() >= most_nesting) fail_too_deep(source_, token().span);
        const bool is_for = source_.text(take()) == "for";
        parts.push_back(is_for ? for_clause() : logical(true));
    }
    parts.push_back(std::move(item));
    return node(Kind::generator, first, std::move(parts));
}

Expression ExpressionParser::number() {
    const std::string digits = lower_case(replace_all(text(), "_", ""));
    const Span span = take();
    std::optional<Rational> value;
    if (digits.starts_with("0x") || digits.starts_with("0b")) {
        mpz_class whole;
        if (whole.set_str(digits.substr(2), digits[1] == 'x' ? 16 : 2) == 0) value = Rational(whole);
    } else {
        try {
            value = parse_rational(digits);
        } catch (const Error& error) {
            source_.fail(span, error.message, error.hint, error.code);
        }
    }
    if (!value) {
        source_.fail(span, fmt::format("'{}' is not a number", shorten(source_.text(span))),
                     "write a product with *, as in 2 * x");
    }
    if (!value->is_small()) {
        source_.fail(span, "overflow: this number does not fit in 64 bits",
                     "keep numbers, and both parts of fractions, below 2 ** 63");
    }
    const auto [numerator, denominator] = value->small_parts();
    const bool whole =
        denominator == 1 && (digits.find('.') == std::string::npos || digits.find('e') != std::string::npos);
    return {.kind = Kind::constant,
            .span = span,
            .type = {whole ? Type::Base::whole : Type::Base::fraction},
            .value = Fraction{numerator, denominator}};
}

}  // namespace whowins::rules
