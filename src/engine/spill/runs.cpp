// Runs are merged a stretch of keys at a time: the pieces that reach into it are joined and sorted again,
// which vector instructions do faster than a heap could merge them. Pieces travel as the frames that they are
// stored in.
#include "engine/spill/runs.hpp"

#include "engine/spill/messages.hpp"

namespace whowins::engine {

void Runs::add(std::int64_t rank, KeyView keys, unsigned threads) {
    const std::size_t words = task_.ledger.words;
    const std::size_t stride = task_.tuning.block_rows * words;
    parallel_for(threads, (keys.size() + stride - 1) / stride, [&](std::size_t at, unsigned /*worker*/) {
        const KeyView own = keys.subspan(at * stride, std::min(stride, keys.size() - at * stride));
        const std::string frame = frame_keys(own, words, true);
        const auto copy = [](KeyView key) { return Key(key.begin(), key.end()); };
        Piece piece{copy(own.first(words)), copy(own.last(words)), {tape_->append(frame), frame.size()}};
        task_.watch.advance();
        const std::lock_guard lock(adding_);
        pieces_[rank].push_back(std::move(piece));
    });
}

// The pieces' first keys are a fair sample of all.
std::vector<Key> Runs::choose_cuts(const std::vector<Piece>& pieces, std::size_t takers,
                                   std::uint64_t room) const {
    std::pair<std::uint64_t, std::vector<Key>> own{room, {}};
    for (const Piece& piece : pieces) own.second.push_back(piece.first);
    std::vector<Key> sample;
    for (auto& [its_room, firsts] : from_all(team_, own)) {
        room = std::min(room, its_room);
        std::ranges::move(firsts, std::back_inserter(sample));
    }
    std::ranges::sort(sample, precedes);
    const std::size_t most_pieces = std::max<std::size_t>(
        room / (task_.tuning.block_rows * task_.ledger.words * sizeof(std::uint64_t)), 1);
    const std::size_t stretches =
        (sample.size() + most_pieces * takers - 1) / (most_pieces * takers) * takers;
    std::vector<Key> cuts;
    for (std::size_t at = 0; at < stretches; ++at) cuts.push_back(sample[at * sample.size() / stretches]);
    return cuts;
}

Keys Runs::keys_between(const Strings& parcels, const Key& from, const Key* to) const {
    const std::size_t words = task_.ledger.words;
    Strings frames;
    for (const std::string& parcel : parcels) {
        for (ByteReader reader(parcel); reader.left() > 0;) reader(frames.emplace_back());
    }
    Keys all;
    std::mutex adding;
    parallel_for(task_.watch.threads(), frames.size(), [&](std::size_t at, unsigned /*worker*/) {
        Keys keys;
        unframe_keys(frames[at], words, keys);
        const KeyView within =
            keys.slice(count_before(keys.all(), from) * words,
                       to != nullptr ? count_before(keys.all(), *to) * words : keys.size());
        task_.watch.advance();
        const std::lock_guard lock(adding);
        all.append(within);
    });
    sort_distinct_keys(all, words, task_.watch.threads(), task_.watch);
    return all;
}

void Runs::merge(std::int64_t rank, Keys last, std::size_t takers, std::uint64_t room,
                 const std::function<void(Keys)>& take) {
    if (team_.size() == 1 && !pieces_.contains(rank)) return take(std::move(last));
    add(rank, std::exchange(last, {}).all(), task_.watch.threads());
    const std::vector<Piece> pieces = std::move(pieces_[rank]);
    pieces_.erase(rank);
    const std::vector<Key> cuts = choose_cuts(pieces, takers, room);
    const auto end_of = [&](std::size_t stretch) {
        return stretch + 1 < cuts.size() ? &cuts[stretch + 1] : nullptr;
    };
    for (std::size_t first = 0; first < cuts.size(); first += takers) {
        Strings parcels(team_.size());
        for (std::size_t taker = 0; taker < takers; ++taker) {
            const Key* end = end_of(first + taker);
            for (const Piece& piece : pieces) {
                if (!precedes(piece.last, cuts[first + taker]) &&
                    (end == nullptr || precedes(piece.first, *end)))
                    parcels[taker] += bytes_of(tape_->read(piece.frame.offset, piece.frame.size));
            }
        }
        parcels = exchange(team_, std::move(parcels));
        const std::size_t own = first + team_.number();
        take(team_.number() < takers ? keys_between(std::exchange(parcels, {}), cuts[own], end_of(own))
                                     : Keys());
    }
    if (pieces_.empty()) tape_->cut_to(0);
}

}  // namespace whowins::engine
