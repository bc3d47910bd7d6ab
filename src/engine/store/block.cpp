#include "engine/store/block.hpp"

#include <algorithm>
#include <cassert>

#include "model/key_scheme.hpp"
#include "numbers/words.hpp"

namespace whowins::engine {

mpz_class Rows::whole(std::size_t at) const { return longs.empty() ? from_word(words[at]) : longs[at]; }

void Rows::add(const Rows& others, std::size_t place) {
    assert(width == others.width && denominator == others.denominator);
    for (std::size_t at = place * width; at < (place + 1) * width; ++at)
        others.longs.empty() ? words.push_back(others.words[at]) : longs.push_back(others.longs[at]);
}

void Rows::reduce() {
    mpz_class common = denominator;
    for (std::size_t at = 0; common != 1 && at < size() * width; ++at)
        mpz_gcd(common.get_mpz_t(), common.get_mpz_t(),
                longs.empty() ? WordView(words[at]).get() : longs[at].get_mpz_t());
    if (common == 1) return;
    denominator /= common;
    for (mpz_class& whole : longs) mpz_divexact(whole.get_mpz_t(), whole.get_mpz_t(), common.get_mpz_t());
    for (std::int64_t& word : words) word = word == 0 ? 0 : word / to_word<std::int64_t>(common);
}

// From the highest word down, each is written less the last key's while those before it were equal.
void write_keys(ByteWriter& to, KeyView keys, std::size_t words) {
    to(keys.size() / words);
    const std::size_t begun = to.bytes.size();
    to.bytes.resize(begun + keys.size() * most_bytes_of_word);
    char* end = &to.bytes[begun];
    with_words(words, [&](auto fixed) {
        const std::size_t length = fixed != 0 ? fixed : words;
        for (std::size_t first = 0; first < keys.size(); first += length) {
            bool is_equal = first > 0;
            for (std::size_t at = first + length; at-- > first;) {
                const std::uint64_t written = keys[at] - (is_equal ? keys[at - length] : 0);
                end = put_word(end, written);
                is_equal = is_equal && written == 0;
            }
        }
    });
    to.bytes.resize(end - to.bytes.data());
}

void read_keys(ByteReader& from, std::size_t words, Keys& keys) {
    const std::size_t count = from.count();
    if (count > from.left() / words) throw Damaged{};
    keys.resize_unfilled(keys.size() + count * words);
    std::uint64_t* const read = keys.end() - count * words;
    ByteReader own = from;  // A local copy stays in registers.
    with_words(words, [&](auto fixed) {
        const std::size_t length = fixed != 0 ? fixed : words;
        for (std::size_t first = 0; first < count * length; first += length) {
            bool is_equal = first > 0;
            for (std::size_t at = first + length; at-- > first;) {
                const std::uint64_t written = own.word();
                read[at] = written + (is_equal ? read[at - length] : 0);
                is_equal = is_equal && written == 0;
            }
        }
    });
    from = own;
}

void parts(ByteWriter& to, const Rows& rows) {
    to(rows.width, rows.denominator, rows.size() * rows.width);
    for (std::size_t column = 0; column < rows.width; ++column) {
        for (std::size_t at = column; at < rows.longs.size(); at += rows.width) to(rows.longs[at]);
    }
    const std::size_t begun = to.bytes.size();
    to.bytes.resize(begun + rows.words.size() * most_bytes_of_word);
    char* end = &to.bytes[begun];
    const std::span<const std::int64_t> words = rows.words;
    for (std::size_t column = 0, width = rows.width; column < width; ++column) {
        for (std::size_t at = column; at < words.size(); at += width)
            end = put_word(end, without_sign(words[at]));
    }
    to.bytes.resize(end - to.bytes.data());
}

// Words and long numbers are written alike, so they are read as words until one proves too long.
void parts(ByteReader& from, Rows& rows) {
    rows = {};
    from(rows.width, rows.denominator);
    const std::size_t cells = from.count();
    const std::size_t width = rows.width;
    if (width == 0 || cells == 0 || cells % width != 0 || rows.denominator <= 0) throw Damaged{};
    rows.words.resize(cells);
    ByteReader as_words = from;
    bool are_short = true;
    for (std::size_t column = 0; column < width; ++column) {
        for (std::size_t at = column; are_short && at < cells; at += width) {
            const std::optional<std::uint64_t> word = as_words.short_word();
            rows.words[at] = with_sign(word.value_or(0));
            are_short = word.has_value();
        }
    }
    if (are_short) return void(from = as_words);
    rows.words = {};
    rows.longs.resize(cells);
    for (std::size_t column = 0; column < width; ++column) {
        for (std::size_t at = column; at < cells; at += width) from(rows.longs[at]);
    }
}

std::string frame_keys(KeyView keys, std::size_t words, bool is_quick) {
    ByteWriter written;
    write_keys(written, keys, words);
    return compress(written.bytes, is_quick);
}

std::string frame_rows(KeyView first, Rows rows) {
    rows.reduce();
    return compress(bytes_of(Key(first.begin(), first.end()), rows));
}

void unframe_keys(std::string_view frame, std::size_t words, Keys& keys) {
    const std::string bytes = decompress(frame);
    ByteReader from(bytes);
    read_keys(from, words, keys);
}

Rows unframe_rows(std::string_view frame, KeyView first) {
    const std::string bytes = decompress(frame);
    ByteReader from(bytes);
    if (!std::ranges::equal(from.take<Key>(), first)) throw Damaged{};
    return from.take<Rows>();
}

const StoredBlock* block_for(std::span<const StoredBlock> blocks, KeyView key) {
    const auto after = std::ranges::partition_point(
        blocks, [&](const StoredBlock& block) { return !precedes(key, block.first); });
    return after == blocks.begin() ? nullptr : &after[-1];
}

}  // namespace whowins::engine
