#include "api/problem.hpp"
#include "document/handout.hpp"
#include "document/write/writers.hpp"

namespace whowins {
namespace {

Document question_in(const Problem& problem) {
    Document question;
    if (!problem.wording.empty()) question.say(problem.wording);
    if (!problem.source.empty()) question.show(problem.source);
    return question;
}

std::string write_as(Report format, const Handout& handout) {
    return format == Report::html            ? write_html(handout)
           : format == Report::html_fragment ? write_html_fragment(handout)
           : format == Report::markdown      ? write_markdown(handout)
                                             : write_latex(handout);
}

}  // namespace

Answer Solution::answer() const {
    return as_call(*watch_, [&] {
        Answer answer = findings_->answer();
        answer.warnings = findings_->warnings;
        return answer;
    });
}

const std::vector<std::string>& Solution::warnings() const { return findings_->warnings; }

std::string Solution::summary(TextStyle style) const {
    return as_call(*watch_, [&] { return write_text(findings_->summary(), style.width, style.colour); });
}

std::string Solution::explanation(TextStyle style) const {
    return as_call(*watch_, [&] {
        Document document = findings_->summary();
        document.append(findings_->explanation());
        return write_text(document, style.width, style.colour);
    });
}

Verification Solution::verify() const {
    return as_call(*watch_, [&] { return findings_->verify(); });
}

void Solution::write_table(const std::function<void(std::string_view)>& write) const {
    as_call(*watch_,
            [&] { findings_->list_rows([&](const Strings& cells) { write(write_csv_row(cells)); }); });
}

std::string Solution::diagram(Picture format) const {
    return as_call(*watch_, [&] {
        const Figure figure = findings_->figure(format == Picture::dot);
        if (format == Picture::svg) return write_svg(figure);
        if (const auto* diagram = std::get_if<Diagram>(&figure)) return write_dot(*diagram);
        throw Error(ErrorCode::bad_input, "this picture is not a tree or a graph, so it has no DOT form",
                    "write it to a .svg file", {}, Cause::no_picture);
    });
}

std::string Solution::report(Report format, const std::optional<Verification>& verification) const {
    return as_call(*watch_, [&] {
        Handout handout = make_handout(problem_.title, question_in(problem_), *findings_);
        if (verification) handout.parts.push_back({"Verification", describe(*verification)});
        return write_as(format, handout);
    });
}

std::string Solution::question_sheet(Report format) const {
    return as_call(*watch_, [&] {
        return write_as(format, make_question_sheet(problem_.title, question_in(problem_), *findings_));
    });
}

Solution Solution::posed_as(Problem problem) const {
    Solution posed(findings_, *watch_);
    posed.problem_ = std::move(problem);
    return posed;
}

}  // namespace whowins
