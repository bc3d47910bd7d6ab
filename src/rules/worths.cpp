// The expression is set into rules of its own, with a variable for each player. A player's name need not be a
// word of the language, so it is replaced; errors are then moved back to the user's file.
#include "rules/worths.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/plain/evaluator.hpp"
#include "rules/syntax/expression_parser.hpp"

namespace whowins::rules {
namespace {

class WorthRules {
public:
    WorthRules(const Source& source, Span expression, const Strings& players)
        : source_(source), expression_(expression), players_(players) {
        for (std::size_t player = 0; player < players.size(); ++player)
            append(fmt::format("state {}: 0..1 = 0\n", variable_of(player)), 0);
        append("setup: let worth = ", 0);
        const std::string_view text = source.text(expression);
        for (std::size_t at = 0; at < text.size();) {
            const auto [player, length] = name_at(text, at);
            append(length > 0 ? variable_of(player) : std::string(1, text[at]), at);
            at += std::max<std::size_t>(length, 1);
        }
        append("\n", text.size());
    }

    [[nodiscard]] const std::string& text() const { return text_; }

    /// Moves an error from these rules to the file.
    void relocate(Error& error) const {
        std::size_t offset = 0;
        for (std::size_t line = 1; line < error.place.line; ++line) offset = text_.find('\n', offset) + 1;
        for (std::size_t column = 1; column < error.place.column && offset < text_.size(); ++column)
            next_character(text_, offset);
        const std::uint32_t begin = origins_[std::min(offset, origins_.size() - 1)];
        const std::string_view rest = source_.text({begin, expression_.end});
        const auto length = std::find_if_not(rest.begin(), rest.end(), is_in_word) - rest.begin();
        const Span word{begin, begin + static_cast<std::uint32_t>(length)};
        error.place = source_.place(word);
        if (error.cause == Cause::unknown_name) advise_on_name(std::string(source_.text(word)), error.hint);
        for (std::size_t player = 0; player < players_.size(); ++player)
            error.message = replace_all(error.message, variable_of(player), players_[player]);
    }

private:
    // The language's own hint stays if it is about one of its words, such as 'True' or 'pow'.
    void advise_on_name(const std::string& name, std::string& hint) const {
        if (std::ranges::count(players_, name) > 0) {
            hint = "to multiply, put * before the bracket";
        } else if (std::string near = suggest(name, players_); !near.empty()) {
            hint = std::move(near);
        } else if (hint.find("_member") != std::string::npos || hint.starts_with("declare")) {
            hint = players_.size() == 1 && players_[0].find(' ') != std::string::npos
                       ? "put commas between the names after 'players'"
                       : "the players are " + in_words(players_);
        }
    }

    static std::string variable_of(std::size_t player) { return fmt::format("_member{}_", player); }

    static bool is_in_word(char letter) {
        return is_letter(letter) || is_digit(letter) || letter == '_' ||
               static_cast<unsigned char>(letter) > 127;
    }

    /// The player with the longest name that starts here, and its length; 0 if there is none. A name that the
    /// language would read as something else counts only in quotes.
    [[nodiscard]] std::pair<std::size_t, std::size_t> name_at(std::string_view text, std::size_t at) const {
        std::pair<std::size_t, std::size_t> longest{0, 0};
        if (at > 0 && is_in_word(text[at - 1])) return longest;
        const std::string_view rest = text.substr(at);
        for (std::size_t player = 0; player < players_.size(); ++player) {
            const std::string& name = players_[player];
            if (rest.starts_with('"') && rest.substr(1).starts_with(name + '"'))
                return {player, name.size() + 2};
            if (name.size() <= longest.second || !rest.starts_with(name)) continue;
            const char after = rest.size() > name.size() ? rest[name.size()] : ' ';
            if (is_in_word(name[0]) && !is_digit(name[0]) && !is_reserved(name) && !is_in_word(after) &&
                after != '(')
                longest = {player, name.size()};
        }
        return longest;
    }

    void append(const std::string& part, std::size_t origin) {
        text_ += part;
        origins_.resize(text_.size(), expression_.begin + static_cast<std::uint32_t>(origin));
    }

    const Source& source_;
    Span expression_;
    const Strings& players_;
    std::string text_;
    std::vector<std::uint32_t> origins_;  ///< For each byte, where in the file it comes from.
};

const Expression& worth_in(const Program& program) {
    const Expression& worth = program.setup.at(0).values.at(0);
    if (program.setup.size() > 1 || !worth.type.is_number() || (worth.effects & acts) != 0) {
        program.source->fail(worth.span, "'else' must give one number, without chance",
                             "write an expression such as min(A, B + C), in which each member counts 1");
    }
    return worth;
}

}  // namespace

std::vector<Rational> work_out_worths(const Source& source, Span expression, const CoalitionGame& game,
                                      const std::vector<Coalition>& coalitions, Watch& watch) {
    require_size(source.name(), source.text(expression).size(), most_rules_bytes);
    const WorthRules rules(source, expression, game.players);
    Coalition current = 0;
    try {
        const Program program = compile(std::make_shared<Source>(source.name(), rules.text()), {}, watch);
        const Expression& worth = worth_in(program);
        Evaluator evaluator(program, watch);
        evaluator.cells = program.first_cells;
        std::vector<Rational> worths;
        watch.begin("working out worths", "coalitions", coalitions.size());
        for (const Coalition coalition : coalitions) {
            current = coalition;
            for (std::size_t player = 0; player < game.players.size(); ++player)
                evaluator.cells[player] = is_member(player, coalition) ? 1 : 0;
            worths.push_back(evaluator.lone_value(worth).number.rational());
            if (worths.size() % 64 == 0) watch.advance(64);
        }
        return worths;
    } catch (Error& error) {
        if (error.place.line == 0) throw;
        rules.relocate(error);
        if (current != 0)
            error.notes.push_back("for the coalition: " + shorten(join(game.members(current)), 200));
        throw;
    }
}

}  // namespace whowins::rules
