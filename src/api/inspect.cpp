// What can be told of a file without solving it.
#include "api/entries.hpp"
#include "api/problem.hpp"
#include "play/board_plan.hpp"

namespace whowins {

GameFile decoded(GameFile file, const Limits& limits) {
    Watch watch(limits);
    as_call(watch, [&] {
        const OpenFile open(file, watch);
        std::string text(open.source->text());
        if (open.saved) file = open.file;
        file.text = std::move(text);
        file.format = open.format;
    });
    return file;
}

Facts board_plan_of(const GameFile& file, const Limits& limits) {
    Watch watch(limits);
    return as_call(watch, [&] {
        const OpenFile open(file, watch);
        if (open.format != Format::game) return Facts();
        return play::plan_board(rules::compile(open.source, open.file.parameters, watch));
    });
}

}  // namespace whowins
