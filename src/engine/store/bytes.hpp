// Numbers and records as bytes that are the same on every machine. A whole number has 7 bits a byte, the
// lowest first, and the top bit set in all but its last byte. A signed n is written as 2n, or if negative as
// -2n - 1.
#pragma once

#include <gmpxx.h>

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace whowins::engine {

/// Thrown when bytes are not what was written.
struct Damaged {};

constexpr std::size_t most_bytes_of_word = 10;

inline char* put_word(char* to, std::uint64_t word) {
    for (; word >= 0x80; word >>= 7) *to++ = static_cast<char>(word | 0x80);
    *to++ = static_cast<char>(word);
    return to;
}
inline std::uint64_t without_sign(std::int64_t whole) {
    return static_cast<std::uint64_t>(whole) << 1 ^ static_cast<std::uint64_t>(whole >> 63);
}
inline std::int64_t with_sign(std::uint64_t word) {
    return static_cast<std::int64_t>(word >> 1 ^ -(word & 1));
}

// A record is written and read by one function, `parts(bytes, record)`, which calls `bytes` with its members.

class ByteWriter {
public:
    template <class... Part>
    ByteWriter& operator()(const Part&... part) {
        (put(part), ...);
        return *this;
    }

    std::string bytes;

private:
    void put(const mpz_class& whole);
    void put(double real) { put(std::bit_cast<std::uint64_t>(real)); }
    void put(const std::string& text) {
        put(text.size());
        bytes += text;
    }
    template <class Item>
    void put(const std::vector<Item>& items) {
        put(items.size());
        for (const Item& item : items) put(item);
    }
    template <class Item>
    void put(const std::optional<Item>& item) {
        put(item.has_value());
        if (item) put(*item);
    }
    template <class First, class Second>
    void put(const std::pair<First, Second>& both) {
        (*this)(both.first, both.second);
    }
    template <class Part>
    void put(const Part& part) {
        if constexpr (std::is_class_v<Part>) {
            parts(*this, const_cast<Part&>(part));
        } else if constexpr (std::is_signed_v<Part>) {
            put_unsigned(without_sign(part));
        } else {
            put_unsigned(static_cast<std::uint64_t>(part));
        }
    }
    void put_unsigned(std::uint64_t word);
};

/// Throws `Damaged` at the end of the bytes, or at a number that its type cannot hold.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

    template <class... Part>
    void operator()(Part&... part) {
        (get(part), ...);
    }
    template <class Part>
    [[nodiscard]] Part take() {
        Part part{};
        get(part);
        return part;
    }
    /// Nothing if it is longer than a word.
    std::optional<std::uint64_t> short_word() {
        std::uint64_t word = 0;
        for (int shift = 0;; shift += 7) {
            if (rest_.empty()) throw Damaged{};
            const auto byte = static_cast<std::uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            if (shift == 63 && byte > 1) return std::nullopt;
            word |= std::uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) return word;
        }
    }
    std::uint64_t word() {
        const std::optional<std::uint64_t> read = short_word();
        if (!read) throw Damaged{};
        return *read;
    }
    /// The number of some items that follow, each of a byte or more.
    std::size_t count();
    [[nodiscard]] std::size_t left() const { return rest_.size(); }

private:
    void get(mpz_class& whole);
    void get(double& real) { real = std::bit_cast<double>(word()); }
    void get(std::string& text);
    template <class Item>
    void get(std::vector<Item>& items) {
        items.clear();
        for (std::size_t left = count(); left > 0; --left) get(items.emplace_back());
    }
    template <class Item>
    void get(std::optional<Item>& item) {
        item = take<bool>() ? std::optional(take<Item>()) : std::nullopt;
    }
    template <class First, class Second>
    void get(std::pair<First, Second>& both) {
        (*this)(both.first, both.second);
    }
    template <class Part>
    void get(Part& part) {
        if constexpr (std::is_class_v<Part>) {
            parts(*this, part);
        } else if constexpr (std::is_signed_v<Part>) {
            narrow(with_sign(word()), part);
        } else {
            narrow(word(), part);
        }
    }
    template <class Wide, class Part>
    static void narrow(Wide wide, Part& part) {
        part = static_cast<Part>(wide);
        if (static_cast<Wide>(part) != wide) throw Damaged{};
    }

    std::string_view rest_;
};

template <class... Part>
std::string bytes_of(const Part&... part) {
    return std::move(ByteWriter()(part...).bytes);
}

/// One frame of zstd, with its checksum. A quick one is for bytes that are not kept.
std::string compress(std::string_view bytes, bool is_quick = false);
/// Throws `Damaged` unless it is such a frame, of at most a gigabyte.
std::string decompress(std::string_view frame);

}  // namespace whowins::engine
