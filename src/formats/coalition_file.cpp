// Headings may stand anywhere, so the other lines are first gathered as "who: amount", and read only once it
// is known whether they give worths or weights.
#include "formats/coalition_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "formats/cell.hpp"
#include "formats/outline_words.hpp"
#include "formats/tree_amounts.hpp"

namespace whowins::formats {
namespace {

std::vector<std::string_view> parts_between(std::string_view text, std::string_view mark) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != nowhere; text.remove_prefix(end + 1)) {
        end = find_unquoted(text, mark);
        parts.push_back(trim_blanks(text.substr(0, end)));
    }
    return parts;
}

std::string_view without_pair(std::string_view text, std::string_view opening, std::string_view closing) {
    if (!text.starts_with(opening) || !text.ends_with(closing)) return text;
    return trim_blanks(text.substr(opening.size(), text.size() - opening.size() - closing.size()));
}

std::ptrdiff_t open_brackets(std::string_view text) {
    return std::ranges::count(text, '(') + std::ranges::count(text, '[') - std::ranges::count(text, ')') -
           std::ranges::count(text, ']');
}

class CoalitionReader {
public:
    CoalitionReader(const Source& source, WorkOutWorths work_out, Strings& warnings, Watch& watch)
        : source_(source), work_out_(work_out), warnings_(warnings), watch_(watch), rest_(source.text()) {}

    CoalitionGame read() {
        while (const std::optional<OutlineLine> line = take_line(source_, rest_)) {
            if (!read_heading(line->text) && !read_brackets(line->text)) read_entry(line->text);
            watch_.advance(1);
        }
        quota_ ? read_voting() : read_worths();
        return std::move(game_);
    }

private:
    struct Entry {
        std::string_view who;
        std::string_view amount;
    };

    bool read_heading(std::string_view text) {
        const std::string_view written = text.substr(0, text.find_first_of(" \t:=\xC2"));
        const std::string word = lower_case(written);
        std::string_view rest = trim_blanks(text.substr(written.size()));
        const std::size_t colon = find_unquoted(text, ":");
        if (places_.contains(std::string(trim_blanks(text.substr(0, std::min(colon, text.find(',')))))))
            return false;
        if (rest.starts_with(':') || rest.starts_with('=')) {
            rest = trim_blanks(rest.substr(1));
        } else if (colon != nowhere && written != "title") {
            return false;  // As in "Player 1: 4".
        }
        if (word == "title") {
            set_once(title_, text, "title");
            game_.title = unquote(rest);
        } else if (word == "players" || word == "player") {
            set_once(players_line_, text, "line of players");
            for (const std::string_view name : parts_between(without_pair(rest, "{", "}"), ","))
                add_player(name);
        } else if (word == "quota") {
            set_once(quota_, rest, "quota");
        } else if ((word == "costs" || word == "cost") && rest.empty()) {
            costs_line_ = text;
        } else {
            return false;
        }
        return true;
    }

    // "[51; 50, 49, 1]", which may go on for several lines.
    bool read_brackets(std::string_view text) {
        if (!text.starts_with('[')) return false;
        const std::string_view opening = text.substr(0, 1);
        const std::size_t mark = text.find_first_of(";:");
        if (mark == nowhere || mark > text.find(']'))
            fail(text, "brackets hold a quota, a semicolon and then weights",
                 "write them as [51; 50, 49, 1]");
        set_once(quota_, trim_blanks(text.substr(1, mark - 1)), "quota");
        brackets_ = opening;
        for (text.remove_prefix(mark + 1); text.find(']') == nowhere;) {
            add_weights(text);
            const std::optional<OutlineLine> line = take_line(source_, rest_);
            if (!line) fail(opening, "this bracket is never closed", "add the closing ]");
            text = line->text;
        }
        add_weights(text.substr(0, text.find(']')));
        if (const std::string_view after = trim_blanks(text.substr(text.find(']') + 1)); !after.empty())
            fail(after, "nothing may follow the closing bracket", "start a comment with #");
        if (weights_.empty()) fail(opening, "the brackets hold no weights", "write them as [51; 50, 49, 1]");
        return true;
    }

    void add_weights(std::string_view text) {
        text = trim_blanks(text);
        const bool has_semicolons = text.find(';') != nowhere;
        const bool has_commas = !has_semicolons && text.find(',') != nowhere;
        std::vector<std::string_view> parts = parts_between(text, has_semicolons ? ";"
                                                                  : has_commas   ? ","
                                                                                 : " ");
        if (parts.back().empty()) parts.pop_back();
        if (!has_semicolons && !has_commas) std::erase(parts, "");
        if (has_commas && text.find(", ") != nowhere) {
            for (std::size_t at = 1; at + 1 < text.size(); ++at) {
                if (text[at] != ',' || !is_digit(text[at - 1]) || !is_digit(text[at + 1])) continue;
                fail(text.substr(at, 1), "this comma could separate two weights, or be part of one",
                     "put a space after each comma between weights, and no comma inside a number");
            }
        }
        weights_.insert(weights_.end(), parts.begin(), parts.end());
    }

    void read_entry(std::string_view text) {
        std::size_t mark = find_unquoted(text, ":");
        if (mark == nowhere) mark = find_unquoted(text, "=");
        if (mark == nowhere) {
            const std::string near =
                suggest(text.substr(0, text.find(' ')), {"players", "quota", "costs", "title"});
            fail(text, "this line has no colon",
                 near.empty() ? "write a coalition's worth as A, B: 90, or a voter's weight as France: 4"
                              : near);
        }
        Entry entry{trim_blanks(text.substr(0, mark)), trim_blanks(text.substr(mark + 1))};
        if (entry.amount.empty()) fail(text.substr(mark), "the amount is missing", "add it on this line");
        if (!is_word(entry.who, "else")) return entries_.push_back(entry);
        // As in rules, an open bracket carries an expression on to the next line.
        const char* begin = entry.amount.data();
        std::string_view last = entry.amount;
        for (std::ptrdiff_t open = open_brackets(last); open > 0; open += open_brackets(last)) {
            const std::optional<OutlineLine> line = take_line(source_, rest_);
            if (!line) fail(entry.amount, "a bracket is never closed", "add the closing bracket");
            last = line->text;
        }
        set_once(else_, {begin, static_cast<std::size_t>(last.data() + last.size() - begin)}, "'else'");
    }

    void add_player(std::string_view written) {
        std::string name = unquote(written);
        if (name.empty()) fail(written, "a player's name is missing", "list names as: A, B");
        if (is_one_of(written, {"all", "else"})) {
            fail(written, fmt::format("'{}' has a meaning of its own here", written),
                 "rename this player, or put the name in quotes");
        }
        if (!places_.emplace(name, game_.players.size()).second)
            fail(written, fmt::format("two players are called '{}'", shorten(name)), "rename one");
        game_.players.push_back(std::move(name));
    }

    [[nodiscard]] std::size_t find_player(std::string_view written) const {
        const std::string name = unquote(written);
        if (const auto found = places_.find(name); found != places_.end()) return found->second;
        if (name.empty()) fail(written, "a player's name is missing", "list names as: A, B");
        // "AB" and "A B" are how textbooks write "A, B".
        const bool runs_together =
            name.size() > 1 && std::ranges::all_of(name, [&](char letter) {
                return letter == ' ' || letter == '+' || places_.contains(std::string(1, letter));
            });
        std::string hint = runs_together ? "put commas between the members" : suggest(name, game_.players);
        if (hint.empty() && game_.players.size() == 1 && game_.players[0].find_first_of(" \t;") != nowhere)
            hint = "put commas between the names after 'players'";
        fail(written, fmt::format("'{}' is not a player", shorten(name)),
             hint.empty() ? "the players are " + in_words(game_.players) : hint);
    }

    [[nodiscard]] Coalition read_coalition(std::string_view text) const {
        if (is_word(text, "all")) return game_.all();
        if (!places_.contains(std::string(text))) {
            if (text.empty()) fail(text, "this line names nobody", "list the members before the colon");
            text = without_pair(without_pair(text, "v(", ")"), "{", "}");
            if (text.empty() || text == "∅") return 0;
        }
        Coalition coalition = 0;
        for (const std::string_view name : parts_between(text, ",")) {
            const std::size_t player = find_player(name);
            if (is_member(player, coalition))
                fail(name, fmt::format("'{}' is in this coalition twice", shorten(name)),
                     "name each member once");
            coalition |= alone(player);
        }
        return coalition;
    }

    void read_worths() {
        if (!players_line_) {
            fail(entries_.empty() ? rest_ : entries_[0].who, "there is no line of players, and no quota",
                 "start with a line such as 'players A, B, C', or for voters 'quota 12'");
        }
        if (game_.players.size() > most_listed_players) {
            source_.fail(source_.span(*players_line_),
                         fmt::format("there are more than the limit of {} players", most_listed_players),
                         "only voters with a quota may be more", ErrorCode::limit);
        }
        game_.has_costs = costs_line_.has_value();
        game_.worths.resize(game_.all() + 1);
        std::vector<const Entry*> listed(game_.worths.size());
        for (const Entry& entry : entries_) {
            const Coalition coalition = read_coalition(entry.who);
            if (const Entry* earlier = std::exchange(listed[coalition], &entry))
                fail_twice(entry.who, "this coalition", earlier->who);
            game_.worths[coalition] = game_.stated(read_number(entry.amount));
            if (coalition == 0 && game_.worths[0] != 0)
                fail(entry.amount, "the empty coalition is always worth 0", "remove this line");
            watch_.advance(1);
        }
        std::vector<Coalition> others;
        for (Coalition coalition = 1; coalition <= game_.all(); ++coalition) {
            if (listed[coalition] == nullptr) others.push_back(coalition);
        }
        if (else_) return read_else(others);
        if (!others.empty()) fail_left_out(others);
    }

    void read_else(const std::vector<Coalition>& others) {
        const std::optional<Rational> constant = try_number(*else_);
        if (const std::size_t mark = else_->find('^'); !constant && mark != nowhere) {
            warnings_.push_back(
                source_.warning(source_.span(else_->substr(mark, 1)),
                                "in an expression, ^ is exclusive or; for a power, write **"));
        }
        const std::vector<Rational> worths =
            constant ? std::vector<Rational>(others.size(), *constant)
                     : work_out_(source_, source_.span(*else_), game_, others, watch_);
        for (std::size_t at = 0; at < others.size(); ++at)
            game_.worths[others[at]] = game_.stated(worths[at]);
    }

    [[noreturn]] void fail_left_out(const std::vector<Coalition>& others) const {
        const Coalition smallest = *std::ranges::min_element(
            others, {}, [](Coalition coalition) { return std::popcount(coalition); });
        fail(*players_line_,
             fmt::format(
                 "the coalition '{}' is left out{}", shorten(join(game_.members(smallest)), 200),
                 others.size() > 1 ? fmt::format(", with {}", counted(others.size() - 1, "other")) : ""),
             fmt::format("give its {}, or add a line such as 'else: 0' for all that are not listed",
                         game_.has_costs ? "cost" : "worth"));
    }

    void read_voting() {
        if (costs_line_) fail(*costs_line_, "voters have no costs", "remove this line, or the quota");
        if (else_) fail(*else_, "voters have no 'else'", "give each voter a weight, or remove the quota");
        brackets_ ? name_voters() : match_voters();
        Voting& voting = game_.voting.emplace(Voting{read_number(*quota_), {}});
        for (const std::string_view weight : weights_) {
            if (voting.weights.emplace_back(read_number(weight)) < 0)
                fail(weight, "a weight cannot be negative", "give 0 or more");
            watch_.advance(1);
        }
        const Rational total = voting.total_weight();
        if (voting.quota <= 0)
            fail(*quota_, "the quota must be positive", "give the weight that it takes to win");
        if (voting.quota > total) {
            fail(*quota_,
                 fmt::format("the quota is out of reach: the weights add to only {}", shorten(total.text())),
                 "lower the quota, or check the weights");
        }
        // "51%" or "2/3" would let any one voter win, which is seldom what is meant.
        if (voting.quota >= 1 || !std::ranges::all_of(voting.weights, &Rational::is_whole) || total == 1)
            return;
        const std::string fix =
            fmt::format("for that share of all the weight, write {}", shorten((voting.quota * total).text()));
        if (quota_->ends_with('%')) fail(*quota_, "the quota is a percentage, but the weights are not", fix);
        warnings_.push_back(source_.warning(source_.span(*quota_),
                                            "this quota is a weight, which any one vote reaches; " + fix));
    }

    void name_voters() {
        if (!entries_.empty())
            fail(entries_[0].who, "the brackets already give the weights",
                 "remove this line, or the brackets");
        for (std::size_t voter = 0; !players_line_ && voter < weights_.size(); ++voter)
            game_.players.push_back(fmt::format("P{}", voter + 1));
        if (game_.players.size() == weights_.size()) return;
        fail(*brackets_,
             fmt::format("the brackets hold {} for {}", counted(weights_.size(), "weight"),
                         counted(game_.players.size(), "player")),
             "give one weight for each");
    }

    void match_voters() {
        if (entries_.empty()) fail(*quota_, "there are no voters", "give each a line such as France: 4");
        std::vector<const Entry*> listed(game_.players.size());
        for (const Entry& entry : entries_) {
            if (find_unquoted(entry.who, ",") != nowhere) {
                fail(entry.who, "with a quota, each line gives the weight of one voter",
                     "give each voter a line; if this is one name, put it in quotes");
            }
            if (!players_line_ && !places_.contains(unquote(entry.who))) {
                add_player(entry.who);
                listed.push_back(nullptr);
            }
            if (const Entry* earlier = std::exchange(listed[find_player(entry.who)], &entry))
                fail_twice(entry.who, fmt::format("'{}'", shorten(entry.who)), earlier->who);
            watch_.advance(1);
        }
        for (std::size_t voter = 0; voter < listed.size(); ++voter) {
            const std::string name = shorten(game_.players[voter]);
            if (listed[voter] == nullptr)
                fail(*players_line_, fmt::format("'{}' has no weight", name),
                     fmt::format("add a line '{}: 1'", name));
            weights_.push_back(listed[voter]->amount);
        }
    }

    [[nodiscard]] std::optional<Rational> try_number(std::string_view text) const {
        static const Strings one_player{"one"};
        try {
            return read_payoffs(source_, text, one_player, {})[0].constant();
        } catch (const Error& error) {
            if (error.code != ErrorCode::bad_input) throw;
            return std::nullopt;
        }
    }

    [[nodiscard]] Rational read_number(std::string_view text) const {
        if (std::optional<Rational> number = try_number(text)) return *std::move(number);
        fail(text,
             text.empty() ? "an amount is missing" : fmt::format("'{}' is not an amount", shorten(text)),
             text.find_first_of(":=") != std::string_view::npos
                 ? "give each its own line, as in 'France: 4'"
                 : "write one number, such as 3, 2.5 or 1/3; only 'else' takes an expression");
    }

    /// In any case of letters, unless a player has that very name.
    [[nodiscard]] bool is_word(std::string_view text, std::string_view word) const {
        return text == word || (lower_case(text) == word && !places_.contains(std::string(text)));
    }

    void set_once(std::optional<std::string_view>& part, std::string_view text, std::string_view what) const {
        if (part) fail_twice(text, fmt::format("the {}", what), *part);
        part = text;
    }

    [[noreturn]] void fail_twice(std::string_view text, const std::string& what,
                                 std::string_view earlier) const {
        fail(text, what + " is given twice",
             fmt::format("keep either this or line {}", source_.place(source_.span(earlier)).line));
    }

    [[noreturn]] void fail(std::string_view part, std::string message, std::string hint) const {
        source_.fail(source_.span(part), std::move(message), std::move(hint));
    }

    const Source& source_;
    WorkOutWorths work_out_;
    Strings& warnings_;
    Watch& watch_;
    std::string_view rest_;
    CoalitionGame game_;
    std::map<std::string, std::size_t> places_;
    std::vector<Entry> entries_;
    std::vector<std::string_view> weights_;
    std::optional<std::string_view> title_;
    std::optional<std::string_view> players_line_;
    std::optional<std::string_view> costs_line_;
    std::optional<std::string_view> quota_;
    std::optional<std::string_view> brackets_;
    std::optional<std::string_view> else_;
};

}  // namespace

CoalitionGame read_coalitions(const Source& source, WorkOutWorths work_out, Strings& warnings, Watch& watch) {
    return CoalitionReader(source, work_out, warnings, watch).read();
}

}  // namespace whowins::formats
