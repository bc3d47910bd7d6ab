#include "rules/syntax/parser.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/syntax/expression_parser.hpp"

namespace whowins::rules {
namespace {

class Parser : ExpressionParser {
public:
    explicit Parser(const Source& source) : ExpressionParser(source, false) {}

    std::vector<Declaration> run() {
        std::vector<Declaration> declarations;
        while (!accept(Token::Kind::end)) declarations.push_back(declaration());
        return declarations;
    }

private:
    using Form = Declaration::Kind;
    using Sort = Statement::Kind;

    Declaration declaration() {
        const Span keyword = token().span;
        // A variable may be called `move`.
        const bool is_secret =
            text() == "secret" && (text(1) == "move" || text(1) == "together") && text(2) != ":";
        if (is_secret) take();
        const bool is_together = accept("together");
        if (is_together && text() == "secret") fail_expected("'move'", "write it as: secret together move");
        if (is_together && text() != "move")
            fail_expected("'move'", "players choose at once in: together move bid(b in 1..3):");
        if (accept("move")) return move(is_secret, is_together);
        if (accept("symmetry")) return {.kind = Form::symmetry, .name = keyword, .body = block()};
        if (accept("def")) return def();
        if (accept("setup")) return {.kind = Form::setup, .name = keyword, .body = block()};
        if (accept("stuck")) return {.kind = Form::stuck, .name = keyword, .body = block()};
        Declaration line = one_line_declaration();
        end_line();
        return line;
    }

    Declaration one_line_declaration() {
        const Span keyword = token().span;
        if (accept("players")) return {.kind = Form::players, .name = keyword, .names = names("a player")};
        if (accept("zero")) {
            expect("sum", "write it as two words: zero sum");
            return {.kind = Form::zero_sum, .name = since(keyword)};
        }
        if (accept("param")) return named_value(Form::param);
        if (accept("const")) return named_value(Form::constant);
        if (accept("enum")) {
            const Span name = new_name("the enum");
            expect(":", "list its values after a colon: enum Suit: clubs, hearts");
            return {.kind = Form::enumeration, .name = name, .names = names("a value")};
        }
        if (accept("require")) return requirement(keyword);
        if (accept("state")) return state(false);
        if (accept("secret")) return state(true);
        if (text(1) != "=" && accept("prefer")) return hint(Form::prefer, keyword);
        if (text(1) != "=" && accept("at_least")) return hint(Form::at_least, keyword);
        fail_declaration();
    }

    [[noreturn]] void fail_declaration() const {
        std::string hint =
            suggest(text(), {"players", "param", "const", "enum", "require", "state", "def", "setup", "move",
                             "stuck", "secret", "together", "symmetry", "prefer", "at_least"});
        if (token().kind == Token::Kind::indent) hint = "start each declaration at the left edge";
        if (text(1) == "=" || text() == "let") hint = "declare it with 'param', 'const' or 'state'";
        if (text() == "symbols") hint = "this word is reserved; symbols need a .tree file";
        if (hint.empty())
            hint =
                "a line here starts with players, param, const, enum, require, state, def, setup, move or "
                "stuck; or with zero sum, secret, together, symmetry, prefer or at_least";
        fail_expected("a declaration", hint);
    }

    std::vector<Span> names(std::string_view what) {
        std::vector<Span> all;
        do {
            all.push_back(new_name(what));
        } while (accept(","));
        return all;
    }

    Declaration named_value(Form form) {
        const Span name = new_name("the constant");
        expect("=", "give it a value, as in: param n = 12");
        return {.kind = form, .name = name, .value = expression()};
    }

    Declaration requirement(Span keyword) {
        Declaration requirement{.kind = Form::require, .name = keyword, .value = expression()};
        if (accept(",")) {
            if (token().kind != Token::Kind::string) fail_expected("a message in quotes");
            requirement.names.push_back(take());
        }
        return requirement;
    }

    Declaration hint(Form form, Span keyword) {
        if (text() == ":") fail_expected("a value", "write it on the same line, without the ':'");
        return {.kind = form, .name = keyword, .value = expression()};
    }

    Declaration state(bool is_secret) {
        if (is_secret && text() == "state" && text(1) != ":")
            source_.fail(token().span, "'secret' takes the place of 'state'", "leave out 'state'");
        const std::string form = "a variable has a type and a first value, as in: state stones: 0..12 = 12";
        Declaration variable{.kind = Form::state, .name = new_name("the variable"), .is_secret = is_secret};
        if (!accept(":")) source_.fail(token().span, "expected ':' and the variable's type", form);
        while (accept("[")) {
            if (variable.heading.size() >= most_nesting) fail_too_deep(source_, token().span);
            variable.heading.push_back(expression());
            expect("]", "write [rows][columns] for two sizes");
        }
        variable.heading.push_back(range());
        expect("=", form);
        variable.value = expression();
        if (text() != "seen") return variable;
        if (!is_secret)
            source_.fail(token().span, "everyone sees a 'state' variable", "write 'secret' for 'state'");
        take();
        expect("by", "write it as in: seen by First");
        variable.seen_by = expressions();
        return variable;
    }

    Declaration def() {
        Declaration function{.kind = Form::def, .name = new_name("the function")};
        expect("(", "write ( ) even when there are no parameters");
        if (text() != ")") function.names = names("a parameter");
        expect(")");
        function.body = block();
        return function;
    }

    Declaration move(bool is_secret, bool is_together) {
        if (token().kind != Token::Kind::name) fail_expected("a name", "name the move, as in: move take:");
        Declaration move{
            .kind = Form::move, .name = take(), .is_secret = is_secret, .is_together = is_together};
        if (accept("(")) {
            while (!accept(")")) {
                if (move.heading.size() >= most_nesting) fail_too_deep(source_, token().span);
                move.heading.push_back(for_clause());
                if (text() != ")") expect(",", text() == "if" ? "the guard goes after the ')'" : "");
            }
        }
        if (accept("if")) move.value = expression();
        move.body = block();
        return move;
    }

    void end_line() {
        if (!accept(Token::Kind::newline)) fail_expected("the end of the line");
    }

    Block block() {
        expect(":", "end the heading with ':'");
        Block body;
        if (!accept(Token::Kind::newline)) {
            simple_statements(body);
            return body;
        }
        if (!accept(Token::Kind::indent))
            fail_expected("an indented block", "indent it, or write 'pass' for none");
        while (!accept(Token::Kind::dedent)) statement(body);
        return body;
    }

    void statement(Block& body) {
        const Span keyword = token().span;
        if (accept("if")) {
            body.push_back(branch(keyword));
        } else if (accept("while")) {
            Statement loop{.kind = Sort::while_loop, .span = keyword};
            loop.values.push_back(expression());
            loop.blocks.push_back(block());
            body.push_back(std::move(loop));
        } else if (accept("for")) {
            Statement loop{.kind = Sort::for_loop, .span = keyword, .targets = targets()};
            expect("in", "a loop reads: for i in 1..3:");
            loop.values.push_back(expression());
            loop.blocks.push_back(block());
            body.push_back(std::move(loop));
        } else {
            simple_statements(body);
        }
    }

    Statement branch(Span keyword) {
        Statement branch{.kind = Sort::branch, .span = keyword};
        do {
            branch.values.push_back(expression());
            branch.blocks.push_back(block());
        } while (accept("elif"));
        if (accept("else")) {
            if (text() == "if") fail_expected("':'", "write 'elif' for 'else if'");
            branch.blocks.push_back(block());
        }
        return branch;
    }

    void simple_statements(Block& body) {
        do {
            const Span first = token().span;
            body.push_back(simple_statement());
            body.back().span = since(first);
        } while (accept(";") && token().kind != Token::Kind::newline);
        if (token().kind == Token::Kind::name && body.back().kind == Sort::evaluate) {
            fail_expected("the end of the line",
                          "arguments stand in brackets, as in win(other); ';' separates two statements");
        }
        end_line();
    }

    Statement simple_statement() {
        if (accept("pass")) return {.kind = Sort::pass};
        if (accept("break")) return {.kind = Sort::break_loop};
        if (accept("continue")) return {.kind = Sort::continue_loop};
        if (accept("return")) return give_back();
        if (accept("let")) {
            Statement let{.kind = Sort::let, .targets = targets()};
            expect("=", "give it a value, as in: let total = 0");
            let.values = right_side();
            return let;
        }
        if (text() == "if" || text() == "for" || text() == "while") {
            fail_expected("a simple statement", "start it on a line of its own, indented");
        }
        if (token().kind == Token::Kind::indent || text() == "else" || text() == "elif") {
            fail_expected("a statement", "line it up with the statement it follows");
        }
        if ((text(1) == "+" || text(1) == "-") && text(2) == text(1)) {
            source_.fail(token(1).span, "there is no ++ or --",
                         fmt::format("write {} {}= 1", text(), text(1)));
        }
        return assignment();
    }

    Statement give_back() {
        if (token().kind == Token::Kind::newline || text() == ";") return {.kind = Sort::give_back};
        return {.kind = Sort::give_back, .values = right_side()};
    }

    // Several values become one list, marked by `index` as free to mix types until it is unpacked.
    std::vector<Expression> right_side() {
        const Span first = token().span;
        std::vector<Expression> values = expressions();
        if (values.size() == 1) return values;
        std::vector<Expression> list;
        list.push_back({.kind = Kind::list, .index = 1, .span = since(first), .operands = std::move(values)});
        return list;
    }

    Statement assignment() {
        std::vector<Expression> left = expressions();
        if (accept("=")) return {.kind = Sort::assign, .places = std::move(left), .values = right_side()};
        if (left.size() > 1) fail_expected("'='");
        for (const auto& [symbol, operation] :
             {std::pair{"+=", Operator::add}, std::pair{"-=", Operator::subtract},
              std::pair{"*=", Operator::multiply}, std::pair{"//=", Operator::floor_divide},
              std::pair{"%=", Operator::modulo}, std::pair{"|=", Operator::bit_or},
              std::pair{"&=", Operator::bit_and}, std::pair{"^=", Operator::bit_xor},
              std::pair{"<<=", Operator::shift_left}, std::pair{">>=", Operator::shift_right}}) {
            if (!accept(symbol)) continue;
            Statement update{.kind = Sort::update, .operation = operation, .places = std::move(left)};
            update.values.push_back(expression());
            return update;
        }
        return {.kind = Sort::evaluate, .values = std::move(left)};
    }
};

}  // namespace

std::vector<Declaration> parse(const Source& source) { return Parser(source).run(); }

}  // namespace whowins::rules
