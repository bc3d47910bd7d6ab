#include "engine/store/bytes.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

namespace whowins::engine {

void ByteWriter::put_unsigned(std::uint64_t word) {
    std::array<char, most_bytes_of_word> room{};
    bytes.append(room.data(), put_word(room.data(), word));
}

// GMP's "nails" are the top bits of bytes, which it leaves clear and does not read.
void ByteWriter::put(const mpz_class& whole) {
    const mpz_class size = whole < 0 ? mpz_class(-2 * whole - 1) : mpz_class(2 * whole);
    const std::size_t first = bytes.size();
    bytes.resize(first + (mpz_sizeinbase(size.get_mpz_t(), 2) + 6) / 7);
    mpz_export(&bytes[first], nullptr, -1, 1, 0, 1, size.get_mpz_t());
    for (std::size_t at = first; at + 1 < bytes.size(); ++at) bytes[at] = static_cast<char>(bytes[at] | 0x80);
}

void ByteReader::get(mpz_class& whole) {
    std::size_t length = 1;
    while (length <= rest_.size() && (rest_[length - 1] & 0x80) != 0) ++length;
    if (length > rest_.size()) throw Damaged{};
    mpz_import(whole.get_mpz_t(), length, -1, 1, 0, 1, rest_.data());
    const bool is_negative = (rest_.front() & 1) != 0;
    whole >>= 1;
    if (is_negative) whole = -whole - 1;
    rest_.remove_prefix(length);
}

std::size_t ByteReader::count() {
    const std::uint64_t items = word();
    if (items > rest_.size()) throw Damaged{};
    return items;
}

void ByteReader::get(std::string& text) {
    const std::size_t length = count();
    text = rest_.substr(0, length);
    rest_.remove_prefix(length);
}

std::string compress(std::string_view bytes, bool is_quick) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                    ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, is_quick ? -5 : 3);
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // There is room, so nothing else can fail.
    frame.resize(size);
    frame.shrink_to_fit();
    return frame;
}

std::string decompress(std::string_view frame) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                    ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    constexpr std::uint64_t most_bytes = 1 << 30;
    constexpr std::uint64_t best_ratio = 1 << 15;  // Four bytes can stand for a run of 128 KB.
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    // The fifth byte has the flag without which zstd would not look for a checksum.
    if (size > std::min<std::uint64_t>(most_bytes, frame.size() * best_ratio) || (frame[4] & 4) == 0)
        throw Damaged{};
    std::string bytes(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) != size)
        throw Damaged{};
    return bytes;
}

}  // namespace whowins::engine
