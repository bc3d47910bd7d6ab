#include <fmt/format.h>

#include "document/draw/drawing.hpp"
#include "document/draw/palette.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

std::string ink(Tone tone) { return fmt::format("#{}", light_palette[static_cast<std::size_t>(tone)].ink); }
std::string fill(Tone tone) { return fmt::format("#{}", light_palette[static_cast<std::size_t>(tone)].fill); }
std::string_view dashes(bool dashed) { return dashed ? R"( stroke-dasharray="5 4")" : ""; }

std::string write_points(const std::vector<Point>& points) {
    Strings pairs;
    for (const Point point : points) pairs.push_back(fmt::format("{:.1f},{:.1f}", point.x, point.y));
    return join(pairs, " ");
}

std::string write_label(const Drawing::Text& label) {
    std::string text;
    if (label.backed) {
        const double width = text_width(label.text);
        text = fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{}" fill="#ffffff"/>)",
                           label.at.x - width / 2, label.at.y - Drawing::line_height / 2, width,
                           Drawing::line_height);
    }
    return text + fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}" fill="{}"{}>{}</text>)"
                              "\n",
                              label.at.x, label.at.y + 4.5,
                              label.align == 'l'   ? "start"
                              : label.align == 'r' ? "end"
                                                   : "middle",
                              ink(label.tone), label.tone == Tone::strong ? R"( font-weight="bold")" : "",
                              escape_markup(label.text));
}

}  // namespace

std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string write_svg(const Figure& figure) {
    return write_svg(std::visit([](const auto& kind) { return draw(kind); }, figure));
}

std::string write_svg(const Drawing& drawing) {
    std::string text = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="{2}">)"
        "\n"
        R"(<rect width="100%" height="100%" fill="#ffffff"/>)"
        "\n",
        drawing.width, drawing.height, Drawing::font_size);
    for (const Drawing::Area& area : drawing.areas) {
        text += fmt::format(R"(<polygon points="{}" fill="{}" stroke="{}"/>)"
                            "\n",
                            write_points(area.corners), area.solid ? ink(area.tone) : fill(area.tone),
                            ink(area.tone));
    }
    for (const Drawing::Line& line : drawing.lines) {
        text += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}"{}/>)"
                            "\n",
                            write_points(line.points), ink(line.tone), line.thickness, dashes(line.dashed));
    }
    for (const Drawing::Box& box : drawing.boxes) {
        text += fmt::format(
            R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}" fill="{}" stroke="{}"{}{}/>)"
            "\n",
            box.centre.x - box.width / 2, box.centre.y - box.height / 2, box.width, box.height,
            box.corner_radius, box.solid ? ink(box.tone) : fill(box.tone), ink(box.tone), dashes(box.dashed),
            box.opacity < 1 ? fmt::format(R"( fill-opacity="{:.2f}")", box.opacity) : "");
    }
    for (const Drawing::Text& label : drawing.texts) text += write_label(label);
    return text + "</svg>\n";
}

}  // namespace whowins
