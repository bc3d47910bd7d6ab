#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "document/draw/drawing.hpp"

namespace whowins {
namespace {

/// Maps a span of values to pixels, with ticks at round numbers.
class Axis {
public:
    Axis(const Plot& plot, double Point::*coordinate, double from_pixel, double to_pixel)
        : from_pixel_(from_pixel), to_pixel_(to_pixel) {
        bool whole = true;
        for (const Plot::Series& series : plot.series) {
            for (const Point& point : series.points) {
                low_ = std::min(low_, point.*coordinate);
                high_ = std::max(high_, point.*coordinate);
                whole = whole && !series.joined && point.*coordinate == std::floor(point.*coordinate);
            }
        }
        if (!std::isfinite(high_ - low_)) low_ = high_ = 0;
        const double spread =
            std::max(high_ - low_, high_ > low_ ? std::abs(high_) * 1e-6 : std::max(1.0, std::abs(high_)));
        const double unit = std::pow(10.0, std::floor(std::log10(spread / 6)));
        const double step = std::max(unit * (spread / unit > 40   ? 10
                                             : spread / unit > 16 ? 5
                                             : spread / unit > 8  ? 2
                                                                  : 1),
                                     whole ? 1.0 : 0.0);
        low_ -= spread * 0.04;
        high_ += spread * 0.04;
        for (double count = std::ceil(low_ / step); count * step <= high_ && ticks.size() < 20; ++count)
            ticks.push_back(count * step + 0.0);
    }

    [[nodiscard]] double pixel(double value) const {
        return from_pixel_ + (value - low_) / (high_ - low_) * (to_pixel_ - from_pixel_);
    }

    std::vector<double> ticks;

private:
    double from_pixel_;
    double to_pixel_;
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
};

}  // namespace

Drawing draw(const Plot& plot) {
    constexpr double left = 80;
    constexpr double right = 700;
    constexpr double top = 40;
    constexpr double bottom = 360;
    const Axis across(plot, &Point::x, left, right);
    const Axis up(plot, &Point::y, bottom, top);
    Drawing drawing{.width = right + 30, .height = bottom + 56};
    drawing.lines.push_back({{{left, top}, {left, bottom}, {right, bottom}}});
    for (const double tick : across.ticks) {
        drawing.lines.push_back({{{across.pixel(tick), bottom}, {across.pixel(tick), bottom + 5}}});
        drawing.texts.push_back({{across.pixel(tick), bottom + 15}, fmt::format("{:.9g}", tick)});
    }
    for (const double tick : up.ticks) {
        drawing.lines.push_back({{{left - 5, up.pixel(tick)}, {right, up.pixel(tick)}}, Tone::grey, 0.25});
        drawing.texts.push_back({{left - 9, up.pixel(tick)}, fmt::format("{:.7g}", tick), 'r'});
    }
    drawing.texts.push_back({{(left + right) / 2, bottom + 36}, plot.x_label});
    drawing.texts.push_back({{16, top - 20}, plot.y_label, 'l'});
    for (const double mark : plot.marks)
        drawing.lines.push_back(
            {{{across.pixel(mark), top}, {across.pixel(mark), bottom}}, Tone::grey, 1, true});

    double legend = top;
    for (const Plot::Series& series : plot.series) {
        const double dot = series.points.size() > 300 ? 2 : 6;
        Drawing::Line line{{}, series.tone, series.tone == Tone::strong ? 3.5 : 1.6};
        for (const Point& point : series.points) {
            line.points.push_back({across.pixel(point.x), up.pixel(point.y)});
            if (!series.joined) drawing.boxes.push_back({line.points.back(), dot, dot, dot / 2, series.tone});
        }
        if (series.joined) drawing.lines.push_back(std::move(line));
        if (series.name.empty() || series.points.empty() || legend > bottom) continue;
        drawing.texts.push_back({{right + 20, legend += 20}, shorten(series.name), 'l', series.tone});
        drawing.width = std::max(drawing.width, right + 36 + text_width(shorten(series.name)));
    }
    drawing.finish(plot.caption);
    return drawing;
}

}  // namespace whowins
