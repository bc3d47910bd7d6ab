// What the worker calls: it writes a message into `whowins_inbox`, and reads what `whowins_answer` returns.
#include <emscripten.h>

#include "desk.hpp"

// clang-format off
EM_JS_DEPS(whowins_page, "$UTF8ToString");
EM_JS(void, whowins_tell, (const char* json), { Module["onProgress"](UTF8ToString(Number(json))); });
// clang-format on

namespace {

std::string& mail() {
    static std::string text;
    return text;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE char* whowins_inbox(int bytes) {
    mail().assign(static_cast<std::size_t>(bytes), '\0');
    return mail().data();
}

/// The reply lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char* whowins_answer() {
    static whowins::web::Desk desk([](const std::string& json) { whowins_tell(json.c_str()); });
    mail() = desk.answer(mail());
    return mail().c_str();
}
}
