// A figure laid out as plain shapes, so that each picture format only has to spell them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "document/findings.hpp"

namespace whowins {

/// Points are in pixels, from the top left.
struct Drawing {
    static constexpr double font_size = 13;
    static constexpr double line_height = 16;

    struct Area {
        std::vector<Point> corners;
        Tone tone = Tone::plain;
        bool solid = false;  ///< Filled with the tone's ink, not its tint.
    };
    struct Line {
        std::vector<Point> points;
        Tone tone = Tone::plain;
        double thickness = 1;
        bool dashed = false;
    };
    struct Box {
        Point centre;
        double width;
        double height;
        double corner_radius;
        Tone tone = Tone::plain;
        bool dashed = false;
        bool solid = false;
        double opacity = 1;  ///< Of the fill.
    };
    struct Text {
        Point at;  ///< The middle of the text's height.
        std::string text;
        char align = 'c';
        Tone tone = Tone::plain;
        bool backed = false;  ///< Hides the lines behind it.
    };

    /// Adds the caption below everything else.
    void finish(const std::string& caption);
    /// Whether it needs a page turned on its side.
    [[nodiscard]] bool is_wide() const { return width > 1000 && width > height; }

    double width = 0;
    double height = 0;
    std::vector<Area> areas{};  ///< Drawn in this order: areas, lines, boxes, texts.
    std::vector<Line> lines{};
    std::vector<Box> boxes{};
    std::vector<Text> texts{};
};

/// A generous guess, since the reader's font is not known.
inline double text_width(std::string_view text) { return 7.6 * static_cast<double>(display_width(text)); }

Drawing draw(const Diagram& diagram);
Drawing draw(const Plot& plot);
Drawing draw(const Table& table);
/// The picture and its caption apart, for a page that sets the caption in its own type.
inline std::pair<Drawing, std::string> draw_apart(Figure figure) {
    return std::visit(
        [](auto& kind) {
            std::string caption = std::exchange(kind.caption, {});
            return std::pair(draw(kind), std::move(caption));
        },
        figure);
}

std::string write_svg(const Drawing& drawing);

}  // namespace whowins
