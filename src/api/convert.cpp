#include "api/problem.hpp"
#include "api/secrets.hpp"
#include "families/tree/strategic_form.hpp"
#include "formats/gambit_tokens.hpp"
#include "formats/strategic_files.hpp"
#include "formats/tree_files.hpp"
#include "model/unroll.hpp"

namespace whowins {
namespace {

Tree read_as_tree(const OpenFile& open, Watch& watch) {
    if (open.is_tree()) return open.read_tree(watch);
    const auto game = open.read_rules(watch);
    if (game->information() != Information::perfect || game->discounts())
        return unroll_staged(open, game, watch);
    return unroll(*game, open.title, watch);
}

StrategicGame read_as_strategic(const OpenFile& open, Watch& watch) {
    if (open.is_strategic()) return open.read_strategic(watch);
    const Tree tree = read_as_tree(open, watch);
    open.require_recall(tree);
    require_amounts(tree, "a strategic form");
    tree::StrategicForm form(tree, "the game", watch);
    form.name_strategies(tree, watch);
    return std::move(form.game);
}

std::string write_as(const OpenFile& open, Format to, Watch& watch) {
    if (to == Format::nfg) return formats::write_nfg(read_as_strategic(open, watch));
    if (to == Format::matrix) return formats::write_matrix(read_as_strategic(open, watch), watch);
    if (to != Format::tree && to != Format::efg)
        throw Error(ErrorCode::bad_input, "a game converts only to .csv, .nfg, .tree or .efg");
    if (open.is_strategic())
        throw Error(ErrorCode::bad_input, "a matrix does not convert to a tree", "write it to .csv or .nfg");
    const Tree tree = read_as_tree(open, watch);
    return to == Format::tree ? formats::write_outline(tree, watch) : formats::write_efg(tree, watch);
}

}  // namespace

std::string convert(const GameFile& file, Format to, const Limits& limits, Strings& warnings) {
    Watch watch(limits);
    return as_call(watch, [&] {
        const OpenFile open(file, watch);
        open.refuse_needless_rescaling();
        std::string text = write_as(open, to, watch);
        if (to == Format::nfg || to == Format::efg) formats::warn_of_labels(text, open.warnings);
        warnings.insert(warnings.end(), open.warnings.begin(), open.warnings.end());
        return text;
    });
}

std::string convert(const GameFile& file, Format to, const Limits& limits) {
    Strings unheard;
    return convert(file, to, limits, unheard);
}

}  // namespace whowins
