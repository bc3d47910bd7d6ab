#include "api/blocks.hpp"

#include <array>

#include "api/problem.hpp"
#include "document/findings.hpp"

namespace whowins {
namespace {

Facts block_as_facts(const Heading& heading) {
    return Facts().add("type", "heading").add("text", heading.text);
}

Facts block_as_facts(const Paragraph& paragraph) {
    return Facts().add("type", "paragraph").add("text", paragraph.text);
}

Facts block_as_facts(const Lines& block) { return Facts().add("type", "lines").add("lines", block.lines); }

// A plain cell is just its text.
Facts cell_as_facts(const Cell& cell) {
    constexpr std::array tones{"plain", "strong", "green", "red", "blue", "yellow", "grey"};
    if (cell.tone == Tone::plain) return cell.text;
    return Facts().add("text", cell.text).add("tone", tones.at(static_cast<std::size_t>(cell.tone)));
}

Facts block_as_facts(const Table& table) {
    Facts::List rows;
    for (const std::vector<Cell>& row : table.rows) {
        Facts::List cells;
        for (const Cell& cell : row) cells.push_back(cell_as_facts(cell));
        rows.emplace_back(std::move(cells));
    }
    return Facts()
        .add("type", "table")
        .add("caption", table.caption)
        .add("header", table.header)
        .add("rows", std::move(rows))
        .add("alignment", table.alignment);
}

Facts document_as_facts(const Document& document) {
    Facts::List blocks;
    for (const Block& block : document.blocks)
        blocks.push_back(std::visit([](const auto& kind) { return block_as_facts(kind); }, block));
    return blocks;
}

}  // namespace

Facts Blocks::of_summary(const Solution& solution) {
    return as_call(*solution.watch_, [&] { return document_as_facts(solution.findings_->summary()); });
}

Facts Blocks::of_working(const Solution& solution) {
    return as_call(*solution.watch_, [&] { return document_as_facts(solution.findings_->explanation()); });
}

Facts::Record Blocks::keys_of_working(const Solution& solution) {
    return as_call(*solution.watch_, [&] { return solution.findings_->keys_of_working(); });
}

std::size_t Blocks::nodes_drawn(const Solution& solution) {
    try {
        const Figure figure = as_call(*solution.watch_, [&] { return solution.findings_->figure(false); });
        return std::holds_alternative<Diagram>(figure) ? std::get<Diagram>(figure).nodes.size() : 0;
    } catch (const Error& error) {
        if (error.cause != Cause::no_picture) throw;
        return 0;
    }
}

}  // namespace whowins
