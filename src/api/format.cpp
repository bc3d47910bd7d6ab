#include "api/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/errors.hpp"
#include "formats/strategic_files.hpp"
#include "formats/tree_files.hpp"
#include "numbers/parse.hpp"
#include "rules/start.hpp"

namespace whowins {
namespace {

Format tell_format(const Source& source) {
    const std::string extension = lower_case(std::filesystem::path(source.name()).extension().string());
    if (extension == ".game") return Format::game;
    if (extension == ".nfg" || trim(source.text()).starts_with("NFG 1")) return Format::nfg;
    if (extension == ".coop") return Format::coop;
    if (extension == ".tree") return Format::tree;
    if (extension == ".efg" || trim(source.text()).starts_with("EFG 2")) return Format::efg;
    if (extension == ".csv" || extension == ".tsv") return Format::matrix;
    bool names_players = false;
    for (const std::string_view line : split(source.text().substr(0, most_rules_bytes), '\n')) {
        const bool declares = line.starts_with("move ") || line.starts_with("state ") ||
                              line.starts_with("setup:") || line.starts_with("stuck:") ||
                              line.starts_with("together move ") || line.starts_with("secret move ") ||
                              line.starts_with("secret together move ");
        if ((declares && line.find(':') != std::string_view::npos) ||
            (line.starts_with("param ") && line.find('=') != std::string_view::npos))
            return Format::game;
        if ((names_players && (line.starts_with("all:") || line.starts_with("else:"))) ||
            (line.starts_with("quota ") && parse_rational(trim(line.substr(6))) &&
             source.text().find(':') != std::string_view::npos))
            return Format::coop;
        names_players = names_players || line.starts_with("players ");
    }
    return names_players && source.text().find(':') != std::string_view::npos ? Format::tree : Format::matrix;
}

Number::Terms amounts_of(const GameFile& file, const Strings& symbols, std::string_view noun) {
    Number::Terms amounts;
    for (const auto& [name, written] : file.parameters) {
        if (std::find(symbols.begin(), symbols.end(), name) == symbols.end()) {
            throw Error(ErrorCode::bad_input, fmt::format("the {} has no symbol '{}'", noun, shorten(name)),
                        symbols.empty() ? "leave it out, or declare it in a line such as 'symbols x, y'"
                                        : "it has " + in_words(symbols),
                        {.file = file.name});
        }
        const std::optional<Rational> amount = parse_rational(trim(written));
        if (!amount || amount->sign() < 0) {
            throw Error(ErrorCode::bad_input,
                        fmt::format("{} needs an amount, not '{}'", name, shorten(written)),
                        fmt::format("give one number that is not negative, as in {0}=5 or {0}=2/3", name));
        }
        amounts.emplace_back(name, *amount);
    }
    return amounts;
}

std::shared_ptr<const engine::SavedFile> open_if_saved(const GameFile& file) {
    const bool is_saved =
        file.text.starts_with(engine::solution_mark) || lower_case(file.name).ends_with(".solution");
    if (!file.saved && !is_saved) return nullptr;
    return std::make_shared<engine::SavedFile>(file.name, file.saved ? file.saved : input_of(file.text));
}

// A position replaces the saved start, and moves go on from it.
std::shared_ptr<const GameFile> rules_in(const engine::SavedFile& saved, const GameFile& asked) {
    const engine::Recipe& recipe = saved.header.recipe;
    const auto refuse = [&](bool is_given, const std::string& option, const std::string& message) {
        if (!is_given) return;
        Error error =
            misuse(option, message,
                   fmt::format("leave it out, or solve the rules, {}, again", shorten(recipe.name)));
        error.place.file = saved.name;
        throw error;
    };
    refuse(!asked.parameters.empty(), "", "the parameters of a saved solution cannot be replaced");
    refuse(asked.symmetry != Symmetry::automatic && asked.symmetry != recipe.symmetry, "symmetry",
           "--symmetry cannot be changed in a saved solution");
    refuse(asked.format != Format::automatic && asked.format != Format::game, "from",
           "--from does not apply to a saved solution");
    const bool goes_on = !asked.at && recipe.after;
    return std::make_shared<GameFile>(
        GameFile{recipe.name, recipe.rules, recipe.parameters, Format::game, asked.comma,
                 asked.at ? asked.at : recipe.at,
                 goes_on ? *recipe.after + (asked.after ? ", " + *asked.after : "") : asked.after,
                 asked.names, asked.sheet, asked.rescale, recipe.symmetry});
}

}  // namespace

OpenFile::OpenFile(const GameFile& given, Watch& watch)
    : saved(open_if_saved(given)),
      saved_rules(saved ? rules_in(*saved, given) : nullptr),
      file(saved ? *saved_rules : given) {
    require_size(file.name, file.text.size(), most_file_bytes);
    watch.begin("reading", "lines");
    watch.expect(file.text.size());
    if (formats::is_workbook(file.text) &&
        (file.format == Format::automatic || file.format == Format::matrix)) {
        formats::Sheet read = formats::read_sheet(file.name, file.text, file.sheet, watch);
        sheet = std::move(read.name);
        source = std::make_shared<Source>(file.name, std::move(read.text));
        format = Format::matrix;
    } else {
        source = std::make_shared<Source>(file.name, file.text);
        format = file.format == Format::automatic ? tell_format(*source) : file.format;
    }
    const bool is_nameless = file.name.starts_with('<') && file.name.ends_with('>');  // As "<stdin>" is.
    title = is_nameless ? "The game" : std::filesystem::path(file.name).stem().string();
    refuse(format != Format::matrix && file.comma != Comma::automatic, "--comma",
           "leave it out: it is for the cells of a table");
    refuse(format != Format::matrix && file.names != TableNames::automatic, "--names",
           "leave it out: it is for the edges of a table");
    refuse(format != Format::game && file.symmetry != Symmetry::automatic, "--symmetry",
           "leave it out: only rules declare symmetries");
    refuse(file.sheet && !sheet, "--sheet", "leave it out: only an .xlsx workbook has sheets");
    refuse(format != Format::game && (file.at || file.after), file.at ? "--at" : "--after",
           "leave it out: only a rules file can start elsewhere");
    if (format != Format::game && format != Format::tree && format != Format::matrix &&
        !file.parameters.empty())
        refuse(true, fmt::format("'{}='", shorten(file.parameters[0].first)),
               "leave it out: only rules, .tree files and tables with symbols have parameters");
}

void OpenFile::refuse(bool is_given, std::string_view what, std::string fix) const {
    if (!is_given) return;
    const bool is_table = file.name == front_ends_table;
    if (file.format == Format::automatic && !is_table && !std::filesystem::path(file.name).has_extension())
        fix += "; if the file is something else, say so with --from";
    Error error(ErrorCode::bad_input,
                fmt::format("{} does not apply to {}", what,
                            is_table                 ? "a matrix"
                            : saved                  ? "a saved solution"
                            : format == Format::game ? "a rules file"
                            : format == Format::nfg  ? "a .nfg file"
                            : format == Format::efg  ? "a .efg file"
                            : format == Format::coop ? "a .coop file"
                            : format == Format::tree ? "a tree"
                                                     : "a matrix"),
                std::move(fix), {.file = saved ? saved->name : file.name});
    if (what.starts_with("--")) error.option = what.substr(2, what.find(' ') - 2);
    throw error;
}

void OpenFile::refuse_table(bool is_given) const {
    refuse(is_given && format != Format::game, "--table",
           "leave it out: the answer holds the whole strategy");
}

void OpenFile::refuse_needless_rescaling() const {
    refuse(file.rescale && !is_tree(), "--rescale", "leave it out: it is for the chance nodes of a tree");
}

WrittenGame OpenFile::read_written(Watch& watch) const {
    if (format == Format::nfg) return {formats::read_nfg(*source, watch)};
    try {
        WrittenGame written = formats::read_matrix(*source, {file.comma, file.names}, warnings, watch);
        if (written.symbols.empty() && !file.parameters.empty()) {
            refuse(true, fmt::format("'{}='", shorten(file.parameters[0].first)),
                   "leave it out, or declare it above the table in a line such as 'symbols x, y'");
        }
        written.give(amounts_of(file, written.symbols, "table"));
        StrategicGame& game = written.game;
        if (sheet)
            game.title =
                fmt::format("{} (sheet {})", game.title.empty() ? title : shorten(game.title, 70), *sheet);
        return written;
    } catch (Error& error) {
        if (sheet) error.notes.push_back(fmt::format("in the sheet '{}'; --sheet chooses another", *sheet));
        throw;
    }
}

StrategicGame OpenFile::read_strategic(Watch& watch) const {
    WrittenGame written = read_written(watch);
    if (written.symbols.empty()) return std::move(written.game);
    throw Error(ErrorCode::bad_input, "this needs numbers, and the table has symbols",
                "give each an amount, as in " + written.symbols[0] + "=5", {.file = file.name});
}

std::shared_ptr<const rules::RulesGame> OpenFile::read_rules(Watch& watch) const {
    refuse(format == Format::coop, "this command", "only 'solve' takes coalitions");
    return rules::make_rules_game(source, file.parameters, file.at, file.after, file.symmetry, watch,
                                  saved && saved->header.has_proved_symmetry);
}

Tree OpenFile::read_tree(Watch& watch) const {
    refuse(format == Format::coop, "this command", "only 'solve' takes coalitions");
    Tree tree = format == Format::efg ? formats::read_efg(*source, file.rescale, warnings, watch)
                : formats::is_nested_list(*source)
                    ? formats::read_nested_list(*source, watch)
                    : formats::read_outline(*source, file.rescale, warnings, watch);
    const Number::Terms amounts = amounts_of(file, tree.symbols, "tree");
    return with_amounts(std::move(tree), amounts);
}

void require_amounts(const Tree& tree, const std::string& purpose) {
    if (tree.symbols.empty()) return;
    throw Error(ErrorCode::bad_input, purpose + " needs numbers, and this tree has symbols",
                "give each an amount, as in " + tree.symbols[0] + "=5");
}

void OpenFile::require_recall(const Tree& tree) const {
    const Tree::Index set = find_forgetful_set(tree);
    if (set == Tree::none) return;
    source->fail(
        tree.sets[set].span,
        fmt::format("imperfect recall: at the information set '{}', {} has forgotten something that they "
                    "knew or did",
                    tree.place(set), tree.players[tree.sets[set].player]),
        "only games of perfect recall are solved; split the set by the player's own earlier moves",
        ErrorCode::unsupported);
}

}  // namespace whowins
