#include "formats/gambit_tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/cell.hpp"
#include "model/labels.hpp"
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
    make_distinct(players, "Player");
    return players;
}

std::string gambit_string(std::string_view text) {
    Strings between_tabs;
    for (const std::string_view part : split(text, '\t')) between_tabs.push_back(printable(part));
    return '"' + replace_all(replace_all(join(between_tabs, "\t"), "\\", "\\\\"), "\"", "\\\"") + '"';
}

void tell_apart(Strings& labels) {
    Strings named;
    std::copy_if(labels.begin(), labels.end(), std::back_inserter(named),
                 [](const std::string& label) { return !label.empty(); });
    make_distinct(named, "");
    for (std::size_t next = 0; std::string & label : labels) {
        if (!label.empty()) label = std::move(named[next++]);
    }
}

Strings gambit_labels(Strings labels) {
    for (std::string& label : labels) {
        std::string tidy;
        for (const char letter : trim(label)) {
            const bool is_space = static_cast<unsigned char>(letter) <= ' ';
            if (!is_space || !tidy.ends_with(' ')) tidy += is_space ? ' ' : letter;
        }
        label = std::move(tidy);
    }
    tell_apart(labels);
    return labels;
}

std::string gambit_strings(const Strings& labels) {
    std::string text = "{ ";
    for (const std::string& label : gambit_labels(labels)) text += gambit_string(label) + ' ';
    return text + '}';
}

void warn_of_labels(const std::string& written, Strings& warnings) {
    const auto is_ascii = [](std::string_view text) {
        return std::all_of(text.begin(), text.end(), [](unsigned char byte) { return byte < 0x80; });
    };
    if (is_ascii(written)) return;
    const Source source("", written);
    GambitTokens tokens(source);
    for (bool is_title = true; !tokens.at_end();) {
        if (!tokens.at_string()) {
            tokens.accept(tokens.peek());
        } else if (const std::string label = tokens.string();
                   !std::exchange(is_title, false) && !is_ascii(label)) {
            warnings.push_back(
                fmt::format("the label '{}' is written as it is, but Gambit 16.7 reads only ASCII in labels; "
                            "to open the file there, rename it and any like it",
                            shorten(label)));
            return;
        }
    }
}

}  // namespace whowins::formats
