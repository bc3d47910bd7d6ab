// `whowins._core`, which whowins/_core.pyi describes. The package's Python code is its only caller.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <cstdio>

#include "class_game.hpp"
#include "commands/describe.hpp"
#include "spelling.hpp"
#include "values.hpp"
#include "work.hpp"

/// The `main` of the command line, which CMakeLists.txt renames.
int whowins_main(int count, char** words);

namespace whowins::python {
namespace {

/// A thread may go on with the work after Python has dropped this.
struct SharedWork {
    SharedWork(const std::string& command, const nb::list& words, const nb::dict& options,
               const nb::dict& texts, bool reads_disk, nb::handle numbered) {
        Question& question = work->question;
        question.request.command = command;
        for (const nb::handle word : words) question.request.words.push_back(to_bytes(word));
        for (const auto& [name, value] : options)
            question.request.options.emplace_back(nb::cast<std::string>(name), to_bytes(value));
        for (const auto& [name, text] : texts) question.files.texts.emplace(to_bytes(name), to_bytes(text));
        question.files.reads_disk = reads_disk;
        if (!numbered.is_none()) question.request.game = class_game(numbered);
    }

    void start(std::string_view step, const nb::bytes& argument) const {
        work->start(find_step(step), to_bytes(argument));
    }

    [[nodiscard]] bool wait(double seconds) const {
        PyThreadState* const thread = PyEval_SaveThread();
        const bool has_ended = work->wait(std::chrono::duration<double>(seconds));
        enter_python([&] { PyEval_RestoreThread(thread); });
        return has_ended;
    }

    [[nodiscard]] nb::object run_here(std::string_view step, const nb::bytes& argument,
                                      nb::handle watcher) const {
        return to_python(
            work->run_here(find_step(step), to_bytes(argument), [watcher] { call(watcher, "look"); }));
    }

    [[nodiscard]] nb::dict texts() const {
        nb::dict texts;
        for (const auto& [name, text] : work->question.files.texts)
            texts[nb::bytes(name.data(), name.size())] = nb::bytes(text.data(), text.size());
        return texts;
    }

    std::shared_ptr<Work> work = std::make_shared<Work>();
};

const char* name_of(commands::Option::Type type) {
    using Type = commands::Option::Type;
    switch (type) {
        case Type::flag: return "flag";
        case Type::count: return "count";
        case Type::size: return "size";
        case Type::amount: return "amount";
        case Type::choice: return "choice";
        case Type::text: return "text";
        case Type::input: return "input";
        case Type::output: return "output";
    }
    return "text";
}

// In plain dicts, since the build reads the table before there is a package.
nb::dict describe_option(const commands::Option& option) {
    nb::list choices;
    for (const std::string& choice : option.choice_names()) choices.append(choice);
    nb::dict described;
    described["name"] = option.name;
    described["type"] = name_of(option.type);
    described["meaning"] = option.meaning();
    described["choices"] = choices;
    described["may_be_empty"] = option.may_be_empty;
    return described;
}

nb::list describe_commands() {
    nb::list listed;
    for (const commands::Command& command : commands::commands()) {
        nb::list options;
        for (const commands::Option& option : command.options) options.append(describe_option(option));
        nb::dict described;
        described["name"] = command.name;
        described["about"] = command.about;
        described["takes_game"] = command.words.type == commands::Command::Words::Type::game;
        described["words"] = command.words.name;
        described["words_help"] = command.words.help;
        described["options"] = options;
        listed.append(described);
    }
    return listed;
}

int run_program(const nb::list& arguments) {
    Strings words;
    for (const nb::handle argument : arguments) words.push_back(to_bytes(argument));
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    const int status = whowins_main(static_cast<int>(pointers.size()), pointers.data());
    std::fflush(nullptr);
    return status;
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object raised = to_python(error);
        PyErr_SetObject(raised.type().ptr(), raised.ptr());
    }
}

void define(nb::module_& module) {
    nb::register_exception_translator(translate);
    // A daemon thread, or a result in a global of a module that is never cleared, is no leak to report.
    nb::set_leak_warnings(false);
    Py_AtExit(stop_all_work);

    nb::class_<SharedWork>(module, "Work")
        .def(nb::init<const std::string&, const nb::list&, const nb::dict&, const nb::dict&, bool,
                      nb::handle>(),
             nb::arg("command"), nb::arg("words"), nb::arg("options"), nb::arg("texts"),
             nb::arg("reads_disk"), nb::arg("numbered").none())
        .def("start", &SharedWork::start)
        .def("wait", &SharedWork::wait)
        .def("stop", [](const SharedWork& shared) { shared.work->stop(); })
        .def("take", [](const SharedWork& shared) { return to_python(shared.work->take()); })
        .def("run_here", &SharedWork::run_here)
        .def("progress", [](const SharedWork& shared) { return to_python(shared.work->progress()); })
        .def("texts", &SharedWork::texts);

    module.def("version", commands::version)
        .def("commands", describe_commands)
        .def("run_program", run_program)
        .def("spell_float", spell_float)
        .def("spell_single", [](double number) { return spell_single(static_cast<float>(number)); })
        .def("spell_payoffs", spell_payoffs)
        .def("spell_whole", [](const nb::int_& whole) { return to_whole(whole).get_str(); })
        .def("read_whole", [](const std::string& digits) { return to_python(mpz_class(digits, 10)); });
}

}  // namespace
}  // namespace whowins::python

NB_MODULE(_core, module) { whowins::python::define(module); }
