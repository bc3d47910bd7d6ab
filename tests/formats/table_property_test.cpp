// Random games are printed in each style that is read. Whatever their names, the same game must come back, or
// a warning, or a refusal; and when a cell is then spoiled, the answer must not come in silence.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <functional>
#include <random>

#include "support/tables.hpp"

namespace whowins {
namespace {

using Cells = std::vector<Strings>;

/// What is printed: a matrix for each player, or one for a zero-sum game, and perhaps names.
struct Printed {
    std::vector<Cells> matrices;
    Strings rows;
    Strings columns;
    std::string corner;

    [[nodiscard]] Cells paired() const {
        Cells cells = matrices[0];
        for (std::size_t row = 0; matrices.size() == 2 && row < cells.size(); ++row) {
            for (std::size_t column = 0; column < cells[row].size(); ++column)
                cells[row][column] = fmt::format("({}, {})", cells[row][column], matrices[1][row][column]);
        }
        return cells;
    }

    [[nodiscard]] Cells framed(Cells cells) const {
        for (std::size_t row = 0; row < rows.size(); ++row) cells[row].insert(cells[row].begin(), rows[row]);
        if (columns.empty()) return cells;
        cells.insert(cells.begin(), columns);
        if (!rows.empty()) cells[0].insert(cells[0].begin(), corner);
        return cells;
    }
};

std::string in_lines(const Cells& cells, const std::string& between, const std::string& before = "",
                     const std::string& after = "", const std::string& line_end = "\n") {
    Strings lines;
    for (const Strings& row : cells)
        lines.push_back(fmt::format("{}{}{}", before, join(row, between), after));
    return join(lines, line_end);
}

// As RFC 4180 asks, and no more.
std::string as_delimited(Cells cells, const std::string& separator) {
    for (Strings& row : cells) {
        for (std::string& cell : row) {
            if (cell.find_first_of(separator + '"') != std::string::npos)
                cell = '"' + replace_all(cell, "\"", "\"\"") + '"';
        }
    }
    return in_lines(cells, separator);
}

// As pandas and R print a frame: names on the left, and the rest aligned on the right.
std::string as_frame(Printed game, const Cells& matrix, const char* row_name, const char* column_name,
                     int first) {
    for (std::size_t row = game.rows.size(); row < matrix.size(); ++row)
        game.rows.push_back(fmt::format(fmt::runtime(row_name), row + first));
    for (std::size_t column = game.columns.size(); column < matrix[0].size(); ++column)
        game.columns.push_back(fmt::format(fmt::runtime(column_name), column + first));
    game.corner.clear();
    Cells cells = game.framed(matrix);
    for (std::size_t column = 0; column < cells[0].size(); ++column) {
        std::size_t width = 0;
        for (const Strings& row : cells) width = std::max(width, row[column].size());
        for (Strings& row : cells)
            row[column].insert(column == 0 ? row[column].size() : 0, width - row[column].size(), ' ');
    }
    return in_lines(cells, "  ");
}

using Print = std::function<std::string(const Cells&)>;

std::string each_matrix(const Printed& game, const Print& print) {
    return game.matrices.size() == 1 ? print(game.matrices[0])
                                     : "A = " + print(game.matrices[0]) + "\nB = " + print(game.matrices[1]);
}

std::string as_gamut(const Printed& game) {
    std::string text = "# A random game\n";
    for (std::size_t column = 0; column < game.matrices[0][0].size(); ++column) {
        for (std::size_t row = 0; row < game.matrices[0].size(); ++row)
            text += fmt::format("[{}  {}] :\t[ {} {} ]\n", row + 1, column + 1, game.matrices[0][row][column],
                                game.matrices[1][row][column]);
    }
    return text;
}

Strings in_every_style(const Printed& game) {
    const Cells table = game.framed(game.paired());
    Cells markdown = table;
    if (game.columns.empty()) markdown.insert(markdown.begin(), Strings(table[0].size()));
    markdown.insert(markdown.begin() + 1, Strings(table[0].size(), "---"));
    Cells latex = table;
    for (Strings& row : latex) {
        for (std::string& cell : row) cell = replace_all(replace_all(cell, "%", "\\%"), "#", "\\#");
    }
    Strings texts{
        as_delimited(table, ","),
        as_delimited(table, ";"),
        "A title\n\n" + as_delimited(table, "\t"),
        in_lines(markdown, " | ", "| ", " |"),
        "\\begin{tabular}{c|cc}\n" + in_lines(latex, " & ", "", " \\\\") + "\n\\end{tabular}",
        as_frame(game, game.paired(), "{}", "{}", 0),
        as_frame(game, game.paired(), "[{},]", "[,{}]", 1),
        each_matrix(
            game,
            [](const Cells& cells) { return "np.array([" + in_lines(cells, ", ", "[", "]", ",\n") + "])"; }),
        each_matrix(game,
                    [](const Cells& cells) { return "[" + in_lines(cells, " ", "[", "]", "\n ") + "]"; }),
        each_matrix(game, [](const Cells& cells) { return "[" + in_lines(cells, " ", "", "", "; ") + "];"; }),
        each_matrix(game, [](const Cells& cells) { return "\n\n" + in_lines(cells, "    ", "    ") + "\n"; }),
        each_matrix(game, [](const Cells& cells) {
            return "\\begin{pmatrix}" + in_lines(cells, " & ", "", "", " \\\\ ") + "\\end{pmatrix}";
        })};
    if (game.matrices.size() == 1) return texts;
    texts.push_back(as_gamut(game));
    texts.push_back(fmt::format("{} {}\n\n{}\n\n{}\n", game.matrices[0].size(), game.matrices[0][0].size(),
                                in_lines(game.matrices[0], " "), in_lines(game.matrices[1], " ")));
    texts.push_back(as_delimited(game.framed(game.matrices[0]), ",") + "\n\n" +
                    as_delimited(game.framed(game.matrices[1]), ","));
    return texts;
}

class RandomTables : public ::testing::Test {
protected:
    std::string pick(const Strings& some) { return some[random_() % some.size()]; }

    Strings names(std::size_t count, bool are_awkward) {
        Strings pool{"Hold", "Fold", "Raise", "Wait and see", "Zoë", "x1", "Bluff"};
        if (are_awkward) {
            pool = {"7",   "2024",     "0.5",      "10%", "% off",  "#1",       "# of",  "#top",
                    "a/b", "in / out", "[a]",      "[1]", "(x, y)", "5\" nail", "\"q\"", "it's",
                    "a,b", "x;y",      "Option 2", "(",   "-",      "None"};
        }
        std::shuffle(pool.begin(), pool.end(), random_);
        pool.resize(count);
        return pool;
    }

    // Sets `expected_` to its payoffs.
    Printed random_game(bool has_awkward_names) {
        const std::size_t rows = 2 + random_() % 4;
        const std::size_t columns = 2 + random_() % 4;
        StrategicGame game{"", {"Row", "Column"}, {Strings(rows), Strings(columns)}, {}};
        Printed printed{std::vector<Cells>(1 + random_() % 2, Cells(rows, Strings(columns))), {}, {}, ""};
        const bool has_halves = random_() % 3 == 0;
        for (std::size_t cell = 0; cell < rows * columns; ++cell) {
            for (Cells& matrix : printed.matrices) {
                const int twice = (static_cast<int>(random_() % 199) - 99) * (has_halves ? 1 : 2);
                matrix[cell % rows][cell / rows] = fmt::format("{}", twice / 2.0);
                game.payoffs.emplace_back(twice, 2);
            }
            if (printed.matrices.size() == 1) game.payoffs.push_back(-game.payoffs.back());
        }
        expected_ = TableRead::payoffs_of(game);
        // Numbers on one edge alone, with nothing to mark them, are payoffs to any reader.
        const auto edges = has_awkward_names ? 3 : random_() % 4;
        if (edges % 2 == 1) printed.rows = names(rows, has_awkward_names);
        if (edges / 2 == 1) printed.columns = names(columns, has_awkward_names);
        printed.corner = pick({"", "Strategy", "Me / You"});
        return printed;
    }

    std::mt19937 random_{15};
    std::string expected_;
};

TEST_F(RandomTables, WithPlainNamesAreReadAsWritten) {
    std::size_t read_count = 0;
    std::size_t warned = 0;
    for (int round = 0; round < 150; ++round) {
        const Printed game = random_game(false);
        const Strings texts = in_every_style(game);
        for (std::size_t style = 0; style < texts.size(); ++style) {
            const TableRead read(texts[style]);
            ASSERT_EQ(read.payoffs(), expected_) << texts[style];
            // Only a gap separates the last style's matrices, unless they have names.
            if (style < 14 && !read.warnings.empty()) ++warned;
            ++read_count;
        }
    }
    EXPECT_LT(warned, read_count / 100);
}

TEST_F(RandomTables, WithAwkwardNamesAreNeverMisreadInSilence) {
    std::size_t count = 0;
    std::size_t right = 0;
    for (int round = 0; round < 150 && !HasFailure(); ++round) {
        for (const std::string& text : in_every_style(random_game(true))) {
            const TableRead read(text);
            const bool is_right = read.payoffs() == expected_;
            if (!is_right && !read.error && read.warnings.empty())
                ADD_FAILURE() << text << "\nwas read as " << read.payoffs();
            ++count;
            right += is_right ? 1 : 0;
        }
    }
    EXPECT_GT(right, count * 8 / 10);
}

TEST_F(RandomTables, WithASpoiledCellAreNeverReadInSilence) {
    for (int round = 0; round < 150 && !HasFailure(); ++round) {
        Printed game = random_game(false);
        Cells& matrix = game.matrices[random_() % game.matrices.size()];
        // Most of the guessing is about the first row and column.
        Strings& row = matrix[random_() % 2 == 0 ? 0 : random_() % matrix.size()];
        row[random_() % 2 == 0 ? 0 : random_() % row.size()] =
            pick({"", "x", "1O", "#NAME?", "#DIV/0!", "#####", "NaN", "n/a", "-", "?", "3*", "1..2", "#5",
                  "%5", "two", "..."});
        for (const std::string& text : in_every_style(game)) {
            const TableRead read(text);
            if (!read.error && read.warnings.empty())
                ADD_FAILURE() << text << "\nwas read as " << read.payoffs();
        }
    }
}

}  // namespace
}  // namespace whowins
