#include "api/format.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "formats/strategic_files.hpp"

namespace whowins {
namespace {

Format tell_format(const Source& source) {
    const std::string ending = lower_case(std::filesystem::path(source.name()).extension().string());
    if (ending == ".game") return Format::game;
    if (ending == ".nfg" || trim(source.text()).starts_with("NFG 1")) return Format::nfg;
    if (ending == ".csv" || ending == ".tsv") return Format::matrix;
    for (const std::string_view line : split(source.text().substr(0, most_rules_bytes), '\n')) {
        const bool declares = line.starts_with("move ") || line.starts_with("state ") ||
                              line.starts_with("setup:") || line.starts_with("stuck:");
        if ((declares && line.find(':') != std::string_view::npos) ||
            (line.starts_with("param ") && line.find('=') != std::string_view::npos))
            return Format::game;
    }
    return Format::matrix;
}

}  // namespace

OpenFile::OpenFile(const GameFile& file, Watch& watch) : file(file) {
    require_size(file.name, file.text.size(), most_file_bytes);
    watch.begin("reading", "lines");
    watch.expect(file.text.size());
    source = std::make_shared<Source>(file.name, file.text);
    format = file.format == Format::automatic ? tell_format(*source) : file.format;
    title = file.name == "<stdin>" ? "The game" : std::filesystem::path(file.name).stem().string();
    refuse(format != Format::matrix && file.comma != Comma::automatic, "--comma");
    if (format != Format::game && !file.parameters.empty())
        refuse(true, fmt::format("'{}='", shorten(file.parameters[0].first)));
}

void OpenFile::refuse(bool is_given, std::string_view what) const {
    if (!is_given) return;
    throw Error(ErrorCode::bad_input,
                fmt::format("{} does not apply to {}", what,
                            format == Format::game  ? "a rules file"
                            : format == Format::nfg ? "a .nfg file"
                                                    : "a matrix"),
                "if the file is something else, say so with --from", {.file = file.name});
}

StrategicGame OpenFile::read_strategic(Watch& watch) const {
    return format == Format::nfg ? formats::read_nfg(*source, watch)
                                 : formats::read_matrix(*source, file.comma, watch);
}

std::string convert(const GameFile& file, Format to, const Limits& limits) {
    Watch watch(limits);
    const OpenFile open(file, watch);
    open.refuse(open.format == Format::game, "'convert'");
    if (to != Format::matrix && to != Format::nfg)
        throw Error(ErrorCode::bad_input, "a matrix converts only to .csv or .nfg");
    const StrategicGame game = open.read_strategic(watch);
    return to == Format::nfg ? formats::write_nfg(game) : formats::write_matrix(game);
}

}  // namespace whowins
