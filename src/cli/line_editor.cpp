#include "cli/line_editor.hpp"

#include <histedit.h>
#include <langinfo.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <memory>

#include "cli/terminal.hpp"
#include "commands/console.hpp"

namespace whowins::cli {
namespace {

class LineEditor {
public:
    LineEditor() {
        HistEvent event{};
        history(history_.get(), &event, H_SETSIZE, 1000);
        el_set(editor_.get(), EL_CLIENTDATA, this);
        el_set(
            editor_.get(), EL_PROMPT, +[](EditLine* editor) { return self(editor).prompt_.data(); });
        el_set(editor_.get(), EL_EDITOR, "emacs");

        el_set(editor_.get(), EL_HIST, history, history_.get());
        // The narrow call would leak copies of both strings.
        el_wset(
            editor_.get(), EL_ADDFN, L"complete", L"Complete a move",
            +[](EditLine* editor, wint_t /*key*/) { return self(editor).complete(); });
        el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
    }

    std::optional<std::string> ask(const std::string& prompt, const Strings& words) {
        prompt_ = prompt;
        words_ = words;
        int count = 0;
        const char* line = el_gets(editor_.get(), &count);
        if (line == nullptr || count <= 0) {
            print("\n");
            return std::nullopt;
        }
        std::string typed(trim(line));
        HistEvent event{};
        if (!typed.empty()) history(history_.get(), &event, H_ENTER, typed.c_str());
        return typed;
    }

private:
    static LineEditor& self(EditLine* editor) {
        void* data = nullptr;
        el_get(editor, EL_CLIENTDATA, &data);
        return *static_cast<LineEditor*>(data);
    }

    // Adds what all the words that fit have in common, or else lists them.
    unsigned char complete() {
        const LineInfo* line = el_line(editor_.get());
        const std::string_view typed(line->buffer, line->cursor);
        Strings fitting;
        std::copy_if(words_.begin(), words_.end(), std::back_inserter(fitting),
                     [&](const std::string& word) { return word.starts_with(typed); });
        if (fitting.empty()) return CC_ERROR;
        const auto [least, most] = std::minmax_element(fitting.begin(), fitting.end());
        std::size_t shared =
            std::mismatch(least->begin(), least->end(), most->begin(), most->end()).first - least->begin();
        while (shared < least->size() && is_continuation((*least)[shared])) --shared;
        if (shared > typed.size()) {
            el_insertstr(editor_.get(), least->substr(typed.size(), shared - typed.size()).c_str());
            return CC_REFRESH;
        }
        std::fputs(("\n" + commands::list_words(fitting, output_style().width)).c_str(), stdout);
        return CC_REDISPLAY;
    }

    std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
    std::unique_ptr<EditLine, decltype(&el_end)> editor_{el_init("whowins", stdin, stdout, stderr), el_end};
    std::string prompt_;
    Strings words_;
};

}  // namespace

Asker open_line_editor() {
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0) return nullptr;
    // All output is UTF-8. In a locale that is not, libedit would drop the letters beyond ASCII.
    std::setlocale(LC_CTYPE, "");
    if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") std::setlocale(LC_CTYPE, "C.UTF-8");
    keep_terminal_modes();  // libedit can do this too, but it then signals the whole process group.
    return std::bind_front(&LineEditor::ask, std::make_shared<LineEditor>());
}

}  // namespace whowins::cli
