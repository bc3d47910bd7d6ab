#include "whowins/session.hpp"

#include <random>

#include "api/method.hpp"
#include "api/problem.hpp"
#include "api/saved.hpp"
#include "api/secrets.hpp"
#include "document/write/writers.hpp"
#include "families/secrets/solution.hpp"
#include "families/together/equilibrium.hpp"
#include "play/sitting.hpp"

namespace whowins {
namespace {

// Short enough to be typed again.
std::uint64_t draw_seed() { return std::random_device()() % 1'000'000; }

std::unique_ptr<play::Match> match_in(const OpenFile& open, const PlayOptions& options, Watch& watch) {
    const Precision precision = options.precision;
    MethodChoice method(options.method, options.proof, precision);
    method.suit_to(open);
    open.refuse(open.is_strategic(), "'play'", "'check' grades a strategy for it");
    open.refuse_needless_rescaling();
    if (!open.is_tree()) {
        const auto game = open.read_rules(watch);
        method.require_fit(*game);
        if (game->information() == Information::secret) {
            require_fit_for_secrets(open);
            return play::secret_match_of(open.title, game, precision, options.gap, watch);
        }
        refuse_gap(options.gap, "rules without secrets");
        if (together::is_open_game(*game)) return play::match_together(open.title, game, precision, watch);
        if (method.searches(*game, watch))
            return play::match_of(open.title, game, play::search_at_each_turn(game, method.proof(), watch),
                                  watch);
        const auto list = [&] { return play::advise_from(analyse(open, game, precision, watch)); };
        return play::match_of(open.title, game, method.list(*game, watch, list), watch);
    }
    method.refuse_for(open);
    open.refuse(precision == Precision::bounded, "--approx in 'play'", "leave it out");
    Tree tree = open.read_tree(watch);
    open.require_recall(tree);
    if (options.gap) {
        require_amounts(tree, "iteration");
        secrets::require_sound_gap(options.gap, precision, tree.has_constant_sum());
    }
    return play::match_of(open.title, std::move(tree), options.gap, watch);
}

}  // namespace

struct Session::Parts {
    /// `open(watch, warnings)` solves the game.
    template <class Open>
    Parts(const PlayOptions& options, const Open& open)
        : watch(options.limits), style(options.style), sitting(as_call(watch, [&] {
              return play::Sitting(open(watch, warnings), options.seat,
                                   options.seed ? *options.seed : draw_seed(), watch);
          })) {}

    [[nodiscard]] std::string text_of(const Document& document) const {
        return write_text(document, style.width, style.colour);
    }

    Watch watch;
    TextStyle style;
    Strings warnings;
    play::Sitting sitting;
};

Session::Session(const GameFile& file, const PlayOptions& options)
    : parts_(std::make_unique<Parts>(options, [&](Watch& watch, Strings& warnings) {
          const OpenFile open(file, watch);
          auto match = match_in(open, options, watch);
          warnings = open.warnings;
          return match;
      })) {}

Session::Session(std::shared_ptr<const Game> game, const PlayOptions& options)
    : parts_(std::make_unique<Parts>(options, [&](Watch& watch, Strings& /*warnings*/) {
          require_players(game.get());
          refuse_gap(options.gap, "a game written in code");
          MethodChoice(options.method, options.proof, options.precision).refuse_for_code();
          return play::match_of("The game", game, play::advise_from({game, options.precision, watch}), watch);
      })) {}

Session::Session(const HeapGame& game, const PlayOptions& options)
    : parts_(std::make_unique<Parts>(options, [&](Watch& watch, Strings& warnings) {
          if (game.heaps.empty())
              throw Error(ErrorCode::bad_input, "a game needs at least one heap",
                          "give its size, as in: nim 12 --take 1..3 --play");
          refuse_gap(options.gap, "heaps");
          if (options.seed)
              warnings.emplace_back("--seed has no effect, since heaps leave nothing to chance");
          return play::match_of(question_of(game, {.search = options.search}, warnings), watch);
      })) {}

Session::Session(Session&& other) noexcept = default;
Session& Session::operator=(Session&& other) noexcept = default;
Session::~Session() = default;

Facts Session::state() const {
    return as_call(parts_->watch, [&] {
        Facts state = parts_->sitting.state();
        state.add("text", parts_->text_of(parts_->sitting.position())).add("warnings", parts_->warnings);
        return state;
    });
}

Answer Session::values() const {
    return as_call(parts_->watch, [&] {
        const play::Match& match = parts_->sitting.in_play();
        Answer answer = match.values();
        answer.facts.add("text", parts_->text_of(match.values_in_words()));
        return answer;
    });
}

std::string Session::hint() const {
    return as_call(parts_->watch, [&] { return parts_->sitting.in_play().hint(); });
}

void Session::play(std::string_view move) {
    as_call(parts_->watch, [&] { parts_->sitting.play(move); });
}

void Session::undo() { parts_->sitting.undo(); }

}  // namespace whowins
