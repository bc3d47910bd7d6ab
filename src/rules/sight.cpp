#include "rules/sight.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace whowins::rules {
namespace {

using Sight = Variable::Sight;

std::string show_whole(const Program& program, const Variable& variable,
                       const std::vector<std::int64_t>& cells) {
    return program.show(Program::gather(variable, 0, cells.data() + variable.first_cell), variable.type);
}

std::string show_row(const Program& program, const Variable& variable, const std::vector<std::int64_t>& cells,
                     int owner) {
    const std::size_t first = variable.first_cell + owner * variable.stride(0);
    return program.show(Program::gather(variable, 1, cells.data() + first), variable.type.item());
}

bool sees_whole(const Variable& variable, int player) {
    return variable.sight == Sight::all || std::ranges::binary_search(variable.seers, player);
}

// What a lone player sees, everyone does.
int viewer(const Program& program, int player) { return program.player_count() == 1 ? 0 : player; }

}  // namespace

Strings variables_seen_by(const Program& program, int player, const std::vector<std::int64_t>& cells) {
    player = viewer(program, player);
    Strings seen;
    for (const Variable& variable : program.variables) {
        if (sees_whole(variable, player)) {
            seen.push_back(variable.name + "=" + show_whole(program, variable, cells));
        } else if (variable.sight == Sight::own && player != everyone) {
            seen.push_back(variable.name + "=" + show_row(program, variable, cells, player));
        }
    }
    return seen;
}

Strings variables_unseen_by(const Program& program, int player, const std::vector<std::int64_t>& cells) {
    player = viewer(program, player);
    Strings unseen;
    for (const Variable& variable : program.variables) {
        if (variable.sight == Sight::some && !sees_whole(variable, player))
            unseen.push_back(variable.name + "=" + show_whole(program, variable, cells));
        for (int owner = 0; variable.sight == Sight::own && owner < program.player_count(); ++owner) {
            if (owner == player) continue;
            unseen.push_back(fmt::format("{}[{}]={}", variable.name, program.players[owner],
                                         show_row(program, variable, cells, owner)));
        }
    }
    return unseen;
}

Strings variables_shown_to(const Program& program, int player, const std::vector<std::int64_t>& cells) {
    player = viewer(program, player);
    Strings shown;
    for (const Variable& variable : program.variables) {
        if (variable.sight != Sight::own) {
            shown.push_back(sees_whole(variable, player) ? show_whole(program, variable, cells) : "?");
            continue;
        }
        Strings rows(program.players.size(), "?");
        if (player != everyone) rows[player] = show_row(program, variable, cells, player);
        shown.push_back("[" + join(rows) + "]");
    }
    return shown;
}

}  // namespace whowins::rules
