// The backward pass of layers that spill. A member takes as many of its blocks as fit, lists the positions
// that they move to, and asks the owners for those rows. The keys asked for are sorted, so an owner reads
// each block once a round, from first to last, and never looks anything up at random.
#include "base/meter.hpp"
#include "engine/saved/writer.hpp"
#include "engine/spill/collector.hpp"
#include "engine/spill/messages.hpp"
#include "engine/spill/passes.hpp"

namespace whowins::engine {
namespace {

/// A member's share of a scored layer.
struct ScoredShare {
    std::vector<Extent> rows{};  ///< For each of its blocks.
    Gleaned gleaned{};
    mpz_class denominator{};

    friend void parts(auto& bytes, ScoredShare& share) {
        bytes(share.rows, share.gleaned, share.denominator);
    }
};

/// The rows of a block for some sorted keys, which must be in it.
Rows rows_for(KeyView wanted, const Keys& keys, const Rows& rows, std::size_t words) {
    Rows chosen{rows.width, rows.denominator};
    std::vector<std::size_t> places(wanted.size() / words + 1);
    std::size_t found = 0;
    // Both lists are walked together, with no branch on which moves on.
    with_words(words, [&](auto fixed) {
        const std::size_t length = fixed != 0 ? fixed : words;
        for (std::size_t place = 0; place * length < keys.size() && found * length < wanted.size(); ++place) {
            places[found] = place;
            found +=
                std::equal(&wanted[found * length], &wanted[found * length] + length, &keys[place * length])
                    ? 1
                    : 0;
        }
    });
    if (found * words < wanted.size()) fail_unreached();
    if (rows.longs.empty()) chosen.words.resize(found * rows.width);
    for (std::size_t at = 0; at < found; ++at) {
        if (!rows.longs.empty()) chosen.add(rows, places[at]);
        for (std::size_t column = 0; rows.longs.empty() && column < rows.width; ++column)
            chosen.words[at * rows.width + column] = rows.words[places[at] * rows.width + column];
    }
    return chosen;
}

std::pair<Keys, Rows> read_block(const Spill& spill, const StoredBlock& block) {
    Keys keys;
    unframe_keys(spill.frame_at(block.keys), block.first.size(), keys);
    return {std::move(keys), unframe_rows(spill.frame_at(block.rows), block.first)};
}

class SpilledBackward {
public:
    SpilledBackward(Layers& layers, Spill& spill, Workbench& bench)
        : layers_(layers),
          spill_(spill),
          team_(spill.team),
          bench_(bench),
          watch_(layers.task.watch),
          words_(layers.task.ledger.words),
          collectors_(layers, {.amounts = BatchPlan::Form::none,
                               .checks = layers.seen.unfinished_lanes,
                               .rank_weights = layers.rank.weights}),
          room_(collectors_.room()) {}

    void run() {
        spill_.begin_pass("scores");
        for (auto entry = layers_.by_rank.rbegin(); entry != layers_.by_rank.rend(); ++entry) {
            Layer& layer = entry->second;
            std::vector<StoredBlock*> own;
            for (StoredBlock& block : layer.blocks) {
                if (spill_.owns(block)) own.push_back(&block);
            }
            const std::optional<std::string> recalled = spill_.recall();
            ScoredShare share =
                recalled ? ByteReader(*recalled).take<ScoredShare>() : score(entry->first, own);
            while (!conclude(layer, share)) share = score(entry->first, own);
            for (std::size_t at = 0; at < own.size(); ++at) own[at]->rows = share.rows.at(at);
            recalled ? watch_.advance(layer.size) : spill_.record(bytes_of(share));
        }
    }

private:
    /// Some keys that a block is asked for.
    struct Request {
        std::int64_t rank = 0;
        std::size_t block = 0;
        std::string keys{};

        friend void parts(auto& bytes, Request& request) { bytes(request.rank, request.block, request.keys); }
    };

    bool conclude(Layer& layer, const ScoredShare& own) {
        Gleaned gleaned;
        for (const auto& [its_gleaned, denominator] :
             from_all(team_, std::pair(own.gleaned, own.denominator))) {
            gleaned.include(its_gleaned);
            bench_.admit(denominator);
        }
        return bench_.conclude(layer, gleaned);
    }

    ScoredShare score(std::int64_t rank, std::span<StoredBlock* const> own) {
        const std::size_t rounds =
            std::ranges::max(from_all(team_, parts_needed(layers_.by_rank.at(rank), own.size())));
        ScoredShare share{.rows = std::vector<Extent>(own.size())};
        for (std::size_t round = 0; round < rounds; ++round) {
            const std::size_t first = own.size() * round / rounds;
            const auto blocks = own.subspan(first, own.size() * (round + 1) / rounds - first);
            Keys keys;
            for (const StoredBlock* block : blocks) unframe_keys(spill_.frame_at(block->keys), words_, keys);
            fetch(successors_of(rank, keys));
            if (blocks.empty()) continue;
            if (team_.size() > 1) watch_.advance(keys.size() / words_ * (team_.size() - 1));
            bench_.open_part(rank, std::move(keys));
            share.gleaned.include(bench_.score_part(rank));
            parallel_for(watch_.threads(), blocks.size(), [&](std::size_t at, unsigned /*worker*/) {
                Rows rows = bench_.rows_of_part(at * layers_.task.tuning.block_rows, blocks[at]->count);
                share.rows[first + at] = spill_.add_frame(frame_rows(blocks[at]->first, std::move(rows)));
            });
            bench_.close_parts();
            if (rounds > 1) return_free_memory();
        }
        share.denominator = bench_.common_denominator();
        return share;
    }

    // Each successor is listed, may have a row, and takes a word or so more in parcels or in a finder.
    [[nodiscard]] std::size_t parts_needed(const Layer& layer, std::size_t blocks) const {
        if (layer.has_inner_moves) return 1;
        const std::size_t entry = words_ * sizeof(std::uint64_t) + bench_.bytes_of_row();
        const std::uint64_t bytes = layer.size * entry + layer.successors * (entry + sizeof(std::uint64_t));
        const std::size_t fitting = std::max<std::size_t>(room_ / (bytes / layer.blocks.size() + 1), 1);
        return (blocks + fitting - 1) / fitting;
    }

    std::map<std::int64_t, Keys> successors_of(std::int64_t rank, const Keys& keys) {
        for (Collector& collector : collectors_.all) {
            collector.rank = rank;
            collector.seen.chance = true;  // So that it is not looked for again.
        }
        layers_.for_each_batch(keys.size() / words_, layers_.task.tuning.wide_layer / 8,
                               [&](std::size_t first, std::size_t count, unsigned worker) {
                                   collectors_.all[worker].expand(&keys[first * words_], count);
                                   watch_.advance();
                               });
        std::map<std::int64_t, Keys> wanted;
        for (Collector& collector : collectors_.all) collector.take(rank);
        for (Collector& collector : collectors_.all) {
            while (!collector.found.empty()) {
                const std::int64_t target = collector.found.begin()->first;
                wanted[target] = collectors_.take(target);
            }
        }
        return wanted;
    }

    // Opens a part for each rank, and fills it.
    void fetch(std::map<std::int64_t, Keys> wanted) {
        struct Awaited {
            std::int64_t rank;
            std::size_t block;
            std::size_t first;
            KeyView keys;
            std::string bytes{};
        };
        std::vector<Awaited> awaited;
        for (const auto& [rank, keys] : wanted) {
            const std::vector<StoredBlock>& blocks = layers_.by_rank.at(rank).blocks;
            for (KeyView rest = keys.all(); !rest.empty(); rest = rest.subspan(awaited.back().keys.size())) {
                const StoredBlock* block = block_for(blocks, rest.first(words_));
                if (block == nullptr) fail_unreached();
                awaited.push_back({rank, static_cast<std::size_t>(block - blocks.data()),
                                   (keys.size() - rest.size()) / words_,
                                   block == &blocks.back()
                                       ? rest
                                       : rest.first(count_before(rest, block[1].first) * words_)});
            }
        }
        const auto owner = [&](const Awaited& one) {
            return layers_.by_rank.at(one.rank).blocks[one.block].owner;
        };
        parallel_for(watch_.threads(), awaited.size(), [&](std::size_t at, unsigned /*worker*/) {
            ByteWriter written;
            write_keys(written, awaited[at].keys, words_);
            awaited[at].bytes =
                bytes_of(Request{awaited[at].rank, awaited[at].block, std::move(written.bytes)});
        });
        Strings parcels(team_.size());
        for (Awaited& one : awaited) parcels[owner(one)] += std::exchange(one.bytes, {});
        parcels = exchange(team_, answer(exchange(team_, std::move(parcels))));
        for (auto& [rank, keys] : wanted) bench_.open_part(rank, std::move(keys));
        std::vector<ByteReader> replies(parcels.begin(), parcels.end());
        for (Awaited& one : awaited) replies[owner(one)](one.bytes);
        parallel_for(watch_.threads(), awaited.size(), [&](std::size_t at, unsigned /*worker*/) {
            bench_.fill(awaited[at].rank, awaited[at].first, ByteReader(awaited[at].bytes).take<Rows>());
        });
    }

    // Each request's keys are replaced by their rows.
    Strings answer(Strings parcels) {
        std::vector<std::vector<Request>> requests(parcels.size());
        std::map<const StoredBlock*, std::vector<Request*>> by_block;
        for (std::size_t member = 0; member < parcels.size(); ++member) {
            for (ByteReader from(parcels[member]); from.left() > 0;) from(requests[member].emplace_back());
            parcels[member] = {};
            for (Request& request : requests[member])
                by_block[&layers_.by_rank.at(request.rank).blocks.at(request.block)].push_back(&request);
        }
        const std::vector<std::pair<const StoredBlock*, std::vector<Request*>>> tasks(by_block.begin(),
                                                                                      by_block.end());
        parallel_for(watch_.threads(), tasks.size(), [&](std::size_t at, unsigned /*worker*/) {
            const auto [keys, rows] = read_block(spill_, *tasks[at].first);
            for (Request* request : tasks[at].second) {
                Keys wanted;
                ByteReader from(request->keys);
                read_keys(from, words_, wanted);
                request->keys = bytes_of(bytes_of(rows_for(wanted.all(), keys, rows, words_)));
            }
            watch_.advance();
        });
        for (std::size_t member = 0; member < parcels.size(); ++member) {
            for (Request& request : requests[member]) parcels[member] += std::exchange(request.keys, {});
        }
        return parcels;
    }

    Layers& layers_;
    Spill& spill_;
    Team& team_;
    Workbench& bench_;
    Watch& watch_;
    std::size_t words_;
    Collectors collectors_;
    std::uint64_t room_;
};

}  // namespace

void score_spilled(Layers& layers, Workbench& bench) {
    jointly(layers.spill->team, [&] { SpilledBackward(layers, *layers.spill, bench).run(); });
}

Rows fetch_row(Spill& spill, const Layer& layer, KeyView key) {
    const StoredBlock* block = block_for(layer.blocks, key);
    if (block == nullptr) fail_unreached();
    std::optional<Rows> row;
    if (spill.owns(*block)) {
        const auto [keys, rows] = read_block(spill, *block);
        row = rows_for(key, keys, rows, key.size());
    }
    return from_all(spill.team, row)[block->owner].value_or(Rows());
}

void write_spilled(Spill& spill, const std::map<std::int64_t, Layer>& by_rank, SolutionWriter* writer) {
    constexpr std::size_t blocks_a_round = 256;
    for (const auto& [rank, layer] : by_rank) {
        for (std::size_t first = 0; first < layer.blocks.size(); first += blocks_a_round) {
            const auto blocks =
                std::span(layer.blocks).subspan(first, std::min(blocks_a_round, layer.blocks.size() - first));
            Strings parcels(spill.team.size());
            for (const StoredBlock& block : blocks) {
                if (spill.owns(block))
                    parcels[0] += bytes_of(spill.frame_at(block.keys), spill.frame_at(block.rows));
            }
            parcels = exchange(spill.team, std::move(parcels));
            std::vector<ByteReader> frames(parcels.begin(), parcels.end());
            for (const StoredBlock& block : writer != nullptr ? blocks : blocks.first(0)) {
                const auto [keys, rows] = frames[block.owner].take<std::pair<std::string, std::string>>();
                writer->add_block(block.first, block.count, keys, rows);
            }
        }
        if (writer != nullptr) writer->end_layer(rank, layer.errors);
    }
}

}  // namespace whowins::engine
