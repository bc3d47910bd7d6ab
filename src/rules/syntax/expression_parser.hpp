#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "rules/syntax/lexer.hpp"
#include "rules/syntax/syntax.hpp"

namespace whowins::rules {

bool is_reserved(std::string_view word);

/// A cursor over tokens, and the grammar of expressions by recursive descent.
class ExpressionParser {
public:
    /// On the command line `^` is a power.
    ExpressionParser(const Source& source, bool command_line)
        : source_(source), tokens_(tokenize(source)), command_line_(command_line) {}

    /// The whole source as one expression.
    Expression lone_expression();

protected:
    using Kind = Expression::Kind;

    [[nodiscard]] const Token& token(std::size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    [[nodiscard]] std::string_view text(std::size_t ahead = 0) const {
        return source_.text(token(ahead).span);
    }
    [[nodiscard]] Span since(Span first) const { return {first.begin, tokens_[at_ - 1].span.end}; }
    Span take() { return tokens_[at_++].span; }
    bool accept(std::string_view word);
    bool accept(Token::Kind kind);
    void expect(std::string_view word, std::string hint = {});
    [[noreturn]] void fail_expected(std::string_view wanted, std::string hint = {}) const;

    Span new_name(std::string_view what);
    Targets targets();
    Expression expression();
    Expression range();
    Expression for_clause();
    std::vector<Expression> expressions();

    const Source& source_;

private:
    /// Counts a level of nesting that no bracket shows, as in `- - x` or `a if b else c if ...`.
    class Deeper {
    public:
        explicit Deeper(ExpressionParser& parser);
        ~Deeper() { --depth_; }

    private:
        int& depth_;
    };

    Expression logical(bool is_or);
    Expression negation();
    Expression comparison();
    std::optional<Operator> relation();
    Expression arithmetic(int loosest);
    Expression unary();
    Expression subscripts(Expression list);
    Expression index_or_slice(Expression list);
    Expression method(Expression list);
    Expression atom();
    Expression number();
    Expression comprehension(Expression item);
    Expression items_until(std::string_view closer, Expression holder);
    [[nodiscard]] Expression node(Kind kind, Span first, std::vector<Expression> operands) const;

    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    int depth_ = 0;
    bool command_line_;
};

}  // namespace whowins::rules
