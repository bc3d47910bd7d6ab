#include <fmt/format.h>

#include "check/counts.hpp"
#include "families/turns/solved_game.hpp"
#include "families/turns/symmetry.hpp"
#include "numbers/show.hpp"

namespace whowins::turns {
namespace {

class MeasuredGame final : public Findings {
public:
    using Recount = std::function<Verification(const check::Counts&)>;

    MeasuredGame(std::string opening, Strings players, engine::Statistics counts, Recount recount,
                 Facts parameters = {})
        : opening_(std::move(opening)),
          players_(std::move(players)),
          counts_(std::move(counts)),
          recount_(std::move(recount)),
          parameters_(std::move(parameters)) {}

    [[nodiscard]] Answer answer() const override {
        Answer answer{"stats", players_};
        answer.facts.add("positions", counts_.positions)
            .add("final_positions", counts_.final_positions)
            .add("branching", Facts().add("max", counts_.most_moves).add("mean", counts_.mean_moves))
            .add("cyclic", counts_.cyclic);
        if (!counts_.cyclic)
            answer.facts.add("depth", Facts().add("min", counts_.least_depth).add("max", counts_.most_depth));
        if (counts_.plays) answer.facts.add("plays", counts_.plays->get_str());
        if (counts_.classes) answer.facts.add("classes", *counts_.classes);
        if (game != nullptr) add_symmetry(*game, answer.facts);
        if (parameters_.content.index() != 0) answer.facts.add("parameters", parameters_);
        return answer;
    }

    [[nodiscard]] Document summary() const override {
        Table table;
        table.rows = {
            {"positions", fmt::format("{}, of which {} final", with_commas(counts_.positions),
                                      with_commas(counts_.final_positions))},
            {"branching factor", fmt::format("at most {}; on average {}", with_commas(counts_.most_moves),
                                             show_decimal(counts_.mean_moves, 4))}};
        if (counts_.classes)
            table.rows.insert(
                table.rows.begin() + 1,
                {"classes", with_commas(*counts_.classes) + ", counting symmetric positions as one"});
        if (counts_.cyclic) {
            table.rows.push_back({"depth", "no limit: positions can repeat"});
        } else {
            const std::string plays = counts_.plays ? show_whole(*counts_.plays) : "more than 1,000 digits";
            table.rows.push_back({"depth", fmt::format("{} to {}", with_commas(counts_.least_depth),
                                                       counted(counts_.most_depth, "move"))});
            table.rows.push_back(
                {"complete games", plays.find(' ') == std::string::npos ? with_commas(plays) : plays});
        }
        Document document;
        document.say(opening_);
        document.add(std::move(table));
        return document;
    }

    [[nodiscard]] Document explanation() const override {
        Document document;
        document.heading("Positions");
        document.say(
            fmt::format("Following every legal move from the start reaches {}. The game is over in {} of "
                        "them, and goes on in the other {}.",
                        counted(counts_.positions, "position"), with_commas(counts_.final_positions),
                        with_commas(counts_.positions - counts_.final_positions)));
        document.heading("Branching factor");
        document.say(
            fmt::format("The branching factor of a position is its number of legal moves. The largest is {}. "
                        "Over the positions that have a move, the mean is {}.",
                        with_commas(counts_.most_moves), show(counts_.mean_moves)));
        document.heading("Depth");
        document.say(counts_.cyclic
                         ? "A position can come round again, so there is no longest game."
                         : fmt::format("The depth counts the moves of all players, good or bad, from the "
                                       "start to the end. The shortest game has {}, and the longest {}.",
                                       counted(counts_.least_depth, "move"),
                                       with_commas(counts_.most_depth)));
        return document;
    }
    [[nodiscard]] Figure figure(bool /*as_graph*/) const override {
        throw Error(ErrorCode::bad_input, "statistics have no diagram", {}, {}, Cause::no_picture);
    }
    [[nodiscard]] Verification verify() const override {
        return recount_({counts_.positions, counts_.final_positions, counts_.most_moves, counts_.mean_moves,
                         counts_.cyclic, counts_.least_depth, counts_.most_depth, counts_.plays,
                         counts_.classes});
    }

    std::shared_ptr<const Game> game;  ///< Null for a tree.

private:
    std::string opening_;
    Strings players_;
    engine::Statistics counts_;
    Recount recount_;
    Facts parameters_;
};

}  // namespace

std::unique_ptr<Findings> show_statistics(std::string opening, const std::shared_ptr<const Tree>& tree,
                                          engine::Statistics counts) {
    return std::make_unique<MeasuredGame>(
        std::move(opening), tree->players, std::move(counts),
        [tree](const check::Counts& stated) { return check::confirm_counts(*tree, stated); });
}

std::unique_ptr<Findings> measure(std::string opening, const std::shared_ptr<const Game>& game, Watch& watch,
                                  Facts parameters) {
    auto measured = std::make_unique<MeasuredGame>(
        std::move(opening), game->players(), engine::measure(*game, watch),
        [game, &watch](const check::Counts& stated) { return check::confirm_counts(*game, stated, watch); },
        std::move(parameters));
    measured->game = game;
    return measured;
}

}  // namespace whowins::turns
