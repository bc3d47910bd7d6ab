// With a tax t on every move, Left's stop is the best of the options' Right stops, less t, and Right's
// likewise plus t. The least tax at which the two meet is the temperature; there they stay, at the mean.
#include "families/combinatorial/thermograph.hpp"

#include <algorithm>
#include <map>

namespace whowins::combinatorial {
namespace {

std::vector<Rational> taxes_at_corners(const Wall& one, const Wall& other) {
    std::vector<Rational> taxes;
    for (const Wall* wall : {&one, &other}) {
        for (const Wall::Corner& corner : wall->corners) taxes.push_back(corner.tax);
    }
    std::ranges::sort(taxes);
    taxes.erase(std::unique(taxes.begin(), taxes.end()), taxes.end());
    return taxes;
}

// A corner on a straight line is dropped, so that walls do not grow with the depth of the game.
void extend(Wall& wall, const Rational& tax, const Rational& stop) {
    std::vector<Wall::Corner>& corners = wall.corners;
    if (corners.size() >= 2) {
        const Wall::Corner& first = corners[corners.size() - 2];
        const Wall::Corner& second = corners.back();
        if ((second.stop - first.stop) * (tax - second.tax) ==
            (stop - second.stop) * (second.tax - first.tax))
            corners.pop_back();
    }
    corners.push_back({tax, stop});
}

/// Where a straight line through two values reaches 0.
Rational root_between(const Rational& low, const Rational& at_low, const Rational& high,
                      const Rational& at_high) {
    return low + (high - low) * at_low / (at_low - at_high);
}

Wall better_of(const Wall& one, const Wall& other, int side) {
    Wall best;
    Rational last_lead;
    for (const Rational& tax : taxes_at_corners(one, other)) {
        const Rational lead = one.at(tax) - other.at(tax);
        if (lead.sign() * last_lead.sign() < 0) {
            const Rational crossing = root_between(best.corners.back().tax, last_lead, tax, lead);
            extend(best, crossing, one.at(crossing));
        }
        extend(best, tax, (lead > 0) == (side == 0) ? one.at(tax) : other.at(tax));
        last_lead = lead;
    }
    return best;
}

Rational least_tax_that_closes(const std::array<Wall, 2>& best) {
    const auto gap = [&](const Rational& tax) { return best[0].at(tax) - best[1].at(tax) - 2 * tax; };
    Rational last;
    for (const Rational& tax : taxes_at_corners(best[0], best[1])) {
        if (gap(tax) <= 0) return tax == 0 ? tax : root_between(last, gap(last), tax, gap(tax));
        last = tax;
    }
    return last + gap(last) / 2;
}

Thermograph cool(std::array<Wall, 2> best) {
    Thermograph graph{.mean = 0, .temperature = least_tax_that_closes(best), .walls = {}};
    graph.mean = best[0].at(graph.temperature) - graph.temperature;
    for (const int side : {0, 1}) {
        for (const auto& [tax, stop] : best[side].corners) {
            if (tax < graph.temperature) extend(graph.walls[side], tax, side == 0 ? stop - tax : stop + tax);
        }
        extend(graph.walls[side], graph.temperature, graph.mean);
    }
    graph.best_options = std::move(best);
    return graph;
}

Thermograph mast_of(const Named& name) {
    const Wall mast{{{0, name.number}}};
    return {name.number, name.is_number() ? -1 / Rational(name.number.denominator()) : 0, {mast, mast}};
}

}  // namespace

Rational Wall::at(const Rational& tax) const {
    const auto above = std::ranges::upper_bound(corners, tax, {}, &Corner::tax);
    const Corner& below = *std::prev(above);
    if (above == corners.end()) return below.stop;
    return below.stop + (above->stop - below.stop) * (tax - below.tax) / (above->tax - below.tax);
}

Thermograph thermograph_of(const Forms& forms, FormId form, Watch& watch) {
    std::map<FormId, Thermograph> graphs{{form, {}}};
    // Options have lower numbers, so one pass down finds all that are needed, and one pass up works them out.
    for (auto entry = graphs.end(); entry != graphs.begin();) {
        const Form& needed = forms[(--entry)->first];
        if (needed.named) continue;
        for (const std::vector<FormId>& options : needed.options) {
            for (const FormId option : options) graphs.try_emplace(option);
        }
    }
    for (auto& [id, graph] : graphs) {
        watch.advance();
        if (const std::optional<Named>& name = forms[id].named) {
            graph = mast_of(*name);
            continue;
        }
        std::array<Wall, 2> best;
        for (const int side : {0, 1}) {
            for (const FormId option : forms[id].options[side]) {
                const Wall& reply = graphs.at(option).walls[1 - side];
                best[side] = best[side].corners.empty() ? reply : better_of(best[side], reply, side);
            }
        }
        graph = cool(std::move(best));
    }
    return std::move(graphs.at(form));
}

}  // namespace whowins::combinatorial
