#include "rules/syntax/lexer.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"

namespace whowins::rules {
namespace {

struct Fix {
    std::string_view found;
    std::string_view hint;
};

// Habits from other languages and from word processors.
constexpr std::array<Fix, 18> fixes{{
    {"&&", "write 'and'"},
    {"||", "write 'or'"},
    {"/=", "write it out: x = x / y"},
    {"!", "write 'not'"},
    {"~", "write -1 - x to flip every bit of x"},
    {"{", "a block is indented after a ':', and a list stands in [ ]"},
    {"?", "write a choice as: a if condition else b"},
    {".", "a range has two dots, as in 1..3"},
    {"\\", "put the expression in ( ) to continue it on the next line"},
    {"“", "use straight quotes: \""},
    {"”", "use straight quotes: \""},
    {"‘", "use straight quotes: \""},
    {"−", "use the keyboard's minus: -"},
    {"–", "use the keyboard's minus: -"},
    {"…", "a range has two dots, as in 1..3"},
    {"≤", "write <="},
    {"≥", "write >="},
    {"×", "write *"},
}};

// The longest first.
constexpr std::array<std::string_view, 19> long_symbols{
    "//=", "<<=", ">>=", "..", "**", "//", "==", "!=", "<=", ">=",
    "<<",  ">>",  "+=",  "-=", "*=", "%=", "|=", "&=", "^="};
constexpr std::string_view hard_space = "\xC2\xA0";

bool is_name_character(char32_t character) {
    if (character < 0x80) {
        const auto letter = static_cast<char>(character);
        return is_letter(letter) || is_digit(letter) || letter == '_';
    }
    return (character >= 0xC0 && character < 0x2000 && character != 0xD7 && character != 0xF7) ||
           (character >= 0x3040 && character < 0xD800);
}

class Lexer {
public:
    explicit Lexer(const Source& source) : source_(source), text_(source.text()) {}

    std::vector<Token> run() {
        while (at_ < text_.size()) read_line();
        if (!open_.empty()) fail_unclosed();
        const std::uint32_t last = tokens_.empty() ? 0 : tokens_.back().span.begin;
        tokens_.insert(tokens_.end(), indents_.size() - 1, {Token::Kind::dedent, {last, last}});
        tokens_.push_back({Token::Kind::end, {last, last}});
        return std::move(tokens_);
    }

private:
    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n';
    }
    [[nodiscard]] Span since(std::size_t begin) const {
        return source_.span(text_.substr(begin, at_ - begin));
    }

    void skip_blanks() {
        while (true) {
            if (peek() == ' ' || peek() == '\t' || peek() == '\f') {
                ++at_;
            } else if (text_.substr(at_).starts_with(hard_space)) {
                at_ += hard_space.size();
            } else {
                break;
            }
        }
        if (peek() == '#') at_ = std::min(text_.find('\n', at_), text_.size());
    }

    void read_line() {
        const std::size_t begin = at_;
        skip_blanks();
        if (peek() != '\n') {
            if (open_.empty()) set_indentation(since(begin));
            for (; peek() != '\n'; skip_blanks()) read_token();
            const std::uint32_t last = tokens_.back().span.end;
            if (open_.empty()) tokens_.push_back({Token::Kind::newline, {last, last}});
        }
        ++at_;
    }

    // Two indentations compare only if one starts with the other; else a tab's width would decide.
    void set_indentation(Span span) {
        const std::string spaces = replace_all(source_.text(span), hard_space, " ");
        if (spaces == indents_.back()) return;
        const Span here{span.end, span.end};
        if (spaces.starts_with(indents_.back())) {
            indents_.push_back(spaces);
            if (indents_.size() > most_nesting + 1) fail_too_deep(source_, here);
            tokens_.push_back({Token::Kind::indent, here});
            return;
        }
        if (!indents_.back().starts_with(spaces)) {
            source_.fail(span, "this indentation depends on the width of a tab",
                         "indent with spaces only, or with tabs only");
        }
        for (; indents_.back().size() > spaces.size(); indents_.pop_back()) {
            tokens_.push_back({Token::Kind::dedent, here});
        }
        if (spaces != indents_.back()) {
            source_.fail(here, "this line is not indented like any block around it",
                         "line it up with the block it belongs to");
        }
    }

    void read_token() {
        const std::size_t begin = at_;
        Token::Kind kind = Token::Kind::symbol;
        if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            kind = Token::Kind::number;
            read_number();
        } else if (peek() == '"' || peek() == '\'') {
            kind = Token::Kind::string;
            read_string();
        } else if (read_name()) {
            kind = Token::Kind::name;
        } else {
            read_symbol();
        }
        tokens_.push_back({kind, since(begin)});
    }

    bool read_name() {
        const std::size_t begin = at_;
        for (std::size_t next = at_; next < text_.size() && is_name_character(next_character(text_, next));) {
            at_ = next;
        }
        return at_ > begin;
    }

    // Takes any letters too, so that the parser can explain "2x" as one mistake.
    void read_number() {
        const bool hexadecimal = peek(1) == 'x';
        read_name();
        if (peek() == '.' && peek(1) != '.') {
            ++at_;
            read_name();
        }
        if (!hexadecimal && (text_[at_ - 1] | 32) == 'e' && (peek() == '-' || peek() == '+') &&
            is_digit(peek(1))) {
            ++at_;
            read_name();
        }
    }

    void read_string() {
        const std::size_t begin = at_++;
        for (; peek() != text_[begin]; at_ += peek() == '\\' && peek(1) != '\n' ? 2 : 1) {
            if (peek() == '\n')
                source_.fail(since(begin), "this quote is never closed", "close it on the same line");
        }
        ++at_;
    }

    void read_symbol() {
        const std::size_t begin = at_;
        const std::string_view rest = text_.substr(at_);
        for (const std::string_view known : long_symbols) {
            if (rest.starts_with(known)) {
                at_ += known.size();
                return;
            }
        }
        const char symbol = peek();
        const bool doubled = (symbol == '&' || symbol == '|') && peek(1) == symbol;
        const bool is_method = symbol == '.' && is_letter(peek(1));
        if (doubled || rest.starts_with("/=") ||
            (!is_method && std::string_view("+-*/%&|^<>=()[],:;").find(symbol) == std::string_view::npos)) {
            fail_character();
        }
        ++at_;
        if (symbol == '(' || symbol == '[') open_.push_back(since(begin));
        if (open_.size() + indents_.size() > most_nesting + 1) fail_too_deep(source_, since(begin));
        if (symbol == ')' || symbol == ']') close_bracket(symbol == ')' ? '(' : '[', since(begin));
    }

    void close_bracket(char opener, Span span) {
        if (open_.empty()) {
            source_.fail(span, fmt::format("this '{}' closes nothing", source_.text(span)),
                         fmt::format("remove it, or add the missing '{}'", opener));
        }
        if (text_[open_.back().begin] != opener) fail_unclosed();
        open_.pop_back();
    }

    [[noreturn]] void fail_unclosed() const {
        const std::string_view bracket = source_.text(open_.back());
        source_.fail(open_.back(), fmt::format("this '{}' is never closed", bracket),
                     fmt::format("add the matching '{}'", bracket == "(" ? ')' : ']'));
    }

    [[noreturn]] void fail_character() {
        const std::size_t begin = at_;
        for (const Fix& fix : fixes) {
            if (!text_.substr(begin).starts_with(fix.found)) continue;
            at_ += fix.found.size();
            source_.fail(since(begin), fmt::format("'{}' is not part of the language", fix.found),
                         std::string(fix.hint));
        }
        const auto code = static_cast<unsigned>(next_character(text_, at_));
        source_.fail(since(begin),
                     fmt::format("unexpected character '{}' (U+{:04X})", source_.text(since(begin)), code),
                     "remove it; a comment starts with #");
    }

    const Source& source_;
    std::string_view text_;
    std::size_t at_ = 0;
    std::vector<Token> tokens_;
    std::vector<Span> open_;
    Strings indents_{""};
};

}  // namespace

std::vector<Token> tokenize(const Source& source) { return Lexer(source).run(); }

void fail_too_deep(const Source& source, Span span) {
    source.fail(span, fmt::format("the nesting here is deeper than the limit of {}", most_nesting),
                "name the inner parts with 'let'", ErrorCode::limit);
}

}  // namespace whowins::rules
