#include "families/combinatorial/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.hpp"

namespace whowins::combinatorial {
namespace {

std::string write_name(const Named& name) {
    std::string text = name.number != 0 || name.is_number() ? name.number.text() : "";
    const auto arrows = static_cast<std::size_t>(std::abs(name.ups));
    const char arrow = name.ups > 0 ? '^' : 'v';
    text += arrows <= 2 ? std::string(arrows, arrow) : fmt::format("{}{}", arrow, arrows);
    if (name.nimber > 0) text += name.nimber == 1 ? "*" : fmt::format("*{}", name.nimber);
    return text;
}

}  // namespace

std::optional<std::string> write_form(const Forms& forms, FormId form, std::size_t most) {
    struct Braces {
        const Form* form;
        std::array<Strings, 2> written{};
    };
    std::vector<Braces> open{{&forms[form]}};
    for (std::size_t length = 0; length <= most;) {
        Braces& top = open.back();
        const Sides& options = top.form->options;
        const int side = top.written[0].size() < options[0].size() ? 0 : 1;
        if (!top.form->named && top.written[side].size() < options[side].size()) {
            // Each option brings the brace, comma or bar before it.
            ++length;
            open.push_back({&forms[options[side][top.written[side].size()]]});
            continue;
        }
        for (Strings& written : top.written) std::ranges::sort(written);
        std::string text = top.form->named
                               ? write_name(*top.form->named)
                               : "{" + join(top.written[0], ",") + "|" + join(top.written[1], ",") + "}";
        length += top.form->named ? text.size() : 1;
        open.pop_back();
        if (open.empty()) return length <= most ? std::optional(std::move(text)) : std::nullopt;
        Braces& outer = open.back();
        outer.written[outer.written[0].size() < outer.form->options[0].size() ? 0 : 1].push_back(
            std::move(text));
    }
    return std::nullopt;
}

std::string show_form(const Forms& forms, FormId form, std::size_t most) {
    const std::optional<std::string> text = write_form(forms, form, most);
    if (!text) return forms[form].named ? shorten(write_name(*forms[form].named), most) : "{...}";
    return with_arrows(*text);
}

std::string with_arrows(std::string_view written) {
    return replace_all(replace_all(written, "^", "↑"), "v", "↓");
}

const char* outcome_class(const Form& form) {
    if (form.starter_wins[0]) return form.starter_wins[1] ? "N" : "L";
    return form.starter_wins[1] ? "R" : "P";
}

}  // namespace whowins::combinatorial
