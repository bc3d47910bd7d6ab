#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whowins/answer.hpp"
#include "whowins/error.hpp"
#include "whowins/game.hpp"
#include "whowins/options.hpp"

namespace whowins {

class Findings;
class Input;
class Watch;

enum class Format { automatic, game, matrix, nfg, tree, efg, coop };

/// Names with values spelled as on the command line: {{"n", "25"}, {"coins", "[3, 1, 2]"}}.
using Parameters = std::vector<std::pair<std::string, std::string>>;

/// A game's text. It is read and checked when it is solved.
struct GameFile {
    std::string name;  ///< For errors, and to tell the format by.
    std::string text;
    Parameters parameters{};
    Format format = Format::automatic;
    Comma comma = Comma::automatic;
    std::optional<std::string> at{};  ///< For rules: a position to start from, such as "stones=12, me=Min".
    std::optional<std::string> after{};  ///< For rules: moves to play first, such as "take(2), take(1)".
    TableNames names = TableNames::automatic;
    std::optional<std::string> sheet{};  ///< For a workbook; without it, the first that is not empty.
    /// Probabilities that add to within 1e-6 of 1 are divided by their sum: in a tree, and in a strategy.
    bool rescale = false;
    Symmetry symmetry = Symmetry::automatic;  ///< For rules.
    /// Set by `load` in place of the text, for a `.solution` file, which is read only as it is needed.
    std::shared_ptr<const Input> saved{};
};

/// Reads a file, standard input for "-", or else the built-in example of that name.
[[nodiscard]] GameFile load(const std::string& name, Parameters parameters = {});

struct Example {
    std::string_view name;
    std::string_view file;
    std::string about;
    std::string_view text;
};

[[nodiscard]] const std::vector<Example>& examples();

struct TextStyle {
    std::size_t width = 80;
    bool colour = false;
};

enum class Picture { svg, dot };
enum class Report {
    html,
    markdown,
    latex,
    html_fragment,  ///< One element for a page or a notebook, with styles that reach nothing outside it.
};

/// How a report states its question. All of it is plain text.
struct Problem {
    std::string title = "The game";
    std::string wording{};
    std::vector<std::string> source{};  ///< Lines that are quoted as they stand.
};

/// A solved question. Its methods may do more work, under the limits that it was solved with, so a stop
/// flag or progress callback must last as long as it does.
class Solution {
public:
    Solution(std::shared_ptr<const Findings> findings, Watch& watch)
        : findings_(std::move(findings)), watch_(&watch) {}

    [[nodiscard]] Answer answer() const;
    /// The answer's `warnings`, without the work of making the answer.
    [[nodiscard]] const std::vector<std::string>& warnings() const;
    /// The answer in words.
    [[nodiscard]] std::string summary(TextStyle style = {}) const;
    /// The summary, and then the worked solution.
    [[nodiscard]] std::string explanation(TextStyle style = {}) const;
    [[nodiscard]] std::string diagram(Picture format) const;
    /// The question, the answer, the worked solution and the diagram, as a document that needs no other file.
    [[nodiscard]] std::string report(Report format,
                                     const std::optional<Verification>& verification = {}) const;
    /// A report that has the question alone, with no values or marks.
    [[nodiscard]] std::string question_sheet(Report format) const;
    /// The same solution, whose reports state this problem.
    [[nodiscard]] Solution posed_as(Problem problem) const;
    /// Checks the answer by independent code. Throws an `Error` if it is wrong.
    [[nodiscard]] Verification verify() const;
    /// Streams the answer's table as CSV, a line at a time. Throws an `Error` if it has none.
    void write_table(const std::function<void(std::string_view)>& write) const;

private:
    friend struct Blocks;

    std::shared_ptr<const Findings> findings_;
    Watch* watch_;  // Lives as long as the findings.
    Problem problem_{};
};

[[nodiscard]] Solution solve(const GameFile& file, const Options& options = {});
[[nodiscard]] Solution stats(const GameFile& file, const Limits& limits = {});
/// Grades a strategy. For a matrix it is probabilities, "1/2,1/2" or for everyone "1/2,1/2; 1/3,2/3". For a
/// tree it is JSON shaped like an answer's `strategies`, or the name of a file that holds that.
[[nodiscard]] Solution check_strategy(const GameFile& file, const std::string& strategy,
                                      const Limits& limits = {});
/// The text of the same game in another format; a matrix is written as CSV.
[[nodiscard]] std::string convert(const GameFile& file, Format to, const Limits& limits = {});
/// The same, adding to `warnings` what was doubtful in the file or may be refused by other programs.
[[nodiscard]] std::string convert(const GameFile& file, Format to, const Limits& limits,
                                  std::vector<std::string>& warnings);

[[nodiscard]] Solution solve(std::shared_ptr<const Game> game, const Options& options = {});
[[nodiscard]] Solution stats(const std::shared_ptr<const Game>& game, const Limits& limits = {});

template <GameRules Rules>
[[nodiscard]] std::shared_ptr<const Game> make_game(Rules rules) {
    return std::make_shared<detail::StructGame<Rules>>(std::move(rules));
}

}  // namespace whowins
