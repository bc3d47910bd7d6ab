#include "formats/strategy_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace whowins::formats {
namespace {

constexpr const char* strategy_columns =
    "write a row for each move, under the headings player,at,move,probability";

class StrategyRows {
public:
    explicit StrategyRows(const Source& source) : source_(source), text_(source.text()) {
        // Excel may name its separator in a line of its own.
        if (text_.starts_with("sep=")) next_ = std::min(text_.find('\n'), text_.size());
        const std::string_view rest = trim(text_.substr(next_));
        const std::size_t first = rest.find_first_of(",;\t");
        separator_ = first == std::string_view::npos ? ',' : rest[first];
    }

    /// The cells of the next row that has any; none at the end.
    Strings next() {
        while (next_ < text_.size()) {
            start_ = next_;
            Strings cells = split_line();
            while (!cells.empty() && cells.back().empty()) cells.pop_back();
            if (!cells.empty()) return cells;
        }
        return {};
    }

    [[noreturn]] void fail(std::string message, std::string hint) const {
        const auto start = static_cast<std::uint32_t>(start_);
        source_.fail({start, start}, std::move(message), std::move(hint));
    }

    [[nodiscard]] bool has_decimal_commas() const { return separator_ != ','; }

private:
    Strings split_line() {
        Strings cells(1);
        bool is_quoted = false;
        for (; next_ < text_.size() && text_[next_] != '\n'; ++next_) {
            if (text_[next_] == '"') {
                is_quoted = !is_quoted;
            } else if (text_[next_] == separator_ && !is_quoted) {
                cells.emplace_back();
            } else {
                cells.back() += text_[next_];
            }
        }
        ++next_;
        if (is_quoted) fail("this row has a quote that is never closed", "close it, or take it out");
        for (std::string& cell : cells) cell = std::string(trim(cell));
        return cells;
    }

    const Source& source_;
    std::string_view text_;
    char separator_;
    std::size_t start_ = 0;
    std::size_t next_ = 0;
};

}  // namespace

Facts read_strategy_table(const Source& source, Watch& watch) {
    StrategyRows rows(source);
    Strings header = rows.next();
    for (std::string& heading : header) heading = lower_case(heading);
    const auto column = [&](const char* heading) -> std::size_t {
        if (std::ranges::count(header, heading) != 1)
            rows.fail(fmt::format("the table needs one column '{}'", heading), strategy_columns);
        return std::ranges::find(header, heading) - header.begin();
    };
    const std::array columns{column("player"), column("at"), column("move"), column("probability")};

    std::map<std::pair<std::string, std::string>, Facts::List> sets;
    for (Strings cells = rows.next(); !cells.empty(); cells = rows.next()) {
        if (cells.size() > header.size())
            rows.fail("this row has more cells than there are headings",
                      "put quotes around a cell that holds a comma");
        cells.resize(header.size());
        for (const std::size_t at : columns) {
            if (cells[at].empty())
                rows.fail(fmt::format("this row has no '{}'", header[at]), strategy_columns);
        }
        const std::string& probability = cells[columns[3]];
        sets[{cells[columns[0]], cells[columns[1]]}]
            .emplace_back()
            .add("move", cells[columns[2]])
            .add("probability", rows.has_decimal_commas() ? replace_all(probability, ",", ".") : probability);
        watch.advance();
    }
    Facts::List strategies;
    for (auto& [place, actions] : sets)
        strategies.emplace_back()
            .add("player", place.first)
            .add("at", place.second)
            .add("actions", std::move(actions));
    return strategies;
}

}  // namespace whowins::formats
