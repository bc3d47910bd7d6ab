#include <fmt/format.h>

#include "document/draw/drawing.hpp"
#include "document/draw/palette.hpp"
#include "document/handout.hpp"
#include "document/write/notation.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

// Each '&' stands for the element that holds the report, so that a fragment styles nothing else in its page.
constexpr std::string_view layout = R"(
& { font: 16px/1.5 system-ui, Helvetica, Arial, sans-serif; color: var(--ink0); background: var(--fill0);
  overflow-wrap: anywhere; }
& h1 { font-size: 1.9em; margin: 0; }
& h2 { font-size: 1.3em; margin: 1.4em 0 .5em; border-bottom: 1px solid var(--ink6); }
& h3 { font-size: 1.05em; margin: 1.3em 0 .3em; }
& h2, & h3, & p:has(+ .scroll) { break-after: avoid; }
& p, & pre, & .scroll { margin: .7em 0; }
& pre { font-size: .85em; background: var(--fill6); padding: .7em 1em; white-space: pre-wrap; }
& .scroll { overflow-x: auto; }
& table { border-collapse: collapse; font-size: .94em; font-variant-numeric: tabular-nums; }
& th, & td { padding: .1em .55em; text-align: left; vertical-align: top; white-space: pre; }
& th { border-bottom: 1px solid var(--ink6); }
& td { border-bottom: 1px solid var(--fill6); }
& tr, & figure, & .short { break-inside: avoid; }
& .long { white-space: pre-wrap; min-width: 7em; }
& .r { text-align: right; }
& .c { text-align: center; }
& .tone1 { font-weight: bold; }
& .fraction { display: inline-block; vertical-align: middle; text-align: center; font-size: .85em; line-height: 1.15;
  margin: 0 .1em; white-space: nowrap; }
& .fraction > span { display: block; padding: 0 .1em; }
& .fraction > .slash { height: 0; overflow: hidden; border-top: 1px solid; }
& sub, & sup { line-height: 0; }
& figure { margin: 1em 0; }
& figcaption { color: var(--ink6); font-size: .9em; }
& svg { display: block; margin: auto; max-width: 100%; height: auto; }
@media screen { & .wide svg { min-width: 50rem; } }
)";

constexpr std::string_view page_layout = R"(body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }
@media screen and (min-width: 56rem) { html .wide .scroll { margin: 0 calc(50% - 50vw + 2rem); } }
@page { margin: 18mm; }
@page wide { size: landscape; }
@media print {
  body { font-size: 10.5pt; max-width: none; margin: 0; padding: 0; print-color-adjust: exact; }
  html .scroll { overflow: visible; }
  .wide { page: wide; }
  html svg { max-height: 200mm; }
  html .wide svg { max-height: 135mm; }
}
)";

std::string variables(const Palette& palette, std::string_view scheme) {
    std::string text = fmt::format("& {{ color-scheme: {};", scheme);
    for (std::size_t tone = 0; tone < palette.size(); ++tone)
        text += fmt::format(" --ink{0}: #{1}; --fill{0}: #{2};", tone, palette[tone].ink, palette[tone].fill);
    return text + " }";
}

std::string style(std::string_view holder) {
    std::string text = fmt::format("{}\n@media screen and (prefers-color-scheme: dark) {{ {} }}\n",
                                   variables(light_palette, "light"), variables(dark_palette, "dark"));
    for (std::size_t tone = 2; tone < light_palette.size(); ++tone) {
        const auto [ink, fill] = light_palette[tone];
        text += fmt::format("& .tone{0} {{ background: var(--fill{0}); }}\n", tone);
        text += fmt::format(
            "& [fill='#{1}'] {{ fill: var(--ink{0}); }} & [stroke='#{1}'] {{ stroke: var(--ink{0}); }} "
            "& [fill='#{2}'] {{ fill: var(--fill{0}); }}\n",
            tone, ink, fill);
    }
    // A picture is written in light colours, which these rules replace with the page's.
    text += fmt::format(
        "& [fill='#{0}'] {{ fill: var(--ink0); }} & [stroke='#{0}'] {{ stroke: var(--ink0); }} "
        "& [fill='#{1}'] {{ fill: var(--fill0); }}{2}",
        light_palette[0].ink, light_palette[0].fill, layout);
    return replace_all(text, "&", holder);
}

std::string element(std::string_view tag, std::string_view text) {
    return fmt::format("<{0}>{1}</{0}>\n", tag, escape_markup(text));
}

// A fraction keeps its slash, out of sight, so that it is copied and read aloud as it was written.
std::string notation_in_html(std::string_view text) {
    std::string markup;
    for (const auto& [kind, first, second] : read_notation(text)) {
        const std::string own = escape_markup(first);
        markup +=
            kind == Notation::Kind::words   ? own
            : kind == Notation::Kind::power ? fmt::format("{}<sup>{}</sup>", own, second)
            : kind == Notation::Kind::unknown
                ? fmt::format("<var>{}</var><sub>{}</sub>", own, second)
                : fmt::format(
                      R"(<span class="fraction"><span>{}</span><span class="slash">/</span><span>{}</span></span>)",
                      own, second);
    }
    return markup;
}

std::string write_cell(std::string_view tag, const Cell& cell, char align) {
    Strings classes;
    if (align != 'l') classes.emplace_back(1, align);
    if (cell.tone != Tone::plain) classes.push_back(fmt::format("tone{}", static_cast<int>(cell.tone)));
    if (display_width(cell.text) > 20) classes.emplace_back("long");
    return fmt::format("<{0}{1}>{2}</{0}>", tag,
                       classes.empty() ? "" : " class=\"" + join(classes, " ") + '"',
                       notation_in_html(cell.text));
}

std::string block_in_html(const Heading& heading) { return element("h3", heading.text); }
std::string block_in_html(const Paragraph& paragraph) {
    return "<p>" + notation_in_html(paragraph.text) + "</p>\n";
}
std::string block_in_html(const Lines& block) { return element("pre", join(block.lines, "\n")); }

std::string block_in_html(const Table& whole) {
    std::string text = whole.caption.empty() ? "" : element("p", whole.caption);
    for (const Table& table : fit_to_page(whole)) {
        text += fmt::format("<div class=\"scroll{}\"><table>\n", table.rows.size() <= 20 ? " short" : "");
        if (!table.header.empty()) {
            text += "<thead><tr>";
            for (std::size_t column = 0; column < table.header.size(); ++column)
                text += write_cell("th", table.header[column], table.align(column));
            text += "</tr></thead>\n";
        }
        for (const std::vector<Cell>& row : table.rows) {
            text += row.empty() ? "<tr style=\"height: .7em\">" : "<tr>";
            for (std::size_t column = 0; column < row.size(); ++column)
                text += write_cell("td", row[column], table.align(column));
            text += "</tr>\n";
        }
        text += "</table></div>\n";
    }
    return text;
}

std::string part_in_html(const Handout::Part& part) {
    std::string text = element("h2", part.title);
    for (const Block& block : part.text.blocks)
        text += std::visit([](const auto& kind) { return block_in_html(kind); }, block);
    if (!part.figure) return "<section>\n" + text + "</section>\n";
    const auto [drawing, caption] = draw_apart(*part.figure);
    return fmt::format("<section{}>\n{}<figure><div class=\"scroll\">\n{}</div>\n{}</figure>\n</section>\n",
                       drawing.is_wide() ? " class=\"wide\"" : "", text, write_svg(drawing),
                       element("figcaption", caption));
}

}  // namespace

std::string write_html(const Handout& handout) {
    std::string text = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{}<style>
{}{}</style>
</head>
<body>
{})",
                                   element("title", handout.title), style("html"), page_layout,
                                   element("h1", handout.title));
    for (const Handout::Part& part : handout.parts) text += part_in_html(part);
    return text + "</body>\n</html>\n";
}

std::string write_html_fragment(const Handout& handout) {
    std::string text = fmt::format("<div class=\"whowins\">\n<style>\n{}</style>\n{}", style(".whowins"),
                                   element("h1", handout.title));
    for (const Handout::Part& part : handout.parts) text += part_in_html(part);
    return text + "</div>\n";
}

}  // namespace whowins
