#include "formats/gambit_tokens.hpp"

#include <fmt/format.h>

#include <charconv>

#include "formats/cell.hpp"
#include "model/players.hpp"

namespace whowins::formats {
namespace {

bool is_blank(char letter) { return letter == ',' || static_cast<unsigned char>(letter) <= ' '; }

}  // namespace

void GambitTokens::advance() {
    std::size_t at = at_;  // A local stays in a register.
    while (at < text_.size() && is_blank(text_[at])) ++at;
    const std::size_t begin = at;
    if (at < text_.size() && text_[at] == '"') {
        for (++at; at < text_.size() && text_[at] != '"';) at += text_[at] == '\\' ? 2 : 1;
        if (at++ >= text_.size())
            source_.fail(source_.span(text_.substr(begin, 1)), "this quote is never closed",
                         "add the closing \"");
    } else {
        while (at < text_.size() && !is_blank(text_[at]) && text_[at] != '{' && text_[at] != '}' &&
               text_[at] != '"')
            ++at;
        if (at == begin && at < text_.size()) ++at;
    }
    at_ = at;
    // The end of the file is reported just after its last token.
    token_ = at == begin && token_.data() != nullptr ? token_.substr(token_.size())
                                                     : text_.substr(begin, at - begin);
}

void GambitTokens::fail_expected(std::string_view wanted, std::string hint) const {
    source_.fail(span(),
                 fmt::format("expected {}, found {}", wanted,
                             at_end() ? "the end of the file" : "'" + shorten(token_) + "'"),
                 std::move(hint));
}

void GambitTokens::expect(std::string_view word) {
    if (!accept(word)) fail_expected(fmt::format("'{}'", word));
}

std::string GambitTokens::string() {
    if (!at_string()) fail_expected("a name in quotes", "write \"\" for none");
    std::string text;
    for (std::size_t at = 1; at + 1 < token_.size(); ++at) {
        if (token_[at] == '\\' && (token_[at + 1] == '"' || token_[at + 1] == '\\')) ++at;
        text += token_[at];
    }
    advance();
    return text;
}

Rational GambitTokens::number() {
    std::optional<Rational> value = parse_number(source_, span(), token_);
    if (!value) fail_expected("a number", "write it as 3, -0.25 or 1/3");
    advance();
    return std::move(*value);
}

std::size_t GambitTokens::count(std::string_view what, std::size_t least, std::size_t most) {
    std::size_t value = 0;
    const auto [end, failure] = std::from_chars(token_.data(), token_.data() + token_.size(), value);
    if (failure != std::errc() || end != token_.data() + token_.size() || value < least || value > most)
        fail_expected(fmt::format("{} from {} to {}", what, least, with_commas(most)));
    advance();
    return value;
}

Strings GambitTokens::strings() {
    Strings all;
    for (expect("{"); all.empty() || !accept("}");) all.push_back(string());
    return all;
}

Strings GambitTokens::heading(std::string_view kind, std::string_view version, std::string& title) {
    expect(kind);
    expect(version);
    if (!accept("D")) expect("R");
    title = string();
    const Span first = span();
    Strings players = strings();
    if (players.size() > most_players) source_.fail(first, too_many_players(), "", ErrorCode::limit);
    for (std::size_t player = 0; player < players.size(); ++player) {
        if (players[player].empty()) players[player] = fmt::format("Player {}", player + 1);
    }
    return players;
}

std::string gambit_string(std::string_view text) {
    return '"' + replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"") + '"';
}

std::string gambit_strings(const Strings& texts) {
    std::string text = "{ ";
    for (const std::string& part : texts) text += gambit_string(part) + ' ';
    return text + '}';
}

}  // namespace whowins::formats
