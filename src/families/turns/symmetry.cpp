#include "families/turns/symmetry.hpp"

#include <array>

#include "model/staged_game.hpp"

namespace whowins::turns {

void add_symmetry(const Game& game, Facts& facts) {
    constexpr std::array names{"proved", "unproved", "trusted", "off"};
    if (const DeclaredSymmetries* declared = declared_symmetries(game))
        facts.add("symmetry", Facts().add("status", names[static_cast<std::size_t>(declared->status())]));
}

void say_symmetry(const Game& game, bool is_used, Document& document) {
    using Status = DeclaredSymmetries::Status;
    const DeclaredSymmetries* declared = declared_symmetries(game);
    if (declared == nullptr || declared->status() == Status::off) return;
    if (declared->status() == Status::unproved) {
        document.advise(
            "A declared symmetry passed its test but could not be proved, so it was not used. "
            "If you are sure of it, add --symmetry trust.");
    } else if (!is_used) {
        document.say(
            "The declared symmetry was not used, since here it could change which moves are played.");
    } else if (declared->status() == Status::proved) {
        document.say("The declared symmetry is proved, so positions that play alike count as one.");
    } else {
        document.say("This assumes the declared symmetry, which passed its test but is not proved.");
    }
}

}  // namespace whowins::turns
