// Gambit's strategic form. Cells are listed with the first player's strategy changing fastest, as ours are.
#include <fmt/format.h>

#include "formats/gambit_tokens.hpp"
#include "formats/strategic_files.hpp"

namespace whowins::formats {
namespace {

// Gives the number of cells. Each takes some text, which bounds what a count may ask for.
std::size_t read_strategies(const Source& source, GambitTokens& tokens, StrategicGame& game, Watch& watch) {
    std::size_t cells = 1;
    for (tokens.expect("{"); game.strategies.size() < game.players.size();) {
        const Span span = tokens.span();
        Strings labels = tokens.peek() == "{" ? tokens.strings() : Strings();
        const std::size_t count =
            labels.empty() ? tokens.count("a number of strategies", 1, most_file_bytes) : labels.size();
        if ((cells *= count) > source.text().size())
            source.fail(span, "the file is too short to give a payoff for so many strategies",
                        "check the counts");
        watch.expect(count * sizeof(std::string));
        tell_apart(labels);
        labels.resize(count);
        game.strategies.push_back(std::move(labels));
    }
    if (!tokens.accept("}")) tokens.fail_expected("'}'", "give strategies once for each player");
    return cells;
}

void read_outcomes(GambitTokens& tokens, StrategicGame& game, std::size_t cells, Watch& watch) {
    const std::size_t players = game.players.size();
    std::vector<Rational> outcomes(players);  // Outcome 0 pays nothing.
    while (!tokens.accept("}")) {
        tokens.expect("{");
        tokens.string();
        for (std::size_t player = 0; player < players; ++player) outcomes.push_back(tokens.number());
        if (!tokens.accept("}")) tokens.fail_expected("'}'", "an outcome has one payoff for each player");
    }
    for (std::size_t cell = 0; cell < cells; ++cell) {
        const auto first = outcomes.begin() +
                           players * tokens.count("an outcome's number", 0, outcomes.size() / players - 1);
        game.payoffs.insert(game.payoffs.end(), first, first + players);
        if (cell % 4096 == 0) watch.advance();
    }
}

}  // namespace

StrategicGame read_nfg(const Source& source, Watch& watch) {
    GambitTokens tokens(source);
    StrategicGame game;
    game.players = tokens.heading("NFG", "1", game.title);
    const std::size_t cells = read_strategies(source, tokens, game, watch);
    if (tokens.at_string()) tokens.string();
    const std::size_t payoffs = cells * game.players.size();
    const std::string needed = fmt::format("these strategies make {}, with {} in all", counted(cells, "cell"),
                                           counted(payoffs, "payoff"));
    watch.expect(payoffs * sizeof(Rational));
    if (tokens.accept("{")) read_outcomes(tokens, game, cells, watch);
    while (game.payoffs.size() < payoffs) {
        if (tokens.at_end()) tokens.fail_expected("another payoff", needed);
        game.payoffs.push_back(tokens.number());
        if (game.payoffs.size() % 4096 == 0) watch.advance();
    }
    if (!tokens.at_end()) tokens.fail_expected("the end of the file", needed);
    return game;
}

std::string write_nfg(const StrategicGame& game) {
    std::string text =
        fmt::format("NFG 1 R {} {}\n{{ ", gambit_string(game.title), gambit_strings(game.players));
    for (const Strings& labels : game.strategies) text += gambit_strings(labels) + ' ';
    text += "}\n\n";
    for (std::size_t at = 0; at < game.payoffs.size(); ++at)
        text += game.payoffs[at].text() + ((at + 1) % game.players.size() == 0 ? '\n' : ' ');
    return text;
}

}  // namespace whowins::formats
