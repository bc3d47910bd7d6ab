#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "document/draw/drawing.hpp"

namespace whowins {
namespace {

/// Maps a span of values to pixels, with ticks at round numbers unless the plot names its own.
class Axis {
public:
    Axis(const Plot& plot, double Point::*coordinate, const std::vector<Plot::Tick>& named, int digits)
        : ticks(named) {
        bool whole =
            plot.regions.empty() && std::ranges::none_of(plot.series, [](const Plot::Series& series) {
                return series.joined && !series.points.empty();
            });
        for (const Point& point : plot.points()) {
            low_ = std::min(low_, point.*coordinate);
            high_ = std::max(high_, point.*coordinate);
            whole = whole && point.*coordinate == std::floor(point.*coordinate);
        }
        if (!std::isfinite(high_ - low_)) low_ = high_ = 0;
        is_flat = high_ == low_;
        const double spread =
            std::max(high_ - low_, high_ > low_ ? std::abs(high_) * 1e-6 : std::max(1.0, std::abs(high_)));
        const double unit = std::pow(10.0, std::floor(std::log10(spread / 6)));
        const double step = std::max(unit * (spread / unit > 40   ? 10
                                             : spread / unit > 16 ? 5
                                             : spread / unit > 8  ? 2
                                                                  : 1),
                                     whole ? 1.0 : 0.0);
        const double border = spread * (plot.frame == Plot::Frame::plane ? 0.08 : 0.04);
        low_ -= border;
        high_ += border;
        for (double count = std::ceil(low_ / step);
             named.empty() && count * step <= high_ && ticks.size() < 20; ++count)
            ticks.push_back({count * step, fmt::format("{:.{}g}", count * step + 0.0, digits)});
        for (Plot::Tick& tick : ticks) tick.text = shorten(tick.text, 24);
    }

    [[nodiscard]] double span() const { return high_ - low_; }
    [[nodiscard]] double pixel(double value) const {
        return from_pixel + (value - low_) / span() * (to_pixel - from_pixel);
    }

    std::vector<Plot::Tick> ticks;
    bool is_flat;
    double from_pixel = 0;
    double to_pixel = 0;

private:
    double low_ = HUGE_VAL;
    double high_ = -HUGE_VAL;
};

/// The room that a label takes.
struct Patch {
    [[nodiscard]] bool meets(const Patch& other) const {
        return std::abs(centre.x - other.centre.x) < (width + other.width) / 2 &&
               std::abs(centre.y - other.centre.y) < (height + other.height) / 2;
    }

    Point centre;
    double width;
    double height;
};

class PlotLayout {
public:
    explicit PlotLayout(const Plot& plot)
        : plot_(plot), across_(plot, &Point::x, plot.x_ticks, 9), up_(plot, &Point::y, plot.y_ticks, 7) {
        for (const Plot::Tick& tick : plot.y_ticks)
            left_ = std::max(left_, 24 + text_width(shorten(tick.text, 24)));
        for (const Plot::Label& label : plot.labels) {
            if (plot.frame == Plot::Frame::bare) left_ = std::max(left_, text_width(shorten(label.text)));
        }
        const auto [width, height] = size();
        right_ = left_ + width;
        bottom_ = top + height;
        across_.from_pixel = plot.x_falls ? right_ : left_;
        across_.to_pixel = plot.x_falls ? left_ : right_;
        up_.from_pixel = bottom_;
        up_.to_pixel = top;
        drawing_.width = right_ + 30;
        drawing_.height = bottom_ + 56;
    }

    Drawing draw() {
        if (plot_.frame != Plot::Frame::bare) draw_axes();
        for (const double mark : plot_.marks) {
            drawing_.lines.push_back(
                {{{across_.pixel(mark), top}, {across_.pixel(mark), bottom_}}, Tone::grey, 1, true});
        }
        for (const Plot::Region& region : plot_.regions) {
            if (region.corners.empty()) continue;
            drawing_.areas.push_back({pixels(region.corners), region.tone});
            std::vector<Point> outline = drawing_.areas.back().corners;
            outline.push_back(outline.front());
            note_ink(outline);
        }
        for (const Plot::Tile& tile : plot_.tiles) draw_tile(tile);
        for (const Plot::Series& series : plot_.series) draw_series(series);
        for (const Plot::Arrow& arrow : plot_.arrows) draw_arrow(arrow);
        draw_labels();
        draw_legend();
        drawing_.finish(plot_.caption);
        return std::move(drawing_);
    }

private:
    static constexpr double top = 40;

    [[nodiscard]] std::pair<double, double> size() const {
        constexpr double side = 440;
        // A plane narrower than this could not be read, so it is stretched.
        constexpr double thinnest = 3;
        if (plot_.frame == Plot::Frame::chart)
            return {620, std::max(320.0, 20 * static_cast<double>(plot_.y_ticks.size()))};
        if (plot_.frame == Plot::Frame::bare && up_.is_flat) return {side, 20};
        const double shape = across_.span() / up_.span();
        if (plot_.frame == Plot::Frame::plane && !(shape <= thinnest && shape >= 1 / thinnest))
            return {side, side};
        return shape > 1 ? std::pair(side, side / shape) : std::pair(side * shape, side);
    }

    [[nodiscard]] Point pixel(Point point) const { return {across_.pixel(point.x), up_.pixel(point.y)}; }
    [[nodiscard]] std::vector<Point> pixels(std::vector<Point> points) const {
        for (Point& point : points) point = pixel(point);
        return points;
    }

    void draw_axes() {
        drawing_.lines.push_back({{{left_, top}, {left_, bottom_}, {right_, bottom_}}});
        for (const Plot::Tick& tick : across_.ticks) {
            const double x = across_.pixel(tick.at);
            drawing_.lines.push_back({{{x, bottom_}, {x, bottom_ + 5}}});
            if (plot_.frame == Plot::Frame::plane || plot_.has_grid)
                drawing_.lines.push_back({{{x, top}, {x, bottom_}}, Tone::grey, 0.25});
            drawing_.texts.push_back({{x, bottom_ + 15}, tick.text});
        }
        for (const Plot::Tick& tick : up_.ticks) {
            const double y = up_.pixel(tick.at);
            drawing_.lines.push_back(
                {{{left_ - 5, y}, {plot_.tiles.empty() ? right_ : left_, y}}, Tone::grey, 0.25});
            drawing_.texts.push_back({{left_ - 9, y}, tick.text, 'r'});
        }
        drawing_.texts.push_back({{(left_ + right_) / 2, bottom_ + 36}, plot_.x_label});
        drawing_.texts.push_back({{16, top - 20}, plot_.y_label, 'l'});
    }

    void draw_tile(const Plot::Tile& tile) {
        // Any darker, and the words on it could not be read.
        constexpr double darkest = 0.7;
        const double width = across_.pixel(1) - across_.pixel(0);
        const double height = up_.pixel(0) - up_.pixel(1);
        drawing_.boxes.push_back(
            {pixel(tile.centre), width, height, 0, Tone::blue, false, true, darkest * tile.heat});
        if (text_width(tile.text) < width && Drawing::line_height < height)
            drawing_.texts.push_back({pixel(tile.centre), tile.text});
    }

    void draw_series(const Plot::Series& series) {
        std::vector<Point> points = pixels(series.points);
        if (series.joined) {
            note_ink(points);
            drawing_.lines.push_back(
                {std::move(points), series.tone, series.tone == Tone::strong ? 3.5 : 1.6, series.dashed});
            return;
        }
        const double dot = points.size() > 300 ? 2 : 6;
        for (const Point point : points) {
            drawing_.boxes.push_back({point, dot, dot, dot / 2, series.tone});
            note_ink({point, point});
        }
    }

    void draw_arrow(const Plot::Arrow& arrow) {
        const Point from = pixel(arrow.from);
        const Point to = pixel(arrow.to);
        const double length = std::hypot(to.x - from.x, to.y - from.y);
        if (!(length > 0)) return;
        const Point back{(from.x - to.x) / length * 6, (from.y - to.y) / length * 6};
        drawing_.lines.push_back({{from, to}, arrow.tone});
        drawing_.areas.push_back({{to,
                                   {to.x + back.x + back.y / 3, to.y + back.y - back.x / 3},
                                   {to.x + back.x - back.y / 3, to.y + back.y + back.x / 3}},
                                  arrow.tone,
                                  true});
        note_ink({from, to});
    }

    // Points every few pixels along a line, which labels should not cover.
    void note_ink(const std::vector<Point>& line) {
        for (std::size_t at = 1; !plot_.labels.empty() && at < line.size(); ++at) {
            const Point from = line[at - 1];
            const Point to = line[at];
            const double length = std::hypot(to.x - from.x, to.y - from.y);
            const int steps = std::isfinite(length) ? 1 + static_cast<int>(length / 5) : 0;
            for (int step = 0; step < steps; ++step) {
                const double share = static_cast<double>(step) / steps;
                ink_.push_back({std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)});
            }
        }
    }

    [[nodiscard]] double crowding(const Patch& patch) const {
        const bool crosses_axis =
            plot_.frame != Plot::Frame::bare &&
            (patch.centre.x - patch.width / 2 < left_ || patch.centre.y + patch.height / 2 > bottom_);
        double cost = patch.centre.x < patch.width / 2 ? 1000 : crosses_axis ? 60 : 0;
        for (const Patch& other : taken_) cost += patch.meets(other) ? 100 : 0;
        for (const Point point : ink_) cost += patch.meets({point, 2, 2}) ? 1 : 0;
        return cost;
    }

    void draw_labels() {
        constexpr double dot = 9;
        constexpr std::array<Point, 8> sides{
            {{1, -1}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}, {-1, -1}, {1, 1}, {-1, 1}}};
        for (const Plot::Label& label : plot_.labels) {
            if (label.dot == Plot::Dot::none) continue;
            drawing_.boxes.push_back(
                {pixel(label.at), dot, dot, dot / 2, label.tone, false, label.dot == Plot::Dot::filled});
            taken_.push_back({pixel(label.at), dot, dot});
        }
        const Point middle{(left_ + right_) / 2, (top + bottom_) / 2};
        for (const Plot::Label& label : plot_.labels) {
            if (label.text.empty()) continue;
            const std::string text = shorten(label.text);
            const Point at = pixel(label.at);
            const double width = text_width(text);
            Patch best{at, width, Drawing::line_height};
            double least = HUGE_VAL;
            char align = 'c';
            for (const double gap : {7.0, 22.0}) {
                for (const Point side : sides) {
                    const Patch patch{
                        {at.x + side.x * (gap + width / 2),
                         at.y + side.y * (gap + Drawing::line_height / 2 - 2 * std::abs(side.x))},
                        width,
                        Drawing::line_height};
                    // Near is better than far, and outward than inward.
                    const bool is_inward = side.x * (at.x - middle.x) + side.y * (at.y - middle.y) < 0;
                    const double cost = crowding(patch) + gap / 2 + (is_inward ? 0.5 : 0);
                    if (cost >= least) continue;
                    least = cost;
                    best = patch;
                    align = side.x > 0 ? 'l' : side.x < 0 ? 'r' : 'c';
                }
            }
            taken_.push_back(best);
            const double shift = align == 'l' ? -width / 2 : align == 'r' ? width / 2 : 0;
            drawing_.texts.push_back({{best.centre.x + shift, best.centre.y},
                                      text,
                                      align,
                                      label.tone,
                                      plot_.frame == Plot::Frame::bare && plot_.regions.empty()});
            drawing_.width = std::max(drawing_.width, best.centre.x + width / 2 + 10);
        }
    }

    void draw_legend() {
        const double left = drawing_.width - 10;
        double y = top;
        const auto name = [&](const std::string& text, Tone tone, double indent) {
            drawing_.texts.push_back({{left + indent, y += 20}, shorten(text), 'l', tone});
            drawing_.width = std::max(drawing_.width, left + indent + 16 + text_width(shorten(text)));
        };
        std::set<std::string> named{""};
        for (const Plot::Region& region : plot_.regions) {
            if (region.corners.empty() || y > bottom_ || !named.insert(region.name).second) continue;
            name(region.name, region.tone, 18);
            drawing_.boxes.push_back({{left + 6, y}, 12, 12, 0, region.tone});
        }
        for (const Plot::Series& series : plot_.series) {
            if (!series.name.empty() && !series.points.empty() && y <= bottom_)
                name(series.name, series.tone, 0);
        }
    }

    const Plot& plot_;
    Axis across_;
    Axis up_;
    double left_ = 80;
    double right_;
    double bottom_;
    Drawing drawing_;
    std::vector<Point> ink_;
    std::vector<Patch> taken_;
};

}  // namespace

std::vector<Point> Plot::points() const {
    std::vector<Point> all;
    for (const Series& one : series) all.insert(all.end(), one.points.begin(), one.points.end());
    for (const Region& region : regions) all.insert(all.end(), region.corners.begin(), region.corners.end());
    for (const Label& label : labels) all.push_back(label.at);
    for (const Arrow& arrow : arrows) all.insert(all.end(), {arrow.from, arrow.to});
    for (const Tile& tile : tiles)
        all.insert(all.end(),
                   {{tile.centre.x - 0.5, tile.centre.y - 0.5}, {tile.centre.x + 0.5, tile.centre.y + 0.5}});
    return all;
}

Drawing draw(const Plot& plot) { return PlotLayout(plot).draw(); }

}  // namespace whowins
