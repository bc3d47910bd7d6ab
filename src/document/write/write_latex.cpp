#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "document/draw/drawing.hpp"
#include "document/draw/palette.hpp"
#include "document/handout.hpp"
#include "document/write/notation.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

// In points, and within both A4 and US letter.
constexpr double page_width = 480;
constexpr double page_height = 680;

constexpr std::string_view preamble = R"(\documentclass[10pt,a4paper]{article}
\usepackage[textwidth=480pt,textheight=680pt]{geometry}
\usepackage[table]{xcolor}
\usepackage{array,booktabs,longtable,pdflscape,tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt plus 2pt}
\setlength{\LTleft}{0pt}
\setlength{\LTpre}{4pt}
\setlength{\LTpost}{2pt}
\renewcommand{\arraystretch}{1.25}
\raggedright
\newcommand{\ascii}[1]{{\normalfont\ttfamily\char#1}}
\newcommand{\codepoint}[1]{{\normalfont\ttfamily\scriptsize[U+#1]}}
\newcommand{\cut}{\penalty5000\relax}
\newcommand{\row}[1]{\par\hangindent4em\hspace*{1em}\strut#1\par}
\newcolumntype{L}[1]{>{\raggedright\arraybackslash}p{#1pt}}
\newcolumntype{R}[1]{>{\raggedleft\arraybackslash}p{#1pt}}
\newcolumntype{C}[1]{>{\centering\arraybackslash}p{#1pt}}
)";

int number_of(Tone tone) { return static_cast<int>(tone); }

std::string notation_in_latex(std::string_view text) {
    std::string set;
    for (const auto& [kind, first, second] : read_notation(text)) {
        // TeX cannot read a line of any length.
        if (!set.empty()) set += "%\n{}";
        const std::string formula = replace_all(first, "−", "-");
        set += kind == Notation::Kind::words     ? escape_latex(first)
               : kind == Notation::Kind::power   ? fmt::format("${}^{{{}}}$", formula, second)
               : kind == Notation::Kind::unknown ? fmt::format("${}_{{{}}}$", formula, second)
                                                 : fmt::format("$\\frac{{{}}}{{{}}}$", formula, second);
    }
    return set;
}

std::string block_in_latex(const Heading& heading) {
    return "\\subsection*{" + escape_latex(heading.text) + "}\n";
}
std::string block_in_latex(const Paragraph& paragraph) { return notation_in_latex(paragraph.text) + "\n\n"; }

std::string block_in_latex(const Lines& block) {
    std::string text = "\\smallskip{\\small\\ttfamily\\frenchspacing\\setlength{\\parskip}{0pt}\n";
    for (const std::string& line : block.lines) text += "\\row{" + escape_latex(line) + "}\n";
    return text + "}\n\n";
}

// Columns keep the width of their text. To fit the page, the gaps give way first, and then the widest
// columns.
std::string begin_table(const Table& table, std::string_view kind) {
    constexpr double em = 10;
    std::vector<double> widths(table.alignment.size(), em / 2);
    const auto widen = [&](std::size_t column, const Cell& cell) {
        widths[column] =
            std::max(widths[column], latex_width(cell.text) * em * (cell.tone == Tone::strong ? 1.17 : 1));
    };
    for (std::size_t column = 0; column < table.header.size(); ++column)
        widen(column, {table.header[column], Tone::strong});
    for (const std::vector<Cell>& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) widen(column, row[column]);
    }
    const double sides = 2 * static_cast<double>(widths.size());
    const double padding =
        std::clamp((page_width - 1 - std::accumulate(widths.begin(), widths.end(), 0.0)) / sides, 2.0, 4.0);
    const double room = page_width - padding * sides;
    for (double most = room; most > 1 && std::accumulate(widths.begin(), widths.end(), 0.0) > room;
         most *= 0.98) {
        for (double& width : widths) width = std::min(width, most);
    }
    std::string types;
    for (std::size_t column = 0; column < widths.size(); ++column)
        types +=
            fmt::format("{}{{{:.1f}}}", static_cast<char>(table.align(column) - 'a' + 'A'), widths[column]);
    return fmt::format("\\setlength{{\\tabcolsep}}{{{:.2f}pt}}\\begin{{{}}}{{{}}}\n", padding, kind, types);
}

std::string write_row(const std::vector<Cell>& row) {
    Strings cells;
    for (const Cell& cell : row) {
        const std::string text = notation_in_latex(cell.text);
        cells.push_back(cell.tone == Tone::plain ? text
                        : cell.tone == Tone::strong
                            ? "\\textbf{" + text + "}"
                            : fmt::format("\\cellcolor{{fill{}}}{}", number_of(cell.tone), text));
    }
    return join(cells, " & ");
}

std::string block_in_latex(const Table& whole) {
    std::string text = whole.caption.empty() ? "" : block_in_latex(Paragraph{whole.caption});
    for (const Table& table : fit_to_page(whole)) {
        // A short table is kept on one page, unless its cells may run to many lines.
        const bool is_short =
            table.rows.size() <= 20 && std::ranges::all_of(table.rows, [](const auto& row) {
                return std::ranges::all_of(row, [](const Cell& cell) { return cell.text.size() < 50; });
            });
        const std::string_view kind = is_short ? "tabular" : "longtable";
        text += begin_table(table, kind) + "\\toprule\n";
        std::vector<Cell> header;
        for (const std::string& title : table.header) header.emplace_back(title, Tone::strong);
        if (!header.empty())
            text += write_row(header) + " \\\\\n\\midrule\n" + (is_short ? "" : "\\endhead\n");
        for (const std::vector<Cell>& row : table.rows)
            text += row.empty() ? "\\addlinespace\n" : "\\relax " + write_row(row) + " \\\\\n";
        text += fmt::format("\\bottomrule\n\\end{{{}}}\n\n", kind);
    }
    return text;
}

// The points are scaled here, since TeX cannot hold a length of over 16,383.
std::string write_picture(const Drawing& drawing) {
    const double across = drawing.is_wide() ? page_height : page_width;
    const double down = (drawing.is_wide() ? page_width : page_height) - 110;
    const double scale = std::min({0.75, (across - 2) / drawing.width, down / drawing.height});
    const auto at = [&](double x, double y) { return fmt::format("({:.2f},{:.2f})", x * scale, y * scale); };
    std::string text = fmt::format(
        "\\begin{{tikzpicture}}[x=1pt,y=-1pt,font=\\sffamily,every node/.style={{inner "
        "sep=0pt,scale={:.4f}}}]\n"
        "\\useasboundingbox (0,0) rectangle {};\n",
        std::max(scale * Drawing::font_size / 10, 0.01), at(drawing.width, drawing.height));
    const auto path = [&](const std::vector<Point>& points) {
        Strings steps;
        for (const Point point : points) steps.push_back(at(point.x, point.y));
        return join(steps, " -- ");
    };
    for (const Drawing::Area& area : drawing.areas) {
        text += fmt::format("\\draw[ink{0},fill={1}{0}] {2} -- cycle;\n", number_of(area.tone),
                            area.solid ? "ink" : "fill", path(area.corners));
    }
    for (const Drawing::Line& line : drawing.lines) {
        text += fmt::format("\\draw[ink{},line width={:.2f}pt{}] {};\n", number_of(line.tone),
                            line.thickness * scale, line.dashed ? ",dashed" : "", path(line.points));
    }
    for (const Drawing::Box& box : drawing.boxes) {
        const auto [x, y] = box.centre;
        text += fmt::format(
            "\\draw[ink{0},fill={5}{0},fill opacity={6:.2f},rounded corners={1:.2f}pt{2}] {3} rectangle "
            "{4};\n",
            number_of(box.tone), std::min({box.corner_radius, box.width / 2, box.height / 2}) * scale,
            box.dashed ? ",dashed" : "", at(x - box.width / 2, y - box.height / 2),
            at(x + box.width / 2, y + box.height / 2), box.solid ? "ink" : "fill", box.opacity);
    }
    for (const Drawing::Text& label : drawing.texts) {
        text += fmt::format("\\node[text=ink{}{}{}] at {} {{\\strut{}{}}};\n", number_of(label.tone),
                            label.align == 'l'   ? ",anchor=west"
                            : label.align == 'r' ? ",anchor=east"
                                                 : "",
                            label.backed ? ",fill=white" : "", at(label.at.x, label.at.y),
                            label.tone == Tone::strong ? "\\bfseries{}" : "{}",
                            escape_latex(shorten(label.text, 120)));
    }
    return text + "\\end{tikzpicture}\n";
}

std::string part_in_latex(const Handout::Part& part) {
    std::string text = "\\section*{" + escape_latex(part.title) + "}\n";
    for (const Block& block : part.text.blocks)
        text += std::visit([](const auto& kind) { return block_in_latex(kind); }, block);
    if (!part.figure) return text;
    const auto [drawing, caption] = draw_apart(*part.figure);
    text += fmt::format("{{\\centering\n{}\\par}}\\nopagebreak\n{{\\small {}\\par}}\n",
                        write_picture(drawing), escape_latex(caption));
    return drawing.is_wide() ? "\\begin{landscape}\n" + text + "\\end{landscape}\n" : text;
}

}  // namespace

std::string write_latex(const Handout& handout) {
    std::string text(preamble);
    for (std::size_t tone = 0; tone < light_palette.size(); ++tone) {
        text += fmt::format("\\definecolor{{ink{0}}}{{HTML}}{{{1}}}\\definecolor{{fill{0}}}{{HTML}}{{{2}}}\n",
                            tone, light_palette[tone].ink, light_palette[tone].fill);
    }
    text += "\\begin{document}\n{\\LARGE\\bfseries " + escape_latex(handout.title) + "\\par}\n\n";
    for (const Handout::Part& part : handout.parts) text += part_in_latex(part);
    return text + "\\end{document}\n";
}

}  // namespace whowins
