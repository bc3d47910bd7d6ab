#include "engine/saved/reader.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <deque>
#include <map>
#include <mutex>

#include "engine/graph/explorer.hpp"
#include "engine/verdict.hpp"
#include "model/staged_game.hpp"
#include "numbers/words.hpp"
#include "whowins/error.hpp"

namespace whowins::engine {
namespace {

std::uint64_t from_fixed(std::string_view bytes) {
    std::uint64_t word = 0;
    for (std::size_t at = bytes.size(); at-- > 0;) word = word << 8 | static_cast<std::uint8_t>(bytes[at]);
    return word;
}

class SavedSolution final : public RowSolution {
public:
    SavedSolution(std::shared_ptr<const SavedFile> file, const BatchGame& game, bool keeps_start,
                  Watch& watch)
        : RowSolution(file->header.traits, Ledger(game, false), file->header.columns),
          file_(std::move(file)),
          keeps_start_(keeps_start),
          room_(std::min(watch.spare_memory() / 4, most_cached_bytes)) {
        if (!suits_game()) file_->fail_damaged();
    }

    [[nodiscard]] std::optional<std::size_t> chosen(KeyView position, const Turn& turn) const override {
        if (columns_.kind != Columns::Kind::numbers || traits.folded) return std::nullopt;
        const bool is_image = traits.mirrored && ledger_.game.mover(position) == 1;
        const mpz_class move = row_of(position).cells.whole(columns_.width - (is_image ? 1 : 2));
        if (move < 0 || !is_below(move, turn.moves.size())) file_->fail_damaged();
        return to_word(move);
    }

    [[nodiscard]] bool tells_forecast() const override {
        return columns_.kind == Columns::Kind::numbers ? keeps_start_ && file_->header.forecast
                                                       : Solution::tells_forecast();
    }
    [[nodiscard]] Forecast forecast() const override {
        const std::optional<Forecast>& stated = file_->header.forecast;
        return stated ? *stated : RowSolution::forecast();
    }

    [[nodiscard]] Row row_of(KeyView position) const override {
        const Header& header = file_->header;
        const auto address =
            header.scheme.address_of(ledger_.batch->cells(position), ledger_.game.mover(position));
        if (!address) fail_not_saved(position);
        const auto layer = std::ranges::lower_bound(header.layers, address->rank, {}, &Header::Layer::rank);
        if (layer == header.layers.end() || layer->rank != address->rank) fail_not_saved(position);
        try {
            const StoredBlock* stored = block_for(index_of(*layer), address->key);
            if (stored == nullptr) fail_not_saved(position);
            const std::shared_ptr<const Block> block = read_block(*stored);
            const KeyView keys = block->keys.all();
            const std::size_t place = count_before(keys, address->key);
            if (place == stored->count ||
                !std::ranges::equal(key_at(keys, place, header.scheme.words), address->key))
                fail_not_saved(position);
            Row row{{block->rows.width, block->rows.denominator}, layer->errors};
            row.cells.add(block->rows, place);
            check(row);
            return row;
        } catch (const Damaged&) {
            file_->fail_damaged();
        }
    }

private:
    static constexpr std::uint64_t most_cached_bytes = 256 << 20;

    struct Block {
        Keys keys;
        Rows rows;
        std::uint64_t bytes = 0;
    };

    [[nodiscard]] bool suits_game() const {
        const auto [kind, values, draws, wins, width] = columns_;
        const std::optional<Forecast>& stated = file_->header.forecast;
        if (values != ledger_.width || (traits.folded && declared_symmetries(ledger_.game) == nullptr))
            return false;
        if (kind == Columns::Kind::numbers)
            return width == values * cells_of_number + 2 &&
                   (!stated || stated->wins.size() == (ledger_.for_prize ? ledger_.players : 0) ||
                    stated->wins.empty());
        if (kind == Columns::Kind::verdicts)
            return !stated && width == 1 && ledger_.for_prize && ledger_.one_value;
        return !stated && (width == wins || width - wins == ledger_.players);
    }

    // Checksums tell of accidents. This keeps a file that was made up from reaching the arithmetic.
    void check(const Row& row) const {
        const Rows& cells = row.cells;
        switch (columns_.kind) {
            case Columns::Kind::verdicts:
                if (cells.words.empty() || cells.words[0] <= -decided || cells.words[0] >= decided)
                    throw Damaged{};
                break;
            case Columns::Kind::reals:
                if (cells.words.empty()) throw Damaged{};
                for (std::size_t column = 0; column < columns_.values; ++column) {
                    const auto value = std::bit_cast<double>(cells.words[column]);
                    if (!std::isfinite(2 * (std::abs(value) + row.errors.value))) throw Damaged{};
                }
                break;
            case Columns::Kind::fractions: break;
            case Columns::Kind::numbers:
                for (std::size_t at = 0; at < columns_.values * cells_of_number; at += cells_of_number)
                    std::ignore =
                        number_from(std::array{cells.whole(at), cells.whole(at + 1), cells.whole(at + 2)});
                break;
        }
    }

    [[noreturn]] void fail_not_saved(KeyView position) const {
        throw Error(
            ErrorCode::bad_input,
            fmt::format("this position was not saved, since play never reaches it from the saved start: {}",
                        shorten(ledger_.game.describe(position), 200)),
            fmt::format("solve it from the rules, {}, instead", shorten(file_->header.recipe.name)),
            {.file = file_->name});
    }

    const std::vector<StoredBlock>& index_of(const Header::Layer& layer) const {
        const std::lock_guard lock(caching_);
        if (const auto known = indexes_.find(layer.rank); known != indexes_.end()) return known->second;
        const std::string bytes = decompress(file_->frame_at(layer.index));
        ByteReader from(bytes);
        if (from.take<std::int64_t>() != layer.rank) throw Damaged{};
        std::vector<StoredBlock> blocks;
        std::uint64_t offset = layer.offset;
        for (auto& [first, count, key_bytes, row_bytes] : from.take<std::vector<Header::Entry>>()) {
            if (first.size() != file_->header.scheme.words || count == 0) throw Damaged{};
            blocks.push_back({std::move(first), count, {offset, key_bytes}, {offset + key_bytes, row_bytes}});
            offset += key_bytes + row_bytes;
        }
        return indexes_[layer.rank] = std::move(blocks);
    }

    // The blocks that came first leave the cache first, since a walk of the game goes from layer to layer.
    std::shared_ptr<const Block> read_block(const StoredBlock& stored) const {
        std::unique_lock lock(caching_);
        if (const auto known = cached_.find(&stored); known != cached_.end()) return known->second;
        lock.unlock();
        const auto block = std::make_shared<Block>();
        const std::size_t words = stored.first.size();
        unframe_keys(file_->frame_at(stored.keys), words, block->keys);
        block->rows = unframe_rows(file_->frame_at(stored.rows), stored.first);
        if (block->keys.size() / words != stored.count ||
            !std::ranges::equal(block->keys.slice(0, words), stored.first) ||
            block->rows.width != columns_.width || block->rows.size() != stored.count)
            throw Damaged{};
        block->bytes =
            sizeof(Block) + sizeof(std::uint64_t) * (block->keys.size() + block->rows.words.size());
        for (const mpz_class& whole : block->rows.longs)
            block->bytes += sizeof(std::uint64_t) * (mpz_size(whole.get_mpz_t()) + 5);
        lock.lock();
        if (!cached_.emplace(&stored, block).second) return block;
        arrivals_.push_back(&stored);
        for (cached_bytes_ += block->bytes; cached_bytes_ > room_ && arrivals_.size() > 1;
             arrivals_.pop_front())
            cached_bytes_ -= cached_.extract(arrivals_.front()).mapped()->bytes;
        return block;
    }

    std::shared_ptr<const SavedFile> file_;
    bool keeps_start_;
    std::uint64_t room_;
    mutable std::mutex caching_;
    mutable std::map<std::int64_t, std::vector<StoredBlock>> indexes_;
    mutable std::map<const StoredBlock*, std::shared_ptr<const Block>> cached_;
    mutable std::deque<const StoredBlock*> arrivals_;
    mutable std::uint64_t cached_bytes_ = 0;
};

// What is true of the whole game may not be of its last moves. Past the last chance a result is forced, and
// has a length that the file does not hold.
bool is_small_and_simpler(const Game& game, const Traits& saved, Watch& watch) {
    if (!saved.has_chance && !saved.has_telling_ties) return false;
    const auto draws = [](const Move<Key>& move) { return move.outcomes.size() > 1; };
    if (!saved.has_telling_ties && std::ranges::any_of(game.turn(game.start()[0].next, false).moves, draws))
        return false;
    const Task task{Ledger(game, true), watch, {}};
    const Traits sample = Explorer(task, false).sample();
    return sample.is_complete && (saved.has_telling_ties || !sample.has_chance);
}

}  // namespace

SavedFile::SavedFile(std::string file_name, std::shared_ptr<const Input> input)
    : name(std::move(file_name)), input_(std::move(input)) {
    const std::uint64_t size = input_->size();
    const std::string opening = input_->read(0, solution_mark.size() + fixed_bytes);
    if (!opening.starts_with(solution_mark)) {
        throw Error(ErrorCode::bad_input, "this is not a saved solution, or its first bytes are damaged",
                    "make one from rules, with: whowins solve GAME --save FILE.solution", {.file = name});
    }
    if (size < opening.size() + fixed_bytes) fail_damaged();
    const std::uint64_t version = from_fixed(opening.substr(solution_mark.size()));
    if (version > solution_version) {
        throw Error(
            ErrorCode::bad_input,
            fmt::format("this solution was saved in version {} of the format, which is newer than this "
                        "program's {}",
                        version, solution_version),
            "open it with a newer whowins", {.file = name});
    }
    try {
        const std::uint64_t end = size - fixed_bytes;
        const std::uint64_t offset = from_fixed(input_->read(end, fixed_bytes));
        if (version == 0 || offset > end) throw Damaged{};
        header = Header::read(decompress(frame_at({offset, end - offset})));
    } catch (const Damaged&) {
        fail_damaged();
    }
}

std::string SavedFile::frame_at(Extent extent) const {
    constexpr std::uint64_t most_bytes = 1 << 30;
    if (extent.size > most_bytes || extent.offset > input_->size()) throw Damaged{};
    return input_->read(extent.offset, extent.size);
}

void SavedFile::fail_damaged() const {
    throw Error(ErrorCode::bad_input, "this saved solution is damaged or cut short",
                "copy it again, or save it again from the rules", {.file = name});
}

std::unique_ptr<Solution> read_solution(std::shared_ptr<const SavedFile> file, const BatchGame& game,
                                        bool keeps_start, Watch& watch) {
    const Precision precision = file->header.recipe.precision;
    auto saved = std::make_unique<SavedSolution>(std::move(file), game, keeps_start, watch);
    if (keeps_start) return saved;
    std::ignore = saved->row_of(game.start()[0].next);
    if (is_small_and_simpler(game, saved->traits, watch)) return solve(game, precision, watch);
    return saved;
}

}  // namespace whowins::engine
