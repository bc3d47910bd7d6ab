#include <fmt/format.h>

#include <algorithm>

#include "document/handout.hpp"

namespace whowins {
namespace {

// Besides CommonMark's markup, this disarms what GitHub adds: tables, formulas, bare links and emoji names.
std::string escape(std::string_view written) {
    const std::string shown = printable(written);
    std::string_view text = shown;
    const std::size_t indent = std::min(text.find_first_not_of(' '), text.size());
    std::string escaped = replace_all(text.substr(0, indent), " ", "&nbsp;");
    text.remove_prefix(indent);
    const std::size_t after_digits = text.find_first_not_of("0123456789");
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool ends_word = at + 1 == text.size() || text[at + 1] == ' ';
        const bool starts_list = at == 0
                                     ? (letter == '-' || letter == '+') && (ends_word || text[1] == '-')
                                     : at == after_digits && ends_word && (letter == '.' || letter == ')');
        const bool makes_link =
            (letter == ':' && !ends_word) || (letter == '.' && text.substr(0, at).ends_with("www"));
        if (starts_list || makes_link ||
            std::string_view("\\`*_[]<>|#&~$@").find(letter) != std::string_view::npos)
            escaped += '\\';
        escaped += letter == '\n' ? ' ' : letter;
    }
    return escaped;
}

std::string block_in_markdown(const Heading& heading) { return "### " + escape(heading.text) + "\n\n"; }
std::string block_in_markdown(const Paragraph& paragraph) { return escape(paragraph.text) + "\n\n"; }

std::string block_in_markdown(const Lines& block) {
    const std::string text = printable(join(block.lines, "\n"));
    std::size_t longest = 2;
    std::size_t run = 0;
    for (const char letter : text) {
        run = letter == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
    }
    return fmt::format("{0}text\n{1}\n{0}\n\n", std::string(longest + 1, '`'), text);
}

std::string block_in_markdown(const Table& whole) {
    std::string text = whole.caption.empty() ? "" : block_in_markdown(Paragraph{whole.caption});
    for (const Table& table : fit_to_page(whole)) {
        std::string rule;
        for (std::size_t column = 0; column < table.alignment.size(); ++column) {
            text += "| " + (table.header.empty() ? "" : escape(table.header[column])) + ' ';
            rule += table.align(column) == 'r' ? "|--:" : table.align(column) == 'c' ? "|:-:" : "|---";
        }
        text += "|\n" + rule + "|\n";
        for (const std::vector<Cell>& row : table.rows) {
            for (const Cell& cell : row) {
                const bool is_bold = cell.tone == Tone::strong && !trim(cell.text).empty();
                text += is_bold ? "| **" + escape(cell.text.substr(0, cell.text.find_last_not_of(' ') + 1)) +
                                      "** "
                                : "| " + escape(cell.text) + ' ';
            }
            text += row.empty() ? "| |\n" : "|\n";
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::string write_markdown(const Handout& handout) {
    std::string text = "# " + escape(handout.title) + "\n\n";
    for (const Handout::Part& part : handout.parts) {
        text += "## " + escape(part.title) + "\n\n";
        Document document = part.text;
        if (part.figure) document.append(sketch(*part.figure));
        for (const Block& block : document.blocks)
            text += std::visit([](const auto& kind) { return block_in_markdown(kind); }, block);
    }
    text.pop_back();
    return text;
}

}  // namespace whowins
