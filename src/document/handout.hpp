// A whole report, before a writer decides how it looks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/findings.hpp"

namespace whowins {

struct Handout {
    struct Part {
        std::string title;
        Document text;
        std::optional<Figure> figure{};  ///< Follows the text.
    };

    std::string title;
    std::vector<Part> parts;
};

/// The summary's first paragraph, which says what was read, joins the `question`.
Handout make_handout(std::string title, Document question, const Findings& findings);
/// Only that first part.
Handout make_question_sheet(std::string title, Document question, const Findings& findings);
Document describe(const Verification& verification);

/// The table in blocks of columns, each led by the first, that fit a page if long cells are refilled.
std::vector<Table> fit_to_page(const Table& table);
/// A figure in characters, with its caption, for formats that have no pictures.
Document sketch(const Figure& figure);

std::string write_html(const Handout& handout);
std::string write_html_fragment(const Handout& handout);
std::string write_markdown(const Handout& handout);
std::string write_latex(const Handout& handout);

}  // namespace whowins
