#include "engine/saved/writer.hpp"

#include <cassert>

#include "model/staged_game.hpp"

namespace whowins::engine {
namespace {

std::string as_fixed(std::uint64_t word) {
    std::string bytes;
    for (; bytes.size() < fixed_bytes; word >>= 8) bytes.push_back(static_cast<char>(word));
    return bytes;
}

}  // namespace

SolutionWriter::SolutionWriter(Output& output, Recipe recipe, const Tuning& tuning, Watch& watch)
    : output_(output), block_rows_(tuning.block_rows), watch_(watch), header_{.recipe = std::move(recipe)} {
    assert(block_rows_ % batch_lanes == 0 && block_rows_ <= most_rows_of_block);
    put(solution_mark);
    put(as_fixed(solution_version));
    layer_offset_ = written_;
}

void SolutionWriter::describe(const Traits& traits, const Ledger& ledger, const Columns& columns,
                              std::span<const std::int64_t> rank_weights, std::optional<Forecast> forecast) {
    header_.traits = traits;
    header_.scheme = ledger.batch->key_scheme(ledger.mirrored, ledger.classes != nullptr, rank_weights);
    const DeclaredSymmetries* declared = declared_symmetries(ledger.game);
    header_.has_proved_symmetry =
        declared != nullptr && declared->status() == DeclaredSymmetries::Status::proved;
    header_.columns = columns;
    header_.forecast = std::move(forecast);
    watch_.begin("saving", "positions", traits.positions);
}

void SolutionWriter::add_layer(std::int64_t rank, Errors errors, std::size_t positions,
                               const std::function<Block(std::size_t, std::size_t)>& block) {
    struct Framed {
        Key first;
        std::size_t count;
        std::string keys;
        std::string rows;
    };
    constexpr std::size_t blocks_a_thread = 8;
    const std::size_t words = header_.scheme.words;
    const std::size_t blocks = (positions + block_rows_ - 1) / block_rows_;
    for (std::size_t done = 0; done < blocks;) {
        std::vector<Framed> framed(std::min(blocks - done, blocks_a_thread * watch_.threads()));
        parallel_for(watch_.threads(), framed.size(), [&](std::size_t at, unsigned /*worker*/) {
            const std::size_t first = (done + at) * block_rows_;
            const std::size_t count = std::min(block_rows_, positions - first);
            auto [keys, rows] = block(first, count);
            const Key key(keys.begin(), keys.begin() + words);
            framed[at] = {key, count, frame_keys(keys.all(), words), frame_rows(key, std::move(rows))};
        });
        for (const auto& [first, count, keys, rows] : framed) add_block(first, count, keys, rows);
        done += framed.size();
    }
    end_layer(rank, errors);
}

void SolutionWriter::add_block(const Key& first, std::size_t count, std::string_view keys,
                               std::string_view rows) {
    index_.push_back({first, count, put(keys).size, put(rows).size});
    watch_.advance(count);
}

void SolutionWriter::end_layer(std::int64_t rank, Errors errors) {
    header_.layers.push_back({rank, errors, layer_offset_, put(compress(bytes_of(rank, index_)))});
    index_.clear();
    layer_offset_ = written_;
}

void SolutionWriter::finish() {
    put(as_fixed(put(compress(header_.write())).offset));
    output_.commit();
}

Extent SolutionWriter::put(std::string_view bytes) {
    output_.write(bytes);
    return {std::exchange(written_, written_ + bytes.size()), bytes.size()};
}

}  // namespace whowins::engine
