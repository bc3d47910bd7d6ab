// Finds what the body of a `symmetry` does by running it on chosen positions. Only the rearrangement that is
// found is ever tested, proved or used, so a body that differs from it in some rare position does no harm.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/hash.hpp"
#include "rules/plain/evaluator.hpp"
#include "rules/reading.hpp"
#include "rules/symmetry/rearrangement.hpp"

namespace whowins::rules {
namespace {

/// The most values of a cell for which the body is run one by one.
constexpr std::uint64_t most_tabled_values = 1 << 16;

/// The array of `a = sorted(a)`, if the body is just that.
const Variable* array_sorted_by(const Program& program, const Block& body) {
    if (body.size() != 1 || body[0].kind != Statement::Kind::assign || body[0].places.size() != 1)
        return nullptr;
    const Expression& place = body[0].places[0];
    const Expression& call = body[0].values[0];
    const auto is_whole_array = [&](const Expression& named) {
        return named.kind == Expression::Kind::state && named.index == place.index &&
               named.operands.empty() && named.type.depth == 1;
    };
    return is_whole_array(place) && calls(call, Builtin::sorted) && is_whole_array(call.operands[0])
               ? &program.variables[place.index]
               : nullptr;
}

std::vector<Rearrangement> swap_and_rotation(const Layout& layout, const Variable& array) {
    std::vector<Rearrangement> generators;
    for (const std::size_t turned : {std::size_t{2}, array.cells}) {
        if (array.cells < 2 + generators.size()) break;
        const auto first = generators.emplace_back(Rearrangement::identity(layout)).origins.begin() +
                           static_cast<std::ptrdiff_t>(array.first_cell);
        std::rotate(first, first + 1, first + static_cast<std::ptrdiff_t>(turned));
    }
    return generators;
}

class SymmetryReader {
public:
    SymmetryReader(const Program& program, const Layout& layout, const SymmetryRule& rule, Watch& watch)
        : program_(program), layout_(layout), rule_(rule), watch_(watch), evaluator_(program, watch) {}

    Rearrangement read() {
        require_only_assignments();
        find_origins();
        find_maps();
        require_same_elsewhere();
        return std::move(found_);
    }

    [[noreturn]] void refuse(Span span, const std::string& why) const {
        program_.source->fail(span, "this symmetry is not a rearrangement: " + why,
                              "make each new cell a one-to-one function of one old cell, as in "
                              "'board = reversed(board)'; 'a = sorted(a)' stands alone, for a flat array");
    }

private:
    /// For each cell, the place of its value in its range.
    using Places = std::vector<std::uint64_t>;

    [[nodiscard]] std::size_t cells() const { return layout_.fields.size(); }
    [[nodiscard]] std::uint64_t last(std::size_t cell) const { return layout_.fields[cell].last(); }

    [[nodiscard]] std::string name(std::size_t cell) const {
        const Variable& variable = program_.variables[layout_.fields[cell].variable];
        std::string name = variable.name;
        for (std::size_t level = 0; level < variable.sizes.size(); ++level)
            name += fmt::format(
                "[{}]", (cell - variable.first_cell) / variable.stride(level) % variable.sizes[level]);
        return "'" + name + "'";
    }

    void require_only_assignments() const {
        Reading(program_, [&](const Expression& part) {
            const bool acts =
                part.kind == Expression::Kind::builtin && static_cast<Builtin>(part.index) >= Builtin::random;
            if (acts || part.kind == Expression::Kind::me || part.kind == Expression::Kind::other)
                refuse(part.span, fmt::format("it cannot use '{}'", program_.source->text(part.word)));
        }).read(rule_.body);
    }

    /// Runs the body where each cell is at `place(cell)`.
    template <class Place>
    Places run(const Place& place) {
        evaluator_.cells.clear();
        for (std::size_t cell = 0; cell < cells(); ++cell)
            evaluator_.cells.push_back(static_cast<std::int64_t>(place(cell) + layout_.fields[cell].low));
        Chance none;
        evaluator_.run_body(rule_.body, none);
        if (const std::size_t stray = layout_.first_stray(evaluator_.cells); stray < cells()) {
            const Layout::Field& field = layout_.fields[stray];
            refuse(rule_.keyword, fmt::format("{} can become {}, outside its range {}..{}", name(stray),
                                              evaluator_.cells[stray], field.low, field.high));
        }
        Places image;
        for (std::size_t cell = 0; cell < cells(); ++cell)
            image.push_back(static_cast<std::uint64_t>(evaluator_.cells[cell]) - layout_.fields[cell].low);
        watch_.advance();
        return image;
    }

    // Each run changes the cells whose numbers have one bit set, and so spells that bit of every origin.
    void find_origins() {
        const Places lowest = run([](std::size_t /*cell*/) { return std::uint64_t{0}; });
        std::vector<std::size_t> numbers(cells());  // Counted from 1, so that 0 is none.
        for (std::size_t bit = 1; bit <= cells(); bit *= 2) {
            const Places changed = run([&](std::size_t cell) {
                return std::min<std::uint64_t>((cell + 1) & bit, std::min<std::uint64_t>(1, last(cell)));
            });
            for (std::size_t cell = 0; cell < cells(); ++cell)
                numbers[cell] |= changed[cell] != lowest[cell] ? bit : 0;
        }
        std::vector<bool> is_used(cells());
        for (std::size_t cell = 0; cell < cells(); ++cell) {
            const std::size_t origin = last(cell) == 0 ? cell : numbers[cell] - 1;
            if (origin >= cells())
                refuse(rule_.keyword, name(cell) + " does not come from just one old cell");
            if (is_used[origin]) refuse(rule_.keyword, "more than one cell comes from " + name(origin));
            if (last(origin) != last(cell))
                refuse(rule_.keyword,
                       fmt::format("the ranges of {} and {} differ in size", name(cell), name(origin)));
            is_used[origin] = true;
            found_.origins.push_back({origin, {lowest[cell] != 0}});
        }
    }

    // Most maps keep or reverse the order, as `find_origins` has guessed. Any other needs a table.
    void find_maps() {
        constexpr std::uint64_t values_tried = 256;
        std::vector<std::size_t> tabled;
        const auto run_at = [&](std::uint64_t place) {
            return run([&](std::size_t cell) { return std::min(place, last(cell)); });
        };
        std::uint64_t widest = 0;
        for (std::size_t cell = 0; cell < cells(); ++cell) widest = std::max(widest, last(cell));
        std::vector<bool> is_guessed(cells(), true);
        for (std::uint64_t place = 0; place <= std::min(widest, values_tried); ++place) {
            const Places image = run_at(place);
            for (std::size_t cell = 0; cell < cells(); ++cell) {
                if (image[cell] != found_.origins[cell].map(std::min(place, last(cell)), last(cell)))
                    is_guessed[cell] = false;
            }
        }
        std::uint64_t longest = 0;
        for (std::size_t cell = 0; cell < cells(); ++cell) {
            if (is_guessed[cell]) continue;
            if (last(cell) >= most_tabled_values) {
                program_.source->fail(
                    rule_.keyword,
                    fmt::format("a symmetry can shuffle up to the limit of {} values, and {} has more",
                                with_commas(most_tabled_values), name(cell)),
                    "keep the order of its values or reverse it, or use an array of smaller cells",
                    ErrorCode::limit);
            }
            tabled.push_back(cell);
            found_.origins[cell].map = {};
            longest = std::max(longest, last(cell) + 1);
        }
        for (std::uint64_t place = 0; place < longest; ++place) {
            const Places image = run_at(place);
            for (const std::size_t cell : tabled) {
                if (place <= last(cell))
                    found_.origins[cell].map.table.push_back(static_cast<std::uint32_t>(image[cell]));
            }
        }
        for (const std::size_t cell : tabled) {
            CellMap& map = found_.origins[cell].map;
            std::vector<std::uint32_t> values = map.table;
            std::ranges::sort(values);
            if (std::ranges::adjacent_find(values) != values.end())
                refuse(rule_.keyword,
                       fmt::format("two values of {} become the same", name(found_.origins[cell].cell)));
            map = CellMap::of(std::move(map.table));
        }
    }

    void require_same_elsewhere() {
        constexpr std::uint64_t positions_tried = 128;
        for (std::uint64_t seed = 1; seed <= positions_tried; ++seed) {
            const auto place = [&](std::size_t cell) {
                const std::uint64_t random = std::rotr(mix(mix(0, seed), cell), 32);
                return last(cell) == ~std::uint64_t{0} ? random : random % (last(cell) + 1);
            };
            const Places image = run(place);
            for (std::size_t cell = 0; cell < cells(); ++cell) {
                const Rearrangement::Origin& origin = found_.origins[cell];
                if (image[cell] != origin.map(place(origin.cell), last(cell)))
                    refuse(rule_.keyword, name(cell) + " does not come from just one old cell");
            }
        }
    }

    const Program& program_;
    const Layout& layout_;
    const SymmetryRule& rule_;
    Watch& watch_;
    Evaluator evaluator_;
    Rearrangement found_;
};

}  // namespace

std::vector<Declared> read_symmetries(const Program& program, const Layout& layout, Watch& watch) {
    std::vector<Declared> all;
    for (const SymmetryRule& rule : program.symmetries) {
        const Variable* sorted = array_sorted_by(program, rule.body);
        all.push_back({rule.keyword,
                       sorted != nullptr ? swap_and_rotation(layout, *sorted)
                                         : std::vector{SymmetryReader(program, layout, rule, watch).read()},
                       sorted});
    }
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Variable* array = all[index].sorted;
        const auto moves_array = [&](const Rearrangement& generator) {
            for (std::size_t cell = 0; cell < array->cells; ++cell) {
                if (generator.moves(array->first_cell + cell)) return true;
            }
            return false;
        };
        for (const Declared& other : all) {
            if (array == nullptr || other.sorted == array ||
                std::ranges::none_of(other.generators, moves_array))
                continue;
            SymmetryReader(program, layout, program.symmetries[index], watch)
                .refuse(all[index].keyword,
                        fmt::format("it sorts '{}', which another symmetry moves", array->name));
        }
    }
    return all;
}

}  // namespace whowins::rules
