#include "targets.hpp"

#include <zip.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>

#include "base/source.hpp"
#include "base/text.hpp"
#include "engine/saved/reader.hpp"
#include "formats/tree_amounts.hpp"
#include "numbers/parse.hpp"
#include "numbers/show.hpp"
#include "whowins/casino.hpp"
#include "whowins/heaps.hpp"

namespace whowins::fuzz {
namespace {

// A valid input may ask for hours of work, so each gets only a moment.
Limits a_moment() {
    using Clock = std::chrono::steady_clock;
    return {512 << 20, 1, nullptr,
            [end = Clock::now() + std::chrono::milliseconds(60)](const Progress& /*progress*/) {
                if (Clock::now() > end) throw Error(ErrorCode::limit, "out of time");
            }};
}

void require(bool holds, const char* claim) {
    if (!holds) throw std::logic_error(claim);
}

void use(const Solution& solution) {
    require(!solution.answer().json().empty() && !solution.report(Report::html).empty(),
            "an answer can be written");
    std::ignore = solution.verify();
}

// The input's length picks a concept for matrices, which the game may not suit.
void use_concept(const GameFile& file) {
    const std::size_t concepts = static_cast<std::size_t>(Concept::threat) + 1;
    try {
        use(solve(file, {.limits = a_moment(),
                         .solution_concept = static_cast<Concept>(file.text.size() % concepts)}));
    } catch (const Error& error) {
        if (error.code == ErrorCode::internal) throw;
    }
}

// What is written is read back, and then written the same.
void use_file(const std::string& bytes, Format format) {
    const GameFile file{"input", bytes, {}, format};
    if (format == Format::matrix || format == Format::nfg) use_concept(file);
    if (format != Format::game) {
        const std::string written = convert(file, format, a_moment());
        try {
            // A table marks labels that look like formulas, so only its size must stay.
            const std::string again = convert({"input", written, {}, format}, format, a_moment());
            require(format == Format::matrix
                        ? split(again, '\n').size() == split(written, '\n').size()
                        : convert({"input", again, {}, format}, format, a_moment()) == again,
                    "writing changes nothing");
        } catch (const Error& error) {
            require(error.code == ErrorCode::limit, error.what());
        }
    }
    use(solve(file, {.limits = a_moment()}));
}

// One concept may be refused where the next is not, so the input's length picks among them.
void use_coalitions(const std::string& bytes) {
    constexpr std::array concepts{Concept::shapley, Concept::banzhaf, Concept::core, Concept::nucleolus};
    use(solve({"input.coop", bytes},
              {.limits = a_moment(), .solution_concept = concepts.at(bytes.size() % concepts.size())}));
}

// A checksum guards each part of a zip archive, so a fuzzer would never get past it. Instead the input is cut
// at its form feeds, and packed as the sheet, the strings, the styles and the index of a workbook.
std::string pack_workbook(const std::string& bytes) {
    std::vector<std::string_view> parts = split(bytes, '\f');
    if (parts.size() < 4) {
        parts.resize(3, "<none/>");
        parts.emplace_back(R"(<workbook><sheets><sheet name="One" r:id="a"/></sheets></workbook>)");
    }
    parts.resize(4);
    parts.emplace_back(R"(<Relationships><Relationship Id="a" Target="sheet.xml"/></Relationships>)");
    constexpr std::array names{"xl/sheet.xml", "xl/sharedStrings.xml", "xl/styles.xml", "xl/workbook.xml",
                               "xl/_rels/workbook.xml.rels"};
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> packed(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(packed.get());
    zip_t* archive = zip_open_from_source(packed.get(), ZIP_TRUNCATE, nullptr);
    for (std::size_t part = 0; part < names.size(); ++part)
        zip_file_add(archive, names[part],
                     zip_source_buffer(archive, parts[part].data(), parts[part].size(), 0), 0);
    zip_stat_t size{};
    require(zip_close(archive) == 0 && zip_source_stat(packed.get(), &size) == 0 &&
                zip_source_open(packed.get()) == 0,
            "a workbook can be packed");
    std::string workbook(size.size, '\0');
    zip_source_read(packed.get(), workbook.data(), workbook.size());
    return workbook;
}

void use_workbook(const std::string& bytes) {
    use(solve({"input.xlsx", bytes.starts_with("PK") ? bytes : pack_workbook(bytes)},
              {.limits = a_moment()}));
}

// Checksums guard a saved solution too. So an input that is not one edits what the frames of a real one hold:
// its first byte picks the game, and each four after it a frame, a place and a byte.
std::string edit_solution(const std::string& edits) {
    static const Strings solutions = [] {
        Strings made;
        for (const auto& entry : std::filesystem::directory_iterator(WHOWINS_ROOT "/tests/saved/version-1"))
            made.push_back(read_file(entry.path(), most_file_bytes));
        std::ranges::sort(made);
        return made;
    }();
    const auto byte = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(edits[at]); };
    const engine::SavedFile file("input", input_of(solutions[byte(0) % solutions.size()]));
    const auto edited = [&](std::string bytes, std::size_t frame) {
        for (std::size_t at = 1; at + 3 < edits.size(); at += 4) {
            // The rules open the header, and have a target of their own; so places count from the end.
            if (byte(at) % 4 == frame)
                bytes.rbegin()[static_cast<std::ptrdiff_t>((byte(at + 1) * 256 + byte(at + 2)) %
                                                           bytes.size())] = edits[at + 3];
        }
        return engine::compress(bytes);
    };
    std::string written = file.frame_at({0, engine::solution_mark.size() + engine::fixed_bytes});
    engine::Header header = file.header;
    for (engine::Header::Layer& layer : header.layers) {
        const std::string listed = engine::decompress(file.frame_at(layer.index));
        auto index =
            engine::ByteReader(listed).take<std::pair<std::int64_t, std::vector<engine::Header::Entry>>>();
        std::uint64_t offset = std::exchange(layer.offset, written.size());
        for (engine::Header::Entry& entry : index.second) {
            for (std::uint64_t* size : {&entry.key_bytes, &entry.row_bytes}) {
                const std::string frame = edited(engine::decompress(file.frame_at({offset, *size})),
                                                 size == &entry.key_bytes ? 0 : 1);
                offset += std::exchange(*size, frame.size());
                written += frame;
            }
        }
        const std::string frame = edited(engine::bytes_of(index), 2);
        layer.index = {written.size(), frame.size()};
        written += frame;
    }
    const std::uint64_t offset = written.size();
    written += edited(header.write(), 3);
    for (std::size_t at = 0; at < engine::fixed_bytes; ++at) written += static_cast<char>(offset >> 8 * at);
    return written;
}

// A value that was made up is well formed, and only a replay can fault it; so no more is asked than an
// answer.
void use_solution(const std::string& bytes) {
    if (bytes.empty()) return;
    const GameFile file{"input.solution",
                        bytes.starts_with(engine::solution_mark) ? bytes : edit_solution(bytes)};
    require(!solve(file, {.limits = a_moment()}).answer().json().empty(), "an answer can be written");
}

// The first two letters give --names and --comma.
void use_told_table(const std::string& bytes) {
    if (bytes.size() < 2) return;
    const auto choice = [&](std::size_t at, int choices) {
        return static_cast<unsigned char>(bytes[at]) % choices;
    };
    use(solve({.name = "input.txt",
               .text = bytes.substr(2),
               .format = Format::matrix,
               .comma = static_cast<Comma>(choice(1, 4)),
               .names = static_cast<TableNames>(choice(0, 5))},
              {.limits = a_moment()}));
}

void use_number(const std::string& bytes) {
    const Source source("input", bytes);
    if (const std::optional<Rational> number = parse_rational(source.text())) {
        require(parse_rational(number->text()) == number && !show(*number).empty(), "a number reads back");
    }
    require(!show(formats::read_amount(source)).empty(), "an amount can be shown");
}

// The lines are the hand, the dealer's card and the shoe.
void use_cards(const std::string& bytes) {
    std::vector<std::string_view> lines = split(bytes, '\n');
    lines.resize(3);
    const bool peeks = bytes.size() % 2 == 0;
    use(solve_blackjack({.hand = std::string(lines[0]),
                         .dealer = std::string(lines[1]),
                         .shoe = std::string(lines[2]),
                         .rules = {.peek = peeks}},
                        {.limits = a_moment()}));
}

// The first letter says which flag gets the rest.
void use_flag(const std::string& bytes) {
    const std::string text = bytes.substr(bytes.empty() ? 0 : 1);
    GameFile colours = load("pim-colours");
    switch (bytes[0]) {
        case 'b': return use(solve_roulette({text}));
        case 't': return use(solve_heaps({{30, 7}, text}, {100, {}, false, a_moment()}));
        case 'o': return use(solve_heaps({{9}, {}, text}, {100, {}, false, a_moment()}));
        case 'm': return use(check_strategy(load("battle-of-the-sexes"), text, a_moment()));
        case 'j': return use(check_strategy(load("entry"), "[" + text, a_moment()));
        case 'a': colours.at = text; break;
        case 'f': colours.after = text; break;
        default: colours = load("pim", {{"n", text}});
    }
    use(solve(colours, {.limits = a_moment()}));
}

}  // namespace

void feed(const std::string& target, const std::string& bytes) {
    static const std::map<std::string, Format> formats{{"rules", Format::game},
                                                       {"tree", Format::tree},
                                                       {"efg", Format::efg},
                                                       {"nfg", Format::nfg},
                                                       {"tables", Format::matrix}};
    static const std::map<std::string, void (*)(const std::string&)> others{
        {"workbook", use_workbook}, {"told-tables", use_told_table}, {"numbers", use_number},
        {"cards", use_cards},       {"coop", use_coalitions},        {"flags", use_flag},
        {"solution", use_solution}};
    try {
        formats.contains(target) ? use_file(bytes, formats.at(target)) : others.at(target)(bytes);
    } catch (const Error& error) {
        require(error.code != ErrorCode::internal && !error.text().empty(), error.what());
    }
}

}  // namespace whowins::fuzz
