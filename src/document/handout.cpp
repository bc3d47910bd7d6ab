#include "document/handout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "document/draw/drawing.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

Diagram top_of(const Diagram& tree, const std::vector<std::size_t>& depths, std::size_t levels) {
    Diagram top;
    std::vector<std::size_t> renamed(tree.nodes.size());
    for (std::size_t node = 0; node < tree.nodes.size(); ++node) {
        if (depths[node] <= levels) renamed[node] = top.add(tree.nodes[node]);
    }
    for (const Diagram::Edge& edge : tree.edges) {
        if (depths[edge.to] <= levels)
            top.edges.push_back(
                {renamed[edge.from], renamed[edge.to], edge.label, edge.chosen, edge.is_pruned});
        else if (depths[edge.from] == levels)
            top.nodes[renamed[edge.from]].shape = Diagram::Shape::cut;
    }
    top.caption = fmt::format("Cut {} below the root, to fit the page: play goes on from the dashed boxes.",
                              counted(levels, "level"));
    // What the caption said of an earlier cut no longer holds.
    const std::string sentences = replace_all(tree.caption, ". ", ".\n");
    for (const std::string_view sentence : split(sentences, '\n')) {
        if (sentence.find("dashed boxes") == std::string_view::npos) top.caption.append(" ").append(sentence);
    }
    return top;
}

// The most levels that can still be read when they are shrunk to a page.
Diagram legible_part(const Diagram& tree) {
    constexpr double largest_side = 1600;  // In pixels: about twice a page, so letters shrink to half.
    const auto fits = [](const Diagram& part) {
        const Drawing drawing = draw(part);
        return drawing.width <= largest_side && drawing.height <= largest_side;
    };
    constexpr std::size_t small_tree = 64;  // So few nodes are better small than missing.
    const bool is_whole = std::ranges::count(tree.nodes, Diagram::Shape::cut, &Diagram::Node::shape) == 0;
    if (tree.is_as_asked || (is_whole && tree.nodes.size() <= small_tree) || fits(tree)) return tree;
    std::vector<std::size_t> parents(tree.nodes.size());
    for (const Diagram::Edge& edge : tree.edges) parents[edge.to] = edge.from;
    std::vector<std::size_t> depths(tree.nodes.size());
    for (std::size_t node = 0; node < depths.size(); ++node) {
        for (std::size_t above = node; above != 0; above = parents[above]) ++depths[node];
    }
    const std::size_t deepest = std::ranges::max(depths);
    if (deepest <= 1) return tree;
    std::size_t levels = 1;
    while (levels + 1 < deepest && fits(top_of(tree, depths, levels + 1))) ++levels;
    return top_of(tree, depths, levels);
}

Document without_advice(Document document) {
    std::erase_if(document.blocks, [](const Block& block) {
        return std::holds_alternative<Paragraph>(block) && std::get<Paragraph>(block).is_advice;
    });
    return document;
}

std::optional<Figure> picture_of(const Findings& findings) {
    try {
        Figure figure = findings.figure(false);
        if (const auto* tree = std::get_if<Diagram>(&figure)) return legible_part(*tree);
        // The summary has such a table already.
        if (std::holds_alternative<Table>(figure)) return std::nullopt;
        return figure;
    } catch (const Error& error) {
        if (error.cause != Cause::no_picture) throw;
        return std::nullopt;
    }
}

// Moves what the answer says of the game itself to the question.
Handout begin_handout(std::string title, Document question, const Findings& findings, Document& answer) {
    if (answer.blocks.size() > 1 && std::holds_alternative<Paragraph>(answer.blocks[0])) {
        // It says what was made of a quoted text; with none, it sets the scene.
        const bool quotes = !question.blocks.empty() && std::holds_alternative<Lines>(question.blocks.back());
        question.blocks.insert(quotes ? question.blocks.end() : question.blocks.begin(),
                               std::move(answer.blocks[0]));
        answer.blocks.erase(answer.blocks.begin());
    }
    while (!answer.blocks.empty() && std::holds_alternative<Table>(answer.blocks[0]) &&
           std::get<Table>(answer.blocks[0]).is_given) {
        question.add(std::move(answer.blocks[0]));
        answer.blocks.erase(answer.blocks.begin());
    }
    for (const std::string& warning : findings.warnings) question.say("Warning: " + warning + ".");
    Handout handout{std::move(title), {}};
    if (!question.blocks.empty())
        handout.parts.push_back({"Question", std::move(question), findings.unsolved_tree()});
    return handout;
}

}  // namespace

Handout make_question_sheet(std::string title, Document question, const Findings& findings) {
    Document answer = without_advice(findings.summary());
    return begin_handout(std::move(title), std::move(question), findings, answer);
}

Handout make_handout(std::string title, Document question, const Findings& findings) {
    Document answer = without_advice(findings.summary());
    Handout handout = begin_handout(std::move(title), std::move(question), findings, answer);
    handout.parts.push_back({"Answer", std::move(answer)});
    if (Document work = without_advice(findings.explanation()); !work.blocks.empty())
        handout.parts.push_back({"Worked solution", std::move(work)});
    if (std::optional<Figure> figure = picture_of(findings))
        handout.parts.push_back({"Diagram", {}, std::move(figure)});
    return handout;
}

Document describe(const Verification& verification) {
    Document document;
    if (!verification.confirmed.empty()) document.say("Verified. " + join(verification.confirmed, " "));
    if (!verification.unconfirmed.empty())
        document.say("Not verified. " + join(verification.unconfirmed, " "));
    return document;
}

std::vector<Table> fit_to_page(const Table& table) {
    constexpr std::size_t page = 92;
    std::vector<std::size_t> widths = column_widths(table);
    for (std::size_t& width : widths) width = std::clamp<std::size_t>(width, 2, table.wraps ? 40 : 20);
    std::vector<Table> blocks;
    for (const std::vector<std::size_t>& columns : column_blocks(widths, page)) {
        Table block{.rows = std::vector<std::vector<Cell>>(table.rows.size()),
                    .caption = blocks.empty() ? table.caption : ""};
        for (const std::size_t column : columns) {
            block.alignment += table.align(column);
            if (!table.header.empty())
                block.header.push_back(column < table.header.size() ? table.header[column] : "");
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                const std::vector<Cell>& cells = table.rows[row];
                if (!cells.empty()) block.rows[row].push_back(column < cells.size() ? cells[column] : Cell());
            }
        }
        std::erase_if(block.rows, [](const std::vector<Cell>& row) {
            return !row.empty() &&
                   std::ranges::all_of(row, [](const Cell& cell) { return cell.text.empty(); });
        });
        blocks.push_back(std::move(block));
    }
    return blocks;
}

}  // namespace whowins
